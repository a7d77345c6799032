"""A `kind: setup` file of any game: piles of its pieces, and a grid of them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pnp.core.diagnostics import Findings, Place, suggestion
from pnp.core.language import Text
from pnp.manifest import measures
from pnp.manifest.document import Document, Key
from pnp.manifest.expressions import messages
from pnp.manifest.field_names import is_name
from pnp.manifest.fields import FieldReader
from pnp.manifest.game import Component, Fields, Game, Item
from pnp.manifest.limits import MOST_PIECES
from pnp.manifest.schema import SetupEntry
from pnp.manifest.translation import in_english
from pnp.manifest.validation import validate
from pnp.manifest.vocabulary import HEADING

_COUNTED = re.compile(r"(\d{1,9})\s*[x×]?\s+(.+)|(.*\S)\s+[x×]\s*(\d{1,9})")
_EMPTY = ("", ".", "-", "_")


class Spot(NamedTuple):
    """One piece of a setup, and where the file names it."""

    component: Component
    item: Item
    place: Place


@dataclass(frozen=True)
class Setup:
    document: Document
    values: Fields
    piles: dict[str, list[Spot]]
    grid: list[list[Spot | None]]

    def spots(self) -> Iterator[tuple[str, Spot]]:
        """Every piece, after the name of its pile."""
        yield from ((name, spot) for name, pile in self.piles.items() for spot in pile)
        yield from (("", spot) for row in self.grid for spot in row if spot)

    def components(self, game: Game) -> list[Component]:
        """Just its pieces. A pile that is named after a player takes that player's."""
        taken: Counter[tuple[str, str, str]] = Counter()
        players = {player.id for player in game.players}
        for pile, (part, item, _) in sorted(self.spots(), key=lambda s: s[0] not in players):
            owners = sorted((p.id for p in part.players), key=lambda id_: id_ != pile) or [""]
            owner = next((o for o in owners if taken[part.id, o, item.id] < item.count), None)
            taken[part.id, owners[0] if owner is None else owner, item.id] += 1
        return [
            replace(part, items=items, players=(player,) if player else ())
            for part in game.components.values()
            for player in part.players or [None]
            if (
                items := tuple(
                    replace(item, count=count)
                    for item in part.items
                    if (count := taken[part.id, player.id if player else "", item.id])
                )
            )
        ]


def read_setup(game: Game, document: Document) -> Setup:
    """Raises InputError unless the game has all its pieces, in that number."""
    document = in_english(document, SetupEntry, HEADING)
    entry = validate(document, SetupEntry)
    if not entry.piles and not entry.grid:
        raise messages.error("bad-setup", Place(document.path, 1, 1))
    reader = _Reader(game, document)
    setup = Setup(
        document,
        FieldReader(document, game.languages).fields(entry.values, "values"),
        {name: list(reader.pile(data, "piles", name)) for name, data in entry.piles.items()},
        reader.grid(entry.grid),
    )
    reader.check_stock(setup)
    reader.findings.raise_errors()
    return setup


class _Reader:
    def __init__(self, game: Game, document: Document) -> None:
        self.game, self.document, self.findings = game, document, Findings()
        self.size = 0
        self.exact: dict[str, list[tuple[Component, Item]]] = {}
        self.loose: dict[str, list[tuple[Component, Item]]] = {}
        for part in game.components.values():
            for item in part.items:
                ids = [item.id, f"{part.id}/{item.id}"]
                for id_ in ids:
                    self.exact.setdefault(id_, []).append((part, item))
                for word in {word.casefold() for word in (*ids, *_names(item))}:
                    self.loose.setdefault(word, []).append((part, item))

    def pile(self, data: Any, *route: Key) -> Iterator[Spot]:
        """A list of names, `3 x name`, `name x3` or `{name: 3}`; or names with counts."""
        place = self.document.place(*route)
        if isinstance(data, list):
            for index, part in enumerate(data):
                yield from self.pile(part, *route, index)
        elif isinstance(data, dict):
            for name, count in data.items():
                with self.findings.collect(self.document.place(*route, name)):
                    amount = measures.count("1" if count is None else str(count), self.game.values)
                    yield from self._copies(name, amount, self.document.key_place(*route, name))
        elif data is not None:
            lines = self.document.rows(*route) if "\n" in str(data) else []
            named = [((line.excerpt or "").strip(), line) for line in lines]
            for name, spot in named or [(str(data).strip(), place)]:
                counted = None if name.casefold() in self.loose else _COUNTED.fullmatch(name)
                amount = int(counted[1] or counted[4]) if counted else 1
                name = counted[2] or counted[3] if counted else name
                yield from self._copies(name, amount, spot)

    def grid(self, data: str | list[Any]) -> list[list[Spot | None]]:
        rows = [row for row in self._rows(data) if row]
        for row in rows:
            if len(row) != len(rows[0]):
                sizes = {"found": len(row), "first": len(rows[0])}
                self.findings.add(messages.finding("bad-setup.ragged", row[-1][1], **sizes))
        return [[self._cell(name, place) for name, place in row] for row in rows]

    def _rows(self, data: str | list[Any]) -> Iterator[list[tuple[str, Place]]]:
        if isinstance(data, str):
            for line in (lines := self.document.rows("grid")):
                words = re.finditer(r"[^\s,]+", line.excerpt or "")
                yield [(w[0], replace(line, column=w.start() + 1, length=len(w[0]))) for w in words]
            data = [] if lines else [data]
        for y, row in enumerate(data):
            cells = row if isinstance(row, list) else str(row).replace(",", " ").split()
            yield [
                ("" if cell is None else str(cell), self.document.place("grid", y, x))
                for x, cell in enumerate(cells)
            ]

    def _cell(self, name: str, place: Place) -> Spot | None:
        is_empty = name in _EMPTY and name not in self.exact
        return None if is_empty else next(iter(self._copies(name, 1, place)), None)

    def _copies(self, name: str, count: int, place: Place) -> list[Spot]:
        if (size := self.size + count) > MOST_PIECES:
            raise messages.error("bad-setup.large", place, limit=MOST_PIECES)
        self.size = size
        found = self.exact.get(name) or self.loose.get(name.casefold(), [])
        if len(found) == 1:
            return [Spot(*found[0], place)] * count
        if found:
            names = [f"{part.id}/{item.id}" for part, item in found[:6]]
            self.findings.add(messages.finding("no-such-piece.twice", place, name=name, ids=names))
        else:
            # Looking for the nearest name is slow in a large game.
            known = (id_ for id_ in self.exact if "/" not in id_)
            hint = suggestion(name, known) if len(list(self.findings)) < 20 else "…"
            self.findings.add(messages.finding("no-such-piece", place, name=name, suggestion=hint))
        return []

    def check_stock(self, setup: Setup) -> None:
        uses: dict[tuple[str, str], list[Spot]] = {}
        for _, spot in setup.spots():
            uses.setdefault((spot.component.id, spot.item.id), []).append(spot)
        for spots in uses.values():
            part, item, _ = spots[0]
            if len(spots) > (stock := item.count * part.sets):
                amounts = {"name": item.id, "used": len(spots), "stock": stock}
                self.findings.add(messages.finding("out-of-stock", spots[stock].place, **amounts))


def _names(item: Item) -> Iterator[str]:
    for key, value in item.fields.items():
        if is_name(key):
            yield from dict(value.wordings).values() if isinstance(value, Text) else [str(value)]

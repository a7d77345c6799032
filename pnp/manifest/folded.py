"""The entries under `folded`: boxes, standees and dice."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from pnp.diagnostics import Findings, Place
from pnp.language import Text
from pnp.manifest import measures, messages
from pnp.manifest.components import MOST_BLEED
from pnp.manifest.document import Key
from pnp.manifest.fields import FieldReader
from pnp.manifest.game import Game, Item, Player, Reference
from pnp.manifest.schema import ItemEntry, Words
from pnp.manifest.validation import Entry, Word, Wordings, lowered, validate

Kind = Literal["tuck-box", "two-part-box", "standee", "die"]

_THICKEST = 50


class FoldedEntry(Entry):
    kind: Annotated[Kind, BeforeValidator(lowered)]
    name: Wordings | None = Field(None, description="What sheets call it")
    size: Word | None = Field(None, description="A box's contents, a standee's face, a die's edge")
    holds: Words = Field([], description="The components, standees and dice that a box takes")
    thickness: Word | None = Field(None, description="Of one piece that it holds, such as 0.3 mm")
    bleed: Word = Field("2 mm", description="How far the picture runs on past the cut")
    art: Word | None = Field(None, description="The template or image of every panel")
    panels: dict[str, Word] = Field({}, description="Templates or images for single panels")
    per_player: bool = Field(False, description="Print one set for each of the players")
    count: Word | None = Field(None, description="How many are printed; may refer to values")
    items: list[ItemEntry] | None = Field(None, min_length=1, description="Several designs")


@dataclass(frozen=True)
class Design:
    """One entry, with its lengths in millimetres. What they mean depends on its kind."""

    id: str
    kind: Kind
    name: Text
    sides: tuple[float, ...]
    """Empty where no size is given."""
    holds: tuple[str, ...]
    thickness: float | None
    bleed: float
    art: Reference | None
    panels: Mapping[str, Reference]
    players: tuple[Player, ...]
    items: tuple[Item, ...]

    @property
    def total(self) -> int:
        return sum(item.count for item in self.items) * max(len(self.players), 1)


def read_folded(game: Game, findings: Findings) -> dict[str, Design]:
    """The sound entries. The faults of the others go to `findings`."""
    fields = FieldReader(game.document, game.languages)
    designs: dict[str, Design] = {}
    for name in game.document.data.get("folded") or {}:
        with findings.collect():
            designs[name] = _Reader(game, name, fields, Findings()).read()
    findings.add(*fields.gaps())
    return designs


@dataclass(frozen=True)
class _Reader:
    game: Game
    name: str
    fields: FieldReader
    faults: Findings

    def read(self) -> Design:
        entry = validate(self.game.document, FoldedEntry, "folded", self.name)
        values = self.game.values
        sides: tuple[float, ...] = ()
        thickness, bleed = None, 0.0
        with self.faults.collect(self._place("size")):
            sides = () if entry.size is None else measures.sides(entry.size, values)
        with self.faults.collect(self._place("thickness")):
            if entry.thickness is not None:
                thickness = measures.length(entry.thickness, values, _THICKEST)
        with self.faults.collect(self._place("bleed")):
            bleed = measures.length(entry.bleed, values, MOST_BLEED)
        if entry.per_player and not self.game.players:
            place = self._place("per_player")
            self.faults.add(messages.finding("missing-key", place, key="players"))
        items = tuple(self._items(entry))
        self.faults.raise_errors()
        name = entry.name or self.name.replace("_", " ").capitalize()
        return Design(
            id=self.name,
            kind=entry.kind,
            name=self.fields.text(name, "folded", self.name, "name"),
            sides=sides,
            holds=tuple(entry.holds),
            thickness=thickness,
            bleed=bleed,
            art=self._reference(entry.art, "art"),
            panels={
                panel: Reference(file, self._place("panels", panel))
                for panel, file in entry.panels.items()
            },
            players=self.game.players if entry.per_player else (),
            items=items,
        )

    def _place(self, *route: Key) -> Place:
        return self.game.place("folded", self.name, *route)

    def _reference(self, name: str | None, *route: Key) -> Reference | None:
        return Reference(name, self._place(*route)) if name else None

    def _items(self, entry: FoldedEntry) -> Iterator[Item]:
        """The entry's own `count` stands for each item that has none."""
        first: dict[str, Place] = {}
        for index, item in enumerate(entry.items or [ItemEntry.model_validate({"id": self.name})]):
            route = ("items", index)
            place = self._place(*route, "id")
            if item.id in first:
                line = first[item.id].line
                self.faults.add(messages.finding("duplicate-id", place, id=item.id, line=line))
            first.setdefault(item.id, place)
            is_own = entry.count is None or "count" in item.model_fields_set
            count_place = self._place(*route, "count") if is_own else self._place("count")
            extra = item.model_extra or {}
            with self.faults.collect(count_place):
                yield Item(
                    id=item.id,
                    count=measures.count(
                        str(item.count if is_own else entry.count), self.game.values
                    ),
                    fields=self.fields.fields(extra, "folded", self.name, *route, owner=item.id),
                    front=self._reference(item.front, *route, "front"),
                    back=self._reference(item.back, *route, "back"),
                    place=place,
                    count_place=count_place,
                )

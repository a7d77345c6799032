"""Reading a setup's grid of tiles as someone typed it, and checking it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from pnp.core.diagnostics import Findings, Place, choices, nearest, some, suggestion
from pnp.core.language import Text
from pnp.games.night_bugs import messages
from pnp.games.night_bugs.grid import Grid
from pnp.games.night_bugs.rules import PLAYER_COUNTS, Rules, item_names
from pnp.games.night_bugs.tiles import AUTHORS_TILES, SKY, Tile
from pnp.manifest.document import Document
from pnp.manifest.game import Game
from pnp.manifest.schema import VariantName
from pnp.manifest.validation import Entry, Word, lowered, validate

_WORD = re.compile(r"[^\s,;|]+")


class NightSetupFile(Entry):
    format: object
    kind: Annotated[Literal["setup"], BeforeValidator(lowered)]
    game: Word
    variant: VariantName = None
    players: int = Field(default=PLAYER_COUNTS[0], description="2 or 4.")
    grid: str = Field(description="A row of tiles a line, by id or by name, after `grid: |`.")


@dataclass(frozen=True)
class Setup:
    grid: Grid
    """The way round that the file has it."""
    tiles: tuple[Tile, ...]
    players: int


class TileNames:
    """Tiles by id or by name, in any language and letter case."""

    def __init__(self, game: Game) -> None:
        self._names = item_names(game, "tiles")
        self._tiles = {tile: tile for tile in (*AUTHORS_TILES, *self._names)}
        for key, name in self._names.items():
            for _, wording in name.wordings:
                self._tiles.setdefault(_folded(wording), key)
        self._most_words = max(len(name.split()) for name in self._tiles)

    def name(self, tile: Tile) -> Text:
        return self._names.get(tile, Text.of(tile))

    def tile(self, word: str, place: Place) -> Tile:
        if tile := self._tiles.get(_folded(word)):
            return tile
        hint = suggestion(word, self._tiles)
        if not nearest(word, self._tiles):
            names = [self.name(tile) for tile in dict.fromkeys(self._tiles.values())]
            hint = choices(names)
        raise messages.error("unknown-tile", place, name=word, suggestion=hint)

    def split(self, row: Place) -> Iterator[tuple[str, Place]]:
        """The names on a line, and their places. A known name of several words stays whole."""
        line = (row.excerpt or "").partition("#")[0]
        words = list(_WORD.finditer(line))[::-1]
        while words:
            start = words[-1].start()
            spans = range(min(self._most_words, len(words)), 1, -1)
            known = (n for n in spans if _folded(line[start : words[-n].end()]) in self._tiles)
            count = next(known, 1)
            name = line[start : words[-count].end()]
            del words[-count:]
            yield name, replace(row, column=start + 1, length=len(name))


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def read_setup(game: Game, document: Document) -> Setup:
    """The setup in a file, or an InputError with everything that is wrong with it."""
    findings = Findings()
    with findings.collect():
        players = validate(document, NightSetupFile).players
    with findings.collect():
        check_players(document)
    if isinstance(document.data.get("grid"), str):
        with findings.collect():
            grid, tiles = read_grid(game, document)
    findings.raise_errors()
    return Setup(grid, tiles, players)


def check_players(document: Document) -> None:
    """What is no number at all is left for the file's model to refuse."""
    with suppress(ValidationError):
        players = TypeAdapter(int).validate_python(document.data.get("players", PLAYER_COUNTS[0]))
        if players not in PLAYER_COUNTS:
            place = document.place("players")
            raise messages.error("player-count", place, count=players, allowed=PLAYER_COUNTS)


def read_grid(game: Game, document: Document) -> tuple[Grid, tuple[Tile, ...]]:
    """The block of text under `grid`, which must hold exactly the manifest's tiles."""
    key = document.key_place("grid")
    rules, names = Rules.of(game), TileNames(game)
    rows = [(row, words) for row, words in _rows(document, names) if words]
    findings = Findings()
    with findings.collect():
        grid = _shape(rules.grid, [(row, len(words)) for row, words in rows], key)
    words = [word for _, words in rows for word in words]
    # A slip that is repeated is one mistake, shown where it first stands.
    known: dict[str, Tile | None] = {}
    for word, place in words:
        if word not in known:
            known[word] = None
            with findings.collect():
                known[word] = names.tile(word, place)
    tiles = [(tile, place) for word, place in words if (tile := known[word])]
    findings.raise_errors()
    _check_mix(rules, names, grid, tiles, key)
    return grid, tuple(tile for tile, _ in tiles)


def _rows(document: Document, names: TileNames) -> list[tuple[Place, list[tuple[str, Place]]]]:
    key = document.key_place("grid")
    if re.search(r":\s*[|>]", key.excerpt or ""):
        return [(row, list(names.split(row))) for row in document.rows("grid")]
    if len(lines := document.data["grid"].splitlines()) < 2:
        raise messages.error("grid-shape.bar", key)
    # Programs write the block as a quoted string, whose rows have no lines of their own.
    rows = (names.split(replace(key, excerpt=line)) for line in lines)
    return [(key, [(word, key) for word, _ in row]) for row in rows]


def _shape(wanted: Grid, lengths: Sequence[tuple[Place, int]], key: Place) -> Grid:
    """The grid either way round, whichever the rows are nearer to."""
    usual = Counter(length for _, length in lengths).most_common(1)[0][0] if lengths else 0
    ways = (wanted, Grid(wanted.columns, wanted.rows))
    grid = min(ways, key=lambda way: abs(way.rows - len(lengths)) + abs(way.columns - usual))
    facts = {"rows": grid.rows, "columns": grid.columns}
    findings = Findings()
    if len(lengths) != grid.rows or usual != grid.columns:
        findings.add(messages.finding("grid-shape", key, down=len(lengths), across=usual, **facts))
    for number, (row, length) in enumerate(lengths, 1):
        if usual == grid.columns != length:
            findings.add(messages.finding("grid-shape.row", row, row=number, count=length, **facts))
    findings.raise_errors()
    return grid


def _check_mix(
    rules: Rules, names: TileNames, grid: Grid, tiles: Sequence[tuple[Tile, Place]], key: Place
) -> None:
    found, wanted = Counter(tile for tile, _ in tiles), Counter(rules.mix)
    if found == wanted:
        return
    spare, missing = found - wanted, wanted - found

    def counted(counts: Counter[Tile]) -> list[Text]:
        return [messages.text("tiles", count=n, name=names.name(t)) for t, n in counts.items()]

    # The rarer a kind, the fewer cells there are to look through.
    rarest = min(spare, key=lambda tile: found[tile], default=None)
    cells = [cell for cell, (tile, _) in enumerate(tiles) if tile == rarest]
    raise messages.error(
        "tile-mix",
        tiles[cells[-1]][1] if cells else key,
        spare=counted(spare),
        missing=counted(missing),
        name=names.name(rarest or SKY),
        cells=some(map(grid.name, cells)),
    )

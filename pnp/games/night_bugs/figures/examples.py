"""The rulebook's worked examples: the records in `examples/`, replayed into scenes."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from pnp.diagnostics import InputError
from pnp.games.night_bugs.figures import messages
from pnp.games.night_bugs.game_checks import check_game
from pnp.games.night_bugs.grid import Cell
from pnp.games.night_bugs.play.engine import Event
from pnp.games.night_bugs.play.moves import EndTurn, Enter, Hop
from pnp.games.night_bugs.play.position import Position
from pnp.games.night_bugs.play.record_expectations import check_expectations
from pnp.games.night_bugs.play.record_file import RecordFile
from pnp.games.night_bugs.play.records import read_record, replay
from pnp.games.night_bugs.rules import Tile
from pnp.manifest.document import read_document
from pnp.manifest.game import Game
from pnp.manifest.validation import validate

FOLDER = "examples"


@dataclass(frozen=True)
class Scene:
    """One move. A new pawn's `enter` and `hop` are one scene, which starts after its roll."""

    before: Position
    event: Event
    after: Position

    @property
    def rolls(self) -> list[int]:
        entry = [self.before.roll] if self.is_entry else []
        return [*entry, *self.event.rolls]

    @property
    def is_entry(self) -> bool:
        return isinstance(self.event.move, Hop)


@dataclass(frozen=True)
class Example:
    scenes: tuple[Scene, ...]
    end: Position
    cells: frozenset[Cell]
    """Every cell that the record names. Its diagrams show the rectangle round them."""


def read_example(game: Game, name: str) -> Example:
    """Raises InputError unless the record is legal in this game, and ends as it says."""
    document = read_document(game.folder.find(f"{FOLDER}/{name}.yaml"))
    record, entry = read_record(game, document), validate(document, RecordFile)
    start = record.start
    if Tile.SKY in start.tiles and not start.rules.mix[Tile.SKY]:
        raise messages.error("bad-diagram.no-sky", name=name)
    named = [start.rules.grid.cell(cell) for cell in entry.tiles or ()]
    cells = {cell for cell in named if cell is not None} | set(start.pawns) | start.face_up
    scenes = []
    matches = replay(record)
    match = next(matches)
    before, played = start, 0
    for _ in matches:
        event, after = match.history[played], match.position.copy()
        if not isinstance(event.move, EndTurn):
            cells.add(event.move.cell)
        if not isinstance(event.move, Enter):
            scenes.append(Scene(before, event, after))
        before, played = after, len(match.history)
    check_expectations(document, entry.expect, match)
    whole = entry.tiles is None or not cells
    return Example(tuple(scenes), before, frozenset(start.rules.grid.cells if whole else cells))


def facts(game: Game) -> dict[str, object]:
    """What a rulebook sees as `rules`, so that it can leave out what a variant makes untrue."""
    names = sorted(path.stem for path in (game.folder.root / FOLDER).glob("*.yaml"))
    rolls = {}
    for name in names:
        with suppress(InputError):
            rolls[name] = [scene.rolls for scene in read_example(game, name).scenes]
    return {
        "examples": {
            name: {"holds": name in rolls, "rolls": rolls.get(name, [])} for name in names
        },
        "left_out": [name for name in names if name not in rolls],
        "is_variant": any(found.code == "variant" for found in check_game(game)),
    }

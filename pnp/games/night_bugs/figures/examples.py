"""The rulebook's worked examples: the records in `examples/`, replayed into scenes."""

from dataclasses import dataclass

from pnp.games.diagrams import example_file
from pnp.games.night_bugs import vocabulary
from pnp.games.night_bugs.figures import messages
from pnp.games.night_bugs.grid import Cell
from pnp.games.night_bugs.play.engine import Event
from pnp.games.night_bugs.play.moves import EndTurn, Enter, Hop
from pnp.games.night_bugs.play.position import Position
from pnp.games.night_bugs.play.record_expectations import check_expectations
from pnp.games.night_bugs.play.record_file import NightRecordFile
from pnp.games.night_bugs.play.records import read_record, replay
from pnp.games.night_bugs.tiles import SKY
from pnp.manifest.game import Game
from pnp.manifest.translation import in_english
from pnp.manifest.validation import validate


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
    document = in_english(example_file(game, name), NightRecordFile, vocabulary)
    record, entry = read_record(game, document), validate(document, NightRecordFile)
    start = record.start
    if SKY in start.tiles and not start.rules.mix[SKY]:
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

"""How moves are written down in a record."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pnp.games.night_bugs.grid import Grid
from pnp.games.night_bugs.play.engine import Event, Match
from pnp.games.night_bugs.play.moves import Attack, EndTurn, Enter, Hop, Land, Move, Peek, Step
from pnp.games.night_bugs.play.position import Position
from pnp.games.night_bugs.setup import setup_lines
from pnp.games.night_bugs.tiles import PAWN, SKY
from pnp.games.notation import braced, expect_lines, noted

VERBS: dict[str, type[Move]] = {
    "enter": Enter,
    "hop": Hop,
    "peek": Peek,
    "move": Step,
    "land": Land,
    "attack": Attack,
    "pass": EndTurn,
}
ROLL = "roll"

_VERB_OF = {kind: verb for verb, kind in VERBS.items()}
_NOTES_COLUMN = 52


def written(grid: Grid, move: Move, rolls: Sequence[int] = ()) -> str:
    """A move as a record has it: `attack C3-D4 roll 5 2`."""
    words = [_VERB_OF[type(move)]]
    if isinstance(move, Peek | Step | Attack):
        words.append(f"{grid.name(move.pawn)}-{grid.name(move.cell)}")
    elif not isinstance(move, EndTurn):
        words.append(grid.name(move.cell))
    return " ".join([*words, ROLL, *map(str, rolls)] if rolls else words)


def record_text(opening: Position, match: Match) -> str:
    """A game played from its opening, as the text of a record file."""
    grid = opening.rules.grid
    lines = [*setup_lines("record", opening.players, grid, opening.tiles), "turns:"]
    lines += [_turn(grid, list(turn)) for _, turn in groupby(match.history, lambda e: e.turn)]
    goals = braced(match.position.goals.items())
    return "\n".join([*lines, *expect_lines(match.outcome()), f"  goals: {goals}", ""])


def _turn(grid: Grid, events: list[Event]) -> str:
    played = [event for event in events if not isinstance(event.move, EndTurn)] or events
    moves = ", ".join(written(grid, event.move, event.rolls) for event in played)
    notes = [note for event in played for note in _notes(event)]
    return noted(f"  - {events[0].team}: {moves}", notes, _NOTES_COLUMN)


def _notes(event: Event) -> Iterator[str]:
    if event.tile not in (None, SKY):
        yield str(event.tile)
    yield from (f"{PAWN[team]} removed" for team in event.removed)

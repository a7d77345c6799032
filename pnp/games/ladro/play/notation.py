"""How moves are written down in a record."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from string import ascii_lowercase

from pnp.games.ladro import LADRO
from pnp.games.ladro.play.burglary import Event
from pnp.games.ladro.play.engine import Match
from pnp.games.ladro.play.moves import (
    Advance,
    Bid,
    Chase,
    Dash,
    Enter,
    Force,
    Move,
    Reset,
    Sneak,
    Stop,
    Try,
    Walk,
)
from pnp.games.ladro.setup.setup import setup_lines
from pnp.games.ladro.stock import TRAP
from pnp.games.notation import expect_lines, heading, noted

VERBS: dict[str, type[Move]] = {
    "enter": Enter,
    "walk": Walk,
    "sneak": Sneak,
    "try": Try,
    "force": Force,
    "dash": Dash,
    "stop": Stop,
    "patrol": Advance,
    "chase": Chase,
    "reset": Reset,
    "bids": Bid,
}
OUTSIDE = "outside"

_VERB_OF = {kind: verb for verb, kind in VERBS.items()}
_NOTES_COLUMN = 44


def letter(sentinel: int) -> str:
    """A sentinel's name: a, b, c… and after z, aa, bb, cc."""
    laps, place = divmod(sentinel, len(ascii_lowercase))
    return ascii_lowercase[place] * (laps + 1)


def written(moves: Sequence[Move]) -> str:
    """Moves of one kind, under one verb: `walk B2 B3`, `patrol a b c a*4`."""
    words = [word for move in moves for word in _words(move)]
    if isinstance(moves[0], Advance):
        runs = ((word, len(list(run))) for word, run in groupby(words))
        words = [f"{word}*{steps}" if steps > 1 else word for word, steps in runs]
    return " ".join([_VERB_OF[type(moves[0])], *words])


def _words(move: Move) -> list[str]:
    match move:
        case Enter(cell) | Walk(cell) | Sneak(cell) | Try(cell) | Force(cell):
            return [str(cell)]
        case Dash(path):
            return [*map(str, path)]
        case Advance(sentinel):
            return [letter(sentinel)]
        case Chase(sentinel, path):
            return [letter(sentinel), *map(str, path)]
        case Reset(sentinel, cell, way):
            return [letter(sentinel), str(cell), way]
        case Bid(tokens):
            return [str(tokens)]
    return []


def record_text(match: Match, houses: Mapping[str, str], values: Mapping[str, int | str]) -> str:
    """A game as the text of a record file. `houses` names the one that each player guards."""
    lines = heading("record", LADRO)
    if values:
        lines += ["values:", *(f"  {key}: {value}" for key, value in values.items())]
    lines.append("setups:")
    for thief, burglary in match.burglaries.items():
        owner = match.rival[thief]
        lines.append(f"  {owner}:")
        lines += [f"    {line}" for line in setup_lines(burglary.setup, houses[owner])]
    # The first entry is in the setup already.
    turns = [
        (number, thief, list(events))
        for thief, burglary in match.burglaries.items()
        for number, events in groupby(burglary.history[1:], lambda event: event.round)
    ]
    lines.append("turns:")
    for number, thief, events in sorted(turns, key=lambda turn: turn[0]):
        lines += [noted(f"  - {thief}:", [f"round {number}"], _NOTES_COLUMN), *_turn(events)]
    lines += [*expect_lines(match.outcome()), "  thieves:"]
    lines += [f"    {thief}: {{safe: {match.safe(thief)}}}" for thief in match.burglaries]
    return "\n".join([*lines, ""])


def _turn(events: list[Event]) -> Iterator[str]:
    """A line for each run of moves that one verb can hold, until something comes of one."""
    run: list[Move] = []
    for event, following in zip(events, [*events[1:], None], strict=True):
        run.append(event.move)
        notes = list(_notes(event))
        goes_on = following is not None and type(following.move) is type(event.move)
        if notes or not goes_on or not isinstance(event.move, Walk | Sneak | Advance | Bid):
            yield noted(f"    - {written(run)}", notes, _NOTES_COLUMN)
            run = []


def _notes(event: Event) -> Iterator[str]:
    if event.found is not None:
        yield "the trap" if event.found == TRAP else f"loot {event.found}"
    if event.alarm:
        yield f"{event.alarm} on {event.cell}"
    if event.fight:
        yield f"fight: {event.fight}, carrying {event.carried}"
    elif event.carried:
        yield f"out with {event.carried}"

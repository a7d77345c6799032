"""What every game writes alike in its files."""

from collections.abc import Callable, Iterable, Sequence

from pnp.games.matches import Outcome

DRAW = "draw"


def heading(kind: str, game: str, spelt: Callable[[str], str] = str) -> list[str]:
    """The first lines of a file."""
    keys = {"format": 1, "kind": spelt(kind), "game": game}
    return [f"{spelt(key)}: {value}" for key, value in keys.items()]


def braced(pairs: Iterable[tuple[object, object]]) -> str:
    """A mapping on one line: `{C3: 5, D4: trap}`."""
    return "{" + ", ".join(f"{key}: {value}" for key, value in pairs) + "}"


def noted(line: str, notes: Sequence[str], column: int) -> str:
    """A line with its notes, if any, in a comment that starts after `column`."""
    return f"{line:{column}} # {', '.join(notes)}" if notes else line


def expect_lines(outcome: Outcome | None) -> list[str]:
    """The start of a record's `expect`, which says how the game ended if it has."""
    if not outcome:
        return ["expect:"]
    return ["expect:", f"  winner: {outcome.winner or DRAW}", f"  ending: {outcome.ending}"]

"""Writing a setup down, and dealing one at random."""

from collections.abc import Iterator, Sequence
from random import Random

from pnp.games.night_bugs.grid import Grid
from pnp.games.night_bugs.rules import PLAYER_COUNTS, Rules
from pnp.games.night_bugs.tiles import Tile
from pnp.games.notation import heading


def deal(rules: Rules, seed: int) -> str:
    """A shuffled grid, as the text of a setup file."""
    tiles = rules.shuffled(Random(seed))
    return "\n".join([*setup_lines("setup", PLAYER_COUNTS[0], rules.grid, tiles), ""])


def setup_lines(kind: str, players: int, grid: Grid, tiles: Sequence[Tile | None]) -> Iterator[str]:
    """The whole of a setup, or the start of a record."""
    yield from (*heading(kind, "night-bugs"), f"players: {players}", "grid: |")
    width = max(len(tile or "") for tile in tiles)
    for first in range(0, len(tiles), grid.columns):
        row = tiles[first : first + grid.columns]
        yield "  " + " ".join(f"{tile:{width}}" for tile in row).rstrip()

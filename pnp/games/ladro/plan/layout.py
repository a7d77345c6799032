"""Fitting the garden, the coordinates and the cartouche round a house, on the fewest sheets.

Lengths here are millimetres on paper, measured from the centre of A1.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from pnp.games.ladro.plan.cartouche import Cartouche, Key, arrange
from pnp.games.ladro.plan.geometry import bounds, gap
from pnp.units import Box, Size

MARGIN = 5.5
"""The strip of paper round the garden, which holds the coordinates."""
PANEL_PAD = 2.5

_PARTS = (Size(274, 198), Size(256, 203))
"""The most of a board that a sheet of A4 holds, and one of Letter."""
_OVERLAP = 10
_EDGE = 2
"""Nothing to be read comes nearer to the cut."""
_MOST_GARDEN = 14
_INSETS = (Size(96, 42), Size(68, 52), Size(118, 27), Size(62, 42), Size(90, 30), Size(36, 70))


@dataclass(frozen=True)
class Layout:
    board: Box
    garden: Box
    panel: Box | None = None
    cartouche: Cartouche | None = None


def sheets_for(size: Size) -> tuple[int, ...]:
    """How many sheets of A4 a board takes, and how many of Letter."""

    def parts(length: float, most: float) -> int:
        return max(1, math.ceil(round((length - _OVERLAP) / (most - _OVERLAP), 6)))

    return tuple(
        min(math.prod(map(parts, size, way)) for way in (part, part.turned())) for part in _PARTS
    )


def lay_out(tight: Box, built: Sequence[Box], name: str, keys: Sequence[Key]) -> Layout:
    """The board for a house that needs the ground `tight`, of which it covers `built`.

    The fewest sheets come first, then a name of a good size, then a generous garden.
    """
    options = [*_in_the_garden(tight, built, name, keys), *_along_an_edge(tight, name, keys)]

    def cost(layout: Layout) -> tuple[float, ...]:
        title = layout.cartouche.title_size if layout.cartouche else 0
        lawn = min(layout.garden.width - tight.width, layout.garden.height - tight.height, 8)
        area = layout.board.width * layout.board.height
        return sum(sheets_for(layout.board.size)), -min(title, 7), -lawn, area / (title + 60)

    return min(options, key=cost)


def _widened(tight: Box, extra: Size) -> Box:
    """The garden, as wide as it gets without another sheet, on a board with `extra` room."""

    def sheets(across: float, down: float) -> tuple[int, ...]:
        size = tight.size.grown(MARGIN)
        return sheets_for(
            Size(size.width + extra.width + across, size.height + extra.height + down)
        )

    fewest = sheets(0, 0)
    choices = range(2 * _MOST_GARDEN, -1, -1)
    both = next(more for more in choices if sheets(more, more) == fewest)
    across = next(more for more in choices if sheets(more, both) == fewest)
    down = next(more for more in choices if sheets(across, more) == fewest)
    return Box(tight.x - across / 2, tight.y - down / 2, tight.width + across, tight.height + down)


def _in_the_garden(
    tight: Box, built: Sequence[Box], name: str, keys: Sequence[Key]
) -> Iterator[Layout]:
    """The cartouche on a plaque, where the house leaves a corner or a bay free."""
    garden = _widened(tight, Size(0, 0))
    for size, (across, down) in product(_INSETS, product((1, 0, 0.5), repeat=2)):
        slack = Size(garden.width - size.width, garden.height - size.height).grown(-2 * PANEL_PAD)
        corner = garden.x + across * slack.width, garden.y + down * slack.height
        panel = Box(corner[0] + 2 * PANEL_PAD, corner[1] + 2 * PANEL_PAD, *size)
        is_free = min(slack) >= 0 and all(gap(panel, box) > 2 * PANEL_PAD for box in built)
        if is_free and (across, down) != (0.5, 0.5) and (cartouche := arrange(name, keys, size)):
            yield Layout(garden.grown(MARGIN), garden, panel, cartouche)


def _along_an_edge(tight: Box, name: str, keys: Sequence[Key]) -> list[Layout]:
    """The cartouche in a strip below the garden or to its right, deep enough for any name."""
    strips = [_below(tight, depth) for depth in range(13, 25)]
    strips += [_beside(tight, depth) for depth in range(28, 45, 2)]
    depth = 24.0
    while not (layouts := list(_filled(strips, name, keys))):
        depth *= 1.25
        strips = [_below(tight, depth), _beside(tight, 2 * depth)]
    return layouts


def _below(tight: Box, depth: float) -> tuple[Box, Box]:
    garden = _widened(tight, Size(0, depth + _EDGE))
    return garden, Box(garden.x, garden.bottom + MARGIN, garden.width, depth)


def _beside(tight: Box, depth: float) -> tuple[Box, Box]:
    garden = _widened(tight, Size(depth + _EDGE, 0))
    return garden, Box(garden.right + MARGIN, garden.y, depth, garden.height)


def _filled(strips: list[tuple[Box, Box]], name: str, keys: Sequence[Key]) -> Iterator[Layout]:
    for garden, panel in strips:
        if cartouche := arrange(name, keys, panel.size):
            board = bounds([*garden.grown(MARGIN).corners, *panel.grown(_EDGE).corners])
            yield Layout(board, garden, panel, cartouche)

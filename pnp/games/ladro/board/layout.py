"""Fitting the garden, the coordinates and the title panel round a house, on the fewest sheets.

Lengths here are millimetres on paper, measured from the centre of A1.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, product

from pnp.core.shapes import Outline
from pnp.core.units import PAPER_SIZES, Box, Size
from pnp.games.ladro.board.geometry import gap
from pnp.games.ladro.board.title_panel import Key, TitlePanel, arrange
from pnp.sheets import imposition
from pnp.sheets.page import FRAMES, Blank
from pnp.sheets.splitting import OVERLAP, split

MARGIN = 5.5
"""The strip of paper round the garden, which holds the coordinates."""
PANEL_PAD = 2.5

_PAPERS = PAPER_SIZES["a4"], PAPER_SIZES["letter"]
_ROOMS = [
    [frame.room(paper) for frame in FRAMES if frame.edge == FRAMES[-1].edge] for paper in _PAPERS
]
"""The most of a board that a sheet holds, in each of the tightest frames."""
_EDGE = 2
"""Nothing to be read comes nearer to a cut or a seam."""
_MOST_GARDEN = 14
_STRIPS = (6.5, 8, 10, *range(13, 27))
_SLIM_STRIPS = (6.5, 8, 9.5, 11, 13)
"""For a legend without its glosses, where that saves a sheet."""
_SHORTEST_STRIP = 90
_INSETS = (Size(96, 42), Size(68, 52), Size(118, 27), Size(62, 42), Size(90, 30))


@dataclass(frozen=True)
class Layout:
    board: Box
    garden: Box
    panel: Box | None = None
    title_panel: TitlePanel | None = None
    is_turned: bool = False
    """Whether the title panel reads upwards."""


@lru_cache(maxsize=4096)
def sheets_for(size: Size) -> tuple[int, ...]:
    """How many sheets of A4 a board takes, and how many of Letter."""

    def parts(length: float, most: float) -> int:
        return max(1, math.ceil(round((length - OVERLAP) / (most - OVERLAP), 6)))

    return tuple(
        min(math.prod(map(parts, way, room)) for room in rooms for way in (size, size.turned()))
        for rooms in _ROOMS
    )


@lru_cache(maxsize=256)
def seams_of(board: Box) -> list[Box]:
    """Strips along the lines where a board is joined, on A4 and on Letter."""
    seams = set()
    for paper in _PAPERS:
        for page in split(Blank(Outline.rect(*board.size), 0), imposition.Layout(paper)):
            whole = page.placements[0].trim
            for seam in page.part.seams if page.part else ():
                ends = [(x - whole.x + board.x, y - whole.y + board.y) for x, y in seam.line]
                seams.add(Box.around_points(ends).grown(_EDGE))
    return sorted(seams)


def lay_out(tight: Box, built: Sequence[Box], name: str, keys: Sequence[Key]) -> Layout:
    """The board for a house that needs the ground `tight`, of which it covers `built`.

    The fewest sheets come first, then a name of a good size, then a generous garden.
    """
    options = [*_in_the_garden(tight, built, name, keys), *_along_an_edge(tight, name, keys)]

    def cost(layout: Layout) -> tuple[float, ...]:
        title_panel = layout.title_panel
        title = title_panel.title_size if title_panel else 0
        is_terse = not (title_panel and title_panel.columns[0][0].gloss)
        lawn = min(layout.garden.width - tight.width, layout.garden.height - tight.height, 8)
        area = layout.board.width * layout.board.height
        sheets = sum(sheets_for(layout.board.size))
        return (
            sheets,
            -min(title, 5),
            is_terse,
            layout.is_turned,
            -min(title, 7),
            -lawn,
            area / (title + 60),
        )

    return min(options, key=cost)


def _widened(tight: Box, extra: Size) -> Box:
    """The garden, as wide as it gets without another sheet, on a board with `extra` room."""

    def sheets(across: float, down: float) -> tuple[int, ...]:
        size = tight.size.grown(MARGIN)
        return sheets_for(
            Size(size.width + extra.width + across, size.height + extra.height + down)
        )

    def most(sheets_with: Callable[[int], tuple[int, ...]]) -> int:
        choices = range(2 * _MOST_GARDEN + 1)
        return bisect_left(choices, True, key=lambda more: sheets_with(more) != fewest) - 1

    fewest = sheets(0, 0)
    both = most(lambda more: sheets(more, more))
    across = most(lambda more: sheets(more, both))
    down = most(lambda more: sheets(across, more))
    return Box(tight.x - across / 2, tight.y - down / 2, tight.width + across, tight.height + down)


def _in_the_garden(
    tight: Box, built: Sequence[Box], name: str, keys: Sequence[Key]
) -> Iterator[Layout]:
    """The title panel on a plaque, where the house leaves a corner or a bay free."""
    garden = _widened(tight, Size(0, 0))
    for size, (across, down) in product(_INSETS, product((1, 0, 0.5), repeat=2)):
        slack = Size(garden.width - size.width, garden.height - size.height).grown(-2 * PANEL_PAD)
        corner = garden.x + across * slack.width, garden.y + down * slack.height
        panel = Box(corner[0] + 2 * PANEL_PAD, corner[1] + 2 * PANEL_PAD, *size)
        is_free = min(slack) >= 0 and all(gap(panel, box) > 2 * PANEL_PAD for box in built)
        if is_free and (across, down) != (0.5, 0.5):
            yield from _titled(Layout(garden.grown(MARGIN), garden), panel, name, keys)


def _titled(bare: Layout, panel: Box, name: str, keys: Sequence[Key]) -> Iterator[Layout]:
    """The layout with its title in `panel`, if that fits."""
    seams = [
        Box(panel.bottom - seam.bottom, seam.x - panel.x, seam.height, seam.width)
        if bare.is_turned
        else Box(seam.x - panel.x, seam.y - panel.y, *seam.size)
        for seam in seams_of(bare.board)
    ]
    size = panel.size.turned() if bare.is_turned else panel.size
    if title_panel := arrange(name, keys, size, seams):
        yield replace(bare, panel=panel, title_panel=title_panel)


def _along_an_edge(tight: Box, name: str, keys: Sequence[Key]) -> list[Layout]:
    """The title panel in a strip below the garden or up its right, deep enough for any name."""
    terse = [key._replace(gloss="") for key in keys]
    tries = [*((depth, terse) for depth in _SLIM_STRIPS), *((depth, keys) for depth in _STRIPS)]
    while True:
        strips = (
            _strip(tight, depth, name, legend, is_turned)
            for (depth, legend), is_turned in product(tries, (False, True))
        )
        if layouts := list(chain.from_iterable(strips)):
            return layouts
        tries = [(1.25 * tries[-1][0], keys)]


def _strip(
    tight: Box, depth: float, name: str, keys: Sequence[Key], is_turned: bool
) -> Iterator[Layout]:
    room = Size(0, depth + _EDGE)
    garden = _widened(tight, room.turned() if is_turned else room)
    if is_turned:
        panel = Box(garden.right + MARGIN, garden.y, depth, garden.height)
    else:
        # Under the smallest of houses the strip is wider than the garden.
        overhang = max(_SHORTEST_STRIP - garden.width, 0) / 2
        panel = Box(garden.x - overhang, garden.bottom + MARGIN, garden.width + 2 * overhang, depth)
    board = Box.around_points([*garden.grown(MARGIN).corners, *panel.grown(_EDGE).corners])
    return _titled(Layout(board, garden, is_turned=is_turned), panel, name, keys)

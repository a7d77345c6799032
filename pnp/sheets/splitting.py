"""Splitting a board over the fewest sheets, which overlap where they are glued."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pnp.core.units import Box, Size
from pnp.sheets.imposition import Layout, guides, mark_limits
from pnp.sheets.page import (
    CLEARANCE,
    Blank,
    BoardPart,
    Frame,
    Page,
    Placement,
    Seam,
    Segment,
    part_name,
)

OVERLAP = 10.0
SEAM_BLEED = 2.0
"""How much of the overlap is cut off the upper part, so that no white edge shows."""

_MARK = 4.0


class _Grid(NamedTuple):
    paper: Size
    frame: Frame
    turn: int
    columns: int
    rows: int

    @property
    def sheets(self) -> int:
        return self.columns * self.rows


def split(
    blank: Blank, layout: Layout, piece: int = 0, first_sheet: int = 1, *, is_back: bool = False
) -> list[Page]:
    """One-sided pages for one face of a board. The paper turns to suit it, but for a cutter."""
    other_way = (layout.paper, 90) if layout.is_for_cutter else (layout.paper.turned(), 0)
    # A cutter's parts are then centred by their cuts, which moves them by up to this much.
    slack = max(blank.bleed, SEAM_BLEED) / 2 if layout.is_for_cutter else 0
    reaches = {0: blank.reach, 90: blank.reach.turned()}
    grids = (
        _Grid(paper, frame, turn, *map(_parts, reaches[turn], frame.room(paper), (slack, slack)))
        for frame in layout.frames
        for paper, turn in ((layout.paper, 0), other_way)
    )
    grid = min(grids, key=lambda grid: grid.sheets)
    reach = reaches[grid.turn]
    width, height = (
        (whole + (count - 1) * OVERLAP) / count
        for whole, count in zip(reach, (grid.columns, grid.rows), strict=True)
    )
    window = Box((grid.paper.width - width) / 2, (grid.paper.height - height) / 2, width, height)
    limits = mark_limits(grid.paper, grid.frame)
    pages: list[Page] = []
    for row in range(grid.rows):
        for column in range(grid.columns):
            x = window.x + reach.width / 2 - column * (width - OVERLAP)
            y = window.y + reach.height / 2 - row * (height - OVERLAP)
            placement = Placement(piece, blank, x, y, grid.turn, is_back)
            seams = tuple(_seams(column, row, grid, window))
            part = BoardPart(column, row, grid.columns, grid.rows, window, seams)
            marks = tuple(_marks(placement, part, limits)) if layout.marks != "none" else ()
            lined = () if is_back else guides([placement], layout)
            page = Page(grid.paper, grid.frame, first_sheet + len(pages), "front", (placement,))
            pages.append(replace(page, margin_marks=marks, guides=lined, part=part))
    return pages


def _parts(whole: float, room: float, slack: float) -> int:
    if whole <= room + 1e-9:
        return 1
    return math.ceil((whole - OVERLAP) / (room - 2 * slack - OVERLAP) - 1e-9)


def _seams(column: int, row: int, grid: _Grid, window: Box) -> Iterator[Seam]:
    """A part lies over its neighbours to the left and above."""
    strip = OVERLAP - SEAM_BLEED

    def upright(x: float, neighbour: int, glue: Box | None) -> Seam:
        targets = tuple((x, window.y + window.height * share) for share in (0.2, 0.8))
        return Seam(((x, window.y), (x, window.bottom)), part_name(neighbour, row), glue, targets)

    def level(y: float, neighbour: int, glue: Box | None) -> Seam:
        targets = tuple((window.x + window.width * share, y) for share in (0.2, 0.8))
        return Seam(((window.x, y), (window.right, y)), part_name(column, neighbour), glue, targets)

    if column > 0:
        yield upright(window.x + SEAM_BLEED, column - 1, None)
    if row > 0:
        yield level(window.y + SEAM_BLEED, row - 1, None)
    if column + 1 < grid.columns:
        x = window.right - strip
        yield upright(x, column + 1, Box(x, window.y, strip, window.height))
    if row + 1 < grid.rows:
        y = window.bottom - strip
        yield level(y, row + 1, Box(window.x, y, window.width, strip))


def _marks(placement: Placement, part: BoardPart, limits: Box) -> Iterator[Segment]:
    """Marks in line with the board's own edges, and with the seams that are cut."""
    window, trim = part.window.grown(CLEARANCE), placement.trim
    cuts = [seam.line for seam in part.seams if not seam.glue]
    xs = [start[0] for start, end in cuts if start[0] == end[0]]
    ys = [start[1] for start, end in cuts if start[1] == end[1]]
    if placement.blank.outline.shape == "rect":
        xs += [x for x in (trim.x, trim.right) if window.x < x < window.right]
        ys += [y for y in (trim.y, trim.bottom) if window.y < y < window.bottom]
    for x in xs:
        yield (x, max(window.y - _MARK, limits.y)), (x, window.y)
        yield (x, window.bottom), (x, min(window.bottom + _MARK, limits.bottom))
    for y in ys:
        yield (max(window.x - _MARK, limits.x), y), (window.x, y)
        yield (window.right, y), (min(window.right + _MARK, limits.right), y)

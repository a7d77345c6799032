"""Where the cards of a file are: by each page, by the other pages, or by what the user says."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.core.units import PAPER_SIZES, Box, Size
from pnp.sources import messages
from pnp.sources.pdf.drawn_cards import cuts_cleanly, drawn_layout, holds_all_ink, is_prose
from pnp.sources.pdf.layout import (
    WIDEST_BLEED,
    Cell,
    Layout,
    covered,
    crossed,
    distinct,
    holds,
    is_at,
)
from pnp.sources.pdf.pages import Ink, Page, SourcePdf
from pnp.sources.pdf.scans import Scan
from pnp.sources.usual_sizes import is_same, usual_card

_WIDEST_GUTTER = 20


class Told(NamedTuple):
    """What the user says of a file."""

    size: Size | None = None
    has_bleed: float | None = None
    pages: str | None = None
    grid: tuple[int, int] | None = None
    """Columns and rows."""
    origin: tuple[float, float] | None = None
    """The top left corner of the first card."""
    gutter: tuple[float, float] | None = None
    backs: str | None = None


class Finder:
    def __init__(self, source: SourcePdf, pages: Sequence[Page], told: Told) -> None:
        self._source, self._pages, self._told = source, pages, told
        self._scans = {page: Scan(source, page) for page in pages}

    def layouts(self) -> dict[Page, Layout]:
        """Of the pages that seem to hold cards."""
        told, pages = self._told, [page for page in self._pages if page.inks]
        if told.grid and told.origin:
            return self._by_hand(pages, told.grid, {})
        if whole := {page: _whole(page) for page in pages if self._is_told_to_be_whole(page)}:
            return whole
        found = {page: layout for page in pages if (layout := self._own_layout(page))}
        if 2 * sum(layout.evidence == "page" for layout in found.values()) > len(pages):
            found |= {page: _whole(page) for page in pages if not _is_sheet(page)}
        sure = {page: layout for page, layout in found.items() if layout.is_sure}
        sizes = list({_rounded(box.size) for layout in sure.values() for box in layout.boxes})
        sizes += filter(None, [told.size])
        for page in pages:
            if page not in sure and (
                layout := self._second_look(page, found.get(page), sure, sizes)
            ):
                found[page] = layout
        found = {page: found[page] for page in pages if page in found}
        grids = (_counts(each) for each in found.values() if each.is_sure)
        if told.grid and told.grid not in grids:
            return self._by_hand(pages, told.grid, found)
        return found

    def guess(self, layouts: dict[Page, Layout]) -> tuple[Page, Layout]:
        """The fullest of the layouts, or else one by the ink of the fullest page."""
        if any(layout.cells for layout in layouts.values()):
            return max(layouts.items(), key=lambda pair: len(pair[1].cells))
        page = max(self._pages, key=lambda page: covered(ink.box for ink in page.inks))
        return page, self._scans[page].layout([]) or Layout([], "pixels", False)

    def is_empty(self, page: Page, box: Box) -> bool:
        """Whether a place has nothing but its outline, or a ground that all the page has."""
        inner = box.grown(-min(1.5, min(box.size) / 8))
        inks = [ink for ink in page.inks_in(inner) if not _is_frame(ink, inner)]
        own = [ink for ink in inks if covered([ink.box]) < 1.8 * covered([box]) or ink.letters]
        if own or not any(ink.mark.kind == "image" for ink in inks):
            return not own and not any(len(ink.mark.subpaths) > 1 for ink in inks)
        return self._scans[page].is_blank(inner)

    def _is_told_to_be_whole(self, page: Page) -> bool:
        size = self._told.size
        if self._told.grid:
            return self._told.grid == (1, 1) and not size
        return bool(size and is_centred_in(size, page.trim.size, self._told.has_bleed or 0))

    def _own_layout(self, page: Page) -> Layout | None:
        """By what is drawn on it, or else by its size."""
        has_trim_box = not is_at(page.trim, page.box)
        if _is_sheet(page):
            drawn = drawn_layout(page)
            is_one_piece = has_trim_box and not (drawn and len(drawn.cells) > 1)
            return _whole(page) if is_one_piece and not is_prose(page, []) else drawn
        if not (has_trim_box or usual_card(page.trim.size)):
            drawn = drawn_layout(page)
            if drawn and drawn.is_sure:
                share = covered(drawn.boxes) / covered([page.trim])
                if drawn.evidence == "marks" and share > 0.3:
                    return drawn
                if len(drawn.cells) > 1 and (share > 0.9 or usual_card(drawn.boxes[0].size)):
                    return drawn
        return _whole(page)

    def _second_look(
        self, page: Page, own: Layout | None, sure: dict[Page, Layout], sizes: Sequence[Size]
    ) -> Layout | None:
        """By what the other pages are like, or else by its pixels."""
        is_known = own and all(any(is_same(b.size, each, 1) for each in sizes) for b in own.boxes)
        if own and is_known and not is_prose(page, own.boxes) and cuts_cleanly(page, own.boxes):
            return own._replace(is_sure=True)
        others = [other for other in sure if is_at(other.box, page.box, 1)]
        others.sort(key=lambda other: (-len(sure[other].cells), abs(other.number - page.number)))
        for other in others[:3]:
            layout = sure[other]
            for cells in _with_mirror_images(layout.cells, page):
                if len(cells) > 1 and holds_all_ink(page, [cell.box for cell in cells]):
                    return layout._replace(cells=cells)
        pictures = [ink.box for ink in page.inks if ink.mark.kind == "image"]
        if covered(pictures) > 0.3 * covered([page.box]):
            scanned = self._scans[page].layout(sizes)
            if scanned and (scanned.is_sure or not sure):
                return scanned
        if own and sure and len(own.cells) == 1 and not usual_card(own.boxes[0].size):
            return own._replace(cells=[])  # A cover, or a rulebook's figure.
        return own

    def _by_hand(
        self, pages: Sequence[Page], counts: tuple[int, int], found: dict[Page, Layout]
    ) -> dict[Page, Layout]:
        """The grid that was asked for, on every page."""
        told = self._told
        model = max(pages, key=lambda page: len(page.inks), default=self._pages[0])
        blocks = [Box.around(layout.boxes) for layout in found.values() if layout.cells]
        block = max(blocks, key=lambda box: covered([box]), default=None)
        block = block or (not told.origin and self._scans[model].block) or model.trim
        ways = [told.size, told.size.turned()] if told.size else [None]
        fits = [_laid_out(counts, size, block, model, told) for size in ways]
        boxes, is_exact = max(
            fits, key=lambda fit: (holds(model.box, Box.around(fit[0]), 1), fit[1])
        )
        if not holds(model.box, Box.around(boxes), 1) or min(boxes[0].size) < 2:
            raise messages.error("bad-grid.large", columns=counts[0], rows=counts[1])
        clean = (cuts_cleanly(page, boxes) for page in pages if page in found or page is model)
        is_sure = bool(told.origin) or (is_exact and all(clean))
        cells = [*map(Cell, boxes)]
        return {page: Layout(self._facing(page, cells), "flags", is_sure) for page in pages}

    def _facing(self, page: Page, cells: list[Cell]) -> list[Cell]:
        """On a page of backs, a grid that is off centre may lie the other way."""
        if self._told.backs in (None, "none", "fold") or page is self._pages[0]:
            return cells
        block = self._scans[page].block if len(page.inks) == 1 else None
        shapes = [block] if block else [area.box for area in page.areas]
        centres = [shape.centre for shape in shapes if shape != page.box]

        def agreement(option: list[Cell]) -> int:
            boxes = [cell.box for cell in option]
            wanted = [box.centre for box in (*boxes, Box.around(boxes))]
            return sum(any(math.dist(one, other) < 1 for other in centres) for one in wanted)

        return max(_with_mirror_images(cells, page), key=agreement)


def is_centred_in(size: Size, found: Size, bleed: float | None = None) -> bool:
    """Whether a piece of that size is what was found, or leaves an even margin inside it."""
    if bleed is not None:
        return is_same(size, found, 1) or is_same(size.grown(bleed), found, 1)
    across, down = (a - b for a, b in zip(sorted(found), sorted(size), strict=True))
    return min(across, down) >= -1 and max(across, down) <= 2 * WIDEST_BLEED


def _laid_out(
    counts: tuple[int, int], size: Size | None, block: Box, page: Page, told: Told
) -> tuple[list[Box], bool]:
    """The cells, and whether they fill the `block` that was measured."""
    ways, is_exact = [], bool(size) or block != page.trim or not _is_sheet(page)
    for axis, count in enumerate(counts):
        start, whole, paper = block[axis], block.size[axis], page.size[axis]
        if told.origin:
            start, whole = told.origin[axis], paper - 2 * told.origin[axis]
        gap = told.gutter[axis] if told.gutter else 0
        side = size[axis] if size else (whole - gap * (count - 1)) / count
        spare = whole - count * side - gap * (count - 1)
        is_measured = whole < paper - 1
        if is_measured and not (told.gutter or told.origin) and 1 < spare < _WIDEST_GUTTER * count:
            # Either each card has its bleed round it, or bare paper lies between them.
            bleed = told.has_bleed or 0
            gap = max(spare - 2 * bleed, 0) / max(count - 1, 1)
        elif abs(spare) > 1 and not told.origin:
            start, whole, is_exact = 0, paper, False
        if not told.origin:
            start += (whole - count * side - gap * (count - 1)) / 2
        ways.append([(start + n * (side + gap), side) for n in range(count)])
    return crossed(ways[0], ways[1]), is_exact


def _whole(page: Page) -> Layout:
    card = usual_card(page.trim.size) if is_at(page.trim, page.box) else None
    bleed = card.bleed if card else 0
    return Layout([Cell(page.trim.grown(-bleed), bleed)], "page", True)


def _is_sheet(page: Page) -> bool:
    """Whether it is large enough to be the paper that several cards are printed on."""
    return covered([page.trim]) > 1.3 * covered([Box(0, 0, *PAPER_SIZES["a5"])])


def _counts(layout: Layout) -> tuple[int, int]:
    xs, ys = zip(*(box.centre for box in layout.boxes), strict=True)
    return len(distinct(xs, 2)), len(distinct(ys, 2))


def _rounded(size: Size) -> Size:
    return Size(round(size.width, 1), round(size.height, 1))


def _with_mirror_images(cells: Sequence[Cell], page: Page) -> Iterator[list[Cell]]:
    yield list(cells)
    for is_upright in (True, False):
        yield [cell._replace(box=mirrored(cell.box, page.box, is_upright)) for cell in cells]


def mirrored(box: Box, within: Box, is_upright: bool) -> Box:
    """About the upright or the level line through the middle of `within`."""
    x, y = within.centre
    return box._replace(x=2 * x - box.right) if is_upright else box._replace(y=2 * y - box.bottom)


def _is_frame(ink: Ink, inner: Box) -> bool:
    """Whether it is strokes that only run round `inner`, or past it."""
    if ink.mark.kind != "stroke":
        return False
    return holds(ink.box, inner, 0) and all(len(path.corners) > 1 for path in ink.mark.subpaths)

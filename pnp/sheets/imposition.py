"""Laying packed pieces on pages, with every back where it will end up behind its front."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby
from typing import Literal, NamedTuple

from pnp.core.options import Marks, MarksOn, Sides
from pnp.core.units import Box, Size
from pnp.sheets.marks import corner_marks, cut_lines, margin_marks
from pnp.sheets.packing import Bin, Block, bounds, fits, pack
from pnp.sheets.page import BAND, FRAMES, Advice, Blank, Frame, Page, Placement, Segment

Flip = Literal["long", "short"]

FOLD_CLEARANCE = 5.0


@dataclass(frozen=True)
class Layout:
    """The paper, and how fronts and backs come together."""

    paper: Size
    sides: Sides = "duplex"
    flip: Flip = "long"
    back_offset: tuple[float, float] = (0, 0)
    """Right and down, as seen on the back of a duplex sheet."""
    frames: tuple[Frame, ...] = FRAMES
    is_cut_straight: bool = True
    """If not, scissors or a machine go round each piece: no marks, and any gap may be filled."""
    is_for_cutter: bool = False
    """Its software centres the cuts, so each sheet is centred by them. The paper never turns."""
    gap: float | None = None
    """Between the cuts of neighbours, in place of their two bleeds."""
    per_sheet: tuple[int, int] | None = None
    marks: Marks = "corners"
    marks_on: MarksOn | None = None

    @property
    def is_duplex(self) -> bool:
        """Whether backs lie behind their fronts, even if only one of the two is printed."""
        return self.sides not in ("fold", "single")

    @property
    def may_share(self) -> bool:
        """Whether small pieces may fill offcuts, where no mark in the margins points to them."""
        return not self.per_sheet and self.marks not in ("margins", "lines")

    def prints(self, *, is_back: bool) -> bool:
        return self.sides != ("fronts" if is_back else "backs")

    def holds(self, blank: Blank) -> bool:
        """Whether the piece fits on one sheet. If not, it is for `split`."""
        return any(fits(blank, frame.room(self.paper)) for frame in self.frames)


class _Mirror(NamedTuple):
    """The middle of a page, as the axis that it is turned over or folded about."""

    paper: Size
    is_upright: bool
    offset: tuple[float, float] = (0, 0)

    def point(self, x: float, y: float) -> tuple[float, float]:
        x, y = (self.paper.width - x, y) if self.is_upright else (x, self.paper.height - y)
        return x + self.offset[0], y + self.offset[1]

    def segment(self, segment: Segment) -> Segment:
        return self.point(*segment[0]), self.point(*segment[1])

    def behind(self, front: Placement) -> Placement:
        """It reads upright once its piece is turned over from left to right."""
        turn = ((0 if self.is_upright else 180) - front.turn) % 360
        return Placement(front.piece, front.blank, *self.point(front.x, front.y), turn, True)


class _Room(NamedTuple):
    """Where fronts may go: all that is within the margins, or one side of a fold."""

    frame: Frame
    fold: _Mirror | None
    size: Size


class _Sheet(NamedTuple):
    frame: Frame
    fold: _Mirror | None
    fronts: list[Placement]
    marks: tuple[Segment, ...]
    lines: tuple[Segment, ...]

    @property
    def has_backs(self) -> bool:
        return any(front.blank.has_back for front in self.fronts)


def impose(blanks: Sequence[Blank], layout: Layout) -> list[Page]:
    """The pages, in printing order, for pieces that the layout `holds`."""
    sheets = _sheets(blanks, layout)
    sheets.sort(key=lambda sheet: not sheet.has_backs)
    pairs = [_sides(sheet, number, layout) for number, sheet in enumerate(sheets, 1)]
    fronts = [front for front, _ in pairs if layout.prints(is_back=False)]
    backs = [back for _, back in pairs if back.placements and layout.prints(is_back=True)]
    if layout.sides != "duplex" or not backs:
        return fronts + backs
    pages = [page for pair in pairs for page in pair]
    # An empty back keeps the later sheets in step; after the last sheet there are none.
    return pages if pages[-1].placements else pages[:-1]


def count_sheets(blanks: Sequence[Blank], layout: Layout) -> int:
    return len(_sheets(blanks, layout))


def _sheets(blanks: Sequence[Blank], layout: Layout) -> list[_Sheet]:
    numbered = dict(enumerate(blanks))
    return _folded(numbered, layout) if layout.sides == "fold" else _flat(numbered, layout)


def _flat(blanks: Mapping[int, Blank], layout: Layout) -> list[_Sheet]:
    rooms = [_Room(frame, None, frame.room(layout.paper)) for frame in layout.frames]
    return _fewest(blanks, rooms, layout)


def _folded(blanks: Mapping[int, Blank], layout: Layout) -> list[_Sheet]:
    level, upright = _Mirror(layout.paper, False), _Mirror(layout.paper, True)
    halves: list[_Room] = []
    for frame in layout.frames:
        width, height = frame.room(layout.paper)
        halves.append(_Room(frame, level, Size(width, height / 2 - FOLD_CLEARANCE)))
        halves.append(_Room(frame, upright, Size(width / 2 - FOLD_CLEARANCE, height)))
    foldable = {kind for kind in set(blanks.values()) if any(fits(kind, h.size) for h in halves)}

    def folding(chosen: set[Blank]) -> list[_Sheet]:
        inside = {index: blank for index, blank in blanks.items() if blank in chosen}
        outside = {index: blank for index, blank in blanks.items() if blank not in chosen}
        return _fewest(inside, halves, layout) + _flat(outside, layout)

    # One-sided pieces need no fold, but may fill the gaps on folded sheets.
    return min(folding({blank for blank in foldable if blank.has_back}), folding(foldable), key=len)


def _fewest(blanks: Mapping[int, Blank], rooms: Sequence[_Room], layout: Layout) -> list[_Sheet]:
    """The first packing that takes the fewest sheets."""
    if not blanks:
        return []
    kinds = set(blanks.values())
    suited = [room for room in rooms if all(fits(kind, room.size) for kind in kinds)]
    if not suited:  # Some need the tall room and others the wide one.
        room = next(room for room in rooms if any(fits(kind, room.size) for kind in kinds))
        inside = {index: blank for index, blank in blanks.items() if fits(blank, room.size)}
        outside = {index: blank for index, blank in blanks.items() if index not in inside}
        return _fewest(inside, rooms, layout) + _fewest(outside, rooms, layout)
    packed = partial(pack, is_cut_straight=layout.is_cut_straight, per_sheet=layout.per_sheet)
    slack = _centring_slack(kinds) if layout.is_for_cutter else 0
    packings = (
        (frame, fold, packed(blanks, room, may_share=shares))
        for frame, fold, size in suited
        for shares, room in ((False, size), (True, size.grown(-slack)))
        if not shares or (layout.may_share and all(fits(kind, room) for kind in kinds))
    )

    def cost(bins: list[Bin]) -> tuple[int, int]:
        """Rows and columns that were asked for come before roomy margins."""
        return len(bins), -sum(len(bin_.grid) for bin_ in bins) if layout.per_sheet else 0

    frame, fold, bins = min(packings, key=lambda packing: cost(packing[2]))
    if layout.is_for_cutter:
        return [_Sheet(frame, None, _centred(bin_.placements(), layout), (), ()) for bin_ in bins]
    stacks = groupby(bins, key=lambda bin_: bin_.grid)
    return [sheet for _, stack in stacks for sheet in _placed(list(stack), frame, fold, layout)]


def _centring_slack(kinds: Collection[Blank]) -> float:
    """How far unequal bleeds may stick out of their room once the cuts are centred."""
    extras = [a - b for kind in kinds for a, b in zip(kind.reach, kind.outline.size, strict=True)]
    return (max(extras) - min(extras)) / 4


def _centred(places: Sequence[Placement], layout: Layout) -> list[Placement]:
    x, y = Box.around([place.trim for place in places]).centre
    return [p.moved(layout.paper.width / 2 - x, layout.paper.height / 2 - y) for p in places]


def _placed(stack: list[Bin], frame: Frame, fold: _Mirror | None, layout: Layout) -> list[_Sheet]:
    """Sheets with one grid, moved alike to the middle of the paper or up to its fold."""
    paper = layout.paper
    used = bounds(list({place for bin_ in stack for place in bin_.places}))
    left, top = (paper.width - used.width) / 2, (paper.height - used.height) / 2
    if fold and fold.is_upright:
        left = paper.width / 2 - FOLD_CLEARANCE - used.width
    elif fold:
        top = paper.height / 2 - FOLD_CLEARANCE - used.height
    shift = left - used.x, top - used.y
    grid = [place.moved(*shift) for place in stack[0].grid] if layout.is_cut_straight else []
    block, limits = Box(left, top, *used.size), mark_limits(paper, frame)
    marks = tuple(margin_marks(grid, block, limits)) if layout.marks != "none" else ()
    lines = tuple(cut_lines(grid, block, limits)) if layout.marks == "lines" else ()
    return [
        _Sheet(frame, fold, [place.moved(*shift) for place in bin_.placements()], marks, lines)
        for bin_ in stack
    ]


def _sides(sheet: _Sheet, number: int, layout: Layout) -> tuple[Page, Page]:
    """A sheet's front and its back, which is empty if the sheet is folded or has no backs."""
    front = _front(sheet, number, layout)
    empty = Page(layout.paper, sheet.frame, number, "back", ())
    if not sheet.has_backs:
        return front, empty
    back = _back(front, sheet.fold or _turning_over(layout), layout)
    if layout.marks_on == "back":
        front = replace(front, margin_marks=(), corner_marks=(), guides=())
    if not sheet.fold:
        return front, back
    folded = replace(
        front,
        side="fold",
        placements=front.placements + back.placements,
        margin_marks=front.margin_marks + back.margin_marks,
        corner_marks=front.corner_marks + back.corner_marks,
        guides=front.guides + back.guides,
        fold=_fold_line(sheet.fold, sheet.frame),
    )
    return folded, empty


def _front(sheet: _Sheet, number: int, layout: Layout) -> Page:
    frame, _, fronts, marks, lines = sheet
    page = Page(layout.paper, frame, number, "front", tuple(fronts), marks, lines)
    page = replace(page, guides=guides(fronts, layout))
    if not layout.is_cut_straight or layout.marks == "none":
        return page
    if layout.marks == "corners":
        nameless = tuple([Placement(0, *place[1:]) for place in fronts])
        page = replace(page, corner_marks=_corner_marks(nameless))
    return replace(page, advice=_advice(fronts))


def guides(fronts: Sequence[Placement], layout: Layout) -> tuple[Placement, ...]:
    """Those that get a line round them."""
    if layout.marks == "none":
        return ()
    return tuple(p for p in fronts if p.blank.has_guide or layout.marks == "outlines")


@lru_cache(maxsize=8)
def _corner_marks(places: Block) -> tuple[Segment, ...]:
    """A deck's full sheets share these."""
    return tuple(corner_marks(places))


def _advice(fronts: Sequence[Placement]) -> Advice | None:
    blanks = {place.blank for place in fronts}
    if len({(b.outline, b.pitch) for b in blanks if b.outline.is_cut_straight}) > 1:
        return "largest-first"
    return "keep-margins" if any(blank.needs_margin_marks for blank in blanks) else None


def mark_limits(paper: Size, frame: Frame) -> Box:
    """Where marks may go: clear of the paper's edge, the ruler and the footer."""
    across, down = frame.edge + 0.1, frame.edge + BAND + 0.3
    if frame.has_bands_on_sides:
        across, down = down, across
    return Box(across, down, paper.width - 2 * across, paper.height - 2 * down)


def _fold_line(fold: _Mirror, frame: Frame) -> Segment:
    limits = mark_limits(fold.paper, frame)
    x, y = limits.centre
    if fold.is_upright:
        return (x, limits.y), (x, limits.bottom)
    return (limits.x, y), (limits.right, y)


def _turning_over(layout: Layout) -> _Mirror:
    if not layout.is_duplex:
        return _Mirror(layout.paper, True)
    is_portrait = layout.paper.height >= layout.paper.width
    return _Mirror(layout.paper, is_portrait == (layout.flip == "long"), layout.back_offset)


def _back(front: Page, mirror: _Mirror, layout: Layout) -> Page:
    backs = tuple(mirror.behind(place) for place in front.placements if place.blank.has_back)
    page = Page(front.size, front.frame, front.sheet, "back", backs)
    if layout.marks_on != "front":
        page = replace(page, margin_marks=tuple(map(mirror.segment, front.margin_marks)))
    # Only on request: when a printer drifts, these land on the backs and give pieces away.
    if layout.marks_on in ("back", "both"):
        corners = tuple(map(mirror.segment, front.corner_marks))
        page = replace(page, corner_marks=corners, guides=tuple(map(mirror.behind, front.guides)))
    return page

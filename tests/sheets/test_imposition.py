import math
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from pnp.core.shapes import Outline
from pnp.core.units import PAPER_SIZES, Box, Size
from pnp.sheets.imposition import Layout, impose
from pnp.sheets.page import BAND, Blank

A4 = Layout(PAPER_SIZES["a4"])
HAIR = 1e-4


def wedge(width, height):
    return Outline("path", Size(width, height), points=((0, 0), (width, height), (0, height)))


sides = st.floats(8, 150).map(lambda side: round(side, 1))
outlines = st.one_of(
    st.builds(Outline.rect, sides, sides),
    st.builds(Outline.circle, sides),
    st.builds(Outline.hex, sides, is_flat=st.booleans()),
    st.builds(Outline.triangle, sides),
    st.builds(wedge, sides, sides),
)
blanks = st.builds(
    Blank,
    outlines,
    st.sampled_from([0, 0.5, 2, 3]),
    st.booleans(),
    st.booleans(),
    st.just(False),
    st.just(False),
    st.booleans(),
    st.sampled_from([0, 0, 9]),
)
touching = blanks.map(lambda blank: blank._replace(shares_cuts=blank.outline.shape == "hex", gap=0))
kinds = st.tuples(blanks | touching, st.integers(1, 22))
layouts = st.builds(
    Layout,
    st.sampled_from([*PAPER_SIZES.values(), Size(297, 210), Size(120, 120)]),
    st.sampled_from(["duplex", "fold", "single"]),
    st.sampled_from(["long", "short"]),
    per_sheet=st.sampled_from([None, None, (3, 2)]),
)


imposed = cache(impose)


@st.composite
def jobs(draw):
    layout = draw(layouts)
    mix = draw(st.lists(kinds, min_size=1, max_size=4))
    blanks = [blank for blank, count in mix for _ in range(count) if layout.holds(blank)]
    return blanks, layout, imposed(tuple(blanks), layout)


def any_job(test):
    """Each test gets the same jobs, so that they are imposed only once."""
    return seed(1)(settings(database=None, deadline=None, max_examples=120)(given(jobs())(test)))


def corners(placement, margin):
    outline, turn = placement.outline, 1j ** (placement.turn // 90)
    points = [(complex(*at) - complex(*outline.size) / 2) * turn for at in outline.polygon(margin)]
    return [(placement.x + at.real, placement.y + at.imag) for at in points]


def inked(placement):
    """Convex shapes, each of which holds all that is printed of a piece."""
    yield corners(placement, placement.blank.bleed)
    if placement.blank.shares_cuts:
        share = [(y, x) if placement.turn % 180 else (x, y) for x, y in placement.blank.share]
        yield [(placement.x + x, placement.y + y) for x, y in share]


def crosses(line, placement):
    """Whether the endless line through two points runs through a piece."""
    (x1, y1), (x2, y2) = line
    offsets = [
        ((y2 - y1) * (x - x1) - (x2 - x1) * (y - y1)) / math.dist(*line)
        for x, y in corners(placement, 0)
    ]
    return min(offsets) < -0.001 and max(offsets) > 0.001


def edges(placement):
    own = corners(placement, 0)
    return list(zip(own, own[1:] + own[:1], strict=True))


def fronts_on(page):
    return [placement for placement in page.placements if not placement.is_back]


def are_apart(first, second):
    """Whether some edge of either convex polygon has the other wholly beyond it."""
    for polygon in (first, second):
        for (x1, y1), (x2, y2) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            ours, theirs = ([(y2 - y1) * x - (x2 - x1) * y for x, y in p] for p in (first, second))
            if max(ours) <= min(theirs) + HAIR or max(theirs) <= min(ours) + HAIR:
                return True
    return False


def overlap(a, b):
    across, down = min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)
    return across > HAIR and down > HAIR


@any_job
def test_each_face_is_placed_once(job):
    blanks, _, pages = job
    placed = Counter((p.piece, p.is_back) for page in pages for p in page.placements)
    fronts = [(index, False) for index in range(len(blanks))]
    backs = [(index, True) for index, blank in enumerate(blanks) if blank.has_back]
    assert placed == Counter(fronts + backs)


@any_job
def test_pieces_and_marks_keep_clear_of_the_edges_and_the_footer(job):
    for page in job[2]:
        across, down = (5 + BAND, 5) if page.frame.has_bands_on_sides else (5, 5 + BAND)
        points = [point for p in page.placements for point in p.reach.corners]
        points += [point for mark in page.margin_marks + page.corner_marks for point in mark]
        for x, y in points:
            assert across <= x <= page.size.width - across
            assert down <= y <= page.size.height - down


@any_job
def test_no_bleed_lies_on_another_piece_or_its_bleed(job):
    for page in job[2]:
        for a, b in combinations(page.placements, 2):
            if overlap(a.reach, b.reach):
                assert any(are_apart(*pair) for pair in product(inked(a), inked(b)))


@any_job
def test_no_mark_touches_a_piece_but_the_crosses_on_open_pieces_without_bleed(job):
    for page in job[2]:
        clean = [p for p in page.placements if p.blank.bleed > 1 or p.blank.is_hidden]
        for marks, pieces in ((page.margin_marks, page.placements), (page.corner_marks, clean)):
            for (x1, y1), (x2, y2) in marks:
                mark = Box(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)).grown(0.07)
                assert not any(overlap(mark, p.trim) for p in pieces)


@any_job
def test_a_cut_through_any_margin_mark_crosses_no_piece_from_edge_to_edge(job):
    for page in job[2]:
        # A folded sheet is cut from its front half, once the back half lies under it.
        marks = page.margin_marks[: len(page.margin_marks) // 2] if page.fold else page.margin_marks
        pieces = fronts_on(page) if page.fold else page.placements
        assert not any(crosses(mark, piece) for mark in marks for piece in pieces)


@any_job
def test_cutting_the_largest_first_no_cut_across_an_offcut_crosses_a_piece(job):
    def cut_up(pieces, lines):
        assert not any(crosses(line, piece) for line in lines for piece in pieces)
        offcuts = {}
        for p in pieces:
            sides = [
                (y2 - y1) * (p.x - x1) > (x2 - x1) * (p.y - y1) for (x1, y1), (x2, y2) in lines
            ]
            offcuts.setdefault(tuple(sides), []).append(p)
        for offcut in offcuts.values():
            straight = [p for p in offcut if p.blank.outline.is_cut_straight]
            if straight and len(offcut) > 1:
                cut_up(offcut, edges(max(straight, key=lambda p: math.prod(p.blank.reach))))

    for page in job[2]:
        cut_up(
            fronts_on(page), page.margin_marks[: len(page.margin_marks) // (2 if page.fold else 1)]
        )


@any_job
def test_every_cut_of_a_rectangle_is_marked_on_the_piece_unless_that_would_give_it_away(job):
    for page in job[2]:
        pieces = [p for p in fronts_on(page) if p.blank.outline.shape == "rect"]
        if any(p.blank.is_hidden and p.blank.bleed < 1 for p in pieces):
            assert page.advice
            continue
        for piece in pieces:
            for corner in piece.trim.corners:
                near = [m for m in page.corner_marks if min(math.dist(corner, e) for e in m) < 1.01]
                assert any(a[0] == b[0] == pytest.approx(corner[0], abs=0.001) for a, b in near)
                assert any(a[1] == b[1] == pytest.approx(corner[1], abs=0.001) for a, b in near)


@settings(derandomize=True, deadline=None)
@given(blanks | touching, st.integers(2, 150), layouts)
def test_pieces_of_one_size_have_the_same_places_and_marks_on_every_sheet(blank, count, layout):
    pages = impose([blank] * count * layout.holds(blank), layout)
    fronts = [page for page in pages if page.side != "back"]
    for page in fronts[1:]:
        places, first = ([p[1:] for p in fronts_on(each)] for each in (page, fronts[0]))
        assert places == first[: len(places)]
        assert page.margin_marks == fronts[0].margin_marks


@any_job
def test_each_back_ends_up_behind_its_front_and_upright(job):
    _, layout, pages = job
    fronts = {p.piece: (page, p) for page in pages for p in page.placements if not p.is_back}
    for page in pages:
        for back in (p for p in page.placements if p.is_back):
            front_page, front = fronts[back.piece]
            if page.fold:
                left_to_right = page.fold[0][0] == page.fold[1][0]
            else:
                on_long_edge = (layout.flip == "long") == (page.size.height >= page.size.width)
                left_to_right = layout.sides != "duplex" or on_long_edge
            x, y = page.size.width - back.x, page.size.height - back.y
            seen_through = (x, back.y) if left_to_right else (back.x, y)
            assert seen_through == pytest.approx((front.x, front.y))
            assert (front.turn + back.turn) % 360 == (0 if left_to_right else 180)
            assert page.sheet == front_page.sheet


@any_job
def test_duplex_pages_stay_in_step_and_the_last_is_never_empty(job):
    blanks, layout, pages = job
    if layout.sides == "duplex" and any(blank.has_back for blank in blanks):
        assert [page.side for page in pages] == (["front", "back"] * len(pages))[: len(pages)]
        assert pages[-1].placements
    else:
        assert all(page.placements for page in pages)


@any_job
def test_a_guillotine_can_part_all_the_rectangles(job):
    def can_part(boxes):
        for start, end in (("x", "right"), ("y", "bottom")):
            for cut in {getattr(box, end) for box in boxes}:
                before = [box for box in boxes if getattr(box, end) <= cut + HAIR]
                after = [box for box in boxes if getattr(box, start) >= cut - HAIR]
                if before and after and len(before) + len(after) == len(boxes):
                    return can_part(before) and can_part(after)
        return len(boxes) < 2

    for page in job[2]:
        assert can_part([p.trim for p in page.placements if p.blank.outline.shape == "rect"])


@any_job
def test_the_fold_is_five_millimetres_clear_of_the_bleed(job):
    for page in (page for page in job[2] if page.fold):
        (x1, y1), (x2, _) = page.fold
        gaps = [
            abs(x - x1) if x1 == x2 else abs(y - y1)
            for p in page.placements
            for x, y in p.reach.corners
        ]
        assert min(gaps) > 5 - HAIR


@pytest.mark.parametrize(
    "blank",
    [
        *(
            Blank(Outline.hex(18, is_flat=is_flat), 2, shares_cuts=shares_cuts)
            for is_flat, shares_cuts in product([False, True], repeat=2)
        ),
        Blank(Outline.triangle(24), 2),
    ],
)
@pytest.mark.parametrize("paper", [Size(210, 297), Size(297, 120)])
def test_every_edge_of_a_hex_or_triangle_lies_on_a_marked_line_that_cuts_no_other(paper, blank):
    [page, *_] = impose([blank] * 50, Layout(paper))
    for edge in (edge for own in page.placements[::7] for edge in edges(own)):
        assert not any(crosses(edge, other) for other in page.placements)
        detours = [
            max(
                abs(abs(math.dist(edge[0], at) - math.dist(edge[1], at)) - math.dist(*edge))
                for at in mark
            )
            for mark in page.margin_marks
        ]
        assert min(detours) < 1e-6


@pytest.mark.parametrize(
    ("paper", "a_sheet"), [("a5", 4), ("a4", 9), ("letter", 9), ("a3", 18), ("legal", 10)]
)
def test_as_many_poker_cards_as_fit_share_their_cuts(paper, a_sheet):
    pages = impose([Blank(Outline.rect(63.5, 88.9), 0)] * 180, Layout(PAPER_SIZES[paper]))
    assert len(pages[0].placements) >= a_sheet


@pytest.mark.parametrize("cards", [9, 18])
def test_full_sheets_leave_no_blank_page(cards):
    assert len(impose([Blank(Outline.rect(63.5, 88.9), 0, True)] * cards, A4)) == cards // 9 * 2


def test_margins_are_ten_millimetres_unless_that_costs_a_sheet():
    tile = Blank(Outline.rect(40, 40), 2)
    assert [page.frame.edge for page in impose([tile] * 20, A4)] == [10]
    assert [page.frame.edge for page in impose([tile] * 24, A4)] == [5]


def test_small_pieces_fill_what_large_ones_leave():
    blanks = [Blank(Outline.circle(20), 2)] * 12 + [Blank(Outline.rect(63, 88), 2)] * 6
    assert len(impose(blanks, A4)) == 1


def test_squares_go_in_the_offcuts_of_cards_only_to_save_a_sheet():
    card, square = Blank(Outline.rect(63, 88), 2), Blank(Outline.rect(20, 20), 2)
    assert [page.advice for page in impose([card] * 6 + [square] * 12, A4)] == ["largest-first"]
    assert [page.advice for page in impose([card] * 6 + [square] * 60, A4)] == [None, None]


def test_small_pieces_take_the_empty_places_among_hexes():
    assert (
        len(impose([Blank(Outline.hex(50), 2)] * 7 + [Blank(Outline.circle(20), 2)] * 3, A4)) == 1
    )


def test_triangles_point_up_and_down_in_turn():
    [page] = impose([Blank(Outline.triangle(40), 2)] * 42, A4)
    assert [place.turn for place in page.placements[:3]] == [0, 180, 0]


def test_the_block_is_centred():
    [page] = impose([Blank(Outline.rect(30, 50), 2)] * 7, A4)
    assert Box.around([p.reach for p in page.placements]).centre == pytest.approx((105, 148.5))


def test_corner_marks_stop_half_a_millimetre_short_of_the_trim():
    [page] = impose([Blank(Outline.rect(40, 40), 2)], A4)
    top_left = [mark for mark in page.corner_marks if mark[0][0] < 105 and mark[0][1] < 148]
    assert top_left == [((84.5, 128.5), (83, 128.5)), ((85, 128), (85, 126.5))]

from collections import Counter
from dataclasses import replace
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.core.shapes import Outline
from pnp.core.units import PAPER_SIZES
from pnp.sheets.imposition import Layout, impose
from pnp.sheets.page import Blank
from pnp.sheets.spreading import HiddenKind, spread

TILE = Blank(Outline.rect(40, 40), 2, has_back=True, is_hidden=True)


def laid(kinds, sides="duplex"):
    pages = impose([TILE] * len(kinds), Layout(PAPER_SIZES["a4"], sides))
    return pages, spread(pages, {n: HiddenKind("tiles", kind) for n, kind in enumerate(kinds)})


def fronts(pages):
    return [(page.sheet, p) for page in pages for p in page.placements if not p.is_back]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 40), min_size=2, max_size=8), st.sampled_from(["duplex", "fold"]))
def test_pieces_only_change_places_with_their_backs_and_each_sheet_gets_its_share(counts, sides):
    kinds = [kind for kind, count in enumerate(counts) for _ in range(count)]
    before, after = laid(kinds, sides)
    moves = set()
    for old, new in zip(before, after, strict=True):
        assert replace(new, placements=old.placements) == old
        for was, now in zip(old.placements, new.placements, strict=True):
            assert was[1:] == now[1:]
            moves.add((was.piece, now.piece))
    assert sorted(now for _, now in moves) == list(range(len(kinds)))
    room = Counter(sheet for sheet, _ in fronts(after))
    found = Counter((sheet, kinds[p.piece]) for sheet, p in fronts(after))
    for sheet, kind in product(room, range(len(counts))):
        assert abs(found[sheet, kind] - counts[kind] * room[sheet] / len(kinds)) < 2


def test_a_few_places_on_a_last_sheet_get_the_commonest_kind_too():
    kinds = ["five", "trap", *["three"] * 3, *["two"] * 2, *["one"] * 4, *["zero"] * 13]
    pages = impose([TILE] * 40, Layout(PAPER_SIZES["a4"]))
    after = spread(pages, {n: HiddenKind("loot", kind) for n, kind in enumerate(kinds)})
    last = [kinds[p.piece] for sheet, p in fronts(after) if sheet == 2 and p.piece < len(kinds)]
    assert (len(last), last.count("zero")) == (4, 2)


def test_a_rare_kind_shares_no_place_and_hardly_a_row_or_column():
    kinds = ["moon"] * 5 + ["ankle"] * 5 + ["sky"] * 50
    for kind in ("moon", "ankle"):
        places = [(s, p.x, p.y) for s, p in fronts(laid(kinds)[1]) if kinds[p.piece] == kind]
        sheets, columns, rows = map(set, zip(*places, strict=True))
        assert len({place[1:] for place in places}) == 5
        assert (len(sheets), len(columns), len(rows)) == (3, 4, 5)


def test_pieces_that_all_differ_lose_the_order_of_their_suits():
    placed = fronts(laid(range(80))[1])
    for suit_of in (lambda piece: piece // 20, lambda piece: piece % 4):
        assert len({(sheet, suit_of(p.piece)) for sheet, p in placed}) == 4 * 4


def test_pieces_that_are_not_hidden_stay_where_they_were():
    pages = impose([TILE] * 30, Layout(PAPER_SIZES["a4"]))
    after = spread(pages, {n: HiddenKind("tiles", n % 3) for n in range(10, 30)})
    assert fronts(after)[:10] == fronts(pages)[:10]
    assert fronts(after) != fronts(pages)


def test_like_piles_do_not_repeat_one_pattern():
    pages = impose([TILE] * 80, Layout(PAPER_SIZES["a4"]))
    after = spread(pages, {n: HiddenKind(n // 20, n % 20 == 0) for n in range(80)})
    assert len({(p.x, p.y) for _, p in fronts(after) if p.piece % 20 == 0}) > 2

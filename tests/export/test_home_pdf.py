import math
import re

import pikepdf
import pytest
from PIL import ImageChops, ImageOps

import pnp
from tests import printed
from tests.games_on_disk import card_game, svg, write_game

COLOURS = ["#f00", "#0f0", "#00f", "#f0f"]
# A black dot near one top corner tells which way up a face is.
MARKED = (
    '<rect width="60" height="80" fill="{{{{ item.colour }}}}"/><circle cx="{}" cy="12" r="6"/>'
)


def build(folder, **options):
    result = pnp.build(folder, out=folder.parent / "out", **options)
    assert not result.diagnostics
    return result.files[0].path


@pytest.fixture
def four_cards(tmp_path):
    items = ", ".join(f'{{id: c{n}, colour: "{colour}"}}' for n, colour in enumerate(COLOURS))
    files = {"back.svg": svg(MARKED.format(48))}
    return card_game(tmp_path, MARKED.format(12), f"[{items}]", files, more="back: back.svg")


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", ["a4", "297x210", "a5", "210x148"])
def test_against_the_light_backs_and_their_marks_lie_on_their_fronts(four_cards, paper, flip):
    path = build(four_cards, paper=paper, flip=flip)
    front, back = printed.pixels(path, 0, 4), printed.pixels(path, 1, 4)
    is_portrait = front.height > front.width
    back = ImageOps.mirror(back) if is_portrait == (flip == "long") else ImageOps.flip(back)
    difference = ImageChops.difference(front, back).convert("L").point(lambda v: 255 * (v > 25))
    # Only the captions and the corner marks differ, and both are thin.
    blocks = difference.reduce(8).point(lambda share: 255 * (share > 230))
    assert blocks.getbbox() is None


def test_a_piece_measures_its_size_on_the_page(tmp_path):
    black = svg('<rect x="0" y="0" width="40" height="39.99"/>', "0 0 40 40")
    game = write_game(
        tmp_path, "t: {size: 40 mm, front: t.svg, bleed: 0, items: [{id: a}]}", {"t.svg": black}
    )
    [[stamp]] = printed.stamps(path := build(game))
    assert (stamp.width, stamp.height) == pytest.approx((40, 40), abs=0.001)
    middle = printed.pixels(path, 0, 20).crop((1500, 2970, 2700, 2971)).convert("L")
    assert sum(255 - level for level in middle.tobytes()) / 255 / 20 == pytest.approx(40, abs=0.1)


def test_the_back_offset_moves_backs_right_and_down(four_cards):
    usual = printed.stamps(build(four_cards))
    moved = printed.stamps(build(four_cards, back_offset=(1.5, -0.5)))
    assert moved[0] == usual[0]
    for before, after in zip(usual[1], moved[1], strict=True):
        assert (after.x - before.x, after.y - before.y) == pytest.approx((1.5, -0.5), abs=0.001)


@pytest.mark.parametrize(
    ("options", "duplex", "ending", "words"),
    [
        ({}, "/DuplexFlipLongEdge", "en-a4.pdf", "flip on the long edge"),
        ({"flip": "short"}, "/DuplexFlipShortEdge", "a4-short.pdf", "flip on the short edge"),
        ({"sides": "fold"}, "/Simplex", "a4-fold.pdf", "Fold on the dashed line"),
        ({"sides": "single", "ink": "low"}, "/Simplex", "a4-single-low.pdf", "Glue fronts"),
    ],
)
def test_the_file_says_how_to_print_it(four_cards, options, duplex, ending, words):
    path = build(four_cards, **options)
    assert path.name.endswith(ending)
    with pikepdf.open(path) as pdf, pdf.open_outline() as outline:
        assert (pdf.pdf_version, pdf.Root.Lang, pdf.docinfo.Title) == ("1.7", "en", "Test")
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None"
        assert pdf.Root.ViewerPreferences.Duplex == duplex
        assert [entry.title for entry in outline.root] == ["Cards"]
    for text in printed.texts(path):
        assert all(
            part in text for part in (words, "print at 100%", "Test · Cards", "Sheet 1 of 1")
        )


@pytest.mark.parametrize("paper", ["a4", "letter", "100x140", "400x120"])
def test_nothing_is_printed_within_five_millimetres_of_the_edge(tmp_path, paper):
    game = card_game(tmp_path, '<rect width="60" height="80"/>', "[{id: a, count: 18}]")
    page = printed.pixels(build(game, paper=paper))
    left, top, right, bottom = ImageOps.invert(page).getbbox()
    assert min(left, top, page.width - right, page.height - bottom) >= 50


def test_the_ruler_is_fifty_millimetres_long(four_cards):
    strip = printed.pixels(build(four_cards), 0, 20).crop((0, 255, 1230, 270))
    left, _, right, _ = ImageOps.invert(strip).getbbox()
    assert (right - left) / 20 == pytest.approx(50.15, abs=0.1)


def test_text_is_real_and_every_font_is_embedded(tmp_path):
    path = build(card_game(tmp_path, '<text x="5" y="20" font-size="5">Fünf città</text>'))
    assert "Fünf città" in printed.texts(path)[0]
    with pikepdf.open(path) as pdf:
        kinds = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary)]
        names = [str(o.BaseFont) for o in kinds if o.get("/Type") == "/Font"]
        descriptors = [o for o in kinds if o.get("/Type") == "/FontDescriptor"]
        assert names
        assert all(re.match(r"/[A-Z]{6}\+", name) for name in names)
        assert all("/FontFile2" in each for each in descriptors)


def test_a_rebuild_gives_the_same_bytes(four_cards):
    assert build(four_cards).read_bytes() == build(four_cards).read_bytes()


def test_copies_of_a_face_are_stored_once(tmp_path):
    pages = printed.stamps(build(card_game(tmp_path, svg(), "[{id: a, count: 30}]")))
    assert len({stamp.layers for page in pages for stamp in page}) == 1


def test_two_decks_keep_to_their_own_faces_and_counts(tmp_path):
    name = svg('<text x="5" y="20" font-size="5">{{ item.id }}</text>')
    decks = """
        one: {size: 60 x 80, front: n.svg, items: [{id: alpha, count: 3}]}
        two: {size: 60 x 80, front: n.svg, items: [{id: omega, count: 5}]}
    """
    text = " ".join(printed.texts(build(write_game(tmp_path, decks, {"n.svg": name}))))
    assert (text.count("alpha"), text.count("omega")) == (3, 5)


def test_a_piece_larger_than_the_paper_is_split_into_a_file_of_its_own(tmp_path):
    parts = """
        board: {size: 360 x 260 mm, items: [{id: map}]}
        coins: {size: 20 mm, shape: circle, items: [{id: coin}]}
    """
    result = pnp.build(write_game(tmp_path, parts), out=tmp_path / "out")
    coins, board = result.files
    assert (coins.pages, board.pages, board.path.name) == (1, 2, "game-boards-en-a4.pdf")
    first, second = printed.texts(board.path)
    assert "Glue part B1 here" in first
    assert "Sheet 2 of 2 · part B1" in second


def test_a_third_language_supplies_the_sheets_own_words(tmp_path):
    head = 'languages: [de]\nlabels: {sheet: {de: "Bogen {n} von {total}"}, front: Vorderseite}'
    [text] = printed.texts(build(card_game(tmp_path, svg(), head=head)))
    assert "Bogen 1 von 1 · Vorderseite" in text


def flat_cards(tmp_path, more, colour="#000", count=9):
    art = svg(f'<rect width="60" height="80" fill="{colour}"/>')
    deck = f"cards: {{size: 60 x 80, front: c.svg, {more}, items: [{{id: a, count: {count}}}]}}"
    return write_game(tmp_path, deck, {"c.svg": art})


def shades_round(page, x, y, reach):
    """The darkest and the lightest grey near a point of a page with 20 pixels to the millimetre."""
    box = [round(20 * at) for at in (x - reach, y - reach, x + reach, y + reach)]
    return page.crop(box).convert("L").getextrema()


@pytest.mark.parametrize("bleed", [0, 0.5, 2])
@pytest.mark.parametrize("colour", ["#000", "#c33", "#fff"])
def test_the_middle_card_has_marks_of_its_own_that_show_on_any_colour(tmp_path, bleed, colour):
    path = build(flat_cards(tmp_path, f"bleed: {bleed}", colour))
    page, middle = printed.pixels(path, 0, 20), printed.stamps(path)[0][4]
    for across, down in ((-30, -40), (30, -40), (-30, 40), (30, 40)):
        darkest, lightest = shades_round(page, middle.x + across, middle.y + down, 1.5)
        assert (darkest < 40, lightest > 215) == (True, True)


def test_hidden_cards_without_bleed_stay_unmarked_and_the_sheet_says_how_to_cut(tmp_path):
    path = build(flat_cards(tmp_path, "bleed: 0, hidden: true, back: c.svg"))
    middle = printed.stamps(path)[0][4]
    assert shades_round(printed.pixels(path, 0, 20), middle.x, middle.y, 60) == (0, 0)
    assert "Stop each cut short of the paper’s edge" in printed.texts(path)[0]


def test_a_cut_line_shows_on_a_black_card(tmp_path):
    path = build(flat_cards(tmp_path, "cut_line: true"))
    middle = printed.stamps(path)[0][4]
    assert shades_round(printed.pixels(path, 0, 20), middle.x + 30, middle.y, 1)[1] > 215


def test_eighteen_poker_cards_can_be_cut_in_a_stack(tmp_path):
    game = write_game(tmp_path, "cards: {size: poker, items: [{id: a, count: 18}]}")
    first, second, last = ([s[1:] for s in page] for page in printed.stamps(build(game)))
    assert (second, last) == (first, first[:2])


@pytest.mark.parametrize("sides", ["duplex", "single", "fold"])
def test_a_sheet_without_backs_says_that_it_is_one_sided(tmp_path, sides):
    parts = """
        cards: {size: 60 x 80, front: c.svg, back: c.svg, items: [{id: a, count: 2}]}
        mats: {size: 180 x 250, items: [{id: mat}]}
    """
    texts = printed.texts(build(write_game(tmp_path, parts, {"c.svg": svg()}), sides=sides))
    assert ["One-sided" in text for text in texts] == ["Mats" in text for text in texts]


def test_hexes_that_share_cuts_keep_their_bleed_between_them_and_off_each_other(tmp_path):
    art = svg('<rect width="18" height="20.785" fill="{{ item.colour }}"/>', "0 0 18 20.785")
    items = ", ".join(f'{{id: c{n}, colour: "{COLOURS[n % 4]}"}}' for n in range(25))
    tokens = f"t: {{shape: hex, size: 18, shared_cuts: true, front: t.svg, back: t.svg, items: [{items}]}}"
    path = build(write_game(tmp_path, tokens, {"t.svg": art}))
    page, backs = printed.pixels(path, 1, 20), printed.stamps(path)[1]
    assert backs[0].x - backs[1].x == pytest.approx(18, abs=0.001)
    for back in backs:
        own = page.getpixel((round(20 * back.x), round(20 * back.y)))
        for step in range(12):  # Just inside each point, and 1.5 mm past the middle of each side.
            reach, angle = 10.1 if step % 2 else 10.5, math.radians(30 * step)
            x, y = back.x + reach * math.cos(angle), back.y + reach * math.sin(angle)
            assert page.getpixel((round(20 * x), round(20 * y))) == own


def test_only_hexes_take_shared_cuts(tmp_path):
    game = write_game(tmp_path, "t: {size: 18, shared_cuts: true, items: [{id: a}]}")
    assert [found.code for found in pnp.check(game).diagnostics] == ["shared-cuts-shape"]

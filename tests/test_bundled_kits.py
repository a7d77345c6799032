"""The two games' pieces, as they come out of the PDFs."""

import math
from collections import Counter
from contextlib import closing
from functools import cache
from itertools import product

import pypdfium2
import pytest
from PIL import ImageChops, ImageStat

import pnp
from pnp.bundle import bundled_games
from pnp.render.images import to_image
from tests import printed
from tests.games_on_disk import face_of

MIX = {"Moon": 5, "Ankle": 5, "Sky": 34, "UFO": 4, "Sun": 4, "Bulb": 2, "Slap": 2}
MIX |= {"Neon": 1, "Zapper": 1, "Web": 2}


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    @cache
    def build(game, **options):
        out = tmp_path_factory.mktemp("kit")
        result = pnp.build(game, lang="en", only="components", out=out, printer="none", **options)
        assert not result.diagnostics
        return result.files[0].path

    return build


@pytest.mark.parametrize(("paper", "width"), [("a4", 210), ("letter", 215.9)])
def test_night_bugs_is_three_sheets_of_true_size_pieces_with_their_backs(kit, paper, width):
    path = kit("night-bugs", paper=paper)
    pages = printed.stamps(path)
    assert len(pages) == 6
    words = Counter(" ".join(printed.texts(path)).split())
    assert {name: words[name] for name in MIX} == MIX
    bleed = 2 * 2
    sizes = Counter(round(stamp.width - bleed, 2) for page in pages[::2] for stamp in page)
    assert sizes == {40: 60, 25: 12}
    for fronts, backs in zip(pages[::2], pages[1::2], strict=True):
        for front, back in zip(fronts, backs, strict=True):
            assert (width - back.x, back.y) == pytest.approx((front.x, front.y), abs=0.01)
    tiles = [[s.layers for page in pages[side::2] for s in page if s.width > 40] for side in (0, 1)]
    assert len(set(tiles[0])) == 9 + MIX["Sky"]
    assert len(set(tiles[1])) == 1


def test_ladro_has_every_piece_for_both_players(kit):
    fronts = [stamp for page in printed.stamps(kit("ladro-contro-ladro"))[::2] for stamp in page]
    tokens = 1 + 3 + 10 + 17 + 12 + 10 + 1
    assert Counter(round(stamp.width) for stamp in fronts) == {22: 2 * tokens + 1, 184: 3}


def test_the_moons_and_the_ankles_are_on_every_sheet_and_the_same_way_each_time(kit):
    path = kit("night-bugs")
    for text in printed.texts(path)[::2]:
        assert {text.split().count(name) for name in ("Moon", "Ankle")} <= {1, 2}
    assert kit.__wrapped__("night-bugs").read_bytes() == path.read_bytes()


@pytest.mark.parametrize(("options", "counts"), [({}, (1, 43, 249)), ({"bleed": 2}, (2, 116, 468))])
def test_the_sheets_lines_and_cuts_that_free_ladros_tokens(kit, options, counts):
    lines, by_strips = set(), set()
    for sheet, page in enumerate(printed.stamps(kit("ladro-contro-ladro", **options))[::2]):
        for token, side, flat in product([s for s in page if s.width < 30], range(3), (-9, 9)):
            angle = math.radians(60 * side + token.turn)
            offset = token.x * math.cos(angle) + token.y * math.sin(angle) + flat
            lines.add(line := (sheet, side, round(offset, 1)))
            by_strips.add((line, round(token.y if token.turn else token.x) if side else None))
    assert (len({line[0] for line in lines}), len(lines), len(by_strips)) == counts


@pytest.mark.parametrize("game", bundled_games())
def test_low_ink_takes_at_most_a_third_on_the_fronts(kit, game):
    def fronts(path):
        pages = range(0, len(printed.texts(path)), 2)
        return sum(printed.ink(printed.pixels(path, index, 6)) for index in pages)

    assert fronts(kit(game, ink="low")) <= fronts(kit(game)) / 3


@pytest.mark.parametrize("ink", ["colour", "low"])
@pytest.mark.parametrize("side", ["front", "back"])
@pytest.mark.parametrize("token", ["thieves/thief", "sentinels/sentinel"])
def test_thieves_and_sentinels_have_a_cross_at_their_centre(token, side, ink):
    face = face_of("ladro-contro-ladro", f"{token}?player=cat&side={side}", ink=ink)
    image = to_image(face, 1016).convert("L")
    x, y = image.width // 2, image.height // 2
    for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        assert image.getpixel((x + 20 * across, y + 20 * down)) < 60
        assert image.getpixel((x + 20 * across + 8 * down, y + 20 * down + 8 * across)) > 200


@pytest.mark.parametrize("game", bundled_games())
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_folding_instructions_are_printed_upright(tmp_path, game, paper):
    [file] = pnp.build(game, lang="it", only="folded", paper=paper, out=tmp_path).files
    with closing(pypdfium2.PdfDocument(file.path)) as document:
        texts = [page.get_textpage() for page in document]
        [(text, first)] = [(t, found[0]) for t in texts if (found := t.search("Incidi").get_next())]
        start, end = text.get_charbox(first), text.get_charbox(first + 5)
    assert end[0] - start[0] > 10
    assert end[1] == pytest.approx(start[1], abs=1)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_box_for_four_needs_no_join_and_keeps_its_instructions(tmp_path, paper):
    options = {"variant": "four-players", "only": "folded", "paper": paper, "lang": "en"}
    result = pnp.build("ladro-contro-ladro", out=tmp_path, **options)
    assert (result.diagnostics, result.files[0].pages) == ((), 3)
    assert "Tuck box:" in " ".join(printed.texts(result.files[0].path))


def test_half_life_is_the_black_side_in_low_ink_too():
    back = to_image(face_of("night-bugs", "pawns/moth?side=back", ink="low"), 50)
    assert back.getpixel((back.width // 2, 1)) == (0, 0, 0)


def test_the_tile_back_is_the_same_after_a_quarter_turn():
    back = to_image(face_of("night-bugs", "tiles/moon?side=back"), 127)
    assert max(ImageStat.Stat(ImageChops.difference(back, back.rotate(90))).mean) < 2


@pytest.mark.parametrize("game", bundled_games())
def test_the_bundled_games_have_no_findings(game):
    assert pnp.check(game).diagnostics == ()

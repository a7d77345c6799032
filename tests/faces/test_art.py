import base64
import io
import struct
import zlib

import pytest
from PIL import Image, ImageChops, ImageStat

from tests import printed
from tests.games_on_disk import card_game, codes, inked, picture, svg, the_finding, write_game

RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)
FULL = '<image href="{}" width="60" height="80"/>'


def at(image, x, y):
    return image.getpixel((round(x * 10), round(y * 10)))


def raster(size=(600, 800), kind="PNG", **options):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def showing(folder, art, name="art/a.svg", content=None):
    return card_game(folder, content or FULL.format(name), files={name: art})


def test_current_colour_is_black_unless_the_image_sets_it(tmp_path):
    art = svg('<rect width="60" height="80" style="fill:currentColor"/>')
    both = '<g color="red"><image href="art/a.svg" width="30" height="40"/></g>'
    both += '<image href="art/a.svg" x="30" width="30" height="40" color="#00f"/>'
    image = picture(showing(tmp_path, art, content=both))
    assert (at(image, 15, 20), at(image, 45, 20)) == (BLACK, BLUE)


@pytest.mark.parametrize("length", ["96px", "96", "25.4mm", "2.54cm", "1in", "72pt", "6pc"])
def test_every_unit_gives_the_same_inch(tmp_path, length):
    art = f'<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="80mm"><rect width="{length}" height="9"/></svg>'
    assert inked(picture(showing(tmp_path, art)))[2] == pytest.approx(25.4, abs=0.1)
    assert inked(picture(card_game(tmp_path, art)))[2] == pytest.approx(25.4, abs=0.1)


def test_two_files_with_the_same_ids_and_classes_keep_their_own(tmp_path):
    def art(colour):
        return svg(
            f'<style>.a {{fill: {colour}}}</style><linearGradient id="g"><stop stop-color="{colour}"/>'
            '</linearGradient><symbol id="s"><rect class="a" width="60" height="20"/></symbol>'
            '<use href="#s"/><use href="#s" y="20"/><rect y="40" width="60" height="40" fill="url(#g)"/>'
        )

    content = '<style>.a {fill: #000}</style><image href="r.svg" width="30" height="40"/>'
    content += '<image href="g.svg" x="30" width="30" height="40"/>'
    image = picture(
        card_game(tmp_path, content, files={"r.svg": art("#f00"), "g.svg": art("#0f0")})
    )
    assert [at(image, x, y) for x in (15, 45) for y in (5, 15, 30)] == [RED] * 3 + [GREEN] * 3


def test_art_takes_no_paint_from_the_template(tmp_path):
    content = f'<g fill="red" stroke="blue" stroke-width="9">{FULL.format("art/a.svg")}</g>'
    image = picture(
        showing(tmp_path, svg('<rect x="10" y="10" width="20" height="20"/>'), content=content)
    )
    assert (at(image, 11, 11), at(image, 8, 8)) == (BLACK, WHITE)


def test_css_variables_and_importance_apply(tmp_path):
    style = "<style>svg {--main: #0f0} rect {fill: var(--main) !important}</style>"
    image = picture(card_game(tmp_path, f'{style}<rect width="9" height="9" style="fill:red"/>'))
    assert at(image, 4, 4) == GREEN


@pytest.mark.parametrize(
    ("aspect", "box"),
    [
        ("", (10, 20, 50, 60)),
        ("xMinYMin", (10, 10, 50, 50)),
        ("none", (10, 10, 50, 70)),
        ("xMidYMid slice", (10, 10, 50, 70)),
    ],
)
@pytest.mark.parametrize("name", ["a.svg", "a.png"])
def test_a_picture_is_fitted_as_a_browser_fits_it(tmp_path, name, aspect, box):
    art = (
        raster((500, 500))
        if "png" in name
        else svg('<rect x="-9" width="99" height="9"/>', "0 0 9 9")
    )
    content = f'<image href="{name}" x="10" y="10" width="40" height="60" preserveAspectRatio="{aspect}"/>'
    assert inked(picture(showing(tmp_path, art, name, content))) == pytest.approx(box, abs=0.15)


@pytest.mark.parametrize("href", ["art/my a.png", "art\\my a.png", "./art/my%20a.png"])
def test_art_is_found_from_the_game_with_either_slash(tmp_path, href):
    assert at(picture(showing(tmp_path, raster(), "art/my a.png", FULL.format(href))), 5, 5) == RED


def test_embedded_pictures_keep_their_text(tmp_path):
    data = base64.b64encode(svg('<text y="40" font-size="20">Hi</text>').encode()).decode()
    assert inked(picture(card_game(tmp_path, FULL.format(f"data:image/svg+xml;base64,{data}"))))


def test_a_phones_photograph_is_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image = picture(showing(tmp_path, raster((800, 600), "JPEG", exif=exif), "a.jpg"))
    assert at(image, 30, 5) == pytest.approx(RED, abs=6)
    assert at(image, 30, 75) == pytest.approx(BLUE, abs=6)


@pytest.mark.parametrize("fill", ["#f00", "url(#g)"])
def test_a_rectangle_that_fills_the_piece_runs_into_the_bleed(tmp_path, fill):
    stops = '<linearGradient id="g"><stop stop-color="#f00"/></linearGradient>'
    content = f'{stops}<g transform="translate(5 5)"><rect x="-5" y="-5" width="60" height="80" fill="{fill}"/></g>'
    image = picture(card_game(tmp_path, content, more="bleed: 3"))
    assert (image.size, image.getcolors()) == ((660, 860), [(660 * 860, RED)])


@pytest.mark.parametrize(
    "band",
    [
        '<rect width="60" height="14" fill="#f00"/>',
        '<rect x=".05" width="59.9" height="14" fill="#f00"/>',
        '<rect y="-60" width="14" height="60" fill="#f00" transform="rotate(90)"/>',
    ],
)
def test_a_band_that_ends_on_the_cut_runs_on_and_no_further_in(tmp_path, band):
    image = picture(card_game(tmp_path, band, more="bleed: 3"))
    assert image.crop((0, 0, 660, 170)).getcolors() == [(660 * 170, RED)]
    assert image.crop((0, 171, 660, 860)).getcolors() == [(660 * 689, WHITE)]


@pytest.mark.parametrize(
    ("content", "spot"),
    [
        ('<rect x="1" y="1" width="58" height="14"/>', (1, 1)),
        ('<rect x="-2" width="2" height="80"/>', (4, 40)),
        ('<g id="a"><rect width="60" height="5"/></g><use href="#a" y="40"/>', (30, 42)),
    ],
)
def test_other_rectangles_keep_their_size(tmp_path, content, spot):
    assert at(picture(card_game(tmp_path, content, more="bleed: 3")), *spot) == WHITE


def test_a_picture_in_another_folder_is_pointed_out(tmp_path):
    game = card_game(tmp_path, FULL.format("art/a.svg"), files={"art/icons/a.svg": svg()})
    assert "`art/icons/a.svg`" in str(the_finding(game, "missing-file").hint)


def test_a_finished_image_has_its_edges_extended(tmp_path):
    game = write_game(
        tmp_path, "cards: {size: 60 x 80, front: a.png, items: [{id: a}]}", {"a.png": raster()}
    )
    image = picture(game)
    assert [at(image, x, y) for x in (0.2, 63.7) for y in (0.2, 40, 83.7)] == [RED] * 3 + [BLUE] * 3
    assert (at(image, 31.5, 40), at(image, 32.5, 40), codes(game)) == (RED, BLUE, [])


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 11_000, 10_000, 8, 2, 0, 0, 0)
    return raster()[:12] + header + struct.pack(">I", zlib.crc32(header)) + raster()[33:]


@pytest.mark.parametrize(
    ("name", "art", "code"),
    [
        ("a.png", raster()[:300], "bad-image"),
        ("a.png", b"words", "bad-image"),
        ("a.png", raster((350, 466)), "low-resolution"),
        ("a.png", huge_png(), "over-limit"),
        ("a.svg", "<svg><g></svg>", "bad-svg"),
        ("a.svg", "<html/>", "bad-svg"),
        ("a.svg", svg(FULL.format("a.svg")), "bad-svg"),
        ("a.svg", svg(FULL.format("gone.png")), "missing-file"),
        ("a.svg", svg(FULL.format("../outside.png")), "outside-folder"),
        ("a.svg", svg(FULL.format("https://example.invalid/a.png")), "outside-folder"),
        ("a.svg", svg('<use href="b.svg#x"/>'), "unsupported-svg"),
        ("a.svg", svg("<flowRoot><flowPara>Hi</flowPara></flowRoot>"), "unsupported-svg"),
        (
            "a.svg",
            '<!DOCTYPE svg [<!ENTITY e SYSTEM "game.yaml">]>' + svg("<text>&e;</text>"),
            "bad-svg",
        ),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_faulty_art_is_one_finding_with_a_place(tmp_path, name, art, code):
    assert the_finding(showing(tmp_path, art, name), code).place.line == 1


def test_an_image_of_150_dpi_passes(tmp_path):
    assert codes(showing(tmp_path, raster((355, 473)), "a.png")) == []


def test_low_ink_turns_any_template_into_legible_line_art(tmp_path):
    content = (
        '<rect width="60" height="80" fill="#123"/><image href="art/a.svg" width="30" height="40"/>'
    )
    content += '<text x="9" y="70" font-size="20" fill="#fff">I</text>'
    game = showing(tmp_path, svg('<circle cx="30" cy="40" r="25" fill="gold"/>'), content=content)
    low = picture(game, ink="low")
    assert printed.ink(low) < printed.ink(picture(game)) / 10
    assert inked(low.crop((0, 0, 600, 400))) == pytest.approx((2.5, 7.5, 27.5, 32.5), abs=0.3)
    assert sum(at(low, 12, 63)) < 200


@pytest.mark.parametrize(
    "name",
    [
        "inkscape-vp",
        "illustrator-dragon",
        "illustrator-pumpkin",
        "figma-planet",
        "figma-flag-br",
        "gameicons-broadsword",
        "gameicons-meeple",
    ],
)
def test_other_peoples_art_is_drawn_as_a_browser_draws_it(tmp_path, samples, name, chromium):
    square = '<image href="art/a.svg" width="60" height="60"/>'
    game = showing(tmp_path, (samples / "svg" / f"{name}.svg").read_bytes(), content=square)
    page = chromium.new_page(viewport={"width": 600, "height": 800})
    page.goto((game / "card.svg").as_uri())
    theirs = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    page.close()
    ours = picture(game)
    assert max(ImageStat.Stat(ImageChops.difference(ours, theirs)).mean) < 1.5
    assert inked(ours) == pytest.approx(inked(theirs), abs=0.3)

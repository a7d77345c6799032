"""Text in any script is what Chromium draws, in every output, and can still be searched."""

import io
import random
import shutil
import subprocess

import pymupdf
import pytest
from bidi import get_display
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.S_V_G_ import SVGDocument
from PIL import Image, ImageChops, ImageFilter

import pnp
from pnp.render.svg import standalone
from pnp.text.direction import left_to_right, levels_of
from tests import printed
from tests.faces.test_text import block_font
from tests.games_on_disk import card_game, codes, face_of, inked, picture, svg
from tests.rulebook.books import built, game_with
from tests.text.browser import font_of, in_chromium

BOX = 'x="4" y="9" style="inline-size:52px;line-height:1.6"'
RTL_BOX = 'x="56" y="9" direction="rtl" style="inline-size:52px;line-height:1.6"'
CASES = {
    "hindi": ("noto_sans_devanagari", 'x="4" y="20"', "किताब पानी बारी क्षत्रिय"),
    "tamil": ("noto_sans_tamil", 'x="4" y="20"', "கொடு போர் கை"),
    "thai": ("noto_sans_thai", 'x="4" y="20"', "น้ำ ทำงาน"),
    "hebrew": ("heebo", 'x="56" y="20" direction="rtl"', "שלוף קלף!"),
    "mixed": (
        "heebo",
        'x="56" y="20" direction="rtl"',
        'קח 12 <tspan fill="red">קלפים</tspan> ab (cd)!',
    ),
    "arabic": ("amiri", 'x="4" y="20"', "كِتَابٌ جَدِيدٌ"),
    "faded": ("amiri", 'x="30" y="20" text-anchor="middle" opacity=".8"', "كِتَابٌ 25 جَدِيدٌ"),
    "by the letter": ("heebo", 'x="56" y="20" direction="rtl" rotate="9"', "קח 12 קלפים!"),
    "spaced": ("fira_sans", 'x="30" y="20" letter-spacing="1" text-anchor="middle"', "office AV"),
    "vertical": (
        "fira_sans",
        'x="300" y="40" writing-mode="tb" transform="scale(.1)" style="font-size:50px"',
        "Downwards",
    ),
}


def game_of(tmp_path, package, attributes, text):
    family, file = font_of(package)
    content = f'<text font-family="{family}" font-size="5" {attributes}>{text}</text>'
    return card_game(tmp_path, content, files={"fonts/own.ttf": file}), content


def stray_ink(one, other):
    """The share of either picture's ink that is not within two pixels of the other's."""
    a, b = (image.convert("L").point(lambda level: 255 * (level < 170)) for image in (one, other))
    inked_box = ImageChops.lighter(a, b).getbbox()
    a, b = a.crop(inked_box), b.crop(inked_box)
    strays = [
        ImageChops.subtract(x, y.filter(ImageFilter.MaxFilter(5))) for x, y in ((a, b), (b, a))
    ]
    return sum(image.histogram()[255] for image in strays) / a.histogram()[255]


def shop_pdf(game):
    return pnp.build(game, format="shop", bleed=0, out=game.parent / "out").files[0].path


def in_mupdf(path):
    with pymupdf.open(path) as pdf:
        return pdf[0].get_pixmap(dpi=254).pil_image().crop((0, 0, 600, 800))


def poppler(tool, *arguments):
    if not shutil.which(tool):
        pytest.skip("Poppler is not installed")
    return subprocess.run([tool, *arguments], capture_output=True, check=True).stdout


@pytest.mark.parametrize("name", CASES)
def test_every_output_is_what_chromium_draws(page, tmp_path, name):
    game, content = game_of(tmp_path, *CASES[name])
    wanted, pdf = in_chromium(page, svg(content), CASES[name][0]), shop_pdf(game)
    drawn = {
        "PDFium": printed.pixels(pdf),
        "MuPDF": in_mupdf(pdf),
        "Poppler": Image.open(io.BytesIO(poppler("pdftoppm", "-r", "254", pdf))).crop(
            (0, 0, 600, 800)
        ),
        "PNG": picture(game),
        "SVG": in_chromium(page, standalone(face_of(game))),
    }
    assert [way for way, image in drawn.items() if stray_ink(wanted, image) > 0.01] == []


@pytest.mark.parametrize(
    ("package", "box", "text"),
    [
        ("noto_sans_thai", BOX, "ผู้เล่นแต่ละคนจั่วการ์ดสองใบแล้วทิ้งการ์ดหนึ่งใบลงในกองกลาง"),
        (
            "heebo",
            RTL_BOX,
            'שלוף <tspan fill="red">שני קלפים</tspan> ואז זרוק 1 (או Skip 2) לערימה המרכזית!',
        ),
    ],
)
def test_a_box_wraps_as_chromium_wraps_a_paragraph(page, tmp_path, package, box, text):
    game, _ = game_of(tmp_path, package, box, text)
    html = text.replace('<tspan fill="red">', '<span style="color:red">').replace("tspan", "span")
    font = f"font:50px/1.6 '{font_of(package)[0]}';text-rendering:geometricPrecision"
    body = f'<p lang="th" dir="auto" style="margin:40px;{font}">{html}</p>'
    wanted, drawn = in_chromium(page, body, package).convert("RGB"), picture(game)
    assert inked(drawn)[3] > 15
    drawn = ImageChops.offset(drawn, 0, round(10 * (inked(wanted)[1] - inked(drawn)[1])))
    assert stray_ink(wanted, drawn) < 0.01


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("hindi", "किताब"),
        ("tamil", "கொடு"),
        ("thai", "ทำงาน"),
        ("hebrew", "שלוף"),
        ("by the letter", "קלפים"),
        ("vertical", "Downwards"),
    ],
)
def test_the_words_can_be_searched(tmp_path, name, word):
    path = shop_pdf(game_of(tmp_path, *CASES[name])[0])
    with pymupdf.open(path) as pdf:
        found = [
            pdf[0].get_text(),
            printed.texts(path)[0],
            poppler("pdftotext", path, "-").decode(),
        ]
    assert [word in text for text in found] == [True] * 3, found


def test_wrapped_text_clips_as_it_would_be_drawn(page, tmp_path):
    text = '<text x="20" y="30" font-size="20" inline-size="30" transform="rotate(9)">HH HH</text>'
    clipped = f'<clipPath id="c">{text}</clipPath><path d="M0 0H60V80H0z" clip-path="url(#c)"/>'
    wanted, game = picture(card_game(tmp_path, text)), card_game(tmp_path, clipped)
    for drawn in picture(game), in_chromium(page, standalone(face_of(game))):
        assert stray_ink(wanted, drawn) < 0.01


def test_levels_give_the_order_that_the_reference_gives():
    chance = random.Random(1)
    for _ in range(2000):
        text = "".join(chance.choices("abאבع12٣ ,.!+%()[]", k=chance.randint(1, 14))).strip() or "a"
        is_rtl = chance.random() < 0.5
        pairs = list(zip(text, levels_of(text, is_rtl) or [0] * len(text), strict=True))
        ours = "".join(letter for letter, _ in left_to_right(pairs, lambda pair: pair[1]))
        assert ours == get_display(text, base_dir="LR"[is_rtl]), (text, is_rtl)


def emoji_font(kind):
    """Its die is a green block, and so is its keycap, by a ligature. Their parts alone are black."""
    font = TTFont(io.BytesIO(block_font("Emoji", "1\u20e3")))
    font.setGlyphOrder([*font.getGlyphOrder(), "green"])
    plain = font.getGlyphOrder()[1]
    font["glyf"].glyphs["green"], font["hmtx"]["green"] = font["glyf"][plain], (1000, 0)
    FontBuilder(font=font).setupCharacterMap({0x31: plain, 0x20E3: plain, 0x1F3B2: "green"})
    addOpenTypeFeaturesFromString(font, f"feature ccmp {{ sub {plain} {plain} by green; }} ccmp;")
    if kind == "SVG":
        document = '<svg xmlns="http://www.w3.org/2000/svg"><path id="glyph2" d="M0 0v-400h1000v400z" fill="lime"/></svg>'
        font["SVG "] = newTable("SVG ")
        font["SVG "].docList = [SVGDocument(document, 2, 2, True)]
    else:
        paint = {
            "Format": 10,
            "Glyph": plain,
            "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1},
        }
        font["COLR"] = buildCOLR(
            {"green": paint if kind == "COLRv1" else [(plain, 0)]},
            clipBoxes={"green": (0, 0, 1000, 400)} if kind == "COLRv1" else None,
        )
        font["CPAL"] = buildCPAL([[(0, 1, 0, 1)]])
    font.save(file := io.BytesIO())
    return file.getvalue()


def green_box(image):
    red, green, _ = image.convert("RGB").split()
    return ImageChops.subtract(green, red).point(lambda level: 255 * (level > 200)).getbbox()


@pytest.mark.parametrize("kind", ["COLRv0", "COLRv1", "SVG"])
@pytest.mark.parametrize("effect", ["", 'opacity=".99"'])
def test_emoji_and_keycaps_print_in_colour(tmp_path, kind, effect):
    content = f'<text x="10" y="30" font-size="10" {effect}>1\ufe0f\u20e3🎲</text>'
    game = card_game(tmp_path, content, files={"fonts/e.ttf": emoji_font(kind)})
    assert green_box(picture(game)) == pytest.approx((100, 260, 300, 300), abs=2)
    assert "🎲" in printed.texts(shop_pdf(game))[0]


def test_a_rulebook_has_emoji_and_ligatures(tmp_path):
    [path] = built(
        game_with(tmp_path, {"fonts/e.ttf": emoji_font("COLRv0")}, en="# A\nThe first 🎲 roll")
    )
    assert green_box(printed.pixels(path, 1, 4))
    with pymupdf.open(path) as pdf:
        assert "The first 🎲 roll" in pdf[1].get_text()
        glyphs = [glyph for span in pdf[1].get_texttrace() for _, glyph, *_ in span["chars"]]
    assert -1 in glyphs  # A character with no glyph of its own: the i of fi.


def test_a_rulebook_shapes_text_as_a_card_does(tmp_path):
    files = {"fonts/own.ttf": font_of("noto_sans_devanagari")[1]}
    [path] = built(game_with(tmp_path / "book", files, en="# A\nकिताब"))
    with pymupdf.open(path) as pdf:
        [span] = [span for span in pdf[1].get_texttrace() if "Devanagari" in span["font"]]
        size, (x, y) = span["size"], span["chars"][0][2]
        window = pymupdf.Rect(x - 0.8 * size, y - 4 * size, x + 11.2 * size, y + 12 * size)
        shown = Image.open(
            io.BytesIO(
                pdf[1]
                .get_pixmap(matrix=pymupdf.Matrix(50 / size, 50 / size), clip=window)
                .tobytes()
            )
        )
    card = picture(game_of(tmp_path, "noto_sans_devanagari", 'x="4" y="20"', "किताब")[0])
    assert stray_ink(*(image.crop((0, 150, 600, 230)) for image in (card, shown))) < 0.01


def test_a_right_to_left_rulebook_is_mirrored(tmp_path):
    book = "# כללים\n1. ראשון!\n\n" + "שלוף שני קלפים ואז זרוק אחד.\n\n" * 70 + "סוף"
    game = card_game(
        tmp_path,
        "",
        files={"fonts/own.ttf": font_of("heebo")[1], "rulebook/he.md": book},
        head="languages: [he]",
    )
    [file] = pnp.build(game, only="rulebook", out=tmp_path).files
    with pymupdf.open(file.path) as pdf:
        spots = [
            (chr(code), x)
            for span in pdf[1].get_texttrace()
            for code, _, (x, _), _ in span["chars"]
        ]
        middle, first = pdf[1].rect.width / 2, dict(reversed(spots))
    assert first["1"] > first["ר"] > first["!"] > middle > dict(spots)["ס"]
    [file] = pnp.build(game, only="rulebook", booklet=True, out=tmp_path).files
    with pymupdf.open(file.path) as pdf:
        assert pdf[0].search_for("Test")[0].x1 < pdf[0].rect.width / 2


def test_a_word_that_changes_font_halfway_is_noted(tmp_path):
    game = card_game(
        tmp_path, '<text x="5" y="30" font-size="6" font-family="Lilita One">Král → řeka</text>'
    )
    assert codes(game) == []
    assert ["Lilita One lacks ř," in str(note) for note in pnp.check(game).notes] == [True]


def test_text_that_is_copied_takes_the_font_of_its_copy(tmp_path):
    content = '<defs><text id="t">ab</text></defs><use href="#t" x="5" y="30" font-size="10" font-family="Blocks"/>'
    game = card_game(tmp_path, content, files={"fonts/b.ttf": block_font("Blocks", "ab")})
    assert inked(picture(game)) == pytest.approx((5, 26, 25, 30), abs=0.15)


@pytest.mark.parametrize(
    "style",
    [
        "font-variant-numeric:oldstyle-nums tabular-nums",
        "font-feature-settings:'smcp' 1, 'kern' off",
        "font-kerning:none",
    ],
)
@pytest.mark.parametrize("effect", ["", 'opacity=".99"'])
def test_a_fonts_features_are_chosen_as_in_chromium(page, tmp_path, style, effect):
    game, content = game_of(
        tmp_path, "fira_sans", f'x="3" y="20" style="{style}" {effect}', "AVAVATAY office 1147"
    )
    assert stray_ink(in_chromium(page, svg(content), "fira_sans"), picture(game)) < 0.01


@pytest.mark.parametrize(
    "style",
    [
        "font:5px Lilita One;font-variant:small-caps",
        "text-shadow:1px 1px red",
        "text-indent:4px",
        "writing-mode:vertical-rl;inline-size:40px",
        "shape-inside:circle(20px);inline-size:40px",
    ],
)
def test_a_style_of_text_that_is_not_drawn_is_named(tmp_path, style):
    assert codes(
        card_game(tmp_path, f'<text x="5" y="20" font-size="5" style="{style}">Word</text>')
    ) == ["not-drawn"]


def test_a_name_that_runs_into_its_cost_is_noted_and_a_shadow_is_not(tmp_path):
    name = '<text x="{}" y="9" font-size="5">{{{{ item.id }}}}</text>'
    content = f'{name.format(4.3)}{name.format(4)}<text x="40" y="9" font-size="6">3</text>'
    [note] = pnp.check(card_game(tmp_path, content, "[{id: Imp}, {id: Lord of the Marshes}]")).notes
    assert "print over each other (for Lord of the Marshes)" in str(note)

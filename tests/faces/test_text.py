import io
import re
from html import unescape

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pnp.text.font_lookup import default_font
from tests.games_on_disk import card_game, codes, face_of, inked, picture, svg, the_finding

BOX = '<defs><rect id="box" x="10" y="20" width="40" height="15"/></defs>'
LONG = "Draw two cards, then discard one: anyone with more than you misses a turn. "


def boxed(folder, text, style="", attributes="", value="item.text", size=4, **more):
    element = (
        f'<text font-size="{size}" {attributes} style="shape-inside:url(#box);{style}">'
        f"{{{{ {value} }}}}</text>"
    )
    return card_game(folder, BOX + element, f'[{{id: wish, text: "{text}"}}]', **more)


def lines(game, **options):
    return list(map(unescape, re.findall(r">([^<]+)</tspan>", face_of(game, **options).markup())))


def size(game):
    return float(re.findall(r'<tspan [^>]*font-size="([\d.]+)"', face_of(game).markup())[0])


def block_font(family, characters, kind="ttf"):
    """A font whose every glyph is a block one em wide. The variable one is taller when bold."""
    builder = FontBuilder(1000, isTTF=kind != "otf")
    builder.setupGlyphOrder(names := [".notdef", "block"])
    builder.setupCharacterMap({ord(character): "block" for character in characters})
    glyphs = {}
    for name in names:
        pen = T2CharStringPen(1000, None) if kind == "otf" else TTGlyphPen(None)
        pen.moveTo((0, 0))
        for point in ((0, 400), (1000, 400), (1000, 0)):
            pen.lineTo(point)
        pen.closePath()
        glyphs[name] = pen.getCharString() if kind == "otf" else pen.glyph()
    builder.setupCFF(family, {}, glyphs, {}) if kind == "otf" else builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2()
    builder.setupPost()
    if kind == "variable":
        builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
        taller = [(0, 0), (0, 400), (0, 400), *[(0, 0)] * 5]
        builder.setupGvar({"block": [TupleVariation({"wght": (0, 1, 1)}, taller)]})
    builder.save(file := io.BytesIO())
    return file.getvalue()


@settings(
    derandomize=True,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.lists(st.text("abcWAVfijy,é", min_size=1, max_size=9), min_size=1, max_size=18),
    st.sampled_from(["start", "center", "end", "justify"]),
    st.sampled_from(["", "letter-spacing:0.2px", "font-weight:bold;font-style:italic"]),
)
def test_wrapped_text_stays_in_its_box_and_loses_nothing(tmp_path, words, align, style):
    game = boxed(tmp_path, " ".join(words), f"text-align:{align};{style}", 'data-min-size="3pt"')
    left, top, right, bottom = inked(picture(game))
    assert 9.4 <= left and right <= 50.6 and top >= 19.9 and bottom <= 35.1  # noqa: SIM300
    assert re.sub("[- ]", "", "".join(lines(game))) == "".join(words)


def test_text_that_fits_keeps_its_size(tmp_path):
    game = boxed(tmp_path, "Draw two cards, then discard one")
    assert (lines(game), size(game)) == (["Draw two cards, then", "discard one"], 4)


def test_six_lines_shrink_into_a_box_for_three(tmp_path):
    game = boxed(tmp_path, "\\n".join("abcdef"), size=4.1, attributes='data-min-size="5pt"')
    assert lines(game) == list("abcdef")
    assert size(game) == pytest.approx(15 / 6 / 1.2, abs=0.02)


def test_a_long_title_shrinks_to_its_width(tmp_path):
    title = '<text x="30" y="20" font-size="6" text-anchor="middle" data-max-width="50">'
    left, _, right, _ = inked(
        picture(card_game(tmp_path, f"{title}{'Hn' * 20}</text>".replace("Hn", "In")))
    )
    assert (left, right) == pytest.approx((5, 55), abs=0.4)


def test_text_that_cannot_fit_is_an_error_naming_the_item(tmp_path):
    found = the_finding(boxed(tmp_path, LONG * 8), "text-overflow")
    assert "6 pt (for wish)" in str(found.message)
    assert found.place.file.name == "card.svg"


@pytest.mark.parametrize(
    ("align", "valign", "x", "y"),
    [("start", "top", 11.4, 22.4), ("center", "middle", 30, 27.5), ("end", "bottom", 48.6, 32.6)],
)
def test_text_aligns_both_ways(tmp_path, align, valign, x, y):
    game = boxed(tmp_path, "H", f"text-align:{align}", f'data-valign="{valign}"')
    left, top, right, bottom = inked(picture(game))
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((x, y), abs=0.25)


def test_inline_size_wraps_from_the_baseline(tmp_path):
    game = card_game(
        tmp_path, '<text x="5" y="9" font-size="4" style="inline-size:12px">one two</text>'
    )
    assert re.findall(r' y="([\d.]+)"', face_of(game).markup()) == ["9", "13.8"]


def test_hyphenation_follows_the_language_and_spares_the_apostrophe(tmp_path):
    text = "Gioca dell’incomprensibilissimo"
    game = boxed(tmp_path, text, head="languages: [it]")
    assert lines(game, lang="it") == ["Gioca dell’incompren-", "sibilissimo"]
    assert "-" not in "".join(lines(boxed(tmp_path, text, "hyphens:none")))


@pytest.mark.parametrize("text", ["{{ 7*7 }}", "<b>R&D</b>", "007", "**no**", "]]> url(#a)"])
def test_a_cell_prints_exactly_as_typed(tmp_path, text):
    assert lines(boxed(tmp_path, text)) == [text]


def test_a_line_break_in_a_value_breaks_unwrapped_text_too(tmp_path):
    template = '<text x="5" y="9" font-size="4">\n  {{ item.t }}\n  three</text>'
    assert lines(card_game(tmp_path, template, '[{id: a, t: "one\\ntwo"}]')) == ["one", "two three"]


def test_a_line_break_holds_before_spaces_in_another_style(tmp_path):
    text = '<text x="5" y="20" style="white-space:pre">one\n<tspan fill="red"> two</tspan></text>'
    assert lines(card_game(tmp_path, text)) == ["one", " two"]


def test_an_icon_may_open_a_line(tmp_path):
    text = '<text x="5" y="20" font-size="4"><image href="dot.svg"/>two</text>'
    assert codes(card_game(tmp_path, text, files={"dot.svg": svg()})) == []


def test_rich_text_sets_bold_and_italic_in_other_fonts(tmp_path):
    game = boxed(tmp_path, "a **b** *c* 2 * 3 <i>", value="item.text | rich")
    assert "".join(lines(game)).split() == ["a", "bc", "2", "*", "3", "<i>"]
    assert len(set(re.findall(r'font-family="(font\w+)', face_of(game).markup()))) == 3


def test_an_icon_sits_in_the_line_wraps_with_it_and_takes_no_outline(tmp_path):
    files = {"art/coin.svg": svg('<rect width="10" height="10" fill="#f00"/>', "0 0 10 10")}
    style = "stroke:#00f;stroke-width:0.3"
    game = boxed(
        tmp_path, "Pay every neighbour :coin: now", style, value="item.text | rich", files=files
    )
    red, _, blue = (image := picture(game)).split()
    icon = red.point(lambda v: 255 * (v > 250)).convert("1")
    icon.paste(0, mask=blue.point(lambda v: 255 * (v > 5)))
    assert [side / 10 for side in icon.getbbox()] == pytest.approx([10, 25.1, 14, 29.1], abs=0.3)
    assert image.getpixel((101, 270)) == (255, 0, 0)


def test_inkscapes_lines_keep_their_places(tmp_path):
    spans = '<tspan x="30" y="20">HH</tspan><tspan x="30" dy="1.5em"><tspan>HHHH</tspan></tspan>'
    game = card_game(
        tmp_path, f'<text x="0" y="0" style="font:10px serif;text-anchor:middle">{spans}</text>'
    )
    left, _, right, bottom = inked(picture(game))
    assert ((left + right) / 2, bottom) == pytest.approx((30, 35), abs=0.2)


def test_text_that_is_set_letter_by_letter_takes_its_case(tmp_path):
    text = '<text x="5" y="30" font-size="9" rotate="9" style="text-transform:{}">{}</text>'
    told, typed = (
        picture(card_game(tmp_path, text.format(*each)))
        for each in (("uppercase", "gem"), ("none", "GEM"))
    )
    assert told.tobytes() == typed.tobytes()


def test_text_on_a_path_is_drawn(tmp_path):
    path = '<defs><path id="p" d="M30 10V70"/></defs>'
    game = card_game(
        tmp_path, f'{path}<text font-size="5"><textPath href="#p">Downwards</textPath></text>'
    )
    left, top, right, bottom = inked(picture(game))
    assert bottom - top > 4 * (right - left)
    assert codes(game) == []


@pytest.mark.parametrize(("link", "lost"), [("#p", "“wards”"), ("#typo", "“Downwards”")])
def test_letters_that_fall_off_their_path_are_named(tmp_path, link, lost):
    text = f'<text id="t" font-size="5"><textPath href="{link}">Downwards</textPath></text>'
    game = card_game(tmp_path, f'<defs><path id="p" d="M30 10v13"/></defs>{text}')
    assert lost in str(the_finding(game, "not-drawn").message)


@pytest.mark.parametrize(
    ("kind", "weight", "height"),
    [
        ("ttf", 400, 4),
        ("otf", 400, 4),
        ("variable", 400, 4),
        ("variable", 550, 6),
        ("variable", 900, 8),
    ],
)
def test_a_games_own_fonts_are_used(tmp_path, kind, weight, height):
    text = (
        f'<text x="5" y="30" font-size="10" font-family="Blocks" font-weight="{weight}">ab</text>'
    )
    game = card_game(tmp_path, text, files={"fonts/b.ttf": block_font("Blocks", "ab", kind)})
    assert inked(picture(game)) == pytest.approx((5, 30 - height, 25, 30), abs=0.15)


def test_fonts_fall_back_glyph_by_glyph(tmp_path):
    game = boxed(tmp_path, "a→b", "font-family:Lilita One")
    assert (lines(game), codes(game)) == (["a", "→", "b"], [])


def test_japanese_wraps_without_spaces_and_no_line_starts_with_a_stop(tmp_path):
    text = "日本語の文です。" + "日本。本語の文です"
    game = boxed(tmp_path, text, files={"fonts/j.otf": block_font("Kana", text, "otf")})
    assert lines(game) == ["日本語の文です。日", "本。本語の文です"]


def test_a_character_that_no_font_has_is_named(tmp_path):
    found = the_finding(boxed(tmp_path, "Win 🎲"), "missing-glyph")
    assert "U+1F3B2" in str(found.message)
    assert "`fonts` folder" in str(found.hint)


@pytest.mark.parametrize(
    ("family", "files", "code"),
    [
        ("Fira Snas", {}, "unknown-font"),
        ("No Such Face, serif", {}, "font-replaced"),
        ("serif", {"fonts/broken.ttf": b"nothing"}, "bad-font"),
    ],
)
def test_a_font_that_is_not_there_is_reported(tmp_path, family, files, code):
    the_finding(boxed(tmp_path, "a", f"font-family:{family}", files=files), code)


@pytest.mark.parametrize("table", ["head", "hhea", "hmtx", "loca", "glyf", "GPOS", "GSUB"])
@pytest.mark.parametrize("damage", ["blanked", "cut off"])
def test_a_damaged_font_is_named(tmp_path, table, damage):
    whole = default_font().path.read_bytes()
    entry = TTFont(io.BytesIO(whole)).reader.tables[table]
    rest = bytes(entry.length) + whole[entry.offset + entry.length :]
    files = {"fonts/own.ttf": whole[: entry.offset] + (rest if damage == "blanked" else b"\0")}
    assert the_finding(boxed(tmp_path, "a", files=files), "bad-font").place.file.name == "own.ttf"


def test_a_font_from_the_machine_works_with_a_warning(tmp_path, monkeypatch):
    from pnp.text import font_lookup

    (tmp_path / "local.ttf").write_bytes(block_font("Only Here", "a"))
    monkeypatch.setattr(font_lookup, "_MACHINE_FOLDERS", [str(tmp_path)])
    monkeypatch.setattr(font_lookup, "_machine_fonts", font_lookup._machine_fonts.__wrapped__)
    found = the_finding(boxed(tmp_path, "a", "font-family:Only Here"), "machine-font")
    assert found.severity == "warning"


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ('x="2" y="20" font-size="2.12"', []),
        ('x="1" y="20" font-size="3"', ["text-near-cut"]),
        ('x="10" y="20" font-size="3" transform="translate(50)"', ["text-near-cut"]),
        ('x="10" y="20" font-size="2"', ["text-too-small"]),
        ('x="10" y="20" font-size="4" transform="scale(.5)"', ["text-too-small"]),
    ],
)
def test_preflight_finds_one_cause_once_however_many_cards_share_it(tmp_path, attributes, expected):
    items = "[" + ", ".join(f"{{id: card{n}}}" for n in range(9)) + "]"
    assert (
        codes(card_game(tmp_path, f"<text {attributes}>{{{{ item.id }}}}</text>", items))
        == expected
    )


def test_a_real_inkscape_card_works_as_a_template(tmp_path, samples):
    template = (samples / "svg" / "inkscape-card-action.svg").read_text(encoding="utf-8")
    for old, new in (("{Card Name}", "{{ item.name }}"), ("{Main Text}", "{{ item.text }}")):
        template = template.replace(old, new)
    items = f'[{{id: a, name: The Long Way Round Town, text: "{LONG}"}}]'
    game = card_game(tmp_path, "", items, {"card.svg": template})
    assert "unknown-font" in codes(game)
    game = card_game(tmp_path, "", items, {"card.svg": template.replace("Impact", "Lilita One")})
    assert lines(game)[:2] == ["The Long Way", "Round Town"]
    left, _, right, _ = inked(picture(game).crop((50, 50, 550, 250)))
    assert (left + right) / 2 + 5 == pytest.approx(30, abs=1.5)


def test_a_text_box_that_does_not_exist_is_named(tmp_path):
    game = card_game(tmp_path, '<text style="shape-inside:url(#bdoy)">Hello</text>')
    assert "bdoy" in str(the_finding(game, "bad-text-box").message)


def test_a_cells_line_break_is_kept_in_text_with_a_gradient(tmp_path):
    paint = '<linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient>'
    text = '<text x="9" y="20" font-size="5" fill="url(#g)">{{ item.text }}</text>'
    game = card_game(tmp_path, paint + text, r'[{id: wish, text: "Gold\nrush"}]')
    assert lines(game) == ["Gold", "rush"]

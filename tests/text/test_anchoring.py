"""Text that doesn't wrap stands, and is painted, as in Chromium."""

import pytest
from PIL import ImageChops, ImageFilter

import pnp
from pnp.render.svg import standalone
from tests import printed
from tests.faces.test_text import lines
from tests.games_on_disk import card_game, codes, face_of, inked, picture, svg, the_finding
from tests.text.browser import font_of, in_chromium

DEFINED = (
    '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    '<filter id="f"><feDropShadow dx="1" dy="1" stdDeviation=".3" flood-color="red"/></filter>'
    '<defs><path id="p" d="M5 50H55"/></defs>'
)
LEFT, MIDDLE, RIGHT = (f'x="{x}" y="30"' for x in (5, 30, 55))
CLIPPED = '<clipPath id="c"><use href="#t" y="20"/></clipPath><path d="M0 0H60V80H0z" clip-path="url(#c)"/>'
CASES = {
    "centred with a raised span": f'<text {MIDDLE} text-anchor="middle">Cost<tspan dy="-2">two</tspan><tspan dy="2"> more</tspan></text>',
    "ending after a gap": f'<text {RIGHT} text-anchor="end">Cost<tspan dx="4">two</tspan></text>',
    "a gap from the right": f'<text {RIGHT} direction="rtl">שלוף<tspan dx="-5">קלף</tspan></text>',
    "a direction for each line": f'<text {LEFT}><tspan x="5">שלוף!</tspan><tspan x="5" dy="9">קלף!</tspan></text>',
    "an inner dy": f'<text {LEFT} dy="5"><tspan dy="9">Cost</tspan></text>',
    "nested lists": f'<text {LEFT} dy="1 2 3 4 5">ab<tspan dy="-6">cd</tspan>ef</text>',
    "a centred list": f'<text {MIDDLE} text-anchor="middle" dx="0 4 4 4">abcdef</text>',
    "kept spaces": f'<text {LEFT} rotate="9" xml:space="preserve">a   b  c</text>',
    "a length": f'<text {MIDDLE} text-anchor="middle" textLength="50" lengthAdjust="spacingAndGlyphs">abc def</text>',
    "a hidden span": f'<text {LEFT} rotate="5">a<tspan display="none">no</tspan>b</text>',
    "two on one path": '<text><textPath href="#p">one</textPath><textPath href="#p" startOffset="60%">two</textPath></text>',
    "a faint span": f'<text {LEFT}>Full <tspan opacity=".2">faint</tspan></text>',
    "a gradient on a span": f'<text {LEFT}>Gold and <tspan fill="url(#g)">rush</tspan></text>',
    "a gradient in a stroke": f'<text {LEFT} fill="none" stroke="url(#g)">Gold <tspan font-size="9">rush</tspan> now</text>',
    "a stroke in ems": f'<text {LEFT} stroke="red" stroke-width=".05em" opacity=".9" font-size="14">Bold</text>',
    "a shadow": f'<text {LEFT} filter="url(#f)">Shadow</text>',
    "a copy in its own colour": f'<g fill="blue"><text id="t" {LEFT}>Copy</text></g><use href="#t" y="10" fill="red"/>',
    "a text that also clips": f'<text id="t" {LEFT} transform="rotate(9)">Cl<tspan fill="red">ip</tspan></text>{CLIPPED}',
    "a clip moved in millimetres": f'<defs><text id="t" {LEFT}>Clip</text></defs>{CLIPPED.replace("20", "5mm")}',
    "a copy that clips": f'<defs><text id="t" {LEFT} font-size="14">Clip</text></defs>{CLIPPED}',
}


def unlike_pixels(one, other):
    blurred = (image.convert("RGB").filter(ImageFilter.GaussianBlur(2)) for image in (one, other))
    return max(sum(band.histogram()[60:]) for band in ImageChops.difference(*blurred).split())


@pytest.mark.parametrize("name", CASES)
def test_it_is_what_chromium_draws(page, tmp_path, name):
    content = f'{DEFINED}<g font-family="Heebo" font-size="6">{CASES[name]}</g>'
    game = card_game(tmp_path, content, files={"fonts/own.ttf": font_of("heebo")[1]})
    wanted = in_chromium(page, svg(content), "heebo")
    drawn = picture(game), in_chromium(page, standalone(face_of(game)))
    assert [unlike_pixels(wanted, image) for image in drawn] == pytest.approx([0, 0], abs=20)


def same_picture(tmp_path, one, other):
    texts = (f'{DEFINED}<g font-size="6">{text}</g>' for text in (one, other))
    return not unlike_pixels(*(picture(card_game(tmp_path, text)) for text in texts))


def test_a_line_whose_cell_is_blank_keeps_its_place(tmp_path):
    spans = "".join(f'<tspan x="5" dy="7">{text}</tspan>' for text in ("one", "", "two"))
    placed = '<text x="5" y="37">one</text><text x="5" y="51">two</text>'
    assert same_picture(tmp_path, f"<text {LEFT}>{spans}</text>", placed)


def test_a_line_break_returns_to_the_anchor_and_ends_a_direction(tmp_path):
    text = (
        f'<text {RIGHT} direction="rtl" line-height="9px">ab<tspan dx="0">!</tspan> <br/>cd</text>'
    )
    placed = '<g text-anchor="end"><text x="55" y="30">!ab</text><text x="55" y="39">cd</text></g>'
    assert same_picture(tmp_path, text, placed)


def test_one_gradient_spans_all_the_lines_of_a_box(tmp_path):
    wrapped = f'<text {LEFT} fill="url(#g)" inline-size="45" line-height="9px">Gold and silver rush</text>'
    placed = f'<text {LEFT} fill="url(#g)">Gold and silver<tspan x="5" dy="9">rush</tspan></text>'
    assert same_picture(tmp_path, wrapped, placed)
    red, _, blue = picture(card_game(tmp_path, f'{DEFINED}<g font-size="6">{wrapped}</g>')).split()
    assert not ImageChops.subtract(blue, red).crop((0, 330, 600, 400)).getbbox()


def test_text_on_a_path_shrinks_to_its_width(tmp_path):
    text = '<text font-size="6" data-max-width="40"><textPath href="#p">Over the hill we go</textPath></text>'
    game = card_game(tmp_path, DEFINED + text)
    left, _, right, bottom = inked(picture(game))
    assert (left, right, bottom) == pytest.approx((5, 45, 51), abs=0.4)
    assert (codes(game), lines(game)) == ([], ["Over the hill we go"])


@pytest.mark.parametrize(
    "around", ['<text rotate="9">{}</text>', "<clipPath><text>{}</text></clipPath>"]
)
def test_an_icon_that_cannot_stand_there_is_refused(tmp_path, around):
    game = card_game(tmp_path, around.format('a <image href="dot.svg"/>'), files={"dot.svg": svg()})
    assert "image" in str(the_finding(game, "unsupported-svg").message)


def test_the_same_words_take_the_colour_of_each_group(tmp_path):
    content = f'<g fill="{{{{ item.id }}}}"><text {LEFT} font-size="30">I</text></g>'
    game = card_game(tmp_path, content, "[{id: red}, {id: blue}]")
    [file] = pnp.build(game, format="shop", bleed=0, out=tmp_path / "out").files
    colours = [printed.pixels(file.path, n).getpixel((90, 200)) for n in (0, 1)]
    assert colours == [(255, 0, 0), (0, 0, 255)]

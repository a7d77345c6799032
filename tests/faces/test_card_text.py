"""Paragraphs, bullets, keywords, icons and flowing text, as they are printed."""

import zipfile
from typing import NamedTuple

import openpyxl
import pymupdf
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import pnp
from tests.games_on_disk import card_game, codes, inked, picture, svg, write_game

BOX = '<defs><rect id="box" x="5" y="5" width="50" height="70"/></defs>'
TEXT = '<text font-size="4" style="shape-inside:url(#box);hyphens:none;{}">{{{{ item.text | rich }}}}</text>'
MM = 25.4 / 72
SQUARE = svg('<rect width="10" height="10"/>', "0 0 10 10")


class Span(NamedTuple):
    text: str
    font: str
    colour: int
    left: float
    right: float
    baseline: float


def spans(folder):
    built = pnp.build(folder, format="shop", bleed=0, out=folder.parent / "out")
    assert [str(found.message) for found in built.diagnostics if found.severity == "error"] == []
    with pymupdf.open(next(f.path for f in built.files if f.path.suffix == ".pdf")) as pdf:
        blocks = pdf[0].get_text("dict")["blocks"]
    found = (s for block in blocks for line in block.get("lines", []) for s in line["spans"])
    return [
        Span(
            s["text"].strip(),
            s["font"],
            s["color"],
            *(MM * n for n in (*s["bbox"][::2], s["origin"][1])),
        )
        for s in found
        if s["text"].strip()
    ]


def card(folder, text, head="rich_text: {}", shapes=BOX, style=""):
    items = f'[{{id: a, text: "{text}"}}]'
    return card_game(folder, shapes + TEXT.format(style), items, {"art/coin.svg": SQUARE}, head)


def test_paragraphs_stand_apart_and_bullets_hang(tmp_path):
    text = "One\\n\\nTwo\\n- " + "word " * 7 + "\\n- last"
    one, two, first, wrapped, last = spans(
        card(tmp_path, text, "rich_text: {paragraph_spacing: 0.5}")
    )
    assert two.baseline - one.baseline == pytest.approx(4.8 + 2, abs=0.05)
    assert first.baseline - two.baseline == pytest.approx(4.8 + 2, abs=0.05)
    assert last.baseline - wrapped.baseline == pytest.approx(4.8, abs=0.05)
    assert (first.text[0], last.text[0], first.left) == ("•", "•", pytest.approx(5, abs=0.05))
    assert 7 < wrapped.left < 10


def test_without_the_key_a_dash_is_a_dash(tmp_path):
    assert spans(card(tmp_path, "- 1 life", head=""))[0].text == "- 1 life"


def test_keywords_have_their_style_as_whole_words(tmp_path):
    head = "rich_text: {keywords: [{words: [Guard, 'A&B'], colour: '#ff0000', uppercase: true}]}"
    found = spans(card(tmp_path, "Guard the Guardian A&B", head))
    assert [(s.text, "Bold" in s.font, s.colour) for s in found] == [
        ("GUARD", True, 0xFF0000),
        ("the Guardian", False, 0),
        ("A&B", True, 0xFF0000),
    ]
    assert codes(card(tmp_path, "x", "rich_text: {keywords: [{words: x, colour: rde}]}")) == [
        "bad-value"
    ]


@pytest.mark.parametrize("text", ["gold", ":gold:", ":coin:", "{T}"])
def test_a_word_becomes_an_icon_of_the_chosen_size(tmp_path, text):
    head = "rich_text: {icon_size: 1.5, icons: {gold: coin, '{T}': coin.svg}}"
    left, top, right, bottom = inked(picture(card(tmp_path, text, head)))
    assert (right - left, bottom - top) == pytest.approx((6, 6), abs=0.2)


def test_text_flows_round_a_shape(tmp_path):
    shapes = BOX + '<circle id="gem" cx="5" cy="5" r="15" fill="none"/>'
    style = "shape-subtract:url(#gem);shape-margin:1"
    lines = spans(card(tmp_path, "so it is " * 14, shapes=shapes, style=style))
    assert " ".join(line.text for line in lines).split() == ["so", "it", "is"] * 14
    assert lines[0].left == pytest.approx(21, abs=0.1)
    assert lines[0].left > lines[2].left > lines[-1].left == pytest.approx(5, abs=0.05)


def test_text_flows_round_a_shape_where_its_group_puts_it(tmp_path):
    gem = '<g transform="translate(5 5)"><g transform="scale(3)"><circle id="gem" r="5"/></g></g>'
    style = "shape-subtract:url(#gem);shape-margin:1"
    lines = spans(card(tmp_path, "so it is " * 14, shapes=BOX + gem, style=style))
    assert lines[0].left == pytest.approx(21, abs=0.1)


def test_text_fills_a_triangle_or_is_refused(tmp_path):
    shapes = '<defs><path id="box" d="M30 5L55 55H5Z"/></defs>'
    lines = spans(card(tmp_path, "mountain " * 8, shapes=shapes))
    assert sum(line.text.count("mountain") for line in lines) == 8
    for line in lines:
        half = (line.baseline - 3 - 5) / 2
        assert 30 - half <= line.left < line.right <= 30 + half
    assert codes(card(tmp_path, "mountain " * 90, shapes=shapes)) == ["text-overflow"]


def test_a_position_that_moves_nothing_is_named_in_a_shape_as_in_a_box(tmp_path):
    shape = '<defs><path id="box" d="M30 5L55 55H5Z"/></defs>'
    text = '<text font-size="4" style="shape-inside:url(#box)">a <tspan dy="3">b</tspan></text>'
    for room in shape, BOX:
        assert codes(card_game(tmp_path, room + text)) == ["ignored-position"]


def test_symbols_print_with_the_default_fonts(tmp_path):
    symbols = "♠♥♦♣⚀⚅←↻★☆☐☑"
    assert "".join(span.text for span in spans(card(tmp_path, symbols))) == symbols


def workbook_game(folder, name):
    files = {"card.svg": svg(BOX + TEXT.format(""))}
    return write_game(folder, f"cards: {{size: 60 x 80, front: card.svg, table: {name}}}", files)


def emphasis(folder):
    return [(s.text, "Bold" in s.font, "Italic" in s.font) for s in spans(folder)]


def test_an_xlsx_cells_bold_and_italic_come_through(tmp_path):
    folder, book = workbook_game(tmp_path, "cards.xlsx"), openpyxl.Workbook()
    bold, italic = InlineFont(b=True), InlineFont(i=True)
    book.active.append(["id", "text"])
    book.active.append(
        ["a", CellRichText([" Deal ", TextBlock(bold, "2 < 3"), TextBlock(italic, " now")])]
    )
    book.save(folder / "cards.xlsx")
    assert emphasis(folder) == [
        ("Deal", False, False),
        ("2 < 3", True, False),
        ("now", False, True),
    ]
    book.active["B2"], book.active["B2"].font = "All of it", Font(i=True)
    book.save(folder / "cards.xlsx")
    assert emphasis(folder) == [("All of it", False, True)]


def test_an_ods_cells_bold_comes_through(tmp_path):
    folder = workbook_game(tmp_path, "cards.ods")
    spaces = {name: name for name in ("office", "table", "text", "style")} | {
        "fo": "xsl-fo-compatible"
    }
    names = " ".join(
        f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in spaces.items()
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = [("id", "text"), ("a", 'Deal<text:s/><text:span text:style-name="T1">two</text:span>')]
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    style = (
        '<style:style style:name="T1"><style:text-properties fo:font-weight="bold"/></style:style>'
    )
    with zipfile.ZipFile(folder / "cards.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:automatic-styles>{style}</office:automatic-styles><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{body}</table:table></office:spreadsheet></office:body></office:document-content>',
        )
    assert emphasis(folder) == [("Deal", False, False), ("two", True, False)]

import io
import math
import re
import sys

import pikepdf
import pytest
from lxml import etree
from PIL import Image, ImageChops, ImageDraw, ImageFilter

import pnp
from tests.cairo import needs_cairo, svg2png
from tests.printed import page_size, pixels, stamps

PER_MM = 10


def red(size, count=1, **more):
    items = [{"id": "a", "count": count}]
    return {"size": size, "front": "red.svg", "bleed": 0, "items": items} | more


MIXED = {
    "cards": red("63 x 88 mm", 5),
    "coins": red("25 mm", 3, shape="circle"),
    "hexes": red("20 mm", 5, shape="hex"),
}


def inked(image):
    """White where the picture is mostly red."""
    reds, greens, _ = image.convert("RGB").split()
    return ImageChops.subtract(reds, greens).point(lambda level: 255 * (level > 127))


def filled(svg, size, per_mm=PER_MM):
    """White inside the cuts, as an independent renderer reads them."""
    solid = svg.read_text(encoding="utf-8").replace('fill="none" stroke="#ff0000"', 'fill="#f00"')
    png = svg2png(solid.encode(), dpi=25.4 * per_mm, background_color="white")
    return inked(Image.open(io.BytesIO(png)).crop((0, 0, *size)))


def assert_within_a_tenth(first, second):
    assert first.getbbox()
    for one, other in (first, second), (second, first):
        grown = other.filter(ImageFilter.BoxBlur(1)).point(lambda level: 255 * (level > 0))
        assert not ImageChops.subtract(one, grown).getbbox()


def svg_points(path):
    lines = etree.parse(path).xpath("//@d")
    ends = r"([-\d.]+) ([-\d.]+)(?= [LAZ]|$)"
    return [[(float(x), float(y)) for x, y in re.findall(ends, line)] for line in lines]


def dxf_lines(path):
    rows = path.read_text(encoding="ascii").splitlines()
    entities = []
    for code, value in zip(map(int, rows[::2]), rows[1::2], strict=True):
        if code == 0:
            entities.append({})
        entities[-1][code] = value
    assert entities[-1] == {0: "EOF"}
    lines = []
    for entity in entities:
        if entity[0] == "POLYLINE":
            lines.append((entity, []))
        elif entity[0] == "VERTEX":
            lines[-1][1].append(entity)
    return lines


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cuts_lie_on_the_printed_pieces(game, export, paper):
    folder = export(game(**MIXED), "cut", paper=paper)
    for page, svg in enumerate(sorted(folder.glob("*.svg"))):
        printed = inked(pixels(folder / "components-print.pdf", page))
        assert_within_a_tenth(filled(svg, printed.size), printed)
    assert sum(len(svg_points(svg)) for svg in folder.glob("*.svg")) == 13


def test_cuts_follow_any_shape_on_fronts_and_on_separate_backs(game, export):
    boots = red("40 mm", 3, outline="M0 0H20V25C30 25 40 28 40 40H0Z", back="red.svg")
    flat, triangles = red("30 mm", 4, shape="flat-hex"), red("40 mm", 5, shape="triangle")
    folder = export(game(boots=boots, flat=flat, triangles=triangles), "cut", sides="single")
    for page, name in enumerate(["1", "1-back"]):
        printed = inked(pixels(folder / "components-print.pdf", page))
        cut = filled(folder / f"components-sheet-{name}.svg", printed.size)
        assert_within_a_tenth(cut, printed)


def test_cuts_leave_the_bleed_outside(game, export):
    folder = export(game(cards=red("40 x 60 mm", bleed="2 mm", corner="3 mm")), "cut")
    printed = inked(pixels(folder / "components-print.pdf"))
    left, top, right, bottom = printed.getbbox()
    cut = filled(folder / "components-sheet-1.svg", printed.size)
    assert cut.getbbox() == pytest.approx((left + 20, top + 20, right - 20, bottom - 20), abs=1)
    assert not cut.getpixel((left + 24, top + 24))


def test_the_svg_is_the_sheet_in_millimetres_with_closed_paths_and_no_text(game, export):
    root = etree.parse(export(game(**MIXED), "cut") / "components-sheet-1.svg").getroot()
    assert [root.get(name) for name in ("width", "height", "viewBox")] == [
        "210mm",
        "297mm",
        "0 0 210 297",
    ]
    assert {etree.QName(part).localname for part in root.iter()} <= {"svg", "defs", "g", "path"}
    assert all(line.endswith("Z") for line in root.xpath("//@d"))


@needs_cairo
def test_dxf_pdf_and_eps_have_the_svgs_lines(game, export):
    target = game(coins=red("25 mm", shape="circle"), hexes=red("30 mm", 2, shape="hex"))
    sheet = export(target, "cut", paper="a5") / "components-sheet-1.svg"
    expected = svg_points(sheet)
    lines = dxf_lines(sheet.with_suffix(".dxf"))
    for (head, vertices), points in zip(lines, expected, strict=True):
        assert (head[8], head[70]) == ("CUT", "1")
        for vertex, point in zip(vertices, points, strict=False):
            assert math.dist((float(vertex[10]), 210 - float(vertex[20])), point) < 0.001
    # A bulge is the tangent of a quarter of the arc, and negative when that runs clockwise.
    arcs = [4 * math.degrees(math.atan(float(vertex[42]))) for vertex in lines[-1][1]]
    assert arcs == pytest.approx([-90] * 4, abs=0.001)
    traced = pixels(sheet.with_suffix(".pdf")).getchannel("G").point(lambda v: v < 200)
    assert traced.getbbox() == pytest.approx(filled(sheet, traced.size).getbbox(), abs=2)
    with pikepdf.open(sheet.with_suffix(".pdf")) as pdf:
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None"
    eps = sheet.with_suffix(".eps").read_text(encoding="ascii")
    top = float(re.search(r"1 0 0 -1 0 ([\d.]+) cm", eps)[1])
    x, y = map(float, re.search(r"([\d.]+) ([\d.]+) m ", eps).groups())
    assert math.dist((x * 25.4 / 72, 210 - (top - y) * 25.4 / 72), expected[0][0]) < 0.01
    assert "%%BoundingBox: 0 0 420 596" in eps


def assert_marks_are_clear(file, index, arm=20, clearance=5):
    page = pixels(file, index, per_mm=8).convert("L")
    ink = page.point(lambda level: 255 * (level < 200))
    with pikepdf.open(file) as pdf:
        right, bottom = (side - 10 for side in page_size(pdf.pages[index]))
    marks = [
        (9.75, 9.75, 15.25, 15.25),
        (right - arm, 9.75, right + 0.25, 10.25),
        (right - 0.25, 9.75, right + 0.25, 10 + arm),
        (9.75, bottom - arm, 10.25, bottom + 0.25),
        (9.75, bottom - 0.25, 10 + arm, bottom + 0.25),
    ]

    def grown(mark, by):
        return tuple(
            round(8 * side + sign * by) for side, sign in zip(mark, (-1, -1, 1, 1), strict=True)
        )

    for mark in marks:
        assert page.crop(grown(mark, -1)).getextrema()[1] < 60
        ImageDraw.Draw(ink).rectangle(grown(mark, 1), fill=0)
    for mark in marks:
        assert not ink.crop(grown(mark, 8 * clearance - 2)).getbbox()


@pytest.mark.parametrize("size", ["30 mm", "188 x 30 mm", "30 x 275 mm", "240 x 168 mm", "300 mm"])
def test_nothing_is_printed_near_the_registration_marks(game, export, size):
    folder = export(game(parts=red(size, 4 if size != "300 mm" else 1)), "cut")
    assert_marks_are_clear(next(folder.glob("*-print.pdf")), 0)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_tight_marks_fit_eight_poker_cards(game, export, paper):
    target = game(cards=red("poker", 8, bleed="2 mm"))
    file = export(target, "cut", paper=paper, registration="tight") / "components-print.pdf"
    assert list(map(len, stamps(file))) == [8]
    assert_marks_are_clear(file, 0, 5, 1.5)


def test_the_arms_and_the_clearance_can_be_set(game, tmp_path, pnp):
    target = game(cards=red("20 mm", 120))
    assert pnp("build", target, "--format", "cut", "--registration", "12,3mm").exit_code == 0
    assert_marks_are_clear(next(tmp_path.rglob("*-print.pdf")), 0, 12, 3)
    assert pnp("build", target, "--format", "cut", "--registration", "4,3").exit_code == 2


@pytest.mark.parametrize(
    "components",
    [
        MIXED | {"cards": red("63 x 88 mm", 7, bleed="5 mm", back="red.svg")},
        {"board": red("400 x 220 mm", bleed="3 mm")},
        {"board": red("480 mm", shape="circle")},
    ],
)
def test_every_sheet_is_upright_and_centring_its_cuts_moves_nothing(game, export, components):
    folder = export(
        game({"folded": {"die": {"kind": "die", "size": "20 mm"}}}, **components), "cut"
    )
    for svg in folder.glob("*.svg"):
        assert etree.parse(svg).getroot().get("viewBox") == "0 0 210 297"
        xs, ys = zip(*(point for line in svg_points(svg) for point in line), strict=True)
        assert (min(xs) + max(xs), min(ys) + max(ys)) == pytest.approx((210, 297), abs=0.02)
    for page, svg in enumerate(sorted(folder.glob("boards-*.svg"))):
        assert_marks_are_clear(folder / "boards-print.pdf", page)
        green = pixels(folder / "boards-print.pdf", page, 3).getchannel("G")
        printed = green.point(lambda v: 255 * (v < 250))
        cut = filled(svg, printed.size, 3)
        bare = ImageChops.subtract(cut, printed).histogram()[255]
        assert bare < 0.01 * cut.histogram()[255]


@pytest.mark.parametrize(
    ("sides", "files", "warnings"),
    [
        ("duplex", ["components-sheet-1"], []),
        ("single", ["components-sheet-1", "components-sheet-1-back"], []),
        ("fold", ["components-sheet-1", "components-sheet-1-back"], ["cut-not-folded"]),
    ],
)
@needs_cairo
def test_backs_are_cut_only_on_sheets_of_their_own(game, tmp_path, sides, files, warnings):
    target = game(cards=red("poker", back="red.svg"))
    result = pnp.build(target, format="cut", sides=sides, out=tmp_path)
    assert [file.path.stem for file in result.files if file.path.suffix == ".dxf"] == files
    assert [found.code for found in result.diagnostics] == warnings


@pytest.mark.parametrize("shape", ["square", "circle"])
def test_the_parts_of_a_split_board_overlap_by_their_glue_strips(game, export, shape):
    folder = export(game(board=red("260 mm", shape=shape)), "cut")
    parts = [svg_points(svg)[0] for svg in sorted(folder.glob("*.svg"))]
    spans = [[max(axis) - min(axis) for axis in zip(*part, strict=True)] for part in parts]
    assert sorted(map(sum, zip(*spans, strict=True))) == pytest.approx([268, 2 * 260], abs=0.05)


def test_a_net_is_cut_on_its_print_and_folded_in_another_colour(game, export):
    die = {"kind": "die", "size": "20 mm", "art": "red.svg", "bleed": "0 mm"}
    folder = export(game({"folded": {"die": die}}, cards=red("poker")), "cut")
    sheet = folder / "folded-sheet-1.svg"
    paths = [(p.get("stroke"), p.get("d")[-1] == "Z") for p in etree.parse(sheet).iter("{*}path")]
    assert paths == [("#0000ff", False)] * (5 + 7) + [("#ff0000", True)]
    page = pixels(folder / "folded-print.pdf")
    shaded = page.getchannel("G").point(lambda level: 255 * (level < 244))
    middle = 300, 400, 1800, 2500
    outline = filled(sheet, page.size).crop(middle).getbbox()
    assert outline == pytest.approx(shaded.crop(middle).getbbox(), abs=1)


@needs_cairo
def test_a_net_too_large_for_the_marks_is_reported(game, tmp_path):
    target = game({"folded": {"die": {"kind": "die", "size": "70 mm"}}}, cards=red("poker"))
    result = pnp.build(target, format="cut", out=tmp_path)
    assert [(found.code, found.severity) for found in result.diagnostics] == [
        ("net-not-cut", "warning")
    ]


def test_without_cairo_the_other_files_are_written(game, tmp_path, monkeypatch):
    # This is how CairoSVG fails on a machine without the library.
    (tmp_path / "cairosvg.py").write_text("raise OSError('no library')", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "cairosvg", raising=False)
    monkeypatch.delitem(sys.modules, "pnp.export.cut.cairo_files", raising=False)
    result = pnp.build(game(cards=red("poker")), format="cut", out=tmp_path)
    assert [file.path.suffix for file in result.files] == [".svg", ".dxf", ".pdf"]
    [found] = result.diagnostics
    assert (found.code, found.severity) == ("no-cairo", "warning")
    assert "libcairo2" in str(found.hint)

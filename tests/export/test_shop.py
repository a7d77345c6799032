import csv
import re
import shutil
import subprocess
from pathlib import Path

import pikepdf
import pytest
from lxml import etree
from PIL import Image, ImageChops, ImageCms

import pnp as press
from tests.printed import pixels, texts

CARDS = {"size": "63 x 88 mm", "front": "front.svg", "items": [{"id": "a", "n": 200, "count": 2}]}


def boxes(path, name):
    with pikepdf.open(path) as pdf:
        return [[float(side) * 25.4 / 72 for side in page.obj[name]] for page in pdf.pages]


@pytest.mark.parametrize(("asked", "bleed"), [(None, 3), (5, 5), (0, 0)])
def test_every_page_has_its_own_trim_and_bleed_boxes(game, export, asked, bleed):
    file = export(game(cards=CARDS), "shop", bleed=asked) / "cards.pdf"
    trim = pytest.approx([bleed, bleed, 63 + bleed, 88 + bleed], abs=0.01)
    whole = pytest.approx([0, 0, 63 + 2 * bleed, 88 + 2 * bleed], abs=0.01)
    assert boxes(file, "/TrimBox") == [trim, trim]
    assert boxes(file, "/BleedBox") == boxes(file, "/MediaBox") == [whole, whole]
    assert pixels(file, 1, 2).getpixel((1, 1)) == (200, 0, 0)


def test_each_front_is_followed_by_its_back_even_after_a_one_sided_piece(game, export):
    items = [{"id": "a", "n": 10}, {"id": "b", "n": 20, "back": "back.svg"}]
    file = export(game(cards=CARDS | {"items": items}), "shop") / "cards.pdf"
    colours = [pixels(file, page, 0.5).getpixel((9, 9)) for page in range(4)]
    assert colours == [(10, 0, 0), (255, 255, 255), (20, 0, 0), (0, 20, 0)]


@pytest.mark.parametrize("shop", ["generic", "the-game-crafter"])
def test_pieces_without_a_back_get_a_note(game, tmp_path, shop):
    target = game(mixed=poker(), whole=poker(back="red.svg"), bare=CARDS | {"size": "poker"})
    result = press.build(target, shop=shop, out=tmp_path, dpi=20, strict=True)
    assert result.ok
    notes = [re.search(r"`(\w+)` has (\d) pieces? without a back", str(n)) for n in result.notes]
    assert [note.groups() for note in notes if note] == [("mixed", "1"), ("bare", "2")]


def test_each_component_has_a_pdf_and_shaped_ones_an_outline(game, export):
    folder = export(game(cards=CARDS, coins=CARDS | {"shape": "circle", "size": "20 mm"}), "shop")
    assert {path.name for path in folder.iterdir()} == {
        "cards.pdf",
        "coins.pdf",
        "coins-outline.svg",
    }
    outline = etree.parse(folder / "coins-outline.svg").getroot()
    assert outline.get("width") == "26mm"
    assert outline.xpath("//@d")[0].startswith("M 13 3 A 10 10")


def poker(**more):
    items = [{"id": "a", "n": 250, "count": 2, "back": "back.svg"}, {"id": "b", "n": 250}]
    return {"size": "poker", "front": "front.svg", "items": items} | more


@pytest.fixture(scope="module")
def profile():
    """Ghostscript's own, whose black takes 298% ink."""
    share = Path(shutil.which("gs") or "/none/gs").parent.parent / "share"
    found = [
        file
        for name in ("color", "ghostscript")
        for file in share.glob(f"{name}/**/default_cmyk.icc")
    ]
    if not found:
        pytest.skip("needs Ghostscript and its CMYK profile")
    return found[0]


def separations(file, dpi):
    """Each page's four inks, as Ghostscript would send them to the plates."""
    pages = file.with_name("page-%d.tif")
    flags = f"-q -dBATCH -dNOPAUSE -dPDFSTOPONERROR -sDEVICE=tiff32nc -r{dpi}".split()
    said = subprocess.run(
        ["gs", *flags, f"-sOutputFile={pages}", file], capture_output=True, check=True
    )
    assert said.stdout + said.stderr == b""
    images = []
    for page in sorted(file.parent.glob("page-*.tif")):
        with Image.open(page) as image:
            images.append(image.copy())
        page.unlink()
    return images


def inks_of(image):
    return [inks for _, inks in image.getcolors(image.width * image.height)]


def sides_in(file):
    """What each page is, by its ink: red fronts have no cyan, and green backs little magenta."""
    centres = [page.getpixel((10, 10)) for page in separations(file, 20)]
    return [
        "blank" if not any(inks) else "front" if inks[1] > inks[0] else "back" for inks in centres
    ]


@pytest.mark.parametrize(
    ("shop", "expected"),
    [
        ("the-game-crafter", [(825, 1125), (750, 1125), (600, 825), (900, 1500), (1125, 1125)]),
        ("makeplayingcards", [(822, 1122), (747, 1122), (597, 822), (897, 1497), (1122, 1122)]),
    ],
)
def test_image_shops_get_their_own_pixels_in_rgb(game, tmp_path, shop, expected):
    sizes = ["poker", "bridge", "mini", "tarot", "3.5 in"]
    target = game(**{f"d{n}": poker(size=size) for n, size in enumerate(sizes)})
    result = press.build(target, shop=shop, out=tmp_path)
    assert not result.diagnostics
    folder = result.files[0].path.parent
    for number, size in enumerate(expected):
        with Image.open(folder / f"d{number}-a-front.png") as image:
            assert (image.size, image.mode) == (size, "RGB")
            assert image.getcolors() == [(size[0] * size[1], (250, 0, 0))]
    first, *_ = csv.DictReader((folder / "counts.csv").read_text("utf-8").splitlines())
    assert (first["count"], first["front"], first["back"]) == (
        "2",
        "d0-a-front.png",
        "d0-a-back.png",
    )


@pytest.mark.parametrize("shape", ["hex", "flat-hex"])
def test_a_hex_lies_flat_topped_for_the_game_crafter(game, export, shape):
    folder = export(game(cards=poker(size="3.25 in", shape=shape)), "shop", shop="the-game-crafter")
    with Image.open(folder / "cards-a-front.png") as image:
        assert image.size == (1200, 1050)
        assert image.getpixel((330, 5)) == image.getpixel((15, 525)) == (250, 0, 0)


def test_drivethrucards_gets_backs_first_in_x1a(game, export, profile):
    file = export(game(cards=poker()), "shop", shop="drivethrucards", profile=profile) / "cards.pdf"
    assert sides_in(file) == ["back", "front", "back", "front", "blank", "front"]
    assert boxes(file, "/MediaBox") == [pytest.approx([0, 0, 69.85, 95.25], abs=0.01)] * 6
    assert boxes(file, "/TrimBox")[0] == pytest.approx([3.175, 3.175, 66.675, 92.075], abs=0.01)
    with pikepdf.open(file) as pdf:
        assert (pdf.pdf_version, pdf.docinfo.GTS_PDFXVersion) == ("1.4", "PDF/X-1a:2003")
        assert pdf.Root.OutputIntents[0].DestOutputProfile.read_bytes() == profile.read_bytes()
    assert [path.name for path in file.parent.iterdir()] == ["cards.pdf"]


def test_meinspiel_gets_fronts_and_backs_apart_in_x4(game, export, profile):
    target = game(cards=poker(size="59 x 91 mm", corner="5 mm"))
    folder = export(target, "shop", shop="meinspiel", profile=profile)
    assert sides_in(folder / "cards-fronts.pdf") == ["front"] * 3
    assert sides_in(folder / "cards-backs.pdf") == ["back", "back", "blank"]
    with pikepdf.open(folder / "cards-fronts.pdf") as pdf:
        assert (pdf.pdf_version, pdf.open_metadata()["pdfxid:GTS_PDFXVersion"]) == (
            "1.6",
            "PDF/X-4",
        )
        art = pdf.pages[0].Resources.XObject.Art
        assert (art.Width, art.Height, art.ColorSpace) == (768, 1146, "/DeviceCMYK")
    assert len(list(folder.iterdir())) == 2


SHADES = """<svg viewBox="0 0 63.5 88.9"><linearGradient id="g"><stop stop-color="#003"/>
<stop offset=".5" stop-color="#200"/><stop offset="1" stop-color="#021"/></linearGradient>
<rect width="63.5" height="88.9" fill="url(#g)"/><rect y="40" width="63.5" height="30" fill="#fff"/>
<text x="8" y="50" font-size="3" fill="#1d1b24">Plain <tspan fill="#3b2a1d">words</tspan></text>
<g opacity=".99"><text x="8" y="58" font-size="3">In the picture</text></g>
<text x="8" y="80" font-size="6" fill="#f2c14e">Gold</text>
<circle cx="30" cy="20" r="9" fill="#f00" opacity=".5"/>%s</svg>"""


def shaded(game, more="", **card):
    target = game(cards=poker(front="shades.svg", items=[{"id": "a", "n": 9}], **card))
    (target / "shades.svg").write_text(SHADES % more, encoding="utf-8")
    return target


@pytest.mark.parametrize(("shop", "limit"), [("drivethrucards", 240), ("generic", 300)])
def test_ink_keeps_to_the_limit_and_black_text_to_one_plate(game, export, profile, shop, limit):
    file = export(shaded(game), "shop", shop=shop, profile=profile) / "cards.pdf"
    page = separations(file, 254)[-1]
    assert 235 < max(map(sum, inks_of(page))) / 2.55 <= limit
    for top in (490, 570):
        words = inks_of(page.crop((60, top, 600, top + 60)))
        assert {inks[:3] for inks in words} == {(0, 0, 0)}
        assert max(inks[3] for inks in words) > 240
    assert texts(file)[-1] == "Plain words Gold"
    with pikepdf.open(file) as pdf:
        whole = b"".join(
            each.unparse(resolved=True)
            for each in pdf.objects
            if isinstance(each, pikepdf.Dictionary)
        )
        operators = {str(op) for _, op in pikepdf.parse_content_stream(pdf.pages[-1])}
    assert [key for key in (b"/SMask", b"/Group", b"/ExtGState", b"RGB") if key in whole] == []
    assert not operators & {"rg", "RG", "gs", "cs"}


def test_text_under_art_stays_under_it(game, export, profile):
    target = shaded(game, '<rect y="45" width="63.5" height="7" fill="#fff"/>')
    [page] = separations(export(target, "shop", profile=profile) / "cards.pdf", 254)
    assert inks_of(page.crop((60, 490, 600, 540))) == [(0, 0, 0, 0)]


def test_a_landscape_card_is_turned_and_its_back_the_other_way(game, export, profile):
    wide = poker(
        size="poker landscape", front="picture.svg", back="picture.svg", items=[{"id": "wide"}]
    )
    target = game(cards=wide)
    upright = pixels(export(target, "shop", bleed=3.175) / "cards.pdf", 0, 4)
    file = export(target, "shop", shop="drivethrucards", profile=profile) / "cards.pdf"
    for page, turn in enumerate([90, -90]):
        red = [
            image.getchannel("R").point(lambda v: 255 * (v > 150))
            for image in (upright.rotate(turn, expand=True), pixels(file, page, 4))
        ]
        assert ImageChops.difference(*red).histogram()[255] < 0.2 * red[0].histogram()[255]


def test_the_same_game_gives_the_same_cmyk_bytes(game, export, profile):
    first, second = (
        (export(shaded(game), "shop", profile=profile) / "cards.pdf").read_bytes() for _ in range(2)
    )
    assert first == second


def found(target, tmp_path, **options):
    return {
        each.code: each for each in press.build(target, out=tmp_path / "out", **options).diagnostics
    }


def test_the_preflight_knows_the_shops_sizes_and_safe_zone(game, tmp_path):
    target = game(cards=poker(size="63 x 88 mm", front="edge.svg"))
    edge = '<svg viewBox="0 0 63 88"><text x="2.2" y="40" font-size="4">Near</text></svg>'
    (target / "edge.svg").write_text(edge, encoding="utf-8")
    assert found(target, tmp_path, format="shop") == {}
    said = found(target, tmp_path, shop="makeplayingcards", bleed=2, dpi=30)
    assert set(said) == {"text-near-cut", "size-not-sold", "shop-bleed"}
    assert "Poker, 63.5 × 88.9 mm" in str(said["size-not-sold"].hint)


def test_a_missing_or_wrong_profile_or_shop_is_explained(game, tmp_path):
    target, rgb = game(cards=poker()), tmp_path / "rgb.icc"
    rgb.write_bytes(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    assert "SWOP" in str(found(target, tmp_path, shop="drivethrucards")["no-profile"].hint)
    for wrong in (rgb, target / "game.yaml"):
        assert list(found(target, tmp_path, shop="meinspiel", profile=wrong)) == ["bad-profile"]
    assert list(found(target, tmp_path, shop="meinspiel", profile="none.icc")) == ["missing-file"]
    assert "drivethrucards" in str(found(target, tmp_path, shop="drivethru")["unknown-shop"].hint)
    assert not (tmp_path / "out").exists()


def test_a_shop_of_ones_own(game, pnp, tmp_path):
    own = (
        "format: 1\nname: Mine\nbleed: 4 mm\norder: Back-Front\nsizes:\n- {name: P, size: poker}\n"
    )
    (tmp_path / "mine.yaml").write_text(own, encoding="utf-8")
    assert pnp("build", game(cards=poker()), "--shop", "mine.yaml").exit_code == 0
    file = tmp_path / "output/game/game-shop-en-mine/cards.pdf"
    assert boxes(file, "/MediaBox")[0] == pytest.approx([0, 0, 71.5, 96.9], abs=0.01)
    assert pixels(file, 0, 1).getpixel((9, 9)) == (0, 250, 0)
    (tmp_path / "mine.yaml").write_text(own.replace("poker", "pocker"), encoding="utf-8")
    assert "mine.yaml:6:" in pnp("build", game(cards=poker()), "--shop", "mine.yaml").stderr

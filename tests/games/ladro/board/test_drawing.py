"""A plan is true to size, legible and complete, whatever the house."""

import random
import re
from dataclasses import replace

import pytest
from lxml import etree
from PIL import ImageChops, ImageFilter, ImageStat

from pnp.core.language import Text
from pnp.core.shapes import Outline
from pnp.core.units import MM_PER, PAPER_SIZES, Size
from pnp.faces.painter import Painter
from pnp.games.ladro.board import Plan, View, boards
from pnp.games.ladro.board.layout import sheets_for
from pnp.games.ladro.board.lettering import DISPLAY, wrap
from pnp.games.ladro.board.routes import lanes, route_styles
from pnp.games.ladro.hexgrid import Cell, cell_named, run
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.house.find_house import game_houses, read_game_house
from pnp.games.ladro.house.house import Patrol
from pnp.games.ladro.stock import read_stock
from pnp.manifest.loader import read_game
from pnp.render.images import to_image
from pnp.sheets.imposition import Layout
from pnp.sheets.page import Blank
from pnp.sheets.splitting import split

SEVEN_POINTS = 7 * MM_PER["pt"]
LONG_NAME = "The Very Grand Winter Residence of the Dowager Duchess of Upper Montefeltro"


def texts(drawing):
    """Each text with its size on paper."""
    for text in etree.fromstring(drawing.svg).iterfind(".//{*}text"):
        size = float(text.get("font-size"))
        for group in text.iterancestors():
            if zoom := re.search(r"scale\((.+)\)", group.get("transform", "")):
                size *= float(zoom[1])
        yield text.text, size


def words(drawing):
    return " ".join(text for text, _ in texts(drawing))


def picture(game, drawing, ink="colour", dpi=50.8):
    return to_image(Painter(game, "en", ink).draw(drawing), dpi)


def pixel(image, point, dpi=50.8):
    return image.getpixel(tuple(int(along * dpi / 25.4) for along in point))


@pytest.fixture(scope="module")
def printed(ladro):
    return {board.name: board.draw("it", "colour") for board in boards(ladro, None)}


def test_the_six_bundled_houses_have_no_findings_and_both_languages(ladro):
    paths = game_houses(ladro).values()
    assert len(paths) == 6
    for path in paths:
        found = check_house(read_stock(ladro), read_game_house(ladro, path))
        assert not found.findings
        for name in (found.house.name, *found.house.rooms.values()):
            assert dict(name.wordings).keys() == {"it", "en"}


def test_two_bundled_houses_take_one_sheet_and_the_rest_two(printed):
    sheets = {name: sheets_for(drawing.size) for name, drawing in printed.items()}
    assert sheets.pop("gioielleria") == sheets.pop("casa-del-pittore") == (1, 1)
    assert set(sheets.values()) == {(2, 2)}


def test_no_text_on_a_bundled_house_is_under_7_points(printed):
    assert min(size for one in printed.values() for _, size in texts(one)) >= SEVEN_POINTS


@pytest.mark.parametrize(
    ("size", "sheets"),
    [((256, 198), (1, 1)), ((198, 256), (1, 1)), ((257, 198), (1, 2)), ((386, 256), (2, 2))],
)
def test_sheets_are_counted_for_both_papers(size, sheets):
    assert sheets_for(Size(*size)) == sheets


@pytest.mark.parametrize("cell_size", [12, 20, 25])
def test_dots_are_a_cell_size_apart_and_text_stays_legible(ladro, first, cell_size):
    game = read_game(ladro.folder.root, {"cell_size": str(cell_size)})
    plan = Plan(game, first, "en", "low")
    drawing = plan.drawing()
    (x0, y0), (x1, y1) = plan.centre(cell_named("C7")), plan.centre(cell_named("D7"))
    assert (x1 - x0, y1 - y0) == pytest.approx((cell_size, 0))
    image = picture(game, drawing, "low", dpi=127).convert("L")
    for cell in first.floor:
        assert pixel(image, plan.centre(cell), 127) < 90
        assert plan.cell_at(plan.centre(cell)) == cell
    assert min(size for _, size in texts(drawing)) >= SEVEN_POINTS


def test_low_ink_takes_at_most_a_third_of_the_ink(ladro, first):
    def ink_used(ink):
        image = picture(ladro, Plan(ladro, first, "en", ink).drawing(), ink, dpi=150)
        return 255 - ImageStat.Stat(image.convert("L")).mean[0]

    assert ink_used("low") <= ink_used("colour") / 3


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("en", ["My House", "BEDROOM", "AP", "Patrol"]), ("it", ["La mia casa", "CAMERA", "PA"])],
)
def test_the_words_follow_the_language(ladro, first, lang, expected):
    written = words(Plan(ladro, first, lang).drawing())
    assert [word for word in expected if word not in written] == []


def test_a_game_can_reword_the_legend(ladro, first):
    game = replace(ladro, labels={"plan-door": Text.of({"de": "Tür"})})
    assert "Tür" in words(Plan(game, first, "de").drawing())


@pytest.mark.parametrize(
    "name", [LONG_NAME, "x" * 300, "( " * 90, "W" * 29, "בית הגנב " * 9, "<b>&amp;\x07{{ 1 }}", " "]
)
def test_any_name_is_printed_whole_and_as_text(ladro, first, name):
    drawing = Plan(ladro, replace(first, name=Text.of(name)), "en").drawing()
    assert re.sub(r"[ \x07]", "", name) in words(drawing).replace(" ", "")
    assert min(size for _, size in texts(drawing)) >= SEVEN_POINTS


def test_a_name_without_spaces_is_broken_where_its_script_allows():
    assert wrap("大きな家。古い庭", DISPLAY, 10, 45) == ["大きな", "家。古い", "庭"]
    assert wrap("Villa Sant’Antonio", DISPLAY, 10, 45) == ["Villa", "Sant’Antonio"]


def test_a_long_name_costs_no_sheet(ladro, first):
    plan = Plan(ladro, replace(first, name=Text.of(LONG_NAME)), "en")
    assert sheets_for(plan.size) == (1, 1)


def test_the_title_panel_takes_the_corner_of_an_l_or_shrinks_to_save_a_sheet(ladro, sketch):
    whole = ["#" * 12, *["#..........X", "X..........#"] * 4, "#" * 12]
    ell = ["#####-------", *["#...#-------"] * 4, "#...########", *whole[6:]]
    houses = (sketch(rows, "name: The House of Seven Gables\n") for rows in (ell, whole))
    roomy, cramped = (Plan(ladro, house, "en").drawing() for house in houses)
    assert sheets_for(roomy.size) == sheets_for(cramped.size) == (1, 1)
    assert "Entry cost in AP" in words(roomy)
    assert "Entry Exit" in words(cramped)


def bundled(game, name):
    return check_house(read_stock(game), read_game_house(game, game_houses(game)[name])).house


@pytest.mark.parametrize("lang", ["it", "en"])
@pytest.mark.parametrize("name", ["museo", "rocca", "villa-dei-tigli"])
def test_no_entry_of_the_legend_lies_on_the_seam(ladro, name, lang):
    plan = Plan(ladro, bundled(ladro, name), lang)
    image = picture(ladro, plan.drawing(), dpi=101.6)
    for paper in ("a4", "letter"):
        left, _ = split(Blank(Outline.rect(*plan.size), 0), Layout(PAPER_SIZES[paper]))
        x = round(4 * (left.part.seams[0].line[0][0] - left.placements[0].trim.x))
        assert len(image.crop((x - 6, image.height - 70, x + 6, image.height - 2)).getcolors()) == 1


@pytest.mark.parametrize("lang", ["it", "en"])
@pytest.mark.parametrize(
    "name", ["gioielleria", "casa-del-pittore", "grand-hotel", "museo", "rocca", "villa-dei-tigli"]
)
def test_no_room_name_comes_within_a_millimetre_of_a_patrol(ladro, name, lang):
    def drawn(house, **view):
        plan = Plan(ladro, house, lang, "low", View(**view))
        return picture(ladro, plan.drawing(), "low", dpi=76.2)

    def added(image):
        return ImageChops.difference(image, bare).convert("L").point(lambda gap: 255 * (gap > 60))

    house = bundled(ladro, name)
    bare = drawn(house, room_names=False)
    names, patrols = added(drawn(house)), added(drawn(replace(house, patrols=()), room_names=False))
    assert names.getbbox()
    assert not ImageChops.darker(names.filter(ImageFilter.MaxFilter(7)), patrols).getbbox()


def test_an_entrys_cost_stands_above_its_dot_and_the_unit_below(ladro, first):
    root = etree.fromstring(Plan(ladro, first, "it").drawing().svg)
    units = [text for text in root.iterfind(".//{*}text") if text.text == "PA"]
    assert len(units) == len(first.entries)
    for unit in units:
        cost = unit.getprevious()
        assert float(cost.get("x")) == float(unit.get("x")) == 0
        assert float(cost.get("y")) < -1 < 4 < float(unit.get("y"))


def test_patrols_differ_in_colour_and_in_dash():
    names = ["first", "blue", "rossa", *"defghi"]
    styles = route_styles([Patrol(name, (), False, {}) for name in names])
    assert len({style.colour for style in styles}) == len({style.dashes for style in styles}) == 9
    red, green, blue = bytes.fromhex(styles[1].colour[1:])
    assert blue > max(red, green)


def test_patrols_on_the_same_cells_keep_to_lanes_of_their_own():
    route = run(Cell(0, 0), Cell(0, 4))
    one, other = lanes([Patrol("a", route, False, {}), Patrol("b", route[::-1], False, {})])
    assert abs(one[0][0][1] - other[-1][1][1]) > 2


def test_a_crop_shows_its_cells_and_takes_overlays(ladro, first):
    near, far = cell_named("B6"), cell_named("D7")
    view = View(
        crop=[near, far], cell_size=12, title_panel=False, coordinates=False, room_names=False
    )
    plan = Plan(ladro, first, "en", view=view)
    plan.tint([far], "#0000ff", 1)
    plan.piece("piece:thieves/thief?player=cat", near)
    plan.add(plan.svg.rect((0, 0), (2, 2), fill="#00ff00"))
    image = picture(ladro, plan.drawing())
    x, y = plan.centre(far)
    assert plan.size.width == pytest.approx(2.5 * 12, abs=0.5)
    assert pixel(image, (x + 2, y + 3)) == (0, 0, 255)
    assert pixel(image, (1, 1)) == (0, 255, 0)


def test_the_same_house_gives_the_same_drawing(ladro, first):
    assert Plan(ladro, first, "en").drawing() == Plan(ladro, first, "en").drawing()


@pytest.mark.parametrize("seed", range(12))
def test_any_scribble_can_be_drawn(ladro, sketch, seed):
    chance = random.Random(seed)
    width, height = chance.randint(1, 7), chance.randint(1, 7)
    rows = ["".join(chance.choices("###...-+$2X?", k=width)) for _ in range(height)]
    house = sketch(rows, "patrols: {a: {line: [A1, A3], starts: {A2: both}}}\nrooms: {A1: Hall}\n")
    assert "house" in words(Plan(ladro, house, "en").drawing())

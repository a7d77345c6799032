import csv
import io
import subprocess
import sys
from pathlib import Path

import pikepdf
import pytest
from PIL import Image

import pnp
from tests import printed
from tests.cairo import svg2png

TEAL = (0x14, 0x6C, 0x78)


def pieces(*ids, **more):
    items = [{"id": name, "n": number} for number, name in enumerate(ids)]
    return {"size": "30 x 40 mm", "front": "picture.svg", "items": items} | more


def counts(folder):
    return list(csv.DictReader(io.StringIO((folder / "counts.csv").read_text(encoding="utf-8"))))


def pixels(path, size=None):
    content = path.read_bytes()
    if path.suffix == ".svg":
        width, height = size or (None, None)
        content = svg2png(content, dpi=254, output_width=width, output_height=height)
    return Image.open(io.BytesIO(content))


def test_each_distinct_face_is_one_file_and_the_list_counts_the_copies(game, export):
    items = [{"id": "sun", "count": 3}, {"id": "moon", "count": 2}]
    folder = export(game(cards=pieces(back="red.svg", items=items)), "png", dpi=50)
    assert {path.name for path in folder.glob("*.png")} == {
        "cards-sun-front.png",
        "cards-moon-front.png",
        "cards-back.png",
    }
    assert [(row["item"], row["count"], row["front"], row["back"]) for row in counts(folder)] == [
        ("sun", "3", "cards-sun-front.png", "cards-back.png"),
        ("moon", "2", "cards-moon-front.png", "cards-back.png"),
    ]


@pytest.mark.parametrize(
    ("format", "options"), [("png", {}), ("svg", {}), ("shop", {"shop": "the-game-crafter"})]
)
def test_the_list_says_what_was_set(game, export, format, options):
    target = game({"values": {"rounds": 5}}, cards=pieces("a", size="poker"))
    assert "changes" not in counts(export(target, format, dpi=20, **options))[0]
    folder = export(target, format, dpi=20, overrides={"rounds": "8"}, **options)
    assert [row["changes"] for row in counts(folder)] == ["rounds=8"]


@pytest.mark.parametrize("format", ["pdf", "cut", "shop"])
def test_a_pdfs_title_says_what_was_set(game, export, format):
    head = {"values": {"rounds": 5}, "folded": {"die": {"kind": "die", "size": "20 mm"}}}
    folder = export(game(head, cards=pieces("a")), format, overrides={"rounds": "8"})
    titles = set()
    for path in set(folder.glob("*.pdf")) - set(folder.glob("*-sheet-*")):
        with pikepdf.open(path) as pdf:
            titles.add(str(pdf.docinfo.Title).partition(":")[0])
    assert titles == {"Game · rounds=8"}


@pytest.mark.parametrize(
    ("options", "size"),
    [({}, (750, 1050)), ({"dpi": 100}, (250, 350)), ({"bleed": 3.175}, (825, 1125))],
)
def test_a_poker_card_has_exactly_the_pixels_that_shops_ask_for(game, export, options, size):
    folder = export(game(cards=pieces("a", size="poker")), "png", **options)
    image = pixels(folder / "cards-a-front.png")
    assert image.size == size
    assert round(image.info["dpi"][0]) == options.get("dpi", 300)
    assert image.getpixel((0, 0)) == image.getpixel((size[0] - 1, size[1] - 1)) == TEAL


@pytest.mark.parametrize("format", ["png", "svg"])
@pytest.mark.parametrize("bleed", [None, 2])
@pytest.mark.parametrize("shape", ["circle", "hex"])
def test_shaped_pieces_have_transparent_corners(game, export, format, shape, bleed):
    target = game(tokens=pieces("a", shape=shape, size="25 mm"))
    image = pixels(export(target, format, dpi=254, bleed=bleed) / f"tokens-a-front.{format}")
    assert image.width == pytest.approx(250 + 20 * (bleed or 0), abs=1)
    assert image.getpixel((5, 5))[3] == image.getpixel((image.width - 5, image.height - 5))[3] == 0
    assert image.getpixel((2, image.height // 2)) == (*TEAL, 255)


def test_the_soft_edge_of_a_round_piece_has_no_white_fringe(game, export):
    target = game(tokens=pieces("a", shape="circle", size="25 mm", front="red.svg"))
    image = pixels(export(target, "png", dpi=100) / "tokens-a-front.png")
    colours = [colour for _, colour in image.getcolors()]
    assert {colour[:3] for colour in colours if 0 < colour[3] < 255} == {(255, 0, 0)}


def test_rounded_corners_are_cut_only_without_bleed(game, export):
    target = game(cards=pieces("a", corner="3 mm"))
    assert pixels(export(target, "png") / "cards-a-front.png").getpixel((1, 1))[3] == 0
    assert pixels(export(target, "png", bleed=1) / "cards-a-front.png").getpixel((1, 1)) == TEAL


def test_png_and_svg_show_what_the_printed_sheet_shows(export, difference):
    chosen = {"only": "tiles/neon", "dpi": 254}
    sheet = printed.pixels(next(export("night-bugs", "pdf", **chosen).glob("*components*.pdf")))
    tile = sheet.crop((850, 1285, 1250, 1685))  # The one tile lies in the middle of the A4 page.
    for format in ("png", "svg"):
        file = export("night-bugs", format, **chosen) / f"tiles-neon-front.{format}"
        worst, mean = difference(pixels(file, tile.size), tile)
        assert worst < 60
        assert mean < 2


def test_a_shared_bitmap_drawn_once_gives_the_same_picture(game, export, difference):
    target = game(cards=pieces("a", "b", front="framed.svg"))
    Image.radial_gradient("L").save(target / "frame.png")
    (target / "framed.svg").write_text(
        '<svg viewBox="0 0 30 40"><rect width="30" height="40" fill="#c00"/>'
        '<image href="frame.png" x="5" width="20" height="40"/><circle r="20" opacity=".5"/>'
        '<text x="9" y="24" font-size="14" fill="#fc0">{{ item.id }}</text></svg>',
        encoding="utf-8",
    )
    together = pixels(export(target, "png") / "cards-b-front.png")
    alone = pixels(export(target, "png", only="b") / "cards-b-front.png")
    assert difference(together, alone)[0] < 12


@pytest.mark.parametrize("format", ["png", "svg"])
def test_awkward_names_give_separate_files_inside_the_folder(game, export, format):
    names = ["A/B", "A\\B", "a", "A", "../../up", "CON", "x" * 80 + "1", "x" * 80 + "2", "=1+1"]
    folder = export(game(cards=pieces(*names, front="front.svg")), format, dpi=20)
    assert len({path.name.lower() for path in folder.glob(f"*.{format}")}) == len(names)
    assert all((folder / row["front"]).is_file() for row in counts(folder))
    assert [row["item"] for row in counts(folder)] == [*names[:-1], "'=1+1"]


def test_a_smaller_deck_leaves_no_old_images_but_keeps_the_users_files(game, export):
    ids = [f"c{number}" for number in range(20)]
    folder = export(game(cards=pieces(*ids)), "png", dpi=20)
    (folder / "mine.png").write_bytes(b"mine")
    export(game(cards=pieces(*ids[:5])), "png", dpi=20)
    assert len(list(folder.glob("cards-*.png"))) == 5
    assert (folder / "mine.png").read_bytes() == b"mine"


def test_part_of_a_game_does_not_replace_the_whole(game, export):
    target = game(cards=pieces("a", "b"))
    whole = export(target, "svg")
    assert export(target, "svg", only="a") != whole
    assert len(list(whole.glob("*.svg"))) == 2


def test_a_house_is_exported_alone_in_a_folder_of_its_own(export):
    house = Path(pnp.__file__).parents[1] / "templates/ladro-contro-ladro/houses/gioielleria.yaml"
    folder = export(house, "png", dpi=20)
    assert "gioielleria" in folder.name
    assert [row["front"] for row in counts(folder)] == ["house-gioielleria-front.png"]


def test_images_keep_their_order_across_batches_and_progress_counts_them(game, export):
    told = []
    target = game(cards=pieces(*(f"c{number}" for number in range(130)), front="front.svg"))
    folder = export(target, "png", dpi=10, progress=lambda _, *step: told.append(step))
    reds = [pixels(folder / row["front"]).getpixel((3, 3))[0] for row in counts(folder)]
    assert reds == list(range(130))
    assert told[-130:] == [(done, 130) for done in range(1, 131)]


def test_an_image_over_the_limit_is_refused_with_the_dpi_that_would_do(game, tmp_path):
    target = game(board=pieces("a", size="1000 x 1000 mm"))
    [found] = pnp.build(target, format="png", out=tmp_path / "out").diagnostics
    assert found.code == "image-too-large"
    assert "--dpi 25" in str(found.hint)
    assert not (tmp_path / "out").exists()


def test_asking_for_images_of_a_box_says_which_formats_have_it(tmp_path):
    [found] = pnp.build("night-bugs", format="png", only="box", out=tmp_path).diagnostics
    assert found.code == "folded-not-exported"


def test_asking_for_images_of_a_rulebook_blames_the_format(tmp_path):
    [found] = pnp.build("night-bugs", format="png", only="rulebook", out=tmp_path).diagnostics
    assert str(found.message) == "--format png doesn't export rulebooks"


def test_a_script_with_no_main_guard_runs_once(game, tmp_path):
    game(cards=pieces("a", "b"))
    script = tmp_path / "script.py"
    script.write_text("import pnp; print(pnp.build('game', format='png').ok)", encoding="utf-8")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == ["True"]


@pytest.mark.parametrize("format", ["png", "svg", "shop", "cut", "tts"])
def test_the_same_game_gives_the_same_bytes_and_no_date(game, export, format):
    target = game(cards=pieces("a", "b", back="red.svg"))
    first = {path: path.read_bytes() for path in export(target, format, dpi=40).iterdir()}
    assert {path: path.read_bytes() for path in export(target, format, dpi=40).iterdir()} == first
    assert not any(b"CreationDate" in content for content in first.values())

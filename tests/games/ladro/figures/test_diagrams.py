"""The diagrams that the rulebooks ask for, read back from their SVG."""

import re
import shutil
from collections import Counter
from itertools import combinations

import pytest
from lxml import etree

from pnp.bundle import bundled_games
from pnp.core.diagnostics import InputError
from pnp.faces.geometry import numbers
from pnp.games.ladro.rule_set import Ladro
from pnp.manifest.loader import read_game

FOLDER = bundled_games()["ladro-contro-ladro"]
NOISE = {"house": "villino", "at": "D2", "thief": "C2", "action": "force"}
SIGHT = {"house": "villino", "sentinel": "C6-E", "others": "G6-E"}


def draw(name, game=None, **options):
    return Ladro().figure(game or read_game(FOLDER), name, options, "en", "colour")


def pieces(drawing):
    images = etree.fromstring(drawing.svg).iter("{*}image")
    addresses = (image.get("{http://www.w3.org/1999/xlink}href") for image in images)
    return Counter(href.removeprefix("piece:") for href in addresses if href.startswith("piece:"))


def words(drawing):
    return [text.text for text in etree.fromstring(drawing.svg).iter("{*}text")]


def test_a_prepared_house_gives_away_no_token():
    assert pieces(draw("prepared", record="quiet-turn")) == {
        "locks/closed?player=cat&side=back": 8,
        "doors/locked?player=cat&side=back": 3,
        "sentinels/sentinel?player=cat": 3,
        "thieves/thief?player=fox": 1,
    }


@pytest.mark.parametrize("width", [60, 88, 101, 124, 180])
def test_the_rows_of_its_legend_keep_apart_in_any_room(width):
    drawing = draw("prepared", record="quiet-turn", width=width, height=150)
    rows = [numbers(row.get("transform")) for row in etree.fromstring(drawing.svg)[-1]]
    assert len(rows) == 7
    assert all(abs(x - u) >= 41 or abs(y - v) >= 7 for (x, y), (u, v) in combinations(rows, 2))
    assert max(y for _, y in rows) + 3.5 <= drawing.size.height <= 150
    assert drawing.size.width <= width


def test_the_loot_that_a_step_finds_lies_face_up():
    shown = pieces(draw("play", record="quiet-turn", last="2"))
    assert shown["loot/loot-3?player=cat"] == 1
    assert "loot/loot-2?player=cat" not in shown


def test_a_fight_is_drawn_before_the_thief_leaves_it():
    drawing = draw("play", record="fight", last="4")
    assert pieces(drawing)["thieves/thief?player=fox"] == 1
    assert {"A!", "B", "C"} <= set(words(drawing))


def test_dropped_loot_is_drawn_once_the_fight_is_over():
    shown = pieces(draw("play", record="fight", first="5"))
    assert shown["loot/loot-5?player=cat"] == 1
    assert "thieves/thief?player=fox" not in shown


def test_pieces_beyond_the_crop_are_left_out():
    shown = pieces(draw("play", record="quiet-turn", last="1", crop="A1-E5"))
    assert not any(piece.startswith("sentinels") for piece in shown)


@pytest.mark.parametrize(
    ("noise", "names"), [("2", {"A", "B"}), ("3", {"A", "B!"}), ("4", {"A!", "B!"})]
)
def test_the_noise_diagram_follows_the_manifest(noise, names):
    game = read_game(FOLDER, {"force_noise": noise})
    assert names <= set(words(draw("noise", game, **NOISE, sentinels="G2-W,G3-SE")))


@pytest.mark.parametrize(
    ("thief", "is_seen"),
    [("C8", True), ("F8", True), ("B7", False), ("D4", False), ("I6", False), ("H8", False)],
)
def test_the_sight_diagram_shows_what_its_caption_says(thief, is_seen):
    assert ('stroke-dasharray="2.6 2"' not in draw("sight", **SIGHT, thieves=thief).svg) == is_seen


def test_the_pictured_choices_add_up_to_the_total():
    shown = pieces(draw("choices", read_game(FOLDER, {"loot_total": "14"})))
    rows = shown.pop("loot/trap?player=cat")
    worth = sum(int(re.search(r"\d", piece)[0]) * count for piece, count in shown.items())
    assert (rows, worth) == (3, 3 * 14)


@pytest.mark.parametrize("width", [60, 79.5, 117, 180])
def test_a_diagram_fits_its_room(width):
    for name, options in [("play", {"record": "chase"}), ("house", {"house": "villino"})]:
        size = draw(name, **options, width=width, height=70).size
        assert size.width <= width
        assert size.height <= 70


@pytest.mark.parametrize(
    ("name", "options", "code", "hint"),
    [
        ("sigth", {}, "bad-diagram", "sight"),
        ("play", {"recrod": "chase"}, "bad-diagram", "record"),
        ("play", {}, "bad-diagram", "record="),
        ("play", {"record": "chase", "last": "99"}, "bad-diagram", "last="),
        ("play", {"record": "chase", "crop": "A1-Z26"}, "bad-diagram", "crop="),
        ("play", {"record": "chace"}, "missing-file", "chase"),
        ("play", {"record": "../../night-bugs/game"}, "outside-folder", ""),
        ("sight", SIGHT | {"sentinel": "C6-N"}, "bad-diagram", "C6-E"),
        ("noise", NOISE | {"action": "sing"}, "bad-diagram", "force"),
    ],
)
def test_a_bad_request_gets_one_finding_with_a_hint(name, options, code, hint):
    with pytest.raises(InputError) as raised:
        draw(name, **options)
    [finding] = raised.value.diagnostics
    assert finding.code == code
    assert hint in finding.hint["en"]


@pytest.mark.parametrize(
    ("sound", "spoilt", "code"),
    [
        ("- walk C2", "- walk C4", "illegal-move"),
        ("G6: forward", "G7: forward", "bad-diagram"),
        ("D2: 3, ", "", "bad-diagram"),
    ],
)
def test_a_spoilt_example_is_reported_in_its_own_file(tmp_path, sound, spoilt, code):
    folder = shutil.copytree(FOLDER, tmp_path / "game")
    record = folder / "examples" / "quiet-turn.yaml"
    record.write_text(record.read_text("utf-8").replace(sound, spoilt), "utf-8")
    with pytest.raises(InputError) as raised:
        draw("play", read_game(folder), record="quiet-turn")
    [finding] = raised.value.diagnostics
    assert (finding.code, finding.place.file.name) == (code, record.name)

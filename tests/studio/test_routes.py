"""What the server answers, without a browser."""

import json
import os
import random
import re
import shutil
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from PIL import Image, ImageStat

import pnp.studio
from pnp import InputError
from pnp.bundle import bundled_games
from pnp.core.options import Options
from pnp.core.pdf_pixels import page_image
from pnp.core.worker_process import OutdatedError, WorkerProcess
from pnp.games.ladro.board import first_house
from pnp.render.images import to_image
from pnp.render.svg import standalone
from pnp.studio import jobs
from pnp.studio.live_game import LiveGame, address_of, fronts_of, stamp_of
from pnp.studio.sheet_preview import preview_pages
from pnp.studio.thumbnails import with_thumbnails
from pnp.studio.workspace import open_workspace
from tests.games_on_disk import card_game, face_of, write_files

HOUSE = first_house("en")
LADRO = bundled_games()["ladro-contro-ladro"]


def work_on(asker, file):
    opened = asker.get("/api/houses/open", query_string={"file": file}).json
    return opened | {"file": file}


def codes(answer):
    return [finding["code"] for finding in answer.json["findings"]]


@pytest.mark.parametrize(
    "name",
    [
        "../out.yaml",
        "houses/../../out.yaml",
        "..\\out.yaml",
        "{outside}/out.yaml",
        "C:out.yaml",
        "link/out.yaml",
        "dangling.yaml",
        ".git/out.yaml",
        "out.py",
        "game.yaml",
        "a\0.yaml",
        "",
    ],
)
def test_houses_are_neither_saved_nor_read_outside_the_folder(client, folder, name):
    (folder / "link").symlink_to(folder.parent)
    (folder / "dangling.yaml").symlink_to(folder.parent / "out.yaml")
    asker, name = client(), name.format(outside=folder.parent)
    work = asker.get("/api/houses/open").json | {"file": name}
    assert codes(asker.post("/api/houses/save", json=work)) == ["bad-house-name"]
    assert list(folder.parent.iterdir()) == [folder]
    assert sorted(path.name for path in folder.iterdir()) == ["dangling.yaml", "link"]
    write_files(folder.parent, {"out.yaml": HOUSE})
    assert not name or "sketch" not in work_on(asker, name)
    assert asker.get("/api/houses").json["saved"] == []


def test_a_file_that_is_no_house_is_neither_shown_nor_replaced(client, folder):
    write_files(folder, {"notes.yaml": "secret: 1"})
    asker = client()
    assert "secret" not in json.dumps(work_on(asker, "notes.yaml"))
    work = asker.get("/api/houses/open").json | {"file": "notes.yaml"}
    assert codes(asker.post("/api/houses/save", json=work)) == ["already-exists"]
    assert (folder / "notes.yaml").read_text(encoding="utf-8") == "secret: 1"


def test_a_save_needs_the_version_on_disk_and_keeps_windows_line_ends(client, folder):
    write_files(folder, {"a.yaml": HOUSE.replace("\n", "\r\n").encode()})
    asker = client()
    work = work_on(asker, "a.yaml")
    work["sketch"]["exits"] = ["D1"]
    saved = asker.post("/api/houses/save", json=work).json
    wanted = HOUSE.replace("[K3]", "[D1]").replace("\n", "\r\n").encode()
    assert (folder / "a.yaml").read_bytes() == wanted
    work["sketch"]["exits"] = []
    assert codes(asker.post("/api/houses/save", json=work)) == ["changed-on-disk"]
    assert (folder / "a.yaml").read_bytes() == wanted
    assert asker.post("/api/houses/save", json=work | saved).status_code == 200


def test_the_editors_findings_are_those_of_pnp_check(client, folder, pnp):
    write_files(folder, {"a.yaml": HOUSE.replace("X . . .", ". . ? .").replace("I8, F8", "I8, F7")})
    expected = json.loads(pnp("check", folder / "a.yaml", "--json").stdout)["diagnostics"]
    asker = client(folder / "a.yaml")
    found = asker.post("/api/houses/check", json=work_on(asker, "a.yaml")).json["findings"]
    assert len(found) >= 3
    assert [(f["message"]["en"], f["place"]["line"]) for f in found] == [
        (f["message"], f["line"]) for f in expected
    ]


def test_the_hints_for_a_blank_house_name_tools_and_not_yaml(client):
    blank = {"sketch": {"rows": ["#####", "#...#", "#####"]}}
    found = client().post("/api/houses/check", json=blank).json["findings"]
    hints = {finding["code"]: finding["hint"]["en"] for finding in found}
    for code, tool in {
        "no-exit": "Exit",
        "too-few-entries": "Entry",
        "bad-patrol": "Patrol",
    }.items():
        assert hints[code].startswith(f"pick the {tool} tool")


def test_no_hint_about_a_drawn_house_speaks_of_its_file(client):
    asker, chance, seen = client(), random.Random(4), set()
    sketch = asker.get("/api/houses/open").json["sketch"]
    cells = [f"{column}{row}" for column in "ABCDEFGHIJKL" for row in range(1, 10)]
    for _ in range(40):
        patrols = [
            patrol
            | {
                "waypoints": chance.choices(
                    [*patrol["waypoints"], *cells[::20]], k=chance.randrange(5)
                )
            }
            | {"starts": dict.fromkeys(chance.sample(patrol["waypoints"], 2), "forward")}
            for patrol in sketch["patrols"]
        ]
        drawn = sketch | {"patrols": patrols, "exits": chance.sample(cells, 1)}
        drawn["rooms"] = {chance.choice(cells): "Den"}
        for found in asker.post("/api/houses/check", json={"sketch": drawn}).json["findings"]:
            seen.add(found["code"])
            assert not re.search(r"line \d|riga \d|yaml|`[a-z]+:?[` ]", str(found["hint"])), found
    assert {"bad-patrol", "bad-start", "bad-exit", "stray-room"} <= seen


def test_closing_the_studio_ends_a_playtest(client):
    asker = client()
    work = asker.get("/api/houses/open").json | {"games": 5000, "ticket": "long"}
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(asker.post, "/api/houses/playtest", json=work)
        while not (answer.done() or asker.get("/api/houses/playtest/long").json["done"]):
            time.sleep(0.1)
        asker.application.extensions["workspace"].close()
        assert answer.result().status_code == 409


def test_only_a_game_of_the_users_own_invites_editing(client):
    for target, is_borrowed in (("ladro-contro-ladro", True), (LADRO, False)):
        assert client(target).get("/api/studio").json["games"][0]["isBorrowed"] is is_borrowed


def test_a_playtest_has_the_figures_of_pnp_playtest(client, folder, pnp):
    write_files(folder, {"a.yaml": HOUSE})
    printed = pnp("playtest", folder / "a.yaml", "--games", 6, "--no-report").stdout
    asker = client(folder / "a.yaml")
    asked = work_on(asker, "a.yaml") | {"games": 6, "ticket": "t"}
    figures = asker.post("/api/houses/playtest", json=asked).json["figures"]
    assert len(figures) > 5
    for figure in figures:
        row = "{name[en]} {value[en]} ({interval[en]}) {others[en]}".format(**figure)
        assert row in " ".join(printed.split())


def test_in_a_copy_of_the_game_its_houses_are_edited_in_place(client, folder):
    asker = client(shutil.copytree(LADRO, folder / "ours"))
    shelf = asker.get("/api/houses").json
    assert (shelf["bundled"], shelf["saved"][0]["name"][:7]) == ([], "houses/")
    survey = asker.post("/api/houses/check", json=asker.get("/api/houses/open").json).json
    assert survey["fileName"] == "houses/my-house.yaml"


@pytest.mark.parametrize(
    "text",
    ["kind: house\n[", HOUSE.replace("map: |", "plan: |"), HOUSE.replace("# . . 5", "." * 40)],
)
def test_a_house_that_cannot_be_drawn_whole_is_listed_and_refused_with_findings(
    client, folder, text
):
    write_files(
        folder, {"a.yaml": text.replace("   # $ . . #", "   # a note on the map\n   # $ . . #")}
    )
    asker = client()
    assert asker.get("/api/houses").json["saved"][0]["errors"]
    assert work_on(asker, "a.yaml")["findings"]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "[" * 100_000,
        '{"sketch": {"rows": []}}',
        '{"sketch": {"rows": ["#", "##"]}}',
        '{"sketch": {"rows": ["#"], "name": "\\ud800"}}',
        '{"sketch": {"rows": ["#"]}, "original": "{"}',
        '{"sketch": {"rows": ["#"]}, "choices": {"paper": "9x9"}}',
    ],
    ids=lambda body: body[:60],
)
def test_a_malformed_request_gets_a_finding(client, body):
    answer = client().post("/api/houses/check", data=body, content_type="application/json")
    assert answer.status_code in (400, 422)
    assert codes(answer)


@pytest.mark.parametrize("more", ["back: card.svg", "hidden: true"])
@pytest.mark.parametrize("sides", ["duplex", "fold"])
def test_a_sheet_drawn_alone_has_the_pixels_of_the_whole_pdf(folder, sides, more):
    text = '<text x="9" y="20" font-size="9">{{ item.id }} {{ copy }} {{ side }}</text>'
    game = card_game(folder, text, "[{id: a, count: 7}, {id: b, count: 6}]", more=more)
    live, options = LiveGame(game), Options(lang="en", sides=sides)
    [whole], _ = jobs.outputs_of(game, stamp_of(game), options)
    leaves = preview_pages((revision := live.revision()).game, options)
    assert len(leaves) == whole.pages
    for number in (1, len(leaves) - 1):
        faces, _ = live.faces(revision, leaves[number].addresses, "en", "colour")
        alone = leaves[number].pdf(faces)
        assert page_image(alone, 0, 60) == page_image(whole.content, number, 60)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_heavy_image_is_previewed_from_a_light_copy_that_looks_the_same(folder, mode):
    noise = Image.frombytes("L", (1400, 1800), random.Random(1).randbytes(1400 * 1800))
    bands = [noise.point(lambda level, base=base: base + level // 16) for base in (200, 99, 9, 99)]
    game = card_game(folder, '<image href="art.png" width="60" height="80"/>')
    Image.merge(mode, bands[: len(mode)]).save(game / "art.png", compress_level=1)
    face = face_of(game)
    assert len(standalone(with_thumbnails(face))) < len(standalone(face)) / 2
    whole, light = (ImageStat.Stat(to_image(one, 30)).mean for one in (face, with_thumbnails(face)))
    assert light == pytest.approx(whole, abs=3)


def test_a_game_that_starts_broken_shows_once_it_is_mended(client, folder):
    game = card_game(folder, "")
    manifest = (game / "game.yaml").read_bytes()
    write_files(game, {"game.yaml": "format: 1\n: ["})
    asker = client(game)
    assert asker.get("/api/games/game").json["game"] is None
    write_files(game, {"game.yaml": manifest})
    assert asker.get("/api/games/game").json["game"]["components"][0]["total"] == 1
    assert asker.get("/api/houses").status_code == 404


def test_a_bundled_game_is_written_in_only_when_it_is_given_as_a_folder(folder):
    assert open_workspace(None).folder == open_workspace("ladro-contro-ladro").folder == folder
    assert open_workspace(str(LADRO)).folder == LADRO


def test_a_table_is_previewed_as_a_deck(folder):
    write_files(folder, {"Idee.csv": "name,count\nMoon,2\n"})
    live = open_workspace("Idee.csv").games["idee"]
    addresses = map(address_of, fronts_of(live.revision().game.components["cards"]))
    faces, errors = live.faces(live.revision(), addresses, "en", "colour")
    assert (len(faces), errors) == (2, [])


@pytest.mark.parametrize(
    ("target", "code"), [("night-bug", "unknown-target"), ("setup.yaml", "not-for-the-studio")]
)
def test_what_the_studio_cannot_open_gets_a_finding(pnp, tmp_path, target, code):
    write_files(tmp_path, {"setup.yaml": "format: 1\nkind: setup\ngame: night-bugs\n"})
    result = pnp("studio", target, "--no-browser", "--port", 0)
    assert (result.exit_code, f"[{code}]" in result.stderr) == (1, True)


def test_a_check_gives_up_once_the_game_is_saved_again(folder):
    game = card_game(folder, "")
    stamp = stamp_of(game)
    write_files(game, {"new.txt": ""})
    with pytest.raises(OutdatedError):
        jobs.findings_of(game, stamp)


def test_a_worker_that_dies_is_a_finding_and_starts_again():
    worker = WorkerProcess()
    with pytest.raises(InputError, match="work-stopped"):
        worker.run(partial(os._exit, 1), lambda: False)
    assert worker.run(os.getpid, lambda: False) != os.getpid()
    with pytest.raises(OutdatedError):
        worker.run(os.getpid, is_abandoned=lambda: True)
    worker.close()


def test_every_word_on_the_pages_exists_in_both_languages():
    package = Path(pnp.studio.__file__).parent
    words = tomllib.loads((package / "words.toml").read_text(encoding="utf-8"))
    files = [*package.rglob("*.js"), *package.rglob("*.html")]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    assert set(re.findall(r'(?:say\(|data-say=|data-label=)"([\w-]+)"', source)) <= words.keys()
    for key, wordings in words.items():
        english, italian = (set(re.findall(r"\{(\w+)", wordings[lang])) for lang in ("en", "it"))
        assert english == italian, key

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import html

from pnp.cli.playtest import command

DOCS = Path(__file__).parents[2] / "docs" / "reference/commands.md"


@pytest.fixture
def playtest(pnp):
    def run(*args, status=0):
        result = pnp("playtest", "night-bugs", "--games", 9, "--json", "--no-report", *args)
        assert result.exit_code == status
        return json.loads(result.stdout)

    return run


def test_json_accounts_for_every_game(playtest):
    result = playtest("--players", 4)
    assert (result["games"], result["players"]) == (9, 4)
    assert list(result["wins"]) == ["moths", "mosquitoes"]
    assert sum(result["wins"].values()) + result["draws"] == sum(result["endings"].values()) == 9
    assert result["length"]["low"] < result["length"]["value"] < result["length"]["high"]


def test_a_seed_gives_the_same_result_on_any_number_of_workers(playtest):
    alone = playtest("--workers", 1)
    assert playtest("--workers", 2) == alone
    assert playtest("--seed", 2)["measures"] != alone["measures"]


def test_a_sweep_of_a_tile_changes_that_tile(playtest):
    result = playtest("--sweep", "tiles.sun=0,4,20")
    swept = result["sweeps"]["tiles.sun"]
    assert list(swept) == ["4", "0", "20"]
    suns = [swept[count]["measures"]["suns"]["value"] for count in ("0", "4", "20")]
    assert 0 == suns[0] < suns[1] < suns[2]
    assert suns[1] == result["measures"]["suns"]["value"]


def test_a_sweep_of_a_value_agrees_with_setting_it(playtest):
    swept = playtest("--set", "die_sides=4", "--sweep", "goals_to_win=1")
    fixed = playtest("--set", "die_sides=4", "--set", "goals_to_win=1")
    assert swept["sweeps"]["goals_to_win"]["1"]["length"] == fixed["length"] != swept["length"]
    assert list(swept["sweeps"]["goals_to_win"]) == ["4", "1"]
    assert swept["sweeps"]["goals_to_win"]["4"]["length"] == swept["length"]
    assert [found["code"] for found in fixed["diagnostics"]] == ["variant"]


def test_saved_records_replay_with_the_command_that_they_name(playtest, pnp):
    files = [file["path"] for file in playtest("--records", 2, "--set", "goals_to_win=2")["files"]]
    assert len(files) == 2
    assert "--set goals_to_win=2" in Path(files[0]).read_text(encoding="utf-8")
    assert pnp("check", *files, "--set", "goals_to_win=2").exit_code == 0
    assert pnp("check", *files).exit_code == 1


@pytest.mark.parametrize(
    ("args", "codes"),
    [
        (["--players", 3, "--bots", "seker"], ["player-count", "unknown-bot"]),
        (["--house", "villa.yaml"], ["no-houses"]),
        (["--sweep", "tiles.snu=2"], ["unknown-sweep"]),
        (["--sweep", "tiles.sun=38,39,x"], ["bad-sweep", "bad-sweep"]),
        (["--sweep", "tiles.moon=3"], ["too-few-goals"]),
        (["--set", "rows=5"], ["tile-total"]),
    ],
)
def test_what_cannot_be_played_is_refused_before_any_game(playtest, args, codes):
    result = playtest(*args, status=1)
    assert [found["code"] for found in result["diagnostics"]] == codes
    assert "games" not in result


def test_a_count_of_players_that_a_variant_seats_names_it(pnp):
    said = {n: pnp("playtest", "ladro-contro-ladro", "--players", n).stderr for n in (3, 5)}
    assert "--variant three-players" in said[3]
    assert "four-players" not in said[3]
    assert "--players 2" in said[5]


def test_a_game_without_bots_and_a_setup_are_refused(pnp):
    Path("game.yaml").write_text(
        "format: 1\ncomponents: {c: {size: 9 mm, items: [{id: a}]}}", "utf-8"
    )
    Path("setup.yaml").write_text("format: 1\nkind: setup\ngame: night-bugs", "utf-8")
    assert "no-engine" in pnp("playtest", ".").stderr
    assert "not-a-game" in pnp("playtest", "setup.yaml").stderr
    assert pnp("playtest", "night-bugs", "--sweep", "rows").exit_code == 2


def test_a_file_in_a_faulty_game_gets_the_game_s_errors(pnp):
    values = (
        "rows: 1, columns: 1, goals_to_win: 1, web_deadly_up_to: 1, die_sides: 6, turn_limit: 9"
    )
    pieces = "components: {c: {size: 9 mm, items: [{id: a}]}}"
    Path("game.yaml").write_text(
        f"format: 1\nrules: night-bugs\nvalues: {{{values}}}\n{pieces}", "utf-8"
    )
    Path("setup.yaml").write_text("format: 1\nkind: setup\ngame: night-bugs", "utf-8")
    assert "missing-piece" in pnp("playtest", "setup.yaml").stderr


def test_the_report_stands_alone_in_each_language_and_says_which_bots_played(pnp):
    result = pnp("playtest", "night-bugs", "--games", 6, "--bots", "seeker,random")
    assert "Wins by starter" in result.stdout
    said = {"en": "by bots and not by people: Seeker and Random", "it": "Esploratore e Casuale"}
    for lang, words in said.items():
        text = Path(f"output/night-bugs/night-bugs-playtest-{lang}.html").read_text("utf-8")
        page = html.fromstring(text)
        assert page.get("lang") == lang
        assert words in page.text_content()
        assert len(page.findall(".//svg")) >= 5
        assert len(page.findall(".//img")) == 1
        assert all(link.startswith("data:") for _, _, link, _ in page.iterlinks())


def test_the_playtest_package_knows_no_game_and_workers_load_no_heavy_library():
    script = (
        "import sys, pnp.cli.playtest, pnp.playtest.report;"
        "print([name for name in sys.modules if name.startswith('pnp.games')])"
    )
    worker = "import sys, pnp.games.night_bugs.play.bot_games; print({'pydantic', 'typst'} & {*sys.modules})"
    for code, expected in ((script, "[]"), (worker, "set()")):
        assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == expected


def test_every_flag_and_json_key_is_documented(playtest):
    named = set(re.findall(r"`([-\w]+)", DOCS.read_text(encoding="utf-8")))
    flags = {flag for param in command.params for flag in param.opts if flag.startswith("--")}
    assert flags | set(playtest()) <= named

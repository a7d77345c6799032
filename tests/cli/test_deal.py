"""`pnp deal`, and `pnp check` on what it writes."""

import json
from pathlib import Path

import pytest

from pnp.games.ladro.house.find_house import game_houses
from tests.games.ladro.sketches import VILLA, edited_copy, game, villa

LADRO = "ladro-contro-ladro"
GAMES = [LADRO, "night-bugs"]


def check_elsewhere(pnp, setup, *options):
    path = Path("far/away/setup.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(setup, "utf-8")
    return pnp("check", path, *options)


@pytest.mark.parametrize("name", GAMES)
def test_the_seed_in_the_comment_deals_the_same_setup_again(pnp, name):
    first = pnp("deal", name).stdout
    seed = int(first.splitlines()[0].split()[-1])
    assert pnp("deal", name, "--seed", seed).stdout == first
    assert pnp("deal", name, "--seed", seed + 1).stdout.splitlines()[1:] != first.splitlines()[1:]


@pytest.mark.parametrize("name", GAMES)
def test_a_dealt_setup_passes_the_check(pnp, name):
    assert check_elsewhere(pnp, pnp("deal", name, "--seed", 1).stdout, "--strict").exit_code == 0


def test_each_bundled_house_can_be_asked_for_by_name(pnp):
    for house in game_houses(game()):
        setup = pnp("deal", LADRO, "--house", house, "--seed", 2).stdout
        assert f"\nhouse: {house}\n" in setup
        assert check_elsewhere(pnp, setup).exit_code == 0


def test_a_house_of_one_s_own_is_found_wherever_the_setup_is_saved(pnp):
    Path("l’attico #2.yaml").write_bytes(b"\xef\xbb\xbf" + VILLA.replace("\n", "\r\n").encode())
    setup = pnp("deal", LADRO, "--house", "l’attico #2.yaml").stdout
    assert check_elsewhere(pnp, setup).exit_code == 0


def test_a_variant_s_setup_says_how_to_check_it(pnp):
    setup = pnp("deal", LADRO, "--set", "loot_total=14", "--lang", "it").stdout
    assert setup.startswith("# Preparazione")
    assert "pnp check FILE --set loot_total=14\n" in setup
    assert check_elsewhere(pnp, setup, "--set", "loot_total=14").exit_code == 0
    assert "loot-total" in check_elsewhere(pnp, setup).stderr


@pytest.mark.parametrize("name", GAMES)
def test_the_keys_stay_english_for_the_scripts_that_read_them(pnp, name):
    english, italian = (
        pnp("deal", name, "--seed=1", "--lang", lang).stdout for lang in ("en", "it")
    )
    assert english.splitlines()[1:] == italian.splitlines()[1:]


def test_an_edited_copy_deals_and_judges_by_its_own_numbers(pnp, tmp_path):
    folder = edited_copy(tmp_path, "loot_total: 15", "loot_total: 14")
    setup = pnp("deal", folder).stdout
    assert "--game" in setup
    assert check_elsewhere(pnp, setup, "--game", folder).exit_code == 0
    assert pnp("check", "--game", folder, "--loot", "5,3,3,2,1").exit_code == 0
    assert pnp("check", "--game", folder, "--loot", "5,3,3,2,2").exit_code == 1


def test_a_folder_with_a_space_is_quoted_as_windows_needs_it_too(pnp, tmp_path):
    folder = edited_copy(tmp_path, "loot_total: 15", "loot_total: 14").rename(tmp_path / "my game")
    assert f'--game "{folder.resolve().as_posix()}"\n' in pnp("deal", folder).stdout


def test_out_writes_a_new_file_and_never_replaces_one(pnp):
    printed = pnp("deal", LADRO, "--seed", 3).stdout
    outcome = json.loads(pnp("deal", LADRO, "--seed", 3, "--out", "a/b.yaml", "--json").stdout)
    assert (outcome["seed"], outcome["setup"], outcome["files"][0]["kind"]) == (3, printed, "setup")
    assert "already-exists" in pnp("deal", LADRO, "--seed", 4, "--out", "a/b.yaml").stderr
    assert Path("a/b.yaml").read_text("utf-8") == printed


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([LADRO, "--house", "broken.yaml"], "open-wall"),
        ([LADRO, "--house", "nowhere"], "unknown-house"),
        ([LADRO, "--set", "loot_total=99"], "no-loot-choice"),
        (["broken.yaml"], "cannot-deal"),
        (["plain"], "cannot-deal"),
    ],
)
def test_what_cannot_be_dealt_prints_only_a_finding(pnp, arguments, code):
    Path("broken.yaml").write_text(villa(H1="."), "utf-8")
    Path("plain").mkdir()
    cards = "format: 1\ntitle: Plain\ncomponents: {cards: {size: poker, items: [{id: ace}]}}"
    Path("plain/game.yaml").write_text(cards, "utf-8")
    result = pnp("deal", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"error[{code}]" in result.stderr


def test_setups_and_records_name_the_variant_that_they_follow(pnp):
    pnp("new", "mine", "--from", "night-bugs")
    manifest = Path("mine/game.yaml")
    text = manifest.read_text(encoding="utf-8").replace("count: 34", "count: values.rows * 10 - 26")
    variants = "variants: {small: {values: {rows: 4}}, other: {}}\n"
    manifest.write_text(text + variants, encoding="utf-8")
    pnp("deal", "mine", "--variant=small", "--out=mine/setup.yaml")
    pnp(
        "playtest",
        "mine",
        "--variant=small",
        "--games=1",
        "--records=1",
        "--no-report",
        "--out=mine",
    )
    [record] = Path("mine/mine/records").glob("mine-small-record-*.yaml")
    for file in ("mine/setup.yaml", record):
        assert "`small`" in (outcome := pnp("check", file)).output
        assert outcome.exit_code == 0
        assert "wrong-variant" in pnp("check", file, "--variant=other").stderr

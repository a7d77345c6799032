"""Generated houses are clean, distinct and repeatable, and follow the game's numbers."""

import json
import re
from pathlib import Path
from unittest.mock import Mock

import pytest

from pnp.games.ladro.generator import tuning
from pnp.games.ladro.generator.floor_plans import around, rooms_of
from pnp.games.ladro.generator.generate import design_house, redesign
from pnp.games.ladro.house.house import Kind
from pnp.playtest import runner
from pnp.playtest.trials import Effort
from tests.games.ladro.sketches import game, stock


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(tuning, "FOR_ONE", Effort(((3, 3), (2, 3)), 9))
    monkeypatch.setattr(tuning, "FOR_A_PAIR", Effort(((3, 2), (3, 2)), 4))
    monkeypatch.setattr(tuning, "_WAVES", 1)


def generated(pnp, *args, status=0):
    result = pnp("house", "generate", *args, "--json", "--workers", 1)
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("sheets", [1, 2])
def test_seeds_in_a_row_give_clean_distinct_houses_of_that_size(pnp, sheets):
    names = [f"{seed}.yaml" for seed in range(4)]
    for seed, name in enumerate(names):
        said = pnp("house", "generate", name, "--seed", seed, "--sheets", sheets).stdout
        assert f"takes {sheets} sheet" in said
    assert pnp("check", *names, "--strict").exit_code == 0
    maps = {Path(name).read_text("utf-8").partition("map:")[2] for name in names}
    assert len(maps) == len(names)


def test_every_room_has_its_own_name_in_both_languages():
    for seed in range(4, 9):
        house = design_house(game(), seed).house
        assert all(len(room & house.rooms.keys()) == 1 for room in rooms_of(house))
        for lang in ("it", "en"):
            assert len({name[lang] for name in house.rooms.values()}) == len(house.rooms)
        assert house.name["it"] != house.name["en"]


def test_in_italian_it_is_the_same_house_in_italian_words(pnp, hasty):
    tuned = generated(pnp, "it", "--seed=4", "--sheets=1", "--difficulty=easy", "--lang=it")
    text = Path("it.yaml").read_text("utf-8")
    assert all(
        words in text for words in ("tipo: casa", "mappa: |", "ronde:\n  rossa:", "partenze")
    )
    assert not re.search(r"\b(format|exits|rooms|line|loop|both|forward|backward|red)\b", text)
    assert pnp("check", "it.yaml", "--strict").exit_code == 0
    played = pnp("playtest", "it.yaml", "--games=9", "--json", "--no-report").stdout
    assert tuned["made_it"] == [json.loads(played)["measures"]["made-it"]]


def test_the_search_plays_on_every_core_unasked(pnp, hasty, monkeypatch):
    pools = Mock(wraps=runner.ProcessPoolExecutor)
    monkeypatch.setattr(runner, "ProcessPoolExecutor", pools)
    monkeypatch.setattr(runner, "cores", lambda: 2)
    monkeypatch.setattr(runner, "_GAMES_WORTH_A_WORKER", 2)
    monkeypatch.setattr(tuning, "FOR_ONE", Effort(((2, 2),), 1))
    pnp("house", "generate", "house", "--seed=4", "--sheets=1", "--difficulty=easy")
    assert [call.args[0] for call in pools.call_args_list] == [2]


def test_a_random_seed_is_told_and_gives_the_same_file_again_but_replaces_none(pnp):
    seed = generated(pnp, "one")["seed"]
    generated(pnp, "two.yaml", "--seed", seed)
    text = Path("one.yaml").read_text("utf-8")
    assert text == Path("two.yaml").read_text("utf-8")
    assert f"--seed {seed} " in text
    [refusal] = generated(pnp, "one.yaml", status=1)["diagnostics"]
    assert (refusal["code"], Path("one.yaml").read_text("utf-8")) == ("already-exists", text)


@pytest.mark.parametrize(
    "flags",
    [["--variant", "high-stakes"], ["--set", "action_points=5"], ["--set", "force_noise=1"]],
)
def test_a_house_suits_the_numbers_that_it_was_made_for(pnp, flags):
    generated(pnp, "house.yaml", "--seed", 3, *flags)
    assert pnp("check", "house.yaml", "--strict", *flags).exit_code == 0


@pytest.mark.parametrize(("design", "seeds"), [(2, [0]), (3, [0, 1])])
def test_kept_rooms_stay_as_they_are_and_the_rest_changes(design, seeds):
    house = design_house(game(), design).house
    room = min(rooms_of(house), key=len)
    for seed in seeds:
        new = redesign(stock(), house, [min(room)], seed).house
        assert all(new.kind(cell) is house.kind(cell) for cell in around(room))
        assert {cell: name for cell, name in house.rooms.items() if cell in room}.items() <= (
            new.rooms.items()
        )
        assert new.cells_of(Kind.OUTSIDE) == house.cells_of(Kind.OUTSIDE)
        assert new.loot != house.loot


def test_the_figure_of_a_tuned_house_is_that_of_a_plain_playtest(pnp, hasty):
    tuned = generated(pnp, "house.yaml", "--seed", 1, "--difficulty", "easy")
    flags = ["--games", tuned["games"], "--json", "--no-report"]
    played = json.loads(pnp("playtest", "house.yaml", *flags).stdout)
    assert tuned["made_it"] == [played["measures"]["made-it"]]


def test_a_band_out_of_reach_is_owned_up_to(pnp, hasty):
    tuned = generated(pnp, "a.yaml", "--seed", 1, "--difficulty", "easy", "--set", "dawn_round=1")
    assert [found["code"] for found in tuned["diagnostics"]] == ["difficulty-missed"]
    assert tuned["made_it"][0]["value"] == 0


def test_a_pair_is_two_clean_houses_and_needs_two_players(pnp, hasty):
    pair = ["a.yaml", "--pair", "b.yaml", "--seed", 1]
    refused = generated(pnp, *pair, "--variant", "three-players", status=1)
    assert [found["code"] for found in refused["diagnostics"]] == ["not-two-sides"]
    tuned = generated(pnp, *pair)
    assert (len(tuned["made_it"]), set(tuned["first_wins"])) == (2, {"value", "low", "high"})
    assert Path("a.yaml").read_text("utf-8") != Path("b.yaml").read_text("utf-8")
    assert pnp("check", "a.yaml", "b.yaml", "--strict").exit_code == 0
    assert pnp("house", "generate", "c", "--pair", "c.yaml").exit_code == 2

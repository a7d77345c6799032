import re
from pathlib import Path
from random import Random

import jsonschema
import pytest

from pnp.core.diagnostics import InputError
from pnp.games.night_bugs.play.bot_games import NightTable
from pnp.games.night_bugs.play.records import check_record
from pnp.games.night_bugs.rule_set import NightBugs
from pnp.manifest.document import parse_document

DOCS = Path(__file__).parents[4] / "docs" / "reference/night-bugs-records.md"
EXAMPLES = re.findall(r"```yaml\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)


def parsed(text):
    return parse_document(text, Path("record.yaml"))


def findings(game, text):
    return NightBugs().check_file(game, parsed(text))


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("lineup", [("random", "random"), ("blocker", "fighter")])
def test_a_saved_game_replays_to_the_same_result(game, rules, players, lineup):
    table = NightTable(rules, players)
    for seed in range(4):
        match, result = (
            check_record(game, parsed(table.record(seed, lineup))),
            table.play(seed, lineup),
        )
        assert (match.outcome().winner, match.outcome().ending) == (result.winner, result.ending)
        assert match.history[-1].turn + 1 == result.length


@pytest.mark.parametrize("text", EXAMPLES)
def test_the_documented_records_replay_and_fit_the_schema(game, text):
    assert findings(game, text) == []
    jsonschema.validate(parsed(text).data, NightBugs().schemas()["record"].model_json_schema())


def test_only_the_first_illegal_move_is_named_with_its_place_and_rule(game):
    text = EXAMPLES[0].replace("roll 4", "roll 2").replace("move D3-E3", "move D3-J1")
    [found] = findings(game, text)
    place = found.place
    assert (found.code, place.line) == ("illegal-move", 6)
    assert place.excerpt[place.column - 1 :][: place.length] == "hop C3"
    assert f"{found.message}" in DOCS.read_text(encoding="utf-8")
    assert "at most as many tiles as its roll" in found.hint["en"]


def test_a_record_may_be_typed_loosely(play):
    match = play("Falene: ENTER a1 Roll 2; hop b2,", "zanzare: move j6 > i5", pawns="j6: Zanzara")
    assert sorted(match.position.pawns) == [11, 48]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["moths: move C3-C4", "moths: move C4-C5"], "illegal-move: turn 2: it is the mosquitoes'"),
        (["moths: enter A1, hop A1"], "bad-roll: turn 1: this move takes 1 roll, not 0"),
        (["moths: enter A1 roll 7, hop A1"], "bad-roll: turn 1: the die can't show 7"),
        (["moths: move C3-D3"], "bad-roll: turn 1: the pawn stops on a Web"),
        (["moths: move C3-C4 roll 3"], "bad-roll: turn 1: no die is rolled"),
        (["moths: move C3"], "bad-move: can't read"),
        (["moths: enter A1 roll four"], "bad-move: can't read"),
        (["moths: move C3-C4, pass"], "bad-move: `pass` is a whole turn"),
        (["{moths: pass, mosquitoes: pass}"], "bad-move: a turn is one team"),
        (["moths: mvoe C3-C4"], "unknown-word: `mvoe`"),
        (["mots: move C3-C4"], "unknown-word: `mots`"),
        (["moths: move C3-K3"], "bad-cell: `K3`"),
    ],
)
def test_a_miswritten_turn_is_explained(refusal, turns, expected):
    assert refusal(*turns, tiles="D3: web", pawns="C3: moth").startswith(expected)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"tiles": "A1: moon", "pawns": "A1: moth"}, "bad-position: no game"),
        ({"tiles": "A1: bulb", "pawns": "A1: moth"}, "would have wounded"),
        ({"pawns": "A1: moth webbed"}, "only for a pawn on a `web`"),
        ({"holes": "A1"}, "1 hole, but"),
        ({"tiles": "A1: moon, A2: moon, A3: moon", "goals": "moths: 3"}, "more than its 5"),
        ({"pawns": "A1: moth", "hand": "moths: 6"}, "7 pawns"),
        ({"hand": "moths: [4, 1]", "players": 4}, "at most 3 pawns in each hand"),
        ({"tiles": "A1: neon, A2: neon"}, "tile-mix: there are 2 Neon"),
        ({"players": 3}, "player-count"),
    ],
)
def test_an_impossible_position_is_refused(refusal, keys, expected):
    assert expected in refusal(**keys)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("winner: none", "winner: moths"),
        ("goals: {moths: 1}", "goals: {moths: 2}"),
        ("hand: {moths: 5}", "hand: {moths: 6}"),
        ("pawns: {E3: moth webbed}", "pawns: {E3: moth}"),
        ("pawns: {E3: moth webbed}", "pawns: {}"),
        ("holes: [D3]", "holes: [D3, C3]"),
        ("face_up: [C3]", "face_up: [A1]"),
        ("face_down: [A1]", "face_down: [E3]"),
        ("", "ending: goals"),
    ],
)
def test_expectations_are_held_against_the_end(play, refusal, right, wrong):
    turn, keys = (
        "moths: move C3-D3, land E3 roll 6",
        {"tiles": "D3: moon, E3: web", "pawns": "C3: moth"},
    )
    play(turn, expect=right, **keys)
    assert refusal(turn, expect=wrong, **keys).startswith("unmet-expectation")


def test_a_record_needs_one_way_of_giving_its_tiles(game):
    [found] = findings(game, re.sub("tiles:.*", "", EXAMPLES[0]))
    assert found.code == "grid-or-tiles"


def test_random_edits_to_a_record_give_findings_and_never_a_traceback(game):
    chance, codes = Random(1), set()
    for _ in range(150):
        words = re.split(r"([A-Za-z0-9]+)", chance.choice(EXAMPLES))
        spots = range(words.index("tiles") + 2, len(words), 2)
        words[chance.choice(spots)] = chance.choice([*words[1::2], "0", "-1", "Z99", "é"])
        try:
            document = parsed("".join(words))
        except InputError:
            continue
        codes |= {found.code for found in NightBugs().check_file(game, document)}
    assert codes >= {"illegal-move", "unknown-word", "bad-cell", "bad-move", "unknown-key"}


@pytest.mark.parametrize(
    "keys",
    [
        {"tiles": "A1: moon, a1: web"},
        {"hand": "moths: 1, falene: 2"},
        {"goals": "moths: 0, Moths: 0"},
    ],
)
def test_a_cell_or_a_team_that_is_named_twice_is_refused(refusal, keys):
    assert refusal(**keys).startswith("duplicate-key")


@pytest.mark.parametrize("players", ["0.0", "true", "3.0"])
def test_a_count_of_players_is_checked_however_it_is_written(refusal, players):
    assert refusal(players=players).startswith("player-count")

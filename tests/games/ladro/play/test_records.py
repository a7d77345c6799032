"""Replaying records, and what is said about a wrong one."""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from pnp.core.diagnostics import InputError, Place
from pnp.games.ladro.play.bot_games import Home, HouseTable
from pnp.games.ladro.play.bots import BOTS
from pnp.games.ladro.play.record_fouls import illegal
from pnp.games.ladro.play.records import check_record
from pnp.games.ladro.play.referee import Foul
from pnp.games.ladro.stock import read_stock
from pnp.manifest.document import parse_document
from tests.games.ladro.play.scenes import LINDEN, duel, game, house, moves

EXAMPLE = """\
format: 1
kind: record
game: ladro-contro-ladro
setups:
  fox:
    house: linden.yaml
    loot: {G2: 5, K2: 0, P2: 3, B4: 2, M4: trap, E10: 1, P10: 3, E12: 0, G12: 1, K12: 0}
    closed_locks: [G2, P2, M4, K12]
    locked_doors: [F4, N9]
    sentinels: {F6: backward, L8: forward, N6: forward}
    thief: E1
turns:
  - cat: sneak D2, walk C2 C3, try B4, stop, patrol a b c a*4 b*4, patrol c
  - cat:
    - walk D3 E3 E4
    - force F4
    - dash E3 D2
expect:
  winner: none
  round: 2
  thieves:
    cat: {at: D2, ap: 3, carried: 2, alarm: true, sentinels: {b: I10}}
"""


def replayed(text):
    return check_record(game(), parse_document(text, LINDEN.with_name("record.yaml")))


def findings(old, new):
    assert old in EXAMPLE
    with pytest.raises(InputError) as error:
        replayed(EXAMPLE.replace(old, new))
    return error.value.diagnostics


def marked(finding):
    place = finding.place
    return place.excerpt[place.column - 1 :][: place.length]


def test_a_record_may_have_one_house_stop_midway_and_state_what_it_expects():
    assert str(replayed(EXAMPLE).position.thief) == "D2"


@pytest.mark.parametrize("style", BOTS)
def test_a_game_that_bots_played_replays_to_the_same_end(style):
    stock = read_stock(game())
    stock = replace(stock, numbers=replace(stock.numbers, dawn_round=6))
    table = HouseTable(stock, ("fox", "cat"), (Home(house(), "linden.yaml"),), {"dawn_round": 6})
    played, _ = table.played(3, (style, "reckless"))
    again = replayed(table.record(3, (style, "reckless")))
    assert again.outcome() == played.outcome()
    for thief, burglary in played.burglaries.items():
        assert again.burglaries[thief].history == burglary.history


@pytest.mark.parametrize("gap", [" ", ""])
def test_sentinels_are_lettered_in_the_order_written(gap):
    setups = EXAMPLE[: EXAMPLE.index("turns:")].replace(
        "F6: backward, L8: forward", f"L8:{gap}forward, F6: backward"
    )
    match = replayed(setups + "turns: []\n")
    assert [str(one.cell) for one in match.position.sentinels] == ["L8", "F6", "N6"]


@pytest.mark.parametrize(
    ("old", "new", "code", "mark", "says"),
    [
        ("walk C2 C3", "walk C2 C4", "illegal-move", "walk C2 C4", "C4 is not next to C2"),
        ("try B4", "sneak B3 B2", "illegal-move", "sneak B3 B2", "takes 3 AP, and the thief has 2"),
        (
            "try B4, stop",
            "try B4",
            "illegal-move",
            "patrol a b c a*4 b*4",
            "still acting, with 1 AP",
        ),
        ("b*4, patrol c", "b*4", "illegal-move", "patrol a b c a*4 b*4", "1 patrol step to make"),
        ("b*4, patrol c", "b*6", "illegal-move", "patrol a b c a*4 b*6", "turn is already over"),
        ("dash E3 D2", "dash E3 F3 G3", "illegal-move", "dash E3 F3 G3", "F3 is a wall"),
        ("dash E3 D2", "walk E3", "illegal-move", "walk E3", "sentinel a is alarmed"),
        ("- cat: sneak", "- fox: sneak", "illegal-move", "fox", "no house to burgle"),
        ("- cat: sneak", "- dog: sneak", "unknown-word", "dog", "dog"),
        ("sneak D2", "snaek D2", "unknown-word", "snaek D2", "snaek"),
        ("patrol c", "patrol d", "unknown-word", "patrol d", "`d`"),
        ("try B4", "try B4 B5", "bad-move", "try B4 B5", "can't read"),
        ("try B4", "try 4B", "bad-cell", "try 4B", "4B"),
        ("carried: 2", "carried: 3", "unmet-expectation", "3", "be 3, but its moves give 2"),
        ("b: I10", "b: I10 alarmed", "unmet-expectation", "I10 alarmed", "give I10"),
        ("winner: none", "winner: cat", "unmet-expectation", "cat", "give none"),
        ("turns:", "  volpe: {}\nturns:", "duplicate-key", "volpe", "twice"),
        ("thief: E1", "thief: E2", "bad-thief", "E2", "E2"),
        ("setups:", "values: {dawn_rond: 3}\nsetups:", "unknown-word", "dawn_rond", "dawn_rond"),
        ("setups:", "values: {walk_cost: 0}\nsetups:", "bad-value", "values", "walk_cost"),
    ],
)
def test_one_mistake_gets_one_finding_at_its_place(old, new, code, mark, says):
    [finding] = findings(old, new)
    assert (finding.code, marked(finding)) == (code, mark)
    assert says in finding.message["en"]
    assert finding.message["it"] != finding.message["en"]


def test_every_unreadable_move_is_reported_in_one_run():
    assert len(findings("sneak D2, walk C2 C3", "sneak, wlak C2 C3")) == 2


@pytest.mark.parametrize("foul", Foul)
def test_every_rule_has_its_wording_in_both_languages(foul):
    [move] = moves("chase a G6")
    [finding] = illegal(duel().position, 1, move, foul, Place(LINDEN)).diagnostics
    for text in (finding.message, finding.hint):
        assert text["en"] != text["it"]
        assert "{" not in text["en"] + text["it"]


def test_a_garbled_record_never_crashes():
    chance, head = Random(1), EXAMPLE.index("turns:")
    words = [*EXAMPLE[head:].split(), "", "Z26", "0", "a*0", "[]", "{}", "bids", "reset", "chase"]
    refused = 0
    for _ in range(60):
        garbled = EXAMPLE[head:].replace(chance.choice(words[:-9]), chance.choice(words), 1)
        try:
            replayed(EXAMPLE[:head] + garbled)
        except InputError as error:
            refused += all(finding.place for finding in error.diagnostics)
    assert refused > 45


def test_pnp_check_replays_a_record(pnp, tmp_path):
    shutil.copy(LINDEN, tmp_path)
    (tmp_path / "good.yaml").write_text(EXAMPLE, encoding="utf-8")
    (tmp_path / "bad.yaml").write_text(EXAMPLE.replace("force F4", "walk F4"), encoding="utf-8")
    assert pnp("check", "good.yaml").exit_code == 0
    refused = pnp("check", "bad.yaml", "--lang", "it")
    assert refused.exit_code == 1
    assert "la porta in F4 è chiusa" in refused.stderr


def test_the_record_in_the_manual_replays():
    page = Path(__file__).parents[4] / "docs" / "reference/ladro-records.md"
    example = page.read_text(encoding="utf-8").split("```yaml\n")[1].split("```")[0]
    assert replayed(example).safe("cat") == 2

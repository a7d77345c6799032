"""The rulings that a manifest can switch, and games of more than two."""

from dataclasses import replace
from itertools import product

import pytest

from pnp.games.ladro.hexgrid import cell_named
from pnp.games.ladro.play.engine import Ending, Match
from pnp.games.ladro.play.fights import Fight, bids, by_bids, by_distance
from pnp.games.ladro.play.moves import Bid
from pnp.games.ladro.play.position import Phase, senses_of
from pnp.games.ladro.play.referee import Foul
from pnp.games.ladro.stock import EmptyHouse, FightRule, LootOutside
from pnp.games.matches import Outcome
from tests.games.ladro.play.scenes import (
    finish_turn,
    foul,
    house,
    place,
    play,
    scene,
    setup,
    stock,
)

STAMINA = {"fight": FightRule.STAMINA}
THREE = ("cat", "owl", "fox")


def cornered(values, **state):
    """Heard on C6, three steps from the exit at A7. He stands still, and one sentinel arrives."""
    match = scene("B6", "red F6 forward", values=values, **state)
    play(match, "walk C6, stop, chase a E6 D6")
    return match


def cats_next_turn(match):
    while match.thief == "cat":
        finish_turn(match)
    finish_turn(match)
    return match.position


def test_with_stamina_each_unspent_ap_is_one_more_choice_for_both():
    match = cornered(STAMINA, ap=3)
    assert match.legal_moves() == [Bid(tokens) for tokens in range(1, 6)]
    assert foul(match, "bids 6") is Foul.BAD_BID
    play(match, "bids 5")
    assert len(match.legal_moves()) == 5


def test_no_fist_holds_more_tokens_than_a_player_owns():
    assert bids(replace(stock().numbers, **STAMINA), unspent=9)[-1] == 10


@pytest.mark.parametrize(("guess", "result"), [(4, "caught"), (3, "dropped"), (2, "escaped")])
def test_with_stamina_the_owner_guesses(guess, result):
    match = cornered(STAMINA, carried=5)
    burglary = match.burglary
    play(match, f"bids 4 {guess}")
    assert burglary.history[-1].fight == result


def test_with_stamina_no_fist_is_safe_from_being_caught():
    numbers = replace(stock().numbers, **STAMINA)
    fists = bids(numbers, unspent=4)
    caught = {a for a, b in product(fists, fists) if by_bids(numbers, a, b) is Fight.CAUGHT}
    assert caught == set(fists)


@pytest.mark.parametrize(
    ("cell", "result"),
    [("C6", "escaped"), ("D6", "dropped"), ("F6", "dropped"), ("G6", "caught")],
)
def test_a_fight_by_distance_counts_the_steps_to_an_exit(cell, result):
    """Along the hall, C6 is 3 steps from the only exit."""
    numbers = replace(stock().numbers, escape_cells=3)
    senses = senses_of(replace(house(), exits=(cell_named("A7"),)))
    assert by_distance(numbers, senses, cell_named(cell)) == result


def test_a_fight_by_distance_needs_no_bids():
    position = cornered({"fight": FightRule.DISTANCE}, carried=5).burglaries["cat"].position
    assert (position.thief, position.safe, position.phase) == (None, 5, Phase.RESET)


@pytest.mark.parametrize(
    ("carried", "fists", "ap"), [(0, "1 2", 7), (2, "1 2", 10), (0, "2 2", 10), (0, "2 1", 10)]
)
def test_bail_is_owed_only_by_a_thief_caught_empty_handed(carried, fists, ap):
    match = cornered({"bail": 3}, carried=carried)
    play(match, f"bids {fists}")
    position = cats_next_turn(match)
    assert (position.ap, position.handed) == (ap, 0)


def test_a_bail_of_a_whole_turn_keeps_him_outside_for_just_that_turn():
    match = cornered({"bail": 10})
    play(match, "bids 1 2")
    assert cats_next_turn(match).phase is Phase.PATROL
    assert (cats_next_turn(match).phase, match.position.ap) == (Phase.ENTER, 10)


@pytest.mark.parametrize(("rule", "split"), [("safe", (0, 5)), ("carried", (5, 0))])
def test_loot_taken_outside_stays_safe_or_goes_back_in(rule, split):
    match = scene("B7", values={"loot_outside": LootOutside(rule)}, carried=5)
    assert play(match, "walk A7").safe == 5
    position = play(match, "enter E1")
    assert (position.carried, position.safe) == split


@pytest.mark.parametrize(("rule", "steps"), [("all-steps", 4), ("one-step", 3)])
def test_an_empty_house_gets_every_step_or_only_the_compulsory_ones(rule, steps):
    match = scene("B7", values={"empty_house": EmptyHouse(rule)})
    position = play(match, "walk A7, stop")
    assert position.handed + len(position.yet_to_step) == steps


def test_a_thief_who_comes_straight_back_still_owes_every_step():
    match = scene("B7", values={"empty_house": EmptyHouse.ONE_STEP})
    assert play(match, "walk A7, enter E1, stop").handed == 4


def three(**values):
    return Match(replace(stock().numbers, **values), THREE, {one: setup() for one in THREE})


def test_each_of_three_burgles_the_next_and_the_owner_plays_next():
    match, order = three(), []
    for _ in range(4):
        order.append((match.thief, match.rival[match.thief]))
        finish_turn(match)
    assert order == [("cat", "owl"), ("owl", "fox"), ("fox", "cat"), ("cat", "owl")]


@pytest.mark.parametrize(
    ("hauls", "outcome"),
    [
        ((10, 9, 0), Outcome(Ending.LOOT, "cat")),
        ((10, 0, 12), Outcome(Ending.BOTH, None)),
        ((3, 3, 5), Outcome(Ending.DAWN, "fox")),
        ((5, 3, 5), Outcome(Ending.DAWN, None)),
    ],
)
def test_three_finish_the_round_and_only_a_sole_leader_wins(hauls, outcome):
    match = three(dawn_round=1)
    for haul in hauls:
        assert match.outcome() is None
        thief = match.thief
        place(match, "B7", carried=haul)
        play(match, "walk A7")
        if match.thief == thief and not match.outcome():
            finish_turn(match)
    assert match.outcome() == outcome

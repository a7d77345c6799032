"""Winning, drawing, and dawn."""

import pytest

from pnp.games.ladro.play.engine import Ending
from pnp.games.ladro.play.referee import Foul
from pnp.games.matches import Outcome
from tests.games.ladro.play.scenes import cells, duel, finish_turn, foul, place, play, scene


def leave_with(match, loot):
    place(match, "B7", carried=loot)
    position = play(match, "walk A7")
    if match.position is position and not match.outcome():
        finish_turn(match)


def after_dawn():
    """Both thieves are inside as the first extra turn begins."""
    match = duel(dawn_round=1)
    finish_turn(match)
    finish_turn(match)
    return match


def test_the_starter_wins_only_after_the_other_has_had_as_many_turns():
    match = duel()
    leave_with(match, 10)
    assert (match.outcome(), match.thief) == (None, "fox")
    leave_with(match, 9)
    assert match.outcome() == Outcome(Ending.LOOT, "cat")
    assert (match.legal_moves(), foul(match, "stop")) == ([], Foul.GAME_OVER)


def test_the_second_player_wins_on_the_spot():
    match = duel()
    finish_turn(match)
    place(match, "B7", carried=10)
    play(match, "walk A7")
    assert match.outcome() == Outcome(Ending.LOOT, "fox")


def test_both_getting_there_in_one_round_is_a_draw_whoever_has_more():
    match = duel()
    leave_with(match, 15)
    leave_with(match, 10)
    assert match.outcome() == Outcome(Ending.BOTH, None)


def test_safe_loot_counts_towards_the_goal_and_carried_loot_does_not():
    match = scene("B7", safe=6, carried=4)
    assert not match.position.has_enough
    assert play(match, "walk A7").has_enough


def test_a_thief_who_can_no_longer_reach_the_goal_plays_on_and_may_win_at_dawn():
    match = scene("B7", lost=8, values={"dawn_round": 1})
    leave_with(match, 2)
    leave_with(match, 1)
    assert match.outcome() == Outcome(Ending.DAWN, "cat")


def test_dawn_comes_after_the_manifests_round():
    match = duel(extra_turns=0)
    while not match.outcome():
        finish_turn(match)
    assert [one.position.round for one in match.burglaries.values()] == [15, 15]
    assert match.outcome() == Outcome(Ending.DAWN, None)


def test_after_dawn_there_is_no_looting_but_doors_still_open():
    match = after_dawn()
    place(match, "D10", dropped={cells("C10")[0]: 3})
    assert foul(match, "try E10") is Foul.LOOTING_AFTER_DAWN
    assert foul(match, "try D9") is None
    assert play(match, "walk C10").carried == 0


def test_after_dawn_a_thief_who_is_out_plays_no_more():
    match = after_dawn()
    place(match, "B7", carried=2)
    play(match, "walk A7")
    assert match.thief == "fox"
    finish_turn(match)
    assert (match.thief, match.position.round) == ("fox", 3)


def test_after_the_last_extra_turn_carried_loot_is_lost():
    match = after_dawn()
    place(match, "C12", carried=9)
    position = match.position
    while not match.outcome():
        finish_turn(match)
    assert (position.round, position.lost, match.outcome().winner) == (1 + 3, 9, None)


def test_there_are_alarms_and_fights_after_dawn():
    match = after_dawn()
    place(match, "C6", "red H6 forward", carried=4)
    assert play(match, "walk D6, stop, chase a G6 F6 E6, bids 2 1").safe == 4


@pytest.mark.parametrize(
    ("cat", "fox", "winner"), [(7, 8, "fox"), (5, 5, None), (12, 10, None), (10, 9, "cat")]
)
def test_after_dawn_both_get_all_their_turns_and_more_safe_loot_wins(cat, fox, winner):
    match = after_dawn()
    leave_with(match, cat)
    finish_turn(match)
    assert not match.outcome()
    leave_with(match, fox)
    assert match.outcome() == Outcome(Ending.DAWN, winner)

"""What the thief may do while there is no alarm, and what gives him away."""

import pytest

from pnp.games.ladro.play.engine import Match
from pnp.games.ladro.play.position import Phase
from pnp.games.ladro.play.referee import Foul
from pnp.games.matches import IllegalMoveError
from tests.games.ladro.play.scenes import cells, duel, foul, play, scene, setup, standing, stock


def test_the_first_entry_is_paid_out_of_the_first_turn_and_counts_as_spent():
    position = duel().position
    assert (str(position.thief), position.ap, position.handed) == ("B13", 9, 1)


def test_nobody_looks_at_the_second_thief_before_his_turn():
    waiting = duel().burglaries["fox"].position
    assert (waiting.round, waiting.thief, waiting.alarm) == (0, None, False)


def test_entering_is_silent_but_can_be_seen():
    unheard = scene("B7", "green N3 forward")
    assert standing(play(unheard, "walk A7, enter N1")).startswith("N3 ")
    seen = scene("B7", "green N4 backward")
    assert standing(play(seen, "walk A7, enter N1")).startswith("N4! ")


@pytest.mark.parametrize(
    ("thief", "move", "cost"),
    [
        ("C12", "walk D12", 1),
        ("C12", "sneak D12", 3),
        ("D10", "try D9", 1),
        ("D10", "force D9", 1),
        ("E4", "try F4", 1),
        ("E4", "force F4", 3),
        ("D12", "try E12", 1),
        ("H2", "force G2", 3),
    ],
)
def test_each_action_hands_its_cost_to_the_owner(thief, move, cost):
    position = play(scene(thief), move)
    assert (position.ap, position.handed) == (10 - cost, cost)


@pytest.mark.parametrize(
    ("thief", "move", "heard_from", "not_from"),
    [
        ("C6", "walk D6", "red G6 backward", "red H6 backward"),
        ("D6", "sneak E6", "red F6 backward", "red G6 backward"),
        ("E4", "try F4", "red G4 forward", "red H4 forward"),
        ("E4", "force F4", "red I4 forward", "red I6 backward"),
        ("D10", "try D9", "gold D8 forward", "gold E8 forward"),
        ("H2", "force G2", "red I5 forward", "red I6 backward"),
        ("M3", "force M4", "green K6 forward", "red I6 forward"),
    ],
)
def test_noise_carries_its_own_number_of_cells_from_where_it_starts(
    thief, move, heard_from, not_from
):
    assert play(scene(thief, heard_from), move).sentinels[0].alarmed
    assert not play(scene(thief, not_from), move).sentinels[0].alarmed


def test_noise_passes_shut_doors_but_goes_round_walls():
    assert play(scene("C10", "gold E8 forward"), "walk D10").alarm
    assert not play(scene("F8", "red G6 backward"), "walk G8").alarm


def test_a_still_thief_is_silent():
    position = play(scene("D10", "gold D8 forward"), "stop, patrol a b c")
    assert not position.alarm


def test_a_sentinel_sees_ahead_without_limit_but_not_behind():
    assert play(scene("B7", "green M6 forward"), "sneak B6").alarm
    assert not play(scene("B7", "green M6 backward"), "sneak B6").alarm


def test_another_sentinel_blocks_the_view():
    match = scene("B7", "green M6 forward", "green K6 backward")
    assert not play(match, "sneak B6").alarm


def test_opening_a_door_lets_a_sentinel_see_through_it():
    match = scene("E4", "red H4 backward")
    assert not play(match, "try F4").alarm
    quiet = scene("E4", "red H4 backward", values={"force_noise": 0})
    assert play(quiet, "force F4").alarm


def test_a_closed_lock_that_was_tried_lies_face_up_and_costs_the_full_price_later():
    match = scene("H2")
    position = play(match, "try G2")
    assert (position.known_closed, position.carried) == (set(cells("G2")), 0)
    assert foul(match, "try G2") is Foul.ALREADY_TRIED
    play(match, "force G2")
    assert (position.ap, position.carried, position.known_closed) == (6, 5, set())


def test_forcing_takes_the_ap_for_it_in_hand():
    assert foul(scene("D12", ap=2), "force E12") is Foul.TOO_FEW_AP


def test_loot_is_taken_once_and_zeros_add_nothing():
    match = scene("E11", carried=12)
    assert play(match, "try E10, try E12").carried == 13
    assert foul(match, "try E10") is Foul.NOTHING_TO_OPEN


def test_loot_is_taken_only_from_the_floor_next_to_it():
    assert foul(scene("C12"), "try E12") is Foul.NOT_NEIGHBOUR
    assert foul(scene("N5", opened="N5"), "try M4") is Foul.MUST_LEAVE_DOORWAY
    match = scene("B13")
    match.position.locks |= set(cells("A12"))
    assert foul(match, "try A12") is Foul.NOT_ON_FLOOR


def test_the_trap_takes_every_ap_hands_them_over_and_is_gone():
    match = scene("M3", *["gold D11 forward"] * 3)
    position = play(match, "force M4")
    assert (position.ap, position.handed, position.alarm) == (0, 10, False)
    assert position.phase is Phase.PATROL
    assert cells("M4")[0] not in position.locks


@pytest.mark.parametrize(
    ("thief", "move", "broken"),
    [
        ("C12", "walk C11", Foul.SOLID),
        ("D12", "walk E12", Foul.SOLID),
        ("B13", "walk A14", Foul.SOLID),
        ("D10", "walk D9", Foul.DOOR_SHUT),
        ("C12", "walk D10", Foul.NOT_NEIGHBOUR),
        ("M11", "sneak M10", Foul.SENTINEL_THERE),
        ("C12", "dash D12", Foul.NO_ALARM),
        ("C12", "enter N1", Foul.ALREADY_INSIDE),
        ("C12", "patrol a", Foul.STILL_ACTING),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(thief, move, broken):
    match = scene(thief)
    before = match.position.copy()
    with pytest.raises(IllegalMoveError) as refusal:
        play(match, move)
    assert (refusal.value.foul, match.position) == (broken, before)


def test_a_door_that_the_thief_opens_stays_open():
    position = play(scene("D10"), "try D9, stop, patrol a b c a")
    assert cells("D9")[0] not in position.shut_doors


def test_he_steps_into_a_doorway_only_with_an_ap_to_leave_it():
    assert foul(scene("D10", opened="D9", ap=1), "walk D9") is Foul.STUCK_IN_DOORWAY
    assert foul(scene("D10", opened="D9", ap=3), "sneak D9") is Foul.STUCK_IN_DOORWAY
    match = scene("D10", opened="D9", ap=2)
    play(match, "walk D9")
    assert foul(match, "stop") is Foul.MUST_LEAVE_DOORWAY
    assert foul(match, "walk D8") is None


def test_his_part_ends_when_he_likes_or_has_no_ap():
    assert play(scene("C12"), "stop").phase is Phase.PATROL
    assert play(scene("C12", ap=1), "walk D12").phase is Phase.PATROL


def test_stepping_onto_an_exit_makes_his_loot_safe_unseen_and_unheard():
    position = play(scene("B7", "red D6 forward", carried=4), "walk A7")
    assert (position.thief, position.carried, position.safe) == (None, 0, 4)
    assert not position.alarm


def test_being_placed_on_an_exit_does_not_take_him_out_but_stepping_back_does():
    match = Match(stock().numbers, ("cat", "fox"), {"fox": setup("E1")})
    assert str(match.position.thief) == "E1"
    assert play(match, "sneak D2, sneak E1").thief is None


def test_an_entry_that_is_no_exit_keeps_him_inside():
    position = play(scene("B12", carried=3), "walk B13")
    assert (str(position.thief), position.safe) == ("B13", 0)


def test_he_comes_back_by_another_entry_that_he_can_pay_for():
    match = scene("B7", ap=4)
    play(match, "walk A7")
    assert foul(match, "enter B13") is Foul.SAME_ENTRY
    assert foul(match, "enter I13") is Foul.TOO_FEW_AP
    assert foul(match, "enter Q7") is Foul.NOT_AN_ENTRY
    position = play(match, "enter N1")
    assert (position.ap, position.handed, position.phase) == (1, 3, Phase.ACT)


def test_a_thief_who_stays_out_must_come_in_next_turn():
    match = scene("B7")
    play(match, "walk A7, stop, patrol a b c a, stop, patrol a b c a")
    assert (match.thief, foul(match, "stop")) == ("cat", Foul.MUST_ENTER)


def test_a_thief_who_can_pay_for_no_entry_stays_outside():
    match = scene("B7", ap=1, values={"action_points": 1})
    position = play(match, "walk A7, patrol a b c a, patrol a b c a")
    assert (match.thief, position.round, position.phase) == ("cat", 2, Phase.PATROL)

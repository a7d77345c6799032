"""A scenario for every rule. `play` fails on an illegal move or an unmet `expect`."""

from collections import Counter

import pytest

from pnp.games.matches import IllegalMoveError, Outcome
from pnp.games.night_bugs.play.engine import Ending, Match
from pnp.games.night_bugs.play.moves import Enter, Hop, Peek, Step
from pnp.games.night_bugs.play.position import Position
from pnp.games.night_bugs.tiles import Team

MOTHS, MOSQUITOES = Team
AWAY = "mosquitoes: enter J6 roll 1, hop J6"
NO_HANDS = "moths: 0, mosquitoes: 0"


def field(match):
    """The pawns by cell: a capital for a moth, a lower-case letter for a mosquito, and lives."""
    name = match.position.rules.grid.name
    return {
        name(cell): ("M" if pawn.team is MOTHS else "z") + ("1" if pawn.wounded else "2")
        for cell, pawn in match.position.pawns.items()
    }


def face_up(match):
    return {match.position.rules.grid.name(cell) for cell in match.position.face_up}


def test_a_game_starts_with_sixty_shuffled_tiles_face_down_and_six_pawns_a_team(rules):
    one, other = (Match.dealt(rules, seed).position for seed in (1, 2))
    assert (len(one.tiles), one.tiles.count("moon"), one.tiles.count("ankle")) == (60, 5, 5)
    assert one.tiles != other.tiles
    assert (one.face_up, one.pawns, one.hands) == (set(), {}, {MOTHS: [6], MOSQUITOES: [6]})


def test_either_team_may_win_the_roll_to_start(rules):
    starters = Counter(Match.dealt(rules, seed).position.team for seed in range(400))
    assert 170 < starters[MOTHS] < 230


def test_the_first_move_brings_in_a_pawn_by_one_of_the_28_border_tiles(rules):
    moves = Match.dealt(rules, 1).legal_moves()
    assert len(moves) == 28
    assert all(isinstance(move, Enter) for move in moves)


@pytest.mark.parametrize(("roll", "stops"), [(1, 1), (2, 4), (3, 9), (6, 36)])
def test_a_new_pawn_hops_at_most_its_roll_counting_the_named_tile(rules, roll, stops):
    match = Match(Position.opening(rules, ["sky"] * 60, 2, MOTHS), lambda: roll)
    match.push(Enter(0))
    assert len(match.legal_moves()) == stops
    assert Hop(0) in match.legal_moves()


def test_a_hop_passes_over_pawns_holes_and_hazards_and_only_the_last_tile_acts(play):
    match = play(
        "moths: enter A1 roll 5, hop E1",
        tiles="A1: zapper, C1: moon, D1: bulb",
        pawns="B1: mosquito",
        holes="C1",
    )
    assert field(match) == {"B1": "z2", "E1": "M2"}
    assert face_up(match) == {"B1", "E1"}


def test_a_pawn_steps_to_any_of_its_eight_neighbours_face_up_or_down(play):
    match = play(pawns="C3: moth", face_up="B2, C4", hand="moths: 0")
    name = match.position.rules.grid.name
    assert " ".join(name(move.cell) for move in match.legal_moves()) == "B2 C2 D2 B3 D3 B4 C4 D4"


@pytest.mark.parametrize(
    ("tile", "moth", "mosquito"),
    [
        ("sky", "M2", "z2"),
        ("bulb", "M1", "z2"),
        ("slap", "M2", "z1"),
        ("neon", "M1", "z1"),
        ("zapper", None, None),
    ],
)
def test_each_hazard_hurts_its_own_victims(play, tile, moth, mosquito):
    for team, pawn, left in (("moths", "moth", moth), ("mosquitoes", "mosquito", mosquito)):
        match = play(f"{team}: move C3-D3", tiles=f"D3: {tile}", pawns=f"C3: {pawn}")
        assert field(match).get("D3") == left
        assert "D3" in face_up(match)


def test_a_tile_acts_on_every_arrival_never_for_staying_and_nothing_heals(play):
    turns = [
        "moths: move C3-D3",
        AWAY,
        "moths: enter A1 roll 1, hop A1",
        "mosquitoes: move J6-J5",
        "moths: move D3-C3",
        "mosquitoes: move J5-J6",
    ]
    assert field(play(*turns, tiles="D3: bulb", pawns="C3: moth"))["C3"] == "M1"
    match = play(*turns, "moths: move C3-D3", tiles="D3: bulb", pawns="C3: moth")
    assert field(match) == {"A1": "M2", "J6": "z2"}
    assert match.position.alive(MOTHS) == 5
    assert "bulb" in match.position.tiles


@pytest.mark.parametrize(("roll", "survives"), [(1, False), (3, False), (4, True), (6, True)])
def test_the_spider_is_home_on_one_to_three(play, roll, survives):
    match = play(f"moths: move C3-D3 roll {roll}", tiles="D3: web", pawns="C3: moth")
    assert ("D3" in field(match)) == survives


def test_a_webbed_pawn_misses_its_teams_next_turn_but_defends(play, refusal):
    keys = {"tiles": "D3: web", "pawns": "C3: moth, E3: mosquito"}
    caught = ["moths: move C3-D3 roll 4", "mosquitoes: attack E3-D3 roll 1 6"]
    assert "Web" in refusal("moths: move C3-D3 roll 4, attack D3-E3 roll 6 1", **keys)
    assert "Web" in refusal(*caught, "moths: move D3-C3", **keys)
    assert "Web" in refusal(*caught, "moths: attack D3-E3 roll 6 1", **keys)
    freed = play(*caught, "moths: enter A1 roll 1, hop A1", AWAY, "moths: move D3-C3", **keys)
    assert field(freed) == {"A1": "M2", "C3": "M2", "E3": "z1", "J6": "z2"}


def test_the_sun_turns_back_every_tile_without_a_pawn_and_moves_none(play):
    keys = {"tiles": "D3: sun, A1: moon", "pawns": "C3: moth, J1: mosquito", "face_up": "A1, B1"}
    match = play("moths: move C3-D3", **keys)
    assert face_up(match) == {"D3", "J1"}
    assert match.position.tiles == play(**keys).position.tiles


def test_a_peek_comes_the_turn_after_the_ufo_and_leaves_the_tile_face_down(play, refusal):
    keys = {"tiles": "D3: ufo, E3: moon", "pawns": "C3: moth"}
    arrived = ["moths: move C3-D3", AWAY]
    assert "E3" not in face_up(play(*arrived, "moths: peek D3-E3, move D3-D4", **keys))
    assert field(play(*arrived, "moths: move D3-D4", **keys))["D4"] == "M2"
    later = [*arrived, "moths: enter A1 roll 1, hop A1", "mosquitoes: move J6-J5"]
    assert "no peek" in refusal(*later, "moths: peek D3-E3, move D3-D4", **keys)


def test_only_the_peeking_team_sees_the_tile(play):
    match = play(tiles="A1: ufo, B1: moon", pawns="A1: moth peek")
    match.push(Peek(0, 1))
    assert match.view(MOTHS).seen == {0: "ufo", 1: "moon"}
    assert match.view(MOSQUITOES).seen == {0: "ufo"}


def test_a_goal_leaves_a_hole_and_the_landing_acts_so_goals_chain(play):
    match = play(
        "moths: move C3-D3, land E3, land F4",
        tiles="D3: moon, E3: moon, F4: bulb",
        pawns="C3: moth",
    )
    assert match.position.goals == {MOTHS: 2, MOSQUITOES: 0}
    assert match.position.tiles.count(None) == 2
    assert field(match) == {"F4": "M1"}


def test_with_no_free_neighbour_the_pawn_lands_on_a_nearest_tile(play, refusal):
    keys = {"tiles": "A1: moon", "pawns": "B1: mosquito, A2: mosquito, B2: mosquito"}
    assert "C3" in field(play("moths: enter A1 roll 1, hop A1, land C3", **keys))
    assert "too far" in refusal("moths: enter A1 roll 1, hop A1, land D1", **keys)


def test_the_fourth_goal_wins_at_once(play, refusal):
    keys = {"tiles": "D3: ankle", "pawns": "C3: mosquito"}
    assert not play("mosquitoes: move C3-D3, land C3", goals="mosquitoes: 2", **keys).outcome()
    won = play("mosquitoes: move C3-D3", goals="mosquitoes: 3", **keys)
    assert (won.outcome(), won.legal_moves()) == (Outcome(Ending.GOALS, MOSQUITOES), [])
    assert "over" in refusal("mosquitoes: move C3-D3, land C3", goals="mosquitoes: 3", **keys)


def test_a_covered_goal_is_won_by_a_fight_and_then_a_move(play, refusal):
    keys = {"tiles": "D3: moon", "pawns": "C3: moth, E3: mosquito wounded"}
    cover, fight = "mosquitoes: move E3-D3", "moths: attack C3-D3 roll 4 2"
    assert "already a pawn" in refusal(cover, "moths: move C3-D3", **keys)
    assert "already moved or attacked" in refusal(cover, f"{fight}, move C3-D3", **keys)
    assert play(cover, fight, **keys).position.goals[MOTHS] == 0
    assert play(cover, fight, AWAY, "moths: move C3-D3, land C3", **keys).position.goals[MOTHS] == 1


@pytest.mark.parametrize(
    ("rolls", "left"),
    [
        (["5 2"], {"C3": "M2", "D3": "z1"}),
        (["2 5"], {"C3": "M1", "D3": "z2"}),
        (["5 2", "1 6", "4 3"], {"C3": "M1"}),
        (["3 3"], {}),
        (["5 2", "6 6"], {}),
    ],
)
def test_the_lower_roll_is_wounded_and_equal_rolls_remove_both(play, rolls, left):
    attacks = ", ".join(f"attack C3-D3 roll {pair}" for pair in rolls)
    assert field(play(f"moths: {attacks}", pawns="C3: moth, D3: mosquito")) == left


def test_one_pawn_moves_and_then_several_attack_in_any_order(play):
    match = play(
        "moths: move B3-C3, attack E3-D3 roll 1 2, attack C3-D3 roll 6 2, attack E3-D3 roll 6 2",
        pawns="B3: moth, D3: mosquito, E3: moth",
    )
    assert field(match) == {"C3": "M2", "E3": "M1"}


def test_a_team_may_pass_only_if_it_could_move_nothing_but_covering_pawns(play, refusal):
    keys = {"tiles": "C3: ankle", "pawns": "C3: moth"}
    assert play("moths: pass", hand="moths: 0", **keys).position.team is MOSQUITOES
    assert "can't pass" in refusal("moths: pass", hand="moths: 1", **keys)
    assert "can't pass" in refusal("moths: pass", hand="moths: 0", pawns="C3: moth")


def test_a_team_with_no_pawn_left_loses_even_with_more_goals(play):
    keys = {"tiles": "D3: zapper", "pawns": "C3: moth", "goals": "moths: 3"}
    assert not play("moths: move C3-D3", hand="moths: 1", **keys).outcome()
    lost = play("moths: move C3-D3", hand="moths: 0", **keys)
    assert lost.outcome() == Outcome(Ending.NO_PAWNS, MOSQUITOES)


@pytest.mark.parametrize(("goals", "winner"), [("mosquitoes: 1", MOSQUITOES), ("", None)])
def test_when_both_teams_fall_or_all_pass_more_goals_wins(play, goals, winner):
    keys = {"tiles": "C3: ankle, D3: moon", "pawns": "C3: moth, D3: mosquito", "hand": NO_HANDS}
    fallen = play("moths: attack C3-D3 roll 2 2", goals=goals, **keys)
    assert fallen.outcome() == Outcome(Ending.NO_PAWNS, winner)
    still = play("moths: pass", "mosquitoes: pass", goals=goals, **keys)
    assert still.outcome() == Outcome(Ending.STANDSTILL, winner)


def test_a_pass_for_a_web_is_no_standstill(play):
    keys = {"tiles": "C3: web, J1: moon", "pawns": "C3: moth webbed, J1: mosquito"}
    match = play("moths: pass", "mosquitoes: pass", hand=NO_HANDS, **keys)
    assert not match.outcome()
    assert len(match.legal_moves()) == 8


def test_a_standstill_of_four_players_takes_four_passes(play):
    keys = {"tiles": "C3: ankle, J1: moon", "pawns": "C3: moth, J1: mosquito", "hand": NO_HANDS}
    passes = ["moths: pass", "mosquitoes: pass"] * 2
    assert not play(*passes[:3], players=4, **keys).outcome()
    assert play(*passes, players=4, **keys).outcome().ending is Ending.STANDSTILL


def test_partners_share_the_field_but_not_their_hands(play, refusal):
    assert play(players=4).position.hands == {MOTHS: [3, 3], MOSQUITOES: [3, 3]}
    first, keys = "moths: enter A1 roll 1, hop A1", {"players": 4, "hand": "moths: [2, 0]"}
    assert "B2" in field(play(first, AWAY, "moths: move A1-B2", **keys))
    assert "no pawn left" in refusal(first, AWAY, "moths: enter A3 roll 1, hop A3", **keys)


def test_with_four_players_the_next_turn_is_the_partners(play, refusal):
    keys = {"players": 4, "tiles": "D3: ufo, B3: web", "pawns": "C3: moth"}
    peeked = play("moths: move C3-D3", AWAY, "moths: peek D3-E3, move D3-D4", **keys)
    assert "D4" in field(peeked)
    assert "Web" in refusal("moths: move C3-B3 roll 5", AWAY, "moths: move B3-C3", **keys)


def test_the_numbers_come_from_the_manifest(play, edited):
    keys = {"tiles": "D3: moon, B3: web", "pawns": "C3: moth"}
    assert play("moths: move C3-D3", by=edited(goals_to_win=1), **keys).outcome().winner is MOTHS
    assert not field(play("moths: move C3-B3 roll 5", by=edited(web_deadly_up_to=5), **keys))
    assert "H1" in field(play("moths: enter A1 roll 8, hop H1", by=edited(die_sides=8)))
    assert play(by=edited(pawns_per_team=4)).position.hands[MOTHS] == [4]
    cut_short = play("moths: move C3-D3, land C3", AWAY, by=edited(turn_limit=2), **keys)
    assert cut_short.outcome() == Outcome(Ending.TURN_LIMIT, MOTHS)


def test_an_illegal_move_changes_nothing(rules):
    match = Match.dealt(rules, 1)
    before = match.position.copy()
    with pytest.raises(IllegalMoveError):
        match.push(Step(0, 1))
    assert (match.position, match.history) == (before, [])


@pytest.mark.parametrize(
    ("turn", "complaint"),
    [
        ("enter B2 roll 3, hop B2", "B2 isn't on the border"),
        ("enter D2 roll 3, hop D2", "D2 isn't on the border"),
        ("enter D1 roll 3, hop D2", "D1 is a hole"),
        ("enter A1 roll 3, hop B2", "already a pawn on A1"),
        ("enter A6 roll 2, hop C6", "from A6 to C6 is 3 tiles, but the roll was 2"),
        ("enter C1 roll 2, hop D1", "D1 is a hole"),
        ("enter A6 roll 2", "hasn't stopped anywhere"),
        ("enter A6 roll 2, hop A6, move A6-A5", "already moved"),
        ("hop B2", "no pawn is coming in"),
        ("land B2", "no pawn has just taken a goal"),
        ("move C3-E3", "E3 isn't next to C3"),
        ("move B1-C1", "the moths have no pawn on B1"),
        ("move C3-D3", "hasn't been put down"),
        ("move C3-D3, land F3", "too far from the hole"),
        ("move C3-D3, land D3", "D3 is a hole"),
        ("attack C3-C4 roll 1 2", "no enemy on C4"),
        ("attack C3-B1 roll 1 2", "B1 isn't next to C3"),
        ("peek A1-B2, move A1-A2", "nowhere to go"),
        ("peek H4-H5, move H4-H5", "has just peeked at"),
        ("peek H4-H5, move C3-C4", "H4 has peeked, and must move"),
        ("peek H4-H5", "H4 has peeked, and must move"),
        ("peek H4-H3, move H4-H5", "no face-down tile on H3"),
    ],
)
def test_a_broken_rule_is_named(refusal, turn, complaint):
    finding = refusal(
        f"moths: {turn}",
        tiles="A1: ufo, H4: ufo, D1: ankle, D3: moon",
        pawns="A1: moth peek, H4: moth peek, C3: moth, B1: mosquito, A2: mosquito",
        holes="D1",
        face_up="H3",
    )
    assert finding.startswith("illegal-move: turn 1: ")
    assert complaint in finding

from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from pnp.games.night_bugs.play.bot_games import NightTable
from pnp.games.night_bugs.play.bots import BOTS, Memory
from pnp.games.night_bugs.play.engine import Match
from pnp.games.night_bugs.play.moves import Step
from pnp.games.night_bugs.tiles import Team

SENSIBLE = [style for style in BOTS if style != "random"]


@pytest.mark.parametrize("style", SENSIBLE)
def test_a_sensible_bot_beats_the_random_one_in_four_decided_games_of_five(rules, style):
    table, won = NightTable(rules, 2), []
    for seed in range(80):
        lineup = (style, "random") if seed % 2 else ("random", style)
        if winner := table.play(seed, lineup).winner:
            won.append(lineup[list(Team).index(winner)] == style)
    assert sum(won) / len(won) >= 0.8


@pytest.mark.parametrize("style", BOTS)
def test_shuffling_the_hidden_tiles_changes_no_bots_move(rules, style):
    chance, match = Random(0), Match.dealt(rules, 5)
    bots = {team: BOTS[style](Random(1)) for team in Team}
    changed = 0
    while not match.outcome():
        other, team = match.position.copy(), match.position.team
        hidden = [c for c in rules.grid.cells if other.is_face_down(c) and c != other.peeked]
        for cell, source in zip(hidden, chance.sample(hidden, len(hidden)), strict=True):
            other.tiles[cell] = match.position.tiles[source]
        changed += other.tiles != match.position.tiles
        twin = Match(other, lambda: 1)
        assert [twin.view(side) for side in Team] == [match.view(side) for side in Team]
        twins_move = deepcopy(bots[team]).choose(twin.view(team), twin.legal_moves())
        move = bots[team].choose(match.view(team), match.legal_moves())
        assert move == twins_move
        match.push(move)
    assert changed > 20


def test_a_bot_forgets_some_tiles_at_each_sun_and_none_otherwise(rules):
    view = Match.dealt(rules, 1).view(Team.MOTHS)
    memory = Memory(Random(1))
    memory.look(replace(view, seen=dict.fromkeys(rules.grid.cells, "sky")))
    known = []
    for suns in (0, 1, 1, 2):
        memory.look(replace(view, suns=suns))
        known.append(len(memory.tiles))
    assert 60 == known[0] > known[1] == known[2] > known[3] > 0


@pytest.mark.parametrize("style", SENSIBLE)
def test_a_sensible_bot_takes_a_goal_that_it_can_see(play, style):
    match = play(tiles="B1: moon, A2: zapper", pawns="A1: moth", face_up="B1, A2")
    assert BOTS[style](Random(1)).choose(match.view(Team.MOTHS), match.legal_moves()) == Step(0, 1)

"""The books' estimate of a game's length, against the games that bots really play."""

from dataclasses import replace
from itertools import product
from statistics import median

import pytest

from pnp.games.night_bugs.grid import Grid
from pnp.games.night_bugs.play.bot_games import NightTable
from pnp.games.night_bugs.play.bots import SENSIBLE
from pnp.games.night_bugs.play.playing_time import usual_length
from pnp.games.night_bugs.tiles import Team

CHANGES = {
    "none": lambda rules: {},
    "two goals": lambda rules: {"goals_to_win": 2},
    "three rows": lambda rules: {"grid": Grid(3, 10), "mix": rules.mix | {"sky": 4}},
    "two pawns": lambda rules: {"pawns": dict.fromkeys(Team, 2)},
    "five turns": lambda rules: {"turn_limit": 5},
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_estimate_is_within_a_fifth_of_the_bots_median(rules, change):
    rules = replace(rules, **CHANGES[change](rules))
    lineups = enumerate([*product(SENSIBLE, repeat=2)] * 2)
    lengths = [NightTable(rules, 2).play(seed, lineup).length for seed, lineup in lineups]
    assert usual_length(rules) == pytest.approx(median(lengths), rel=0.2)

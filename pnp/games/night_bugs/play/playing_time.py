"""How many turns a game takes, estimated far more quickly than by letting bots play.

A game is taken as a race in which the teams turn up one new tile after another.
"""

from itertools import cycle
from random import Random
from statistics import median

from pnp.games.night_bugs.rules import ENEMY, Rules
from pnp.games.night_bugs.tiles import Effect, Team

# These two are fitted to the sensible bots' games. A test keeps them so.
_TURNS_A_TILE = 1.12
_FIGHT_WOUNDS_A_TILE = 0.2

_WOUNDS_A_PAWN = 2
_TILES_TO_SHUFFLE = 6000
"""A hundred races on the usual field."""


def usual_length(rules: Rules) -> int:
    """About the median number of turns in the sensible bots' games, the same every time."""
    chance, races = Random(0), max(_TILES_TO_SHUFFLE // len(rules.grid.cells), 1)
    tiles = median(_tiles_turned(rules, chance) for _ in range(races))
    return min(round(tiles * _TURNS_A_TILE), rules.turn_limit)


def _tiles_turned(rules: Rules, chance: Random) -> int:
    """Until a team has its goals or no pawns. It takes a goal that the other team turns up too."""
    web = _WOUNDS_A_PAWN * min(rules.web_deadly_up_to / rules.die_sides, 1)
    wounds = {Effect.WOUND: 1, Effect.REMOVE: _WOUNDS_A_PAWN, Effect.WEB: web}
    lives: dict[Team, float] = {team: _WOUNDS_A_PAWN * rules.pawns[team] for team in Team}
    goals = dict.fromkeys(Team, 0)
    for turned, (tile, team) in enumerate(zip(rules.shuffled(chance), cycle(Team)), 1):
        taker = team if rules.is_goal(tile, team) else ENEMY[team]
        goals[taker] += rules.is_goal(tile, taker)
        lives[team] -= wounds.get(rules.effect(tile, team), 0) + _FIGHT_WOUNDS_A_TILE
        if goals[taker] >= rules.goals_to_win or lives[team] <= 0:
            return turned
    return len(rules.grid.cells)

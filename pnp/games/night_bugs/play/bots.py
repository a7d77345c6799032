"""Simulated players. A bot is given its team's view and the legal moves, and nothing else."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Protocol

from pnp.games.night_bugs.grid import Cell
from pnp.games.night_bugs.play.moves import Attack, Enter, Hop, Land, Move, Peek, Step
from pnp.games.night_bugs.play.view import View
from pnp.games.night_bugs.rules import ENEMY
from pnp.games.night_bugs.tiles import Effect, Tile, TileRule

RECALL = 0.6
"""The chance that a bot still knows a face-down tile after each Sun."""
GOAL_RECALL = 0.85
"""The same for a goal, which players take care to remember."""

# What things are worth, with a goal as 1.
_LIFE = 0.2
_KNOWLEDGE = 0.04
_LEAD = 0.04
_EACH_STEP = 0.7
"""What is left of a prize that lies one step further off."""


class Bot(Protocol):
    def choose(self, view: View, moves: Sequence[Move]) -> Move: ...


class RandomBot:
    def __init__(self, chance: Random) -> None:
        self._chance = chance

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        return self._chance.choice(moves)


class Memory:
    """The tiles that a team has seen, less those that Suns have made it forget."""

    def __init__(self, chance: Random) -> None:
        self.tiles: dict[Cell, Tile] = {}
        self._chance = chance
        self._suns = 0

    def look(self, view: View) -> None:
        kinds = view.rules.tiles
        for _ in range(view.suns - self._suns):
            self.tiles = {at: tile for at, tile in self.tiles.items() if self._recalls(kinds[tile])}
        self._suns = view.suns
        self.tiles.update(view.seen)
        for hole in view.holes:
            self.tiles.pop(hole, None)

    def _recalls(self, tile: TileRule) -> bool:
        return self._chance.random() < (GOAL_RECALL if tile.effect is Effect.GOAL else RECALL)


@dataclass(frozen=True)
class Temper:
    zeal: float
    """What a fight is worth for its own sake."""
    cover: float
    """What it is worth to sit on an enemy goal."""
    caution: float
    """What it costs to stop next to an enemy."""


class SensibleBot:
    """Looks one move ahead: takes goals, turns up new tiles, and avoids the hazards it knows."""

    def __init__(self, temper: Temper, chance: Random) -> None:
        self.memory = Memory(chance)
        self._temper = temper
        self._chance = chance

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        self.memory.look(view)
        if len(moves) == 1:
            return moves[0]
        appraisal = _Appraisal(view, self.memory.tiles, self._temper)
        # The jitter only breaks ties.
        return max(moves, key=lambda move: appraisal.worth(move) + self._chance.random() / 1000)


class _Appraisal:
    """What each move seems worth, given what a bot knows."""

    def __init__(self, view: View, known: dict[Cell, Tile], temper: Temper) -> None:
        self.view, self.known, self.temper = view, known, temper
        self.grid = view.rules.grid
        self.goals = view.rules.goals(view.team)
        self.enemy_goals = view.rules.goals(ENEMY[view.team])
        self.unknown = {c for c in self.grid.cells if c not in known and c not in view.holes}

    def worth(self, move: Move) -> float:
        match move:
            case Enter(cell):
                return self._entry(cell)
            case Hop(cell) | Land(cell):
                return self._stop(cell, bool(self.view.flying and self.view.flying.wounded))
            case Step(pawn, cell):
                return self._step(pawn, cell)
            case Peek(pawn, cell):
                return self._peek(pawn, cell)
            case Attack(pawn, cell):
                # An attack ends the turn's moving, so it waits until the move is made.
                return min(self._fight(pawn, cell), _KNOWLEDGE / 10)
        return 0

    def _entry(self, named: Cell) -> float:
        """A good roll may reach a known goal. Else a pawn is marked down: in hand it is safe."""
        sides = self.view.rules.die_sides
        open_goals = (goal for goal in self._goals if goal not in self.view.pawns)
        reach = max((1 - self.grid.distance(named, goal) / sides for goal in open_goals), default=0)
        return max(reach * 0.6, self._gamble[False] * (0.3 if named in self.unknown else 0.2))

    def _step(self, pawn: Cell, cell: Cell) -> float:
        uncovers = self.known.get(pawn) in self.enemy_goals
        leaving = 1.5 * self._danger(pawn) - self.temper.cover * uncovers
        return self._stop(cell, self.view.pawns[pawn].wounded) + leaving

    def _peek(self, pawn: Cell, cell: Cell) -> float:
        """A peek is free, but for ruling out the tile seen."""
        others = (near for near in self.grid.neighbours[pawn] if near != cell)
        free = (c for c in others if c not in self.view.pawns and c not in self.view.holes)
        return max(self._step(pawn, near) for near in free) + _KNOWLEDGE * (cell in self.unknown)

    def _fight(self, pawn: Cell, enemy: Cell) -> float:
        edge = self.view.pawns[enemy].wounded - self.view.pawns[pawn].wounded
        frees = self.known.get(enemy) in self.goals
        at_stake = frees - (self.known.get(pawn) in self.enemy_goals)
        return self._appetite + 0.02 * edge + 0.3 * at_stake

    def _stop(self, cell: Cell, wounded: bool) -> float:
        tile = self.known.get(cell)
        effect = self._effect(tile, wounded) if tile else self._gamble[wounded]
        return effect + self._lure(cell) - self._danger(cell)

    def _danger(self, cell: Cell) -> float:
        """An enemy next door can attack at will, and one a step further by spending its move."""
        nearest = min((self.grid.distance(cell, enemy) for enemy in self._enemies), default=0)
        return self.temper.caution * {1: 1, 2: 0.5}.get(nearest, 0) * (self._appetite < 2 * _LEAD)

    def _effect(self, tile: Tile, wounded: bool) -> float:
        life = _LIFE * (1 if wounded else 2)
        rules = self.view.rules
        match rules.effect(tile, self.view.team):
            case Effect.GOAL:
                return 1
            case Effect.WOUND:
                return -_LIFE
            case Effect.REMOVE:
                return -life
            case Effect.WEB:
                return -life * min(rules.web_deadly_up_to / rules.die_sides, 1)
            case Effect.TURN_BACK:
                return -_KNOWLEDGE
        return self.temper.cover if tile in self.enemy_goals else 0

    def _lure(self, cell: Cell) -> float:
        """The pull of the best thing within a few steps: a goal, a fight, or a tile to turn."""
        pulls = [worth * _EACH_STEP ** self.grid.distance(cell, at) for at, worth in self._prizes]
        if self.unknown.isdisjoint(self.grid.neighbours[cell]):
            nearest = min((self.grid.distance(cell, other) for other in self.unknown), default=1)
        else:
            nearest = 1
        return max([*pulls, _KNOWLEDGE * _EACH_STEP**nearest])

    @cached_property
    def _goals(self) -> list[Cell]:
        return [cell for cell, tile in self.known.items() if tile in self.goals]

    @cached_property
    def _prizes(self) -> list[tuple[Cell, float]]:
        prizes = [(goal, 0.4 if goal in self.view.pawns else 0.8) for goal in self._goals]
        if self._appetite > 0:
            prizes += [(enemy, self._appetite) for enemy in self._enemies]
        return prizes

    @cached_property
    def _enemies(self) -> list[Cell]:
        return [cell for cell, pawn in self.view.pawns.items() if pawn.team is not self.view.team]

    @cached_property
    def _appetite(self) -> float:
        """What an even fight is worth. Trading pawns suits whoever has more of them."""
        view = self.view
        own = len(view.pawns) - len(self._enemies) + view.in_hand[view.team] + bool(view.flying)
        lead = own - len(self._enemies) - view.in_hand[ENEMY[view.team]]
        return self.temper.zeal + _LEAD * lead

    @cached_property
    def _gamble(self) -> tuple[float, float]:
        """The average worth of an unknown tile, to a pawn at full life and to a wounded one."""
        left = Counter(self.view.rules.mix)
        left.subtract(self.known.values())
        for team, taken in self.view.goals.items():
            # A team's kinds of goal are worth the same, so any of them stands for those taken.
            left[self.view.rules.goals(team)[0]] -= taken
        full, wounded = (
            sum(count * self._effect(tile, wounded) for tile, count in left.items())
            / max(left.total(), 1)
            for wounded in (False, True)
        )
        return full + _KNOWLEDGE, wounded + _KNOWLEDGE


BOTS: dict[str, Callable[[Random], Bot]] = {
    "seeker": partial(SensibleBot, Temper(zeal=-0.2, cover=0, caution=0.08)),
    "blocker": partial(SensibleBot, Temper(zeal=-0.07, cover=0.3, caution=0.08)),
    "fighter": partial(SensibleBot, Temper(zeal=0.005, cover=0, caution=0.08)),
    "random": RandomBot,
}
SENSIBLE = [name for name, bot in BOTS.items() if bot is not RandomBot]

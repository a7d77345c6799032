"""What a bot works out from the printed board: distances, and what each pose has in view."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache

from pnp.games.ladro.hexgrid import Cell, neighbours, steps_from
from pnp.games.ladro.house.house import Pose
from pnp.games.ladro.house.senses import Senses

FAR = 10**6
"""The distance to somewhere that can't be reached."""
_WAYS_REMEMBERED = 512

Costs = tuple[tuple[Cell, float], ...]
Tolls = tuple[tuple[frozenset[Cell], float], ...]
"""Areas, and what it costs beyond a step to get into any cell of each."""


class Distances:
    """It remembers what it works out, and none of that depends on any game."""

    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self.house = house = senses.house
        self.exits = frozenset(house.exits)
        ground = house.walkable.union(house.openings)
        self.passages = {
            cell: tuple(other for other in neighbours(cell) if other in ground) for cell in ground
        }
        """Where a thief can step from each cell, with the doors open."""
        self.beside = {loot: tuple(house.floor_beside(loot)) for loot in house.loot}
        """The cells that each piece of loot is taken from."""
        to_exit = steps_from(house.exits, house.walkable)
        self.depth = {
            loot: min(to_exit[cell] for cell in cells) for loot, cells in self.beside.items()
        }
        """The steps from each piece of loot to the nearest exit."""
        self._ground, self._cells = ground, sorted(ground)
        self._numbers = {cell: number for number, cell in enumerate(self._cells)}
        self._onward = [[self._numbers[near] for near in self.passages[at]] for at in self._cells]
        self.earshot = cache(lambda cell, noise: frozenset(senses.earshot(cell, noise)))
        self._doors_in_view = cache(self._doors_that_matter)
        self._views: dict[tuple[Pose, frozenset[Cell]], frozenset[Cell]] = {}
        self.doors_along = cache(self._doors_along)
        self.steps_to = cache(self._steps_to)
        self.view = lru_cache(maxsize=20_000)(self._view)
        self.steps_to_side = cache(self._steps_to_side)
        self.nearest_exit = cache(self._nearest_exit)
        self.way_to = lru_cache(maxsize=_WAYS_REMEMBERED)(self._way_to)

    def _steps_to(self, cell: Cell) -> Mapping[Cell, int]:
        """A sentinel's steps to `cell`, from everywhere that has a way there."""
        return steps_from([cell], self.house.walkable)

    def _steps_to_side(self, start: Cell, cell: Cell) -> int:
        """A sentinel's steps from `start` to the nearest cell beside `cell`."""
        return min(self.steps_to(start).get(near, FAR) for near in self.passages[cell])

    def _nearest_exit(self, cell: Cell) -> Cell:
        return min(self.house.exits, key=lambda way_out: self.steps_to_side(way_out, cell))

    def _view(self, pose: Pose, shut_doors: frozenset[Cell]) -> frozenset[Cell]:
        """What a sentinel sees, if no other stands in its way."""
        key = pose, shut_doors & self._doors_in_view(pose)
        if key not in self._views:
            widest = self._views[pose, frozenset()]
            self._views[key] = frozenset(c for c in widest if self._senses.sees(pose, c, key[1]))
        return self._views[key]

    def _doors_along(self, beat: tuple[Pose, ...]) -> frozenset[Cell]:
        """The doors that change what a sentinel sees, anywhere on its beat."""
        return frozenset().union(*map(self._doors_in_view, beat))

    def _doors_that_matter(self, pose: Pose) -> frozenset[Cell]:
        widest = self._views[pose, frozenset()] = self._senses.view(pose, frozenset())
        crossed = (self._senses.between(pose.cell, cell) for cell in widest)
        return self._senses.shut_doors & frozenset().union(*crossed)

    def _way_to(self, goals: Costs, step: float, tolls: Tolls) -> Mapping[Cell, float]:
        """From each cell, the least that a thief pays to reach a goal, plus that goal's own cost.

        He pays `step` for each cell, and any tolls to get into it. Costs take few values, so cells
        wait in a list for each, by their numbers.
        """
        numbers, onward = self._numbers, self._onward
        fares = [step] * len(onward)
        for area, toll in tolls:
            for cell in area & self._ground:
                fares[numbers[cell]] += toll
        for cell in self.exits.difference(cell for cell, _ in goals):
            fares[numbers[cell]] = FAR
        way: dict[Cell, float] = {}
        cells, is_done = self._cells, [False] * len(onward)
        waiting: dict[float, list[int]] = defaultdict(list)
        for cell, cost in goals:
            waiting[cost].append(numbers[cell])
        while waiting and (cost := min(waiting)) < FAR:
            for number in waiting.pop(cost):
                if not is_done[number]:
                    is_done[number], way[cells[number]] = True, cost
                    waiting[cost + fares[number]] += onward[number]
        return way


@lru_cache(maxsize=16)
def distances_of(senses: Senses) -> Distances:
    return Distances(senses)

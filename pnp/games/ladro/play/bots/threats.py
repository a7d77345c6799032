"""What a thief makes of the sentinels: where they notice him now, and where they might next."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from math import ceil

from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import Pose
from pnp.games.ladro.play.bots.distances import FAR, Distances, Tolls, distances_of
from pnp.games.ladro.play.fights import severity
from pnp.games.ladro.play.position import Position, Sentinel

_OUTRUN = 0.3
"""How bad an alarm that he can outrun is, with a fight as 1."""
_WAIT = 3
"""The AP that he reckons to lose for each cell on his way that is now in view."""

Outlook = Mapping[Cell, tuple[int, Cell]]


class Threats:
    """`fear` is what a fight is worth to him, in AP. With none, he heeds no sentinel at all."""

    def __init__(self, position: Position, fear: float) -> None:
        self.position, self.fear = position, fear
        self.distances = distances_of(position.senses)
        self.sentinels = position.sentinels if fear else ()
        self.seen = self.in_view(position.shut_doors)
        self.loud = self.within_earshot(position.numbers.walk_noise) - self.distances.exits
        """Where he must sneak."""

    def in_view(self, shut_doors: frozenset[Cell]) -> frozenset[Cell]:
        return frozenset().union(
            *[self.distances.view(one.pose, shut_doors) for one in self.sentinels]
        )

    def within_earshot(self, noise: int) -> frozenset[Cell]:
        earshot = self.distances.earshot
        return frozenset().union(*[earshot(one.pose.cell, noise) for one in self.sentinels])

    def hearers(self, source: Cell, noise: int) -> list[Cell]:
        earshot = self.position.senses.earshot(source, noise)
        return [one.cell for one in self.sentinels if one.cell in earshot]

    @property
    def tolls(self) -> Tolls:
        """What cells cost him beyond a walking step."""
        numbers = self.position.numbers
        sneaking = max(numbers.sneak_cost - numbers.walk_cost, 0)
        watched = self.seen - self.distances.exits
        return (self.loud - watched, sneaking), (watched, sneaking + _WAIT)

    def danger(self, cell: Cell, cost: int, way_out: Mapping[Cell, float]) -> float:
        """The worst that can come of spending `cost` and stopping on `cell`. An even fight is 1."""
        steps = 1 + self.position.handed + cost
        sightings = [first[cell] for first in self._outlook if cell in first]
        return self.peril(cell, cost, way_out, [at for after, at in sightings if after <= steps])

    def peril(
        self, cell: Cell, cost: int, way_out: Mapping[Cell, float], alarmed: list[Cell]
    ) -> float:
        """The same for an alarm raised from those cells: roughly, who wins the race to the exit."""
        if not alarmed:
            return 0
        numbers = self.position.numbers
        gap = min(self.distances.steps_to(cell).get(at, FAR) for at in alarmed)
        dashes = ceil(way_out.get(cell, FAR) / numbers.walk_cost / numbers.dash_cells)
        if dashes * numbers.dash_cost > self.position.ap - cost:
            gap -= numbers.chase_cells
        elif dashes <= 1:
            return _OUTRUN
        gained = (dashes - 1) * (numbers.chase_cells - numbers.dash_cells)
        if gap - gained > 1:
            return _OUTRUN
        unspent = max(self.position.ap - cost - numbers.dash_cost, 0)
        return max(severity(numbers, self.position.senses, cell, unspent), _OUTRUN)

    @cached_property
    def _outlook(self) -> list[Outlook]:
        return [outlook(self.distances, one, self.position.shut_doors) for one in self.sentinels]


def outlook(distances: Distances, sentinel: Sentinel, shut_doors: frozenset[Cell]) -> Outlook:
    """For each cell that its patrol shows it: after how many more steps first, and from where."""
    beat = sentinel.beat
    return _outlook(
        distances, beat, sentinel.steps % len(beat), shut_doors & distances.doors_along(beat)
    )


@lru_cache(maxsize=4096)
def _outlook(
    distances: Distances, beat: tuple[Pose, ...], step: int, shut_doors: frozenset[Cell]
) -> Outlook:
    poses = beat[step + 1 :] + beat[: step + 1]
    first: dict[Cell, tuple[int, Cell]] = {}
    for steps, pose in reversed(list(enumerate(poses, 1))):
        first |= dict.fromkeys(distances.view(pose, shut_doors), (steps, pose.cell))
    return first

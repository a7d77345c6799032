"""A thief's next few moves while there is no alarm: every option in reach, weighed in AP."""

import heapq
from collections.abc import Iterator, Mapping
from math import inf
from typing import NamedTuple

from pnp.games.ladro.hexgrid import Cell, neighbours
from pnp.games.ladro.play.bots.distances import FAR
from pnp.games.ladro.play.bots.threats import Threats
from pnp.games.ladro.play.moves import Force, Move, Sneak, Stop, Try, Walk
from pnp.games.ladro.play.referee import doorway_reserve, price

_PASSING = 0.3
"""How much a cell's danger counts where he will have AP to move on."""
_PRIZE = 2
"""What it is worth to him, in AP, to have a lock open now and not only be near it."""
_GRAB = 8
"""What he stakes, in AP, by forcing a lock within earshot: the loot under it, and his turn."""


class _Route(NamedTuple):
    cost: int
    path: tuple[Cell, ...]


class _Option(NamedTuple):
    way: float
    """The AP that it leaves between him and his goal, less those that he can still use."""
    cell: Cell
    last: Move | None
    """What he does on getting there."""
    cost: int
    exposure: float
    """How much the danger of the cell counts."""


class StealthSearch:
    """He goes only where no sentinel that he heeds now sees or hears him.

    `way` gives the AP from each cell to his goal, and `loot` the locks that he will stop for,
    each with the AP by which he is put off it.
    """

    def __init__(
        self,
        threats: Threats,
        way: Mapping[Cell, float],
        way_out: Mapping[Cell, float],
        loot: Mapping[Cell, float],
    ) -> None:
        self.threats, self.position, self.distances = threats, threats.position, threats.distances
        self.way, self.way_out, self.loot = way, way_out, loot
        self.routes = self._routes()

    def best(self) -> list[Move]:
        options = sorted([*self._places(), *self._openings()], key=lambda option: option.way)
        least, chosen = inf, options[0]
        for option in options:
            if option.way >= least:
                break
            stake = self.threats.fear * option.exposure
            risk = stake and stake * self.threats.danger(option.cell, option.cost, self.way_out)
            if option.way + risk < least:
                least, chosen = option.way + risk, option
        path = self.routes[chosen.cell].path
        steps = [Sneak(cell) if cell in self.threats.loud else Walk(cell) for cell in path]
        return [*steps, chosen.last] if chosen.last else [*steps]

    def _routes(self) -> dict[Cell, _Route]:
        """The cheapest way to every cell that he can reach this turn without opening anything."""
        position, numbers, exits = self.position, self.position.numbers, self.distances.exits
        assert position.thief
        noticed = self.threats.seen | self.threats.within_earshot(numbers.sneak_noise)
        barred = (noticed - exits) | position.shut_doors | position.guarded
        spare = dict.fromkeys(position.house.doors, doorway_reserve(numbers))
        routes = {position.thief: _Route(0, ())}
        queue = [(0, position.thief)]
        while queue:
            spent, cell = heapq.heappop(queue)
            for other in () if cell in exits and spent else self.distances.passages[cell]:
                # A cell costs the same from every side, so the first way there is the best.
                if other in routes or other in barred:
                    continue
                cost = numbers.sneak_cost if other in self.threats.loud else numbers.walk_cost
                if spent + cost + spare.get(other, 0) <= position.ap:
                    routes[other] = _Route(spent + cost, (*routes[cell].path, other))
                    heapq.heappush(queue, (spent + cost, other))
        return routes

    def _places(self) -> Iterator[_Option]:
        """Leaving, picking up dropped loot, and every cell to end the turn on."""
        position = self.position
        for cell, (cost, path) in self.routes.items():
            way = self.way.get(cell, FAR)
            if path and not way:
                yield _Option(cost - position.ap, cell, None, cost, 0)
            elif cell in self.distances.exits:
                # He came in by it, and has yet to step off. Any other exit would end his errand.
                if not path:
                    yield _Option(way or 2 * position.numbers.walk_cost, cell, Stop(), cost, 1)
            elif cell not in position.house.doors:
                yield _Option(way, cell, Stop(), cost, 1)

    def _openings(self) -> Iterator[_Option]:
        position, routes = self.position, self.routes
        for door in sorted(position.shut_doors):
            onward = self.way.get(door, FAR)
            before = [c for c in neighbours(door) if c in routes and self.way.get(c, 0) > onward]
            exposed = self.threats.in_view(position.shut_doors - {door}) if before else frozenset()
            for cell in before:
                if cell not in exposed:
                    yield from self._open(door, cell, onward + position.numbers.walk_cost)
        for loot in sorted(position.locks.intersection(self.loot)):
            for cell in self.distances.beside[loot]:
                if cell in routes:
                    yield from self._open(loot, cell, self.loot[loot] - _PRIZE)

    def _open(self, shut: Cell, cell: Cell, onward: float) -> Iterator[_Option]:
        """Forcing if he can afford the AP and the noise, else trying, else a smash and grab."""
        position, numbers = self.position, self.position.numbers
        spent = self.routes[cell].cost
        left, forcing = position.ap - spent, price(position, Force(shut))
        is_closed = shut in position.known_closed
        hearers = self.threats.hearers(shut, max(numbers.force_noise, numbers.try_noise))
        cost = forcing if is_closed else numbers.try_cost
        way, exposure = onward + cost - left, _PASSING if left > forcing else 1
        if left >= forcing and not hearers:
            yield _Option(way, cell, Force(shut), spent + cost, exposure)
        elif left >= cost and not is_closed and not self.threats.hearers(shut, numbers.try_noise):
            yield _Option(way, cell, Try(shut), spent + cost, exposure)
        elif left >= forcing and shut in self.loot:
            peril = self.threats.peril(cell, spent + forcing, self.way_out, hearers)
            stake = self.threats.fear + _GRAB
            yield _Option(onward + stake * peril, cell, Force(shut), spent + cost, 0)

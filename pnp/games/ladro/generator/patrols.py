"""Patrols with a reason: round a screen or a pillar, or from one room's middle to another's."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random

from pnp.games.ladro.generator import messages
from pnp.games.ladro.generator.fittings import Site, middle_of
from pnp.games.ladro.generator.floor_plans import Room, UnfitError, around
from pnp.games.ladro.hexgrid import Cell, neighbours, run
from pnp.games.ladro.house.house import House, Kind, Patrol, Pose, Way
from pnp.games.ladro.house.house_warnings import BRIEF_PATROL
from pnp.games.ladro.house.senses import Senses

COLOURS = messages.text("patrol-names")
"""Each is a name that the board draws in that colour."""
_LONGEST = 16


def lay_routes(site: Site, kept: Sequence[Patrol], count: int) -> list[Patrol]:
    """Up to `count` patrols that never cross, through as many rooms as they can. None has slots."""
    patrols, chance = list(kept), site.chance
    names = [name for name in COLOURS["en"].split() if all(name != patrol.name for patrol in kept)]
    free = site.of(Kind.FLOOR, Kind.DOOR).difference(*(patrol.route for patrol in kept))
    for island in site.islands[:1]:
        if (loop := _circuit(island, free)) and names and chance.random() < 0.6:
            patrols.append(Patrol(names.pop(0), loop, True, {}))
            free -= set(loop)
    while len(patrols) < count and names:
        walked = {cell for patrol in patrols for cell in patrol.route}
        unvisited = [room for room in site.plan.rooms if room.isdisjoint(walked)]
        worth = {
            route: sum(not room.isdisjoint(route) for room in unvisited) + chance.random()
            for route in _errands(site, unvisited, free)
        }
        if not worth:
            break
        route = max(worth, key=worth.__getitem__)
        patrols.append(Patrol(names.pop(0), route, False, {}))
        free -= set(route)
    if len(patrols) < min(count, 3 if len(site.plan.rooms) > 5 else 2):
        raise UnfitError
    return patrols


def _circuit(island: Room, free: Room) -> tuple[Cell, ...]:
    ring = around(island) - island
    if not ring <= free:
        return ()
    route = [min(ring)]
    while onward := sorted(ring.intersection(neighbours(route[-1])).difference(route)):
        route.append(onward[0])
    return tuple(route) if len(route) == len(ring) else ()


def _errands(site: Site, unvisited: list[Room], free: Room) -> Iterator[tuple[Cell, ...]]:
    """The routes between the middles of two rooms, of which one at least has no patrol yet."""
    floor = free & site.of(Kind.FLOOR)
    posts = {middle_of(room, room & floor): room for room in site.plan.rooms if room & floor}
    tolls = {cell: 0 if floor.issuperset(neighbours(cell)) else 1 for cell in free}
    routes = {post: _straightest(post, tolls) for post in posts}
    for one, other in combinations(posts, 2):
        route = routes[one].get(other, ())
        if len(route) >= BRIEF_PATROL and (posts[one] in unvisited or posts[other] in unvisited):
            yield route


def _straightest(start: Cell, tolls: Mapping[Cell, int]) -> dict[Cell, tuple[Cell, ...]]:
    """A route to each cell in reach that is short, turns seldom and keeps off the walls."""
    routes: dict[Cell, tuple[Cell, ...]] = {}
    queue: list[tuple[int, int, tuple[Cell, ...]]] = [(0, -1, (start,))]
    while queue:
        cost, heading, route = heapq.heappop(queue)
        if routes.setdefault(route[-1], route) is not route or len(route) == _LONGEST:
            continue
        for side, cell in enumerate(neighbours(route[-1])):
            if cell in tolls and cell not in routes:
                onward = 6 if cell.column == route[-1].column else side
                step = 3 + tolls[cell] + 2 * (onward != heading)
                heapq.heappush(queue, (cost + step, onward, (*route, cell)))
    return routes


def post_sentinels(house: House, slots: int, chance: Random) -> House:
    """With a start slot on each patrol and `slots` or so in all, none of which sees an entry."""
    senses, patrols = Senses(house), []
    for number, patrol in enumerate(house.patrols):
        wanted = len(range(number, max(slots, len(house.patrols)), len(house.patrols)))
        starts = dict(patrol.starts)
        cells = patrol.two_way_cells
        for cell in chance.sample(cells, len(cells)):
            if len(starts) >= wanted or cell not in house.floor or cell in around(starts):
                continue
            poses = {way: Pose(cell, patrol.facing(cell, way)) for way in Way}
            if ways := tuple(
                way
                for way, pose in poses.items()
                if not any(senses.sees(pose, entry, senses.shut_doors) for entry in house.entries)
            ):
                starts[cell] = ways
        if not starts:
            raise UnfitError
        patrols.append(replace(patrol, starts=dict(sorted(starts.items()))))
    return replace(house, patrols=tuple(patrols))


def waypoints(patrol: Patrol) -> list[Cell]:
    """The cells where a route turns, which is how a file gives it."""
    route = (*patrol.route, patrol.route[0]) if patrol.is_loop else patrol.route
    turns = [0]
    while (last := turns[-1]) < len(route) - 1:
        ends = range(len(route) - 1, last, -1)
        turns.append(next(n for n in ends if run(route[last], route[n]) == route[last : n + 1]))
    return [route[n] for n in (turns[:-1] if patrol.is_loop else turns)]

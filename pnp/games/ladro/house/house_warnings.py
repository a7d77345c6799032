"""What makes a legal house play badly. Each of these is a warning."""

import heapq
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from typing import NamedTuple

from pnp.games.ladro.hexgrid import Cell, neighbours, regions, steps_from
from pnp.games.ladro.house.faults import Flaw, cell_names, flaw, kind_name
from pnp.games.ladro.house.house import House, Kind, Patrol, Pose
from pnp.games.ladro.house.house_map import quoted
from pnp.games.ladro.house.senses import Senses
from pnp.games.ladro.stock import Numbers, Stock, choice_text

BRIEF_PATROL = 6
"""A patrol of fewer cells is too short."""
REFUGE_STEPS = 6
FARTHEST_EXIT = 15
EASY_THEFT = 7
"""In action points."""
SHORT_DETOUR = 5
_MOST_PATROLS_COMPARED = 40
_MOST_WATCHERS_NAMED = 6


def on_plan(house: House, stock: Stock) -> Iterator[Flaw]:
    """What shows on the map alone."""
    count = len(house.loot)
    unfit = [choice for choice in stock.choices if count not in stock.cells_for(choice)]
    enough = stock.cells_for(stock.choices[-1]).start
    if unfit and count in stock.loot_cells:
        example = choice_text(unfit[0])
        yield flaw("few-loot-cells", house.loot, count=count, example=example, enough=enough)
    if house.doors and len(house.doors) == stock.locked_doors:
        yield flaw("all-doors-locked", house.doors)
    for cell in _inner_openings(house):
        yield flaw("inner-opening", [cell], kind=kind_name(house.kind(cell)))
    for cell in house.rooms:
        if cell not in house.floor:
            yield flaw("stray-room", [cell], kind=kind_name(house.kind(cell)))


def on_exits(house: House) -> Iterator[Flaw]:
    if len(house.exits) == 1:
        yield flaw("single-exit", house.exits)


def on_patrols(patrols: list[Patrol], idle: Container[str]) -> Iterator[Flaw]:
    """What shows on sound routes alone. `idle` names those written without a start slot."""
    for patrol in patrols:
        name, route = quoted(patrol.name), patrol.route
        if patrol.name in idle:
            yield flaw("idle-patrol", route, patrol=name, example=str(route[1]))
        if len(route) < BRIEF_PATROL:
            yield flaw("short-patrol", route, patrol=name, count=len(route), least=BRIEF_PATROL)
    for one, other in combinations(patrols[:_MOST_PATROLS_COMPARED], 2):
        if shared := sorted(set(one.route).intersection(other.route)):
            yield flaw("crossing-patrols", shared, one=quoted(one.name), other=quoted(other.name))


def on_play(house: House, numbers: Numbers) -> Iterator[Flaw]:
    """What shows by walking a soundly built house, and by looking and listening on patrol."""
    # An opening in the wrong place has its own warning, and would set off most of these.
    inner = _inner_openings(house)
    entries = {cell: cost for cell, cost in house.entries.items() if cell not in inner}
    yield from _watched_entries(replace(house, entries=entries))
    exits = tuple(cell for cell in house.exits if cell not in inner)
    yield from easy_loot(replace(house, entries=entries, exits=exits), numbers)
    yield from _placing_of_loot(house, numbers)
    yield from _needless_doors(house)


def _inner_openings(house: House) -> list[Cell]:
    return [cell for cell in house.openings if not house.is_outer(cell)]


def _watched_entries(house: House) -> Iterator[Flaw]:
    senses = Senses(house)
    poses = [
        Pose(cell, patrol.facing(cell, way))
        for cell, patrol in house.slots.items()
        for way in patrol.starts[cell]
    ]
    for entry in house.entries:
        watchers = islice(senses.watchers(poses, entry), _MOST_WATCHERS_NAMED)
        if slots := sorted({pose.cell for pose in watchers}):
            yield flaw("watched-entry", [entry, *slots], slots=cell_names(slots))


def _placing_of_loot(house: House, numbers: Numbers) -> Iterator[Flaw]:
    """Steps are the thief's, from the floor beside the loot, with the doors open."""
    # A patrol with no start is warned about once; its rooms don't count as unguarded too.
    patrols = tuple(patrol.manned() for patrol in house.patrols)
    senses = Senses(replace(house, patrols=patrols))
    is_seen = cache(senses.ever_seen)
    patrolled = {cell for patrol in patrols for cell in patrol.route}
    to_exit = steps_from(house.exits, house.walkable)
    exposed, unguarded, remote = [], [], {}
    for loot in house.loot:
        beside = house.floor_beside(loot)
        if not (distances := [to_exit[cell] for cell in beside if cell in to_exit]):
            continue
        near = steps_from(beside, house.walkable, REFUGE_STEPS)
        if min(distances) > REFUGE_STEPS and all(map(is_seen, house.floor.intersection(near))):
            exposed.append(loot)
        is_heard = not patrolled.isdisjoint(senses.earshot(loot, numbers.force_noise))
        if not is_heard and not any(map(is_seen, beside)):
            unguarded.append(loot)
        if min(distances) > FARTHEST_EXIT:
            remote[loot] = min(distances)
    if exposed:
        yield flaw("exposed-loot", exposed, steps=REFUGE_STEPS)
    if unguarded:
        yield flaw("unguarded-loot", unguarded, noise=numbers.force_noise)
    if remote:
        yield flaw("remote-loot", remote, steps=list(remote.values()), most=FARTHEST_EXIT)


class _Raid(NamedTuple):
    """A thief who meets only open locks, unlocked doors and no sentinel."""

    spent: int
    cell: Cell
    taken: tuple[Cell, ...]
    opened: tuple[Cell, ...]
    entry: Cell


def easy_loot(house: House, numbers: Numbers) -> Iterator[Flaw]:
    queue = sorted(_Raid(cost, entry, (), (), entry) for entry, cost in house.entries.items())
    visited = set()
    cheapest: dict[Cell, _Raid] = {}
    while queue and (raid := heapq.heappop(queue)).spent <= EASY_THEFT:
        if (state := (raid.cell, raid.taken, raid.opened)) in visited:
            continue
        visited.add(state)
        if raid.taken and raid.cell in house.exits:
            cheapest.setdefault(raid.taken[0], raid)
            continue
        for onward in _moves(house, numbers, raid):
            heapq.heappush(queue, onward)
    if cheapest:
        raid = next(iter(cheapest.values()))
        entry, way_out = str(raid.entry), str(raid.cell)
        facts = {"cost": raid.spent, "entry": entry, "exit": way_out, "most": EASY_THEFT}
        yield flaw("easy-loot", cheapest, [raid.entry], **facts)


def _moves(house: House, numbers: Numbers, raid: _Raid) -> Iterator[_Raid]:
    tried, walked = raid.spent + numbers.try_cost, raid.spent + numbers.walk_cost
    for cell in neighbours(raid.cell):
        kind = house.kind(cell)
        if kind is Kind.LOOT:
            if raid.cell in house.floor and not raid.taken:
                yield raid._replace(spent=tried, taken=(cell,))
        elif kind is Kind.DOOR and cell not in raid.opened:
            yield raid._replace(spent=tried, opened=(*raid.opened, cell))
        elif cell in house.walkable or (raid.taken and cell in house.exits):
            yield raid._replace(spent=walked, cell=cell)


def _needless_doors(house: House) -> Iterator[Flaw]:
    needless = {}
    for door in house.doors:
        one_side, other_side = regions(house.floor_beside(door))
        steps = steps_from(one_side, house.walkable - {door}, SHORT_DETOUR)
        if detours := [steps[cell] for cell in other_side if cell in steps]:
            needless[door] = min(detours)
    if needless:
        yield flaw("needless-door", needless, steps=max(needless.values()), most=SHORT_DETOUR)

"""Putting doors, windows, pillars and loot into a floor plan, where a builder would."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import dist
from random import Random
from statistics import fmean

from pnp.games.ladro.generator.floor_plans import FloorPlan, Room, UnfitError, around, block
from pnp.games.ladro.hexgrid import Cell, centre, distance, neighbours, regions, steps_from
from pnp.games.ladro.house.house import House, Kind
from pnp.games.ladro.house.house_warnings import SHORT_DETOUR

_DEEPEST_LOOT = 6
"""The most steps from loot to an exit. Thieves seldom get to what lies deeper."""
_MOST_ISLANDS = 4


@dataclass(frozen=True)
class Leaning:
    """How kind to thieves a design tries to be."""

    exits: float
    """The share of windows that are exits too."""
    entry_costs: tuple[int, ...]
    loot_beyond_the_least: tuple[int, ...]
    pillars: float
    """The chance of one in a room that has the space."""


def middle_of(cells: Collection[Cell], among: Iterable[Cell]) -> Cell:
    """The one of `among` that is nearest to the middle of `cells`."""
    middle = [fmean(axis) for axis in zip(*map(centre, sorted(cells)), strict=True)]
    return min(sorted(among), key=lambda cell: round(dist(centre(cell), middle), 6))


class Site:
    """A house while it is being built."""

    def __init__(self, plan: FloorPlan, leaning: Leaning, chance: Random) -> None:
        self.plan, self.leaning, self.chance = plan, leaning, chance
        self.room_at = {cell: n for n, room in enumerate(plan.rooms) for cell in room}
        self.cells = dict.fromkeys(
            sorted(block(range(plan.rows), range(plan.columns))), Kind.OUTSIDE
        )
        self.cells |= dict.fromkeys(plan.built, Kind.WALL) | dict.fromkeys(self.room_at, Kind.FLOOR)
        self.entries: dict[Cell, int] = {}
        self.exits: set[Cell] = set()
        self.fixed = around(cell for room in plan.kept for cell in room)
        """The kept rooms and their walls."""
        self.islands: list[Room] = []
        """The pillars and screens that stand free, for a patrol to walk round."""

    def of(self, *kinds: Kind) -> Room:
        return frozenset(cell for cell, kind in self.cells.items() if kind in kinds)

    def copy_kept(self, house: House) -> None:
        self.cells |= {cell: kind for cell, kind in house.cells.items() if cell in self.fixed}
        self.entries = {cell: cost for cell, cost in house.entries.items() if cell in self.fixed}
        self.exits = set(self.fixed.intersection(house.exits))

    def _rooms_beside(self, cell: Cell) -> tuple[int, ...]:
        return tuple(sorted({self.room_at[at] for at in neighbours(cell) if at in self.room_at}))

    def _is_outer(self, cell: Cell) -> bool:
        return not self.plan.built.issuperset(neighbours(cell))

    def _is_plain_wall(self, cell: Cell) -> bool:
        """Whether a wall runs through the cell, with no junction or corner."""
        sides = [n for n, near in enumerate(neighbours(cell)) if self.cells.get(near) is Kind.WALL]
        ends = [neighbours(cell)[side] for side in sides]
        return len(ends) == 2 and (sides[1] - sides[0] == 3 or ends[0].column == ends[1].column)

    def hang_doors(self, allowed: range) -> None:
        """Into the hall where it can, then until all rooms are joined, then a few short cuts."""
        shared: dict[tuple[int, ...], list[Cell]] = defaultdict(list)
        for cell in sorted(self.of(Kind.WALL) - self.fixed):
            pair = self._rooms_beside(cell)
            if len(pair) == 2 and not self._is_outer(cell) and self._is_plain_wall(cell):
                shared[pair].append(cell)
        pairs = self.chance.sample(list(shared), len(shared))
        pairs.sort(key=lambda pair: self.plan.rooms[pair[0]] != self.plan.hall)
        for is_short_cut in (False, True):
            for pair in pairs:
                wall = shared[pair]
                door = middle_of(wall, self.chance.sample(wall, min(len(wall), 3)))
                walkable, doors = self.of(Kind.FLOOR, Kind.DOOR), self.of(Kind.DOOR)
                sides = regions(walkable.intersection(neighbours(door)))
                if door in around(doors) or len(sides) != 2 or len(doors) == allowed[-1]:
                    continue
                steps = steps_from(sides[0], walkable)
                detour = min((steps[cell] for cell in sides[1] if cell in steps), default=None)
                is_wanted = len(doors) < allowed.start or self.chance.random() < 0.6
                if detour is None or (is_short_cut and detour > SHORT_DETOUR and is_wanted):
                    self.cells[door] = Kind.DOOR
        if (
            len(self.of(Kind.DOOR)) not in allowed
            or len(regions(self.of(Kind.FLOOR, Kind.DOOR))) > 1
        ):
            raise UnfitError

    def open_walls(self, most_cost: int) -> None:
        """A street door or two in the largest room, and a window in most of the others."""
        rooms = self.plan.new_rooms
        front = self.plan.hall or max(rooms, key=len, default=frozenset())
        # A closed court is no way out.
        unbuilt = around(self.cells) - self.plan.built
        grounds = frozenset(steps_from(unbuilt.difference(self.cells), unbuilt))
        for room in [front, *rooms]:
            openings = self.of(Kind.ENTRY, Kind.EXIT)
            spots = [
                cell
                for cell in sorted(around(room) & self.of(Kind.WALL) - self.fixed)
                if self._is_outer(cell)
                and self._is_plain_wall(cell)
                and len(self._rooms_beside(cell)) == 1
                and all(distance(cell, other) > 3 for other in openings)
            ]
            if not spots:
                continue
            wall = self.chance.choice(regions(spots))
            cell = middle_of(wall, wall)
            leads_away = not grounds.isdisjoint(neighbours(cell))
            if leads_away and room == front and (not self.exits or self.chance.random() < 0.6):
                self.cells[cell] = Kind.EXIT
                self.exits.add(cell)
                continue
            self.cells[cell] = Kind.ENTRY
            self.entries[cell] = min(self.chance.choice(self.leaning.entry_costs), most_cost)
            steps = steps_from(self.exits, self.of(Kind.FLOOR, Kind.DOOR) | {cell})
            is_remote = steps.get(cell, 0) > _DEEPEST_LOOT + 3
            if leads_away and (is_remote or self.chance.random() < self.leaning.exits):
                self.exits.add(cell)

    def raise_pillars(self) -> None:
        """A screen down the middle of the hall, and a pillar in a few of the larger rooms."""
        plan = self.plan
        for room in sorted(plan.rooms, key=lambda room: (room != plan.hall, -len(room))):
            free = room - self.fixed - around(self.of(Kind.DOOR, Kind.ENTRY, Kind.EXIT))
            spots = [cell for cell in sorted(free) if room.issuperset(neighbours(cell))]
            has_space = len(room) >= 12 and len(self.islands) < _MOST_ISLANDS
            is_wanted = has_space and self.chance.random() < self.leaning.pillars
            if spots and (is_wanted or room == plan.hall):
                row, column = first = middle_of(room, spots)
                length = self.chance.randint(1, 4) if len(room) >= 18 else 1
                screen = block([row], range(column - length // 2, plan.columns)[:length])
                island = frozenset(steps_from([first], screen.intersection(spots)))
                self.cells |= dict.fromkeys(island, Kind.WALL)
                self.islands.append(island)

    def hide_loot(self, count: int, routes: Room, among: Room) -> None:
        """In corners, a room at a time, out of the way of doors, windows and patrols."""
        depth = steps_from(self.exits, self.of(Kind.FLOOR, Kind.DOOR), _DEEPEST_LOOT + 1)
        barred = routes | self.fixed | around(self.of(Kind.DOOR, Kind.ENTRY, Kind.EXIT))
        walls = self.of(Kind.WALL)
        snugness = {
            cell: len(walls.intersection(neighbours(cell))) + 1.5 * self.chance.random()
            for cell in sorted(among.intersection(depth) & self.of(Kind.FLOOR) - barred)
        }
        while len(loot := self.of(Kind.LOOT)) < count:
            held = [len(room & loot) + 1.5 * (room == self.plan.hall) for room in self.plan.rooms]
            floor, crowded = self.of(Kind.FLOOR), around(loot)
            spots = {
                cell: snug - 2 * held[self.room_at[cell]]
                for cell, snug in snugness.items()
                if snug >= 2
                and cell not in crowded
                and len(regions(floor.intersection(neighbours(cell)))) == 1
            }
            if not spots:
                raise UnfitError
            self.cells[max(spots, key=spots.__getitem__)] = Kind.LOOT
        smaller = sorted(self.plan.new_rooms, key=len, reverse=True)[1:]
        if any(room.isdisjoint(loot) and room != self.plan.hall for room in smaller):
            raise UnfitError

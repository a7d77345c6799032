"""A house: its cells, its ways in and out, and its patrols."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from pnp.core.language import Text
from pnp.games.ladro.hexgrid import Cell, Direction, direction, neighbours


class Kind(Enum):
    """What a cell is. The value is its symbol on a map, where an entry shows its cost instead."""

    FLOOR = "."
    WALL = "#"
    OUTSIDE = "-"
    DOOR = "+"
    LOOT = "$"
    ENTRY = "1"
    EXIT = "X"
    """An exit only. An entry that is an exit too stays an ENTRY, and is in `House.exits`."""


class Way(StrEnum):
    """Along a patrol in the order of its waypoints, or against it."""

    FORWARD = "forward"
    BACKWARD = "backward"


class Pose(NamedTuple):
    """Where a sentinel stands, and the side that it faces."""

    cell: Cell
    facing: Direction


@dataclass(frozen=True)
class Patrol:
    """A route for sentinels. Even in a faulty house, each of its cells touches the next."""

    name: str
    route: tuple[Cell, ...]
    """Every cell once, going forward. A loop's last cell touches its first."""
    is_loop: bool
    starts: Mapping[Cell, tuple[Way, ...]] = field(hash=False)
    """The start slots, all on the route, and the ways that a sentinel may face on each."""

    def beat(self, cell: Cell, way: Way) -> tuple[Pose, ...]:
        """The poses of a sentinel that sets off from `cell`, one a step, until they repeat.

        The first is its pose on `cell`. It always faces the next cell, so on reaching the end
        of a line it has already turned round.
        """
        first, poses = self._lap(way).index(cell), self._laps[way]
        return poses[first:] + poses[:first]

    @cached_property
    def _laps(self) -> dict[Way, tuple[Pose, ...]]:
        steps = {way: pairwise(self._lap(way) + self._lap(way)[:1]) for way in Way}
        return {way: tuple(Pose(a, direction(a, b)) for a, b in steps[way]) for way in Way}

    def facing(self, cell: Cell, way: Way) -> Direction:
        """The side that a sentinel faces as it sets off from `cell`."""
        lap = self._lap(way)
        return direction(cell, lap[(lap.index(cell) + 1) % len(lap)])

    def manned(self) -> "Patrol":
        """Itself or, if it has no start slot yet, walked forward from its first cell."""
        return self if self.starts else replace(self, starts={self.route[0]: (Way.FORWARD,)})

    @property
    def two_way_cells(self) -> tuple[Cell, ...]:
        """Those that a sentinel can set off from either way: all but the ends of a line."""
        return self.route if self.is_loop else self.route[1:-1]

    def _lap(self, way: Way) -> tuple[Cell, ...]:
        route = self.route if way is Way.FORWARD else self.route[::-1]
        return route if self.is_loop else route + route[-2:0:-1]

    @cached_property
    def poses(self) -> tuple[Pose, ...]:
        """Every pose that a sentinel from one of the start slots comes to take."""
        setting_off = {way: cell for cell, ways in self.starts.items() for way in ways}
        beats = (self.beat(cell, way) for way, cell in setting_off.items())
        return tuple(dict.fromkeys(pose for beat in beats for pose in beat))


@dataclass(frozen=True)
class House:
    """A floor plan. Every cell named in it is on its map, and collections are in reading order."""

    name: Text
    cells: Mapping[Cell, Kind] = field(hash=False)
    """The whole map, outside cells included."""
    entries: Mapping[Cell, int] = field(hash=False)
    """What it costs to come in by each."""
    exits: tuple[Cell, ...]
    """The `X` cells, and the entries that are exits too."""
    patrols: tuple[Patrol, ...]
    rooms: Mapping[Cell, Text] = field(default_factory=dict, hash=False)
    """Names to print, each at a cell."""

    def kind(self, cell: Cell) -> Kind:
        """What is at `cell`. Everything off the map is outside."""
        return self.cells.get(cell, Kind.OUTSIDE)

    def cells_of(self, *kinds: Kind) -> tuple[Cell, ...]:
        return tuple(cell for cell, kind in self.cells.items() if kind in kinds)

    def floor_beside(self, cell: Cell) -> list[Cell]:
        return sorted(self.floor.intersection(neighbours(cell)))

    def is_outer(self, cell: Cell) -> bool:
        """Whether it touches the outside."""
        return Kind.OUTSIDE in map(self.kind, neighbours(cell))

    @cached_property
    def rows(self) -> int:
        return max((cell.row + 1 for cell in self.cells), default=0)

    @cached_property
    def columns(self) -> int:
        return max((cell.column + 1 for cell in self.cells), default=0)

    @cached_property
    def loot(self) -> tuple[Cell, ...]:
        return self.cells_of(Kind.LOOT)

    @cached_property
    def doors(self) -> tuple[Cell, ...]:
        return self.cells_of(Kind.DOOR)

    @cached_property
    def openings(self) -> tuple[Cell, ...]:
        """The entries and the exits."""
        return self.cells_of(Kind.ENTRY, Kind.EXIT)

    @cached_property
    def floor(self) -> frozenset[Cell]:
        return frozenset(self.cells_of(Kind.FLOOR))

    @cached_property
    def walkable(self) -> frozenset[Cell]:
        """Floor and doors: where a sentinel may go. A thief may also step on the openings."""
        return self.floor.union(self.doors)

    @cached_property
    def slots(self) -> Mapping[Cell, Patrol]:
        """Every start slot, and the patrol that it is on."""
        return {cell: patrol for patrol in self.patrols for cell in patrol.starts}

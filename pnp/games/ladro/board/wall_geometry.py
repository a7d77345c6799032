"""Turning wall cells into straight walls.

A row of hexes has a straight band inside it, and so has a diagonal, and even a zigzag column:
the half of each cell that it shares with the cells above and below. Those bands are the walls
as drawn. The corners of the cells that are left over still block sight, and are the skirting.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from pnp.core.paths import between, merged
from pnp.core.shapes import Point
from pnp.core.units import Box
from pnp.games.ladro.board.geometry import (
    CELL,
    SIDE,
    Polygon,
    ahead,
    bearing,
    centre,
    hexagon,
    rectangle,
)
from pnp.games.ladro.hexgrid import Cell, Direction, neighbours
from pnp.games.ladro.house.house import House, Kind

E, SE, SW, W, NW, NE = Direction


class Half(NamedTuple):
    """The left or the right of a cell, by the sides that it has."""

    sign: int
    up: Direction
    out: Direction
    down: Direction


LEFT, RIGHT = Half(-1, NW, W, SW), Half(1, NE, E, SE)
_OTHER = {LEFT: RIGHT, RIGHT: LEFT}
_DIAGONALS = ((NW, SE), (NE, SW))


@dataclass(frozen=True)
class Span:
    """The gap that a door or a window leaves in a wall."""

    middle: Point
    across: float
    """The bearing through the gap, square to the wall."""
    length: float
    thickness: float


class Walls:
    """The walls of one house."""

    def __init__(self, house: House) -> None:
        self.house = house
        self.walls = house.cells_of(Kind.WALL)
        # Doors and windows carry the line of a wall on.
        solid = {*self.walls, *house.doors, *house.openings}
        self._links = {
            cell: {side for side in Direction if neighbours(cell)[side] in solid} for cell in solid
        }
        """For each of those cells, the sides on which it meets another."""

    @cached_property
    def masses(self) -> dict[Cell, list[Polygon]]:
        """The pieces of each wall cell, which merge with those of its neighbours."""
        return {cell: self._pieces(cell) for cell in self.walls}

    @cached_property
    def pieces(self) -> list[Polygon]:
        return [piece for mass in self.masses.values() for piece in mass]

    @cached_property
    def outline(self) -> list[list[Point]]:
        """The faces of the walls, as rings without the joints between pieces."""
        return merged(self.pieces)

    @cached_property
    def footprint(self) -> list[Box]:
        """A box round the built part of each cell."""
        walls = [[point for piece in mass for point in piece] for mass in self.masses.values()]
        indoors = self.house.cells_of(Kind.FLOOR, Kind.LOOT, Kind.DOOR)
        return [Box.around_points(points) for points in (*walls, *map(hexagon, indoors))]

    @cached_property
    def skirting(self) -> list[Polygon]:
        """The sixths of wall cells that face indoors."""
        wedges: list[Polygon] = []
        for cell in self.walls:
            corners = hexagon(cell)
            kinds = [self.house.kind(neighbour) for neighbour in neighbours(cell)]
            for side, neighbour in enumerate(neighbours(cell)):
                near = (-1, 0, 1) if neighbour in self._links else (0,)
                if all(kinds[(side + turn) % 6] is not Kind.OUTSIDE for turn in near):
                    wedges.append([centre(cell), corners[side], corners[(side + 1) % 6]])
        return wedges

    @cached_property
    def niches(self) -> list[tuple[Cell, Half]]:
        """The half cells that stick out from a wall into a room: room for an armchair."""
        return [
            (cell, half)
            for cell in self.walls
            for half in (LEFT, RIGHT)
            if self._links[cell]
            and not self._is_mitred(cell)
            and not self._is_built(cell, half)
            and self.house.kind(neighbours(cell)[half.out]) in (Kind.FLOOR, Kind.LOOT)
        ]

    def span(self, cell: Cell) -> Span | None:
        """The gap at a door or an opening. None where it has no wall on two sides."""
        links = self._links[cell]
        upright = ((NE, SE), (NW, SW))
        bends = [(a, b) for a, b in combinations(Direction, 2) if b - a in (2, 4)]
        ranked = (*_DIAGONALS, *upright) if self._is_slanted(cell) else (*upright, *_DIAGONALS)
        for jambs in ((W, E), *ranked, *bends):
            if links.issuperset(jambs):
                start, end = (ahead(centre(cell), side.degrees, CELL / 2) for side in jambs)
                thickness = CELL / 2 if jambs in upright else SIDE
                across = bearing(start, end) - 90
                return Span(between(start, end), across, math.dist(start, end), thickness)
        return None

    def _is_slanted(self, cell: Cell) -> bool:
        """Whether the cell is part of a thin diagonal wall, or is where one joins another wall."""
        links = self._links[cell]
        return not links & {E, W} and any(
            links.issuperset(ends)
            and any(
                self._links[other] == set(ends)
                for other in (cell, *(neighbours(cell)[end] for end in ends))
            )
            for ends in _DIAGONALS
        )

    def _is_mitred(self, cell: Cell) -> bool:
        """Whether the cell is in a diagonal wall, or is the corner at the end of one."""
        rising = {side: neighbours(cell)[side] for side in self._links[cell] - {E, W}}
        are_ends = [
            self._is_slanted(other) and side in self._arms(other) for side, other in rising.items()
        ]
        return self._is_slanted(cell) or (bool(are_ends) and all(are_ends))

    def _arms(self, cell: Cell) -> list[Direction]:
        """The sides that a mitred cell's wall runs to."""
        links = self._links[cell]
        if self._is_slanted(cell):
            return next(list(ends) for ends in _DIAGONALS if links.issuperset(ends))
        return sorted(links)

    def _is_built(self, cell: Cell, half: Half) -> bool:
        links, other = self._links[cell], _OTHER[half]
        if half.out in links or {half.up, half.down} <= links:
            return True
        if links.isdisjoint((half.up, half.down)):
            return links.isdisjoint((other.up, other.down))
        return not {other.up, other.down} <= links

    def _pieces(self, cell: Cell) -> list[Polygon]:
        x, y = middle = centre(cell)
        links = self._links[cell]
        if not links:
            return [[ahead(middle, degrees, 0.42 * CELL) for degrees in range(0, 360, 10)]]
        if self._is_mitred(cell):
            joint = [ahead(middle, side.degrees, CELL / 3) for side in Direction]
            return [joint, *(_arm(middle, side) for side in self._arms(cell))]
        pieces = []
        for half in (LEFT, RIGHT):
            edge = x + half.sign * CELL / 2
            is_built = self._is_built(cell, half)
            if is_built:
                pieces.append(rectangle((x, y - SIDE / 2), (edge, y + SIDE / 2)))
            for side, sign in ((half.up, -1), (half.down, 1)):
                neighbour = neighbours(cell)[side]
                if side not in links:
                    continue
                if self._is_mitred(neighbour):
                    if side.opposite in self._arms(neighbour):
                        pieces.append(_arm(middle, side))
                elif is_built and self._is_built(neighbour, _OTHER[half]):
                    near, far = (y + sign * SIDE * share for share in (0.5, 0.75))
                    pieces.append(rectangle((x, near), (edge, far)))
        return pieces


@lru_cache(maxsize=16)
def walls_of(house: House) -> Walls:
    """A house is drawn many times: as a board, as a miniature and in each diagram."""
    return Walls(house)


def _arm(middle: Point, side: Direction) -> Polygon:
    """A band from a cell's centre to the whole of one side."""
    far = ahead(middle, side.degrees, CELL / 2)
    corners = ((middle, -90), (far, -90), (far, 90), (middle, 90))
    return [ahead(end, side.degrees + turn, SIDE / 2) for end, turn in corners]

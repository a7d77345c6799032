"""Planting the ground that the house leaves free."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from pnp.core.shapes import Point
from pnp.core.units import Box
from pnp.games.ladro.board.fittings import gap_at
from pnp.games.ladro.board.geometry import (
    CELL,
    ahead,
    around,
    bearing,
    cell_at,
    centre,
    gap,
    rectangle,
    shapes,
    slants,
    strokes,
    touching,
)
from pnp.games.ladro.board.palette import INK
from pnp.games.ladro.board.pen import Pen
from pnp.games.ladro.board.wall_geometry import Walls
from pnp.games.ladro.hexgrid import Cell, neighbours, regions
from pnp.games.ladro.house.house import House, Kind

_PITCH = 3.5
"""Between the spots that are tried, near the house."""
_FAR = 26
"""More room than any plant needs."""
_GRAVEL = 1.8

# The least room that each needs, and its largest radius.
_FOUNTAIN = 15.0, 21.0
_CAR = 18.0, 21.0
_TREE = 10.0, 16.0
_SAPLING = 6.5, 8.5
_SHRUB = 2.2, 4.6


@dataclass
class _Spot:
    point: Point
    room: float
    """The distance to the nearest thing built or planted."""
    inset: float
    """The distance to the garden's edge. A plant may grow over it, but not a fountain."""


def draw_garden(pen: Pen, wall_geometry: Walls, window: Box, reserved: Sequence[Box]) -> None:
    """Fill `window` with lawn, paths and plants, keeping off the house and `reserved`."""
    palette = pen.palette
    if not palette.is_low:
        pen.fill(shapes([rectangle(window.corners[0], window.corners[3])]), palette.lawn)
        pen.stroke(strokes(slants(window.grown(5), 14)), palette.mown, 5)
    walls = _outer_walls(wall_geometry)
    taken = [*walls, *reserved, *(around(centre(cell), 9) for cell in wall_geometry.house.openings)]
    taken += _lay_paths(pen, wall_geometry, window, [*walls, *reserved])
    if not palette.is_low:
        outline = shapes(wall_geometry.outline)
        pen.stroke(outline, palette.stone, 2 * _GRAVEL + 1, stroke_linejoin="miter")
        pen.at((1.1, 1.3)).fill(outline, INK, opacity=0.22)
    chance = random.Random(len(wall_geometry.walls))
    _plant(pen, _spots(wall_geometry, window, taken), _courtyards(wall_geometry.house), chance)


def _outer_walls(wall_geometry: Walls) -> list[Box]:
    """The parts of the footprint that the garden can touch."""
    house = wall_geometry.house
    return [box for box in wall_geometry.footprint if house.is_outer(cell_at(box.centre))]


def _lay_paths(pen: Pen, wall_geometry: Walls, window: Box, obstacles: Sequence[Box]) -> list[Box]:
    """Flagstones from each exit to the garden's edge, or as far as is free."""
    house, stones = wall_geometry.house, list[Box]()
    for cell in house.exits:
        span, in_the_way = gap_at(wall_geometry, cell), [*obstacles, *stones]
        for step in range(14, 5 * CELL, 6):
            stone = around(ahead(centre(cell), span.across, step), 5)
            is_outdoors = house.kind(cell_at(stone.centre)) in (Kind.OUTSIDE, Kind.WALL)
            if touching(stone, in_the_way) or not is_outdoors or gap(stone, window) > 0:
                break
            slab = shapes([rectangle((-2.2, -5), (2.2, 5))])
            pen.at(stone.centre, span.across).fill(slab, pen.palette.stone, INK, stroke_width=0.2)
            stones.append(stone)
    return stones


def _spots(wall_geometry: Walls, window: Box, taken: Sequence[Box]) -> list[_Spot]:
    pitch = max(_PITCH, math.sqrt(window.width * window.height) / 95)
    across, down = (max(1, round(side / pitch)) for side in window.size)
    spots = []
    for row in range(down + 1):
        y = window.y + window.height * row / down
        near = [box for box in taken if box.y - _FAR < y < box.bottom + _FAR]
        built = _built_columns(wall_geometry, y, window, across)
        for column in range(across + 1):
            x = window.x + window.width * column / across
            if column not in built and _is_outdoors(wall_geometry.house, (x, y)):
                here = Box(x, y, 0, 0)
                gaps = [gap(here, box) for box in near if box.x - _FAR < x < box.right + _FAR]
                inset = min(x - window.x, window.right - x, y - window.y, window.bottom - y)
                spots.append(_Spot((x, y), min([_FAR, *gaps]), inset))
    return [spot for spot in spots if spot.room >= _SHRUB[0]]


def _built_columns(wall_geometry: Walls, y: float, window: Box, across: int) -> set[int]:
    """The spots of a row that the house covers. Most are, and this is the quick way to tell."""
    step = window.width / across
    return {
        column
        for box in wall_geometry.footprint
        if box.y < y < box.bottom
        for column in range(
            math.ceil((box.x - window.x) / step), int((box.right - window.x) // step) + 1
        )
    }


def _is_outdoors(house: House, point: Point) -> bool:
    """Whether a point is in an outside cell, or in the part of a wall cell that faces one."""
    cell = cell_at(point)
    if house.kind(cell) is Kind.WALL:
        cell = neighbours(cell)[round(bearing(centre(cell), point) / 60) % 6]
    return house.kind(cell) is Kind.OUTSIDE


def _courtyards(house: House) -> set[Cell]:
    """The outside cells that no car could drive into."""
    return {
        cell
        for yard in regions(house.cells_of(Kind.OUTSIDE))
        if all(neighbour in house.cells for cell in yard for neighbour in neighbours(cell))
        for cell in yard
    }


def _plant(pen: Pen, spots: list[_Spot], courtyards: set[Cell], chance: random.Random) -> None:
    """The showpieces go where there is most room, then trees, then shrubs in the gaps."""

    def put(art: str, spot: _Spot, radius: float, spacing: float, degrees: float = 0) -> None:
        pen.stamp(art, spot.point, 2.2 * radius, degrees)
        for other in spots:
            if (room := math.dist(other.point, spot.point) - radius - spacing) < other.room:
                other.room = room
        spots[:] = [other for other in spots if other.room >= _SHRUB[0]]

    chance.shuffle(spots)
    for art, (least, most), degrees in (("fountain", _FOUNTAIN, 0), ("car", _CAR, -24)):
        free = [spot for spot in spots if art != "car" or cell_at(spot.point) not in courtyards]
        best = max(free, key=lambda spot: min(spot.room, spot.inset), default=None)
        if best and (room := min(best.room, best.inset)) >= least:
            put(art, best, min(0.86 * room, most), 2, degrees)
    thinning = 2 if pen.palette.is_low else 1
    for (least, most), spacing in ((_TREE, 9), (_SAPLING, 7)):
        for spot in sorted(spots, key=lambda spot: -round(spot.room / 4)):
            if spot.room >= least:
                radius = min(spot.room, chance.uniform((least + most) / 2, most))
                put(chance.choice(("tree", "tree", "pine")), spot, radius, spacing * thinning)
    least, most = _SHRUB
    for spot in sorted(spots, key=lambda spot: -round(spot.room / 2)):
        # Shrubs keep near the walls and the trees, and leave the middle of a lawn open.
        if least <= spot.room < 2 * most and spot.inset >= least:
            radius = min(spot.room, spot.inset + 0.5, chance.uniform(0.75, 1) * most)
            spacing = chance.choice((-1, -1, -1, 8, 18)) * thinning
            put(chance.choice(("shrub", "shrub", "roses")), spot, radius, max(spacing, -1))

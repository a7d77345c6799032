"""Planting the ground that the house leaves free."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from pnp.games.ladro.house import Kind
from pnp.games.ladro.plan.fittings import gap_at
from pnp.games.ladro.plan.geometry import (
    CELL,
    ahead,
    around,
    cell_at,
    centre,
    gap,
    rectangle,
    shapes,
    slants,
    strokes,
)
from pnp.games.ladro.plan.masonry import Masonry
from pnp.games.ladro.plan.palette import INK
from pnp.games.ladro.plan.pen import Pen
from pnp.hexgrid import neighbours
from pnp.shapes import Point
from pnp.units import Box

_PITCH = 2.5
"""Between the spots that are tried, near the house."""
_FAR = 26
"""More room than any plant needs."""
_GRAVEL = 1.8


@dataclass
class _Spot:
    point: Point
    room: float
    """The distance to the nearest thing built or planted."""
    inset: float
    """The distance to the garden's edge. A plant may grow over it, but not a fountain."""


def draw_garden(pen: Pen, masonry: Masonry, window: Box, reserved: Sequence[Box]) -> None:
    """Fill `window` with lawn, paths and plants, keeping off the house and `reserved`."""
    palette = pen.palette
    if not palette.is_low:
        pen.fill(shapes([rectangle(window.corners[0], window.corners[3])]), palette.lawn)
        pen.stroke(strokes(slants(window.grown(5), 14)), palette.mown, 5)
    walls = _outer_walls(masonry)
    taken = [*walls, *reserved, *(around(centre(cell), 9) for cell in masonry.house.openings)]
    taken += _lay_paths(pen, masonry, window, [*walls, *reserved])
    if not palette.is_low:
        outline = shapes(piece for mass in masonry.masses.values() for piece in mass)
        pen.stroke(outline, palette.stone, 2 * _GRAVEL + 1, stroke_linejoin="miter")
        pen.at((1.1, 1.3)).fill(outline, INK, opacity=0.22)
    _plant(pen, _spots(masonry, window, taken), random.Random(len(masonry.walls)))


def _outer_walls(masonry: Masonry) -> list[Box]:
    """The parts of the footprint that the garden can touch."""
    kind = masonry.house.kind
    return [
        box
        for box in masonry.footprint
        if Kind.OUTSIDE in map(kind, neighbours(cell_at(box.centre)))
    ]


def _lay_paths(pen: Pen, masonry: Masonry, window: Box, obstacles: Sequence[Box]) -> list[Box]:
    """Flagstones from each exit to the garden's edge, or as far as is free."""
    stones = []
    for cell in masonry.house.exits:
        span = gap_at(masonry, cell)
        for step in range(14, 5 * CELL, 6):
            stone = around(ahead(centre(cell), span.across, step), 5)
            is_outdoors = masonry.house.kind(cell_at(stone.centre)) in (Kind.OUTSIDE, Kind.WALL)
            is_blocked = any(gap(stone, box) == 0 for box in obstacles)
            if is_blocked or not is_outdoors or gap(stone, window) > 0:
                break
            slab = shapes([rectangle((-2.2, -5), (2.2, 5))])
            pen.at(stone.centre, span.across).fill(slab, pen.palette.stone, INK, stroke_width=0.2)
            stones.append(stone)
    return stones


def _spots(masonry: Masonry, window: Box, taken: Sequence[Box]) -> list[_Spot]:
    pitch = max(_PITCH, math.sqrt(window.width * window.height) / 130)
    across, down = (max(1, round(side / pitch)) for side in window.size)
    spots = []
    for row in range(down + 1):
        y = window.y + window.height * row / down
        near = [box for box in taken if box.y - _FAR < y < box.bottom + _FAR]
        for column in range(across + 1):
            x = window.x + window.width * column / across
            if masonry.house.kind(cell_at((x, y))) in (Kind.OUTSIDE, Kind.WALL):
                here = Box(x, y, 0, 0)
                gaps = [gap(here, box) for box in near if box.x - _FAR < x < box.right + _FAR]
                inset = min(x - window.x, window.right - x, y - window.y, window.bottom - y)
                spots.append(_Spot((x, y), min([_FAR, *gaps]), inset))
    return [spot for spot in spots if spot.room > 3 and _is_outdoors(masonry, spot)]


def _is_outdoors(masonry: Masonry, spot: _Spot) -> bool:
    cell = cell_at(spot.point)
    return Kind.OUTSIDE in map(masonry.house.kind, (cell, *neighbours(cell)))


def _plant(pen: Pen, spots: list[_Spot], chance: random.Random) -> None:
    """The showpieces go where there is most room, then trees, then shrubs in the gaps."""

    def put(art: str, spot: _Spot, radius: float, degrees: float = 0, spacing: float = 0) -> None:
        pen.stamp(art, spot.point, 2.2 * radius, degrees)
        for other in spots:
            other.room = min(other.room, math.dist(other.point, spot.point) - radius - spacing)
        spots[:] = [other for other in spots if other.room > 3]

    chance.shuffle(spots)
    for art, least, most, degrees in (("fountain", 15, 21, 0), ("car", 17, 19, -24)):
        best = max(spots, key=lambda spot: min(spot.room, spot.inset), default=None)
        if best and (room := min(best.room, best.inset)) >= least:
            put(art, best, min(0.86 * room, most), degrees, 2)
    thinning = 2 if pen.palette.is_low else 1
    for kinds, least, most, spacing in (
        (("tree", "tree", "pine"), 10, 16, 9),
        (("pine", "tree"), 6.5, 8.5, 7),
        (("shrub", "shrub", "roses"), 3.2, 4.6, 0),
    ):
        for spot in sorted(spots, key=lambda spot: -round(spot.room / 4)):
            # Shrubs keep to the walls and the trees, and leave the middle of a lawn open.
            if spot.room >= least and (spacing or spot.room < 2 * most):
                radius = min(spot.room, chance.uniform((least + most) / 2, most))
                apart = spacing or chance.choice((-1, -1, 0, 9, 16))
                put(chance.choice(kinds), spot, radius, spacing=apart * thinning)

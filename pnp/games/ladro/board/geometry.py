"""Points on a plan. Its unit is a twentieth of a cell: a millimetre, at the usual cell size."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from pnp.core.paths import between, polyline
from pnp.core.shapes import Point
from pnp.core.units import Box, decimals
from pnp.games.ladro import hexgrid
from pnp.games.ladro.hexgrid import Cell

CELL = 20
"""Across the flats."""
SIDE = CELL / math.sqrt(3)
"""The length of a cell's side, which is also the way from its centre to a corner."""

Polygon = Sequence[Point]
Segment = tuple[Point, Point]


@cache
def centre(cell: Cell) -> Point:
    return hexgrid.centre(cell, CELL)


@cache
def hexagon(cell: Cell, share: float = 1) -> Polygon:
    """A cell's corners, drawn in towards its centre to `share` of its size."""
    return tuple(between(centre(cell), corner, share) for corner in hexgrid.corners(cell, CELL))


def cell_at(point: Point) -> Cell:
    """The cell that a point lies in."""
    above = math.floor(point[1] / (1.5 * SIDE))
    upper, lower = (Cell(row, round(point[0] / CELL - row % 2 / 2)) for row in (above, above + 1))
    return upper if math.dist(centre(upper), point) <= math.dist(centre(lower), point) else lower


def ahead(start: Point, degrees: float, length: float) -> Point:
    """Angles run clockwise from east."""
    angle = math.radians(degrees)
    return start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def rectangle(corner: Point, opposite: Point) -> Polygon:
    """Clockwise, as every polygon here is, so that those in one path merge."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def around(point: Point, reach: float) -> Box:
    return Box(*point, 0, 0).grown(reach)


def scaled(box: Box, factor: float) -> Box:
    return Box(*(length * factor for length in box))


def gap(one: Box, other: Box) -> float:
    """How far apart two boxes are; 0 if they touch or overlap."""
    (x, y, width, height), (left, top, across, down) = one, other
    return math.hypot(
        max(x - (left + across), left - (x + width), 0),
        max(y - (top + down), top - (y + height), 0),
    )


def touching(box: Box, others: Iterable[Box]) -> int:
    """How many of the others touch or overlap it."""
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    return sum(
        x <= right and y <= bottom and x + width >= left and y + height >= top
        for x, y, width, height in others
    )


def pair(point: Point) -> str:
    return decimals(point, 2)


def strokes(lines: Iterable[Sequence[Point]]) -> str:
    """Path data for open lines."""
    return "".join(polyline(line, 2) for line in lines)


def shapes(polygons: Iterable[Polygon]) -> str:
    """Path data for closed shapes."""
    return "".join(f"{polyline(polygon, 2)}Z" for polygon in polygons)


def slants(box: Box, pitch: float, lean: int = 1) -> list[Segment]:
    """Lines at 45° that cover `box`, `pitch` apart along a row, in step all over the plan."""
    drift = [-lean * box.y, -lean * box.bottom]
    first, last = (box.x - max(drift)) / pitch, (box.right - min(drift)) / pitch
    return [
        ((step * pitch + drift[0], box.y), (step * pitch + drift[1], box.bottom))
        for step in range(math.floor(first), math.ceil(last) + 1)
    ]

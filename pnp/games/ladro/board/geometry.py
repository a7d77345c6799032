"""Points on a plan. Its unit is a twentieth of a cell: a millimetre, at the usual cell size."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from pnp.core.shapes import Point
from pnp.core.units import Box, decimal
from pnp.games.ladro import hexgrid
from pnp.games.ladro.hexgrid import Cell

CELL = 20
"""Across the flats."""
SIDE = CELL / math.sqrt(3)
"""The length of a cell's side, which is also the way from its centre to a corner."""

Polygon = Sequence[Point]
Segment = tuple[Point, Point]

_HAIR = 0.01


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


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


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


def exposed(polygon: Polygon, others: Iterable[Polygon]) -> list[Segment]:
    """The parts of a polygon's outline that none of the convex `others` covers or abuts."""
    box = Box.around_points(polygon)
    near = [
        other
        for other in others
        if other is not polygon and gap(box, Box.around_points(other)) < _HAIR
    ]
    parts = []
    for start, end in _sides(polygon):
        outward = bearing(start, end) - 90
        probe = ahead(start, outward, _HAIR), ahead(end, outward, _HAIR)
        reached = 0.0
        for first, last in [*sorted(filter(None, (_inside(probe, one) for one in near))), (1, 1)]:
            if first - reached > _HAIR:
                parts.append((between(start, end, reached), between(start, end, first)))
            reached = max(reached, last)
    return parts


def _sides(polygon: Polygon) -> Iterable[Segment]:
    return pairwise([*polygon, polygon[0]])


def _inside(segment: Segment, polygon: Polygon) -> tuple[float, float] | None:
    """From what share of its length to what share a segment runs inside a convex polygon."""
    first, last = 0.0, 1.0
    for (x0, y0), (x1, y1) in _sides(polygon):
        start, end = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in segment)
        if start < 0 and end < 0:
            return None
        if start < 0:
            first = max(first, start / (start - end))
        elif end < 0:
            last = min(last, start / (start - end))
    return (first, last) if first < last else None


def pair(point: Point) -> str:
    return f"{decimal(point[0], 2)} {decimal(point[1], 2)}"


def strokes(lines: Iterable[Sequence[Point]]) -> str:
    """Path data for open lines."""
    return "".join("M" + "L".join(map(pair, line)) for line in lines)


def shapes(polygons: Iterable[Polygon]) -> str:
    """Path data for closed shapes."""
    return "".join(strokes([polygon]) + "Z" for polygon in polygons)


def slants(box: Box, pitch: float, lean: int = 1) -> list[Segment]:
    """Lines at 45° that cover `box`, `pitch` apart along a row, in step all over the plan."""
    drift = [-lean * box.y, -lean * box.bottom]
    first, last = (box.x - max(drift)) / pitch, (box.right - min(drift)) / pitch
    return [
        ((step * pitch + drift[0], box.y), (step * pitch + drift[1], box.bottom))
        for step in range(math.floor(first), math.ceil(last) + 1)
    ]

"""The lines that a blade follows, in millimetres from the top left corner of the sheet."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pnp.core.matrix import Matrix
from pnp.core.paths import between
from pnp.core.shapes import Outline, Point
from pnp.core.units import Box
from pnp.folding.net import Net
from pnp.sheets.page import BoardPart, Placement

QUARTER_TURN = math.tan(math.pi / 8)
"""The bulge of a quarter circle: the tangent of a quarter of its angle, as DXF has it."""

_ARC_STEPS = 90


class Vertex(NamedTuple):
    x: float
    y: float
    radius: float = 0
    """If set, a clockwise quarter circle leads on to the next vertex; else a straight line."""


class Contour(NamedTuple):
    vertices: tuple[Vertex, ...]
    tool: Literal["cut", "fold"] = "cut"
    is_closed: bool = True

    @property
    def edges(self) -> list[tuple[Vertex, Vertex]]:
        ends = self.vertices[1:] + (self.vertices[:1] if self.is_closed else ())
        return list(zip(self.vertices, ends, strict=False))


def contour_of(outline: Outline, x: float, y: float, turn: float = 0) -> Contour:
    """An outline with its centre at (x, y), turned clockwise by `turn` degrees."""
    return Contour(_placed(_about_centre(outline), x, y, turn))


def net_contours(net: Net, spot: Placement) -> list[Contour]:
    """A net's lines, from the top left of its own box to where it lies on the sheet."""
    width, height = spot.blank.outline.size

    def placed(points: Sequence[Point]) -> tuple[Vertex, ...]:
        centred = [Vertex(x - width / 2, y - height / 2) for x, y in points]
        return _placed(centred, spot.x, spot.y, spot.turn)

    return [
        *(Contour(placed(fold), "fold", is_closed=False) for fold in net.folds),
        Contour(placed(net.cut)),
    ]


def _placed(vertices: Sequence[Vertex], x: float, y: float, turn: float) -> tuple[Vertex, ...]:
    matrix = Matrix(e=x, f=y) @ Matrix.rotation(turn)
    return tuple(Vertex(*matrix.point(across, down), radius) for across, down, radius in vertices)


def _about_centre(outline: Outline) -> list[Vertex]:
    right, bottom = outline.size.width / 2, outline.size.height / 2
    radius = right if outline.shape == "circle" else min(outline.corner, right, bottom)
    if outline.is_polygon or not radius:
        return [Vertex(x - right, y - bottom) for x, y in outline.polygon()]
    half = [
        Vertex(right - radius, -bottom, radius),
        Vertex(right, radius - bottom),
        Vertex(right, bottom - radius, radius),
        Vertex(right - radius, bottom),
    ]
    whole = Contour((*half, *(Vertex(-x, -y, radius) for x, y, radius in half)))
    return [start for start, end in whole.edges if math.dist(start[:2], end[:2]) > 1e-9]


def part_contour(placement: Placement, part: BoardPart) -> Contour:
    """One sheet's share of a split board, with the strips that its neighbours are glued to."""
    left, top, right, bottom = *part.window[:2], part.window.right, part.window.bottom
    for (x1, y1), (x2, _) in (seam.line for seam in part.seams if not seam.glue):
        left, top = (x1, top) if x1 == x2 else (left, y1)
    whole = contour_of(placement.outline, placement.x, placement.y, placement.turn)
    points = _clipped(list(_flattened(whole)), Box(left, top, right - left, bottom - top))
    return Contour(tuple(Vertex(*point) for point in points))


def _flattened(contour: Contour) -> Iterator[Point]:
    for (x1, y1, radius), (x2, y2, _) in contour.edges:
        yield x1, y1
        # The centre of a quarter circle is the far corner of the square on its chord.
        centre_x, centre_y = (x1 + x2 + y1 - y2) / 2, (y1 + y2 + x2 - x1) / 2
        start = math.atan2(y1 - centre_y, x1 - centre_x)
        for step in range(1, _ARC_STEPS if radius else 0):
            angle = start + math.pi / 2 * step / _ARC_STEPS
            yield centre_x + radius * math.cos(angle), centre_y + radius * math.sin(angle)


def _clipped(points: list[Point], box: Box) -> list[Point]:
    """What lies inside `box` of a polygon. Where that is in parts, the box's edge joins them."""
    for axis, limit, sign in (0, box.x, 1), (1, box.y, 1), (0, box.right, -1), (1, box.bottom, -1):
        kept: list[Point] = []
        for start, end in zip(points, points[1:] + points[:1], strict=True):
            here, there = (start[axis] - limit) * sign, (end[axis] - limit) * sign
            if here >= 0:
                kept.append(start)
            if here * there < 0:
                kept.append(between(start, end, here / (here - there)))
        points = kept
    return points

"""SVG path data as straight lines, and the geometry of any polygon."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import pathops
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path

from pnp.core.units import decimals

Point = tuple[float, float]

MOST_POINTS = 20_000

_STEPS = 16
"""The lines that stand for one curve, where no tolerance is given."""
_ARC_TOLERANCE = 0.01


class Flattening(BasePen):  # type: ignore[misc]
    """A pen that keeps the points of what it draws, each curve to within `tolerance`."""

    def __init__(self, tolerance: float | None) -> None:
        super().__init__()
        self.lines: list[list[Point]] = []
        self.points, self.tolerance = 0, tolerance

    def _moveTo(self, point: Point) -> None:  # noqa: N802
        self.lines.append([])
        self._lineTo(point)

    def _lineTo(self, point: Point) -> None:  # noqa: N802
        self.points += 1
        if self.points > MOST_POINTS or not all(abs(part) < 1e9 for part in point):
            raise OverflowError("too many points, or too far away")
        if not self.lines[-1] or math.dist(self.lines[-1][-1], point) > 1e-9:
            self.lines[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:  # noqa: N802
        a, b, c, d = (complex(*point) for point in (self.lines[-1][-1], *controls))
        bend = max(abs(a - 2 * b + c), abs(b - 2 * c + d))  # For Wang's formula.
        steps = int(math.sqrt(0.75 * bend / self.tolerance)) + 1 if self.tolerance else _STEPS
        for t in (step / steps for step in range(1, steps + 1)):
            at = (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
            self._lineTo((at.real, at.imag))

    def _closePath(self) -> None:  # noqa: N802
        line = self.lines[-1]
        self._lineTo(line[0])
        line[-1] = line[0]


def flattened(path: str, tolerance: float | None = None) -> list[list[Point]]:
    """The points of each part of a path. A closed one ends where it began.

    Raises ValueError, or OverflowError for a path that is too long.
    """
    pen = Flattening(tolerance)
    try:
        parse_path(path, pen)
    except (IndexError, TypeError, ZeroDivisionError) as error:
        raise ValueError(path) from error
    return [line for line in pen.lines if len(line) > 1]


def polyline(points: Iterable[Point], places: int = 4) -> str:
    """Path data for an open line."""
    return "M" + "L".join([decimals(point, places) for point in points])


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def crosses_itself(corners: Sequence[Point]) -> bool:
    return len(list(pathops.simplify(_closed(corners)).contours)) != 1


@lru_cache(maxsize=64)
def offset(corners: tuple[Point, ...], margin: float) -> list[list[Point]]:
    """The edges of all that lies within `margin` of a polygon, or that far inside if negative.

    The outermost comes first.
    """
    band = _closed(corners)
    band.stroke(2 * abs(margin), pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, 1)
    band.convertConicsToQuads(_ARC_TOLERANCE)
    joining = pathops.PathOp.UNION if margin > 0 else pathops.PathOp.DIFFERENCE
    pen = Flattening(_ARC_TOLERANCE)
    rings = pathops.op(_closed(corners), band, joining).contours
    for ring in sorted(rings, key=lambda ring: -ring.area):
        ring.draw(pen)
    return [line[:-1] for line in pen.lines]


def merged(polygons: Sequence[Sequence[Point]]) -> list[list[Point]]:
    """The edges of polygons that overlap or abut, as one shape."""
    whole, pen = pathops.Path(), Flattening(None)
    for corners in polygons:  # Rounded, so that edges which meet are the very same.
        whole.addPath(_closed([(round(x, 2), round(y, 2)) for x, y in corners]))
    pathops.simplify(whole).draw(pen)
    return [line[:-1] for line in pen.lines]


def depth_in(corners: Sequence[Point], point: Point) -> float:
    """How far inside a polygon a point lies; negative outside."""
    nearest, is_inside = math.inf, False
    around = [complex(*corner) - complex(*point) for corner in corners]
    for start, end in zip(around, around[1:] + around[:1], strict=True):
        along = min(max((start / (start - end)).real, 0), 1) if start != end else 0
        nearest = min(nearest, abs(start + (end - start) * along))
        if (start.imag > 0) != (end.imag > 0):
            is_inside ^= (start + (end - start) * start.imag / (start - end).imag).real > 0
    return nearest if is_inside else -nearest


def _closed(corners: Sequence[Point]) -> pathops.Path:
    path = pathops.Path()
    path.moveTo(*corners[0])
    for corner in corners[1:]:
        path.lineTo(*corner)
    path.close()
    return path

"""Affine transforms, as SVG and PDF both write them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from pnp.core.shapes import Point
from pnp.core.units import Box


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @classmethod
    def rotation(cls, degrees: float) -> Matrix:
        """Clockwise, where y runs down."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return cls(cos, sin, -sin, cos)

    def __matmul__(self, inner: Matrix) -> Matrix:
        a, b, c, d, _, _ = self
        return Matrix(
            a * inner.a + c * inner.b,
            b * inner.a + d * inner.b,
            a * inner.c + c * inner.d,
            b * inner.c + d * inner.d,
            *self.point(inner.e, inner.f),
        )

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def points(self, points: Iterable[Point]) -> list[Point]:
        a, b, c, d, e, f = self
        return [(a * x + c * y + e, b * x + d * y + f) for x, y in points]

    def bounds(self, box: Box) -> Box:
        return Box.around_points(self.points(box.corners))

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    @property
    def scale(self) -> float:
        return math.sqrt(abs(self.determinant)) or 1e-9

    @property
    def stretch(self) -> float:
        """The scale along the axis that it enlarges more."""
        return max(math.hypot(self.a, self.b), math.hypot(self.c, self.d)) or 1e-9

    @property
    def inverse(self) -> Matrix:
        a, b, c, d = (part / (self.determinant or 1e-18) for part in self[:4])
        return Matrix(d, -b, -c, a) @ Matrix(e=-self.e, f=-self.f)

    @property
    def markup(self) -> str:
        return f"matrix({written(*self)})"


def written(*values: float) -> str:
    """Numbers for an attribute, in units of any size."""
    return " ".join(f"{value:.9g}" for value in values)


def overlap(one: Box, other: Box) -> Box:
    x, y = max(one.x, other.x), max(one.y, other.y)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    return Box(x, y, max(right - x, 0), max(bottom - y, 0))

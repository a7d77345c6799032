"""Lengths and sizes, all in millimetres."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple

MM_PER = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6, "px": 25.4 / 96}
POINTS_PER_MM = 72 / 25.4


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> Size:
        return Size(self.height, self.width)

    def grown(self, margin: float) -> Size:
        """The size with `margin` added on every side."""
        return Size(self.width + 2 * margin, self.height + 2 * margin)


class Box(NamedTuple):
    """A rectangle. As on a page, y runs down from the top."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, boxes: Sequence[Box]) -> Box:
        xs, ys, widths, heights = zip(*boxes, strict=True)
        left, top = min(xs), min(ys)
        return cls(left, top, max(map(add, xs, widths)) - left, max(map(add, ys, heights)) - top)

    @classmethod
    def around_points(cls, points: Iterable[tuple[float, float]]) -> Box:
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        return cls(left, top, max(xs) - left, max(ys) - top)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        left, top, right, bottom = self.x, self.y, self.right, self.bottom
        return [(left, top), (left, bottom), (right, top), (right, bottom)]

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    def grown(self, margin: float) -> Box:
        return Box(self.x - margin, self.y - margin, *self.size.grown(margin))


PIECE_SIZES = {
    "poker": Size(63.5, 88.9),
    "trading": Size(63, 88),
    "bridge": Size(57.2, 88.9),
    "mini": Size(44.5, 63.5),
    "mini-american": Size(41, 63),
    "mini-european": Size(44, 67),
    "japanese": Size(59, 86),
    "tarot": Size(69.9, 120.7),
    "a6": Size(105, 148),
}

PAPER_SIZES = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a3": Size(297, 420),
    "a5": Size(148, 210),
    "legal": Size(215.9, 355.6),
}


SMALLEST_PAPER = 100
"""Under this, a sheet has no room for its ruler and footer."""


def column_letters(number: int) -> str:
    """A, B … Z, AA: the name of a column, counted from 1."""
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


@lru_cache(maxsize=4096)
def decimal(number: float, places: int = 4) -> str:
    """A number as SVG and PDF take it: no exponent, no trailing zeros."""
    return f"{round(number, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")


def decimals(numbers: Iterable[float], places: int = 4) -> str:
    """Likewise, with spaces between them."""
    return " ".join([decimal(number, places) for number in numbers])

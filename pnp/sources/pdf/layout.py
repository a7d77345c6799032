"""The places of the cards on one page, and how far they can be trusted."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pnp.core.units import Box

Evidence = Literal["record", "page", "marks", "lines", "shapes", "pixels", "flags"]

NEAR = 0.25
"""Millimetres. Programs round their numbers."""
WIDEST_BLEED = 6.5


class Cell(NamedTuple):
    """Where a card is cut."""

    box: Box
    assumed_bleed: float = 0
    """How much was taken off it for being a usual card with a usual bleed."""


class Layout(NamedTuple):
    cells: Sequence[Cell]
    evidence: Evidence
    is_sure: bool

    @property
    def boxes(self) -> list[Box]:
        return [cell.box for cell in self.cells]


def holds(outer: Box, inner: Box, slack: float = NEAR) -> bool:
    return (
        outer.x - slack <= inner.x
        and outer.y - slack <= inner.y
        and inner.right <= outer.right + slack
        and inner.bottom <= outer.bottom + slack
    )


def touches(one: Box, other: Box) -> bool:
    x, y, width, height = one
    left, top, across, down = other
    return x < left + across and left < x + width and y < top + down and top < y + height


def is_at(one: Box, other: Box, slack: float = NEAR) -> bool:
    return holds(one, other, slack) and holds(other, one, slack)


def covered(boxes: Iterable[Box]) -> float:
    return sum(box.width * box.height for box in boxes)


def distinct(positions: Iterable[float], slack: float = NEAR) -> list[float]:
    """In order, with one for any that are nearly the same."""
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > slack:
            kept.append(position)
    return kept


def crossed(
    columns: Sequence[tuple[float, float]], rows: Sequence[tuple[float, float]]
) -> list[Box]:
    """A box where each column meets each row. Both are given by start and length."""
    return [Box(x, y, width, height) for y, height in rows for x, width in columns]

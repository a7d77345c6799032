"""Strips: the unbreakable slices that a book is cut into, and how they stack in a column."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from pnp.core.units import Box
from pnp.rulebook.layout.page_elements import Group, Mark, Marks, Paint, Rectangle

# What a break before a strip costs. A page left a tenth empty costs 10, and a third empty 110.
BETWEEN_BLOCKS = 0.0
BETWEEN_LINES = 3.0
BETWEEN_ROWS = 14.0
MID_WORD = 25.0
UNDER_HEADING = 45.0
FROM_ITS_TEXT = 130.0
INSIDE_PANEL = 380.0
WITHIN_CHAPTER = 16.0
"""What every turn of the page costs, and a new chapter gives back."""
NEVER = 10_000.0


@dataclass(frozen=True, eq=False)
class Panel:
    """A background that several strips share."""

    paint: Paint
    width: float
    corner: float


@dataclass(frozen=True, slots=True)
class Strip:
    height: float
    marks: Marks = ()
    gap: float = 0
    """The space above it, unless it opens a column."""
    penalty: float = BETWEEN_BLOCKS
    is_wide: bool = False
    opens_page: bool = False
    panel: Panel | None = None
    header: Strip | None = None
    """A table's header, to repeat if this strip opens a column."""
    anchor: str = ""


def spaced(strips: Sequence[Strip], gap: float, penalty: float | None = None) -> list[Strip]:
    """The strips with that gap above the first, and perhaps that penalty."""
    return [
        replace(first, gap=gap, penalty=first.penalty if penalty is None else penalty)
        for first in strips[:1]
    ] + list(strips[1:])


def indented(strips: Sequence[Strip], x: float) -> list[Strip]:
    return [
        replace(
            strip,
            marks=(Group(x, 0, strip.marks),),
            header=indented([strip.header], x)[0] if strip.header else None,
        )
        for strip in strips
    ]


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - strips[0].gap if strips else 0


def give_of(strips: Sequence[Strip]) -> list[float]:
    """How far each strip's gap may stretch: to twice its size, but not inside a panel."""
    return [0] + [
        0 if strip.panel and strip.panel is above.panel else strip.gap
        for above, strip in pairwise(strips)
    ]


def stacked(strips: Sequence[Strip], height: float = 0) -> Marks:
    """The strips one under another, with their gaps stretched towards `height`."""
    if not strips:
        return ()
    if header := strips[0].header:
        strips = [replace(header, panel=strips[0].panel), *strips]
    give = give_of(strips)
    stretch = min(max(height - height_of(strips), 0) / (sum(give) or 1), 1)
    placed, y = [], -strips[0].gap
    for strip, extra in zip(strips, give, strict=True):
        y += strip.gap + extra * stretch
        placed.append((y, strip))
        y += strip.height
    return (*_backgrounds(placed), *(Group(0, y, strip.marks) for y, strip in placed))


def joined(strips: Sequence[Strip]) -> Strip:
    """The strips as one, which nothing can break."""
    return Strip(height_of(strips), stacked(strips))


def _backgrounds(placed: Sequence[tuple[float, Strip]]) -> Iterator[Mark]:
    for panel, group in groupby(placed, lambda pair: pair[1].panel):
        if panel:
            run = list(group)
            (top, first), (y, last) = run[0], run[-1]
            # Where a panel is broken, its padding is in another column.
            top -= panel.corner if first.marks else 0
            bottom = y + last.height + (panel.corner if last.marks else 0)
            yield Rectangle(Box(0, top, panel.width, bottom - top), panel.paint, panel.corner)

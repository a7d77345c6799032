"""What goes on a rulebook's page, in millimetres, with y running down."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from pnp.core.units import Box
from pnp.rulebook.book import DrawnPicture
from pnp.text.words import Run


@dataclass(frozen=True, slots=True)
class Lettered:
    """Runs side by side, from the left end of their baseline."""

    x: float
    y: float
    runs: Sequence[Run]
    width: float
    """The room that they take, which in a mirrored page they still fill from the left."""


@dataclass(frozen=True, slots=True)
class Paint:
    fill: str | None = None
    stroke: str | None = None
    line: float = 0.25


@dataclass(frozen=True, slots=True)
class Rectangle:
    box: Box
    paint: Paint
    corner: float = 0


@dataclass(frozen=True, slots=True)
class Shown:
    """A picture, scaled to fill `box`."""

    drawing: DrawnPicture
    box: Box
    edge: str | None = None
    """A piece has a fine line round it, and white paper under it."""


@dataclass(frozen=True, slots=True)
class Link:
    box: Box
    target: str


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Where a heading is. Links lead to its anchor."""

    anchor: str
    title: str
    level: int


@dataclass(frozen=True, slots=True)
class Group:
    x: float
    y: float
    marks: Marks
    scale: float = 1
    clip: Rectangle | None = None


Mark: TypeAlias = Lettered | Rectangle | Shown | Link | Bookmark | Group
Marks: TypeAlias = tuple[Mark, ...]


def rule(x: float, y: float, length: float, colour: str, weight: float = 0.2) -> Rectangle:
    return Rectangle(Box(x, y - weight / 2, length, weight), Paint(colour))


def mirrored(mark: Mark) -> Mark:
    """Its layout mirrored about x = 0, for a right-to-left book. Text and pictures don't flip."""
    match mark:
        case Group():
            clip = mark.clip and replace(mark.clip, box=_flipped(mark.clip.box))
            return replace(mark, x=-mark.x, marks=tuple(map(mirrored, mark.marks)), clip=clip)
        case Lettered():
            return replace(mark, x=-mark.x - mark.width)
        case Rectangle() | Shown() | Link():
            return replace(mark, box=_flipped(mark.box))
    return mark


def _flipped(box: Box) -> Box:
    return box._replace(x=-box.right)

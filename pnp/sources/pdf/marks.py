"""What a page or a form paints: each mark, where it lies, and the state that it needs."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pnp.core.matrix import Matrix
from pnp.core.shapes import Point
from pnp.core.units import Box
from pnp.sources.pdf.glyphs import Shown

Kind = Literal["fill", "stroke", "text", "image", "form"]


class Resource(NamedTuple):
    """A font, a picture or the like, under a name that nothing else in its file has."""

    category: str
    name: str
    value: Any


class Step(NamedTuple):
    """An operator that changes the graphics state."""

    code: bytes
    sets: bytes = b""
    """A later step that sets the same makes it needless. Empty for transforms and clips."""
    resource: Resource | None = None


@dataclass(eq=False, slots=True)
class Level:
    """The steps between a `q` and its `Q`."""

    outer: tuple[tuple[Level, int], ...] = ()
    """The levels around it, with how many steps each had taken."""
    steps: list[Step] = field(default_factory=list)


class Subpath(NamedTuple):
    code: bytes
    box: Box
    corners: list[Point]
    """The points that it passes through, if they are few."""


class PlacedText(NamedTuple):
    shown: Shown
    place: bytes
    """The operator that puts the pen at its start."""
    matrix: Matrix
    block: int
    """Which BT it is in."""
    carries_on: bool
    """Whether it starts just where the mark before it stopped."""


class Form(NamedTuple):
    stream: Any
    content: Content
    matrix: Matrix


@dataclass(eq=False, slots=True)
class Mark:
    """One painting operator. Its lengths are in the space of its Content."""

    kind: Kind
    box: Box
    clip: Box
    level: Level
    steps: int
    code: bytes
    face: int | None
    """On one of pnp's own sheets, which of the page's faces it is part of."""
    is_white: bool = False
    resource: Resource | None = None
    subpaths: tuple[Subpath, ...] = ()
    line_width: float = 0
    """Zero unless it is stroked."""
    text: PlacedText | None = None
    form: Form | None = None


@dataclass(eq=False)
class Content:
    marks: list[Mark] = field(default_factory=list)
    clips: list[Subpath] = field(default_factory=list)
    colour_spaces: list[Resource] = field(default_factory=list)
    """Those that its inline pictures may name."""
    weight: int = 0
    """How many marks it makes, with those of its forms."""

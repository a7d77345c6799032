"""A net: panels joined by hinges, seen from the printed side, in millimetres."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from pnp.core.shapes import Point
from pnp.core.units import Box, Size
from pnp.sheets.page import Segment

Edge = Literal["top", "right", "bottom", "left"]
Profile = Sequence[Point]
"""The cut round a panel, clockwise from one end of its hinge to the other.

Each point is so far along the hinge, and so far out from it.
"""

EDGES: tuple[Edge, ...] = ("top", "right", "bottom", "left")


@dataclass(frozen=True)
class Panel:
    """A flat part of a net. All but the first hang from a `parent`."""

    name: str
    outline: tuple[Point, ...]
    """Clockwise. The edge from its last point to its first is the hinge."""
    parent: str | None = None
    bend: float = 90
    """How many degrees it folds, away from the printed side."""
    turn: int | None = None
    """How many degrees clockwise its art is turned on the net. None where it takes no art."""
    glued_to: str | None = None
    """The panel on whose inside its printed side is glued."""

    @property
    def hinge(self) -> Segment:
        return self.outline[0], self.outline[-1]

    @property
    def box(self) -> Box:
        return Box.around_points(self.outline)

    @property
    def art_size(self) -> Size:
        """Its size with the art upright."""
        size = Size(*(round(side, 4) for side in self.box.size))
        return size.turned() if self.turn in (90, 270) else size

    def edge(self, edge: Edge) -> Segment:
        """A side of its box, running clockwise."""
        top_left, bottom_left, top_right, bottom_right = self.box.corners
        corners = [top_left, top_right, bottom_right, bottom_left, top_left]
        return list(pairwise(corners))[EDGES.index(edge)]

    def hang(self, edge: Edge, name: str, profile: Profile, *, bend: float = 90) -> Panel:
        """A new panel on one of its edges."""
        (x, y), (end_x, end_y) = side = self.edge(edge)
        across, down = (end_x - x) / math.dist(*side), (end_y - y) / math.dist(*side)
        outline = tuple((x + across * u + down * v, y + down * u - across * v) for u, v in profile)
        return Panel(name, outline, self.name, bend)

    def wall(self, edge: Edge, name: str, depth: float, turn: int = 0, bend: float = 90) -> Panel:
        """A rectangle with art, along the whole of an edge."""
        length = math.dist(*self.edge(edge))
        profile = [(0, 0), (0, depth), (length, depth), (length, 0)]
        return replace(self.hang(edge, name, profile, bend=bend), turn=turn)

    def tab(
        self, edge: Edge, depth: float, glued_to: str | None, slope: float = 0.25, bend: float = 90
    ) -> Panel:
        """A flap that tapers, so that it clears the corners round it."""
        length = math.dist(*self.edge(edge))
        taper = min(depth * slope, length * 0.4)
        profile = [(0, 0), (taper, depth), (length - taper, depth), (length, 0)]
        flap = self.hang(edge, f"{self.name}/{edge}", profile, bend=bend)
        return replace(flap, glued_to=glued_to)


def first_panel(name: str, width: float, height: float) -> Panel:
    return Panel(name, ((0, 0), (width, 0), (width, height), (0, height)), turn=0)


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points on a circle, close enough to cut as a curve. Angles are in degrees."""
    steps = math.ceil(abs(end - start) / 6)
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


@dataclass(frozen=True)
class Net:
    """One piece of card, whose bounding box starts at (0, 0). Parents come before their panels."""

    panels: tuple[Panel, ...]

    @classmethod
    def of(cls, *panels: Panel) -> Net:
        left, top, _, _ = Box.around([panel.box for panel in panels])
        moved = (
            replace(panel, outline=tuple((x - left, y - top) for x, y in panel.outline))
            for panel in panels
        )
        return cls(tuple(moved))

    @property
    def size(self) -> Size:
        return Box.around([panel.box for panel in self.panels]).size

    @property
    def pictured(self) -> list[Panel]:
        return [panel for panel in self.panels if panel.turn is not None]

    @property
    def folds(self) -> list[Segment]:
        return [panel.hinge for panel in self.panels[1:]]

    @property
    def cut(self) -> list[Point]:
        """The one closed line that frees the net."""
        first = self.panels[0]
        points = list(self._round(first, [*first.outline, first.outline[0]]))
        return [here for here, ahead in pairwise(points) if math.dist(here, ahead) > 1e-6]

    def _round(self, panel: Panel, corners: Sequence[Point]) -> Iterator[Point]:
        """The way round a panel, with a detour round each panel that hangs from it."""
        hung = [other for other in self.panels if other.parent == panel.name]
        for side in pairwise(corners):
            yield side[0]
            for other in hung:
                if lies_on(other.hinge, side):
                    yield from self._round(other, other.outline)
        yield corners[-1]


def lies_on(part: Segment, whole: Segment) -> bool:
    start, end = whole
    detours = (math.dist(start, point) + math.dist(point, end) for point in part)
    return max(detours) - math.dist(start, end) < 1e-7

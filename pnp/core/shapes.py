"""The outline that a piece is cut along."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pnp.core.paths import Point as Point
from pnp.core.paths import depth_in, offset, polyline
from pnp.core.units import Size, decimal, decimals

Shape = Literal["rect", "circle", "hex", "triangle", "path"]

HEX_HEIGHT = 2 / math.sqrt(3)
"""From point to point, for a hex that is 1 across the flats."""
TRIANGLE_HEIGHT = math.sqrt(3) / 2


class Outline(NamedTuple):
    """A shape in its bounding box, whose top left is (0, 0). A triangle points up."""

    shape: Shape
    size: Size
    corner: float = 0
    is_flat: bool = False
    """Whether a hex has a side at the top, and not a point."""
    points: tuple[Point, ...] = ()
    """The corners of a path."""

    @classmethod
    def rect(cls, width: float, height: float) -> Outline:
        return cls("rect", Size(width, height))

    @classmethod
    def circle(cls, diameter: float) -> Outline:
        return cls("circle", Size(diameter, diameter))

    @classmethod
    def hex(cls, across_flats: float, *, is_flat: bool = False) -> Outline:
        size = Size(across_flats, across_flats * HEX_HEIGHT)
        return cls("hex", size.turned() if is_flat else size, is_flat=is_flat)

    @classmethod
    def triangle(cls, side: float) -> Outline:
        return cls("triangle", Size(side, side * TRIANGLE_HEIGHT))

    @property
    def name(self) -> str:
        return "flat-hex" if self.is_flat else self.shape

    @property
    def is_polygon(self) -> bool:
        """Whether `polygon` is all there is to it: rectangles and circles may have arcs."""
        return self.shape not in ("rect", "circle")

    @property
    def is_cut_straight(self) -> bool:
        """Whether cuts from edge to edge of a sheet can free it."""
        return self.shape not in ("circle", "path")

    def turned_over(self) -> Outline:
        """As seen from the back."""
        return self._replace(points=tuple((self.size.width - x, y) for x, y in self.points))

    def reach(self, margin: float) -> Size:
        """The size, about the same centre, that holds it once its edges move out by `margin`."""
        if self.shape == "hex":
            return Outline.hex(min(self.size) + 2 * margin, is_flat=self.is_flat).size
        if self.shape == "triangle":  # Its tip moves twice as far as its base.
            width, height = self.size
            return Size(width + 4 * TRIANGLE_HEIGHT * margin, height + 4 * margin)
        return self.size.grown(margin)

    def polygon(self, margin: float = 0) -> list[Point]:
        """The corners in order, with every edge moved out by `margin`. A circle has 72."""
        if self.shape == "path":
            return offset(self.points, margin)[0] if margin else list(self.points)
        if self.shape == "triangle":
            return self._triangle(margin)
        middle_x, middle_y = self.size.width / 2, self.size.height / 2
        half_width, half_height = (side / 2 for side in self.reach(margin))
        if self.shape == "rect":
            signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
            return [(middle_x + x * half_width, middle_y + y * half_height) for x, y in signs]
        count = 6 if self.shape == "hex" else 72
        radius = max(half_width, half_height)
        angles = (math.tau * (step + self.is_flat / 2) / count for step in range(count))
        return [(middle_x + radius * math.sin(a), middle_y - radius * math.cos(a)) for a in angles]

    def _triangle(self, margin: float) -> list[Point]:
        width, height = self.size
        margin = max(margin, -height / 3)
        aside, base = 2 * TRIANGLE_HEIGHT * margin, height + margin
        return [(width / 2, -2 * margin), (width + aside, base), (-aside, base)]

    def path(self, margin: float = 0) -> str:
        """The outline as a closed SVG path. Corners are rounded only on the cut itself."""
        width, height = self.reach(margin)
        radius = width / 2 if self.shape == "circle" else 0 if margin else self.corner
        if self.is_polygon or not radius:
            # Inside a path, a narrow neck may leave several islands.
            is_inset = self.points and margin < 0
            rings = offset(self.points, margin) if is_inset else [self.polygon(margin)]
            return "".join(f"{polyline(ring)}Z" for ring in rings)
        left, top, right, bottom = -margin, -margin, width - margin, height - margin
        arc = f"A{decimals((radius, radius))} 0 0 1 "
        return (
            f"M{decimals((left + radius, top))}"
            f"H{decimal(right - radius)}{arc}{decimals((right, top + radius))}"
            f"V{decimal(bottom - radius)}{arc}{decimals((right - radius, bottom))}"
            f"H{decimal(left + radius)}{arc}{decimals((left, bottom - radius))}"
            f"V{decimal(top + radius)}{arc}{decimals((left + radius, top))}Z"
        )

    def depth(self, points: Sequence[Point]) -> float:
        """How far inside the cut the outermost of some points lies; negative outside."""
        if self.is_polygon:
            corners = self.polygon()
            return min(depth_in(corners, point) for point in points)
        half_width, half_height = self.size.width / 2, self.size.height / 2
        offsets = [(abs(x - half_width), abs(y - half_height)) for x, y in points]
        if self.shape == "circle":
            return half_width - max(math.hypot(x, y) for x, y in offsets)
        return min([min(half_width - x, half_height - y) for x, y in offsets])

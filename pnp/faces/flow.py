"""The room that wrapped text has: a box or any shape, less the shapes that it flows round."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pnp.core.matrix import Matrix
from pnp.core.paths import Point, flattened
from pnp.core.units import Box
from pnp.faces import messages
from pnp.faces.context import Context
from pnp.faces.css import Properties, properties
from pnp.faces.geometry import transform
from pnp.faces.markup import Element, is_within
from pnp.faces.svg_tree import path_of

_REFERENCE = re.compile(r"""url\(\s*["']?#([^)"']+)""")
_FREE_SHAPES = ("path", "polygon")
_SHAPES = ("rect", "circle", "ellipse", "image", *_FREE_SHAPES)
_HAIR = 1e-6

Edge = tuple[Point, Point]
Stretch = tuple[float, float]
"""From left to right."""


class Flow(NamedTuple):
    frame: Box
    is_boxed: bool
    """If not, it has an `inline-size`, and the frame's top is the first baseline."""
    inside: Sequence[Edge]
    """Those of its shape, unless it fills the frame."""
    padding: float
    obstacles: Sequence[tuple[Sequence[Edge], float]]
    """Each with its margin."""

    def room(self, top: float, bottom: float) -> Stretch:
        """The widest free stretch between two heights."""
        free = [(self.frame.x, self.frame.right)]
        if self.inside:
            above, below = top - self.padding + _HAIR, bottom + self.padding - _HAIR
            crossings = sorted(_crossings(self.inside, (top + bottom) / 2))
            free = list(zip(crossings[::2], crossings[1::2], strict=False))
            for left, right in _touched(self.inside, above, below):
                free = _without(free, left - self.padding, right + self.padding)
        for edges, margin in self.obstacles:
            if touched := list(_touched(edges, top - margin, bottom + margin)):
                lefts, rights = zip(*touched, strict=True)
                free = _without(free, min(lefts) - margin, max(rights) + margin)
        return max(free, key=lambda stretch: round(stretch[1] - stretch[0], 6), default=(0, 0))


def flow_of(element: Element, own: Properties, context: Context) -> Flow | None:
    """None for text that doesn't wrap. `context` is that within it."""
    padding, inside = context.across(own.get("shape-padding")) or 0, []
    shapes = _shapes(element, own.get("shape-inside", ""))
    if shapes and shapes[0].tag in _FREE_SHAPES:
        inside = _edges(shapes[0], context, Matrix())
        frame = Box.around([Box(*start, 0, 0) for start, _ in inside]).grown(-padding)
    elif shapes:
        frame = _largest_box(str(shapes[0].tag), properties(shapes[0]), context).grown(-padding)
    elif width := context.across(own.get("inline-size")):
        x, y, _, _ = context.box(own)
        height = context.down(own.get("data-max-height")) or math.inf
        frame = Box(x - width * context.anchor(), y, width, height)
    else:
        return None
    obstacles = []
    for shape in _shapes(element, own.get("shape-subtract", "")):
        margin = properties(shape).get("shape-margin") or own.get("shape-margin")
        edges = _edges(shape, context, _between_groups(shape, element))
        obstacles.append((edges, context.across(margin) or 0))
    return Flow(frame, bool(shapes), inside, padding, obstacles)


@lru_cache(maxsize=256)
def _largest_box(tag: str, shape: Properties, context: Context) -> Box:
    box, across, down = context.box(shape), context.across, context.down
    if tag in ("circle", "ellipse"):
        width = (across(shape.get("rx", shape.get("r"))) or 0) * math.sqrt(2)
        height = (down(shape.get("ry", shape.get("r"))) or 0) * math.sqrt(2)
        x, y = across(shape.get("cx")) or 0, down(shape.get("cy")) or 0
        box = Box(x - width / 2, y - height / 2, width, height)
    return transform(shape["transform"]).bounds(box) if "transform" in shape else box


def _shapes(element: Element, links: str) -> list[Element]:
    if not (names := _REFERENCE.findall(links)):
        return []
    known = {shape.get("id"): shape for shape in element.getroottree().iter(*_SHAPES)}
    for name in names:
        if name not in known:
            raise messages.error("bad-text-box", name=name)
    return [known[name] for name in names]


def _between_groups(shape: Element, text: Element) -> Matrix:
    """From the group that a shape is drawn in to the text's. A definition is in the text's."""

    def placing(element: Element) -> Matrix:
        groups = reversed(list(element.iterancestors()))
        return transform(" ".join(properties(group).get("transform", "") for group in groups))

    if is_within(shape, "defs") or not placing(text).scale:
        return Matrix()
    return placing(text).inverse @ placing(shape)


def _edges(shape: Element, context: Context, placing: Matrix) -> list[Edge]:
    matrix = placing @ transform(properties(shape).get("transform", ""))
    try:
        lines = [matrix.points(line) for line in flattened(path_of(shape, context))]
    except (ValueError, OverflowError):
        lines = []
    if not lines:
        raise messages.error("bad-text-box", name=shape.get("id"))
    return [edge for line in lines for edge in pairwise([*line, line[0]])]


def _crossings(edges: Sequence[Edge], y: float) -> Iterator[float]:
    for (x1, y1), (x2, y2) in edges:
        if (y1 <= y) != (y2 <= y):
            yield x1 + (x2 - x1) * (y - y1) / (y2 - y1)


def _touched(edges: Sequence[Edge], top: float, bottom: float) -> Iterator[Stretch]:
    """How far across each edge runs between two heights."""
    for (x1, y1), (x2, y2) in edges:
        if min(y1, y2) < bottom and max(y1, y2) > top:
            ys = min(max(y1, top), bottom), min(max(y2, top), bottom)
            xs = [x1, x2] if y1 == y2 else [x1 + (x2 - x1) * (y - y1) / (y2 - y1) for y in ys]
            yield min(xs), max(xs)


def _without(free: list[Stretch], left: float, right: float) -> list[Stretch]:
    parts = ((start, min(end, left)) for start, end in free), ((max(s, right), e) for s, e in free)
    return sorted((start, end) for side in parts for start, end in side if end > start)

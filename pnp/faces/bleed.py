"""Running a template's plain rectangles on past the cut, so that a slip of the knife is hidden."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pnp.core.shapes import Outline
from pnp.core.units import Box
from pnp.faces.context import Context
from pnp.faces.geometry import sides
from pnp.faces.markup import Element, attributes, painted, serialised

_ROUNDING = 0.15
"""Editors round their numbers: this many millimetres off is still on the cut."""
_SIZED_BY_THEIR_OWNER = frozenset(("clip-path", "mask", "filter"))


class Trim(NamedTuple):
    """A piece's trimmed `box`, in millimetres."""

    box: Box
    outline: Outline
    bleed: float
    is_line_art: bool
    safe_zone: float

    def bled(self, rect: Element, own: Mapping[str, str], context: Context) -> str | None:
        """The markup of a plain rectangle that fills the piece, or is a band along its edge."""
        is_rounded = context.across(own.get("rx")) or context.across(own.get("ry"))
        if is_rounded or context.style.get("stroke", "none") != "none":
            return None
        parent, box = rect.getparent(), context.box(own)
        if context.is_definition and (parent is None or parent.tag != "clipPath"):
            return None
        if all(map(_meet, context.matrix.bounds(box), self.box)):
            return None if _is_cut_to_its_box(rect, own) else self._ground(rect, box, context)
        if not self.bleed or self.is_line_art or context.is_definition or _has_server(context):
            return None
        grown = self._band(box, context)
        return None if grown == box or _is_shared(rect, own) else _resized(rect, grown)

    def extends(
        self, image: Element, own: Mapping[str, str], frame: Box, box: Box, context: Context
    ) -> bool:
        """Whether a bitmap runs on into the bleed: if told to, or if it fills the piece."""
        if not self.bleed or "data-bleed" in own:
            return bool(self.bleed) and own["data-bleed"] == "extend"
        fills = (
            all(map(_meet, context.matrix.bounds(frame), self.box))
            and min(box.width - frame.width, box.height - frame.height) * context.matrix.scale
            > -2 * _ROUNDING
        )
        return fills and not context.is_definition and not _is_shared(image, own)

    def _margin(self, context: Context) -> float:
        reach = self.outline.reach(self.bleed)
        widest = max(reach.width - self.box.width, reach.height - self.box.height)
        return (widest / 2 + 0.5) / context.matrix.scale

    def _ground(self, rect: Element, box: Box, context: Context) -> str:
        grown = box.grown(self._margin(context))
        if self.is_line_art:
            return _resized(rect, grown, {"fill": "#fff"})
        if not _has_server(context):
            return _resized(rect, grown)
        # A gradient would stretch with its rectangle, so a frame of it lies round the original.
        inner = box.grown(-0.05 / context.matrix.scale)
        ring = "".join(f"M{x} {y}h{w}v{h}h{-w}z" for x, y, w, h in (grown, inner))
        paint = {name: value for name, value in rect.items() if name not in ("id", *Box._fields)}
        frame = painted(paint, {"fill-rule": "evenodd"}) | {"d": ring}
        return f"<path{attributes(frame)}/>{serialised(rect)}"

    def _band(self, box: Box, context: Context) -> Box:
        """`box`, with each side that lies on the cut moved out."""
        x, y, width, height = box
        trim, (across, down) = self.box, context.matrix.point(x + width / 2, y + height / 2)
        if min(box.size) <= 0 or not (trim.x < across < trim.right and trim.y < down < trim.bottom):
            return box
        edges = [Box(x, y, 0, height), Box(x, y, width, 0)]
        edges += [Box(box.right, y, 0, height), Box(x, box.bottom, width, 0)]
        is_cut = (self._is_on_the_cut(context.matrix.bounds(side)) for side in edges)
        left, top, right, bottom = (self._margin(context) * each for each in is_cut)
        return Box(x - left, y - top, width + left + right, height + top + bottom)

    def _is_on_the_cut(self, side: Box) -> bool:
        cut = self.box
        if side.width < side.height:
            return any(_meet(side.x, x) and _meet(side.right, x) for x in (cut.x, cut.right))
        return any(_meet(side.y, y) and _meet(side.bottom, y) for y in (cut.y, cut.bottom))


def copied_in(root: Element) -> frozenset[str | None]:
    """The links of the tree's `<use>` elements. What they copy keeps its size."""
    return frozenset([use.get("href") for use in root.iter("use")])


def _meet(one: float, other: float) -> bool:
    return abs(one - other) < _ROUNDING


def _has_server(context: Context) -> bool:
    """Whether the fill is a gradient or a pattern."""
    return context.style.get("fill", "").startswith("url")


def _is_shared(rect: Element, own: Mapping[str, str]) -> bool:
    """Whether growing it would change something else: a copy of it, or an effect on it."""
    family = [rect, *rect.iterancestors()]
    copied = copied_in(family[-1])
    return not _SIZED_BY_THEIR_OWNER.isdisjoint(own) or any(
        f"#{element.get('id')}" in copied for element in family
    )


def _is_cut_to_its_box(rect: Element, own: Mapping[str, str]) -> bool:
    """Whether it has a clip or a mask that would grow with it."""
    links = own.get("clip-path", "") + own.get("mask", "")
    return bool(links) and any(
        re.search(rf"#{re.escape(stencil.get('id', ''))}\W*\)", links)
        for stencil in rect.getroottree().iter("clipPath", "mask")
        if "objectBoundingBox" in (stencil.get("clipPathUnits"), stencil.get("maskContentUnits"))
    )


def _resized(rect: Element, box: Box, paint: Mapping[str, str] | None = None) -> str:
    values = dict(rect.items()) | sides(box)
    return f"<rect{attributes(painted(values, paint) if paint else values)}/>"

"""What an element inherits from the elements around it."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from pnp.core.matrix import Matrix
from pnp.core.units import Box, Size
from pnp.faces.css import Properties
from pnp.faces.geometry import length, mapping, transform, view_box

PAINT = {
    "clip-rule": "nonzero",
    "color": "#000",
    "fill": "#000",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "marker-end": "none",
    "marker-mid": "none",
    "marker-start": "none",
    "paint-order": "normal",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-opacity": "1",
    "stroke-width": "1",
}
"""The inherited properties of paint, with their initial values."""

_INHERITED = frozenset(PAINT).union(
    """direction dominant-baseline font-family font-size font-style font-variant font-weight
    font-feature-settings font-kerning font-variant-caps font-variant-ligatures font-variant-numeric
    hyphens letter-spacing line-height text-align text-anchor text-decoration text-transform
    unicode-bidi visibility white-space word-spacing writing-mode""".split()  # noqa: SIM905
)
_FEATURES = {
    "small-caps": "smcp",
    "all-small-caps": "smcp c2sc",
    "lining-nums": "lnum",
    "oldstyle-nums": "onum",
    "proportional-nums": "pnum",
    "tabular-nums": "tnum",
    "diagonal-fractions": "frac",
    "slashed-zero": "zero",
    "discretionary-ligatures": "dlig",
    "no-common-ligatures": "-liga -clig",
    "no-contextual": "-calt",
}
"""The keywords of `font-variant` and its parts, as OpenType's features."""
_SWITCHED_OFF = {"font-kerning": "-kern", "font-variant-ligatures": "-liga -clig -calt"}
_SETTING = re.compile(r"""["'](\w{4})["']\s*(0\b|off)?""")
_NAMED_SIZES = {"small": "13", "medium": "16", "large": "18", "smaller": "83%", "larger": "120%"}


class Context(NamedTuple):
    matrix: Matrix
    """From user units to millimetres on the piece."""
    viewport: Size
    style: Properties = Properties()
    is_definition: bool = False
    """Inside a definition, a clip or a mask, which is not drawn where it stands."""

    @property
    def font_size(self) -> float:
        return float(self.style.get("font-size", 16))

    @property
    def is_vertical(self) -> bool:
        return self.style.get("writing-mode", "").startswith(("tb", "vertical"))

    def inside(self, own: Mapping[str, str]) -> Context:
        """The context within an element whose properties are `own`."""
        style, matrix = self.style, self.matrix
        if inherited := {k: v for k, v in own.items() if k in _INHERITED and v != "inherit"}:
            if size := inherited.get("font-size"):
                outer = self.font_size
                stated = length(_NAMED_SIZES.get(size, size), outer, outer)
                inherited["font-size"] = str(outer if stated is None else max(stated, 0))
            style = Properties(style | inherited)
        if "transform" in own:
            matrix @= transform(own["transform"])
        return Context(matrix, self.viewport, style, self.is_definition)

    def across(self, text: str | None) -> float | None:
        return length(text, self.viewport.width, self.font_size) if text else None

    def down(self, text: str | None) -> float | None:
        return length(text, self.viewport.height, self.font_size) if text else None

    def diagonal(self, text: str | None) -> float:
        """A length that runs neither across nor down, such as a radius."""
        return length(text, math.hypot(*self.viewport) / math.sqrt(2), self.font_size) or 0

    @property
    def stroke_width(self) -> float:
        is_stroked = self.style.get("stroke", "none") != "none"
        return self.diagonal(self.style.get("stroke-width", "1")) if is_stroked else 0

    def box(self, own: Mapping[str, str]) -> Box:
        """The rectangle that an element's x, y, width and height give."""
        x, width = self.across(own.get("x")), self.across(own.get("width"))
        y, height = self.down(own.get("y")), self.down(own.get("height"))
        return Box(x or 0, y or 0, width or 0, height or 0)

    def entered(self, tag: object, own: Mapping[str, str]) -> Context:
        """The context of what an element holds, which a `<use>` or a nested `<svg>` moves."""
        if tag not in ("use", "svg"):
            return self
        x, y, _, _ = self.box(own)
        moved = self._replace(matrix=self.matrix @ Matrix(e=x, f=y))
        return moved.viewed(own, own) if tag == "svg" else moved

    def viewed(self, own: Mapping[str, str], sized: Mapping[str, str]) -> Context:
        """The context within the view box of `own`, at the size that `sized` gives it."""
        room = Box(0, 0, *self.box({"width": "100%", "height": "100%", **sized}).size)
        if min(room.size) <= 0:
            return self
        view = view_box(own.get("viewBox")) or room
        matrix = self.matrix @ mapping(view, room, own.get("preserveAspectRatio", ""))
        return self._replace(matrix=matrix, viewport=view.size)

    def anchor(self) -> float:
        """How much of a text lies to the left of its position."""
        share = {"middle": 0.5, "end": 1.0}.get(self.style.get("text-anchor", ""), 0)
        return 1 - share if self.style.get("direction") == "rtl" else share

    def features(self) -> str:
        """The OpenType features that the style asks for. Spaced letters get no ligatures."""
        style = self.style
        variants = " ".join(style[name] for name in style if name.startswith("font-variant"))
        features = [_FEATURES[word] for word in variants.split() if word in _FEATURES]
        features += [off for name, off in _SWITCHED_OFF.items() if style.get(name) == "none"]
        features += ["-liga -clig"] * bool(self.across(style.get("letter-spacing")))
        settings = _SETTING.findall(style.get("font-feature-settings", ""))
        return " ".join([*features, *("-" * bool(off) + tag for tag, off in settings)])

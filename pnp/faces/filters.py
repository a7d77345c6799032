"""Filters as the engine needs them: cropped to what shows, at print resolution, and affordable.

The engine draws a filter as a bitmap of at most 5,000 pixels a side, whose resolution follows from
the transforms since the last isolated group. So each filtered element is given such a group.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from lxml import etree

from pnp.core.matrix import overlap, written
from pnp.core.units import MM_PER, Box, Size
from pnp.faces.context import Context
from pnp.faces.css import properties
from pnp.faces.css_values import hex_colour, linear, rgba, tokens
from pnp.faces.geometry import length, numbers, sides, stretching
from pnp.faces.markup import Element, as_group
from pnp.faces.svg_tree import Tree, restyle, wrap

DPI = 300

_ENGINE_PIXELS = 4
"""To a unit, where nothing is scaled."""
_LONGEST_SIDE = 4900
_MOST_OCTAVES = 9
"""Further ones change no pixel, and Chromium stops here too."""
_STEPS = {
    "feGaussianBlur": 10,
    "feDropShadow": 20,
    "feDiffuseLighting": 14,
    "feSpecularLighting": 14,
}
"""The work on each pixel, in steps of about 10 ns. Other primitives take `_USUAL_STEPS`."""
_USUAL_STEPS = 3
_SPACE = "color-interpolation-filters"
_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}


class _Step(NamedTuple):
    own: Mapping[str, str]
    primitives: Sequence[Element]


@dataclass
class Filtered:
    """An element with a filter, in its own user units."""

    element: Element
    steps: Sequence[_Step | str]
    """What its `filter` lists: a `<filter>`, or a function such as `grayscale(1)`."""
    region: Box
    is_croppable: bool
    unit: Size
    """That of the primitives."""
    shown: Box
    """What can be seen of it, wherever it is drawn."""
    scale: float = 0
    """Millimetres to a unit, where it is largest."""
    copies: int = 0
    is_nested: bool = False
    """Inside another filter, whose bitmap it is drawn in."""

    @classmethod
    def of(cls, element: Element, tree: Tree, context: Context, shown: Box) -> "Filtered":
        steps = [_step(part.serialize(), tree) for part in tokens(properties(element)["filter"])]
        filters = [step for step in steps if isinstance(step, _Step)]
        own = filters[0].own if filters else {}
        primitives = [primitive for step in filters for primitive in step.primitives]
        box = tree.bounds(element) or Box(0, 0, 0, 0)
        is_known = own.get("filterUnits") == "userSpaceOnUse"
        if is_known:
            region = context.box({**_REGION, **own})
        else:
            shares = Box(*(length(own.get(name, usual), 1) or 0 for name, usual in _REGION.items()))
            region = stretching(box).bounds(shares)
            is_known = bool(tree.exact_bounds(element))
        is_tiled = any(p.tag == "feTile" or p.get("stitchTiles") == "stitch" for p in primitives)
        is_croppable = is_known and len(filters) == len(steps) == 1 and not is_tiled
        unit = box.size if own.get("primitiveUnits") == "objectBoundingBox" else Size(1, 1)
        return cls(element, steps, region, is_croppable, unit, shown)

    @property
    def primitives(self) -> list[Element]:
        return [each for step in self.steps if isinstance(step, _Step) for each in step.primitives]

    @property
    def reach(self) -> float:
        """How far from a point the filter may look."""
        return max(self.unit) * sum(map(_reach, self.primitives))

    def _density(self, dpi: float) -> float:
        return dpi / MM_PER["in"] * self.scale

    def tiles(self, dpi: float) -> list[tuple[Box, Box]] | None:
        """The boxes to show, each with the region that it needs. None if they are too large."""
        density = self._density(dpi)
        if not self.is_croppable:
            fits = max(self.region.size) * density <= _LONGEST_SIDE
            return [(self.region, self.region)] if fits else None
        shown, margin = overlap(self.shown, self.region), self.reach + 8 / density
        if min(shown.size) <= 0:
            return []
        whole = overlap(shown.grown(margin), self.region)
        if max(whole.size) * density <= _LONGEST_SIDE:
            return [(shown, whole)]
        if margin * density > _LONGEST_SIDE / 3 or self.is_nested:
            return None
        # In whole pixels, so that neighbours are drawn on one grid.
        margin = math.ceil(margin * density) / density
        step = _LONGEST_SIDE / density - 2 * margin
        across, down = (range(math.ceil(side / step)) for side in shown.size)
        if len(across) * len(down) > 100:
            return None
        cells = [
            Box(shown.x + i * step, shown.y + j * step, step, step)
            for i, j in product(across, down)
        ]
        return [(cell, overlap(overlap(cell, shown).grown(margin), self.region)) for cell in cells]

    def work(self, dpi: float) -> float:
        """Roughly how many steps it takes to draw, with all its copies."""
        density, tiles = self._density(dpi), self.tiles(dpi)
        regions = [self.region] if tiles is None else [region for _, region in tiles]
        pixels = sum(region.width * region.height for region in regions) * density**2
        steps = sum(_steps(primitive, density * max(self.unit)) for primitive in self.primitives)
        return self.copies * pixels * (_USUAL_STEPS + steps)

    def rewrite(self, tree: Tree, dpi: float) -> None:
        element, density = self.element, self._density(dpi)
        tiles = self.tiles(dpi) or []
        if not tiles and self.is_croppable and not self.is_nested:
            restyle(element, {"filter": None, "visibility": "hidden", "opacity": "0"})
            return
        if not self.is_nested and element.getparent() is not None:
            after = as_group({k: v for k, v in properties(element).items() if k != "filter"})
            restyle(element, dict.fromkeys([*after.keys() - {"style"}, "mix-blend-mode"]))
            wrap(element, after)
            wrap(element, {"transform": f"scale({written(_ENGINE_PIXELS / density)})"})
            wrap(element, {"style": "isolation:isolate"})
            wrap(element, {"transform": f"scale({written(density / _ENGINE_PIXELS)})"})
        for cell, region in tiles[1:]:
            element.addprevious(copy := deepcopy(element))
            self._show(copy, tree, region, density, cell)
        cell, region = tiles[0] if tiles else (self.region, self.region)
        self._show(element, tree, region, density, cell if tiles[1:] else None)

    def _show(
        self, element: Element, tree: Tree, region: Box, density: float, cell: Box | None
    ) -> None:
        links = [
            step if isinstance(step, str) else tree.define(self._definition(step, region, density))
            for step in self.steps
        ]
        restyle(element, {"filter": " ".join(links)})
        if cell:
            clip = etree.Element("clipPath")
            etree.SubElement(clip, "rect", sides(cell))
            wrap(element, {"clip-path": tree.define(clip)})

    def _definition(self, step: _Step, region: Box, density: float) -> Element:
        definition = etree.Element("filter", step.own)
        if self.is_croppable:
            definition.attrib.update(sides(region) | {"filterUnits": "userSpaceOnUse"})
        for primitive in map(deepcopy, step.primitives):
            if primitive.tag == "feImage" and self.is_croppable and self.unit == (1, 1):
                primitive.attrib.update(sides(self.region) | dict(primitive.items()))
            is_linear = (properties(primitive).get(_SPACE) or step.own.get(_SPACE)) != "sRGB"
            definition.extend(_corrected(primitive, density, max(self.unit), is_linear))
        return definition


def _step(link: str, tree: Tree) -> _Step | str:
    if (definition := tree.linked(link)) is None:
        return link
    own, primitives = tree.merged(definition)
    for ancestor in definition.iterancestors():
        if space := properties(ancestor).get(_SPACE):
            own.setdefault(_SPACE, space)
    return _Step(own, primitives)


def _pair(primitive: Element, name: str, default: float) -> list[float]:
    return (numbers(primitive.get(name, "")) * 2 or [default] * 2)[:2]


def _reach(primitive: Element) -> float:
    usual = 2 if primitive.tag == "feDropShadow" else 0
    weights = {"stdDeviation": 3, "dx": 1, "dy": 1, "radius": 1, "scale": 0.5}
    return sum(w * max(map(abs, _pair(primitive, name, usual))) for name, w in weights.items())


def _steps(primitive: Element, density: float) -> float:
    match primitive.tag:
        case "feMorphology":
            return 5 * sum(abs(radius) * density + 1 for radius in _pair(primitive, "radius", 0))
        case "feConvolveMatrix":
            return abs(math.prod(_pair(primitive, "order", 3))) * 0.7
        case "feTurbulence":
            return 10 + 8 * min(abs(_pair(primitive, "numOctaves", 1)[0]), _MOST_OCTAVES)
        case "feMerge":
            return _USUAL_STEPS * len(primitive)
    return _STEPS.get(str(primitive.tag), _USUAL_STEPS)


def _corrected(
    primitive: Element, density: float, unit: float, is_linear: bool
) -> Iterator[Element]:
    """What makes the engine do as the primitive says, at `density` pixels to a user unit."""
    match primitive.tag:
        case "feMorphology" if min(radii := _pair(primitive, "radius", 0)) * density * unit > 2:
            # Across and then down is the same, in a fraction of the time.
            across, least = deepcopy(primitive), 0.01 / density / unit
            across.set("radius", written(radii[0] - 100 * least, least))
            primitive.set("radius", written(least, radii[1] - 100 * least))
            primitive.attrib.pop("in", None)
            yield across
        case "feTurbulence" if _pair(primitive, "numOctaves", 1)[0] > _MOST_OCTAVES:
            primitive.set("numOctaves", str(_MOST_OCTAVES))
        case "feDisplacementMap":
            yield from _displacement(primitive, unit, is_linear)
        case "feDiffuseLighting" | "feSpecularLighting":  # Its heights are in pixels.
            primitive.set("surfaceScale", written(_pair(primitive, "surfaceScale", 1)[0] * density))
            if is_linear:  # It takes the colour of the light to be linear already.
                _make_linear(primitive, "lighting-color")
        case "feDropShadow" if not is_linear:  # Likewise that of the shadow.
            _make_linear(primitive, "flood-color")
    yield primitive


def _make_linear(primitive: Element, name: str) -> None:
    with suppress(ValueError):
        *channels, alpha = rgba(properties(primitive).get(name, ""))
        restyle(primitive, {name: hex_colour([*map(linear, channels), alpha])})


def _displacement(primitive: Element, unit: float, is_linear: bool) -> Iterator[Element]:
    """The engine multiplies by the scale twice, and reads the map with its alpha multiplied in."""
    scale = _pair(primitive, "scale", 0)[0]
    primitive.set("scale", written(math.sqrt(abs(scale) / unit)))
    rows = [[float(row == column) for column in range(5)] for row in range(4)]
    if scale < 0:
        rows = [[-part for part in row[:4]] + [1] for row in rows]
    picked = [primitive.get(f"{axis}ChannelSelector", "A") for axis in "xy"]
    values = [part for channel in picked for part in rows["RGBA".find(channel)]]
    inputs = {name: primitive.get(name) or "pnp-before" for name in ("in", "in2")}
    yield etree.Element("feOffset", result="pnp-before")
    yield etree.Element(
        "feColorMatrix",
        {"in": inputs["in2"], _SPACE: "linearRGB" if is_linear else "sRGB", "result": "pnp-map"},
        values=f"{written(*values)} 0 0 0 0 0 0 0 0 0 1",
    )
    primitive.attrib.update(inputs | {"in2": "pnp-map"})
    primitive.attrib.update({"xChannelSelector": "R", "yChannelSelector": "G"})

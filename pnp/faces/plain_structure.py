"""Rewriting the SVG 2 and CSS whose meaning depends on a bounding box, or on another element."""

import math
import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from fontTools.pens.areaPen import AreaPen
from lxml import etree

from pnp.core.diagnostics import Diagnostic
from pnp.core.matrix import Matrix, written
from pnp.core.units import Box, Size
from pnp.faces.context import PAINT
from pnp.faces.css import declarations, properties
from pnp.faces.css_values import plain_colour, tokens, word
from pnp.faces.geometry import length, mapping, numbers, sides, stretching, transform
from pnp.faces.markup import Element, is_within, painted
from pnp.faces.not_drawn import not_drawn
from pnp.faces.svg_tree import SHAPES, Tree, path_length, path_of, restyle, traced, wrap

_MOVES = ("translate", "rotate", "scale")
TRANSFORMS = frozenset([*_MOVES, "transform", "transform-origin", "transform-box"])
_LONE_POINT = re.compile(r"\s*[Mm][-\d.,\s]+?(?:[zZ]|[hvl][0,\s]+[zZ]?)\s*")


def is_lone_point(tag: str, own: dict[str, str]) -> bool:
    """Whether it is a line or a gradient of no length, which the engine leaves out."""
    if tag == "line" or (tag == "linearGradient" and "x2" in own and "href" not in own):
        return all(own.get(f"{axis}1", "0") == own.get(f"{axis}2", "0") for axis in "xy")
    path = own.get("d", "")
    return len(path) < 60 and bool(_LONE_POINT.fullmatch(path)) and not any(numbers(path)[2:])


def is_hidden_group(element: Element) -> bool:
    return element.tag == "g" and properties(element).get("display") == "none"


class _Area(AreaPen):  # type: ignore[misc]
    endPath = AreaPen.closePath  # noqa: N815 (an open path is filled as if it were closed)


class Restructurer:
    def __init__(self, tree: Tree, view: Box, page: Size) -> None:
        self._tree, self._root, self._view, self._page = tree, tree.root, view, page

    def rewrite(self, element: Element) -> Iterator[Diagnostic]:
        """Yields what it can't rewrite."""
        steps = {
            "mask-image": self._mask_image,
            "mix-blend-mode": self._blend,
            "background": self._background,
            "background-color": self._background,
            "filter": self._filter,
            "clip-path": self._clip_shape,
            "pathLength": self._path_length,
            "vector-effect": self._fixed_stroke,
        }
        own, style = properties(element), declarations(element.get("style", ""))
        if names := sorted(TRANSFORMS.intersection(style) | {"transform-origin"} & own.keys()):
            try:
                self._transform(element)
            except ValueError:
                yield not_drawn("; ".join(f"{name}: {own[name]}" for name in names))
        if element.tag == "use" and ("x" in own or "y" in own):  # They move its effects too.
            x, y, _, _ = self._tree.context(element).box(own)
            moved = f"{element.get('transform', '')} translate({written(x, y)})"
            restyle(element, {"x": None, "y": None, "transform": moved.strip()})
            self._tree.forget(element)
        for name, step in steps.items():
            try:
                if own.get(name, "none") not in ("none", "normal"):
                    step(element, own[name])
            except ValueError:
                yield not_drawn(f"{name}: {own[name]}")
        if element.tag == "svg" and element is not self._root and "transform" in element.attrib:
            wrap(element, {"transform": element.attrib.pop("transform")})
        elif element.tag == "image" and (frame := self._tree.exact_bounds(element)):
            self._fit_to_frame(element, frame)
        elif element.tag == "symbol":
            self._size_uses(element)
        elif element.tag == "clipPath" and len(element) > 1:
            self._unite(element)
        elif is_lone_point(str(element.tag), dict(element.items())):
            if element.tag == "linearGradient":  # All of it has the last colour.
                restyle(element, {"x1": "-9999", "x2": "-9998", "spreadMethod": None})
                return
            start = numbers(path_of(element, self._tree.context(element)))[:2]
            element.tag = "path"
            element.set("d", f"M{written(*start)}h{written(max(self._view.size) / 1e5)}")

    def keep_what_is_linked(self) -> None:
        """A hidden group is left out of the face, so what the rest uses of it moves to `<defs>`."""
        definitions, waiting = etree.Element("defs"), [self._root]
        while waiting:
            if is_hidden_group(element := waiting.pop()):
                continue
            waiting += element
            for name, value in properties(element).items():
                target = self._tree.linked(value) if name == "href" or "url(" in value else None
                if target is not None and any(map(is_hidden_group, target.iterancestors())):
                    definitions.append(target)
                    waiting.append(target)
        if len(definitions):
            self._root.insert(0, definitions)

    def _box(self, element: Element, name: str) -> Box:
        """The box that `fill-box`, `view-box` and the like name."""
        context = self._tree.context(element)
        if name == "view-box":
            return Box(0, 0, *context.viewport)
        if not (box := self._tree.exact_bounds(element)):
            raise ValueError(name)
        if name in ("fill-box", "content-box", "padding-box"):
            return box
        boxes = [box]
        for shape in element.iter(*SHAPES):
            inner = self._tree.context(shape)
            if (width := inner.stroke_width) and (bounds := self._tree.bounds(shape)):
                boxes.append(
                    (context.matrix.inverse @ inner.matrix).bounds(bounds.grown(width / 2))
                )
        return Box.around(boxes)

    def _transform(self, element: Element) -> None:
        own, style = properties(element), declarations(element.get("style", ""))
        steps = [
            f"{name}({style[name]})" if name in _MOVES else style[name]
            for name in (*_MOVES, "transform")
            if style.get(name, "none") != "none"
        ]
        tag = str(element.tag)
        name = "patternTransform" if tag == "pattern" else "transform"
        name = "gradientTransform" if tag.endswith("Gradient") else name
        matrix = Matrix() if "transform" in style else transform(element.get(name, ""))
        if steps or matrix != Matrix():
            box = self._box(element, own.get("transform-box", "view-box"))
            units = self._tree.units(element, self._page)
            origin = own.get("transform-origin", "center" if element is self._root else "0 0")
            x, y = units.position(tokens(origin)[:3], box)
            matrix = units.matrix(" ".join(steps), box.size) @ matrix
            matrix = Matrix(e=x, f=y) @ matrix @ Matrix(e=-x, f=-y)
        restyle(element, dict.fromkeys(TRANSFORMS.intersection(style)))
        restyle(element, {"transform-origin": None, name: None})
        if matrix != Matrix():
            element.set(name, matrix.markup)

    def _clip_shape(self, element: Element, value: str) -> None:
        if value.startswith(("url(", "inherit")):
            return
        parts = tokens(value)
        box = self._box(element, next(filter(None, map(word, parts)), "stroke-box"))
        shape = next((part for part in parts if part.type == "function"), tokens("inset(0)")[0])
        clip = etree.Element("clipPath")
        etree.SubElement(clip, "path", self._tree.units(element, self._page).shape(shape, box))
        restyle(element, {"clip-path": self._tree.define(clip)})

    def _mask_image(self, element: Element, value: str) -> None:
        if self._tree.linked(value) is None or "," in value:
            raise ValueError(value)
        restyle(element, {"mask-image": None, "mask": value})

    def _blend(self, element: Element, value: str) -> None:
        """Shapes blend with each other, and not with the paper."""
        self._root.attrib.update(painted(dict(self._root.items()), {"isolation": "isolate"}))

    def _background(self, element: Element, value: str) -> None:
        if element is self._root and re.fullmatch("#(?!......00).*", colour := plain_colour(value)):
            element.insert(0, etree.Element("rect", sides(self._view), fill=colour, stroke="none"))
            restyle(element, {"background": None, "background-color": None})

    def _filter(self, element: Element, value: str) -> None:
        """Blurs and shadows become filters with room for all that they spread over."""
        steps = []
        for part in tokens(value):
            name = getattr(part, "lower_name", "url")
            if name in ("blur", "drop-shadow"):
                steps.append(self._spreading(element, name, tokens(part.arguments)))
            elif name != "url" or self._tree.linked(part.serialize()) is not None:
                steps.append(part.serialize())
        restyle(element, {"filter": " ".join(steps) or None})

    def _spreading(self, element: Element, name: str, parts: list[Any]) -> str:
        units, colour, sizes = self._tree.units(element, self._page), "currentColor", []
        for part in parts:
            try:
                sizes.append(units.number(part))
            except ValueError:
                colour = plain_colour(part.serialize())
        dx, dy, blur = [*sizes, 0, 0, 0][:3] if name == "drop-shadow" else (0, 0, sum(sizes))
        context = self._tree.context(element)
        reach = max(abs(dx), abs(dy)) + 3 * blur + 2 * context.stroke_width
        if self._tree.exact_bounds(element):
            values = sides(self._box(element, "stroke-box").grown(reach))
            values["filterUnits"] = "userSpaceOnUse"
        else:  # Text is not yet set, but is at least a line high.
            values = sides(Box(0, 0, 1, 1).grown(max(0.5, reach / (context.font_size or 1))))
        definition = etree.Element("filter", values | {"color-interpolation-filters": "sRGB"})
        step = etree.SubElement(definition, "feGaussianBlur", stdDeviation=written(blur))
        if name == "drop-shadow":
            step.tag = "feDropShadow"
            step.attrib.update({"dx": written(dx), "dy": written(dy), "flood-color": colour})
            step.set("color", context.style.get("color", "#000"))
        return self._tree.define(definition)

    def _path_length(self, element: Element, value: str) -> None:
        context = self._tree.context(element)
        if element.tag in SHAPES and (stated := length(value)):
            self._scale_stroke(element, path_length(path_of(element, context)) / stated, "dash")

    def _fixed_stroke(self, element: Element, value: str) -> None:
        """Its width is in the pixels of the file, at the size that the file states."""
        context = self._tree.context(element)
        if element.tag not in SHAPES or not context.stroke_width:
            return
        matrix = mapping(self._view, Box(0, 0, *self._page)) @ context.matrix
        self._scale_stroke(element, 1 / matrix.scale, "")
        restyle(element, {"vector-effect": None})
        is_copied = is_within(element, "defs", "symbol", "marker")
        if is_copied or not math.isclose(matrix.stretch, matrix.scale, rel_tol=0.1):
            raise ValueError(value)

    def _scale_stroke(self, element: Element, factor: float, kind: str) -> None:
        context = self._tree.context(element)
        for name in "stroke-width", "stroke-dasharray", "stroke-dashoffset":
            if kind in name and (value := context.style.get(name, PAINT[name])) != "none":
                sizes = (context.diagonal(size) for size in value.replace(",", " ").split())
                restyle(element, {name: written(*(size * factor for size in sizes))})

    def _fit_to_frame(self, image: Element, frame: Box) -> None:
        """The engine would size its clip or mask by what the picture draws, not by its frame."""
        matrix = stretching(frame).markup
        for name, units in ("clip-path", "clipPathUnits"), ("mask", "maskContentUnits"):
            stencil = self._tree.linked(properties(image).get(name))
            if stencil is not None and stencil.get(units) == "objectBoundingBox":
                del (stencil := deepcopy(stencil)).attrib[units]
                for shape in stencil:
                    shape.set("transform", f"{matrix} {shape.get('transform', '')}")
                restyle(image, {name: self._tree.define(stencil)})

    def _size_uses(self, symbol: Element) -> None:
        for use in self._root.iter("use"):
            if self._tree.linked(use.get("href")) is symbol:
                for name in "width", "height":
                    use.set(name, use.get(name) or symbol.get(name, "100%"))

    def _unite(self, clip: Element) -> None:
        """The engine joins a clip's shapes into one path, where opposite windings cancel out.

        Given shapes with different rules, it keeps them apart.
        """
        windings = set()
        for child in clip:
            shape = [*self._tree.content(child), child][0]
            if shape.tag in SHAPES:
                pen = traced(path_of(shape, self._tree.context(shape)), _Area())
                moves = (transform(each.get("transform", "")) for each in {child, shape})
                windings.add(pen.value * math.prod(move.determinant for move in moves) > 0)
        if len(windings) > 1:
            etree.SubElement(clip, "path", {"d": "M0 0L1 1", "clip-rule": "evenodd"})

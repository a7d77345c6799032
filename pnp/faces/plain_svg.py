"""Rewriting SVG 2 and CSS as the SVG 1.1 that the engine knows, and warning of what is left."""

import math
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import lru_cache
from typing import Any

from fontTools.pens.areaPen import AreaPen
from lxml import etree
from tinycss2 import color3

from pnp.core.diagnostics import Diagnostic, Place
from pnp.core.units import Box, Size
from pnp.faces import messages
from pnp.faces.context import PAINT
from pnp.faces.css import BAD_COLOUR, COLOURS, declarations, inline_styles, properties
from pnp.faces.css_values import Units, hex_colour, is_colour, rgba, tokens, word
from pnp.faces.geometry import Matrix, length, mapping, numbers, sides, transform, view_box, written
from pnp.faces.markup import Element, painted
from pnp.faces.svg_tree import SHAPES, Tree, path_length, path_of, restyle, traced, wrap


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ACROSS = _names("x width cx rx x1 x2 fx dx")
_DOWN = _names("y height cy ry y1 y2 fy dy")
_LENGTHS = (
    _ACROSS | _DOWN | _names("r fr stroke-width stroke-dasharray stroke-dashoffset font-size")
)
_OPACITIES = _names("opacity fill-opacity stroke-opacity stop-opacity flood-opacity")
_GEOMETRY = _names("x y width height cx cy r rx ry d")
_KEYWORDS = _names(
    """fill-rule clip-rule stroke-linecap stroke-linejoin display visibility overflow paint-order
    mix-blend-mode isolation mask-type"""
)
_MOVES = ("translate", "rotate", "scale")
_TRANSFORMS = frozenset([*_MOVES, "transform", "transform-origin", "transform-box"])
_INITIAL = PAINT | {"opacity": "1", "stop-color": "#000", "visibility": "visible"}
_REWRITTEN = _names("pathLength vector-effect mask-image background background-color filter")
_NOT_DRAWN = {
    name: re.compile(value)
    for names, value in {
        "offset-path perspective mask-border": "(?!none)",
        "background-image box-shadow text-shadow": "(?!none)",
        "text-indent": "(?!0(?:[a-z%]*$))",
        "alignment-baseline": "(?!auto|baseline|alphabetic|inherit)",
        "mask": r"(?!none|inherit|url\([^)]*\)$)",
        "mask-mode": "alpha",
        "clip": "rect",
        "color-interpolation": "linearRGB",
        "mix-blend-mode": "plus",
        "stroke-linejoin": "arcs",
        "edgeMode": "duplicate|wrap",
        "in in2": "(?:Background(?:Image|Alpha)|(?:Fill|Stroke)Paint)$",
    }.items()
    for name in names.split()
}
"""Properties, and those of their values that the engine ignores."""
_UNKNOWN_PAINT = ("meshgradient", "meshGradient", "hatch", "solidcolor", "solidColor")
_PLAIN_PAINT = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}|none|inherit|currentColor|context-\w+|url\(.*")
_PLAIN_LENGTHS = re.compile(r"(?:[-+\d.,\s%]|e[-+\d]|px|pt|pc|mm|cm|in|e[mx])*+|[a-z-]+")
_LONE_POINT = re.compile(r"\s*[Mm][-\d.,\s]+?(?:[zZ]|[hvl][0,\s]+[zZ]?)\s*")
_RESETS = ("initial", "unset", "revert")

_Items = tuple[tuple[str, str], ...]


def make_plain(
    root: Element, is_low_ink: bool, place: Callable[[int], Place | None]
) -> list[Diagnostic]:
    """Fold in the style sheets and rewrite the tree. Returns warnings, placed by line."""
    width, height = length(root.get("width")), length(root.get("height"))
    view = view_box(root.get("viewBox")) or Box(0, 0, width or 300, height or 150)
    page = Size(width, height) if width and height and min(width, height) > 0 else view.size
    faults = [(e, _not_drawn(rule)) for e, rule in inline_styles(root, is_low_ink, page)]
    rewriter = _Rewriter(Tree(root, view.size), view, page)
    unusual = [e for e in root.iter("*") if not _is_plain(str(e.tag), tuple(e.items()))]
    # A shape's box is known only when all its lengths are, and a group's when all inside it is.
    faults += [(e, fault) for e in unusual for fault in rewriter.values(e)]
    faults += [(e, fault) for e in unusual[::-1] for fault in rewriter.structure(e)]
    if any(map(_is_hidden_group, unusual)):
        rewriter.keep_what_is_linked()
    first = {fault: element for element, fault in faults[::-1]}
    return [fault.at(place(element.sourceline or 1)) for fault, element in first.items()][::-1]


def _not_drawn(feature: str) -> Diagnostic:
    return messages.finding("not-drawn", feature=feature[:60])


@lru_cache(maxsize=4096)
def _is_plain(tag: str, items: _Items) -> bool:
    """Whether the engine draws the element rightly as it is. Nearly all are."""
    own = dict(items)
    style = declarations(text := own.pop("style", ""))
    if "".join(text.split()).strip(";") != "".join(";".join(map(":".join, style.items())).split()):
        return False
    if tag in ("clipPath", *_UNKNOWN_PAINT) or not (_GEOMETRY | _TRANSFORMS).isdisjoint(style):
        return False
    if (tag == "use" and "mask" in own | dict(style)) or (
        tag == "g" and style.get("display", own.get("display")) == "none"
    ):
        return False
    if tag == "image" and any("url(" in value for name, value in items if name != "href"):
        return False
    if (tag == "svg" and "transform" in own) or (tag == "symbol" and "width" in own):
        return False
    return not _is_lone_point(tag, own) and all(
        _is_plain_value(name, value) for name, value in (own | dict(style)).items()
    )


def _is_plain_value(name: str, value: str) -> bool:
    if value in _RESETS or (name in _NOT_DRAWN and _NOT_DRAWN[name].match(value)):
        return False
    if name.removeprefix(BAD_COLOUR) in COLOURS:
        is_named = value.isalpha() and isinstance(color3.parse_color(value), color3.RGBA)
        return is_named or bool(_PLAIN_PAINT.fullmatch(value))
    if name in _LENGTHS:
        is_relative = name != "font-size" and value.endswith(("em", "ex"))
        return value == value.strip() and not is_relative and bool(_PLAIN_LENGTHS.fullmatch(value))
    if name in _OPACITIES:
        return "(" not in value
    if name in _KEYWORDS:
        return value == value.strip().lower() and (name != "mix-blend-mode" or value == "normal")
    if name == "clip-path":
        return value.startswith(("url(", "none", "inherit"))
    return value == "none" or name not in (*_REWRITTEN, "transform-origin")


def _is_lone_point(tag: str, own: dict[str, str]) -> bool:
    """Whether it is a line or a gradient of no length, which the engine leaves out."""
    if tag == "line" or (tag == "linearGradient" and "x2" in own and "href" not in own):
        return all(own.get(f"{axis}1", "0") == own.get(f"{axis}2", "0") for axis in "xy")
    path = own.get("d", "")
    return len(path) < 60 and bool(_LONE_POINT.fullmatch(path)) and not any(numbers(path)[2:])


def _is_hidden_group(element: Element) -> bool:
    return element.tag == "g" and properties(element).get("display") == "none"


def _colour(value: str) -> str:
    value = value.partition("icc-color")[0].strip()
    if _PLAIN_PAINT.fullmatch(value):
        return value
    words = {"currentcolor": "currentColor", "none": "none", "inherit": "inherit"}
    return words.get(value.lower()) or hex_colour(rgba(value))


class _Area(AreaPen):  # type: ignore[misc]
    endPath = AreaPen.closePath  # noqa: N815 (an open path is filled as if it were closed)


class _Rewriter:
    def __init__(self, tree: Tree, view: Box, page: Size) -> None:
        self._tree, self._root, self._view, self._page = tree, tree.root, view, page

    def _units(self, element: Element) -> Units:
        em, rem = (self._tree.context(each).font_size for each in (element, self._root))
        return Units(self._page, em, rem)

    def values(self, element: Element) -> Iterator[Diagnostic]:
        """Rewrite what depends on no other element's shape."""
        if element.tag in _UNKNOWN_PAINT:
            yield _not_drawn(f"<{element.tag!s}>")
        style, changes = declarations(element.get("style", "")), dict[str, str | None]()
        for name, value in properties(element).items():
            if _is_plain_value(name, value):
                continue
            try:
                changes[name] = self._value(element, name, value.strip())
            except ValueError:
                written_as = name.removeprefix(BAD_COLOUR)
                if written_as not in COLOURS or is_colour(value) or "-mix(" in value:
                    yield _not_drawn(f"{written_as}: {value}")
                else:
                    yield messages.finding("bad-colour", name=written_as, value=value)
                if written_as in COLOURS:
                    changes[name] = None
        restyle(element, changes)
        if element.tag in SHAPES or element.tag == "image":
            for name in sorted(_GEOMETRY.intersection(style)):
                value = properties(element).get(name, "")
                restyle(element, {name: None})
                element.set(name, re.sub(r"""^path\(\s*["']|["']\s*\)$|\\\n""", "", value))

    def _value(self, element: Element, name: str, value: str) -> str | None:
        if value in _RESETS:
            is_inherited = name in PAINT and value != "initial"
            return "inherit" if is_inherited else _INITIAL.get(name)
        if name in _NOT_DRAWN and _NOT_DRAWN[name].match(value) and _matters(element, name):
            raise ValueError(name)
        if name.removeprefix(BAD_COLOUR) in COLOURS:
            return _colour(value)
        if name in _OPACITIES:
            return written(*map(self._units(element).number, tokens(value)))
        if name not in _LENGTHS:
            return value.lower() if name in _KEYWORDS else value
        if _PLAIN_LENGTHS.fullmatch(value):
            if "font-size" not in properties(self._root) and value.endswith(("em", "ex")):
                self._root.set("font-size", "16")  # The engine's own is 12.
            return value
        parent = element.getparent()
        units = self._units(parent if name == "font-size" and parent is not None else element)
        context = self._tree.context(element)
        width, height = context.viewport
        whole = width if name in _ACROSS else height if name in _DOWN else context.diagonal("100%")
        sizes = [units.number(t, units.em if name == "font-size" else whole) for t in tokens(value)]
        return written(*sizes)

    def structure(self, element: Element) -> Iterator[Diagnostic]:
        """Rewrite what needs a bounding box, or another element."""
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
        if names := sorted(_TRANSFORMS.intersection(style) | {"transform-origin"} & own.keys()):
            try:
                self._transform(element)
            except ValueError:
                yield _not_drawn("; ".join(f"{name}: {own[name]}" for name in names))
        if element.tag == "use" and ("x" in own or "y" in own):  # They move its effects too.
            x, y, _, _ = self._tree.context(element).box(own)
            moved = f"{element.get('transform', '')} translate({written(x, y)})"
            restyle(element, {"x": None, "y": None, "transform": moved.strip()})
            self._tree.forget(element)
        for name, step in steps.items():
            try:
                if name in own and not _is_plain_value(name, own[name]):
                    step(element, own[name])
            except ValueError:
                yield _not_drawn(f"{name}: {own[name]}")
        if element.tag == "svg" and element is not self._root and "transform" in element.attrib:
            wrap(element, {"transform": element.attrib.pop("transform")})
        elif element.tag == "image" and (frame := self._tree.exact_bounds(element)):
            self._fit_to_frame(element, frame)
        elif element.tag == "symbol":
            self._size_uses(element)
        elif element.tag == "clipPath" and len(element) > 1:
            self._unite(element)
        elif _is_lone_point(str(element.tag), dict(element.items())):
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
            if _is_hidden_group(element := waiting.pop()):
                continue
            waiting += element
            for name, value in properties(element).items():
                target = self._tree.linked(value) if name == "href" or "url(" in value else None
                if target is not None and any(map(_is_hidden_group, target.iterancestors())):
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
            units = self._units(element)
            origin = own.get("transform-origin", "center" if element is self._root else "0 0")
            x, y = units.position(tokens(origin)[:3], box)
            matrix = units.matrix(" ".join(steps), box.size) @ matrix
            matrix = Matrix(e=x, f=y) @ matrix @ Matrix(e=-x, f=-y)
        restyle(element, dict.fromkeys(_TRANSFORMS.intersection(style)))
        restyle(element, {"transform-origin": None, name: None})
        if matrix != Matrix():
            element.set(name, matrix.markup)

    def _clip_shape(self, element: Element, value: str) -> None:
        parts = tokens(value)
        box = self._box(element, next(filter(None, map(word, parts)), "stroke-box"))
        shape = next((part for part in parts if part.type == "function"), tokens("inset(0)")[0])
        clip = etree.Element("clipPath")
        etree.SubElement(clip, "path", self._units(element).shape(shape, box))
        restyle(element, {"clip-path": self._tree.define(clip)})

    def _mask_image(self, element: Element, value: str) -> None:
        if self._tree.linked(value) is None or "," in value:
            raise ValueError(value)
        restyle(element, {"mask-image": None, "mask": value})

    def _blend(self, element: Element, value: str) -> None:
        """Shapes blend with each other, and not with the paper."""
        self._root.attrib.update(painted(dict(self._root.items()), {"isolation": "isolate"}))

    def _background(self, element: Element, value: str) -> None:
        if element is self._root and re.fullmatch("#(?!......00).*", colour := _colour(value)):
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
        units, colour, sizes = self._units(element), "currentColor", []
        for part in parts:
            try:
                sizes.append(units.number(part))
            except ValueError:
                colour = _colour(part.serialize())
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
        is_copied = next(element.iterancestors("defs", "symbol", "marker"), None) is not None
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
        matrix = Matrix(frame.width, 0, 0, frame.height, frame.x, frame.y).markup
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


def _matters(element: Element, name: str) -> bool:
    """Whether a value that the engine ignores would change anything where it stands."""
    tag, value = str(element.tag), properties(element)[name]
    if name == "color-interpolation":
        return tag == "mask" or tag.endswith("Gradient")
    if name == "edgeMode":
        return tag == "feGaussianBlur"
    if name in ("in", "in2"):
        return all(step.get("result") != value for step in element.itersiblings(preceding=True))
    return name != "clip" or tag in ("image", "svg")

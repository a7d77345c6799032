"""Questions about an SVG tree: what an element links to, inherits and covers."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.perimeterPen import PerimeterPen
from fontTools.svgLib.path import parse_path
from lxml import etree

from pnp.core.matrix import Matrix, written
from pnp.core.units import Box, Size
from pnp.faces.context import Context
from pnp.faces.css import declarations, properties
from pnp.faces.css_values import Units, rounded
from pnp.faces.geometry import numbers, transform
from pnp.faces.markup import Element

SHAPES = frozenset(["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"])
_GROUPS = frozenset(["g", "svg", "switch", "symbol", "mask", "pattern", "marker"])
_DRAWN = SHAPES | {"g", "svg", "switch", "use", "image", "text"}
_LINK = re.compile(r"""\s*(?:url\(\s*["']?)?#([^"')]+)""")
_NAMED = etree.XPath("//*[@id]")


class Tree:
    """Of elements with the same id only the first keeps it, as the one that a browser uses."""

    def __init__(self, root: Element, viewport: Size) -> None:
        self.root, self._context = root, Context(Matrix(), viewport)
        self._named: dict[str | None, Element] = {}
        self._bounds: dict[tuple[Element, bool], Box | None] = {}
        for element in _NAMED(root):
            if self._named.setdefault(element.get("id"), element) is not element:
                del element.attrib["id"]

    def linked(self, link: str | None) -> Element | None:
        """The element that `#name` or `url(#name)` names."""
        return self._named.get(found[1]) if link and (found := _LINK.match(link)) else None

    def define(self, element: Element) -> str:
        """Add a definition, and return a link to it."""
        element.set("id", name := f"pnp-{element.tag!s}-{len(self._named)}")
        self._named[name] = element
        self.root.insert(0, element)
        return f"url(#{name})"

    def merged(self, element: Element) -> tuple[dict[str, str], list[Element]]:
        """A gradient's, pattern's or filter's properties and content, with what `href` adds."""
        chain = [element]
        while (next_one := self.linked(chain[-1].get("href"))) not in (None, *chain):
            chain += [] if next_one is None else [next_one]
        own = {name: value for link in chain[::-1] for name, value in properties(link).items()}
        own.pop("href", None)
        return own, next((list(link) for link in chain if len(link)), [])

    def context(self, element: Element) -> Context:
        """What is in force within the element, where it is written."""
        context = self._context
        for each in reversed([element, *element.iterancestors()]):
            context = context.inside(own := properties(each))
            if each is not self.root and each is not element:
                context = context.entered(each.tag, own)
        return context

    def units(self, element: Element, page: Size) -> Units:
        return Units(page, self.context(element).font_size, self.context(self.root).font_size)

    def content(self, element: Element) -> list[Element]:
        """What a group or a `<use>` draws."""
        if element.tag == "use":
            return [] if (target := self.linked(element.get("href"))) is None else [target]
        children = element if element.tag in _GROUPS else ()
        return [c for c in children if c.tag in _DRAWN and properties(c).get("display") != "none"]

    def exact_bounds(self, element: Element) -> Box | None:
        """The bounding box, unless it depends on text or on a picture's own size."""
        box = self.bounds(element)
        return box if box == self.bounds(element, guessing=False) else None

    def bounds(self, element: Element, guessing: bool = True) -> Box | None:
        """The bounding box in the element's user units, without strokes."""
        if (key := (element, guessing)) not in self._bounds:
            self._bounds[key] = None  # In case it holds a copy of itself.
            self._bounds[key] = self._measured(element, guessing)
        return self._bounds[key]

    def forget(self, element: Element) -> None:
        """Its user units have changed, so it must be measured again."""
        for guessing in True, False:
            self._bounds.pop((element, guessing), None)

    def _measured(self, element: Element, guessing: bool) -> Box | None:
        own, context = properties(element), self.context(element)
        if element.tag in SHAPES:
            return path_bounds(path_of(element, context))
        if element.tag == "image" and min((box := context.box(own)).size) > 0:
            return box
        if element.tag in ("text", "image"):
            return _roughly(element, context) if guessing else None
        boxes = []
        inner = context._replace(matrix=Matrix()).entered(element.tag, own)
        for child in self.content(element):
            if box_of_child := self.bounds(child, guessing):
                matrix = inner.matrix @ transform(properties(child).get("transform", ""))
                if child.tag == "symbol":
                    matrix = inner.viewed(properties(child), own).matrix
                boxes.append(matrix.bounds(box_of_child))
        return Box.around(boxes) if boxes else None


def _roughly(text: Element, context: Context) -> Box:
    """A box of about the size of a text, from its spans' places and numbers of letters."""
    boxes, x, y = [], 0.0, 0.0
    for span in text.iter():
        own = properties(span)
        x, y = [*numbers(own.get("x", "")), x][0], [*numbers(own.get("y", "")), y][0]
        size = context.inside(own).font_size if span is not text else context.font_size
        width = 0.6 * size * len(span.text or "")
        boxes += [Box(x - width * context.anchor(), y - size, width, 1.3 * size)] if width else []
    return Box.around(boxes or [Box(x, y, context.font_size, context.font_size)])


def restyle(element: Element, changes: Mapping[str, str | None]) -> None:
    """Set properties, in the style if that is where they are. None removes one."""
    style = dict(declarations(element.get("style", "")))
    for name, value in changes.items():
        if value is None:
            style.pop(name, None)
            element.attrib.pop(name, None)
        elif name in style:
            style[name] = value
        else:
            element.set(name, value)
    if "style" in element.attrib:
        element.set("style", ";".join(map(":".join, style.items())))


def wrap(element: Element, values: Mapping[str, str]) -> None:
    """Put the element in a new group."""
    element.addprevious(group := etree.Element("g", values))
    group.append(element)


def path_of(shape: Element, context: Context) -> str:
    own = properties(shape)
    if shape.tag == "path":
        return own.get("d", "")
    if shape.tag in ("polyline", "polygon"):
        return f"M{own.get('points', '')}{'z' * (shape.tag == 'polygon')}"
    if shape.tag == "line":
        ends = (context.box({"x": own.get(f"x{n}", ""), "y": own.get(f"y{n}", "")}) for n in "12")
        return "M" + " ".join(written(end.x, end.y) for end in ends)
    rx, ry = context.across(own.get("rx")), context.down(own.get("ry"))
    rx, ry, box = rx or ry or 0, ry or rx or 0, context.box(own)
    if shape.tag == "circle":
        rx = ry = context.diagonal(own.get("r"))
    if shape.tag in ("circle", "ellipse"):
        x, y = context.across(own.get("cx")) or 0, context.down(own.get("cy")) or 0
        box = Box(x - rx, y - ry, 2 * rx, 2 * ry)
    return rounded(box, [(min(rx, box.width / 2), min(ry, box.height / 2))] * 4)


def traced(path: str, pen: Any) -> Any:
    """The fontTools pen, after drawing the path up to its first error, as a browser does."""
    with suppress(ValueError, IndexError, TypeError, ArithmeticError):
        parse_path(path, pen)
    return pen


@lru_cache(maxsize=1024)
def path_bounds(path: str) -> Box | None:
    if not (edges := traced(path, BoundsPen(None)).bounds):
        return None
    left, top, right, bottom = edges
    return Box(left, top, right - left, bottom - top)


@lru_cache(maxsize=1024)
def path_length(path: str) -> float:
    return float(traced(path, PerimeterPen()).value)

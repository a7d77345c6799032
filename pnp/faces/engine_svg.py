"""Fitting a finished face to the engine, where that depends on how large each element is drawn.

`for_engine` does the rewriting. `Workload` tries it beforehand, to refuse what would take too long.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from lxml import etree

from pnp.core.diagnostics import Diagnostic, InputError, Place
from pnp.core.matrix import Matrix, overlap, written
from pnp.core.units import MM_PER, Box, Size
from pnp.faces import gradients, messages
from pnp.faces.context import Context
from pnp.faces.css import Properties, properties
from pnp.faces.face import Face
from pnp.faces.filters import DPI, Filtered
from pnp.faces.geometry import length, mapping, stretching, transform, view_box
from pnp.faces.markup import Element, parse, serialised
from pnp.faces.preflight import LEAST_DPI
from pnp.faces.svg_tree import SHAPES, Tree, path_length, path_of, restyle

MOST_ELEMENTS = 500_000
MOST_DASHES = 1_000_000

_FILTER_STEPS = 800e6
"""What one filter may take on any piece: about 8 seconds."""
_FILTER_STEPS_A_PIXEL = 25
"""What a larger piece adds, for each of its pixels."""
_FILTERS_A_FACE = 2
"""How many filters of that cost a face may have."""
_COARSEST_DPI = 60
_FINEST = 0.1
"""In millimetres. Finer dashes or tiles print as a tint, and so do the same ones at this size."""
_LINKS = ("fill", "stroke", "mask", "clip-path", "filter", "marker-start", "marker-end")
_FINE_DASH = re.compile(r"(?<![1-9])\.0\d|e-")
_REWRITTEN = re.compile(
    r'filter(?:="|:)(?!none)|<pattern|spreadMethod="r| fr="'
    rf'|dasharray(?:="|:)[^";]*?(?:{_FINE_DASH.pattern})'
)
_CHECKED = re.compile(r"""filter(?:="|:)(?!none)|dasharray(?:="|:)(?!none)|<use|url\(""")
_WITH_EFFECTS = etree.XPath(
    """(//@href | //@filter | //@stroke-dasharray | //@*[contains(., 'url(')]
    | //@style[contains(., 'filter') or contains(., 'dasharray')])/ancestor::*"""
)

_Fault = tuple[Diagnostic, str]
"""A finding, and some text of the element that causes it."""


def for_engine(svg: str) -> str:
    """A face's document, or that of one of its layers, as the engine must be given it."""
    return (_REWRITTEN.search(svg) and _Fitting(svg).rewritten()) or svg


class Workload:
    """Checks faces a part at a time, since most of a card is the same as the one before."""

    def __init__(self) -> None:
        self._known: dict[object, tuple[list[_Fault], float, float]] = {}

    def faults(self, face: Face, place: Callable[[str], Place | None]) -> list[Diagnostic]:
        """`place` finds where some text was written."""
        frame = tuple(part.markup for part in face.parts if not part.is_drawn)
        is_inherited = any(_is_checked(markup) for markup in frame if markup.startswith("<g"))
        faults, elements, work, spot = list[_Fault](), 0.0, 0.0, 0
        for index, part in enumerate(face.parts):
            spot += not part.is_drawn
            if part.is_drawn and (is_inherited or _is_checked(part.markup)):
                if (key := (face.extent, frame, spot, part.markup)) not in self._known:
                    fitting = _Fitting(face.svg(face.layer({index: part.markup})))
                    self._known[key] = fitting.faults, fitting.elements, fitting.work
                found, more_elements, more_work = self._known[key]
                faults, elements, work = faults + found, elements + more_elements, work + more_work
        is_over = elements > MOST_ELEMENTS or work > _FILTERS_A_FACE * _allowance(face.extent)
        if is_over and all(fault.severity != "error" for fault, _ in faults):
            faults = _Fitting(face.svg()).faults
        return [fault.at(place(clue)) for fault, clue in dict.fromkeys(faults)]


@lru_cache(maxsize=4096)
def _is_checked(markup: str) -> bool:
    return bool(_CHECKED.search(markup))


def _allowance(extent: Box) -> float:
    pixels = extent.width * extent.height * (DPI / MM_PER["in"]) ** 2
    return _FILTER_STEPS + _FILTER_STEPS_A_PIXEL * min(pixels, 100e6)


def _name(link: str) -> str:
    """The id in a link, as its own file has it."""
    found = re.search(r"""#(?:a[0-9a-f]{6}-)*([^"')]+)""", link)
    return found[1] if found else link


class _Fitting:
    """Follows a document as the engine will draw it, through copies, masks and patterns."""

    def __init__(self, svg: str) -> None:
        root = parse(svg)
        extent = view_box(root.get("viewBox")) or Box(0, 0, 1, 1)
        self._tree = Tree(root, extent.size)
        self._with_effects = set(_WITH_EFFECTS(root))
        """Elements that hold any link, filter or dash. The rest need no closer look."""
        self._counts: dict[Element, float] = {}
        self._notable: dict[Element, bool] = {}
        self._filtered: dict[Element, Filtered] = {}
        self._dpi: dict[Element, float] = {}
        self._gradients: dict[Element, tuple[Box, Context]] = {}
        self._padded: dict[Element, Element] = {}
        self._changes: dict[Element, dict[str, str | None]] = {}
        self._open: set[Element] = set()
        self._dashes = 0.0
        self.faults: list[_Fault] = []
        self.elements, self.work = self._count(root), 0.0
        if self.elements > MOST_ELEMENTS:
            self.faults = [(messages.finding("over-limit.elements", limit=MOST_ELEMENTS), "<use")]
            return
        for child in self._tree.content(root):
            self._visit(child, Context(Matrix(), extent.size), extent, False)
        self.faults += [*self._plan_filters(_allowance(extent)), *self._plan_gradients()]

    def rewritten(self) -> str | None:
        """The document, if it needs any change."""
        if errors := [fault for fault, _ in self.faults if fault.severity == "error"]:
            raise InputError(*errors)
        if not (self._changes or self._padded or self._filtered):
            return None
        for element, changes in self._changes.items():
            restyle(element, changes)
        for old, new in self._padded.items():
            new.set("id", old.attrib.pop("id"))
            old.addprevious(new)
            old.set("id", name := f"{new.get('id')}-as-written")
            for heir in self._tree.root.iter("linearGradient", "radialGradient"):
                if self._tree.linked(heir.get("href")) is old:
                    heir.set("href", f"#{name}")
        for element in reversed(self._filtered):
            self._filtered[element].rewrite(self._tree, self._dpi[element])
        self._tree.root.set("xmlns", "http://www.w3.org/2000/svg")
        return serialised(self._tree.root)

    def _count(self, element: Element) -> float:
        """How many elements it draws."""
        if element not in self._with_effects and element not in self._counts:
            self._counts[element] = len(list(element.iter()))
        elif element not in self._counts:
            self._counts[element] = 0  # In case it holds a copy of itself.
            own, linked = properties(element), self._tree.linked
            is_list = element.tag in ("filter", "clipPath")
            inner = list(element) if is_list else self._tree.content(element)
            links = [*map(own.get, _LINKS), own.get("href") if element.tag != "use" else None]
            inner += [target for link in links if (target := linked(link)) is not None]
            count = 1 + sum(map(self._count, inner))
            if (marker := linked(own.get("marker-mid") or own.get("marker"))) is not None:
                shapes = element.iter("path", "polyline", "polygon")
                text = " ".join(shape.get("d") or shape.get("points", "") for shape in shapes)
                count += len(re.findall(r"[\d.]+", text)) / 2 * self._count(marker)
            self._counts[element] = count
        return self._counts[element]

    def _is_notable(self, element: Element) -> bool:
        """Whether it or anything in it has dashes, a filter, a mask or a link for its paint."""
        if element not in self._with_effects:
            return False
        if element not in self._notable:
            self._notable[element] = False
            inner = element if element.tag in ("text", "tspan") else self._tree.content(element)
            is_notable = _has_signs(properties(element)) or any(map(self._is_notable, inner))
            self._notable[element] = is_notable
        return self._notable[element]

    def _visit(self, element: Element, outer: Context, seen: Box, in_filter: bool) -> None:
        """`seen` is the part of the piece on which the element can show, in millimetres."""
        if element in self._open or not (self._is_notable(element) or _has_signs(outer.style)):
            return
        context = outer.inside(own := properties(element))
        self._open.add(element)
        if (mask := self._tree.linked(own.get("mask"))) is not None:
            self._visit_content(mask, element, context, seen, in_filter)
        if own.get("filter", "none") != "none":
            seen, in_filter = self._note_filter(element, context, seen, in_filter), True
        if element.tag in SHAPES or element.tag == "text":
            self._note_paint(element, context, seen, in_filter)
            for span in element.iter("tspan"):
                self._note_paint(element, context.inside(properties(span)), seen, in_filter)
        if element.tag == "svg" and own.get("overflow") not in ("visible", "auto"):
            frame = context.box({"width": "100%", "height": "100%", **own})
            seen = overlap(seen, context.matrix.bounds(frame))
        inner = context.entered(element.tag, own)
        for child in self._tree.content(element):
            within = inner.viewed(properties(child), own) if child.tag == "symbol" else inner
            self._visit(child, within, seen, in_filter)
        self._open.remove(element)

    def _visit_content(
        self, owner: Element, user: Element, context: Context, seen: Box, in_filter: bool
    ) -> None:
        matrix, is_relative = context.matrix, owner.get("maskContentUnits") == "objectBoundingBox"
        if is_relative and (box := self._tree.bounds(user)):
            matrix @= stretching(box)
        inner = self._tree.context(owner)._replace(matrix=matrix, viewport=context.viewport)
        for child in self._tree.content(owner):
            self._visit(child, inner, seen, in_filter)

    def _note_filter(self, element: Element, context: Context, seen: Box, in_filter: bool) -> Box:
        """Returns the part of the piece that the filter reads."""
        shown = context.matrix.inverse.bounds(seen)
        if element not in self._filtered:
            self._filtered[element] = Filtered.of(element, self._tree, context, shown)
        filtered = self._filtered[element]
        filtered.shown = Box.around([filtered.shown, shown])
        filtered.scale = max(filtered.scale, context.matrix.stretch)
        filtered.copies += 1
        filtered.is_nested |= in_filter or element.tag == "symbol"
        read = shown.grown(filtered.reach) if filtered.is_croppable else filtered.region
        return context.matrix.bounds(read)

    def _note_paint(self, shape: Element, context: Context, seen: Box, in_filter: bool) -> None:
        if shape.tag != "text" and context.stroke_width:
            self._note_dashes(shape, context)
        for name in "fill", "stroke":
            if (server := self._tree.linked(context.style.get(name))) is None:
                continue
            if server.tag == "pattern":
                self._note_pattern(server, shape, context, in_filter)
            elif str(server.tag).endswith("Gradient"):
                margin = context.stroke_width * (name == "stroke")
                self._note_gradient(server, shape, margin, context, seen)

    def _note_dashes(self, shape: Element, context: Context) -> None:
        pattern = context.style.get("stroke-dasharray", "none")
        sizes = [context.diagonal(size) for size in pattern.replace(",", " ").split()]
        if (period := sum(sizes) * context.matrix.scale) <= 0:
            return
        if period < _FINEST and _FINE_DASH.search(pattern):
            enlarged = written(*(size * _FINEST / period for size in sizes))
            self._changes.setdefault(shape, {})["stroke-dasharray"] = enlarged
            period = _FINEST
        run = path_length(path_of(shape, context)) * context.matrix.scale
        before = self._dashes
        self._dashes += run / period * len(sizes) / 2
        if before <= MOST_DASHES < self._dashes:
            self.faults.append((messages.finding("over-limit.dashes", limit=MOST_DASHES), pattern))

    def _note_pattern(
        self, pattern: Element, shape: Element, context: Context, in_filter: bool
    ) -> None:
        own, content = self._tree.merged(pattern)
        tile = context.box(own).size
        if own.get("patternUnits") != "userSpaceOnUse":
            box = self._tree.bounds(shape) or Box(0, 0, 0, 0)
            tile = Size(*((length(own.get(n), 1) or 0) * getattr(box, n) for n in Size._fields))
        if min(tile) <= 0 or not content or (owner := content[0].getparent()) is None:
            return
        placed = transform(own.get("patternTransform", ""))
        matrix, room = context.matrix @ placed, Box(0, 0, *tile)
        if (size := max(tile) * matrix.stretch) < _FINEST:
            enlarged = placed @ Matrix(a=_FINEST / size, d=_FINEST / size)
            self._changes.setdefault(pattern, {})["patternTransform"] = enlarged.markup
        seen = matrix.bounds(room)
        if in_filter:  # There a whole tile is a bitmap, however little of it shows.
            self.work += 5 * seen.width * seen.height * (DPI / MM_PER["in"]) ** 2
        if view := view_box(own.get("viewBox")):
            matrix @= mapping(view, room, own.get("preserveAspectRatio", ""))
        elif own.get("patternContentUnits") == "objectBoundingBox":
            matrix @= Matrix(a=(box := self._tree.bounds(shape) or room).width, d=box.height)
        self._visit_content(owner, shape, context._replace(matrix=matrix), seen, in_filter)

    def _note_gradient(
        self, gradient: Element, shape: Element, margin: float, context: Context, seen: Box
    ) -> None:
        own, _ = self._tree.merged(gradient)
        if not gradients.is_unusual(own) or not (box := self._tree.bounds(shape)):
            return
        area = context.matrix.inverse.bounds(seen)
        if shape.tag != "text":
            area = overlap(area, box.grown(margin))
        if own.get("gradientUnits") != "userSpaceOnUse":
            unit = stretching(box).inverse
            area = unit.bounds(box.grown(margin) if shape.tag == "text" else area)
        if gradient in self._gradients:
            area = Box.around([area, self._gradients[gradient][0]])
        self._gradients[gradient] = area, context

    def _plan_gradients(self) -> Iterator[_Fault]:
        for gradient, (area, context) in self._gradients.items():
            own, stops = self._tree.merged(gradient)
            tag, clue = str(gradient.tag), f'id="{_name("#" + own["id"])}"'
            try:
                self._padded[gradient] = gradients.padded(tag, own, stops, area, context.viewport)
            except ValueError:
                repeats = own.get("spreadMethod", "pad") != "pad"
                key = "not-drawn.turns" if repeats else "not-drawn"
                yield messages.finding(key, feature=f"fr={own.get('fr')}"), clue

    def _plan_filters(self, allowance: float) -> Iterator[_Fault]:
        """Each filter gets the finest resolution that fits, and the slowest give way first."""
        work = {}
        for element, filtered in self._filtered.items():
            self._dpi[element] = DPI
            while filtered.tiles(self._dpi[element]) is None and self._dpi[element] > 1:
                self._dpi[element] *= 0.9
            work[element] = filtered.work(self._dpi[element])
        most, together = allowance, _FILTERS_A_FACE * allowance - self.work
        for _ in range(30):
            for element, filtered in self._filtered.items():
                while work[element] > most and self._dpi[element] * 0.9 > _COARSEST_DPI:
                    self._dpi[element] *= 0.9
                    work[element] = filtered.work(self._dpi[element])
            if sum(work.values()) <= together:
                break
            most *= 0.7
        self.work += sum(work.values())
        names = {element: _name(properties(element)["filter"]) for element in work}
        if slow := [name for element, name in names.items() if work[element] > allowance]:
            yield messages.finding("over-limit.filter", name=slow[0]), f'id="{slow[0]}"'
        elif sum(work.values()) > together:
            yield messages.finding("over-limit.filters"), "<filter"
        elif work and (dpi := min(self._dpi.values())) < DPI:
            name = names[min(self._dpi, key=self._dpi.__getitem__)]
            key = "coarse-filter" if dpi < LEAST_DPI else "coarse-filter.slightly"
            yield messages.finding(key, name=name, dpi=round(dpi)), f'id="{name}"'


@lru_cache(maxsize=4096)
def _has_signs(own: Properties) -> bool:
    return any(
        own.get(name, "none") != "none" for name in ("filter", "mask", "stroke-dasharray")
    ) or any(own.get(name, "").startswith("url") for name in ("fill", "stroke"))

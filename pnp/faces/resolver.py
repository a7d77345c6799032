"""Walking an SVG tree into parts that need nothing from outside: art inlined, text set."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial

from pnp.core.diagnostics import Diagnostic, InputError, Place
from pnp.core.units import Box
from pnp.faces import line_art, messages, pictures
from pnp.faces.bleed import Trim, copied_in
from pnp.faces.context import Context
from pnp.faces.css import Properties, properties
from pnp.faces.face import Part
from pnp.faces.geometry import fitted, length
from pnp.faces.markup import (
    DEFINITIONS,
    Element,
    attributes,
    has_effects,
    is_within,
    painted,
    serialised,
)
from pnp.faces.picture_bleed import extended
from pnp.faces.pictures import Picture
from pnp.faces.preflight import image_faults, overlap_faults, qr_faults, text_faults
from pnp.faces.raster import Raster
from pnp.faces.text import Setter
from pnp.faces.text_runs import RunMaker
from pnp.faces.text_setting import setting_of
from pnp.text.words import Icon

_UNSUPPORTED = ("flowRoot", "foreignObject")
_NEEDS_WORK = ("text", "image", "feImage", "use", "rect", *_UNSUPPORTED)
_NOT_INHERITED = frozenset([*Box._fields, "viewBox", "preserveAspectRatio", "version"])
_FINEST_LINE = 0.009
_MOST_COMPARED = 40
_MOST_REMEMBERED = 3000
_NOTHING, _END_OF_GROUP = Part(""), Part("</g>", False)
_BLEND = re.compile(r"mix-blend-mode:\s*(?!normal)")
_READS_OTHERS = re.compile("shape-inside|shape-subtract|<textPath")
_LINK = re.compile(r'href="#([^"]+)')


@dataclass
class Resolver:
    """Resolves the faces that share a template and a `trim`; or without one, a picture."""

    run_maker: RunMaker
    context: Context
    """That of the root."""
    picture: Callable[[Element, str | None, float], Picture]
    """Finds what an element links to, given its currentColor and its `_line_share`."""
    place: Callable[[Element], Place | None]
    trim: Trim | None = None
    line_width: float = 0
    """If set, shapes are reduced to outlines of this width."""
    is_checked: bool = False
    """Whether to warn of text and images that would print badly."""
    _faults: list[Diagnostic] = field(default_factory=list)
    _copied: frozenset[str | None] = frozenset()
    _memory: dict[object, tuple[Part, list[Diagnostic]]] = field(default_factory=dict)

    def resolve(self, root: Element) -> tuple[list[Part], list[Diagnostic]]:
        """The content of `root`, cut wherever that can't change the picture, and its faults."""
        _copy_in_text(root)
        self._faults, self._copied = [], copied_in(root)
        for name in _NOT_INHERITED.intersection(root.keys()):
            del root.attrib[name]
        root.tag = "g"
        parts = self._parts([root], self.context)
        if _is_tangled(parts):
            # Only the text on top of it all can still be drawn apart.
            art = [n for n, p in enumerate(parts) if p.is_drawn and (not p.text or p.text.icons)]
            parts[: art[-1] + 1] = [Part("".join(part.markup for part in parts[: art[-1] + 1]))]
        texts = [part.text for part in parts if part.text]
        if self.is_checked and len(texts) < _MOST_COMPARED:
            self._report(root, *overlap_faults(texts))
        return parts, self._faults

    def _parts(self, elements: Iterable[Element], context: Context) -> list[Part]:
        parts = []
        for element in elements:
            is_group = element.tag == "g" and not self._is_copied(element)
            if not is_group or has_effects(own := properties(element)):
                if (part := self._remembered(element, context)).markup:
                    parts.append(part)
            elif own.get("display") != "none":
                opening = Part(f"<g{attributes(dict(element.items()))}>", False)
                parts += [opening, *self._parts(element, context.inside(own)), _END_OF_GROUP]
        return parts

    def _remembered(self, element: Element, context: Context) -> Part:
        """Most of a card is the same as the one before."""
        source = serialised(element)
        if known := self._memory.get(key := (source, context, self._copied)):
            self._faults += known[1]
            return known[0]
        before = len(self._faults)
        part = self._part(element, context)
        if len(self._memory) > _MOST_REMEMBERED:
            self._memory.clear()
        if not _READS_OTHERS.search(source):
            self._memory[key] = part, self._faults[before:]
        return part

    def _part(self, element: Element, context: Context) -> Part:
        try:
            return self._resolved(element, properties(element), context)
        except InputError as error:
            self._report(element, *error.diagnostics)
            return _NOTHING

    def _report(self, element: Element, *faults: Diagnostic) -> None:
        self._faults += [fault.at(self.place(element)) for fault in faults]

    def _resolved(self, element: Element, own: Properties, context: Context) -> Part:
        tag = str(element.tag)
        is_drawn = tag not in DEFINITIONS
        if self.trim and (modules := length(element.get("data-qr"))):
            self._report(element, *qr_faults(modules, context.matrix, self.trim))
        is_plain = tag not in _NEEDS_WORK and next(element.iter(*_NEEDS_WORK), None) is None
        if is_plain and not self.line_width:
            return Part(serialised(element), is_drawn)
        if own.get("display") == "none":
            if next(element.iter("text", "image", "feImage", *_UNSUPPORTED), None) is None:
                return Part(serialised(element), is_drawn)  # Something may still refer to it.
            return _NOTHING
        if tag in _UNSUPPORTED:
            raise messages.error(f"unsupported-svg.{tag}", name=tag)
        if tag == "text":
            return self._text(element, own, context)
        inner = context.inside(own)
        if tag == "image":
            return self._image(element, own, inner)
        if tag in ("use", "feImage") and not own.get("href", "#").startswith("#"):
            raise messages.error("unsupported-svg.link", name=tag)
        if tag == "rect" and self.trim and (bled := self.trim.bled(element, own, inner)):
            return Part(bled)
        values = dict(element.items())
        is_outlined = tag in line_art.SHAPES and "data-solid" not in values
        if is_outlined and self._is_line_art(element):
            values = painted(values, line_art.outlined(inner, self.line_width))
        if not is_drawn:
            inner = inner._replace(is_definition=True)
        inner = inner.entered(tag, own)
        content = "".join([self._part(child, inner).markup for child in element])
        return Part(f"<{tag}{attributes(values)}>{content}</{tag}>", is_drawn)

    def _image(self, element: Element, own: Mapping[str, str], context: Context) -> Part:
        sides = context.across(own.get("width")), context.down(own.get("height"))
        share = self._line_share(max(filter(None, sides), default=math.inf), context)
        picture = self.picture(element, own.get("color"), share)
        frame, aspect = pictures.frame_of(own, context, picture), own.get("preserveAspectRatio", "")
        if min(frame.size) <= 0:
            return _NOTHING
        markup = pictures.drawn(picture, frame, aspect)
        self._report(element, *picture.faults)
        if isinstance(picture, Raster):
            box = fitted(picture.size, frame, aspect)
            if self.is_checked and not context.is_definition:
                self._report(element, *image_faults(picture, box, context.matrix))
            if self.trim and self.trim.extends(element, own, frame, box, context):
                margin = (self.trim.bleed * 1.2 + 0.2) / context.matrix.scale
                markup = extended(picture, box, margin, context.matrix.scale, self.run_maker.assets)
            if self.line_width:
                markup = f'<g opacity="{line_art.IMAGE_OPACITY}">{markup}</g>'
        return Part(pictures.apart(markup, own, context))

    def _line_share(self, size: float, context: Context) -> float:
        """How wide the outlines of a picture of that size are, as a share of it; 0 for none."""
        if not self.line_width:
            return 0
        return round(max(self.line_width / (size * context.matrix.scale or 1), _FINEST_LINE), 3)

    def _icon(self, element: Element, context: Context) -> Icon:
        fill = context.style.get("fill", "#000")
        share = self._line_share(context.font_size, context)
        picture = self.picture(element, None if fill.startswith("url") else fill, share)
        self._report(element, *picture.faults)
        aspect = picture.size.width / picture.size.height if picture.size else 1
        ems = max(length(element.get("data-size")) or 1, 0)

        def draw(x: float, y: float, height: float) -> str:
            box = Box(x, y - height * (ems - 1) / 2, height * ems * aspect, height * ems)
            return pictures.apart(pictures.drawn(picture, box, ""), {}, context)

        return Icon(aspect * ems * context.font_size, draw)

    def _text(self, element: Element, own: Properties, outer: Context) -> Part:
        if self._is_line_art(element):
            own = Properties(own | line_art.legible(outer.inside(own).style))
            for span in element.iter("tspan"):
                paint = line_art.legible(outer.inside(own).style | properties(span))
                span.attrib.update(painted(dict(span.items()), paint))
        setting, report = setting_of(own, outer), partial(self._report, element)
        part, placed = Setter(setting, self.run_maker, self._icon, report).set(element)
        if self.is_checked and self.trim and not outer.is_definition:
            report(*text_faults(placed, setting.context.matrix, self.trim))
        return Part(part.markup) if self._is_copied(element) else part

    def _is_line_art(self, element: Element) -> bool:
        return bool(self.line_width) and not is_within(element, "mask", "clipPath")

    def _is_copied(self, element: Element) -> bool:
        return bool(self._copied) and f"#{element.get('id')}" in self._copied


def _copy_in_text(root: Element) -> None:
    """Put text from the definitions where a `<use>` draws it, whose font it inherits."""
    uses = [use for use in root.iter("use") if not is_within(use, *DEFINITIONS)]
    defined = root.xpath("(//defs//*|//symbol)[@id][descendant-or-self::text]") if uses else []
    targets = {f"#{element.get('id')}": element for element in defined}
    for use in uses:
        if (target := targets.get(use.get("href", ""))) is not None:
            use.append(copy := deepcopy(target))
            del copy.attrib["id"], use.attrib["href"]
            if copy.tag == "symbol":
                copy.tag = "svg"
                copy.attrib.update({k: v for k, v in use.items() if k in ("width", "height")})
            x, y = (length(use.get(name)) or 0 for name in "xy")
            use.tag, copy.tail = "g", None
            use.set("transform", f"{use.get('transform', '')} translate({x} {y})")


def _is_tangled(parts: list[Part]) -> bool:
    """Whether a drawn part blends with those beneath it, or is referred to by another."""
    drawn = "".join([part.markup for part in parts if part.is_drawn])
    return bool(_BLEND.search(drawn)) or any(
        f'id="{name}"' not in markup and f'id="{name}"' in drawn
        for markup, _, _ in parts
        if 'href="#' in markup
        for name in set(_LINK.findall(markup))
    )

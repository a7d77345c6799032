"""A `<text>` element as runs, each in a font that has all its characters."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tinycss2.color4 import Color, parse_color

from pnp.core.diagnostics import Diagnostic
from pnp.faces import messages
from pnp.faces.context import PAINT, Context
from pnp.faces.css import Properties, properties
from pnp.faces.face import Assets
from pnp.faces.geometry import length
from pnp.faces.markup import Element, attributes
from pnp.text.font import Font
from pnp.text.font_lookup import FontLookup
from pnp.text.shaping import GlyphRun, Ink, Shaper
from pnp.text.typeface import Typeface
from pnp.text.words import BLANKS, ICON, LINE_BREAK, Icon, Run, TextStyle

_NORMAL_LEADING = 1.2
_NONE = Properties()
_SPAN_PAINT = (*PAINT, "opacity", "visibility", "text-decoration")
_WEIGHTS = {"bold": 700, "bolder": 700, "lighter": 300}
_SLANTS = ("italic", "oblique")
_RISES = {"super": "35%", "sub": "-20%"}
_CASES: dict[str, Callable[[str], str]] = {
    "uppercase": str.upper,
    "lowercase": str.lower,
    "capitalize": lambda text: re.sub(r"(?<!\S)\w", lambda letter: letter[0].upper(), text),
}
_SPACES = re.compile(r"  +")
_NEED_THE_ENGINE = {
    "opacity": "1",
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "stroke-dasharray": "none",
    "text-decoration": "none",
    "visibility": "visible",
}
"""Properties that do, unless they have these values."""


class Placed(NamedTuple):
    """A run where it stands, and at its final size."""

    run: Run
    glyphs: GlyphRun
    width: float


@dataclass(slots=True)
class Span:
    """Text or an icon. An element's first span, which may be empty, also speaks for the element."""

    content: str | Element
    context: Context
    paint: Properties
    """What the `<tspan>` elements round it add."""
    rise: float
    own: Properties = _NONE
    count: int = 0
    """How many spans the element holds."""
    path: Element | None = None
    """The element, if it is a `<textPath>`."""
    runs: Sequence[Run] = ()


def spans_of(element: Element, context: Context, own: Properties) -> list[Span]:
    """The element's content, with its white space treated as CSS says."""
    spans: list[Span] = []
    after_space = True
    for span in _raw_spans(element, context, own, _NONE, 0):
        if not isinstance(text := span.content, str):
            spans.append(span)
            after_space = False
            continue
        mode = span.context.style.get("white-space", "")
        if mode.startswith("pre"):
            text = text.replace("\n", LINE_BREAK)
        text = text.replace("\n", " ").replace("\t", " ").replace("\r", " ")
        if mode not in ("pre", "pre-wrap", "break-spaces"):
            text = _SPACES.sub(" ", text).removeprefix(" " * after_space)
            text = text.replace(f"{LINE_BREAK} ", LINE_BREAK)
        after_space = text[-1] in BLANKS if text else after_space
        span.content = _CASES.get(span.context.style.get("text-transform", ""), str)(text)
        spans.append(span)
    return spans


def _raw_spans(
    element: Element, context: Context, own: Properties, paint: Properties, rise: float
) -> list[Span]:
    if shift := own.get("baseline-shift"):
        rise += length(_RISES.get(shift, shift), context.font_size, context.font_size) or 0
    spans = [first := Span(element.text or "", context, paint, rise, own)]
    for child in element:
        inner = properties(child)
        if child.tag in ("image", "br", "tbreak"):
            spans.append(Span(child if child.tag == "image" else LINE_BREAK, context, paint, rise))
        elif inner.get("display") != "none":
            added = Properties(paint | paint_of(inner))
            spans += _raw_spans(child, context.inside(inner), inner, added, rise)
        if child.tail:
            spans.append(Span(child.tail, context, paint, rise))
    first.count, first.path = len(spans), element if element.tag == "textPath" else None
    return spans


def paint_of(own: Properties) -> dict[str, str]:
    return {name: own[name] for name in _SPAN_PAINT if own.get(name, "inherit") != "inherit"}


@dataclass
class RunMaker:
    """Chooses fonts for a game's text, and remembers them in `assets`."""

    fonts: FontLookup
    assets: Assets
    _styles: dict[object, TextStyle] = field(default_factory=dict)

    def runs(
        self, span: Span, icon: Icon | None, report: Callable[[Diagnostic], None]
    ) -> list[Run]:
        text = span.content if isinstance(span.content, str) else ICON
        if not text:
            return []
        typeface = self._typeface(span.context.style)
        if icon:
            return [Run(text, self._style(span, typeface.fonts[0]), icon)]
        for fault in (*typeface.amiss, *typeface.faults(text)) if text.strip() else ():
            report(fault)
        runs = typeface.runs(text, partial(self._style, span))
        if (
            "smcp" in (first := runs[0].style).features.split()
            and text != text.upper()
            and first.shaper.clusters(text) == Shaper(first.font, lang=first.lang).clusters(text)
        ):
            report(messages.finding("not-drawn.small-caps", font=first.font.name))
        return runs

    def _typeface(self, style: Properties) -> Typeface:
        weight, is_italic = style.get("font-weight", ""), style.get("font-style") in _SLANTS
        number = int(weight) if weight.isdecimal() else _WEIGHTS.get(weight, 400)
        return self.fonts.typeface(style.get("font-family", ""), number, is_italic)

    def _style(self, span: Span, font: Font) -> TextStyle:
        key = font, span.rise, span.paint, span.context.style
        if key not in self._styles:
            self.assets.fonts[font.token] = font
            self._styles[key] = _style(span, font, self.assets.lang)
        return self._styles[key]


def _style(span: Span, font: Font, lang: str) -> TextStyle:
    style, size = span.context.style, span.context.font_size
    height = style.get("line-height", "")
    leading = length(f"{height}em" if height[-1:].isdigit() else height, size, size)
    spacing = length(style.get("letter-spacing"), size, size) or 0
    return TextStyle(
        font=font,
        size=size,
        leading=leading or size * _NORMAL_LEADING,
        ink=_ink(span),
        extra=attributes(span.paint),
        letter_spacing=spacing,
        word_spacing=length(style.get("word-spacing"), size, size) or 0,
        rise=span.rise,
        drop=font.baselines.get(style.get("dominant-baseline", ""), 0) * size,
        features=span.context.features(),
        lang=lang,
    )


def _ink(span: Span) -> Ink | None:
    style = PAINT | span.context.style | span.paint
    if any(style.get(name, plain) != plain for name, plain in _NEED_THE_ENGINE.items()):
        return None
    colours: list[tuple[float, ...] | None] = []
    for paint in (style["fill"], style["stroke"]):
        colour = parse_color(style["color"] if paint.lower() == "currentcolor" else paint)
        if paint == "none":
            colours.append(None)
        elif isinstance(colour, Color) and colour.alpha == 1 and colour.space == "srgb":
            colours.append(tuple(min(max(part or 0, 0), 1) for part in colour.coordinates))
        else:
            return None
    (fill, stroke), width = colours, span.context.across(style["stroke-width"]) or 0
    is_stroke_first = style["paint-order"].replace("markers", "").strip().startswith("stroke")
    return Ink(
        fill, stroke if width > 0 else None, width, style["stroke-linejoin"], is_stroke_first
    )

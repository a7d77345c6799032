"""Replacing a face's text with the outlines of its letters."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from lxml import etree

from pnp.core.matrix import Matrix
from pnp.core.paths import polyline
from pnp.core.units import Box, Size, decimal
from pnp.faces.face import Assets, PlainText
from pnp.faces.markup import DEFINITIONS, Element, is_within
from pnp.faces.svg_tree import Tree
from pnp.render.svg.glyphs import images_of, path_of
from pnp.text.font import Font
from pnp.text.shaping import Cluster, GlyphRun, Ink, Shaper

_NONZERO = {"fill-rule": "nonzero", "clip-rule": "nonzero"}


class _Span(NamedTuple):
    run: GlyphRun
    letters: list[tuple[Cluster, Matrix]]


def outline_text(root: Element, assets: Assets) -> list[PlainText]:
    """Turn the tree's text into paths. Returns its words with no ink, for a search to find."""
    unseen, tree = list[PlainText](), Tree(root, Size(0, 0))
    clipping = [(use, tree.linked(use.get("href"))) for use in root.iterfind(".//clipPath/use")]
    for text in list(root.iter("text")):
        text.set("aria-label", " ".join(" ".join(text.itertext()).split()))
        spans = {element: _taken(element, assets) for element in text}
        for run, letters in () if is_within(text, *DEFINITIONS) else spans.values():
            placed = tree.context(text).matrix @ letters[0][1]
            unseen.append(PlainText(placed, [GlyphRun(run.text, run.shaper, 0, 0, 1)]))
        text.tag = "g"
        _fill(text, spans, tree, assets)
        for use in (use for use, target in clipping if target is text):
            moves = f"translate({use.get('x', 0)} {use.get('y', 0)}) {text.get('transform', '')}"
            use.set("transform", f"{use.get('transform', '')} {moves}")
            _as_clip(use, spans.values())
        if is_within(text, "clipPath"):
            _as_clip(text, spans.values())
    return unseen


def _as_clip(element: Element, spans: Iterable[_Span]) -> None:
    """A clip takes no groups, so there a text is one path."""
    element.tag, element[:] = "path", []
    element.attrib.update(_NONZERO | {"d": "".join(map(_shape, spans))})


def _taken(element: Element, assets: Assets) -> _Span:
    """What a `<tspan>` of a face says. It is left as a group with only its paint."""
    take = element.attrib.pop
    font, is_rtl = assets.fonts[take("font-family")], take("direction", "") == "rtl"
    shaper = Shaper(font, take("features", ""), is_rtl, assets.lang)
    x, y, size = float(take("x")), float(take("y")), float(element.attrib["font-size"])
    between, after_word = map(float, take("spacing", "0 0").split())
    run = GlyphRun(element.text or "", shaper, x, y, size, Ink(), between, after_word)
    letters = list(run.letters())
    if matrices := take("matrices", ""):
        pairs = zip(letters, matrices.split(";"), strict=False)
        letters = [(cluster, Matrix(*map(float, each.split()))) for (cluster, _), each in pairs]
    element.tag, element.text = "g", None
    return _Span(run, letters)


def _fill(text: Element, spans: dict[Element, _Span], tree: Tree, assets: Assets) -> None:
    corners = cache(lambda: _corners(spans.values()))
    for group, span in spans.items():
        style = tree.context(group).style
        values = _NONZERO | {"d": _shape(span, style.get("text-decoration", ""))}
        if any("url(" in value for value in (*style.values(), *text.values())):
            values |= {"d": values["d"] + corners(), "stroke-linecap": "butt"}
        # Many programs ignore paint-order, and would draw the stroke over the letters.
        is_stroke_first = style.get("paint-order", "").startswith("stroke")
        for layer in [{"fill": "none"}, {"stroke": "none"}] if is_stroke_first else [{}]:
            etree.SubElement(group, "path", values | layer)
        for cluster, matrix in span.letters if span.run.shaper.font.has_colour else ():
            for values in images_of(span.run.shaper.font, cluster, matrix, assets):
                etree.SubElement(group, "image", values)


def _shape(span: _Span, decoration: str = "") -> str:
    size, font = span.run.size or 1, span.run.shaper.font
    places, lines = max(3 - math.floor(math.log10(size)), 1), _rules(font, decoration)
    data = []
    for cluster, matrix in span.letters:
        data.append(path_of(font, cluster, matrix, places))
        for top, depth in lines:
            a, b, c, d = matrix.points(Box(0, top, span.run.advance(cluster) / size, depth).corners)
            data.append(f"{polyline([a, c, d, b])}Z")
    return "".join(data)


def _rules(font: Font, decoration: str) -> list[tuple[float, float]]:
    """The top and the thickness of each line that a `text-decoration` draws, in ems."""
    heights = {
        "underline": font.metric("UNDERLINE_OFFSET"),
        "line-through": font.metric("STRIKEOUT_OFFSET"),
        "overline": font.baselines["text-before-edge"],
    }
    thickness = font.metric("UNDERLINE_SIZE")
    return [(-heights[name] - thickness / 2, thickness) for name in heights if name in decoration]


def _corners(spans: Iterable[_Span]) -> str:
    """Two points that give a path its text's box, which a gradient or a filter spans."""
    cells = []
    for run, letters in spans:
        top, bottom = (run.shaper.font.baselines[f"text-{e}-edge"] for e in ("before", "after"))
        cells += [at.bounds(Box(0, -top, each.width, top - bottom)) for each, at in letters]
    box = Box.around(cells)
    return f"M{decimal(box.x)} {decimal(box.y)}zM{decimal(box.right)} {decimal(box.bottom)}z"

"""Replacing a face's text with the outlines of its letters."""

import math
from functools import cache

from lxml import etree

from pnp.core.matrix import Matrix
from pnp.core.paths import polyline
from pnp.core.units import Box, Size, decimal
from pnp.faces.css import properties
from pnp.faces.face import Assets, PlainText
from pnp.faces.markup import DEFINITIONS, Element, is_within
from pnp.faces.svg_tree import Tree
from pnp.render.svg.glyphs import images_of, path_of
from pnp.text.font import Font
from pnp.text.shaping import GlyphRun, Ink, Shaper

_NONZERO = {"fill-rule": "nonzero", "clip-rule": "nonzero"}


def outline_text(root: Element, assets: Assets) -> list[PlainText]:
    """Turn the tree's text into paths. Returns its words with no ink, for a search to find."""
    unseen, tree = list[PlainText](), Tree(root, Size(0, 0))
    clipping = [(use, tree.linked(use.get("href"))) for use in root.iterfind(".//clipPath/use")]
    for text in list(root.iter("text")):
        text.set("aria-label", " ".join(" ".join(text.itertext()).split()))
        runs = [_taken(span, assets) for span in text]
        for run in () if is_within(text, *DEFINITIONS) else runs:
            placed = tree.context(text).matrix @ next(run.letters())[1]
            unseen.append(PlainText(placed, [GlyphRun(run.text, run.shaper, 0, 0, 1)]))
        for use in (use for use, target in clipping if target is text):
            x, y, _, _ = tree.context(use).box(properties(use))
            moves = f"{use.get('transform', '')} translate({x} {y}) {text.get('transform', '')}"
            use.set("transform", moves)
            _as_clip(use, runs)
        if is_within(text, "clipPath"):
            _as_clip(text, runs)
        else:
            _fill(text, runs, tree, assets)
    return unseen


def _taken(span: Element, assets: Assets) -> GlyphRun:
    """What a `<tspan>` of a face says. It is left with only its paint."""
    take = span.attrib.pop
    font, is_rtl = assets.fonts[take("font-family")], take("direction", "") == "rtl"
    shaper = Shaper(font, take("features", ""), is_rtl, assets.lang)
    x, y, size = float(take("x")), float(take("y")), float(span.attrib["font-size"])
    between, after_word = map(float, take("spacing", "0 0").split())
    matrices = [Matrix(*map(float, m.split())) for m in take("matrices", "").split(";") if m]
    return GlyphRun(span.text or "", shaper, x, y, size, Ink(), between, after_word, matrices)


def _as_clip(element: Element, runs: list[GlyphRun]) -> None:
    """A clip takes no groups, so there a text is one path."""
    element.tag, element[:] = "path", []
    element.attrib.update(_NONZERO | {"d": "".join(map(_shape, runs))})


def _fill(text: Element, runs: list[GlyphRun], tree: Tree, assets: Assets) -> None:
    """It and its spans become groups, so that their paint is inherited just as it was."""
    text.tag, corners = "g", cache(lambda: _corners(runs))
    for span, run in zip(text, runs, strict=True):
        span.tag, span.text, style = "g", None, tree.context(span).style
        values = _NONZERO | {"d": _shape(run, style.get("text-decoration", ""))}
        if any("url(" in value for value in (*style.values(), *text.values())):
            values |= {"d": values["d"] + corners(), "stroke-linecap": "butt"}
        # Many programs ignore paint-order, and would draw the stroke over the letters.
        is_stroke_first = style.get("paint-order", "").startswith("stroke")
        for layer in [{"fill": "none"}, {"stroke": "none"}] if is_stroke_first else [{}]:
            etree.SubElement(span, "path", values | layer)
        for cluster, matrix in run.letters() if run.shaper.font.has_colour else ():
            for values in images_of(run.shaper.font, cluster, matrix, assets):
                etree.SubElement(span, "image", values)


def _shape(run: GlyphRun, decoration: str = "") -> str:
    size, font = run.size or 1, run.shaper.font
    places, lines = max(3 - math.floor(math.log10(size)), 1), _rules(font, decoration)
    data = []
    for cluster, matrix in run.letters():
        data.append(path_of(font, cluster, matrix, places))
        for top, depth in lines:
            a, b, c, d = matrix.points(Box(0, top, run.advance(cluster) / size, depth).corners)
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


def _corners(runs: list[GlyphRun]) -> str:
    """Two points that give a path its text's box, which a gradient or a filter spans."""
    cells = []
    for run in runs:
        top, bottom = (run.shaper.font.baselines[f"text-{e}-edge"] for e in ("before", "after"))
        cells += [at.bounds(Box(0, -top, each.width, top - bottom)) for each, at in run.letters()]
    box = Box.around(cells)
    return f"M{decimal(box.x)} {decimal(box.y)}zM{decimal(box.right)} {decimal(box.bottom)}z"

"""Replacing a face's text with the outlines of its letters."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from lxml import etree

from pnp.core.matrix import Matrix
from pnp.core.paths import polyline
from pnp.core.units import Box, Size, decimal
from pnp.faces.face import Assets, PlainText
from pnp.faces.letters import Letter, Passage, set_letters
from pnp.faces.markup import DEFINITIONS, Element, is_within
from pnp.faces.svg_tree import Tree
from pnp.render.svg.glyphs import images_of, path_of
from pnp.text.font import Font
from pnp.text.shaping import GlyphRun

_FOR_TEXT_ALONE = """x y dx dy rotate href startOffset textLength lengthAdjust font-family font-size
    white-space letter-spacing word-spacing""".split()  # noqa: SIM905
_NONZERO = {"fill-rule": "nonzero", "clip-rule": "nonzero"}


def outline_text(root: Element, assets: Assets) -> list[PlainText]:
    """Turn the tree's text into paths. Returns its words with no ink, for a search to find."""
    unseen, tree = list[PlainText](), Tree(root, Size(0, 0))
    for text in list(root.iter("text")):
        letters = [each for each in set_letters(text, tree, assets) if not each.is_off_path]
        if not is_within(text, *DEFINITIONS):
            unseen += _unseen(letters, tree.context(text).matrix)
        _replace(text, letters, assets)
    return unseen


def _unseen(letters: Sequence[Letter], outer: Matrix) -> Iterator[PlainText]:
    for (_, shaper), group in groupby(letters, lambda letter: (letter.passage, letter.shaper)):
        run = list(group)
        text, leftmost = "".join(each.cluster.text for each in run), run[-shaper.is_rtl].matrix
        yield PlainText(outer @ leftmost, [GlyphRun(text, shaper, 0, 0, 1)])


def _replace(text: Element, letters: Sequence[Letter], assets: Assets) -> None:
    """Spans become groups, so that their paint is inherited just as it was."""
    label = " ".join("".join(text.itertext()).split())
    for element in text.iter():
        element.tag, element.text = "g", None
        for name in _FOR_TEXT_ALONE:
            element.attrib.pop(name, None)
    shapes = {
        passage: _shape(passage, list(group))
        for passage, group in groupby(letters, key=lambda letter: letter.passage)
    }
    if is_within(text, "clipPath"):  # A clip takes no groups.
        text.tag, text[:] = "path", []
        text.attrib.update(_NONZERO | {"d": "".join(shapes.values())})
        while (group := text.getparent()) is not None and group.tag == "g":
            text.set("transform", f"{group.get('transform', '')} {text.get('transform', '')}")
            group.addprevious(text)
        return
    text.set("aria-label", label)
    for passage, data in shapes.items():
        style, values = passage.context.style, _NONZERO | {"d": data}
        if "url" in style.get("fill", ""):
            values |= {"d": data + _corners(letters), "stroke-linecap": "butt"}
        # Many programs ignore paint-order, and would draw the stroke over the letters.
        is_stroke_first = style.get("paint-order", "").startswith("stroke")
        for layer in [{"fill": "none"}, {"stroke": "none"}] if is_stroke_first else [{}]:
            etree.SubElement(passage.element, "path", values | layer)
    for letter in (letter for letter in letters if letter.passage.font.has_colour):
        for values in images_of(letter.passage.font, letter.cluster, letter.matrix, assets):
            etree.SubElement(letter.passage.element, "image", values)


def _shape(passage: Passage, letters: Sequence[Letter]) -> str:
    size, font = passage.context.font_size or 1, passage.font
    places = max(3 - math.floor(math.log10(size)), 1)
    lines = _rules(font, passage.context.style.get("text-decoration", ""))
    data = []
    for letter in letters:
        data.append(path_of(font, letter.cluster, letter.matrix, places))
        width = letter.advance / size / letter.widening
        data += [_bar(Box(0, top, width, depth), letter.matrix) for top, depth in lines]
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


def _bar(box: Box, matrix: Matrix) -> str:
    top_left, bottom_left, top_right, bottom_right = box.corners
    return polyline(matrix.points([top_left, top_right, bottom_right, bottom_left])) + "Z"


def _corners(letters: Sequence[Letter]) -> str:
    """Two empty strokes that give a path its text's box, which is what a gradient spans."""
    cells = []
    for letter in letters:
        lines = letter.passage.font.baselines
        top, bottom = lines["text-before-edge"], lines["text-after-edge"]
        cells.append(letter.matrix.bounds(Box(0, -top, letter.cluster.width, top - bottom)))
    box = Box.around(cells)
    return f"M{decimal(box.x)} {decimal(box.y)}h0M{decimal(box.right)} {decimal(box.bottom)}h0"

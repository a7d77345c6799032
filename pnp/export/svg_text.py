"""Replacing a face's text with the outlines of its letters."""

from __future__ import annotations

import base64
import math
from collections import defaultdict
from collections.abc import Mapping

from lxml import etree

from pnp.export.glyphs import baseline_drop, clusters, path_of, rules
from pnp.faces.context import PAINT
from pnp.faces.face import digest
from pnp.faces.font import Font
from pnp.faces.geometry import Matrix
from pnp.faces.markup import Element


def outline_text(root: Element, fonts: Mapping[str, Font]) -> str:
    """Turn the tree's text into paths. Returns a style sheet with the fonts of any that remains."""
    for text in list(root.iter("text")):
        if (font := fonts.get(text.get("font-family", ""))) and text.text and not len(text):
            _outline_line(text, font)
    return _embedded_fonts(root, fonts)


def _outline_line(line: Element, font: Font) -> None:
    own = dict(line.items())
    size, start = float(own["font-size"]), float(own["x"])
    y = float(own["y"]) + baseline_drop(font, own.get("dominant-baseline", "")) * size
    places = max(3 - math.floor(math.log10(size or 1)), 1)
    features = "smcp" if own.get("font-variant") == "small-caps" else ""
    x, data = start, []
    for cluster in clusters(font, line.text or "", features):
        data.append(path_of(font, cluster, Matrix(size, 0, 0, size, x, y), places))
        x += cluster.width * size + float(own.get("letter-spacing", 0))
        x += cluster.is_space * float(own.get("word-spacing", 0))
    for top, thickness in rules(font, own.get("text-decoration", "")):
        data.append(f"M{start} {y + top * size:.6g}H{x:.6g}v{thickness * size:.6g}H{start}Z")
    paint = {name: own[name] for name in (*PAINT, "visibility") if name in own}
    paint |= {"fill-rule": "nonzero", "clip-rule": "nonzero", "d": "".join(data)}
    label = line.text or ""
    line.clear(keep_tail=True)
    line.tag = "g"
    line.set("aria-label", label)
    # Many programs ignore paint-order, and would draw the stroke over the letters.
    is_stroke_first = paint.get("paint-order", "").startswith("stroke")
    for layer in [{"fill": "none"}, {"stroke": "none"}] if is_stroke_first else [{}]:
        etree.SubElement(line, "path", paint | layer)


def _embedded_fonts(root: Element, fonts: Mapping[str, Font]) -> str:
    spans: dict[str, list[Element]] = defaultdict(list)
    for span in root.iter("text", "tspan"):
        if (token := span.get("font-family", "")) in fonts:
            spans[token].append(span)
    faces = []
    for token, users in spans.items():
        content = _subset(fonts[token], "".join(span.text or "" for span in users))
        family = f"font{digest(content)}"
        for span in users:
            span.set("font-family", family)
            span.set("style", "font-synthesis:none")
        source = f"data:font/otf;base64,{base64.b64encode(content).decode()}"
        faces.append(f"@font-face{{font-family:{family};src:url({source})}}")
    return f"<style>{''.join(faces)}</style>" if faces else ""


def _subset(font: Font, text: str) -> bytes:
    import uharfbuzz as hb

    request = hb.SubsetInput()
    request.unicode_set.update(set(map(ord, text)))
    return bytes(hb.subset(hb.Face(font.engine_file), request).blob.data)

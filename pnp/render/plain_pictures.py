"""Layers that only place pictures. A PDF can draw those itself, without the SVG engine."""

import re
from collections.abc import Iterator

from reportlab.pdfgen.pathobject import PDFPathObject

from pnp.core.matrix import Matrix
from pnp.core.units import Box, decimals
from pnp.faces.face import Assets
from pnp.faces.geometry import length, mapping, transform, view_box
from pnp.faces.markup import DEFINITIONS, Element, parse

_NO_EFFECT = re.compile(r"(fill|stroke|font|text|data)(-.*)?|(letter|word)-spacing|color|id|class")
_UNDERSTOOD = {
    "g": {"transform", "clip-path"},
    "svg": {*Box._fields, "viewBox", "preserveAspectRatio", "overflow"},
    "image": {*Box._fields, "href", "preserveAspectRatio"},
}


class _NotPlainError(Exception):
    pass


def plain_pictures(markup: str, assets: Assets) -> str | None:
    """A PDF's operators, in millimetres on the piece, that name each picture by its token."""
    if 'href="image-' not in markup:
        return None
    try:
        return " ".join(_steps(parse(f"<g>{markup}</g>"), assets))
    except _NotPlainError:
        return None


def _steps(element: Element, assets: Assets) -> Iterator[str]:
    tag = str(element.tag)
    if tag in DEFINITIONS:
        return
    names = {name for name in element.attrib if not _NO_EFFECT.fullmatch(name)}
    if tag not in _UNDERSTOOD or not names <= _UNDERSTOOD[tag]:
        raise _NotPlainError
    if tag == "image":
        token, (x, y, width, height) = element.get("href", ""), _box(element)
        if element.get("preserveAspectRatio") != "none" or not assets.has(token):
            raise _NotPlainError
        yield f"q {decimals((width, 0, 0, -height, x, y + height), 5)} cm /{token} Do Q"
    elif inner := [step for child in element for step in _steps(child, assets)]:
        opening = " ".join(_viewport(element) if tag == "svg" else _group(element))
        yield from [f"q {opening}", *inner, "Q"] if opening else inner


def _box(element: Element) -> Box:
    texts = [element.get(name, "0") for name in Box._fields]
    box = Box(*(length(text) or 0 for text in texts))
    if min(box.size) <= 0 or re.search("%|em|ex", " ".join(texts)):
        raise _NotPlainError
    return box


def _moved(matrix: Matrix) -> list[str]:
    return [] if matrix == Matrix() else [f"{decimals(matrix, 5)} cm"]


def _viewport(svg: Element) -> Iterator[str]:
    box, view = _box(svg), view_box(svg.get("viewBox"))
    if svg.get("overflow") not in ("visible", "auto"):
        yield f"{decimals(box, 5)} re W n"
    aspect = svg.get("preserveAspectRatio", "")
    yield from _moved(mapping(view, box, aspect) if view else Matrix(e=box.x, f=box.y))


def _group(group: Element) -> Iterator[str]:
    yield from _moved(transform(group.get("transform", "")))
    if link := group.get("clip-path"):
        clips = group.getroottree().iter("clipPath")
        clip = next((each for each in clips if link == f"url(#{each.get('id')})"), None)
        if clip is None or len(clip.attrib) > 1 or [each.tag for each in clip] != ["rect"]:
            raise _NotPlainError
        if not set(clip[0].attrib) <= {*Box._fields, "rx"}:
            raise _NotPlainError
        box, path = _box(clip[0]), PDFPathObject()
        if (radius := length(clip[0].get("rx")) or 0) > min(box.size) / 2:
            raise _NotPlainError
        path.roundRect(*box, radius)
        yield f"{path.getCode()} W n"

"""A component's `outline`: any shape, from an SVG path."""

import re
from collections.abc import Sequence

from lxml import etree

from pnp.core.diagnostics import Place
from pnp.core.paths import Point, crosses_itself, flattened
from pnp.core.shapes import Outline
from pnp.core.units import Box, Size
from pnp.manifest import messages
from pnp.manifest.folder import MEGABYTE, Folder, read_bytes
from pnp.manifest.limits import MOST_CORNERS
from pnp.manifest.measures import SMALLEST_PIECE

_TOLERANCE = 0.02
"""How far, in millimetres, the lines that stand for a curve may stray from it."""
_TRANSLATION = re.compile(r"translate\s*\([^)]*\)|[\s,]")
_SHAPES = ("path", "polygon", "polyline", "rect", "circle", "ellipse", "line")


def drawn_outline(source: str, sides: Sequence[float], folder: Folder) -> Outline:
    """From path data or an SVG file. One length is its longer side; two stretch it."""
    path = _path_in(folder, source) if source.lower().endswith(".svg") else source
    rough = Box.around_points(_ring(path, None))
    points = _ring(path, _TOLERANCE * min(rough.size) / max(sides))
    box = Box.around_points(points)
    if len(sides) == 1:
        sides = [round(side * sides[0] / max(box.size), 6) for side in box.size]
    size = Size(*sides)
    across, down = size.width / box.width, size.height / box.height
    placed = tuple(((x - box.x) * across, (y - box.y) * down) for x, y in points)
    if min(size) < SMALLEST_PIECE:
        raise messages.error("bad-outline.thin", least=SMALLEST_PIECE)
    if len(placed) > MOST_CORNERS:
        raise messages.error("bad-outline.intricate", limit=MOST_CORNERS)
    if crosses_itself(placed):
        raise messages.error("bad-outline.crossed")
    return Outline("path", size, points=placed)


def _ring(path: str, tolerance: float | None) -> list[Point]:
    """An open path is closed, as its fill would be."""
    try:
        first, *others = flattened(path, tolerance)
    except OverflowError:
        raise messages.error("bad-outline.intricate", limit=MOST_CORNERS) from None
    except ValueError:
        raise messages.error("bad-outline", text=path[:40]) from None
    if others:
        raise messages.error("bad-outline.parts", count=len(others) + 1)
    if not min(Box.around_points(first).size):
        raise messages.error("bad-outline.thin", least=SMALLEST_PIECE)
    return first[:-1] if first[0] == first[-1] else first


def _path_in(folder: Folder, name: str) -> str:
    """The data of a file's only shape, or of the one whose id is `cut`."""
    file = folder.find(name)
    try:
        root = etree.fromstring(read_bytes(file, MEGABYTE), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise messages.error(
            "unreadable-file", Place(file, error.lineno), cause=error.msg
        ) from None
    shapes = list(root.iter(*(f"{{*}}{tag}" for tag in _SHAPES)))
    shapes = [shape for shape in shapes if shape.get("id") == "cut"] or shapes
    if len(shapes) != 1 or not (shapes[0].get("d") or shapes[0].get("points")):
        raise messages.error("bad-outline.file", name=name)
    for element in (shapes[0], *shapes[0].iterancestors()):
        if _TRANSLATION.sub("", element.get("transform", "")):
            raise messages.error("bad-outline.transform", Place(file, element.sourceline))
    return shapes[0].get("d") or f"M{shapes[0].get('points')}"

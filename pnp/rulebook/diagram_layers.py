"""Taking the pieces out of a diagram, so that a book stores each one once however often it shows.

A diagram becomes a pile of layers: what lies under a piece, the piece, what lies over it.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from pnp.core.matrix import Matrix
from pnp.core.units import Box
from pnp.faces.face import Drawing, Face, Part
from pnp.faces.geometry import length, mapping, transform, view_box
from pnp.faces.markup import Element, parse, serialised
from pnp.faces.painter import Painter

_PLAIN_IMAGE = {"href", "transform", *Box._fields}
_STAND_IN = re.compile(r'<path id="lifted-(\d+)"/>')


class PictureLayer(NamedTuple):
    face: Face
    matrix: Matrix = Matrix()
    """From the face's millimetres to those of the whole picture."""


def diagram_layers(
    painter: Painter, drawing: Drawing, piece: Callable[[str], Face]
) -> tuple[PictureLayer, ...]:
    """The drawing in layers, or whole where a mask or the like reaches across its pieces."""
    if "piece:" not in drawing.svg or "mix-blend-mode" in drawing.svg:
        return (PictureLayer(painter.draw(drawing)),)
    root = parse(drawing.svg)
    view, pieces = view_box(root.get("viewBox")), []
    found = _pieces(root, mapping(view, Box(0, 0, *drawing.size))) if view else ()
    for number, (image, box, matrix) in enumerate(list(found)):
        face = piece(image.get("href", "").removeprefix("piece:"))
        pieces.append(PictureLayer(face, matrix @ mapping(Box(0, 0, *face.outline.size), box)))
        image.clear()
        image.tag = "path"
        image.set("id", f"lifted-{number}")
    rest = painter.draw(replace(drawing, svg=serialised(root)))
    if sum(map(_is_stand_in, rest.parts)) != len(pieces):
        return (PictureLayer(painter.draw(drawing)),)
    return tuple(_layers(rest, pieces))


def _pieces(parent: Element, matrix: Matrix) -> Iterator[tuple[Element, Box, Matrix]]:
    """The pieces that are placed with nothing more than a transform."""
    for element in parent:
        inner = matrix @ transform(element.get("transform", ""))
        if element.tag == "g" and not {"opacity", "clip-path", "id"}.intersection(element.keys()):
            yield from _pieces(element, inner)
        elif element.get("href", "").startswith("piece:") and {*element.keys()} <= _PLAIN_IMAGE:
            x, y, width, height = (length(element.get(name)) or 0 for name in Box._fields)
            if min(width, height) > 0 and "%" not in "".join(element.values()):
                yield element, Box(x, y, width, height), inner


def _is_stand_in(part: Part) -> bool:
    return bool(_STAND_IN.fullmatch(part.markup))


def _layers(rest: Face, pieces: list[PictureLayer]) -> Iterator[PictureLayer]:
    drawn = [(index, part) for index, part in enumerate(rest.parts) if part.is_drawn]
    for is_piece, group in groupby(drawn, lambda pair: _is_stand_in(pair[1])):
        run = dict(group)
        if is_piece:
            yield from (pieces[int(_STAND_IN.findall(part.markup)[0])] for part in run.values())
        else:
            kept = (p for index, p in enumerate(rest.parts) if index in run or not p.is_drawn)
            yield PictureLayer(replace(rest, parts=tuple(kept)))

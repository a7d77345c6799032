"""SVG's lengths, transforms and view boxes, as numbers."""

from __future__ import annotations

import math
import re
from functools import lru_cache

from pnp.core.matrix import Matrix, written
from pnp.core.units import MM_PER, Box, Size

_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,2})?"
_LENGTH = re.compile(rf"\s*({_NUMBER})\s*([a-z%]*)\s*", re.IGNORECASE)
_OPERATION = re.compile(r"(\w+)\s*\(([^)]*)\)")
_PIXELS = {unit: mm / MM_PER["px"] for unit, mm in MM_PER.items()} | {"": 1.0, "q": 96 / 101.6}


def sides(box: Box) -> dict[str, str]:
    """The attributes `x`, `y`, `width` and `height`."""
    return dict(zip(Box._fields, map(written, box), strict=True))


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


@lru_cache(maxsize=4096)
def length(text: str | None, whole: float = 0, em: float = 16) -> float | None:
    """A length in user units, where 100% is `whole`. None if `text` is not one length."""
    if not (found := _LENGTH.fullmatch(text or "")):
        return None
    units = _PIXELS | {"%": whole / 100, "em": em, "ex": em / 2, "rem": 16}
    unit = found[2].lower()
    return float(found[1]) * units[unit] if unit in units else None


@lru_cache(maxsize=4096)
def transform(text: str) -> Matrix:
    matrix = Matrix()
    for name, arguments in _OPERATION.findall(text):
        matrix @= _operation(name, numbers(arguments))
    return matrix


def _operation(name: str, arguments: list[float]) -> Matrix:
    match name, arguments:
        case "matrix", [_, _, _, _, _, _]:
            return Matrix(*arguments)
        case "translate", [x, *rest]:
            return Matrix(e=x, f=rest[0] if rest else 0)
        case "scale", [x, *rest]:
            return Matrix(a=x, d=rest[0] if rest else x)
        case "rotate", [angle, x, y]:
            return Matrix(e=x, f=y) @ Matrix.rotation(angle) @ Matrix(e=-x, f=-y)
        case "rotate", [angle]:
            return Matrix.rotation(angle)
        case "skewX", [angle]:
            return Matrix(c=math.tan(math.radians(angle)))
        case "skewY", [angle]:
            return Matrix(b=math.tan(math.radians(angle)))
    return Matrix()


@lru_cache(maxsize=256)
def view_box(text: str | None) -> Box | None:
    found = numbers(text or "")
    return Box(*found) if len(found) == 4 and min(found[2:]) > 0 else None


def fitted(size: Size, room: Box, aspect: str = "") -> Box:
    """Where something of `size` lands in `room`, by the rules of preserveAspectRatio."""
    if "none" in aspect:
        return room
    scales = room.width / size.width, room.height / size.height
    scale = max(scales) if "slice" in aspect else min(scales)
    across = 0 if "xMin" in aspect else 1 if "xMax" in aspect else 0.5
    down = 0 if "YMin" in aspect else 1 if "YMax" in aspect else 0.5
    width, height = size.width * scale, size.height * scale
    x, y = room.x + (room.width - width) * across, room.y + (room.height - height) * down
    return Box(x, y, width, height)


def stretching(box: Box) -> Matrix:
    """From the units of a bounding box, in which it is one wide and one high."""
    return Matrix(box.width, 0, 0, box.height, box.x, box.y)


@lru_cache(maxsize=256)
def mapping(view: Box, room: Box, aspect: str = "") -> Matrix:
    """The transform that shows `view` in `room`."""
    box = fitted(view.size, room, aspect)
    across, down = box.width / view.width, box.height / view.height
    return Matrix(across, 0, 0, down, box.x - view.x * across, box.y - view.y * down)

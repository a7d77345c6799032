"""CSS's colours, lengths, transforms and shapes, in the forms that SVG 1.1 has.

A value that has no such form raises a ValueError.
"""

import math
import operator
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import tinycss2
from tinycss2.color4 import parse_color

from pnp.core.matrix import Matrix, written
from pnp.core.units import Box, Size
from pnp.faces.geometry import length, transform

PLAIN_PAINT = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}|none|inherit|currentColor|context-\w+|url\(.*")

_DEGREES = {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_SIDES = {"left": 0, "top": 0, "center": 0.5, "right": 1, "bottom": 1}
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_XYZ = {"lab": "xyz-d50", "lch": "xyz-d50", "oklab": "xyz-d65", "oklch": "xyz-d65"}
_TO_LINEAR_SRGB = {
    "srgb-linear": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "display-p3": ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)),
    "xyz-d50": ((3.1341, -1.6174, -0.4907), (-0.9788, 1.9163, 0.0334), (0.072, -0.229, 1.4054)),
    "xyz-d65": ((3.241, -1.5374, -0.4986), (-0.9692, 1.876, 0.0416), (0.0556, -0.204, 1.057)),
}


def is_colour(text: str) -> bool:
    try:
        return parse_color(text) is not None
    except ValueError:  # tinycss2 raises it for an empty `color()`.
        return False


@lru_cache(maxsize=1024)
def rgba(text: str) -> tuple[float, ...]:
    """A colour's channels in sRGB, and its alpha, from 0 to 1."""
    if (found := parse_color(text)) is None or isinstance(found, str):
        raise ValueError(text)
    found = found.to(
        "srgb" if found.space in ("hsl", "hwb") else _XYZ.get(found.space, found.space)
    )
    parts = list(found.coordinates)
    if found.space == "display-p3":
        parts = [linear(part) for part in parts]
    if found.space in _TO_LINEAR_SRGB:
        parts = [sum(map(operator.mul, row, parts)) for row in _TO_LINEAR_SRGB[found.space]]
        parts = [c * 12.92 if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in parts]
    elif found.space != "srgb":
        raise ValueError(text)
    return tuple(min(max(part, 0), 1) for part in (*parts, found.alpha))


def linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)


def hex_colour(channels: Sequence[float]) -> str:
    return "#" + bytes(round(c * 255) for c in channels[: 3 if channels[3] == 1 else 4]).hex()


def plain_colour(value: str) -> str:
    value = value.partition("icc-color")[0].strip()
    if PLAIN_PAINT.fullmatch(value):
        return value
    words = {"currentcolor": "currentColor", "none": "none", "inherit": "inherit"}
    return words.get(value.lower()) or hex_colour(rgba(value))


def tokens(value: str | list[Any]) -> list[Any]:
    """The parts of a value, or of a function's arguments, without spaces and commas."""
    parts = tinycss2.parse_component_value_list(value) if isinstance(value, str) else value
    return [part for part in parts if part.type not in ("whitespace", "comment") and part != ","]


def word(token: Any) -> str:
    return str(token.lower_value) if token.type == "ident" else ""


class Units(NamedTuple):
    """What relative lengths are measured by."""

    page: Size
    em: float
    rem: float

    def number(self, token: Any, whole: float = 1) -> float:
        """A length in user units, where 100% is `whole`, or an angle in degrees."""
        match token.type, getattr(token, "lower_name", ""):
            case "number", _:
                return float(token.value)
            case "percentage", _:
                return float(token.value) * whole / 100
            case "dimension", _:
                return float(token.value) * self._unit(token.lower_unit)
            case "() block", _:
                return self._sum(tokens(token.content), whole)
            case "function", "calc":
                return self._sum(tokens(token.arguments), whole)
            case "function", ("min" | "max" | "clamp") as name:
                groups = groupby(token.arguments, lambda part: part == ",")
                terms = [self._sum(tokens([*part]), whole) for comma, part in groups if not comma]
                if name == "clamp":
                    least, wanted, most = terms
                    return max(least, min(wanted, most))
                return min(terms) if name == "min" else max(terms)
        raise ValueError(token)

    def _unit(self, unit: str) -> float:
        width, height = (side / 100 for side in self.page)
        page = {"vw": width, "vh": height, "vmin": min(width, height), "vmax": max(width, height)}
        known = page | _DEGREES | {"rem": self.rem}
        if (size := known.get(unit) or length(f"1{unit}", em=self.em)) is None:
            raise ValueError(unit)
        return size

    def _sum(self, parts: list[Any], whole: float) -> float:
        for signs in ("+", "-"), ("*", "/"):
            for index in reversed(range(len(parts))):
                if parts[index] in signs:
                    left, right = (self._sum(p, whole) for p in (parts[:index], parts[index + 1 :]))
                    if right == 0 and parts[index] == "/":
                        raise ValueError(parts)
                    return float(_OPERATORS[parts[index].value](left, right))
        (only,) = parts
        return self.number(only, whole)

    def position(self, parts: list[Any], box: Box) -> tuple[float, float]:
        """The point of `box` that `left`, `25% 3px` or `right 1px top 2px` names."""
        axes = [parts[:2], parts[2:]] if len(parts) == 4 else [parts[:1], parts[1:2]]
        first, second = (word(axis[0]) if axis else "" for axis in axes)
        if first in ("top", "bottom") or second in ("left", "right"):
            axes.reverse()

        def along(axis: list[Any], side: float) -> float:
            if axis and word(axis[0]) not in _SIDES:
                return self.number(axis[0], side)
            share = _SIDES[word(axis[0])] if axis else 0.5
            return share * side + (1 - 2 * share) * sum(self.number(a, side) for a in axis[1:])

        return box.x + along(axes[0], box.width), box.y + along(axes[1], box.height)

    def matrix(self, text: str, box: Size) -> Matrix:
        """A list of transform functions, whose percentages are of `box`."""
        matrix = Matrix()
        if "rotatex" in text.lower() and "rotatey" in text.lower():
            raise ValueError(text)
        for function in tokens(text):
            if function.type != "function":
                raise ValueError(text)
            name = function.lower_name
            wholes = box[::-1] if name == "translatey" else box if "translate" in name else (1, 1)
            parts = enumerate(tokens(function.arguments))
            matrix @= _step(name, [self.number(part, wholes[n % 2]) for n, part in parts])
        return matrix

    def shape(self, function: Any, box: Box) -> dict[str, str]:
        """The attributes of a `<path>` that draws a basic shape in `box`."""
        name, parts, rule = function.lower_name, tokens(function.arguments), "nonzero"
        if parts and word(parts[0]) in ("nonzero", "evenodd"):
            rule = word(parts.pop(0))
        cut = next((n for n, part in enumerate(parts) if word(part) in ("at", "round")), len(parts))
        sizes, rest = parts[:cut], parts[cut + 1 :]
        if name == "path" and [part.type for part in parts] == ["string"]:
            shift = Matrix(e=box.x, f=box.y)
            return {"d": parts[0].value, "clip-rule": rule, "transform": shift.markup}
        if name == "polygon":
            points = [self.position(parts[n : n + 2], box) for n in range(0, len(parts), 2)]
            path = "M" + " ".join(written(*point) for point in points) + "z"
        elif name in ("circle", "ellipse"):
            path = self._oval(name == "circle", sizes, self.position(rest, box), box)
        else:
            path = rounded(self._rectangle(name, sizes, box), self._radii(rest, box.size))
        return {"d": path, "clip-rule": rule}

    def _oval(self, is_circle: bool, radii: list[Any], at: tuple[float, float], box: Box) -> str:
        x, y = at
        gaps = [[abs(x - box.x), abs(box.right - x)], [abs(y - box.y), abs(box.bottom - y)]]
        axes = list(zip(gaps, box.size, strict=True))
        if is_circle:
            axes, radii = [(gaps[0] + gaps[1], math.hypot(*box.size) / math.sqrt(2))] * 2, radii * 2
        found = []
        for (gap, whole), radius in zip(axes, radii or [None, None], strict=True):
            named = word(radius) if radius else "closest-side"
            pick = {"closest-side": min, "farthest-side": max}.get(named)
            found.append(pick(gap) if pick else self.number(radius, whole))
        rx, ry = found
        return rounded(Box(x - rx, y - ry, 2 * rx, 2 * ry), [(rx, ry)] * 4)

    def _rectangle(self, name: str, parts: list[Any], box: Box) -> Box:
        width, height = box.size
        if name == "xywh":
            x, y, width, height = map(self.number, parts, box.size * 2)
            return Box(box.x + x, box.y + y, width, height)
        if name not in ("inset", "rect"):
            raise ValueError(name)
        edges = zip(_four(parts), (height, width) * 2, (0, width, height, 0), strict=True)
        top, right, bottom, left = (
            edge if word(part) == "auto" else self.number(part, whole)
            for part, whole, edge in edges
        )
        if name == "inset":
            right, bottom = width - right, height - bottom
        return Box(box.x + left, box.y + top, max(right - left, 0), max(bottom - top, 0))

    def _radii(self, parts: list[Any], box: Size) -> list[tuple[float, float]]:
        cut = parts.index("/") if "/" in parts else len(parts)
        across = _four(parts[:cut] or tokens("0"))
        down = _four(parts[cut + 1 :] or across)
        pairs = zip(across, down, strict=True)
        return [(self.number(x, box.width), self.number(y, box.height)) for x, y in pairs]


def rounded(box: Box, radii: Sequence[tuple[float, float]]) -> str:
    """The path of a box with rounded corners, clockwise from the top left."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = radii
    needs = zip(box.size * 2, (ax + bx, ay + dy, cx + dx, by + cy), strict=True)
    fit = min([1, *(side / need for side, need in needs if need)])
    ax, ay, bx, by, cx, cy, dx, dy = (fit * radius for pair in radii for radius in pair)
    x, y, right, bottom = box.x, box.y, box.right, box.bottom
    corners = [
        (right - bx, y, bx, by, right, y + by),
        (right, bottom - cy, cx, cy, right - cx, bottom),
        (x + dx, bottom, dx, dy, x, bottom - dy),
        (x, y + ay, ax, ay, x + ax, y),
    ]
    arcs = (f"L{written(*c[:2])}A{written(*c[2:4])} 0 0 1 {written(*c[4:])}" for c in corners)
    return f"M{written(x + ax, y)}{''.join(arcs)}z"


def _four(parts: list[Any]) -> list[Any]:
    """CSS's one to four values, for as many sides or corners."""
    return [*parts, parts[1]] if len(parts) == 3 else (parts * 4)[:4]


def _step(name: str, values: list[float]) -> Matrix:
    match name, values:
        case "translatex" | "translatey", [by]:
            return Matrix(e=by) if name[-1] == "x" else Matrix(f=by)
        case "scalex" | "scaley", [by]:
            return Matrix(a=by) if name[-1] == "x" else Matrix(d=by)
        case "rotatex" | "rotatey", [angle]:
            return _step("scaley" if name[-1] == "x" else "scalex", [math.cos(math.radians(angle))])
        case "skew" | "skewx", [x, *rest]:
            return Matrix(b=math.tan(math.radians(sum(rest))), c=math.tan(math.radians(x)))
        case "skewy", [y]:
            return _step("skew", [0, y])
        case "translatez" | "scalez", _:
            return Matrix()
        case "matrix" | "translate" | "translate3d" | "scale" | "scale3d" | "rotate" | "rotatez", _:
            return transform(f"{name.removesuffix('3d').removesuffix('z')}({written(*values)})")
    raise ValueError(name)

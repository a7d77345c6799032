"""Gradients that repeat or have an inner radius, as ones that only have more stops."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from lxml import etree

from pnp.core.matrix import written
from pnp.core.units import Box, Size
from pnp.faces.css import properties
from pnp.faces.css_values import hex_colour, rgba
from pnp.faces.geometry import length, transform
from pnp.faces.markup import Element

_MOST_TURNS = 48
"""PDF viewers sample a gradient at 256 points, which blurs more turns than these."""
_MOST_STOPS = 250
"""MuPDF draws nothing of a gradient that has more."""

_Stop = tuple[float, tuple[float, ...]]


def is_unusual(own: Mapping[str, str]) -> bool:
    """Whether the engine, or a viewer of its PDF, would get the gradient wrong."""
    return own.get("spreadMethod", "pad") != "pad" or bool(length(own.get("fr"), 1))


def padded(
    tag: str, own: Mapping[str, str], stops: Sequence[Element], area: Box, viewport: Size
) -> Element:
    """A gradient that looks the same within `area`, or a ValueError if there is none.

    `area` is in the gradient's units, before its transform.
    """
    whole = viewport if own.get("gradientUnits") == "userSpaceOnUse" else Size(1, 1)
    matrix = transform(own.get("gradientTransform", ""))
    corners = matrix.inverse.points(area.corners)
    method = own.get("spreadMethod", "pad")

    def at(name: str, default: float) -> float:
        side = whole.width if "x" in name else whole.height
        side = math.hypot(*whole) / math.sqrt(2) if name in ("r", "fr") else side
        return default * side if (size := length(own.get(name), side)) is None else size

    if tag == "linearGradient":
        start, end = complex(at("x1", 0), at("y1", 0)), complex(at("x2", 1), at("y2", 0))
        if start == end:
            return _gradient(tag, own, {}, _read(stops)[-1:])
        reached = [((complex(*corner) - start) / (end - start)).real for corner in corners]
        first = float(math.floor(min(reached)))
        last = max(math.ceil(max(reached)), first + 1)
        a, b = (start + (end - start) * t for t in (first, last))
        places = {"x1": a.real, "y1": a.imag, "x2": b.real, "y2": b.imag}
    else:
        end, inner = complex(at("cx", 0.5), at("cy", 0.5)), at("fr", 0)
        start = complex(*(at(f"f{a}", 0) if f"f{a}" in own else at(f"c{a}", 0.5) for a in "xy"))
        if (growth := at("r", 0.5) - inner) <= 0:
            raise ValueError(growth)
        first, last = -inner / growth, 1
        while method != "pad" and last - first <= _MOST_TURNS:
            centre = start + (end - start) * last
            if all(abs(complex(*corner) - centre) <= inner + growth * last for corner in corners):
                break
            last += 1
        a, b = (start + (end - start) * t for t in (first, last))
        radius = inner + growth * last
        places = {"fx": a.real, "fy": a.imag, "cx": b.real, "cy": b.imag, "r": radius}
    if method != "pad" and last - first > _MOST_TURNS:
        raise ValueError(last)
    spread = _from(first, list(_spread(_read(stops), method, first, last)))
    if len(spread) > _MOST_STOPS:
        raise ValueError(last)
    return _gradient(tag, own, places, [((t - first) / (last - first), c) for t, c in spread])


def _read(elements: Sequence[Element]) -> list[_Stop]:
    stops: list[_Stop] = []
    for stop in (element for element in elements if element.tag == "stop"):
        own, colour = properties(stop), properties(stop).get("stop-color", "#000")
        if colour == "currentColor":
            colours = (properties(each).get("color") for each in (stop, *stop.iterancestors()))
            colour = next(filter(None, colours), "#000")
        offset = min(max(length(own.get("offset"), 1) or 0, stops[-1][0] if stops else 0), 1)
        *channels, alpha = rgba(colour)
        opacity = length(own.get("stop-opacity"), 1)
        opacity = 1 if opacity is None else min(max(opacity, 0), 1)
        stops.append((offset, (*channels, alpha * opacity)))
    return stops


def _spread(stops: list[_Stop], method: str, first: float, last: float) -> Iterator[_Stop]:
    if not stops:
        return
    whole = [(0.0, stops[0][1])] * (stops[0][0] > 0) + stops
    whole += [(1.0, stops[-1][1])] * (stops[-1][0] < 1)
    for turn in [0] if method == "pad" else range(math.floor(first), int(last)):
        if method == "reflect" and turn % 2:
            yield from ((turn + 1 - offset, colour) for offset, colour in whole[::-1])
        else:
            yield from ((turn + offset, colour) for offset, colour in whole)


def _from(first: float, stops: list[_Stop]) -> list[_Stop]:
    """The stops that are left when the gradient is cut at `first`."""
    for (before, one), (after, other) in pairwise(stops):
        if before < first <= after:
            share = (first - before) / (after - before)
            mixed = tuple(a + (b - a) * share for a, b in zip(one, other, strict=True))
            return [(first, mixed), *(stop for stop in stops if stop[0] >= first)]
    return stops


def _gradient(
    tag: str, own: Mapping[str, str], places: Mapping[str, float], stops: list[_Stop]
) -> Element:
    values = {name: own[name] for name in ("gradientUnits", "gradientTransform") if name in own}
    gradient = etree.Element(tag, values | {name: written(at) for name, at in places.items()})
    for offset, colour in stops:
        values = {"offset": written(offset), "stop-color": hex_colour(colour)}
        etree.SubElement(gradient, "stop", values)
    return gradient

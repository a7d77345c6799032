"""Putting a picture where an `<image>` element asks for it, as a browser would."""

from collections.abc import Mapping
from dataclasses import dataclass

from pnp.core.diagnostics import Diagnostic
from pnp.core.units import Box, Size, decimals
from pnp.faces.context import PAINT, Context
from pnp.faces.geometry import fitted, sides
from pnp.faces.markup import as_group, attributes, grouped
from pnp.faces.raster import Raster, stretched


@dataclass(frozen=True)
class Vector:
    """An SVG picture, ready to stand inside another."""

    size: Size | None
    """Its own size, if it states one."""
    view: Box | None
    aspect: str
    markup: str
    faults: tuple[Diagnostic, ...] = ()
    """Those of the picture that it stands in for."""


Picture = Vector | Raster


def frame_of(own: Mapping[str, str], context: Context, picture: Picture) -> Box:
    """The element's box. A side that is left out follows from the picture's own size."""
    natural = picture.size or Size(300, 150)
    width, height = context.across(own.get("width")), context.down(own.get("height"))
    if width is None:
        width = natural.width if height is None else height * natural.width / natural.height
    if height is None:
        height = width * natural.height / natural.width
    return Box(context.across(own.get("x")) or 0, context.down(own.get("y")) or 0, width, height)


def drawn(picture: Picture, frame: Box, aspect: str) -> str:
    box = fitted(picture.size, frame, aspect) if picture.size else frame
    if isinstance(picture, Raster):
        markup = stretched(picture.token, box)
    else:
        own = "none" if "none" in aspect else picture.aspect
        markup = _viewport(box, picture.view, own, picture.markup)
    return _viewport(frame, frame, "", markup) if "slice" in aspect else markup


def _viewport(box: Box, view: Box | None, aspect: str, markup: str) -> str:
    values = sides(box) | ({"viewBox": decimals(view)} if view else {})
    values |= {"preserveAspectRatio": aspect} if aspect else {}
    return f"<svg{attributes(values)}>{markup}</svg>"


def apart(markup: str, own: Mapping[str, str], context: Context) -> str:
    """A picture with its element's effects, and none of the paint that is in force around it."""
    resets = {name: initial for name, initial in PAINT.items() if name in context.style}
    return grouped(markup, resets | as_group(own))

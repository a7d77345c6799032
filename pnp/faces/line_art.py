"""Low ink for templates that have no low-ink design of their own: outlines on white."""

from collections.abc import Mapping

from pnp.core.units import decimal
from pnp.faces.context import Context
from pnp.faces.css_values import hex_colour, rgba

SHAPES = ("path", "rect", "circle", "ellipse", "polygon", "polyline", "use")
IMAGE_OPACITY = 0.3

_DARK = "#222"
_LIGHTEST = 0.45


def outlined(context: Context, line_width: float) -> dict[str, str]:
    """The paint that turns a filled shape into its outline."""
    fill, stroke = context.style.get("fill", "#000"), context.style.get("stroke", "none")
    if fill == "none":
        return {"stroke": darkened(stroke)} if stroke != "none" else {}
    return {
        "fill": "#fff",
        "stroke": darkened(fill if stroke == "none" else stroke),
        "stroke-width": decimal(line_width / context.matrix.scale, 6),
    }


def legible(style: Mapping[str, str]) -> dict[str, str]:
    """The paint of text whose ground has turned white."""
    return {"fill": darkened(style.get("fill", "#000")), "stroke": "none"}


def darkened(colour: str) -> str:
    """The same hue, dark enough to show on white."""
    try:
        red, green, blue, _ = rgba(colour)
    except ValueError:
        return _DARK
    lightness = 0.3 * red + 0.59 * green + 0.11 * blue
    factor = min(_LIGHTEST / (lightness or 1), 1)
    return (
        _DARK if lightness > 0.85 else hex_colour([red * factor, green * factor, blue * factor, 1])
    )

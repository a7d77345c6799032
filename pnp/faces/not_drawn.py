"""Warning of the SVG and CSS that the engine ignores, and that can't be rewritten for it."""

import re

from pnp.core.diagnostics import Diagnostic
from pnp.faces import messages
from pnp.faces.css import BAD_COLOUR, COLOURS, properties
from pnp.faces.css_values import is_colour
from pnp.faces.markup import Element

_IGNORED = {
    name: re.compile(value)
    for names, value in {
        "offset-path perspective mask-border": "(?!none)",
        "background-image box-shadow text-shadow": "(?!none)",
        "text-indent": "(?!0(?:[a-z%]*$))",
        "alignment-baseline": "(?!auto|baseline|alphabetic|inherit)",
        "mask": r"(?!none|inherit|url\([^)]*\)$)",
        "shape-inside shape-subtract": "(?!url|none|auto)",
        "mask-mode": "alpha",
        "clip": "rect",
        "color-interpolation": "linearRGB",
        "mix-blend-mode": "plus",
        "stroke-linejoin": "arcs",
        "edgeMode": "duplicate|wrap",
        "in in2": "(?:Background(?:Image|Alpha)|(?:Fill|Stroke)Paint)$",
    }.items()
    for name in names.split()
}
"""Properties, and those of their values that the engine ignores."""
UNKNOWN_PAINT = ("meshgradient", "meshGradient", "hatch", "solidcolor", "solidColor")


def not_drawn(feature: str) -> Diagnostic:
    return messages.finding("not-drawn", feature=feature[:60])


def unreadable(name: str, value: str) -> Diagnostic:
    """For a property whose value has no form that the engine knows."""
    name = name.removeprefix(BAD_COLOUR)
    if name not in COLOURS or is_colour(value) or "-mix(" in value:
        return not_drawn(f"{name}: {value}")
    return messages.finding("bad-colour", name=name, value=value)


def is_ignored(name: str, value: str) -> bool:
    return name in _IGNORED and bool(_IGNORED[name].match(value))


def matters(element: Element, name: str) -> bool:
    """Whether a value that the engine ignores would change anything where it stands."""
    tag, value = str(element.tag), properties(element)[name]
    if name == "color-interpolation":
        return tag == "mask" or tag.endswith("Gradient")
    if name == "edgeMode":
        return tag == "feGaussianBlur"
    if name in ("in", "in2"):
        return all(step.get("result") != value for step in element.itersiblings(preceding=True))
    return name != "clip" or tag in ("image", "svg")

"""Rewriting SVG 2 and CSS as the SVG 1.1 that the engine knows."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import starmap

from tinycss2 import color3

from pnp.core.diagnostics import Diagnostic, Place
from pnp.core.matrix import written
from pnp.core.units import Box, Size
from pnp.faces.context import PAINT
from pnp.faces.css import BAD_COLOUR, COLOURS, declarations, inline_styles, properties
from pnp.faces.css_values import PLAIN_PAINT, plain_colour, tokens
from pnp.faces.geometry import length, view_box
from pnp.faces.markup import Element, names_in
from pnp.faces.not_drawn import UNKNOWN_PAINT, is_ignored, matters, not_drawn, unreadable
from pnp.faces.plain_structure import TRANSFORMS, Restructurer, is_hidden_group, is_lone_point
from pnp.faces.svg_tree import SHAPES, Tree, restyle

_ACROSS = names_in("x width cx rx x1 x2 fx dx")
_DOWN = names_in("y height cy ry y1 y2 fy dy")
_LENGTHS = (
    _ACROSS | _DOWN | names_in("r fr stroke-width stroke-dasharray stroke-dashoffset font-size")
)
_OPACITIES = names_in("opacity fill-opacity stroke-opacity stop-opacity flood-opacity")
_GEOMETRY = names_in("x y width height cx cy r rx ry d")
_KEYWORDS = names_in(
    """fill-rule clip-rule stroke-linecap stroke-linejoin display visibility overflow paint-order
    mix-blend-mode isolation mask-type"""
)
_INITIAL = PAINT | {"opacity": "1", "stop-color": "#000", "visibility": "visible"}
_REWRITTEN = names_in("pathLength vector-effect mask-image background background-color filter")
_PLAIN_LENGTHS = re.compile(r"(?:[-+\d.,\s%]|e[-+\d]|px|pt|pc|mm|cm|in|e[mx])*+|[a-z-]+")
_RESETS = ("initial", "unset", "revert")


def make_plain(
    root: Element, is_low_ink: bool, place: Callable[[int], Place | None]
) -> list[Diagnostic]:
    """Fold in the style sheets and rewrite the tree. Returns warnings, placed by line."""
    width, height = length(root.get("width")), length(root.get("height"))
    view = view_box(root.get("viewBox")) or Box(0, 0, width or 300, height or 150)
    page = Size(width, height) if width and height and min(width, height) > 0 else view.size
    faults = [(e, not_drawn(rule)) for e, rule in inline_styles(root, is_low_ink, page)]
    tree = Tree(root, view.size)
    rewriter = Restructurer(tree, view, page)
    unusual = [e for e in root.iter("*") if not _is_plain(str(e.tag), tuple(e.items()))]
    # A shape's box is known only when all its lengths are, and a group's when all inside it is.
    faults += [(e, fault) for e in unusual for fault in _rewrite_values(e, tree, page)]
    faults += [(e, fault) for e in unusual[::-1] for fault in rewriter.rewrite(e)]
    if any(map(is_hidden_group, unusual)):
        rewriter.keep_what_is_linked()
    first = {fault: element for element, fault in faults[::-1]}
    return [fault.at(place(element.sourceline or 1)) for fault, element in first.items()][::-1]


@lru_cache(maxsize=4096)
def _is_plain(tag: str, items: tuple[tuple[str, str], ...]) -> bool:
    """Whether the engine draws the element rightly as it is. Nearly all are."""
    own = dict(items)
    style = declarations(text := own.pop("style", ""))
    if "".join(text.split()).strip(";") != "".join(";".join(map(":".join, style.items())).split()):
        return False
    if tag in ("clipPath", *UNKNOWN_PAINT) or not (_GEOMETRY | TRANSFORMS).isdisjoint(style):
        return False
    whole = own | dict(style)
    if (tag == "use" and "mask" in whole) or (tag == "g" and whole.get("display") == "none"):
        return False
    if tag == "image" and any("url(" in value for name, value in items if name != "href"):
        return False
    if (tag == "svg" and "transform" in own) or (tag == "symbol" and "width" in own):
        return False
    return not is_lone_point(tag, own) and all(starmap(_is_plain_value, whole.items()))


def _is_plain_value(name: str, value: str) -> bool:
    if value in _RESETS or is_ignored(name, value):
        return False
    if name.removeprefix(BAD_COLOUR) in COLOURS:
        is_named = value.isalpha() and isinstance(color3.parse_color(value), color3.RGBA)
        return is_named or bool(PLAIN_PAINT.fullmatch(value))
    if name in _LENGTHS:
        is_relative = name != "font-size" and value.endswith(("em", "ex"))
        return value == value.strip() and not is_relative and bool(_PLAIN_LENGTHS.fullmatch(value))
    if name in _OPACITIES:
        return "(" not in value
    if name in _KEYWORDS:
        return value == value.strip().lower() and (name != "mix-blend-mode" or value == "normal")
    if name == "clip-path":
        return value.startswith(("url(", "none", "inherit"))
    return value == "none" or name not in (*_REWRITTEN, "transform-origin")


def _rewrite_values(element: Element, tree: Tree, page: Size) -> Iterator[Diagnostic]:
    """Rewrite what depends on no other element's shape."""
    if element.tag in UNKNOWN_PAINT:
        yield not_drawn(f"<{element.tag!s}>")
    style, changes = declarations(element.get("style", "")), dict[str, str | None]()
    for name, value in properties(element).items():
        if _is_plain_value(name, value):
            continue
        try:
            changes[name] = _value(element, name, value.strip(), tree, page)
        except ValueError:
            yield unreadable(name, value)
            if name.removeprefix(BAD_COLOUR) in COLOURS:
                changes[name] = None
    restyle(element, changes)
    if element.tag in SHAPES or element.tag == "image":
        for name in sorted(_GEOMETRY.intersection(style)):
            value = properties(element).get(name, "")
            restyle(element, {name: None})
            element.set(name, re.sub(r"""^path\(\s*["']|["']\s*\)$|\\\n""", "", value))


def _value(element: Element, name: str, value: str, tree: Tree, page: Size) -> str | None:
    if value in _RESETS:
        is_inherited = name in PAINT and value != "initial"
        return "inherit" if is_inherited else _INITIAL.get(name)
    if is_ignored(name, value) and matters(element, name):
        raise ValueError(name)
    if name.removeprefix(BAD_COLOUR) in COLOURS:
        return plain_colour(value)
    if name in _OPACITIES:
        return written(*map(tree.units(element, page).number, tokens(value)))
    if name not in _LENGTHS:
        return value.lower() if name in _KEYWORDS else value
    if _PLAIN_LENGTHS.fullmatch(value):
        if "font-size" not in properties(tree.root) and value.endswith(("em", "ex")):
            tree.root.set("font-size", "16")  # The engine's own is 12.
        return value
    parent = element.getparent()
    units = tree.units(parent if name == "font-size" and parent is not None else element, page)
    context = tree.context(element)
    width, height = context.viewport
    whole = width if name in _ACROSS else height if name in _DOWN else context.diagonal("100%")
    sizes = [units.number(t, units.em if name == "font-size" else whole) for t in tokens(value)]
    return written(*sizes)

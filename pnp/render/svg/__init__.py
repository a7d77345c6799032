"""A face as an SVG that stands alone: it needs no font and no file, and nothing in it runs."""

import re

from lxml import etree

from pnp.core.files import digest
from pnp.core.units import Box, decimal, decimals
from pnp.faces.face import Face, with_images
from pnp.faces.markup import Element, parse, scoped, serialised
from pnp.render.svg.text import outline_text

_DRAWING_TAGS = re.compile(
    "svg|g|defs|symbol|use|switch|image|path|rect|circle|ellipse|line|polyline|polygon|text|tspan"
    "|textPath|clipPath|mask|marker|pattern|linearGradient|radialGradient|stop|filter|fe[A-Z][a-zA-Z]+"
)
_PLAIN_NAME = re.compile(r"(?!on|data-|class$|xmlns|tabindex|autofocus)[a-z][a-z0-9-]*", re.I)
_OWN_LINK = re.compile(r"#.+|image-[0-9a-f]{16}")
# A backslash could spell any of the others in CSS.
_REACHES_OUT = re.compile(r"""url\((?!\s*["']?#)|image(-set)?\(|src\(|\\""", re.I)


def standalone(face: Face, *, bleed: bool = False, on_white: bool = True) -> str:
    """The piece on its paper, cut to its shape or with its bleed, and transparent beyond that.

    It is safe to open in a browser or to put inside a page, whoever wrote the template. Its ids
    come from its content, so different faces on one page never clash.
    """
    margin = face.bleed if bleed else 0
    box = face.extent if bleed else Box(0, 0, *face.outline.size)
    root = parse(f"<g>{face.markup()}</g>")
    _disarm(root)
    outline_text(root, face.assets)
    edge = face.outline.path(margin)
    paper = f'<path d="{face.outline.path(margin + 1)}" fill="#fff"/>' if on_white else ""
    content = scoped(
        f'<clipPath id="pnp-edge"><path d="{edge}"/></clipPath><g clip-path="url(#pnp-edge)">'
        f"{paper}{serialised(root)}</g>",
        f"f{digest(f'{face.fingerprint}{margin}')[:8]}",
    )
    content = with_images(content, face.assets.images_in(content))
    # Older editors know links only by their name in SVG 1.1.
    content = re.sub(r' href="(?=[^<>]*>)', ' xlink:href="', content)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{decimal(box.width)}mm" height="{decimal(box.height)}mm" '
        f'viewBox="{decimals(box)}">{content}</svg>'
    )


def _disarm(root: Element) -> None:
    """Keep only what draws, and only links that stay inside the picture."""
    tags = {str(element.tag) for element in root.iter()}
    others = [tag for tag in tags if not _DRAWING_TAGS.fullmatch(tag)]
    etree.strip_elements(root, *others, with_tail=False)
    for element in root.iter():
        for name, value in element.items():
            if name == "style" and _REACHES_OUT.search(value):
                kept = (part for part in value.split(";") if not _REACHES_OUT.search(part))
                element.set(name, ";".join(kept))
            elif not _is_harmless(name, value):
                del element.attrib[name]


def _is_harmless(name: str, value: str) -> bool:
    if name.lower() == "href":
        return bool(_OWN_LINK.fullmatch(value))
    return bool(_PLAIN_NAME.fullmatch(name)) and not _REACHES_OUT.search(value)

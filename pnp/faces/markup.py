"""Reading SVG into a tree that can do no harm, and writing its tags back."""

import html
import re
from collections.abc import Mapping
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element  # noqa: SLF001 (lxml documents its class by this name)


def names_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


DEFINITIONS = names_in(
    "defs symbol clipPath mask marker pattern filter linearGradient radialGradient"
)
"""Elements that are not drawn where they stand."""
EFFECTS = ("opacity", "clip-path", "mask", "filter", "mix-blend-mode")
"""Properties that apply to an element as a whole."""

_SVG = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_DEFAULT_NAMESPACE = re.compile(r"""xmlns\s*=\s*["']http://www\.w3\.org/2000/svg["']""")
# Apart, each starts with fixed letters, which are quick to look for.
_NEEDS_CLEANING = (
    re.compile(r"xml(?:ns|:)"),
    re.compile(r"on(?<=\son)\w+\s*="),
    re.compile(r"<(?:a\b|script|foreignObject|title|desc|metadata|set|animate|!)"),
)
_PARSER = etree.XMLParser(
    resolve_entities="internal", remove_comments=True, remove_pis=True, huge_tree=True
)
_UNDRAWN = ("script", "title", "desc", "metadata", "set", "animate", "animateTransform")
_TAG = re.compile(r"<[^>]*(?:\bid=|#)[^>]*>")
_ID = re.compile(r"""(\sid="|\shref="#|url\(\s*(?:&quot;|')?#)""")


def parse(text: str) -> Element:
    """The tree of `text`, without namespaces, scripts or editors' notes, or an XMLSyntaxError."""
    text = _DEFAULT_NAMESPACE.sub("", _DECLARATION.sub("", text))
    if "xlink:" in text and "xmlns:xlink" not in text:
        text = text.replace(" xlink:href=", " href=")
    root = etree.fromstring(text.encode(), _PARSER)
    if any(sign.search(text) for sign in _NEEDS_CLEANING):
        _clean(root)
    return root


def _clean(root: Element) -> None:
    for element in root.iter(etree.Element):
        tag = str(element.tag).removeprefix(_SVG)
        element.tag = "metadata" if tag[0] == "{" else "g" if tag == "a" else tag
        for name in [name for name in element.keys() if name[0] == "{" or name[:2] == "on"]:  # noqa: SIM118
            value = element.attrib.pop(name)
            if name == _XLINK_HREF and "href" not in element.attrib:
                element.set("href", value)
            elif name == _XML_SPACE and value == "preserve":
                element.set("white-space", "break-spaces")
        if tag == "a":
            element.attrib.pop("href", None)
    for switch in root.iter("switch"):  # Illustrator's private data, beside the real picture.
        etree.strip_elements(switch, "foreignObject", with_tail=False)
    etree.strip_elements(root, *_UNDRAWN, with_tail=False)
    etree.cleanup_namespaces(root)


def is_within(element: Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def serialised(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", with_tail=False)


def escaped(text: str) -> str:
    return html.escape(text, quote=False).replace('"', "&quot;")


def painted(values: dict[str, str], paint: Mapping[str, str]) -> dict[str, str]:
    """Attributes with `paint` added to their style, where it overrides the rest."""
    style = [values.get("style", "").strip("; "), *map(":".join, paint.items())]
    return values | {"style": ";".join(filter(None, style))}


def attributes(values: Mapping[str, str]) -> str:
    return "".join([f' {name}="{escaped(value)}"' for name, value in values.items()])


def has_effects(own: Mapping[str, str]) -> bool:
    return any(own[name] not in ("1", "none") for name in own.keys() & (*EFFECTS, "isolation"))


def as_group(own: Mapping[str, str]) -> dict[str, str]:
    """The attributes that a group needs to stand in for an element with these properties."""
    group = {name: own[name] for name in ("id", "transform", *EFFECTS) if name in own}
    if blend := group.pop("mix-blend-mode", None):
        group["style"] = f"mix-blend-mode:{blend}"
    return group


def grouped(markup: str, values: Mapping[str, str]) -> str:
    return f"<g{attributes(values)}>{markup}</g>" if values else markup


def scoped(markup: str, prefix: str) -> str:
    """`markup` with its ids prefixed, so that they can't clash with another file's."""
    return _TAG.sub(lambda tag: _ID.sub(rf"\g<1>{prefix}-", tag[0]), markup)

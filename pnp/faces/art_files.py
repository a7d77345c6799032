"""A game's art files, each read and resolved once."""

import base64
import binascii
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

from pnp.core.diagnostics import Diagnostic, InputError, Place
from pnp.core.files import digest
from pnp.core.matrix import Matrix
from pnp.core.units import Box, Size
from pnp.faces import messages
from pnp.faces.context import Context
from pnp.faces.geometry import length, view_box
from pnp.faces.markup import Element, parse, scoped
from pnp.faces.pictures import Picture, Vector
from pnp.faces.plain_svg import make_plain
from pnp.faces.raster import read_raster
from pnp.faces.resolver import Resolver
from pnp.faces.text_runs import RunMaker
from pnp.manifest.folder import MEGABYTE, Folder, read_bytes, read_text
from pnp.manifest.metering import MOST_BYTES

MOST_IMAGE_BYTES = 400 * MEGABYTE


def parse_svg(text: str, place: Callable[[int], Place | None]) -> Element:
    """The root of an SVG file. `place` finds a line of `text` in what the user wrote."""
    try:
        root = parse(text)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        key = "bad-svg.ampersand" if "EntityRef" in cause else "bad-svg"
        raise messages.error(key, place(error.lineno or 1), cause=cause) from None
    if root.tag != "svg":
        raise messages.error("bad-svg.root", place(root.sourceline or 1))
    return root


def stated_size(root: Element) -> Size | None:
    width, height = length(root.get("width")), length(root.get("height"))
    return Size(width, height) if width and height and min(width, height) > 0 else None


@dataclass
class ArtFiles:
    folder: Folder
    run_maker: RunMaker
    is_low_ink: bool
    warnings: list[Diagnostic] = field(default_factory=list)
    texts: dict[Path, str] = field(default_factory=dict)
    """The SVG files read so far, to find a fault's line in."""
    _pictures: dict[object, Picture | InputError] = field(default_factory=dict)
    _unfinished: set[Path] = field(default_factory=set)

    def picture(
        self, href: str, beside: Path | None, colour: str | None, line_share: float
    ) -> Picture:
        """What `href` links to from the file `beside`, with `colour` as its currentColor.

        With a `line_share`, shapes become outlines that are that share of its size wide.
        """
        is_vector = href.strip().lower().endswith(".svg") or href.startswith("data:image/svg")
        key = (href, beside, colour, line_share) if is_vector else (href, beside)
        if key not in self._pictures:
            try:
                self._pictures[key] = self._read(href.strip(), beside, colour, line_share)
            except InputError as error:
                self._pictures[key] = error
        if isinstance(picture := self._pictures[key], InputError):
            raise InputError(*picture.diagnostics)
        return picture

    def _read(
        self, href: str, beside: Path | None, colour: str | None, line_share: float
    ) -> Picture:
        if href.startswith("data:"):
            content = _data(href)
            if href.startswith("data:image/svg"):
                return self._vector(content.decode(errors="replace"), beside, colour, line_share)
            return read_raster(content, "data:…", self.run_maker.assets)
        path = self._find(href, beside)
        if path.suffix.lower() != ".svg":
            return read_raster(read_bytes(path, MOST_IMAGE_BYTES), href, self.run_maker.assets)
        if path in self._unfinished:
            raise messages.error("bad-svg.circle", name=href)
        self._unfinished.add(path)
        try:
            return self._vector(read_text(path, MOST_BYTES), path, colour, line_share)
        finally:
            self._unfinished.remove(path)

    def _find(self, href: str, beside: Path | None) -> Path:
        try:
            return self.folder.find(href, beside)
        except InputError:
            if unquote(href) == href:
                raise
            return self.folder.find(unquote(href), beside)  # Inkscape saves a space as %20.

    def _vector(
        self, text: str, path: Path | None, colour: str | None, line_share: float
    ) -> Vector:
        def place(line: int | None) -> Place | None:
            excerpt = "".join(text.split("\n")[(line or 1) - 1 : line])
            return Place(path, line, excerpt=excerpt) if path else None

        root = parse_svg(text, place)
        self.warnings += make_plain(root, self.is_low_ink, place)
        self.texts |= {path: text} if path else {}
        line_share = 0 if "low-ink" in text else line_share
        size, aspect = stated_size(root), root.get("preserveAspectRatio", "")
        view = view_box(root.get("viewBox")) or (Box(0, 0, *size) if size else None)
        viewport = view.size if view else Size(300, 150)
        resolver = Resolver(
            self.run_maker,
            Context(Matrix(), viewport),
            lambda link, own, share: self.picture(link.get("href", ""), path, own, share),
            lambda element: place(element.sourceline),
            line_width=max(viewport) * line_share,
        )
        if colour:
            root.set("color", colour)
        parts, faults = resolver.resolve(root)
        if any(fault.severity == "error" for fault in faults):
            raise InputError(*faults)
        self.warnings += faults
        if sum(len(part.markup) for part in parts) > MOST_BYTES:
            raise messages.error("over-limit", place(1), limit=MOST_BYTES // MEGABYTE)
        markup = self_contained("".join(part.markup for part in parts))
        return Vector(size or (view.size if view else None), view, aspect, markup)


def self_contained(markup: str) -> str:
    """Markup whose ids and blending stay its own, wherever it is put."""
    if "mix-blend-mode" in markup:
        markup = f'<g style="isolation:isolate">{markup}</g>'
    return scoped(markup, f"a{digest(markup)[:6]}")


def _data(href: str) -> bytes:
    header, _, payload = href.partition(",")
    try:
        content = unquote_to_bytes(payload)
        return base64.b64decode(content) if header.endswith(";base64") else content
    except binascii.Error:
        raise messages.error("bad-image", name="data:…") from None

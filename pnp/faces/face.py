"""One side of a piece, as the exporters get it."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from pnp.core.files import digest
from pnp.core.matrix import Matrix
from pnp.core.shapes import Outline
from pnp.core.units import Box, Size, decimal
from pnp.faces.image_store import ImageStore
from pnp.sources.pdf.cutting import Cutout
from pnp.text.font import Font
from pnp.text.shaping import GlyphRun

_IMAGE_TOKEN = re.compile(r'href="(image-[0-9a-f]{16})"')


@dataclass(eq=False)
class Assets:
    """The fonts and images that markup names by token, so that no face carries its own copy."""

    fonts: dict[str, Font] = field(default_factory=dict)
    images: MutableMapping[str, tuple[str, bytes]] = field(default_factory=ImageStore)
    lang: str = ""
    """That of the text."""
    cutouts: dict[str, Cutout] = field(default_factory=dict)
    """Markup shows these as images. They become pixels only where a PDF can't draw them."""

    def has(self, token: str) -> bool:
        return token in self.images or token in self.cutouts

    def cutout_token(self, cutout: Cutout) -> str:
        self.cutouts[token := f"image-{cutout.identity}"] = cutout
        return token

    def image_token(self, media_type: str, content: bytes) -> str:
        token = f"image-{digest(content)}"
        if token not in self.images:
            self.images[token] = media_type, content
        return token

    def images_in(self, markup: str) -> dict[str, tuple[str, bytes]]:
        """By token, the media type and content of each image that `markup` shows."""
        tokens = filter(self.has, dict.fromkeys(_IMAGE_TOKEN.findall(markup)))
        cutouts = self.cutouts
        return {
            t: ("image/png", cutouts[t].png()) if t in cutouts else self.images[t] for t in tokens
        }

    def weight(self, markup: str) -> int:
        """Roughly how many bytes `markup` takes with its images."""
        tokens = _IMAGE_TOKEN.findall(markup) if self.images else []
        return len(markup) + sum(len(self.images[t][1]) for t in tokens if t in self.images)


def with_images(markup: str, images: Mapping[str, tuple[str, bytes]]) -> str:
    """`markup` with those images in it, in place of their tokens."""

    def link(token: re.Match[str]) -> str:
        if token[1] not in images:
            return token[0]
        media_type, content = images[token[1]]
        return f'href="data:{media_type};base64,{base64.b64encode(content).decode()}"'

    return _IMAGE_TOKEN.sub(link, markup)


@dataclass(frozen=True)
class Drawing:
    """An SVG made by code, and its size on paper. It becomes a Face as a template's output does.

    It may use the game's art (`<image href="art/moon.svg">`) and its pieces, cut to shape:
    `<image href="piece:tiles/moon">`, `piece:pawns/moth?side=back`, `piece:loot/trap?player=red`,
    `piece:tiles/sky?copy=7`.
    """

    svg: str
    size: Size


@dataclass(frozen=True, slots=True)
class PlainText:
    """Text that a PDF can draw by itself. It is its part's markup, with the paint it inherits."""

    matrix: Matrix
    """From its own units to millimetres on the piece."""
    runs: Sequence[GlyphRun] = field(hash=False)
    icons: str = field(default="", compare=False)
    """The markup of the pictures among its words."""


class Part(NamedTuple):
    """A stretch of markup: something drawn, or the definitions and group tags around it."""

    markup: str
    is_drawn: bool = True
    text: PlainText | None = None

    @property
    def has_image(self) -> bool:
        return 'href="image-' in self.markup


@dataclass(frozen=True)
class Face:
    """A picture in millimetres, with (0, 0) at the top left of the trimmed piece.

    Drawing its drawn parts in separate layers gives the same pixels as drawing it whole.
    Its text is laid out, in fonts named by their tokens in `assets`.
    """

    outline: Outline
    bleed: float
    parts: tuple[Part, ...]
    assets: Assets = field(compare=False, repr=False)

    @property
    def extent(self) -> Box:
        """The box that holds the piece and its bleed."""
        return _extent(self.outline, self.bleed)

    @cached_property
    def fingerprint(self) -> str:
        """The same for faces that print the same, from one run to the next."""
        return digest(f"{self.outline}{self.markup()}")

    def markup(self) -> str:
        return "".join([part.markup for part in self.parts])

    def layer(self, shown: Mapping[int, str]) -> str:
        """The definitions and groups, with only this markup drawn, by the indexes of its parts."""
        parts = enumerate(self.parts)
        return "".join([shown.get(n, "") if part.is_drawn else part.markup for n, part in parts])

    def svg(self, markup: str | None = None) -> str:
        """A document the size of `extent`, of all the face unless some `markup` is given."""
        box = list(map(decimal, self.extent))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{box[2]}mm" height="{box[3]}mm" '
            f'viewBox="{" ".join(box)}">{self.markup() if markup is None else markup}</svg>'
        )


@lru_cache(maxsize=64)
def _extent(outline: Outline, bleed: float) -> Box:
    size, reach = outline.size, outline.reach(bleed)
    return Box((size.width - reach.width) / 2, (size.height - reach.height) / 2, *reach)

"""One font at one weight: what it can write, how wide, and its file for the SVG engine."""

from __future__ import annotations

import io
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from pnp.faces.face import digest

_MOST_REMEMBERED = 200_000
_FAMILY_NAMES = (1, 16, 21)
_BEYOND_SUBSETTING = {"kern", "kerx", "morx", "SVG "}
_SMALL_CAPITALS = int.from_bytes(b"smcp")


@dataclass(frozen=True)
class Font:
    path: Path
    index: int = 0
    """Which font of a collection."""
    axes: tuple[tuple[str, float], ...] = ()
    """The settings of a variable font."""

    @cached_property
    def shaper(self) -> Any:
        """The font in HarfBuzz, which measures text as the SVG engine will set it."""
        font = hb.Font(hb.Face(hb.Blob.from_file_path(str(self.path)), self.index))
        font.set_variations(dict(self.axes))
        return font

    @cached_property
    def token(self) -> str:
        """The family name that this font alone answers to in a face."""
        return f"font{digest(f'{digest(self.path.read_bytes())}{self.index}{self.axes}')[:8]}"

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self.shaper.face.unicodes))

    @cached_property
    def middle(self) -> float:
        """How far the middle of a line lies above its baseline, in ems."""
        extents = self.shaper.get_font_extents("ltr")
        return float(extents.ascender + extents.descender) / 2 / int(self.shaper.face.upem)

    @cached_property
    def _widths(self) -> dict[tuple[str, str], float]:
        return {}

    def width(self, text: str, features: str = "") -> float:
        """In ems. `features` are OpenType's, such as `smcp -liga`."""
        if (width := self._widths.get((text, features))) is None:
            advances = sum(glyph.x_advance for glyph in self.shaped(text, features).glyph_positions)
            width = advances / self.shaper.face.upem
            if len(self._widths) < _MOST_REMEMBERED:
                self._widths[text, features] = width
        return width

    def shaped(self, text: str, features: str = "") -> Any:
        """The HarfBuzz buffer of `text`, which must not be empty."""
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(self.shaper, buffer, {tag.lstrip("-"): tag[0] != "-" for tag in features.split()})
        return buffer

    def subset(self, request: Any) -> bytes:
        """The part of the file that a HarfBuzz `request` asks for, fixed at this font's weight."""
        face = self.shaper.face
        request.pin_all_axes_to_default(face)
        for tag, value in self.axes:
            request.pin_axis_location(face, tag, value)
        return bytes(hb.subset(face, request).blob.data)

    def engine_file(self, text: str | None = None) -> bytes:
        """A static copy named by its token, so that the engine can't pick another font.

        Given all the `text` that it will set, it keeps only what that needs, which is quicker.
        """
        from fontTools.ttLib import TTFont

        request = hb.SubsetInput()
        if text is None or _BEYOND_SUBSETTING.intersection(self.shaper.face.table_tags):
            request.keep_everything()
            request.flags |= hb.SubsetFlags.RETAIN_GIDS
        else:
            request.unicode_set.update(map(ord, {*text, *unicodedata.normalize("NFC", text)}))
            request.layout_feature_tag_set.add(_SMALL_CAPITALS)
            request.flags |= hb.SubsetFlags.NOTDEF_OUTLINE
        font = TTFont(io.BytesIO(self.subset(request)), lazy=True, recalcTimestamp=False)
        for name_id in _FAMILY_NAMES:
            font["name"].removeNames(nameID=name_id)
        font["name"].setName(self.token, 1, 3, 1, 0x409)
        font.save(file := io.BytesIO(), reorderTables=None)
        return file.getvalue()

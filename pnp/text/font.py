"""One font at one weight: what it can write, and its measures."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from pnp.core.diagnostics import Place
from pnp.core.files import digest
from pnp.text import messages

_COLOUR = {"COLR", "CBDT", "sbix", "SVG "}
_NAMES = 4, 1
"""The full name, and the family's."""
_METRICS = ("head", "hhea", "hmtx")


@dataclass(frozen=True, eq=False)
class Font:
    """The lookup makes one for each version of a file, so a font is equal only to itself."""

    path: Path
    index: int = 0
    """Which font of a collection."""
    axes: tuple[tuple[str, float], ...] = ()
    """The settings of a variable font."""

    @cached_property
    def harfbuzz(self) -> Any:
        """The font in HarfBuzz."""
        font = hb.Font(hb.Face(hb.Blob.from_file_path(str(self.path)), self.index))
        font.set_variations(dict(self.axes))
        return font

    @cached_property
    def token(self) -> str:
        """The family name that this font alone answers to in a face."""
        return f"font{digest(f'{digest(self.path.read_bytes())}{self.index}{self.axes}')[:8]}"

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self.harfbuzz.face.unicodes))

    @cached_property
    def has_colour(self) -> bool:
        """Whether its glyphs are pictures, as emoji are, which no outline can stand for."""
        return not _COLOUR.isdisjoint(self.harfbuzz.face.table_tags)

    @cached_property
    def baselines(self) -> dict[str, float]:
        """How far above the usual one each `dominant-baseline` lies, in ems."""
        line = self.harfbuzz.get_font_extents("ltr")
        top, bottom = line.ascender / self.em, line.descender / self.em
        return {
            "middle": self.metric("X_HEIGHT") / 2,
            "central": (top + bottom) / 2,
            "hanging": top * 0.8,
            "mathematical": top / 2,
            "text-before-edge": top,
            "text-after-edge": bottom,
            "ideographic": bottom,
        }

    def metric(self, name: str) -> float:
        """One of OpenType's, such as `X_HEIGHT`, in ems."""
        position = self.harfbuzz.get_metric_position_with_fallback(hb.OTMetricsTag[name])
        return float(position / self.em)

    @cached_property
    def em(self) -> int:
        return int(self.harfbuzz.face.upem)

    @cached_property
    def name(self) -> str:
        return str(next(filter(None, map(self.harfbuzz.face.get_name, _NAMES)), self.path.stem))

    @cached_property
    def forbids_embedding(self) -> bool:
        """By the licence flags of its `OS/2` table."""
        return bytes(self.harfbuzz.face.reference_table("OS/2").data[8:10]) == b"\0\2"

    def as_url(self, characters: Iterable[str], *features: str) -> str:
        """For `@font-face`: just those characters, at this weight, with any unusual features."""
        face, request = self.harfbuzz.face, hb.SubsetInput()
        request.unicode_set.update(hb.Set(map(ord, characters)))
        request.flags = hb.SubsetFlags.NO_HINTING
        for feature in features:
            request.layout_feature_tag_set.add(int.from_bytes(feature.encode()))
        request.pin_all_axes_to_default(face)
        for tag, value in self.axes:
            request.pin_axis_location(face, tag, value)
        try:
            return f"data:font/otf;base64,{b64encode(hb.subset(face, request).blob.data).decode()}"
        except RuntimeError:
            raise messages.error("bad-font", Place(self.path)) from None

    def check_whole(self) -> None:
        """Refuse a damaged file, whose text would be left out without a word."""
        face = self.harfbuzz.face
        extents = map(self.harfbuzz.get_glyph_extents, range(face.glyph_count))
        has_ink = self.has_colour or any(each and each.width for each in extents)
        tables = {*_METRICS, *{"GPOS", "GSUB"}.intersection(face.table_tags)}
        if not has_ink or not all(any(face.reference_table(tag).data) for tag in tables):
            raise messages.error("bad-font", Place(self.path))
        self.as_url("")

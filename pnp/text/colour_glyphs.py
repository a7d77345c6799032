"""Emoji and other glyphs that are pictures."""

import gzip
import io
from functools import lru_cache
from typing import NamedTuple

import uharfbuzz as hb
from PIL import Image

from pnp.core.units import Box
from pnp.text.font import Font

_PIXELS_PER_EM = 400
_MOST_BYTES = 20_000_000


class GlyphPicture(NamedTuple):
    media_type: str
    content: bytes
    box: Box
    """In ems from the glyph's origin, with y running down."""


@lru_cache(maxsize=512)
def picture_of(font: Font, glyph: int) -> GlyphPicture | None:
    """None for a glyph that is only an outline."""
    if not font.has_colour:
        return None
    face, em = font.harfbuzz.face, font.em
    if ink := font.harfbuzz.get_glyph_extents(glyph):
        box = Box(ink.x_bearing / em, -ink.y_bearing / em, ink.width / em, -ink.height / em)
        if png := font.harfbuzz.get_glyph_color_png(glyph).data:
            return GlyphPicture("image/png", png, box)
        is_painted = face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph)
        if is_painted and 0 < max(box.size) < 10:
            return _painted(font, glyph)
    if document := face.get_glyph_color_svg(glyph).data:
        if document.startswith(b"\x1f\x8b"):
            document = gzip.GzipFile(fileobj=io.BytesIO(document)).read(_MOST_BYTES)
        opening = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="%d %d %d %d">'
        box, inner = Box(-1, -2, 4, 3), document[document.find(b"<svg") :]
        shown = b'<defs>%s</defs><use href="#glyph%d"/></svg>' % (inner, glyph)
        return GlyphPicture("image/svg+xml", opening % tuple(em * n for n in box) + shown, box)
    return None


def _painted(font: Font, glyph: int) -> GlyphPicture:
    painter, scale = hb.RasterPaint(), _PIXELS_PER_EM / font.em
    painter.transform = scale, 0, 0, scale, 0, 0
    painter.set_glyph_extents(font.harfbuzz.get_glyph_extents(glyph))
    painter.paint_glyph(font.harfbuzz, glyph)
    raster, file = painter.render(), io.BytesIO()
    x, y, width, height, stride = raster.extents
    image = Image.frombytes("RGBA", (width, height), raster.buffer, "raw", "BGRa", stride, -1)
    image.save(file, "PNG")
    box = Box(*(side / _PIXELS_PER_EM for side in (x, -y - height, width, height)))
    return GlyphPicture("image/png", file.getvalue(), box)

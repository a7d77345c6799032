"""The fonts of one PDF. Each is made anew from just the clusters that it shows.

A cluster, such as a Hindi syllable, becomes one glyph that stands for its own characters. So the
text can be searched in any script, and every kind of font is embedded in the same way.
"""

import io
import re
from functools import lru_cache
from typing import Any

import pikepdf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import Array, Dictionary, Name

from pnp.core.files import digest
from pnp.text.colour_glyphs import picture_of
from pnp.text.font import Font
from pnp.text.shaping import Cluster, Glyphs

_CURVE_ERROR = 1.0
"""In font units."""
_AS_SEARCHED = str.maketrans("\xa0\u202f\u2011", "  -")
_SYMBOLIC = 4
_EPOCH = 2_082_844_800
"""1970, as TrueType counts."""
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class PdfFont:
    def __init__(self, font: Font) -> None:
        self.font = font
        self._codes: dict[tuple[Glyphs, str], tuple[int, int]] = {((), "\ufffd"): (0, 0)}

    def code(self, cluster: Cluster) -> tuple[int, int]:
        """The number of the cluster's glyph, and its width in thousandths of an em."""
        if (key := (cluster.glyphs, cluster.text)) not in self._codes:
            self._codes[key] = len(self._codes), max(round(1000 * cluster.width), 0)
        return self._codes[key]

    def embedded(self, pdf: pikepdf.Pdf) -> pikepdf.Object:
        font, widths = self.font, [width for _, width in self._codes.values()]
        tag = "".join(chr(ord("A") + int(digit, 16)) for digit in digest(repr(self._codes))[:6])
        name = Name(f"/{tag}+{re.sub('[^A-Za-z0-9-]', '', font.name)}")
        top, bottom = (round(1000 * font.baselines[f"text-{e}-edge"]) for e in ("before", "after"))
        file = self._truetype()
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=name,
            Flags=_SYMBOLIC,
            FontBBox=[0, bottom, max(widths), top],
            Ascent=top,
            Descent=bottom,
            CapHeight=700,
            ItalicAngle=0,
            StemV=80,
            FontFile2=pdf.make_stream(file, Length1=len(file)),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            CIDToGIDMap=Name.Identity,
            FontDescriptor=pdf.make_indirect(descriptor),
            W=Array([0, Array(widths)]),
        )
        texts = (text.translate(_AS_SEARCHED).encode("utf-16-be").hex() for _, text in self._codes)
        lines = (f"1 beginbfchar <{n:04x}> <{text}> endbfchar" for n, text in enumerate(texts))
        whole = Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(glyphs)],
            ToUnicode=pdf.make_stream(_CMAP.format("\n".join(lines)).encode()),
        )
        return pdf.make_indirect(whole)

    def _truetype(self) -> bytes:
        """It has no names, which a PDF doesn't read and which fontTools is slow to load."""
        shapes, metrics, em = {}, {}, self.font.em
        for (glyphs, _), (code, width) in self._codes.items():
            name = f"g{code}" if code else ".notdef"
            shapes[name] = shape = _shape(self.font, glyphs)
            metrics[name] = round(width * em / 1000), shape.xMin
        builder = FontBuilder(em)
        builder.updateHead(created=_EPOCH, modified=_EPOCH)
        builder.setupGlyphOrder(list(shapes))
        builder.setupCharacterMap({})
        builder.setupGlyf(shapes, calcGlyphBounds=False)
        builder.setupHorizontalMetrics(metrics)
        builder.setupHorizontalHeader()
        builder.setupPost(keepGlyphNames=False)
        builder.save(file := io.BytesIO())
        return file.getvalue()


@lru_cache(maxsize=4096)
def _shape(font: Font, glyphs: Glyphs) -> Any:
    """The outlines as one TrueType glyph."""
    pen = TTGlyphPen(None)
    for glyph, x, y in glyphs:
        if not picture_of(font, glyph):
            moved = TransformPen(Cu2QuPen(pen, _CURVE_ERROR), (1, 0, 0, 1, x, y))
            font.harfbuzz.draw_glyph_with_pen(glyph, moved)
    shape = pen.glyph()
    shape.recalcBounds(None)
    return shape

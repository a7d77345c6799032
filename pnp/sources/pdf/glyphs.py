"""Where the glyphs of a PDF's text lie, from its fonts' widths."""

import struct
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pikepdf
from reportlab.pdfbase import pdfmetrics

from pnp.core.matrix import Matrix
from pnp.core.units import Box, decimal
from pnp.sources.pdf.layout import touches

_MOST_CODES = 0x10000


class Widths(NamedTuple):
    """A font's advances, in ems."""

    by_code: dict[int, float]
    usual: float = 0.5
    code_bytes: int = 1
    is_exact: bool = False
    """If not, its text is never cut between glyphs."""


class Spacing(NamedTuple):
    """The text state."""

    font: Widths = Widths({})
    size: float = 1
    letter: float = 0
    word: float = 0
    stretch: float = 1
    rise: float = 0
    leading: float = 0
    mode: float = 0


class Shown(NamedTuple):
    """What one operator shows: strings, and the shifts between them."""

    pieces: Sequence[bytes | float]
    spacing: Spacing

    def phrases(self) -> list[tuple[Box, int]]:
        """The boxes and letters of its stretches of text. One operator may serve a row of cards."""
        size, rise = self.spacing.size, self.spacing.rise
        is_narrow, pen = self.spacing.font.code_bytes == 1, 0.0
        found: list[list[float]] = []
        for code, advance in self.steps():
            if code is not None and not (code == 32 and is_narrow):
                if not found or abs(pen - found[-1][1]) > abs(size):
                    found.append([pen, pen, 0])
                found[-1][1:] = pen + advance, found[-1][2] + 1
            pen += advance
        return [(Box(a, rise - size / 4, b - a, size * 1.1), int(n)) for a, b, n in found]

    def steps(self) -> Iterator[tuple[int | None, float]]:
        """Each glyph's code, or None for a shift, with how far it moves the pen."""
        font, size, letter, word, stretch, *_ = self.spacing
        for piece in self.pieces:
            if not isinstance(piece, bytes):
                yield None, -piece / 1000 * size * stretch
                continue
            is_wide = font.code_bytes == 2
            for code in struct.unpack_from(f">{len(piece) // 2}H", piece) if is_wide else piece:
                gap = letter + (word if code == 32 and not is_wide else 0)
                yield code, (font.by_code.get(code, font.usual) * size + gap) * stretch

    def within(self, region: Box, matrix: Matrix) -> bytes | None:
        """An operator that shows just the glyphs in `region`: empty for none, None for all."""
        spacing, pen, skipped = self.spacing, 0.0, 0.0
        kept, has_lost = list[str](), False
        for code, advance in self.steps():
            body = Box(pen + advance * 0.15, spacing.rise, advance * 0.7, spacing.size * 0.6)
            pen += advance
            if code is None or not touches(matrix.bounds(body), region):
                skipped += advance
                has_lost = has_lost or code is not None
                continue
            shift = -1000 * skipped / (spacing.size * spacing.stretch or 1)
            kept.append(f">{decimal(shift, 2)}<" * bool(skipped))
            kept.append(f"{code:0{2 * spacing.font.code_bytes}x}")
            skipped = 0
        if kept and not (has_lost and spacing.font.is_exact):
            return None
        return f"[<{''.join(kept)}>] TJ".encode() if kept else b""


def widths_of(font: Any) -> Widths:
    if font.get("/Subtype") == "/Type0":
        inner = font.DescendantFonts[0]
        is_plain = font.get("/Encoding") == "/Identity-H"
        listed = dict(_listed(list(inner.get("/W", [])))) if is_plain else {}
        return Widths(listed, float(inner.get("/DW", 1000)) / 1000, 2, is_plain)
    if "/Widths" in font:
        unit = float(font.FontMatrix[0]) if "/FontMatrix" in font else 0.001
        numbered = enumerate(font.Widths, int(font.get("/FirstChar", 0)))
        missing = float(font.get("/FontDescriptor", {}).get("/MissingWidth", 0))
        return Widths({n: float(w or 0) * unit for n, w in numbered}, missing * unit, 1, True)
    name = str(font.get("/BaseFont", "")).removeprefix("/")
    if name not in pdfmetrics.standardFonts:
        return Widths({})
    standard = enumerate(pdfmetrics.getFont(name).widths)
    is_exact = not isinstance(font.get("/Encoding"), pikepdf.Dictionary)
    return Widths({code: width / 1000 for code, width in standard}, 0.5, 1, is_exact)


def _listed(entries: list[Any]) -> Iterator[tuple[int, float]]:
    """From a CID font's list, whose entries are `first [widths]` or `first last width`."""
    rest, count = iter(entries), 0
    for first, second in zip(rest, rest, strict=False):
        if isinstance(second, pikepdf.Array):
            widths = [float(width) / 1000 for width in second]
        else:
            widths = [float(next(rest, 0)) / 1000] * min(int(second) - int(first) + 1, _MOST_CODES)
        if (count := count + len(widths)) > 2 * _MOST_CODES:
            return
        yield from enumerate(widths, int(first))

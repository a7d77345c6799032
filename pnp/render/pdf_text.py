"""Glyph runs as a PDF's own text. Faces and rulebooks alike are written here."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import pikepdf

from pnp.render.pdf_fonts import PdfFont
from pnp.text.font import Font
from pnp.text.shaping import GlyphRun, Ink, Shaper

_JOINS = {"round": 1, "bevel": 2}


class PdfText:
    """The text of one PDF."""

    def __init__(self) -> None:
        self._fonts: dict[Font, tuple[str, PdfFont]] = {}
        self._pieces: dict[Shaper, dict[str, str]] = {}

    def operators(self, runs: Iterable[GlyphRun]) -> str:
        """What draws the runs where y runs down. It leaves the graphics state changed."""
        steps, before = ["BT"], ""
        for run in runs:
            font = run.shaper.font
            if font not in self._fonts:
                self._fonts[font] = f"/T{len(self._fonts)}", PdfFont(font)
            name, _ = self._fonts[font]
            for paint in _paints(run.ink) if run.size else ():
                state = f"{paint} {name} {run.size:.4f} Tf {run.letter_spacing:.4f} Tc"
                place = f"1 0 0 -1 {run.x:.3f} {run.y:.3f} Tm"
                steps += state if state != before else "", place, self._shown(run)
                before = state
        return " ".join([*steps, "ET"])

    def fonts(self, pdf: pikepdf.Pdf) -> pikepdf.Object:
        """The resources that the operators so far name."""
        named = {name: font.embedded(pdf) for name, font in self._fonts.values()}
        return pdf.make_indirect(pikepdf.Dictionary(named))

    def _shown(self, run: GlyphRun) -> str:
        known = self._pieces.setdefault(run.shaper, {})
        pieces = run.shaper.pieces(run.text)
        for piece in pieces:
            if piece not in known:
                known[piece] = "".join(self._codes(run.shaper, piece))
        gap = f">{-1000 * run.word_spacing / run.size:.1f}<" if run.word_spacing else ""
        codes = [known[piece] + gap if piece == " " else known[piece] for piece in pieces]
        return f"[<{''.join(codes)}>]TJ"

    def _codes(self, shaper: Shaper, piece: str) -> Iterator[str]:
        for cluster in shaper.clusters(piece):
            code, width = self._fonts[shaper.font][1].code(cluster)
            kern = round(width - 1000 * cluster.width, 1)
            yield f"{code:04x}>{kern:g}<" if kern else f"{code:04x}"


@lru_cache(maxsize=256)
def _paints(ink: Ink) -> list[str]:
    """The graphics state of each pass over a run."""
    fill, stroke = (" ".join(f"{part:.4f}" for part in colour or ()) for colour in ink[:2])
    space = "k" if len(ink.fill or ink.stroke or ()) == 4 else "rg"
    filled = f"{fill} {space}"
    stroked = f"{stroke} {space.upper()} {ink.stroke_width:.4f} w {_JOINS.get(ink.join, 0)} j 4 M"
    if fill and stroke and ink.is_stroke_first:
        return [f"{stroked} 1 Tr", f"{filled} 0 Tr"]
    if fill and stroke:
        return [f"{filled} {stroked} 2 Tr"]
    return [f"{filled} 0 Tr" if fill else f"{stroked} 1 Tr" if stroke else "3 Tr"]

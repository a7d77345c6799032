"""Text as a font's glyphs. Whatever measures text or draws it asks here, so the two agree."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

import uharfbuzz as hb
from fontTools.unicodedata import script

from pnp.core.matrix import Matrix
from pnp.text.font import Font

_PIECES = re.compile(r" |[^ ]+")
_OF_ANY_SCRIPT = ("Zyyy", "Zinh", "Zzzz")

Glyphs = tuple[tuple[int, int, int], ...]
"""Each glyph's number, and how far right and up it lies, in font units."""


class Cluster(NamedTuple):
    """Glyphs that stay together, such as a letter with its accent, or a ligature."""

    text: str
    glyphs: Glyphs
    width: float
    """In ems, with any kerning."""


class Shaper(NamedTuple):
    """A font, and all else that decides its glyphs. As browsers do, it shapes word by word."""

    font: Font
    features: str = ""
    """OpenType's, such as `smcp -liga`."""
    is_rtl: bool = False
    lang: str = ""

    def pieces(self, text: str) -> list[str]:
        """The words and the spaces, from left to right."""
        return _PIECES.findall(text)[:: -1 if self.is_rtl else 1]

    def clusters(self, text: str) -> list[Cluster]:
        """From left to right."""
        return [cluster for piece in self.pieces(text) for cluster in _word(self, piece)[0]]

    def width(self, text: str) -> float:
        """In ems."""
        return sum([_word(self, piece)[1] for piece in _PIECES.findall(text)])


@lru_cache(maxsize=50_000)
def _word(shaper: Shaper, text: str) -> tuple[list[Cluster], float]:
    parts = _by_script(text)[:: -1 if shaper.is_rtl else 1]
    clusters = [cluster for part in parts for cluster in _shaped(shaper, part)]
    return clusters, sum([cluster.width for cluster in clusters])


def _shaped(shaper: Shaper, text: str) -> Iterator[Cluster]:
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.direction, buffer.language = "rtl" if shaper.is_rtl else "ltr", shaper.lang or "und"
    buffer.guess_segment_properties()
    features = {tag.lstrip("-"): tag[0] != "-" for tag in shaper.features.split()}
    hb.shape(shaper.font.harfbuzz, buffer, features)
    shaped = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
    starts = sorted({info.cluster for info, _ in shaped})
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=False))
    for start, group in groupby(shaped, key=lambda pair: pair[0].cluster):
        glyphs, x = [], 0
        for info, position in group:
            glyphs.append((info.codepoint, x + position.x_offset, position.y_offset))
            x += position.x_advance
        yield Cluster(text[start : ends[start]], tuple(glyphs), x / shaper.font.em)


def _by_script(text: str) -> list[str]:
    """HarfBuzz shapes one script at a time."""
    if text.isascii():
        return [text]
    parts, current = [""], ""
    for character in text:
        if (own := script(character)) not in _OF_ANY_SCRIPT:
            parts += [""] * (current not in ("", own))
            current = own
        parts[-1] += character
    return parts


class Ink(NamedTuple):
    """Plain paint. Colours are red, green and blue from 0 to 1, or else a press's four inks."""

    fill: tuple[float, ...] | None = None
    stroke: tuple[float, ...] | None = None
    stroke_width: float = 0
    join: str = "miter"
    is_stroke_first: bool = False


class GlyphRun(NamedTuple):
    """Text to draw from the left end of its baseline. With no paint, only a search finds it."""

    text: str
    shaper: Shaper
    x: float
    y: float
    size: float
    ink: Ink = Ink()
    letter_spacing: float = 0
    word_spacing: float = 0
    matrices: Sequence[Matrix] = ()
    """Those that `letters` gives, where each is placed by itself, as on a path."""

    def advance(self, cluster: Cluster) -> float:
        spacing = self.letter_spacing + self.word_spacing * (cluster.text == " ")
        return cluster.width * self.size + spacing

    def letters(self) -> Iterator[tuple[Cluster, Matrix]]:
        """From left to right, each with what takes its ems to its place."""
        clusters = self.shaper.clusters(self.text)
        starts = accumulate(map(self.advance, clusters), initial=self.x)
        straight = (Matrix(self.size, 0, 0, self.size, x, self.y) for x in starts)
        return zip(clusters, self.matrices or straight, strict=False)

"""Choosing, for each character, the first of some fonts that has it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

from icu4py.breakers import CharacterBreaker

from pnp.core.diagnostics import Diagnostic, some
from pnp.text import messages
from pnp.text.font import Font
from pnp.text.words import Run, TextStyle

_AS_EMOJI = "\ufe0f"
_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def graphemes(text: str) -> list[str]:
    """What a reader takes for single characters: a letter with its accents, or a whole emoji."""
    return list(text if text.isascii() else CharacterBreaker(text, "en"))


@dataclass(frozen=True, eq=False)
class Typeface:
    fonts: Sequence[Font]
    amiss: Sequence[Diagnostic]
    """What is wrong with the fonts that were asked for."""

    def stretches(self, text: str) -> list[tuple[str, Font]]:
        """`text`, split wherever the font must change."""
        if self.fonts[0].characters.issuperset(text) and _AS_EMOJI not in text:
            return [(text, self.fonts[0])]
        groups = groupby(self._chosen(text), key=lambda pair: pair[1] or self.fonts[0])
        return [("".join(grapheme for grapheme, _ in pairs), font) for font, pairs in groups]

    def runs(self, text: str, style_in: Callable[[Font], TextStyle]) -> list[Run]:
        return [Run(part, style_in(font)) for part, font in self.stretches(text) if part]

    def lacks(self, text: str) -> list[str]:
        if self.fonts[0].characters.issuperset(text):
            return []
        return list(dict.fromkeys(grapheme for grapheme, font in self._chosen(text) if not font))

    def faults(self, text: str) -> Iterator[Diagnostic]:
        """Characters that no font has, and words that change font halfway."""
        if self.fonts[0].characters.issuperset(text):
            return
        if lacking := self.lacks(text):
            named = [f"{each} ({' '.join(f'U+{ord(c):04X}' for c in each)})" for each in lacking]
            yield messages.finding("missing-glyph", characters=some(named, 4))
        strays = {
            letter: other.name
            for pair in pairwise(self._chosen(text))
            for (beside, own), (letter, other) in (pair, pair[::-1])
            if own is self.fonts[0] and other and other is not own
            if beside.swapcase() != beside and letter.swapcase() != letter
        }
        if strays:
            names = {"font": self.fonts[0].name, "other": min(strays.values())}
            yield messages.finding("mixed-fonts", letters=some(strays, 4), **names)

    def _chosen(self, text: str) -> Iterator[tuple[str, Font | None]]:
        for grapheme in graphemes(unicodedata.normalize("NFC", text)):
            needed = set(filter(_needs_a_glyph, grapheme))
            able = [font for font in self.fonts if font.characters >= needed]
            if _AS_EMOJI in grapheme:
                able.sort(key=lambda font: not font.has_colour)
            if grapheme == " ":
                able.sort(key=lambda font: " " not in font.characters)
            yield grapheme, next(iter(able), None)


@cache
def _needs_a_glyph(character: str) -> bool:
    """HarfBuzz makes any space, and a hyphen that doesn't break, from the plain ones."""
    is_unseen = unicodedata.category(character) in ("Cc", "Cf", "Zl", "Zs")
    return not (is_unseen or character == "\u2011" or _SELECTOR.match(character))

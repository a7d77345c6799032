"""Styled text as words: the stretches that no line may end within."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from icu4py.breakers import LineBreaker

from pnp.text.direction import levels_of
from pnp.text.font import Font
from pnp.text.hyphenation import SOFT_HYPHEN
from pnp.text.shaping import GlyphRun, Ink, Shaper

LINE_BREAK = "\u2028"
ICON = "\ufffc"
"""The text of a run that is an icon."""
BLANKS = f" {LINE_BREAK}"

_PLAIN = re.compile(r"[A-Za-z0-9À-ɏ.,:;'’]+(?: [A-Za-z0-9À-ɏ][A-Za-z0-9À-ɏ.,:;'’]*)* ?")
"""Text that can only break at its spaces."""
_WORD = re.compile(r"[^ ]+ ?")
# Unicode lets a line end at these, but "+1/+1", "2–4" and an icon with its number read as one,
# and so does "--flag".
_UNBREAKABLE = re.compile(rf"[{ICON}{SOFT_HYPHEN}]|(?<=\s-)-|[-–/](?=\S)(?![^\W\d]{{2}})")


@dataclass(frozen=True, eq=False)
class TextStyle:
    """How a stretch of text is set. Lengths are in any one unit."""

    font: Font
    size: float
    ink: Ink | None = None
    """Its paint, if that is plain enough for a PDF's own text."""
    extra: str = ""
    """What else the caller needs to draw it: SVG's attributes, or a link."""
    leading: float = 0
    letter_spacing: float = 0
    word_spacing: float = 0
    rise: float = 0
    drop: float = 0
    """From the line's baseline to the font's own."""
    features: str = ""
    lang: str = ""
    hyphenates: bool = True
    level: int = 0
    """Odd where it runs from right to left."""
    _widths: dict[str, float] = field(default_factory=dict, init=False)

    @cached_property
    def shaper(self) -> Shaper:
        return Shaper(self.font, self.features, self.level % 2 == 1, self.lang)

    def width(self, text: str) -> float:
        if (width := self._widths.get(text)) is None:
            shown = visible(text)
            width = self.shaper.width(shown) * self.size + self.word_spacing * shown.count(" ")
            if self.letter_spacing:
                width += self.letter_spacing * len(self.shaper.clusters(shown))
            self._widths[text] = width
        return width

    @cached_property
    def at_level(self) -> Callable[[int], TextStyle]:
        return cache(lambda level: replace(self, level=level))

    @cached_property
    def word(self) -> Callable[[str], Word]:
        """Makes a word that is all in this style."""
        return cache(lambda text: word_of([Run(text, self)]))


def visible(text: str) -> str:
    """Without what only steers the breaking of lines."""
    return text if text.isascii() else re.sub(f"[{SOFT_HYPHEN}{LINE_BREAK}\u200b]", "", text)


class Icon(NamedTuple):
    """Something that stands in a line among the words."""

    width: float
    content: Any
    """Whatever the caller needs to draw it."""


@dataclass(slots=True)
class Run:
    text: str
    style: TextStyle
    icon: Icon | None = None

    @property
    def width(self) -> float:
        return self.icon.width if self.icon else self.style.width(self.text)

    def glyphs(self, x: float, y: float, scale: float = 1, gap: float = 0) -> GlyphRun:
        """As it is drawn from that point of its line, with each space wider by `gap`."""
        style = self.style
        place = x, y + (style.drop - style.rise) * scale, style.size * scale
        spacing = style.letter_spacing * scale, style.word_spacing * scale + gap
        return GlyphRun(visible(self.text), style.shaper, *place, style.ink or Ink(), *spacing)


def text_of(runs: Iterable[Run]) -> str:
    return "".join([run.text for run in runs])


def by_level(runs: Iterable[Run], levels: Iterator[int]) -> Iterator[Run]:
    """The runs, cut wherever their direction changes. Each character takes one of `levels`."""
    for run in runs:
        for level, group in groupby(zip(run.text, levels, strict=False), itemgetter(1)):
            yield Run("".join(map(itemgetter(0), group)), run.style.at_level(level), run.icon)


@dataclass(slots=True)
class Word:
    """Runs that no line may end between, with any space that follows them."""

    runs: list[Run]
    text: str
    style: TextStyle | None
    """Its one style, unless it has several or an icon."""
    width: float
    """Without the space."""
    advance: float

    def halves(self, length: int) -> list[list[Run]]:
        return _cut(self.runs, [length, len(self.text)])


def words_of(runs: Sequence[Run], is_rtl: bool = False) -> list[Word]:
    """The words of a paragraph that runs that way."""
    if not (text := text_of(runs)):
        return []
    if levels := levels_of(text, is_rtl):
        runs = list(by_level(runs, iter(levels)))
    if len(runs) == 1 and _PLAIN.fullmatch(text):
        return list(map(runs[0].style.word, _WORD.findall(text)))
    ends = accumulate(map(len, LineBreaker(_UNBREAKABLE.sub("a", text), "en")))
    return [
        word_of(cut) if cut[1:] or cut[0].icon else cut[0].style.word(cut[0].text)
        for cut in _cut(runs, list(ends))
    ]


def word_of(runs: list[Run]) -> Word:
    style = None if runs[1:] or runs[0].icon else runs[0].style
    width, advance = (sum([run.width for run in each]) for each in (trimmed(runs), runs))
    return Word(runs, text_of(runs), style, width, advance)


def trimmed(runs: list[Run]) -> list[Run]:
    """Without the spaces at the end. A blank line keeps one empty run, for its height."""
    *kept, last = runs
    text = last.text.rstrip(BLANKS)
    return trimmed(kept) if kept and not text else [*kept, Run(text, last.style, last.icon)]


def _cut(runs: Sequence[Run], ends: Sequence[int]) -> list[list[Run]]:
    """The runs in groups, each ending at one of those places in their text."""
    groups: list[list[Run]] = [[] for _ in ends]
    index = offset = 0
    for run in runs:
        text = run.text
        while text:
            head, text = text[: ends[index] - offset], text[ends[index] - offset :]
            groups[index].append(Run(head, run.style, run.icon))
            offset += len(head)
            index += offset == ends[index]
    return groups

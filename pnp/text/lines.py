"""Breaking words into lines."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby
from operator import attrgetter
from typing import NamedTuple

from pnp.text.direction import left_to_right
from pnp.text.hyphenation import hyphen_points
from pnp.text.typeface import graphemes
from pnp.text.words import BLANKS, LINE_BREAK, Run, Word, text_of, trimmed, word_of

_HAIR = 1e-6
_STYLE, _RUNS, _TEXT = attrgetter("style"), attrgetter("runs"), attrgetter("text")
_LEADING, _LEVEL = attrgetter("style.leading"), attrgetter("style.level")


class Breaking(NamedTuple):
    """How a kind of text is broken."""

    lang: str | None = None
    """The language to hyphenate in, if any."""
    raggedness: float = 0.3
    """A word is hyphenated only where more of the line than this would stay empty."""
    is_prose: bool = False
    """Prose can't shrink to fit, so a word too long for any line is cut. It gets no hyphen in a
    name, in its last word, or on two lines running."""
    indents: Sequence[float] = ()
    """The room that is kept clear in each of the first lines."""


@dataclass(slots=True)
class Line:
    text: str
    """In the order in which it is read."""
    runs: list[Run]
    """From left to right."""
    width: float
    leading: float
    ends_paragraph: bool


def break_lines(words: Sequence[Word], measure: float, way: Breaking) -> list[Line]:
    lines: list[Line] = []
    waiting, hyphenated = list(reversed(words)), -2
    while waiting:
        room = measure + _HAIR - sum(way.indents[len(lines) : len(lines) + 1])
        line: list[Word] = []
        is_ended = False
        while waiting and not is_ended and waiting[-1].width <= room:
            line.append(word := waiting.pop())
            room -= word.advance
            is_ended = LINE_BREAK in word.text
        if waiting and not is_ended:
            is_spared = way.is_prose and (hyphenated == len(lines) - 1 or len(waiting) == 1)
            is_ragged = not line or (room > measure * way.raggedness and not is_spared)
            halves = _hyphenated(waiting[-1], room, way) if is_ragged else None
            if not halves and not line and way.is_prose:
                halves = _chopped(waiting[-1], room)
            if halves:
                line.append(halves[0])
                waiting[-1], hyphenated = halves[1], len(lines)
            elif not line:
                line.append(waiting.pop())
        lines.append(_line(line, not waiting or LINE_BREAK in line[-1].text))
    return lines


def _line(words: list[Word], ends_paragraph: bool) -> Line:
    width = sum([word.advance for word in words[:-1]]) + words[-1].width
    text = "".join(map(_TEXT, words)).rstrip(BLANKS)
    if (style := words[0].style) and len(set(map(_STYLE, words))) == 1:
        return Line(text, [Run(text, style)], width, style.leading, ends_paragraph)
    runs: list[Run] = []
    for (style, has_icons), alike in groupby(
        chain.from_iterable(map(_RUNS, words)), lambda run: (run.style, bool(run.icon))
    ):
        group = list(alike)
        runs += group if has_icons else [Run(text_of(group), style)]
    runs = left_to_right(trimmed(runs), _LEVEL)
    return Line(text, runs, width, max(map(_LEADING, runs)), ends_paragraph)


def _hyphenated(word: Word, room: float, way: Breaking) -> tuple[Word, Word] | None:
    for length in reversed(hyphen_points(word.text, way.lang, way.is_prose)):
        (*head, last), rest = word.halves(length)
        first = word_of([*head, Run(f"{last.text}-", last.style)])
        if last.style.hyphenates and not last.icon and first.width <= room:
            return first, word_of(rest)
    return None


def _chopped(word: Word, room: float) -> tuple[Word, Word] | None:
    halves = None
    for length in accumulate(map(len, graphemes(word.text.rstrip(BLANKS))[:-1])):
        head, rest = word.halves(length)
        if halves and sum([run.width for run in head]) > room:
            break
        halves = head, rest
    return (word_of(halves[0]), word_of(halves[1])) if halves else None


def natural_width(words: Sequence[Word]) -> float:
    """Of the longest line, if none is broken."""
    return max([line.width for line in break_lines(words, math.inf, Breaking())], default=0)


def balanced_lines(words: Sequence[Word], measure: float) -> list[Line]:
    """As few lines as fit, made about equally long, for headings and captions."""
    lines = break_lines(words, measure, way := Breaking(is_prose=True))
    if len(lines) < 2:
        return lines
    least = max(natural_width(words) / len(lines), *(word.width for word in words))
    measures = (least * (1 + step * 0.07) for step in range(7))
    tries = (break_lines(words, narrow, way) for narrow in measures if narrow < measure)
    return max([*(each for each in tries if len(each) == len(lines)), lines], key=_pauses)


def _pauses(lines: list[Line]) -> int:
    """How many lines end where a reader would draw breath anyway."""
    return sum(line.text.endswith(tuple(".,:;!?…")) for line in lines[:-1])

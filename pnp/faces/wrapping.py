"""Fitting words into their room: in lines, and at the largest size at which they fit."""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from pnp.faces.flow import Flow
from pnp.text.lines import Breaking, Line, break_lines
from pnp.text.words import LINE_BREAK, Word

_HALVINGS = 8
_SHRINKING_STEPS = 16
_MOST_LINES = 400
_HAIR = 1e-6


class Row(NamedTuple):
    line: Line
    top: float
    left: float
    width: float


@dataclass
class Wrapping:
    words: list[Word]
    flow: Flow
    valign: float
    """How much of the spare room goes above the text."""
    lang: str | None
    """The language to hyphenate in, if any."""
    is_rtl: bool
    bullet: str
    """A paragraph that starts with it hangs from it."""

    def fitted(self, least: float) -> tuple[float, list[Row]]:
        """The largest scale from `least` to 1 that fits, and its rows. There may be none."""
        if self.flow.inside or self.flow.obstacles or self.bullet:
            # A smaller size may fit where a yet smaller one doesn't, so each is tried in turn.
            for step in range(_SHRINKING_STEPS + 1):
                if rows := self._flowed(scale := 1 - (1 - least) * step / _SHRINKING_STEPS):
                    break
            return scale, rows
        if rows := self._framed(1):
            return 1, rows
        scale, rows, too_large = least, self._framed(least), 1.0
        for _ in range(_HALVINGS if rows else 0):
            if better := self._framed(middle := (scale + too_large) / 2):
                scale, rows = middle, better
            else:
                too_large = middle
        return scale, rows

    def _framed(self, scale: float) -> list[Row]:
        """The rows where each has the whole frame's width, or none if they don't fit."""
        left, top, width, height = self.flow.frame
        lines = break_lines(self.words, width / scale, Breaking(self.lang))
        leadings = [line.leading * scale for line in lines]
        is_too_wide = max([line.width for line in lines]) > width / scale + _HAIR
        if is_too_wide or sum(leadings) > height + _HAIR:
            return []
        if self.flow.is_boxed:
            top += (height - sum(leadings)) * self.valign
        else:
            top -= baseline(lines[0]) * scale + sum(leadings[1:]) * self.valign
        tops = accumulate(leadings, initial=top)
        return [Row(line, next(tops), left, width) for line in lines]

    def _flowed(self, scale: float) -> list[Row]:
        """Likewise, where rows differ in their room."""
        _, top, _, height = self.flow.frame
        if not self.flow.is_boxed:
            top -= baseline(break_lines(self.words, math.inf, Breaking())[0]) * scale
        bottom = top + height
        rows = self._rows(top, bottom, scale)
        if not rows or not self.valign:
            return rows
        if self.flow.is_boxed:
            drop = (bottom - rows[-1].top - rows[-1].line.leading * scale) * self.valign
            tops = [rows[0].top + drop * share for share in (1, 0.75, 0.5, 0.25)]
        else:
            tops = [top - (rows[-1].top - rows[0].top) * self.valign]
        return next(filter(None, (self._rows(top, bottom, scale) for top in tops)), rows)

    def _rows(self, top: float, bottom: float, scale: float) -> list[Row]:
        rows: list[Row] = []
        ends = [index + 1 for index, word in enumerate(self.words) if LINE_BREAK in word.text]
        for start, end in pairwise(sorted({0, *ends, len(self.words)})):
            words = self.words[start:end]
            leading = max(run.style.leading for word in words for run in word.runs) * scale
            most = min((bottom - top + _HAIR) / (leading or 1), _MOST_LINES)
            tops = [top + leading * number for number in range(int(most))]
            if not (laid := self._paragraph(words, tops, leading, scale)):
                return []
            rows += laid
            top = laid[-1].top + leading
        return rows

    def _paragraph(
        self, words: list[Word], tops: list[float], leading: float, scale: float
    ) -> list[Row]:
        hang, width = 0.0, self.flow.frame.width
        if self.bullet and words[0].text.startswith(self.bullet):
            hang = sum(run.width for run in words[0].halves(len(self.bullet))[0]) * scale
        bands: list[tuple[float, float, float]] = []
        for top in tops:
            left, right = self.flow.room(top, top + leading)
            indent = hang * bool(bands)
            bands.append((top, left if self.is_rtl else left + indent, right - left - indent))
            indents = [(width - room) / scale for _, _, room in bands]
            lines = break_lines(words, width / scale, Breaking(self.lang, indents=indents))
            if lines[len(bands) - 1].width * scale > bands[-1][2] + _HAIR:
                if right - left >= width - _HAIR:
                    break
                bands.pop()  # Too narrow for the next word, which goes further down.
            elif len(lines) == len(bands):
                return [Row(line, *band) for line, band in zip(lines, bands, strict=True)]
        return []


def baseline(line: Line) -> float:
    """How far below the top of its line the baseline is, as CSS has it."""
    style = max(line.runs, key=lambda run: run.style.size).style
    return line.leading / 2 + style.font.baselines["central"] * style.size

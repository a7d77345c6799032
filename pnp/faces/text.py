"""Setting a `<text>` element: wrapped, aligned and shrunk to fit, as plainly placed lines."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from pnp.core.diagnostics import Diagnostic
from pnp.core.units import POINTS_PER_MM, decimal
from pnp.faces import messages
from pnp.faces.context import Context
from pnp.faces.face import Part, PlainText
from pnp.faces.flow import Flow, flow_of
from pnp.faces.markup import Element, escaped, grouped
from pnp.faces.text_runs import RunMaker, Span, spans_of
from pnp.faces.text_setting import ALIGNMENTS, Setting
from pnp.faces.wrapping import Wrapping, baseline
from pnp.text.lines import Breaking, Line, break_lines
from pnp.text.shaping import GlyphRun
from pnp.text.words import Icon, Run, visible, words_of

_ICON_TOP = 0.85


class Placed(NamedTuple):
    """A run where it stands, and at its final size."""

    run: Run
    glyphs: GlyphRun
    width: float


@dataclass
class Setter:
    """Sets the text of an element."""

    setting: Setting
    run_maker: RunMaker
    icon: Callable[[Element, Context], Icon]
    report: Callable[[Diagnostic], None]

    def set(self, element: Element) -> tuple[Part, list[Placed]]:
        own, context, group = self.setting.own, self.setting.context, self.setting.group
        spans, flow = spans_of(element, context, own), flow_of(element, own, context)
        placed = self._wrapped(element, spans, flow) if flow else self._anchored(spans)
        placed = [spot for spot in placed if spot.glyphs.text.strip()]
        markup = grouped("".join(map(_markup, placed)), group)
        if self.setting.has_effects or not all(spot.glyphs.ink for spot in placed):
            return Part(markup), placed
        icons = "".join([_markup(spot) for spot in placed if spot.run.icon])
        runs = [spot.glyphs for spot in placed if not spot.run.icon]
        text = PlainText(context.matrix, runs, icons and grouped(icons, group))
        return Part(markup, text=text), placed

    def _is_rtl(self, runs: list[Run]) -> bool:
        return self.setting.is_rtl("".join([run.text for run in runs]), self.run_maker.assets.lang)

    def _runs(self, spans: list[Span]) -> list[Run]:
        runs = []
        for span in spans:
            icon = None if isinstance(span.content, str) else self.icon(span.content, span.context)
            runs += self.run_maker.runs(span, icon, self.report)
        return runs

    def _least_scale(self, runs: list[Run]) -> float:
        return min(self.setting.least_size / (max([run.style.size for run in runs]) or 1), 1)

    def _overflow(self, runs: list[Run]) -> Exception:
        size = min(max(run.style.size for run in runs), self.setting.least_size)
        points = round(size * self.setting.context.matrix.scale * POINTS_PER_MM, 1)
        text = " ".join("".join(run.text for run in runs if not run.icon).split())
        start = text if len(text) < 32 else f"{text[:30].rstrip()}…"
        return messages.error("text-overflow", start=start, points=points)

    def _wrapped(self, element: Element, spans: list[Span], flow: Flow) -> list[Placed]:
        if not (runs := self._runs(spans)):
            return []
        if any(span.position.get("dy", "").strip("0. ") for span in spans[1:]):
            self.report(messages.finding("ignored-position"))
        style, is_rtl = self.setting.context.style, self._is_rtl(runs)
        lang = None if style.get("hyphens") in ("none", "manual") else self.run_maker.assets.lang
        bullet = element.findtext(".//tspan[@data-bullet]", "") if len(element) else ""
        wrapping = Wrapping(words_of(runs, is_rtl), flow, self.setting.valign, lang, is_rtl, bullet)
        scale, rows = wrapping.fitted(self._least_scale(runs))
        if not rows:
            raise self._overflow(runs)
        align, anchor = style.get("text-align", ""), style.get("text-anchor", "")
        alignment = (align or anchor) if flow.is_boxed else (anchor or align)
        share = ALIGNMENTS.get(alignment, 0)
        share = 1 - share if is_rtl and alignment not in ("left", "right") else share
        placed: list[Placed] = []
        for line, top, left, width in rows:
            y = top + baseline(line) * scale
            if align == "justify" and not line.ends_paragraph:
                placed += _placed(line, left, y, 0, scale, width)
            else:
                placed += _placed(line, left + width * share, y, share, scale)
        return placed

    def _anchored(self, spans: list[Span]) -> list[Placed]:
        chunks = list(_chunks(spans))
        broken = [
            break_lines(words_of(runs, self._is_rtl(runs)), math.inf, Breaking())
            for runs in map(self._runs, chunks)
        ]
        scale = self._shrinking([line for lines in broken for line in lines])
        placed: list[Placed] = []
        x = y = 0.0
        for chunk, lines in zip(chunks, broken, strict=True):
            x, y = _moved(chunk[0], x, y)
            for number, line in enumerate(lines):
                y += line.leading * scale if number else 0
                placed += _placed(line, x, y, chunk[0].context.anchor(), scale)
            if lines:
                last = chunk[-1]
                has_space = isinstance(last.content, str) and last.content.endswith(" ")
                space = has_space * placed[-1].run.style.width(" ")
                x = placed[-1].glyphs.x + placed[-1].width + space
                if last.context.style.get("direction") == "rtl":
                    x = placed[-len(lines[-1].runs)].glyphs.x - space
        return placed

    def _shrinking(self, lines: list[Line]) -> float:
        if not lines or not (room := self.setting.max_width):
            return 1
        widest = max(sum(run.width for run in line.runs) for line in lines)
        runs = [run for line in lines for run in line.runs]
        if widest > room and room / widest < self._least_scale(runs) - 1e-9:
            raise self._overflow(runs)
        return min(room / (widest or room), 1)


def _chunks(spans: list[Span]) -> Iterator[list[Span]]:
    """The spans, split wherever one is given a position."""
    chunk: list[Span] = []
    for span in spans:
        if span.position and chunk:
            yield chunk
            chunk = []
        if chunk and chunk[0].content == "":
            # An empty wrapper lends its position to the first text inside it.
            chunk[0] = replace(span, position=chunk[0].position)
        else:
            chunk.append(span)
    yield chunk


def _moved(span: Span, x: float, y: float) -> tuple[float, float]:
    position, context = span.position, span.context
    stated_x, stated_y = context.across(position.get("x")), context.down(position.get("y"))
    return (
        (x if stated_x is None else stated_x) + (context.across(position.get("dx")) or 0),
        (y if stated_y is None else stated_y) + (context.down(position.get("dy")) or 0),
    )


def _placed(
    line: Line, x: float, y: float, share: float, scale: float, stretch_to: float = 0
) -> list[Placed]:
    """A line with that share of it to the left of `x`, and its baseline at `y`."""
    is_measured = len(line.runs) == 1 and not share and not stretch_to
    widths = [line.width * scale] if is_measured else [run.width * scale for run in line.runs]
    spaces = sum(run.text.count(" ") for run in line.runs) if stretch_to else 0
    gap = (stretch_to - sum(widths)) / spaces if spaces else 0
    x -= sum(widths) * share
    placed = []
    for run, width in zip(line.runs, widths, strict=True):
        style, width = run.style, width + gap * run.text.count(" ")
        spacing = style.letter_spacing * scale, style.word_spacing * scale + gap
        place = x, y + (style.paint.drop - style.rise) * scale, style.size * scale
        glyphs = GlyphRun(visible(run.text), style.shaper, *place, style.paint.ink, *spacing)
        placed.append(Placed(run, glyphs, width))
        x += width
    return placed


def _markup(spot: Placed) -> str:
    run, style = spot.glyphs, spot.run.style
    if icon := spot.run.icon:
        return str(icon.content(run.x, run.y - _ICON_TOP * run.size, run.size))
    extra = style.paint.markup
    if run.letter_spacing:
        extra += f' letter-spacing="{decimal(run.letter_spacing)}"'
    if run.word_spacing:
        extra += f' word-spacing="{decimal(run.word_spacing)}"'
    if run.shaper.is_rtl:
        extra += ' direction="rtl" text-anchor="end"'
    return (
        f'<text x="{run.x:.6g}" y="{run.y:.6g}" font-family="{style.font.token}" '
        f'font-size="{run.size:.5g}"{extra}>{escaped(run.text)}</text>'
    )

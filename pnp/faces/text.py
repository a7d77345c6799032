"""Setting a `<text>` element: wrapped, aligned and shrunk to fit, as plainly placed lines."""

from collections.abc import Callable
from dataclasses import dataclass

from pnp.core.diagnostics import Diagnostic
from pnp.core.matrix import written
from pnp.core.units import POINTS_PER_MM
from pnp.faces import messages
from pnp.faces.anchoring import Anchoring
from pnp.faces.context import Context
from pnp.faces.face import Part, PlainText
from pnp.faces.flow import Flow, flow_of
from pnp.faces.markup import Element, attributes, escaped, grouped, has_effects, is_within
from pnp.faces.not_drawn import not_drawn
from pnp.faces.text_runs import Placed, RunMaker, Span, spans_of
from pnp.faces.text_setting import ALIGNMENTS, Setting
from pnp.faces.wrapping import Wrapping, baseline
from pnp.text.direction import is_rtl_language, starts_rtl
from pnp.text.lines import Line
from pnp.text.words import Icon, Run, text_of, words_of

_ICON_TOP = 0.85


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
        for span in spans:
            if not flow and span.count == 1 and span.content == "" and "dy" in span.own:
                span.content = "\u200b"  # A line whose cell is blank still keeps its place.
            icon = None if isinstance(span.content, str) else self.icon(span.content, span.context)
            span.runs = self.run_maker.runs(span, icon, self.report)
        placed = self._wrapped(element, spans, flow) if flow else self._anchored(spans)
        if not (placed := [spot for spot in placed if spot.glyphs.text.strip()]):
            return Part(""), []
        words = [spot for spot in placed if not spot.run.icon]
        lines, icons = "".join(map(_markup, words)), "".join(map(_icon_markup, placed))
        if icons and (is_within(element, "clipPath") or placed[0].glyphs.matrices):
            raise messages.error("unsupported-svg", name="image")
        markup = f"<text{attributes(group)}>{lines}</text>"
        if icons:
            markup, icons = grouped(f"<text>{lines}</text>{icons}", group), grouped(icons, group)
        if placed[0].glyphs.matrices:
            return Part(markup), []
        if has_effects(own) or not all(spot.run.style.ink for spot in placed):
            return Part(markup), placed
        text = PlainText(context.matrix, [spot.glyphs for spot in words], icons)
        return Part(markup, text=text), placed

    def _is_rtl(self, text: str) -> bool:
        """Unless a `direction` is given, in a right-to-left language the first letter decides."""
        style = self.setting.context.style
        is_open = "direction" not in style and is_rtl_language(self.run_maker.assets.lang)
        if is_open or style.get("unicode-bidi") == "plaintext":
            return starts_rtl(text)
        return style.get("direction") == "rtl"

    def _least_scale(self, runs: list[Run]) -> float:
        return min(self.setting.least_size / (max([run.style.size for run in runs]) or 1), 1)

    def _overflow(self, runs: list[Run]) -> Exception:
        size = min(max(run.style.size for run in runs), self.setting.least_size)
        points = round(size * self.setting.context.matrix.scale * POINTS_PER_MM, 1)
        text = " ".join(text_of(run for run in runs if not run.icon).split())
        start = text if len(text) < 32 else f"{text[:30].rstrip()}…"
        return messages.error("text-overflow", start=start, points=points)

    def _wrapped(self, element: Element, spans: list[Span], flow: Flow) -> list[Placed]:
        if not (runs := [run for span in spans for run in span.runs]):
            return []
        if any(span.own.get("dy", "").strip("0. ") for span in spans[1:]):
            self.report(messages.finding("ignored-position"))
        style, is_rtl = self.setting.context.style, self._is_rtl(text_of(runs))
        if self.setting.context.is_vertical:
            self.report(not_drawn(f"writing-mode: {style['writing-mode']}"))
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
        anchoring, scale = Anchoring(spans, self._is_rtl), 1.0
        if (room := self.setting.max_width) and anchoring.width > room:
            scale, runs = room / anchoring.width, [run for span in spans for run in span.runs]
            if scale < self._least_scale(runs) - 1e-9:
                raise self._overflow(runs)
        placed = anchoring.placed(scale)
        if lost := anchoring.off_path.strip():
            self.report(messages.finding("not-drawn.off-path", letters=lost[:30]))
        return placed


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
        width += gap * run.text.count(" ")
        placed.append(Placed(run, run.glyphs(x, y, scale, gap), width))
        x += width
    return placed


def _icon_markup(spot: Placed) -> str:
    run, icon = spot.glyphs, spot.run.icon
    return str(icon.content(run.x, run.y - _ICON_TOP * run.size, run.size)) if icon else ""


def _markup(spot: Placed) -> str:
    """All that decides its glyphs and their places, which `render/svg/text.py` reads back."""
    run, extra = spot.glyphs, spot.run.style.extra
    if run.letter_spacing or run.word_spacing:
        extra += f' spacing="{written(run.letter_spacing, run.word_spacing)}"'
    if run.shaper.features or run.shaper.is_rtl:
        extra += f' features="{run.shaper.features}" direction="{"rtl" * run.shaper.is_rtl}"'
    if run.matrices:
        extra += f' matrices="{";".join(written(*matrix) for matrix in run.matrices)}"'
    return (
        f'<tspan x="{run.x:.6g}" y="{run.y:.6g}" font-family="{run.shaper.font.token}" '
        f'font-size="{run.size:.5g}"{extra}>{escaped(run.text)}</tspan>'
    )

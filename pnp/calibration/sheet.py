"""The calibration sheet as a PDF of two pages."""

import io
from dataclasses import dataclass
from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from pnp.calibration import messages
from pnp.calibration.corrections import start_page
from pnp.calibration.gauges import REACH, Gauge, Gauges
from pnp.calibration.readings import BARS
from pnp.core.language import Text
from pnp.core.options import Options
from pnp.core.shapes import Point
from pnp.core.units import Box
from pnp.manifest.measures import paper_size
from pnp.render.pdf_faces import PdfFaces, new_canvas
from pnp.sheets.page import Segment
from pnp.text.font_lookup import default_font
from pnp.text.lines import Breaking, break_lines
from pnp.text.shaping import GlyphRun, Ink, Shaper
from pnp.text.words import Run, TextStyle, words_of

_SMALL = 2.5
_LINE = 0.25
_RING = 7.5
_DOT = 2.0
_BLACK = 0, 0, 0
_GREY = 0.72


def calibration_pdf(options: Options, lang: str, printer: str | None = None) -> bytes:
    """The sheet for the options' paper and flip.

    For a `printer`, it is a proof: the options' corrections are in it, and it should read true.
    """
    gauges = Gauges(paper_size(options.paper), options.flip)
    file = io.BytesIO()
    pen = _Pen(new_canvas(file), PdfFaces(), lang)
    start_page(pen.canvas, gauges.paper, options.scale)
    _front(pen, gauges)
    _instructions(pen, gauges.block, options, printer)
    pen.canvas.showPage()
    start_page(pen.canvas, gauges.paper, options.scale)
    pen.canvas.translate(*(options.back_offset or (0, 0)))
    _back(pen, gauges)
    pen.canvas.showPage()
    pen.canvas.save()
    duplex = f"DuplexFlip{options.flip.capitalize()}Edge"
    return pen.faces.finish(
        file.getvalue(), title=messages.text("title")[lang], lang=lang, duplex=duplex
    )


@dataclass(frozen=True)
class _Pen:
    """Draws in millimetres from the top left corner."""

    canvas: Canvas
    faces: PdfFaces
    lang: str

    def line(self, segment: Segment, width: float = _LINE, grey: float = 0) -> None:
        self.canvas.setStrokeGray(grey)
        self.canvas.setLineWidth(width)
        self.canvas.line(*segment[0], *segment[1])

    def write(
        self,
        text: Text | str,
        at: Point,
        size: float,
        anchor: Literal[0, 1, 2] = 0,
        *,
        upwards: bool = False,
        bold: bool = False,
    ) -> None:
        """One line, with none, one or both of its halves before `at`."""
        canvas, words = self.canvas, text if isinstance(text, str) else text[self.lang]
        canvas.saveState()
        canvas.translate(*at)
        canvas.rotate(-90 * upwards)
        plain, ink = Shaper(default_font()), Ink(_BLACK, _BLACK if bold else None, size * 0.04)
        start = -plain.width(words) * size * anchor / 2
        canvas.addLiteral(self.faces.text([GlyphRun(words, plain, start, 0, size, ink)]))
        canvas.restoreState()

    def paragraph(self, text: Text, at: Point, width: float, size: float) -> float:
        """Returns where the next line would stand."""
        x, y = at
        words = words_of([Run(text[self.lang], TextStyle(default_font(), size))])
        for line in break_lines(words, width, Breaking()):
            self.write(line.text, (x, y), size)
            y += size * 1.35
        return y


def _front(pen: _Pen, gauges: Gauges) -> None:
    block, (middle_x, middle_y) = gauges.block, gauges.block.centre
    pen.canvas.setLineWidth(0.5)
    pen.canvas.circle(*gauges.ring, _RING)
    _dashes(pen, gauges.x, is_upright=True)
    _dashes(pen, gauges.y, is_upright=False)
    (x, top), _ = gauges.x.line
    pen.write("x", (x, top + 1), 7, 1, bold=True)
    _, (right, y) = gauges.y.line
    pen.write("y", (right - 7, y - REACH - 3), 7, 1, bold=True)

    left, right, y = middle_x - BARS.width / 2, middle_x + BARS.width / 2, block.bottom - 2
    for segment in (((left, y), (right, y)), *(((x, y - 2), (x, y + 2)) for x in (left, right))):
        pen.line(segment)
    pen.write(messages.text("bar.across", length=BARS.width), (middle_x, y - 1.3), 3, 1)
    x, top = block.right - 2, max(middle_y - BARS.height / 2 - 20, block.y)
    bottom = top + BARS.height
    for segment in (((x, top), (x, bottom)), *(((x - 2, y), (x + 2, y)) for y in (top, bottom))):
        pen.line(segment)
    label = messages.text("bar.down", length=BARS.height)
    pen.write(label, (x - 1.3, (top + bottom) / 2), 3, 1, upwards=True)


def _dashes(pen: _Pen, gauge: Gauge, *, is_upright: bool) -> None:
    """Each dash, with a pale line that leads to its number."""
    zero_x, zero_y = gauge.line[0]
    for reading, dash in gauge.dashes:
        x, y = ((start + end) / 2 for start, end in zip(*dash, strict=True))
        number = messages.text("number", value=reading)[pen.lang].replace("-", "−")
        is_whole = reading.is_integer()
        if is_upright:
            edge = zero_x - REACH - 2
            pen.line(((edge, y), (x - 1, y)), 0.1, _GREY)
            pen.write(number, (edge - 0.7, y + _SMALL * 0.35), _SMALL, 2, bold=is_whole)
        else:
            edge = zero_y + REACH + 2
            pen.line(((x, edge), (x, y + 1)), 0.1, _GREY)
            spot = x + _SMALL * 0.35, edge + 0.7
            pen.write(number, spot, _SMALL, 2, upwards=True, bold=is_whole)
        pen.line(dash)


def _instructions(pen: _Pen, block: Box, options: Options, printer: str | None) -> None:
    left, width = block.x + 30, block.width - 40
    size = width**0.5 * 0.32
    pen.write(messages.text("title"), (left, block.y + 7), size * 2, bold=True)
    edge = messages.text(f"edge.{options.flip}")
    setting = messages.text("setting", paper=options.paper.capitalize(), edge=edge)
    y = pen.paragraph(setting, (left, block.y + 8 + size * 1.8), width, size) + size * 1.4
    last = "proof" if printer else "save"
    for number, step in enumerate(("print", "ring", "read", "measure", last), 1):
        pen.write(str(number), (left, y), size, bold=True)
        text = messages.text(f"step.{step}", edge=edge, printer=printer)
        y = pen.paragraph(text, (left + 5, y), width - 5, size) + size * 0.6
        if step == "read":
            y = _example(pen, left + 5, y - size * 0.4, size)
    if not printer:
        _form(pen, Box(left + 5, y - size * 0.6, width - 5, size * 8.4), options, size)


def _example(pen: _Pen, left: float, top: float, size: float) -> float:
    """A stretch of a gauge, enlarged, as it looks against the light."""
    pen.line(((left + 16, top), (left + 16, top + 15)), 0.5, 0.55)
    for row, reading in enumerate((0.25, 0.5, 0.75)):
        x, y = left + 16 + (row - 1) * 0.9, top + 2.5 + row * 5
        pen.line(((left + 9, y), (x - 1.5, y)), 0.1, _GREY)
        pen.line(((x, y - 1.8), (x, y + 1.8)), 0.5)
        pen.write(messages.text("number", value=reading), (left + 8, y + size * 0.35), size, 2)
    pen.write(messages.text("example"), (left + 21, top + 7.5 + size * 0.35), size)
    return top + 17 + size * 1.2


def _form(pen: _Pen, box: Box, options: Options, size: float) -> None:
    """The command, with blanks to fill in with a pencil."""
    pen.canvas.setStrokeGray(_GREY)
    pen.canvas.setLineWidth(0.3)
    pen.canvas.roundRect(*box, 1.5)
    paper = f'"{options.paper}"' if " " in options.paper else options.paper
    lines: list[Text | str] = [
        messages.text("command", paper=paper, flip=options.flip),
        "--x ________    --y ________",
        "--across ________    --down ________",
    ]
    for row, line in enumerate(lines):
        pen.write(line, (box.x + 3, box.y + size * (1.9 + row * 2.6)), size)


def _back(pen: _Pen, gauges: Gauges) -> None:
    for gauge in (gauges.x, gauges.y):
        start, end = map(gauges.behind, gauge.line)
        pen.line((start, end))
    pen.canvas.circle(*gauges.behind(gauges.ring), _DOT, stroke=0, fill=1)
    block = gauges.block
    spot = gauges.behind((block.centre[0], block.bottom - 40))
    pen.write(messages.text("back"), spot, 3, 1)

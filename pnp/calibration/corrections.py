"""Making up, in every build, for the errors of a printer that has been measured."""

import os
from dataclasses import replace
from pathlib import Path

import click
from reportlab.pdfgen.canvas import Canvas

from pnp.calibration import messages
from pnp.calibration.saved_printers import NO_PRINTER, SavedPrinters
from pnp.core.language import Text
from pnp.core.options import Options
from pnp.core.units import POINTS_PER_MM, Size
from pnp.manifest.measures import paper_size


def printers_path() -> Path:
    folder = os.environ.get("PNP_CONFIG") or click.get_app_dir("pnp")
    return Path(folder).expanduser() / "printers.yaml"


def apply_printer(options: Options) -> tuple[Options, Text | None]:
    """The options with a saved printer's corrections, and the sentence that says so.

    The scale serves every paper. The back offset does not: it is the sum of the errors of two
    passes, and another flip or another sheet adds them up in a way that one reading can't tell.
    """
    is_refused = (options.printer or "").casefold() == NO_PRINTER
    is_wanted = options.printer or os.path.exists(printers_path())  # noqa: PTH110 (never raises)
    if is_refused or not is_wanted:
        return options, None

    printers = SavedPrinters.read(printers_path())
    if not (name := options.printer or printers.last):
        return options, None
    sheets = printers.of(name)
    suited = [sheet for sheet in sheets if sheet.suits(options.paper, options.flip)]
    readings = (suited or sheets)[-1]
    offset = options.back_offset
    if not options.turns_sheets:
        backs = messages.text("backs.one-sided")
    elif offset is not None:
        backs = messages.text("backs.given")
    elif suited:
        offset = readings.back_offset
        backs = messages.text("backs", x=offset[0], y=offset[1])
    elif (paper := paper_size(options.paper)).width > paper.height:
        backs = messages.text("backs.landscape")
    else:
        backs = messages.text("backs.unmeasured", paper=options.paper, flip=options.flip)
    across, down = readings.scale
    wording = "size.true" if readings.scale == (1, 1) else "size"
    size = messages.text(wording, across=across * 100, down=down * 100)
    sentence = messages.text("applied", name=name, size=size, backs=backs)
    return replace(options, back_offset=offset, scale=readings.scale), sentence


def start_page(canvas: Canvas, paper: Size, scale: tuple[float, float]) -> None:
    """A page in millimetres from its top left, stretched about its middle by a printer's scale."""
    width, height = paper
    across, down = scale if height >= width else reversed(scale)
    canvas.setPageSize((width * POINTS_PER_MM, height * POINTS_PER_MM))
    canvas.translate(width / 2 * POINTS_PER_MM, height / 2 * POINTS_PER_MM)
    canvas.scale(POINTS_PER_MM * across, -POINTS_PER_MM * down)
    canvas.translate(-width / 2, -height / 2)

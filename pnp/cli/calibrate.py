"""`pnp calibrate`."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from pnp.calibration import messages
from pnp.calibration.corrections import printers_path
from pnp.calibration.gauges import SMALLEST_PAPER
from pnp.calibration.readings import Readings
from pnp.calibration.saved_printers import NO_PRINTER, SavedPrinters, check_name, millimetres
from pnp.calibration.sheet import calibration_pdf
from pnp.cli import options
from pnp.cli.terminal import Report, reporting
from pnp.core.files import slug, write_whole
from pnp.core.language import LANGUAGES
from pnp.core.options import Options
from pnp.core.results import File
from pnp.manifest.measures import paper_size


def _reading(_: click.Context, __: click.Parameter, given: str | None) -> float | None:
    try:
        return None if given is None else round(float(str(millimetres(given))), 3)
    except ValueError:
        raise click.BadParameter("write a number of mm, such as 0.5 or -1.25") from None


def _reading_option(name: str, meaning: str, *, required: bool = False) -> Callable[[Any], Any]:
    return click.option(name, metavar="MM", callback=_reading, required=required, help=meaning)


_lang = options.own_lang("The language of the sheet and the messages.  [default: yours]", "all")


@click.group("calibrate", invoke_without_command=True)
@_lang
@options.paper
@options.flip
@click.option("--printer", metavar="NAME", help="Print a proof, with this printer's corrections.")
@options.out
@options.as_json
@click.pass_context
def command(context: click.Context, /, lang: str | None, as_json: bool, **choices: Any) -> None:
    """Measure a printer, so that backs land behind their fronts and sizes are true.

    On its own, this writes the sheet to print. Then `save` what you read on it.
    """
    if context.invoked_subcommand:
        given = click.core.ParameterSource.COMMANDLINE
        if any(context.get_parameter_source(name) == given for name in context.params):
            raise click.UsageError(f"put the options after `{context.invoked_subcommand}`")
        return

    size = paper_size(choices["paper"])
    if size.width < SMALLEST_PAPER.width or size.height < max(size.width, SMALLEST_PAPER.height):
        raise click.UsageError("the sheet needs portrait paper of at least 148 x 210 mm (A5)")
    with reporting(lang, as_json) as report:
        for language in LANGUAGES if lang == "all" else [report.lang]:
            _write_sheet(report, Options(**choices), language)


def _write_sheet(report: Report, chosen: Options, lang: str) -> None:
    printer = None if chosen.printer == NO_PRINTER else chosen.printer
    if printer:
        chosen = _corrected(chosen, printer)
    words = ["calibration", lang, chosen.paper, "short" if chosen.flip == "short" else "", printer]
    path = Path(chosen.out, "-".join(slug(word) for word in words if word) + ".pdf")
    write_whole(path, calibration_pdf(chosen, lang, printer))
    note = messages.text("printed", edge=messages.text(f"edge.{chosen.flip}"))
    report.files.append(File(path, "calibration", "", lang, 2, note))


def _corrected(chosen: Options, printer: str) -> Options:
    for readings in reversed(SavedPrinters.read(printers_path()).of(printer)):
        if readings.suits(chosen.paper, chosen.flip):
            return replace(chosen, scale=readings.scale, back_offset=readings.back_offset)
    raise messages.error(
        "unknown-printer.this-way", name=printer, paper=chosen.paper, flip=chosen.flip
    )


@command.command()
@click.argument("name")
@_reading_option("--x", "The number read on the scale x.", required=True)
@_reading_option("--y", "The number read on the scale y.", required=True)
@_reading_option("--across", "The length of the bar across.  [default: true]")
@_reading_option("--down", "The length of the bar down.  [default: true]")
@options.paper
@options.flip
@_lang
@options.as_json
def save(name: str, lang: str | None, as_json: bool, **read: Any) -> None:
    """Keep a sheet's readings under a NAME, for every build from now on."""
    readings = Readings(**{key: value for key, value in read.items() if value is not None})
    with reporting(lang, as_json) as report:
        with report.findings.collect():
            check_name(name)
        report.findings.add(*(fault for _, fault in readings.faults()))
        printers = SavedPrinters.read(printers_path()).with_sheet(name, readings)
        report.findings.raise_errors()
        printers.save()
        report.extra["printers"] = printers.rows()
        report.say(messages.text("saved", name=name, path=printers.path, **asdict(readings)))


@command.command("list")
@_lang
@options.as_json
def list_printers(lang: str | None, as_json: bool) -> None:
    """Show the saved printers."""
    with reporting(lang, as_json) as report:
        _show(report, SavedPrinters.read(printers_path()))


@command.command()
@click.argument("name")
@_lang
@options.as_json
def forget(name: str, lang: str | None, as_json: bool) -> None:
    """Drop every reading saved under a NAME."""
    with reporting(lang, as_json) as report:
        printers = SavedPrinters.read(printers_path()).without(name)
        printers.save()
        report.say(messages.text("forgotten", name=name))
        _show(report, printers)


def _show(report: Report, printers: SavedPrinters) -> None:
    report.extra["printers"] = printers.rows()
    for name, readings in printers.sheets:
        edge = messages.text(f"edge.{readings.flip}")
        report.say(messages.text("listed", name=name, edge=edge, **asdict(readings)))
    wording = "in-use" if printers.sheets else "in-use.none"
    report.say(messages.text(wording, name=printers.last, path=printers.path))

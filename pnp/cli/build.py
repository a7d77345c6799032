"""`pnp build`."""

from typing import Any, get_args

import click

import pnp
from pnp.cli import options
from pnp.cli.help import in_sections
from pnp.cli.source_flags import source_flags
from pnp.cli.terminal import reporting
from pnp.cli.watch import keep_building
from pnp.core.cpu_count import cores
from pnp.core.diagnostics import InputError
from pnp.core.options import (
    MOST_COPIES,
    MOST_GAP,
    MOST_IN_A_ROW,
    MOST_MARGIN,
    REGISTRATIONS,
    Marks,
    MarksOn,
    Registration,
    Sides,
)
from pnp.export.formats import formats_with
from pnp.manifest.pdf_items import columns_and_rows

_MOST_OFFSET = 10
_SECTIONS = {
    "Sheets": "paper sides flip copies bleed gap margin per-sheet marks marks-on"
    " back-offset printer",
    "Pictures and PDFs": "size has-bleed pages grid origin gutter backs",
    "Exports": "format dpi shop profile registration base-url",
}


def _millimetres(given: str) -> tuple[float, ...]:
    return tuple(float(part.strip().removesuffix("mm")) for part in given.split(","))


def _offset(_: click.Context, __: click.Parameter, given: str | None) -> tuple[float, float] | None:
    if given is None:
        return None
    try:
        right, down = _millimetres(given)
    except ValueError:
        raise click.BadParameter("write it as X,Y in mm, such as 0.5,-1") from None
    if not (abs(right) <= _MOST_OFFSET and abs(down) <= _MOST_OFFSET):
        raise click.BadParameter(f"each must be within {_MOST_OFFSET} mm")
    return right, down


def _registration(_: click.Context, __: click.Parameter, given: str) -> str | tuple[float, ...]:
    typed = given.strip().lower()
    try:
        chosen = typed if typed in REGISTRATIONS else _millimetres(typed)
        Registration.of(chosen)
    except ValueError:
        raise click.BadParameter(
            "write usual, tight, or arms of 5 to 20 mm and a clearance of up to 5, such as 10,3"
        ) from None
    return chosen


def _per_sheet(_: click.Context, __: click.Parameter, given: str | None) -> tuple[int, int] | None:
    if given is None:
        return None
    try:
        return columns_and_rows(given)
    except InputError:
        hint = f"write columns and rows, up to {MOST_IN_A_ROW}, such as 3x2"
        raise click.BadParameter(hint) from None


@click.command("build", cls=in_sections(_SECTIONS))
@click.argument("targets", metavar="[TARGET]...", nargs=-1)
@options.lang
@options.paper
@options.ink
@click.option(
    "--sides",
    type=click.Choice(get_args(Sides), case_sensitive=False),
    default="duplex",
    show_default=True,
    help="Backs behind their fronts, beside them on fold-over sheets, or after them to glue on "
    "card; or one side alone.",
)
@options.flip
@click.option(
    "--back-offset", metavar="X,Y", callback=_offset, help="Move the backs right and down, in mm."
)
@click.option(
    "--bleed", metavar="MM", callback=options.bleed_length, help="One bleed for every component."
)
@click.option(
    "--gap",
    metavar="MM",
    callback=options.length_up_to(MOST_GAP),
    help="The gap from one piece's cut to the next.  [default: two bleeds]",
)
@click.option(
    "--margin",
    metavar="MM",
    callback=options.length_up_to(MOST_MARGIN),
    help="The margin of bare paper along each edge.  [default: 10, or 5 to save a sheet]",
)
@click.option(
    "--per-sheet",
    metavar="COLUMNSxROWS",
    callback=_per_sheet,
    help="How the pieces lie on a sheet.  [default: as many as fit]",
)
@click.option(
    "--marks",
    type=click.Choice(get_args(Marks), case_sensitive=False),
    default="corners",
    show_default=True,
    help="The style of the cut marks.",
)
@click.option(
    "--marks-on",
    type=click.Choice(get_args(MarksOn), case_sensitive=False),
    help="The side that you cut from.",
)
@click.option(
    "--copies",
    metavar="N",
    type=click.IntRange(1, MOST_COPIES),
    default=1,
    help="Copies of the game, on shared sheets.",
)
@options.only(
    "Just these components, items or houses; a kind of file: `components`, `house`, `folded` "
    "(boxes, standees, dice and screens) or `rulebook`; or the items that pass a test such as "
    "`cost=3`."
)
@click.option(
    "--format",
    type=click.Choice(formats_with("pieces"), case_sensitive=False),
    default="pdf",
    show_default=True,
    help="Sheets to print, images, cut files, a print shop's files, or a game to play on screen.",
)
@click.option(
    "--dpi",
    type=click.IntRange(10, 2400),
    help="Of exported images; in PDFs, the most that a picture keeps.  [default: 300, or all]",
)
@click.option(
    "--shop",
    metavar="NAME|FILE",
    help="A print shop: the-game-crafter, makeplayingcards, drivethrucards, meinspiel, "
    "generic, or your own YAML file.",
)
@click.option("--profile", metavar="FILE", help="The shop's ICC profile, for CMYK.")
@click.option(
    "--registration",
    metavar="usual|tight|ARM,CLEAR",
    default="usual",
    callback=_registration,
    help="A cutter's registration marks. With tight ones, eight poker cards fit.",
)
@click.option("--base-url", metavar="URL", help="Where Tabletop Simulator will find the images.")
@click.option("--booklet", is_flag=True, help="Rulebooks as half-size pages, to fold and staple.")
@click.option(
    "--printer",
    metavar="NAME|none",
    help="A printer measured with `pnp calibrate`.  [default: the one saved last]",
)
@click.option("--changed", is_flag=True, help="Just what differs from the last full build.")
@click.option("--draft", is_flag=True, help="Print placeholders where art or text is at fault.")
@click.option("--watch", is_flag=True, help="Build again whenever a file is saved.")
@options.variant
@options.overrides
@options.game
@options.sheet
@source_flags
@options.out
@options.as_json
def command(targets: tuple[str, ...], watch: bool, as_json: bool, **choices: Any) -> None:
    """Make the PDFs of components, boards and rulebooks.

    A TARGET is a bundled game (night-bugs, ladro-contro-ladro), a game's folder, a house's YAML
    file, a table, a PDF or a folder of pictures. With none: the game in this folder, else both
    bundled games.
    """

    def build() -> None:
        with reporting(choices["lang"], as_json) as report:
            report.take(pnp.build(*targets, progress=report.progress, processes=cores(), **choices))

    if watch:
        keep_building(build, targets, choices)
    else:
        build()

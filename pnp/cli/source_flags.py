"""The flags that say what can't be told from a PDF or from pictures."""

from collections.abc import Callable
from typing import get_args

import click

from pnp.cli.options import bleed_length
from pnp.core.diagnostics import InputError
from pnp.core.options import Backs
from pnp.manifest.measures import sides


def _size(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    try:
        if given is not None and len(sides(given, {})) > 2:
            raise click.BadParameter("write it as WxH, such as 63x88")
    except InputError as error:
        fault = error.diagnostics[0]
        raise click.BadParameter(f"{fault.message}; {fault.hint}") from None
    return given


_FLAGS = (
    click.option(
        "--size",
        metavar="NAME|WxH",
        callback=_size,
        help="The size of the pieces in a PDF or in pictures, such as poker or 63x88.",
    ),
    click.option(
        "--has-bleed",
        metavar="MM",
        callback=bleed_length,
        help="The bleed that they already include.",
    ),
    click.option("--pages", metavar="2-7,9", help="The PDF's pages to take pieces from."),
    click.option("--grid", metavar="CxR", help="Its columns and rows of pieces, such as 3x3."),
    click.option(
        "--origin", metavar="X,Y", help="The grid's top left corner, in mm from that of the page."
    ),
    click.option("--gutter", metavar="X,Y", help="The gutter between the grid's pieces, in mm."),
    click.option(
        "--backs",
        type=click.Choice(get_args(Backs), case_sensitive=False),
        metavar="none|alternate|last-page|second-half|fold",
        help="Where the PDF has its backs; alternate-long and alternate-short name the edge too.",
    ),
)


def source_flags(command: Callable[..., None]) -> Callable[..., None]:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command

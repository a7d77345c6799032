"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from pnp.core.diagnostics import InputError
from pnp.core.language import LANGUAGES
from pnp.core.units import PAPER_SIZES, SMALLEST_PAPER
from pnp.manifest.limits import MOST_BLEED
from pnp.manifest.measures import length, paper_size

_Command = Callable[..., None]


def _assignments(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    parts = [assignment.partition("=") for assignment in given]
    if not all(key.strip() and value.strip() for key, _, value in parts):
        raise click.BadParameter("write it as KEY=VALUE, such as dawn_round=12")
    return {key.strip().removeprefix("values."): value for key, _, value in parts}


def _paper(_: click.Context, __: click.Parameter, given: str) -> str:
    try:
        size = paper_size(given)
    except InputError:
        names = ", ".join(PAPER_SIZES)
        raise click.BadParameter(f"choose from {names}, or give WxH, such as 200x250") from None
    if min(size) < SMALLEST_PAPER:
        raise click.BadParameter(f"each side must be at least {SMALLEST_PAPER} mm")
    return given.strip().lower()


def length_up_to(most: float) -> Callable[..., float | None]:
    def read(_: click.Context, __: click.Parameter, given: str | None) -> float | None:
        try:
            return None if given is None else length(given, {}, most)
        except InputError as error:
            raise click.BadParameter(str(error.diagnostics[0].message)) from None

    return read


bleed_length = length_up_to(MOST_BLEED)


def _language_code(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    """`IT` is `it`, and `PT_BR` is `pt-BR`."""
    language, dash, region = (given or "").strip().replace("_", "-").partition("-")
    return f"{language.lower()}{dash}{region}" or None


def comma_separated(
    _: click.Context, __: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    return tuple(name.strip() for names in given for name in names.split(",") if name.strip())


def only(meaning: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--only", metavar="NAME[,NAME]", multiple=True, callback=comma_separated, help=meaning
    )


def game_lang(meaning: str) -> Callable[[_Command], _Command]:
    """`--lang`, where it may be any language that a game has."""
    return click.option("--lang", metavar="it|en|all", callback=_language_code, help=meaning)


def own_lang(meaning: str, *more: str) -> Callable[[_Command], _Command]:
    """`--lang`, where it must be one that pnp itself speaks."""
    choices = click.Choice([*LANGUAGES, *more], case_sensitive=False)
    return click.option("--lang", type=choices, help=meaning)


lang = game_lang(
    "The language to print, and of the messages.  [default: all, with messages in yours]"
)
overrides = click.option(
    "--set",
    "overrides",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_assignments,
    help="Override one of the manifest's values.",
)
variant = click.option("--variant", metavar="NAME", help="One of the manifest's variants.")
game = click.option("--game", metavar="DIR", help="The game that judges a house, setup or record.")
workers = click.option(
    "--workers",
    metavar="N",
    type=click.IntRange(1),
    help="How many processes play.  [default: one for each core]",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
out = click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default="output",
    show_default=True,
    help="Where the files go.",
)
paper = click.option(
    "--paper",
    metavar="a4|letter|a3|a5|legal|WxH",
    default="a4",
    show_default=True,
    callback=_paper,
    help="The paper. WxH is in mm, unless it ends in another unit.",
)
ink = click.option(
    "--ink",
    type=click.Choice(["colour", "color", "low"], case_sensitive=False),
    metavar="colour|low",
    callback=lambda _, __, given: given.replace("color", "colour"),
    default="colour",
    show_default=True,
    help="Full colour, or line art on white.",
)
sheet = click.option("--sheet", metavar="NAME", help="Which sheet, of a workbook given on its own.")
flip = click.option(
    "--flip",
    type=click.Choice(["long", "short"], case_sensitive=False),
    default="long",
    show_default=True,
    help="The edge that the printer turns the sheet on.",
)

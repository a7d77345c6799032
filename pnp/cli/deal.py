"""`pnp deal`: a random legal setup, for any game whose rules can deal one."""

import random
from pathlib import Path

import click

from pnp.cli import options
from pnp.cli.check_flags import check_flags
from pnp.cli.terminal import reporting
from pnp.core.diagnostics import Catalogue
from pnp.core.files import write_new
from pnp.core.results import File
from pnp.manifest.game import Game
from pnp.manifest.variants import variant_line
from pnp.pipeline.targets import open_target
from pnp.ruleset import Deals

messages = Catalogue(__file__, "deal.toml")

_SEEDS = 1_000_000
"""A seed that nobody chose is short enough to read out."""


@click.command("deal")
@click.argument("game")
@click.option("--house", metavar="NAME|FILE", help="The house to set.  [default: one at random]")
@click.option(
    "--seed", metavar="N", type=click.IntRange(min=0), help="The same seed gives the same setup."
)
@options.variant
@options.overrides
@options.own_lang("The language of the comments and of the messages.  [default: yours]")
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new file to write.  [default: standard output]",
)
@options.as_json
def command(
    game: str,
    house: str | None,
    seed: int | None,
    variant: str | None,
    overrides: dict[str, str],
    lang: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Write a random legal setup for GAME, a bundled game's name or a folder."""
    with reporting(lang, as_json) as report:
        target = open_target(game, overrides=overrides, variant=variant)
        if target.document:
            raise messages.error("cannot-deal.file", name=game, game=target.game.rules)
        if not isinstance(target.rules, Deals):
            raise messages.error("cannot-deal", title=target.game.title)
        seed = random.randrange(_SEEDS) if seed is None else seed
        comments = _comments(target.game, seed, report.lang)
        setup = comments + variant_line(target.game) + target.rules.deal(target.game, seed, house)
        report.extra |= {"seed": seed, "setup": setup}
        if out:
            write_new(out, setup)
            report.files.append(File(out, "setup", target.game.name, report.lang))
        elif not as_json:
            # As bytes, so that a redirected setup is UTF-8 whatever the console's encoding.
            click.echo(setup.encode(), nl=False)


def _comments(game: Game, seed: int, lang: str) -> str:
    """The seed, and the options that `pnp check` needs if these aren't a bundled game's numbers."""
    notes = [messages.text("dealt", seed=seed)]
    if flags := check_flags(game):
        notes.append(messages.text("dealt.variant", options=flags))
    return "".join(f"# {line}\n" for note in notes for line in note[lang].splitlines())

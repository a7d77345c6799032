"""`pnp playtest`: let bots play a game many times."""

from pathlib import Path

import click

from pnp.cli import options
from pnp.cli.check_flags import check_flags
from pnp.cli.terminal import reporting
from pnp.core.language import LANGUAGES
from pnp.pipeline.targets import open_target
from pnp.playtest import summary
from pnp.playtest.plan import MOST_GAMES, MOST_SEED, Request, make_plan
from pnp.playtest.saving import save
from pnp.playtest.study import run_plan


def _listed(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))


def _sweeps(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, list[str]]:
    sweeps: dict[str, list[str]] = {}
    for key, _sign, values in (sweep.partition("=") for sweep in given):
        if not (key := key.strip().removeprefix("values.")) or not _listed(values):
            raise click.BadParameter("write it as KEY=A,B,C, such as dawn_round=10,12,15")
        sweeps[key] = _listed(",".join([*sweeps.get(key, []), values]))
    return sweeps


class _TakingHouses(click.Command):
    """`--house` stays declared as it was released, with one value. This collects them all."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        houses = click.Command(None, params=[click.Option(["--house", "houses"], multiple=True)])
        given = houses.make_context(
            None, list(args), ignore_unknown_options=True, resilient_parsing=True
        )
        ctx.params["houses"] = given.params["houses"] or ()
        return super().parse_args(ctx, args)


@click.command("playtest", cls=_TakingHouses)
@click.argument("target", metavar="GAME")
@click.option(
    "--games",
    metavar="N",
    type=click.IntRange(1, MOST_GAMES),
    default=Request.games,
    show_default=True,
    help="How many games, and how many more for each value of a sweep.",
)
@click.option(
    "--seed",
    metavar="N",
    type=click.IntRange(0, MOST_SEED),
    default=Request.seed,
    show_default=True,
    help="The same seed gives the same games.",
)
@click.option("--players", metavar="N", type=click.IntRange(1), help="How many play.  [default: 2]")
@click.option(
    "--bots",
    metavar="STYLE[,STYLE]",
    default="",
    help="One style against itself, or several against each other.  [default: the sensible ones]",
)
@click.option(
    "--house",
    metavar="NAME|FILE",
    expose_value=False,
    help="Play in this house, and compare it with the rest. Repeat it to match houses.",
)
@click.option(
    "--sweep",
    "sweeps",
    metavar="KEY=A,B,C",
    multiple=True,
    callback=_sweeps,
    help="Compare settings of a value, variants (variant=A,B) or counts of a tile (tiles.sun=2,4).",
)
@options.variant
@options.overrides
@click.option(
    "--records",
    metavar="N",
    type=click.IntRange(0),
    default=0,
    help="Save the first N games as records.",
)
@click.option("--no-report", is_flag=True, help="Write no HTML report.")
@options.workers
@options.own_lang(
    "The language of the report and the messages.  [default: all, with messages in yours]", "all"
)
@options.out
@options.as_json
def command(
    target: str,
    games: int,
    seed: int,
    players: int | None,
    bots: str,
    houses: tuple[str, ...],
    sweeps: dict[str, list[str]],
    variant: str | None,
    overrides: dict[str, str],
    records: int,
    no_report: bool,
    workers: int | None,
    lang: str | None,
    out: Path,
    as_json: bool,
) -> None:
    """Let bots play GAME many times, and report who wins, how, and how long it takes.

    GAME is a bundled game, a game folder, or a house or setup file.
    """
    with reporting(lang, as_json) as report:
        opened = open_target(target, overrides=overrides, variant=variant)
        kind = opened.document.kind if opened.document else None
        arenas = [*dict.fromkeys((target, *houses) if kind else houses)]
        request = Request(games, seed, players, _listed(bots.lower()), arenas, sweeps, kind)
        plan = make_plan(opened.game, opened.rules, request, report.findings)
        study = run_plan(plan, workers, report.progress)
        report.extra |= summary.as_json(study, report.lang)
        report.say(summary.as_text(study, report.lang))
        languages = () if no_report else [lang] if lang in LANGUAGES else LANGUAGES
        flags = check_flags(opened.game)
        report.files += save(study, out, languages, records, flags, report.progress)

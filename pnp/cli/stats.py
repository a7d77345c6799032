"""`pnp stats`."""

from collections.abc import Iterator
from typing import Any

import click

from pnp.cli import options
from pnp.cli.terminal import reporting
from pnp.core.diagnostics import Catalogue
from pnp.manifest.names import GameNames
from pnp.manifest.selection import Selection, selectable
from pnp.manifest.stats import Stats, stats_of
from pnp.pipeline.targets import open_target

messages = Catalogue(__file__, "stats.toml")

_BAR = 30
_LABEL = 24


@click.command("stats")
@click.argument("target", default=".")
@options.only("Just these components or items, or the items that pass a test such as `cost>=3`.")
@click.option(
    "--by",
    metavar="FIELD[,FIELD]",
    multiple=True,
    callback=options.comma_separated,
    help="Count by these fields.  [default: those with few values]",
)
@click.option("--where", metavar="EXPRESSION", help="The pieces that match: `item.cost <= 2`.")
@click.option(
    "--draw",
    metavar="N",
    type=click.IntRange(min=0),
    help="The odds of finding them among N pieces drawn at random.",
)
@options.game_lang("The language of the values and of the messages.  [default: yours]")
@options.variant
@options.overrides
@options.game
@options.sheet
@options.as_json
def command(
    target: str,
    only: tuple[str, ...],
    by: tuple[str, ...],
    where: str | None,
    draw: int | None,
    lang: str | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Count the pieces of TARGET, a game, a table or a setup, and give the odds of a draw."""
    with reporting(lang, as_json) as report:
        opened, selection = open_target(target, **choices), Selection(only)
        game, parts = opened.game, opened.components(opened.game)
        if not parts:
            raise messages.error("bad-stats", name=target)
        selection.refuse_unknown(selectable(game), parts)
        spoken = next((c for c in (lang, report.lang) if c in game.languages), game.languages[0])
        found = stats_of(GameNames(game, spoken), selection.of_components(parts), by, where, draw)
        report.extra["stats"] = [stats.as_json() for stats in found]
        report.say("\n\n".join("\n".join(_lines(each, where, report.lang)) for each in found))


def _lines(stats: Stats, where: str | None, lang: str) -> Iterator[str]:
    def say(key: str, **values: object) -> str:
        return messages.text(key, **values)[lang]

    part, total = stats.component, stats.component.total
    yield say("pieces", name=part.name, total=total)
    for name, counts in stats.by.items():
        mean = stats.means.get(name)
        yield f"\n  {name if mean is None else say('mean', name=name, mean=mean)}"
        labels = [" ".join(value.split()) or say("blank") for value in counts]
        width, most = min(max(map(len, labels), default=0), _LABEL), max(counts.values(), default=1)
        for label, count in zip(labels, counts.values(), strict=True):
            share = say("share", share=100 * count / total)
            yield f"    {label:<{width}} {count:>5} {share:>7}  {_bar(count / most)}"
    if stats.matching is not None:
        share = say("share", share=100 * stats.matching / (total or 1))
        yield f"\n  {say('matching', where=where, matching=stats.matching, share=share)}"
    if stats.odds and stats.at_least:
        yield f"  {say('draw.own' if part.players else 'draw', draw=len(stats.odds) - 1)}"
        yield f"    {'':>4} {say('exactly'):>12} {say('at-least'):>10}"
        for k, (exactly, at_least) in enumerate(zip(stats.odds, stats.at_least, strict=True)):
            if exactly:
                one, more = (say("chance", share=100 * each) for each in (exactly, at_least))
                yield f"    {k:>4} {one:>12} {more:>10}  {_bar(exactly / max(stats.odds))}"


def _bar(share: float) -> str:
    return "█" * round(share * _BAR)

"""`pnp check`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import pnp
from pnp.cli import options
from pnp.cli.source_flags import source_flags
from pnp.cli.terminal import Report, messages, reporting
from pnp.pipeline.targets import judging_game, origin
from pnp.ruleset import AnswersQuestions, every_rule_set

_QUESTIONS = {
    question.flag: (name, question)
    for name, rules in every_rule_set().items()
    if isinstance(rules, AnswersQuestions)
    for question in rules.questions
}


def _with_questions(command: Callable[..., None]) -> Callable[..., None]:
    for flag, (_, question) in _QUESTIONS.items():
        option = click.option(f"--{flag}", flag, metavar=question.example, help=question.help)
        command = option(command)
    return command


@click.command("check")
@click.argument("targets", metavar="[TARGET]...", nargs=-1)
@_with_questions
@click.option("--strict", is_flag=True, help="Count warnings as errors.")
@options.game_lang("The language of the messages.  [default: yours]")
@options.variant
@options.overrides
@options.game
@options.sheet
@source_flags
@options.as_json
def command(targets: tuple[str, ...], as_json: bool, **choices: Any) -> None:
    """Check games, houses, setups and game records.

    A TARGET is a bundled game, a game's folder, a YAML file or a table. With none: the game in
    this folder, else both bundled games.
    """
    asked = {flag: text for flag in _QUESTIONS if (text := choices.pop(flag)) is not None}
    if asked and targets:
        flag = next(iter(asked))
        example = _QUESTIONS[flag][1].example
        raise click.UsageError(f"--{flag} takes one value, such as {example}, and no TARGET")
    with reporting(choices["lang"], as_json) as report:
        for flag, text in asked.items():
            _answer(flag, text, choices, report)
        if not asked:
            result = pnp.check(*targets, progress=report.progress, **choices)
            report.take(result)
            if not result.diagnostics:
                report.say(messages.text("all-well"))


def _answer(flag: str, text: str, choices: dict[str, Any], report: Report) -> None:
    rules_name, question = _QUESTIONS[flag]
    game = judging_game(
        rules_name, Path(), choices["game"], choices["overrides"], choices["variant"]
    )
    found, verdict = question.answer(game, text)
    result = pnp.Result(tuple(found), notes=(question.judged_by.fill(game=origin(game)),))
    report.take(result)
    if result.ok:
        report.say(verdict)

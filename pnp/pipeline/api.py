"""The three things that a program can ask of pnp: load a game, check it, build it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pnp.calibration.corrections import apply_printer
from pnp.core.options import Options
from pnp.core.results import Progress, Result, unwatched
from pnp.export.formats import FORMATS
from pnp.manifest.game import Game
from pnp.pipeline import messages
from pnp.pipeline.idle_flags import idle_flags
from pnp.pipeline.run import Pipeline
from pnp.pipeline.side_by_side import made_side_by_side
from pnp.pipeline.targets import open_target


def load(
    target: str | Path, overrides: Mapping[str, object] | None = None, variant: str | None = None
) -> Game:
    """A bundled game, a folder or a table, as a Game. Raises InputError if it can't be read."""
    return open_target(target, overrides=_as_typed(overrides), variant=variant).game


def check(*targets: str | Path, progress: Progress = unwatched, **options: Any) -> Result:
    """Everything that is wrong with the targets. `options` are the fields of `Options`."""
    run = Pipeline(_options(options), progress)
    run.inspect(targets)
    return run.result()


def build(
    *targets: str | Path, progress: Progress = unwatched, processes: int = 1, **options: Any
) -> Result:
    """Check the targets, and write their files unless there is an error.

    Several `processes` build languages side by side. The calling script then needs a main guard.
    """
    run, printer = Pipeline(given := _options(options), progress), None
    if FORMATS[run.options.format].is_on_paper:
        with run.findings.collect():
            run.options, printer = apply_printer(run.options)
    if made := made_side_by_side(run, given, targets, processes):
        run.write(made)
    else:
        editions = run.check(targets)
        if run.result().ok:
            run.findings.add(*idle_flags(given, editions))
            run.write(map(run.made, editions))
    run.write_pictures()
    if printer and any(file.kind != "rulebook" for file in run.files):
        run.notes.append(messages.text("corrected", printer=printer))
    if run.files and (overrides := run.options.overrides):
        run.notes.append(
            messages.text("overridden", values=[f"{k}={v}" for k, v in overrides.items()])
        )
    return run.result()


def _options(given: dict[str, Any]) -> Options:
    if given.get("format", Options.format) not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}")
    only = given.get("only", ())
    tidied: dict[str, Any] = {
        "out": Path(given.get("out", Options.out)),
        "only": (only,) if isinstance(only, str) else tuple(only),
        "overrides": _as_typed(given.get("overrides")),
    }
    if given.get("shop") and given.get("format", Options.format) == "pdf":
        tidied["format"] = "shop"
    if isinstance(given.get("per_sheet"), list):
        tidied["per_sheet"] = tuple(given["per_sheet"])
    return Options(**given | tidied)


def _as_typed(overrides: Mapping[str, object] | None) -> dict[str, str]:
    return {name: str(value) for name, value in (overrides or {}).items()}

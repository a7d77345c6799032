"""`pnp new`."""

import re
from pathlib import Path
from typing import Any

import click

from pnp.bundle import STARTER
from pnp.cli import options
from pnp.cli.source_flags import source_flags
from pnp.cli.terminal import messages, reporting
from pnp.core import diagnostics
from pnp.core.changed_files import snapshot
from pnp.core.diagnostics import Findings
from pnp.core.files import Staging, slug, writing
from pnp.core.options import Options
from pnp.core.results import File, Result
from pnp.pipeline.loose_files import save_as_game
from pnp.pipeline.targets import open_target


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "source",
    metavar="GAME",
    help="Copy this game, table, PDF or folder of pictures, to edit it.",
)
@source_flags
@options.own_lang("The language of the messages.  [default: yours]")
@options.as_json
def command(
    folder: Path, source: str | None, lang: str | None, as_json: bool, **flags: Any
) -> None:
    """Start a game folder: a small game that teaches by its comments, or a copy of another.

    These starters show more: --from card-game, --from playing-cards and --from hex-map.
    """
    with reporting(lang, as_json) as report, writing(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise diagnostics.messages.error("already-exists", path=folder)
        found = Findings()
        target = open_target(
            source or STARTER, lang=report.lang, options=Options(**flags), findings=found
        )
        found.raise_errors()
        if target.stands_alone:
            report.take(Result(tuple(found), notes=found.worded_notes))
            save_as_game(target.game, folder)
        else:
            original = target.game.folder
            root = original.root.resolve()
            with Staging() as staging:
                for file in filter(original.holds, snapshot([root], ignored=root / "output")):
                    staging.write(folder / file.relative_to(root), file.read_bytes())
        typed = folder if re.fullmatch(r"[\w./\\:-]+", str(folder)) else f'"{folder}"'
        note = messages.text("started", folder=typed)
        name = slug(folder.resolve().name)
        report.files.append(File(folder / "game.yaml", "game", name, report.lang, note=note))

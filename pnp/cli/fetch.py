"""`pnp fetch`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from pnp import manifest
from pnp.cli import options
from pnp.cli.terminal import reporting
from pnp.core.diagnostics import some
from pnp.core.files import Staging, slug
from pnp.core.language import Text
from pnp.core.results import File
from pnp.manifest.document import read_document
from pnp.manifest.loader import manifest_in
from pnp.pipeline.fetch import Changes, fetch_tables, messages

_MOST_LINES = 40


@click.command("fetch")
@click.argument("game", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option(
    "--allow", metavar="HOST", multiple=True, help="Trust this server, besides Google Sheets."
)
@click.option("--dry-run", is_flag=True, help="Say what would change, and save nothing.")
@options.own_lang("The language of the messages.  [default: yours]")
@options.as_json
def command(
    game: Path, allow: tuple[str, ...], dry_run: bool, lang: str | None, as_json: bool
) -> None:
    """Download a game's published tables into its folder, and say what changed."""
    with reporting(lang, as_json) as report:
        if not (path := game if game.is_file() else manifest_in(game)):
            raise manifest.messages.error("no-manifest", folder=game)
        contents, changes = fetch_tables(read_document(path), allow)
        name = slug(path.resolve().parent.name)
        with Staging() as staging:
            for file, content in contents.items():
                if not dry_run and not (file.is_file() and file.read_bytes() == content):
                    staging.write(file, content)
                    report.files.append(File(file, "table", name, report.lang))
        report.extra["tables"] = [asdict(each) | {"file": str(each.file)} for each in changes]
        for each in changes:
            report.say(_worded(each, report.lang))
        if dry_run:
            report.say(messages.text("dry-run"))


def _worded(changes: Changes, lang: str) -> str:
    lines = [] if changes.is_new else list(_lines(changes, lang))
    counts = {name: len(getattr(changes, name)) for name in ("added", "removed", "changed")}
    key = "new" if changes.is_new else "differs" if lines else "same"
    heading = messages.text(key, file=changes.file.name, **counts)
    shown = [heading, *some(lines, _MOST_LINES)]
    return "\n  ".join(line[lang] if isinstance(line, Text) else str(line) for line in shown)


def _lines(changes: Changes, lang: str) -> Iterator[str]:
    for sign, headings in ("+", changes.columns_added), ("-", changes.columns_removed):
        yield from (f"{sign} {messages.text('column', name=name)[lang]}" for name in headings)
    yield from (f"+ {label}" for label in changes.added)
    yield from (f"- {label}" for label in changes.removed)
    for label, cells in changes.changed.items():
        for heading, (before, after) in cells.items():
            yield " ".join(f"~ {label}, {heading}: “{before}” -> “{after}”".split())

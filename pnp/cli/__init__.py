"""The command line. Each command is a module, imported only when it is run."""

import codecs
import io
import signal
import sys
import threading
from pkgutil import resolve_name

import click

from pnp.cli.help import localise
from pnp.core.commands import added_commands
from pnp.core.diagnostics import nearest
from pnp.core.garbage_collector import collect_less_often

_ON_GAMES = {
    "build": "Make the PDFs of components, boards and rulebooks.",
    "rulebook": "Make the rulebooks alone.",
    "check": "Check games, houses, setups and game records.",
    "stats": "Count pieces by any field, and give the odds of a draw.",
    "fetch": "Download a game's published tables.",
    "new": "Start a game folder.",
    "deal": "Write a random legal setup.",
}
_TOOLS = {
    "playtest": "Let bots play a game many times, and report.",
    "calibrate": "Measure a printer, so that backs land behind their fronts.",
    "studio": "Preview games and draw houses in the browser.",
    "schema": "Print the JSON Schema of the YAML files, for editors.",
}

_LOOK_ALIKES = str.maketrans("’‘“”«»–—−×·█", '\'\'""""---x-#') | {ord("…"): "..."}


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """What a console shows for characters that it lacks: a look-alike, else an escape."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_LOOK_ALIKES)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _summaries() -> dict[str, str]:
    added = {name: each.summary for name, each in added_commands().items() if name not in _ON_GAMES}
    return _ON_GAMES | added | _TOOLS


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_summaries())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in _ON_GAMES | _TOOLS:
            command = resolve_name(f"pnp.cli.{cmd_name}:command")
        elif added := added_commands().get(cmd_name):
            command = resolve_name(added.source)
        elif (near := nearest(cmd_name, _summaries())) and not ctx.resilient_parsing:
            ctx.fail(f"No such command '{cmd_name}'. Did you mean '{near}'?")
        if command:
            localise(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_summaries().items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pnp-press", prog_name="pnp")
def main() -> None:
    """Print-and-play games: cut-ready PDFs, rulebooks and a rules checker, from one manifest."""
    collect_less_often()
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # It tidies up, as Ctrl+C does.
    codecs.register_error("pnp-plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Some consoles can't show every character.
            stream.reconfigure(errors="pnp-plain")


localise(main)

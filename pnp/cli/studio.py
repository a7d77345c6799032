"""`pnp studio`."""

import threading
import webbrowser
from contextlib import suppress

import click

from pnp.cli import options
from pnp.cli.terminal import reporting
from pnp.studio import messages
from pnp.studio.server import serve
from pnp.studio.workspace import open_workspace

PORT = 8642


@click.command("studio")
@click.argument("game", required=False)
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    default=PORT,
    show_default=True,
    help="The port to serve on; 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
@options.own_lang("The language that the pages start in, and of the messages.  [default: yours]")
def command(game: str | None, port: int, no_browser: bool, lang: str | None) -> None:
    """Preview games and draw houses in the browser.

    GAME is a bundled game, a game's folder, a table or a house's YAML file. With none: the game
    in this folder, else both bundled games.
    """
    with reporting(lang) as report, suppress(KeyboardInterrupt):
        workspace = open_workspace(game)

        def announce(address: str) -> None:
            report.say(messages.text("serving", address=address, folder=workspace.folder))
            if not no_browser:
                # A browser that runs in the terminal doesn't return until it is closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        serve(workspace, port, lang and report.lang, announce)

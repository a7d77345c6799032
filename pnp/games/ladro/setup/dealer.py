"""Dealing a setup file: drawing a house, setting it, and naming it so that it is found again."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from pnp.bundle import bundled_games
from pnp.core.diagnostics import Findings, InputError
from pnp.games.ladro import LADRO, messages
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.house.find_house import find_house, game_houses, read_game_house
from pnp.games.ladro.house.house import House
from pnp.games.ladro.setup.setup import Setup, deal_setup, setup_lines
from pnp.games.ladro.stock import Stock, read_stock
from pnp.games.notation import heading
from pnp.manifest.game import Game


def deal_file(game: Game, seed: int, house_name: str | None) -> str:
    """The text of a random legal setup, in the house named or in one drawn from the game's."""
    stock, chance = read_stock(game), Random(seed)
    if house_name is None:
        path, house = _draw_house(game, stock, chance)
    else:
        document = find_house(game, house_name)
        path, house = document.path, check_house(stock, document).playable()
    return setup_text(deal_setup(house, stock, chance), path)


def setup_text(setup: Setup, house_file: Path, spelt: Callable[[str], str] = str) -> str:
    lines = setup_lines(setup, lasting_name(house_file), spelt)
    return "\n".join([*heading("setup", LADRO, spelt), *lines, ""])


def _draw_house(game: Game, stock: Stock, chance: Random) -> tuple[Path, House]:
    """A variant's numbers may rule out some of the houses, and leave the others to draw from."""
    paths = list(game_houses(game).values())
    if not paths:
        raise messages.error("unknown-house.none")
    refusals = Findings()
    for path in chance.sample(paths, len(paths)):
        with refusals.collect():
            return path, check_house(stock, read_game_house(game, path)).playable()
    raise InputError(*refusals)


def lasting_name(path: Path) -> str:
    """A name for the house that holds wherever the setup is saved."""
    path = path.parent.resolve() / path.name
    is_bundled = any(path.parent == folder / "houses" for folder in bundled_games().values())
    return path.stem if is_bundled else path.as_posix()

"""The entries of the legend, each drawn as on the plan but smaller."""

from collections.abc import Callable, Mapping

from pnp.core.diagnostics import Catalogue
from pnp.core.units import Box
from pnp.games.ladro.board import fittings, floors_and_walls, routes
from pnp.games.ladro.board.geometry import hexagon, rectangle, shapes
from pnp.games.ladro.board.lettering import DISPLAY, one_line
from pnp.games.ladro.board.palette import INK, RED
from pnp.games.ladro.board.pen import Pen
from pnp.games.ladro.board.title_panel import Key
from pnp.games.ladro.hexgrid import Cell
from pnp.manifest.game import Game

messages = Catalogue(__file__)

SWATCH = hexagon(Cell(0, 0), 0.25)
_ROUTE_STYLE = routes.RouteStyle(RED, "none")


def word(game: Game, key: str, lang: str) -> str:
    """One of the plan's words. A game may have its own, under `labels`."""
    return one_line(game.label(key.replace(".", "-"), messages.text(key), lang))


def standard_keys(game: Game, lang: str) -> list[Key]:
    icons = {
        "wall": _wall,
        "door": _door,
        "entry": _entry,
        "exit": _exit,
        "patrol": _patrol,
        "start": _start,
        "loot": _loot,
    }
    return keys_for(game, lang, icons)


def keys_for(game: Game, lang: str, icons: Mapping[str, Callable[[Pen], None]]) -> list[Key]:
    return [
        Key(word(game, f"plan-{name}", lang), word(game, f"plan-{name}.gloss", lang), icon)
        for name, icon in icons.items()
    ]


def _wall(pen: Pen) -> None:
    floors_and_walls.hatch(pen, shapes([SWATCH]), Box.around_points(SWATCH))
    pen.stroke(shapes([SWATCH]), pen.palette.grid, 0.18)
    band = rectangle((-5, -2.6), (5, 2.6))
    floors_and_walls.draw_mass(pen.at((0, 0), zoom=0.5), [band])


def _door(pen: Pen) -> None:
    fittings.draw_door(pen.at((0, 0), -90, 0.5), 14)


def _entry(pen: Pen) -> None:
    pen.disc((0, 0), 2.6, pen.palette.badge, INK, 0.3)
    pen.write("2", (0, 1.35), DISPLAY, 3.6)


def _exit(pen: Pen) -> None:
    fittings.draw_arrow(pen.at((-1.9, 0), zoom=0.45), -3)


def _patrol(pen: Pen) -> None:
    small = pen.at((0, 0), zoom=0.7)
    routes.draw_line(small, "M-4.5 0H4.5", _ROUTE_STYLE)
    routes.draw_chevron(small, _ROUTE_STYLE)


def _start(pen: Pen) -> None:
    routes.draw_slot(pen.at((-1.1, 0), zoom=0.47), [0], _ROUTE_STYLE)


def _loot(pen: Pen) -> None:
    fittings.draw_loot(pen.at((0, 0), zoom=0.27), "safe")

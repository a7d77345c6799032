"""Things laid out in rows: the house boards in miniature, and the legal choices of loot."""

import math

import svgwrite

from pnp.core.shapes import HEX_HEIGHT
from pnp.core.units import Size, decimal, decimals
from pnp.faces.face import Drawing
from pnp.games.ladro.board import Plan, View
from pnp.games.ladro.board.geometry import CELL, hexagon, shapes
from pnp.games.ladro.board.lettering import BOLD, SMALLEST, one_line
from pnp.games.ladro.board.palette import COLOUR, INK
from pnp.games.ladro.board.pen import Pen
from pnp.games.ladro.figures.options import DiagramOptions
from pnp.games.ladro.figures.scaled_plan import address, loot_pieces
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.house.find_house import game_houses, read_game_house
from pnp.games.ladro.stock import TRAP, Token, read_stock

_COLUMNS = 3
_MOST_SHOWN = 9
_GUTTER = 3
_CAPTION = 6.5
_PROPORTION = 0.47
"""Of a miniature's height to its width."""
_MOST_CHOICES = 20
_TOKEN_PITCH = 9


def houses(request: DiagramOptions) -> Drawing:
    game, stock = request.game, read_stock(request.game)
    paths = list(game_houses(game).values())[:_MOST_SHOWN]
    across = max(request.room.width - (_COLUMNS - 1) * _GUTTER, _COLUMNS) / _COLUMNS
    down = across * _PROPORTION
    size = Size(request.room.width, max(math.ceil(len(paths) / _COLUMNS) * (down + _CAPTION), 1))
    view = View(title_panel=False, coordinates=False, room_names=False)
    parts = []
    for n, path in enumerate(paths):
        house = check_house(stock, read_game_house(game, path)).playable()
        plan = Plan(game, house, request.lang, request.ink, view)
        x, y = n % _COLUMNS * (across + _GUTTER), n // _COLUMNS * (down + _CAPTION)
        plan.svg.update({"x": x, "y": y, "width": across, "height": down})
        name = one_line(house.name[request.lang])
        parts += [plan.svg.tostring(), _caption(name, x + across / 2, y + down + 3.6, across)]
    box = decimals((0, 0, *size))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{"".join(parts)}</svg>'
    return Drawing(svg, size)


def choices(request: DiagramOptions) -> Drawing:
    """A row of tokens for each way to make up the loot total, the shortest first."""
    game, stock = request.game, read_stock(request.game)
    most = request.number("most", range(1, _MOST_CHOICES + 1), _MOST_CHOICES)
    traps: list[Token] = [TRAP] * stock.compulsory[TRAP]
    rows = [[*traps, *choice] for choice in stock.choices[:most]]
    pitch = min(_TOKEN_PITCH, request.room.width / len(rows[-1]))
    size = Size(pitch * len(rows[-1]), pitch * HEX_HEIGHT * len(rows))
    svg = svgwrite.Drawing(viewBox=decimals((0, 0, *size)), debug=False)
    page, pieces = Pen(svg, svg.add(svg.g()), COLOUR), loot_pieces(game)
    owner = game.players[:2][-1].id if game.players else ""
    token = Size(CELL, CELL * HEX_HEIGHT)
    for row, tokens in enumerate(rows):
        for column, worth in enumerate(tokens):
            centre = (column + 0.5) * pitch, (row + 0.5) * pitch * HEX_HEIGHT
            pen = page.at(centre, zoom=0.92 * pitch / CELL)
            corner = -token.width / 2, -token.height / 2
            pen.group.add(svg.image(address(pieces[worth], owner), corner, token))
            pen.stroke(shapes([hexagon(Cell(0, 0))]))
    return Drawing(svg.tostring(), size)


def _caption(text: str, x: float, y: float, room: float) -> str:
    style = {"font_family": BOLD.family, "font_weight": BOLD.weight, "font_size": 1.1 * SMALLEST}
    place = {"text_anchor": "middle", "data_max_width": decimal(room)}
    line = svgwrite.Drawing(debug=False).text(text, (x, y), fill=INK, **style | place)
    return str(line.tostring())

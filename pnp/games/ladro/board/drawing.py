"""A house as a floor plan, and what can be laid over it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import svgwrite

from pnp.core.shapes import HEX_HEIGHT, Point
from pnp.core.units import Box, Size, decimal
from pnp.faces.face import Drawing
from pnp.games.ladro import hexgrid
from pnp.games.ladro.board import fittings, floors_and_walls, geometry, routes
from pnp.games.ladro.board.garden import draw_garden
from pnp.games.ladro.board.geometry import CELL, around, gap, hexagon, scaled, shapes
from pnp.games.ladro.board.layout import MARGIN, PANEL_PAD, Layout, lay_out, seams_of
from pnp.games.ladro.board.legend import standard_keys, word
from pnp.games.ladro.board.lettering import BOLD, one_line, width
from pnp.games.ladro.board.palette import INK, RED, WHITE, palette_for
from pnp.games.ladro.board.pen import Pen
from pnp.games.ladro.board.room_names import draw_room_names
from pnp.games.ladro.board.title_panel import Key, draw_title_panel
from pnp.games.ladro.board.wall_geometry import Walls, walls_of
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import House
from pnp.manifest.game import Game


@dataclass(frozen=True)
class View:
    """How much of a house to draw. The default is the board, as it is printed."""

    crop: Collection[Cell] = ()
    """Show only the rectangle round these cells."""
    whole: Collection[Cell] = ()
    """Cells to make room for, though they may be outside the walls."""
    cell_size: float | None = None
    """In mm, instead of the game's. Draw a small figure at its real size: text stays at 7 pt."""
    title_panel: bool = True
    """The name and the legend."""
    coordinates: bool = True
    room_names: bool = True
    keys: Sequence[Key] = ()
    """More entries for the legend."""


class Plan:
    """A house drawn for one language and ink. Add overlays, then take its `drawing()`.

    The house may be faulty. Points are millimetres from the drawing's top left.
    """

    def __init__(
        self, game: Game, house: House, lang: str, ink: str = "colour", view: View | None = None
    ) -> None:
        self.house = house
        self._view = view = view or View()
        self.cell_size = view.cell_size or cell_size(game)
        self._scale = self.cell_size / CELL
        self._wall_geometry = walls_of(house)
        self._layout = layout = _layout(game, self._wall_geometry, lang, view)
        self.size: Size = layout.board.size
        self.svg = _blank(self.size)
        """The svgwrite drawing, to make the elements that `add` takes."""
        palette = palette_for(ink)
        # A plain rectangle that fills the drawing is carried on over a print shop's bleed.
        self.svg.add(self.svg.rect((0, 0), [*map(decimal, self.size)], fill=palette.paper))
        page = Pen(self.svg, self.svg.add(self.svg.g(stroke_linejoin="round")), palette)
        sheet = page.at((-layout.board.x, -layout.board.y))
        self._draw_house(sheet, game, lang)
        if view.coordinates:
            self._draw_coordinates(sheet)
        if layout.panel and layout.title_panel:
            if gap(layout.panel, layout.garden) == 0:
                sheet.fill(_outline(layout.panel.grown(PANEL_PAD)), sheet.palette.paper, INK)
            top_left, bottom_left, *_ = layout.panel.corners
            corner = sheet.at(bottom_left, -90) if layout.is_turned else sheet.at(top_left)
            draw_title_panel(corner, layout.title_panel, one_line(game.title[lang]))
        self._over = sheet.at((0, 0), zoom=self._scale)
        self._page = page

    def centre(self, cell: Cell) -> Point:
        x, y = hexgrid.centre(cell, self.cell_size)
        return x - self._layout.board.x, y - self._layout.board.y

    def cell_at(self, point: Point) -> Cell:
        """The cell under a point of the drawing. It may be off the map."""
        x, y = point[0] + self._layout.board.x, point[1] + self._layout.board.y
        return geometry.cell_at((x / self._scale, y / self._scale))

    def tint(self, cells: Collection[Cell], colour: str, opacity: float = 0.5) -> None:
        """Colour cells, under their furniture, the grid and the patrols."""
        self._under.fill(shapes(map(hexagon, sorted(cells))), colour, opacity=round(opacity, 3))

    def outline(self, cell: Cell, colour: str = RED, dashes: str = "none") -> None:
        """Ring a cell, over everything drawn so far."""
        ring = shapes([hexagon(cell)])
        self._over.stroke(ring, WHITE, 3.8)
        self._over.stroke(ring, colour, 2.2, stroke_dasharray=dashes)

    def mark(self, cell: Cell, colour: str = RED, dashes: str = "none") -> None:
        """Point out a faulty cell: ringed, tinted, and labelled with its name."""
        self._over.fill(shapes([hexagon(cell)]), colour, opacity=0.35)
        self.outline(cell, colour, dashes)
        self.note(cell, str(cell), colour, drop=0.42)

    def note(self, cell: Cell, text: str, colour: str = INK, drop: float = 0) -> None:
        """A few letters on a tag, `drop` cell widths below the cell's centre."""
        size = max(4.4, self._over.smallest)
        x, y = geometry.centre(cell)
        tag, reach = self._over.at((x, y + drop * CELL)), width(text, BOLD, size) / 2 + 0.3 * size
        tag.fill(_outline(Box(-reach, -0.62 * size, 2 * reach, 1.24 * size)), colour, WHITE)
        tag.write(one_line(text), (0, 0.35 * size), BOLD, size, WHITE)

    def piece(self, href: str, cell: Cell, degrees: float = 0, share: float = 0.9) -> None:
        """Put a hex token on a cell, turned clockwise: `piece("piece:loot/trap", cell)`."""
        across, down = share * CELL, share * CELL * HEX_HEIGHT
        spot = self._over.at(geometry.centre(cell), degrees)
        spot.group.add(self.svg.image(href, (-across / 2, -down / 2), (across, down)))
        spot.stroke(shapes([hexagon(Cell(0, 0), share)]))

    def pen(self, cell: Cell) -> Pen:
        """A pen over everything drawn so far, with (0, 0) at a cell's centre and 20 to a cell."""
        return self._over.at(geometry.centre(cell))

    def add(self, element: Any) -> None:
        """Put an svgwrite element on top, in the drawing's millimetres."""
        self._page.group.add(element)

    def drawing(self) -> Drawing:
        return Drawing(self.svg.tostring(), self.size)

    def _draw_house(self, sheet: Pen, game: Game, lang: str) -> None:
        house, wall_geometry, layout = self.house, self._wall_geometry, self._layout
        window = scaled(layout.garden, 1 / self._scale)
        pen = sheet.within(_outline(layout.garden)).at((0, 0), zoom=self._scale)
        panel = [scaled(layout.panel.grown(PANEL_PAD), 1 / self._scale)] if layout.panel else []
        draw_garden(pen, wall_geometry, window, panel)
        sheet.stroke(_outline(layout.garden))
        if not self._view.crop:
            pen = sheet.at((0, 0), zoom=self._scale)
        floors_and_walls.draw_skirting(pen, wall_geometry)
        floors_and_walls.lay_floors(pen, house)
        self._under = pen.layer()
        floors_and_walls.draw_grid(pen, house)
        floors_and_walls.draw_walls(pen, wall_geometry)
        fittings.draw_fittings(pen, wall_geometry)
        fittings.draw_furniture(pen, house)
        routes.draw_patrols(pen, house.patrols)
        fittings.draw_signs(pen, wall_geometry, word(game, "plan-ap", lang))
        floors_and_walls.draw_dots(pen, house)
        if self._view.room_names:
            seams = [scaled(seam, 1 / self._scale) for seam in seams_of(layout.board)]
            draw_room_names(pen, house, lang, window, seams)

    def _draw_coordinates(self, sheet: Pen) -> None:
        """A letter stands over the strip that its column's cells share, as they zigzag."""
        garden, size = self._layout.garden, 2.7
        arrows = [
            scaled(around(geometry.centre(cell), 11), self._scale) for cell in self.house.exits
        ]
        labels = []
        for column, letter in enumerate(ascii_uppercase[: self.house.columns]):
            x = (column + 0.25) * self.cell_size
            if garden.x <= x <= garden.right:
                labels += [(letter, x, garden.y - 2), (letter, x, garden.bottom + 2)]
        for row in range(self.house.rows):
            y = hexgrid.centre(Cell(row, 0), self.cell_size)[1]
            if garden.y <= y <= garden.bottom:
                labels += [(str(row + 1), garden.x - 2, y), (str(row + 1), garden.right + 2, y)]
        for text, x, y in labels:
            if self._view.crop or all(gap(around((x, y), 1), arrow) > 0 for arrow in arrows):
                sheet.write(text, (x, y + 0.35 * size), BOLD, size)


def board_size(game: Game, house: House, lang: str, view: View | None = None) -> Size:
    """How large the printed board is, or another view of it, without drawing it."""
    return _layout(game, walls_of(house), lang, view or View()).board.size


def _layout(game: Game, wall_geometry: Walls, lang: str, view: View) -> Layout:
    house, scale = wall_geometry.house, (view.cell_size or cell_size(game)) / CELL
    # Walls need a strip of garden, and the token on an opening needs a little more.
    built = [
        *(box.grown(4.5) for box in wall_geometry.footprint),
        *(around(geometry.centre(cell), 7.5) for cell in house.openings),
        *(Box.around_points(hexagon(cell)) for cell in view.whole),
    ]
    shown = (
        [Box.around_points(hexagon(cell)) for cell in view.crop] or built or [around((0, 0), CELL)]
    )
    tight = scaled(Box.around_points(corner for box in shown for corner in box.corners), scale)
    if not view.title_panel:
        return Layout(tight.grown(MARGIN if view.coordinates else 0.2), tight)
    name = one_line(house.name[lang])
    covered = [tight] if view.crop else [scaled(box, scale) for box in built]
    return lay_out(tight, covered, name, [*standard_keys(game, lang), *view.keys])


def cell_size(game: Game) -> float:
    """The manifest's `cell_size`, in millimetres."""
    size = game.values.get("cell_size")
    return size if isinstance(size, float) and size >= 1 else game.whole_number("cell_size", 1)


def _blank(size: Size) -> svgwrite.Drawing:
    across, down = (decimal(side) for side in size)
    return svgwrite.Drawing(
        size=(f"{across}mm", f"{down}mm"), viewBox=f"0 0 {across} {down}", debug=False
    )


def _outline(box: Box) -> str:
    return shapes([geometry.rectangle(box.corners[0], box.corners[3])])

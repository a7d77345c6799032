"""Drawing the fabric of a house: its floors, the grid over them, and its walls."""

import random
from collections.abc import Callable, Iterator, Sequence

from pnp.core.shapes import Point
from pnp.core.units import Box
from pnp.games.ladro.board.geometry import (
    CELL,
    SIDE,
    Polygon,
    ahead,
    centre,
    hexagon,
    shapes,
    slants,
    strokes,
)
from pnp.games.ladro.board.palette import INK
from pnp.games.ladro.board.pen import LINE, Pen
from pnp.games.ladro.board.wall_geometry import LEFT, Walls
from pnp.games.ladro.hexgrid import Cell, neighbours, regions
from pnp.games.ladro.house.house import House, Kind

_ORNAMENTS = ("palm", "armchair", "lamp")


def rooms_of(house: House) -> list[list[Cell]]:
    """The floor and its furniture, in the parts that walls and doors divide it into."""
    return regions(house.cells_of(Kind.FLOOR, Kind.LOOT))


def lay_floors(pen: Pen, house: House) -> None:
    """Give each room a floor of its own, the largest first, and each doorway its threshold."""
    for number, room in enumerate(sorted(rooms_of(house), key=len, reverse=True)):
        outline = shapes(map(hexagon, room))
        ground, figure, texture = _FLOORS[number % len(_FLOORS)]
        if pen.palette.is_low:
            pen.fill(outline, pen.palette.paper)
        else:
            # The edge in the same colour closes the hairlines between cells.
            pen.fill(outline, ground, ground)
            box = Box.around_points(corner for cell in room for corner in hexagon(cell))
            texture(pen.within(outline), box, figure)
    pen.fill(shapes(map(hexagon, house.doors)), pen.palette.threshold)
    pen.fill(shapes(map(hexagon, house.openings)), pen.palette.stone)


def draw_grid(pen: Pen, house: House) -> None:
    cells = house.cells_of(Kind.FLOOR, Kind.LOOT, Kind.DOOR, Kind.ENTRY, Kind.EXIT)
    gridded = set(cells)
    edges = (
        (hexagon(cell)[side], hexagon(cell)[(side + 1) % 6])
        for cell in cells
        for side, neighbour in enumerate(neighbours(cell))
        if neighbour > cell or neighbour not in gridded
    )
    pen.stroke(strokes(edges), pen.palette.grid, 0.2)


def draw_dots(pen: Pen, house: House) -> None:
    """The centres, for the ruler that settles what a sentinel sees."""
    for cell in sorted((*house.walkable, *house.openings)):
        pen.disc(centre(cell), 0.65, INK)


def hatch(pen: Pen, outline: str, box: Box) -> None:
    """Shade the skirting."""
    pitch = 2.6 if pen.palette.is_low else 1.6
    pen.fill(outline, pen.palette.skirting, pen.palette.skirting, stroke_width=0.1)
    pen.within(outline).stroke(strokes(slants(box, pitch)), pen.palette.hatching, 0.14)


def draw_skirting(pen: Pen, wall_geometry: Walls) -> None:
    if wall_geometry.skirting:
        box = Box.around_points(corner for wedge in wall_geometry.skirting for corner in wedge)
        hatch(pen, shapes(wall_geometry.skirting), box)


def draw_mass(pen: Pen, outline: Sequence[Polygon]) -> None:
    """A mass of wall: dark with a brass inlay, or in low ink cross-hatched."""
    palette, mass = pen.palette, shapes(outline)
    box = Box.around_points(corner for ring in outline for corner in ring)
    pen.fill(mass, palette.wall)
    inside = pen.within(mass)
    if palette.is_low:
        inside.stroke(strokes(slants(box, 2.6) + slants(box, 2.6, lean=-1)), palette.hatching, 0.14)
    else:
        inside.stroke(strokes(slants(box, 1.6, lean=-1)), palette.coursing, 0.3)
        # A wide stroke along the faces, all but hidden by a narrower one, leaves a line within.
        inside.stroke(mass, palette.inlay, 3.5)
        inside.stroke(mass, palette.wall, 3)
    pen.stroke(mass, INK, 1.7 * LINE)


def draw_walls(pen: Pen, wall_geometry: Walls) -> None:
    if wall_geometry.pieces:
        draw_mass(pen, wall_geometry.outline)
    for cell, half in wall_geometry.niches:
        x, y = centre(cell)
        ornament = _ORNAMENTS[(cell.row * 2 // 3 + cell.column) % len(_ORNAMENTS)]
        size = 9.6 if ornament == "palm" else 8.8
        pen.stamp(ornament, (x + half.sign * 5.1, y), size, 180 if half is LEFT else 0)


def _lattice(box: Box, across: float, down: float) -> Iterator[tuple[int, int, Point]]:
    """The columns, rows and points of a grid that covers `box`."""
    for row in range(int(box.y // down), int(box.bottom // down) + 2):
        for column in range(int(box.x // across), int(box.right // across) + 2):
            yield column, row, (column * across, row * down)


def _chequers(pen: Pen, box: Box, colour: str) -> None:
    reach = CELL / 4
    tiles = (
        [ahead(point, degrees, reach) for degrees in range(0, 360, 90)]
        for *_, point in _lattice(box, 2 * reach, 2 * reach)
    )
    pen.fill(shapes(tiles), colour)


def _boards(pen: Pen, box: Box, colour: str) -> None:
    breadth = SIDE / 4
    lines = []
    for column, row, (x, y) in _lattice(box, CELL / 4, breadth):
        if column == box.x // (CELL / 4):
            lines.append([(box.x, y), (box.right, y)])
        if (column + 2 * row) % 5 == 0:
            lines.append([(x + 1, y), (x + 1, y + breadth)])
    pen.stroke(strokes(lines), colour, 0.22)


def _herringbone(pen: Pen, box: Box, colour: str) -> None:
    unit = 1.8
    joints = []
    for column, _, (x, y) in _lattice(box.grown(4 * unit), 3 * unit, 2 * unit):
        start, end = (1, -3) if column % 2 else (0, 4)
        joints.append([(x, y + start * unit), (x + 4 * unit, y + end * unit)])
    pen.stroke(strokes(joints), colour, 0.22)


def _terrazzo(pen: Pen, box: Box, colour: str) -> None:
    chance = random.Random(1).uniform
    chips = []
    for *_, (x, y) in _lattice(box, 3.6, 3.6):
        chip, turn = (x + chance(-1.3, 1.3), y + chance(-1.3, 1.3)), chance(0, 90)
        chips.append([ahead(chip, turn + side, chance(0.3, 1.1)) for side in range(0, 360, 90)])
    pen.fill(shapes(chips), colour)


def _starbursts(pen: Pen, box: Box, colour: str) -> None:
    rays = (
        [ahead(point, degrees, reach), ahead(point, degrees, -reach)]
        for column, row, point in _lattice(box, CELL / 4, SIDE / 2)
        if (column + row) % 2
        for degrees, reach in ((0, 1.5), (90, 2), (45, 0.9), (135, 0.9))
    )
    pen.stroke(strokes(rays), colour, 0.28)


def _tiles(pen: Pen, box: Box, colour: str) -> None:
    pen.stroke(strokes(slants(box, CELL / 3) + slants(box, CELL / 3, lean=-1)), colour, 0.25)


_FLOORS: tuple[tuple[str, str, Callable[[Pen, Box, str], None]], ...] = (
    ("#faf3e0", "#f1e6cb", _chequers),
    ("#f3dfb4", "#e4c992", _herringbone),
    ("#dfeae0", "#c3d8cf", _starbursts),
    ("#f7e0cf", "#ecc8b1", _terrazzo),
    ("#f1e2c0", "#e0cb9e", _boards),
    ("#e6e8ec", "#cfd4df", _tiles),
)

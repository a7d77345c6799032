"""Lettering each room's name where it is in nobody's way."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.core.paths import between
from pnp.core.units import Box
from pnp.games.ladro.board.geometry import (
    CELL,
    SIDE,
    ahead,
    around,
    cell_at,
    centre,
    gap,
    touching,
)
from pnp.games.ladro.board.lettering import SPACED, one_line, width, wrap
from pnp.games.ladro.board.pen import Pen
from pnp.games.ladro.board.routes import lanes
from pnp.games.ladro.hexgrid import Cell, steps_from
from pnp.games.ladro.house.house import House

_SIZE = 3.1
_LEADING = 1.25
_COLOUR = "#4a4038"
_REACH = 2
"""How many cells a name may stray from its own."""


class Label(NamedTuple):
    lines: Sequence[str]
    size: float
    box: Box


def draw_room_names(pen: Pen, house: House, lang: str, window: Box, seams: Sequence[Box]) -> None:
    """Letter the names that fall wholly inside `window`, off the `seams` if they can be."""
    taken = [*_in_the_way(house), *seams]
    for cell, name in house.rooms.items():
        if not (text := one_line(name[lang]).upper()):
            continue
        label = _best(text, cell, house, taken, pen.smallest)
        taken.append(label.box.grown(1))
        if all(gap(around(corner, 0), window) == 0 for corner in label.box.corners):
            for number, line in enumerate(label.lines):
                baseline = label.box.y + label.size * (0.98 + _LEADING * number)
                pen.write(line, (label.box.centre[0], baseline), SPACED, label.size, _COLOUR)


def _in_the_way(house: House) -> list[Box]:
    """Boxes round the dots, the patrols, and the start slots with their arrows."""
    lines = [
        around(between(*leg, eighth / 8), 3.4 if eighth == 4 else 2.4)
        for legs in lanes(house.patrols)
        for leg in legs
        for eighth in range(9)
    ]
    dots = [around(centre(cell), 1.3) for cell in house.floor]
    arrows = [
        around(ahead(centre(cell), patrol.facing(cell, way).degrees, 7.5), 3.5)
        for patrol in house.patrols
        for cell, ways in patrol.starts.items()
        for way in ways
    ]
    stops = [
        around(centre(patrol.route[end]), 4)
        for patrol in house.patrols
        if patrol.route and not patrol.is_loop
        for end in (0, -1)
    ]
    return [*lines, *dots, *arrows, *stops, *(around(centre(cell), 5.5) for cell in house.slots)]


def _best(text: str, cell: Cell, house: House, taken: list[Box], smallest: float) -> Label:
    room = steps_from([cell], house.floor, _REACH + 3)
    home = centre(cell)
    near = [box for box in taken if gap(box, around(home, 0)) < (_REACH + 3) * CELL]

    def awkwardness(label: Label) -> float:
        """The cost of a label's shape and place, before anything in its way is counted."""
        return math.dist(label.box.centre, home) / 4 + 4 * len(label.lines) - 12 * label.size

    def clashes(label: Label) -> float:
        box = label.box.grown(0.5)
        count = math.ceil(box.width / 4)
        edge = [
            (box.x + box.width * step / count, y)
            for step in range(count + 1)
            for y in (box.y, box.bottom)
        ]
        off_floor = sum(cell_at(point) not in room for point in edge)
        return 40 * off_floor + 15 * touching(label.box, near)

    spots = [spot for spot, steps in room.items() if steps <= _REACH]
    labels = sorted(_choices(text, spots, smallest), key=awkwardness)
    best, least = labels[0], math.inf
    for label in labels:
        if awkwardness(label) >= least:
            break
        if (cost := awkwardness(label) + clashes(label)) < least:
            best, least = label, cost
    return best


def _choices(text: str, cells: Sequence[Cell], smallest: float) -> Iterator[Label]:
    """The name in each shape, at each spot between the dots of `cells`."""
    for size in sorted({max(_SIZE, smallest), smallest}):
        for lines in dict.fromkeys(
            tuple(wrap(text, SPACED, size, cells_wide * CELL))
            for cells_wide in (3.5, 2.2, 1.4, 0.8)
        ):
            across = max(width(line, SPACED, size) for line in lines)
            down = size * _LEADING * len(lines)
            for x, y in map(centre, cells):
                for aside in (0, CELL / 2, -CELL / 4, CELL / 4):
                    for drop in (0.75 * SIDE, 0.4 * SIDE, -0.4 * SIDE, -0.75 * SIDE):
                        corner = x + aside - across / 2, y + drop - down / 2
                        yield Label(lines, size, Box(*corner, across, down))

"""The walls of a house: rooms of different sizes off a hall, round a court, or in a keep."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import product
from random import Random

from pnp.games.ladro.hexgrid import Cell, Direction, distance, neighbours, regions
from pnp.games.ladro.house.house import House, Kind

Room = frozenset[Cell]

_SMALLEST_ROOM = 6
_NARROWEST = 3
_SMALL = 150
"""A plan of fewer cells is a small house's."""


class UnfitError(Exception):
    """This attempt at a house leads nowhere, and another should be made."""


@dataclass
class FloorPlan:
    """Every cell of `built` that is in no room is a wall."""

    style: str
    """Which names suit it: a table of `names.toml`."""
    rows: int
    columns: int
    built: Room
    rooms: list[Room]
    hall: Room = frozenset()
    """The one of `rooms` that leads to the others, if any does."""
    kept: list[Room] = field(default_factory=list)
    """Those of `rooms` that come furnished from another house."""

    @property
    def new_rooms(self) -> list[Room]:
        return [room for room in self.rooms if room not in self.kept]


def block(rows: Iterable[int], columns: Iterable[int]) -> Room:
    return frozenset(Cell(*place) for place in product(rows, columns))


def walled(cells: Iterable[Cell]) -> Room:
    """The cells with a square-cornered wall round them."""
    steps = list(product((-1, 0, 1), repeat=2))
    return frozenset(Cell(row + down, at + across) for row, at in cells for down, across in steps)


def around(cells: Iterable[Cell]) -> Room:
    """The cells and their neighbours."""
    return frozenset(near for cell in cells for near in (cell, *neighbours(cell)))


def styles_for(columns: int, rows: int) -> tuple[str, ...]:
    if columns >= 18 and rows >= 13:
        return "hall", "hall", "wings", "court", "court", "keep"
    return ("hall", "gallery", "suite") if columns * rows < _SMALL else ("hall", "gallery")


def draw_plan(style: str, columns: int, rows: int, chance: Random) -> FloorPlan:
    """A plan of at most that size, in one of the styles for it."""
    if style == "keep":
        return _keep(chance)
    columns -= chance.choice((0, 0, 1, 2)) if columns >= 18 else 0
    if style == "court":
        plan = _round_a_court(columns, rows, chance)
    else:
        plan = _off_a_hall(columns, rows, style, chance)
    walls = plan.built.difference(*plan.rooms)
    is_thick = any(block((row, row + 1), (at, at + 1)) <= walls for row, at in walls)
    is_quartered = len(plan.rooms) == 4 and any(
        block([row], range(columns)) | block(range(rows), [at]) <= walls
        for row, at in block(range(1, rows - 1), range(1, columns - 1))
    )
    if is_thick or is_quartered:
        raise UnfitError
    is_long = columns > rows and rows % 4 == 1
    return _with_bays(plan, chance) if is_long and chance.random() < 0.45 else plan


def redraw_plan(house: House, kept: list[Room], chance: Random) -> FloorPlan:
    """The same outer walls and the `kept` rooms, with the rest divided afresh."""
    plan = plan_of(house, kept)
    rest = _within(plan.built) - around(cell for room in kept for cell in room)
    rooms = _divided(rest, chance.randint(14, 30), chance)
    return replace(plan, rooms=kept + [room for room in rooms if len(room) >= _SMALLEST_ROOM])


def plan_of(house: House, kept: list[Room]) -> FloorPlan:
    """A house's own walls."""
    built = frozenset(house.cells).difference(house.cells_of(Kind.OUTSIDE))
    return FloorPlan("hall", house.rows, house.columns, built, rooms_of(house), kept=kept)


def rooms_of(house: House) -> list[Room]:
    """The floor and its loot, in the parts that walls and doors divide it into."""
    return [frozenset(room) for room in regions((*house.floor, *house.loot))]


def _off_a_hall(columns: int, rows: int, style: str, chance: Random) -> FloorPlan:
    """A `gallery` runs along an outer wall, `wings` cross, and a `suite` has no hall at all."""
    down, across = range(1, rows - 1), range(1, columns - 1)
    is_small = rows * columns < _SMALL
    lying = block(_band(down, style, chance), _stretch(across, chance))
    upright = block(_stretch(down, chance), _band(across, style, chance))
    shapes = {"wings": lying | upright, "suite": frozenset()}
    hall = shapes.get(style, lying if chance.random() < 0.65 else upright)
    rest = block(down, across) - walled(hall)
    rooms = _divided(rest, chance.randint(10, 24) if is_small else chance.randint(15, 24), chance)
    if len(regions(hall)) > 1 or len(rooms) < 3 or not all(map(_is_roomy, rooms)):
        raise UnfitError
    corners = block((down[0], down[-1]), (across[0], across[-1]))
    fewest = (4 if is_small else 6) - bool(hall)
    for room in chance.sample(rooms, len(rooms)):
        if room & corners and len(rooms) > fewest and chance.random() < 0.4:
            rooms.remove(room)
    built = walled(hall.union(*rooms))
    rooms = [hall, *rooms] if hall else rooms
    return FloorPlan("small" if is_small else "hall", rows, columns, built, rooms, hall)


def _band(span: range, style: str, chance: Random) -> range:
    """A hall's width: with space for rooms on both sides, or against an outer wall."""
    width = chance.choice((2, 3, 3))
    middles = range(span.start + _NARROWEST + 1, span.stop - _NARROWEST - width)
    sides = (span.start, span.stop - width)
    start = chance.choice(middles if middles and style != "gallery" else sides)
    return range(start, start + width)


def _stretch(span: range, chance: Random) -> range:
    """A hall's length: from wall to wall, or stopping short of a room at one end."""
    short = chance.randint(_NARROWEST + 1, _NARROWEST + 2)
    return chance.choice((span, span, span[short:], span[:-short])) if len(span) > 9 else span


def _round_a_court(columns: int, rows: int, chance: Random) -> FloorPlan:
    """The court is closed, or open to the garden on one side."""
    left, right = chance.randint(5, 6), columns - chance.randint(5, 6)
    top, bottom = chance.choice(((5, rows - 5), (5, rows - 5), (6, rows), (5, rows), (0, rows - 6)))
    court = block(range(top, bottom), range(left, right))
    built = block(range(rows), range(columns)) - court
    inside = block(range(1, rows - 1), range(1, columns - 1)) - walled(court)
    rooms = _divided(inside, chance.randint(18, 28), chance)
    if not all(map(_is_roomy, rooms)):
        raise UnfitError
    return FloorPlan("court", rows, columns, built, rooms)


def _keep(chance: Random) -> FloorPlan:
    """Six sides, and walls that run out from a chamber in the middle."""
    west = Cell(6, chance.randint(7, 8))
    middle = (west, Cell(6, west.column + chance.randint(0, 1)))
    cells = block(range(13), range(west.column + middle[1].column + 1))
    reach = {cell: min(distance(cell, centre) for centre in middle) for cell in cells}
    built = frozenset(cell for cell in cells if reach[cell] <= west.column)
    radius = chance.choice((1, 2, 2))
    chamber = frozenset(cell for cell in cells if reach[cell] <= radius)
    ring = set(_within(built) - around(chamber))
    for side in chance.sample(list(Direction), chance.choice((5, 6, 6))):
        cell = middle[side in (Direction.E, Direction.NE, Direction.SE)]
        while cell in built:
            ring.discard(cell)
            cell = neighbours(cell)[side]
    rooms = [chamber, *map(frozenset, regions(ring))]
    return FloorPlan("keep", 13, max(cells).column + 1, built, rooms)


def _with_bays(plan: FloorPlan, chance: Random) -> FloorPlan:
    """With one end or both drawn to a point, along the diagonals."""
    last = 2 * (plan.columns - 1)
    ends = chance.choice(((0,), (last,), (0, last)))

    def is_cut(cell: Cell) -> bool:
        across = 2 * cell.column + cell.row % 2
        aside = abs(cell.row - plan.rows // 2)
        return any((end - across if end else across) < aside for end in ends)

    built = frozenset(cell for cell in plan.built if not is_cut(cell))
    inside = _within(built)
    rooms = [room & inside for room in plan.rooms]
    if min(map(len, rooms)) < _SMALLEST_ROOM:
        return plan
    return replace(plan, built=built, rooms=rooms, hall=plan.hall & inside)


def _within(built: Room) -> Room:
    return frozenset(cell for cell in built if built.issuperset(neighbours(cell)))


def _divided(cells: Room, largest: int, chance: Random) -> list[Room]:
    return [room for part in regions(cells) for room in _split(frozenset(part), largest, chance)]


def _split(room: Room, largest: int, chance: Random) -> list[Room]:
    """Cut by walls along rows and columns, the shorter first, until the parts are small enough."""
    if len(room) <= largest:
        return [room]
    rows, columns = (sorted({cell[axis] for cell in room}) for axis in (0, 1))
    lines = [block([row], columns) for row in rows[_NARROWEST:-_NARROWEST]]
    lines += [block(rows, [column]) for column in columns[_NARROWEST:-_NARROWEST]]
    for line in sorted(lines, key=lambda line: len(line & room) + 3 * chance.random()):
        parts = [frozenset(part) for part in regions(room - line)]
        if len(parts) > 1 and all(map(_is_roomy, parts)):
            return [piece for part in parts for piece in _split(part, largest, chance)]
    return [room]


def _is_roomy(room: Room) -> bool:
    """Whether it is large enough, and nowhere a mere slot between two walls."""
    return len(room) >= _SMALLEST_ROOM and all(
        (Cell(row - 1, column) in room or Cell(row + 1, column) in room)
        and (Cell(row, column - 1) in room or Cell(row, column + 1) in room)
        for row, column in room
    )

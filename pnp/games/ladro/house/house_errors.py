"""The rules that every house must be built to. Breaking one is an error."""

from collections.abc import Iterator

from pnp.games.ladro.hexgrid import Cell, nearest_cell, neighbours, regions
from pnp.games.ladro.house.faults import Flaw, cell_names, flaw, kind_name
from pnp.games.ladro.house.house import House, Kind
from pnp.games.ladro.house.house_file import Draft
from pnp.games.ladro.house.house_map import quoted
from pnp.games.ladro.stock import Stock

FEWEST_ENTRIES = 2


def layout_flaws(house: House, draft: Draft) -> list[Flaw]:
    """What is wrong at some spot of `house`, which is the draft's own or a mended copy."""
    return [
        *_open_walls(house),
        *_bad_exits(house, draft),
        *_bad_doors(house),
        *_blocked_patrols(house, draft),
        *_cut_off(house),
    ]


def count_flaws(house: House, draft: Draft, stock: Stock) -> list[Flaw]:
    """What the house has too few or too many of."""
    flaws = [
        *_entries(house, stock.numbers.action_points),
        *_count("loot-cells", house.loot, stock.loot_cells),
        *_count("door-count", house.doors, stock.doors),
    ]
    if not house.exits and not draft.listed_exits and "exits" not in draft.unread:
        flaws.append(flaw("no-exit", example=str(next(iter(house.entries), "A1"))))
    if "patrols" not in draft.unread:
        flaws += _slots(house, draft.slots, stock.sentinels)
    return flaws


def _around(cell: Cell) -> tuple[Cell, ...]:
    return (cell, *neighbours(cell))


def _open_walls(house: House) -> Iterator[Flaw]:
    outside = set(house.cells_of(Kind.OUTSIDE))
    enclosed = house.cells.keys() - outside
    bare = {
        cell for cell in (*house.walkable, *house.loot) if not enclosed.issuperset(neighbours(cell))
    }
    touched = {other for cell in bare for other in neighbours(cell) if other in outside}
    missing_walls: list[Cell] = []
    for leak in regions(bare | touched):
        inner = [cell for cell in leak if cell in bare]
        outer = [cell for cell in leak if cell in outside]
        at_edge = any(other not in house.cells for cell in inner for other in neighbours(cell))
        if not at_edge and len(outer) < len(inner):
            yield flaw("open-wall.outside", outer, leak, inner=cell_names(inner))
        elif len(inner) == 1:
            yield flaw("open-wall", inner, inner + outer)
        else:
            missing_walls += inner
    # A side left without its wall is one mistake, however many rooms it lays open.
    if missing_walls:
        yield flaw("open-wall", missing_walls)


def _bad_exits(house: House, draft: Draft) -> Iterator[Flaw]:
    for cell, place in draft.listed_exits.items():
        if cell not in house.openings:
            key = "bad-exit" if house.entries else "bad-exit.none"
            near = str(nearest_cell(cell, house.entries or [cell]))
            kind = kind_name(house.kind(cell))
            yield flaw(key, [cell], [cell], kind=kind, near=near, line=place.line)


def _bad_doors(house: House) -> Iterator[Flaw]:
    for doors in regions(house.doors):
        door = doors[0]
        floor = house.floor_beside(door)
        sides = len(regions(floor))
        if len(doors) > 1:
            yield flaw("bad-door.door", doors, doors)
        elif openings := [cell for cell in neighbours(door) if cell in house.openings]:
            cells = [door, *openings]
            yield flaw("bad-door.opening", cells, cells, opening=cell_names(openings))
        elif not floor:
            yield flaw("bad-door", doors, _around(door))
        elif sides != 2:
            variant = "three" if sides == 3 else "loose" if len(floor) > 2 else "one"
            yield flaw(f"bad-door.{variant}", doors, _around(door), floor=cell_names(floor))


def _blocked_patrols(house: House, draft: Draft) -> Iterator[Flaw]:
    for patrol in house.patrols:
        if patrol.name not in draft.patrol_places:
            continue
        who = {"patrol": quoted(patrol.name), "line": draft.patrol_places[patrol.name].line}
        if blocked := [cell for cell in patrol.route if cell not in house.walkable]:
            key = "bad-patrol" if len(blocked) > 1 else "bad-patrol.one"
            yield flaw(key, blocked, blocked[:1], kind=kind_name(house.kind(blocked[0])), **who)
        for cell in patrol.starts:
            if house.kind(cell) is Kind.DOOR:
                yield flaw("bad-start.door", [cell], [cell], **who)


def _cut_off(house: House) -> Iterator[Flaw]:
    parts = sorted(regions(house.walkable), key=len, reverse=True)
    for part in parts[1:]:
        if floor := [cell for cell in part if cell in house.floor]:
            yield flaw("unreachable", floor, _partitions(house, part))
    for cell in (*house.loot, *house.openings):
        if house.floor.isdisjoint(neighbours(cell)):
            key = "unreachable.loot" if cell in house.loot else "unreachable.opening"
            yield flaw(key, [cell], _around(cell), kind=kind_name(house.kind(cell)))


def _partitions(house: House, part: list[Cell]) -> list[Cell]:
    """The cells that stand between a part of the floor and some other part."""
    others = house.walkable.difference(part)
    border = {other for cell in part for other in neighbours(cell)} - house.walkable
    between = sorted(cell for cell in border if not others.isdisjoint(neighbours(cell)))
    return part + between if len(part) == 1 else between


def _entries(house: House, points: int) -> Iterator[Flaw]:
    dear = [cell for cell, cost in house.entries.items() if cost > points]
    if len(house.entries) < FEWEST_ENTRIES:
        yield flaw("too-few-entries" if house.entries else "too-few-entries.none", house.entries)
    elif len(house.entries) - len(dear) < FEWEST_ENTRIES:
        yield flaw("too-few-entries.dear", dear, points=points)


def _count(code: str, cells: tuple[Cell, ...], allowed: range) -> Iterator[Flaw]:
    count, least, most = len(cells), allowed.start, allowed.stop - 1
    if count < least:
        key = code if cells else f"{code}.none"
        yield flaw(key, cells, count=count, least=least, gap=least - count)
    elif count > most:
        yield flaw(f"{code}.many", cells, count=count, most=most, gap=count - most)


def _slots(house: House, count: int, least: int) -> list[Flaw]:
    if not house.patrols:
        return [flaw("bad-patrol.none")]
    if count >= least:
        return []
    free = house.floor.difference(house.slots)
    middles = (cell for patrol in house.patrols for cell in patrol.route[1:-1] if cell in free)
    example = str(next(middles, "C2"))
    key = "bad-start" if house.slots else "bad-start.none"
    return [flaw(key, house.slots, count=count, least=least, gap=least - count, example=example)]

"""The edits worth trying against each kind of finding, the smallest and likeliest first."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from pnp.games.ladro.hexgrid import (
    Cell,
    cell_named,
    distance,
    neighbours,
    regions,
    run,
    steps_from,
)
from pnp.games.ladro.house.edits import Draw, Edit, ListExit, MoveEnd, MoveName, SetSlot
from pnp.games.ladro.house.faults import Fault
from pnp.games.ladro.house.house import House, Kind, Patrol, Way
from pnp.games.ladro.house.house_warnings import BRIEF_PATROL, SHORT_DETOUR
from pnp.games.ladro.house.sketch import Sketch

Idea = tuple[Edit, ...]


class Ideas:
    def __init__(self, sketch: Sketch, house: House, fault: Fault) -> None:
        self.sketch, self.house, self.fault, self.cells = sketch, house, fault, fault.cells
        self.routes = {cell for patrol in house.patrols for cell in patrol.route}

    def __iter__(self) -> Iterator[Idea]:
        by_code: dict[str, tuple[Callable[[], Iterable[Idea]], ...]] = {
            "unknown-symbol": (self._redraw_all, self._redraw_near),
            "open-wall": (self._redraw_all, self._redraw_near),
            "bad-door": (self._redraw_near,),
            "bad-patrol": (self._redraw_near,),
            "unreachable": (self._redraw_near, self._redraw_all),
            "bad-exit": (self._unlist, self._redraw_near),
            "too-few-entries": (self._reprice, self._add_entry),
            "no-exit": (self._add_exit,),
            "single-exit": (self._add_exit,),
            "loot-cells": (self._remove if self.fault.is_surplus else self._add_loot,),
            "few-loot-cells": (self._add_loot,),
            "door-count": (self._remove if self.fault.is_surplus else self._add_door,),
            "all-doors-locked": (self._add_door,),
            "bad-start": (self._add_slot, self._change_slot),
            "idle-patrol": (self._add_slot,),
            "watched-entry": (self._change_slot,),
            "short-patrol": (self._lengthen,),
            "crossing-patrols": (self._shorten,),
            "inner-opening": (self._wall_up,),
            "needless-door": (self._remove,),
            "stray-room": (self._move_name,),
            "easy-loot": (self._reprice, self._move_loot),
            "unguarded-loot": (self._move_loot,),
            "exposed-loot": (self._add_exit_near, self._move_loot),
            "remote-loot": (self._add_exit_near, self._move_loot),
        }
        return chain.from_iterable(kind() for kind in by_code.get(self.fault.finding.code, ()))

    def _nearest(self, cells: Iterable[Cell]) -> list[Cell]:
        return sorted(cells, key=lambda cell: (distance(cell, self.cells[0]), cell))

    def _apart(self, cells: Iterable[Cell], others: Iterable[Cell]) -> list[Cell]:
        """The farthest from the others first."""
        others = list(others)
        return sorted(cells, key=lambda at: -min((distance(at, o) for o in others), default=0))

    # The map.

    def _redraw_all(self) -> Iterator[Idea]:
        return ((Draw(self.cells, symbol),) for symbol in "#.+$-")

    def _redraw_near(self) -> Iterator[Idea]:
        """A cell between two walls is likeliest to be a door, and one on the outside a wall."""
        suspects = dict.fromkeys((*self.fault.suspects, *self.cells))
        for cell in filter(self.house.cells.__contains__, suspects):
            symbols = "+.#" if len(regions(self.house.floor_beside(cell))) == 2 else ".#"
            for symbol in "#5" if self.house.is_outer(cell) else symbols:
                if symbol != self.sketch.rows[cell.row][cell.column]:
                    yield (Draw((cell,), symbol),)

    def _remove(self) -> Iterator[Idea]:
        for cell in self.cells:
            symbols = "#." if cell in self.house.doors and cell not in self.routes else "."
            yield from ((Draw((cell,), symbol),) for symbol in symbols)

    def _wall_up(self) -> Iterator[Idea]:
        cell = self.cells[0]
        unlisted = [ListExit(cell, is_exit=False)] * (str(cell) in self.sketch.exits)
        return ((Draw((cell,), symbol), *unlisted) for symbol in "#.+")

    def _plain_walls(self) -> list[Cell]:
        """Those with no door or opening beside them."""
        gaps = {*self.house.doors, *self.house.openings}
        return [at for at in self.house.cells_of(Kind.WALL) if gaps.isdisjoint(neighbours(at))]

    def _outer_walls(self) -> list[Cell]:
        walls = filter(self.house.is_outer, self._plain_walls())
        return [cell for cell in walls if len(self.house.floor_beside(cell)) > 1]

    def _add_door(self) -> Iterator[Idea]:
        for cell in self._apart(self._plain_walls(), self.house.doors):
            sides = regions(self.house.floor_beside(cell))
            if len(sides) == 2 and not self.house.is_outer(cell):
                near = steps_from(sides[0], self.house.walkable, SHORT_DETOUR)
                if near.keys().isdisjoint(sides[1]):
                    yield (Draw((cell,), "+"),)

    # The ways in and out.

    def _add_entry(self) -> Iterator[Idea]:
        walls = self._apart(self._outer_walls(), self.house.entries)
        return ((Draw((cell,), cost),) for cell in walls for cost in "35")

    def _reprice(self) -> Iterator[Idea]:
        entries = self.house.entries
        if self.fault.finding.code == "too-few-entries":
            dear = (cell for cell in self.cells if len(entries) > 1)
            return ((Draw((cell,), str(n)),) for cell in dear for n in range(entries[cell], 0, -1))
        return (
            (Draw((cell,), str(entries[cell] + more)),)
            for more in (1, 2, 3, 4)
            for cell in self.fault.suspects
            if entries[cell] + more <= 9
        )

    def _exits(self, order: Callable[[Iterable[Cell]], list[Cell]]) -> Iterator[Idea]:
        entries = order(cell for cell in self.house.entries if cell not in self.house.exits)
        yield from ((ListExit(cell),) for cell in entries[:3])
        yield from ((Draw((cell,), "X"),) for cell in order(self._outer_walls()))

    def _add_exit(self) -> Iterator[Idea]:
        return self._exits(lambda cells: self._apart(cells, self.house.exits or self.house.loot))

    def _add_exit_near(self) -> list[Idea]:
        return list(self._exits(self._nearest))[:6]

    def _unlist(self) -> Iterator[Idea]:
        cell = self.cells[0]
        entries = self._nearest(at for at in self.house.entries if at not in self.house.exits)
        # Beside an entry, it is a slip of the pen.
        slips = (entry for entry in entries if distance(entry, cell) == 1)
        yield from ((ListExit(cell, is_exit=False), ListExit(entry)) for entry in slips)
        yield (ListExit(cell, is_exit=False),)

    # Loot.

    def _nooks(self) -> list[Cell]:
        """Floor by a wall and near a patrol, where loot would be in nobody's way."""
        house = self.house
        fixtures = {*house.doors, *house.openings, *house.loot}
        guarded = steps_from(self.routes, house.walkable, 3).keys() & house.floor
        return [
            cell
            for cell in sorted(guarded - self.routes - house.rooms.keys())
            if fixtures.isdisjoint(neighbours(cell))
            and len(beside := house.floor_beside(cell)) < 5
            and len(regions(beside)) == 1
        ]

    def _add_loot(self) -> Iterator[Idea]:
        away_from = (*self.house.loot, *self.house.entries)
        return ((Draw((cell,), "$"),) for cell in self._apart(self._nooks(), away_from))

    def _move_loot(self) -> Iterator[Idea]:
        taken = Draw(self.cells[:1], ".")
        return ((taken, Draw((cell,), "$")) for cell in self._nearest(self._nooks()))

    def _move_name(self) -> Iterator[Idea]:
        free = self._nearest(self.house.floor - self.house.rooms.keys())
        return ((MoveName(self.cells[0], cell),) for cell in free[:1])

    # Patrols.

    def _free_slots(self, patrol: Patrol) -> list[Cell]:
        free = self.house.floor.difference(self.house.slots)
        return [cell for cell in patrol.two_way_cells if cell in free]

    def _add_slot(self) -> Iterator[Idea]:
        if len(self.cells) == 1 and self.fault.finding.code == "bad-start":
            yield from self._change_slot()
        for patrol in sorted(self.house.patrols, key=lambda patrol: len(patrol.starts)):
            for cell in self._apart(self._free_slots(patrol), self.house.entries)[:4]:
                yield from ((SetSlot(patrol.name, cell, way),) for way in Way)

    def _change_slot(self) -> Iterator[Idea]:
        """Turn it, move it along its route, or else take it away."""
        traced = {patrol.name: patrol for patrol in self.house.patrols}
        for written in self.sketch.patrols:
            name = written.name
            for slot in (cell for cell in self.cells if str(cell) in written.starts):
                yield from ((SetSlot(name, slot, way),) for way in Way)
                free = self._free_slots(traced[name]) if name in traced else []
                for cell in sorted(free, key=lambda cell: distance(cell, slot))[:4]:
                    yield from (
                        (SetSlot(name, slot, None), SetSlot(name, cell, way)) for way in Way
                    )
                yield (SetSlot(name, slot, None),)

    def _lines(self) -> Iterator[Patrol]:
        lines = (patrol for patrol in self.house.patrols if not patrol.is_loop)
        return (line for line in lines if self.cells[0] in line.route)

    def _lengthen(self) -> Iterator[Idea]:
        free = self.house.floor - self.routes
        for line in self._lines():
            for end in (line.route[-1], line.route[0]):
                for cell in sorted(free):
                    more = (run(end, cell) or ())[1:]
                    if len(line.route) + len(more) == BRIEF_PATROL and free.issuperset(more):
                        yield (MoveEnd(line.name, end, cell, is_added=True),)

    def _shorten(self) -> Iterator[Idea]:
        """Draw an end back along its last stretch, to stop short of the crossing."""
        written = {patrol.name: patrol.waypoints for patrol in self.sketch.patrols}
        for line in self._lines():
            turns = {cell_named(name) for name in written[line.name]}
            for route in (line.route, line.route[::-1]):
                clear = max(n for n, cell in enumerate(route) if cell in self.cells) + 1
                if clear < len(route) and turns.isdisjoint(route[1 : clear + 1]):
                    yield (MoveEnd(line.name, route[0], route[clear], is_added=False),)

"""Reading a house file into a House, however faulty it is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pnp.core.diagnostics import InputError, Place
from pnp.core.language import Text
from pnp.games.ladro.hexgrid import Cell, cell_named, nearest_cell, run
from pnp.games.ladro.house.faults import Fault, Flaw, cell_names, flaw
from pnp.games.ladro.house.house import House, Kind, Patrol, Way
from pnp.games.ladro.house.house_map import KINDS, Map, quoted, read_map
from pnp.games.ladro.schema import HouseFile, PatrolEntry, salvage, written_starts
from pnp.manifest.document import Document

SHORTEST_PATROL = 3

_WAYS = {"forward": (Way.FORWARD,), "backward": (Way.BACKWARD,), "both": tuple(Way)}


@dataclass(frozen=True)
class Draft:
    """A house as far as it could be read, before the rules of building are applied to it."""

    house: House
    map: Map
    faults: tuple[Fault, ...]
    listed_exits: Mapping[Cell, Place]
    """What `exits` names, opening or not."""
    patrol_places: Mapping[str, Place]
    """The patrols whose whole route could be traced."""
    slots: int
    """How many start slots are written, sound or not."""
    idle: frozenset[str]
    """The patrols that are written without any."""
    unread: frozenset[str]
    """The keys with a part that couldn't be read: what seems to be lacking may be in there."""


def read_draft(document: Document) -> Draft:
    """Read a house file. It never raises: with no map at all, the house has no cells."""
    return _Reader(document).read()


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.file, findings, self.unread = salvage(document, HouseFile)
        self.map = read_map(document, self.file.map)
        slots = self._slots_by_place()
        self.faults = [Fault(one, slots.get(one.place, ()), is_in_text=True) for one in findings]
        if isinstance(document.data.get("map"), str):
            self.faults += self.map.faults
        self.cells = {cell: KINDS.get(mark, Kind.FLOOR) for cell, mark in self.map.symbols.items()}
        self.traced: dict[str, Place] = {}
        self.slots: dict[Cell, str] = {}

    def read(self) -> Draft:
        file, place, key_place = self.file, self.document.place, self.document.key_place
        listed = {
            cell: place("exits", number)
            for number, name in enumerate(file.exits)
            if (cell := self._cell(name, place("exits", number), "exits"))
        }
        patrols = [self._patrol(name, entry) for name, entry in file.patrols.items()]
        rooms = {
            cell: Text.of(wordings)
            for name, wordings in file.rooms.items()
            if (cell := self._cell(name, key_place("rooms", name), "rooms"))
        }
        entries = {
            cell: int(mark) for cell, mark in self.map.symbols.items() if mark in "123456789"
        }
        exits = {cell for cell, kind in self.cells.items() if kind is Kind.EXIT}
        house = House(
            name=Text.of(file.name or self.document.path.stem),
            cells=self.cells,
            entries=entries,
            exits=tuple(sorted(exits | (listed.keys() & entries.keys()))),
            patrols=tuple(patrol for patrol in patrols if patrol),
            rooms=dict(sorted(rooms.items())),
        )
        slots = sum(len(entry.starts) for entry in file.patrols.values())
        idle = frozenset(name for name in file.patrols if not self._written_starts(name))
        faults, unread = tuple(self.faults), frozenset(self.unread)
        return Draft(house, self.map, faults, listed, self.traced, slots, idle, unread)

    def _written_starts(self, patrol: str) -> dict[str, object]:
        return written_starts(self.document.data["patrols"].get(patrol))

    def _slots_by_place(self) -> dict[Place | None, tuple[Cell]]:
        """Each start slot on the map, by where its way is written."""
        return {
            self.document.place("patrols", patrol, "starts", name): (cell,)
            for patrol in self.file.patrols
            for name in self._written_starts(patrol)
            if (cell := cell_named(name)) and cell in self.map.symbols
        }

    def _cell(self, name: str, place: Place, key: str) -> Cell | None:
        try:
            return self.map.cell(name, place) if self.cells else None
        except InputError as error:
            self.unread.add(key)
            if self.map.is_whole:
                self.faults += map(Fault, error.diagnostics)
            return None

    def _report(self, found: Flaw, written: Place) -> None:
        """Point at the cell on the map; the hint names the line where the patrol is written."""
        place = self.map.places[found.cells[0]] if found.cells else written
        placed = replace(found, values={**found.values, "line": written.line})
        self.faults.append(placed.worded(place))

    def _patrol(self, name: str, entry: PatrolEntry) -> Patrol | None:
        written = self.document.key_place("patrols", name)
        is_loop = entry.loop is not None
        shape = "loop" if is_loop else "line"
        named = [
            self._cell(waypoint, self.document.place("patrols", name, shape, number), "patrols")
            for number, waypoint in enumerate(entry.loop or entry.line or [])
        ]
        waypoints = [cell for cell in named if cell]
        route: list[Cell] = []
        if is_loop == (entry.line is not None):
            self._report(flaw("bad-patrol.shape", patrol=quoted(name)), written)
        elif len(waypoints) == len(named) and self.cells:
            route, found = _trace(quoted(name), waypoints, is_loop)
            if found:
                self._report(found, written)
            else:
                self.traced[name] = written
        is_loop = is_loop and name in self.traced
        starts = self._starts(name, entry, route, is_loop)
        if name not in self.traced:
            self.unread.add("patrols")
        return Patrol(name, tuple(route), is_loop, starts) if len(route) > 1 else None

    def _starts(
        self, patrol: str, entry: PatrolEntry, route: list[Cell], is_loop: bool
    ) -> dict[Cell, tuple[Way, ...]]:
        # Where the route itself has gone astray, the slots may well be where it was meant to go.
        is_sure = patrol in self.traced and all(self._is_walkable(cell) for cell in route)
        ends = {} if is_loop or not route else {route[0]: Way.BACKWARD, route[-1]: Way.FORWARD}
        starts = {}
        for name, facing in entry.starts.items():
            written = self.document.key_place("patrols", patrol, "starts", name)
            if not (cell := self._cell(name, written, "patrols")):
                continue
            ways = tuple(way for way in _WAYS[facing] if way is not ends.get(cell))
            who = quoted(patrol)
            if cell not in route:
                if is_sure:
                    near = str(nearest_cell(cell, route))
                    self._report(flaw("bad-start.astray", [cell], patrol=who, near=near), written)
            elif cell in self.slots:
                other = quoted(self.slots[cell])
                self._report(flaw("bad-start.shared", [cell], patrol=who, other=other), written)
            else:
                self.slots[cell] = patrol
                starts[cell] = ways or tuple(way for way in Way if way is not ends[cell])
                if is_sure and ways != _WAYS[facing]:
                    way = starts[cell][0]
                    self._report(flaw("bad-start.end", [cell], patrol=who, way=way), written)
        return starts

    def _is_walkable(self, cell: Cell) -> bool:
        return self.cells.get(cell) in (Kind.FLOOR, Kind.DOOR)


def _trace(patrol: str, waypoints: list[Cell], is_loop: bool) -> tuple[list[Cell], Flaw | None]:
    """The route through the waypoints as far as it is sound, and what is wrong with the rest."""
    if is_loop and len(waypoints) > 1 and waypoints[0] != waypoints[-1]:
        waypoints = [*waypoints, waypoints[0]]
    route = waypoints[:1]
    walked = set(route)
    legs = list(pairwise(waypoints))
    for number, (start, end) in enumerate(legs, 1):
        cells = run(start, end)
        is_closing = is_loop and number == len(legs) and start != end
        if cells is None:
            found = _crooked(patrol, legs, start, end)
            return route, replace(found, key="bad-patrol.unclosed") if is_closing else found
        for cell in cells[1:-1] if is_closing else cells[1:] or cells:
            if cell in walked:
                return route, flaw("bad-patrol.repeated", [cell], patrol=patrol)
            route.append(cell)
            walked.add(cell)
    if len(route) < SHORTEST_PATROL:
        count, least = len(route), SHORTEST_PATROL
        key = "bad-patrol.short" if route else "bad-patrol.empty"
        return route, flaw(key, route, patrol=patrol, count=count, least=least)
    return route, None


def _crooked(patrol: str, legs: Sequence[tuple[Cell, Cell]], start: Cell, end: Cell) -> Flaw:
    """A waypoint that is out of line with both its neighbours is the one to point at."""
    blamed = Counter(cell for leg in legs if run(*leg) is None for cell in leg)
    cells = (start, end) if blamed[start] > blamed[end] else (end, start)
    corner = str(Cell(start.row, end.column))
    leg = cell_names((start, end))
    return flaw("bad-patrol.crooked", cells, patrol=patrol, leg=leg, corner=corner)

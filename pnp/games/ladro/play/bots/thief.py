"""A sensible thief: where he makes for, when he takes his loot out, and how he flees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from pnp.games.ladro.hexgrid import Cell, neighbours
from pnp.games.ladro.play.bots.distances import FAR, Costs, Tolls, distances_of
from pnp.games.ladro.play.bots.lock_odds import closed_odds
from pnp.games.ladro.play.bots.stealth_search import StealthSearch
from pnp.games.ladro.play.bots.threats import Threats
from pnp.games.ladro.play.fights import severity
from pnp.games.ladro.play.moves import Dash, Enter, Force, Move, Stop, Try
from pnp.games.ladro.play.position import Phase, Position
from pnp.games.ladro.play.referee import dashes, foul
from pnp.games.ladro.stock import FightRule, LootOutside, Numbers

_WHIM = 7
"""The most AP by which he prefers one piece of loot to another for no reason."""
_LURE = 12
"""The AP by which he prefers loot under a closed lock, where owners put their best."""
_DETOUR_FOR_LOOT = 2
"""The AP that he will go out of his way to make one point of loot safe."""
_PATIENCE = 4
"""The turns without progress after which he stops minding the sentinels."""
_CORNERED = 50
"""What a sentinel within reach adds to a place to flee to, in cells."""
_CAUGHT = 0.5
"""The share of fights in which he expects to be caught, those against two sentinels included."""

CostByCell = Mapping[Cell, float]
"""The AP from each cell to a goal."""


@dataclass(frozen=True)
class Temper:
    """What being caught is worth to a thief, in AP. With no fear at all he ignores the patrols."""

    fear: float
    fear_for_loot: float
    """More for each point that he carries."""


class Thief:
    def __init__(self, temper: Temper, chance: Random) -> None:
        self._temper = temper
        self._chance = chance
        self._whims: dict[Cell, float] = {}
        self._locks: object = None
        self._reluctance: Mapping[Cell, float] = {}
        """The AP by which he is put off each piece of loot."""
        self._goals: Costs = ()
        self._progress: object = None
        self._progress_round = 0

    def plan(self, position: Position) -> Sequence[Move]:
        if position.phase is Phase.FLEE:
            return [self._flee(position)]
        self._weigh_loot(position)
        if position.thief is None:
            return [self._enter(position)]
        threats = Threats(position, self._fear(position))
        way_out = self._way_out(position)
        is_done = position.safe + position.carried >= position.numbers.loot_to_win
        way_in = {} if is_done or position.after_dawn else self._way_in(position, threats)
        if self._is_time_to_leave(threats, way_in):
            return StealthSearch(threats, self._way_out(position, threats), way_out, {}).best()
        return StealthSearch(threats, way_in, way_out, self._reluctance).best()

    def _is_time_to_leave(self, threats: Threats, way_in: CostByCell) -> bool:
        """Going out and in again makes his loot safe, and is sometimes a short cut as well."""
        position = threats.position
        assert position.thief
        if position.thief not in way_in:
            return True
        if position.thief in position.house.entries:
            return False
        back_in = min(
            cost + way_in.get(entry, FAR)
            for entry, cost in position.house.entries.items()
            if entry != position.last_entry
        )
        secured = position.carried if position.numbers.loot_outside is LootOutside.SAFE else 0
        worth_it = _DETOUR_FOR_LOOT * secured + way_in[position.thief] - back_in
        # The plain way out is never the longer, and is far more often known already.
        ways_out = (self._way_out(position, heeded) for heeded in (None, threats))
        return all(way.get(position.thief, FAR) < worth_it for way in ways_out)

    def _fear(self, position: Position) -> float:
        progress = position.locks, position.shut_doors, position.last_entry
        if progress != self._progress:
            self._progress, self._progress_round = progress, position.round
        waited = position.round - self._progress_round
        fear = self._temper.fear + self._temper.fear_for_loot * position.carried
        numbers = position.numbers
        if fear and not position.carried:
            fear += numbers.bail * _CAUGHT
        is_last_chance = position.round >= numbers.dawn_round + max(numbers.extra_turns - 1, 0)
        return 0 if is_last_chance else fear * max(1 - waited / _PATIENCE, 0)

    def _enter(self, position: Position) -> Move:
        threats = Threats(position, self._fear(position))
        way_in = self._way_in(position, threats)

        def cost(entry: Cell) -> float:
            way = position.house.entries[entry] + way_in.get(entry, FAR)
            return way + position.ap * (entry in threats.seen)

        entry = min(position.usable_entries, key=cost)
        is_unwise = not way_in or entry in threats.seen
        return Stop() if position.phase is Phase.REENTER and is_unwise else Enter(entry)

    def _flee(self, position: Position) -> Move:
        """Towards the nearest exit, and if he can, out of the chasers' reach."""
        assert position.thief
        distances, numbers = distances_of(position.senses), position.numbers
        way_out = self._way_out(position)
        chasers = [one.cell for one in position.sentinels if one.alarmed]

        def peril(cell: Cell, cost: int) -> float:
            guards = sum(distances.steps_to_side(at, cell) <= numbers.chase_cells for at in chasers)
            if guards == 1:
                unspent = max(position.ap - cost, 0)
                return _CORNERED * severity(numbers, position.senses, cell, unspent)
            return _CORNERED * guards

        # Standing his ground is worth something only where the AP that he keeps help him fight.
        may_stand = numbers.fight is FightRule.STAMINA and not position.in_doorway
        standing = peril(position.thief, 0) if may_stand else 0
        stay = way_out.get(position.thief, FAR) + standing if standing else FAR
        options: list[tuple[float, Move]] = [(stay, Stop())]
        for path in dashes(position) if position.ap >= numbers.dash_cost else ():
            if path[-1] in distances.exits:
                return Dash(path)
            score = way_out.get(path[-1], 0) + peril(path[-1], numbers.dash_cost)
            options.append((score, Dash(path)))
        for door in (cell for cell in neighbours(position.thief) if cell in position.shut_doors):
            moves = (move for move in (Force(door), Try(door)) if not foul(position, move))
            score = way_out.get(door, FAR) + peril(position.thief, numbers.try_cost)
            options += [(score, move) for move in moves]
        return min(options, key=lambda option: option[0])[1]

    def _way_out(self, position: Position, threats: Threats | None = None) -> CostByCell:
        return _way(position, tuple((cell, 0) for cell in position.house.exits), threats)

    def _way_in(self, position: Position, threats: Threats) -> CostByCell:
        """To the loot. It is empty once he has seen all that there was."""
        seen = position.safe + position.carried + position.lost + sum(position.dropped.values())
        goals = self._goals if seen < position.numbers.loot_total else ()
        return _way(position, (*((cell, 0) for cell in position.dropped), *goals), threats)

    def _weigh_loot(self, position: Position) -> None:
        """Afresh whenever a lock has been turned up."""
        if not self._whims:
            self._whims = {cell: self._chance.randint(0, _WHIM) for cell in position.house.loot}
        if (locks := (position.locks, position.known_closed)) == self._locks:
            return
        self._locks, odds = locks, closed_odds(position)
        richest = max(odds.values(), default=0)
        self._reluctance = {
            loot: self._whims[loot] + round(_LURE * (richest - odds[loot])) for loot in odds
        }
        beside = distances_of(position.senses).beside
        self._goals = tuple(
            (cell, self._reluctance[loot] + _opening_cost(position.numbers, odds[loot]))
            for loot in sorted(position.locks)
            for cell in beside[loot]
        )


def _way(position: Position, goals: Costs, threats: Threats | None) -> CostByCell:
    numbers, doors = position.numbers, position.shut_doors
    tolls: Tolls = (
        (doors - position.known_closed, _opening_cost(numbers, closed=0.5)),
        (doors & position.known_closed, _opening_cost(numbers, closed=1)),
        *(threats.tolls if threats else ()),
    )
    return distances_of(position.senses).way_to(goals, numbers.walk_cost, tolls)


def _opening_cost(numbers: Numbers, closed: float) -> int:
    """In whole AP, given the chance that a lock is closed or a door locked."""
    return max(round(numbers.try_cost + closed * (numbers.force_cost - numbers.try_cost)), 1)

"""A sensible owner: hides the best loot deep, raises the alarm when it can, and closes in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from random import Random

from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import House, Way
from pnp.games.ladro.play.bots.distances import FAR, distances_of
from pnp.games.ladro.play.bots.threats import outlook
from pnp.games.ladro.play.moves import Advance, Chase, Move, Reset
from pnp.games.ladro.play.position import Phase, Position, Sentinel, senses_of
from pnp.games.ladro.play.referee import chases
from pnp.games.ladro.play.view import View
from pnp.games.ladro.setup.setup import Setup, deal_setup
from pnp.games.ladro.stock import TRAP, Stock, Token

_BLUFF = 4
"""By how many steps, typically, it misplaces loot on purpose, so as not to be predictable."""
_IDEAS = 6
"""How many ways of sharing out its steps it weighs."""


class Owner:
    def __init__(self, chance: Random) -> None:
        self._chance = chance

    def set_house(
        self, house: House, stock: Stock, depth: Mapping[Cell, float] | None = None
    ) -> Setup:
        """The richer a token, the deeper; closed locks go on the richest.

        Unless it is told better, a cell's `depth` is its steps from an exit.
        """
        dealt = deal_setup(house, stock, self._chance)
        depth = depth or distances_of(senses_of(house)).depth
        remoteness = {cell: self._chance.gauss(depth[cell], _BLUFF) for cell in house.loot}
        cells = sorted(house.loot, key=remoteness.__getitem__, reverse=True)
        tokens = sorted(dealt.loot.values(), key=_worth, reverse=True)
        loot = dict(sorted(zip(cells, tokens, strict=True)))
        locks = frozenset(cells[: stock.closed_locks])
        return replace(dealt, loot=loot, closed_locks=locks, sentinels=self._posts(house, stock))

    def _posts(self, house: House, stock: Stock) -> dict[Cell, Way]:
        """Start slots on as many different patrols as it can."""
        free = self._chance.sample(sorted(house.slots), len(house.slots))
        taken: list[Cell] = []
        for _ in range(stock.sentinels):
            manned = [house.slots[slot].name for slot in taken]
            taken.append(min(free, key=lambda slot: manned.count(house.slots[slot].name)))
            free.remove(taken[-1])
        return {slot: self._chance.choice(house.slots[slot].starts[slot]) for slot in sorted(taken)}

    def plan(self, view: View) -> Sequence[Move]:
        position = view.position
        if position.phase is Phase.CHASE:
            return [_chase(position)]
        if position.phase is Phase.LAST_STEPS:
            return [Advance(position.yet_to_step[0])]
        assert view.secrets
        steps_to_post = distances_of(position.senses).steps_to(_post(position, view.secrets))
        if position.phase is Phase.RESET:
            return [self._reset(position, steps_to_post)]
        return self._patrol(position, steps_to_post)

    def _reset(self, position: Position, steps_to_post: Mapping[Cell, int]) -> Reset:
        """On a patrol that has no sentinel if there is one, and near where it is wanted."""
        beats = [{pose.cell for pose in one.beat} for one in position.sentinels if not one.chased]

        def crowding(slot: Cell) -> tuple[int, int]:
            return sum(slot in beat for beat in beats), steps_to_post.get(slot, FAR)

        slot = min(position.free_slots, key=crowding)
        way = self._chance.choice(position.house.slots[slot].starts[slot])
        return Reset(position.yet_to_reset[0], slot, way)

    def _patrol(self, position: Position, steps_to_post: Mapping[Cell, int]) -> list[Move]:
        """The compulsory steps; then the best sighting to be had, else the tightest guard."""
        due = position.yet_to_step
        sentinels = [
            Sentinel(sentinel.pose, sentinel.beat, sentinel.steps + (n in due))
            for n, sentinel in enumerate(position.sentinels)
        ]

        def gap(n: int, steps: int) -> int:
            return steps_to_post.get(sentinels[n].ahead(steps).cell, FAR)

        sightings = [
            (gap(n, steps), steps, n)
            for n, sentinel in enumerate(sentinels)
            if (steps := _steps_to_see(position, sentinel)) is not None
        ]
        if sightings:
            # The alarm cuts the patrol short: only a thief who gets out brings the rest back.
            _, steps, n = min(sightings)
            return [*map(Advance, due), *[Advance(n)] * steps]
        ideas = [self._share_out(position.handed, len(sentinels)) for _ in range(_IDEAS)]
        shares = min(ideas, key=lambda idea: sum(gap(n, steps) for n, steps in enumerate(idea)))
        further = ([Advance(n)] * steps for n, steps in enumerate(shares))
        return [*chain(map(Advance, due), *further)]

    def _share_out(self, steps: int, sentinels: int) -> list[int]:
        cuts = sorted(self._chance.choices(range(steps + 1), k=sentinels - 1))
        return [end - start for start, end in pairwise([0, *cuts, steps])]


def _worth(token: Token) -> float:
    """The trap ranks above the zeros, where a thief will get to it."""
    return 0.5 if token == TRAP else token


def _post(position: Position, secrets: Setup) -> Cell:
    """Where the sentinels are wanted: on the thief, else at the richest loot that is left."""
    cells = sorted(position.locks) or position.house.loot
    return position.thief or max(cells, key=lambda cell: _worth(secrets.loot[cell]))


def _steps_to_see(position: Position, sentinel: Sentinel) -> int | None:
    """After how many of the steps handed over this sentinel would first see the thief."""
    if not (thief := position.thief):
        return None
    distances, doors = distances_of(position.senses), position.shut_doors
    if position.yet_to_step and thief in distances.view(sentinel.ahead(0), doors):
        return 0
    steps, _ = outlook(distances, sentinel, doors).get(thief, (FAR, thief))
    return steps if steps <= position.handed else None


def _chase(position: Position) -> Chase:
    """Get as near the thief as it can, and on the side of his way out."""
    assert position.thief
    distances, n = distances_of(position.senses), position.yet_to_chase[0]
    to_thief = distances.steps_to(position.thief)
    to_exit = distances.steps_to(distances.nearest_exit(position.thief))

    def closeness(path: tuple[Cell, ...]) -> tuple[int, int]:
        end = path[-1] if path else position.sentinels[n].cell
        return to_thief.get(end, FAR), to_exit.get(end, FAR)

    return Chase(n, min(chases(position, n), key=closeness))

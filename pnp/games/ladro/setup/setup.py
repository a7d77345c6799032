"""A house made ready for play, and dealing one at random."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random

from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import House, Way
from pnp.games.ladro.stock import TRAP, Stock, Token
from pnp.games.notation import braced
from pnp.manifest.scalars import scalar


@dataclass(frozen=True)
class Setup:
    """Where the owner's tokens and sentinels are, and where the other player's thief comes in."""

    house: House
    loot: Mapping[Cell, Token] = field(hash=False)
    """The token on every loot cell."""
    closed_locks: frozenset[Cell]
    """The other loot cells have open locks."""
    locked_doors: frozenset[Cell]
    """The other doors are shut, but unlocked."""
    sentinels: Mapping[Cell, Way] = field(hash=False)
    """Start slots: `house.slots[cell].beat(cell, way)` is where each sentinel will walk."""
    thief: Cell
    """An entry."""

    @property
    def richest(self) -> Cell:
        """The first loot cell with the most worth on it."""
        return max(self.loot, key=lambda cell: 0 if (token := self.loot[cell]) == TRAP else token)

    def swapped(self, one: Cell, other: Cell) -> "Setup":
        """With the tokens and the locks of two loot cells changed round."""
        source = {cell: cell for cell in self.loot} | {one: other, other: one}
        loot = {cell: self.loot[source[cell]] for cell in source}
        locks = frozenset(source[cell] for cell in self.closed_locks)
        return replace(self, loot=loot, closed_locks=locks)


def deal_setup(house: House, stock: Stock, chance: Random) -> Setup:
    """A random legal setup for a house that has no errors by this stock."""
    tokens: list[Token] = [*chance.choice(stock.choices_for(len(house.loot)))]
    tokens += [TRAP] * stock.compulsory[TRAP]
    tokens += [0] * stock.loot[0]
    tokens += [TRAP] * (stock.loot[TRAP] - stock.compulsory[TRAP])
    used = chance.sample(tokens[: len(house.loot)], len(house.loot))
    slots = sorted(chance.sample(sorted(house.slots), stock.sentinels))
    entries = [cell for cell, cost in house.entries.items() if cost <= stock.numbers.action_points]
    return Setup(
        house=house,
        loot=dict(zip(house.loot, used, strict=True)),
        closed_locks=frozenset(chance.sample(house.loot, stock.closed_locks)),
        locked_doors=frozenset(chance.sample(house.doors, stock.locked_doors)),
        sentinels={cell: chance.choice(house.slots[cell].starts[cell]) for cell in slots},
        thief=chance.choice(entries),
    )


def setup_lines(setup: Setup, house_name: str, spelt: Callable[[str], str] = str) -> list[str]:
    """A setup as lines of YAML, from `house` on, with its house under the name given."""
    is_plain = re.fullmatch(r"[A-Za-z][\w.-]*", house_name) and isinstance(scalar(house_name), str)
    keys = {
        "house": house_name if is_plain else json.dumps(house_name, ensure_ascii=False),
        "loot": _by_cell(setup.loot, spelt),
        "closed_locks": _listed(setup.closed_locks),
        "locked_doors": _listed(setup.locked_doors),
        "sentinels": _by_cell(setup.sentinels, spelt),
        "thief": setup.thief,
    }
    return [f"{spelt(key)}: {value}" for key, value in keys.items()]


def _listed(cells: frozenset[Cell]) -> str:
    return "[" + ", ".join(map(str, sorted(cells))) + "]"


def _by_cell(values: Mapping[Cell, object], spelt: Callable[[str], str]) -> str:
    return braced((cell, spelt(str(value))) for cell, value in values.items())

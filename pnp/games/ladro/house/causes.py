"""Tracing flaws back to the symbols that caused them, by trying other symbols in their place.

A wall typed across a corridor blocks a patrol, spoils a door and cuts a room off. If putting one
symbol back clears all three, they are one mistake, and only the nearest to it is reported.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from pnp.games.ladro import messages
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.faults import Flaw, flaw
from pnp.games.ladro.house.house import House, Kind
from pnp.games.ladro.house.house_errors import count_flaws, layout_flaws
from pnp.games.ladro.house.house_file import Draft
from pnp.games.ladro.house.house_map import KINDS
from pnp.games.ladro.house.house_warnings import on_plan
from pnp.games.ladro.stock import Stock

_MOST_CELLS_CHECKED = 50_000
"""How many cells to check again in all. Past it, flaws are reported each on its own."""
_MOST_GUESSES = 5
_MENDS = (Kind.FLOOR, Kind.WALL, Kind.DOOR)
_LOOKALIKES = {
    symbol: kind
    for kind, symbols in {
        Kind.FLOOR: ",·•…:",
        Kind.WALL: "|=█■HWwMm",
        Kind.OUTSIDE: "_–—−~",
        Kind.DOOR: "DdPp/†",
        Kind.LOOT: "Ss§€£LBb",
        Kind.ENTRY: "0Il",
        Kind.EXIT: "×✕Uu",
    }.items()
    for symbol in symbols
}


def guess_symbols(draft: Draft, stock: Stock) -> tuple[House, list[Flaw]]:
    """The house with each unknown symbol read the way that suits it best, and a flaw for each."""
    unknown: dict[str, list[Cell]] = defaultdict(list)
    for cell, symbol in draft.map.symbols.items():
        if symbol not in KINDS:
            unknown[symbol].append(cell)
    house = draft.house
    flaws: list[Flaw] = []
    for symbol, cells in sorted(unknown.items(), key=lambda pair: -len(pair[1])):
        best = []
        if len(flaws) < _MOST_GUESSES:
            trials = {kind: _redrawn(house, cells, kind, draft) for kind in Kind}
            scores = {
                kind: len(layout_flaws(trial, draft) + count_flaws(trial, draft, stock))
                for kind, trial in trials.items()
            }
            best = [kind for kind in Kind if scores[kind] == min(scores.values())]
            if _LOOKALIKES.get(symbol) in best:
                best = [_LOOKALIKES[symbol]]
            house = trials[best[0]]
        if len(best) == 1:
            guessed = flaw("unknown-symbol.guess", cells, symbol=symbol, guess=best[0].value)
            flaws.append(replace(guessed, named_mend=(guessed.cells, best[0].value)))
        else:
            flaws.append(flaw("unknown-symbol", cells, symbol=symbol))
    return house, flaws


def root_causes(
    house: House, draft: Draft, stock: Stock, flaws: list[Flaw]
) -> tuple[list[Flaw], House]:
    """One flaw for each mistake, and the house with those mended that one symbol can mend.

    Of two symbols that clear as many, it takes the one that leaves less else to report.
    """
    trials_left = _MOST_CELLS_CHECKED // len(house.cells)
    standing = {found.identity for found in layout_flaws(house, draft)}
    causes = []
    while flaws:
        best: tuple[list[Flaw], Cell, House] | None = None
        best_score, found_at = (0, 0, 0), None
        for cell, kind in islice(_mends(house, draft, flaws), trials_left):
            if found_at not in (None, cell):
                break
            trials_left -= 1
            trial = _redrawn(house, [cell], kind, draft)
            left = {found.identity for found in layout_flaws(trial, draft)}
            cleared = [found for found in flaws if found.identity not in left]
            if not cleared or not left <= standing:
                continue
            errors, warnings = count_flaws(trial, draft, stock), list(on_plan(trial, stock))
            if (score := (len(cleared), -len(errors), -len(warnings))) > best_score:
                best, best_score = (cleared, cell, trial), score
                if len(cleared) >= sum(cell in found.suspects for found in flaws):
                    found_at = cell
        if not best:
            break
        cleared, cell, house = best
        causes.append(_cause(cleared, cell, house.kind(cell)))
        standing -= {found.identity for found in cleared}
        flaws = [found for found in flaws if found not in cleared]
    return causes + flaws, house


def _mends(house: House, draft: Draft, flaws: list[Flaw]) -> Iterator[tuple[Cell, Kind]]:
    """Changes of one cell worth trying, starting from the cells that most flaws suspect."""
    votes = Counter(cell for found in flaws for cell in found.suspects if cell in house.cells)
    for cell, _ in votes.most_common():
        kinds = (Kind.ENTRY, *_MENDS) if cell in draft.listed_exits else _MENDS
        yield from ((cell, kind) for kind in kinds if kind is not house.kind(cell))


def _cause(cleared: list[Flaw], cell: Cell, kind: Kind) -> Flaw:
    """The flaw that is nearest to the faulty cell, with a word on those that follow elsewhere."""
    cause = min(cleared, key=lambda found: (cell not in found.cells, len(found.cells) > 1))
    effects = [
        messages.text("effect", code=found.code, cell=str(found.cells[0]))
        for found in cleared
        if found is not cause and found.cells[0] != cause.cells[0]
    ]
    cause = replace(cause, suspects=(cell, *cause.suspects))
    if not effects:
        return cause
    note = messages.text("one-mend", cell=str(cell), symbol=kind.value, effects=effects)
    return replace(cause, note=note, named_mend=((cell,), kind.value))


def _redrawn(house: House, cells: Iterable[Cell], kind: Kind, draft: Draft) -> House:
    kinds = {**house.cells, **dict.fromkeys(cells, kind)}
    entries = {cell: house.entries.get(cell, 1) for cell in kinds if kinds[cell] is Kind.ENTRY}
    listed = entries.keys() & draft.listed_exits
    exits = tuple(cell for cell in kinds if kinds[cell] is Kind.EXIT or cell in listed)
    return replace(house, cells=kinds, entries=entries, exits=exits)

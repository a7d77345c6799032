"""Reading a house and checking it against the rules."""

from dataclasses import dataclass, replace
from functools import lru_cache

from pnp.core.diagnostics import Diagnostic, InputError, Place
from pnp.games.ladro import vocabulary
from pnp.games.ladro.hexgrid import steps_from
from pnp.games.ladro.house import house_warnings
from pnp.games.ladro.house.causes import guess_symbols, root_causes
from pnp.games.ladro.house.faults import Fault, Flaw
from pnp.games.ladro.house.house import House
from pnp.games.ladro.house.house_errors import count_flaws, layout_flaws
from pnp.games.ladro.house.house_file import Draft, read_draft
from pnp.games.ladro.schema import HouseFile
from pnp.games.ladro.stock import Stock
from pnp.manifest.document import Document
from pnp.manifest.translation import as_written, in_english


@dataclass(frozen=True)
class CheckedHouse:
    """A house, as far as it could be read, and everything that is wrong with it."""

    house: House
    """Fit to draw even with errors, though it has no cells where the file has no map."""
    faults: tuple[Fault, ...]
    """Each has its `finding`, and the `cells` to mark for it."""

    @property
    def findings(self) -> tuple[Diagnostic, ...]:
        return tuple(fault.finding for fault in self.faults)

    @property
    def errors(self) -> tuple[Diagnostic, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "error")

    def playable(self) -> House:
        """The house, or an InputError if it has errors."""
        if self.errors:
            raise InputError(*self.errors)
        return self.house


@lru_cache(maxsize=32)  # A build asks for each house to check it, to print it and for each book.
def check_house(stock: Stock, document: Document) -> CheckedHouse:
    """Read and check a house file. It raises only for a key that is given in two languages."""
    document = in_english(document, HouseFile, vocabulary)
    checked = _checked(stock, document)
    faults = (replace(one, finding=as_written(one.finding, document)) for one in checked.faults)
    return CheckedHouse(checked.house, tuple(faults))


def _checked(stock: Stock, document: Document) -> CheckedHouse:
    draft = read_draft(document)
    if not draft.map.is_whole:
        return CheckedHouse(draft.house, draft.faults)
    house, unknown = guess_symbols(draft, stock)
    is_legible = not unknown and not draft.map.doubtful_rows
    layout = [found for found in layout_flaws(house, draft) if _is_sure(found, draft, unknown)]
    errors, mended = root_causes(house, draft, stock, layout)
    counts = count_flaws(house, draft, stock)
    # Whatever seems to be lacking may be the very cell that is missing from a row.
    errors += [f for f in counts if not draft.map.doubtful_rows or f.key.endswith(".many")]
    warnings = _patrol_warnings(house, draft)
    if is_legible:
        warnings += _plan_warnings(house, draft, stock, layout)
        warnings += _play_warnings(mended, draft, stock, layout)
    flaws = (*unknown, *errors, *warnings)
    faults = (*draft.faults, *(found.worded(_place(found, draft, document)) for found in flaws))
    return CheckedHouse(house, tuple(sorted(faults, key=_order)))


def _is_sure(found: Flaw, draft: Draft, unknown: list[Flaw]) -> bool:
    """Whether a flaw stands whatever was meant by the ragged rows and the unknown symbols."""
    if any(not set(symbol.cells).isdisjoint(found.suspects) for symbol in unknown):
        return False
    doubtful = draft.map.doubtful_rows
    if doubtful and found.key == "unreachable":
        return False
    return doubtful.isdisjoint(cell.row + step for cell in found.cells for step in (-1, 0, 1))


def _patrol_warnings(house: House, draft: Draft) -> list[Flaw]:
    sound = [
        patrol
        for patrol in house.patrols
        if patrol.name in draft.patrol_places and house.walkable.issuperset(patrol.route)
    ]
    return list(house_warnings.on_patrols(sound, draft.idle))


def _plan_warnings(house: House, draft: Draft, stock: Stock, layout: list[Flaw]) -> list[Flaw]:
    warnings = list(house_warnings.on_plan(house, stock))
    if "exits" not in draft.unread and all(found.code != "bad-exit" for found in layout):
        warnings += house_warnings.on_exits(house)
    faulty = {cell for found in layout for cell in found.suspects}
    return [found for found in warnings if not faulty.issuperset(found.cells)]


def _play_warnings(mended: House, draft: Draft, stock: Stock, layout: list[Flaw]) -> list[Flaw]:
    """How a house plays is judged only away from its errors, since mending those may change it."""
    is_manned = mended.patrols and len(mended.slots) == draft.slots
    is_overfull = len(mended.loot) >= stock.loot_cells.stop
    if {"exits", "patrols"} & draft.unread or not is_manned or is_overfull:
        return []
    if layout and layout_flaws(mended, draft):
        return []
    faulty = [cell for found in layout for cell in found.cells]
    reach = steps_from(faulty, mended.cells, house_warnings.REFUGE_STEPS + 1)
    warnings = house_warnings.on_play(mended, stock.numbers)
    return [found for found in warnings if reach.keys().isdisjoint(found.cells)]


def _place(found: Flaw, draft: Draft, document: Document) -> Place:
    if found.cells:
        return draft.map.places[found.cells[0]]
    key = {"no-exit": "exits", "bad-patrol": "patrols", "bad-start": "patrols"}.get(found.code)
    return document.key_place(key) if key and key in document.data else draft.map.place


def _order(fault: Fault) -> tuple[bool, int, int]:
    place = fault.finding.place
    line, column = (place.line, place.column) if place else (0, 0)
    return fault.finding.severity != "error", line or 0, column or 0

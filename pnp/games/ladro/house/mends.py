"""The smallest edit that clears a finding without causing another, found by trying edits."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from pnp.core.diagnostics import Diagnostic, InputError
from pnp.core.language import Text
from pnp.games.ladro import messages
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.check_house import CheckedHouse, check_house
from pnp.games.ladro.house.edits import Draw, Edit, merged, with_edits, words
from pnp.games.ladro.house.faults import Fault
from pnp.games.ladro.house.mend_ideas import Idea, Ideas
from pnp.games.ladro.house.sketch import Sketch, document_of, sketch_of
from pnp.games.ladro.stock import Stock
from pnp.manifest.document import Document

_MOST_CELLS_CHECKED = 25_000
"""How many cells to check again in all. Past it, findings go without a mend."""
_IDEAS = 20
"""How many to try at each step."""
_STEPS = 4
_COUNTS = {"loot-cells", "few-loot-cells", "door-count", "all-doors-locked", "single-exit"}
"""An edit may help with these, and yet leave the same finding or a milder one."""
_HELD_BACK = {"watched-entry", "needless-door", "easy-loot"} | {
    f"{kind}-loot" for kind in ("exposed", "unguarded", "remote")
}
"""Warnings that an error may hide."""


@dataclass(frozen=True)
class Mend:
    edits: tuple[Edit, ...]
    sketch: Sketch
    """The house with them made."""
    reveals_warning: bool = False
    """Only where no edit of an error leaves the house without a new one."""

    @property
    def cells(self) -> list[Cell]:
        """Those that it redraws."""
        return _drawn(self.edits)

    def text(self) -> Text:
        key = "mend.revealing" if self.reveals_warning else "mend"
        return words.text(key, edits=[edit.text() for edit in merged(self.edits)])


def find_mends(stock: Stock, document: Document, checked: CheckedHouse) -> dict[Fault, Mend]:
    """For as many of the faults as have one. Each is a mend of the house as it is."""
    with suppress(InputError):
        if search := _search(stock, document, checked):
            mends = {fault: search.mend(checked, fault) for fault in checked.faults}
            return {fault: mend for fault, mend in mends.items() if mend}
    return {}


def mends_together(stock: Stock, document: Document, checked: CheckedHouse) -> dict[Fault, Mend]:
    """Mends that can all be made: each is found in the house as those before it leave it.

    Those that the hints already name come first. A mend stands for every fault that it clears.
    """
    mends: dict[Fault, Mend] = {}
    with suppress(InputError):
        if not (search := _search(stock, document, checked)):
            return {}
        now, waiting = checked, sorted(checked.faults, key=lambda fault: not fault.named_mend)
        while waiting:
            fault = waiting.pop(0)
            if fault.named_mend:
                edits = (Draw(*fault.named_mend),)
                mend: Mend | None = Mend(edits, with_edits(search.sketch, edits))
            else:
                mend = search.mend(now, _remains(fault, now) or fault)
            if mend:
                now = search.make(mend)
                cleared = [one for one in waiting if not (one.named_mend or _remains(one, now))]
                mends |= dict.fromkeys([fault, *cleared], mend)
                waiting = [one for one in waiting if one not in mends]
    return mends


def with_mends(stock: Stock, document: Document, checked: CheckedHouse) -> list[Diagnostic]:
    """The findings, with each mend named in its hint."""
    mends, findings = mends_together(stock, document, checked), []
    for fault in checked.faults:
        found = fault.finding
        if fault in mends and not fault.named_mend:
            hint = messages.text("hint-and-note", advice=found.hint, note=mends[fault].text())
            found = replace(found, hint=hint)
        findings.append(found)
    return findings


@dataclass
class _Search:
    stock: Stock
    sketch: Sketch
    trials_left: int
    settled: set[Cell] = field(default_factory=set)
    """The cells that a mend has redrawn, which no other may draw over."""

    def checked(self, sketch: Sketch) -> CheckedHouse:
        self.trials_left -= 1
        return check_house(self.stock, document_of(sketch))

    def make(self, mend: Mend) -> CheckedHouse:
        """Go on from the house with this mend made."""
        self.sketch = mend.sketch
        self.settled.update(mend.cells)
        return self.checked(self.sketch)

    def mend(self, original: CheckedHouse, target: Fault) -> Mend | None:
        """One idea if any will do; else the best of them, and then more for what it leaves.

        Of the symbols that will do on one cell, it takes the one that clears most besides.
        """
        others = [fault for fault in original.faults if fault is not target]
        edits: tuple[Edit, ...] = ()
        sketch, house, fault = self.sketch, original.house, target
        second_best = None
        for _ in range(_STEPS):
            tried = []
            clean: dict[tuple[int, int, int], tuple[Idea, Sketch]] = {}
            spot: list[Cell] = []
            ideas = (
                one for one in Ideas(sketch, house, fault) if self.settled.isdisjoint(_drawn(one))
            )
            for idea in islice(ideas, min(_IDEAS, max(self.trials_left, 0))):
                if clean and not (others and spot and _drawn(idea) == spot):
                    break
                checked = self.checked(trial := with_edits(sketch, idea))
                if not (left := [one for one in checked.faults if not _is_among(one, others)]):
                    clean.setdefault(_weight(checked.faults), (idea, trial))
                    spot = _drawn(idea)
                    continue
                if _identities(left) != _identities([fault]) or fault.finding.code == "easy-loot":
                    tried.append((left, idea, trial, checked.house))
                if _COUNTS.issuperset(_codes([fault, *left])) and tried:
                    break
            if clean:
                idea, trial = clean[min(clean)]
                return Mend((*edits, *idea), trial)
            if not tried:
                break
            left, idea, sketch, house = min(tried, key=lambda trial: _weight(trial[0]))
            edits, fault = (*edits, *idea), left[0]
            if target.finding.severity == "error" and _HELD_BACK.issuperset(_codes(left)):
                second_best = second_best or Mend(edits, sketch, reveals_warning=True)
                # What shows once a wrong symbol is put right was most likely there before.
                if target.suspects:
                    break
        return second_best


def _search(stock: Stock, document: Document, checked: CheckedHouse) -> _Search | None:
    if not checked.faults or not checked.house.cells:
        return None
    search = _Search(stock, sketch_of(document), _MOST_CELLS_CHECKED // len(checked.house.cells))
    # What a sketch can't hold, such as a misspelt key, has to be put right first.
    is_whole = _identities(search.checked(search.sketch).faults) == _identities(checked.faults)
    return search if is_whole else None


def _drawn(edits: Sequence[Edit]) -> list[Cell]:
    return [cell for edit in edits if isinstance(edit, Draw) for cell in edit.cells]


def _remains(fault: Fault, checked: CheckedHouse) -> Fault | None:
    """What is left of a fault in a house that has been edited since."""
    code, cells = fault.finding.code, set(fault.cells)
    alike = [one for one in checked.faults if one.finding.code == code]
    left = [one for one in alike if code in _COUNTS or not cells or cells & set(one.cells)]
    return min(left, key=lambda one: one.cells != fault.cells, default=None)


def _codes(faults: Sequence[Fault]) -> list[str]:
    return [fault.finding.code for fault in faults]


def _identities(faults: Sequence[Fault]) -> list[object]:
    return [*sorted((fault.finding.code, fault.cells) for fault in faults)]


def _is_among(fault: Fault, others: Sequence[Fault]) -> bool:
    """Whether it is one of the others, or a part of one."""
    code = fault.finding.code
    return any(
        other.finding.code == code and set(other.cells).issuperset(fault.cells) for other in others
    )


def _weight(faults: Sequence[Fault]) -> tuple[int, int, int]:
    errors = sum(fault.finding.severity == "error" for fault in faults)
    return errors, len(faults), sum(len(fault.cells) for fault in faults)

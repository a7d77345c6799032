"""Reading a house and checking it against the rules."""

from __future__ import annotations

from dataclasses import dataclass

from pnp.diagnostics import Diagnostic, InputError
from pnp.games.ladro.faults import Fault
from pnp.games.ladro.house import House
from pnp.games.ladro.house_file import read_draft
from pnp.games.ladro.stock import Stock
from pnp.manifest.document import Document


@dataclass(frozen=True)
class Survey:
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


def survey(stock: Stock, document: Document) -> Survey:
    """Read and check a house file. Whatever is in it, this never raises."""
    draft = read_draft(document)
    return Survey(draft.house, draft.faults)

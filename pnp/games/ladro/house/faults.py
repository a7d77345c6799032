"""Findings about a house, each with the cells that it is about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from pnp.core.diagnostics import Diagnostic, Place, some
from pnp.core.language import Text
from pnp.games.ladro import messages
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import Kind

Redrawing = tuple[tuple[Cell, ...], str]
"""Cells, and the symbol to put on them."""


@dataclass(frozen=True)
class Fault:
    """A finding, and the cells to mark for it on a plan. It may have none."""

    finding: Diagnostic
    cells: tuple[Cell, ...] = ()
    suspects: tuple[Cell, ...] = ()
    is_surplus: bool = False
    """Whether there are too many of something."""
    named_mend: Redrawing | None = None
    """Where its hint already says what to put where."""
    is_in_text: bool = False
    """Whether it is in the file's keys and values, where no drawing can mend it."""


@dataclass(frozen=True)
class Flaw:
    """A fault before it is worded and placed, cheap enough to work out many times."""

    key: str
    """Its message in the catalogue."""
    cells: tuple[Cell, ...]
    """The first is the one to point at."""
    values: Mapping[str, object]
    suspects: tuple[Cell, ...] = ()
    """The cells where one wrong symbol could have caused it."""
    note: Text | None = None
    """A sentence to add to the hint."""
    named_mend: Redrawing | None = None

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]

    @property
    def identity(self) -> tuple[object, ...]:
        """What stays the same while the flaw stands, as the house changes around it."""
        return self.code, self.cells, self.values.get("patrol")

    def worded(self, place: Place | None) -> Fault:
        names = cell_names(self.cells)
        values = {"cells": names, "cell": names[0] if names else "", **self.values}
        finding = messages.finding(self.key, place, **values)
        if self.note:
            hint, studio_hint = (
                advice and messages.text("hint-and-note", advice=advice, note=self.note)
                for advice in (finding.hint, finding.studio_hint)
            )
            finding = replace(finding, hint=hint, studio_hint=studio_hint)
        return Fault(
            finding, self.cells, self.suspects, self.key.endswith(".many"), self.named_mend
        )


def flaw(
    key: str, cells: Iterable[Cell] = (), suspects: Sequence[Cell] = (), **values: object
) -> Flaw:
    return Flaw(key, tuple(cells), values, tuple(suspects))


def cell_names(cells: Iterable[Cell]) -> list[object]:
    """Cells as a list to word in a message."""
    return some(str(cell) for cell in cells)


def kind_name(kind: Kind) -> Text:
    """A kind of cell in words, such as "a wall"."""
    return messages.text(f"kind.{kind.name.lower()}")

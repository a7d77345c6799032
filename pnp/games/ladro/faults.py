"""Findings about a house, each with the cells that it is about."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pnp.diagnostics import Diagnostic, Place, some
from pnp.games.ladro import messages
from pnp.games.ladro.house import Kind
from pnp.hexgrid import Cell
from pnp.language import Text


@dataclass(frozen=True)
class Fault:
    """A finding, and the cells to mark for it on a plan. It may have none."""

    finding: Diagnostic
    cells: tuple[Cell, ...] = ()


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

    def worded(self, place: Place | None) -> Fault:
        names = cell_names(self.cells)
        values = {"cells": names, "cell": names[0] if names else "", **self.values}
        return Fault(messages.finding(self.key, place, **values), self.cells)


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

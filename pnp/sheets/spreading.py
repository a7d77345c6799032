"""Spreading each kind of hidden piece over the sheets, and over the places on a sheet.

A printer's drift differs from sheet to sheet, and its skew from place to place. If all the pieces
of one kind lay together, their backs would share a fault that the others lack.
"""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.core.shapes import Point
from pnp.sheets.page import Page, Placement


class HiddenKind(NamedTuple):
    """Players must not be able to tell one `kind` from another in the same `pile`."""

    pile: Hashable
    kind: Hashable


def spread(pages: Sequence[Page], hidden: Mapping[int, HiddenKind]) -> list[Page]:
    """The pages with the pieces of each pile in each other's places, the same way every time."""
    sheets: dict[Hashable, dict[int, list[Placement]]] = {}
    kinds: dict[Hashable, dict[Hashable, list[int]]] = {}
    for page in pages:
        for place in page.placements:
            if not place.is_back and (found := hidden.get(place.piece)):
                pile = found.pile, place.blank
                sheets.setdefault(pile, {}).setdefault(page.sheet, []).append(place)
                kinds.setdefault(pile, {}).setdefault(found.kind, []).append(place.piece)
    # Lots break the ties, so that no order in the manifest, such as by suit, shows on the sheets.
    # They run on from pile to pile, or every player's locked doors would lie in the same columns.
    lot = random.Random(0).random
    moved = {
        place.piece: piece
        for pile in sheets
        if len(kinds[pile]) > 1
        for piece, place in _dealt([*kinds[pile].values()], [*sheets[pile].values()], lot)
    }

    def swapped(page: Page) -> Page:
        places = (p._replace(piece=moved.get(p.piece, p.piece)) for p in page.placements)
        return replace(page, placements=tuple(places))

    return list(map(swapped, pages) if moved else pages)


def _dealt(
    kinds: Sequence[Sequence[int]], sheets: Sequence[Sequence[Placement]], lot: Callable[[], float]
) -> Iterator[tuple[int, Placement]]:
    """A place for each piece. Rare kinds choose first, and each sheet gets its share of a kind."""
    free = [sorted(places, key=lambda _: lot()) for places in sheets]
    # The sheets take turns in proportion to their places, so any run of turns is a fair sample.
    turns = sorted(
        ((n + 0.5) / len(places), sheet)
        for sheet, places in enumerate(free)
        for n in range(len(places))
    )
    next_sheets = (free[sheet] for _, sheet in turns)
    for pieces in sorted(kinds, key=lambda kind: (len(kind), lot())):
        spots, columns, rows = Counter[Point](), Counter[float](), Counter[float]()
        for piece, places in zip(pieces, next_sheets, strict=False):
            place = min(places, key=lambda p: (spots[p.x, p.y], columns[p.x] + rows[p.y]))
            spots[place.x, place.y] += 1
            columns[place.x] += 1
            rows[place.y] += 1
            places.remove(place)
            yield piece, place

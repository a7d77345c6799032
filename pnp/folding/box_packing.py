"""How pieces lie in a box: in stacks, side by side on its floor."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pnp.core.units import Box, Size

_HAIR = 1e-6
_FLATTEST = 0.5
"""A box is at most this deep for its shorter side, so that fingers reach its floor."""
_WIDTHS_TRIED = 40


class Cuboid(NamedTuple):
    """The room that a thing takes, lying flat."""

    width: float
    height: float
    depth: float


class Stack(NamedTuple):
    spot: Box
    piece: Cuboid
    pieces: int


def room_for(stacks: Sequence[Stack]) -> Cuboid:
    floor = Box.around([stack.spot for stack in stacks])
    return Cuboid(*floor.size, max(stack.piece.depth * stack.pieces for stack in stacks))


def pack(pieces: Counter[Cuboid], *, keep_deck_whole: bool = False) -> list[Stack]:
    """The fewest stacks that make a handy box."""
    thickest = max(piece.depth for piece in pieces)
    depth = max(piece.depth * count for piece, count in pieces.items())
    while True:
        piles = list(_piles(pieces, depth))
        stacks = min((_in_rows(piles, width) for width in _widths(piles)), key=_bulk)
        room = room_for(stacks)
        share = 1 if keep_deck_whole and len(stacks) == 1 else _FLATTEST
        if room.depth <= share * min(room.width, room.height) + _HAIR or depth <= thickest:
            return stacks
        depth = max(room.depth * 0.95, thickest)


def pack_in(pieces: Counter[Cuboid], room: Cuboid) -> list[Stack] | None:
    """The pieces in stacks within `room`, if a way is found. Its sides may change places."""
    for shift in range(3):
        width, height, depth = room[shift:] + room[:shift]
        if any(piece.depth > depth + _HAIR for piece in pieces):
            continue
        piles = list(_piles(pieces, depth))
        for across, down in ((width, height), (height, width)):
            stacks = _in_rows(piles, across)
            taken = room_for(stacks)
            if taken.width <= across + _HAIR and taken.height <= down + _HAIR:
                return stacks
    return None


def _piles(pieces: Counter[Cuboid], depth: float) -> Iterator[tuple[Cuboid, int]]:
    """Stacks no higher than `depth` and as even as can be, the longest pieces first."""
    for piece in sorted(pieces, key=lambda piece: -piece.height):
        stacks = math.ceil(pieces[piece] / int(depth / piece.depth + _HAIR))
        each, spare = divmod(pieces[piece], stacks)
        yield from ((piece, each + (index < spare)) for index in range(stacks))


def _widths(piles: Sequence[tuple[Cuboid, int]]) -> Iterable[float]:
    widest = max(piece.width for piece, _ in piles)
    square = math.sqrt(sum(piece.width * piece.height for piece, _ in piles))
    return (widest + 2 * square * step / _WIDTHS_TRIED for step in range(_WIDTHS_TRIED))


def _in_rows(piles: Sequence[tuple[Cuboid, int]], width: float) -> list[Stack]:
    stacks: list[Stack] = []
    x = y = next_row = 0.0
    for piece, count in piles:
        if x and x + piece.width > width + _HAIR:
            x, y = 0, next_row
        stacks.append(Stack(Box(x, y, piece.width, piece.height), piece, count))
        x, next_row = x + piece.width, max(next_row, y + piece.height)
    return stacks


def _bulk(stacks: Sequence[Stack]) -> tuple[float, float]:
    """Small and near to square is best, and then wide rather than tall."""
    floor = Size(*room_for(stacks)[:2])
    return round(sum(floor) + max(floor), 3), floor.height

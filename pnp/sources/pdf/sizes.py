"""Sorting a PDF's pieces by their outlines, and standing each the way that its component lies."""

from collections.abc import Sequence
from statistics import median

from pnp.core.shapes import Outline
from pnp.core.units import Size
from pnp.sources.pdf.cards import FoundPiece
from pnp.sources.pdf.finding import is_centred_in
from pnp.sources.usual_sizes import is_same, usual_card

_SAME = 1
"""Millimetres."""


def by_outline(pieces: Sequence[FoundPiece]) -> dict[Outline, list[FoundPiece]]:
    groups: list[list[FoundPiece]] = []
    for piece in pieces:
        outline = piece.front.outline or Outline.rect(*piece.front.size)
        group = next((group for group in groups if _has(group[0], outline)), [])
        groups += [] if group else [group]
        group.append(piece)
    return {group[0].front.outline or _rectangle(group): group for group in groups}


def suiting(pieces: Sequence[FoundPiece], outline: Outline) -> list[FoundPiece]:
    """Those that have the outline; or if none has, those that it can be cut from the middle of."""
    chosen = [piece for piece in pieces if _has(piece, outline)]
    chosen = chosen or [piece for piece in pieces if is_centred_in(outline.size, piece.front.size)]
    return [_standing(piece, outline.size) for piece in chosen]


def _has(piece: FoundPiece, outline: Outline) -> bool:
    if not (own := piece.front.outline):
        return is_same(piece.front.size, outline.size, _SAME)
    return (
        own.name == outline.name
        and is_same(own.size, outline.size, 0.02)
        and abs(own.corner - outline.corner) < 0.02
        and _is_upright(own.size, outline.size)
    )


def _is_upright(size: Size, wanted: Size) -> bool:
    return abs(size.width - wanted.width) <= abs(size.height - wanted.width) + _SAME / 2


def _rectangle(pieces: Sequence[FoundPiece]) -> Outline:
    """A usual card stands upright; anything else lies as most of its pieces do."""
    sizes = [piece.front.size for piece in pieces]
    size = Size(*(round(median(map(side, sizes)), 2) for side in (min, max)))
    if (card := usual_card(size)) and not card.bleed:
        size = card.size
    is_wide = sum(each.width > each.height for each in sizes) > len(sizes) / 2
    return Outline.rect(*(size.turned() if is_wide and not card else size))


def _standing(piece: FoundPiece, size: Size) -> FoundPiece:
    """A back turns the other way, so that its top stays behind the top of its front."""
    front, back = piece
    if not _is_upright(front.size, size):
        quarter = -front.turn if front.turn % 180 else 90
        front = front._replace(turn=(front.turn + quarter) % 360)
        if back and back.text_turn is not None:
            back = back._replace(turn=(back.turn - quarter) % 360)
    if back and not _is_upright(back.size, size):
        back = back._replace(turn=(back.turn - 90) % 360)
    return FoundPiece(front, back)

"""Sorting a game's pieces into the piles that they start in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.core.units import Size
from pnp.export.edition import Edition
from pnp.export.inventory import owned_name, sets_of
from pnp.faces.face import Assets, Face, Part
from pnp.faces.pieces import Piece
from pnp.manifest.game import name_of
from pnp.ruleset import Table

_MOST_KINDS_APART = 6
"""Up to this many kinds of token lie in a pile each. More are a deck."""
_LARGEST_IN_HAND = 130
_PLAIN = Part('<rect x="-9" y="-9" width="2020" height="2020" fill="#d9d4c7"/>')


class Supply(NamedTuple):
    """Pieces of one component and one player, or a rule set's board."""

    name: str
    source: str
    """The id of the component, or the name of the board."""
    sides: Sequence[tuple[Face, Face | None]]
    is_shuffled: bool = False
    is_hidden: bool = False
    is_board: bool = False
    """It lies still, under everything else."""

    @property
    def size(self) -> Size:
        return self.sides[0][0].outline.size

    @property
    def fits_a_hand(self) -> bool:
        return not self.is_board and max(self.size) <= _LARGEST_IN_HAND


def board_supplies(edition: Edition, table: Table) -> list[Supply]:
    drawn = {board.name: (board.title[edition.lang], face) for board, face in edition.boards}
    return [
        Supply(drawn[name][0], name, [(drawn[name][1], None)], is_board=True)
        for name in table.boards
    ]


def piece_supplies(edition: Edition, table: Table) -> list[Supply]:
    """The shared pieces first, then each player's."""
    players = [None, *edition.game.players]
    sets = sets_of(sorted(edition.pieces, key=lambda piece: players.index(piece.player)))
    return [each for pieces in sets for each in _piles(pieces, table, edition.lang)]


def _piles(pieces: Sequence[Piece], table: Table, lang: str) -> Iterator[Supply]:
    first, part = pieces[0], pieces[0].component
    kinds: dict[str, list[Piece]] = defaultdict(list)
    for piece in pieces:
        kinds[piece.item.id].append(piece)
    if part.hidden or part.id in table.fields or len(kinds) > _MOST_KINDS_APART:
        plain = Face(first.front.outline.turned_over(), 0, (_PLAIN,), Assets())
        sides = [(piece.front, piece.back or plain) for piece in pieces]
        yield Supply(owned_name(part.name[lang], first, lang), part.id, sides, True, part.hidden)
        return
    for alike in kinds.values():
        name = owned_name(name_of(alike[0].item, lang), first, lang)
        supply = Supply(name, part.id, [(piece.front, piece.back) for piece in alike])
        yield supply._replace(is_board=len(alike) == 1 and not supply.fits_a_hand)

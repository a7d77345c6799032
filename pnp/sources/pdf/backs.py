"""Pairing the cards of a PDF: backs on alternate pages, on later pages, or across a fold."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from pnp.core.diagnostics import Diagnostic
from pnp.core.units import Box
from pnp.sources import messages
from pnp.sources.pdf.cards import Card, FoundPiece, look_of
from pnp.sources.pdf.finding import mirrored
from pnp.sources.pdf.layout import distinct
from pnp.sources.pdf.pages import Page
from pnp.sources.usual_sizes import is_same

_DUPLEX = {"/DuplexFlipLongEdge": "alternate-long", "/DuplexFlipShortEdge": "alternate-short"}


class Pairing(NamedTuple):
    pieces: list[FoundPiece]
    way: str
    doubt: Diagnostic | None = None
    """Tells of backs that the file suggests, but too faintly to follow."""


class Pairer:
    def __init__(
        self,
        pages: Sequence[Page],
        cards: dict[Page, list[Card]],
        card_at: Callable[[Page, Box], Card | None],
    ) -> None:
        """`card_at` serves on a page of backs where no cards could be found."""
        self._pages, self._cards, self._card_at = pages, cards, card_at
        self._look = cache(look_of)

    def paired(self, way: str | None, duplex: str) -> Pairing:
        """In the way that is given, else in the one that the file plainly has."""
        if way:
            pieces = self._pieces(way)
            if way != "none" and not any(piece.back for piece in pieces):
                raise messages.error("no-backs", way=way)
            return Pairing(pieces, way)
        alternate = self._pieces(_DUPLEX.get(duplex, "alternate"))
        has_pairs = len(self._cards) > 1 and self._accounts_for_all(alternate)
        if has_pairs and (duplex in _DUPLEX or self._are_plainly_backs(alternate)):
            return Pairing(alternate, "alternate")
        folded = self._pieces("fold")
        if self._are_plainly_backs(folded) and all(map(self._fold_line, self._cards)):
            return Pairing(folded, "fold")
        return Pairing(self._pieces("none"), "none", next(self._doubts(has_pairs), None))

    def _doubts(self, has_pairs: bool) -> Iterator[Diagnostic]:
        for way in ("last-page", "second-half", "fold"):
            pieces = self._pieces(way)
            backs = {self._look(piece.back) for piece in pieces if piece.back}
            fronts = (self._look(piece.front) for piece in pieces)
            if self._are_plainly_backs(pieces) and backs.isdisjoint(fronts):
                yield messages.finding("likely-backs", way=way)
        pages = list(self._cards)
        # A page that is only partly filled shows whether the next is its mirror image.
        if has_pairs and not all(
            _card_near(self._cards[pages[-1]], c.box) for c in self._cards[pages[-2]]
        ):
            yield messages.finding("likely-backs", way="alternate")
        for rest in (pages[1:], pages[:-1]) if len(pages) > 2 else ():
            fewer = Pairer(rest, {page: self._cards[page] for page in rest}, self._card_at)
            if self._are_plainly_backs(fewer._pieces("alternate")):
                yield messages.finding("likely-backs.odd")

    def _accounts_for_all(self, pieces: Sequence[FoundPiece]) -> bool:
        return all(piece.back and piece.back.page in self._cards for piece in pieces)

    def _are_plainly_backs(self, pieces: Sequence[FoundPiece]) -> bool:
        if len(pieces) < 2 or not all(piece.back for piece in pieces):
            return False
        fronts, backs = self._variety(pieces)
        return backs <= max(1, len(pieces) / 4) and fronts >= max(2 * backs, len(pieces) / 8)

    def _variety(self, pieces: Sequence[FoundPiece]) -> tuple[int, int]:
        """How many kinds of front there are, and of back."""
        backs = {self._look(piece.back) for piece in pieces if piece.back}
        return len({self._look(piece.front) for piece in pieces}), len(backs)

    def _pieces(self, way: str) -> list[FoundPiece]:
        pages = list(self._cards)
        if way == "fold":
            return self._folded()
        pairs: list[tuple[Page, Page | None]] = [(page, None) for page in pages]
        if way == "last-page":
            last = self._pages[-1] if self._pages[-1].inks and len(pages) < 2 else pages[-1]
            pairs = [(page, last) for page in pages if page is not last]
        elif way == "second-half":
            half = (len(pages) + 1) // 2
            pairs = list(zip_longest(pages[:half], pages[half:]))
        elif way != "none":
            rest = iter(self._pages)
            pairs = [(page, next(rest, None)) for page in rest if page in self._cards]
        size = pages[0].size
        is_tall = size.height >= size.width
        edges = {"alternate-long": [is_tall], "alternate-short": [not is_tall]}
        options = [list(self._behind(pairs, up, way)) for up in edges.get(way, [True, False])]
        return max(options, key=_agreement)

    def _behind(
        self, pairs: Sequence[tuple[Page, Page | None]], is_upright: bool, way: str
    ) -> Iterator[FoundPiece]:
        """With each back where it lands when the sheet is turned over that way."""
        for page, behind in pairs:
            fronts, backs = self._cards[page], self._cards.get(behind, []) if behind else []
            places = [mirrored(front.box, page.box, is_upright) for front in fronts]
            found = [_card_near(backs, place) for place in places]
            is_mirrored = sum(map(bool, found)) >= min(len(fronts), len(backs))
            if not is_mirrored:  # Its maker may have kept the same margins on both sides.
                block = Box.around([card.box for card in (*fronts, *backs)])
                found = [_card_near(backs, mirrored(f.box, block, is_upright)) for f in fronts]
            for front, place, back in zip(fronts, places, found, strict=True):
                if behind and not backs:
                    back = self._card_at(behind, place)
                elif not back and (way == "last-page" or not is_mirrored):
                    same = [card for card in backs if is_same(card.box.size, front.box.size, 1)]
                    is_shared = len({self._look(card) for card in same}) == 1
                    if back := same[0] if is_shared else _card_near(backs, front.box):
                        yield FoundPiece(front, back)
                        continue
                yield _piece(front, back, is_upright)

    def _folded(self) -> list[FoundPiece]:
        """About whichever line leaves the most cards paired, with the fewest kinds of back."""

        def merit(option: tuple[bool, bool, bool]) -> tuple[float, ...]:
            pieces = options[option]
            fronts, backs = self._variety(pieces)
            lines = sum(
                self._fold_line(page) == ["level", "upright"][option[0]] for page in self._cards
            )
            return -sum(not piece.back for piece in pieces), lines, fronts - backs

        options = {
            (is_upright, in_twos, is_reversed): [
                piece
                for cards in self._cards.values()
                for piece in _across_fold(cards, is_upright, in_twos, is_reversed)
            ]
            for in_twos in (False, True)
            for is_upright in (False, True)
            for is_reversed in (False, True)
        }
        return options[max(options, key=merit)]

    def _fold_line(self, page: Page) -> str:
        """Which way a long line runs through the middle of the cards, clear of them all."""
        boxes = [card.box for card in self._cards[page]]
        block = Box.around(boxes)
        for is_upright, at, start, end in page.lines:
            axis = 0 if is_upright else 1
            is_clear = all(abs(b.centre[axis] - at) > b.size[axis] / 2 + 1 for b in boxes)
            if (
                is_clear
                and abs(at - block.centre[axis]) < 1
                and end - start > block.size[1 - axis] / 2
            ):
                return "upright" if is_upright else "level"
        return ""


def _across_fold(
    cards: Sequence[Card], is_upright: bool, in_twos: bool, is_reversed: bool
) -> Iterator[FoundPiece]:
    """About the middle of the page's cards, or `in_twos`, of each two columns or rows."""
    axis = 0 if is_upright else 1
    lines = distinct((card.box.centre[axis] for card in cards), 2)
    bands = [lines[n : n + 2] for n in range(0, len(lines), 2)] if in_twos else [lines]
    for band in bands:
        inside = [c for c in cards if band[0] - 1 <= c.box.centre[axis] <= band[-1] + 2]
        block = Box.around([card.box for card in inside])
        for card in inside:
            other = _card_near(inside, mirrored(card.box, block, is_upright))
            if other is None or other is card:
                yield FoundPiece(card)
            elif (card.box[axis] < other.box[axis]) != is_reversed:
                yield _piece(card, other, is_upright)


def _piece(front: Card, back: Card | None, is_upright: bool) -> FoundPiece:
    """The back is turned so that the piece is what the file's own sheets would give."""
    turn = ((0 if is_upright else 180) - front.turn) % 360
    return FoundPiece(front, back and back._replace(turn=turn, text_turn=back.turn))


def _agreement(pieces: Sequence[FoundPiece]) -> tuple[int, int]:
    """How many backs were found, and how few of them have their text upside down."""
    backs = [piece.back for piece in pieces if piece.back]
    found = sum(back.text_turn is not None for back in backs)
    return found, sum(back.turn == back.text_turn for back in backs)


def _card_near(cards: Sequence[Card], place: Box) -> Card | None:
    x, y = place.centre
    for card in cards:
        across, down = card.box.centre
        is_near = max(abs(across - x), abs(down - y)) < min(place.size) / 3
        if is_near and abs(card.box.width - place.width) + abs(card.box.height - place.height) < 2:
            return card
    return None

"""A card as it lies on a page: its own bleed, which way up it is, and what it looks like."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pnp.core.shapes import Outline, Point
from pnp.core.units import Box, Size
from pnp.sources.pdf.layout import NEAR, WIDEST_BLEED, holds
from pnp.sources.pdf.pages import THICKEST_LINE, Ink, Page

_SLIVER = 0.4


class Card(NamedTuple):
    """One side of a piece."""

    name: str
    """Its page and its place there, as in `3-2`."""
    page: Page
    box: Box
    bleed: float
    turn: int = 0
    """The degrees clockwise that stand it upright."""
    outline: Outline | None = None
    """Where the file says; else it is a rectangle."""
    text_turn: int | None = None
    """Of a back that lies behind its front, the turn that its own text asks for."""
    face: int | None = None
    """Which of the page's faces it is, on one of pnp's own sheets."""

    @property
    def whole(self) -> Box:
        """With its own bleed."""
        if not self.outline:
            return self.box.grown(self.bleed)
        return about(self.box.centre, self.outline.reach(self.bleed), self.turn)

    @property
    def size(self) -> Size:
        """Once it is upright."""
        return self.box.size.turned() if self.turn % 180 else self.box.size


class FoundPiece(NamedTuple):
    front: Card
    back: Card | None = None


def card_at(page: Page, box: Box, index: int, others: Sequence[Box], bleed: float | None) -> Card:
    """The card in that place. Its own bleed is measured unless it is given."""
    inks = inks_on(page, box)
    room = _room(page, box, others)
    bleed = _bleed(page, box, room) if bleed is None else min(bleed, room)
    letters = Counter[int]()
    for ink in inks:
        letters[ink.turn] += ink.letters
    turn = next((turn for turn, count in letters.items() if count > 0.7 * letters.total()), 0)
    return Card(f"{page.number}-{index + 1}", page, box, bleed, -turn % 360)


def about(centre: Point, size: Size, turn: int) -> Box:
    width, height = size.turned() if turn % 180 else size
    return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)


def inks_on(page: Page, box: Box) -> list[Ink]:
    return page.inks_in(box.grown(-THICKEST_LINE))


def look_of(card: Card) -> object:
    """The same for cards that differ in little but colour, as the backs of a deck do."""

    def trait(ink: Ink) -> object:
        mark, picture = ink.mark, ink.mark.resource
        if picture and mark.kind == "image":
            spans = not holds(card.box, ink.box, WIDEST_BLEED)
            return card.name if spans else str(picture.value.get("/Length"))
        # Usual sizes end in .0 or .5, and the offset keeps them clear of where rounding turns.
        return mark.code if mark.text else tuple(round(side + 0.13) for side in ink.box.size)

    return frozenset(Counter(map(trait, inks_on(card.page, card.box))).items())


def _room(page: Page, box: Box, others: Sequence[Box]) -> float:
    """Up to the page's edge, or half way to the nearest card."""
    edges = box.x, box.y, page.size.width - box.right, page.size.height - box.bottom
    gaps = (
        max(other.x - box.right, box.x - other.right, other.y - box.bottom, box.y - other.bottom)
        / 2
        for other in others
        if other != box
    )
    return max(min(WIDEST_BLEED, *edges, *gaps), 0)


def _bleed(page: Page, box: Box, room: float) -> float:
    """How far the card's own grounds and pictures reach past it on every side."""
    if room < _SLIVER:
        return 0
    reach, is_alone = box.grown(WIDEST_BLEED + NEAR), holds(box, page.box, 2 * WIDEST_BLEED)
    grounds = [
        ink.box
        for ink in page.inks_in(box.grown(-0.01))
        if ink.mark.kind in ("fill", "image")
        and not ink.mark.line_width
        and min(ink.box.size) > THICKEST_LINE
        and (is_alone or holds(reach, ink.box))
    ]
    if not grounds:
        return 0
    art = Box.around(grounds)
    past = min(box.x - art.x, box.y - art.y, art.right - box.right, art.bottom - box.bottom, room)
    return round(past, 2) if past >= _SLIVER else 0

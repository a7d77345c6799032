"""Weighing what is drawn on one page, as evidence of where its cards are."""

from collections.abc import Sequence
from itertools import islice
from weakref import WeakKeyDictionary

from pnp.core.units import Box
from pnp.sources.pdf.cut_lines import grids, marked_boxes
from pnp.sources.pdf.layout import WIDEST_BLEED, Cell, Evidence, Layout, covered, holds, touches
from pnp.sources.pdf.pages import THICKEST_LINE, Ink, Page
from pnp.sources.pdf.placed_shapes import families, overlaps
from pnp.sources.usual_sizes import usual_card

_CAPTIONS = 400
"""How many letters a sheet of cards may have outside them."""
_SMALLEST_RULED = 35
"""A table of smaller cells may well be a score sheet."""
_MOST_FAMILIES = 4
_LAYOUTS = WeakKeyDictionary[Page, Layout | None]()
"""Each component that comes from a file asks again."""


def drawn_layout(page: Page) -> Layout | None:
    """Cut marks count for most, then a drawn grid, and then the cards' own shapes."""
    if page not in _LAYOUTS:
        _LAYOUTS[page] = _layout(page)
    return _LAYOUTS[page]


def _layout(page: Page) -> Layout | None:
    cells, evidence = _by_lines(page)
    for family in islice(families(page, [cell.box for cell in cells]), _MOST_FAMILIES):
        boxes = [cell.box for cell in cells]
        if cells and is_prose(page, boxes) and not usual_card(boxes[0].size):
            break
        is_large = covered(cell.box for cell in family) > 0.04 * covered([page.trim])
        if not cells or usual_card(family[0].box.size) or (len(family) > 1 and is_large):
            if covered(cell.box for cell in family) > covered(boxes):
                evidence = "shapes"
            cells += family
    return _judged(page, Layout(cells, evidence, False)) if cells else None


def _by_lines(page: Page) -> tuple[list[Cell], Evidence]:
    shapes = [cell.box for cell in next(families(page, []), [])]
    cards = [box for box in shapes if len(shapes) > 1 or usual_card(box.size)]

    def is_art(boxes: Sequence[Box]) -> bool:
        """Lines inside a card are part of its design."""
        block = Box.around(boxes)
        around = [card for card in cards if holds(card, block)]
        return any(
            holds(card.grown(-WIDEST_BLEED), block) or (len(boxes) > 1 and usual_card(card.size))
            for card in around
        )

    marked = [box for box in marked_boxes(page.lines) if not is_art([box])]
    marked = [box for box in marked if cuts_cleanly(page, [box])]
    grid = next((grid for grid in grids(page.lines) if not is_art(grid.boxes)), None)
    if grid and grid.is_ruled and covered(cards) > 0.9 * covered(grid.boxes):
        grid = None
    boxes = list(grid.boxes) if grid else []
    if any(overlaps(one, boxes) and not any(holds(one, box, 1) for box in boxes) for one in marked):
        boxes = []  # The margins' marks are those of only some of the pieces.
    evidence: Evidence = "lines" if boxes and grid and grid.is_ruled else "marks"
    for box in sorted(marked, key=lambda box: covered([box])):
        boxes += [] if overlaps(box, boxes) else [box]
    return [*map(Cell, boxes)], evidence if boxes else "shapes"


def _judged(page: Page, layout: Layout) -> Layout | None:
    """On a sheet of cards, nearly everything lies on a card, and no cut runs through it."""
    boxes, size = layout.boxes, layout.boxes[0].size
    is_usual, share = bool(usual_card(size)), covered(boxes) / covered([page.trim])
    is_marked = layout.evidence == "marks"
    if is_prose(page, boxes):
        is_sure = is_marked and is_usual and cuts_cleanly(page, boxes)
        return layout._replace(is_sure=is_sure) if is_usual or (is_marked and share > 0.2) else None
    block, strays = Box.around(boxes), _strays(page, boxes)
    shapes = [ink.box for ink in strays if _is_solid(ink) and not holds(ink.box, block)]
    is_cluttered = covered(shapes) > max(covered(boxes) / 4, 0.08 * covered([page.trim]) * is_usual)
    if is_marked and is_usual:
        return layout._replace(is_sure=True)
    if is_cluttered or not cuts_cleanly(page, boxes) or _cuts_through_art(page, boxes, is_marked):
        return layout
    is_tidy = sum(ink.letters for ink in strays if touches(ink.box, block)) < 8
    is_small_table = layout.evidence == "lines" and min(size) < _SMALLEST_RULED
    is_filled = len(boxes) > 1 and share > 0.25 and covered(boxes) > 0.6 * covered([block])
    is_plain = is_tidy and is_filled and not is_small_table
    return layout._replace(is_sure=is_marked or is_usual or is_plain)


def is_prose(page: Page, boxes: Sequence[Box]) -> bool:
    """Whether there is more text outside those places than a sheet of cards would have."""
    return sum(ink.letters for ink in _strays(page, boxes)) > _CAPTIONS


def cuts_cleanly(page: Page, boxes: Sequence[Box]) -> bool:
    """Whether next to no text lies across the cuts."""
    texts = [(box, ink) for box in boxes for ink in page.inks_in(box) if ink.letters]
    crossing = sum(ink.letters for box, ink in texts if _lies_across(ink.box, box))
    return crossing <= sum(ink.letters for _, ink in texts) / 100


def _cuts_through_art(page: Page, boxes: Sequence[Box], is_marked: bool) -> bool:
    """Whether many places have a shape of about their own size lying half in and half out."""

    def straddles(art: Box, box: Box) -> bool:
        if holds(box, art, 1) or not 0.5 < covered([art]) / covered([box]) < 2.5:
            return False
        if not (is_marked or usual_card(box.size)) and overlaps(
            art, [b for b in boxes if b != box]
        ):
            return True
        return not holds(box, art, WIDEST_BLEED if is_marked else 3.5)

    inside = (page.inks_in(box.grown(-min(box.size) / 4)) for box in boxes)
    crossed = [
        any(_is_solid(ink) and straddles(ink.box, box) for ink in inks)
        for box, inks in zip(boxes, inside, strict=True)
    ]
    return sum(crossed) > len(boxes) / 4


def holds_all_ink(page: Page, boxes: Sequence[Box]) -> bool:
    """Whether all that the page shows lies in those places, but for captions and lines."""
    inks = [(box, ink) for box in boxes for ink in page.inks_in(box.grown(-1))]
    solid = [(box, ink) for box, ink in inks if _is_solid(ink) and not _is_ground(ink, page)]
    return (
        (bool(solid) or any(ink.letters for _, ink in inks))
        and all(holds(box, ink.box, WIDEST_BLEED) for box, ink in solid)
        and not any(ink.letters and _lies_across(ink.box, box) for box, ink in inks)
        and not is_prose(page, boxes)
    )


def _lies_across(text: Box, card: Box) -> bool:
    ink = text.grown(-min(text.size) / 5)
    return touches(ink, card) and not holds(card, ink, 0)


def _is_solid(ink: Ink) -> bool:
    return ink.mark.kind not in ("stroke", "text") and min(ink.box.size) > THICKEST_LINE


def _is_ground(ink: Ink, page: Page) -> bool:
    return ink.mark.kind == "fill" and covered([ink.box]) > 0.7 * covered([page.trim])


def _strays(page: Page, boxes: Sequence[Box]) -> list[Ink]:
    """What is on no card."""
    on_cards = {id(ink) for box in boxes for ink in page.inks_in(box)}
    return [ink for ink in page.inks if id(ink) not in on_cards]

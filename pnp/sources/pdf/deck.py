"""All the pieces of a PDF, and what is to be said of how they were found."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from PIL import ImageDraw

from pnp.core.diagnostics import Diagnostic, InputError, some
from pnp.core.pdf_pixels import page_image
from pnp.core.units import MM_PER, Box, Size, decimal
from pnp.sources import messages
from pnp.sources.pdf.backs import Pairer
from pnp.sources.pdf.cards import Card, FoundPiece, card_at
from pnp.sources.pdf.finding import Finder, Told
from pnp.sources.pdf.layout import Cell, Evidence, Layout, distinct
from pnp.sources.pdf.own_sheets import recorded_pieces
from pnp.sources.pdf.pages import Page, SourcePdf, reading_pdf

_GUESS_PIXELS = 1200


class Deck(NamedTuple):
    pieces: list[FoundPiece]
    evidence: list[Evidence]
    backs: str
    """The way that they were paired."""
    remarks: list[Diagnostic]


def deck_of(source: SourcePdf, told: Told) -> Deck:
    """Raises InputError, with a picture of the best guess, unless some cards are certain."""
    pages = source.pages(told.pages)
    if not told.origin and (recorded := recorded_pieces(pages)):
        if told.backs == "none":
            recorded = [FoundPiece(card) for piece in recorded for card in piece if card]
        return Deck(recorded, ["record"], "record", [])
    finder = Finder(source, pages, told)
    layouts = finder.layouts()
    # A grid that was asked for is followed, with a warning if it is in doubt.
    used = {p: each for p, each in layouts.items() if each.is_sure or each.evidence == "flags"}
    doubtful = [(page, each) for page, each in layouts.items() if each.cells and not each.is_sure]

    def card_in(page: Page, box: Box) -> Card | None:
        if finder.is_empty(page, box):
            return None
        return card_at(page, box, 0, [], told.has_bleed or 0)

    cards = {page: list(_cards(page, each, finder, told)) for page, each in used.items()}
    if not (cards := {page: found for page, found in cards.items() if found}):
        raise InputError(_doubt("no-cards", source, *finder.guess(layouts)))
    with reading_pdf():
        pieces, way, doubt = Pairer(pages, cards, card_in).paired(told.backs, source.duplex)
    taken = {card.page for piece in pieces for card in piece if card} | cards.keys()
    remarks = [doubt] if doubt else []
    if doubtful := [(p, each) for p, each in doubtful if p not in taken or p in used]:
        key = "doubtful-cards.cut" if doubtful[0][0] in used else "doubtful-cards"
        remarks.append(_doubt(key, source, *doubtful[0], [page for page, _ in doubtful]))
    if skipped := [p for p in pages if p not in taken and p not in dict(doubtful)]:
        remarks.append(
            messages.finding("pages-skipped", pages=_ranges(skipped), count=len(skipped))
        )
    if source.was_repaired:
        remarks.append(messages.finding("repaired-pdf"))
    return Deck(pieces, list(dict.fromkeys(used[page].evidence for page in cards)), way, remarks)


def best_guess(source: SourcePdf, told: Told) -> tuple[Page, Layout]:
    finder = Finder(source, source.pages(told.pages), told)
    return finder.guess(finder.layouts())


def _in_reading_order(cells: Sequence[Cell]) -> list[Cell]:
    rows = distinct((cell.box.y for cell in cells), 2)
    return sorted(cells, key=lambda cell: (sum(row <= cell.box.y for row in rows), cell.box.x))


def _cards(page: Page, layout: Layout, finder: Finder, told: Told) -> Iterator[Card]:
    cells = _in_reading_order(layout.cells)
    boxes = [cell.box for cell in cells]
    if told.has_bleed is not None and not told.size and layout.evidence in ("page", "shapes"):
        is_trimmed = layout.evidence == "page" and page.trim != page.box
        boxes = [box if is_trimmed else box.grown(own - told.has_bleed) for box, own in cells]
    for index, box in enumerate(boxes):
        if min(box.size) > 0 and not finder.is_empty(page, box):
            yield card_at(page, box, index, boxes, told.has_bleed)


def _ranges(pages: Sequence[Page]) -> list[object]:
    runs = groupby(enumerate(pages), lambda pair: pair[1].number - pair[0])
    numbers = ([page.number for _, page in run] for _, run in runs)
    return some(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in numbers)


def grid_of(boxes: Sequence[Box]) -> Told:
    """The flags that would give those places, if they are regular."""
    xs, ys = distinct((box.x for box in boxes), 2), distinct((box.y for box in boxes), 2)
    size = Size(*(round(side, 2) for side in boxes[0].size))
    across, down = (
        max(round((starts[-1] - starts[0]) / (len(starts) - 1) - side, 2), 0) if starts[1:] else 0
        for starts, side in zip((xs, ys), size, strict=True)
    )
    origin = round(xs[0], 2), round(ys[0], 2)
    return Told(size, grid=(len(xs), len(ys)), origin=origin, gutter=(across, down))


def _doubt(
    key: str, source: SourcePdf, page: Page, layout: Layout, pages: Sequence[Page] = ()
) -> Diagnostic:
    """A finding with a picture of the guess, and the flags that would accept it."""
    guess = grid_of(boxes := layout.boxes or [page.trim])
    pairs = {"grid": guess.grid, "size": guess.size, "origin": guess.origin, "gutter": guess.gutter}
    flags = " ".join(
        f"--{name} " + ("x" if name in ("grid", "size") else ",").join(map(decimal, pair))
        for name, pair in pairs.items()
        if pair and (any(pair) or name == "origin")
    )
    values = {"flags": flags, "number": page.number, "pages": _ranges(pages), "count": len(pages)}
    scale = _GUESS_PIXELS / max(page.size)
    with reading_pdf():
        image = page_image(source.content, page.number - 1, scale * MM_PER["in"])
    pen, file = ImageDraw.Draw(image), io.BytesIO()
    for box in boxes:
        edges = [number * scale for number in (box.x, box.y, box.right, box.bottom)]
        pen.rectangle(edges, outline="white", width=5)
        pen.rectangle(edges, outline="#e6007e", width=3)
    image.save(file, "PNG")
    return replace(messages.finding(key, **values), picture=file.getvalue())

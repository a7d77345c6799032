"""A component's items, from the pieces of a PDF."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from pnp.core.diagnostics import InputError, Place, located, some
from pnp.core.options import MOST_IN_A_ROW, Options
from pnp.core.shapes import Outline
from pnp.manifest import measures
from pnp.manifest.entry_reader import EntryReader
from pnp.manifest.folder import read_bytes
from pnp.manifest.game import Item, Reference
from pnp.manifest.limits import MOST_PIECES
from pnp.manifest.schema import PdfEntry
from pnp.sources import messages
from pnp.sources.pdf.cards import Card
from pnp.sources.pdf.cutting import Cutout, cut_out
from pnp.sources.pdf.deck import deck_of
from pnp.sources.pdf.finding import Told
from pnp.sources.pdf.pages import MOST_PDF_BYTES, SourcePdf, opened
from pnp.sources.pdf.sizes import by_outline, suiting

_GRID = re.compile(r"\s*([0-9]{1,3})\s*[x×*,]\s*([0-9]{1,3})\s*", re.IGNORECASE)


def pdf_items(
    reader: EntryReader, entry: PdfEntry, outline: Outline, has_bleed: float | None
) -> list[Item]:
    """One for each piece that has the outline, named by its page and its place there."""
    place = reader.place("pdf")
    with located(reader.place("pdf", "file")):
        source = source_pdf(reader.game.folder.find(entry.file))
    told = told_by(entry, reader.place)._replace(size=outline.size, has_bleed=has_bleed)
    with located(reader.place("pdf", "pages")):
        source.pages(told.pages)
    with located(place):
        deck = deck_of(source, told)
    reader.findings.add(*(remark.at(place) for remark in deck.remarks))
    pieces = suiting(deck.pieces, outline)
    chosen = {piece.front.name for piece in pieces}
    others = [piece for piece in deck.pieces if piece.front.name not in chosen]
    sizes = some((messages.text("size", size=each.size) for each in by_outline(others)), 3)
    if not pieces:
        raise messages.error("wrong-size", reader.place("size"), size=outline.size, found=sizes)
    if len(pieces) > MOST_PIECES:
        raise messages.error("over-limit.cards", place, limit=MOST_PIECES)
    if others and _uses_of(entry.file, reader.game.document.data["components"].values()) == 1:
        reader.findings.add(messages.finding("other-sizes", place, count=len(others), sizes=sizes))
    cards = list(dict.fromkeys(card for piece in pieces for card in piece if card))
    with located(place):
        cutouts = dict(zip(cards, cut_out(source, cards), strict=True))

    def face(card: Card) -> Reference:
        return Reference(entry.file, place, cutout=cutouts[card])

    return [
        Item(front.name, 1, {}, face(front), back and face(back), place, place)
        for front, back in pieces
    ]


def with_pdf_faces(
    reader: EntryReader, items: tuple[Item, ...], outline: Outline, has_bleed: float | None
) -> tuple[Item, ...]:
    """A `front` or a `back` that names a PDF shows its first piece."""

    @cache
    def first_in(name: str) -> Cutout | None:
        entry = PdfEntry.model_validate({"file": name, "backs": "none"})
        first, *others = pdf_items(reader, entry, outline, has_bleed)
        if others:
            reader.findings.add(messages.finding("first-piece", name=name, count=len(others) + 1))
        return first.front.cutout if first.front else None

    def face(named: Reference | None) -> Reference | None:
        if not named or named.cutout or not named.name.lower().endswith(".pdf"):
            return named
        if not reader.game.folder.has(named.name):
            return named  # Drawing it will say that it is missing.
        try:
            return replace(named, cutout=first_in(named.name))
        except InputError as error:
            raise InputError(*(replace(f, place=named.place) for f in error.diagnostics)) from None

    def shown(item: Item) -> Item:
        front, back = face(item.front), face(item.back)
        is_same = front is item.front and back is item.back
        return item if is_same else replace(item, front=front, back=back)

    return tuple(map(shown, items))


def source_pdf(path: Path) -> SourcePdf:
    with located(Place(path)):
        return opened(read_bytes(path, MOST_PDF_BYTES))


def told_by(
    given: PdfEntry | Options, place: Callable[..., Place | None] = lambda *_: None
) -> Told:
    """What a manifest or the flags say of a PDF. `place` finds a key in the manifest."""
    with located(place("pdf", "grid")):
        grid = columns_and_rows(given.grid) if given.grid else None
    with located(place("pdf", "origin")):
        origin = _two_lengths(given.origin) if given.origin else None
    with located(place("pdf", "gutter")):
        gutter = _two_lengths(given.gutter) if given.gutter else None
    if (origin or gutter) and not grid:
        raise messages.error("bad-grid.missing", place("pdf"))
    return Told(pages=given.pages, grid=grid, origin=origin, gutter=gutter, backs=given.backs)


def columns_and_rows(text: str) -> tuple[int, int]:
    found = _GRID.fullmatch(text)
    if not found or not all(0 < int(count) <= MOST_IN_A_ROW for count in found.groups()):
        raise messages.error("bad-grid", text=text, most=MOST_IN_A_ROW)
    return int(found[1]), int(found[2])


def _two_lengths(text: str) -> tuple[float, float]:
    """Across and down, from `10, 15`, `0.25 x 0.5 in`, or one length for both."""
    times = measures.TIMES
    across, *down = times.split(text, maxsplit=1) if times.search(text) else text.split(",", 1)
    unit = re.search("[a-z]*$", text.strip())
    across += unit[0] if unit and down and not re.search("[a-z]", across) else ""
    lengths = [measures.length(part, {}, measures.LARGEST_PIECE) for part in (across, *down)]
    return lengths[0], lengths[-1]


def _uses_of(file: str, components: Sequence[object]) -> int:
    named = (each.get("pdf") for each in components if isinstance(each, dict))
    return sum((pdf.get("file") if isinstance(pdf, dict) else pdf) == file for pdf in named)

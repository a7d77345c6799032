"""A shop's files: a PDF for each component and board, or an image for each face."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pikepdf

from pnp.core.diagnostics import Diagnostic, Place
from pnp.core.files import distinct_slugs
from pnp.core.results import Progress
from pnp.core.shapes import Outline
from pnp.export.cut.contours import contour_of
from pnp.export.cut.drawings import cut_svg
from pnp.export.edition import Edition, Output
from pnp.export.images import image_outputs, refuse_oversize
from pnp.export.inventory import face_names
from pnp.export.prints import subject_of
from pnp.export.sheet_pdf import Subject
from pnp.export.shop import messages, pdfx
from pnp.export.shop.cmyk_pdf import add_cmyk_pages
from pnp.export.shop.inks import Inks, read_inks
from pnp.export.shop.pages import PageSize, nearest_size, page_size, pdf_pages
from pnp.export.shop.rgb_pdf import rgb_pdf
from pnp.export.shop_file import GENERIC, Shop
from pnp.render.batches import Conversion
from pnp.render.images import png_of, rasterised


class _Deck(NamedTuple):
    """Every copy of a component's pieces, or one board."""

    name: str
    subjects: Sequence[Subject]
    size: PageSize
    place: Place | None

    @property
    def outline(self) -> Outline:
        return self.subjects[0].front.outline


def shop_outputs(
    edition: Edition, progress: Progress, _: Conversion
) -> Iterator[Output | Diagnostic]:
    shop, options = edition.shop, edition.options
    assert shop
    inks, decks = _inks(shop, options.profile), _decks(edition, shop)
    if options.profile and not inks:
        yield messages.finding("shop-takes-rgb", shop=shop.name)
    if shop.id != GENERIC and options.bleed not in (None, shop.bleed):
        yield messages.finding("shop-bleed", shop=shop.name, bleed=shop.bleed, given=options.bleed)
    yield from _unsold_sizes(decks, shop)
    yield from _missing_backs(decks)
    folder = edition.folder_name(shop.id if shop.id != GENERIC else "cmyk" if inks else "")
    for deck in decks:
        if inks or shop.files == "png":
            refuse_oversize(deck.name, deck.size.whole, edition.dpi, deck.place)
        if shop.has_die_line and (deck.outline.shape != "rect" or deck.outline.corner):
            yield Output(f"{folder}/{deck.name}-outline.svg", "shop", _die_line(deck))
    if shop.files == "png":
        yield from _images(edition, shop, folder, progress)
    else:
        yield from _pdfs(edition, shop, inks, decks, folder, progress)


def _inks(shop: Shop, profile: str | Path | None) -> Inks | None:
    if shop.colour == "cmyk" and not profile:
        raise messages.error("no-profile", shop=shop.name, where=shop.profile)
    if shop.colour == "rgb" or not profile:
        return None
    inks = read_inks(Path(profile), shop.ink_limit)
    if shop.standard == "pdf/x-1a" and inks.version > 2:
        raise messages.error("bad-profile.version", Place(Path(profile)), version=inks.version)
    return inks


def _decks(edition: Edition, shop: Shop) -> list[_Deck]:
    components: dict[str, list[Subject]] = defaultdict(list)
    for piece in edition.pieces:
        components[piece.component.id].append(subject_of(piece, edition.lang))
    places: list[Place | None] = [edition.game.components[name].place for name in components]
    groups = list(components.items())
    for board, face in edition.boards:
        groups.append((f"{board.kind}-{board.name}", [Subject(board.title[edition.lang], face)]))
        places.append(None)
    names = distinct_slugs(name for name, _ in groups)
    return [
        _Deck(name, subjects, page_size(subjects[0].front, shop), place)
        for name, (_, subjects), place in zip(names, groups, places, strict=True)
    ]


def _unsold_sizes(decks: Sequence[_Deck], shop: Shop) -> Iterator[Diagnostic]:
    for deck in decks:
        if near := nearest_size(deck.outline, shop):
            yield messages.finding(
                "size-not-sold",
                deck.place,
                name=deck.name,
                shape=deck.outline.name,
                size=messages.text("size", **deck.outline.size._asdict()),
                shop=shop.name,
                near=near.name,
                near_size=messages.text("size", **near.size._asdict()),
            )


def _missing_backs(decks: Sequence[_Deck]) -> Iterator[Diagnostic]:
    """Of components alone: a rule set's board can't be given a back."""
    for name, subjects, _, place in decks:
        if place and (count := sum(subject.back is None for subject in subjects)):
            yield messages.finding("missing-backs", place, name=name, count=count)


def _die_line(deck: _Deck) -> str:
    """The cut, on a page the size of the PDF's: a TrimBox can only be a rectangle."""
    _, whole, turn = deck.size
    return cut_svg([contour_of(deck.outline, whole.width / 2, whole.height / 2, turn)], whole)


def _images(edition: Edition, shop: Shop, folder: str, progress: Progress) -> Iterator[Output]:
    names = face_names(edition)
    views = [
        page_size(face, shop).view(face, edition.dpi, is_back=name.endswith("-back"))
        for face, name in names.items()
    ]
    pngs = rasterised(views, lambda _, image: png_of(image, edition.dpi))
    return image_outputs(edition, folder, "png", names, pngs, progress)


def _pdfs(
    edition: Edition,
    shop: Shop,
    inks: Inks | None,
    decks: Sequence[_Deck],
    folder: str,
    progress: Progress,
) -> Iterator[Output]:
    files = [
        (deck, f"{folder}/{deck.name}{ending}.pdf", pages)
        for deck in decks
        for ending, pages in pdf_pages(deck.subjects, shop, deck.size, edition.dpi).items()
    ]
    bleed = max(deck.subjects[0].front.bleed for deck in decks)
    order = messages.text(f"order.{shop.order}")
    summary = partial(messages.text, count=len(files), bleed=bleed, order=order)
    heaviest = 0.0
    for deck, name, pages in files:
        title = f"{edition.title}: {deck.subjects[0].name}"
        if inks:
            with pikepdf.new() as pdf:
                told = partial(progress, messages.text("separating", title=title))
                heaviest = max(heaviest, add_cmyk_pages(pdf, pages, deck.size, inks, told))
                content = pdfx.saved_as_pdfx(pdf, shop.standard, inks, title)
            standard = pdfx.NAMES[shop.standard]
            note = summary("pdfs.cmyk", standard=standard, ink=heaviest, limit=shop.ink_limit)
        else:
            is_duplex = len(pages) > len(deck.subjects)
            content = rgb_pdf(pages, deck.size, title, edition.lang, progress, is_duplex=is_duplex)
            note = summary("pdfs")
        yield Output(name, "shop", content, len(pages), note)

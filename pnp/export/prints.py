"""An edition's pieces and boards, laid out on sheets of the chosen paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product

from pnp.core.diagnostics import Diagnostic
from pnp.core.options import Options
from pnp.export import messages
from pnp.export.edition import Edition
from pnp.export.sheet_pdf import Print, Subject
from pnp.faces.face import Face
from pnp.faces.painter import Side
from pnp.faces.pieces import Piece
from pnp.manifest.limits import MOST_PIECES
from pnp.manifest.measures import paper_size
from pnp.ruleset import Board
from pnp.sheets.imposition import Layout, count_sheets, impose
from pnp.sheets.page import FRAMES, Blank, Page, frames_within
from pnp.sheets.splitting import split
from pnp.sheets.spreading import HiddenKind, spread
from pnp.sheets.whole_pages import impose_whole, is_whole_page

_THIN_BLEEDS = 1, 0
_THIN_MARGIN = 3
_LEAST_ROOM = 80
"""Between the margins, for the ruler and the footer."""


def layout_of(options: Options) -> Layout:
    paper, margin = paper_size(options.paper), options.margin
    if margin and margin > (most := (min(paper) - _LEAST_ROOM) / 2):
        raise messages.error("margin-too-wide", margin=margin, paper=options.paper, most=most)
    return Layout(
        paper,
        options.sides,
        options.flip,
        options.back_offset or (0, 0),
        FRAMES if margin is None else frames_within(margin, margin),
        gap=options.gap,
        per_sheet=options.per_sheet,
        marks=options.marks,
        marks_on=options.marks_on,
    )


def subject_of(piece: Piece, lang: str) -> Subject:
    return Subject(piece.component.name[lang], piece.front, piece.back)


def blank_of(subject: Subject) -> Blank:
    return Blank(subject.front.outline, subject.front.bleed, subject.back is not None)


def pages_for(
    pieces: Sequence[Piece | Side], layout: Layout, copies: int = 1
) -> list[tuple[list[int], list[Page]]]:
    """The indexes of the pieces that fit the paper, with their pages; then of those that are
    whole pages; then of those to be split.

    No face need be drawn yet. A page's placements count within their own group, and an empty
    group is left out.
    """
    if len(pieces) * copies > MOST_PIECES:
        raise messages.error("over-limit.copies", count=len(pieces) * copies, limit=MOST_PIECES)
    blanks, holds = [_blank(piece, layout) for piece in pieces], cache(layout.holds)
    is_page = cache(partial(is_whole_page, layout=layout))
    whole = [index for index, blank in enumerate(blanks) if is_page(blank)] * copies
    others = [index for index, blank in enumerate(blanks) if not is_page(blank)]
    small = [index for index in others if holds(blanks[index])] * copies
    large = [index for index in others if not holds(blanks[index])] * copies
    hidden = {n: _kind(pieces[index]) for n, index in enumerate(small) if blanks[index].is_hidden}
    groups = [
        (small, spread(impose([blanks[index] for index in small], layout), hidden)),
        (whole, impose_whole([blanks[index] for index in whole], layout)),
        (large, _split_pages([blanks[n]._replace(shares_cuts=False) for n in large], layout)),
    ]
    return [(indexes, pages) for indexes, pages in groups if pages]


def _blank(piece: Piece | Side, layout: Layout) -> Blank:
    part, gap = piece.component, layout.gap
    bleed = part.bleed if gap is None else min(part.bleed, gap / 2)
    may_touch = part.outline.shape == "hex" and layout.is_cut_straight and not gap
    return Blank(
        part.outline,
        bleed,
        has_back=bool(piece.item.back),
        is_hidden=part.hidden,
        shares_cuts=may_touch and (part.shared_cuts or not bleed),
        has_cut_line=part.cut_line,
        gap=gap or 0,
    )


def _kind(piece: Piece | Side) -> HiddenKind:
    return HiddenKind((piece.component.id, piece.player and piece.player.id), piece.item.id)


def piece_prints(edition: Edition, layout: Layout) -> list[Print]:
    subjects = [subject_of(piece, edition.lang) for piece in edition.pieces]
    return [
        Print(edition.title, [subjects[n] for n in indexes], pages, layout)
        for indexes, pages in pages_for(edition.pieces, layout, edition.options.copies)
    ]


def fewer_sheets(edition: Edition, job: Print) -> Iterator[Diagnostic]:
    """A note of the least loss of bleed or margin that saves the most sheets of packed pieces."""
    options, layout = edition.options, job.layout
    if job.sheets < 2 or options.gap is not None or options.per_sheet or options.sides == "backs":
        return
    placed = {place.piece: place.blank for page in job.pages for place in page.placements}
    blanks = [placed[index] for index in sorted(placed)]
    widest = max(blank.bleed for blank in blanks)
    bleeds = [None, *(each for each in _THIN_BLEEDS if each < widest and options.bleed is None)]
    margins = [None] if options.margin is not None else [None, _THIN_MARGIN]

    def sheets(choice: tuple[float | None, float | None]) -> int:
        margin, bleed = choice
        thin = {
            blank: blank
            if bleed is None
            else blank._replace(bleed=bleed, shares_cuts=blank.outline.shape == "hex" and not bleed)
            for blank in set(blanks)
        }
        frames = layout.frames if margin is None else frames_within(margin, margin)
        tight = replace(layout, frames=frames)
        fit = all(map(tight.holds, thin.values()))
        return count_sheets([thin[blank] for blank in blanks], tight) if fit else job.sheets

    counts = {choice: sheets(choice) for choice in list(product(margins, bleeds))[1:]}
    if counts and counts[best := min(counts, key=counts.__getitem__)] < job.sheets:
        named = zip(("margin", "bleed"), best, strict=True)
        flags = " ".join(f"--{name} {value}" for name, value in named if value is not None)
        key = "fewer-sheets" if best[0] is None else "fewer-sheets.margin"
        yield messages.finding(key, flags=flags, fewer=counts[best], sheets=job.sheets)


def board_print(edition: Edition, board: Board, face: Face, layout: Layout) -> Print:
    name = board.title[edition.lang]
    whole = [Subject(name, face)] * edition.options.copies
    title = f"{edition.title}: {name}"
    one_sided = replace(layout, sides="single")
    return Print(title, whole, _split_pages(list(map(blank_of, whole)), one_sided), one_sided)


def _split_pages(blanks: Sequence[Blank], layout: Layout) -> list[Page]:
    pages: list[Page] = []
    for index, blank in enumerate(blanks):
        for is_back in (False, True) if blank.has_back else (False,):
            if layout.prints(is_back=is_back):
                pages += split(blank, layout, index, len(pages) + 1, is_back=is_back)
        if len(pages) > MOST_PIECES:
            raise messages.error("over-limit", limit=MOST_PIECES)
    return pages

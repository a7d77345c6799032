"""The PDFs to print at home: one for the pieces, one for those too large, one for each board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pnp.edition import Edition, Output
from pnp.export import messages
from pnp.export.pdf import Print, Subject, sheets_pdf
from pnp.faces.pieces import Piece
from pnp.language import Text
from pnp.manifest.measures import paper_size
from pnp.options import Options
from pnp.results import Progress
from pnp.sheets.imposition import Layout, impose
from pnp.sheets.page import Blank, Page
from pnp.sheets.splitting import split


def layout_of(options: Options) -> Layout:
    paper = paper_size(options.paper)
    return Layout(paper, options.sides, options.flip, options.back_offset or (0, 0))


def subject_of(piece: Piece, lang: str) -> Subject:
    return Subject(piece.component.name[lang], piece.front, piece.back, piece.component.cut_line)


def blank_of(subject: Subject) -> Blank:
    return Blank(subject.front.outline, subject.front.bleed, subject.back is not None)


def kit_outputs(edition: Edition, progress: Progress) -> Iterator[Output]:
    options, layout = edition.options, layout_of(edition.options)
    subjects = [subject_of(piece, edition.lang) for piece in edition.pieces]
    holds = {blank: layout.holds(blank) for blank in set(map(blank_of, subjects))}
    small = [subject for subject in subjects if holds[blank_of(subject)]]
    large = [subject for subject in subjects if not holds[blank_of(subject)]]
    # A part of the game never takes the place of the whole.
    chosen = [name for name in options.only if name != "components"]
    part = "-".join([*chosen, "changed"] if options.changed else chosen)
    title = edition.game.title[edition.lang]

    def output(job: Print, kind: str, what: str, name: Text | None, *words: str) -> Output:
        note = messages.text(
            "board" if name else "sheets",
            name=name,
            pieces=len(job.subjects),
            sheets=job.sheets,
            method=messages.text(f"method.{job.method}"),
        )
        file = f"{edition.file_name(what, options.paper, *words)}.pdf"
        return Output(file, kind, sheets_pdf(job, edition.painter, progress), len(job.pages), note)

    if small:
        job = Print(title, small, impose(list(map(blank_of, small)), layout), layout)
        way = {"duplex": "short" if options.flip == "short" else ""}.get(
            options.sides, options.sides
        )
        yield output(job, "components", f"components-{part}", None, way)
    if large:
        job = Print(title, large, _split_pages(large, layout), layout)
        yield output(job, "components", f"boards-{part}", None)
    for board, face in edition.boards:
        whole = [Subject(board.title[edition.lang], face)]
        job = Print(f"{title}: {whole[0].name}", whole, _split_pages(whole, layout), layout)
        yield output(job, board.kind, f"{board.kind}-{board.name}", board.title)


def _split_pages(subjects: Sequence[Subject], layout: Layout) -> list[Page]:
    pages: list[Page] = []
    for index, subject in enumerate(subjects):
        for is_back in (False, True) if subject.back else (False,):
            pages += split(blank_of(subject), layout, index, len(pages) + 1, is_back=is_back)
    return pages

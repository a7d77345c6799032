"""The PDFs to print at home: the pieces, those too large, each board, the nets and the rulebook."""

from collections.abc import Iterator

from pnp import rulebook
from pnp.core.diagnostics import Diagnostic, some
from pnp.core.language import Text
from pnp.core.results import Progress
from pnp.export import messages
from pnp.export.captions import Captions
from pnp.export.edition import Edition, Output
from pnp.export.folded_pdf import folded_output
from pnp.export.prints import board_print, fewer_sheets, layout_of, piece_prints
from pnp.export.sheet_pdf import Print, sheets_pdf
from pnp.export.unmet import unmet_requests
from pnp.render.batches import Conversion
from pnp.rulebook.book import Book
from pnp.rulebook.layout.pages import typeset
from pnp.rulebook.pdf import book_pdf, sides_of
from pnp.sheets.page import NO_MARGINS


def home_outputs(
    edition: Edition, progress: Progress, conversion: Conversion
) -> Iterator[Output | Diagnostic]:
    yield from _sheet_outputs(edition, progress, conversion)
    if edition.folded:
        yield folded_output(edition, progress)
    if edition.book:
        yield _book_output(edition.book, edition, progress)


def _sheet_outputs(
    edition: Edition, progress: Progress, conversion: Conversion
) -> Iterator[Output | Diagnostic]:
    options, captions = edition.options, Captions(edition.game, edition.lang)
    layout = layout_of(options)

    def output(job: Print, kind: str, what: str, name: Text | None, *words: str) -> Output:
        is_second_pass = job.layout.sides == "backs" and not job.pages[0].part
        note = messages.text(
            "board" if name else "sheets",
            name=name,
            pieces=len({place.piece for page in job.pages for place in page.placements}),
            sheets=job.sheets,
            method=messages.text(f"method.{'backs-' * is_second_pass}{job.method}"),
        )
        content = sheets_pdf(job, captions, progress, scale=options.scale, conversion=conversion)
        file = f"{edition.file_name(what, *words)}.pdf"
        return Output(file, kind, content, len(job.pages), note)

    part = options.part("components")
    plain = options.paper, options.copies_word
    yield from unmet_requests(edition.pieces, layout, options.copies)
    for job in piece_prints(edition, layout):
        if job.pages[0].part:
            half = options.sides if options.sides in ("fronts", "backs") else ""
            title = Text.of(", ".join(_names(job)))
            yield output(job, "components", f"boards-{part}", title, *plain, half)
        elif job.pages[0].frame == NO_MARGINS:
            yield messages.finding("printer-margins", names=some(_names(job)))
            yield output(job, "components", f"components-pages-{part}", None, *options.sheet_words)
        else:
            yield from fewer_sheets(edition, job)
            yield output(job, "components", f"components-{part}", None, *options.sheet_words)
    for board, face in edition.boards:
        job = board_print(edition, board, face, layout)
        yield output(job, board.kind, f"{board.kind}-{board.name}", board.title, *plain)


def _names(job: Print) -> list[str]:
    return list(dict.fromkeys(subject.name for subject in job.subjects))


def _book_output(book: Book, edition: Edition, progress: Progress) -> Output:
    pages = typeset(book)
    sides = len(sides_of(book, len(pages)))
    name = edition.file_name("rulebook", edition.options.paper, "booklet" * book.is_booklet)
    key = "booklet" if book.is_booklet else "pages"
    note = rulebook.messages.text(key, pages=len(pages), sheets=sides // 2)
    content = book_pdf(book, pages, progress)
    return Output(f"{name}.pdf", "rulebook", content, sides, note)

"""Sheets for a cutting machine: printed with registration marks, each with its cut files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from pnp.core.diagnostics import Diagnostic
from pnp.core.files import slug
from pnp.core.options import Registration
from pnp.core.results import Progress
from pnp.core.units import Size
from pnp.export import messages
from pnp.export.captions import Captions
from pnp.export.cut import registration
from pnp.export.cut.centring import centred_part
from pnp.export.cut.contours import Contour, contour_of, net_contours, part_contour
from pnp.export.cut.drawings import cut_svg
from pnp.export.cut.dxf import cut_dxf
from pnp.export.edition import Edition, Output
from pnp.export.prints import blank_of, board_print, layout_of, piece_prints
from pnp.export.sheet_pdf import Print, Subject, sheets_pdf
from pnp.export.unmet import unmet_requests
from pnp.folding.drawing import Folded
from pnp.render.batches import Conversion
from pnp.sheets.imposition import Layout, impose
from pnp.sheets.page import Page

CutWriter = Callable[[Sequence[Contour], Size], bytes | str]


class _Batch(NamedTuple):
    """What goes into one PDF."""

    name: str
    job: Print
    nets: Sequence[Folded] = ()
    """Where the subjects are folded pieces, these."""


def cut_outputs(
    edition: Edition, progress: Progress, _: Conversion
) -> Iterator[Output | Diagnostic]:
    options = edition.options
    if options.sides == "fold":
        yield messages.finding("cut-not-folded")
        options = replace(options, sides="single")
    marks = Registration.of(options.registration)
    if options.gap is None and options.bleed is None:
        options = replace(options, gap=marks.gap)
    # Marks for a knife would mislead the sensor, or stay on a piece if the blade drifts.
    unmarked = layout_of(replace(options, margin=None, marks="none"))
    frames = registration.frames(marks, unmarked.paper)
    layout = replace(unmarked, frames=frames, is_cut_straight=False, is_for_cutter=True)
    writers: dict[str, CutWriter] = {"svg": cut_svg, "dxf": cut_dxf}
    try:
        writers |= resolve_name("pnp.export.cut.cairo_files:WRITERS")
    except (ImportError, OSError):
        yield messages.finding("no-cairo")
    nets = []
    for net in edition.folded:
        if layout.holds(blank_of(_subject(net))):
            nets.append(net)
        else:
            place = edition.game.place("folded", net.design.id)
            yield messages.finding("net-not-cut", place, name=net.design.name)
    folder = edition.folder_name(*options.sheet_words)
    jobs = piece_prints(edition, layout)
    yield from unmet_requests(edition.pieces, layout, options.copies)
    batches = [_Batch("boards" if job.pages[0].part else "components", job) for job in jobs]
    batches += _other_batches(edition, nets * options.copies, layout)
    total = sum(len(_sheets(batch)) or batch.job.sheets for batch in batches)
    note = messages.text("cut", arm=marks.arm, sheets=total)
    for batch in batches:
        job = replace(batch.job, pages=list(map(centred_part, batch.job.pages)))
        sheets = _sheets(batch._replace(job=job))
        for done, (name, page) in enumerate(sheets.items(), 1):
            contours = _contours(page, batch.nets)
            for suffix, write in writers.items():
                yield Output(f"{folder}/{name}.{suffix}", "cut", write(contours, page.size))
            progress(messages.text("tracing"), done, len(sheets))
        pdf = _printed(job, marks, edition, progress)
        yield Output(f"{folder}/{batch.name}-print.pdf", "cut", pdf, len(batch.job.pages), note)


def _subject(net: Folded) -> Subject:
    return Subject(net.name, net.unmarked)


def _other_batches(edition: Edition, nets: Sequence[Folded], layout: Layout) -> Iterator[_Batch]:
    layout = replace(layout, sides="single", per_sheet=None)
    for board, face in edition.boards:
        yield _Batch(slug(f"{board.kind}-{board.name}"), board_print(edition, board, face, layout))
    if flat := list(map(_subject, nets)):
        pages = impose(list(map(blank_of, flat)), layout)
        yield _Batch("folded", Print(edition.title, flat, pages, layout), nets)


def _is_cut(page: Page, layout: Layout) -> bool:
    """Whether the page lies face up in the cutter. A duplex sheet is cut once, from its front."""
    return page.side == "front" or not layout.is_duplex


def _sheets(batch: _Batch) -> dict[str, Page]:
    """The pages to cut, by the names of their files, which match the printed footers."""
    digits = len(str(batch.job.sheets))
    return {
        f"{batch.name}-sheet-{page.sheet:0{digits}}{'-back' * (page.side == 'back')}": page
        for page in batch.job.pages
        if _is_cut(page, batch.job.layout)
    }


def _contours(page: Page, nets: Sequence[Folded]) -> list[Contour]:
    if page.part:
        share = part_contour(page.placements[0], page.part)
        return [share] if share.vertices else []
    if nets:
        lines = (line for at in page.placements for line in net_contours(nets[at.piece].net, at))
        return sorted(lines, key=lambda line: line.tool == "cut")
    return [contour_of(spot.outline, spot.x, spot.y, spot.turn) for spot in page.placements]


def _printed(job: Print, marks: Registration, edition: Edition, progress: Progress) -> bytes:
    def register(canvas: Canvas, page: Page) -> None:
        canvas.setFillGray(0)
        for mark in registration.marks(marks, page.size) if _is_cut(page, job.layout) else ():
            canvas.rect(*mark, stroke=0, fill=1)

    captions = Captions(edition.game, edition.lang)
    return sheets_pdf(job, captions, progress, scale=edition.options.scale, decorate=register)

"""Whole sheets as PNG files: a picture of each page of the PDFs to print at home."""

from collections.abc import Iterator

from pnp.core.diagnostics import Diagnostic
from pnp.core.pdf_pixels import page_image
from pnp.core.results import Progress
from pnp.export import messages
from pnp.export.edition import Edition, Output
from pnp.export.home_pdf import home_outputs
from pnp.export.images import refuse_oversize
from pnp.manifest.measures import paper_size
from pnp.render.batches import Conversion
from pnp.render.images import png_of


def sheet_image_outputs(
    edition: Edition, progress: Progress, conversion: Conversion
) -> Iterator[Output | Diagnostic]:
    options, dpi = edition.options, edition.dpi
    refuse_oversize(options.paper, paper_size(options.paper), dpi)
    folder, note = edition.folder_name(*options.sheet_words), messages.text("png-sheets", dpi=dpi)
    for pdf in home_outputs(edition, progress, conversion):
        if isinstance(pdf, Diagnostic):
            yield pdf
            continue
        assert isinstance(pdf.content, bytes) and pdf.pages
        stem = pdf.name.removeprefix(f"{edition.game.stem}-").removesuffix(".pdf")
        for page in range(1, pdf.pages + 1):
            png = png_of(page_image(pdf.content, page - 1, dpi), dpi)
            name = f"{folder}/{stem}-{page:0{len(str(pdf.pages))}}.png"
            yield Output(name, options.format, png, note=note)
            progress(messages.text("drawing-images"), page, pdf.pages)

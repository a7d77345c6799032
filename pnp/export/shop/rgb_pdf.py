"""A shop's PDF in RGB, with the art as vectors."""

import io
from collections.abc import Sequence

from pnp.core.results import Progress
from pnp.core.units import POINTS_PER_MM
from pnp.export.shop.pages import PageSize
from pnp.render.images import FaceView
from pnp.render.pdf_faces import PdfFaces, new_canvas


def rgb_pdf(
    pages: Sequence[FaceView | None],
    size: PageSize,
    title: str,
    lang: str,
    progress: Progress,
    *,
    is_duplex: bool,
) -> bytes:
    *_, width, height = whole = size.whole_box
    file, pdf_faces = io.BytesIO(), PdfFaces()
    canvas = new_canvas(file)
    canvas.setPageSize((width, height))
    canvas.setBleedBox(whole)
    canvas.setTrimBox(size.trim_box)
    for page in pages:
        canvas.transform(POINTS_PER_MM, 0, 0, POINTS_PER_MM, width / 2, height / 2)
        if page:
            canvas.rotate(-page.turn)
            pdf_faces.draw(canvas, page.face)
        canvas.showPage()
    canvas.save()
    upright_edge = "DuplexFlipLongEdge" if height >= width else "DuplexFlipShortEdge"
    duplex = upright_edge if is_duplex else "Simplex"
    return pdf_faces.finish(
        file.getvalue(), title=title, lang=lang, duplex=duplex, progress=progress
    )

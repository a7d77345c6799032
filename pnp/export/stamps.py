"""Putting faces on reportlab's pages: each is named there, and its picture is added afterwards."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from pnp.export import messages
from pnp.export.engine import Page, convert
from pnp.export.layers import layers_of
from pnp.faces.face import Face
from pnp.faces.font_shelf import default_font
from pnp.results import Progress, unwatched
from pnp.shapes import Outline
from pnp.units import POINTS_PER_MM, decimal

_STAMP = re.compile(rb"/Face(\d+) Do")
_FORM = b"<< /Subtype /Form /Filter /FlateDecode /BBox %s >>"
_MM_PER_POINT = decimal(1 / POINTS_PER_MM, 8)


@cache
def embedded_font() -> str:
    """A font to start canvases with, since reportlab's own choice would not be embedded."""
    pdfmetrics.registerFont(TTFont("pnp-initial", default_font().path))
    return "pnp-initial"


def new_canvas(file: io.BytesIO) -> Canvas:
    """A canvas that gives the same bytes every time."""
    font: Any = embedded_font()  # The stubs take it for a number.
    return Canvas(file, invariant=1, pageCompression=0, initialFontName=font)


def outline_path(canvas: Canvas, outline: Outline, margin: float = 0) -> PDFPathObject:
    """An outline about the origin, in millimetres, with its edges moved out by `margin`."""
    path = canvas.beginPath()
    width, height = outline.reach(margin)
    if outline.shape == "circle":
        path.circle(0, 0, width / 2)
    elif outline.shape == "hex":
        (x, y), *rest = [
            (x - outline.size.width / 2, y - outline.size.height / 2)
            for x, y in outline.polygon(margin)
        ]
        path.moveTo(x, y)
        for x, y in rest:
            path.lineTo(x, y)
        path.close()
    elif outline.corner and not margin:
        path.roundRect(-width / 2, -height / 2, width, height, outline.corner)
    else:
        path.rect(-width / 2, -height / 2, width, height)
    return path


class Stamps:
    """The faces of one PDF. Each distinct face, and each layer that faces share, is stored once."""

    def __init__(self) -> None:
        self._numbers: dict[Face, int] = {}

    def draw(self, canvas: Canvas, face: Face, *, trimmed: bool = False) -> None:
        """Draw a face about the origin, on a canvas in millimetres whose y runs up."""
        number = self._numbers.setdefault(face, len(self._numbers))
        canvas.saveState()
        if trimmed or face.outline.shape != "rect":
            path = outline_path(canvas, face.outline, 0 if trimmed else face.bleed)
            canvas.clipPath(path, stroke=0)
        left, bottom = (decimal(-side / 2) for side in face.extent.size)
        canvas.addLiteral(
            f"{_MM_PER_POINT} 0 0 {_MM_PER_POINT} {left} {bottom} cm /Face{number} Do"
        )
        canvas.restoreState()

    def finish(
        self,
        drawn: bytes,
        *,
        title: str,
        lang: str,
        duplex: str = "Simplex",
        progress: Progress = unwatched,
    ) -> bytes:
        """The finished file, from the one that reportlab wrote."""
        with pikepdf.open(io.BytesIO(drawn)) as pdf:
            forms = self._forms(pdf, partial(progress, messages.text("converting", title=title)))
            for page in pdf.pages:
                _fill_in(page, forms)
            pdf.docinfo = pdf.make_indirect(Dictionary(Title=title, Creator="pnp"))
            pdf.Root.Lang = lang
            pdf.Root.ViewerPreferences = Dictionary(
                PrintScaling=Name("/None"), Duplex=Name(f"/{duplex}"), DisplayDocTitle=True
            )
            file = io.BytesIO()
            pdf.save(
                file,
                deterministic_id=True,
                min_version="1.7",
                object_stream_mode=pikepdf.ObjectStreamMode.generate,
                stream_decode_level=pikepdf.StreamDecodeLevel.none,
            )
        return file.getvalue()

    def _forms(
        self, pdf: pikepdf.Pdf, progress: Callable[[int, int], None]
    ) -> list[dict[str, pikepdf.Object]]:
        """For each face, the forms of its layers by name."""
        layers = layers_of(self._numbers)
        pages = {
            svg: Page(face.extent.size, svg, face.assets) for face in layers for svg in layers[face]
        }
        forms: list[pikepdf.Object] = []
        for batch in convert(list(pages.values())):
            forms += _as_forms(batch, pdf)
            progress(len(forms), len(pages))
        numbers = {svg: number for number, svg in enumerate(pages)}
        return [
            {f"/L{numbers[svg]}": forms[numbers[svg]] for svg in svgs} for svgs in layers.values()
        ]


def _as_forms(batch: bytes, pdf: pikepdf.Pdf) -> Iterator[pikepdf.Object]:
    """The pages of `batch` as forms of `pdf`, still compressed as they were."""
    resources: dict[bytes, pikepdf.Object] = {}
    with pikepdf.open(io.BytesIO(batch), inherit_page_attributes=False) as source:
        for page in source.pages:
            used = page.obj["/Resources"]
            if (key := used.unparse(resolved=True)) not in resources:
                resources[key] = pdf.copy_foreign(source.make_indirect(used))
            form = pikepdf.Stream(pdf, page.obj["/Contents"].read_raw_bytes())
            entries: Any = pikepdf.Object.parse(_FORM % page.obj["/MediaBox"].unparse())
            form.stream_dict = entries
            form["/Resources"] = resources[key]
            yield form


def _fill_in(page: pikepdf.Page, forms: list[dict[str, pikepdf.Object]]) -> None:
    """Replace the names of faces on a page by their layers."""
    used = dict(page.Resources.get("/XObject", {}).items())

    def layers(stamp: re.Match[bytes]) -> bytes:
        used.update(named := forms[int(stamp[1])])
        return " ".join(f"{name} Do" for name in named).encode()

    page.Contents.write(_STAMP.sub(layers, page.Contents.read_bytes()))
    page.Resources.XObject = Dictionary(used)

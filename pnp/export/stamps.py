"""Putting faces on reportlab's pages: each is named there, and its picture is added afterwards."""

from __future__ import annotations

import io
import re
from functools import cache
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
from pnp.units import POINTS_PER_MM, Size

_STAMP = re.compile(rb"/Face(\d+) Do")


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
        if trimmed or face.outline.shape != "rect":
            canvas.saveState()
            path = outline_path(canvas, face.outline, 0 if trimmed else face.bleed)
            canvas.clipPath(path, stroke=0)
            canvas.addLiteral(f"/Face{number} Do")
            canvas.restoreState()
        else:
            canvas.addLiteral(f"/Face{number} Do")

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
            forms = self._forms(pdf, progress)
            for page in pdf.pages:
                numbers = dict.fromkeys(map(int, _STAMP.findall(page.Contents.read_bytes())))
                stamps = {f"/Face{number}": forms[number] for number in numbers}
                page.Resources.XObject = Dictionary(
                    {**page.Resources.get("/XObject", {}), **stamps}
                )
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

    def _forms(self, pdf: pikepdf.Pdf, progress: Progress) -> list[pikepdf.Object]:
        layers = layers_of(self._numbers)
        pages = {
            svg: Page(face.extent.size, svg, face.assets) for face in layers for svg in layers[face]
        }
        forms: dict[str, pikepdf.Object] = {}
        waiting = iter(pages.values())
        for batch in convert(list(pages.values())):
            with pikepdf.open(io.BytesIO(batch)) as source:
                for page, layer in zip(source.pages, waiting, strict=False):
                    forms[layer.svg] = pdf.copy_foreign(_as_form(page, layer.size, source))
            progress(messages.text("converting"), len(forms), len(pages))
        return [_stacked(pdf, face, [forms[svg] for svg in layers[face]]) for face in layers]


def _as_form(page: pikepdf.Page, size: Size, source: pikepdf.Pdf) -> pikepdf.Object:
    """A page's content as a form in millimetres about its centre, still compressed as it was."""
    form = source.make_stream(b"")
    form.write(page.Contents.read_raw_bytes(), filter=Name.FlateDecode)
    form.Subtype, form.Resources, form.BBox = Name.Form, page.Resources, page.MediaBox
    unit = 1 / POINTS_PER_MM
    form.Matrix = [unit, 0, 0, unit, -size.width / 2, -size.height / 2]
    return form


def _stacked(pdf: pikepdf.Pdf, face: Face, layers: list[pikepdf.Object]) -> pikepdf.Object:
    if len(layers) == 1:
        return layers[0]
    named = {f"/L{number}": layer for number, layer in enumerate(layers)}
    _, _, width, height = face.extent
    return pdf.make_stream(
        " ".join(f"{name} Do" for name in named).encode(),
        Subtype=Name.Form,
        BBox=[-width / 2, -height / 2, width / 2, height / 2],
        Resources=Dictionary(XObject=Dictionary(named)),
    )

"""Putting faces on reportlab's pages: each is named there, and its picture is added afterwards."""

import ctypes
import io
import platform
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, cast

import pikepdf
from pikepdf import Dictionary, Name
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from pnp.core.files import digest
from pnp.core.matrix import Matrix
from pnp.core.results import Progress, unwatched
from pnp.core.shapes import Outline
from pnp.core.units import POINTS_PER_MM, decimal, decimals
from pnp.faces.face import Assets, Face, Part
from pnp.faces.markup import attributes
from pnp.render import messages
from pnp.render.batches import Conversion
from pnp.render.pdf_pictures import Drawn, embedded
from pnp.render.pdf_text import PdfText
from pnp.render.svg.glyphs import images_of
from pnp.sources.pdf.content import RECORD_KEY
from pnp.text.direction import is_rtl_language
from pnp.text.shaping import GlyphRun

_FACE_NAME = re.compile(rb"/Face(\d+) Do")
_LAYER_NAME = re.compile(rb"/L(\d+) Do")
_PICTURE_NAME = re.compile(r"/(image-\w+) Do")
_NAME = re.compile(rb"/(L\d+|image-\w+) Do")
_MM_PER_POINT = decimal(1 / POINTS_PER_MM, 8)
_UNUSED_FONT = re.compile(rb"BT /F1 [\d.]+ Tf [\d.]+ TL ET")
"""reportlab opens each page with a font that it doesn't embed."""
_PLAIN_STATE = "0 g 0 G 1 w 0 J 0 j 10 M [] 0 d 0 Tc 0 Tw 100 Tz 0 Ts 0 Tr"
"""A layer or a cut-out states only what differs from this, and would inherit the page's."""
_IN_MEMORY = 32_000_000
_EM = 10.0
"""The size at which a glyph that is a picture is drawn once, in millimetres."""
_IN_SQUARE = Matrix(_EM, 0, 0, _EM, _EM, 2 * _EM)
_FROM_SQUARE = Matrix(1 / _EM / POINTS_PER_MM, 0, 0, -1 / _EM / POINTS_PER_MM, -1, 1)


def new_canvas(file: io.BytesIO) -> Canvas:
    """A canvas that gives the same bytes every time."""
    return Canvas(file, invariant=1, pageCompression=0)


def outline_path(canvas: Canvas, outline: Outline, margin: float = 0) -> PDFPathObject:
    """An outline about the origin, in millimetres with y up, its edges moved out by `margin`."""
    path = canvas.beginPath()
    width, height = outline.reach(margin)
    if outline.shape == "circle":
        path.circle(0, 0, width / 2)
    elif outline.is_polygon:
        for index, (x, y) in enumerate(outline.polygon(margin)):
            go = path.lineTo if index else path.moveTo
            go(x - outline.size.width / 2, outline.size.height / 2 - y)
        path.close()
    elif outline.corner and not margin:
        path.roundRect(-width / 2, -height / 2, width, height, outline.corner)
    else:
        path.rect(-width / 2, -height / 2, width, height)
    return path


class PdfFaces:
    """The faces and the text of one PDF. Each distinct layer, and each font, is stored once."""

    def __init__(self, conversion: Conversion | None = None) -> None:
        """Given a `conversion`, the faces that it has already taken are not converted again."""
        self._conversion = conversion or Conversion()
        self._numbers: dict[Face, int] = {}
        self._text = PdfText()
        self._pictures: dict[str, Assets] = {}
        self._glyph_assets = Assets()

    def draw(self, canvas: Canvas, face: Face, *, trimmed: bool = False) -> None:
        """Draw a face about the origin, on a canvas in millimetres whose y runs up."""
        canvas.addLiteral("q")
        if trimmed or face.outline.shape != "rect":
            path = outline_path(canvas, face.outline, 0 if trimmed else face.bleed)
            canvas.clipPath(path, stroke=0)
        left, bottom = (decimal(-side / 2) for side in face.extent.size)
        placed = f"{_MM_PER_POINT} 0 0 {_MM_PER_POINT} {left} {bottom} cm"
        canvas.addLiteral(f"{placed} {_PLAIN_STATE} {self._named(face)} Q")

    def text(self, runs: Sequence[GlyphRun]) -> str:
        """The operators that draw the runs where y runs down."""
        coloured = [run for run in runs if run.shaper.font.has_colour and run.ink.fill]
        pictures = [picture for run in coloured for picture in self._glyph_pictures(run)]
        return " ".join(["q", self._text.operators(runs), "Q", *pictures])

    def _glyph_pictures(self, run: GlyphRun) -> Iterator[str]:
        """Each is a face three ems square, whose glyph starts an em in from the bottom left."""
        assets = self._glyph_assets
        for cluster, matrix in run.letters():
            images = images_of(run.shaper.font, cluster, _IN_SQUARE, assets)
            if markup := "".join(f"<image{attributes(values)}/>" for values in images):
                face = Face(Outline.rect(3 * _EM, 3 * _EM), 0, (Part(markup),), assets)
                yield f"q {decimals(matrix @ _FROM_SQUARE, 6)} cm {self._named(face)} Q"

    def _named(self, face: Face) -> str:
        self._conversion.add(face)
        return f"/Face{self._numbers.setdefault(face, len(self._numbers))} Do"

    def finish(
        self,
        drawn: bytes,
        *,
        title: str,
        lang: str,
        duplex: str = "Simplex",
        progress: Progress = unwatched,
        records: Iterable[str] = (),
    ) -> bytes:
        """The finished file, from the one that reportlab wrote, with a record on each page."""
        # A large file is read back only once its pictures have left memory.
        with SpooledTemporaryFile(_IN_MEMORY) as file:
            with pikepdf.open(io.BytesIO(drawn)) as pdf:
                self._fill_in(pdf, partial(progress, messages.text("converting", title=title)))
                _describe(pdf, title, lang, duplex, records)
                pdf.save(
                    cast(BinaryIO, file),
                    deterministic_id=True,
                    min_version="1.7",
                    object_stream_mode=pikepdf.ObjectStreamMode.generate,
                    stream_decode_level=pikepdf.StreamDecodeLevel.none,
                )
            del pdf
            if file.tell() > _IN_MEMORY and platform.libc_ver()[0] == "glibc":
                ctypes.CDLL(None).malloc_trim(0)  # It would keep what was freed for small things.
            file.seek(0)
            return file.read()

    def _fill_in(self, pdf: pikepdf.Pdf, progress: Callable[[int, int], None]) -> None:
        """Replace the names of faces on the pages by their layers and text."""
        self._conversion.start()
        drawings: list[bytes] = []
        while undrawn := list(self._numbers)[len(drawings) :]:  # Their emoji are faces too.
            drawings += map(self._drawing, undrawn)
        wanted = {int(layer) for drawing in drawings for layer in _LAYER_NAME.findall(drawing)}
        named = dict(embedded(self._pictures, pdf))
        fonts, done, pictures = self._text.fonts(pdf), 0, dict[object, pikepdf.Object]()
        for file, pages in self._conversion.files(wanted):
            for layer, form in zip(pages, _as_forms(file, pages.values(), pdf), strict=True):
                _share_pictures(form, pictures)
                named[f"L{layer}"] = b"/L%d Do" % layer, {"/XObject": {f"/L{layer}": form}}
            progress(done := done + len(pages), len(wanted))
        for page in pdf.pages:
            content = _UNUSED_FONT.sub(b"", page.Contents.read_bytes())
            while _FACE_NAME.search(content):
                content = _FACE_NAME.sub(lambda name: drawings[int(name[1])], content)
            _write(page, content, named, fonts)

    def _drawing(self, face: Face) -> bytes:
        """The operators that draw a face, in points from the bottom left of its extent."""
        box, k = face.extent, POINTS_PER_MM
        from_mm = Matrix(k, 0, 0, -k, -box.x * k, box.bottom * k)
        steps = [f"/Face MP 0 0 {decimal(box.width * k)} {decimal(box.height * k)} re W n"]
        for step in self._conversion.steps(face):
            if isinstance(step, int):
                steps.append(f"/L{step} Do")
            elif isinstance(step, str):
                self._pictures |= dict.fromkeys(_PICTURE_NAME.findall(step), face.assets)
                steps.append(f"q {decimals(from_mm, 6)} cm {step} Q")
            elif step.runs:
                steps.append(f"q {decimals(from_mm @ step.matrix, 6)} cm {self.text(step.runs)} Q")
        return " ".join(steps).encode()


def _write(page: Any, content: bytes, named: Mapping[str, Drawn], fonts: pikepdf.Object) -> None:
    """Give a page its operators, with the layers and pictures that they name."""
    used: dict[str, dict[str, Any]] = defaultdict(dict)

    def drawn(name: re.Match[bytes]) -> bytes:
        code, resources = named[name[1].decode()]
        for category, needed in resources.items():
            used[category] |= needed
        return code

    page.Contents.write(_NAME.sub(drawn, content))
    used["/ExtGState"] |= page.Resources.get("/ExtGState", Dictionary()).items()
    page.Resources = Dictionary({category: each for category, each in used.items() if each})
    page.Resources.Font = Dictionary({**used["/Font"], **fonts}) if used["/Font"] else fonts


def _describe(pdf: pikepdf.Pdf, title: str, lang: str, duplex: str, records: Iterable[str]) -> None:
    for page, record in zip(pdf.pages, records, strict=False):
        page.obj[RECORD_KEY] = record
    pdf.docinfo = pdf.make_indirect(Dictionary(Title=title, Creator="pnp"))
    pdf.Root.Lang = lang
    pdf.Root.ViewerPreferences = Dictionary(
        PrintScaling=Name("/None"), Duplex=Name(f"/{duplex}"), DisplayDocTitle=True
    )
    if is_rtl_language(lang):
        pdf.Root.ViewerPreferences.Direction = Name.R2L


def _as_forms(file: bytes, indexes: Iterable[int], pdf: pikepdf.Pdf) -> Iterator[pikepdf.Object]:
    """Those pages of `file` as forms of `pdf`."""
    with pikepdf.open(io.BytesIO(file)) as source:
        pages = list(source.pages)
        for index in indexes:
            yield pdf.copy_foreign(pages[index].as_form_xobject(handle_transformations=False))


def _share_pictures(form: pikepdf.Object, known: dict[object, pikepdf.Object]) -> None:
    """Make a form use the `known` copy of any picture that another batch has brought."""
    named = form.get("/Resources", Dictionary()).get("/XObject", Dictionary())
    for name, inner in named.items():
        if inner.Subtype == Name.Form:
            _share_pictures(inner, known)
        else:
            streams = filter(None, [inner, inner.get("/SMask")])
            key = int(inner.Width), *(digest(stream.read_raw_bytes()) for stream in streams)
            named[name] = known.setdefault(key, inner)

"""A shop's PDF in CMYK: each page is one opaque picture, with the text in embedded fonts on it."""

import zlib
from collections.abc import Callable, Sequence

import pikepdf
from pikepdf import Dictionary, Name
from PIL.Image import Image

from pnp.core.units import POINTS_PER_MM, decimal, decimals
from pnp.export.shop.flattening import flattened
from pnp.export.shop.inks import Inks, most_ink
from pnp.export.shop.pages import PageSize
from pnp.faces.face import PlainText
from pnp.render.images import FaceView, rasterised
from pnp.render.pdf_pictures import image_of
from pnp.render.pdf_text import PdfText
from pnp.text.shaping import GlyphRun

_NOTHING = b"q Q"
"""Ghostscript refuses a compressed stream that is empty."""


def add_cmyk_pages(
    pdf: pikepdf.Pdf,
    pages: Sequence[FaceView | None],
    size: PageSize,
    inks: Inks,
    progress: Callable[[int, int], None],
) -> float:
    """Returns the most ink in any of their pictures, in per cent."""
    views = list(dict.fromkeys(filter(None, pages)))
    parted = flattened(list(dict.fromkeys(view.face for view in views)))
    arts = {view: view._replace(face=parted[view.face].art) for view in views}
    distinct = list(dict.fromkeys(arts.values()))

    def separated(_: FaceView, image: Image) -> tuple[bytes, float]:
        cmyk = inks.separated(image)
        return zlib.compress(cmyk.tobytes()), most_ink(cmyk)

    pictures, heaviest = {}, 0.0
    kind = {"ColorSpace": Name.DeviceCMYK, "Filter": Name.FlateDecode}
    for art, (samples, ink) in zip(distinct, rasterised(distinct, separated), strict=True):
        pictures[art], heaviest = image_of(pdf, samples, art.pixels, 8, **kind), max(heaviest, ink)
        progress(len(pictures), len(distinct))
    text, whole = PdfText(), size.whole_box
    contents = {
        view: pdf.make_stream(_content(view, parted[view.face].texts, text, inks)) for view in views
    }
    fonts = text.fonts(pdf)
    for view in pages:
        page = pdf.add_blank_page()
        page.MediaBox, page.BleedBox, page.TrimBox = list(whole), list(whole), list(size.trim_box)
        page.Contents = contents[view] if view else pdf.make_stream(_NOTHING)
        if view:
            page.Resources = Dictionary(XObject=Dictionary(Art=pictures[arts[view]]), Font=fonts)
    return heaviest


def _content(view: FaceView, texts: Sequence[PlainText], text: PdfText, inks: Inks) -> bytes:
    width, height = (side * POINTS_PER_MM for side in view.window)
    across, down = view.face.outline.size
    from_face = (
        pikepdf.Matrix()
        .translated(width / 2, height / 2)
        .rotated(-view.turn)
        .scaled(POINTS_PER_MM, -POINTS_PER_MM)
        .translated(-across / 2, -down / 2)
    )
    steps = [f"q {decimal(width)} 0 0 {decimal(height)} 0 0 cm /Art Do Q"]
    for each in texts:
        placed = (pikepdf.Matrix(*each.matrix) @ from_face).shorthand
        runs = text.operators(_in_inks(run, each.matrix.scale, inks) for run in each.runs)
        steps.append(f"q {decimals(placed, 6)} cm {runs} Q")
    return " ".join(steps).encode()


def _in_inks(run: GlyphRun, scale: float, inks: Inks) -> GlyphRun:
    points = run.size * scale * POINTS_PER_MM
    fill, stroke = (rgb and inks.of_text(rgb, points) for rgb in (run.ink.fill, run.ink.stroke))
    return run._replace(ink=run.ink._replace(fill=fill, stroke=stroke))

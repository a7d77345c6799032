"""PDF pages as pixels."""

import atexit
import threading
from contextlib import closing
from functools import lru_cache
from typing import Any

import pypdfium2
from PIL.Image import Image, frombytes
from pypdfium2 import raw

from pnp.core.units import MM_PER, POINTS_PER_MM

PDFIUM = threading.Lock()
"""PDFium is not thread-safe: hold this while using it."""


def page_image(pdf: bytes, index: int, dpi: float, *, transparent: bool = False) -> Image:
    """A page, with exactly as many pixels as its size gives at `dpi`."""
    with PDFIUM, closing(_opened(pdf)[index]) as page:
        # PDFium's own helper rounds up, which leaves a pale line along two edges.
        sides = (side / POINTS_PER_MM / MM_PER["in"] * dpi for side in page.get_size())
        width, height = (max(round(side), 1) for side in sides)
        kind = raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGR
        with closing(pypdfium2.PdfBitmap.new_native(width, height, kind)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, width, height)
            raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
            pixels = bitmap.buffer
    mode, order = ("RGBA", "BGRA") if transparent else ("RGB", "BGR")
    return frombytes(mode, (width, height), pixels, "raw", order)


@lru_cache(maxsize=2)
def _opened(pdf: bytes) -> Any:
    """An open document keeps the glyphs that it has drawn, which the next page needs too."""
    return pypdfium2.PdfDocument(pdf)


# Before PDFium shuts down, which complains of any document that is still open.
atexit.register(_opened.cache_clear)

"""Many faces as pixels, on every core, with only a few images in memory at once."""

import io
import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple, TypeVar

from PIL.Image import Image

from pnp.core.cpu_count import cores
from pnp.core.pdf_pixels import page_image
from pnp.core.units import MM_PER, Size
from pnp.faces.face import Face
from pnp.render.pdf_faces import PdfFaces, new_canvas

Result = TypeVar("Result")

_BATCH = 100
_MOST_THREADS = 8
_MOST_PIXELS_AT_ONCE = 40_000_000
_OVERDRAW = 0.5
"""Shaped pieces are drawn this far beyond their edge, so that no white fringe blends into it."""


class FaceView(NamedTuple):
    """A view of a face, about its centre."""

    face: Face
    window: Size
    """What is in view, in millimetres."""
    pixels: tuple[int, int]
    turn: float = 0
    """Degrees clockwise."""


def pixels_of(size: Size, dpi: float) -> tuple[int, int]:
    width, height = (max(round(side / MM_PER["in"] * dpi), 1) for side in size)
    return width, height


def rasterised(
    views: Sequence[FaceView], finish: Callable[[FaceView, Image], Result]
) -> Iterator[Result]:
    """What `finish` makes of each view's picture on white, in order.

    Drawing and compressing both let go of the interpreter's lock. So threads fill the cores, with
    none of the memory of processes, and with no need of a main guard in the caller's script.
    """
    largest = max([width * height for _, _, (width, height), _ in views], default=1)
    threads = max(min(cores(), _MOST_THREADS, _MOST_PIXELS_AT_ONCE // largest), 1)
    most_shared = _MOST_PIXELS_AT_ONCE // 4 // largest

    def picture(pdf: bytes, page: int, view: FaceView, backdrop: Image | None) -> Result:
        image = page_image(pdf, page, 72, transparent=backdrop is not None)
        if backdrop:
            image, over = backdrop.copy(), image
            image.paste(over, mask=over)
        return finish(view, image)

    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for start in range(0, len(views), _BATCH):
            batch = views[start : start + _BATCH]
            backdrops, rests = zip(*_apart(batch, most_shared), strict=True)
            pdf = _pages(rests)
            for page, (view, backdrop) in enumerate(zip(batch, backdrops, strict=True)):
                waiting.append(pool.submit(picture, pdf, page, view, backdrop))
                if len(waiting) > 4 * threads:
                    yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _apart(views: Sequence[FaceView], most: int) -> Iterator[tuple[Image | None, FaceView]]:
    """Each view's backdrop if others share it, and what is left to draw over that.

    Scaling a scanned frame takes longer than all the rest of a card, so it is done once.
    """
    halves = list(map(_backdrop_and_rest, views))
    uses = Counter(backdrop for backdrop, _ in halves if backdrop)
    shared = [backdrop for backdrop, count in uses.most_common(most) if count > 1]
    pdf = _pages(shared) if shared else b""
    images = {backdrop: page_image(pdf, page, 72) for page, backdrop in enumerate(shared)}
    for view, (backdrop, rest) in zip(views, halves, strict=True):
        yield (images[backdrop], rest) if backdrop in images else (None, view)


def _backdrop_and_rest(view: FaceView) -> tuple[FaceView | None, FaceView]:
    """The view, cut just above its lowest bitmap."""
    parts = list(enumerate(view.face.parts))
    cut = next((index for index, part in parts if part.is_drawn and part.has_image), None)
    if cut is None:
        return None, view
    below = tuple(part for index, part in parts if index <= cut or not part.is_drawn)
    above = tuple(part for index, part in parts if index > cut or not part.is_drawn)
    backdrop, rest = (view._replace(face=replace(view.face, parts=half)) for half in (below, above))
    return backdrop, rest


def _pages(views: Sequence[FaceView]) -> bytes:
    """A page for each view, with a point for each pixel."""
    file, pdf_faces = io.BytesIO(), PdfFaces()
    canvas = new_canvas(file)
    for face, window, (width, height), turn in views:
        canvas.setPageSize((width, height))
        canvas.transform(width / window.width, 0, 0, height / window.height, width / 2, height / 2)
        canvas.rotate(-turn)
        is_shaped = face.outline.shape != "rect"
        pdf_faces.draw(canvas, replace(face, bleed=face.bleed + _OVERDRAW) if is_shaped else face)
        canvas.showPage()
    canvas.save()
    return pdf_faces.finish(file.getvalue(), title="", lang="")


def png_of(image: Image, dpi: float | None = None) -> bytes:
    file = io.BytesIO()
    # On scanned art this is three times as fast as the default, for files of about the same size.
    image.save(file, "PNG", compress_type=zlib.Z_RLE, dpi=dpi and (dpi, dpi))
    return file.getvalue()


def to_image(face: Face, dpi: float) -> Image:
    """A face with its bleed, on white."""
    size = face.extent.size
    return page_image(_pages([FaceView(face, size, pixels_of(size, dpi))]), 0, 72)

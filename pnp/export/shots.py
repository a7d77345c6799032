"""Many faces as pixels, on every core, with only a few images in memory at once."""

from __future__ import annotations

import io
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple, TypeVar

from PIL.Image import Image

from pnp.export.raster import page_image
from pnp.export.stamps import Stamps, new_canvas
from pnp.faces.face import Face
from pnp.units import MM_PER, Size

Result = TypeVar("Result")

_BATCH = 100
_MOST_THREADS = 8
_MOST_PIXELS_AT_ONCE = 40_000_000
_OVERDRAW = 0.5
"""Shaped pieces are drawn this far beyond their edge, so that no white fringe blends into it."""


class Shot(NamedTuple):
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


def develop(shots: Sequence[Shot], finish: Callable[[Shot, Image], Result]) -> Iterator[Result]:
    """What `finish` makes of each shot's picture on white, in order.

    Drawing and compressing both let go of the interpreter's lock. So threads fill the cores, with
    none of the memory of processes, and with no need of a main guard in the caller's script.
    """
    largest = max([width * height for _, _, (width, height), _ in shots], default=1)
    threads = max(min(os.cpu_count() or 1, _MOST_THREADS, _MOST_PIXELS_AT_ONCE // largest), 1)

    def picture(pdf: bytes, page: int, shot: Shot) -> Result:
        return finish(shot, page_image(pdf, page, 72))

    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for start in range(0, len(shots), _BATCH):
            batch = shots[start : start + _BATCH]
            pdf = _pages(batch)
            for page, shot in enumerate(batch):
                waiting.append(pool.submit(picture, pdf, page, shot))
                if len(waiting) > 4 * threads:
                    yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _pages(shots: Sequence[Shot]) -> bytes:
    """A page for each shot, with a point for each pixel."""
    file, stamps = io.BytesIO(), Stamps()
    canvas = new_canvas(file)
    for face, window, (width, height), turn in shots:
        canvas.setPageSize((width, height))
        canvas.transform(width / window.width, 0, 0, height / window.height, width / 2, height / 2)
        canvas.rotate(-turn)
        is_shaped = face.outline.shape != "rect"
        stamps.draw(canvas, replace(face, bleed=face.bleed + _OVERDRAW) if is_shaped else face)
        canvas.showPage()
    canvas.save()
    return stamps.finish(file.getvalue(), title="", lang="")


def png_of(image: Image, dpi: float | None = None) -> bytes:
    file = io.BytesIO()
    # The usual level, 6, takes far longer for files that are hardly smaller.
    image.save(file, "PNG", compress_level=3, dpi=dpi and (dpi, dpi))
    return file.getvalue()

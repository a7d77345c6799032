"""SVG to vector PDF. This is the only module that knows that typst does it."""

from __future__ import annotations

import json
import string
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from pnp import faces
from pnp.faces.face import Assets
from pnp.files import writing
from pnp.units import Size

# The pictures go in as data, so that nothing in them is ever read as typst source.
_SOURCE = b"""
#for (w, h, svg) in json(bytes(sys.inputs.pictures)) {
  page(width: w * 1mm, height: h * 1mm, margin: 0pt, fill: none,
    image(bytes(svg), format: "svg", width: 100%, height: 100%, fit: "stretch"))
}
"""
# The engine keeps what its last few runs made, so small batches keep its memory small.
_BATCH_PAGES = 125
_BATCH_BYTES = 8_000_000
_THREADS = 2


class Page(NamedTuple):
    size: Size
    svg: str
    assets: Assets


def convert(pages: Sequence[Page]) -> Iterator[bytes]:
    """PDF files that hold one page for each of `pages`, in order."""
    import typst

    every = {id(page.assets): page.assets for page in pages}.values()
    fonts = {token: font for assets in every for token, font in assets.fonts.items()}
    text = "".join([string.printable, *(page.svg for page in pages if not page.svg.isascii())])
    with (
        writing(Path(tempfile.gettempdir())),
        tempfile.TemporaryDirectory(prefix="pnp-", ignore_cleanup_errors=True) as folder,
        ThreadPoolExecutor(_THREADS) as threads,
    ):
        for token, font in fonts.items():
            Path(folder, f"{token}.otf").write_bytes(font.engine_file(text))
        shelf = typst.Fonts(False, False, [folder])

        def compiled(pictures: str) -> bytes:
            inputs = {"pictures": pictures}
            compiler = typst.Compiler(_SOURCE, root=folder, font_paths=shelf, sys_inputs=inputs)
            try:
                pdf = compiler.compile(format="pdf", pdf_tags=False)
            except typst.TypstError as error:
                raise faces.messages.error("bad-svg.engine", cause=error.message) from None
            assert isinstance(pdf, bytes)
            return pdf

        running: deque[Future[bytes]] = deque()
        for batch in _batches(pages):
            running.append(threads.submit(compiled, json.dumps(batch, ensure_ascii=False)))
            if len(running) > _THREADS:
                yield running.popleft().result()
        yield from (future.result() for future in running)


def _batches(pages: Iterable[Page]) -> Iterator[list[tuple[float, float, str]]]:
    batch: list[tuple[float, float, str]] = []
    weight = 0
    for page in pages:
        batch.append((*page.size, page.assets.embedded(page.svg)))
        weight += len(batch[-1][2])
        if len(batch) == _BATCH_PAGES or weight > _BATCH_BYTES:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch

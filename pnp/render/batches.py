"""Faces on their way through the SVG engine, which works on other threads while more are drawn."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from functools import cache
from queue import SimpleQueue

from pnp.core.cpu_count import cores
from pnp.faces.face import Face, Part, PlainText
from pnp.render.layers import layers_of, outlined
from pnp.render.plain_pictures import plain_pictures
from pnp.render.svg_engine import Layer, layers_pdf

Step = int | PlainText | str
"""The number of a layer, or what a PDF draws by itself: text, or operators that place pictures."""

_FIRST_FACES = 20
"""Batches grow from this, so that the engine starts early and never runs dry."""
_BATCH_FACES = 125
_BATCH_BYTES = 1_000_000
_HEAVY = 100_000
"""A layer of this many bytes is a batch by itself, which the cache finds whatever else changes."""
_MOST_THREADS = 4
_MOST_AHEAD = 12
"""Batches. This bounds memory, and the work that goes on after a build has failed."""


@cache
def _queue() -> SimpleQueue[tuple[list[Layer], Future[bytes]]]:
    """Batches for the engine's threads, which start with the first.

    An executor would hold up a program that is told to stop. A ThreadPool's semaphores would
    outlive a worker process that is ended, and Python would warn of them.
    """
    batches = SimpleQueue[tuple[list[Layer], Future[bytes]]]()

    def convert(layers: list[Layer], pdf: Future[bytes]) -> None:
        try:
            pdf.set_result(layers_pdf(layers))
        except BaseException as error:  # Or whoever waits for it would wait for ever.
            pdf.set_exception(error)

    def work() -> None:
        while True:
            convert(*batches.get())

    for _ in range(min(cores(), _MOST_THREADS)):
        threading.Thread(target=work, daemon=True).start()
    return batches


class Conversion:
    """Each distinct layer is converted once, and is known by its number."""

    def __init__(self) -> None:
        self._waiting: dict[Face, None] = {}
        self._uses: Counter[Part] = Counter()
        self._steps: dict[Face, list[Step]] = {}
        self._known: dict[object, Sequence[Step]] = {}
        self._unsent: dict[int, Layer] = {}
        self._weight = 0
        self._batches: list[tuple[list[int], Future[bytes]]] = []

    def add(self, *faces: Face) -> None:
        """Take faces that will be needed. Work starts whenever there are enough for a batch."""
        for face in faces:
            if face not in self._steps:
                self._waiting[face] = None
        if len(self._waiting) >= min(2 * len(self._steps) or _FIRST_FACES, _BATCH_FACES):
            self.start()

    def start(self) -> None:
        """Start on all the faces that are waiting."""
        faces, self._waiting = self._waiting, {}
        self._uses.update([part for face in faces for part in set(face.parts) if not part.text])
        for face in faces:
            steps = self._steps[face] = list[Step]()
            for layer in layers_of(face, self._uses):
                steps += self._numbered(layer, face) if isinstance(layer, str) else [layer]
        self._send_the_rest()

    def steps(self, face: Face) -> list[Step]:
        """What draws a face, from the bottom up."""
        if face not in self._steps:
            self.add(face)
            self.start()
        return self._steps[face]

    def files(self, layers: Iterable[int]) -> Iterator[tuple[bytes, dict[int, int]]]:
        """PDF files as they are ready, each with the pages on which it holds any of `layers`."""
        wanted = set(layers)
        for numbers, pdf in self._batches:
            if pages := {n: page for page, n in enumerate(numbers) if n in wanted}:
                yield pdf.result(), pages

    def _numbered(self, markup: str, face: Face) -> Sequence[Step]:
        if (key := (markup, face.extent)) in self._known:
            return self._known[key]
        if pictures := plain_pictures(markup, face.assets):
            self._known[key] = [pictures]
        else:
            (svg, unseen), number = outlined(markup, face), len(self._known)
            layer, weight = Layer(face.extent.size, svg, face.assets), face.assets.weight(svg)
            self._known[key] = number, *unseen
            if weight > _HEAVY:
                self._send({number: layer})
            else:
                self._unsent[number] = layer
                self._weight += weight
            if self._weight > _BATCH_BYTES:
                self._send_the_rest()
        return self._known[key]

    def _send_the_rest(self) -> None:
        if self._unsent:
            self._send(self._unsent)
            self._unsent, self._weight = {}, 0

    def _send(self, layers: dict[int, Layer]) -> None:
        if len(self._batches) > _MOST_AHEAD:
            wait([self._batches[-_MOST_AHEAD - 1][1]])
        pdf = Future[bytes]()
        _queue().put((list(layers.values()), pdf))
        self._batches.append((list(layers), pdf))

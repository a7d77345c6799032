"""Cutting faces into layers, so that what many of them share is converted and stored once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from pnp.faces.face import Face, Part

_WORTH_SHARING = 1500
"""Markup shorter than this costs less to repeat than a layer costs to keep."""


def layers_of(faces: Iterable[Face]) -> dict[Face, list[str]]:
    """For each distinct face, the SVG documents that draw it when laid one over another."""
    distinct = dict.fromkeys(faces)
    uses = Counter(part for face in distinct for part in set(face.parts))
    return {face: [face.svg(layer) for layer in _layers(face, uses)] for face in distinct}


def _layers(face: Face, uses: Counter[Part]) -> Iterator[set[int]]:
    drawn = [(index, part) for index, part in enumerate(face.parts) if part.is_drawn]
    own: set[int] = set()
    for count, group in groupby(drawn, key=lambda pair: uses[pair[1]]):
        run = dict(group)
        weight = sum([len(part.markup) for part in run.values()])
        if count > 1 and (weight > _WORTH_SHARING or any(p.has_image for p in run.values())):
            if own:
                yield own
            yield set(run)
            own = set()
        else:
            own.update(run)
    if own:
        yield own

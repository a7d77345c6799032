"""Cutting faces into layers, so that what many of them share is converted and stored once."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby

from pnp.faces.face import Face, Part

_WORTH_SHARING = 1500
"""Markup shorter than this costs less to repeat than a layer costs to keep."""


def layers_of(face: Face, uses: Mapping[Part, int]) -> list[str]:
    """SVG documents that draw the face when laid one over another.

    `uses` says how many of the faces so far have each part. A bitmap is a layer of its own however
    few they are, since it is costly and a later face may have it too.
    """
    return [face.svg(layer) for layer in _cut(face, uses)]


def _cut(face: Face, uses: Mapping[Part, int]) -> Iterator[set[int]]:
    def company(index: int) -> tuple[int, Part | None]:
        part = face.parts[index]
        return uses[part], part if part.has_image else None

    drawn = [index for index, part in enumerate(face.parts) if part.is_drawn]
    own: set[int] = set()
    for (count, bitmap), group in groupby(drawn, company):
        run = set(group)
        if bitmap or (count > 1 and sum([len(face.parts[i].markup) for i in run]) > _WORTH_SHARING):
            if own:
                yield own
            yield run
            own = set()
        else:
            own |= run
    if own:
        yield own

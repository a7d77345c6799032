"""A path measured by its length, for spaces or letters to stand along."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from pnp.core.matrix import Matrix
from pnp.core.paths import Point


class Track:
    def __init__(self, lines: Iterable[Sequence[Point]]) -> None:
        self._legs = [leg for line in lines for leg in pairwise(line) if leg[0] != leg[1]]
        *self._starts, self.length = accumulate((math.dist(*leg) for leg in self._legs), initial=0)

    def at(self, distance: float) -> Matrix:
        """Axes on the path, with x along it. At a corner they head along the next leg."""
        index = bisect_right(self._starts, distance + 1e-9) - 1
        (x1, y1), (x2, y2) = leg = self._legs[index]
        cos, sin = (x2 - x1) / math.dist(*leg), (y2 - y1) / math.dist(*leg)
        return Matrix(cos, sin, -sin, cos, x1, y1) @ Matrix(e=distance - self._starts[index])

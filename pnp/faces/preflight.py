"""What will go wrong on paper, gathered so that one cause gives one finding."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from pnp.core.diagnostics import Diagnostic, some
from pnp.core.language import Text
from pnp.core.matrix import Matrix
from pnp.core.units import MM_PER, POINTS_PER_MM, Box
from pnp.faces import messages
from pnp.faces.bleed import Trim
from pnp.faces.face import PlainText
from pnp.faces.qr_code import QUIET_ZONE
from pnp.faces.raster import Raster
from pnp.faces.text_runs import Placed
from pnp.faces.text_setting import SMALLEST_POINTS

LEAST_DPI = 150

_SMALLEST_MODULE = 0.25
"""In millimetres: three dots at 300 dpi."""
_SLACK = 0.3
"""A line's box is a little larger than its ink."""
_CAP_HEIGHT, _DESCENT = 0.7, 0.2
_DESCENDERS = re.compile(r"[gjpqyQ,;()]")
_CAUSED_BY_THE_ELEMENT = ("text-overflow", "text-too-small", "text-near-cut")
_ONCE_A_GAME = """missing-glyph mixed-fonts texts-overlap picture-turned picture-has-bleed
    picture-may-have-bleed""".split()  # noqa: SIM905
_CAUSED_BY_A_FONT = ("unknown-font", "machine-font", "font-replaced", "unusable-font")


def text_faults(placed: Sequence[Placed], matrix: Matrix, trim: Trim) -> Iterator[Diagnostic]:
    outline, margin = trim.outline, trim.safe_zone
    sizes = [spot.glyphs.size for spot in placed if not spot.run.style.rise]
    points = min(sizes, default=math.inf) * matrix.scale * POINTS_PER_MM
    if points < SMALLEST_POINTS - 0.05:
        yield messages.finding("text-too-small", points=round(points, 1), least=SMALLEST_POINTS)
    ink = list(map(_edges, placed))
    if len(ink) > 1 and outline.shape == "rect":
        lefts, tops, rights, bottoms = zip(*ink, strict=True)
        ink = [(min(lefts), min(tops), max(rights), max(bottoms))]
    corners = [corner for edges in ink for corner in product(edges[::2], edges[1::2])]
    if ink and (gap := outline.depth(matrix.points(corners))) < margin - _SLACK:
        key = "text-near-cut" if gap > 0 else "text-near-cut.across"
        yield messages.finding(key, gap=round(gap, 1), margin=margin)


def _edges(spot: Placed) -> tuple[float, float, float, float]:
    """Roughly the left, top, right and bottom of a run's ink."""
    run = spot.glyphs
    bottom = run.y + run.size * _DESCENT * bool(_DESCENDERS.search(run.text))
    return run.x, run.y - run.size * _CAP_HEIGHT, run.x + spot.width, bottom


def qr_faults(modules: float, matrix: Matrix, trim: Trim) -> Iterator[Diagnostic]:
    """For a code that is `modules` wide with its margin, and drawn at one unit a module."""
    if matrix.scale < _SMALLEST_MODULE:
        yield messages.finding("qr-code-unreadable", least=math.ceil(modules * _SMALLEST_MODULE))
    corners = list(Box(0, 0, modules, modules).grown(-QUIET_ZONE).corners)
    if trim.outline.depth(matrix.points(corners)) < 0:
        yield messages.finding("qr-code-unreadable.cut")


def overlap_faults(texts: Sequence[PlainText]) -> Iterator[Diagnostic]:
    """Such as a name that runs into its cost. A shadow says the same; a watermark is larger."""
    for first, second in combinations(texts, 2):
        for one, other in product(first.runs, second.runs) if first.matrix == second.matrix else ():
            if abs(one.y - other.y) >= (small := min(one.size, other.size)) / 2:
                continue
            left, right = (other, one) if other.x < one.x else (one, other)
            overlap = left.x + left.shaper.width(left.text) * left.size - right.x
            is_alike = max(one.size, other.size) < 2 * small
            if overlap > small / 4 and is_alike and one.text != other.text:
                yield messages.finding("texts-overlap", one=left.text[:30], other=right.text[:30])


def image_faults(raster: Raster, box: Box, matrix: Matrix) -> Iterator[Diagnostic]:
    inches = [side * matrix.scale / MM_PER["in"] for side in box.size]
    dpi = min(pixels / side for pixels, side in zip(raster.size, inches, strict=True))
    if dpi < LEAST_DPI - 0.5:
        width, height = (round(side * 2 * LEAST_DPI) for side in inches)
        name = raster.name
        yield messages.finding(
            "low-resolution", name=name, dpi=round(dpi), width=width, height=height
        )


class Preflight:
    """The faults of many faces. Each cause is reported once, with the items that it touches."""

    def __init__(self) -> None:
        self._causes: dict[object, tuple[Diagnostic, dict[str, Text | str]]] = {}

    def note(self, faults: Iterable[Diagnostic], item: str = "", label: Text | str = "") -> None:
        """`item` is `component/item`, and `label` what a message calls it."""
        for fault in faults:
            _, items = self._causes.setdefault(_cause(fault), (fault, {}))
            items.update({item: label} if item else {})

    def knows(self, fault: Diagnostic) -> bool:
        return _cause(fault) in self._causes

    @property
    def failed(self) -> bool:
        return any(fault.severity == "error" for fault, _ in self._causes.values())

    def __iter__(self) -> Iterator[Diagnostic]:
        for fault, items in self._causes.values():
            if items and fault.code not in _CAUSED_BY_A_FONT:
                labels = some(dict.fromkeys(items.values()), 5)
                message = messages.text("for-items", fault=fault.message, items=labels)
                yield replace(fault, message=message, items=tuple(items))
            else:
                yield fault


def _cause(fault: Diagnostic) -> object:
    if fault.code in _ONCE_A_GAME:
        return fault.code
    if fault.code in _CAUSED_BY_THE_ELEMENT:
        # A plain face's faults stand at their rows, which are all one cause.
        return fault.code, fault.place if fault.place and fault.place.excerpt else None
    return fault.message if fault.code in _CAUSED_BY_A_FONT else (fault.message, fault.place)

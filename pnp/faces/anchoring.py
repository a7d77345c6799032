"""Placing text that doesn't wrap, by SVG's rules: about its anchor, in a column or on a path."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise

from pnp.core.matrix import Matrix
from pnp.core.paths import Flattening
from pnp.core.units import Size
from pnp.faces.context import Context
from pnp.faces.css import Properties, properties
from pnp.faces.geometry import length, transform
from pnp.faces.markup import Element
from pnp.faces.svg_tree import Tree, traced
from pnp.faces.text_runs import Placed, Span
from pnp.faces.track import Track
from pnp.text.direction import left_to_right, levels_of
from pnp.text.shaping import Cluster
from pnp.text.words import BLANKS, LINE_BREAK, Run, by_level, text_of, visible

_POSITIONS = ("x", "y", "dx", "dy", "rotate")
_IN_A_COLUMN = {"x": ("y", -1), "y": ("x", 1), "dx": ("dy", -1), "dy": ("dx", 1)}
"""A column is laid out as a line, and then turned."""
_LINES = re.compile(f"[^{LINE_BREAK}]*{LINE_BREAK}|[^{LINE_BREAK}]+")
_SEVERAL = re.compile(r"\S[\s,]+\S")
_NO_CLUSTER = Cluster("", (), 0)
_TOLERANCE = 0.0003
"""Of a text's path, in ems."""


@dataclass(slots=True)
class _Letters:
    """Those that move together: a whole run, or one cluster of it."""

    run: Run
    text: str
    advance: float
    context: Context
    cluster: Cluster = _NO_CLUSTER
    position: dict[str, float] = field(default_factory=dict)
    """The x, y, dx, dy and rotate that they are given."""
    path: Element | None = None
    """The `<textPath>` round them."""
    widening: float = 1
    x: float = 0
    y: float = 0


class Anchoring:
    """The letters of some spans, in chunks that each start from a place of their own."""

    def __init__(self, spans: list[Span], is_rtl: Callable[[str], bool]) -> None:
        self._is_vertical = spans[0].context.is_vertical
        self._is_by_the_letter = self._is_vertical or any(
            span.path is not None or _places_letters(span.own) for span in spans
        )
        self.off_path = ""
        """What `placed` had to leave out."""
        levels = _levels(spans, is_rtl)
        by_span = [list(self._letters(span, levels)) for span in spans]
        _trim(letters := list(chain(*by_span)))
        for index, span in enumerate(spans):
            self._position(span, list(chain(*by_span[index : index + span.count])))
        self._chunks = _chunks(letters)
        self.width = max(map(_width, self._chunks), default=0)

    def _letters(self, span: Span, levels: Iterator[int]) -> Iterator[_Letters]:
        for run in by_level(span.runs, levels):
            if not self._is_by_the_letter:
                for line in (Run(text, run.style, run.icon) for text in _LINES.findall(run.text)):
                    yield _Letters(line, line.text, line.width, span.context)
                continue
            style = run.style
            if self._is_vertical:
                style = replace(style, features=f"{style.features} vert")
            line = Run(visible(run.text.replace(LINE_BREAK, " ")), style, run.icon)
            glyphs = line.glyphs(0, 0)
            for each in style.shaper.clusters(line.text)[:: -1 if style.shaper.is_rtl else 1]:
                yield _Letters(line, each.text, glyphs.advance(each), span.context, each)

    def _position(self, span: Span, inside: list[_Letters]) -> None:
        """Give an element's positions to the letters inside it. An inner one's come later."""
        for name in filter(span.own.get, _POSITIONS):
            measure = span.context.down if "y" in name else span.context.across
            values = [measure(value) or 0 for value in re.findall(r"[^\s,]+", span.own[name])]
            key, sign = _IN_A_COLUMN.get(name, (name, 1)) if self._is_vertical else (name, 1)
            starts = accumulate([len(each.text) for each in inside], initial=0)
            for each, start in zip(inside, starts, strict=False):
                if start < len(values) or (values and name == "rotate"):  # Its last angle holds.
                    each.position[key] = sign * values[min(start, len(values) - 1)]
        for each in inside if span.path is not None else ():
            each.path = span.path
        if target := span.context.across(span.own.get("textLength")):
            _fit([each for each in inside if each.text], target, span.own.get("lengthAdjust"))

    def placed(self, scale: float) -> list[Placed]:
        _lay(self._chunks, scale)
        placed = []
        for _, group in groupby(chain(*self._chunks), lambda each: id(each.run)):
            first, *_ = letters = list(group)
            run = Run(first.text, first.run.style, first.run.icon)
            glyphs = run.glyphs(first.x, first.y, scale)
            if self._is_by_the_letter:
                shown = list(self._shown(letters, scale))
                matrices = [matrix for _, matrix in shown][:: -1 if glyphs.shaper.is_rtl else 1]
                glyphs = glyphs._replace(text="".join(text for text, _ in shown), matrices=matrices)
            placed.append(Placed(run, glyphs, first.advance * scale))
        return placed

    def _shown(self, letters: list[_Letters], scale: float) -> Iterator[tuple[str, Matrix]]:
        """A run's clusters, each with what takes its ems to user units."""
        style, path = letters[0].run.style, letters[0].path
        size, lift = style.size * scale, (style.drop - style.rise) * scale
        track, offset = (None, 0) if path is None else _track_of(path, size * _TOLERANCE)
        for each in letters:
            cluster = each.cluster
            turn, middle = Matrix.rotation(each.position.get("rotate", 0)), cluster.width / 2
            em = Matrix(size * each.widening, 0, 0, size, 0, lift)
            matrix = Matrix(e=each.x + offset, f=each.y) @ turn @ em
            if track:  # It is carried there by its middle.
                along, _ = matrix.point(middle, 0)
                if not (track.length and 0 <= along <= track.length):
                    self.off_path += cluster.text
                    continue
                matrix = track.at(along) @ Matrix(e=-along) @ matrix
            elif self._is_vertical:  # Ideographs stand upright, and other letters lie down.
                if unicodedata.east_asian_width(cluster.text[0]) in "WF":
                    matrix @= transform(f"rotate(-90 {middle} 0)")
                matrix = Matrix(0, 1, -1, 0) @ matrix @ Matrix(f=style.font.baselines["central"])
            yield cluster.text, matrix


@lru_cache(maxsize=256)
def _places_letters(own: Properties) -> bool:
    return (
        "textLength" in own
        or bool(own.get("rotate", "").strip("0 ,"))
        or any(_SEVERAL.search(own[name]) for name in _POSITIONS if name in own)
    )


def _levels(spans: list[Span], is_rtl: Callable[[str], bool]) -> Iterator[int]:
    """Each character's. An element with a place of its own begins a paragraph."""
    texts = [""]
    for span in spans:
        texts += [""] * ("x" in span.own or "y" in span.own)
        texts[-1] += text_of(span.runs)
    for text in texts:
        yield from levels_of(text, is_rtl(text)) or [0] * len(text)


def _trim(letters: list[_Letters]) -> None:
    """The spaces that end a line take no room."""
    for each in reversed(letters):
        text = each.text.rstrip(BLANKS)
        each.advance -= each.run.style.width(each.text[len(text) :])
        each.text = text
        if text:
            return


def _fit(letters: list[_Letters], target: float, adjust: str | None) -> None:
    """Bring letters to their `textLength`."""
    width = _width(letters)
    for each in letters if width else ():
        if adjust == "spacingAndGlyphs":
            each.widening *= target / width
            each.advance *= target / width
        elif each is not letters[-1]:
            each.advance += (target - width) / (len(letters) - 1)


def _chunks(letters: list[_Letters]) -> list[list[_Letters]]:
    """Split wherever a line or a path ends, or a letter is given a place of its own."""
    chunks = [[each] for each in letters[:1]]
    for before, each in pairwise(letters):
        is_new_line = "x" in each.position or LINE_BREAK in before.run.text
        if is_new_line:
            _trim(chunks[-1])
        if is_new_line or "y" in each.position or each.path is not before.path:
            chunks.append([])
        elif each.run.style.shaper.is_rtl:  # A gap lies after whichever is on its left.
            each.advance -= each.position.get("dx", 0)
        else:
            before.advance += each.position.get("dx", 0)
        chunks[-1].append(each)
    return chunks


def _width(letters: list[_Letters]) -> float:
    return sum([each.advance for each in letters])


def _lay(chunks: list[list[_Letters]], scale: float) -> None:
    """Give the letters their x and y, as if each path were a straight line."""
    ends: dict[Element | None, tuple[float, float]] = {}
    anchor, is_broken = 0.0, False
    for chunk in chunks:
        position, context, path = chunk[0].position, chunk[0].context, chunk[0].path
        x, y = ends.get(path, (0, 0))
        if is_broken and "x" not in position and "y" not in position:
            x, y = anchor, y + max(each.run.style.leading for each in chunk) * scale
        anchor = position.get("x", x) + position.get("dx", 0)
        y = position.get("y", y) if path is None else y
        for each in chunk:
            each.y = y = y + each.position.get("dy", 0)
        left = x = anchor - _width(chunk) * scale * context.anchor()
        for each in left_to_right(chunk, lambda each: each.run.style.level):
            each.x, x = x, x + each.advance * scale
        ends[path] = left if context.style.get("direction") == "rtl" else x, y
        is_broken = LINE_BREAK in chunk[-1].run.text


def _track_of(text_path: Element, tolerance: float) -> tuple[Track, float]:
    """The path that a `<textPath>` links to, and how far along it the text starts."""
    shape = Tree(text_path.getroottree().getroot(), Size(0, 0)).linked(text_path.get("href"))
    track = _track(Properties() if shape is None else properties(shape), tolerance)
    return track, length(text_path.get("startOffset"), track.length) or 0


@lru_cache(maxsize=16)
def _track(path: Properties, tolerance: float) -> Track:
    matrix = transform(path.get("transform", ""))
    lines = traced(path.get("d", ""), Flattening(tolerance / matrix.stretch)).lines
    return Track(map(matrix.points, lines))

"""Where each letter of a `<text>` element lands, by SVG's rules."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from fontTools.misc.bezierTools import segmentPointAtT
from fontTools.pens.recordingPen import RecordingPen

from pnp.core.matrix import Matrix
from pnp.faces.context import Context
from pnp.faces.css import Properties, properties
from pnp.faces.face import Assets
from pnp.faces.geometry import length, transform
from pnp.faces.markup import Element
from pnp.faces.svg_tree import Tree, traced
from pnp.faces.track import Track
from pnp.text.direction import left_to_right, levels_of
from pnp.text.font import Font
from pnp.text.shaping import Cluster, Shaper

_POSITIONS = ("x", "y", "dx", "dy", "rotate")
_SPACINGS = ("letter-spacing", "word-spacing")
_STEPS_A_CURVE = 96


@dataclass(frozen=True, eq=False)
class Passage:
    """Text in one font and one style."""

    element: Element
    text: str
    font: Font
    context: Context
    rise: float
    path: Element | None
    """The `<textPath>` round it."""


@dataclass
class Letter:
    passage: Passage
    shaper: Shaper
    cluster: Cluster
    level: int
    position: dict[str, float]
    """Its own x, y, dx, dy and rotate, where it has them."""
    advance: float
    widening: float = 1
    matrix: Matrix = Matrix()  # noqa: RUF009 (it is a tuple)
    """From its ems to user units."""
    is_off_path: bool = False


def set_letters(text: Element, tree: Tree, assets: Assets) -> list[Letter]:
    """The letters in place, in the order in which they are read."""
    style = tree.context(text).style
    is_vertical = style.get("writing-mode", "").startswith(("tb", "vertical"))
    passages = list(_passages(text, tree, assets.fonts))
    letters = list(_letters(passages, style.get("direction") == "rtl", is_vertical, assets.lang))
    for element in text.xpath("descendant-or-self::*[@textLength]"):
        if target := tree.context(element).across(element.get("textLength")):
            inside = set(element.iter())
            _fit([each for each in letters if each.passage.element in inside], target, element)
    x = y = 0.0
    for chunk in _chunks(letters):
        if (path := chunk[0].passage.path) is None:
            x, y = chunk[0].position.get("x", x), chunk[0].position.get("y", y)
            x, y = _lay_down(chunk, x, y) if is_vertical else _lay(chunk, x, y)
        else:
            shape = tree.linked(path.get("href"))
            track = _track(Properties() if shape is None else properties(shape))
            _lay_along(chunk, track, path.get("startOffset"))
    return letters


def _passages(text: Element, tree: Tree, fonts: Mapping[str, Font]) -> Iterator[Passage]:
    spans = [span for span in text.iter() if span.text and span.get("font-family") in fonts]
    contents = [span.text or "" for span in spans]
    if len(text):  # A line that is already laid out has just the spaces that it needs.
        contents = _collapsed(contents)
    for span, content in zip(spans, contents, strict=False):
        font, context = fonts[span.get("font-family", "")], tree.context(span)
        shifts = (properties(outer).get("baseline-shift") for outer in span.iterancestors("tspan"))
        rise = sum(_baseline_shift(font, shift, context.font_size) for shift in shifts if shift)
        drop = font.baselines.get(context.style.get("dominant-baseline", ""), 0) * context.font_size
        path = next(span.iterancestors("textPath"), None)
        yield Passage(span, content, font, context, rise - drop, path)


def _collapsed(contents: list[str]) -> list[str]:
    """With single spaces, and none at either end."""
    joined = re.sub(r" [ \0]*", lambda gap: " " + gap[0].replace(" ", ""), "\0".join(contents))
    return re.sub(r"^(\0*) | (\0*)$", r"\1\2", joined).split("\0")


def _baseline_shift(font: Font, shift: str, size: float) -> float:
    """How far a `baseline-shift` raises text of that size."""
    if shift == "super":
        return font.metric("SUPERSCRIPT_EM_Y_OFFSET") * size
    if shift == "sub":
        return -font.metric("SUBSCRIPT_EM_Y_OFFSET") * size
    return length(shift, size, size) or 0


def _letters(
    passages: list[Passage], is_rtl: bool, is_vertical: bool, lang: str
) -> Iterator[Letter]:
    used: dict[Element, int] = {}
    whole = "".join(passage.text for passage in passages)
    levels = iter(levels_of(whole, is_rtl) or [0] * len(whole))
    for passage in passages:
        positions, start, context = _positions(passage, used), 0, passage.context
        size, features = context.font_size, context.features() + " vert" * is_vertical
        between, after_word = (context.across(context.style.get(name)) or 0 for name in _SPACINGS)
        for level, group in groupby(zip(passage.text, levels, strict=False), lambda pair: pair[1]):
            way = Shaper(passage.font, features, level % 2 == 1, lang)
            for cluster in way.clusters("".join(c for c, _ in group))[:: -1 if way.is_rtl else 1]:
                advance = cluster.width * size + between + (cluster.text == " ") * after_word
                yield Letter(passage, way, cluster, level, positions[start], advance)
                start += len(cluster.text)


def _positions(passage: Passage, used: dict[Element, int]) -> list[dict[str, float]]:
    """What each character takes from the lists of positions round it. `used` counts those taken."""
    positions: list[dict[str, float]] = [{} for _ in passage.text]
    outers = reversed(list(passage.element.iterancestors("text", "tspan")))
    for element in [*outers, passage.element]:
        start = used.get(element, 0)
        used[element] = start + len(positions)
        for name in filter(element.get, _POSITIONS):
            measure = passage.context.down if "y" in name else passage.context.across
            values = [measure(value) or 0 for value in re.findall(r"[^\s,]+", element.attrib[name])]
            if name == "rotate":  # The last angle holds for the rest.
                values += values[-1:] * used[element]
            for position, value in zip(positions, values[start:], strict=False):
                position[name] = value
    return positions


def _fit(letters: list[Letter], target: float, element: Element) -> None:
    """Bring letters to their `textLength`."""
    width = sum(letter.advance for letter in letters)
    for letter in letters if width else ():
        if element.get("lengthAdjust") == "spacingAndGlyphs":
            letter.widening *= target / width
            letter.advance *= target / width
        elif letter is not letters[-1]:
            letter.advance += (target - width) / (len(letters) - 1)


def _chunks(letters: list[Letter]) -> Iterator[list[Letter]]:
    """The letters, split wherever one is given a place of its own or a path starts or ends."""
    for _, group in groupby(letters, key=lambda letter: letter.passage.path):
        chunk: list[Letter] = []
        for letter in group:
            if chunk and letter.position.keys() & {"x", "y"}:
                yield chunk
                chunk = []
            chunk.append(letter)
        yield chunk


def _lay(chunk: list[Letter], x: float, y: float) -> tuple[float, float]:
    """Set a chunk on a straight line. Returns where it ends."""
    x -= sum(letter.advance for letter in chunk) * chunk[0].passage.context.anchor()
    for letter in left_to_right(chunk, lambda letter: letter.level):
        x, y = x + letter.position.get("dx", 0), y + letter.position.get("dy", 0)
        size = letter.passage.context.font_size
        turn = Matrix.rotation(letter.position.get("rotate", 0))
        em = Matrix(size * letter.widening, 0, 0, size, 0, -letter.passage.rise)
        letter.matrix = Matrix(e=x, f=y) @ turn @ em
        x += letter.advance
    return x, y


def _lay_down(chunk: list[Letter], x: float, y: float) -> tuple[float, float]:
    """Set a chunk in a column: ideographs upright, and other letters on their side."""
    down, _ = _lay(chunk, 0, 0)
    for letter in chunk:
        turn, middle = Matrix(f=letter.passage.font.baselines["central"]), letter.cluster.width / 2
        if unicodedata.east_asian_width(letter.cluster.text[0]) in "WF":
            turn = transform(f"rotate(-90 {middle} 0)") @ turn
        letter.matrix = Matrix(0, 1, -1, 0, x, y) @ letter.matrix @ turn
    return x, y + down


def _lay_along(chunk: list[Letter], track: Track, offset: str | None) -> None:
    """Set a chunk straight, then carry each letter to the path by its middle."""
    _lay(chunk, (length(offset, track.length) or 0) + chunk[0].position.get("x", 0), 0)
    for letter in chunk:
        middle, _ = letter.matrix.point(letter.cluster.width / 2, 0)
        letter.is_off_path = not (track.length and 0 <= middle <= track.length)
        if not letter.is_off_path:
            letter.matrix = track.at(middle) @ Matrix(e=-middle) @ letter.matrix


@lru_cache(maxsize=16)
def _track(path: Properties) -> Track:
    lines, here, matrix = [], (0.0, 0.0), transform(path.get("transform", ""))
    for command, points in traced(path.get("d", ""), RecordingPen()).value:
        curve = [here, *matrix.points(points)]
        if command != "moveTo" and points:
            count = _STEPS_A_CURVE if len(points) > 1 else 1
            lines.append([segmentPointAtT(curve, step / count) for step in range(count + 1)])
        here = curve[-1]
    return Track(lines)

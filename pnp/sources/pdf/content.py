"""Following a content stream's operators, to list the marks that they make."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

import pikepdf

from pnp.core.matrix import Matrix, overlap
from pnp.core.shapes import Point
from pnp.core.units import Box, decimal
from pnp.sources import messages
from pnp.sources.pdf.glyphs import Shown, Spacing, Widths, widths_of
from pnp.sources.pdf.marks import (
    Content,
    Form,
    Kind,
    Level,
    Mark,
    PlacedText,
    Resource,
    Step,
    Subpath,
)

MOST_PAGE_BYTES = 30_000_000
MOST_BYTES = 300_000_000
MOST_MARKS = 500_000
"""On one page."""

_MOST_NESTED = 60
_MOST_CORNERS = 140
RECORD_KEY = "/XXPieces"
"""On a page of pnp's own. Keys that begin with XX are for a program's private use."""

_EVERYWHERE = Box(-1e4, -1e4, 2e4, 2e4)
_UNIT_SQUARE = Box(0, 0, 1, 1)
_PATH = {b"m", b"l", b"c", b"v", b"y", b"re", b"h"}
_FILLS = {b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*"}
_STROKES = {b"S", b"s", b"B", b"B*", b"b", b"b*"}
_SPACINGS = {b"Tc": "letter", b"Tw": "word", b"Tz": "stretch", b"Ts": "rise", b"Tr": "mode"}
_WHITES = ([1, 1, 1], [0, 0, 0, 0])


class ContentReader:
    """Reads the pages of one file. Each form, and each font's widths, is read once."""

    def __init__(self, pdf: pikepdf.Pdf, tag: str) -> None:
        """`tag` sets the names of its resources apart from those of other files."""
        self._pdf, self._tag = pdf, tag
        self._resources: dict[object, Resource] = {}
        self._widths: dict[str, Widths] = {}
        self._forms: dict[str, Content] = {}
        self._bytes = 0
        layers: Any = pdf.Root.get("/OCProperties", pikepdf.Dictionary())
        shown = layers.get("/D", pikepdf.Dictionary())
        hidden = layers.get("/OCGs", []) if shown.get("/BaseState") == "/OFF" else []
        self._hidden = {layer.objgen for layer in (*hidden, *shown.get("/OFF", [])) if layer}
        self._hidden -= {layer.objgen for layer in shown.get("/ON", []) if layer}

    def read(
        self, owner: Any, resources: Any, matrix: Matrix, clip: Box, depth: int = 0
    ) -> Content:
        """The marks of a page or a form, with `matrix` applied."""
        streams = owner if isinstance(owner, pikepdf.Stream) else owner.get("/Contents", [])
        listed = [streams] if isinstance(streams, pikepdf.Stream) else list(streams)
        size = sum(map(self._unpacked_size, listed))
        self._bytes += size
        if size > MOST_PAGE_BYTES or self._bytes > MOST_BYTES or depth > _MOST_NESTED:
            raise messages.error("over-limit.drawing")
        instructions = pikepdf.parse_content_stream(owner)
        lines = pikepdf.unparse_content_stream(instructions).split(b"\n")
        if len(lines) != len(instructions):  # An inline picture takes several.
            lines = [pikepdf.unparse_content_stream([each]) for each in instructions]
        follower = _Follower(self, resources, depth, _State(matrix, clip))
        follower.own_sheet = matrix if RECORD_KEY in owner and not depth else None
        for line, instruction in zip(lines, instructions, strict=True):
            follower.take(line, instruction)
        return follower.content

    def resource(self, resources: Any, category: str, name: Any) -> Resource | None:
        value = resources.get(category, {}).get(str(name))
        if not isinstance(value, pikepdf.Object):
            return None
        key = category, value.objgen if value.is_indirect else value.unparse()
        new = Resource(category, f"/S{self._tag}{len(self._resources)}", value)
        return self._resources.setdefault(key, new)

    def widths(self, font: Resource) -> Widths:
        if font.name not in self._widths:
            self._widths[font.name] = widths_of(font.value)
        return self._widths[font.name]

    def form(self, form: Resource, resources: Any, depth: int) -> Content:
        if form.name not in self._forms:
            own, box = form.value.get("/Resources", resources), box_of(form.value.BBox)
            self._forms[form.name] = self.read(form.value, own, Matrix(), box, depth + 1)
        return self._forms[form.name]

    def is_hidden(self, layer: Any) -> bool:
        """Whether optional content is left out when the file is printed as it opens."""
        if layer is None:
            return False
        if layer.get("/Type") != "/OCMD":
            printed = layer.get("/Usage", {}).get("/Print", {}).get("/PrintState")
            return printed == "/OFF" if printed else layer.objgen in self._hidden
        members = layer.get("/OCGs", [])
        members = [members] if isinstance(members, pikepdf.Dictionary) else members
        hidden = [self.is_hidden(member) for member in members]
        rules = {"/AllOn": any(hidden), "/AnyOff": not any(hidden), "/AllOff": not all(hidden)}
        return bool(hidden) and rules.get(str(layer.get("/P")), all(hidden))

    def _unpacked_size(self, stream: Any) -> int:
        """Found without unpacking more than the limit."""
        data, filters = stream.read_raw_bytes(), stream.get("/Filter", [])
        for name in [filters] if isinstance(filters, pikepdf.Name) else filters:
            if name == "/FlateDecode":
                data = zlib.decompressobj().decompress(data, MOST_PAGE_BYTES + 1)
            elif len(data) <= MOST_PAGE_BYTES:
                packed = pikepdf.Stream(self._pdf, data, Filter=name)
                data = packed.read_bytes(pikepdf.StreamDecodeLevel.specialized)
        return len(data)


def box_of(corners: Any) -> Box:
    left, top, right, bottom = map(float, corners)
    return Box.around_points([(left, top), (right, bottom)])


@dataclass(slots=True)
class _State:
    matrix: Matrix
    clip: Box
    level: Level = field(default_factory=Level)
    spacing: Spacing = field(default_factory=Spacing)
    line_width: float = 1
    is_white: bool = False
    face: int | None = None


class _Follower:
    def __init__(self, reader: ContentReader, resources: Any, depth: int, state: _State) -> None:
        self.content = Content()
        self.own_sheet: Matrix | None = None
        """The page's own matrix, if pnp made it."""
        self._reader, self._resources, self._depth, self._state = reader, resources, depth, state
        self._saved: list[_State] = []
        self._path: list[tuple[list[bytes], list[Point], list[Point]]] = []
        """For each subpath its operators, the points on it, and its control points."""
        self._clipping = b""
        self._hidden: list[bool] = []
        self._faces = self._blocks = 0
        self._line = self._pen = Matrix()
        self._carries_on = False
        self._text_clips: list[Box] = []

    def take(self, line: bytes, instruction: Any) -> None:
        numbers, _, operator = line.rpartition(b" ")
        try:
            if operator in _PATH:
                self._extend_path(line, operator, [*map(float, numbers.split())])
            elif follow := _OPERATORS.get(operator):
                follow(self, line, operator, instruction.operands)
            elif isinstance(instruction, pikepdf.ContentStreamInlineImage):
                self._inline_image(line)
        except (IndexError, TypeError, ValueError):
            pass  # Viewers too pass over an operator whose operands are wrong.

    def _step(self, code: bytes, sets: bytes = b"", resource: Resource | None = None) -> None:
        self._state.level.steps.append(Step(code, sets, resource))

    def _named(self, category: str, name: Any) -> Resource | None:
        return self._reader.resource(self._resources, category, name)

    def _mark(self, kind: Kind, box: Box, code: bytes, **more: Any) -> bool:
        state = self._state
        box = overlap(box, state.clip)
        if not (box.width and box.height) or any(self._hidden):
            return False
        level = state.level
        mark = Mark(kind, box, state.clip, level, len(level.steps), code, state.face, **more)
        self.content.marks.append(mark)
        self.content.weight += 1 + (mark.form.content.weight if mark.form else 0)
        if self.content.weight > MOST_MARKS:
            raise messages.error("over-limit.drawing")
        return True

    def save(self, *_: Any) -> None:
        self._saved.append(state := self._state)
        if len(self._saved) > 10 * _MOST_NESTED:
            raise messages.error("over-limit.drawing")
        outer = (*state.level.outer, (state.level, len(state.level.steps)))
        self._state = replace(state, level=Level(outer))

    def restore(self, *_: Any) -> None:
        self._state = self._saved.pop()

    def transform(self, line: bytes, _: bytes, __: Any) -> None:
        a, b, c, d, e, f = map(float, line.split()[:-1])
        if (matrix := Matrix(a, b, c, d, e, f)) != Matrix():
            self._state.matrix @= matrix
            self._step(line)

    def set(self, line: bytes, operator: bytes, operands: Any) -> None:
        if operator == b"w":
            self._state.line_width = float(operands[0])
        elif name := _SPACINGS.get(operator):
            value: Any = float(operands[0]) / (100 if operator == b"Tz" else 1)
            self._state.spacing = self._state.spacing._replace(**{name: value})
        self._step(line, operator)

    def set_colour(self, line: bytes, operator: bytes, operands: Any) -> None:
        """A new colour space also makes the colour that was set in the old one needless."""
        is_space = operator.lower() not in (b"sc", b"scn")
        sets = b"cs" if is_space else b"sc"
        *values, _ = line.split()
        resource, is_white = None, False
        if not values[-1].startswith(b"/"):
            numbers = [*map(float, values)]
            is_white = numbers in _WHITES or (operator == b"g" and numbers == [1])
        elif resource := self._named("/ColorSpace" if is_space else "/Pattern", operands[-1]):
            line = b" ".join([*values[:-1], resource.name.encode(), operator])
        if operator.islower():
            self._state.is_white = is_white
        self._step(line, sets if operator.islower() else sets.upper(), resource)

    def set_several(self, _: bytes, __: bytes, operands: Any) -> None:
        if resource := self._named("/ExtGState", operands[0]):
            self._state.line_width = float(resource.value.get("/LW", self._state.line_width))
            self._step(code := f"{resource.name} gs".encode(), code, resource)

    def set_font(self, _: bytes, __: bytes, operands: Any) -> None:
        if font := self._named("/Font", operands[0]):
            size, state = float(operands[1]), self._state
            state.spacing = state.spacing._replace(font=self._reader.widths(font), size=size)
            self._step(f"{font.name} {decimal(size, 6)} Tf".encode(), b"Tf", font)

    def _extend_path(self, line: bytes, operator: bytes, numbers: list[float]) -> None:
        if operator in (b"m", b"re"):
            self._path.append(([], [], []))
        code, corners, controls = self._path[-1]
        if operator == b"re":
            x, y, width, height = numbers
            corners += [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
        elif operator == b"h":
            corners.append(corners[0])
        else:
            corners.append((numbers[-2], numbers[-1]))
            controls += zip(numbers[:-2:2], numbers[1:-2:2], strict=True)
        code.append(line)

    def clip(self, line: bytes, *_: Any) -> None:
        self._clipping = line

    def paint(self, line: bytes, operator: bytes, _: Any) -> None:
        state, subpaths = self._state, []
        for code, corners, controls in self._path:
            if len(corners) > 1:
                placed = state.matrix.points(corners + controls)
                few = placed[: len(corners)] if len(corners) <= _MOST_CORNERS else []
                subpaths.append(Subpath(b" ".join(code), Box.around_points(placed), few))
        clipping, self._path, self._clipping = self._clipping, [], b""
        if not subpaths:
            return
        box = Box.around([each.box for each in subpaths]) if subpaths[1:] else subpaths[0].box
        width = max(state.line_width * state.matrix.stretch, 1e-3) * (operator in _STROKES)
        if operator != b"n":
            kind: Kind = "fill" if operator in _FILLS else "stroke"
            is_white = state.is_white and not width
            details = {"subpaths": tuple(subpaths), "line_width": width, "is_white": is_white}
            self._mark(kind, box.grown(max(width, 1e-3) / 2), line, **details)
        if clipping:
            state.clip = overlap(state.clip, box)
            self.content.clips += subpaths if state.clip == box and not any(self._hidden) else ()
            self._step(b" ".join([*(each.code for each in subpaths), clipping, b"n"]))

    def shade(self, _: bytes, __: bytes, operands: Any) -> None:
        if shading := self._named("/Shading", operands[0]):
            self._mark("fill", self._state.clip, f"{shading.name} sh".encode(), resource=shading)

    def place(self, _: bytes, __: bytes, operands: Any) -> None:
        placed = self._named("/XObject", operands[0])
        if not placed or self._reader.is_hidden(placed.value.get("/OC")):
            return
        matrix, kind = self._state.matrix, placed.value.get("/Subtype")
        if kind == "/Image":
            code = f"{placed.name} Do".encode()
            self._mark("image", matrix.bounds(_UNIT_SQUARE), code, resource=placed)
        elif kind == "/Form":
            content = self._reader.form(placed, self._resources, self._depth)
            matrix @= Matrix(*map(float, placed.value.get("/Matrix", Matrix())))
            if content.marks:
                box = matrix.bounds(Box.around([mark.box for mark in content.marks]))
                self._mark("form", box, b"", form=Form(placed.value, content, matrix))

    def _inline_image(self, code: bytes) -> None:
        spaces = self._resources.get("/ColorSpace", {})
        named = [name for name in spaces.keys() if name.encode() in code[:500]]  # noqa: SIM118
        self.content.colour_spaces += [Resource("/ColorSpace", n, spaces[n]) for n in named]
        self._mark("image", self._state.matrix.bounds(_UNIT_SQUARE), code)

    def begin_text(self, *_: Any) -> None:
        self._blocks += 1
        self._start_line(Matrix())

    def end_text(self, *_: Any) -> None:
        if self._text_clips:
            self._state.clip = overlap(self._state.clip, Box.around(self._text_clips))
            self._text_clips = []

    def _start_line(self, matrix: Matrix) -> None:
        self._line = self._pen = matrix
        self._carries_on = False

    def move_pen(self, _: bytes, operator: bytes, operands: Any) -> None:
        state, numbers = self._state, [*map(float, operands)]
        if operator in (b"TL", b"TD"):
            leading = numbers[0] if operator == b"TL" else -numbers[1]
            state.spacing = state.spacing._replace(leading=leading)
        if operator == b"Tm":
            self._start_line(Matrix(*numbers))
        elif operator != b"TL":
            x, y = numbers or (0, -state.spacing.leading)
            self._start_line(self._line @ Matrix(e=x, f=y))

    def show(self, line: bytes, operator: bytes, operands: Any) -> None:
        if operator in (b"'", b'"'):
            for name, value in zip((b"Tw", b"Tc"), list(operands)[:-1], strict=False):
                self.set(b"%f %s" % (float(value), name), name, [value])
            self.move_pen(b"", b"T*", [])
            line = operands[-1].unparse() + b" Tj"
        listed = operands[0] if operator == b"TJ" else [operands[-1]]
        pieces = [bytes(p) if isinstance(p, pikepdf.String) else float(p) for p in listed]
        spacing, pen = self._state.spacing, self._pen
        shown, matrix = Shown(pieces, spacing), self._state.matrix @ pen
        stops = [0.0, *accumulate(advance for _, advance in shown.steps())]
        left, size = min(stops), spacing.size
        own = Box(left, spacing.rise - size / 4, max(stops) - left or size / 2, size * 1.1)
        place = " ".join([*(decimal(number, 6) for number in pen), "Tm"]).encode()
        text, box = (
            PlacedText(shown, place, matrix, self._blocks, self._carries_on),
            matrix.bounds(own),
        )
        self._carries_on = self._mark("text", box, line, text=text)
        self._pen = pen @ Matrix(e=stops[-1])
        self._text_clips += [box] if spacing.mode > 3 else []

    def begin_section(self, _: bytes, operator: bytes, operands: Any) -> None:
        is_layer = operator == b"BDC" and operands[0] == "/OC"
        layer = self._named("/Properties", operands[1]) if is_layer else None
        self._hidden.append(bool(layer and self._reader.is_hidden(layer.value)))

    def end_section(self, *_: Any) -> None:
        self._hidden.pop()

    def begin_face(self, line: bytes, *_: Any) -> None:
        """On pnp's own sheets, a face is freed from the clips of its sheet and neighbours."""
        state = self._state
        if line == b"/Face MP" and state.face is None and self.own_sheet:
            numbers = (decimal(n, 7) for n in self.own_sheet.inverse @ state.matrix)
            state.level = Level((), [Step(" ".join([*numbers, "cm"]).encode())])
            state.face, state.clip = self._faces, _EVERYWHERE
            self._faces += 1


_OPERATORS: dict[bytes, Callable[[_Follower, bytes, bytes, Any], None]] = {
    operator: follow
    for operators, follow in (
        (b"q", _Follower.save),
        (b"Q", _Follower.restore),
        (b"cm", _Follower.transform),
        (b"w J j M d ri i Tc Tw Tz Ts Tr", _Follower.set),
        (b"g G rg RG k K cs CS sc SC scn SCN", _Follower.set_colour),
        (b"gs", _Follower.set_several),
        (b"Tf", _Follower.set_font),
        (b"W W*", _Follower.clip),
        (b"n f F f* S s B B* b b*", _Follower.paint),
        (b"sh", _Follower.shade),
        (b"Do", _Follower.place),
        (b"BT", _Follower.begin_text),
        (b"ET", _Follower.end_text),
        (b"Td TD Tm T* TL", _Follower.move_pen),
        (b"Tj TJ ' \"", _Follower.show),
        (b"BMC BDC", _Follower.begin_section),
        (b"EMC", _Follower.end_section),
        (b"MP", _Follower.begin_face),
    )
    for operator in operators.split()
}

"""Copying cards into a PDF of their own, a page each, with nothing that isn't theirs."""

import io
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pikepdf
from pikepdf import Dictionary, Name
from PIL.Image import Image

from pnp.core.files import digest
from pnp.core.matrix import Matrix, overlap
from pnp.core.options import USUAL_DPI
from pnp.core.pdf_pixels import page_image
from pnp.core.units import MM_PER, POINTS_PER_MM, Box, Size, decimal, decimals
from pnp.sources.pdf.cards import Card
from pnp.sources.pdf.layout import NEAR, holds, touches
from pnp.sources.pdf.marks import Content, Form, Level, Mark, Resource, Step, Subpath
from pnp.sources.pdf.pages import THICKEST_LINE, SourcePdf, lines_of, reading_pdf, turning

_NEVER_COPIED = {
    *("/A", "/AA", "/JS", "/URI", "/AF", "/EF", "/F", "/Ref", "/OPI"),
    *("/Alternates", "/Metadata", "/OC", "/Parent", "/PieceInfo"),
}
_MOST_PIXELS = 40e6
_INSET = 0.03
"""A neighbour that reaches no further than this into a card only does so by rounding."""


class Cutout(NamedTuple):
    """A face as a page of a PDF, upright and with its own bleed."""

    pdf: bytes
    page: int
    size: Size
    identity: str
    """The same for the same cut from the same file."""

    def __repr__(self) -> str:
        return self.identity

    def pixels(self, dpi: float) -> Image:
        """On white. A large one gets fewer dots."""
        most = MM_PER["in"] * math.sqrt(_MOST_PIXELS / math.prod(self.size))
        with reading_pdf():
            return page_image(self.pdf, self.page, min(dpi, most))

    def png(self) -> bytes:
        file = io.BytesIO()
        self.pixels(USUAL_DPI).save(file, "PNG", compress_level=3)
        return file.getvalue()


def cut_out(source: SourcePdf, cards: Sequence[Card]) -> list[Cutout]:
    """The pages share their fonts, pictures and forms."""
    cutter, file = _Cutter(source), io.BytesIO()
    with reading_pdf():
        pages = [cutter.add(card) for card in cards]
        cutter.pdf.save(
            file,
            compress_streams=False,
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
            static_id=True,
        )
    content = file.getvalue()
    return [Cutout(content, index, *page) for index, page in enumerate(pages)]


class _Stream:
    """Operators in the making. Each mark brings the steps that it needs, and no others."""

    def __init__(self) -> None:
        self.resources: dict[str, Resource] = {}
        self._code: list[bytes] = []
        self._open: list[tuple[Level, int]] = []
        self._text_block: int | None = None

    def add(self, mark: Mark, code: bytes, follows_text: bool = False) -> None:
        wanted = [*mark.level.outer, (mark.level, mark.steps)]
        shared = sum(have[0] is want[0] for have, want in zip(self._open, wanted, strict=False))
        changes = [b"Q"] * (len(self._open) - shared)
        keeps_text = not changes and len(wanted) == shared
        for depth, (level, count) in enumerate(wanted):
            changes += [b"q"] * (depth >= shared)
            for step in _needed(level.steps[self._open[depth][1] if depth < shared else 0 : count]):
                changes.append(step.code)
                keeps_text = keeps_text and bool(step.sets)
                self.use(step.resource)
        self._open, block = wanted, mark.text.block if mark.text else None
        if self._text_block is not None and not (keeps_text and block == self._text_block):
            self._code.append(b"ET")
            self._text_block = None
        self._code += changes
        if mark.text and (self._text_block is None or not (follows_text and mark.text.carries_on)):
            self._code += [b"BT"] * (self._text_block is None) + [mark.text.place]
        self._text_block = block
        self._code.append(code)
        self.use(mark.resource)

    def use(self, resource: Resource | None) -> None:
        if resource:
            self.resources[resource.name] = resource

    def finished(self) -> bytes:
        ends = [b"ET"] * (self._text_block is not None) + [b"Q"] * len(self._open)
        return b"\n".join(self._code + ends)


def _needed(steps: Sequence[Step]) -> Sequence[Step]:
    """Without those that a later one overrides."""
    kept: dict[object, Step] = {}
    for index, step in enumerate(steps):
        kept.pop(step.sets, None)
        kept.pop({b"cs": b"sc", b"CS": b"SC"}.get(step.sets), None)
        kept[step.sets or index] = step
    return list(kept.values())


class _Cutter:
    def __init__(self, source: SourcePdf) -> None:
        self.pdf = pikepdf.new()
        self._source, self._tag = source, source.tag
        self._forms: dict[object, Resource] = {}
        self._copies: dict[str, Any] = {}
        self._cleaned: set[tuple[int, int]] = set()

    def add(self, card: Card) -> tuple[Size, str]:
        size = card.whole.size.turned() if card.turn % 180 else card.whole.size
        (width, height), (x, y) = (side * POINTS_PER_MM for side in size), card.whole.centre
        to_points = Matrix(POINTS_PER_MM, 0, 0, -POINTS_PER_MM, width / 2, height / 2)
        placed = to_points @ turning(card.turn) @ Matrix(e=-x, f=-y) @ card.page.to_millimetres
        code, resources = self._drawing(card)
        opening = decimals((width, height), 3).encode(), decimals(placed, 5).encode()
        content = b"0 0 %s re W n %s cm\n%s" % (*opening, code)
        page = Dictionary(Type=Name.Page, MediaBox=[0, 0, width, height])
        page.Contents, page.Resources = self.pdf.make_stream(content), self._named(resources)
        self.pdf.pages.append(pikepdf.Page(page))
        return size, digest(self._tag.encode() + content)

    def _drawing(self, card: Card) -> tuple[bytes, dict[str, Resource]]:
        page = card.page
        marks, cut = page.content.marks, card.box if card.face is None else None
        if card.face is not None:
            marks = [mark for mark in marks if mark.face == card.face]
        stream = self._stream(page.content, marks, card.whole.grown(-_INSET), Matrix(), cut)
        if all(each.category != "/Pattern" for each in stream.resources.values()):
            return stream.finished(), stream.resources
        # A pattern is laid out from the page or the form that it is in, whatever moves the rest.
        box = page.to_millimetres.inverse.bounds(card.whole)
        form = self._form(stream, {"/BBox": [box.x, box.y, box.right, box.bottom]})
        return f"{form.name} Do".encode(), {form.name: form}

    def _stream(
        self, content: Content, marks: Sequence[Mark], region: Box, matrix: Matrix, cut: Box | None
    ) -> _Stream:
        """What of `marks` lies in `region`. `matrix` takes both to the page, where `cut` is."""
        stream, follows_text = _Stream(), False
        for mark in marks:
            code: bytes | None = None
            if not touches(mark.box, region):
                code = b""
            elif mark.form:
                form = self._inner(mark.form, region, matrix, cut)
                stream.use(form)
                code = f"{form.name} Do".encode() if form else b""
            elif mark.text and not holds(region, mark.box, 0):
                code = mark.text.shown.within(overlap(region, mark.clip), mark.text.matrix)
            elif mark.subpaths:
                paths = [path.code for path in _own_subpaths(mark, region, matrix, cut)]
                code = b" ".join([*paths, mark.code]) if paths else b""
            if code != b"":
                stream.add(mark, code or mark.code, follows_text)
            follows_text = code is None
        for space in content.colour_spaces:
            stream.use(space)
        return stream

    def _inner(self, form: Form, region: Box, matrix: Matrix, cut: Box | None) -> Resource | None:
        own, content = form.matrix.inverse.bounds(region), form.content
        seen = overlap(own, Box.around([mark.box for mark in content.marks]))
        key = content, *(decimal(number, 2) for number in seen)
        if key not in self._forms:
            stream = self._stream(content, content.marks, own, matrix @ form.matrix, cut)
            if not stream.finished():
                return None
            kept = [name for name in ("/BBox", "/Matrix", "/Group") if name in form.stream]
            self._forms[key] = self._form(stream, {name: form.stream[name] for name in kept})
        return self._forms[key]

    def _form(self, stream: _Stream, entries: dict[str, Any]) -> Resource:
        code = stream.finished()
        name = f"/S{digest(f'{self._tag}{entries}'.encode() + code)[:10]}"
        if name not in self._copies:
            form = self._copies[name] = self.pdf.make_stream(code, Subtype=Name.Form)
            for key, value in self._copied(Dictionary(entries)).items():
                form[key] = value
            form.Resources = self._named(stream.resources)
        return Resource("/XObject", name, None)

    def _named(self, resources: dict[str, Resource]) -> Dictionary:
        named: dict[str, dict[str, Any]] = {}
        for category, name, value in resources.values():
            if value is not None and (name not in self._copies or not name.startswith("/S")):
                self._copies[name] = self._copied(value)
            named.setdefault(category, {})[name] = self._copies[name]
        return Dictionary(named)

    def _copied(self, value: Any) -> Any:
        if isinstance(value, Name):
            return value
        self._clean(value)
        indirect = value if value.is_indirect else self._source.pdf.make_indirect(value)
        return self.pdf.copy_foreign(indirect)

    def _clean(self, value: Any) -> None:
        """Take any scripts, attachments and links to other files out of a resource."""
        if not isinstance(value, pikepdf.Object) or value.objgen in self._cleaned:
            return
        self._cleaned |= {value.objgen} if value.is_indirect else set()
        if isinstance(value, pikepdf.Stream) or (
            isinstance(value, Dictionary) and "/Type" in value
        ):
            for key in value.keys() & _NEVER_COPIED:
                del value[key]
        if isinstance(value, pikepdf.Stream | Dictionary):
            for _, inner in value.items():
                self._clean(inner)
        elif isinstance(value, pikepdf.Array):
            for inner in value:
                self._clean(inner)


def _own_subpaths(mark: Mark, region: Box, matrix: Matrix, cut: Box | None) -> Iterator[Subpath]:
    """Those in the region, without the file's own cut marks: the new sheet has its own."""
    reach = region.grown(mark.line_width / 2 + 1e-3)
    is_thin = mark.line_width * matrix.scale <= THICKEST_LINE
    for path in mark.subpaths:
        if touches(path.box, reach) and not (
            cut and is_thin and _is_cut_mark(path, bool(mark.line_width), matrix, cut)
        ):
            yield path


def _is_cut_mark(path: Subpath, is_stroked: bool, matrix: Matrix, cut: Box) -> bool:
    if len(path.corners) > 6 or holds(cut, box := matrix.bounds(path.box)):
        return False
    lines = lines_of(box, matrix.points(path.corners), is_stroked)
    edges = {True: (cut.x, cut.right), False: (cut.y, cut.bottom)}
    return bool(lines) and all(
        any(abs(line.at - edge) < NEAR for edge in edges[line.is_upright]) for line in lines
    )

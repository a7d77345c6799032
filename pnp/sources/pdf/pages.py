"""Opening a PDF, and seeing each page as it is shown: upright, in millimetres from its top left."""

import io
import math
import re
import warnings
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple

import pikepdf

from pnp.core.files import digest
from pnp.core.matrix import Matrix, overlap
from pnp.core.shapes import Point
from pnp.core.units import MM_PER, Box, Size
from pnp.sources import messages
from pnp.sources.pdf.content import RECORD_KEY, ContentReader, box_of
from pnp.sources.pdf.layout import touches
from pnp.sources.pdf.marks import Content, Mark

MOST_PDF_BYTES = 500_000_000
MOST_PAGES = 2000
SMALLEST_CARD = 9.9
THICKEST_LINE = 1.1

_LARGEST_PAGE = 5080
_TILES = 12
_STRAIGHT = 0.03
_RANGE = re.compile(r"(\d{1,6})?\s*(?:([-–])\s*(\d{1,6})?)?")


class Line(NamedTuple):
    """Upright at x = `at`, or level at y = `at`."""

    is_upright: bool
    at: float
    start: float
    end: float


class Area(NamedTuple):
    """A picture, a clip, or a shape that reaches out to its box all round."""

    box: Box
    is_outlined: bool = False


class Ink(NamedTuple):
    """Something that shows on white paper."""

    box: Box
    mark: Mark
    turn: int = 0
    """Of text: degrees clockwise."""
    letters: int = 0


@dataclass(eq=False)
class Page:
    number: int
    """From 1."""
    size: Size
    trim: Box
    to_millimetres: Matrix
    content: Content
    own_record: str
    """What pnp wrote of its pieces, if pnp made it."""
    lines: list[Line] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    inks: list[Ink] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    def inks_in(self, box: Box) -> list[Ink]:
        near = {index for tile in self._tiles_of(box) for index in self._by_tile.get(tile, ())}
        return [ink for index in near if touches((ink := self.inks[index]).box, box)]

    @cached_property
    def _by_tile(self) -> dict[tuple[int, int], list[int]]:
        indexes = defaultdict(list)
        for index, ink in enumerate(self.inks):
            for tile in self._tiles_of(ink.box):
                indexes[tile].append(index)
        return indexes

    def _tiles_of(self, box: Box) -> Iterator[tuple[int, int]]:
        (x, y, width, height), side = box, max(self.size) / _TILES
        columns = range(int(x // side), int((x + width) // side) + 1)
        return product(columns, range(int(y // side), int((y + height) // side) + 1))


class SourcePdf:
    """A file that pieces are cut from. Its pages are read when they are first asked for."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        if b"%PDF-" not in content[:1024]:
            raise messages.error("bad-pdf.other")
        with reading_pdf():
            self.pdf = pikepdf.open(io.BytesIO(content))
            if self.pdf.is_encrypted:
                raise pikepdf.PasswordError
            self.page_count = len(self.pdf.pages)
            if not self.page_count or b"%%EOF" not in content.rstrip(b"\0\r\n ")[-4096:]:
                raise messages.error("bad-pdf")
            if self.page_count > MOST_PAGES:
                raise messages.error("over-limit.pages", limit=MOST_PAGES)
            self._sheets = list(self.pdf.pages)
            if any("/Annots" in sheet for sheet in self._sheets):
                self.pdf.flatten_annotations("print")  # Such as the filled-in fields of a form.
            self.tag = digest(content)
            self._reader = ContentReader(self.pdf, self.tag[:4])
            preferences: Any = self.pdf.Root.get("/ViewerPreferences", {})
            self.duplex = str(preferences.get("/Duplex", ""))
        self._pages: dict[int, Page] = {}
        self._has_warned = False

    @property
    def was_repaired(self) -> bool:
        self._has_warned = self._has_warned or bool(self.pdf.get_warnings())
        return self._has_warned

    def pages(self, ranges: str | None) -> list[Page]:
        """Those of `2-7, 9, 12-`, or all."""
        numbers: dict[int, None] = {}
        for text in (ranges or "1-").split(","):
            found = _RANGE.fullmatch(text.strip())
            first = int(found[1] or 1) if found and any(found.groups()) else 0
            last = int(found[3] or self.page_count) if found and found[2] else first
            if not 1 <= first <= last <= self.page_count:
                raise messages.error("bad-pages", text=text.strip(), count=self.page_count)
            numbers |= dict.fromkeys(range(first, last + 1))
        with reading_pdf():
            for number in numbers.keys() - self._pages.keys():
                self._pages[number] = self._page(number, self._sheets[number - 1])
        return [self._pages[number] for number in numbers]

    def _page(self, number: int, sheet: Any) -> Page:
        shown = overlap(box_of(sheet.mediabox), box_of(sheet.cropbox))
        unit = float(sheet.get("/UserUnit", 1)) * MM_PER["pt"]
        matrix = turning(int(sheet.get("/Rotate", 0))) @ Matrix(unit, 0, 0, -unit)
        x, y, width, height = matrix.bounds(shown)
        if not 1 < min(width, height) <= max(width, height) <= _LARGEST_PAGE:
            raise messages.error("bad-pdf.page", number=number)
        matrix, box = Matrix(e=-x, f=-y) @ matrix, Box(0, 0, width, height)
        content = self._reader.read(sheet.obj, sheet.get("/Resources", {}), matrix, box)
        trim = overlap(matrix.bounds(box_of(sheet.trimbox)), box)
        record = str(sheet.get(RECORD_KEY, ""))
        page = Page(number, box.size, trim if min(trim.size) else box, matrix, content, record)
        _survey(page, content, Matrix(), box)
        return page


@lru_cache(maxsize=2)
def opened(content: bytes) -> SourcePdf:
    """Several components may come from one file."""
    return SourcePdf(content)


@contextmanager
def reading_pdf() -> Iterator[None]:
    """A damaged file may have a value of any type in any place."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except pikepdf.PasswordError:
        raise messages.error("encrypted-pdf") from None
    except (
        *(pikepdf.PdfError, pikepdf.DataDecodingError, zlib.error, RuntimeError),
        *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
    ):
        raise messages.error("bad-pdf") from None


def turning(degrees: int) -> Matrix:
    """Quarter turns clockwise, with none of a sine's rounding error."""
    return Matrix(*map(round, Matrix.rotation(degrees)))


def _survey(page: Page, content: Content, matrix: Matrix, clip: Box) -> None:
    """Note the lines, areas and inks of `content`, with those of its forms."""
    is_page = content is page.content

    def placed(box: Box) -> Box:
        return box if is_page else overlap(matrix.bounds(box), clip)

    for each in content.clips:
        if min((box := placed(each.box)).size) >= SMALLEST_CARD and _fills(each.box, each.corners):
            page.areas.append(Area(box))
    for mark in content.marks:
        if not min((box := placed(mark.box)).size):
            continue
        is_large = min(box.size) >= SMALLEST_CARD
        if mark.form and max(box.size) >= SMALLEST_CARD:
            inner = matrix @ mark.form.matrix
            frame = overlap(inner.bounds(box_of(mark.form.stream.BBox)), placed(mark.clip))
            page.areas += [Area(frame)] * is_large
            _survey(page, mark.form.content, inner, frame)
        elif mark.text:
            direction = matrix @ mark.text.matrix
            turn = round(math.degrees(math.atan2(direction.b, direction.a)) / 90) % 4 * 90
            for own, letters in mark.text.shown.phrases():
                if min((seen := overlap(direction.bounds(own), box)).size):
                    page.inks.append(Ink(seen, mark, turn, letters))
        else:
            page.inks += [] if mark.is_white else [Ink(box, mark)]
            page.areas += [Area(box)] * (is_large and not mark.subpaths)
            width = mark.line_width * matrix.scale
            for _, own, corners in mark.subpaths:
                whole = own if is_page else matrix.bounds(own)
                if min(whole.size) >= SMALLEST_CARD and len(corners) > 3:
                    if _fills(own, corners):
                        whole = whole.grown(width / 2 if width > THICKEST_LINE else 0)  # A border.
                        page.areas.append(Area(overlap(whole, placed(mark.clip)), bool(width)))
                elif not mark.is_white and width <= THICKEST_LINE:
                    page.lines += lines_of(whole, matrix.points(corners), bool(width))


def _fills(box: Box, corners: list[Point]) -> bool:
    """Whether it fills most of its box, or has all its corners on it, as a circle does."""
    near = max(box.size) / 200
    area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(corners + corners[:1]))) / 2
    if area > 0.9 * box.width * box.height:
        return True
    return len(corners) > 3 and all(
        min(x - box.x, box.right - x, y - box.y, box.bottom - y) < near for x, y in corners
    )


def lines_of(box: Box, corners: list[Point], is_stroked: bool) -> list[Line]:
    """The lines of a subpath that is a stroke, an L, or a sliver of a rectangle."""
    x, y = box.centre
    if min(box.size) <= (_STRAIGHT if is_stroked else THICKEST_LINE / 2):
        is_upright = box.height > box.width
        line = Line(True, x, box.y, box.bottom) if is_upright else Line(False, y, box.x, box.right)
        return [line] if max(box.size) > 0.9 and 0 < len(corners) <= 6 else []
    if not is_stroked or len(corners) != 3:
        return []
    arms = map(Box.around_points, pairwise(corners))
    lines = [line for arm in arms for line in lines_of(arm, corners[:2], True)]
    return lines if len(lines) == 2 else []

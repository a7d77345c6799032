"""Drawing a rulebook's pages with reportlab."""

import io
from collections.abc import Sequence
from itertools import accumulate
from typing import Any
from urllib.parse import quote

from pnp.core.files import slug
from pnp.core.matrix import Matrix
from pnp.core.results import Progress
from pnp.core.units import POINTS_PER_MM, Box, decimals
from pnp.faces.css_values import rgba
from pnp.render.pdf_faces import PdfFaces, new_canvas, outline_path
from pnp.rulebook.book import Book
from pnp.rulebook.layout.page_elements import (
    Bookmark,
    Group,
    Lettered,
    Link,
    Marks,
    Paint,
    Rectangle,
    Shown,
)
from pnp.rulebook.theme import WHITE

_EDGE = 0.15


def sides_of(book: Book, pages: int) -> list[tuple[int, ...]]:
    """The pages on each side of the paper. A booklet's sheets are piled in order and folded."""
    if not book.is_booklet:
        return [(n,) for n in range(pages)]
    return [(n, pages - 1 - n) if n % 2 else (pages - 1 - n, n) for n in range(pages // 2)]


def book_pdf(book: Book, pages: Sequence[Marks], progress: Progress) -> bytes:
    file, (width, height) = io.BytesIO(), book.grid.page
    writer = _PageWriter(new_canvas(file))
    canvas = writer.canvas
    for side in sides_of(book, len(pages)):
        canvas.setPageSize((len(side) * width * POINTS_PER_MM, height * POINTS_PER_MM))
        canvas.transform(POINTS_PER_MM, 0, 0, -POINTS_PER_MM, 0, height * POINTS_PER_MM)
        canvas.setLineJoin(1)
        for position, number in enumerate(side[:: -1 if book.is_rtl else 1]):
            writer.page = number
            writer.draw(pages[number], position * width, 0)
        canvas.showPage()
    writer.write_outline()
    canvas.save()
    duplex = "DuplexFlipShortEdge" if book.is_booklet else "DuplexFlipLongEdge"
    title = f"{book.title.text}: {book.label('rules')}"
    return writer.faces.finish(
        file.getvalue(), title=title, lang=book.lang, duplex=duplex, progress=progress
    )


class _PageWriter:
    """Draws marks on a canvas in millimetres, whose y runs down."""

    def __init__(self, canvas: Any) -> None:
        self.canvas, self.faces, self.page = canvas, PdfFaces(), 0
        self._bookmarks: list[tuple[int, Bookmark]] = []

    def draw(self, marks: Marks, x: float, y: float) -> None:
        for mark in marks:
            match mark:
                case Group():
                    self._group(mark, x, y)
                case Lettered():
                    self._text(mark, x, y)
                case Rectangle():
                    self._paint(self._rectangle(mark, x, y), mark.paint)
                case Shown():
                    self._picture(mark, x, y)
                case Link():
                    self._link(mark, x, y)
                case Bookmark():
                    _, top = self.canvas.absolutePosition(x, y - 5)
                    self.canvas.bookmarkPage(mark.anchor, fit="XYZ", top=top)
                    self._bookmarks.append((self.page, mark))

    def write_outline(self) -> None:
        """In reading order, which a booklet's sheets are not."""
        has_chapter = False
        for _, mark in sorted(self._bookmarks, key=lambda pair: pair[0]):
            if mark.level < 3:
                level = int(mark.level == 2 and has_chapter)
                self.canvas.addOutlineEntry(mark.title or mark.anchor, mark.anchor, level)
                has_chapter = has_chapter or mark.level == 1

    def _group(self, group: Group, x: float, y: float) -> None:
        if group.scale == 1 and not group.clip:
            self.draw(group.marks, x + group.x, y + group.y)
            return
        self.canvas.saveState()
        self.canvas.transform(group.scale, 0, 0, group.scale, x + group.x, y + group.y)
        if group.clip:
            self.canvas.clipPath(self._rectangle(group.clip, 0, 0), stroke=0)
        self.draw(group.marks, 0, 0)
        self.canvas.restoreState()

    def _rectangle(self, rectangle: Rectangle, x: float, y: float) -> Any:
        path, box = self.canvas.beginPath(), rectangle.box
        if corner := min(rectangle.corner, min(box.size) / 2):
            path.roundRect(x + box.x, y + box.y, *box.size, corner)
        else:
            path.rect(x + box.x, y + box.y, *box.size)
        return path

    def _paint(self, path: Any, paint: Paint) -> None:
        if paint.fill:
            self.canvas.addLiteral(f"{decimals(rgba(paint.fill)[:3])} rg")
        if paint.stroke:
            self.canvas.addLiteral(f"{decimals(rgba(paint.stroke)[:3])} RG {paint.line:.3f} w")
        self.canvas.drawPath(path, fill=bool(paint.fill), stroke=bool(paint.stroke))

    def _picture(self, shown: Shown, x: float, y: float) -> None:
        canvas, size = self.canvas, shown.drawing.size
        scale = shown.box.width / size.width
        canvas.saveState()
        canvas.transform(scale, 0, 0, scale, x + shown.box.x, y + shown.box.y)
        if not shown.edge:
            canvas.clipPath(self._rectangle(Rectangle(Box(0, 0, *size), Paint()), 0, 0), stroke=0)
        for face, matrix in shown.drawing.layers:
            width, height = face.outline.size
            canvas.saveState()
            canvas.transform(*matrix @ Matrix(1, 0, 0, -1, width / 2, height / 2))
            if shown.edge:
                self._paint(outline_path(canvas, face.outline), Paint(WHITE))
            self.faces.draw(canvas, face, trimmed=True)
            if shown.edge:
                edge = Paint(None, shown.edge, _EDGE / scale)
                self._paint(outline_path(canvas, face.outline), edge)
            canvas.restoreState()
        canvas.restoreState()

    def _link(self, link: Link, x: float, y: float) -> None:
        box = link.box
        corners = x + box.x, y + box.y, x + box.right, y + box.bottom
        if link.target.startswith("#"):
            self.canvas.linkRect("", slug(link.target), corners, relative=1, thickness=0)
        else:
            address = quote(link.target, safe="%/:?#[]@!$&'()*+,;=")
            self.canvas.linkURL(address, corners, relative=1, thickness=0)

    def _text(self, text: Lettered, x: float, y: float) -> None:
        starts = accumulate([run.width for run in text.runs], initial=x + text.x)
        runs = [run.glyphs(next(starts), y + text.y) for run in text.runs]
        self.canvas.addLiteral(self.faces.text(runs))

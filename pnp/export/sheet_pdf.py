"""Sheets as a PDF: the pieces, their marks, and the ruler and footer."""

import io
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from reportlab.lib.rl_accel import fp_str
from reportlab.pdfgen.canvas import Canvas

from pnp.calibration.corrections import start_page
from pnp.core.matrix import Matrix
from pnp.core.results import Progress, unwatched
from pnp.core.shapes import Outline
from pnp.core.units import Box, decimal
from pnp.export.captions import Captions, usual_width
from pnp.faces.face import Face
from pnp.render.batches import Conversion
from pnp.render.pdf_faces import PdfFaces, new_canvas, outline_path
from pnp.sheets.imposition import Layout
from pnp.sheets.page import (
    BAND,
    CLEARANCE,
    GUIDE_GAP,
    NO_MARGINS,
    BoardPart,
    Page,
    Placement,
    Seam,
    Segment,
    part_name,
)
from pnp.sources.pdf.own_sheets import Placed, record_of

HAIRLINE = 0.15
RULER = 50

_HALO = 0.4
"""A white line under a mark that lies on a piece, so that it shows on any colour."""
_WIDE_HALO = 0.7
"""The same in the bleed, where there is room to allow for dark ink that spreads."""
_TARGET = 1.5


class Subject(NamedTuple):
    """What is printed of a piece."""

    name: str
    front: Face
    back: Face | None = None


@dataclass(frozen=True)
class Print:
    """Pages, and the pieces that their placements count."""

    title: str
    subjects: Sequence[Subject]
    pages: Sequence[Page]
    layout: Layout

    @cached_property
    def sheets(self) -> int:
        return max(page.sheet for page in self.pages)

    @cached_property
    def method(self) -> str:
        """The label that says how it goes through the printer and is put together."""
        if any(page.part and page.part.seams for page in self.pages):
            return "join"
        if all(page.side == "front" for page in self.pages):
            return "one-sided"
        return f"flip-{self.layout.flip}" if self.layout.is_duplex else self.layout.sides


def sheets_pdf(
    job: Print,
    captions: Captions,
    progress: Progress = unwatched,
    *,
    scale: tuple[float, float] = (1, 1),
    decorate: Callable[[Canvas, Page], None] | None = None,
    only: Container[int] | None = None,
    conversion: Conversion | None = None,
) -> bytes:
    """The PDF of `job`, or of `only` the pages at those indexes.

    `scale` makes up for a printer that shrinks or stretches. `decorate` may add to each page, on a
    canvas in millimetres from the top left corner.
    """
    file = io.BytesIO()
    pdf_faces = PdfFaces(conversion)
    writer = _SheetWriter(new_canvas(file), pdf_faces, captions, job)
    canvas, named = writer.canvas, set()
    for number, page in enumerate(job.pages):
        if only is not None and number not in only:
            continue
        start_page(canvas, page.size, scale)
        for name in writer.names(page):
            if name not in named:
                named.add(name)
                canvas.bookmarkPage(key := f"{number}-{len(named)}")
                canvas.addOutlineEntry(name, key)
        writer.draw(page)
        if decorate:
            decorate(canvas, page)
        canvas.showPage()
    canvas.save()
    duplex = {"flip-long": "DuplexFlipLongEdge", "flip-short": "DuplexFlipShortEdge"}
    return pdf_faces.finish(
        file.getvalue(),
        title=job.title,
        lang=captions.lang,
        duplex=duplex.get(job.method, "Simplex") if job.layout.sides == "duplex" else "Simplex",
        progress=progress,
        records=[record_of(_placed(page, job)) for page in job.pages] if only is None else (),
    )


def _placed(page: Page, job: Print) -> Iterator[Placed]:
    for place in page.placements:
        piece, _, x, y, turn, is_back = place
        bleed = job.subjects[piece].front.bleed
        yield Placed(piece, is_back, x, y, turn, bleed, place.outline, bool(page.part))


@dataclass(frozen=True)
class _SheetWriter:
    canvas: Canvas
    pdf_faces: PdfFaces
    captions: Captions
    job: Print

    def names(self, page: Page) -> list[str]:
        return list(dict.fromkeys(self.job.subjects[p.piece].name for p in page.placements))

    def draw(self, page: Page) -> None:
        self.canvas.saveState()
        if page.part:
            window = self.canvas.beginPath()
            window.rect(*page.part.window)
            self.canvas.clipPath(window, stroke=0)
        for placement in page.placements:
            self._piece(placement)
        for placement in page.guides:
            self._guide(placement)
        has_room = all(placement.blank.has_room_for_marks for placement in page.placements)
        self._strokes_on_picture(page.corner_marks, _WIDE_HALO if has_room else _HALO)
        self.canvas.restoreState()
        self._strokes(page.margin_marks)
        if page.fold:
            self._strokes([page.fold], dash=(3, 1.5))
        for seam in page.part.seams if page.part else ():
            self._seam(seam)
        if page.frame != NO_MARGINS:
            self._bands(page)

    @contextmanager
    def _at(self, x: float, y: float, turn: float = 0) -> Iterator[None]:
        """Move the origin, with y running up as a face needs it."""
        self.canvas.addLiteral(f"q {_origin(x, y, turn)}")
        yield
        self.canvas.addLiteral("Q")

    @contextmanager
    def _on(self, placement: Placement) -> Iterator[None]:
        """Move the origin to a piece, and keep off the hexes that touch it."""
        with self._at(placement.x, placement.y, placement.turn):
            if placement.blank.shares_cuts:
                first, *others = placement.blank.share
                share = self.canvas.beginPath()
                share.moveTo(*first)
                for corner in others:
                    share.lineTo(*corner)
                self.canvas.clipPath(share, stroke=0)
            yield

    def _piece(self, placement: Placement) -> None:
        subject, blank = self.job.subjects[placement.piece], placement.blank
        face = subject.back if placement.is_back and subject.back else subject.front
        with self._on(placement):
            if blank.bleed < face.bleed:
                kept = outline_path(self.canvas, placement.outline._replace(corner=0), blank.bleed)
                self.canvas.clipPath(kept, stroke=0)
            self.pdf_faces.draw(self.canvas, face)

    def _guide(self, placement: Placement) -> None:
        outline = placement.outline
        with self._on(placement):
            if outline.shape == "rect":
                self._outline(outline, 0, 1, _HALO)
                self._outline(outline, 0, 0.4, HAIRLINE)
            else:
                # A shared cut can't keep inside the guides of both its sides: give it room.
                gap = CLEARANCE if placement.blank.shares_cuts else GUIDE_GAP
                self._outline(outline, gap + (_WIDE_HALO - _HALO) / 2, 1, _WIDE_HALO)
                self._outline(outline, gap, 0, HAIRLINE)

    def _outline(self, outline: Outline, margin: float, grey: float, width: float) -> None:
        self.canvas.setStrokeGray(grey)
        self.canvas.setLineWidth(width)
        self.canvas.drawPath(outline_path(self.canvas, outline, margin))

    def _strokes(
        self,
        segments: Sequence[Segment],
        grey: float = 0,
        width: float = HAIRLINE,
        dash: tuple[float, ...] = (),
    ) -> None:
        if segments:
            self.canvas.setStrokeGray(grey)
            self.canvas.setLineWidth(width)
            self.canvas.setDash(list(dash))
            self.canvas.addLiteral(_stroked(tuple(segments)))

    def _strokes_on_picture(self, segments: Sequence[Segment], halo: float = _HALO) -> None:
        self._strokes(segments, 1, halo)
        self._strokes(segments)

    def _seam(self, seam: Seam) -> None:
        (x1, y1), (x2, y2) = seam.line
        is_upright = x1 == x2
        if seam.glue:
            # The first millimetre stays as it is, in case the upper part lands a little off.
            x, y, width, height = seam.glue
            veil = Box(x + is_upright, y + (not is_upright), width, height)
            self.canvas.saveState()
            self.canvas.setFillGray(1, alpha=0.85)
            self.canvas.rect(*veil, stroke=0, fill=1)
            self.canvas.restoreState()
            label = self.captions.word("glue", name=seam.neighbour)
            with self._at(*veil.centre, 90 * is_upright):
                self.pdf_faces.draw(self.canvas, self.captions.face(label, 40, "middle"))
        # The line lies just on the side that is cut off or covered, so it is gone once joined.
        shift = 0.3 if seam.glue else -0.3
        across, down = shift * is_upright, shift * (not is_upright)
        line = [((x1 + across, y1 + down), (x2 + across, y2 + down))]
        self._strokes(line, 1, _HALO)
        self._strokes(line, dash=() if seam.glue else (2, 1))
        for x, y in seam.targets:
            corners = [(x - _TARGET, y), (x, y - _TARGET), (x + _TARGET, y), (x, y + _TARGET)]
            self._strokes_on_picture(list(zip(corners, [*corners[1:], corners[0]], strict=True)))

    def _bands(self, page: Page) -> None:
        """The ruler and the footer, in whichever pair of margins has room."""
        width, height = page.size
        self.canvas.saveState()
        if page.frame.has_bands_on_sides:
            self.canvas.translate(0, height)
            self.canvas.rotate(-90)
            width, height = height, width
        edge = page.frame.edge + 0.2
        inset = max(edge, page.frame.corner, min(10.2, (width - 90) / 2))
        head = Box(inset, edge, width - 2 * inset, BAND)
        self._footer(page, head._replace(y=height - edge - BAND), self._header(page, head))
        self.canvas.restoreState()

    def _header(self, page: Page, band: Box) -> str:
        """Draws the ruler and how to print. Returns what found no room here."""
        self._strokes(_ruler(band.x, band.y + 3))
        label = self.captions.word("actual-size")
        taken = min(RULER + 2 + usual_width(label), band.width)
        self._caption(label, band.x + RULER + 2, band.y, taken - RULER - 2)
        advice = [self.captions.word(page.advice)] if page.advice else []
        words = [self.captions.word(self._method_of(page)), *advice]
        spilt: list[str] = []
        while words and usual_width(" · ".join(words)) * 0.85 > band.width - taken:
            spilt.insert(0, words.pop())
        if words:
            self._caption(" · ".join(words), band.x + taken, band.y, band.width - taken, "end")
        return " · ".join(spilt)

    def _method_of(self, page: Page) -> str:
        """The job's method, unless this sheet has no backs, or is too full to be folded."""
        if page.part:
            return self.job.method
        if page.side == "front" and not any(place.blank.has_back for place in page.placements):
            return "one-sided"
        return "single" if self.job.method == "fold" and not page.fold else self.job.method

    def _footer(self, page: Page, band: Box, method: str) -> None:
        word, part = self.captions.word, page.part
        if part and part.seams:
            side = word("part", name=part_name(part.column, part.row))
            band = band._replace(width=band.width - self._map(part, band) - 2)
        else:
            side = word("front-and-back" if page.side == "fold" else page.side)
        where = " · ".join(
            filter(None, [method, word("sheet", n=page.sheet, total=self.job.sheets), side])
        )
        taken = min(usual_width(where), band.width * 0.75)
        self._caption(where, band.right - taken, band.y, taken, "end")
        names = ", ".join(self.names(page)) or word("no-backs")
        title = self.captions.game.full_title(self.captions.lang)
        self._caption(f"{title} · {names}", band.x, band.y, band.width - taken - 2)

    def _map(self, part: BoardPart, band: Box) -> float:
        """Draws the board's sheets, with this one filled in. Returns the map's width."""
        height = BAND / part.rows
        width = min(height * part.window.width / part.window.height, 20 / part.columns)
        self.canvas.setStrokeGray(0)
        self.canvas.setLineWidth(HAIRLINE)
        self.canvas.setDash()
        for row in range(part.rows):
            for column in range(part.columns):
                x, y = band.right - (part.columns - column) * width, band.y + row * height
                is_this = (column, row) == (part.column, part.row)
                self.canvas.rect(x, y, width, height, fill=int(is_this))
        return width * part.columns

    def _caption(self, text: str, x: float, y: float, width: float, anchor: str = "start") -> None:
        with self._at(x + width / 2, y + BAND / 2):
            self.pdf_faces.draw(self.canvas, self.captions.face(text, width, anchor))


# Page after page has the same numbers, and reportlab takes long to write them.


@lru_cache(maxsize=256)
def _origin(x: float, y: float, turn: float) -> str:
    cos, sin, *_ = Matrix.rotation(turn)
    return f"{fp_str(cos, sin, sin, -cos, x, y)} cm"


@lru_cache(maxsize=16)
def _stroked(segments: tuple[Segment, ...]) -> str:
    lines = (
        "{} {} m {} {} l".format(*[decimal(number, 3) for number in (*start, *end)])
        for start, end in segments
    )
    return f"{' '.join(lines)} S"


@lru_cache(maxsize=4)
def _ruler(left: float, base: float) -> tuple[Segment, ...]:
    ticks = [
        ((left + mm, base), (left + mm, base - (1 if mm % 5 else 1.7 if mm % 10 else 2.6)))
        for mm in range(RULER + 1)
    ]
    return ((left, base), (left + RULER, base)), *ticks

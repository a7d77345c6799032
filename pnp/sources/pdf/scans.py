"""Finding cards in pixels, on a page that is one picture."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, product

from PIL import Image, ImageStat

from pnp.core.pdf_pixels import page_image
from pnp.core.units import MM_PER, PIECE_SIZES, Box, Size
from pnp.sources.pdf.layout import Cell, Layout, crossed
from pnp.sources.pdf.pages import SMALLEST_CARD, Page, SourcePdf, reading_pdf
from pnp.sources.usual_sizes import is_same

_PER_MM = 6
_PAPER = 235
"""Anything darker is ink."""
_OFF = 0.7
_USUAL = [size for name, size in PIECE_SIZES.items() if name != "a6"]
"""A picture that fills an A4 page is not four postcards."""

_Span = tuple[float, float]


class Scan:
    """A page's ink."""

    def __init__(self, source: SourcePdf, page: Page) -> None:
        self._source, self._page = source, page

    @cached_property
    def _ink(self) -> Image.Image:
        dpi = min(_PER_MM, 2500 / max(self._page.size)) * MM_PER["in"]
        with reading_pdf():
            image = page_image(self._source.content, self._page.number - 1, dpi)
        return image.convert("L").point(lambda level: 255 * (level < _PAPER))

    @cached_property
    def bands(self) -> tuple[list[_Span], list[_Span]]:
        """The columns and the rows of solid ink, by start and length. Cut marks are too thin."""
        (width, height), size = self._ink.size, self._page.size
        across = self._ink.resize((width, 1), Image.Resampling.BOX).tobytes()
        down = self._ink.resize((1, height), Image.Resampling.BOX).tobytes()
        return _bands(across, size.width / width), _bands(down, size.height / height)

    @property
    def block(self) -> Box | None:
        """The box round all the solid ink."""
        boxes = crossed(*self.bands)
        return Box.around(boxes) if boxes else None

    def is_blank(self, box: Box) -> bool:
        scale = self._ink.width / self._page.size.width
        left, top, right, bottom = (round(n * scale) for n in (box.x, box.y, box.right, box.bottom))
        return ImageStat.Stat(self._ink.crop((left, top, right, bottom))).mean[0] < 0.1

    def layout(self, sizes: Sequence[Size]) -> Layout | None:
        """It is sure only of cards that have one of `sizes`, or else a usual size."""
        columns, rows = self.bands
        if not (columns and rows):
            return None
        fits = []
        for size in [*sizes, *_USUAL]:
            for turned in (size, size.turned()):
                across, down = _split(columns, turned.width), _split(rows, turned.height)
                if across and down:
                    off = abs(across[0][1] - turned.width) + abs(down[0][1] - turned.height)
                    is_known = any(is_same(size, each) for each in sizes)
                    rank = not is_known, len(across) * len(down), off
                    fits.append((rank, turned, crossed(across, down)))
        if fits:
            (is_unknown, count, _), size, boxes = min(fits)
            # A poker card on its side is as large as two upright mini cards.
            has_rival = size.width > size.height and any(len(fit[2]) > count for fit in fits)
            centres = (box.centre for box in boxes)
            exact = [Box(x - size.width / 2, y - size.height / 2, *size) for x, y in centres]
            return Layout([*map(Cell, exact)], "pixels", not (is_unknown and has_rival))
        if len(columns) * len(rows) == 1:
            counts = min(product(range(1, 7), repeat=2), key=self._unlikeness)
            columns, rows = (
                [(start + n * length / count, length / count) for n in range(count)]
                for [(start, length)], count in zip(self.bands, counts, strict=True)
            )
        return Layout([*map(Cell, crossed(columns, rows))], "pixels", False)

    def _unlikeness(self, counts: tuple[int, ...]) -> float:
        """How far the cells of such a grid are from poker cards."""
        sides = sorted(band[0][1] / count for band, count in zip(self.bands, counts, strict=True))
        return sum(abs(a - b) for a, b in zip(sides, PIECE_SIZES["poker"], strict=True))


def _bands(profile: bytes, pixel: float) -> list[_Span]:
    least, start, bands = max(profile) / 8, 0, []
    for is_inked, run in groupby(profile, lambda level: level > least):
        length = len(list(run))
        if is_inked and length * pixel >= SMALLEST_CARD:
            bands.append((start * pixel, length * pixel))
        start += length
    return bands


def _split(bands: Sequence[_Span], side: float) -> list[_Span]:
    """Each band as a whole number of cards; or nothing, if one isn't."""
    spans = []
    for start, length in bands:
        count = round(length / side)
        if not count or abs(length - count * side) > _OFF:
            return []
        spans += [(start + n * length / count, length / count) for n in range(count)]
    return spans

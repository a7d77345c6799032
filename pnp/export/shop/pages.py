"""A shop's pages: the size of each, which way its face lies, and their order."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pnp.core.shapes import Outline
from pnp.core.units import POINTS_PER_MM, Size
from pnp.export.sheet_pdf import Subject
from pnp.export.shop_file import GENERIC, Shop, SoldSize
from pnp.faces.face import Face
from pnp.render.images import FaceView, pixels_of

_SAME = 0.15
"""Sizes this near are one size, rounded in different units."""


class PageSize(NamedTuple):
    trim: Size
    whole: Size
    """With the bleed."""
    turn: int = 0
    """How far a front is turned to lie as the shop wants, in degrees clockwise."""

    @property
    def whole_box(self) -> tuple[float, float, float, float]:
        """In points, as a PDF has it; likewise `trim_box`."""
        return 0, 0, self.whole.width * POINTS_PER_MM, self.whole.height * POINTS_PER_MM

    @property
    def trim_box(self) -> tuple[float, float, float, float]:
        *_, width, height = self.whole_box
        across, down = (side * POINTS_PER_MM for side in self.trim)
        return (width - across) / 2, (height - down) / 2, (width + across) / 2, (height + down) / 2

    def view(self, face: Face, dpi: int, *, is_back: bool) -> FaceView:
        """A back turns the other way, to read upright when the piece is turned left to right."""
        turn = -self.turn if is_back else self.turn
        return FaceView(face, self.whole, pixels_of(self.whole, dpi), turn)


def page_size(face: Face, shop: Shop) -> PageSize:
    """The shop's own size if it sells this one, else the face's."""
    if sold := _sold(face.outline, shop):
        size, turn = sold
        return PageSize(size, size.grown(face.bleed), turn)
    return PageSize(face.outline.size, face.extent.size)


def nearest_size(outline: Outline, shop: Shop) -> SoldSize | None:
    """What the shop has that is most like a piece that it doesn't sell."""
    if not shop.sizes or _sold(outline, shop):
        return None

    def distance(sold: SoldSize) -> tuple[bool, float]:
        return sold.shape != outline.shape, math.dist(sorted(sold.size), sorted(outline.size))

    return min(shop.sizes, key=distance)


def _sold(outline: Outline, shop: Shop) -> tuple[Size, int] | None:
    for turn, own in ((0, outline.size), (90, outline.size.turned())):
        for sold in shop.sizes:
            is_alike = sold.shape == outline.shape
            if is_alike and all(abs(a - b) <= _SAME for a, b in zip(own, sold.size, strict=True)):
                return sold.size, turn
    return None


def pdf_pages(
    subjects: Sequence[Subject], shop: Shop, size: PageSize, dpi: int
) -> dict[str, list[FaceView | None]]:
    """The pages of each PDF, by the end of its name. A blank page stands for a missing back."""
    fronts: list[FaceView | None] = [size.view(s.front, dpi, is_back=False) for s in subjects]
    backs = [size.view(s.back, dpi, is_back=True) if s.back else None for s in subjects]
    if shop.order == "separate":
        return {"-fronts": fronts, "-backs": backs}
    if shop.id == GENERIC and not any(backs):
        return {"": fronts}
    first, second = (backs, fronts) if shop.order == "back-front" else (fronts, backs)
    return {"": [page for pair in zip(first, second, strict=True) for page in pair]}

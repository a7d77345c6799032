"""Moving a part of a split board so that its cut is in the middle of the sheet."""

from dataclasses import replace

from pnp.core.shapes import Point
from pnp.core.units import Box
from pnp.export.cut.contours import part_contour
from pnp.sheets.page import Page, Seam
from pnp.sheets.splitting import SEAM_BLEED


def centred_part(page: Page) -> Page:
    """It keeps only what lies near its cut, since the rest could reach the registration marks."""
    if not (part := page.part):
        return page
    [placement] = page.placements
    if not (vertices := part_contour(placement, part).vertices):
        return page
    cut = Box.around_points((x, y) for x, y, _ in vertices)
    near = cut.grown(max(placement.blank.bleed, SEAM_BLEED))
    right, down = page.size.width / 2 - cut.centre[0], page.size.height / 2 - cut.centre[1]

    def point(x: float, y: float) -> Point:
        return min(max(x, near.x), near.right) + right, min(max(y, near.y), near.bottom) + down

    def box(whole: Box) -> Box:
        return Box.around_points(point(*corner) for corner in whole.corners)

    def seam(old: Seam) -> Seam:
        (start, end), glue = old.line, old.glue and box(old.glue)
        kept = [(x, y) for x, y in old.targets if cut.grown(0.01).holds(x, y)]
        return Seam(
            (point(*start), point(*end)), old.neighbour, glue, tuple(point(*p) for p in kept)
        )

    moved = part._replace(window=box(part.window), seams=tuple(map(seam, part.seams)))
    return replace(page, placements=(placement.moved(right, down),), part=moved)

"""Finding cards by their own shapes: placed pictures, grounds, outlines and clips."""

from collections.abc import Iterator, Sequence
from itertools import product

from pnp.core.units import Box
from pnp.sources.pdf.cut_lines import is_card_shaped
from pnp.sources.pdf.layout import NEAR, WIDEST_BLEED, Cell, covered, distinct, is_at, touches
from pnp.sources.pdf.pages import Area, Page
from pnp.sources.usual_sizes import is_same, usual_card

_MOST_AREAS = 3000


def families(page: Page, taken: Sequence[Box]) -> Iterator[list[Cell]]:
    """Sets of equal cards, the likeliest first. None overlaps another, or what is `taken`."""
    outlined: dict[tuple[int, ...], Area] = {}
    for area in page.areas:
        is_ground = covered([area.box]) > 0.6 * covered([page.trim])
        if is_card_shaped(area.box.size) and not is_ground:
            key = tuple(round(number * 10) for number in area.box)
            outlined[key] = area if area.is_outlined else outlined.get(key, area)
    areas = sorted(outlined.values(), key=lambda area: -covered([area.box]))[:_MOST_AREAS]
    while areas := [area for area in areas if not overlaps(area.box, taken)]:
        taken = _likeliest(_by_size(areas))
        outlines = [area.box for area in areas if area.is_outlined]
        yield [_trimmed(box, taken[0], outlines) for box in _completed(taken)]


def overlaps(box: Box, others: Sequence[Box]) -> bool:
    inner = box.grown(-2 * NEAR)
    return any(touches(inner, other) for other in others)


def _by_size(areas: Sequence[Area]) -> list[list[Box]]:
    groups: list[list[Box]] = []
    for box, _ in areas:
        same = (group for group in groups[-30:] if is_same(group[0].size, box.size, 2 * NEAR))
        if not (group := next(same, None)):
            groups.append([box])
        elif not overlaps(box, group):
            group.append(box)
    return groups


def _likeliest(groups: list[list[Box]]) -> list[Box]:
    """The one that covers most, unless it is only a ground or a frame round smaller cards."""
    best = max(groups, key=lambda group: (round(covered(group), -2), len(group)))
    for group in groups:
        is_finer = len(group) >= 2 * len(best) and not usual_card(best[0].size)
        least = 0.15 if usual_card(group[0].size) else 0.55 if len(best) == 1 else 0.8
        if is_finer and covered(group) >= least * covered(best):
            best = group
    if len(best) == 1 and not usual_card(best[0].size):
        usual = (group for group in groups if usual_card(group[0].size))
        return next((g for g in usual if covered(best) > 3 * covered(g[:1])), best)
    return best


def _completed(boxes: list[Box]) -> list[Box]:
    """With the other places in their rows and columns, for cards that are drawn another way."""
    xs, ys = distinct(box.x for box in boxes), distinct(box.y for box in boxes)
    if len(xs) * len(ys) > 3 * len(boxes) or any(abs(b.width - boxes[0].width) > 1 for b in boxes):
        return boxes
    whole = list(boxes)
    for x, y in product(xs, ys):
        if not overlaps(box := Box(x, y, *boxes[0].size), whole):
            whole.append(box)
    return whole


def _trimmed(box: Box, model: Box, outlines: Sequence[Box]) -> Cell:
    """Without the bleed that an outline inside it, or its very size, gives away."""
    card = usual_card(model.size)
    if card and not card.bleed:
        return Cell(box)
    for inner in outlines:
        margin = inner.x - model.x
        if NEAR < margin < WIDEST_BLEED and is_at(inner.grown(margin), model):
            fit = usual_card(inner.size)
            if fit and not fit.bleed:
                return Cell(box.grown(-margin))
    # Tiles come in every size, so a square's own size gives nothing away.
    if (
        card
        and card.size.width != card.size.height
        and not any(is_at(model, outline) for outline in outlines)
    ):
        return Cell(box.grown(-card.bleed), card.bleed)
    return Cell(box)

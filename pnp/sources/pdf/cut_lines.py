"""Finding cards by lines: cut marks in the margins or at the corners, or a drawn grid."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pnp.core.shapes import Point
from pnp.core.units import Box, Size
from pnp.sources.pdf.layout import NEAR, covered, crossed
from pnp.sources.pdf.pages import SMALLEST_CARD, Line
from pnp.sources.usual_sizes import usual_card

_LONGEST_MARK = 16
_FARTHEST_MARK = 7
"""From the corner that it points at."""
_MOST_LINES = 400
_MOST_GROUPS = 12
_LONGEST_CARD = 4
"""As a multiple of its width."""

_Span = tuple[float, float]


class _Track(NamedTuple):
    """The lines that are in line with each other, joined where they meet."""

    at: float
    spans: list[_Span]


class _Division(NamedTuple):
    """Equal stretches, each by start and length, that begin and end on lines."""

    stretches: list[_Span]
    lines_used: int
    share: float


class Grid(NamedTuple):
    boxes: list[Box]
    is_ruled: bool
    """Whether its lines only bound the cells, as a table's do. Cut lines run on past them."""


def grids(lines: Sequence[Line]) -> Iterator[Grid]:
    """The grids whose lines all reach equally far, the largest first."""
    found = []
    for columns, rows in product(*(_groups(_tracks(lines, upright)) for upright in (True, False))):
        kinds = {_kind(columns, rows), _kind(rows, columns)}
        if "" not in kinds and (boxes := _cells(columns, rows, kinds == {"marks"})):
            found.append(Grid(boxes, "ruled" in kinds))
    yield from sorted(found, key=lambda grid: -covered([Box.around(grid.boxes)]))


def marked_boxes(lines: Sequence[Line]) -> list[Box]:
    """The boxes that have two short marks pointing away from each corner."""
    uprights, levels = (
        [
            _Track(at, short)
            for at, spans in _tracks(lines, is_upright)
            if (short := [span for span in spans if span[1] - span[0] <= _LONGEST_MARK])
        ][:_MOST_LINES]
        for is_upright in (True, False)
    )
    corners: dict[tuple[int, int], set[Point]] = defaultdict(set)
    for (x, down), (y, across) in product(uprights, levels):
        for vertical in _ways(down, y):
            for horizontal in _ways(across, x):
                corners[horizontal, vertical].add((x, y))
    rights, bottoms = defaultdict(list), defaultdict(list)
    for x, y in sorted(corners[1, -1]):
        rights[y].append(x)
    for x, y in sorted(corners[-1, 1]):
        bottoms[x].append(y)
    boxes = []
    for x, y in sorted(corners[-1, -1]):
        right = next((each for each in rights[y] if each - x >= SMALLEST_CARD), None)
        bottom = next((each for each in bottoms[x] if each - y >= SMALLEST_CARD), None)
        if right and bottom and (right, bottom) in corners[1, 1]:
            boxes.append(Box(x, y, right - x, bottom - y))
    return [box for box in boxes if is_card_shaped(box.size)]


def is_card_shaped(size: Size) -> bool:
    return min(size) >= SMALLEST_CARD and max(size) <= _LONGEST_CARD * min(size)


def _ways(spans: list[_Span], corner: float) -> Iterator[int]:
    """Which ways marks lead off from a corner: -1 for back, 1 for on."""
    if any(start < corner - 0.6 and corner - end < _FARTHEST_MARK for start, end in spans):
        yield -1
    if any(end > corner + 0.6 and start - corner < _FARTHEST_MARK for start, end in spans):
        yield 1


def _tracks(lines: Sequence[Line], is_upright: bool) -> list[_Track]:
    together: list[list[Line]] = []
    for line in sorted(line for line in lines if line.is_upright == is_upright):
        if not together or line.at - together[-1][0].at > NEAR / 2:
            together.append([])
        together[-1].append(line)
    tracks = []
    for same in together:
        spans: list[_Span] = []
        for start, end in sorted(line[2:] for line in same):
            if spans and start <= spans[-1][1] + NEAR:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        tracks.append(_Track(same[len(same) // 2].at, spans))
    return tracks


def _groups(tracks: list[_Track]) -> list[list[_Track]]:
    """Those that start and end together."""
    groups: list[list[_Track]] = []
    for track in tracks[: 5 * _MOST_LINES]:
        start, end = track.spans[0][0], track.spans[-1][1]
        for group in groups:
            if max(abs(group[0].spans[0][0] - start), abs(group[0].spans[-1][1] - end)) < 1:
                group.append(track)
                break
        else:
            groups.append([track])
    wide = [group for group in groups if len(group) < 100]
    wide.sort(key=lambda group: group[0].at - group[-1].at)
    return [group for group in wide[:_MOST_GROUPS] if group[-1].at - group[0].at >= SMALLEST_CARD]


def _kind(tracks: list[_Track], crossing: list[_Track]) -> str:
    """How some tracks lie to those that cross them; empty if they make no grid with them."""
    first, last = crossing[0].at, crossing[-1].at
    spans = tracks[0].spans
    start, end = spans[0][0], spans[-1][1]
    if sum(b - a for a, b in spans) > 0.9 * (last - first) and start < first + 1 and end > last - 1:
        return "through" if start < first - 1 and end > last + 1 else "ruled"
    before = start < first - 0.6 and spans[0][1] < first + _FARTHEST_MARK
    after = end > last + 0.6 and spans[-1][0] > last - _FARTHEST_MARK
    is_on_one_side = len(spans) == 1 and (before or after)
    return "marks" if (before and after) or is_on_one_side else ""


def _cells(columns: list[_Track], rows: list[_Track], are_marks: bool) -> list[Box]:
    """Every mark counts, but a line that runs through may be part of the cards' design."""

    def merit(pair: tuple[_Division, ...]) -> tuple[float, ...]:
        across, down = pair
        size = Size(across.stretches[0][1], down.stretches[0][1])
        card = usual_card(size)
        is_usual, used = bool(card and not card.bleed), across.lines_used + down.lines_used
        if are_marks:
            return used, is_usual, -sum(size)
        is_oblong = is_usual and abs(size.width - size.height) > 1
        gapless = sum(way.share > 0.99 and len(way.stretches) > 1 for way in pair)
        return is_oblong, gapless, used, -sum(size)

    options = product(*(_divisions([t.at for t in tracks]) for tracks in (columns, rows)))
    shaped = [
        pair for pair in options if is_card_shaped(Size(*(way.stretches[0][1] for way in pair)))
    ]
    if not shaped:
        return []
    across, down = max(shaped, key=merit)
    return crossed(across.stretches, down.stretches)


def _divisions(positions: list[float]) -> list[_Division]:
    whole, found = positions[-1] - positions[0], []
    lengths = {round(end - start, 2) for start in positions[:3] for end in positions}
    for length in sorted(each for each in lengths if each >= SMALLEST_CARD):
        stretches: list[_Span] = []
        used: set[float] = set()
        for start in positions:
            index = bisect_left(positions, start + length - NEAR)
            is_free = not stretches or start >= sum(stretches[-1]) - NEAR
            if is_free and index < len(positions) and positions[index] < start + length + NEAR:
                stretches.append((start, positions[index] - start))
                used |= {start, positions[index]}
        share = len(stretches) * length / whole
        is_even = abs(min(used) - positions[0] - (positions[-1] - max(used))) < 1
        if share > 0.6 and is_even and min(used) - positions[0] < _FARTHEST_MARK:
            found.append(_Division(stretches, len(used), share))
    return found

"""Grids and tracks for templates, so that a map is a table and a short loop."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pnp.core.paths import Point, flattened
from pnp.core.shapes import HEX_HEIGHT
from pnp.core.units import column_letters, decimal
from pnp.faces import messages
from pnp.faces.track import Track
from pnp.manifest.scalars import number_in

MOST_CELLS = 20_000

_NAME = re.compile(r"([A-Z]{1,3})\s*(\d{1,5})")
_PAIR = re.compile(r"(\d{1,5})\s*[,.;: ]\s*(\d{1,5})|(\d\d)(\d\d)")


@dataclass(frozen=True)
class Cell:
    """Columns and rows count from 1. `x` and `y` are its centre."""

    column: int
    row: int
    x: float
    y: float
    _grid: CellGrid = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return f"{column_letters(self.column)}{self.row}"

    @property
    def number(self) -> str:
        """As war games print it: 0304 is column 3, row 4."""
        return f"{self.column:02}{self.row:02}"

    @property
    def points(self) -> str:
        """For a `<polygon>`."""
        return self.inset(0)

    def inset(self, margin: float) -> str:
        share = 1 - 2 * float(margin) / self._grid.size
        corners = ((self.x + x * share, self.y + y * share) for x, y in self._grid.corners)
        return " ".join(f"{decimal(x)},{decimal(y)}" for x, y in corners)

    @property
    def neighbours(self) -> list[Cell]:
        """The cells that share a side with it."""
        grid, steps = self._grid, (-1, 0, 1)
        spots = ((self.column + x, self.row + y) for y in steps for x in steps)
        near = (grid.at(*spot) for spot in spots if grid.has(*spot))
        return [cell for cell in near if self.distance(cell) == 1]

    def distance(self, other: Cell | str) -> int:
        """The fewest steps from side to side."""
        to = other if isinstance(other, Cell) else self._grid.at(other)
        across, down = to.column - self.column, to.row - self.row
        if self._grid.kind == "square":
            return abs(across) + abs(down)
        if self._grid.kind == "flat":
            down -= (to.column - 1) // 2 - (self.column - 1) // 2
        else:
            across -= (to.row - 1) // 2 - (self.row - 1) // 2
        return max(abs(across), abs(down), abs(across + down))


class CellGrid:
    """Its top left is at (x, y). Even rows of pointy hexes lie half a hex to the right, and even
    columns of flat ones half a hex lower. `size` is from side to side.
    """

    def __init__(self, kind: str, columns: int, rows: int, size: float, x: float, y: float) -> None:
        self.kind, self.columns, self.rows = kind, _amount(columns), _amount(rows)
        self.size, self.x, self.y = float(number_in(size) or 0), float(x), float(y)
        _amount(self.columns * self.rows)
        if not self.size > 0:
            raise messages.error("bad-grid.size", size=str(size))
        half, tip = self.size / 2, self.size * HEX_HEIGHT / 2
        pointy = [(0, -tip), (half, -tip / 2), (half, tip / 2)]
        sides = {"pointy": pointy, "flat": [(-y, x) for x, y in pointy]}
        first = sides.get(kind, [(-half, -half), (half, -half)])
        self.corners: list[Point] = [*first, *((-x, -y) for x, y in first)]
        self._reach = max(x for x, _ in self.corners), max(y for _, y in self.corners)
        last = [(self.columns, min(2, self.rows)), (min(2, self.columns), self.rows)]
        self.width = self.at(*last[0]).x + self._reach[0] - self.x
        self.height = self.at(*last[1]).y + self._reach[1] - self.y

    def __iter__(self) -> Iterator[Cell]:
        columns, rows = range(1, self.columns + 1), range(1, self.rows + 1)
        return (self.at(column, row) for row in rows for column in columns)

    def __len__(self) -> int:
        return self.columns * self.rows

    def centred(self, width: float, height: float) -> CellGrid:
        """The same grid in the middle of a board."""
        x, y = (float(width) - self.width) / 2, (float(height) - self.height) / 2
        return CellGrid(self.kind, self.columns, self.rows, self.size, x, y)

    def has(self, column: object, row: object = None) -> bool:
        x, y = _coordinates(column, row)
        return 1 <= x <= self.columns and 1 <= y <= self.rows

    def at(self, column: object, row: object = None) -> Cell:
        """The cell `C4`, `3,4` or `0304`, or that of a column and a row."""
        if not self.has(column, row):
            name = str(column) if row is None else f"{column},{row}"
            last = f"{column_letters(self.columns)}{self.rows}"
            raise messages.error("bad-grid", name=name[:40], last=last)
        column, row = _coordinates(column, row)
        across, down, close = column - 1.0, row - 1.0, 0.75 * HEX_HEIGHT
        if self.kind == "pointy":
            across, down = across + down % 2 / 2, down * close
        elif self.kind == "flat":
            across, down = across * close, down + across % 2 / 2
        x, y = (
            self.x + self._reach[0] + across * self.size,
            self.y + self._reach[1] + down * self.size,
        )
        return Cell(column, row, round(x, 6), round(y, 6), self)

    @property
    def border(self) -> list[Cell]:
        """The outer cells, clockwise from the top left, as on a score track."""
        right, bottom = self.columns, self.rows
        spots = [(x, 1) for x in range(1, right + 1)] + [(right, y) for y in range(1, bottom + 1)]
        spots += [(x, bottom) for x in range(right, 0, -1)] + [(1, y) for y in range(bottom, 0, -1)]
        return [self.at(*spot) for spot in dict.fromkeys(spots)]


@dataclass(frozen=True)
class Space:
    """One of a track's. `angle` is the track's heading there, in degrees."""

    number: int
    x: float
    y: float
    angle: float


def hex_grid(
    columns: int, rows: int, size: float, flat: bool = False, x: float = 0, y: float = 0
) -> CellGrid:
    return CellGrid("flat" if flat else "pointy", columns, rows, size, x, y)


def square_grid(columns: int, rows: int, size: float, x: float = 0, y: float = 0) -> CellGrid:
    return CellGrid("square", columns, rows, size, x, y)


def track(path: str, spaces: int, start: int = 1) -> list[Space]:
    """Spaces at even distances along an SVG path: from end to end, or all round a closed one."""
    try:
        (points,) = flattened(str(path))
    except (ValueError, OverflowError):
        raise messages.error("bad-grid.path", path=str(path)[:40]) from None
    count, line = _amount(spaces), Track([points])
    gap = line.length / (count if points[0] == points[-1] else max(count - 1, 1))
    axes = (line.at(index * gap) for index in range(count))
    places = ((x, y, math.degrees(math.atan2(sin, cos))) for cos, sin, _, _, x, y in axes)
    return [Space(n, *(round(part, 6) for part in at)) for n, at in enumerate(places, int(start))]


def _amount(given: float) -> int:
    if not (1 <= float(given) <= MOST_CELLS and float(given).is_integer()):
        raise messages.error("bad-grid.count", count=str(given), limit=MOST_CELLS)
    return int(float(given))


def _coordinates(column: object, row: object) -> tuple[int, int]:
    """Column and row, or zeros for what names no cell."""
    if type(column) is int and type(row) is int:
        return column, row
    text = (str(column) if row is None else f"{column} {row}").strip().upper()
    if named := _NAME.fullmatch(text):
        letters = enumerate(reversed(named[1]))
        return sum((ord(letter) - 64) * 26**place for place, letter in letters), int(named[2])
    # A spreadsheet turns 0304 into 304.
    if pair := _PAIR.fullmatch(text.zfill(4) if text.isdecimal() else text):
        return int(pair[1] or pair[3]), int(pair[2] or pair[4])
    return 0, 0

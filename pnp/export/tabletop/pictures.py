"""The images that Tabletop Simulator loads: one for each side of a tile, and sheets of cards."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from pnp.core.units import Size
from pnp.export.tabletop.objects import tile_turn, tile_window
from pnp.faces.face import Face
from pnp.render.images import FaceView, pixels_of, png_of, rasterised

MOST_PIXELS = 4096
MOST_COLUMNS, MOST_ROWS = 10, 7

_FEWEST_CELLS = 2
"""The program takes no sheet with fewer rows or columns."""
_PLAIN = "#d9d4c7"
"""The colour of a back that the game doesn't draw, and of a card that is hidden in a hand."""


class CardGrid(NamedTuple):
    columns: int
    rows: int
    cell: tuple[int, int]


def tile_pictures(faces: Sequence[Face], dpi: int) -> Iterator[bytes]:
    def view(face: Face) -> FaceView:
        window = tile_window(face.outline)
        turn = tile_turn(face.outline)
        return FaceView(face, window, _grid(window, 1, 1, dpi).cell, turn)

    return rasterised(list(map(view, faces)), lambda _, image: png_of(image))


def plain_picture() -> bytes:
    return png_of(Image.new("RGB", (64, 64), _PLAIN))


def card_picture(face: Face, dpi: int) -> bytes:
    return sheet_picture([face], _grid(face.outline.size, 1, 1, dpi))


def grid_for(size: Size, cells: int, dpi: int) -> CardGrid:
    """Of the grids with enough cells, the one that leaves cards sharpest, and then the smallest."""
    grids = [
        _grid(size, columns, rows, dpi)
        for columns in range(_FEWEST_CELLS, MOST_COLUMNS + 1)
        for rows in range(_FEWEST_CELLS, MOST_ROWS + 1)
        if columns * rows >= cells
    ]
    return max(grids, key=lambda grid: (grid.cell, -grid.columns * grid.rows, grid.columns))


def _grid(size: Size, columns: int, rows: int, dpi: int) -> CardGrid:
    width, height = pixels_of(size, dpi)
    shrink = min(1, MOST_PIXELS // columns / width, MOST_PIXELS // rows / height)
    return CardGrid(columns, rows, (math.floor(width * shrink), math.floor(height * shrink)))


def sheet_picture(faces: Sequence[Face | None], grid: CardGrid) -> bytes:
    """The faces in reading order. Every other cell is plain."""
    width, height = grid.cell
    sheet = Image.new("RGB", (width * grid.columns, height * grid.rows), _PLAIN)
    cells = {cell: FaceView(f, f.outline.size, grid.cell) for cell, f in enumerate(faces) if f}
    images = rasterised([*cells.values()], lambda _, image: image)
    for cell, image in zip(cells, images, strict=True):
        row, column = divmod(cell, grid.columns)
        sheet.paste(image, (column * width, row * height))
    return png_of(sheet)

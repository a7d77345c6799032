"""Drawing a rulebook's pictures, each for the room that it will have."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from urllib.parse import urlencode

from pnp.core.diagnostics import InputError, Place, suggestion
from pnp.core.shapes import Outline
from pnp.core.units import Box, Size
from pnp.faces.art_files import parse_svg, stated_size
from pnp.faces.face import Drawing
from pnp.faces.geometry import sides, view_box
from pnp.faces.markup import Element, attributes
from pnp.faces.painter import Painter
from pnp.faces.placeholders import as_warnings, marked, missing_face
from pnp.faces.raster import stated_pixels
from pnp.faces.templates import shown
from pnp.manifest.folder import read_bytes, read_text
from pnp.manifest.game import name_of
from pnp.manifest.metering import MOST_BYTES
from pnp.manifest.sandbox import Sandbox
from pnp.rulebook import FOLDER, messages
from pnp.rulebook.book import DrawnPicture
from pnp.rulebook.diagram_layers import PictureLayer, diagram_layers
from pnp.rulebook.page_grid import BETWEEN_FIGURES, INDENT, PADDING, SIGN_ROOM, PageGrid
from pnp.rulebook.source.manuscript import (
    Blocks,
    Callout,
    Figures,
    Paragraph,
    Picture,
    TableBlock,
    Wide,
    blocks_in,
    inlines_in,
)
from pnp.rulebook.source.template_names import manifest_names
from pnp.ruleset import DrawsFigures, rules_of

SIGN_PATH = "M0-9 3.2-3.2 9 0 3.2 3.2 0 9-3.2 3.2-9 0-3.2-3.2Z"

_RINGED = 'stroke="#fff" stroke-width="2" stroke-linejoin="round" paint-order="stroke"'
_ART_WIDTH = 100
TALLEST = 0.62
"""Of the page: a taller figure would leave no room for its text."""
_LEAST_ROOM = 10
_USUAL_ROOM = 88
"""A diagram meant for one of two columns would swamp a small page at its full width."""


def room_for_each(figures: Figures, width: float) -> float:
    """How wide each picture of a row may be, if they share it equally."""
    signs = len(figures.row) - len(figures.pictures)
    spare = width - BETWEEN_FIGURES * (len(figures.pictures) - 1) - SIGN_ROOM * signs
    return max(spare / len(figures.pictures), _LEAST_ROOM)


def rooms(
    blocks: Blocks, width: float, grid: PageGrid, is_wide: bool = False
) -> Iterator[tuple[Picture, Size]]:
    """Every picture, and the most room that it can have."""
    for block in blocks:
        for picture in (inline for inline in inlines_in(block) if isinstance(inline, Picture)):
            room = width
            if isinstance(block, Figures):
                room = room_for_each(block, width)
            elif isinstance(block, TableBlock):
                room = width / len(block.aligns)
            elif isinstance(block, Paragraph):
                room = width * 0.4
            if grid.columns == 1 and not is_wide:
                room = min(room, _USUAL_ROOM)
            room = min(picture.width or (picture.share or 0) * width or room, width)
            yield picture, Size(round(room, 2), round(grid.frame.height * TALLEST, 2))
        inset = 2 * PADDING if isinstance(block, Callout) else INDENT
        inner = grid.frame.width if isinstance(block, Wide) else width - inset
        yield from rooms(blocks_in(block), inner, grid, is_wide or isinstance(block, Wide))


class PictureDrawer:
    """Draws the pictures of one book."""

    def __init__(self, painter: Painter) -> None:
        self.painter, self.game = painter, painter.game
        self._rules = rules_of(self.game)
        self._drawings: dict[str, DrawnPicture] = {}
        self._face = cache(lambda address: painter.face(painter.find(address)))

    def drawing(self, picture: Picture, room: Size) -> DrawnPicture:
        """Raises InputError, which the caller should place."""
        is_diagram = picture.source == "diagram"
        key = repr((picture.source, picture.name, picture.options, is_diagram and room))
        if key not in self._drawings:
            if is_diagram:
                self._drawings[key] = self._diagram(picture, room)
            elif picture.source == "piece":
                self._drawings[key] = self._piece(picture)
            else:
                self._drawings[key] = self._file(picture)
        return self._drawings[key]

    def sign(self, colour: str) -> DrawnPicture:
        """That of a ruling: a diamond, ringed in white so that it also shows on a banner."""
        path = f'<path d="{SIGN_PATH}" fill="{colour}" {_RINGED}/>'
        return self._of(Drawing(f'<svg viewBox="-10 -10 20 20">{path}</svg>', Size(4, 4)))

    def _of(self, drawing: Drawing, is_to_scale: bool = False) -> DrawnPicture:
        layers = diagram_layers(self.painter, drawing, self._face)
        return DrawnPicture(drawing.size, layers, is_to_scale=is_to_scale)

    def _piece(self, picture: Picture) -> DrawnPicture:
        _refuse_options(picture, "side", "player", "copy")
        side = self.painter.find(f"{picture.name}?{urlencode(picture.options)}")
        face, name = self.painter.face(side), name_of(side.item, self.painter.lang)
        return DrawnPicture(face.outline.size, (PictureLayer(face),), is_piece=True, name=name)

    def _diagram(self, picture: Picture, room: Size) -> DrawnPicture:
        rules, painter = self._rules, self.painter
        if not isinstance(rules, DrawsFigures):
            raise messages.error("unknown-diagram", name=picture.name)
        options = {**picture.options, **room._asdict()}
        drawing = rules.figure(self.game, picture.name, options, painter.lang, painter.ink)
        return self._of(drawing, is_to_scale=True)

    def _file(self, picture: Picture) -> DrawnPicture:
        try:
            return self._read(picture)
        except InputError as error:
            if not self.painter.is_draft:
                raise
            self.painter.preflight.note(as_warnings(f.at(picture.place) for f in error.diagnostics))
        size = Size(_ART_WIDTH, _ART_WIDTH / 2)
        face = self.painter.draw(Drawing(missing_face(Outline.rect(*size), picture.name), size))
        return DrawnPicture(size, (PictureLayer(marked(face)),))

    def _read(self, picture: Picture) -> DrawnPicture:
        folder = self.game.folder
        path = folder.find(picture.name, folder.root / FOLDER / "beside")
        home = (folder.root / FOLDER).resolve()
        if path.suffix.lower() == ".svg" and path.resolve().is_relative_to(home):
            return self._template(path, picture)
        _refuse_options(picture, "color")
        width, height = _shape_of(path, picture.name)
        size = Size(_ART_WIDTH, _ART_WIDTH * height / width)
        box = sides(Box(0, 0, *size))
        colour = {key: str(value) for key, value in picture.options.items()}
        href = path.relative_to(folder.root).as_posix()
        image = f"<image{attributes({'href': href, **box, **colour})}/>"
        svg = f'<svg viewBox="{" ".join(box.values())}">{image}</svg>'
        return self._of(Drawing(svg, size))

    @cached_property
    def _names(self) -> dict[str, object]:
        return manifest_names(self.game, self.painter.lang) | {"ink": self.painter.ink}

    def _template(self, path: Path, picture: Picture) -> DrawnPicture:
        sandbox = Sandbox(self.game.folder, shown)
        svg = sandbox.render(path, self._names | dict(picture.options))
        size = _size_of(parse_svg(svg, lambda line: sandbox.place(path, line)), path)
        try:
            return self._of(Drawing(svg, size), is_to_scale=True)
        except InputError as error:
            placed = (replace(f, place=f.place or Place(path)) for f in error.diagnostics)
            raise InputError(*placed) from None


def _refuse_options(picture: Picture, *known: str) -> None:
    for name in picture.options:
        if name not in known:
            raise messages.error("unknown-option", name=name, suggestion=suggestion(name, known))


def _shape_of(path: Path, name: str) -> Size:
    if path.suffix.lower() != ".svg":
        return stated_pixels(read_bytes(path, 20 * MOST_BYTES), name)[0]
    return _size_of(parse_svg(read_text(path, MOST_BYTES), lambda line: Place(path, line)), path)


def _size_of(root: Element, path: Path) -> Size:
    view = view_box(root.get("viewBox"))
    if not (size := view.size if view else stated_size(root)):
        raise messages.error("bad-picture-size.none", Place(path, root.sourceline))
    return size

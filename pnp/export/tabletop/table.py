"""The whole game as a saved object for Tabletop Simulator, with the images that it needs."""

import json
import os
import re
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from pnp.core.files import digest, slug
from pnp.core.results import Progress
from pnp.core.shapes import Outline
from pnp.core.units import Size
from pnp.export import messages
from pnp.export.edition import Edition, Output
from pnp.export.inventory import face_names, owned_name, sets_of
from pnp.export.tabletop import objects, pictures
from pnp.export.tabletop.objects import Card, Json, TableObject
from pnp.faces.face import Face
from pnp.faces.pieces import Piece
from pnp.manifest.game import name_of
from pnp.render.batches import Conversion
from pnp.render.images import FaceView, png_of, rasterised

_LARGEST_TILE, _LARGEST_CARD = 40, 130
_MOST_LOOSE = 4
"""More tiles of a kind than this go in a bag."""
_THUMBNAIL = 256
_WEB_FOLDER = re.compile(r"https?://[^\s/?#]+[^\s?#]*", re.IGNORECASE)


def _is_card(outline: Outline) -> bool:
    """Whether a piece is of a size to hold in the hand."""
    shorter, longer = sorted(outline.size)
    return outline.shape == "rect" and shorter > _LARGEST_TILE and longer <= _LARGEST_CARD


def tts_outputs(edition: Edition, progress: Progress, _: Conversion) -> Iterator[Output]:
    folder = edition.folder_name()
    table = _TableSetter(edition, folder, _address(edition, folder), progress)
    yield from table.draw_tiles()
    for pieces in sets_of(edition.pieces):
        if _is_card(pieces[0].component.outline):
            yield from table.add_deck(pieces)
        else:
            yield from table.add_tiles(pieces)
    dice = [net for net in edition.folded if net.design.kind == "die"]
    table.things += [objects.die(net.name) for net in dice]
    yield from table.add_boards()
    yield Output(f"{folder}/{folder}.png", "tts", _thumbnail(edition))
    saved = objects.saved_object(edition.title, table.things)
    note = messages.text("tts.hosted" if edition.options.base_url else "tts", address=table.address)
    content = json.dumps(saved, indent=2, ensure_ascii=False)
    yield Output(f"{folder}/{folder}.json", "tts", content + "\n", note=note)


def _address(edition: Edition, folder: str) -> str:
    """Where the program will look for the images."""
    options = edition.options
    if options.base_url is None:
        # As in its own saves: the path as the system writes it, with nothing percent-encoded.
        return "file:///" + str((options.out / edition.game.name / folder).resolve()).lstrip("/")
    if not _WEB_FOLDER.fullmatch(options.base_url):
        raise messages.error("bad-base-url", url=options.base_url)
    return options.base_url.rstrip("/")


def _thumbnail(edition: Edition) -> bytes:
    """The program shows the PNG that is named like the saved object in its menu."""
    face = edition.pieces[0].front if edition.pieces else edition.boards[0][1]
    side = min(face.outline.size)
    view = FaceView(face, Size(side, side), (_THUMBNAIL, _THUMBNAIL))
    [png] = rasterised([view], lambda _, image: png_of(image))
    return png


@dataclass
class _TableSetter:
    """The things so far. Adding some yields the images that are new."""

    edition: Edition
    folder: str
    address: str
    progress: Progress
    things: list[TableObject] = field(default_factory=list)
    _files: dict[str, str] = field(default_factory=dict)
    _tiles: dict[Face | None, str] = field(default_factory=dict)
    _sheets: int = 0

    def _image(self, name: str, png: bytes) -> Generator[Output, None, str]:
        """Returns its URL. The program caches by URL for good, so the content is in the name."""
        if (key := digest(png)) not in self._files:
            self._files[key] = f"{name}-{key[:10]}.png"
            yield Output(f"{self.folder}/{self._files[key]}", "tts", png)
        if self.edition.options.base_url:
            return f"{self.address}/{quote(self._files[key])}"
        return f"{self.address}{os.sep}{self._files[key]}"

    def draw_tiles(self) -> Iterator[Output]:
        edition, label = self.edition, messages.text("drawing-images")
        boards = {face for _, face in edition.boards}
        names = face_names(edition)
        faces = [face for face in names if face in boards or not _is_card(face.outline)]
        for face, png in zip(faces, pictures.tile_pictures(faces, edition.dpi), strict=True):
            self._tiles[face] = yield from self._image(names[face], png)
            self.progress(label, len(self._tiles), len(faces))

    def _tile(
        self, nickname: str, front: Face, back: Face | None, is_hidden: bool = False
    ) -> Generator[Output, None, TableObject]:
        if back not in self._tiles:
            self._tiles[back] = yield from self._image("plain", pictures.plain_picture())
        urls = self._tiles[front], self._tiles[back]
        return objects.tile(nickname, front.outline, *urls, is_hidden)

    def add_tiles(self, pieces: Sequence[Piece]) -> Iterator[Output]:
        name, is_hidden = self._set_name(pieces[0]), pieces[0].component.hidden
        tiles = []
        for piece in pieces:
            # Pointing at a tile shows its name, which must not tell what a hidden one is.
            nickname = name if is_hidden else self._item_name(piece)
            tiles.append((yield from self._tile(nickname, piece.front, piece.back, is_hidden)))
        self._put_down(name, tiles)

    def add_boards(self) -> Iterator[Output]:
        lang, boards = self.edition.lang, []
        for board, face in self.edition.boards:
            boards.append((yield from self._tile(board.title[lang], face, None)))
        self._put_down(messages.text("boards")[lang], boards)

    def _put_down(self, name: str, tiles: list[TableObject]) -> None:
        self.things += [objects.bag(name, tiles)] if len(tiles) > _MOST_LOOSE else tiles

    def add_deck(self, pieces: Sequence[Piece]) -> Iterator[Output]:
        component, label = pieces[0].component, messages.text("drawing-cards")
        designs = list(dict.fromkeys((piece.front, piece.back) for piece in pieces))
        has_one_back = len({back for _, back in designs}) == 1
        # Unless the back serves, the last cell is what other players see of a card in a hand.
        room = pictures.MOST_COLUMNS * pictures.MOST_ROWS - (not has_one_back)
        sheets: dict[int, Json] = {}
        places: dict[tuple[Face, Face | None], tuple[int, int]] = {}
        for start in range(0, len(designs), room):
            self._sheets += 1
            batch = designs[start : start + room]
            sheets[self._sheets] = yield from self._sheet(slug(component.id), batch, has_one_back)
            places |= {design: (self._sheets, cell) for cell, design in enumerate(batch)}
            self.progress(label, len(places), len(designs))
        cards = [Card(self._item_name(piece), *places[piece.front, piece.back]) for piece in pieces]
        name, size = self._set_name(pieces[0]), component.outline.size
        self.things.append(objects.deck(name, size, cards, sheets, component.hidden))

    def _sheet(
        self, name: str, designs: Sequence[tuple[Face, Face | None]], has_one_back: bool
    ) -> Generator[Output, None, Json]:
        fronts, backs = zip(*designs, strict=True)
        dpi, stem = self.edition.dpi, f"{name}-sheet-{self._sheets}"
        grid = pictures.grid_for(fronts[0].outline.size, len(designs) + (not has_one_back), dpi)
        face_url = yield from self._image(f"{stem}-front", pictures.sheet_picture(fronts, grid))
        if not has_one_back:
            back_url = yield from self._image(f"{stem}-back", pictures.sheet_picture(backs, grid))
        elif backs[0]:
            back_url = yield from self._image(f"{name}-back", pictures.card_picture(backs[0], dpi))
        else:
            back_url = yield from self._image("plain", pictures.plain_picture())
        return objects.card_sheet(
            face_url, back_url, grid.columns, grid.rows, has_one_back, fronts[0].outline
        )

    def _set_name(self, piece: Piece) -> str:
        return owned_name(piece.component.name[self.edition.lang], piece, self.edition.lang)

    def _item_name(self, piece: Piece) -> str:
        return owned_name(name_of(piece.item, self.edition.lang), piece, self.edition.lang)

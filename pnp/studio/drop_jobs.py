"""The worker's jobs on dropped files: finding their pieces, showing, printing and saving them."""

from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from pnp.core.diagnostics import Diagnostic, Findings, InputError
from pnp.core.options import Backs, Options
from pnp.core.pdf_pixels import page_image
from pnp.core.results import unwatched
from pnp.core.units import MM_PER, Box
from pnp.export.edition import Output
from pnp.faces.painter import Painter, Side
from pnp.manifest.document import made_document
from pnp.manifest.game import Game
from pnp.manifest.limits import MOST_BLEED, MOST_PIECES
from pnp.manifest.loader import game_of
from pnp.manifest.pdf_items import source_pdf
from pnp.pipeline.draw import Drawer
from pnp.pipeline.loose_files import save_as_game, told_by_options
from pnp.pipeline.run import Pipeline
from pnp.pipeline.targets import Target, open_target
from pnp.render.images import to_image
from pnp.sources.pdf.deck import best_guess, deck_of, grid_of
from pnp.studio.thumbnails import jpeg_of

_PAGE_PIXELS = 1400
_FACE_PIXELS = 300

_Short = Annotated[str | None, Field(max_length=200)]


class Flags(BaseModel, frozen=True):
    """Those of `pnp build` that say what can't be told from the files."""

    size: _Short = None
    has_bleed: Annotated[float | None, Field(ge=0, le=MOST_BLEED)] = None
    pages: _Short = None
    grid: _Short = None
    origin: _Short = None
    gutter: _Short = None
    backs: Backs | None = None


class Edit(BaseModel, frozen=True):
    """What the page changed of one item."""

    component: str
    id: str
    count: Annotated[int, Field(ge=0, le=MOST_PIECES)]
    back: str | None = None
    """The id of the item that is its back."""


class Dropped(NamedTuple):
    path: Path
    flags: Flags
    lang: str

    @property
    def options(self) -> Options:
        return Options(**self.flags.model_dump())


@lru_cache(maxsize=2)
def _read(dropped: Dropped) -> tuple[Painter, Findings]:
    found = Findings()
    target = open_target(dropped.path, findings=found, lang=dropped.lang, options=dropped.options)
    return Painter(target.game, dropped.lang, "colour", is_draft=True), found


def look(dropped: Dropped) -> tuple[dict[str, object], list[Diagnostic]]:
    """What was found, for the page to show; and the findings, notes and all."""
    view: dict[str, object] = {"components": [], "pdf": None}
    with suppress(InputError):  # Reading the game says the same.
        view["pdf"] = _pdf_view(dropped) if dropped.path.suffix.lower() == ".pdf" else None
    try:
        painter, found = _read(dropped)
    except InputError as error:
        return view, [replace(fault, picture=None) for fault in error.diagnostics]
    view["components"] = [
        {
            "id": part.id,
            "name": part.name,
            **part.outline.size._asdict(),
            "items": [{"id": i.id, "count": i.count, "hasBack": bool(i.back)} for i in part.items],
        }
        for part in painter.game.components.values()
    ]
    return view, [replace(fault, picture=None) for fault in (*found, *found.notes)]


def _pdf_view(dropped: Dropped) -> dict[str, object]:
    """Its pages with their cards, and the grid of its fullest page, or the best guess at one."""
    source, told = source_pdf(dropped.path), told_by_options(dropped.options)
    pages = source.pages(None)
    places: dict[int, dict[Box, dict[str, object]]] = {page.number: {} for page in pages}
    try:
        deck = deck_of(source, told)
    except InputError:
        page, layout = best_guess(source, told._replace(grid=None, origin=None, pages=None))
        shown, boxes, backs = page.number, layout.boxes or [page.trim], None
    else:
        fronts: dict[int, list[Box]] = {}
        for front, back in deck.pieces:
            fronts.setdefault(front.page.number, []).append(front.box)
            places[front.page.number][front.box] = {"id": front.name, "box": front.box}
            if back:
                places[back.page.number][back.box] = {"id": None, "box": back.box}
        shown = max(fronts, key=lambda number: len(fronts[number]))
        boxes = list(places[shown]) if deck.backs == "fold" else fronts[shown]
        backs = None if deck.backs == "record" else deck.backs
    grid = told if told.origin and told.size else grid_of(boxes)
    return {
        "pages": [{"size": page.size, "cards": [*places[page.number].values()]} for page in pages],
        "shown": shown,
        "backs": backs,
        "grid": {
            "counts": grid.grid,
            "origin": grid.origin,
            "size": grid.size,
            "gutter": grid.gutter or (0, 0),
        },
    }


def page_picture(path: Path, number: int) -> bytes:
    source = source_pdf(path)
    [page] = source.pages(str(number))
    dpi = _PAGE_PIXELS / max(page.size) * MM_PER["in"]
    return jpeg_of(page_image(source.content, number - 1, dpi))


def face_picture(dropped: Dropped, component: str, id_: str, side: str) -> bytes | None:
    painter, _ = _read(dropped)
    part = painter.game.components.get(component)
    item = next((item for item in part.items if item.id == id_), None) if part else None
    if not (part and item) or (side == "back" and not item.back):
        return None
    face = painter.face(Side(replace(part, bleed=0), item, side))
    return jpeg_of(to_image(face, _FACE_PIXELS / max(face.extent.size) * MM_PER["in"]))


def outputs_of(
    dropped: Dropped, edits: tuple[Edit, ...], options: Options
) -> tuple[list[Output], list[Diagnostic]]:
    """What `pnp build` would write, and say."""
    run, target = Pipeline(options, unwatched), Target(_edited(dropped, edits), None)
    drawer = Drawer(target, run.findings, unwatched, is_sound=True)
    editions = drawer.editions(options)
    run.findings.add(*drawer.preflight)
    run.findings.raise_errors()
    return [output for drawn in editions for output in run.outputs(drawn)], list(run.findings)


def save(dropped: Dropped, edits: tuple[Edit, ...], folder: Path) -> None:
    save_as_game(_edited(dropped, edits), folder)


def _edited(dropped: Dropped, edits: tuple[Edit, ...]) -> Game:
    game = _read(dropped)[0].game
    manifest = deepcopy(game.document.data)
    for key, entry in manifest["components"].items():
        if own := {edit.id: edit for edit in edits if edit.component == key}:
            entry["items"] = _items(game, key, own, had_table=bool(entry.pop("table", None)))
    return replace(game_of(made_document(manifest, dropped.path)), name=game.name)


def _items(game: Game, key: str, edits: Mapping[str, Edit], *, had_table: bool) -> list[Any]:
    """A list takes the place of a table, so it must then say all that the table did."""
    listed: dict[str, dict[str, object]] = {}
    for item in game.components[key].items:
        edit = edits.get(item.id)
        back = (edit and edit.back) or (had_table and item.back and item.back.name)
        if edit or had_table:
            listed[item.id] = {"id": item.id, "count": edit.count if edit else item.count}
            listed[item.id] |= {"back": back} if back else {}
    return list(listed.values())

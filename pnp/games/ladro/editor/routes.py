"""What the house editor asks of the server."""

from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Literal

from flask import Blueprint, abort, request
from pydantic import BaseModel, Field

from pnp.core.diagnostics import InputError
from pnp.core.files import slug
from pnp.core.language import Text
from pnp.games.ladro import LADRO, vocabulary
from pnp.games.ladro.board import first_house
from pnp.games.ladro.editor import printing
from pnp.games.ladro.editor.house_files import HouseFiles
from pnp.games.ladro.editor.overlays import names, routes_json, senses_json
from pnp.games.ladro.editor.playtest import RunningPlaytest, change_json, study_json
from pnp.games.ladro.generator.floor_plans import rooms_of
from pnp.games.ladro.generator.generate import design_house, redesign
from pnp.games.ladro.hexgrid import cell_named
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.house.find_house import game_houses
from pnp.games.ladro.house.house import House
from pnp.games.ladro.house.house_file import read_draft
from pnp.games.ladro.house.mends import find_mends
from pnp.games.ladro.house.sketch import Sketch, sketch_of, text_of
from pnp.games.ladro.schema import HouseFile
from pnp.games.ladro.stock import read_stock
from pnp.manifest.document import MOST_BYTES, Document, parse_document
from pnp.manifest.folder import read_text
from pnp.manifest.translation import in_english
from pnp.playtest.sample import Sample
from pnp.studio.json_io import Choices, Json, body, file_json, finding_json, is_abandoned, workspace
from pnp.studio.live_game import LiveGame
from pnp.studio.pages import Pages

routes = Blueprint("houses", __name__, url_prefix="/api/houses")
pages = Pages(
    "houses",
    icon="house",
    kind="house",
    editor="editor",
    routes=routes,
    folder=Path(__file__).parent,
)

_MOST_GAMES = 5000
_PLAYTESTS_KEPT = 6
_playtests: dict[str, RunningPlaytest] = {}
_finished: dict[str, Sample] = {}


class Work(BaseModel):
    """A house in the editor: what it was opened from, and what has been made of that."""

    sketch: Sketch
    original: str = ""
    file: str | None = None
    """Its name in the studio's folder, once it has one."""
    version: str | None = None
    choices: Choices = Choices()

    def text(self) -> str:
        return _text(self.sketch.model_dump_json(), self.original)

    def path(self) -> Path:
        name = self.file or f"{slug(Text.of(self.sketch.name or 'house')[self.choices.lang])}.yaml"
        return HouseFiles(workspace().folder).path(name) if self.file else workspace().folder / name

    def document(self) -> Document:
        return parse_document(self.text(), self.path())

    def house(self) -> House:
        """As far as it can be read, and unchecked."""
        return read_draft(in_english(self.document(), HouseFile, vocabulary)).house


class _Hover(Work):
    cell: str


class _Playtest(Work):
    games: Annotated[int, Field(ge=1, le=_MOST_GAMES)]
    ticket: Annotated[str, Field(max_length=50)]
    """The page's name for this playtest, by which it asks how far it has got."""
    earlier: Annotated[str, Field(max_length=50)] = ""
    """The ticket of the one to compare it with."""


class _Wish(Work):
    seed: int
    sheets: Literal[1, 2]
    keep: list[str] = []
    """A cell of each room that is to stay."""


@lru_cache(maxsize=4)
def _text(sketch: str, original: str) -> str:
    return text_of(Sketch.model_validate_json(sketch), original)


def _game() -> LiveGame:
    return workspace().game_with(LADRO) or abort(404)


@routes.before_request
def _only_with_its_game() -> None:
    _game()


def _bundled() -> dict[str, str]:
    """The texts of the game's own houses, unless they are the folder's to edit."""
    game = _game().revision().game
    if game.folder.root == workspace().folder:
        return {}
    files = {name: path for name, path in game_houses(game).items() if game.folder.holds(path)}
    return {name: read_text(path, MOST_BYTES) for name, path in files.items()}


def _first_house() -> str:
    return first_house(request.args.get("lang", ""))


@routes.get("")
def list_houses() -> Json:
    saved, is_cut_short = HouseFiles(workspace().folder).every()
    return {
        "first": _card("first", _first_house()),
        "bundled": [_card(name, text) for name, text in _bundled().items()],
        "saved": [_card(name, one.text) | {"version": one.version} for name, one in saved.items()],
        "isCutShort": is_cut_short,
    }


def _card(name: str, text: str) -> Json:
    try:
        document = parse_document(text, workspace().folder / name)
        sketch = sketch_of(document)
    except InputError as error:
        return {"name": name, "sketch": None, "routes": {}, "errors": len(error.diagnostics)}
    found = check_house(read_stock(_game().revision().game), document)
    return {
        "name": name,
        "sketch": sketch.model_dump(),
        "routes": routes_json(sketch, found.house),
        "errors": len(found.errors),
    }


@routes.get("/open")
def open_house() -> Json:
    """A saved `file`, a `bundled` house, or else the first house."""
    version = None
    if name := request.args.get("file"):
        text, version = HouseFiles(workspace().folder).open(name)
    elif name := request.args.get("bundled"):
        text = _bundled().get(name) or abort(404)
    else:
        text = _first_house()
    sketch = sketch_of(parse_document(text, workspace().folder / (name or "house.yaml")))
    return {"sketch": sketch.model_dump(), "original": text, "version": version}


@routes.post("/check")
def check() -> Json:
    work, live = body(Work), _game()
    stock = read_stock(live.revision().game)
    found = check_house(stock, work.document())
    is_own_game = live.folder == workspace().folder
    return {
        "text": work.text(),
        "findings": [
            finding_json(fault.finding)
            | {"cells": names(fault.cells), "isInText": fault.is_in_text}
            for fault in found.faults
        ],
        "routes": routes_json(work.sketch, found.house),
        "rooms": [{"cells": names(sorted(room))} for room in rooms_of(found.house)],
        "fileName": work.file or "houses/" * is_own_game + work.path().name,
        "languages": live.revision().game.languages,
        "needs": {
            "loot": [stock.loot_cells.start, stock.loot_cells.stop - 1],
            "door": [stock.doors.start, stock.doors.stop - 1],
            "start": [stock.sentinels],
        },
    }


@routes.post("/mends")
def mends() -> Json:
    """One or none for each finding, in their order."""
    stock, document = read_stock(_game().revision().game), body(Work).document()
    found = check_house(stock, document)
    known = {
        fault: {"text": mend.text(), "sketch": mend.sketch.model_dump(), "cells": names(mend.cells)}
        for fault, mend in find_mends(stock, document, found).items()
    }
    return {"mends": [known.get(fault) for fault in found.faults]}


@routes.post("/generate")
def generate() -> Json:
    wish, game = body(_Wish), _game().revision().game
    if not wish.keep:
        return {"sketch": design_house(game, wish.seed, wish.sheets).sketch.model_dump()}
    keep = [cell_named(name) or abort(400) for name in wish.keep]
    design = redesign(read_stock(game), wish.house(), keep, wish.seed)
    return {"sketch": design.sketch.model_dump() | {"name": wish.sketch.name}}


@routes.post("/senses")
def senses() -> Json:
    hover = body(_Hover)
    numbers = read_stock(_game().revision().game).numbers
    cell = cell_named(hover.cell) or abort(400)
    return senses_json(hover.house(), numbers, cell)


@routes.post("/save")
def save() -> Json:
    work = body(Work)
    saved = HouseFiles(workspace().folder).save(work.file or "", work.text(), work.version)
    return {"original": saved.text, "version": saved.version}


@routes.post("/download")
def download() -> Json:
    """For a house that can't be saved where it is."""
    work = body(Work)
    return {"url": workspace().downloads.hold(f"{work.path().stem}.yaml", work.text())}


@routes.post("/board")
def board() -> Json:
    work, live = body(Work), _game()
    lang = live.revision().language(work.choices.lang)
    facts = live.source, work.text(), work.path(), lang, work.choices.ink
    job = partial(printing.board_picture, *facts)
    svg, size, (a4, letter) = workspace().printing.run(job, is_abandoned)
    return {
        "url": workspace().downloads.hold("board.svg", svg),
        "size": [round(side) for side in size],
        "sheets": {"a4": a4, "letter": letter},
    }


@routes.post("/pdf")
def pdf() -> Json:
    work, live = body(Work), _game()
    options = work.choices.options(live.revision().language(work.choices.lang))
    job = partial(printing.board_pdfs, live.source, work.text(), work.path(), options)
    outputs = workspace().printing.run(job, is_abandoned)
    return {"files": [file_json(output) for output in outputs]}


@routes.post("/playtest")
def playtest() -> Json:
    work, revision = body(_Playtest), _game().revision()
    running = _playtests[work.ticket] = RunningPlaytest()
    try:
        study = running.play(revision.target, work.document(), work.games)
    finally:
        _playtests.pop(work.ticket, None)
    lang = revision.language(work.choices.lang)
    shown = study_json(study, work.document(), lang, workspace().downloads)
    earlier = _finished.get(work.earlier)
    _finished[work.ticket] = study.main.sample
    for ticket in list(_finished)[:-_PLAYTESTS_KEPT]:
        _finished.pop(ticket, None)
    return shown | {"change": change_json(earlier, study) if earlier else None}


@routes.get("/playtest/<ticket>")
def playtest_progress(ticket: str) -> Json:
    running = _playtests.get(ticket, RunningPlaytest())
    return {"done": running.done, "total": running.total}

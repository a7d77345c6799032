"""What the print page asks of the server."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Annotated

import pikepdf
from flask import Blueprint, abort, request
from pydantic import BaseModel, Field

from pnp import rulebook
from pnp.calibration.corrections import apply_printer
from pnp.core.diagnostics import Diagnostic
from pnp.core.files import digest
from pnp.core.language import LANGUAGES, Text
from pnp.core.options import Options
from pnp.core.units import POINTS_PER_MM
from pnp.export.edition import Output
from pnp.faces.face import Face
from pnp.faces.painter import Side
from pnp.manifest.folded import folded_names
from pnp.manifest.game import Component, Item, Player, Value, name_of
from pnp.manifest.names import GameNames
from pnp.manifest.stats import Stats, stats_of
from pnp.pipeline.run import boards_of
from pnp.render.svg import standalone
from pnp.studio import jobs, messages
from pnp.studio.archive import archive_name, zipped
from pnp.studio.json_io import (
    Choices,
    Json,
    body,
    file_json,
    findings_json,
    is_abandoned,
    short_name,
    workspace,
)
from pnp.studio.live_game import LiveGame, ReadOptions, Revision, address_of, fronts_of, stamp_of
from pnp.studio.sheet_preview import PreviewPage, preview_pages, unmet_in_preview
from pnp.studio.thumbnails import with_thumbnails

routes = Blueprint("print", __name__, url_prefix="/api/games/<name>")

_DPI = 150
_HASTY_DPI = 110
"""For the sheets that follow every save."""


class _Asked(BaseModel):
    choices: Choices = Choices()
    addresses: Annotated[list[str], Field(max_length=1000)] = []
    """The faces or pages that are on screen."""
    bleed: bool = False
    only: str = "rulebook"


class _Question(BaseModel):
    choices: Choices = Choices()
    by: Annotated[list[str], Field(max_length=20)] = []
    where: Annotated[str, Field(max_length=2000)] = ""
    draw: int | None = None


def _game(name: str) -> LiveGame:
    """Every route takes the fields of a ReadOptions in its query."""
    asked = ReadOptions(*(request.args.get(field) or None for field in ReadOptions._fields))
    if asked.lang and asked.lang not in LANGUAGES:
        abort(400)
    return (workspace().games.get(name) or abort(404)).read_as(asked)


def _options(live: LiveGame, choices: Choices, *only: str) -> Options:
    options = choices.options(live.revision().language(choices.lang), *only)
    return replace(options, variant=live.reading.variant, sheet=live.reading.sheet)


def _made(live: LiveGame, stamp: str, options: Options) -> tuple[list[Output], list[Diagnostic]]:
    job = partial(jobs.outputs_of, live.source, stamp, options)
    return workspace().printing.run(job, is_abandoned)


@routes.get("/stamp")
def stamp(name: str) -> Json:
    return {"stamp": stamp_of((workspace().games.get(name) or abort(404)).source)}


@routes.get("")
def contents(name: str) -> Json:
    """The pieces of the last revision that could be read, and any errors since."""
    live = _game(name)
    revision, errors = live.read()
    game = revision and {
        "title": revision.game.title,
        "languages": revision.game.languages,
        "variants": [
            {"id": one.id, "name": one.name, "about": one.about}
            for one in revision.game.variants.values()
        ],
        "components": [_component_json(one) for one in revision.game.components.values()],
    }
    return {"game": game, "sheets": live.sheets, "findings": findings_json(errors)}


def _name(named: Item | Player) -> Text:
    return Text.of({lang: name_of(named, lang) for lang in LANGUAGES})


def _wordings(value: Value) -> Iterator[str]:
    """All that a field says, in every language."""
    if isinstance(value, Text):
        yield from (wording for _, wording in value.wordings)
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _wordings(part)
    elif value is not None:
        yield str(value)


def _component_json(component: Component) -> Json:
    outline, file_name = component.outline, cache(short_name)
    fronts = [front for front in fronts_of(component) if front.copy == 1]
    return {
        "id": component.id,
        "name": component.name,
        "total": component.total,
        "shape": outline.name,
        "size": outline.size,
        "reach": outline.reach(component.bleed),
        "bleed": component.bleed,
        "safeZone": component.safe_zone,
        "cut": outline.path(),
        "safe": outline.path(-min(component.safe_zone, min(outline.size) / 2)),
        "pieces": [_piece_json(front, file_name(front.item.place.file)) for front in fronts],
    }


def _piece_json(front: Side, file: str) -> Json:
    item, player = front.item, front.player
    return {
        "id": item.id,
        "player": player and player.id,
        "name": _name(item),
        "owner": player and _name(player),
        "text": " ".join(_wordings(dict(item.fields))),
        "place": [file, item.place.sheet, item.place.line],
        "count": item.count,
        "front": address_of(front),
        "back": item.back and address_of(front._replace(side="back")),
    }


@routes.post("/faces")
def faces(name: str) -> Json:
    live, asked = _game(name), body(_Asked)
    drawn, errors = live.faces(
        live.revision(), asked.addresses, asked.choices.lang, asked.choices.ink
    )

    def promise(face: Face) -> str:
        def make() -> str:
            return standalone(with_thumbnails(face), bleed=asked.bleed)

        identity = f"{face.fingerprint} {asked.bleed and face.bleed}"
        return workspace().downloads.promise(identity, "face.svg", make)

    pictures = {address: promise(face) for address, face in drawn.items()}
    return {"pictures": pictures, "findings": findings_json(errors)}


@routes.post("/stats")
def stats(name: str) -> Json:
    """As `pnp stats`. Each chart is a list, since JavaScript would reorder a mapping's numbers."""
    revision, asked = _game(name).revision(), body(_Question)
    names = GameNames(revision.game, revision.language(asked.choices.lang))
    parts = list(revision.game.components.values())
    found = stats_of(names, parts, asked.by, asked.where, asked.draw)
    return {"stats": list(map(_stats_json, found))}


def _stats_json(stats: Stats) -> Json:
    charts = [
        {"field": field, "mean": stats.means.get(field), "bars": list(counts.items())}
        for field, counts in stats.by.items()
    ]
    return stats.as_json() | {"name": stats.component.name, "charts": charts}


@lru_cache(maxsize=4)
def _previews(revision: Revision, choices: Choices) -> list[PreviewPage]:
    return preview_pages(revision.game, choices.options(revision.language(choices.lang)))


@routes.post("/sheets")
def sheets(name: str) -> Json:
    """The pages that the pieces take."""
    revision, choices = _game(name).revision(), body(_Asked).choices
    unmet = unmet_in_preview(revision.game, choices.options(revision.language(choices.lang)))
    pages = [
        {"size": preview.page.size, "side": preview.page.side, "sheet": preview.page.sheet}
        for preview in _previews(revision, choices)
    ]
    return {"pages": pages, "unmet": [found.message for found in unmet]}


@routes.post("/pages")
def pages(name: str) -> Json:
    """Pictures of some of those pages, whose addresses are their numbers from 0."""
    live, asked = _game(name), body(_Asked)
    revision, choices = live.revision(), asked.choices
    previews = {
        str(number): preview
        for number, preview in enumerate(_previews(revision, choices))
        if str(number) in asked.addresses
    }
    wanted = [address for preview in previews.values() for address in preview.addresses]
    drawn, errors = live.faces(revision, wanted, choices.lang, choices.ink)

    def pdf(preview: PreviewPage) -> bytes:
        with live.lock:
            return preview.pdf(drawn)

    pictures = {
        number: workspace().downloads.promise_page(
            preview.identity(drawn), partial(pdf, preview), 0, _HASTY_DPI
        )
        for number, preview in previews.items()
        if drawn.keys() >= set(preview.addresses)
    }
    return {"pictures": pictures, "findings": findings_json(errors)}


@routes.get("/parts")
def parts(name: str) -> Json:
    """What is printed besides the pieces, by the names that `--only` takes."""
    return _parts_json(_game(name).revision())


@lru_cache(maxsize=4)
def _parts_json(revision: Revision) -> Json:
    game, boards = revision.game, boards_of(revision.target)
    folded = [{"name": "folded", "title": messages.text("folded")}] if folded_names(game) else []
    drawn = [
        {
            "name": board.name,
            "title": board.title,
            "isBoard": True,
            "isForAStart": board.is_for_a_start,
        }
        for board in boards
    ]
    has_book = any(rulebook.source_of(game, lang) for lang in game.languages)
    return {
        "parts": [*folded, *drawn],
        "hasRulebook": has_book and not revision.target.stands_alone,
    }


@routes.post("/part")
def part(name: str) -> Json:
    """The pages of one of those, or of the rulebook. Its PDF has to be made whole."""
    live, asked = _game(name), body(_Asked)
    outputs = _part(live, stamp_of(live.source), asked.choices, asked.only, "pdf")
    return {"pages": [page for output in outputs for page in _pages_json(output)]}


@routes.post("/book")
def book(name: str) -> Json:
    """The rulebook as a web page."""
    live, choices = _game(name), body(_Asked).choices
    plain = Choices(lang=choices.lang, ink=choices.ink)
    [page] = _part(live, stamp_of(live.source), plain, "rulebook", "html")
    return {"url": workspace().downloads.hold("rulebook.html", page.content)}


@lru_cache(maxsize=6)
def _part(live: LiveGame, stamp: str, choices: Choices, only: str, format: str) -> list[Output]:
    return _made(live, stamp, replace(_options(live, choices, only), format=format))[0]


def _pages_json(output: Output) -> Iterator[Json]:
    if not isinstance(content := output.content, bytes):
        return
    with pikepdf.open(io.BytesIO(content)) as pdf:
        boxes = [pikepdf.Rectangle(page.mediabox) for page in pdf.pages]
    identity = digest(content)
    for index, box in enumerate(boxes):
        yield {
            "size": [box.width / POINTS_PER_MM, box.height / POINTS_PER_MM],
            "url": workspace().downloads.promise_page(identity, lambda: content, index, _DPI),
        }


@routes.post("/check")
def check(name: str) -> Json:
    live = _game(name)
    job = partial(jobs.findings_of, live.source, stamp_of(live.source), live.reading)
    return {"findings": findings_json(workspace().checking.run(job, is_abandoned))}


@routes.post("/build")
def build(name: str) -> Json:
    """The game's PDFs, corrected for the saved printer, and a zip of them all."""
    live = _game(name)
    choices = body(_Asked).choices
    options, printer = apply_printer(_options(live, choices))
    options = replace(options, format="png-sheets" if choices.files == "png" else "pdf")
    outputs, found = _made(live, stamp_of(live.source), options)
    files = [file_json(output) for output in outputs]
    archive = archive_name(live.revision().game, options)
    url = workspace().downloads.promise(repr(files), archive, partial(zipped, outputs))
    return {"files": files, "printer": printer, "zip": url, "findings": findings_json(found)}

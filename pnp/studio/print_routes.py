"""What the print page asks of the server."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import PurePosixPath
from typing import Annotated

import pikepdf
from flask import Blueprint, abort
from pydantic import BaseModel, Field

from pnp.edition import Output
from pnp.export.svg import standalone
from pnp.faces.face import Face, digest
from pnp.faces.preflight import SAFE_MARGIN
from pnp.folding import folded_names
from pnp.manifest.game import Component
from pnp.printers import apply_printer
from pnp.run import boards_of
from pnp.studio import jobs, messages
from pnp.studio.live_game import LiveGame, Revision, address_of, fronts_of, stamp_of
from pnp.studio.sheets import Leaf, leaves_of
from pnp.studio.wire import Choices, Json, body, file_json, findings_json, workshop
from pnp.units import POINTS_PER_MM

routes = Blueprint("print", __name__, url_prefix="/api/games/<name>")


class _Asked(BaseModel):
    choices: Choices = Choices()
    addresses: Annotated[list[str], Field(max_length=1000)] = []
    """The faces or pages that are on screen."""
    bleed: bool = False
    only: Annotated[list[str], Field(max_length=1)] = []


def _game(name: str) -> LiveGame:
    return workshop().games.get(name) or abort(404)


@routes.get("/stamp")
def stamp(name: str) -> Json:
    return {"stamp": stamp_of(_game(name).source)}


@routes.get("")
def contents(name: str) -> Json:
    """The pieces of the last revision that could be read, and any errors since."""
    revision, errors = _game(name).read()
    game = revision and {
        "title": revision.game.title,
        "languages": revision.game.languages,
        "components": [_component_json(part) for part in revision.game.components.values()],
    }
    return {"game": game, "findings": findings_json(errors)}


def _component_json(component: Component) -> Json:
    outline = component.outline
    return {
        "id": component.id,
        "name": component.name,
        "total": component.total,
        "shape": outline.shape,
        "size": outline.size,
        "reach": outline.reach(component.bleed),
        "cut": outline.path(),
        "safe": outline.path(-min(SAFE_MARGIN, min(outline.size) / 2)),
        "pieces": [
            {
                "id": front.item.id,
                "player": front.player and front.player.id,
                "count": front.item.count,
                "front": address_of(front),
                "back": front.item.back and address_of(replace(front, side="back")),
            }
            for front in fronts_of(component)
            if front.copy == 1
        ],
    }


@routes.post("/faces")
def faces(name: str) -> Json:
    live, asked = _game(name), body(_Asked)
    drawn, errors = live.faces(
        live.revision(), asked.addresses, asked.choices.lang, asked.choices.ink
    )

    def promise(face: Face) -> str:
        make = partial(standalone, face, bleed=asked.bleed)
        identity = f"{face.fingerprint} {asked.bleed and face.bleed}"
        return workshop().handouts.promise(identity, "face.svg", make)

    pictures = {address: promise(face) for address, face in drawn.items()}
    return {"pictures": pictures, "findings": findings_json(errors)}


@lru_cache(maxsize=4)
def _leaves(revision: Revision, choices: Choices) -> list[Leaf]:
    return leaves_of(revision, choices.options(revision.language(choices.lang)))


@routes.post("/sheets")
def sheets(name: str) -> Json:
    """The pages that the pieces take."""
    leaves = _leaves(_game(name).revision(), body(_Asked).choices)
    pages = [
        {"size": leaf.page.size, "side": leaf.page.side, "sheet": leaf.page.sheet}
        for leaf in leaves
    ]
    return {"pages": pages}


@routes.post("/pages")
def pages(name: str) -> Json:
    """Pictures of some of those pages, whose addresses are their numbers from 0."""
    live, asked = _game(name), body(_Asked)
    revision, choices = live.revision(), asked.choices
    leaves = {
        str(number): leaf
        for number, leaf in enumerate(_leaves(revision, choices))
        if str(number) in asked.addresses
    }
    wanted = [address for leaf in leaves.values() for address in leaf.addresses.values()]
    drawn, errors = live.faces(revision, wanted, choices.lang, choices.ink)
    painter = revision.painter(choices.lang, choices.ink)

    def pdf(leaf: Leaf) -> bytes:
        with live.lock:
            return leaf.pdf(drawn, painter)

    pictures = {
        number: workshop().handouts.promise_page(leaf.identity(drawn, painter), partial(pdf, leaf))
        for number, leaf in leaves.items()
        if drawn.keys() >= set(leaf.addresses.values())
    }
    return {"pictures": pictures, "findings": findings_json(errors)}


@routes.get("/parts")
def parts(name: str) -> Json:
    """What is printed besides the pieces, by the names that `--only` takes."""
    target = _game(name).revision().target
    titles = {"folded": messages.text("folded")} if folded_names(target.game) else {}
    titles |= {board.name: board.title for board in boards_of(target)}
    return {"parts": [{"name": part, "title": title} for part, title in titles.items()]}


@routes.post("/check")
def check(name: str) -> Json:
    source = _game(name).source
    found = workshop().checking.run(partial(jobs.findings_of, source, stamp_of(source)))
    return {"findings": findings_json(found)}


@routes.post("/build")
def build(name: str) -> Json:
    """The PDFs of the whole game and a zip of them, or those of `only` a part and their pages."""
    live, asked = _game(name), body(_Asked)
    revision = live.revision()
    options = asked.choices.options(revision.language(asked.choices.lang), *asked.only)
    options, printer = apply_printer(options)
    job = partial(jobs.outputs_of, live.source, stamp_of(live.source), options)
    outputs = workshop().printing.run(job)
    files = [file_json(output) for output in outputs]
    if asked.only:
        return {"files": files, "pages": [page for one in outputs for page in _pages_json(one)]}
    archive = f"{revision.game.name}-{options.lang}-{options.paper}.zip"
    return {
        "files": files,
        "printer": printer,
        "zip": workshop().handouts.promise(repr(files), archive, partial(_zipped, outputs)),
    }


def _pages_json(output: Output) -> Iterator[Json]:
    if not isinstance(content := output.content, bytes):
        return
    with pikepdf.open(io.BytesIO(content)) as pdf:
        boxes = [pikepdf.Rectangle(page.mediabox) for page in pdf.pages]
    identity = digest(content)
    for index, box in enumerate(boxes):
        yield {
            "size": [box.width / POINTS_PER_MM, box.height / POINTS_PER_MM],
            "url": workshop().handouts.promise_page(identity, lambda: content, index),
        }


def _zipped(outputs: list[Output]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for output in outputs:
            archive.writestr(zipfile.ZipInfo(PurePosixPath(output.name).name), output.content)
    return file.getvalue()

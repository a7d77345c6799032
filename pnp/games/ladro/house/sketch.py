"""A house as the editor holds it, and its way from and to the text of a house file."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from pnp.core.diagnostics import InputError
from pnp.games.ladro import LADRO, vocabulary
from pnp.games.ladro.hexgrid import SIDE, cell_named
from pnp.games.ladro.house.house_map import read_map
from pnp.games.ladro.house.yaml_edit import Data, as_yaml, comments_in, edited
from pnp.games.ladro.schema import HouseFile, PatrolEntry, salvage
from pnp.games.notation import heading
from pnp.manifest.document import Document, parse_document
from pnp.manifest.translation import as_written, in_english

_NOWHERE = Path("house.yaml")

Wordings = str | dict[str, str]
Row = Annotated[str, Field(pattern=r"^\S+$", max_length=SIDE)]


class Round(BaseModel, defer_build=True):
    """A patrol, as it is written."""

    name: str
    shape: Literal["loop", "line"]
    waypoints: list[str]
    starts: dict[str, Literal["forward", "backward", "both"]]


class Sketch(BaseModel, defer_build=True):
    """What a house file says, right or wrong. A row has one symbol for each cell."""

    name: Wordings = ""
    rows: Annotated[list[Row], Field(min_length=1, max_length=SIDE)]
    exits: list[str] = []
    patrols: list[Round] = []
    rooms: dict[str, Wordings] = {}

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(set(map(len, self.rows))) > 1:
            raise ValueError("the rows differ in length")
        if len({patrol.name for patrol in self.patrols}) < len(self.patrols):
            raise ValueError("two patrols have one name")
        return self


def sketch_of(document: Document) -> Sketch:
    """A house file, however faulty, unless drawing its map would lose some of it."""
    document = in_english(document, HouseFile, vocabulary)
    file, findings, _ = salvage(document, HouseFile)
    drawn = read_map(document, file.map)
    lossy = [fault.finding for fault in drawn.faults if fault.finding.code != "ragged-map"]
    if lossy:
        causes = lossy if file.map else findings or lossy
        raise InputError(*(as_written(found, document) for found in causes))
    rows: dict[int, str] = {}
    for cell, symbol in drawn.symbols.items():
        rows[cell.row] = rows.get(cell.row, "") + symbol
    return Sketch(
        name=file.name or "",
        rows=list(rows.values()),
        exits=[_tidied(name) for name in file.exits],
        patrols=[_round(name, entry) for name, entry in file.patrols.items()],
        rooms={_tidied(name): wordings for name, wordings in file.rooms.items()},
    )


def _round(name: str, entry: PatrolEntry) -> Round:
    return Round(
        name=name,
        shape="line" if entry.loop is None else "loop",
        waypoints=[_tidied(waypoint) for waypoint in entry.loop or entry.line or []],
        starts={_tidied(cell): facing for cell, facing in entry.starts.items()},
    )


def _tidied(name: str) -> str:
    return str(cell_named(name) or name)


def text_of(sketch: Sketch, original: str) -> str:
    """The `original` file, changed only where the sketch differs from it, and in its language."""
    spelt: Callable[[str], str] = str
    if original:
        before, document = _read(original)
        spelt = document.spelt
        text = edited(original, _data(before, spelt), _data(sketch, spelt))
        if _says(text, sketch):
            return text
    # Anchors, or a file written as JSON, can't be changed in place. Its comments move to the top.
    remarks = "".join(f"{comment}\n" for comment in comments_in(original))
    return remarks + new_text(sketch, spelt)


def new_text(sketch: Sketch, spelt: Callable[[str], str]) -> str:
    """A whole house file, with its keys and keywords as `spelt` writes them."""
    return "\n".join([*heading("house", LADRO, spelt), as_yaml(_data(sketch, spelt))])


def document_of(sketch: Sketch) -> Document:
    """As a file that is saved nowhere, to be checked."""
    return parse_document(new_text(sketch, str), _NOWHERE)


@lru_cache(maxsize=4)
def _read(text: str) -> tuple[Sketch, Document]:
    document = in_english(parse_document(text, _NOWHERE), HouseFile, vocabulary)
    return sketch_of(document), document


def _says(text: str, sketch: Sketch) -> bool:
    try:
        return _data(_read(text)[0], str) == _data(sketch, str)
    except InputError:
        return False


def _data(sketch: Sketch, spelt: Callable[[str], str]) -> dict[str, Data]:
    """The file's keys, less those with nothing to say."""
    patrols: dict[str, Data] = {}
    for patrol in sketch.patrols:
        starts = {cell: spelt(way) for cell, way in patrol.starts.items()}
        route: dict[str, Data] = {spelt(patrol.shape): patrol.waypoints}
        patrols[patrol.name] = route | ({spelt("starts"): starts} if starts else {})
    keys: dict[str, Data] = {
        "name": sketch.name,
        "map": tuple(sketch.rows),
        "exits": sketch.exits,
        "patrols": patrols,
        "rooms": sketch.rooms,
    }
    return {spelt(key): value for key, value in keys.items() if value}

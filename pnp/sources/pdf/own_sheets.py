"""The record of its pieces that pnp leaves on each sheet, by which they come back exactly."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import ConfigDict, TypeAdapter, ValidationError

from pnp.core.shapes import Outline
from pnp.sources.pdf.cards import Card, FoundPiece, about
from pnp.sources.pdf.layout import holds
from pnp.sources.pdf.pages import Page


class Placed(NamedTuple):
    """One face on a sheet. A record lists them in the order that they are drawn."""

    piece: int
    is_back: bool
    x: float
    y: float
    turn: int
    bleed: float
    outline: Outline
    is_part: bool
    """Whether the piece is split over several sheets, each of which holds all its face."""


_RECORD = TypeAdapter(list[Placed], config=ConfigDict(defer_build=True, allow_inf_nan=False))


def record_of(faces: Iterable[Placed]) -> str:
    rounded = [face._replace(x=round(face.x, 3), y=round(face.y, 3)) for face in faces]
    return json.dumps(rounded, separators=(",", ":"))


def recorded_pieces(pages: Sequence[Page]) -> list[FoundPiece] | None:
    """None unless every page has a record that still says the truth."""
    sides: dict[tuple[int, bool], Card] = {}
    for page in pages:
        if (faces := _read(page)) is None:
            return None
        for index, (piece, is_back, x, y, turn, bleed, outline, is_part) in enumerate(faces):
            if (piece, is_back) in sides and not is_part:  # Files have been joined.
                return None
            name, box = f"{page.number}-{index + 1}", about((x, y), outline.size, turn)
            card = Card(name, page, box, bleed, -turn % 360, outline, face=index)
            sides.setdefault((piece, is_back), card)
    return [
        FoundPiece(card, sides.get((piece, True)))
        for (piece, is_back), card in sorted(sides.items(), key=lambda side: side[0])
        if not is_back
    ]


def _read(page: Page) -> list[Placed] | None:
    try:
        faces = _RECORD.validate_json(page.own_record)
    except ValidationError:
        return None
    boxes = [about((face.x, face.y), face.outline.reach(face.bleed), face.turn) for face in faces]
    drawn = [(mark.face, mark.clip) for mark in page.content.marks if mark.face is not None]
    is_true = all(holds(boxes[face], clip) for face, clip in drawn if face < len(boxes))
    return faces if drawn and is_true else None

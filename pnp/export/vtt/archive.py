"""The .vtt file: a zip of pictures, and of one JSON file for each way to set the table."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence

from pnp.core.options import USUAL_DPI
from pnp.core.results import Progress
from pnp.core.units import MM_PER
from pnp.export import messages as export_messages
from pnp.export.edition import Edition, Output
from pnp.export.images import cut_out_pngs
from pnp.export.vtt import messages
from pnp.export.vtt.room import Json, widgets_of
from pnp.export.vtt.supplies import board_supplies, piece_supplies
from pnp.faces.face import Face
from pnp.render.batches import Conversion
from pnp.ruleset import SetsTables, Table, rules_of

_VERSION = 16
"""Of the program's file format. It updates older files as it loads them."""
_MOST_PIXELS = 1600
"""Along a side. No PNG of this size can pass the program's limit of 10 MiB."""
_DPI = USUAL_DPI * 2 // 3


def vtt_outputs(edition: Edition, progress: Progress, _: Conversion) -> Iterator[Output]:
    tables = _tables(edition)
    supplies = [board_supplies(edition, each) + piece_supplies(edition, each) for each in tables]
    sides = (pair for group in supplies for supply in group for pair in supply.sides)
    faces = list(dict.fromkeys(face for pair in sides for face in pair if face))
    file, urls = io.BytesIO(), dict[Face, str]()
    with zipfile.ZipFile(file, "w") as archive:
        stored: set[str] = set()
        for face, png in zip(faces, _pictures(faces, edition.options.dpi or _DPI), strict=True):
            if (name := _asset_name(png)) not in stored:
                stored.add(name)
                archive.writestr(zipfile.ZipInfo(name), png)
            urls[face] = f"/{name}"
            progress(export_messages.text("drawing-images"), len(urls), len(faces))
        for number, (table, group) in enumerate(zip(tables, supplies, strict=True)):
            cover = urls[edition.pieces[0].front if edition.pieces else faces[0]]
            meta = {"version": _VERSION, "info": _info(edition, table, cover)}
            state = {"_meta": meta, **widgets_of(table, group, urls, edition.lang)}
            content = json.dumps(state, ensure_ascii=False)
            archive.writestr(zipfile.ZipInfo(f"{number}.json"), content, zipfile.ZIP_DEFLATED)
    name = f"{edition.folder_name()}.vtt"
    yield Output(name, "vtt", file.getvalue(), note=messages.text("written"))


def _tables(edition: Edition) -> Sequence[Table]:
    """The rule set's own, or else one with every board, and a die for each folded one."""
    rules, boards = rules_of(edition.game), [board.name for board, _ in edition.boards]
    if isinstance(rules, SetsTables) and not edition.is_of_file:
        return rules.tables(edition.game, boards, edition.lang)
    dice = [6 for net in edition.folded if net.design.kind == "die"]
    return [Table(boards=boards, dice=dice)]


def _pictures(faces: Sequence[Face], dpi: int) -> Iterator[bytes]:
    def dpi_of(face: Face) -> float:
        return min(dpi, _MOST_PIXELS * MM_PER["in"] / max(face.outline.size))

    return cut_out_pngs([(face, dpi_of(face)) for face in faces])


def _asset_name(content: bytes) -> str:
    """The program files a picture under its CRC-32, read as a signed number, and its length."""
    crc = int.from_bytes(zlib.crc32(content).to_bytes(4), signed=True)
    return f"assets/{crc}_{len(content)}"


def _info(edition: Edition, table: Table, cover: str) -> Json:
    info = {"name": edition.title, "image": cover, "variant": table.name}
    return info | {"attribution": edition.game.credits[edition.lang], "players": table.players}

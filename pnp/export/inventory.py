"""Names for pieces and for the files of their faces, and the list of how many there are."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pnp.core.files import distinct_slugs, slug
from pnp.core.units import decimal
from pnp.export.edition import Edition
from pnp.faces.face import Face
from pnp.faces.pieces import Piece
from pnp.manifest.game import name_of

_COLUMNS = "component item player count front back shape width height bleed"
_FORMULA = re.compile(r"[=@\t\r]|[+-](?![\d.]+$)")


def face_names(edition: Edition) -> dict[Face, str]:
    """Such as `tiles-moon-front`, `tiles-sky-07-front` and `loot-fox-back`: all different."""
    stems: dict[str, dict[Face, str]] = {"front": {}, "back": {}}
    for side, named in stems.items():
        for face, stem in _stems(edition.pieces, side):
            if face not in stems["front"]:
                named[face] = stem
    for board, face in edition.boards:
        stems["front"].setdefault(face, f"{board.kind}-{board.name}")
    return {
        face: f"{name}-{side}"
        for side, named in stems.items()
        for face, name in zip(named, distinct_slugs(named.values()), strict=True)
    }


def _stems(pieces: Sequence[Piece], side: str) -> Iterator[tuple[Face, str]]:
    """Each face is named by what the pieces that carry it have in common."""
    carriers: dict[Face, list[Piece]] = defaultdict(list)
    for piece in pieces:
        if face := piece.front if side == "front" else piece.back:
            carriers[face].append(piece)
    stems = {face: _shared_name(group, side) for face, group in carriers.items()}
    uses = Counter((stem, carriers[face][0].item.id) for face, stem in stems.items())
    for face, stem in stems.items():
        first = carriers[face][0]
        copy = str(first.copy).zfill(len(str(first.item.count)))
        yield face, f"{stem}-{copy}" if uses[stem, first.item.id] > 1 else stem


def _shared_name(pieces: Sequence[Piece], side: str) -> str:
    first = pieces[0]
    words = [first.component.id]
    is_one_item = side == "front" or all(piece.item is first.item for piece in pieces)
    if is_one_item and slug(first.item.id) != slug(first.component.id):
        words.append(first.item.id)
    if first.player and all(piece.player == first.player for piece in pieces):
        words.append(first.player.id)
    return "-".join(words)


def sets_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """The pieces of each component, with each player's apart."""
    sets: dict[tuple[str, str], list[Piece]] = defaultdict(list)
    for piece in pieces:
        sets[piece.component.id, piece.player.id if piece.player else ""].append(piece)
    return list(sets.values())


def owned_name(name: str, piece: Piece, lang: str) -> str:
    """Such as `Loot (The Fox)`."""
    return f"{name} ({name_of(piece.player, lang)})" if piece.player else name


def counts_table(edition: Edition, files: Mapping[Face, str]) -> str:
    """CSV, with a row for each pairing of a front and a back.

    A last column names any variant or `--set`, for which the images have no margin.
    """
    kinds = Counter(
        (p.component.id, p.item.id, p.player.id if p.player else "", p.front, p.back)
        for p in edition.pieces
    )
    kinds.update((board.kind, board.name, "", face, None) for board, face in edition.boards)
    changes = edition.game.changes(edition.lang)
    extra = {"changes": _as_text(" · ".join(changes))} if changes else {}
    file = io.StringIO()
    table = csv.writer(file)
    table.writerow([*_COLUMNS.split(), *extra])
    for (*names, front, back), count in kinds.items():
        lengths = [decimal(length, 2) for length in (*front.outline.size, front.bleed)]
        sides = files[front], files[back] if back else ""
        row = [*map(_as_text, names), count, *sides, front.outline.name, *lengths]
        table.writerow([*row, *extra.values()])
    return file.getvalue()


def _as_text(name: str) -> str:
    """A name that no spreadsheet will take for a formula."""
    return f"'{name}" if _FORMULA.match(name) else name

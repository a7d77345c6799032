"""Finding a house: among those in a game's `houses` folder, or in a file of its own."""

import os
from collections.abc import Container
from pathlib import Path

from pnp.core.diagnostics import suggestion
from pnp.games.ladro import messages
from pnp.games.ladro.house.house_map import quoted
from pnp.manifest.document import Document, read_document
from pnp.manifest.game import Game

SUFFIXES = (".yaml", ".yml")


def game_houses(game: Game) -> dict[str, Path]:
    """The files of the houses that come with a game, by name, in alphabetical order."""
    return {path.stem: path for path in house_paths(game)}


def house_paths(game: Game) -> list[Path]:
    """Two of them may have one name, as `a.yaml` and `a.yml` do."""
    folder = game.folder.root / "houses"
    found = folder.glob("[!.]*") if game.folder.holds(folder) else ()
    # Windows sorts paths without regard to case, and a seed must draw the same house everywhere.
    paths = sorted(found, key=lambda path: path.name)
    return [path for path in paths if path.suffix.lower() in SUFFIXES]


def find_house(
    game: Game, name: str, beside: Path | None = None, kinds: Container[str] = ("house",)
) -> Document:
    """The house file that `name` stands for, or an InputError.

    A file comes first, relative to the file `beside` or else to the current folder.
    Then comes one of the game's houses, with or without its `.yaml`.
    """
    name = name.strip().replace("\\", "/")
    path = (beside.parent if beside else Path()) / name
    if os.path.isfile(path):  # noqa: PTH113 (never raises)
        return _house_document(path, kinds)
    houses = game_houses(game)
    for known, file in houses.items():
        if name.casefold() in (known.casefold(), file.name.casefold()):
            return read_game_house(game, file)
    if path.suffix.lower() in SUFFIXES or "/" in name:
        raise messages.error("unknown-house.file", path=path)
    raise messages.error("unknown-house", name=quoted(name), suggestion=suggestion(name, houses))


def read_game_house(game: Game, path: Path) -> Document:
    """One of `game_houses`, unless it is a link that leads out of the game's folder."""
    return _house_document(game.folder.find(f"houses/{path.name}"))


def _house_document(path: Path, kinds: Container[str] = ("house",)) -> Document:
    document = read_document(path)
    if document.kind not in kinds:
        raise messages.error("unknown-house.kind", path=path)
    return document

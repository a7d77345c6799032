"""A target, checked and drawn in one language: what every writer starts from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import Findings, Place, messages, suggestion
from pnp.faces.face import Face
from pnp.faces.painter import Painter
from pnp.faces.pieces import Piece, paint_pieces
from pnp.faces.preflight import Preflight
from pnp.files import slug
from pnp.language import Text
from pnp.manifest.game import Game
from pnp.options import Options
from pnp.results import Progress
from pnp.ruleset import Board, DrawsBoards
from pnp.selection import Selection
from pnp.targets import Target


class Output(NamedTuple):
    """A file to write, named from the game's own folder in the output."""

    name: str
    kind: str
    content: bytes | str
    pages: int | None = None
    note: Text | None = None


@dataclass(frozen=True)
class Edition:
    target: Target
    options: Options
    painter: Painter
    pieces: Sequence[Piece]
    boards: Sequence[tuple[Board, Face]]

    @property
    def game(self) -> Game:
        return self.target.game

    @property
    def lang(self) -> str:
        return self.painter.lang

    def file_name(self, what: str, *words: str) -> str:
        """Such as `night-bugs-components-it-a4-fold-low`, for the caller to add a suffix to."""
        ink = "" if self.options.ink == "colour" else "low"
        parts = [what, self.lang, *words, ink]
        return "-".join([self.game.name, *(slug(part) for part in parts if part)])


def check_rules(target: Target, findings: Findings) -> None:
    """What the game's rule set has against the manifest, and against the file if there is one."""
    if not target.rules or len(target.game.components) < len(
        target.game.document.data["components"]
    ):
        return  # A component that couldn't be read would only be reported again, as missing.
    with findings.collect():
        if target.document:
            findings.add(*target.rules.check_file(target.game, target.document))
        else:
            findings.add(*target.rules.check_game(target.game))


def boards_of(target: Target) -> Sequence[Board]:
    if not isinstance(target.rules, DrawsBoards):
        return []
    return target.rules.boards(target.game, target.document)


def languages_of(game: Game, lang: str | None) -> Sequence[str]:
    if lang in (None, "all"):
        return game.languages
    if lang not in game.languages:
        hint = suggestion(str(lang), game.languages)
        raise messages.error(
            "unknown-language", game.place("languages"), lang=lang, suggestion=hint
        )
    return [lang]


def editions_of(
    target: Target,
    boards: Sequence[Board],
    options: Options,
    findings: Findings,
    preflight: Preflight,
    progress: Progress,
) -> Iterator[Edition]:
    """The chosen pieces and boards, drawn in each chosen language."""
    selection = Selection(options.only)
    game = _with_bleed(target.game, options.bleed)
    components = [] if target.document else list(selection.of_game(game).components.values())
    for lang in languages_of(game, options.lang):
        painter = Painter(game, lang, options.ink, preflight)
        pieces = paint_pieces(painter, components, progress)
        drawn = []
        for board in selection.of_boards(boards):
            with findings.collect(Place(_file_of(target))):
                drawn.append((board, painter.draw(board.draw(lang, options.ink))))
        yield Edition(target, options, painter, pieces, drawn)


def _file_of(target: Target) -> Path:
    return (target.document or target.game.document).path


def _with_bleed(game: Game, bleed: float | None) -> Game:
    if bleed is None:
        return game
    components = {name: replace(part, bleed=bleed) for name, part in game.components.items()}
    return replace(game, components=components)

"""What every writer is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pnp.core.files import slug
from pnp.core.language import Text
from pnp.core.options import USUAL_DPI, Options
from pnp.export.shop_file import Shop
from pnp.faces.face import Face
from pnp.faces.pieces import Piece
from pnp.folding.drawing import Folded
from pnp.manifest.game import Game
from pnp.rulebook.book import Book
from pnp.ruleset import Board


@dataclass(frozen=True)
class Edition:
    """What a build prints of one game in one language, checked and drawn."""

    game: Game
    lang: str
    options: Options
    pieces: Sequence[Piece] = ()
    boards: Sequence[tuple[Board, Face]] = ()
    folded: Sequence[Folded] = ()
    book: Book | None = None
    is_of_file: bool = False
    """It holds only the boards of one file, and nothing of the game itself."""
    setup: str = ""
    """The name of the setup file whose pieces these are."""
    shop: Shop | None = None

    @property
    def title(self) -> str:
        """With the variant and each `--set`."""
        return self.game.full_title(self.lang)

    @property
    def dpi(self) -> int:
        return self.options.dpi or USUAL_DPI

    def file_name(self, what: str, *words: str) -> str:
        """Such as `night-bugs-components-it-a4-fold-low`, for the caller to add a suffix to."""
        ink = "" if self.options.ink == "colour" else "low"
        parts = [self.setup, what, self.lang, *words, ink, "draft" * self.options.draft]
        return "-".join([self.game.stem, *(slug(part) for part in parts if part)])

    def folder_name(self, *words: str) -> str:
        """Such as `night-bugs-png-it`. A part of the game never takes the place of the whole."""
        boards = [board.name for board, _ in self.boards] if self.is_of_file else []
        return self.file_name("-".join([self.options.format, *boards, self.options.part()]), *words)


class Output(NamedTuple):
    """A file to write, named from the game's own folder in the output."""

    name: str
    kind: str
    content: bytes | str
    pages: int | None = None
    note: Text | None = None

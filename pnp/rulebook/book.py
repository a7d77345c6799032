"""A rulebook that is ready to print: checked, with every picture drawn."""

from collections.abc import Mapping
from dataclasses import dataclass

from pnp.core.units import Size
from pnp.manifest.game import Game
from pnp.rulebook import label
from pnp.rulebook.book_fonts import BookFonts
from pnp.rulebook.diagram_layers import PictureLayer
from pnp.rulebook.page_grid import PageGrid
from pnp.rulebook.source.manuscript import Manuscript, Picture, Words, words_in
from pnp.rulebook.theme import Theme
from pnp.text.direction import is_rtl_language


@dataclass(frozen=True)
class DrawnPicture:
    size: Size
    layers: tuple[PictureLayer, ...]
    is_piece: bool = False
    is_to_scale: bool = False
    """Drawn for its size on the page, so that its text stays legible only at that size."""
    name: str = ""
    """What to call it for a reader who can't see it."""

    @property
    def aspect(self) -> float:
        return self.size.width / self.size.height


@dataclass(frozen=True)
class Book:
    game: Game
    lang: str
    title: Words
    credits: Words
    manuscript: Manuscript
    drawings: Mapping[Picture, DrawnPicture]
    cover: DrawnPicture | None
    ornament: DrawnPicture | None
    sign: DrawnPicture
    theme: Theme
    fonts: BookFonts
    grid: PageGrid
    is_low_ink: bool
    is_booklet: bool

    @property
    def changes(self) -> Words:
        """The variant and each `--set` that this copy follows; blank for the plain game."""
        return Words(" · ".join(self.game.changes(self.lang)), self.game.place("variants"))

    @property
    def words(self) -> list[Words]:
        """All its text, but for pnp's own labels."""
        return [self.title, self.credits, self.changes, *words_in(self.manuscript.blocks)]

    @property
    def is_rtl(self) -> bool:
        return is_rtl_language(self.lang)

    def label(self, key: str) -> str:
        return label(self.game, key, self.lang)

"""Setting a book's words and icons in lines, at one size of type."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from pnp.core.files import slug
from pnp.core.units import Box
from pnp.faces.css_values import rgba
from pnp.rulebook.book import Book
from pnp.rulebook.book_fonts import SIGN, Role
from pnp.rulebook.layout.page_elements import (
    Group,
    Lettered,
    Link,
    Mark,
    Marks,
    Paint,
    Rectangle,
    Shown,
)
from pnp.rulebook.layout.strips import BETWEEN_LINES, MID_WORD, NEVER, Strip
from pnp.rulebook.page_grid import SMALLEST_TYPE
from pnp.rulebook.source import manuscript
from pnp.rulebook.source.manuscript import Align, Content, LineBreak, Picture, Sign
from pnp.rulebook.theme import WHITE, Colours, tint
from pnp.text.font import Font
from pnp.text.lines import Breaking, Line, balanced_lines, break_lines
from pnp.text.shaping import Ink
from pnp.text.words import BLANKS, ICON, LINE_BREAK, Icon, Run, TextStyle, Word, words_of

MIDDLE = 0.34
"""How far above the baseline the eye finds the middle of a line, in ems."""

_RAGGEDNESS = 0.09
_ICON_HEIGHT = 1.3
_CELL_HEIGHT = 11
_SPACES = re.compile(r"[ \t\n]+")
_PUSH = {"left": 0, "center": 0.5, "right": 1}


@dataclass(frozen=True)
class TextFormat:
    """How a kind of text is set."""

    scale: float = 1
    role: Role = "body"
    colour: str | None = None
    is_bold: bool = False
    align: Align = "left"
    leading: float = 1.36
    is_display: bool = False
    """Broken into even lines, and never hyphenated."""


CAPTION = TextFormat(0.85, align="center", leading=1.25, is_display=True)


@dataclass(frozen=True)
class BookSetter:
    book: Book
    zoom: float = 1
    """How much larger than the grid's own the type and the pictures are."""
    folios: Mapping[str, int] = field(default_factory=dict)
    """The page of each heading, as far as it is known."""

    @property
    def em(self) -> float:
        return self.book.grid.type_size * self.zoom

    @property
    def colours(self) -> Colours:
        return self.book.theme.colours

    @property
    def hairline(self) -> str:
        return tint(self.colours.main, 0.35)

    def size(self, look: TextFormat) -> float:
        return max(self.em * look.scale, SMALLEST_TYPE)

    def solid(self, fill: str) -> Paint:
        """A filled area, which in low ink is an outline."""
        return Paint(None, self.hairline) if self.book.is_low_ink else Paint(fill)

    def reversed_ink(self, colour: str = WHITE) -> str:
        """The colour of text on a solid of the main colour."""
        return self.colours.main if self.book.is_low_ink else colour

    def shown(self, picture: Picture, box: Box) -> Shown:
        drawing = self.book.drawings[picture]
        return Shown(drawing, box, self.hairline if drawing.is_piece else None)

    def text(
        self, content: Content, width: float, look: TextFormat, indents: Sequence[float] = ()
    ) -> list[Strip]:
        """A strip for each line. The first two and the last two stay together."""
        words = self.words(content, look, width)
        if look.is_display:
            broken = balanced_lines(words, width)
        else:
            broken = break_lines(words, width, Breaking(self.book.lang, _RAGGEDNESS, True, indents))
        broken = [line for line in broken if line.width]
        penalties = [
            NEVER if look.is_display or number in (1, len(broken) - 1) else BETWEEN_LINES
            for number in range(1, len(broken))
        ]
        for number, line in enumerate(broken[:-1]):
            if line.text.endswith("-"):
                penalties[number] += MID_WORD
        return [
            self._line(line, width, look, penalty)
            for line, penalty in zip(broken, [0, *penalties], strict=False)
        ]

    def words(self, content: Content, look: TextFormat, width: float) -> list[Word]:
        size, colour, fonts = self.size(look), look.colour or self.colours.text, self.book.fonts
        plain = fonts.face(look.role)
        styled = partial(_style, size, colour, self.book.lang)
        style, runs = styled(plain.fonts[0]), list[Run]()
        for part, following in zip(content, (*content[1:], None), strict=False):
            if isinstance(part, manuscript.Words):
                text = _SPACES.sub(" ", part.text)
                text = text.lstrip(" ") if not runs or runs[-1].text[-1] in BLANKS else text
                face, link = fonts.face_of(part, look.role, look.is_bold), part.link
                runs += face.runs(text, partial(styled, link=link, is_code=part.is_code))
                if link.startswith("#") and getattr(following, "link", "") != link:
                    runs += plain.runs(self._page_of(link), partial(styled, link=link))
            elif isinstance(part, LineBreak):
                runs.append(Run(LINE_BREAK, style))
            elif isinstance(part, Sign):
                if runs and runs[-1].text[-1] == " ":  # It never opens a line.
                    runs[-1].text = f"{runs[-1].text[:-1]}\xa0"
                runs.append(Run(ICON, style, self.sign(size)))
            else:
                runs.append(Run(ICON, style, self._icon(part, size, width)))
        return words_of(runs, self.book.is_rtl)

    def lettered(self, text: str, role: Role, size: float, colour: str | None) -> Lettered:
        """A few characters, from the origin. With no colour, only a search finds them."""
        styled = partial(_style, size, colour, self.book.lang)
        words = words_of(self.book.fonts.face(role).runs(text, styled))
        runs = [run for line in break_lines(words, math.inf, Breaking()) for run in line.runs]
        return Lettered(0, 0, runs, sum(run.width for run in runs))

    def disc(self, text: str, x: float, y: float, radius: float, size: float) -> Marks:
        """A number in a disc about that centre."""
        number = self.lettered(text, "heading", size, self.reversed_ink())
        box = Box(x - radius, y - radius, 2 * radius, 2 * radius)
        placed = replace(number, x=x - number.width / 2, y=y + MIDDLE * size)
        return Rectangle(box, self.solid(self.colours.main), radius), placed

    def sign(self, size: float) -> Icon:
        shown = Shown(self.book.sign, Box(-0.04 * size, -(MIDDLE + 0.5) * size, size, size))
        searched = replace(self.lettered(SIGN, "body", size, None), x=0.2 * size)
        return Icon(0.92 * size, Strip(size, (shown, searched)))

    def _page_of(self, link: str) -> str:
        number = str(self.folios.get(slug(link), 0))
        return " (" + self.book.label("page").replace("{n}", number).replace(" ", "\xa0") + ")"

    def _icon(self, picture: Picture, size: float, room: float) -> Icon:
        aspect = self.book.drawings[picture].aspect
        usual = _CELL_HEIGHT * self.zoom if picture.fills_cell else _ICON_HEIGHT * size
        width = (picture.width or 0) * self.zoom or usual * aspect
        width = min((picture.share or 0) * room or width, room)
        height, margin = width / aspect, 0.06 * size
        box = Box(margin, -MIDDLE * size - height / 2, width, height)
        return Icon(width + 2 * margin, Strip(height, (self.shown(picture, box),)))

    def _line(self, line: Line, width: float, look: TextFormat, cost: float) -> Strip:
        size = self.size(look)
        icons = [run.icon.content.height + 0.05 * size for run in line.runs if run.icon]
        height = max([size * look.leading, *icons])
        x = (width - sum(run.width for run in line.runs)) * _PUSH[look.align]
        baseline = height / 2 + MIDDLE * size
        marks: list[Mark] = []
        for run in reversed(line.runs) if self.book.is_rtl else line.runs:  # Its page is mirrored.
            if run.icon:
                marks.append(Group(x, baseline, run.icon.content.marks))
            else:
                marks.append(Lettered(x, baseline, [run], run.width))
            if link := run.style.extra:
                marks.append(Link(Box(x, 0, run.width, height), link))
            x += run.width
        return Strip(height, tuple(marks), penalty=cost)


@lru_cache(maxsize=512)
def _style(
    size: float, colour: str | None, lang: str, font: Font, link: str = "", is_code: bool = False
) -> TextStyle:
    """A hyphen or a ligature in code would be taken for part of what to type."""
    ink = Ink(rgba(colour)[:3] if colour else None)
    features = "-liga -calt" if is_code else ""
    return TextStyle(font, size, ink, link, features=features, lang=lang, hyphenates=not is_code)

"""Setting a book's first page."""

from __future__ import annotations

from dataclasses import replace

from pnp.rulebook.galley import column
from pnp.rulebook.lines import natural_width
from pnp.rulebook.manuscript import Blocks, Paragraph
from pnp.rulebook.marks import Group, Mark, Marks, Paint, Rectangle, Shown
from pnp.rulebook.setter import CAPTION, Setter, Voice
from pnp.rulebook.strips import Strip, height_of, joined, spaced, stacked
from pnp.units import Box

TITLE_SHARE = 0.25
"""The top of a cover picture that is left clear for the title."""

_CORNER = 3
_ZOOMS = (1.2, 1.1, 1.0, 0.92, 0.85)
_LEAST_PICTURE = 0.6
"""How far the picture may shrink to make room for the text."""


def cover_blocks(setter: Setter) -> tuple[Blocks, Blocks]:
    """What fits on the cover, and what has to open the next page instead."""
    blocks, frame = setter.book.manuscript.cover, setter.book.grid.frame
    room = frame.height - _masthead(setter, frame.width * _LEAST_PICTURE).height
    smallest, count = replace(setter, zoom=_ZOOMS[-1]), len(blocks)
    while count and height_of(_text(smallest, blocks[:count])) > room:
        count = count - 1 if count < 10 else count // 2
    return blocks[:count], blocks[count:]


def cover_marks(setter: Setter, blocks: Blocks) -> Marks:
    frame = setter.book.grid.frame
    height = setter.book.grid.page.height - 2 * frame.y
    masthead = _masthead(setter, frame.width)
    for zoom in _ZOOMS:
        text = _text(replace(setter, zoom=zoom), blocks)
        if (room := height - height_of(text)) >= masthead.height:
            break
    scale = min(max(room / masthead.height, 0.1), 1)
    spare = max(room - masthead.height, 0)
    *middle, credits = text
    top = masthead.height * scale + spare * 0.3
    marks = (
        Group(frame.width * (1 - scale) / 2, 0, masthead.marks, scale),
        Group(0, top, stacked(middle, height_of(middle) + spare * 0.4)),
        Group(0, height - credits.height, credits.marks),
    )
    return (Group(frame.x, frame.y, marks),)


def _text(setter: Setter, blocks: Blocks) -> list[Strip]:
    """A space, the tagline, the rest, and last of all the credits."""
    width, em = setter.book.grid.frame.width, setter.em
    strips = [Strip(0)]
    if blocks and isinstance(first := blocks[0], Paragraph) and not first.beside:
        voice = Voice(1.5, "heading", setter.colours.main, False, "center", 1.2, is_display=True)
        strips += spaced(setter.text(first.content, width, voice), 1.2 * em)
        blocks = blocks[1:]
    prose = Voice(align="center", is_display=True)
    strips += spaced(column(setter, blocks, width, prose), 0.9 * em)
    credits = joined(setter.text((setter.book.credits,), width, CAPTION))
    return [*strips, replace(credits, gap=1.2 * em)]


def _masthead(setter: Setter, width: float) -> Strip:
    """The title and the picture."""
    book, colours = setter.book, setter.colours
    art = book.cover
    tall = width / art.aspect if art else 0
    is_over = bool(art) and book.theme.title_on_cover
    band = tall * TITLE_SHARE if is_over else width * (0.24 if art else 0.6)
    height = tall if is_over else tall + band
    outline = Rectangle(Box(0, 0, width, height), Paint(None, setter.hairline), _CORNER)
    marks: list[Mark] = []
    if not is_over and not book.is_low_ink:
        marks.append(Rectangle(Box(0, 0, width, band + 0.1), Paint(colours.main)))
    if art:
        marks.append(Shown(art.face, Box(0, height - tall, width, tall)))
    title = _title(setter, width * 0.88, min(band * 0.8, width * 0.3))
    marks.append(Group(width * 0.06, (band - title.height) * 0.6, title.marks))
    return Strip(height, (Group(0, 0, tuple(marks), clip=outline), outline))


def _title(setter: Setter, width: float, height: float) -> Strip:
    """As large as fits."""
    ink, title = setter.reversed_ink(setter.colours.accent), (setter.book.title,)
    voice = Voice(height / setter.em / 1.05, "heading", ink, False, "center", 1.05, is_display=True)
    while True:
        words = setter.words(title, voice, width)
        if natural_width(words) <= width or voice.scale < 4:
            strip = joined(setter.text(title, width, voice))
            if strip.height <= height + 0.01 or voice.scale < 1:
                return strip
        voice = replace(voice, scale=voice.scale * 0.96)

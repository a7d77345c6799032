"""The plan's typefaces, and how much room a text takes in them."""

from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from pnp.text.font_lookup import default_font
from pnp.text.lines import Breaking, break_lines
from pnp.text.words import Icon, Run, TextStyle, words_of

SMALLEST = 2.5
"""In millimetres: just over 7 pt."""

_LONGEST_WORD = 17
"""In ems."""


class Typeface(NamedTuple):
    family: str
    weight: int
    spacing: float = 0
    """Added between letters, as a share of the size."""


DISPLAY = Typeface("Alfa Slab One", 400)
PLAIN = Typeface("Fira Sans", 400)
BOLD = Typeface("Fira Sans", 600)
SPACED = BOLD._replace(spacing=0.1)


def one_line(text: str) -> str:
    """`text` without line breaks, or the control characters that XML refuses."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


@cache
def _style(font: Typeface) -> TextStyle:
    return TextStyle(default_font(font.family, font.weight), 1, letter_spacing=font.spacing)


def _runs(text: str, font: Typeface) -> list[Run]:
    """A letter that the typeface lacks will come from another font, and is allowed a full em."""
    style, unknown, runs = _style(font), Icon(1 + font.spacing, None), []
    for is_known, group in groupby(text, style.font.characters.__contains__):
        part = "".join(group)
        runs += [Run(part, style)] if is_known else [Run(each, style, unknown) for each in part]
    return runs


@lru_cache(maxsize=4096)
def width(text: str, font: Typeface, size: float = 1) -> float:
    return size * sum(run.width for run in _runs(text, font))


@lru_cache(maxsize=4096)
def wrap(text: str, font: Typeface, size: float, room: float) -> list[str]:
    """`text` in lines. A word longer than `room` sticks out, or is cut if it is very long."""
    words = words_of(_runs(text, font))
    way = Breaking(is_prose=any(word.width > _LONGEST_WORD for word in words))
    return [line.text for line in break_lines(words, room / size, way)]

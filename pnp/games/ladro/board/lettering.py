"""The plan's typefaces, and how much room a text takes in them."""

from functools import lru_cache
from typing import NamedTuple

from pnp.text.font_lookup import default_font
from pnp.text.shaping import Shaper

SMALLEST = 2.5
"""In millimetres: just over 7 pt."""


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


@lru_cache(maxsize=4096)
def width(text: str, font: Typeface, size: float = 1) -> float:
    """A letter that the typeface lacks will come from another font, and is allowed a full em."""
    measure = default_font(font.family, font.weight)
    known = "".join(filter(measure.characters.__contains__, text))
    ems = (Shaper(measure).width(known) if known else 0) + len(text) - len(known)
    return size * (ems + font.spacing * len(text))


def wrap(text: str, font: Typeface, size: float, room: float) -> list[str]:
    """`text` in lines broken between words. A word that is longer than `room` sticks out."""
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", font, size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def chopped(text: str, longest: int) -> str:
    """`text` with a space put into each word of more than `longest` letters."""
    parts = (
        word[at : at + longest] for word in text.split() for at in range(0, len(word), longest)
    )
    return " ".join(parts)

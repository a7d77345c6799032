"""The plan's typefaces, and how much room a text takes in them."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

SMALLEST = 2.5
"""In millimetres: just over 7 pt."""


class Font(NamedTuple):
    family: str
    weight: int
    package: str
    file: str
    spacing: float = 0
    """Added between letters, as a share of the size."""


DISPLAY = Font("Alfa Slab One", 400, "fontpkg_alfa_slab_one", "AlfaSlabOne-Regular.ttf")
PLAIN = Font("Fira Sans", 400, "fontpkg_fira_sans", "FiraSans-Regular.ttf")
BOLD = Font("Fira Sans", 600, "fontpkg_fira_sans", "FiraSans-SemiBold.ttf")
SPACED = BOLD._replace(spacing=0.1)


def one_line(text: str) -> str:
    """`text` without line breaks, or the control characters that XML refuses."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def width(text: str, font: Font, size: float = 1) -> float:
    """Kerning is left out, so this errs on the wide side."""
    return size * sum(_advance(letter, font) + font.spacing for letter in text)


def wrap(text: str, font: Font, size: float, room: float) -> list[str]:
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


@cache
def _advance(letter: str, font: Font) -> float:
    shaper = _shaper(font)
    glyph = shaper.get_nominal_glyph(ord(letter))
    return float(shaper.get_glyph_h_advance(glyph) / shaper.face.upem) if glyph else 1


@cache
def _shaper(font: Font) -> Any:
    import uharfbuzz

    content = (files(font.package) / "files" / font.file).read_bytes()
    return uharfbuzz.Font(uharfbuzz.Face(content))

"""A small game with rulebooks, and reading its PDFs back."""

from typing import NamedTuple

import pypdfium2

import pnp
from tests.games_on_disk import svg, write_files
from tests.printed import MM, texts

MANIFEST = """\
format: 1
title: {en: Harbour, it: Porto}
credits: {en: By nobody, it: Di nessuno}
languages: [LANGUAGES]
values: {rounds: 7, half: 2.5}
texts: {motto: {en: Ahoy, it: Ehilà}}
players: [{id: red, name: Red}, {id: blue, name: Blue}]
components:
  cards:
    name: {en: Cards, it: Carte}
    size: 60 x 80 mm
    front: card.svg
    back: card.svg
    items:
      - {id: ship, count: 3, name: {en: Ship, it: Nave}}
      - {id: gull, count: 1, name: {en: Gull, it: Gabbiano}}
  buoys:
    name: {en: Buoys, it: Boe}
    per_player: true
    size: 15 x 20 mm
    front: card.svg
    items: [{id: buoy, count: 4, name: {en: Buoy, it: Boa}}]
"""
PROSE = (
    "Whoever holds the lighthouse immediately collects everything underneath it, and afterwards "
    "distributes the remaining merchandise among the neighbouring harbours. "
)


def game_with(folder, files=(), manifest=MANIFEST, **books):
    """A game whose languages are those of `books`, such as `en="# Title"`."""
    everything = {
        "game.yaml": manifest.replace("LANGUAGES", ", ".join(books)),
        "card.svg": svg('<rect width="60" height="80" fill="#f00"/>'),
        **{f"rulebook/{lang}.md": text for lang, text in books.items() if text is not None},
        **dict(files),
    }
    return write_files(folder / "harbour", everything)


def built(folder, **options):
    """The rulebooks' files, in the order of the game's languages."""
    result = pnp.build(folder, only="rulebook", out=folder.parent / "output", **options)
    assert result.ok, [str(found.message) for found in result.diagnostics]
    return [file.path for file in result.files]


def text_of(folder, **options):
    return " ".join(texts(built(folder, **options)[0]))


class Letter(NamedTuple):
    """A character's box, in millimetres from the top left."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


def letters(path):
    """For each page, everything on it but spaces."""
    document = pypdfium2.PdfDocument(path)
    try:
        return [list(_letters(page)) for page in document]
    finally:
        document.close()


def _letters(page):
    text, height = page.get_textpage(), page.get_height()
    for index in range(text.count_chars()):
        character = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
        if character.strip():
            left, bottom, right, top = text.get_charbox(index)
            yield Letter(
                character, left * MM, (height - top) * MM, right * MM, (height - bottom) * MM
            )

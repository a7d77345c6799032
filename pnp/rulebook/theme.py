"""A rulebook's look, from `rulebook/theme.yaml`."""

from dataclasses import dataclass
from typing import Literal

from pnp.core.diagnostics import Findings, Place
from pnp.faces.css_values import hex_colour, rgba
from pnp.manifest.document import read_document
from pnp.manifest.game import Game, Reference
from pnp.manifest.validation import Entry, Word, validate
from pnp.rulebook import FOLDER, messages

WHITE = "#ffffff"

_FILE = f"{FOLDER}/theme.yaml"
_USUAL_COVER = "art/cover.svg"


class _ColoursEntry(Entry):
    text: Word = "#1f2328"
    main: Word = "#1f4e5f"
    accent: Word = "#f4c95d"
    panel: Word | None = None
    ruling: Word = "#b5432e"


class _ThemeEntry(Entry):
    format: Literal[1]
    cover: Word | None = None
    title_on_cover: bool = False
    ornament: Word | None = None
    heading_font: Word = "Fira Sans"
    body_font: Word = "Fira Sans"
    colours: _ColoursEntry = _ColoursEntry()


@dataclass(frozen=True)
class Colours:
    text: str
    main: str
    accent: str
    panel: str
    ruling: str


@dataclass(frozen=True)
class Theme:
    colours: Colours
    heading_font: Reference
    body_font: Reference
    cover: Reference | None
    title_on_cover: bool
    ornament: Reference | None


def tint(colour: str, strength: float) -> str:
    """`colour` thinned with white."""
    return hex_colour([1 - (1 - channel) * strength for channel in rgba(colour)])


def theme_of(game: Game) -> Theme:
    has_file = (game.folder.root / _FILE).is_file()
    document = read_document(game.folder.find(_FILE)) if has_file else None
    entry = validate(document, _ThemeEntry) if document else _ThemeEntry(format=1)

    def place(*route: str) -> Place:
        return document.place(*route) if document else game.place("title")

    findings, colours = Findings(), {}
    for name, written in entry.colours:
        try:
            colours[name] = hex_colour([*rgba(written or "white")[:3], 1])
        except ValueError:
            findings.add(messages.finding("bad-colour", place("colours", name), colour=written))
    findings.raise_errors()
    if not entry.colours.panel:
        colours["panel"] = tint(colours["main"], 0.08)
    cover = entry.cover or (_USUAL_COVER if (game.folder.root / _USUAL_COVER).is_file() else None)
    return Theme(
        Colours(**colours),
        Reference(entry.heading_font, place("heading_font")),
        Reference(entry.body_font, place("body_font")),
        Reference(cover, place("cover")) if cover else None,
        entry.title_on_cover,
        Reference(entry.ornament, place("ornament")) if entry.ornament else None,
    )

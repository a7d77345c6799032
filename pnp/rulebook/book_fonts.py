"""A book's fonts, by the role that each plays."""

from typing import Literal

from pnp.core.diagnostics import Findings
from pnp.manifest.folder import Folder
from pnp.rulebook.source.manuscript import Words
from pnp.rulebook.theme import Theme
from pnp.text.font_lookup import FontLookup
from pnp.text.typeface import Typeface

Role = Literal["body", "heading", "code"]

SIGN = "◊"
"""What the ruling sign reads as, when a PDF is searched or copied."""


class BookFonts:
    """The theme's typefaces. What is amiss with its fonts goes to `findings`."""

    def __init__(self, folder: Folder, theme: Theme, findings: Findings) -> None:
        self._lookup = FontLookup(folder)
        self._families = {"body": theme.body_font.name, "heading": theme.heading_font.name}
        for font in (theme.body_font, theme.heading_font):
            findings.add(*(each.at(font.place) for each in self._lookup.typeface(font.name).amiss))

    def face(self, role: Role, is_bold: bool = False, is_italic: bool = False) -> Typeface:
        weight = 700 if is_bold or role == "heading" else 400
        return self._lookup.typeface(self._families.get(role, "monospace"), weight, is_italic)

    def face_of(self, words: Words, role: Role, is_bold: bool = False) -> Typeface:
        """The typeface for `words`, where the text round them has that role and weight."""
        return self.face(
            "code" if words.is_code else role, words.is_bold or is_bold, words.is_italic
        )

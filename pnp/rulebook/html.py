"""A rulebook as one web page, with its pictures and fonts inside it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

import jinja2

from pnp.core.files import slug
from pnp.core.units import decimal
from pnp.faces.face import Face
from pnp.render.svg import standalone
from pnp.rulebook.book import Book
from pnp.rulebook.book_fonts import Role
from pnp.rulebook.pictures import SIGN_PATH
from pnp.rulebook.source.manuscript import Paragraph, plain
from pnp.rulebook.theme import tint
from pnp.text.font import Font
from pnp.text.shaping import Shaper

_AS_THEY_ARE = " /:=,;()+"
"""What a `data:` URL need not escape."""
_STYLES: dict[Role, list[tuple[bool, bool]]] = {
    "body": [(False, False), (True, False), (False, True), (True, True)],
    "heading": [(True, False)],
    "code": [(False, False)],
}


def web_page(book: Book) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent, encoding="utf-8"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        kind=lambda thing: type(thing).__name__, plain=plain, slug=slug, decimal=decimal
    )
    drawings = [*book.drawings.values(), *filter(None, (book.cover, book.ornament))]
    symbols = _symbols(
        {layer.face: drawing.is_piece for drawing in drawings for layer in drawing.layers}
    )
    colours, cover = book.theme.colours, book.manuscript.cover
    has_tagline = bool(cover) and isinstance(cover[0], Paragraph) and not cover[0].beside
    title = book.fonts.face("heading").stretches(book.title.text)
    return environment.get_template("web.html").render(
        sign_path=SIGN_PATH,
        book=book,
        has_tagline=has_tagline,
        title_ems=sum(Shaper(font).width(text) for text, font in title),
        direction="rtl" if book.is_rtl else "ltr",
        symbols=symbols,
        fonts=list(_fonts(book)),
        colours=asdict(colours)
        | {"hairline": tint(colours.main, 0.35), "tip": tint(colours.accent, 0.25)},
    )


def _symbols(is_piece: dict[Face, bool]) -> dict[Face, tuple[str, str]]:
    """Each distinct picture once: the id by which the page shows it, and its SVG for a URL.

    Were they markup, a browser would copy all their elements for each showing, which takes seconds.
    """
    return {
        face: (f"picture_{n}", quote(standalone(face, on_white=is_piece[face]), _AS_THEY_ARE))
        for n, face in enumerate(is_piece)
    }


def _fonts(book: Book) -> Iterator[dict[str, object]]:
    """The part of each font that the book's characters need, as CSS wants it."""
    words = book.words
    whole = "".join(part.text for part in words) + book.label("sections") + "0123456789-‐↑"
    text = " ".join(dict.fromkeys(whole.split(" ")))  # Each word once: choosing fonts is slow.
    has_code = any(part.is_code for part in words)
    for role, styles in _STYLES.items():
        for is_bold, is_italic in styles if role != "code" or has_code else ():
            needed: dict[Font, set[str]] = defaultdict(set)
            for run, font in book.fonts.face(role, is_bold, is_italic).stretches(text):
                needed[font].update(font.characters.intersection(run))
            for font, characters in needed.items():
                yield {
                    "family": role,
                    "weight": 700 if is_bold else 400,
                    "style": "italic" if is_italic else "normal",
                    "range": ",".join(f"U+{ord(letter):X}" for letter in sorted(characters)),
                    "url": font.as_url(characters),
                }

"""From a game's rulebook folder to a Book, finding every fault on the way."""

from collections.abc import Iterable, Iterator

from pnp.core.diagnostics import Diagnostic, Findings, InputError, Place
from pnp.core.options import Options
from pnp.core.units import Size
from pnp.faces.painter import Painter
from pnp.manifest.game import Reference
from pnp.manifest.measures import paper_size
from pnp.rulebook import messages, source_of
from pnp.rulebook.book import Book, DrawnPicture
from pnp.rulebook.book_fonts import BookFonts
from pnp.rulebook.layout.pages import aid_fits
from pnp.rulebook.page_grid import PADDING, PageGrid
from pnp.rulebook.pictures import PictureDrawer, rooms
from pnp.rulebook.source.inlines import marked, picture_at
from pnp.rulebook.source.manuscript import Manuscript, Picture, Words, words_in
from pnp.rulebook.source.parser import manuscript_of
from pnp.rulebook.source.punctuation import tidied
from pnp.rulebook.theme import theme_of

_PHONE = Size(125, 230)
"""The page that a web page's diagrams are drawn for."""


def read_book(painter: Painter, options: Options) -> Book | None:
    """The rulebook in the painter's language, if any. Raises InputError with every fault."""
    game, lang = painter.game, painter.lang
    if not (path := source_of(game, lang)):
        return None
    findings, theme = Findings(), None
    manuscript, faults = manuscript_of(game, lang, path)
    findings.add(*faults)
    with findings.collect():
        theme = theme_of(game)
    if not manuscript:
        raise InputError(*findings)
    is_web = options.format == "html"
    is_booklet = options.booklet and not is_web
    grid = PageGrid.of(_PHONE if is_web else paper_size(options.paper), is_booklet)
    drawer = PictureDrawer(painter)
    drawings = dict(_drawings(manuscript, grid, drawer, findings))
    if not theme:
        raise InputError(*findings)

    def art(file: Reference | None) -> DrawnPicture | None:
        if file:
            with findings.collect(file.place):
                return drawer.drawing(picture_at(file.name, file.place), grid.frame.size)
        return None

    book = Book(
        game=game,
        lang=lang,
        title=Words(tidied(game.title[lang]), game.place("title")),
        credits=Words(tidied(game.credits[lang]), game.place("credits")),
        manuscript=manuscript,
        drawings=drawings,
        cover=art(theme.cover),
        ornament=art(theme.ornament),
        sign=drawer.sign(theme.colours.ruling),
        theme=theme,
        fonts=BookFonts(game.folder, theme, findings),
        grid=grid,
        is_low_ink=options.ink == "low",
        is_booklet=is_booklet,
    )
    if not is_web:  # A browser has fonts of its own to fall back on.
        findings.add(*_lettering_faults(book))
    findings.raise_errors()
    if not is_web:
        findings.add(*_aid_faults(book))
    painter.preflight.note([*findings, *findings.notes])
    return book


def _drawings(
    manuscript: Manuscript, grid: PageGrid, drawer: PictureDrawer, findings: Findings
) -> Iterator[tuple[Picture, DrawnPicture]]:
    faults = Findings()
    on_cover = rooms(manuscript.cover, grid.frame.width - 2 * PADDING, grid)
    for picture, room in (*on_cover, *rooms(manuscript.body + manuscript.aid, grid.column, grid)):
        with faults.collect(picture.place):
            yield picture, drawer.drawing(picture, room)
    findings.add(*_once_a_line(faults))


def _once_a_line(faults: Findings) -> Iterable[Diagnostic]:
    """A row of pictures that all name the same wrong component is one mistake."""
    first: dict[object, Diagnostic] = {}
    for fault in faults:
        line = fault.place and (fault.place.file, fault.place.line)
        first.setdefault((fault.message, line), fault)
    return first.values()


def _lettering_faults(book: Book) -> Iterator[Diagnostic]:
    keys = "rules", "page", "notes", "sections"
    labels = [Words(book.label(key), book.game.place("labels", key)) for key in keys]
    large = [book.title, *words_in(each for each in book.manuscript.headings if each.level < 3)]
    reported: set[str] = set()
    for words in (*book.words, *labels):
        face = book.fonts.face_of(words, "heading" if words in large else "body")
        lacking = [each for each in face.lacks(words.text) if each not in reported]
        for fault in face.faults("".join(lacking) or words.text):
            if lacking or (fault.severity == "note" and fault.code not in reported):
                reported.update([fault.code, *lacking])
                yield fault.at(marked(words.place, "".join(lacking[:1])))


def _aid_faults(book: Book) -> Iterator[Diagnostic]:
    if not aid_fits(book):
        width, height = map(round, book.grid.page)
        place = Place(book.manuscript.path)
        yield messages.finding("long-player-aid", place, width=width, height=height)

"""A Book as pages: the cover, the rules at the size that fills their pages best, and the aid."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from pnp.rulebook.book import Book
from pnp.rulebook.layout.block_layout import page_strips
from pnp.rulebook.layout.cover import cover_blocks, cover_marks
from pnp.rulebook.layout.page_elements import Group, Marks, mirrored, rule
from pnp.rulebook.layout.pagination import Pagination, page_marks, paginate
from pnp.rulebook.layout.setter import BookSetter, TextFormat
from pnp.rulebook.layout.strips import joined
from pnp.rulebook.page_grid import SMALLEST_TYPE
from pnp.rulebook.source.manuscript import Blocks, NewPage, Sections, every_block, words_in

_LEAST_ZOOM, _MOST_ZOOM = 0.88, 1.12
_NUDGES = (-0.02, 0.02, -0.01, 0.01)
_MOST_SETTINGS = 9
_LARGEST_AID = 1.25
_LEAST_FITTED = 0.8
_GROWTH = 1.45
"""A book's length goes roughly as this power of its size of type."""
_GOOD_PAGE = 16
"""A book whose pages cost no more than this each is not set again."""
_FULL, _USUAL_FILL = 0.8, 0.93
_TWO_COLUMN_AID = 120
"""On a page of one column that is this wide, a long aid may have two."""
_ZOOM_COST, _BLANK_COST = 2500, 200
_NOTE_LINES = 8
_ROOM_FOR_NOTES = 0.68


class _Setting(NamedTuple):
    setter: BookSetter
    pagination: Pagination


def typeset(book: Book) -> list[Marks]:
    """Every page. A booklet gets pages for notes before its aid, up to a multiple of four."""
    setter = BookSetter(book)
    on_cover, left_over = cover_blocks(setter)
    *parts, blocks = _parts(left_over + book.manuscript.body)
    fitted = [_fitted_part(setter, part) for part in parts]
    aid = _fitted_aid(book, {})
    body = _fitted_body(setter, blocks, 1 + _length([*fitted, aid]))
    folios: dict[str, int] = {}
    for _ in range(4):  # The length of a page number can move a heading to another page.
        blanks = _blanks(book, 1 + _length([*fitted, body, aid]))
        first_aid = 2 + _length([*fitted, body]) + blanks
        found = _folios([*fitted, body], 2) | _folios([aid], first_aid)
        if found == folios:
            break
        folios = found
        fitted = [
            _fitted_part(replace(setter, folios=folios), part) if _cites_pages(part) else setting
            for part, setting in zip(parts, fitted, strict=True)
        ]
        if _cites_pages(blocks):
            body = _set(replace(body.setter, folios=folios), blocks)
        if _cites_pages(book.manuscript.aid):
            aid = _fitted_aid(book, folios)
    pages = [page for setting in fitted for page in _pages(setting)]
    pages += [*_with_notes(body, setter), *[_notes(setter, 0)] * blanks, *_pages(aid)]
    whole = [
        cover_marks(replace(setter, folios=folios), on_cover),
        *((*page, *_footer(setter, number)) for number, page in enumerate(pages, 2)),
    ]
    if book.is_rtl:
        return [(Group(book.grid.page.width, 0, tuple(map(mirrored, page))),) for page in whole]
    return whole


def _parts(blocks: Blocks) -> list[Blocks]:
    """Cut at each `new_page(fit=true)`."""
    cuts = [n for n, block in enumerate(blocks) if isinstance(block, NewPage) and block.fits]
    return [blocks[start + 1 : end] for start, end in pairwise([-1, *cuts, len(blocks)])]


def _length(settings: list[_Setting]) -> int:
    return sum(len(setting.pagination.pages) for setting in settings)


def _folios(settings: list[_Setting], first: int) -> dict[str, int]:
    folios: dict[str, int] = {}
    for _, pagination in settings:
        folios |= {anchor: first + page for anchor, page in pagination.anchors.items()}
        first += len(pagination.pages)
    return folios


def _set(setter: BookSetter, blocks: Blocks, *, hurries: bool = False) -> _Setting:
    strips, height = page_strips(setter, blocks), setter.book.grid.frame.height
    return _Setting(setter, paginate(strips, height, hurries=hurries))


def _pages(setting: _Setting) -> list[Marks]:
    setter, pagination = setting
    return [page_marks(pagination.strips, bands, setter.book.grid) for bands in pagination.pages]


def _with_notes(setting: _Setting, setter: BookSetter) -> list[Marks]:
    """Where no size of type fills the last page, the rest of it is ruled for notes."""
    pages, pagination, grid = _pages(setting), setting.pagination, setter.book.grid
    if pages and (fill := pagination.fills[-1]) < _ROOM_FOR_NOTES:
        used = fill * grid.frame.height
        tight = replace(grid, frame=grid.frame._replace(height=used))
        pages[-1] = page_marks(pagination.strips, pagination.pages[-1], tight)
        pages[-1] += _notes(setter, used + 2.5 * setter.em)
    return pages


def _blanks(book: Book, pages: int) -> int:
    return -pages % 4 if book.is_booklet else 0


def _cites_pages(blocks: Blocks) -> bool:
    has_links = any(words.link.startswith("#") for words in words_in(blocks))
    return has_links or any(isinstance(block, Sections) for block in every_block(blocks))


def _fitted_body(setter: BookSetter, blocks: Blocks, other_pages: int) -> _Setting:
    def cost(setting: _Setting) -> float:
        pages = len(setting.pagination.pages)
        blanks = _blanks(setter.book, other_pages + pages)
        strain = _ZOOM_COST * (setting.setter.zoom - 1) ** 2
        return setting.pagination.cost + strain + _BLANK_COST * blanks

    best = _set(setter, blocks)
    hopes, tried = _zooms(setter.book, sum(best.pagination.fills), other_pages), {1.0}
    while len(tried) < _MOST_SETTINGS and not (
        cost(best) <= _GOOD_PAGE * len(best.pagination.pages) and _is_full(best)
    ):
        near = [] if _is_full(best) else [best.setter.zoom + nudge for nudge in _NUDGES]
        zooms = (round(min(max(zoom, _LEAST_ZOOM), _MOST_ZOOM), 2) for zoom in hopes + near)
        if not (zoom := next((zoom for zoom in zooms if zoom not in tried), None)):
            break
        tried.add(zoom)
        best = min(best, _set(replace(setter, zoom=zoom), blocks), key=cost)
    return best


def _is_full(setting: _Setting) -> bool:
    return min(setting.pagination.fills, default=1) > _FULL


def _zooms(book: Book, length: float, other_pages: int) -> list[float]:
    """Sizes at which text `length` pages long should fill whole pages, the likeliest first."""
    counts = range(1, math.ceil(length) + 9)
    whole = (count for count in counts if not _blanks(book, other_pages + count))
    zooms = ((count * _USUAL_FILL / (length or 1)) ** (1 / _GROWTH) for count in whole)
    nearest, other = sorted(zooms, key=lambda zoom: abs(zoom - 1))[:2]
    # Pictures don't shrink with the type, so saving a page may take more than that.
    return [nearest, other, 0.95, _LEAST_ZOOM + (0.01 if book.is_booklet else 0.04)]


def aid_fits(book: Book) -> bool:
    """Whether the player aid can be got onto one page."""
    return len(_aid(book, SMALLEST_TYPE / book.grid.type_size, {}).pagination.pages) <= 1


def _aid(book: Book, zoom: float, folios: dict[str, int]) -> _Setting:
    aid, grid = book.manuscript.aid, book.grid
    setting = _set(BookSetter(book, zoom, folios), aid, hurries=True)
    if _length([setting]) > 1 and grid.columns == 1 and grid.frame.width >= _TWO_COLUMN_AID:
        return _aid(replace(book, grid=replace(grid, columns=2, gutter=5)), zoom, folios)
    return setting


def _fitted_aid(book: Book, folios: dict[str, int]) -> _Setting:
    """The player aid in the largest type that keeps it on one page, else in the smallest."""
    low = SMALLEST_TYPE / book.grid.type_size
    best = _largest(lambda zoom: _aid(book, zoom, folios), low, _LARGEST_AID, 1)
    return best or _aid(book, low, folios)


def _fitted_part(setter: BookSetter, blocks: Blocks) -> _Setting:
    """On as few pages as small type allows, in the largest type that takes no more."""

    def set_at(zoom: float) -> _Setting:
        return _set(replace(setter, zoom=zoom), blocks, hurries=True)

    smallest = set_at(_LEAST_FITTED)
    return _largest(set_at, _LEAST_FITTED, _MOST_ZOOM, len(smallest.pagination.pages)) or smallest


def _largest(
    set_at: Callable[[float], _Setting], low: float, high: float, pages: int
) -> _Setting | None:
    """The setting within so many pages whose zoom is nearest to `high`."""
    best = None
    for _ in range(5):
        setting = set_at(zoom := (low + high) / 2)
        if len(setting.pagination.pages) <= pages:
            best, low = setting, zoom
        else:
            high = zoom
    return best


def _notes(setter: BookSetter, top: float) -> Marks:
    book, frame = setter.book, setter.book.grid.frame
    look = TextFormat(1.65, "heading", setter.colours.main)
    title = joined(setter.text((replace(book.title, text=book.label("notes")),), frame.width, look))
    heights = range(math.ceil(title.height) + _NOTE_LINES, int(frame.height - top), _NOTE_LINES)
    lines = (rule(0, y, frame.width, setter.hairline, 0.15) for y in heights)
    return (Group(frame.x, frame.y + top, (*title.marks, *lines)),)


def _footer(setter: BookSetter, number: int) -> Marks:
    """The page's number at its outer corner, and the book's name beside it."""
    book, frame = setter.book, setter.book.grid.frame
    radius, y = 2.7, frame.bottom + 5.2
    is_right = number % 2 == 1
    x = frame.right - radius if is_right else frame.x + radius
    words = filter(None, [book.title.text, book.changes.text, book.label("rules")])
    name = (replace(book.title, text=" · ".join(words)),)
    look = TextFormat(0, colour=setter.colours.main, align="right" if is_right else "left")
    line = setter.text(name, frame.width - 15, look)[0]
    name_marks = Group(frame.x + 7.5, y - line.height / 2, line.marks)
    return *setter.disc(str(number), x, y, radius, 2.9), name_marks

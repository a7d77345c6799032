"""Setting the two lists that a book makes for itself: of its pieces, and of its chapters."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.core.units import Box
from pnp.rulebook.layout.page_elements import Group, Link, Mark, Rectangle, rule
from pnp.rulebook.layout.setter import CAPTION, BookSetter, TextFormat
from pnp.rulebook.layout.strips import BETWEEN_ROWS, NEVER, Strip, joined
from pnp.rulebook.source.manuscript import Content, Contents, Entry, Heading, Words, plain

_CELL_WIDTH = 27
_PICTURE_HEIGHT = 18
_GAP = 2.5
_INSET = 2
_LONG = 1.8
"""A piece this many times as wide as it is high gets more than one cell."""


class _Group(NamedTuple):
    """The part of a component that stands in one row of the list."""

    title: Content
    rows: list[list[Entry]]
    cells: int


def contents_strips(setter: BookSetter, contents: Contents, width: float) -> list[Strip]:
    across = max(round(width / (_CELL_WIDTH * min(setter.zoom, 1) * _fineness(setter))), 2)
    rows_of_groups: list[list[_Group]] = []
    for title, entries in contents.groups:
        group = _group(setter, title, entries, across)
        roomy = (s for s in rows_of_groups if sum(t.cells for t in s) + group.cells <= across)
        if row := next((s for s in roomy if len(s[0].rows) == len(group.rows) == 1), None):
            row.append(group)
        else:
            rows_of_groups.append([group])
    strips = [_row(setter, row, width) for row in rows_of_groups]
    return [replace(strips[0], penalty=0), *strips[1:]] if strips else []


def _fineness(setter: BookSetter) -> float:
    """The size of the type against that of an A4 page."""
    return setter.book.grid.type_size / 3.53


def _span(setter: BookSetter, entry: Entry) -> int:
    is_long = setter.book.drawings[entry.pictures[0]].aspect > _LONG
    return len(entry.pictures) + 1 if is_long else 1


def _group(setter: BookSetter, title: Content, entries: Sequence[Entry], across: int) -> _Group:
    span = _span(setter, entries[0])
    count = math.ceil(len(entries) / max(across // span, 1))
    length = math.ceil(len(entries) / count)
    rows = [list(entries[start : start + length]) for start in range(0, len(entries), length)]
    return _Group(title, rows, min(length * span, across))


def _row(setter: BookSetter, groups: Sequence[_Group], width: float) -> Strip:
    unit = (width + _GAP) / sum(group.cells for group in groups)
    widths = [group.cells * unit - _GAP for group in groups]
    look = TextFormat(
        0.95, "heading", setter.colours.main, align="center", leading=1.15, is_display=True
    )
    titles = [
        joined(setter.text(group.title, wide - 2, look))
        for group, wide in zip(groups, widths, strict=True)
    ]
    top = max(title.height for title in titles) + 2 * _INSET
    bodies = [
        joined([_entries(setter, row, len(group.rows[0]), wide) for row in group.rows])
        for group, wide in zip(groups, widths, strict=True)
    ]
    height = top + max(body.height for body in bodies) + _INSET
    marks: list[Mark] = []
    for index, (title, body) in enumerate(zip(titles, bodies, strict=True)):
        x = sum(widths[:index]) + _GAP * index
        panel = Rectangle(Box(x, 0, widths[index], height), setter.solid(setter.colours.panel), 2)
        marks += (
            panel,
            Group(x + 1, (top - title.height) / 2, title.marks),
            Group(x, top, body.marks),
        )
    return Strip(height, tuple(marks), _GAP, BETWEEN_ROWS)


def _entries(setter: BookSetter, entries: Sequence[Entry], across: int, width: float) -> Strip:
    cell, first = (width - 2) / across, entries[0].pictures
    aspect = setter.book.drawings[first[0]].aspect
    # The players' copies of a token overlap, so that they read as one kind.
    step = 1.03 if aspect > _LONG else 0.62
    spread = aspect * (1 + step * (len(first) - 1))
    is_oblong = not 0.8 < aspect < _LONG
    tallest = _PICTURE_HEIGHT * setter.zoom * _fineness(setter) * (1.35 if is_oblong else 1)
    height = tall = min(tallest, max(cell - 3.5, 1) / spread)
    marks: list[Mark] = []
    for index, entry in enumerate(entries):
        x = 1 + (index + (across - len(entries)) / 2) * cell
        left = x + (cell - tall * spread) / 2
        for number, picture in reversed(list(enumerate(entry.pictures))):
            box = Box(left + number * step * tall * aspect, 0, tall * aspect, tall)
            marks.append(setter.shown(picture, box))
        caption = joined(setter.text(entry.caption, cell - 1, CAPTION))
        marks.append(Group(x + 0.5, tall + 1, caption.marks))
        height = max(height, tall + 1 + caption.height)
    return Strip(height, tuple(marks), _GAP)


def sections_strips(setter: BookSetter, width: float) -> list[Strip]:
    """The chapters and their pages, in two columns where there is room."""
    chapters, gutter = setter.book.manuscript.chapters, 10
    columns = 2 if width > 100 and len(chapters) > 3 else 1
    column, length = (width - gutter * (columns - 1)) / columns, math.ceil(len(chapters) / columns)
    strips = []
    for row in range(length):
        entries = [_chapter(setter, chapter, column) for chapter in chapters[row::length]]
        marks = tuple(Group(n * (column + gutter), 0, e.marks) for n, e in enumerate(entries))
        # Two columns that ran on to another page would be out of order.
        is_tied = columns == 2 or row in (1, length - 1)
        penalty = (NEVER if is_tied else BETWEEN_ROWS) if row else 0
        strips.append(Strip(max(entry.height for entry in entries), marks, penalty=penalty))
    return strips


def _chapter(setter: BookSetter, chapter: Heading, width: float) -> Strip:
    em = setter.em
    title = (Words(plain(chapter.content), chapter.place),)
    folio = (Words(str(setter.folios.get(chapter.anchor, 0)), chapter.place),)
    name = joined(setter.text(title, width - 2.5 * em, TextFormat(leading=1.2, is_display=True)))
    look = TextFormat(1, "heading", setter.colours.main, align="right", leading=1.2)
    number = joined(setter.text(folio, width, look))
    height = name.height + 0.6 * em
    marks = (
        Group(0, 0.3 * em, name.marks),
        Group(0, height - 0.3 * em - number.height, number.marks),
        rule(0, height, width, setter.hairline, 0.15),
        Link(Box(0, 0, width, height), f"#{chapter.anchor}"),
    )
    return Strip(height, marks)

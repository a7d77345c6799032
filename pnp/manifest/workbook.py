"""The rows of one sheet of an XLSX or ODS file, as the spreadsheet shows them."""

import datetime
import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum
from xlfmt import format_value

from pnp.core.diagnostics import Diagnostic, Findings, InputError, Place, some, suggestion
from pnp.core.files import WORKBOOK_SUFFIXES
from pnp.manifest import messages
from pnp.manifest.cell_notes import CellNote, cell_notes, counts_from_1904
from pnp.manifest.folder import MEGABYTE, read_bytes
from pnp.manifest.limits import MOST_ROWS, MOST_TABLE_BYTES
from pnp.manifest.scalars import Numeral, emphasised

_LONGEST_FORMAT = 255
_AROUND_TEXT = re.compile(r'[^;]*(["\\].*@|@.*["\\])[^;]*')
_FOREIGN_MONTH = re.compile(r"\[\$-(?!en|x-sys|F[48]00|\w*09\]).*(mmm|ddd)", re.IGNORECASE)
"""The names of months and days are known in English alone."""
_BROKEN = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    etree.XMLSyntaxError,
    EOFError,
    LookupError,
    RuntimeError,
    ValueError,
)


Notes = dict[str, list[CellNote]]


@contextmanager
def _opened(path: Path) -> Iterator[tuple[CalamineWorkbook, Notes, bool]]:
    """The workbook, the notes on its cells, and whether its dates count from 1904."""
    content = read_bytes(path, MOST_TABLE_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_TABLE_BYTES:
                limit = MOST_TABLE_BYTES // MEGABYTE
                raise messages.error("over-limit.file", Place(path), limit=limit)
            notes, from_1904 = cell_notes(archive, path), counts_from_1904(archive)
        yield CalamineWorkbook.from_filelike(io.BytesIO(content)), notes, from_1904
    except _BROKEN:
        raise messages.error("bad-table", Place(path)) from None


def sheets_in(path: Path) -> list[str]:
    """The sheets that there are to choose from. Anything but a sound workbook has none."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        with suppress(InputError), _opened(path) as (workbook, notes, _):
            return _filled(workbook, notes)
    return []


def read_workbook(
    path: Path, wanted: str | None, findings: Findings
) -> tuple[str, list[list[str]]]:
    """The name and rows of the sheet `wanted`, or of the only one that holds anything."""
    with _opened(path) as (workbook, notes, from_1904):
        name = _chosen(workbook, wanted, notes, path)
        cells = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = [[_as_text(cell) for cell in row] for row in cells[:MOST_ROWS]]
    unfollowed: dict[str, Diagnostic] = {}
    for note in notes[name]:
        place = Place(path, note.row, note.column, sheet=name)
        if not note.has_result:
            raise messages.error("bad-table.formula", place)
        if note.number is not None or note.shown or _AROUND_TEXT.fullmatch(note.code):
            plain = rows[note.row - 1][note.column - 1]
            if (shown := _shown(note, plain, from_1904)) is None:
                fault = messages.finding("table-guess.format", place, code=note.code, text=plain)
                unfollowed.setdefault(note.code, fault)
                shown = plain
            if shown and note.number is not None and math.isfinite(note.number):
                shown = Numeral(shown, note.number)
            rows[note.row - 1][note.column - 1] = shown
        elif note.stretches:
            row = rows[note.row - 1]
            row[note.column - 1] = emphasised(row[note.column - 1], note.stretches)
    findings.add(*unfollowed.values())
    if hidden := dict.fromkeys(note.row for note in notes[name] if note.is_hidden):
        findings.add(messages.finding("hidden-rows", file=path.name, rows=some(hidden)))
    _fill_merged(rows, notes[name])
    return name, rows


def _shown(note: CellNote, plain: str, from_1904: bool) -> str | None:
    """The cell as its spreadsheet shows it, or None if its format can't be followed."""
    if note.shown:
        return note.shown
    if note.code.lower() in ("", "general", "@") and not (note.number or 0) % 1:
        return plain
    if _FOREIGN_MONTH.match(note.code) or len(note.code) > _LONGEST_FORMAT:
        return None
    value = plain if note.number is None else note.number
    try:
        text = str(format_value(value, note.code or "General", date1904=from_1904))
    except (ArithmeticError, ValueError):
        return None
    return None if text.startswith("###") else re.sub(" +", " ", text).strip()


def _fill_merged(rows: list[list[str]], notes: list[CellNote]) -> None:
    """A cell merged down several rows belongs to each of them that holds anything else."""
    is_used = [any(row) for row in rows]
    covered: dict[int, int] = {}
    for row, column, _, height, *_ in notes:
        if height > 1 and row > covered.get(column, 0):
            covered[column] = bottom = min(row + height - 1, len(rows))
            for index in filter(is_used.__getitem__, range(row, bottom)):
                rows[index][column - 1] = rows[row - 1][column - 1]


def _filled(workbook: CalamineWorkbook, notes: Notes) -> list[str]:
    return [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and notes.get(sheet.name)
    ]


def _chosen(workbook: CalamineWorkbook, wanted: str | None, notes: Notes, path: Path) -> str:
    names = workbook.sheet_names
    if wanted is not None:
        for name in names:
            if name.strip().casefold() == wanted.strip().casefold():
                return name
        hint = suggestion(wanted, names)
        raise messages.error("unknown-value", key="sheet", value=wanted, suggestion=hint)
    filled = _filled(workbook, notes)
    if len(filled) > 1:
        raise messages.error("ambiguous-table.sheet", Place(path), sheets=filled)
    return (filled or names)[0]


def _as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return format(cell, ".15g")
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return str(cell)

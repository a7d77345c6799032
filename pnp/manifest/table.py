"""A table as people really save it, reduced to its headings and rows."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.core.diagnostics import Findings, Place, suggestion
from pnp.core.files import PICTURE_NAME, TABLE_SUFFIXES, TEXT_SUFFIXES
from pnp.manifest import messages
from pnp.manifest.delimited import read_delimited
from pnp.manifest.field_names import field_key, is_name
from pnp.manifest.scalars import Emphasised, Numeral, emphasised, number_or_text
from pnp.manifest.schema import TableEntry
from pnp.manifest.workbook import read_workbook

COUNT_HEADINGS = ("count", "qty", "quantity", "copies", "quantità", "qtà", "copie")


@dataclass(frozen=True)
class DataTable:
    path: Path
    sheet: str | None
    columns: dict[str, int]
    """Each heading, and its column's number."""
    rows: dict[int, dict[str, str]]
    """The cells by heading, under the number that a spreadsheet gives the row."""

    def place(self, row: int | None, heading: str | None = None) -> Place:
        return Place(self.path, row, self.columns.get(heading or ""), sheet=self.sheet)

    def headings_like(self, *names: str) -> list[str]:
        """The headings that are one of `names`, whatever their case, accents and spacing."""
        keys = {field_key(name) for name in names}
        return [heading for heading in self.columns if field_key(heading) in keys]

    def heading(self, name: str) -> str:
        for heading in self.headings_like(name):
            return heading
        hint = suggestion(name, self.columns)
        raise messages.error("unknown-column", name=name, file=self.path.name, suggestion=hint)


def read_table(path: Path, entry: TableEntry, findings: Findings) -> DataTable:
    sheet, raw = _read_rows(path, entry, findings)
    rows = {number: [_tidy(cell) for cell in row] for number, row in enumerate(raw, 1)}
    rows = {number: row for number, row in rows.items() if any(row)}
    start = Place(path, sheet=sheet)
    top = entry.header or (0 if entry.columns else _header_row(rows, start, findings))
    headings = entry.columns or rows.get(top, [])
    body = {number: row for number, row in rows.items() if number > top and row != headings}
    if not body or not headings:
        raise messages.error("bad-table.empty", start)
    if not entry.columns:
        _check_headings(headings, body, Place(path, top, sheet=sheet), findings)
    columns = {heading: number for number, heading in enumerate(headings, 1) if heading}
    cells = {
        number: {
            name: row[column - 1] if column <= len(row) else "" for name, column in columns.items()
        }
        for number, row in body.items()
    }
    named = {number: row for number, row in cells.items() if any(row.values())}
    return DataTable(path, sheet, columns, named)


def _read_rows(
    path: Path, entry: TableEntry, findings: Findings
) -> tuple[str | None, list[list[str]]]:
    if path.suffix.lower() in TEXT_SUFFIXES:
        return None, read_delimited(path, entry.separator, entry.encoding)
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise messages.error("bad-table", Place(path))
    return read_workbook(path, entry.sheet, findings)


def _tidy(cell: str) -> str:
    if isinstance(cell, Numeral):
        return cell
    text = _mended(cell.strip().strip("\u200b\ufeff"))
    if not isinstance(cell, Emphasised):
        return text
    parts = [part._replace(text=_mended(part.text)) for part in cell.stretches]
    parts[0] = parts[0]._replace(text=parts[0].text.lstrip())
    parts[-1] = parts[-1]._replace(text=parts[-1].text.rstrip())
    return emphasised(text, parts)


def _mended(text: str) -> str:
    # Office writes a soft line break as a vertical tab.
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\v", "\n")
    # In art\night.png the backslash belongs to the path.
    return text if "\\n" not in text or PICTURE_NAME.fullmatch(text) else text.replace("\\n", "\n")


def _filled(row: Iterable[str]) -> int:
    return sum(map(bool, row))


def _has_headings(row: list[str]) -> bool:
    return any(is_name(cell) or cell.casefold() in ("id", *COUNT_HEADINGS) for cell in row)


def _header_row(rows: dict[int, list[str]], start: Place, findings: Findings) -> int:
    """The first row, unless it opens a title: narrow rows above the real headings."""
    numbers = list(rows)[:10]
    top = numbers[0] if numbers else 0
    for index, number in enumerate(numbers[1:-1], 1):
        above = [rows[earlier] for earlier in numbers[:index]]
        if max(map(_filled, above)) >= _filled(rows[number]):
            continue
        if number - 1 not in rows:
            top = number
        elif all(_filled(row) == 1 and row[0] for row in above) or _has_headings(rows[number]):
            top = number
            findings.add(messages.finding("table-guess", replace(start, line=top), row=top))
        break
    if any(not isinstance(number_or_text(cell), str) for cell in rows.get(top, [])):
        raise messages.error("ambiguous-table.header", replace(start, line=top), row=top)
    return top


def _check_headings(
    headings: list[str], body: dict[int, list[str]], top: Place, findings: Findings
) -> None:
    def at(row: int | None, column: int) -> Place:
        return Place(top.file, row, column + 1, sheet=top.sheet)

    keys = [field_key(heading) for heading in headings]
    for column, key in enumerate(keys):
        if key and key in keys[:column]:
            place = at(top.line, column)
            raise messages.error("ambiguous-table.twice", place, name=headings[column])
        used = (number for number, row in body.items() if any(row[column : column + 1]))
        if not key and (first := next(used, None)):
            findings.add(messages.finding("table-guess.unnamed", at(first, column)))
    for number, row in body.items():
        if any(row[len(headings) :]):
            findings.add(messages.finding("bad-table.ragged", at(number, len(headings))))

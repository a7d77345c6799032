"""What a workbook's XML tells and its reader doesn't: formats, merges, hidden rows, formulas.

Walking the XML first also refuses a sheet too large to be read, before it is.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from lxml import etree

from pnp.core.diagnostics import Place
from pnp.manifest import messages
from pnp.manifest.emphasis import OdsEmphasis, XlsxEmphasis
from pnp.manifest.limits import MOST_CELLS, MOST_ROWS
from pnp.manifest.scalars import Stretch

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_BUILT_IN_FORMATS = {
    str(first + offset): code
    for first, codes in {
        1: "0|0.00|#,##0|#,##0.00",
        # 14 and 22 follow the reader's own country, which the file doesn't tell.
        9: "0%|0.00%|0.00E+00|# ?/?|# ??/??|yyyy-mm-dd|d-mmm-yy|d-mmm|mmm-yy|h:mm AM/PM",
        19: "h:mm:ss AM/PM|h:mm|h:mm:ss|yyyy-mm-dd h:mm",
        37: "#,##0;(#,##0)|#,##0;(#,##0)|#,##0.00;(#,##0.00)|#,##0.00;(#,##0.00)",
        45: "mm:ss|[h]:mm:ss|mm:ss.0|##0.0E+0",
    }.items()
    for offset, code in enumerate(codes.split("|"))
}
_STYLED_COLUMNS = 16_384
_RANGE = re.compile(r"([A-Z]{1,3})([0-9]+):[A-Z]+([0-9]+)")


class CellNote(NamedTuple):
    row: int
    column: int
    has_result: bool
    """False where a formula has failed, or was saved without its result."""
    height: int = 1
    """How many rows it is merged over."""
    is_hidden: bool = False
    number: float | None = None
    code: str = ""
    """Its number format, in XLSX."""
    shown: str = ""
    """Its number as text, in ODS."""
    stretches: tuple[Stretch, ...] = ()
    """Its text, if any of that is bold or italic."""


def cell_notes(archive: ZipFile, path: Path) -> dict[str, list[CellNote]]:
    """For each sheet, a note on every cell that holds something."""
    sheets = _ods_sheets if "content.xml" in archive.namelist() else _xlsx_sheets
    notes: dict[str, list[CellNote]] = {}
    for name, cells in sheets(archive):
        notes[name] = []
        widest = 0
        for cell in cells:
            widest = max(widest, cell.column)
            place = Place(path, cell.row, cell.column, sheet=name)
            if cell.row > MOST_ROWS:
                raise messages.error("over-limit.rows", place, limit=MOST_ROWS)
            if cell.row * widest > MOST_CELLS:
                raise messages.error("over-limit.cells", place, limit=MOST_CELLS)
            notes[name].append(cell)
    return notes


def counts_from_1904(archive: ZipFile) -> bool:
    """Whether its dates do, as those of old Macs did."""
    name = "xl/workbook.xml"
    settings = _xml(archive, name).iterfind("{*}workbookPr") if name in archive.namelist() else ()
    return any(each.get("date1904") in ("1", "true") for each in settings)


def _xml(archive: ZipFile, name: str) -> etree._Element:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))


def _xlsx_sheets(archive: ZipFile) -> Iterator[tuple[str, Iterator[CellNote]]]:
    relations = _xml(archive, "xl/_rels/workbook.xml.rels")
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    styles, strings = (
        _xml(archive, name) if name in archive.namelist() else None
        for name in ("xl/styles.xml", "xl/sharedStrings.xml")
    )
    formats, emphasis = _number_formats(styles), XlsxEmphasis(styles, strings)
    for sheet in _xml(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        relation = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        member = "xl/" + targets[relation].removeprefix("/").removeprefix("xl/")
        yield sheet.get("name", ""), _xlsx_cells(_xml(archive, member), formats, emphasis)


def _number_formats(styles: etree._Element | None) -> list[str]:
    if styles is None:
        return []
    codes = _BUILT_IN_FORMATS | {
        own.get("numFmtId", ""): own.get("formatCode", "") for own in styles.iter("{*}numFmt")
    }
    return [codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/*")]


def _xlsx_cells(
    sheet: etree._Element, formats: list[str], emphasis: XlsxEmphasis
) -> Iterator[CellNote]:
    ranges = (_RANGE.fullmatch(merge.get("ref", "")) for merge in sheet.iterfind("{*}mergeCells/*"))
    bottoms = {(int(span[2]), _column_number(span[1])): int(span[3]) for span in ranges if span}
    row = 0
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 1)), 0
        is_hidden = line.get("hidden") in ("1", "true")
        for cell in line:
            letters = cell.get("r", "").rstrip("0123456789")
            column = _column_number(letters) if letters else column + 1
            kind, value = cell.get("t", "n"), cell.findtext("{*}v")
            style, height = int(cell.get("s", 0)), bottoms.get((row, column), row) - row + 1
            if kind == "e" or (kind != "str" and not value and cell.find("{*}f") is not None):
                yield CellNote(row, column, False)
            elif value or kind == "inlineStr":
                number = float(value) if kind == "n" and value else None
                code = "".join(formats[style : style + 1])
                runs = emphasis.of(cell)
                yield CellNote(row, column, True, height, is_hidden, number, code, stretches=runs)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_sheets(archive: ZipFile) -> Iterator[tuple[str, Iterator[CellNote]]]:
    emphasis = OdsEmphasis(content := _xml(archive, "content.xml"))
    for sheet in content.iter(f"{_TABLE}table"):
        yield sheet.get(f"{_TABLE}name", ""), _ods_cells(sheet, emphasis)


def _ods_cells(sheet: etree._Element, emphasis: OdsEmphasis) -> Iterator[CellNote]:
    column_styles: list[str | None] = []
    for heading in sheet.iter(f"{_TABLE}table-column"):
        room = _STYLED_COLUMNS - len(column_styles)
        repeats = min(int(heading.get(f"{_TABLE}number-columns-repeated", 1)), room)
        column_styles += [heading.get(f"{_TABLE}default-cell-style-name")] * repeats
    top = 1
    for line in sheet.iter(f"{_TABLE}table-row"):
        rows, left = int(line.get(f"{_TABLE}number-rows-repeated", 1)), 1
        for cell in line:
            columns = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            kind = cell.get(f"{_OFFICE}value-type")
            text = "".join(part for line in cell.iterfind("{*}p") for part in line.itertext())
            if kind or text or cell.get(f"{_TABLE}formula"):
                is_sound = bool(kind or text) and "error" not in cell.attrib.values()
                height = int(cell.get(f"{_TABLE}number-rows-spanned", 1))
                is_hidden = line.get(f"{_TABLE}visibility", "visible") != "visible"
                number = float(value) if (value := cell.get(f"{_OFFICE}value")) else None
                shown = "" if kind in ("string", None) else text
                usual = column_styles[left - 1] if left <= len(column_styles) else None
                runs = () if shown else emphasis.of(cell, cell.get(f"{_TABLE}style-name") or usual)
                note = CellNote(top, left, is_sound, height, is_hidden, number, "", shown, runs)
                for row in range(top, top + rows):
                    for column in range(left, left + columns):
                        yield note._replace(row=row, column=column)
            left += columns
        top += rows

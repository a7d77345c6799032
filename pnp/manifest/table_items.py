"""A component's items, from the rows of its table."""

import re
from collections import Counter
from collections.abc import Iterator

from pnp.core.diagnostics import Findings, located
from pnp.core.files import PICTURE_NAME
from pnp.core.language import LANGUAGES
from pnp.manifest import messages
from pnp.manifest.comparisons import Comparison, passes
from pnp.manifest.document import Route
from pnp.manifest.field_names import distinct_id, field_key, is_name
from pnp.manifest.fields import FieldReader
from pnp.manifest.game import Item, Reference, Value
from pnp.manifest.scalars import Numeral, cell_value, number_or_text
from pnp.manifest.schema import TableEntry
from pnp.manifest.table import COUNT_HEADINGS, DataTable

_LIKE_A_COUNT = re.compile(
    r"(^|_)(count|qty|quantit[ya]|copies|copie|in_deck|nel_mazzo|how_many)(_|$)"
)
_WHOLE = re.compile(r"\+?([0-9]{1,15})([.,]0{1,2})?")
_FAILED = re.compile(r"#(DIV/0!|N/[AD]|[A-ZÄÖÜ¡¿]{3,12}[!?]|#{4,})|Err:5\d\d")
"""What spreadsheets show in place of a result, in several languages."""
_TOTAL = re.compile(r"(grand )?(total[ei]?s?|sum|somma):?", re.IGNORECASE)
_IN_LANGUAGE = re.compile(r"(.+?)[ _.(\[-]+([A-Za-z]{2,3}(?:-[A-Za-z]{2,4})?)[)\]]?")


def table_items(
    table: DataTable, entry: TableEntry, route: Route, reader: FieldReader, findings: Findings
) -> Iterator[Item]:
    """The items of the rows that `entry` keeps. Their faces are None unless they name their own."""
    with located(reader.document.place(*route, "count")):
        counted = _count_heading(table, entry.count, findings)
    with located(reader.document.place(*route, "where")):
        numbers = _kept_rows(table, entry)
    groups = _language_groups([name for name in table.columns if name != counted], reader.languages)
    with located(reader.document.place(*route, "id")):
        labelled = [table.heading(entry.id)] if entry.id else _label_headings(table, groups)
    faces = {side: table.headings_like(side) for side in ("front", "back")}
    seen: Counter[str] = Counter()
    usual_count = "0" if entry.count == "0" else "1"
    if numbers and _is_total([table.rows[number] for number in numbers], counted):
        findings.add(messages.finding("table-guess.total", table.place(numbers.pop())))
    if numbers and _is_units([table.rows[number] for number in numbers], labelled):
        findings.add(messages.finding("table-guess.units", table.place(numbers.pop(0))))
    for number in numbers:
        row, place = table.rows[number], table.place(number)
        label = next((row[heading] for heading in labelled if row[heading]), f"row-{number}")
        label = " ".join(label.split())[:60]
        whole = _WHOLE.fullmatch(_bare(row.get(counted, "")) or usual_count)
        if not whole:
            spot = table.place(number, counted)
            findings.add(messages.finding("bad-count", spot, text=row[counted]))
            continue
        for heading in [heading for heading, cell in row.items() if _FAILED.fullmatch(cell)]:
            spot = table.place(number, heading)
            findings.add(messages.finding("failed-formula", spot, text=row[heading]))
        fields: dict[str, Value] = {}
        for name, headings in groups.items():
            if list(headings) == [""]:
                fields[name] = cell_value(row[name])
            else:
                wordings = {lang: row[heading] for lang, heading in headings.items()}
                fields[name] = reader.wordings(wordings, str(table.path), name, label, place)
        front, back = (_own_face(table, number, headings) for headings in faces.values())
        id_ = distinct_id(label, seen)
        yield Item(id_, int(whole[1]), fields, front, back, place, table.place(number, counted))


def languages_in(table: DataTable) -> list[str]:
    """The languages that a table has, going by pairs of headings such as name_it and name_en."""
    stems: dict[str, list[str]] = {}
    for heading in table.columns:
        if split := _IN_LANGUAGE.fullmatch(heading):
            stems.setdefault(field_key(split[1]), []).append(split[2].lower())
    known = [codes for codes in stems.values() if len(codes) > 1 and set(LANGUAGES) & set(codes)]
    return list(dict.fromkeys(code for codes in known for code in codes))


def _count_heading(table: DataTable, chosen: str, findings: Findings) -> str:
    """Empty where each row is printed once."""
    if chosen:
        return "" if chosen in ("0", "1") else table.heading(chosen)
    headings = table.headings_like(*COUNT_HEADINGS)
    if len(headings) > 1:
        place = table.place(None, headings[1])
        raise messages.error("ambiguous-table.count", place, names=headings, first=headings[0])
    if headings:
        return headings[0]
    for name in table.columns:
        cells = (row[name] or "1" for row in table.rows.values())
        if _LIKE_A_COUNT.search(field_key(name)) and all(map(_WHOLE.fullmatch, cells)):
            findings.add(messages.finding("table-guess.count", table.place(None, name), name=name))
    return ""


def _bare(cell: str) -> str:
    """The cell without its number format."""
    return str(cell.number) if isinstance(cell, Numeral) else cell


def _kept_rows(table: DataTable, entry: TableEntry) -> list[int]:
    numbers = list(table.rows)
    for heading, tests in _tests(table, entry.where).items():
        numbers = [number for number in numbers if passes(table.rows[number][heading], tests)]
        if not numbers:
            wanted = [f"{test.sign}{test.value}".removeprefix("=") for test in tests]
            raise messages.error("bad-table.filtered", name=heading, wanted=wanted)
    return numbers


def _tests(
    table: DataTable, where: dict[str, list[str]] | list[str]
) -> dict[str, list[Comparison]]:
    """By heading, from `{cost: ">= 3", set: [core, promo]}` or from `cost >= 3`."""
    tests: dict[str, list[Comparison]] = {}
    for text in where if isinstance(where, list) else ():
        if not (test := Comparison.read(text)) or not test.field:
            raise messages.error("bad-comparison.form", text=text)
        tests.setdefault(table.heading(test.field.removeprefix("item.")), []).append(test)
    for name, wanted in where.items() if isinstance(where, dict) else ():
        heading = table.heading(name)
        cells = {row[heading] for row in table.rows.values()}
        for text in wanted:
            test = None if text in cells else Comparison.read(text)  # A cell may read `>3`.
            is_signed = test and not test.field
            sign, value = test[1:] if test and is_signed else ("=", text)
            tests.setdefault(heading, []).append(Comparison(heading, sign, value))
    return tests


def _is_total(rows: list[dict[str, str]], counted: str) -> bool:
    """Whether the last row is called a total, and adds up the counts or another column."""

    def adds_up(heading: str) -> bool:
        blank, fewest = ("1", 1) if heading == counted else ("", 2)
        *above, last = (_WHOLE.fullmatch(row[heading] or blank) for row in rows)
        terms = [int(whole[1]) for whole in above if whole]
        return last is not None and len(terms) >= fewest and 0 < sum(terms) == int(last[1])

    return any(map(_TOTAL.fullmatch, rows[-1].values())) and any(map(adds_up, rows[-1]))


def _is_units(rows: list[dict[str, str]], labelled: list[str]) -> bool:
    """Whether the first row has no name, and only words such as `mm` over columns of numbers."""
    filled = [heading for heading, cell in rows[0].items() if cell.strip("-–—")]

    def is_unit(heading: str) -> bool:
        top, *below = (number_or_text(row[heading]) for row in rows if row[heading])
        are_numbers = len(below) > 1 and not any(isinstance(cell, str) for cell in below)
        return heading not in labelled and isinstance(top, str) and are_numbers

    return bool(filled) and all(map(is_unit, filled))


def _language_groups(headings: list[str], languages: tuple[str, ...]) -> dict[str, dict[str, str]]:
    """Each field's headings by language; under "" stands the one that is for any language."""
    codes = {lang.lower(): lang for lang in languages}
    names = {field_key(heading): heading for heading in headings}
    groups: dict[str, dict[str, str]] = {}
    for heading in headings:
        split = _IN_LANGUAGE.fullmatch(heading)
        lang = codes.get(split[2].lower(), "") if split else ""
        name = names.setdefault(field_key(split[1]), split[1]) if split and lang else heading
        groups.setdefault(name, {})[lang] = heading
    return groups


def _label_headings(table: DataTable, groups: dict[str, dict[str, str]]) -> list[str]:
    """The columns that an item takes its id from, best first."""
    named = [name for name in groups if is_name(name)]
    names = [*table.headings_like("id"), *named, *list(groups)[:1]]
    return [heading for name in names for heading in groups.get(name, {}).values()]


def _own_face(table: DataTable, number: int, headings: list[str]) -> Reference | None:
    # A flash card's `front` column holds words, not a file.
    for heading in headings:
        if PICTURE_NAME.fullmatch(name := table.rows[number][heading]):
            return Reference(name, table.place(number, heading))
    return None

import io
import shutil
import zipfile

import openpyxl
import pytest

import pnp
from tests.games_on_disk import findings, the_finding, write_game


def table_game(folder, content, name="t.csv", keys="", head=""):
    entry = f"c: {{size: poker, table: {{file: {name}, {keys}}}}}"
    return write_game(folder, entry, {name: content} if content is not None else {}, head)


def rows(game, lang="en"):
    """Each item's count and printed fields."""

    def shown(value):
        return value[lang] if hasattr(value, "wordings") else str(value)

    items = pnp.load(game).components["c"].items
    return [(item.count, *map(shown, item.fields.values())) for item in items]


def test_a_repeated_name_never_takes_the_id_of_another_row(tmp_path):
    game = pnp.load(table_game(tmp_path, "name,qty\nA (2),5\nA,1\nA,2\nA (3),4\n"))
    assert game.components["c"].counts == {"A (2)": 5, "A": 1, "A (3)": 2, "A (3) (2)": 4}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append([cell[0] if isinstance(cell, tuple) else cell for cell in line])
            for column, cell in enumerate(line, 1):
                if isinstance(cell, tuple):
                    sheet.cell(sheet.max_row, column).number_format = cell[1]
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "name,qty\nAño,2\n".encode("cp1252"),
        "name,qty\r\nAño,2\r\n".encode("utf-8-sig"),
        "name\tqty\r\nAño\t2\r\n".encode("utf-16"),
        "name,qty\rAño,2".encode(),
        "name,qty\nAn\u0303o,2".encode(),
        "sep=;\nname;qty\nAño;2\n",
        "My cards\n\nname,qty\n\nAño,2\n,\n",
        "My cards, second draft,\n,,\nname,qty,\nAño,2,\n".replace(", second", " second"),
        '"name" , "qty"\n"Año" , "2"\n'.encode(),
        "name|qty\nAño|2.0\n",
        "```csv\nname,qty\nAño,2\n```\n",
        "\r\n```\r\nname;qty\r\nAño;2\r\n```".encode(),
        *(
            f"name, {count} \nAño,2\n"
            for count in ("Qty", "quantity", "Quantità", "copies", "@count")
        ),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    game = table_game(tmp_path, content)
    assert rows(game) == [(2, "Año")]
    assert findings(game) == []


def test_rows_in_a_code_fence_keep_their_numbers(tmp_path):
    game = table_game(tmp_path, "```csv\nname,qty\nAnt,2\n```\n")
    assert [item.place.line for item in pnp.load(game).components["c"].items] == [3]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("name,cost\nA,2\nB,3\nTotal,5\n", ["A", "B"]),
        ("name,qty\nA,\nB,3\nTotal,4\n", ["A", "B"]),
        ("name,cost\nA,2\nB,3\nTotal,4\n", ["A", "B", "Total"]),
        ("name,cost\nA,0\nB,0\nSum,0\n", ["A", "B", "Sum"]),
        ("name,cost\nA,2\nSum,2\n", ["A", "Sum"]),
    ],
)
def test_a_last_row_is_a_total_only_if_it_adds_up(tmp_path, content, names):
    items = pnp.load(table_game(tmp_path, content)).components["c"].items
    assert [item.id for item in items] == names


@pytest.mark.parametrize(
    ("content", "names", "warnings"),
    [
        ("name,count,cost,text\n,-,$,\nA,1,2,x\nB,1,3,y\n", ["A", "B"], 1),
        ("name,range\n-,(cm)\nA,2\nB,3.5\n", ["A", "B"], 1),
        ("name,cost\nWild,X\nA,2\nB,3\n", ["Wild", "A", "B"], 0),
        ("name,cost,text\n,X,Anything\nA,2,x\nB,3,y\n", ["row-2", "A", "B"], 0),
        ("name,cost\n,1\nA,2\nB,3\n", ["row-2", "A", "B"], 0),
        ("value\nJoker\n2\n3\n", ["Joker", "2", "3"], 0),
    ],
)
def test_a_nameless_row_of_units_is_left_out_with_a_warning(tmp_path, content, names, warnings):
    game = table_game(tmp_path, content)
    assert [item.id for item in pnp.load(game).components["c"].items] == names
    assert [found.code for found in pnp.check(game).diagnostics] == ["table-guess"] * warnings


def test_a_decimal_comma_prints_as_typed_and_counts_as_a_number(tmp_path):
    game = table_game(tmp_path, "name;cost\nA;2,5\nB;3,5\n")
    assert rows(game) == [(1, "A", "2,5"), (1, "B", "3,5")]
    assert pnp.load(game).components["c"].items[0].fields["cost"] == 2.5


def test_a_number_that_could_be_read_in_two_ways_stays_text(tmp_path):
    items = pnp.load(table_game(tmp_path, "name;cost\nA;1,200\nB;0,125\n")).components["c"].items
    assert [item.fields["cost"] for item in items] == ["1,200", 0.125]


def test_counts_that_are_blank_zero_or_decimal(tmp_path):
    assert rows(table_game(tmp_path, "name,count\nA,\nB,0\nC,3.0\n")) == [
        (1, "A"),
        (0, "B"),
        (3, "C"),
    ]


def test_bad_counts_give_the_spreadsheets_row_also_after_a_cell_of_several_lines(tmp_path):
    found = findings(table_game(tmp_path, 'name,count\n"two\nlines",1\nB,-1\n\nC,1a\nD,1.000\n'))
    spots = [(each.code, each.place.line, each.place.column) for each in found]
    assert spots == [("bad-count", 3, 2), ("bad-count", 5, 2), ("bad-count", 6, 2)]


def test_only_a_count_column_counts(tmp_path):
    assert rows(table_game(tmp_path, "id,name\n174430,A\n")) == [(1, "174430", "A")]


def test_line_breaks_are_real_or_typed_and_paths_keep_their_backslash(tmp_path):
    game = table_game(tmp_path, 'a,b,c\n"x\ny",x\\ny,art\\night.png\n')
    assert rows(game) == [(1, "x\ny", "x\ny", "art\\night.png")]


def test_columns_by_language_become_one_field(tmp_path):
    content = "id,name_it,Name (EN)\na,Luna,Moon\nb,Sole,\n"
    game = table_game(tmp_path, content, head="languages: [it, en]")
    assert rows(game, "it") == [(1, "a", "Luna"), (1, "b", "Sole")]
    assert rows(game, "en")[0] == (1, "a", "Moon")
    assert the_finding(game, "missing-translation").place.line == 3


def test_the_manifest_can_name_the_columns_the_count_and_a_filter(tmp_path):
    keys = "columns: [name, many, set], count: many, where: {set: [Base, promo]}"
    game = table_game(tmp_path, "A,2,base\nB,3,extra\nC,4,Promo\n", keys=keys)
    assert rows(game) == [(2, "A", "base"), (4, "C", "Promo")]


@pytest.mark.parametrize(
    ("content", "keys", "code", "row"),
    [
        ("name,count\nA,1000000\n", "", "over-limit", 2),
        ("name\n" + "a\n" * 50_001, "", "over-limit", 50_001),
        ("A,2\nB,3\n", "", "ambiguous-table", 1),
        ("name,qty,copies\nA,1,2\n", "", "ambiguous-table", None),
        ("name,Name\nA,B\n", "", "ambiguous-table", 1),
        ("a,b;c\nd,e;f\n", "", "ambiguous-table", 1),
        ('name,text\nA,"open\nB,shut\n', "", "bad-table", 2),
        ("name,text\nA,one, two\nB,three\n", "", "bad-table", 2),
        ("name,text\n", "", "bad-table", None),
        ("name,,text\nA,note,B\n", "", "table-guess", 2),
        ("Title\nname,text\nA,B\n", "", "table-guess", 2),
        ("name,qty\nA,2\nB,3\nTotal,5\n", "", "table-guess", 4),
        ("name,cost\nA,2\nB,3\nTotale,5\n", "", "table-guess", 4),
        ("name,qty,cost\nA,1,2\nB,1,3\nSum,,5\n", "", "table-guess", 4),
        ("name,qty\nA,2\n", "count: qt", "unknown-column", 5),
        ("name,qty\nA,2\n", "where: {name: Z}", "bad-table", 5),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_for_sure_is_said(tmp_path, content, keys, code, row):
    assert the_finding(table_game(tmp_path, content, keys=keys), code).place.line == row


def test_a_spreadsheets_numbers_print_as_it_shows_them(tmp_path):
    cells = [3, 0.1 + 0.2, (7, "000"), (0.5, "0%"), (2.5, "0.00"), "007", 2]
    content = workbook(Cards=[["Deck"], [], [*"abcdef", "Qty"], cells], Empty=[])
    expected = [(2, "3", "0.3", "007", "50%", "2.50", "007")]
    assert rows(table_game(tmp_path, content, "t.xlsx")) == expected


def test_a_workbook_of_several_sheets_needs_one_chosen(tmp_path):
    content = workbook(Base=[["name"], ["A"]], Extra=[["name"], ["B"]])
    assert "Base and Extra" in str(
        the_finding(table_game(tmp_path, content, "t.xlsx"), "ambiguous-table").message
    )
    assert rows(table_game(tmp_path, content, "t.xlsx", "sheet: extra")) == [(1, "B")]
    the_finding(table_game(tmp_path, content, "t.xlsx", "sheet: Extr"), "unknown-value")


def test_a_formula_with_no_saved_result_is_an_error_at_its_cell(tmp_path):
    content = workbook(Cards=[["name", "cost"], ["A", "=1+1"]])
    place = the_finding(table_game(tmp_path, content, "t.xlsx"), "bad-table").place
    assert (place.sheet, place.line, place.column) == ("Cards", 2, 2)


def test_a_broken_or_swollen_workbook_is_refused(tmp_path):
    the_finding(table_game(tmp_path, workbook(A=[["a"]])[:900], "t.xlsx"), "bad-table")
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        bomb.writestr("content.xml", b" " * 51_000_000)
    the_finding(table_game(tmp_path, file.getvalue(), "t.ods"), "over-limit")


def sample_game(folder, samples, name, keys=""):
    game = table_game(folder, None, name, keys)
    shutil.copy(samples / "tables" / name, game)
    return game


@pytest.mark.parametrize(
    ("name", "keys", "pieces", "first"),
    [
        ("squib-sample.xlsx", "sheet: Resources", 6, (3, "Wood", "2")),
        ("cardmaker-sample.csv", "count: Duplication", 18, (1, "A Title")),
        ("timeline-cartes.csv", "columns: [name, year]", 151, (1, "1er milliard dhumains", "1800")),
        ("testplay-sample.csv", "", 16, (1, "title")),
        ("ride-the-bus-cards.ods", "sheet: With ace rule", 13, (1, "13", "0", "11", "11")),
        ("ride-the-bus-cards.ods", "sheet: No ace rule", 13, (1, "13", "0", "12", "12")),
    ],
)
def test_other_peoples_tables(tmp_path, samples, name, keys, pieces, first):
    read = rows(sample_game(tmp_path, samples, name, keys))
    assert sum(row[0] for row in read) == pieces
    assert read[0][: len(first)] == first


def test_other_peoples_faulty_tables(tmp_path, samples):
    found = findings(sample_game(tmp_path, samples, "cardspy-count.csv"))
    assert [(each.code, each.place.line) for each in found] == [("bad-count", 9), ("bad-count", 11)]
    the_finding(sample_game(tmp_path, samples, "testplay-sample.csv"), "missing-glyph")


def test_a_cell_merged_down_belongs_to_each_row_that_holds_anything(tmp_path):
    lines = [["name", "type"], ["Ant", "Crew"], ["Bee"], ["Cat", "Goods"], [], ["Dog"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(A=lines)))
    for merged in ("B2:B3", "A4:A5", "B4:B5"):
        book["A"].merge_cells(merged)
    book.save(file := io.BytesIO())
    expected = [(1, "Ant", "Crew"), (1, "Bee", "Crew"), (1, "Cat", "Goods"), (1, "Dog", "")]
    assert rows(table_game(tmp_path, file.getvalue(), "t.xlsx")) == expected


def test_a_row_that_groups_the_headings_is_read_as_a_title(tmp_path):
    game = table_game(tmp_path, "Card,Cost,,\nname,gold,wood,qty\nAnt,1,2,3\n")
    assert the_finding(game, "table-guess").place.line == 2
    assert rows(game) == [(3, "Ant", "1", "2")]


def test_merged_cells_of_an_ods_file_read_the_same(tmp_path):
    def cell(text, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'

    lines = [
        cell("name") + cell("type"),
        cell("Ant") + cell("Crew", 'table:number-rows-spanned="2"'),
        cell("Bee") + "<table:covered-table-cell/>",
    ]
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    game = table_game(tmp_path, file.getvalue(), "t.ods")
    assert rows(game) == [(1, "Ant", "Crew"), (1, "Bee", "Crew")]


def test_a_column_that_looks_like_a_count_is_neither_guessed_at_nor_passed_over(tmp_path):
    content = "name,# in deck\nAnt,2\n"
    assert the_finding(table_game(tmp_path, content), "table-guess").place.column == 2
    assert rows(table_game(tmp_path, content, keys='count: "# in deck"')) == [(2, "Ant")]
    assert not findings(game := table_game(tmp_path, content, keys="count: 1"))
    assert rows(game) == [(1, "Ant", "2")]


def test_a_column_named_after_a_hash_is_not_lost_as_a_comment(tmp_path):
    entry = "c:\n  size: poker\n  table:\n    file: t.csv\n    count: # in deck"
    game = write_game(tmp_path, entry, {"t.csv": "name,# in deck\nAnt,2\n"})
    assert "comment" in str(the_finding(game, "bad-value").message)


@pytest.mark.parametrize(("keys", "id_"), [("", "Ant"), ("id: code", "x7")])
def test_an_item_is_known_by_its_card_name_or_by_a_chosen_column(tmp_path, keys, id_):
    game = table_game(tmp_path, "Artist name,Code,Card Name\nnobody,x7,Ant\n", keys=keys)
    assert [item.id for item in pnp.load(game).components["c"].items] == [id_]


@pytest.mark.parametrize(("key", "home"), [("sheet", "`table`"), ("holds", "`folded:`")])
def test_a_misplaced_key_is_told_where_it_belongs(tmp_path, key, home):
    game = write_game(tmp_path, f"c: {{size: poker, table: t.csv, {key}: a}}", {"t.csv": "a\nb"})
    assert home in str(the_finding(game, "unknown-key").hint)

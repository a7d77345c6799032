"""A manifest's own checks, and setups for a game that has no rule set."""

import json
import re
import shutil
import textwrap
import tracemalloc
from pathlib import Path

import pytest

import pnp as api
from pnp.bundle import bundled_games
from pnp.manifest.expressions import Expression, ExpressionSandbox, OverLimitError
from tests.games_on_disk import codes, findings, the_finding, write_files, write_game

CARDS = "id,name,cost,count,upgrade\nimp,Imp,1,3,ogre\nogre,Ogre,4,2,\nland,Land,,5,\n"


def game(folder, checks="", cards=CARDS, section="checks", more=""):
    head = f"values: {{deck: 10}}\n{more}\n{section}:\n{textwrap.indent(textwrap.dedent(checks), '  ')}"
    return write_game(
        folder, "cards: {size: poker, table: cards.csv}", {"cards.csv": cards}, head * bool(checks)
    )


def setup(folder, text, name="deck.yaml"):
    write_files(folder, {name: "format: 1\nkind: setup\n" + textwrap.dedent(text)})
    return folder / name


@pytest.mark.parametrize(
    "check",
    [
        "that: components.cards.total == values.deck",
        "that: '{{ components.cards.total == 10 }}'",
        "that: components.cards.copies | map(attribute='cost') | select | sum == 11",
        "that: components.cards.copies | sum(attribute='cost') == 11",
        "that: components.cards.pieces | map(attribute='cost') | min == 1",
        "that: components.cards.pieces | max(attribute='cost') == 'ogre'",
        "that: components.cards.copies | selectattr('cost', 'lt', 4) | length == 3",
        "that: stats('cards', where='cost>=1 and name != imp').matching == 2",
        "that: stats('cards', where='id=imp, id=land').matching == 8",
        "that: stats('cards', where='item.count > cost').matching == 3",
        "that: stats('cards', where='count < values.deck / 3').matching == 5",
        "that: components.cards.copies.count('land') == 5",
        "that: not components.cards.pieces | map(attribute='name') | duplicates",
        "that: stats('cards', where='item.id == \"land\"', draw=2).odds[0] < 0.25",
        "each: cards\n  that: not item.upgrade or item.upgrade in pieces.cards",
        "each: cards\n  where: item.upgrade\n  that: pieces.cards[item.upgrade].cost > item.cost",
        "each: cards\n  that: item.cost in components.cards.pieces | map(attribute='cost')",
        "each: [cards]\n  unique: item.upgrade",
    ],
)
def test_a_true_check_says_nothing(tmp_path, check):
    assert findings(game(tmp_path, f"- {check}")) == []


@pytest.mark.parametrize(
    ("that", "hint"),
    [
        ("len(components.cards.pieces) == 3", "| length"),
        ("components.cards.pieces | lenght == 3", "`length`"),
        ("stats('cards', where='name=ogr').matching == 0", "`Ogre`"),
    ],
)
def test_a_slip_in_a_check_gets_its_own_hint(tmp_path, that, hint):
    assert hint in the_finding(game(tmp_path, f"- that: {that}"), "bad-check").hint["en"]


def test_the_manuals_setup_and_its_checks_work_on_ladro(tmp_path):
    page = (Path(__file__).parents[2] / "docs/design/checks.md").read_text(encoding="utf-8")
    _, listed, _, checks = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    folder = shutil.copytree(bundled_games()["ladro-contro-ladro"], tmp_path / "ladro")
    with (folder / "game.yaml").open("a", encoding="utf-8") as manifest:
        manifest.write(checks)
    write_files(folder, {"good.yaml": listed, "bad.yaml": listed.replace("2 x loot-2", "loot-2")})
    assert findings(folder / "good.yaml") == []
    assert "13 should be 15" in the_finding(folder / "bad.yaml", "check-failed").message["en"]


def test_a_deck_list_may_count_before_or_after_a_name(tmp_path):
    folder = game(tmp_path, "- that: piles.deck | length == 7", section="setup_checks")
    assert findings(setup(folder, "piles: {deck: [2x imp, Ogre x2, 3 land]}")) == []


def test_a_failure_has_the_designers_words_and_both_values_and_stops_a_build(tmp_path):
    check = """
    - that: components.cards.total == values.deck
      say: {en: "The deck needs {{ values.deck }} cards.", it: "Servono {{ values.deck }} carte"}
    """
    folder = game(tmp_path, check)
    found = the_finding(folder, "check-failed", overrides={"deck": 12})
    assert found.message["en"] == "The deck needs 12 cards: 10 should be 12"
    assert found.message["it"] == "Servono 12 carte: 10 dovrebbe essere 12"
    assert "that:" in found.place.excerpt
    assert api.build(folder, out=tmp_path / "out", overrides={"deck": 12}).files == ()


@pytest.mark.parametrize(
    ("check", "row", "words"),
    [
        ("that: not item.cost or 1 <= item.cost <= 3", 3, "4 should be at most 3"),
        ("that: item.upgrade in ['', 'elf']", 2, "“ogre” should be in [a blank, “elf”]"),
        ("that: item.cost is number", 4, "the value is a blank"),
        ("that: not (item.count == 5 and item.name)", 4, "5 should differ from 5"),
        ("unique: item.name | length", 4, "`ogre` already has 4, at cards.csv:3"),
        ("that: item.cost < 9", 4, "is blank"),
    ],
)
def test_an_items_failure_is_at_its_row(tmp_path, check, row, words):
    found = the_finding(
        game(tmp_path, f"- each: cards\n  severity: warning\n  {check}"), "check-failed"
    )
    assert (found.place.file.name, found.place.line, found.severity) == (
        "cards.csv",
        row,
        "warning",
    )
    assert words in str(found.message)


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("that: components.cards.total = 10", "=="),
        ("that: component.cards.total == 10", "components"),
        ("that: components.card.total == 10", "cards"),
        ("that: 1 / 0", "zero"),
        ("that: 1 | nonsense", "nonsense"),
        ("that: components.cards.items", "function"),
        ("that: values.deck.__class__", "__class__"),
        ("{each: cards, that: item.cots > 1}", "cost"),
        ("{each: cards, that: item.Mana Cost > 1}", "item.mana_cost"),
        ("{each: cards, that: cost > 1}", "item.cost"),
        ("{each: card, that: item.cost}", "cards"),
        ("{that: 1 == 2, say: '{{ nothing }}'}", "nothing"),
        ("{each: cards, that: 'range(9999) | map(\"string\") | join(item.name * 999)'}", "limit"),
    ],
)
def test_a_wrong_check_is_an_error_at_its_line(tmp_path, check, words):
    (found,) = findings(game(tmp_path, f"- {check}"))
    assert (found.code, found.severity, found.place.file.name) == (
        "bad-check",
        "error",
        "game.yaml",
    )
    assert check[-6:] in found.place.excerpt
    assert words in f"{found.message} {found.hint}"


@pytest.mark.parametrize("joined", ["{} | join('x' * 9999)", "('x' * 9999).join({})"])
def test_a_join_that_is_too_long_is_refused_before_it_is_made(joined):
    expression = Expression(ExpressionSandbox(), joined.format("range(9999) | map('string')"), [])
    tracemalloc.start()
    with pytest.raises(OverLimitError):
        expression.value({})
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000_000


def test_a_setup_check_is_read_with_the_game(tmp_path):
    assert codes(game(tmp_path, "- that: pile.hand", section="setup_checks")) == ["bad-check"]


def test_many_failures_are_counted(tmp_path):
    cards = "id\n" + "".join(f"c{n}\n" for n in range(30))
    found = findings(game(tmp_path, "- {each: cards, that: item.count == 2}", cards))
    assert len(found) == 21
    assert "10 more" in str(found[-1].message)


def test_checks_hold_in_every_variant(tmp_path):
    more = "variants: {long: {values: {deck: 20}}}"
    folder = game(tmp_path, "- that: components.cards.total == values.deck", more=more)
    assert "long" in str(the_finding(folder, "check-failed").message)


def test_a_bundled_game_takes_checks_beside_its_rules(tmp_path):
    bugs = shutil.copytree(
        bundled_games()["night-bugs"], tmp_path / "bugs", ignore=shutil.ignore_patterns("rulebook")
    )
    with (bugs / "game.yaml").open("a", encoding="utf-8") as manifest:
        manifest.write("checks: [{that: pieces.tiles.web.count == 3}]\n")
    built = api.build(bugs, only="pawns", out=tmp_path)
    assert [found.code for found in built.diagnostics] == ["check-failed"]
    spares = setup(bugs, "game: night-bugs\npiles: {spare: [2 x moon]}")
    assert findings(spares) == []


HAND = """
- that: piles.hand | length == 3
- {each: hand, that: item != 'ogre', say: No ogres at the start}
"""


@pytest.mark.parametrize(
    "piles",
    [
        "piles: {hand: [imp, imp, land]}",
        "game: test\npiles: {hand: {IMP: 2, cards/land: 1}}",
        "piles: {hand: [2 x imp, {Land: 1}]}",
        "piles:\n  hand: |\n    2 Imp\n    land\n",
        "mazzi: {hand: [imp, imp, land]}",
    ],
)
def test_a_setup_is_checked_and_prints_just_its_pieces(tmp_path, pnp, piles):
    file = setup(game(tmp_path, HAND, section="setup_checks") / "decks", piles)
    outcome = json.loads(pnp("build", file, "--json").stdout)
    assert outcome["diagnostics"] == []
    (pdf,) = outcome["files"]
    assert pdf["path"].endswith("game-deck-components-en-a4.pdf")
    import pymupdf

    with pymupdf.open(pdf["path"]) as pages:
        words = pages[0].get_text().split()
    assert [words.count(name) for name in ("Imp", "Land", "Ogre")] == [2, 1, 0]


@pytest.mark.parametrize(
    ("text", "code", "marked"),
    [
        ("piles: {hand: [imp, lnad, imp]}", "no-such-piece", "lnad"),
        ("piles: {hand: [imp, imp, imp], rest: [Imp]}", "out-of-stock", "Imp"),
        ("piles: {hand: [imp, ogre, imp]}", "check-failed", "ogre"),
        ("piles: {hand: [imp]}", "check-failed", "hand"),
        ("piles: {hnad: [imp]}", "bad-setup", "piles"),
        ("piles: {hand: {imp: 99999999}}", "bad-setup", "99999999"),
        ("piles: {hand: {imp: many}}", "bad-count", "many"),
        ("grid: |\n  imp land\n  ogre\n", "bad-setup", "ogre"),
        ("game: other\npiles: {hand: [imp]}", "unknown-rules", "other"),
    ],
)
def test_a_setups_fault_is_marked_in_its_file(tmp_path, text, code, marked):
    place = the_finding(setup(game(tmp_path, HAND, section="setup_checks"), text), code).place
    assert place.file.name == "deck.yaml"
    assert place.excerpt[place.column - 1 :][: place.length] in (marked, "imp" * marked.isdigit())


def test_checks_read_a_grid(tmp_path):
    checks = """
    - that: grid.rows == 2 and grid.columns == 3
    - that: grid.pieces | map(attribute='cost') | select | sum == setup.worth
    - {each: grid, where: item == 'ogre', that: "'ogre' not in cell.neighbours"}
    """
    folder = game(tmp_path, checks, section="setup_checks")
    apart = "values: {worth: 9}\ngrid: |\n  ogre land ogre\n  .    imp  land\n"
    assert findings(setup(folder, apart)) == []
    found = findings(setup(folder, "values: {worth: 9}\ngrid: [[ogre, ogre, land], [., ., .]]"))
    assert [each.place.column for each in found] == [1, 9, 15]
    assert "8 should be 9" in str(found[0].message)


def test_a_pile_named_after_a_player_takes_that_players_pieces(tmp_path):
    folder = write_game(
        tmp_path,
        "pawns: {size: 20 mm, per_player: true, items: [{id: pawn, count: 2}]}",
        head="players: [{id: red}, {id: blue}]",
    )
    file = setup(folder, "piles: {bank: [pawn], blue: [2 x pawn]}")
    built = api.build(file, format="svg", out=tmp_path)
    listing = next(f.path for f in built.files if f.path.suffix == ".csv").read_text("utf-8")
    rows = [line.split(",") for line in listing.splitlines()[1:]]
    assert [("red" in row, "2" in row) for row in rows] == [(True, False), (False, True)]

import json
from pathlib import Path

import jsonschema
import pytest

from pnp.core.diagnostics import InputError
from pnp.games.night_bugs.rule_set import NightBugs
from pnp.games.night_bugs.rules import item_names
from pnp.games.night_bugs.setup_file import read_setup
from pnp.manifest.document import parse_document, read_document


@pytest.fixture(scope="module")
def dealt(game):
    return NightBugs().deal(game, 1, None)


def parsed(text):
    return parse_document(text, Path("setup.yaml"))


def findings(game, text):
    return NightBugs().check_file(game, parsed(text))


def test_the_reference_setup_passes(game, examples):
    assert NightBugs().check_file(game, read_document(examples / "night-bugs-setup.yaml")) == []


def test_every_dealt_setup_passes_and_a_seed_repeats(game, dealt):
    deals = [NightBugs().deal(game, seed, None) for seed in range(30)]
    assert [findings(game, text) for text in deals] == [[]] * 30
    assert (len(set(deals)), deals[1]) == (30, dealt)
    jsonschema.validate(parsed(dealt).data, NightBugs().schemas()["setup"].model_json_schema())


def test_deals_and_checks_follow_an_edited_mix(game, edited, dealt):
    sunny = edited(("count: 34", "count: 33"), ("sun,    count: 4", "sun, count: 5"))
    assert findings(sunny, NightBugs().deal(sunny, 1, None)) == []
    assert [found.code for found in findings(sunny, dealt)] == ["tile-mix"]


def test_there_are_no_houses_to_deal_for(game):
    with pytest.raises(InputError, match="no-houses"):
        NightBugs().deal(game, 1, "villa.yaml")


def test_the_grid_may_lie_either_way_round(game, dealt):
    head, _, grid = dealt.partition("grid: |\n")
    columns = zip(*map(str.split, grid.splitlines()), strict=True)
    text = head + "grid: |\n" + "\n".join("  " + " ".join(column) for column in columns)
    assert read_setup(game, parsed(text)).grid.rows == 10


@pytest.mark.parametrize("lang", ["it", "en"])
@pytest.mark.parametrize("gap", [" ", "\t", ", "])
def test_tiles_go_by_name_in_either_language_and_any_case(game, dealt, lang, gap):
    head, _, grid = dealt.partition("grid: |\n")
    names = item_names(game, "tiles")
    rows = (
        gap.join(names[tile][lang].upper() for tile in row.split()) for row in grid.splitlines()
    )
    text = head + "grid: |\n" + "".join(f"  {row}  # a note\n" for row in rows)
    assert read_setup(game, parsed(text)) == read_setup(game, parsed(dealt))


@pytest.mark.parametrize(
    ("old", "new", "code", "marked"),
    [
        ("zapper", "zaper", "unknown-tile", "zaper"),
        ("zapper", "neon", "tile-mix", "neon"),
        ("zapper", "", "grid-shape", "sky"),
        ("zapper", "zapper sky", "grid-shape", "zapper sky"),
        ("grid: |", "grid: |\n  " + "sky " * 10, "grid-shape", "grid"),
        ("grid: |", "grid:", "grid-shape", "grid"),
        ("players: 2", "players: 3", "player-count", "3"),
        ("players: 2", "players: 3.0", "player-count", "3.0"),
        ("players: 2", "players: true", "player-count", "true"),
        ("players: 2", "player: 2", "unknown-key", "player"),
    ],
)
def test_one_mistake_gets_one_finding_at_its_spot(game, dealt, old, new, code, marked):
    [found] = findings(game, dealt.replace(old, new))
    assert found.code == code
    assert found.place.excerpt[found.place.column - 1 :].startswith(marked)


def test_a_wrong_mix_says_what_to_swap(game, dealt):
    [found] = findings(game, dealt.replace("zapper", "moon"))
    assert found.hint["en"].startswith("swap 1 × Moon for 1 × Zapper")


def test_four_may_play_and_separate_mistakes_come_in_one_run(game, dealt):
    assert findings(game, dealt.replace("players: 2", "players: 4")) == []
    text = dealt.replace("players: 2", "players: 5").replace("moon", "mon")
    assert [found.code for found in findings(game, text)] == ["player-count", "unknown-tile"]


def test_a_setup_written_by_a_program_reads_the_same(game, dealt):
    quoted = json.dumps(parsed(dealt).data, indent=2)
    assert read_setup(game, parsed(quoted)) == read_setup(game, parsed(dealt))


@pytest.mark.parametrize(
    ("edit", "code"),
    [(("count: 34", "count: 33"), "tile-total"), (("  tiles:", "  tils:"), "missing-piece")],
)
def test_a_faulty_manifest_neither_deals_nor_judges(edited, dealt, edit, code):
    assert [found.code for found in findings(edited(edit), dealt)] == [code]
    with pytest.raises(InputError, match=code):
        NightBugs().deal(edited(edit), 1, None)

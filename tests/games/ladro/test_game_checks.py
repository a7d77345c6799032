"""The manifest, the stock that comes from it, and the game's own houses."""

from dataclasses import replace

import pytest

from pnp.core.diagnostics import Findings
from pnp.games.ladro.house.find_house import game_houses
from pnp.games.ladro.rule_set import Ladro
from pnp.games.ladro.stock import read_stock
from pnp.manifest.document import parse_document
from pnp.manifest.loader import game_of, read_game
from tests.games.ladro.sketches import codes, edited_copy, game, load_house, stock, swapped, villa


def checked(folder):
    return Ladro().check_game(read_game(folder))


def test_the_bundled_game_and_its_houses_are_clean():
    assert Ladro().check_game(game()) == []


def test_the_stock_sets_the_bounds_of_a_house():
    assert (stock().loot_cells, stock().doors) == (range(6, 13), range(2, 11))


def test_a_bundled_house_is_found_by_name_in_any_case():
    assert "villa-dei-tigli" in game_houses(game())
    assert load_house(game(), "Villa-dei-Tigli.yaml") == load_house(game(), "villa-dei-tigli")


# The code, the manifest's text, a change that is an error, and one that just isn't.
BOUNDS = [
    ("no-loot-choice", "loot_total: 15", "loot_total: 23", "loot_total: 20"),
    ("no-loot-choice", "loot_total: 15", "loot_total: 10", "loot_total: 11"),
    ("unwinnable", "loot_to_win: 10", "loot_to_win: 16", "loot_to_win: 15"),
    ("loot-cells", "loot-0, count: 6", "loot-0, count: 3", "loot-0, count: 4"),
    ("loot-cells", "open, count: 8", "open, count: 5", "open, count: 6"),
    ("door-count", "unlocked, count: 8", "unlocked, count: 5", "unlocked, count: 6"),
    ("bad-start", "sentinel, count: 3", "sentinel, count: 6", "sentinel, count: 5"),
    ("too-few-pieces", "sentinel, count: 3", "sentinel, count: 0", "sentinel, count: 1"),
    ("too-few-pieces", "count: values.action_points", "count: 9", "count: 10"),
    ("too-few-pieces", "open, count: 8", "open, count: 1", "open, count: 6"),
    ("too-few-pieces", "closed, count: 4", "closed, count: 13", "closed, count: 10"),
    ("too-few-pieces", "Doors}\n    per_player: true", "Doors}", None),
    ("bad-value", "player_count: 2", "player_count: 1", "player_count: 3"),
    ("unknown-ruling", "fight: fists", "fight: dice", "fight: Stamina"),
    ("unknown-ruling", "loot_outside: safe", "loot_outside: lost", "loot_outside: carried"),
    ("absurd-value", "bail: 0", "bail: 11", "bail: 10"),
    ("absurd-value", "dawn_round: 15", "dawn_round: 1001", "dawn_round: 1000"),
    ("absurd-value", "force_cost: 3", "force_cost: 11", "force_cost: 10"),
    ("absurd-value", "try_cost: 1", "try_cost: 4", "try_cost: 3"),
    ("absurd-value", "cell_size: 20", "cell_size: 101", "cell_size: 100"),
    ("bad-value", "walk_cost: 1", "walk_cost: 0", None),
    ("bad-value", "walk_noise: 3", "walk_noise: -1", "walk_noise: 0"),
    ("bad-value", "dash_cells: 3", "dash_cells: 2.5", None),
    ("missing-key", "chase_cells: 4", "", None),
    ("missing-piece", "  locks:", "  padlocks:", None),
    ("missing-piece", "id: locked,", "id: bolted,", None),
    ("bad-token", "worth: 2,", "", None),
    ("bad-token", "compulsory: 2", "compulsory: 4", "compulsory: 3"),
    ("bad-token", "compulsory: 2", "compulsory: some", None),
    ("not-hidden", "lock-back.svg\n    hidden: true", "lock-back.svg", None),
]


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """The codes of the errors that the game has once its manifest is edited."""
    manifest = edited_copy(tmp_path_factory.mktemp("bounds")) / "game.yaml"

    def after(old, new):
        document = parse_document(swapped(manifest.read_text("utf-8"), old, new), manifest)
        return codes(Ladro().check_game(game_of(document, {})), "error")

    return after


@pytest.mark.parametrize(("code", "old", "past", "inside"), BOUNDS)
def test_a_manifest_error_comes_at_its_bound_and_not_before(errors, code, old, past, inside):
    assert errors(old, past) == [code]
    if inside:
        assert errors(old, inside) == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("loot_total: 15", "loot_total: 14", "`loot_total` is 14, where the author has 15"),
        ("sentinel, count: 3", "sentinel, count: 4", "4 of `sentinel`, where the author gives 3"),
        ("loot-2, count: 2", "loot-2, count: 3", "3 of `loot-2`, where the author gives 2"),
        ("compulsory: 2", "compulsory: 3", "3 of `loot-3`, where the author asks for 2"),
    ],
)
def test_a_departure_from_the_author_is_a_warning(tmp_path, old, new, words):
    (warning,) = checked(edited_copy(tmp_path, old, new))
    assert (warning.severity, warning.code) == ("warning", "variant")
    assert words in warning.message["en"]
    assert new in warning.place.excerpt


def test_changing_one_of_this_edition_s_rulings_is_no_variant(tmp_path):
    changes = ("dawn_round: 15", "dawn_round: 12", "loot-0, count: 6", "loot-0, count: 9")
    assert checked(edited_copy(tmp_path, *changes)) == []


def test_a_player_whom_no_variant_seats_is_a_warning(tmp_path):
    mole = "emblem: hare}\n  - {id: mole, colour: brown, emblem: fox}"
    (warning,) = checked(edited_copy(tmp_path, "emblem: hare}", mole))
    assert (warning.severity, warning.code) == ("warning", "idle-player")
    assert "id: mole" in warning.place.excerpt


def test_so_is_a_third_player_in_a_manifest_that_gives_everybody_pieces(tmp_path):
    (warning,) = checked(edited_copy(tmp_path, "player_count: values.player_count", ""))
    assert warning.code == "idle-player"
    assert "id: owl" in warning.place.excerpt


def test_a_game_for_more_players_than_are_listed_is_refused(tmp_path):
    changes = ("player_count: values.player_count", "", "player_count: 2", "player_count: 5")
    assert codes(checked(edited_copy(tmp_path, *changes))) == ["too-few-pieces"]


def test_a_manifest_without_the_switchable_rulings_plays_the_standard_game():
    keys = ("player_count", "fight", "escape_cells", "bail", "loot_outside", "empty_house")
    values = {key: value for key, value in game().values.items() if key not in keys}
    assert read_stock(replace(game(), values=values)) == stock()


def test_another_stock_has_its_own_choices(tmp_path):
    folder = edited_copy(tmp_path, "count: 4, worth: 1", "count: 1, worth: 4")
    assert read_stock(read_game(folder)).choices == ((5, 4, 3, 3), (5, 3, 3, 2, 2))


def test_a_stock_with_endless_choices_is_refused(tmp_path):
    more = "".join(f"      - {{id: w{n}, count: 9, worth: {n}}}\n" for n in range(6, 30))
    changes = ("      - {id: trap", more + "      - {id: trap", "total: 15", "total: 200")
    assert codes(checked(edited_copy(tmp_path, *changes))) == ["absurd-value"]


def test_a_component_that_could_not_be_read_is_not_called_missing(tmp_path):
    findings = Findings()
    folder = edited_copy(tmp_path, "2 mm\n    front: lock.svg", "2 parsecs\n    front: lock.svg")
    partial = read_game(folder, findings=findings)
    assert findings.failed
    assert Ladro().check_game(partial) == []


def test_every_file_among_the_houses_is_checked(tmp_path):
    houses = edited_copy(tmp_path) / "houses"
    (houses / "draughty.yml").write_text(villa(H1="."), "utf-8")
    (houses / "notes.yaml").write_text("format: 1\nkind: setup", "utf-8")
    (houses / "README.md").write_text("Our houses", "utf-8")
    found = [(finding.code, finding.place.file.name) for finding in checked(houses.parent)]
    assert found == [("open-wall", "draughty.yml"), ("unknown-house", "notes.yaml")]


def test_two_house_files_of_one_name_are_reported(tmp_path):
    houses = edited_copy(tmp_path) / "houses"
    (houses / "linden.yml").write_bytes((houses / "linden.yaml").read_bytes())
    [found] = checked(houses.parent)
    assert (found.code, found.place.file.name) == ("shadowed-house", "linden.yaml")


def test_a_house_linked_from_outside_the_folder_is_not_read(tmp_path):
    folder = edited_copy(tmp_path)
    (folder / "houses" / "linden.yaml").rename(tmp_path / "linden.yaml")
    assert codes(checked(folder)) == ["houseless-game"]
    try:
        (folder / "houses" / "linden.yaml").symlink_to(tmp_path / "linden.yaml")
    except OSError:
        pytest.skip("this account may not make symbolic links")
    assert codes(checked(folder)) == ["outside-folder"]

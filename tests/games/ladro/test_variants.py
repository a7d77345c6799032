"""The bundled variants, from the manifest to the bots' games and their records."""

import pytest

from pnp.bundle import bundled_games
from pnp.games.ladro.game_checks import check_game
from pnp.games.ladro.play.playing_time import minutes_for, moves_in_a_round
from pnp.games.ladro.play.records import check_record
from pnp.games.ladro.play.simulator import LadroSimulator
from pnp.games.ladro.stock import read_stock
from pnp.manifest.document import read_document
from pnp.manifest.loader import read_game

FOLDER = bundled_games()["ladro-contro-ladro"]
VARIANTS = ["first-game", "high-stakes", "three-players", "four-players"]
STYLES = ("careful", "shrewd", "reckless")


def tables(game):
    return [arena.table for arena in LadroSimulator(game).arenas(len(game.players), None)]


def results(game, games):
    houses = tables(game)
    for seed in range(games):
        lineup = tuple(STYLES[(seed // len(houses) + n) % 3] for n in range(len(game.players)))
        yield houses[seed % len(houses)].play(seed, lineup)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_keeps_the_authors_numbers_and_every_house(variant):
    assert check_game(read_game(FOLDER, variant=variant)) == []


@pytest.mark.parametrize(("variant", "sets"), [*zip(VARIANTS, (2, 2, 3, 4), strict=True)])
def test_each_player_gets_the_standard_set(variant, sets):
    plain, varied = read_game(FOLDER), read_game(FOLDER, variant=variant)
    for name, component in plain.components.items():
        assert varied.components[name].counts == component.counts
        assert len(varied.components[name].players) == (sets if component.players else 0)


@pytest.mark.parametrize(
    ("variant", "values"), [*((one, {}) for one in VARIANTS), (None, {"fight": "stamina"})]
)
def test_a_record_replays_without_being_told_its_rules(tmp_path, variant, values):
    game = read_game(FOLDER, values, variant=variant)
    table, lineup = tables(game)[0], ("shrewd",) * len(game.players)
    file = tmp_path / "record.yaml"
    file.write_text(table.record(3, lineup), "utf-8")
    replayed, (played, _) = (
        check_record(read_game(FOLDER), read_document(file)),
        table.played(3, lineup),
    )
    assert replayed.outcome() == played.outcome()
    for thief, burglary in played.burglaries.items():
        assert replayed.burglaries[thief].position.safe == burglary.position.safe


@pytest.mark.parametrize("variant", [None, *VARIANTS])
def test_the_printed_time_counts_about_as_many_moves_as_the_bots_make(variant):
    game = read_game(FOLDER, variant=variant)
    games = list(results(game, 18))
    made = sum(one.tallies["moves"] for one in games) / sum(one.length for one in games)
    assert moves_in_a_round(read_stock(game)) == pytest.approx(made, rel=0.12)


def test_a_first_game_is_about_twenty_minutes():
    stock = read_stock(read_game(FOLDER, variant="first-game"))
    assert minutes_for(moves_in_a_round(stock) * stock.numbers.dawn_round) == pytest.approx(
        20, abs=2
    )


def test_high_stakes_puts_loot_at_stake_in_most_fights():
    games = list(results(read_game(FOLDER, variant="high-stakes"), 36))
    empty, fights = (
        sum(one.tallies.get(key, 0) for one in games) for key in ("empty-handed", "fights")
    )
    assert empty < fights / 2


def test_a_misspelt_ruling_lists_the_choices():
    [found] = check_game(read_game(FOLDER, {"fight": "fist"}))
    assert (found.severity, found.code) == ("error", "unknown-ruling")
    assert "`fists`, `stamina` or `distance`" in f"{found.message} {found.hint}"

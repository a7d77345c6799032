from collections import Counter
from dataclasses import replace
from random import Random

from pnp.games.night_bugs.grid import Grid
from pnp.games.night_bugs.play.engine import Ending, Match
from pnp.games.night_bugs.play.moves import Attack, EndTurn, Enter, Hop, Land, Peek, Step
from pnp.games.night_bugs.tiles import Team


def random_game(rules, seed, players):
    """Yields the match before each move, and once it is over."""
    match, chance = Match.dealt(rules, seed, players), Random(seed)
    yield match
    while moves := match.legal_moves():
        match.push(chance.choice(moves))
        yield match


def assert_conserved(match, rules):
    position = match.position
    taken = Counter({rules.goals(team)[0]: goals for team, goals in position.goals.items()})
    assert Counter(filter(None, position.tiles)) + taken == +Counter(rules.mix)
    removed = Counter(team for event in match.history for team in event.removed)
    assert {team: position.alive(team) + removed[team] for team in Team} == rules.pawns
    assert min(min(hands) for hands in position.hands.values()) >= 0


def test_a_thousand_random_games_end_and_conserve_tiles_and_pawns(rules):
    endings = {2: set(), 4: set()}
    for seed in range(1000):
        players = 2 + seed % 2 * 2
        for match in random_game(rules, seed, players):
            assert match.position.face_up.issuperset(match.position.pawns)
        assert_conserved(match, rules)
        assert all(match.position.tiles[cell] for cell in match.position.face_up)
        endings[players].add(match.outcome().ending)
    assert endings[2] & endings[4] >= {Ending.GOALS, Ending.NO_PAWNS}


def test_games_on_a_tiny_crowded_grid_end_too(rules):
    mix = {"moon": 2, "ankle": 1, "ufo": 1}
    tiny = replace(rules, grid=Grid(2, 2), mix=mix, goals_to_win=2)
    for seed in range(200):
        for match in random_game(tiny, seed, 2):
            assert_conserved(match, tiny)
        assert match.outcome()


def test_the_legal_moves_are_exactly_those_without_a_foul(rules):
    cells = rules.grid.cells
    singles = [EndTurn(), *(kind(cell) for kind in (Enter, Hop, Land) for cell in cells)]
    for seed in range(6):
        for match in random_game(rules, seed, 2 + seed % 2 * 2):
            pairs = [(at, to) for at in match.position.pawns for to in rules.grid.within(at, 2)]
            moves = singles + [kind(*pair) for kind in (Peek, Step, Attack) for pair in pairs]
            assert Counter(match.legal_moves()) == {m: 1 for m in moves if not match.foul(m)}

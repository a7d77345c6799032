"""Whatever legal moves are played, games end and keep the invariants."""

import os
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from pnp.games.ladro.hexgrid import neighbours
from pnp.games.ladro.house.find_house import game_houses
from pnp.games.ladro.play.engine import Match
from pnp.games.ladro.play.moves import Chase, Dash, Stop
from pnp.games.ladro.play.position import Phase
from pnp.games.ladro.setup.setup import deal_setup
from tests.games.ladro.play.scenes import game, odd_numbers, play, scene, stock
from tests.games.ladro.sketches import load_house

GAMES = int(os.environ.get("PNP_RANDOM_GAMES", "1000"))


@pytest.fixture(scope="module")
def houses():
    return [load_house(game(), name) for name in game_houses(game())]


def dealt(numbers, houses, chance):
    variant = replace(stock(), numbers=numbers)
    setups = {owner: deal_setup(chance.choice(houses), variant, chance) for owner in ("fox", "cat")}
    return Match(numbers, ("fox", "cat"), setups)


def play_at_random(match, chance):
    seen = set()
    while not match.outcome():
        burglary, position = match.burglary, match.position
        seen.add(position.phase)
        number, allowed = position.round, match.legal_moves()
        match.push(chance.choice(allowed))
        check(burglary, position.round != number or position.phase is Phase.TURN_OVER)
    return seen


def check(burglary, turn_ended):
    position, numbers = burglary.position, burglary.numbers
    assert 0 <= position.ap <= position.ap + position.handed <= numbers.action_points
    assert position.thief not in position.guarded
    if turn_ended:
        tokens = (burglary.setup.loot[cell] for cell in position.locks)
        hidden = sum(token for token in tokens if token != "trap")
        found = position.carried + position.safe + position.lost + sum(position.dropped.values())
        assert hidden + found == numbers.loot_total
        assert len(position.sentinels) == len(burglary.setup.sentinels)
        assert position.guarded <= position.house.walkable
        assert not position.in_doorway
        assert position.thief or not (position.alarm or position.carried)
        assert position.round <= numbers.dawn_round + numbers.extra_turns


def test_a_thousand_short_nights_end_and_keep_the_invariants(houses):
    numbers = replace(stock().numbers, dawn_round=1, extra_turns=1, loot_to_win=3)
    phases = set()
    for seed in range(GAMES):
        chance = Random(seed)
        phases |= play_at_random(dealt(numbers, houses, chance), chance)
    assert phases >= set(Phase) - {Phase.TURN_OVER, Phase.ENTER}


def test_whole_nights_end_and_keep_the_invariants(houses):
    for seed in range(GAMES // 40):
        chance = Random(seed)
        match = dealt(stock().numbers, houses, chance)
        play_at_random(match, chance)
        assert match.legal_moves() == []


def test_so_do_variants_with_any_numbers(houses):
    for seed in range(GAMES // 10):
        chance = Random(seed)
        match = dealt(odd_numbers(chance), houses, chance)
        play_at_random(match, chance)
        assert match.legal_moves() == []


def test_every_cell_that_a_dash_or_a_chase_can_end_on_is_listed():
    match = scene("E1", "red D4 forward", opened="D5")
    play(match, "walk D2")
    for start, kind, most in ((match.position.thief, Dash, 3), (None, Chase, 4)):
        start = start or match.position.sentinels[0].cell
        paths = [path for steps in range(1, most + 1) for path in walks(start, steps)]
        tried = [Dash(path) if kind is Dash else Chase(0, path) for path in paths]
        ends = {move.path[-1] for move in tried if not match.foul(move)}
        listed = [move for move in match.legal_moves() if isinstance(move, kind)]
        assert ends == {move.path[-1] if move.path else start for move in listed}
        if kind is Dash:
            match.push(Stop())


def walks(start, steps):
    for turns in product(range(6), repeat=steps):
        path = [start]
        for turn in turns:
            path.append(neighbours(path[-1])[turn])
        yield tuple(path[1:])

"""What a rulebook can't read straight off the manifest. It sees all this as `rules`."""

from dataclasses import asdict

from pnp.games.ladro.figures.examples import Example, Step, example_records, replay_example
from pnp.games.ladro.game_checks import variants
from pnp.games.ladro.house.find_house import game_houses
from pnp.games.ladro.play.fights import by_bids
from pnp.games.ladro.play.moves import Advance, Bid, Enter
from pnp.games.ladro.play.playing_time import SECONDS_A_MOVE, minutes_for, moves_in_a_round
from pnp.games.ladro.play.referee import doorway_reserve
from pnp.games.ladro.stock import TRAP, Stock, read_stock
from pnp.manifest.game import Game

_MOST_BIDS = 12
"""A fight with more possible bids gets no table."""


def facts(game: Game) -> dict[str, object]:
    stock, houses = read_stock(game), game_houses(game)
    most = stock.numbers.fight_tokens
    bids = range(1, most + 1) if most <= _MOST_BIDS else ()
    compulsory = [t for t, count in stock.compulsory.items() if t != TRAP for _ in range(count)]
    return {
        "choices": [list(choice) for choice in stock.choices],
        "compulsory": sorted(compulsory, reverse=True),
        "fights": [
            [by_bids(stock.numbers, thief, owner).value for owner in bids] for thief in bids
        ],
        "traps": stock.compulsory[TRAP],
        "numbers": asdict(stock.numbers),
        "minutes_a_round": minutes_for(moves_in_a_round(stock)),
        "seconds_a_move": SECONDS_A_MOVE,
        "is_variant": any(variants(game, stock)),
        "doorway": doorway_reserve(stock.numbers),
        "houses": len(houses),
        "house_files": list(houses),
        "loot_cells": {"least": stock.loot_cells.start, "most": stock.loot_cells.stop - 1},
        "doors": {"least": stock.doors.start, "most": stock.doors.stop - 1},
        "examples": {
            document.path.stem.replace("-", "_"): _example(stock, replay_example(game, document))
            for document in example_records(game)
        },
    }


def _example(stock: Stock, example: Example) -> dict[str, object]:
    burglary = example.burglary
    return {
        "numbers": asdict(burglary.numbers),
        "differs": _plays_differently(stock, example),
        "round": burglary.position.round,
        "safe": {thief: one.position.safe for thief, one in example.burglaries.items()},
        # With the start in front, each step's index is its number in the book.
        "steps": [_start(example.steps[0]), *map(_step, example.steps)],
    }


def _plays_differently(stock: Stock, example: Example) -> bool:
    """Whether this game's numbers could change the example. The loot that stays hidden can't."""
    burglary = example.burglary
    ours, theirs = asdict(stock.numbers), asdict(burglary.numbers)
    unused = ["loot_total", "player_count"]
    if burglary.position.round <= min(ours["dawn_round"], theirs["dawn_round"]):
        unused += ["dawn_round", "extra_turns"]
    if not any(event.fight for event in burglary.history):
        unused += ["fight", "fight_tokens", "bail"]
    if burglary.position.thief and sum(isinstance(e.move, Enter) for e in burglary.history) == 1:
        unused += ["loot_outside", "empty_house"]
    setup = burglary.setup
    tokens = len(setup.sentinels), len(setup.closed_locks), len(setup.locked_doors)
    is_same_stock = tokens == (stock.sentinels, stock.closed_locks, stock.locked_doors)
    return not is_same_stock or any(ours[key] != theirs[key] for key in ours.keys() - unused)


def _start(step: Step) -> dict[str, int]:
    before = step[0].before
    return {
        "ap": before.ap,
        "handed": before.handed,
        "carried": before.carried,
        "safe": before.safe,
    }


def _step(step: Step) -> dict[str, object]:
    before, after = step[0].before, step[-1].after
    moves = [play.event.move for play in step]
    finds = [play.event.found for play in step if play.event.found is not None]
    return {
        "cost": before.ap - after.ap,
        "ap": after.ap,
        "handed": after.handed,
        "carried": after.carried,
        "safe": after.safe,
        "found": finds[-1] if finds else "",
        "bids": [move.tokens for move in moves if isinstance(move, Bid)],
        "patrol": sum(isinstance(move, Advance) for move in moves),
    }

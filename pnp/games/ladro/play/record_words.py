"""Reading the moves of a record."""

import re
from dataclasses import dataclass

from pnp.core.diagnostics import Place
from pnp.games.ladro import vocabulary
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import Way
from pnp.games.ladro.house.house_map import named_cell, quoted
from pnp.games.ladro.play import messages
from pnp.games.ladro.play.moves import (
    Advance,
    Bid,
    Chase,
    Dash,
    Enter,
    Force,
    Move,
    Reset,
    Sneak,
    Stop,
    Try,
    Walk,
)
from pnp.games.ladro.play.notation import VERBS, letter
from pnp.games.record_words import meaning, move_words

_EXAMPLES = {
    "enter": "enter B13",
    "walk": "walk B12 C11",
    "sneak": "sneak B12 C11",
    "try": "try E12",
    "force": "force E12",
    "dash": "dash C8 B7 A7",
    "stop": "stop",
    "patrol": "patrol a b c a*4",
    "chase": "chase a E6 D6",
    "reset": "reset a F6 forward",
    "bids": "bids 2 3",
}
_ONE_CELL: dict[str, type[Enter | Try | Force]] = {"enter": Enter, "try": Try, "force": Force}
_CELL_BY_CELL: dict[str, type[Walk | Sneak]] = {"walk": Walk, "sneak": Sneak}
_STEPS = re.compile(r"([a-z]+)(?:\*([1-9][0-9]{0,3}))?")
_NUMBER = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class Written:
    """The moves that a record has under one verb."""

    moves: tuple[Move, ...]
    place: Place


def read_sentinel(word: str, sentinels: int, place: Place) -> int:
    return meaning(word, {letter(n): n for n in range(sentinels)}, place)


def read_moves(text: str, sentinels: int, place: Place) -> Written:
    verb, *words = move_words(re.sub(r"\s*[*×]\s*", "*", text))
    verb = meaning(quoted(verb), {known: known for known in VERBS}, place, vocabulary)
    if not (moves := _moves(verb, words, sentinels, place)):
        raise messages.error("bad-move", place, text=quoted(text), example=_EXAMPLES[verb])
    return Written(tuple(moves), place)


def _moves(verb: str, words: list[str], sentinels: int, place: Place) -> list[Move]:
    """Empty where the words don't fit the verb."""

    def cell(name: str) -> Cell:
        return named_cell(name.upper(), place)

    match verb, words:
        case "stop", []:
            return [Stop()]
        case "enter" | "try" | "force", [name]:
            return [_ONE_CELL[verb](cell(name))]
        case "walk" | "sneak", names:
            return [_CELL_BY_CELL[verb](cell(name)) for name in names]
        case "dash", [_, *_]:
            return [Dash(tuple(map(cell, words)))]
        case "chase", [who, *names] if who.isalpha():
            path = tuple(map(cell, names))
            return [Chase(read_sentinel(who, sentinels, place), path)]
        case "reset", [who, name, way]:
            facing = meaning(way, {way.value: way for way in Way}, place, vocabulary)
            sentinel = read_sentinel(who, sentinels, place)
            return [Reset(sentinel, cell(name), facing)]
        case "bids", [_] | [_, _] if all(map(_NUMBER.fullmatch, words)):
            return [Bid(int(tokens)) for tokens in words]
        case "patrol", _ if all(runs := [_STEPS.fullmatch(word) for word in words]):
            return [
                Advance(read_sentinel(run[1], sentinels, place))
                for run in filter(None, runs)
                for _ in range(int(run[2] or 1))
            ]
    return []

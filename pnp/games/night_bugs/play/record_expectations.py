"""Holding the end of a replayed game against what its record expects."""

from collections.abc import Callable, Iterator

from pnp.games.expectations import Claim, check_claims, outcome_claims
from pnp.games.night_bugs import vocabulary
from pnp.games.night_bugs.grid import Cell
from pnp.games.night_bugs.play.engine import Match
from pnp.games.night_bugs.play.position import Position
from pnp.games.night_bugs.play.record_file import NightExpectEntry
from pnp.games.night_bugs.play.record_position import listed_cells
from pnp.games.night_bugs.play.record_words import (
    PEEK,
    WEBBED,
    WOUNDED,
    PawnWords,
    read_cell,
    read_pawn,
    read_team,
)
from pnp.games.night_bugs.tiles import Team
from pnp.games.notation import braced
from pnp.manifest.document import Document


def check_expectations(document: Document, expected: NightExpectEntry, match: Match) -> None:
    winner, ending = expected.winner, expected.ending
    result = outcome_claims(document, winner, ending, match.outcome(), Team, vocabulary)
    others = (claims(document, expected, match) for claims in (_counts, _pawns, _tiles))
    check_claims(document, result, *others)


def _counts(document: Document, expected: NightExpectEntry, match: Match) -> Iterator[Claim]:
    for word, goals in expected.goals.items():
        team = read_team(word, document.key_place("expect", "goals", word))
        yield ("goals", word), goals, match.position.goals[team]
    for word, held in expected.hand.items():
        team = read_team(word, document.key_place("expect", "hand", word))
        hands = match.position.hands[team]
        yield ("hand", word), held, sum(hands) if isinstance(held, int) else hands


def _pawns(document: Document, expected: NightExpectEntry, match: Match) -> Iterator[Claim]:
    if "pawns" not in expected.model_fields_set:
        return
    position, grid = match.position, match.position.rules.grid
    claimed = {
        read_cell(grid, name, document.key_place("expect", "pawns", name)): read_pawn(
            text, document.place("expect", "pawns", name)
        )
        for name, text in expected.pawns.items()
    }
    actual = {cell: _described(position, cell) for cell in position.pawns}

    def listed(pawns: dict[Cell, PawnWords]) -> str:
        return braced((grid.name(cell), pawns[cell]) for cell in sorted(pawns))

    yield ("pawns",), listed(claimed), listed(actual)


def _described(position: Position, cell: Cell) -> PawnWords:
    pawn = position.pawns[cell]
    holds = {WOUNDED: pawn.wounded, WEBBED: position.is_webbed(cell), PEEK: position.may_peek(cell)}
    return PawnWords(pawn.team, frozenset(state for state in holds if holds[state]))


def _tiles(document: Document, expected: NightExpectEntry, match: Match) -> Iterator[Claim]:
    position, grid = match.position, match.position.rules.grid
    tests: dict[str, tuple[list[str], Callable[[Cell], bool]]] = {
        "face_up": (expected.face_up, position.face_up.__contains__),
        "face_down": (expected.face_down, position.is_face_down),
        "holes": (expected.holes, lambda cell: position.tiles[cell] is None),
    }
    for key, (names, holds) in tests.items():
        cells = sorted(listed_cells(grid, document, names, "expect", key))
        claimed, actual = (
            ", ".join(map(grid.name, some)) for some in (cells, filter(holds, cells))
        )
        yield (key,), f"[{claimed}]", f"[{actual}]"

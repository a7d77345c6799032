"""Reading the words of a record: cells, teams, pawns and moves."""

import re
from dataclasses import dataclass, fields

from pnp.core.diagnostics import Place
from pnp.games.night_bugs import vocabulary
from pnp.games.night_bugs.grid import Cell, Grid
from pnp.games.night_bugs.play import messages
from pnp.games.night_bugs.play.moves import Move
from pnp.games.night_bugs.play.notation import ROLL, VERBS
from pnp.games.night_bugs.tiles import PAWN, TEAM_OF, Team
from pnp.games.record_words import meaning, move_words

WOUNDED, WEBBED, PEEK = STATES = ("wounded", "webbed", "peek")

_EXAMPLES = {
    "enter": "enter A3 roll 4",
    "hop": "hop C3",
    "peek": "peek C3-D4",
    "move": "move C3-D4",
    "land": "land D3",
    "attack": "attack C3-D4 roll 5 2",
    "pass": "pass",
}


@dataclass(frozen=True)
class Written:
    """A move as a record has it."""

    move: Move
    rolls: tuple[int, ...]
    place: Place


@dataclass(frozen=True)
class PawnWords:
    team: Team
    states: frozenset[str]

    def __str__(self) -> str:
        return " ".join([PAWN[self.team], *(state for state in STATES if state in self.states)])


def read_cell(grid: Grid, name: str, place: Place) -> Cell:
    if (cell := grid.cell(name.strip())) is None:
        raise messages.error("bad-cell", place, name=name, last=grid.name(grid.cells[-1]))
    return cell


def read_team(word: str, place: Place) -> Team:
    return meaning(word, {team.value: team for team in Team}, place, vocabulary)


def read_pawn(text: str, place: Place) -> PawnWords:
    """`moth`, or `mosquito wounded webbed`."""
    first, *states = text.replace(",", " ").split() or [""]
    known = {state: state for state in STATES}
    team = meaning(first, TEAM_OF, place, vocabulary)
    return PawnWords(team, frozenset(meaning(state, known, place, vocabulary) for state in states))


def read_move(grid: Grid, text: str, place: Place) -> Written:
    verb, *words = move_words(text)
    kind = meaning(verb, VERBS, place, vocabulary)
    end = next((n for n, word in enumerate(words) if vocabulary.english(word) == ROLL), len(words))
    cells, rolls = words[:end], words[end + 1 :]
    are_numbers = all(re.fullmatch("[0-9]{1,9}", roll) for roll in rolls)
    if len(cells) != len(fields(kind)) or not are_numbers:
        example = _EXAMPLES[vocabulary.english(verb)]
        raise messages.error("bad-move", place, text=text, example=example)
    move = kind(*(read_cell(grid, name.upper(), place) for name in cells))
    return Written(move, tuple(map(int, rolls)), place)

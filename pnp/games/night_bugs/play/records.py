"""Reading a game record, and replaying it move by move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pnp.core.diagnostics import Findings, InputError, Place
from pnp.games.night_bugs.grid import Grid
from pnp.games.night_bugs.play import messages
from pnp.games.night_bugs.play.engine import Match
from pnp.games.night_bugs.play.moves import Attack, EndTurn, Peek, Step
from pnp.games.night_bugs.play.position import Position
from pnp.games.night_bugs.play.record_expectations import check_expectations
from pnp.games.night_bugs.play.record_file import NightExpectEntry, NightRecordFile
from pnp.games.night_bugs.play.record_position import PositionReader, stated_tiles
from pnp.games.night_bugs.play.record_words import Written, read_move, read_team
from pnp.games.night_bugs.play.referee import Foul
from pnp.games.night_bugs.rules import Rules
from pnp.games.night_bugs.setup_file import TileNames, check_players, read_grid
from pnp.games.night_bugs.tiles import Effect, Team, Tile
from pnp.games.record_words import split_turn
from pnp.manifest.document import Document
from pnp.manifest.game import Game
from pnp.manifest.validation import validate


@dataclass(frozen=True)
class Turn:
    team: Team
    moves: tuple[Written, ...]
    place: Place
    """Of the team's name."""


@dataclass(frozen=True)
class NightRecord:
    start: Position
    turns: tuple[Turn, ...]
    expected: NightExpectEntry


def check_record(game: Game, document: Document) -> Match:
    """The game as its record leaves it. Raises InputError at the first illegal move."""
    record = read_record(game, document)
    *_, match = replay(record)
    check_expectations(document, record.expected, match)
    return match


def read_record(game: Game, document: Document) -> NightRecord:
    """A record whose words all make sense. Its moves may still be illegal."""
    entry = validate(document, NightRecordFile)
    findings = Findings()
    with findings.collect():
        check_players(document)
    with findings.collect():
        rules, tiles = _field(game, document, entry)
    findings.raise_errors()
    turns = []
    for index, turn in enumerate(entry.turns):
        with findings.collect():
            turns.append(_turn(rules.grid, document, index, turn))
    opening = Position.opening(rules, tiles, entry.players, turns[0].team if turns else Team.MOTHS)
    with findings.collect():
        start = PositionReader(document, entry, opening).read()
    findings.raise_errors()
    return NightRecord(start, tuple(turns), entry.expect)


def _field(game: Game, document: Document, entry: NightRecordFile) -> tuple[Rules, list[Tile]]:
    rules = Rules.of(game)
    if (entry.grid is None) == (entry.tiles is None):
        raise messages.error("grid-or-tiles", document.key_place("tiles" if entry.grid else "kind"))
    if entry.tiles is not None:
        return rules, stated_tiles(rules, TileNames(game), document, entry.tiles)
    grid, tiles = read_grid(game, document)
    return replace(rules, grid=grid), list(tiles)


def _turn(grid: Grid, document: Document, index: int, turn: dict[str, str]) -> Turn:
    if len(turn) != 1:
        raise messages.error("bad-move.turn", document.place("turns", index))
    [(word, text)] = turn.items()
    place = document.key_place("turns", index, word)
    team = read_team(word, place)
    parts = split_turn(text, document.place("turns", index, word))
    if not (moves := tuple(read_move(grid, part, spot) for part, spot in parts)):
        raise messages.error("bad-move.turn", place)
    if passes := [move for move in moves if move.move == EndTurn() and len(moves) > 1]:
        raise messages.error("bad-move.pass", passes[0].place)
    return Turn(team, moves, place)


def replay(record: NightRecord) -> Iterator[Match]:
    """The one Match, at the start and again after each written move: copy a position to keep it."""
    rolls: list[int] = []
    # A die that runs out shows a 1: the move is then refused for its count of rolls.
    match = Match(record.start, lambda: rolls.pop(0) if rolls else 1)
    yield match
    for number, turn in enumerate(record.turns, 1):
        if turn.team is not match.position.team and not match.outcome():
            team = messages.text(match.position.team)
            raise messages.error("illegal-move", turn.place, turn=number, team=team)
        for written in turn.moves:
            rolls[:] = written.rolls
            _play(match, written, number)
            if written is turn.moves[-1] and written.move != EndTurn() and not match.outcome():
                _play(match, Written(EndTurn(), (), written.place), number)
            yield match


def _play(match: Match, written: Written, turn: int) -> None:
    if foul := match.foul(written.move):
        raise _illegal(match.position, written, foul, turn)
    sides = match.position.rules.die_sides
    if impossible := [roll for roll in written.rolls if not 1 <= roll <= sides]:
        raise messages.error("bad-roll", written.place, turn=turn, roll=impossible[0], sides=sides)
    match.push(written.move)
    event = match.history[-1]
    if len(event.rolls) != len(written.rolls):
        key = "web" if event.effect is Effect.WEB else "count" if event.rolls else "none"
        facts = {"turn": turn, "needed": len(event.rolls), "given": len(written.rolls)}
        raise messages.error(f"bad-roll.{key}", written.place, **facts)


def _illegal(position: Position, written: Written, foul: Foul, turn: int) -> InputError:
    grid, move = position.rules.grid, written.move
    cell = position.focus if isinstance(move, EndTurn) else move.cell
    return messages.error(
        f"illegal-move.{foul}",
        written.place,
        turn=turn,
        team=messages.text(position.team),
        cell=grid.name(cell),
        pawn=grid.name(move.pawn if isinstance(move, Attack | Peek | Step) else cell),
        focus=grid.name(position.focus),
        roll=position.roll,
        hops=grid.distance(position.focus, cell) + 1,
    )

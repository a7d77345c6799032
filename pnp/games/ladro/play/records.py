"""Reading a game record, and replaying it move by move."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, replace

from pnp.core.diagnostics import Findings, InputError, Place
from pnp.games.ladro import vocabulary
from pnp.games.ladro.hexgrid import cell_named
from pnp.games.ladro.play import messages
from pnp.games.ladro.play.engine import Match
from pnp.games.ladro.play.players import players_of, starting_with
from pnp.games.ladro.play.position import Phase, Position
from pnp.games.ladro.play.record_expectations import check_expectations
from pnp.games.ladro.play.record_file import LadroExpectEntry, LadroRecordFile
from pnp.games.ladro.play.record_fouls import illegal, unfinished
from pnp.games.ladro.play.record_words import Written, read_moves
from pnp.games.ladro.play.referee import Foul
from pnp.games.ladro.schema import SetupEntry
from pnp.games.ladro.setup.setup import Setup
from pnp.games.ladro.setup.setup_file import read_setup
from pnp.games.ladro.stock import Numbers, Stock, read_stock
from pnp.games.record_words import keys_by_meaning, meaning, split_turn
from pnp.manifest.document import Document
from pnp.manifest.game import Game
from pnp.manifest.loader import game_of
from pnp.manifest.validation import validate


@dataclass(frozen=True)
class Turn:
    thief: str
    moves: tuple[Written, ...]
    place: Place
    """Of the player's name."""


@dataclass(frozen=True)
class LadroRecord:
    numbers: Numbers
    players: tuple[str, ...]
    """The starter first."""
    setups: Mapping[str, Setup]
    """By owner."""
    turns: tuple[Turn, ...]
    expected: LadroExpectEntry


def check_record(game: Game, document: Document) -> Match:
    """The game as its record leaves it. Raises InputError at the first illegal move."""
    record = read_record(game, document)
    *_, match = replay(record)
    check_expectations(document, record.expected, match)
    return match


def read_record(game: Game, document: Document) -> LadroRecord:
    """A record whose words all make sense. Its moves may still be illegal."""
    entry = validate(document, LadroRecordFile)
    game, stock = _with_values(game, document, entry.values)
    known = {player.lower(): player for player in players_of(game, stock.numbers.player_count)}

    def player(word: str, place: Place) -> str:
        return meaning(word, known, place, vocabulary)

    findings = Findings()
    setups, turns = {}, []
    owners = keys_by_meaning(document, ("setups",), entry.setups, player, findings)
    for owner, word in owners.items():
        with findings.collect():
            setup = read_setup(game, document, "setups", word)
            setups[owner] = _in_order(setup, entry.setups[word])
    for index, turn in enumerate(entry.turns):
        with findings.collect():
            turns.append(_turn(document, index, turn, player, stock.sentinels))
    findings.raise_errors()
    players = list(known.values())
    order = starting_with(players, turns[0].thief if turns else players[0])
    return LadroRecord(stock.numbers, order, setups, tuple(turns), entry.expect)


def _with_values(
    game: Game, document: Document, values: dict[str, int | str]
) -> tuple[Game, Stock]:
    """The game with the record's own numbers. Those given by `--set` come before them."""
    stock, findings = read_stock(game), Findings()
    known = {number.name: number.name for number in fields(Numbers)}
    own = {}
    for word, value in values.items():
        with findings.collect():
            own[meaning(word, known, document.key_place("values", word))] = value
    own = {key: value for key, value in own.items() if key not in game.overridden}
    if own:
        game = replace(game, values={**game.values, **own}, overridden=game.overridden.union(own))
        with findings.collect(document.key_place("values")):
            stock = read_stock(game)
            if "player_count" in own and (count := stock.numbers.player_count) > len(game.players):
                players = game_of(game.document, {"player_count": str(count)}).players
                game = replace(game, players=players)
    findings.raise_errors()
    return game, stock


def _in_order(setup: Setup, written: SetupEntry) -> Setup:
    """With its sentinels a, b, c in the order that they are written."""
    slots = filter(None, map(cell_named, written.sentinels))
    return replace(setup, sentinels={slot: setup.sentinels[slot] for slot in slots})


def _turn(
    document: Document,
    index: int,
    turn: Mapping[str, str | list[str]],
    player: Callable[[str, Place], str],
    sentinels: int,
) -> Turn:
    if len(turn) != 1:
        raise messages.error("bad-move.turn", document.place("turns", index))
    [(word, text)] = turn.items()
    place = document.key_place("turns", index, word)
    findings, moves = Findings(), []
    with findings.collect():
        thief = player(word, place)
    for number, line in enumerate([text] if isinstance(text, str) else text):
        for part, spot in split_turn(line, document.place("turns", index, word, number)):
            with findings.collect():
                moves.append(read_moves(part, sentinels, spot))
    findings.raise_errors()
    if not moves:
        raise messages.error("bad-move.turn", place)
    return Turn(thief, tuple(moves), place)


def replay(record: LadroRecord) -> Iterator[Match]:
    """The one Match, at the start and again after each verb: copy a position to keep it."""
    match = Match(record.numbers, record.players, record.setups)
    yield match
    for turn in record.turns:
        if not match.outcome() and turn.thief != match.thief:
            raise _out_of_turn(match, turn)
        position, number = match.position, match.position.round
        for written in turn.moves:
            for move in written.moves:
                is_late = not match.outcome() and not _is_playing(position, number)
                if foul := Foul.TURN_OVER if is_late else match.foul(move):
                    raise illegal(position, number, move, foul, written.place)
                match.push(move)
            yield match
        if _is_playing(position, number) and turn is not record.turns[-1]:
            raise unfinished(position, turn.moves[-1].place)


def _is_playing(position: Position, number: int) -> bool:
    """Whether the turn of that round is still going on in this house."""
    return position.round == number and position.phase is not Phase.TURN_OVER


def _out_of_turn(match: Match, turn: Turn) -> InputError:
    key = "illegal-move" if turn.thief in match.burglaries else "illegal-move.no-house"
    facts = {"round": match.position.round, "player": match.thief, "other": turn.thief}
    return messages.error(key, turn.place, **facts)

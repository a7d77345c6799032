"""A game of Night Bugs in progress: legal moves, playing one, and the outcome."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random

from pnp.games.matches import IllegalMoveError, Outcome
from pnp.games.night_bugs.grid import Cell
from pnp.games.night_bugs.play import referee
from pnp.games.night_bugs.play.moves import Attack, EndTurn, Enter, Hop, Land, Move, Peek, Step
from pnp.games.night_bugs.play.position import Pawn, Phase, Position
from pnp.games.night_bugs.play.referee import Foul
from pnp.games.night_bugs.play.view import View
from pnp.games.night_bugs.rules import ENEMY, Rules
from pnp.games.night_bugs.tiles import Effect, Team, Tile


class Ending(StrEnum):
    GOALS = "goals"
    NO_PAWNS = "no-pawns"
    STANDSTILL = "standstill"
    TURN_LIMIT = "turn-limit"


@dataclass
class Event:
    """A move that was played, and what came of it."""

    turn: int
    team: Team
    move: Move
    rolls: list[int] = field(default_factory=list)
    tile: Tile | None = None
    """The tile that a pawn stopped on."""
    effect: Effect = Effect.NONE
    """What that tile did to it."""
    removed: list[Team] = field(default_factory=list)


class Match:
    """Plays moves on a position of its own. All chance comes from `die`."""

    def __init__(self, position: Position, die: Callable[[], int]) -> None:
        self.position = position.copy()
        self.history: list[Event] = []
        self._die = die
        self._outcome = self._judge()

    @classmethod
    def dealt(cls, rules: Rules, seed: int, players: int = 2) -> Match:
        """A new game: the tiles shuffled, and the starter rolled for."""
        chance = Random(seed)
        tiles = rules.shuffled(chance)

        def die() -> int:
            return chance.randint(1, rules.die_sides)

        while (moths := die()) == (mosquitoes := die()):
            pass
        starter = Team.MOTHS if moths > mosquitoes else Team.MOSQUITOES
        return cls(Position.opening(rules, tiles, players, starter), die)

    def legal_moves(self) -> list[Move]:
        """Empty only once the game is over."""
        return [] if self._outcome else referee.legal_moves(self.position)

    def foul(self, move: Move) -> Foul | None:
        """The rule that `move` would break: None for exactly the legal moves."""
        return Foul.GAME_OVER if self._outcome else referee.foul(self.position, move)

    def outcome(self) -> Outcome | None:
        return self._outcome

    def view(self, team: Team) -> View:
        """What `team` can see now, and nothing else."""
        return View.of(self.position, team)

    def push(self, move: Move) -> None:
        """Play a move. An illegal one raises IllegalMoveError and changes nothing."""
        if foul := self.foul(move):
            raise IllegalMoveError(move, foul)
        position = self.position
        self.history.append(Event(position.turn, position.team, move))
        match move:
            case Enter(cell):
                position.hands[position.team][position.partner] -= 1
                position.roll = self._roll()
                position.phase, position.focus = Phase.HOP, cell
                position.flying = Pawn(position.team)
            case Hop(cell) | Land(cell) if position.flying:
                self._stop(position.flying, cell)
            case Peek(pawn, cell):
                position.phase, position.focus, position.peeked = Phase.PEEKED, pawn, cell
            case Step(pawn, cell):
                self._stop(position.pawns.pop(pawn), cell)
            case Attack(pawn, cell):
                self._fight(pawn, cell)
            case EndTurn():
                self._end_turn()
        self._outcome = self._judge()

    def _roll(self) -> int:
        roll = self._die()
        self.history[-1].rolls.append(roll)
        return roll

    def _stop(self, pawn: Pawn, cell: Cell) -> None:
        """The tile where a pawn stops is turned up and takes effect."""
        position = self.position
        event = self.history[-1]
        event.tile = position.tiles[cell]
        effect = event.effect = position.rules.effect(event.tile, pawn.team)
        position.phase, position.flying = Phase.FIGHT, None
        if effect is Effect.GOAL:
            self._take_goal(pawn, cell)
            return
        position.pawns[cell] = Pawn(pawn.team, pawn.wounded, arrived=position.turn)
        position.face_up.add(cell)
        if effect is Effect.TURN_BACK:
            position.face_up = set(position.pawns)
            position.suns += 1
        elif effect is Effect.WOUND:
            self._wound(cell)
        elif effect is Effect.REMOVE or (effect is Effect.WEB and self._spider_is_home()):
            self._remove(cell)

    def _spider_is_home(self) -> bool:
        return self._roll() <= self.position.rules.web_deadly_up_to

    def _take_goal(self, pawn: Pawn, cell: Cell) -> None:
        position = self.position
        position.goals[pawn.team] += 1
        position.tiles[cell] = None
        position.face_up.discard(cell)
        if referee.landings(position, cell):
            position.phase, position.focus, position.flying = Phase.LAND, cell, pawn
        else:
            # Only a new pawn on a tiny, full grid can find no tile at all.
            position.hands[pawn.team][position.partner] += 1

    def _fight(self, attacker: Cell, defender: Cell) -> None:
        self.position.phase = Phase.FIGHT
        attack, defence = self._roll(), self._roll()
        if attack == defence:
            self._remove(attacker)
            self._remove(defender)
        else:
            self._wound(attacker if attack < defence else defender)

    def _wound(self, cell: Cell) -> None:
        pawn = self.position.pawns[cell]
        if pawn.wounded:
            self._remove(cell)
        else:
            self.position.pawns[cell] = replace(pawn, wounded=True)

    def _remove(self, cell: Cell) -> None:
        self.history[-1].removed.append(self.position.pawns.pop(cell).team)

    def _end_turn(self) -> None:
        position = self.position
        passed = position.phase is Phase.START
        idle = passed and not any(map(position.is_webbed, position.pawns_of(position.team)))
        position.passes = position.passes + 1 if idle else 0
        position.turn += 1
        position.team = ENEMY[position.team]
        position.phase, position.peeked = Phase.START, None

    def _judge(self) -> Outcome | None:
        position = self.position
        for team, goals in position.goals.items():
            if goals >= position.rules.goals_to_win:
                return Outcome(Ending.GOALS, team)
        survivors = [team for team in position.goals if position.alive(team)]
        if len(survivors) < len(position.goals):
            return Outcome(Ending.NO_PAWNS, survivors[0] if survivors else self._leader())
        if position.passes >= position.players:
            return Outcome(Ending.STANDSTILL, self._leader())
        if position.turn >= position.rules.turn_limit:
            return Outcome(Ending.TURN_LIMIT, self._leader())
        return None

    def _leader(self) -> Team | None:
        goals = self.position.goals
        return next((team for team in goals if goals[team] > goals[ENEMY[team]]), None)

"""One thief in one house, turn after turn: what each move does, and what comes next."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from pnp.games.ladro.hexgrid import Cell, direction, neighbours
from pnp.games.ladro.house.house import Pose
from pnp.games.ladro.play import referee
from pnp.games.ladro.play.fights import Fight, by_bids, by_distance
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
from pnp.games.ladro.play.position import Phase, Position, Sentinel
from pnp.games.ladro.play.referee import Path
from pnp.games.ladro.setup.setup import Setup
from pnp.games.ladro.stock import TRAP, EmptyHouse, FightRule, LootOutside, Numbers, Token
from pnp.games.matches import IllegalMoveError


class Sense(StrEnum):
    SEEN = "seen"
    HEARD = "heard"


@dataclass(slots=True)
class Event:
    """A move that was played, and what came of it."""

    round: int
    move: Move
    found: Token | None = None
    alarm: Sense | None = None
    """What gave the thief away, if this move raised the alarm."""
    fight: Fight | None = None
    cell: Cell | None = None
    """Where he stood at the alarm or the fight."""
    carried: int = 0
    """What he carried into the fight, or out by the exit."""


class Burglary:
    """Half of a game. Nothing that happens in one house changes the other."""

    def __init__(self, numbers: Numbers, setup: Setup) -> None:
        self.numbers = numbers
        self.setup = setup
        self.position = Position.opening(numbers, setup)
        self.history: list[Event] = []
        self._thief_bid = 0
        self._stopped_running = False
        self._fight: Fight | None = None

    @property
    def is_over(self) -> bool:
        """Whether the thief has played his last turn."""
        position = self.position
        if position.phase is not Phase.TURN_OVER:
            return False
        spare_turns = self.numbers.extra_turns if position.thief else 0
        return position.has_enough or position.round >= self.numbers.dawn_round + spare_turns

    def begin_turn(self) -> None:
        position = self.position
        position.round += 1
        position.ap, position.handed = self.numbers.action_points - position.bail, 0
        position.bail = 0
        position.stepped = frozenset()
        self._stopped_running, self._fight = False, None
        if position.thief:
            self._thief_goes_on()
        elif position.usable_entries:
            position.phase = Phase.ENTER
        else:
            self._patrol()
        if position.round == 1 and self.setup.thief in position.usable_entries:
            self.push(Enter(self.setup.thief))

    def push(self, move: Move) -> None:
        """Play a move. An illegal one raises IllegalMoveError and changes nothing."""
        if foul := referee.foul(self.position, move):
            raise IllegalMoveError(move, foul)
        self.history.append(Event(self.position.round, move))
        numbers = self.numbers
        match move:
            case Advance(sentinel):
                self._advance(sentinel)
            case Walk(cell):
                self._go((cell,), numbers.walk_cost, numbers.walk_noise)
            case Sneak(cell):
                self._go((cell,), numbers.sneak_cost, numbers.sneak_noise)
            case Dash(path):
                self._go(path, numbers.dash_cost, numbers.dash_noise)
            case Try(cell) | Force(cell):
                self._open(cell, by_force=isinstance(move, Force))
            case Enter(cell):
                self._enter(cell)
            case Stop():
                self._stop()
            case Chase(sentinel, path):
                self._chase(sentinel, path)
            case Bid(tokens):
                self._bid(tokens)
            case Reset(sentinel, cell, way):
                self._put(sentinel, Sentinel.posted(self.position.house, cell, way))
                self._reset()

    # The thief's moves.

    def _enter(self, entry: Cell) -> None:
        self._pay(self.position.house.entries[entry])
        self.position.last_entry = entry
        if self.numbers.loot_outside is LootOutside.CARRIED:
            self.position.carried, self.position.safe = self.position.safe, 0
        self._arrive(entry)
        self._look()
        self._thief_goes_on()

    def _go(self, path: Path, cost: int, noise: int) -> None:
        self._pay(cost)
        for cell in path:
            self._arrive(cell)
            if cell in self.position.house.exits:
                self._bank()
                self._leave()
                return
            self._look()
        self._listen(path[-1], noise)
        self._thief_goes_on()

    def _open(self, cell: Cell, by_force: bool) -> None:
        position, numbers = self.position, self.numbers
        is_closed = cell in self.setup.closed_locks or cell in self.setup.locked_doors
        forces = is_closed and by_force
        self._pay(numbers.force_cost if forces else numbers.try_cost)
        noise = numbers.force_noise if forces else numbers.try_noise
        position.known_closed -= {cell}
        position.found_closed |= self.setup.closed_locks & {cell}
        if is_closed and not by_force:
            position.known_closed |= {cell}
        elif cell in position.shut_doors:
            position.shut_doors -= {cell}
            self._look()
        elif self._take(cell) == TRAP:
            self._pay(position.ap)
            noise = max(noise, numbers.trap_noise)
        self._listen(cell, noise)
        self._thief_goes_on()

    def _take(self, cell: Cell) -> Token:
        token = self.history[-1].found = self.setup.loot[cell]
        self.position.locks -= {cell}
        self.position.carried += 0 if token == TRAP else token
        return token

    def _stop(self) -> None:
        if self.position.phase is Phase.FLEE:
            self._stopped_running = True
            self._sentinels_reply()
        else:
            self._patrol()

    def _pay(self, cost: int) -> None:
        self.position.ap -= cost
        self.position.handed += cost

    def _arrive(self, cell: Cell) -> None:
        position = self.position
        position.thief = cell
        if cell in position.dropped and not position.after_dawn:
            position.carried += position.dropped[cell]
            position.dropped = {at: loot for at, loot in position.dropped.items() if at != cell}

    def _bank(self) -> None:
        self.history[-1].carried = self.position.carried
        self.position.safe += self.position.carried

    # The sentinels' moves and senses.

    def _advance(self, n: int) -> None:
        position = self.position
        if n in position.stepped:
            position.handed -= 1
        else:
            position.stepped |= {n}
        sentinel = position.sentinels[n]
        self._put(n, Sentinel(sentinel.ahead(1), sentinel.beat, sentinel.steps + 1))
        self._look()
        if position.phase is Phase.LAST_STEPS:
            self._last_steps()
        elif position.alarm:
            self._flee()
        else:
            self._patrol()

    def _chase(self, n: int, path: Path) -> None:
        position = self.position
        for cell in path:
            sentinel = position.sentinels[n]
            pose = Pose(cell, direction(sentinel.cell, cell))
            self._put(n, sentinel._replace(pose=pose, chased=True))
            self._look()
        position.replied |= {n}
        if not position.yet_to_chase:
            self._close_in()

    def _put(self, n: int, sentinel: Sentinel) -> None:
        sentinels = self.position.sentinels
        self.position.sentinels = (*sentinels[:n], sentinel, *sentinels[n + 1 :])

    def _look(self) -> None:
        position = self.position
        if not (thief := position.thief):
            return
        sees, doors = position.senses.sees, position.shut_doors
        for n, sentinel in enumerate(position.sentinels):
            # Few lines get past the walls and doors, so the other sentinels are looked at last.
            may_see = not sentinel.alarmed and sees(sentinel.pose, thief, doors)
            if may_see and sees(sentinel.pose, thief, doors | position.guarded):
                self._alarm(Sense.SEEN, n)

    def _listen(self, source: Cell, noise: int) -> None:
        earshot = self.position.senses.earshot(source, noise)
        for n, sentinel in enumerate(self.position.sentinels):
            if not sentinel.alarmed and sentinel.pose.cell in earshot:
                self._alarm(Sense.HEARD, n)

    def _alarm(self, sense: Sense, n: int) -> None:
        position = self.position
        if not position.alarm:
            self.history[-1].alarm, self.history[-1].cell = sense, position.thief
        self._put(n, position.sentinels[n]._replace(alarmed=True))

    # The fight.

    def _close_in(self) -> None:
        """Every alarmed sentinel has moved."""
        position = self.position
        assert position.thief
        beside = neighbours(position.thief)
        guards = sum(one.alarmed and one.cell in beside for one in position.sentinels)
        if guards > 1:
            self._settle(Fight.CAUGHT)
        elif guards and self.numbers.fight is FightRule.DISTANCE:
            self._settle(by_distance(self.numbers, position.senses, position.thief))
        elif guards:
            position.phase = Phase.THIEF_BID
        elif position.ap and not self._stopped_running:
            position.phase = Phase.FLEE
        else:
            self._last_steps()

    def _bid(self, tokens: int) -> None:
        if self.position.phase is Phase.THIEF_BID:
            self._thief_bid = tokens
            self.position.phase = Phase.OWNER_BID
        else:
            self._settle(by_bids(self.numbers, self._thief_bid, tokens))

    def _settle(self, fight: Fight) -> None:
        position = self.position
        assert position.thief
        self._fight = self.history[-1].fight = fight
        self.history[-1].cell, self.history[-1].carried = position.thief, position.carried
        position.ap = 0
        if fight is Fight.CAUGHT:
            position.lost += position.carried
            position.bail = 0 if position.carried else self.numbers.bail
        elif fight is Fight.ESCAPED:
            self._bank()
        elif position.carried:
            heap = position.dropped.get(position.thief, 0) + position.carried
            position.dropped = {**position.dropped, position.thief: heap}
        self._leave()

    # What comes next.

    def _thief_goes_on(self) -> None:
        position = self.position
        if position.phase is Phase.FLEE:
            self._sentinels_reply()
        elif position.alarm:
            self._flee()
        elif position.ap:
            position.phase = Phase.ACT
        else:
            self._patrol()

    def _flee(self) -> None:
        """In an alarm the thief moves first, if he can."""
        if self.position.ap:
            self.position.phase = Phase.FLEE
        else:
            self._sentinels_reply()

    def _sentinels_reply(self) -> None:
        self.position.replied = frozenset()
        self.position.phase = Phase.CHASE

    def _leave(self) -> None:
        """The thief is outside, by an exit or after a fight, and the alarm is over."""
        position = self.position
        position.thief, position.carried = None, 0
        position.sentinels = tuple(one._replace(alarmed=False) for one in position.sentinels)
        if position.has_enough or position.after_dawn:
            self._end_turn()
        else:
            self._reset()

    def _reset(self) -> None:
        position = self.position
        if position.yet_to_reset:
            position.phase = Phase.RESET
        elif self._fight is Fight.CAUGHT:
            self._end_turn()
        elif position.usable_entries and not self._fight:
            position.phase = Phase.REENTER
        else:
            self._patrol()

    def _patrol(self) -> None:
        position = self.position
        if not position.thief and self.numbers.empty_house is EmptyHouse.ONE_STEP:
            position.handed = 0
        if position.sentinels and (position.handed or position.yet_to_step):
            position.phase = Phase.PATROL
        else:
            self._end_turn()

    def _last_steps(self) -> None:
        if self.position.yet_to_step:
            self.position.phase = Phase.LAST_STEPS
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        position = self.position
        position.phase = Phase.TURN_OVER
        if self.is_over:
            position.lost += position.carried
            position.carried = 0

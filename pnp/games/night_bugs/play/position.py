"""Where a game stands: the field, the hands, and how far the turn has got."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from pnp.games.night_bugs.grid import Cell
from pnp.games.night_bugs.rules import ENEMY, Rules
from pnp.games.night_bugs.tiles import Effect, Team, Tile

ROUND = len(Team)
"""How many turns later a team's next turn comes."""


class Phase(Enum):
    """What the turn is waiting for."""

    START = auto()
    HOP = auto()
    PEEKED = auto()
    LAND = auto()
    FIGHT = auto()


@dataclass(frozen=True, slots=True)
class Pawn:
    team: Team
    wounded: bool = False
    arrived: int = -ROUND - 1
    """The turn in which it stopped where it is. Webs and UFOs last until the team's next."""


@dataclass
class Position:
    """Everything that decides what may happen next, face-down tiles included."""

    rules: Rules
    tiles: list[Tile | None]
    """None is a hole."""
    hands: dict[Team, list[int]]
    """The pawns that each partner holds, starting with the one who plays first."""
    team: Team
    """Whose turn it is."""
    pawns: dict[Cell, Pawn] = field(default_factory=dict)
    face_up: set[Cell] = field(default_factory=set)
    goals: dict[Team, int] = field(default_factory=lambda: dict.fromkeys(Team, 0))
    turn: int = 0
    """How many turns are over."""
    passes: int = 0
    """How many turns in a row were passed, none for a web."""
    suns: int = 0
    phase: Phase = Phase.START
    focus: Cell = 0
    """The border tile that was named, the pawn that peeked, or the hole just made."""
    roll: int = 0
    """The roll of the pawn that is coming in."""
    flying: Pawn | None = None
    """The pawn that waits to hop or to land."""
    peeked: Cell | None = None
    """The tile seen from a UFO in this turn."""

    @classmethod
    def opening(cls, rules: Rules, tiles: list[Tile], players: int, starter: Team) -> Position:
        partners = players // len(Team)
        hands = {team: [rules.pawns[team] // partners] * partners for team in Team}
        return cls(rules, list(tiles), hands, starter)

    def copy(self) -> Position:
        return replace(
            self,
            tiles=list(self.tiles),
            hands={team: list(hands) for team, hands in self.hands.items()},
            pawns=dict(self.pawns),
            face_up=set(self.face_up),
            goals=dict(self.goals),
        )

    @property
    def players(self) -> int:
        return sum(map(len, self.hands.values()))

    @property
    def partner(self) -> int:
        """Which of the team's players is playing."""
        return self.turn // ROUND % len(self.hands[self.team])

    @property
    def in_hand(self) -> int:
        """The pawns that this player could bring in."""
        return self.hands[self.team][self.partner]

    def pawns_of(self, team: Team) -> list[Cell]:
        return [cell for cell, pawn in self.pawns.items() if pawn.team is team]

    def alive(self, team: Team) -> int:
        """The team's pawns that are still in the game."""
        flying = self.flying is not None and self.flying.team is team
        return len(self.pawns_of(team)) + sum(self.hands[team]) + flying

    def is_free(self, cell: Cell) -> bool:
        return self.tiles[cell] is not None and cell not in self.pawns

    def is_face_down(self, cell: Cell) -> bool:
        return self.tiles[cell] is not None and cell not in self.face_up

    def free_neighbours(self, cell: Cell) -> list[Cell]:
        return [near for near in self.rules.grid.neighbours[cell] if self.is_free(near)]

    def effect(self, cell: Cell) -> Effect:
        """What the tile on `cell` does to the pawn that stands there."""
        return self.rules.effect(self.tiles[cell], self.pawns[cell].team)

    def is_webbed(self, cell: Cell) -> bool:
        return self.effect(cell) is Effect.WEB and self.turn <= self.pawns[cell].arrived + ROUND

    def may_peek(self, cell: Cell) -> bool:
        """Whether the pawn on `cell` has a peek to use, now or in its team's coming turn."""
        is_recent = 0 < self.turn - self.pawns[cell].arrived <= ROUND
        return is_recent and self.effect(cell) is Effect.PEEK

    def is_covering(self, cell: Cell) -> bool:
        return self.rules.is_goal(self.tiles[cell], ENEMY[self.pawns[cell].team])

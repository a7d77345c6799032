"""What one team can see of a position."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from pnp.games.night_bugs.grid import Cell
from pnp.games.night_bugs.play.position import Pawn, Position
from pnp.games.night_bugs.rules import Rules
from pnp.games.night_bugs.tiles import Team, Tile


@dataclass(frozen=True)
class View:
    """The table at one moment. Tiles that a Sun turned back are gone from it: remember them."""

    rules: Rules
    team: Team
    seen: Mapping[Cell, Tile]
    """The face-up tiles and, in the team's own turn, the one that it has peeked at."""
    holes: frozenset[Cell]
    pawns: Mapping[Cell, Pawn]
    flying: Pawn | None
    in_hand: Mapping[Team, int]
    goals: Mapping[Team, int]
    suns: int
    """How many times a Sun has turned the tiles back."""

    @classmethod
    def of(cls, position: Position, team: Team) -> View:
        shown = sorted(position.face_up)
        if position.peeked is not None and team is position.team:
            shown.append(position.peeked)
        return cls(
            rules=position.rules,
            team=team,
            seen={cell: tile for cell in shown if (tile := position.tiles[cell])},
            holes=frozenset(cell for cell, tile in enumerate(position.tiles) if tile is None),
            pawns=dict(position.pawns),
            flying=position.flying,
            in_hand={side: sum(hands) for side, hands in position.hands.items()},
            goals=dict(position.goals),
            suns=position.suns,
        )

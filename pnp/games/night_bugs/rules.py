"""The tiles and the numbers that the rules take from a manifest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from pnp.core.language import Text
from pnp.games.night_bugs.grid import Grid
from pnp.games.night_bugs.tiles import PAWN, Effect, Team, Tile, TileRule, tile_rules
from pnp.manifest.game import Game

PLAYER_COUNTS = (2, 4)

LEAST = {
    "rows": 1,
    "columns": 1,
    "goals_to_win": 1,
    "web_deadly_up_to": 0,
    "die_sides": 2,
    "turn_limit": 1,
}
"""The `values` that the rules need, and the least that each may be."""


ENEMY = {Team.MOTHS: Team.MOSQUITOES, Team.MOSQUITOES: Team.MOTHS}


@dataclass(frozen=True)
class Rules:
    grid: Grid
    tiles: Mapping[Tile, TileRule]
    mix: Mapping[Tile, int]
    pawns: Mapping[Team, int]
    goals_to_win: int
    web_deadly_up_to: int
    die_sides: int
    turn_limit: int

    @classmethod
    def of(cls, game: Game) -> Rules:
        """The numbers of a manifest that has passed its checks."""
        numbers = {name: game.whole_number(name, least) for name, least in LEAST.items()}
        tiles, pawns = game.components["tiles"].counts, game.components["pawns"].counts
        kinds = tile_rules(game)
        return cls(
            grid=Grid(numbers.pop("rows"), numbers.pop("columns")),
            tiles=kinds,
            mix={tile: tiles.get(tile, 0) for tile in kinds},
            pawns={team: pawns[PAWN[team]] for team in Team},
            **numbers,
        )

    def effect(self, tile: Tile | None, team: Team) -> Effect:
        """What a tile does to a pawn of `team`. A hole does nothing."""
        return self.tiles[tile].on(team) if tile else Effect.NONE

    def is_goal(self, tile: Tile | None, team: Team) -> bool:
        return self.effect(tile, team) is Effect.GOAL

    def goals(self, team: Team) -> list[Tile]:
        """The kinds that `team` can take: its own first, then those that both teams can."""
        kinds = (tile for tile, count in self.mix.items() if count and self.is_goal(tile, team))
        return sorted(kinds, key=lambda tile: self.tiles[tile].team is None)

    def shuffled(self, chance: Random) -> list[Tile]:
        """A tile for each cell."""
        tiles = [tile for tile, count in self.mix.items() for _ in range(count)]
        chance.shuffle(tiles)
        return tiles


def item_names(game: Game, component: str) -> dict[str, Text]:
    """What the manifest calls each item of a component, by id."""
    names = {item.id: item.fields.get("name") for item in game.components[component].items}
    return {
        key: name if isinstance(name, Text) else Text.of(str(name or key))
        for key, name in names.items()
    }

"""The kinds of tile: what each does and to whom, as the author has it or the manifest says."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from pnp.core.diagnostics import Diagnostic, Findings, Place, nearest, suggestion
from pnp.games.night_bugs import messages
from pnp.manifest import messages as manifest_messages
from pnp.manifest.game import Game, Item

Tile = str
"""The id of an item among the manifest's tiles."""

SKY = "sky"
"""What makes up the rest of the field, in examples and sweeps."""

Meaning = TypeVar("Meaning")


class Team(StrEnum):
    MOTHS = "moths"
    MOSQUITOES = "mosquitoes"


PAWN = {Team.MOTHS: "moth", Team.MOSQUITOES: "mosquito"}
"""The id of each team's item among the manifest's pawns."""
TEAM_OF = {pawn: team for team, pawn in PAWN.items()}


class Effect(StrEnum):
    NONE = "none"
    GOAL = "goal"
    WOUND = "wound"
    REMOVE = "remove"
    WEB = "web"
    PEEK = "peek"
    TURN_BACK = "turn-back"


@dataclass(frozen=True)
class TileRule:
    effect: Effect
    team: Team | None = None
    """The only one that it touches."""

    def on(self, team: Team) -> Effect:
        return self.effect if self.team in (None, team) else Effect.NONE


AUTHORS_TILES = {
    "moon": TileRule(Effect.GOAL, Team.MOTHS),
    "ankle": TileRule(Effect.GOAL, Team.MOSQUITOES),
    SKY: TileRule(Effect.NONE),
    "ufo": TileRule(Effect.PEEK),
    "sun": TileRule(Effect.TURN_BACK),
    "bulb": TileRule(Effect.WOUND, Team.MOTHS),
    "slap": TileRule(Effect.WOUND, Team.MOSQUITOES),
    "neon": TileRule(Effect.WOUND),
    "zapper": TileRule(Effect.REMOVE),
    "web": TileRule(Effect.WEB),
}
"""What these ids mean without an `effect`. A seed's shuffle depends on their order."""

_EFFECTS = {effect.value: effect for effect in Effect}


def tile_rules(game: Game) -> dict[Tile, TileRule]:
    """The author's kinds, then the game's own. Raises InputError with every fault."""
    rules, findings = dict(AUTHORS_TILES), Findings()
    for item in game.components["tiles"].items:
        with findings.collect():
            rules[item.id] = _rule(game, item)
    findings.raise_errors()
    return rules


def misspelt_keys(game: Game) -> Iterator[Diagnostic]:
    """Any key is a valid field, so `taem: moth` would quietly touch both teams."""
    for item in game.components["tiles"].items:
        for key, value in item.fields.items():
            for meant, known in (("effect", _EFFECTS), ("team", TEAM_OF)):
                is_slip = nearest(key, [meant]) and str(value).lower() in known
                if is_slip and meant not in item.fields:
                    place = field_place(game, item, key)
                    yield messages.finding("misspelt-tile-key", place, key=key, meant=meant)


def field_place(game: Game, item: Item, key: str) -> Place:
    """Where one of a tile's fields is written. In a table, that is the item's row."""
    for index, entry in enumerate(game.document.data["components"]["tiles"].get("items") or ()):
        if str(entry["id"]) == item.id:
            return game.place("components", "tiles", "items", index, key)
    return item.place


def _rule(game: Game, item: Item) -> TileRule:
    if item.id != item.id.lower() or not item.id.replace("-", "_").isidentifier():
        raise messages.error("unknown-tile.id", item.place, name=item.id)
    effect, team = _word(game, item, "effect", _EFFECTS), _word(game, item, "team", TEAM_OF)
    if effect is None:
        if item.id not in AUTHORS_TILES:
            unused = AUTHORS_TILES.keys() - game.components["tiles"].counts.keys()
            near = nearest(item.id, sorted(unused))
            facts = {"name": item.id, "suggestion": suggestion(item.id, [near] if near else [])}
            key = "unknown-tile" if near else "unknown-tile.new"
            raise messages.error(key, item.place, effects=list(_EFFECTS), **facts)
        effect, team = AUTHORS_TILES[item.id].effect, team or AUTHORS_TILES[item.id].team
    if team and effect is Effect.NONE:
        raise messages.error("team-without-effect", field_place(game, item, "team"), name=item.id)
    return TileRule(effect, team)


def _word(game: Game, item: Item, key: str, known: Mapping[str, Meaning]) -> Meaning | None:
    value = item.fields.get(key)
    if not (word := "" if value is None else str(value).strip().lower()):
        return None
    if word not in known or not isinstance(value, str):
        facts = {"key": key, "value": word[:40], "suggestion": suggestion(word, known)}
        raise manifest_messages.error("unknown-value", field_place(game, item, key), **facts)
    return known[word]

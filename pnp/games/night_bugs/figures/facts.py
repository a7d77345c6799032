"""What a rulebook can't read straight off the manifest. It sees all this as `rules`."""

from contextlib import suppress

from pnp.core.diagnostics import InputError
from pnp.games.diagrams import example_names
from pnp.games.night_bugs.figures.examples import read_example
from pnp.games.night_bugs.game_checks import check_game, departures
from pnp.games.night_bugs.play.playing_time import usual_length
from pnp.games.night_bugs.rules import Rules
from pnp.games.night_bugs.tiles import AUTHORS_TILES, PAWN, Tile
from pnp.manifest.game import Game


def facts(game: Game) -> dict[str, object]:
    """What the tiles do and which examples hold, so that a book says only what is true."""
    names = example_names(game)
    is_sound = not any(found.severity == "error" for found in check_game(game))
    rules = Rules.of(game) if is_sound else None
    rolls = _rolls(game, rules, names) if rules else {}
    return {
        "examples": {
            name: {"holds": name in rolls, "rolls": rolls.get(name, [])} for name in names
        },
        "left_out": [name for name in names if name not in rolls],
        "is_variant": is_sound and bool(departures(game)),
        "tiles": [_tile(rules, tile) for tile, n in rules.mix.items() if n] if rules else [],
        "turns": usual_length(rules) if rules else 0,
    }


def _rolls(game: Game, rules: Rules, names: list[str]) -> dict[str, list[list[int]]]:
    """For each example that holds. None does where one of the author's tiles acts otherwise."""
    changed = {tile for tile, rule in AUTHORS_TILES.items() if rules.tiles[tile] != rule}
    rolls = {}
    for name in names:
        with suppress(InputError):
            scenes = read_example(game, name).scenes
            if all(changed.isdisjoint(scene.before.tiles) for scene in scenes):
                rolls[name] = [scene.rolls for scene in scenes]
    return rolls


def _tile(rules: Rules, tile: Tile) -> dict[str, object]:
    rule = rules.tiles[tile]
    return {
        "id": tile,
        "effect": rule.effect.value,
        "team": PAWN[rule.team] if rule.team else "",
        "is_authors": rule == AUTHORS_TILES.get(tile),
    }

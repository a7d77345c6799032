"""Night Bugs as `pnp playtest` sees it: sides, styles, figures, and changing the tile mix."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import svgwrite

from pnp.core.units import Size
from pnp.faces.face import Drawing
from pnp.games.night_bugs.play import words
from pnp.games.night_bugs.play.bot_games import NightTable, removed_by, stops_on
from pnp.games.night_bugs.play.bots import BOTS, SENSIBLE
from pnp.games.night_bugs.play.engine import Ending
from pnp.games.night_bugs.rules import PLAYER_COUNTS, Rules, item_names
from pnp.games.night_bugs.tiles import SKY, Team
from pnp.manifest.game import Game
from pnp.playtest.protocol import Arena, Measure, Picture, Section, Style, Term, Terms
from pnp.playtest.sample import Sample

_MEASURES = (
    # The id, the tally, and what it is a share of; with None, it is counted for each game.
    ("won-from-behind", "winner behind", "decided"),
    ("removed-in-fights", removed_by(None), "removed"),
    ("removed-by-ties", "removed by ties", "removed"),
    ("goals", "goals", None),
    ("pawns-entered", "entered", None),
    ("pawns-removed", "removed", None),
    ("fight-rolls", "fight rolls", None),
    ("suns", "suns", None),
    ("peeks", "peeks", None),
)
_TILE, _GAP, _CAPTION, _ACROSS = 30, 6, 14, 5


class NightSimulator:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.rules = Rules.of(game)

    @property
    def terms(self) -> Terms:
        return Terms(
            sides=[Term(team.value, words.text(team)) for team in Team],
            styles=[
                Style(name, words.text(name), words.text(f"{name}.about"), name in SENSIBLE)
                for name in BOTS
            ],
            endings=[Term(ending.value, words.text(f"ending-{ending}")) for ending in Ending],
            length_unit=words.text("turns"),
            measures=[
                Measure(key, words.text(key), of, per, bool(per)) for key, of, per in _MEASURES
            ],
            player_counts=PLAYER_COUNTS,
        )

    def arenas(self, players: int, house: str | None) -> Sequence[Arena]:
        return [Arena("field", self.game.title, NightTable(self.rules, players))]

    def sections(self, arena: Arena, sample: Sample) -> Sequence[Section]:
        names = item_names(self.game, "tiles")
        remarks = []
        if removed := sample.total("removed"):
            fights, ties = sample.total(removed_by(None)), sample.total("removed by ties")
            remarks.append(words.text("losses", fights=fights / removed, ties=ties / removed))
        worst = max(self.rules.mix, key=lambda tile: sample.total(removed_by(tile)))
        if victims := sample.total(removed_by(worst)):
            remarks.append(words.text("deadliest", name=names[worst], pawns=victims / len(sample)))
        picture = Picture(words.text("tiles.caption"), partial(self._tiles_at_work, sample))
        return [Section(words.text("tiles"), pictures=[picture], remarks=remarks)]

    def _tiles_at_work(self, sample: Sample, lang: str) -> Drawing:
        """Each kind of tile, over how often it is stopped on and how many pawns it removes."""
        kinds = [tile for tile, count in self.rules.mix.items() if count]
        rows = math.ceil(len(kinds) / _ACROSS)
        size = Size(_ACROSS * (_TILE + _GAP) - _GAP, rows * (_TILE + _CAPTION))
        svg = svgwrite.Drawing(viewBox=f"0 0 {size.width} {size.height}", debug=False)
        for index, tile in enumerate(kinds):
            row, column = divmod(index, _ACROSS)
            x, y = column * (_TILE + _GAP), row * (_TILE + _CAPTION)
            svg.add(svg.image(f"piece:tiles/{tile}", (x, y), (_TILE, _TILE)))
            stops = sample.total(stops_on(tile)) / len(sample)
            lines = [(words.text("stops", count=self.rules.mix[tile], stops=stops), "#23203a")]
            if victims := sample.total(removed_by(tile)):
                lines.append((words.text("victims", pawns=victims / len(sample)), "#b3321f"))
            for number, (text, colour) in enumerate(lines, 1):
                at = (x, y + _TILE + 4.2 * number)
                svg.add(svg.text(text[lang], at, font_family="Fira Sans", font_size=3, fill=colour))
        return Drawing(svg.tostring(), size)


def tile_counts(game: Game) -> list[str]:
    """The keys by which a sweep names the kinds of tile. Sky is what makes up the rest."""
    return [f"tiles.{tile}" for tile in game.components["tiles"].counts if tile != SKY]


def with_tile_count(game: Game, key: str, value: str) -> Game:
    """The game with another number of one kind of tile, and Sky making up the difference."""
    tiles, kind = game.components["tiles"], key.removeprefix("tiles.")
    counts = tiles.counts
    most = counts[kind] + counts.get(SKY, 0)
    least = 0 if SKY in counts else most
    if not re.fullmatch("[0-9]{1,6}", value) or not least <= int(value) <= most:
        raise words.error("bad-sweep", key=key, value=value, least=least, most=most)
    counts |= {kind: int(value), SKY: most - int(value)}
    items = tuple(replace(item, count=counts[item.id]) for item in tiles.items)
    return replace(game, components={**game.components, "tiles": replace(tiles, items=items)})

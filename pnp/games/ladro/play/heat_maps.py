"""A playtest drawn on a house's plan: where thieves walk, are seen and are caught."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, partial
from math import ceil

from pnp.core.language import Text
from pnp.faces.face import Drawing
from pnp.games.ladro.board.drawing import Plan, View
from pnp.games.ladro.house.house import House
from pnp.games.ladro.play import words
from pnp.games.ladro.play.outliers import entries_used, loot_taken
from pnp.manifest.game import Game
from pnp.playtest.protocol import Picture
from pnp.playtest.sample import Sample

_COLOURS = {"walked": "#0b7285", "seen": "#e08700", "caught": "#c21f14"}
_SHADES = (0.14, 0.3, 0.48, 0.68, 0.9)
"""Opacities, each for a fifth of the way up to the busiest cell."""
_LABELLED = 3
_CELL_SIZE = 10


class HeatMaps:
    """The pictures of one house. They hold no words, so each is drawn once for every language."""

    def __init__(self, game: Game, house: House, sample: Sample) -> None:
        self._game, self._house, self._sample = game, house, sample

    def pictures(self) -> list[Picture]:
        thieves, pictures = self._sample.total("thieves"), []
        for name, colour in _COLOURS.items():
            counts = self._sample.spots(name)
            caption = words.text(f"map.{name}", times=counts.total() / thieves)
            rates = {cell: 100 * count / thieves for cell, count in counts.items()}
            step = max(rates.values(), default=0) / len(_SHADES)
            key = tuple((colour, shade, n * step) for n, shade in enumerate(_SHADES, 1) if step)
            picture = _wordless(caption, partial(self._heat, rates, colour))
            pictures.append(replace(picture, key=key))
        return [*pictures, _wordless(words.text("map"), self._use)]

    @cached_property
    def _bare(self) -> Plan:
        """In low ink, so that the only colour that fills a cell is the playtest's."""
        view = View(cell_size=_CELL_SIZE, title_panel=False, room_names=False)
        return Plan(self._game, self._house, self._game.languages[0], "low", view)

    def _heat(self, rates: Mapping[str, float], colour: str) -> Drawing:
        plan, house = deepcopy(self._bare), self._house
        heat = {cell: rates[str(cell)] for cell in house.cells if str(cell) in rates}
        peak = max(heat.values(), default=1)
        shades = {cell: ceil(rate / peak * len(_SHADES)) for cell, rate in heat.items()}
        for shade, opacity in enumerate(_SHADES, 1):
            if cells := [cell for cell in shades if shades[cell] == shade]:
                plan.tint(cells, colour, opacity)
        # A label on an entry would hide its cost.
        indoors = [cell for cell in heat if cell in house.walkable]
        for cell in sorted(indoors, key=heat.__getitem__, reverse=True)[:_LABELLED]:
            plan.note(cell, f"{heat[cell]:.0f}")
        return plan.drawing()

    def _use(self) -> Drawing:
        plan, house = deepcopy(self._bare), self._house
        shares = loot_taken(house, self._sample) | entries_used(house, self._sample)
        for cell in house.loot:
            plan.note(cell, f"{shares[str(cell)].value:.0%}")
        for cell in house.entries:
            plan.outline(cell, _COLOURS["walked"])
            plan.note(cell, f"{shares[str(cell)].value:.0%}", _COLOURS["walked"])
        return plan.drawing()


def _wordless(caption: Text, draw: Callable[[], Drawing]) -> Picture:
    return Picture(caption, lambda lang: draw(), has_words=False)

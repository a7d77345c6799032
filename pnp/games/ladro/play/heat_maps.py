"""A playtest drawn on a house's plan: where thieves walk, are seen and are caught."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from pnp.games.ladro.house import House
from pnp.games.ladro.play import words
from pnp.games.ladro.play.standouts import entries_used, loot_taken
from pnp.manifest.game import Game
from pnp.playtest.protocol import Picture
from pnp.playtest.sample import Sample
from pnp.ruleset import Drawing

if TYPE_CHECKING:
    from pnp.games.ladro.plan.drawing import Plan

_COLOURS = {"walked": "#0b7285", "seen": "#e08700", "caught": "#c21f14"}
_SHADES = (0.14, 0.3, 0.48, 0.68, 0.9)
"""Opacities, each for a fifth of the way up to the busiest cell."""
_LABELLED = 3
_CELL_SIZE = 10


def heat_maps(game: Game, house: House, sample: Sample) -> list[Picture]:
    thieves, pictures = sample.total("thieves"), []
    for name, colour in _COLOURS.items():
        counts = sample.spots(name)
        caption = words.text(f"map.{name}", times=counts.total() / thieves)
        rates = {cell: count / thieves for cell, count in counts.items()}
        pictures.append(Picture(caption, partial(_heat_map, game, house, rates, colour)))
    return [*pictures, Picture(words.text("map.use"), partial(_use_map, game, house, sample))]


def _plan(game: Game, house: House, lang: str) -> Plan:
    """In low ink, so that the only colour that fills a cell is the playtest's."""
    from pnp.games.ladro.plan.drawing import Plan, View

    view = View(cell_size=_CELL_SIZE, cartouche=False, room_names=False)
    return Plan(game, house, lang, "low", view)


def _heat_map(
    game: Game, house: House, rates: Mapping[str, float], colour: str, lang: str
) -> Drawing:
    plan = _plan(game, house, lang)
    heat = {cell: rates[str(cell)] for cell in house.cells if str(cell) in rates}
    peak = max(heat.values(), default=1)
    for level, opacity in enumerate(_SHADES, 1):
        if cells := [c for c, rate in heat.items() if ceil(rate / peak * len(_SHADES)) == level]:
            plan.tint(cells, colour, opacity)
    for cell in sorted(heat, key=heat.__getitem__, reverse=True)[:_LABELLED]:
        plan.note(cell, words.text("map", rate=heat[cell])[lang])
    return plan.drawing()


def _use_map(game: Game, house: House, sample: Sample, lang: str) -> Drawing:
    plan = _plan(game, house, lang)
    shares = loot_taken(house, sample) | entries_used(house, sample)
    plan.tint(house.loot, _COLOURS["seen"], _SHADES[1])
    for cell in house.loot:
        plan.note(cell, f"{shares[str(cell)].value:.0%}")
    for cell in house.entries:
        plan.outline(cell, _COLOURS["walked"])
        plan.note(cell, f"{shares[str(cell)].value:.0%}", _COLOURS["walked"])
    return plan.drawing()

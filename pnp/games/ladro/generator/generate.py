"""Designing a house that has neither errors nor warnings, the same one for the same seed."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from pnp.core.language import Text
from pnp.games.ladro import vocabulary
from pnp.games.ladro.board.drawing import board_size, cell_size
from pnp.games.ladro.board.layout import sheets_for
from pnp.games.ladro.generator import messages
from pnp.games.ladro.generator.fittings import Leaning, Site
from pnp.games.ladro.generator.floor_plans import (
    Room,
    UnfitError,
    around,
    draw_plan,
    plan_of,
    redraw_plan,
    rooms_of,
    styles_for,
)
from pnp.games.ladro.generator.names import name_house
from pnp.games.ladro.generator.patrols import COLOURS, lay_routes, post_sentinels, waypoints
from pnp.games.ladro.generator.reach import within_reach
from pnp.games.ladro.hexgrid import Cell, steps_from
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.house.house import House, Kind, Patrol
from pnp.games.ladro.house.house_warnings import easy_loot
from pnp.games.ladro.house.sketch import Round, Sketch, Wordings, document_of, new_text
from pnp.games.ladro.stock import Stock, read_stock
from pnp.manifest.game import Game
from pnp.manifest.vocabulary import HEADING, speller

LEANINGS = {
    "easy": Leaning(exits=0.6, entry_costs=(2, 3), loot_beyond_the_least=(0, 1), pillars=0.8),
    "medium": Leaning(exits=0.3, entry_costs=(3, 4), loot_beyond_the_least=(0, 1, 2), pillars=0.6),
    "hard": Leaning(exits=0.1, entry_costs=(4, 5), loot_beyond_the_least=(1, 2), pillars=0.3),
}

_SIZES = {1: ((12, 10), (12, 9), (9, 13)), 2: ((18, 13),) * 5 + ((12, 17),)}
"""Columns and rows that so many sheets hold, with cells of the usual size."""
_USUAL_CELL = 20
_ATTEMPTS = 800
_ATTEMPTS_AT_A_STYLE = 50
_DEAREST_ENTRY = 7


@dataclass(frozen=True)
class Design:
    house: House
    sketch: Sketch

    def text(self, lang: str) -> str:
        """Its file, with the keys, the keywords and the patrols' colours in `lang`."""
        colours = dict(zip(COLOURS["en"].split(), COLOURS[lang].split(), strict=True))
        sketch = self.sketch.model_copy(deep=True)
        for patrol in sketch.patrols:
            patrol.name = colours.get(patrol.name, patrol.name)
        return new_text(sketch, speller(lang, (HEADING, vocabulary)))


def design_house(game: Game, seed: int | str, sheets: int = 2, leaning: str = "medium") -> Design:
    """A house for at most so many sheets, or an InputError if the game's numbers allow none."""
    stock, chance = read_stock(game), Random(f"house {seed}")
    scale = min(_USUAL_CELL / cell_size(game), 1)
    for attempt in range(_ATTEMPTS):
        # Staying with a size and a style for a while keeps the simplest from always winning.
        if attempt % _ATTEMPTS_AT_A_STYLE == 0:
            columns, rows = (max(int(side * scale), 6) for side in chance.choice(_SIZES[sheets]))
            style = chance.choice(styles_for(columns, rows))
        with suppress(UnfitError):
            site = Site(draw_plan(style, columns, rows, chance), LEANINGS[leaning], chance)
            design = _checked(_built(site, stock), stock)
            sizes = (board_size(game, design.house, lang) for lang in game.languages)
            if all(max(sheets_for(size)) <= sheets for size in sizes):
                return design
    raise messages.error("no-house-found", sheets=sheets, attempts=_ATTEMPTS)


def redesign(stock: Stock, house: House, keep: Collection[Cell], seed: int) -> Design:
    """A new house in the same outer walls, with the rooms that hold the cells of `keep`.

    They keep their walls, doors, windows, loot and names, and the patrols that never leave them.
    """
    chance = Random(f"house {seed}")
    kept = [room for room in rooms_of(house) if not room.isdisjoint(keep)]
    for attempt in range(_ATTEMPTS):
        # Slanting or cramped walls may leave no other way to divide the house.
        is_stuck = attempt > _ATTEMPTS_AT_A_STYLE and attempt % 2
        with suppress(UnfitError):
            plan = plan_of(house, kept) if is_stuck else redraw_plan(house, kept, chance)
            site = Site(plan, LEANINGS["medium"], chance)
            site.copy_kept(house)
            patrols = [patrol for patrol in house.patrols if site.fixed.issuperset(patrol.route)]
            rooms = {cell: name for cell, name in house.rooms.items() if cell in site.fixed}
            built = _built(site, stock, tuple(patrols), tuple(rooms.values()))
            return _checked(replace(built, name=house.name, rooms={**rooms, **built.rooms}), stock)
    raise messages.error("no-house-found.kept", attempts=_ATTEMPTS)


def repriced(design: Design, stock: Stock, change: int) -> Design | None:
    """With each entry so much dearer or cheaper, where that brings no finding. None if none can."""
    changed = design
    for entry, cost in design.house.entries.items():
        if 1 <= cost + change <= min(_DEAREST_ENTRY, stock.numbers.action_points):
            entries = {**changed.house.entries, entry: cost + change}
            with suppress(UnfitError):
                changed = _checked(replace(changed.house, entries=entries), stock)
    return None if changed is design else changed


def _built(
    site: Site, stock: Stock, kept: tuple[Patrol, ...] = (), names: tuple[Text, ...] = ()
) -> House:
    chance, numbers = site.chance, stock.numbers
    site.hang_doors(range(min(stock.doors.start + 1, stock.doors[-1]), stock.doors.stop))
    site.open_walls(numbers.action_points)
    site.raise_pillars()
    count = max(stock.sentinels + (len(site.plan.rooms) > 6), 2)
    patrols = lay_routes(site, kept, count)
    routes: Room = frozenset(cell for patrol in patrols for cell in patrol.route)
    guarded = steps_from(routes, site.of(Kind.FLOOR, Kind.DOOR), max(numbers.force_noise, 2))
    loot = max(stock.cells_for(stock.choices[-1]).start, stock.loot_cells.start)
    loot += chance.choice(site.leaning.loot_beyond_the_least)
    spots = around(within_reach(site.cells, site.entries, patrols)).intersection(guarded)
    site.hide_loot(min(loot, stock.loot_cells.stop - 1), routes, spots)
    name, rooms = name_house(site, routes, names, chance)
    entries, exits = dict(sorted(site.entries.items())), tuple(sorted(site.exits))
    house = House(name, site.cells, entries, exits, tuple(patrols), rooms)
    while found := next(easy_loot(house, numbers), None):
        entry = found.suspects[0]
        if entry in site.fixed or entries[entry] >= min(_DEAREST_ENTRY, numbers.action_points):
            raise UnfitError
        entries[entry] += 1
    if not around(within_reach(site.cells, entries, patrols)) | site.fixed >= set(house.loot):
        raise UnfitError
    return post_sentinels(house, stock.sentinels + 1, chance)


def _checked(house: House, stock: Stock) -> Design:
    sketch = _sketch(house)
    checked = check_house(stock, document_of(sketch))
    if checked.faults:
        raise UnfitError
    return Design(checked.house, sketch)


def _sketch(house: House) -> Sketch:
    def symbol(cell: Cell) -> str:
        return str(house.entries.get(cell, house.kind(cell).value))

    def wordings(text: Text) -> Wordings:
        """A name that is kept from another house may be in one language, or in more."""
        return dict(text.wordings) if len(text.wordings) > 1 else str(text)

    columns = range(house.columns)
    return Sketch(
        name=wordings(house.name),
        rows=["".join(symbol(Cell(row, n)) for n in columns) for row in range(house.rows)],
        exits=[str(cell) for cell in house.exits if cell in house.entries],
        patrols=[
            Round(
                name=patrol.name,
                shape="loop" if patrol.is_loop else "line",
                waypoints=list(map(str, waypoints(patrol))),
                starts={
                    str(cell): "both" if len(ways) > 1 else ways[0].value
                    for cell, ways in patrol.starts.items()
                },
            )
            for patrol in house.patrols
        ],
        rooms={str(cell): wordings(name) for cell, name in sorted(house.rooms.items())},
    )

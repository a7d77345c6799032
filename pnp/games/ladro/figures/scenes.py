"""Diagrams of a house, and of what a record says happened in it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pnp.core.units import Box, Size, decimal
from pnp.faces.face import Drawing
from pnp.games.diagrams import example_file
from pnp.games.ladro.board import Plan, View
from pnp.games.ladro.board.legend import standard_keys
from pnp.games.ladro.board.lettering import BOLD, PLAIN
from pnp.games.ladro.board.palette import INK, TEAL, palette_for
from pnp.games.ladro.board.pen import Pen
from pnp.games.ladro.board.title_panel import Key
from pnp.games.ladro.figures.examples import Example, Play, Step, example_house, replay_example
from pnp.games.ladro.figures.options import DiagramOptions
from pnp.games.ladro.figures.scaled_plan import CORNER, ScaledPlan, fitted
from pnp.games.ladro.hexgrid import Cell, Direction, neighbours
from pnp.games.ladro.play.moves import Advance, Chase, Dash, Enter, Force, Reset, Sneak, Try, Walk
from pnp.games.ladro.play.position import Position

_TALLEST_HOUSE = 75
_LEGEND = 41
"""The width of one of its columns."""
_ROW, _LEAST_ROW = 9, 7
"""Where rows beside the plan would be lower than the least, the legend goes under it."""
_SIDEWAYS = (Direction.E, Direction.W)
_LOW_CORNER = (-7.5, 7)


def bare_house(request: DiagramOptions) -> Drawing:
    """A house as it is printed, without its legend."""
    house = example_house(request.game, request.word("house"))
    room = Size(request.room.width, min(request.room.height, _TALLEST_HOUSE))
    return fitted(request, house, View(title_panel=False), room).drawing()


def prepared_house(request: DiagramOptions) -> Drawing:
    """A record's house before the first turn, with its legend beside or under it."""
    example = _example(request)
    setup = example.burglary.setup
    # An exit's arrow reaches into the garden.
    lawn = [neighbours(cell)[side] for cell in setup.house.exits for side in _SIDEWAYS]
    view = View(whole=lawn, title_panel=False, coordinates=False)
    keys, (width, height) = standard_keys(request.game, request.lang), request.room
    plan = fitted(request, setup.house, view, Size(max(width - _LEGEND, _LEGEND), height))
    if plan.size.height >= len(keys) * _LEAST_ROW:
        legend = Box(plan.size.width, 0, _LEGEND, plan.size.height)
    else:
        depth = math.ceil(len(keys) / max(width // _LEGEND, 1)) * _ROW
        plan = fitted(request, setup.house, view, Size(width, max(height - depth, depth)))
        legend = Box(0, plan.size.height + 2, max(width, _LEGEND), depth)
    stage = ScaledPlan(request, plan, thief=example.thief)
    position = Position.opening(example.burglary.numbers, setup)
    _lay_tokens(stage, position)
    for sentinel in position.sentinels:
        stage.sentinel(sentinel.pose)
    stage.thief(setup.thief)
    return _with_legend(request, plan, keys, legend)


def play(request: DiagramOptions) -> Drawing:
    """Some lines of a record's last turn as numbered arrows, and the house as they leave it."""
    example = _example(request)
    count = len(example.steps)
    first = request.number("first", range(1, count + 1), 1)
    last = request.number("last", range(first, count + 1), count)
    steps = {number: example.steps[number - 1] for number in range(first, last + 1)}
    events = [one.event for step in steps.values() for one in step]
    position = _closing(steps[last][-1])
    kinds = {type(event.move) for event in events}
    patrols = Chase not in kinds and not kinds.isdisjoint((Advance, Reset))
    stage = ScaledPlan.detail(request, position.house, example.thief, patrols)
    _lay_tokens(stage, position)
    covered = {position.thief, position.last_entry, *position.guarded}
    for event in events:
        if isinstance(event.move, Try | Force) and event.found is not None:
            stage.loot(event.move.cell, event.found)
    _set_figures(stage, position)
    for step in steps.values():
        for colour, cells in _trails(step):
            stage.arrow(cells, colour)
    for n, sentinel in enumerate(position.sentinels):
        stage.name(n, sentinel.cell, sentinel.alarmed)
    for number, step in steps.items():
        for colour, cell, is_on_token in _number_spots(step):
            is_free = not is_on_token and cell not in covered
            corner = _LOW_CORNER if cell in position.guarded else CORNER
            stage.badge(cell, str(number), colour, (0, 0) if is_free else corner)
    return stage.plan.drawing()


def _with_legend(request: DiagramOptions, plan: Plan, keys: Sequence[Key], legend: Box) -> Drawing:
    """The board's own legend, in as many columns as its box has room for."""
    size = Size(max(plan.size.width, legend.right), legend.bottom)
    plan.svg.update({name: f"{decimal(side)}mm" for name, side in size._asdict().items()})
    plan.svg.viewbox(0, 0, *map(decimal, size))
    page = Pen(plan.svg, plan.svg.add(plan.svg.g()), palette_for(request.ink))
    columns = int(legend.width // _LEGEND)
    rows = math.ceil(len(keys) / columns)
    for index, key in enumerate(keys):
        across, down = index // rows / columns, (index % rows + 0.5) / rows
        pen = page.at((legend.x + 8 + across * legend.width, legend.y + down * legend.height))
        key.icon(pen.at((0, 0), zoom=1.35))
        pen.write(key.term, (6.5, -0.4), BOLD, 3.1, anchor="start")
        pen.write(key.gloss, (6.5, 2.8), PLAIN, 2.6, anchor="start")
    return Drawing(plan.svg.tostring(), size)


def _example(request: DiagramOptions) -> Example:
    return replay_example(request.game, example_file(request.game, request.word("record")))


def _closing(last: Play) -> Position:
    """The house after a move; but a fight is shown while it lasts, before the thief is out."""
    if not last.event.fight:
        return last.after
    pairs = zip(last.before.sentinels, last.after.sentinels, strict=True)
    sentinels = tuple(after._replace(alarmed=before.alarmed) for before, after in pairs)
    return replace(last.before, sentinels=sentinels)


def _lay_tokens(stage: ScaledPlan, position: Position) -> None:
    for cell in sorted(position.locks):
        stage.lock(cell, cell in position.known_closed)
    for cell in sorted(position.shut_doors):
        stage.door(cell, cell in position.known_closed)
    for cell, worth in position.dropped.items():
        stage.loot(cell, worth)


def _set_figures(stage: ScaledPlan, position: Position) -> None:
    if position.last_entry and position.last_entry != position.thief:
        stage.entry_marker(position.last_entry)
    for sentinel in position.sentinels:
        stage.sentinel(sentinel.pose, sentinel.alarmed)
    if position.thief:
        stage.thief(position.thief)


def _trails(step: Step) -> Iterator[tuple[str, list[Cell]]]:
    """The way that each piece goes in a step, the thief's first, with its colour."""
    thief: list[Cell] = []
    guards: dict[int, list[Cell]] = {}
    for one in step:
        match move := one.event.move:
            case Walk() | Sneak() | Dash() if one.before.thief:
                thief += [one.before.thief, *(move.path if isinstance(move, Dash) else [move.cell])]
            case Advance(n):
                ends = (position.sentinels[n].cell for position in (one.before, one.after))
                guards.setdefault(n, []).extend(ends)
            case Chase(n, path):
                guards.setdefault(n, []).extend([one.before.sentinels[n].cell, *path])
    trails = [(INK, thief), *((TEAL, cells) for cells in guards.values())]
    for colour, cells in trails:
        if len(way := [cell for cell, _ in groupby(cells)]) > 1:
            yield colour, way


def _number_spots(step: Step) -> list[tuple[str, Cell, bool]]:
    """Where a step's number goes, in what colour, and whether a token lies there.

    That is the tail of each of its arrows, or else what it opened, came in by or put back.
    """
    if trails := list(_trails(step)):
        return [(colour, cells[0], False) for colour, cells in trails]
    match step[0].event.move:
        case Try(cell) | Force(cell):
            return [(INK, cell, cell in step[0].before.locks)]
        case Enter(cell):
            return [(INK, cell, True)]
        case Reset(_, cell):
            return [(TEAL, cell, True)]
    return []

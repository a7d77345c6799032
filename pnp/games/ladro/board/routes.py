"""Drawing the patrols: their lanes, the way forward, and the start slots."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from pnp.core.paths import between
from pnp.games.ladro.board.geometry import (
    Segment,
    ahead,
    bearing,
    centre,
    pair,
    shapes,
    strokes,
)
from pnp.games.ladro.board.palette import WHITE
from pnp.games.ladro.board.pen import Pen
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import Patrol

_COLOURS = {
    "#c9341a": ("red", "rosso", "rossa"),
    "#1f56a8": ("blue", "blu"),
    "#1f7a45": ("green", "verde"),
    "#a06a00": ("gold", "oro", "yellow", "giallo", "gialla"),
    "#7a3a96": ("purple", "violet", "viola"),
    "#1e1b22": ("black", "nero", "nera"),
    "#c52f7b": ("pink", "rosa"),
    "#0e7f8f": ("teal", "turquoise", "turchese"),
    "#d9650b": ("orange", "arancio", "arancione"),
    "#6f4520": ("brown", "marrone"),
}
# One fewer than the colours, so that ninety patrols can all differ.
_DASHES = (
    "none",
    "3.2 2",
    "0.01 1.9",
    "4 1.9 0.01 1.9",
    "8 2.2",
    "1.1 1.9",
    "4 1.8 0.01 1.8 0.01 1.8",
    "0.01 1.6 0.01 4",
    "6 1.9 1.4 1.9",
)
_WEIGHT = 1.05
_LANE = 2.9
_ROAD = 11
"""However many lanes share a step, they stay within this width."""


class RouteStyle(NamedTuple):
    colour: str
    dashes: str


def route_styles(patrols: Sequence[Patrol]) -> list[RouteStyle]:
    """How each patrol is drawn. One that is named after a colour gets it."""
    named: dict[str, str] = {}
    for patrol in patrols:
        for colour, names in _COLOURS.items():
            if patrol.name.casefold() in names and colour not in named.values():
                named[patrol.name] = colour
    spare = cycle([colour for colour in _COLOURS if colour not in named.values()] or _COLOURS)
    return [
        RouteStyle(named.get(patrol.name) or next(spare), dashes)
        for patrol, dashes in zip(patrols, cycle(_DASHES), strict=False)
    ]


def _steps_of(patrol: Patrol) -> list[tuple[Cell, Cell]]:
    return list(pairwise(patrol.route + patrol.route[:1] * patrol.is_loop))


def draw_patrols(pen: Pen, patrols: Sequence[Patrol]) -> None:
    styles = route_styles(patrols)
    for patrol, legs, route_style in zip(patrols, lanes(patrols), styles, strict=True):
        draw_line(pen, _rounded(legs, patrol.is_loop), route_style)
        for number, (step, leg) in enumerate(zip(_steps_of(patrol), legs, strict=True)):
            is_clear = patrol.starts.keys().isdisjoint(step)
            if is_clear and (number % 2 or len(legs) < 8):
                draw_chevron(pen.at(between(*leg), bearing(*leg)), route_style)
        if not patrol.is_loop:
            for end, before in (legs[0], legs[-1][::-1]):
                stop = [ahead(end, bearing(end, before) + turn, 2.6) for turn in (-90, 90)]
                pen.stroke(strokes([stop]), route_style.colour, 1.3)
    for patrol, route_style in zip(patrols, styles, strict=True):
        for cell, ways in patrol.starts.items():
            facings = [patrol.facing(cell, way).degrees for way in ways]
            draw_slot(pen.at(centre(cell)), facings, route_style)


def draw_line(pen: Pen, path: str, route_style: RouteStyle) -> None:
    pen.stroke(
        path,
        route_style.colour,
        _WEIGHT,
        stroke_dasharray=route_style.dashes,
        stroke_linecap="round",
    )


def draw_chevron(pen: Pen, route_style: RouteStyle) -> None:
    pen.fill("M2.3 0-1.7 1.9-0.8 0-1.7-1.9Z", route_style.colour, route_style.colour)


def draw_slot(pen: Pen, facings: Sequence[float], route_style: RouteStyle) -> None:
    """A ring, with an arrow towards each side that a sentinel may face."""
    arrow = [(4, -1.2), (6.2, -1.2), (6.2, -3.1), (9.8, 0), (6.2, 3.1), (6.2, 1.2), (4, 1.2)]
    for degrees in facings:
        turned = pen.at((0, 0), degrees)
        turned.stroke(shapes([arrow]), WHITE, 1)
        turned.fill(shapes([arrow]), route_style.colour)
    pen.disc((0, 0), 4.2, WHITE, route_style.colour, 1.2)
    pen.disc((0, 0), 2.5, "none", route_style.colour, 0.3)


def lanes(patrols: Sequence[Patrol]) -> list[list[Segment]]:
    """Each patrol's steps, moved aside where other patrols take the same one."""
    traffic: dict[frozenset[Cell], list[int]] = defaultdict(list)
    headings: dict[frozenset[Cell], float] = {}
    for number, patrol in enumerate(patrols):
        for start, end in _steps_of(patrol):
            traffic[frozenset((start, end))].append(number)
            headings.setdefault(frozenset((start, end)), bearing(centre(start), centre(end)))

    def leg(number: int, start: Cell, end: Cell) -> Segment:
        users, right = traffic[frozenset((start, end))], headings[frozenset((start, end))] + 90
        aside = (users.index(number) - (len(users) - 1) / 2) * min(_LANE, _ROAD / len(users))
        return ahead(centre(start), right, aside), ahead(centre(end), right, aside)

    return [[leg(n, *step) for step in _steps_of(patrol)] for n, patrol in enumerate(patrols)]


def _rounded(legs: list[Segment], is_loop: bool) -> str:
    """Path data along the legs, with a curve from each to the next."""
    path = f"M{pair(between(*legs[0], 0.2 if is_loop else 0))}"
    for leg, following in pairwise(legs + legs[:1] * is_loop):
        bend = between(leg[1], following[0])
        path += f"L{pair(between(*leg, 0.8))}Q{pair(bend)} {pair(between(*following, 0.2))}"
    return path if is_loop else f"{path}L{pair(legs[-1][1])}"

"""What the editor lays over a map, worked out by the game's own rules."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from pnp.games.ladro.board.routes import route_styles
from pnp.games.ladro.hexgrid import Cell, cell_named, run
from pnp.games.ladro.house.house import House, Kind, Patrol, Pose, Way
from pnp.games.ladro.house.senses import Senses
from pnp.games.ladro.house.sketch import Round, Sketch
from pnp.games.ladro.stock import Numbers
from pnp.studio.json_io import Json


def names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell) for cell in cells]


def routes_json(sketch: Sketch, house: House) -> dict[str, Json]:
    """How to draw each patrol of a sketch, however little of it could be traced."""
    traced = {patrol.name: patrol for patrol in house.patrols}
    patrols = [traced.get(one.name, Patrol(one.name, (), False, {})) for one in sketch.patrols]
    return {
        written.name: {
            "colour": route_style.colour,
            "dashes": route_style.dashes,
            "legs": list(_legs(written)),
            "facings": {str(cell): _facings(patrol, cell) for cell in patrol.route},
            "inReach": names(_in_reach(written, house)),
        }
        for written, patrol, route_style in zip(
            sketch.patrols, patrols, route_styles(patrols), strict=True
        )
    }


def _legs(patrol: Round) -> Iterator[Json]:
    """The cells from each waypoint to the next; just the two, where they are out of line."""
    stops = [cell_named(name) for name in patrol.waypoints]
    stops += stops[:1] if patrol.shape == "loop" and len(stops) > 2 else []
    for number, (start, end) in enumerate(pairwise(stops)):
        if start and end:
            cells = run(start, end)
            yield {"after": number, "cells": names(cells or (start, end)), "isSound": bool(cells)}


def _facings(patrol: Patrol, cell: Cell) -> dict[str, int]:
    """The ways that a sentinel can set off from a cell, in degrees."""
    ends = {patrol.route[0]: Way.BACKWARD, patrol.route[-1]: Way.FORWARD}
    barred = None if patrol.is_loop else ends.get(cell)
    return {way.value: patrol.facing(cell, way).degrees for way in Way if way is not barred}


def _in_reach(patrol: Round, house: House) -> Iterator[Cell]:
    """Where the next waypoint may go."""
    if patrol.waypoints and (last := cell_named(patrol.waypoints[-1])):
        for cell in sorted(house.walkable - {last}):
            if (cells := run(last, cell)) and house.walkable.issuperset(cells):
                yield cell


def senses_json(house: House, numbers: Numbers, cell: Cell) -> Json:
    """What sentinels see from a cell with the doors shut, and how far each noise there carries."""
    senses = Senses(house)
    actions: dict[int, list[str]] = {}
    for key, noise in vars(numbers).items():
        if key.endswith("_noise") and noise:
            actions.setdefault(noise, []).append(key.removesuffix("_noise"))
    is_solid = house.kind(cell) in (Kind.WALL, Kind.OUTSIDE)
    return {
        "views": [
            {"facing": pose.facing.degrees, "cells": names(senses.view(pose, senses.shut_doors))}
            for pose in _poses(house, cell)
        ],
        "noises": [
            {"noise": noise, "actions": actions[noise], "cells": names(senses.earshot(cell, noise))}
            for noise in sorted(actions)
            if not is_solid
        ],
    }


def _poses(house: House, cell: Cell) -> list[Pose]:
    """Those that sentinels take on a cell. A patrol with no start slot yet is walked forward."""
    poses = (pose for patrol in house.patrols for pose in patrol.manned().poses)
    return [pose for pose in dict.fromkeys(poses) if pose.cell == cell]

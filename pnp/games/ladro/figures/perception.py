"""Diagrams of what sentinels see and hear, worked out by the code that referees a game."""

from dataclasses import asdict

from pnp.faces.face import Drawing
from pnp.games.ladro.board import Plan, geometry
from pnp.games.ladro.board.palette import INK, NAVY, RED, WHITE
from pnp.games.ladro.figures.examples import example_house
from pnp.games.ladro.figures.options import DiagramOptions
from pnp.games.ladro.figures.scaled_plan import CORNER, ScaledPlan
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import Pose
from pnp.games.ladro.house.senses import Senses
from pnp.games.ladro.stock import read_stock

_LAMPLIGHT = "#ffd21f"
_EDGE_OF_SIGHT = 46
"""How far the line through a sentinel's shoulders is drawn, each way."""


def sight(request: DiagramOptions) -> Drawing:
    """The cells that one sentinel sees, and a ruler laid to each of some numbered thieves."""
    house = example_house(request.game, request.word("house"))
    watcher, others = request.pose("sentinel", house), request.poses("others", house)
    thieves = request.cells("thieves", house)
    senses, stage = Senses(house), ScaledPlan.detail(request, house)
    seen = senses.view(watcher, senses.shut_doors.union(other.cell for other in others))
    stage.plan.tint(seen, _LAMPLIGHT, 0.6)
    if request.ink != "low":
        stage.plan.tint(house.walkable - seen, NAVY, 0.22)
    for door in house.doors:
        stage.door(door)
    _draw_shoulders(stage.plan, watcher)
    for other in others:
        stage.sentinel(other)
    for cell in thieves:
        _lay_ruler(stage.plan, watcher.cell, cell, cell in seen)
    stage.sentinel(watcher)
    for cell in thieves:
        stage.thief(cell)
    for number, cell in enumerate(thieves, 1):
        stage.badge(cell, str(number), RED if cell in seen else NAVY, CORNER)
    return stage.plan.drawing()


def noise(request: DiagramOptions) -> Drawing:
    """How far an action is heard, with the steps counted. Those who hear it are alarmed."""
    house = example_house(request.game, request.word("house"))
    level = asdict(read_stock(request.game).numbers).get(f"{request.word('action')}_noise")
    if level is None:
        raise request.refusal("action")
    source, listeners = request.cell("at", house), request.poses("sentinels", house)
    earshot, stage = Senses(house).earshot(source, level), ScaledPlan.detail(request, house)
    for cell, steps in earshot.items():
        stage.plan.tint([cell], RED, 0.6 - 0.4 * steps / max(level, 1))
    for door in house.doors:
        stage.door(door)
    if source in house.loot:
        stage.lock(source, face_up=True)
    thief = request.cell("thief", house)
    stage.thief(thief)
    for pose in listeners:
        stage.sentinel(pose, alarmed=pose.cell in earshot)
    for n, pose in enumerate(listeners):
        stage.name(n, pose.cell, pose.cell in earshot)
    stage.plan.outline(source)
    taken = {thief, *house.doors, *(pose.cell for pose in listeners)}
    for cell, steps in earshot.items():
        if steps:
            stage.badge(cell, str(steps), RED, (0, 8) if cell in taken else (0, 0), True)
    return stage.plan.drawing()


def _draw_shoulders(plan: Plan, watcher: Pose) -> None:
    pen = plan.pen(watcher.cell).at((0, 0), watcher.facing.degrees)
    line = geometry.strokes([[(0, -_EDGE_OF_SIGHT), (0, _EDGE_OF_SIGHT)]])
    pen.stroke(line, WHITE, 2)
    pen.stroke(line, INK, 0.8)


def _lay_ruler(plan: Plan, start: Cell, end: Cell, is_clear: bool) -> None:
    (x0, y0), (x1, y1) = geometry.centre(start), geometry.centre(end)
    pen, line = plan.pen(start), geometry.strokes([[(0, 0), (x1 - x0, y1 - y0)]])
    pen.stroke(line, WHITE, 2.6)
    if is_clear:
        pen.stroke(line, RED, 1.5)
    else:
        pen.stroke(line, NAVY, 1.3, stroke_dasharray="2.6 2")

"""A plan for whoever is designing the house: its faults, and what the patrols see and hear."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from pnp.games.ladro.board.drawing import Plan, View
from pnp.games.ladro.board.geometry import shapes
from pnp.games.ladro.board.legend import SWATCH, keys_for
from pnp.games.ladro.board.lettering import BOLD
from pnp.games.ladro.board.palette import INK, NAVY, RED, TEAL, WHITE
from pnp.games.ladro.board.pen import Pen
from pnp.games.ladro.hexgrid import Cell, steps_from
from pnp.games.ladro.house.check_house import CheckedHouse
from pnp.games.ladro.house.house import House, Kind
from pnp.games.ladro.house.senses import Senses
from pnp.games.ladro.stock import Numbers
from pnp.manifest.game import Game

_LAMPLIGHT = "#ffd84a"
_DOUBT = "#8a4fb0"


@dataclass(frozen=True)
class Coverage:
    """What the patrols notice from anywhere on their routes, with the doors shut."""

    seen: frozenset[Cell]
    unseen: frozenset[Cell]
    heard: Mapping[Cell, int]
    """The least noise on a cell that a patrol hears, where the game has one so loud."""


def coverage_of(house: House, numbers: Numbers) -> Coverage:
    senses = Senses(house)
    ground = house.walkable.union(house.openings)
    seen = frozenset(filter(senses.ever_seen, ground))
    loudest = max(value for name, value in vars(numbers).items() if name.endswith("_noise"))
    routes = {cell for patrol in house.patrols if patrol.starts for cell in patrol.route}
    steps = steps_from(sorted(routes), ground.union(house.loot), loudest)
    return Coverage(seen, ground - seen, {cell: max(n, 1) for cell, n in sorted(steps.items())})


def annotated_plan(
    game: Game, checked: CheckedHouse, lang: str, ink: str, watch: Coverage | None = None
) -> Plan:
    """The house with the cells of its findings marked, and with `watch` laid over it."""
    marks = {
        severity: {
            cell
            for fault in checked.faults
            if fault.finding.severity == severity
            for cell in fault.cells
        }
        for severity in ("error", "warning")
    }
    icons: dict[str, Callable[[Pen], None]] = {}
    if watch:
        icons |= {"seen": _seen_icon, "unseen": _unseen_icon, "heard": _heard_icon}
    for severity, colour in (("error", RED), ("warning", _DOUBT)):
        if marks[severity]:
            icons[severity] = partial(_mark_icon, colour=colour, dashes=_dashes(severity))
    keys = keys_for(game, lang, icons)
    marked = marks["error"] | marks["warning"]
    plan = Plan(game, checked.house, lang, ink, View(room_names=not watch, keys=keys, whole=marked))
    if watch:
        _draw_watch(plan, watch)
    for cell in sorted(marks["warning"] - marks["error"]):
        plan.mark(cell, _DOUBT, _dashes("warning"))
    for cell in sorted(marks["error"]):
        plan.mark(cell)
    return plan


def _dashes(severity: str) -> str:
    return "none" if severity == "error" else "3 2"


def _draw_watch(plan: Plan, watch: Coverage) -> None:
    plan.tint(watch.seen, _LAMPLIGHT, 0.5)
    plan.tint(watch.unseen, NAVY, 0.55)
    for cell in sorted(watch.seen):
        _eye(plan.pen(cell).at((0, -7.2)))
    patrolled = {cell for patrol in plan.house.patrols for cell in patrol.route}
    for cell, noise in watch.heard.items():
        if cell not in patrolled and plan.house.kind(cell) is not Kind.ENTRY:
            _noise(plan.pen(cell).at((0, 6.6)), noise)


def _eye(pen: Pen) -> None:
    pen.fill("M-2.6 0Q0-2.8 2.6 0Q0 2.8-2.6 0Z", WHITE, INK, stroke_width=0.3)
    pen.disc((0, 0), 0.95, INK)


def _noise(pen: Pen, noise: int) -> None:
    size = max(3.4, pen.smallest)
    pen.disc((0, 0), 0.65 * size, WHITE, TEAL)
    pen.stroke("M-3-1.6Q-3.9 0-3 1.6M3-1.6Q3.9 0 3 1.6", TEAL)
    pen.write(str(noise), (0, 0.35 * size), BOLD, size, TEAL)


def _seen_icon(pen: Pen) -> None:
    pen.fill(shapes([SWATCH]), _LAMPLIGHT)
    _eye(pen.at((0, 0), zoom=0.8))


def _unseen_icon(pen: Pen) -> None:
    pen.fill(shapes([SWATCH]), NAVY, opacity=0.55)


def _heard_icon(pen: Pen) -> None:
    _noise(pen.at((0, 0), zoom=0.9), 3)


def _mark_icon(pen: Pen, colour: str, dashes: str) -> None:
    ring = shapes([[(2 * x, 2 * y) for x, y in SWATCH]])
    pen.at((0, 0), zoom=0.45).stroke(ring, colour, 1.4, stroke_dasharray=dashes)

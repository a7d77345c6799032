"""A stretch of the field as a diagram, with one move of an example drawn on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pnp.core.units import Box, Size
from pnp.faces.face import Drawing
from pnp.games.night_bugs.figures.examples import Example, Scene
from pnp.games.night_bugs.figures.pen import WHITE, Pen, Spot, square
from pnp.games.night_bugs.grid import Cell, Grid
from pnp.games.night_bugs.play import referee
from pnp.games.night_bugs.play.moves import Attack, Hop, Land, Peek, Step
from pnp.games.night_bugs.play.position import Pawn, Position
from pnp.games.night_bugs.tiles import SKY, Team

# Lengths are in tiles.
_PITCH = 1.1
_RIM = 0.2
_LANE = 0.85
_PAWN = 0.625

_LEFT, _UP, _RIGHT, _DOWN = -1 + 0j, -1j, 1 + 0j, 1j
_FAINT = "#b9aee0"
_EDGE = "#6f5cb5"
_BACK = "piece:tiles?side=back"


@dataclass(frozen=True)
class Frame:
    """The room for a diagram, the most that a tile may measure in it, and the ink."""

    room: Size
    tile: float
    is_low_ink: bool


class Stage:
    """The rectangle of the field round some cells, with lanes beside it for waiting pawns."""

    def __init__(
        self, grid: Grid, cells: Iterable[Cell], lanes: Sequence[Spot], frame: Frame
    ) -> None:
        rows, columns = zip(*(divmod(cell, grid.columns) for cell in cells), strict=True)
        self.grid, self.is_low_ink = grid, frame.is_low_ink
        self.rows = range(min(rows), max(rows) + 1)
        self.columns = range(min(columns), max(columns) + 1)
        self.cells = [row * grid.columns + column for row in self.rows for column in self.columns]
        self._has_lanes = bool(lanes)
        rim = _RIM if lanes else _RIM / 2
        margin = dict.fromkeys((_LEFT, _UP, _RIGHT, _DOWN), rim) | dict.fromkeys(lanes, _LANE)
        across = len(self.columns) * _PITCH + margin[_LEFT] + margin[_RIGHT]
        down = len(self.rows) * _PITCH + margin[_UP] + margin[_DOWN]
        self.unit = min(frame.tile, frame.room.width / across, frame.room.height / down)
        self.pen = Pen(Size(across * self.unit, down * self.unit), self.unit)
        self._corner = complex(margin[_LEFT], margin[_UP])

    def centre(self, cell: Cell) -> Spot:
        row, column = divmod(cell, self.grid.columns)
        steps = complex(column - self.columns.start + 0.5, row - self.rows.start + 0.5)
        return (self._corner + steps * _PITCH) * self.unit

    def near(self, cell: Cell, offset: Spot) -> Spot:
        return self.centre(cell) + offset * self.unit

    def seat(self, position: Position, cell: Cell) -> Spot:
        """A pawn stands aside on a tile that has a picture to show."""
        return self.near(cell, 0 if position.tiles[cell] == SKY else 0.2 + 0.2j)

    def face_down(self, cells: Sequence[Cell], veil: float) -> None:
        """The real back, paled by `veil`. Pieces drawn in one run are quicker to typeset."""
        for cell in cells:
            self.pen.picture(_BACK, self.centre(cell), self.unit)
        if opacity := round(veil + (1 - veil) * 0.3 * self.is_low_ink, 2):
            for cell in cells:
                self.pen.box(square(self.centre(cell), self.unit), WHITE, fill_opacity=opacity)

    def lay(self, position: Position, shown: Cell | None = None) -> None:
        """The tiles as they lie, but for the one `shown`, which has just been turned up."""
        face_up = [cell for cell in self.cells if cell in position.face_up or cell == shown]
        hidden = [cell for cell in self.cells if position.is_face_down(cell) and cell != shown]
        for cell in face_up:
            self.pen.picture(f"piece:tiles/{position.tiles[cell]}", self.centre(cell), self.unit)
        # Paled, so that arrows and face-up tiles stand out.
        self.face_down(hidden, 0.55)
        for cell in self.cells:
            outline = square(self.centre(cell), self.unit)
            if position.tiles[cell] is None:
                self.pen.box(outline, "none", stroke=_EDGE, stroke_width=0.25, stroke_dasharray=0.8)
            elif self.is_low_ink and cell in face_up:
                self.pen.box(outline, "none", stroke=_EDGE, stroke_width=0.2)
        if self._has_lanes:
            self._hint_at_the_rest()

    def put_pawns(self, position: Position) -> None:
        for cell, pawn in position.pawns.items():
            self.pen.pawn(pawn, self.seat(position, cell), _PAWN * self.unit)

    def point(self, start: Spot, end: Spot, clear: float, short: float) -> None:
        """An arrow that leaves `clear` tiles free at its tail, and `short` at its tip."""
        way = (end - start) / abs(end - start) * self.unit
        self.pen.arrow(start + way * clear, end - way * short)

    def _hint_at_the_rest(self) -> None:
        """Slivers of the next tiles wherever the field goes on, so that its true edge shows."""
        first, last = self.centre(self.cells[0]), self.centre(self.cells[-1])
        reach = (_PITCH / 2 + _RIM) * self.unit
        beyond = {near for cell in self.cells for near in self.grid.neighbours[cell]}
        for cell in sorted(beyond - set(self.cells)):
            x, y, side, _ = square(self.centre(cell), self.unit)
            left, top = max(x, first.real - reach), max(y, first.imag - reach)
            right, bottom = min(x + side, last.real + reach), min(y + side, last.imag + reach)
            self.pen.box(Box(left, top, right - left, bottom - top), _FAINT, fill_opacity=0.55)


def draw_field(grid: Grid, pawns: dict[Team, int], frame: Frame) -> Drawing:
    """The table before the first turn: every tile face down, the border marked, the two hands."""
    stage = Stage(grid, grid.cells, (_LEFT, _RIGHT), frame)
    pen, unit = stage.pen, stage.unit
    first, last = stage.centre(0), stage.centre(grid.cells[-1])
    centres = Box(first.real, first.imag, (last - first).real, (last - first).imag)
    stage.face_down(grid.cells, 0)
    pen.ring(centres, 0.14)
    for team, x in zip(Team, (0.37 * unit, pen.size.width - 0.37 * unit), strict=True):
        spacing = min(0.8 * unit, (pen.size.height - unit) / pawns[team])
        for index in range(pawns[team]):
            y = pen.size.height / 2 + (index - (pawns[team] - 1) / 2) * spacing
            pen.pawn(Pawn(team), complex(x, y), 0.55 * unit)
    return pen.drawing()


def draw_end(example: Example, frame: Frame) -> Drawing:
    stage = _stage(example, frame)
    stage.lay(example.end)
    stage.put_pawns(example.end)
    return stage.pen.drawing()


def draw_choices(example: Example, scene: Scene, frame: Frame) -> Drawing:
    """An arrow for each step or landing that the rules allow in place of the scene's move."""
    stage, position = _stage(example, frame), scene.before
    stage.lay(position)
    for move in referee.legal_moves(position):
        if isinstance(move, Step | Land):
            start = move.pawn if isinstance(move, Step) else position.focus
            stage.point(stage.centre(start), stage.centre(move.cell), 0.42, 0)
    stage.put_pawns(position)
    if isinstance(scene.event.move, Land) and position.flying:
        stage.pen.pawn(position.flying, stage.centre(position.focus), _PAWN * stage.unit)
    return stage.pen.drawing()


def draw_move(example: Example, scene: Scene, frame: Frame) -> Drawing:
    """The field as the move begins, with the tile that it turns up already showing."""
    stage, position, move = _stage(example, frame), scene.before, scene.event.move
    stop = move.cell if isinstance(move, Hop | Step | Land) else None
    stage.lay(position, stop)
    stage.put_pawns(position)
    match move:
        case Hop(cell):
            _hop(stage, scene, cell)
        case Step(pawn, cell):
            start = stage.seat(position, pawn)
            stage.point(start, start + stage.centre(cell) - stage.centre(pawn), 0.36, 0.22)
        case Land(cell) if position.flying:
            stage.pen.pawn(position.flying, stage.centre(position.focus), _PAWN * stage.unit)
            stage.point(stage.centre(position.focus), stage.centre(cell), 0.36, 0.22)
        case Peek(pawn, cell):
            start, end = stage.seat(position, pawn), stage.centre(cell)
            stage.pen.gaze(start + (end - start) * 0.38, end - (end - start) * 0.2)
            stage.pen.badge("peek", end, 0.62)
        case Attack(pawn, cell):
            _fight(stage, scene, pawn, cell)
    if stop is not None and scene.event.rolls:
        stage.pen.die(scene.event.rolls[0], stage.near(stop, 0.4 - 0.4j), position.team)
    return stage.pen.drawing()


def hop_path(grid: Grid, start: Cell, end: Cell) -> list[Cell]:
    """A shortest way, straight at first and slanting last."""
    path = [end]
    row, column = divmod(start, grid.columns)
    while path[-1] != start:
        here = divmod(path[-1], grid.columns)
        down, across = (max(-1, min(gap, 1)) for gap in (row - here[0], column - here[1]))
        path.append(path[-1] + down * grid.columns + across)
    return path[::-1]


def _stage(example: Example, frame: Frame) -> Stage:
    """The same for all of an example's diagrams, so that they line up."""
    grid = example.end.rules.grid
    lanes = [_outward(grid, scene.before.focus) for scene in example.scenes if scene.is_entry]
    return Stage(grid, example.cells, lanes, frame)


def _outward(grid: Grid, cell: Cell) -> Spot:
    row, column = divmod(cell, grid.columns)
    if column in (0, grid.columns - 1):
        return _RIGHT if column else _LEFT
    return _DOWN if row else _UP


def _hop(stage: Stage, scene: Scene, end: Cell) -> None:
    position, pen = scene.before, stage.pen
    path, out = hop_path(stage.grid, position.focus, end), _outward(stage.grid, position.focus)
    waiting = stage.near(path[0], out * 1.02)
    beside = _RIGHT if out.imag else _DOWN
    spot = stage.centre(path[0]) + beside * stage.unit
    if spot.real > pen.size.width or spot.imag > pen.size.height:
        beside = -beside
    pen.ring(square(stage.centre(path[0]), stage.unit))
    pen.pawn(Pawn(position.team), waiting, _PAWN * stage.unit)
    pen.die(position.roll, waiting + beside * 0.7 * stage.unit, position.team, 0.55)
    stage.point(waiting, stage.centre(path[0]), 0.36, 0.26)
    for start, cell in pairwise(path):
        stage.point(stage.centre(start), stage.centre(cell), 0.3, 0.28)
    for count, cell in enumerate(path, 1):
        pen.number(count, stage.near(cell, -0.3 - 0.36j if cell != end else 0.34 - 0.36j))


def _fight(stage: Stage, scene: Scene, attacker: Cell, defender: Cell) -> None:
    """Each pawn has its roll, and whoever comes off worse the symbol of its fate."""
    before, after, pen = scene.before, scene.after, stage.pen
    pen.burst((stage.seat(before, attacker) + stage.seat(before, defender)) / 2)
    for cell, roll in zip((attacker, defender), scene.event.rolls, strict=True):
        other = stage.centre(attacker + defender - cell)
        away = 0.36 if stage.centre(cell).real > other.real else -0.36
        pen.die(roll, stage.near(cell, away - 0.38j), before.pawns[cell].team)
        if after.pawns.get(cell) != before.pawns[cell]:
            fate = "wound" if cell in after.pawns else "removed"
            corner = away if before.tiles[cell] == SKY else -0.3
            pen.badge(fate, stage.near(cell, corner + 0.38j))

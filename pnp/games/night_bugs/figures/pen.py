"""The marks that Night Bugs' diagrams are made of: pieces, arrows, dice and numbers."""

import cmath
from typing import Any

import svgwrite

from pnp.core.units import Box, Size, decimal
from pnp.faces.face import Drawing
from pnp.games.night_bugs.play.position import Pawn
from pnp.games.night_bugs.tiles import PAWN, Team

Spot = complex
"""A point in millimetres: x + yj, with y running down the page."""

INK = "#17123a"
WHITE = "#ffffff"
YELLOW = "#ffd84f"
RED = "#e5403c"
TEAM_COLOURS = {Team.MOTHS: "#dccbfa", Team.MOSQUITOES: "#ffcf7d"}

_LINE = 0.25
_LEAST_TYPE = 2.5
_PIPS = {
    1: (0j,),
    2: (1 - 1j, -1 + 1j),
    3: (1 - 1j, 0j, -1 + 1j),
    4: (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j),
    5: (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j, 0j),
    6: (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j, 1 + 0j, -1 + 0j),
}


def square(centre: Spot, side: float) -> Box:
    return Box(centre.real - side / 2, centre.imag - side / 2, side, side)


class Pen:
    """Draws marks in proportion to a tile of `unit` millimetres."""

    def __init__(self, size: Size, unit: float) -> None:
        self.size, self.unit = size, unit
        view = f"0 0 {decimal(size.width)} {decimal(size.height)}"
        self._svg = svgwrite.Drawing(viewBox=view, debug=False)

    def drawing(self) -> Drawing:
        return Drawing(self._svg.tostring(), self.size)

    def box(self, box: Box, fill: str, corner: float = 0, **style: Any) -> None:
        x, y, width, height = map(decimal, box)
        self._svg.add(
            self._svg.rect((x, y), (width, height), rx=decimal(corner), fill=fill, **style)
        )

    def picture(self, address: str, centre: Spot, side: float) -> None:
        x, y, width, height = map(decimal, square(centre, side))
        self._svg.add(self._svg.image(address, (x, y), (width, height)))

    def pawn(self, pawn: Pawn, centre: Spot, side: float) -> None:
        face = "?side=back" if pawn.wounded else ""
        self._disc(centre, side / 2 + 0.04 * self.unit, WHITE)
        self.picture(f"piece:pawns/{PAWN[pawn.team]}{face}", centre, side)

    def badge(self, name: str, centre: Spot, scale: float = 0.46) -> None:
        """One of the tiles' own symbols, on a white disc."""
        side = scale * self.unit
        self._disc(centre, side / 2, WHITE)
        self.picture(f"art/badge-{name}.svg", centre, side * 0.82)

    def number(self, number: int, centre: Spot) -> None:
        size = max(0.3 * self.unit, _LEAST_TYPE)
        self._disc(centre, size * 0.66, YELLOW)
        self._digits(number, centre, size)

    def die(self, roll: int, centre: Spot, team: Team, scale: float = 0.48) -> None:
        side = scale * self.unit
        outline = {"stroke": INK, "stroke_width": _LINE}
        self.box(square(centre, side), TEAM_COLOURS[team], side * 0.2, **outline)
        for pip in _PIPS.get(roll, ()):
            spot = _pair(centre + pip * side * 0.26)
            self._svg.add(self._svg.circle(spot, decimal(side * 0.095), fill=INK))
        if roll not in _PIPS:
            self._digits(roll, centre, side * 0.7)

    def ring(self, frame: Box, weight: float = 0.06) -> None:
        """A yellow line round `frame`, which shows on any ground."""
        width = weight * self.unit
        self.box(frame, "none", width, stroke=INK, stroke_width=decimal(width + 2 * _LINE))
        self.box(frame, "none", width, stroke=YELLOW, stroke_width=decimal(width))

    def arrow(self, start: Spot, end: Spot) -> None:
        length, shaft, head = abs(end - start), 0.055 * self.unit, 0.16 * self.unit
        neck = max(length - 1.5 * head, 0)
        half = [shaft * 1j, neck + shaft * 1j, neck + head * 1j]
        outline = [*half, complex(length), *(point.conjugate() for point in reversed(half))]
        self._polygon([start + point * (end - start) / length for point in outline], YELLOW)

    def gaze(self, start: Spot, end: Spot) -> None:
        """A dotted line of sight."""
        for dot in range(4):
            self._disc(start + (end - start) * dot / 3, 0.05 * self.unit, WHITE)

    def burst(self, centre: Spot) -> None:
        """The clash of a fight."""
        for radius, fill in ((0.25, RED), (0.14, YELLOW)):
            reaches = [radius * self.unit * (0.55 if n % 2 else 1) for n in range(16)]
            points = [cmath.rect(reach, n * cmath.tau / 16) for n, reach in enumerate(reaches)]
            self._polygon([centre + point for point in points], fill)

    def _digits(self, number: int, centre: Spot, size: float) -> None:
        baseline = _pair(centre + 0.35j * size)
        style = {"font_family": "Lilita One", "font_size": decimal(size), "text_anchor": "middle"}
        self._svg.add(self._svg.text(str(number), baseline, fill=INK, **style))

    def _disc(self, centre: Spot, radius: float, fill: str) -> None:
        style = {"fill": fill, "stroke": INK, "stroke_width": _LINE}
        self._svg.add(self._svg.circle(_pair(centre), decimal(radius), **style))

    def _polygon(self, points: list[Spot], fill: str) -> None:
        style = {"fill": fill, "stroke": INK, "stroke_width": _LINE, "stroke_linejoin": "round"}
        self._svg.add(self._svg.polygon([_pair(point) for point in points], **style))


def _pair(spot: Spot) -> tuple[str, str]:
    return decimal(spot.real), decimal(spot.imag)

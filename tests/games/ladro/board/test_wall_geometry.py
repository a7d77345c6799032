"""Walls are drawn straight, and never where a thief can stand."""

import math
import random
from itertools import pairwise

import pytest

from pnp.core.paths import between
from pnp.core.units import Box
from pnp.games.ladro.board.fittings import gap_at
from pnp.games.ladro.board.geometry import bearing, cell_at
from pnp.games.ladro.board.wall_geometry import Walls
from pnp.games.ladro.hexgrid import cell_named
from pnp.games.ladro.house.house import Kind

ROOM = ["######", "#....#", "#....#", "#....#", "#....#", "######"]


def faces_of(house):
    return [face for ring in Walls(house).outline for face in pairwise([*ring, ring[0]])]


def length(faces):
    return sum(math.dist(*face) for face in faces)


def test_a_rectangle_of_wall_cells_is_outlined_as_two_plain_rectangles(sketch):
    faces = faces_of(sketch(ROOM))
    outer = Box.around_points(point for face in faces for point in face)
    inner = outer.width - 2 * 10, outer.height - 2 * 20 / math.sqrt(3)
    assert length(faces) == pytest.approx(2 * sum(outer.size) + 2 * sum(inner), abs=0.5)


def test_a_diagonal_wall_has_no_steps(sketch):
    rows = ["......", "#.....", ".#....", ".#....", "..#...", "..#...", "......"]
    faces = faces_of(sketch(rows))
    long = [face for face in faces if math.dist(*face) > 8]
    assert {round(bearing(*face)) % 180 for face in long} == {60}


@pytest.mark.parametrize("seed", range(8))
def test_no_wall_is_drawn_over_a_floor_cell(sketch, seed):
    chance = random.Random(seed)
    house = sketch(["".join(chance.choices("#.", k=9)) for _ in range(9)])
    for piece in Walls(house).pieces:
        middle = Box.around_points(piece).centre
        for corner in piece:
            assert house.kind(cell_at(between(corner, middle, 0.01))) is Kind.WALL


@pytest.mark.parametrize(("name", "degrees"), [("C1", 270), ("A3", 180), ("F4", 0), ("D6", 90)])
def test_an_exit_looks_away_from_the_house(sketch, name, degrees):
    house = sketch(["##X###", "#....#", "X....#", "#....X", "#....#", "###X##"])
    across = gap_at(Walls(house), cell_named(name)).across
    assert round(across) % 360 == degrees

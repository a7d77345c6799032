"""Each net, folded in three dimensions, closes up with its art upright."""

import math
import random
from collections import Counter
from itertools import combinations, pairwise, product

import pytest

from pnp.core.units import Box
from pnp.folding.box_packing import Cuboid, pack, pack_in, room_for
from pnp.folding.die import die
from pnp.folding.screen import screen
from pnp.folding.standee import standee
from pnp.folding.tuck_box import tuck_box
from pnp.folding.two_part_box import two_part_box
from tests.folding.paper import Model, cross, dot, minus

UP, DOWN, LEFT, RIGHT = (0, -1, 0), (0, 1, 0), (-1, 0, 0), (1, 0, 0)
NEAR, FAR = (0, 0, -1), (0, 0, 1)

_chance = random.Random(7)
SIZES = [(64.5, 89.9, 18), (4, 4, 4), (300, 4, 4), (4, 300, 4), (4, 4, 300)]
SIZES += [tuple(round(_chance.uniform(4, 150), 1) for _ in range(3)) for _ in range(5)]
NETS = [net for size in SIZES for net in (*tuck_box(*size), *two_part_box(*size))]
NETS += [*die(2), *die(16), *die(90), *standee(17, 34, 12), *standee(60, 2, 2), *standee(2, 90, 2)]
NETS += screen(140, 85, 50)


def bounds(model, names):
    axes = list(zip(*(corner for name in names for corner in model.corners(name)), strict=True))
    return [(min(axis), max(axis)) for axis in axes]


def is_closed(model, names):
    """Whether every edge of these panels meets exactly one other."""
    edges = Counter(
        frozenset((corners[a], corners[b]))
        for corners in map(model.corners, names)
        for a, b in ((0, 1), (1, 3), (3, 2), (2, 0))
    )
    return set(edges.values()) == {2}


def area(points):
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*points, points[0]])) / 2


@pytest.mark.parametrize("size", SIZES)
def test_a_tuck_box_closes_round_its_size_with_its_art_upright(size):
    box = Model(*tuck_box(*size))
    ways = {
        "front": (NEAR, UP),
        "back": (FAR, UP),
        "left": (LEFT, UP),
        "right": (RIGHT, UP),
        "top": (UP, FAR),
        "bottom": (DOWN, NEAR),
    }
    assert {name: (box.facing(name), box.up(name)) for name in ways} == ways
    assert is_closed(box, ways)
    assert [high - low for low, high in bounds(box, ways)] == pytest.approx(size)
    assert box.lies_within("lip", "front")
    assert (box.facing("lip"), box.up("lip")) == (NEAR, UP)
    assert box.lies_within("left/top", "top")
    assert box.lies_within("right/top", "top")


@pytest.mark.parametrize("size", SIZES)
def test_a_lid_slides_over_its_base_and_both_read_upright(size):
    lid, base = map(Model, two_part_box(*size))
    # The lid is seen from above and the base from below, so the sky is near one and far from
    # the other, and their fronts are at opposite ends.
    for tray, part, sky, front, back in (
        (lid, "lid", NEAR, DOWN, UP),
        (base, "base", FAR, UP, DOWN),
    ):
        walls = {"front": front, "back": back, "left": LEFT, "right": RIGHT}
        for wall, facing in walls.items():
            assert (tray.facing(f"{part}-{wall}"), tray.up(f"{part}-{wall}")) == (facing, sky)
        names = [name for name in tray.panels if "/" not in name]
        corners = {corner for name in names for corner in tray.corners(name)}
        assert corners == set(product(*bounds(tray, names)))
    inner, outer = ([b - a for a, b in bounds(tray, tray.panels)] for tray in (base, lid))
    assert inner == pytest.approx(size)
    assert minus(outer, inner)[:2] == pytest.approx((1.5, 1.5))
    assert size[2] / 2 < outer[2] <= size[2]


def test_a_standee_stands_on_its_base_with_both_heads_up():
    tent = Model(*standee(17, 34, 12))
    sky = minus((0, 0, 0), tent.facing("base"))
    lean = math.asin(6 / 34)
    assert [dot(tent.up(face), sky) for face in ("front", "back")] == pytest.approx(
        [math.cos(lean)] * 2, abs=1e-3
    )
    assert dot(tent.facing("front"), tent.facing("back")) < -0.9
    feet = {*tent.corners("front"), *tent.corners("back")} & set(tent.corners("base"))
    assert len(feet) == 4


def test_a_screen_stands_on_its_front_and_two_wings_with_its_art_outside():
    model = Model(*screen(140, 85, 50))
    ways = {"front": (NEAR, UP), "left": (LEFT, UP), "right": (RIGHT, UP)}
    assert {name: (model.facing(name), model.up(name)) for name in ways} == ways
    assert [high - low for low, high in bounds(model, ways)] == pytest.approx([140, 85, 50])


def test_a_die_is_a_closed_right_handed_cube_whose_opposite_faces_make_seven():
    cube = Model(*die(16))
    assert is_closed(cube, "123456")
    assert [dot(cube.facing(a), cube.facing(b)) for a, b in ("16", "25", "34")] == [-1] * 3
    assert cross(cube.facing("1"), cube.facing("2")) == cube.facing("3")
    assert sum(bool(panel.glued_to) for panel in cube.panels.values()) == 7


def test_every_glue_tab_lands_inside_the_panel_that_it_is_glued_to():
    for model in map(Model, NETS):
        for name, panel in model.panels.items():
            if panel.glued_to:
                assert model.lies_within(name, panel.glued_to), name
                assert dot(model.facing(name), model.facing(panel.glued_to)) > 0.999


def overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 1e-6 < min(a.bottom, b.bottom) - max(a.y, b.y)


def test_one_closed_cut_frees_panels_that_never_overlap():
    for net in NETS:
        assert area(net.cut) == pytest.approx(sum(area(panel.outline) for panel in net.panels))
        assert not any(overlap(a.box, b.box) for a, b in combinations(net.panels, 2))
        assert min(min(point) for point in net.cut) == pytest.approx(0)


@pytest.mark.parametrize("seed", range(20))
def test_stowed_pieces_all_fit_without_touching(seed):
    chance = random.Random(seed)
    pieces = Counter(
        {
            Cuboid(
                chance.uniform(10, 90), chance.uniform(10, 90), chance.choice([0.3, 1, 2, 16])
            ): (chance.randint(1, 120))
            for _ in range(chance.randint(1, 4))
        }
    )
    stacks = pack(pieces)
    room = room_for(stacks)
    assert sum((Counter({stack.piece: stack.pieces}) for stack in stacks), Counter()) == pieces
    assert not any(overlap(a.spot, b.spot) for a, b in combinations(stacks, 2))
    assert all(stack.spot.size == stack.piece[:2] for stack in stacks)
    assert Box.around([stack.spot for stack in stacks]) == (0, 0, room.width, room.height)
    assert pack_in(pieces, room)
    volume = sum(math.prod(piece) * count for piece, count in pieces.items())
    assert not pack_in(pieces, room._replace(depth=0.99 * volume / room.width / room.height))


def test_a_deck_stays_in_one_stack_in_a_tuck_box():
    deck = Counter({Cuboid(63.5, 88.9, 0.3): 200})
    assert room_for(pack(deck, keep_deck_whole=True)) == pytest.approx((63.5, 88.9, 60))
    assert room_for(pack(deck)) == pytest.approx((127, 88.9, 30))

"""The engine gives each layer a page of its own size, whatever comes before it."""

import io

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pnp
from pnp.core.pdf_pixels import page_image
from pnp.core.units import POINTS_PER_MM, Size
from pnp.faces.face import Assets
from pnp.manifest.measures import LARGEST_PIECE, SMALLEST_PIECE
from pnp.render.svg_engine import Layer, layers_pdf
from tests.games_on_disk import card_game

SIDES = st.floats(SMALLEST_PIECE, LARGEST_PIECE) | st.sampled_from([4, 63, 88])
RUNS = st.lists(st.tuples(st.builds(Size, SIDES, SIDES), st.integers(1, 3)), min_size=1, max_size=4)


def filled(size, grey):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        f'<rect width="1" height="1" fill="rgb({grey},{grey},{grey})"/></svg>'
    )
    return Layer(size, svg, Assets())


@settings(derandomize=True, deadline=None, max_examples=40)
@given(RUNS)
def test_each_layer_has_a_page_of_its_size(runs):
    sizes = [size for size, count in runs for _ in range(count)]
    file = layers_pdf([filled(size, 0) for size in sizes])
    with pikepdf.open(io.BytesIO(file)) as pdf:
        found = [
            float(side) / POINTS_PER_MM for page in pdf.pages for side in list(page.MediaBox)[2:]
        ]
    assert found == pytest.approx([side for size in sizes for side in size], abs=0.001)


def test_the_pages_are_in_the_order_of_the_layers():
    greys = list(range(0, 240, 20))
    file = layers_pdf([filled(Size(10 + grey // 100, 10), grey) for grey in greys])
    shown = [page_image(file, index, 72).getpixel((9, 9))[0] for index in range(len(greys))]
    assert shown == pytest.approx(greys, abs=1)


def test_a_picture_that_makes_the_engine_give_up_is_an_error(tmp_path):
    game = card_game(tmp_path, '<text y="9" font-size="1e30" stroke="red" opacity=".5">of</text>')
    result = pnp.build(game, out=tmp_path / "out")
    assert [each.code for each in result.diagnostics if each.severity == "error"] == ["bad-svg"]

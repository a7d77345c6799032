"""A deck's cards share work. None may show, or be blamed for, anything of another's."""

import pytest

import pnp
from pnp.faces.painter import Painter
from pnp.faces.pieces import paint_pieces
from tests.games_on_disk import card_game, svg, the_finding

WORDS = "Draw two cards, then discard one"
BOXED = f'<text font-size="4" style="shape-inside:url(#box)">{WORDS}</text>'
LINE = f'<text x="5" y="20" font-size="2.5">{WORDS}</text>'

TEMPLATES = {
    "box": '<rect id="box" x="5" y="9" width="{{ item.n * 20 }}" height="50"/>' + BOXED,
    "kind of box": (
        '<{{ "rect" if item.n == 1 else "circle" }} id="box" x="5" y="5" width="50" height="50" '
        'cx="30" cy="30" r="20"/>' + BOXED
    ),
    "inherited style": '<g font-weight="{{ item.n * 350 }}">' + LINE + "</g>",
    "scale": (
        '<g transform="scale({{ item.n }})"><text x="3" y="9" font-size="5" data-max-width="24" '
        'data-min-size="1pt">Draw two cards</text></g>'
    ),
    "view": svg('<rect width="60" height="9"/>', "0 0 {{ item.n * 60 }} {{ item.n * 80 }}"),
    "placed spans": '<text x="5" y="20"><tspan dx="{{ "1 " * item.n }}">ab</tspan></text>',
    "copied band": (
        '<rect id="band" width="60" height="5"/>'
        '{% if item.n == 1 %}<use href="#band" y="40"/>{% endif %}'
    ),
}


def fronts(folder, template, numbers, ink):
    items = ", ".join(f"{{id: card{n}, n: {n}}}" for n in numbers)
    game = pnp.load(card_game(folder, template, f"[{items}]", more="bleed: 3"))
    pieces = paint_pieces(Painter(game, "en", ink), list(game.components.values()))
    return [piece.front.svg() for piece in pieces]


@pytest.mark.parametrize("ink", ["colour", "low"])
@pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)
def test_a_card_is_the_same_whichever_came_before_it(tmp_path, template, ink):
    one, two = fronts(tmp_path, template, [1, 2], ink)
    assert one != two
    assert fronts(tmp_path, template, [2, 1], ink) == [two, one]


def test_a_fault_names_only_the_cards_that_have_it(tmp_path):
    items = "[{id: first, x: 1}, {id: second, x: 9}, {id: third, x: 1}]"
    game = card_game(tmp_path, '<text x="{{ item.x }}" y="20" font-size="3">a</text>', items)
    message = str(the_finding(game, "text-near-cut").message)
    assert [name in message for name in ("first", "second", "third")] == [True, False, True]


def test_a_bad_attribute_is_reported_for_every_card(tmp_path):
    text = '<text x="9" y="20" font-size="3" data-max-width="wide">{{ item.id }}</text>'
    game = card_game(tmp_path, text, "[{id: first}, {id: second}]")
    message = str(the_finding(game, "bad-attribute").message)
    assert "first" in message
    assert "second" in message


def test_progress_names_the_game_in_the_readers_language_whichever_is_drawn():
    game, labels = pnp.load("ladro-contro-ladro"), []
    painter, parts = Painter(game, "en", "colour"), list(game.components.values())[:1]
    list(paint_pieces(painter, parts, lambda label, *_: labels.append(label["it"])))
    assert set(labels) == {"Disegno di Ladro contro Ladro"}


def test_a_width_below_nothing_is_a_bad_attribute(tmp_path):
    game = card_game(tmp_path, '<text x="9" y="20" data-max-width="-2"> </text>')
    assert "-2" in str(the_finding(game, "bad-attribute").message)

import pytest

from tests.games_on_disk import card_game, codes, face_of, findings, svg, the_finding, write_game

ITEMS = "[{id: a, name: Moon, Hit Points: 3, items: 2}]"


def text_of(folder, jinja, **more):
    markup = face_of(card_game(folder, f'<text y="30">{jinja}</text>', ITEMS, **more)).markup()
    return markup.partition("</tspan>")[0].rpartition(">")[2]


def test_a_template_sees_the_item_the_values_and_the_build(tmp_path):
    jinja = "{{ item.name }} {{ item.hit_points + item.items }} {{ values.n }} {{ lang }} {{ ink }} {{ copy }}"
    assert text_of(tmp_path, jinja, head="values: {n: 7}") == "Moon 5 7 en colour 1"


def test_templates_include_extend_and_import_each_other(tmp_path):
    files = {
        "card.svg": '{% extends "parts/base.svg" %}{% block name %}{{ item.name }}{% endblock %}',
        "parts/base.svg": svg(
            '<text y="30">{% include "star.svg" %}{% block name %}{% endblock %}</text>'
        ),
        "parts/star.svg": "Full ",
    }
    assert text_of(tmp_path, "", files=files) == "Full Moon"


def test_a_missing_field_is_an_error_at_its_line_that_lists_the_fields(tmp_path):
    found = the_finding(
        card_game(tmp_path, "\n\n<text>{{ item.nmae }}</text>", ITEMS), "unknown-field"
    )
    assert (found.place.line, found.place.column, found.place.length) == (3, 15, 4)
    assert (
        str(found.hint) == "did you mean `name`? `item` has id, count, name, hit_points and items"
    )


def test_a_fault_after_a_loop_is_traced_to_the_templates_own_line(tmp_path):
    loop = "{% for n in range(9) %}\n<circle r='1'/>\n{% endfor %}\n"
    assert (
        the_finding(card_game(tmp_path, f"{loop}<image href='x.png'/>"), "missing-file").place.line
        == 4
    )
    assert the_finding(card_game(tmp_path, f"{loop}<text>R&D</text>\n"), "bad-svg").place.line == 4


@pytest.mark.parametrize(
    ("jinja", "code"),
    [
        ("{{ itme.name }}", "unknown-name"),
        ("{% if %}", "bad-template"),
        ("{{ 1 / 0 }}", "bad-template"),
        ("{{ item.name + 1 }}", "bad-template"),
        ("{{ [1, 2] | random }}", "bad-template"),
        ("{{ item.name.__class__ }}", "bad-template"),
        ("{{ 'a'.ljust(10 ** 10) }}", "bad-template"),
        ("{% include 'card.svg' %}", "bad-template"),
        ("{% include 'gone.svg' %}", "missing-file"),
        ("{% include '../secret.txt' %}", "outside-folder"),
        (
            "{% for a in range(999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
            "over-limit",
        ),
        ("{{ range(10 ** 9) | list }}", "over-limit"),
        ("{{ 'a' * 10 ** 10 }}", "over-limit"),
        ("{{ 9 ** (9 ** 9) }}", "over-limit"),
        ("{{ '%9999999999d' % 1 }}", "over-limit"),
        ("{{ '{:9999999999}'.format(1) }}", "over-limit"),
        ("{{ ('a' * 99999) | replace('a', 'b' * 99999) }}", "over-limit"),
        ("{% for n in range(30000) %}" + "x" * 999 + "{% endfor %}", "over-limit"),
        (
            "{% set s = namespace(a='a') %}{% for n in range(99) %}{% set s.a = s.a ~ s.a %}{% endfor %}",
            "over-limit",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_or_runaway_template_is_one_finding(tmp_path, jinja, code):
    found = the_finding(card_game(tmp_path, jinja, ITEMS), code)
    assert (found.place.file.name, found.place.line) == ("card.svg", 1)


def test_groups_nested_without_end_are_a_finding(tmp_path):
    the_finding(card_game(tmp_path, "<g>" * 2000 + "<text>a</text>" + "</g>" * 2000), "bad-svg")


def test_scripts_do_not_reach_a_face(tmp_path):
    content = '<script>go()</script><a href="javascript:go()"><circle r="4" onclick="go()"/></a>'
    assert "go()" not in face_of(card_game(tmp_path, content)).markup()


def test_a_template_of_another_shape_is_reported(tmp_path):
    the_finding(card_game(tmp_path, svg("", "0 0 80 60")), "template-shape")


def test_a_hex_drawn_in_a_square_would_have_blank_points(tmp_path):
    tiles = "tiles: {shape: hex, size: 30, front: tile.svg}"
    the_finding(write_game(tmp_path, tiles, {"tile.svg": svg("", "0 0 30 30")}), "template-shape")


@pytest.mark.parametrize(
    ("back", "items", "expected"),
    [
        ("{{ game.title }}", "[{id: a}, {id: b}]", []),
        ("{{ item.id }}", "[{id: a}, {id: b}]", ["backs-differ"]),
        ("{{ copy }}", "[{id: a, count: 2}]", ["backs-differ"]),
        ("a", "[{id: a}, {id: b, back: card.svg}]", ["backs-differ"]),
    ],
)
def test_hidden_pieces_must_share_a_back(tmp_path, back, items, expected):
    files = {"b.svg": svg(f'<text x="9" y="30" font-size="5">{back}</text>')}
    assert (
        codes(card_game(tmp_path, svg(), items, files, more="back: b.svg, hidden: true"))
        == expected
    )


def test_a_template_that_asks_about_ink_in_an_included_file_keeps_its_own_design(tmp_path):
    files = {"dot.svg": """<circle r="9" fill="{{ 'pink' if ink == 'low' else 'red' }}"/>"""}
    markup = face_of(
        card_game(tmp_path, '{% include "dot.svg" %}', files=files), ink="low"
    ).markup()
    assert '<circle r="9" fill="pink"/>' in markup


def test_jinja_works_as_inkscape_saves_it(tmp_path):
    saved = """{{ </tspan><tspan
       x="0" y="50">&quot;big&quot; if item.items &gt; 1 else item.name }}"""
    content = (
        f'<text y="30"><tspan>{saved}</tspan></text><image href="%7B%7B%20item.id%20%7D%7D.svg"/>'
    )
    markup = face_of(card_game(tmp_path, content, ITEMS, {"a.svg": svg("<circle/>")})).markup()
    assert ">big</tspan>" in markup
    assert "<circle/>" in markup


def test_every_unknown_field_is_reported_in_one_run(tmp_path):
    found = findings(
        card_game(tmp_path, "{{ item.colour }}\n{{ item.text }}\n{{ values.n }}", ITEMS)
    )
    assert [(each.code, each.place.line) for each in found] == [
        ("unknown-field", n) for n in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("colour", "expected"),
    [
        ("rosso", ["bad-colour"]),
        ("c8372d", ["bad-colour"]),
        ("Tan", []),
        ("hsl(9, 50%, 50%)", []),
        ("currentColor", []),
    ],
)
def test_a_cell_that_is_no_colour_is_reported(tmp_path, colour, expected):
    game = card_game(
        tmp_path, '<circle r="9" style="fill:{{ item.c }}"/>', f'[{{id: a, c: "{colour}"}}]'
    )
    assert codes(game) == expected


def test_an_element_that_repeats_still_follows_its_surroundings_and_reports_each_item(tmp_path):
    content = '<g font-size="{{ item.size }}" id="{{ item.id }}"><text x="9" y="30">Hi</text></g>'
    game = card_game(tmp_path, content, "[{id: a, size: 1}, {id: b, size: 5}, {id: c, size: 1}]")
    assert str(the_finding(game, "text-too-small").message).endswith("(for a and c)")


def test_a_broken_back_is_not_blamed_on_the_fronts(tmp_path):
    files = {"back.svg": svg("<text>Salt & Pepper</text>")}
    front = '<text x="9" y="30">{{ item.id }}</text>'
    game = card_game(tmp_path, front, "[{id: a}, {id: b}]", files, more="back: back.svg")
    found = the_finding(game, "bad-svg")
    assert (found.place.file.name, str(found.hint)) == ("back.svg", "write it as &amp;")


@pytest.mark.parametrize(("kind", "words"), [("''", "is empty"), ("rat", "`rat`")])
def test_a_failed_lookup_offers_the_keys_that_there_are(tmp_path, kind, words):
    content = "{{ {'crew': 1, 'goods': 2}[item.kind] }}"
    found = the_finding(card_game(tmp_path, content, f"[{{id: a, kind: {kind}}}]"), "unknown-name")
    assert words in str(found.message)
    assert "crew and goods" in str(found.hint)


def test_a_field_with_a_longer_name_is_suggested_before_one_that_looks_alike(tmp_path):
    game = card_game(tmp_path, "{{ item.cost }}", "[{id: a, Cost in gold: 1}]")
    assert "mean `cost_in_gold`" in str(the_finding(game, "unknown-field").hint)

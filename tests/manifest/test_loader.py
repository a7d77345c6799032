import random
import shutil

import pytest

import pnp
from pnp.bundle import STARTER
from tests.games_on_disk import codes, findings, svg, the_finding, write_files, write_game

VALUES = "values: {cell: 20, card: 2.5 x 3.5 in, tile: 1 in}"


def component(folder, keys):
    game = write_game(folder, f"c: {{{keys}, items: [{{id: a}}]}}", head=VALUES)
    return pnp.load(game).components["c"]


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("40 mm", (40, 40)),
        ("40", (40, 40)),
        ("63x88mm", (63, 88)),
        ("63 mm × 8.8 cm", (63, 88)),
        ("2.5 x 3.5 in", (63.5, 88.9)),
        ('"2,5 x 3,5 inches"', (63.5, 88.9)),
        ("96 x 192 px", (25.4, 50.8)),
        ("Poker", (63.5, 88.9)),
        ("trading landscape", (88, 63)),
        ("values.cell - 2 mm", (18, 18)),
        ('"{{ values.cell * 2 }} x {{ values.cell }} mm"', (40, 20)),
        ("values.card", (63.5, 88.9)),
        ("values.tile - 2 mm", (23.4, 23.4)),
    ],
)
def test_sizes_are_read_as_people_write_them(tmp_path, size, expected):
    assert component(tmp_path, f"size: {size}").outline.size == pytest.approx(expected)


def test_a_hex_is_measured_across_its_flats(tmp_path):
    size = component(tmp_path, "shape: hex, size: 18 mm").outline.size
    assert size == pytest.approx((18, 20.785), abs=0.001)


@pytest.mark.parametrize(
    ("keys", "code", "said"),
    [
        ("size: pokr", "bad-size", "`poker`"),
        ("size: huge", "bad-size", "63 x 88 mm"),
        ("size: 1 mm", "bad-size", "unit"),
        ("size: 30 x 40, shape: circle", "bad-size", "one"),
        ("size: 2001 mm", "over-limit", "2 m"),
        ("size: values.cel", "unknown-value", "`cell`"),
        ("size: 40, shape: hexx", "unknown-value", "`hex`"),
        ("sise: 40", "unknown-key", "`size`"),
        ("size: 40, bleed: -1", "bad-length", "2 mm"),
        ("size: 40, hidden: maybe", "bad-value", "true"),
        ("size: 40, front: crad.svg", "missing-file", "`card.svg`"),
        ("size: 40, front: ../card.svg", "outside-folder", "into the folder"),
        ("size: 40, front: /etc/hostname", "outside-folder", "into the folder"),
        ("size: 40, table: cards.csv", "items-or-table", "just one"),
        ("size: 40, per_player: true", "missing-key", "players"),
    ],
)
def test_a_mistake_in_a_component_is_one_finding_at_its_line(tmp_path, keys, code, said):
    files = {"card.svg": svg()}
    found = the_finding(
        write_game(tmp_path, f"c: {{{keys}, items: [{{id: a}}]}}", files, VALUES), code
    )
    assert found.place.line == 5
    assert said in f"{found.message} {found.hint}"
    assert found.message["it"] != found.message["en"]


@pytest.mark.parametrize(
    ("item", "code"),
    [
        ("{id: a, count: -1}", "bad-count"),
        ("{id: a, count: 2.5}", "bad-count"),
        ("{id: a, count: 1000000}", "over-limit"),
        ("{id: a, cuont: 3}", "misspelt-count"),
        ("{id: a}, {id: a}", "duplicate-id"),
        ("{id: a, id: b}", "duplicate-key"),
        ("{name: a}", "missing-key"),
        ("{id: a, colour: #ff0000}", "lost-text"),
        ("{id: a, name: *star}", "yaml-syntax"),
        ("{id: a", "yaml-syntax"),
    ],
)
def test_a_mistake_in_an_item_is_one_finding(tmp_path, item, code):
    the_finding(write_game(tmp_path, f"c: {{size: 40, items: [{item}]}}"), code)


def test_one_run_reports_the_manifest_and_the_templates_together(tmp_path):
    parts = """
        a: {size: huge, items: [{id: a, count: x}]}
        b: {size: 60 x 80, front: b.svg, back: gone.svg, items: [{id: b}]}
    """
    game = write_game(tmp_path, parts, {"b.svg": svg("{{ item.nmae }}")})
    assert sorted(codes(game)) == ["bad-count", "bad-size", "missing-file", "unknown-field"]


def test_values_keep_the_form_that_they_were_typed_in(tmp_path):
    game = write_game(
        tmp_path, "c: {size: 40, items: [{id: 007, a: 010, b: no, c: 2.50, d: 1:30}]}"
    )
    [item] = pnp.load(game).components["c"].items
    assert [item.id, *map(str, item.fields.values())] == ["007", "010", "no", "2.50", "1:30"]


def test_an_override_reaches_sizes_and_counts(tmp_path):
    game = write_game(tmp_path, "c: {size: cell, items: [{id: a, count: cell / 10}]}", head=VALUES)
    part = pnp.load(game, {"cell": 30}).components["c"]
    assert (part.outline.size.width, part.total) == (30, 3)
    assert "`cell`" in str(the_finding(game, "unknown-value", overrides={"cel": 1}).hint)
    the_finding(game, "bad-value", overrides={"cell": "big"})


def test_texts_missing_in_a_language_are_one_warning_that_names_the_items(tmp_path):
    items = (
        "[{id: a, name: {it: Uno}}, {id: b, name: {it: Due, en: Two}}, {id: c, name: {it: Tre}}]"
    )
    game = write_game(tmp_path, f"c: {{size: 40, items: {items}}}", head="languages: [it, en]")
    found = the_finding(game, "missing-translation")
    assert (found.severity, str(found.message)) == (
        "warning",
        "`name` has no wording in `en` for a and c",
    )


def test_a_symbolic_link_cannot_lead_out_of_the_folder(tmp_path):
    game = write_game(tmp_path, "c: {size: 60 x 80, front: link.svg, items: [{id: a}]}")
    write_files(tmp_path, {"outside.svg": svg()})
    (game / "link.svg").symlink_to(tmp_path / "outside.svg")
    the_finding(game, "outside-folder")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("format: 1\n" + "# padding\n" * 210_000, "2 MB"),
        ("format: 1\nvalues: " + "[" * 60 + "]" * 60, "50 levels"),
        (
            "format: 1\na0: &a0 [1]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}*a{n}]\n" for n in range(9)),
            "200,000",
        ),
    ],
    ids=["bytes", "levels", "nodes"],
)
def test_yaml_past_a_limit_is_refused_by_name(tmp_path, text, limit):
    assert limit in str(
        the_finding(write_files(tmp_path, {"game.yaml": text}), "over-limit").message
    )


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "bad-format"),
        ("format: 2\n", "bad-format"),
        ("format: 1\n", "missing-key"),
        ("format: 1\nmap: |\n# # #\nX . #\n", "yaml-syntax"),
        ("format: 1\nlanguages: [Italian]\ncomponents: {a: {}}", "bad-language"),
        ("format: 1\nrules: chess\ncomponents: {a: {size: 40, items: [{id: a}]}}", "unknown-rules"),
        (b"\x89PNG\x00\x00\x00", "unreadable-file"),
    ],
)
def test_a_file_that_is_no_manifest_says_why(tmp_path, text, code):
    the_finding(write_files(tmp_path, {"game.yaml": text}), code)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("format: 1", 'format: "1"').encode(),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n  ", "\n\t").encode(),
    ],
)
def test_a_manifest_reads_the_same_however_it_was_saved(tmp_path, save):
    text = "format: 1\ntitle: Città\ncomponents:\n  c: {size: 40, items: [{id: a, count: 2}]}\n"
    game = pnp.load(write_files(tmp_path, {"game.yaml": save(text)}))
    assert (game.title["en"], game.components["c"].total) == ("Città", 2)


def test_a_switch_that_is_set_to_a_word_asks_for_true_or_false(tmp_path):
    game = write_game(tmp_path, "c: {size: 40, count: 1}", head="values: {easy: false}")
    assert "true or false" in str(the_finding(game, "bad-value", overrides={"easy": "yes"}).message)


def test_random_edits_to_a_game_give_findings_and_never_a_traceback(tmp_path):
    chance = random.Random(5)
    game = shutil.copytree(STARTER, tmp_path / "game", ignore=shutil.ignore_patterns("rulebook"))
    manifest = (game / "game.yaml").read_text(encoding="utf-8")
    write_files(game, {"game.yaml": manifest.replace("languages: [en, it]", "languages: [en]")})
    scraps = ["", *'{}[":-\n#0', "-1", "1e999", *"<%é", "null"]
    failed = 0
    for _ in range(70):
        file = game / chance.choice(["game.yaml", "game.yaml", "cards.csv", "card.svg"])
        text = file.read_text(encoding="utf-8")
        at = chance.randrange(len(text))
        edited = text[:at] + chance.choice(scraps) + text[at + chance.randrange(6) :]
        file.write_text(edited, encoding="utf-8")
        found = findings(game, lang="en")
        assert all(each.place and each.hint for each in found)
        failed += bool(found)
        file.write_text(text, encoding="utf-8")
    assert failed > 10


def test_one_kind_of_piece_needs_no_list(tmp_path):
    parts = "board: {size: 60 x 80, front: a.svg}\ncoins: {size: 20, count: values.cell}"
    game = pnp.load(write_game(tmp_path, parts, {"a.svg": svg()}, VALUES))
    assert [part.counts for part in game.components.values()] == [{"board": 1}, {"coins": 20}]


def test_the_start_of_a_name_is_enough_for_a_suggestion():
    found = the_finding("ladro-contro-ladro", "unknown-value", overrides={"dawn": 12})
    assert str(found.hint) == "did you mean `dawn_round`?"


def test_a_value_that_the_rules_refuse_is_not_blamed_on_a_template_too():
    the_finding("ladro-contro-ladro", "bad-value", overrides={"dawn_round": 2.5})

"""Folded pieces from a manifest: their findings, their pixels and their PDF."""

import io
from types import SimpleNamespace

import pikepdf
import pypdfium2
import pytest
from PIL import ImageStat

from pnp.core.diagnostics import InputError
from pnp.core.options import Options
from pnp.core.pdf_pixels import page_image
from pnp.core.results import unwatched
from pnp.export.edition import Edition
from pnp.export.folded_pdf import folded_output
from pnp.faces.painter import Painter
from pnp.folding import drawing
from pnp.manifest.selection import Selection
from pnp.pipeline.targets import open_target
from pnp.render.images import to_image
from tests.folding.paper import Model, cross, dot, minus

HEAD = """\
format: 1
title: R&D <b>
players: [{id: ann, tint: red}, {id: bo, tint: blue}]
values: {cards: 50}
components:
  cards: {size: poker, items: [{id: card, count: values.cards}]}
  coins: {size: 20 mm, shape: circle, per_player: true, items: [{id: coin, count: 4}]}
folded:
"""
BLUE_WITH_A_RED_TOP_LEFT = """\
<svg viewBox="0 0 {{ piece.width }} {{ piece.height }}">
  <rect width="{{ piece.width }}" height="{{ piece.height }}" fill="#00f"/>
  <rect width="{{ piece.width / 2 }}" height="{{ piece.height / 2 }}" fill="#f00"/>
</svg>"""
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def edition_of(target, lang="en", overrides=None, **choices):
    target, options = open_target(target, overrides=overrides or {}), Options(**choices)
    painter = Painter(target.game, lang, options.ink)
    return SimpleNamespace(game=target.game, options=options, painter=painter)


def draw_folded(edition):
    options = edition.options
    return drawing.draw_folded(edition.painter, Selection(options.only), options.bleed)


@pytest.fixture
def game(tmp_path):
    def edition(*entries, art=BLUE_WITH_A_RED_TOP_LEFT, **choices):
        manifest = HEAD + "".join(f"  {entry}\n" for entry in entries)
        (tmp_path / "game.yaml").write_text(manifest, encoding="utf-8")
        (tmp_path / "art.svg").write_text(art, encoding="utf-8")
        return edition_of(tmp_path, **choices)

    return edition


def pdf_of(edition):
    drawn = Edition(
        edition.game, edition.painter.lang, edition.options, folded=draw_folded(edition)
    )
    return folded_output(drawn, unwatched)


def words_in(output):
    document = pypdfium2.PdfDocument(output.content)
    words = " ".join(page.get_textpage().get_text_bounded() for page in document)
    document.close()
    return " ".join(words.split())


def findings_of(edition):
    try:
        draw_folded(edition)
    except InputError as error:
        return [*error.diagnostics, *edition.painter.preflight]
    return list(edition.painter.preflight)


def colours_of(face):
    image = to_image(face, 4 * 25.4)
    return lambda x, y: image.getpixel((int((x + face.bleed) * 4), int((y + face.bleed) * 4)))


@pytest.mark.parametrize("kind", ["tuck-box", "two-part-box", "standee"])
def test_the_printed_art_lands_upright_and_unmirrored(game, kind):
    for folded in draw_folded(game(f"it: {{kind: {kind}, size: 40 x 50 x 20, art: art.svg}}")):
        model, colour = Model(folded.net), colours_of(folded.face)
        for panel in folded.net.pictured:
            (x, y), (width, height) = panel.box.centre, panel.box.size
            spots = [(x + a * width / 4, y + b * height / 4) for a in (-1, 1) for b in (-1, 1)]
            [red] = [spot for spot in spots if colour(*spot) == RED]
            arm = minus(model.at(panel.name, red), model.at(panel.name, (x, y)))
            assert dot(arm, model.up(panel.name)) > 0
            assert dot(arm, cross(model.facing(panel.name), model.up(panel.name))) > 0


def test_bleed_runs_past_the_cut_but_never_onto_other_art(game):
    [die] = draw_folded(game("it: {kind: die, size: 30 mm, panels: {3: art.svg}}"))
    colour = colours_of(die.face)
    box = Model(die.net).panels["3"].box
    assert colour(box.right + 1.5, box.y + 5) == colour(box.right - 5, box.y - 1.5) == BLUE
    assert colour(box.right + 2.5, box.y + 5) == colour(box.right - 5, box.bottom + 0.7) == WHITE


def test_cuts_are_solid_and_folds_dashed_and_a_cutter_gets_neither(game):
    [die] = draw_folded(game("it: {kind: die, size: 30 mm}"))
    box = Model(die.net).panels["3"].box

    def inked(face, y):
        colour = colours_of(face)
        spots = [box.x + 2 + step / 4 for step in range(100)]
        return sum(min(colour(x, y - 0.1), colour(x, y + 0.1)) < (230,) for x in spots)

    assert inked(die.face, box.y) == 100
    assert 40 < inked(die.face, box.bottom) < 70
    assert inked(die.unmarked, box.y) == inked(die.unmarked, box.bottom) == 0


@pytest.mark.parametrize(("cards", "depth"), [("50", 16), ("100", 31), ("1", 4)])
def test_a_box_is_a_millimetre_larger_than_the_deck_that_it_holds(game, cards, depth):
    entry = "box: {kind: tuck-box, holds: cards, thickness: 0.3 mm}"
    [box] = draw_folded(game(entry, overrides={"cards": cards}))
    sizes = {panel.name: panel.art_size for panel in box.net.pictured}
    assert (sizes["front"], sizes["top"]) == ((64.5, 89.9), (64.5, depth))


@pytest.mark.parametrize(("size", "wall"), [("", 12), (", size: 70 x 95 x 5 mm", 6)])
def test_a_tray_has_walls_high_enough_to_glue_unless_its_size_is_given(game, size, wall):
    entry = f"box: {{kind: two-part-box, holds: cards, thickness: 0.3 mm{size}}}"
    _, base = draw_folded(game(entry, overrides={"cards": "1"}))
    sizes = {panel.name: panel.art_size for panel in base.net.pictured}
    assert sizes["base-front"].height == wall


def test_templates_see_the_panel_the_item_the_player_and_the_contents(game):
    art = (
        '<svg viewBox="0 0 {{ piece.width }} {{ piece.height }}"><text x="3" y="6" font-size="3">'
        "{{ side }}/{{ piece.width }}/{{ player.tint }}/{{ item.contents[0].count }}/"
        "{{ values.cards }}</text></svg>"
    )
    entry = (
        "box: {kind: tuck-box, size: 60 x 50 x 20, holds: coins, thickness: 2, per_player: true,"
    )
    words = words_in(pdf_of(game(f"{entry} panels: {{back: art.svg}}}}", art=art)))
    assert "back/61/red/4/50" in words
    assert "back/61/blue/4/50" in words
    assert "R&D <b>" in words


def test_each_item_is_printed_for_each_player_as_often_as_its_count(game):
    items = "[{id: elf, count: 1, front: art.svg}, {id: orc}]"
    entry = f"men: {{kind: standee, size: 20 x 30, per_player: true, count: 3, items: {items}}}"
    folded = draw_folded(game(entry))
    assert (len(folded), len({one.face for one in folded})) == (8, 4)


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("{kind: tuckbox, size: 9 x 9 x 9}", "unknown-value"),
        ("{kind: die, sise: 9}", "unknown-key"),
        ("{kind: die}", "missing-key"),
        ("", "bad-value"),
        ("{kind: die, size: 9 x 12}", "folded-size"),
        ("{kind: die, size: 9, count: -1}", "bad-count"),
        ("{kind: die, size: 9, count: 1000000}", "over-limit"),
        ("{kind: die, size: 9, holds: cards}", "not-a-box"),
        ("{kind: die, size: 900}", "net-too-large"),
        ("{kind: die, size: 9, panels: {7: art.svg}}", "unknown-panel"),
        ("{kind: die, size: 9, items: [{id: a, front: art.svg}]}", "unknown-panel"),
        ("{kind: die, size: 9, items: [{id: a}, {id: a}]}", "duplicate-id"),
        ("{kind: die, size: 9, art: nowhere.svg}", "missing-file"),
        ("{kind: die, size: 9, art: ../art.svg}", "outside-folder"),
        ("{kind: standee, size: 9}", "folded-size"),
        ("{kind: screen, size: 90 x 50}", "folded-size"),
        ("{kind: standee, size: 9 x 9 x 30}", "folded-size"),
        ("{kind: tuck-box}", "folded-size"),
        ("{kind: tuck-box, size: poker}", "folded-size"),
        ("{kind: tuck-box, holds: [cards, coins]}", "no-thickness"),
        ("{kind: tuck-box, holds: [cards, coins], thickness: 0}", "no-thickness"),
        ("{kind: tuck-box, holds: card, thickness: 1}", "unknown-value"),
        ("{kind: tuck-box, holds: it, thickness: 1}", "box-in-box"),
        ("{kind: tuck-box, holds: cards, thickness: 1, size: 64 x 89 x 20}", "box-too-small"),
    ],
)
def test_one_mistake_gets_one_finding_at_its_line(game, entry, code):
    [found] = findings_of(game(f"it: {entry}"))
    assert (found.code, found.place.line) == (code, 9)
    assert found.message["it"] != found.message["en"]


def test_a_misspelt_count_is_noticed_as_among_components(game):
    edition = game("men: {kind: standee, size: 20 x 30, items: [{id: elf, cuont: 4}]}")
    assert len(draw_folded(edition)) == 1
    assert [found.code for found in edition.painter.preflight] == ["misspelt-count"]


def test_faults_come_in_one_run_and_a_box_does_not_repeat_those_of_its_contents(game):
    entries = "a: {kind: tuck-box, holds: b}", "b: {kind: die, size: big}", "c: {kind: die}"
    assert [found.code for found in findings_of(game(*entries))] == ["bad-size", "missing-key"]


def test_only_prints_a_part_under_a_name_of_its_own(game):
    entries = "box: {kind: tuck-box, size: 40 x 40 x 9}", "die: {kind: die, size: 16}"
    assert pdf_of(game(*entries, only=("die",))).name.endswith("-folded-die-en-a4.pdf")
    assert len(draw_folded(game(*entries, only=("folded",)))) == 2
    assert not draw_folded(game(*entries, only=("cards",)))


def test_a_net_larger_than_the_paper_is_split_and_the_rest_is_not(game):
    output = pdf_of(
        game("box: {kind: tuck-box, size: 150 x 100 x 30}", "die: {kind: die, size: 9}")
    )
    assert output.pages == 3
    assert "to join" in output.note["en"]
    assert "Sheet 3 of 3 · part" in words_in(output)
    assert "Cut on the dashed" not in words_in(output)


@pytest.mark.parametrize("size", ["2 x 2 x 2", "2 x 200 x 2", "150 x 5 x 5"])
@pytest.mark.parametrize("kind", ["tuck-box", "two-part-box", "standee"])
def test_the_plain_look_copes_with_odd_sizes(game, kind, size):
    assert findings_of(game(f"it: {{kind: {kind}, size: {size}}}")) == []


@pytest.mark.parametrize(("name", "sheets"), [("night-bugs", 1), ("ladro-contro-ladro", 2)])
def test_each_game_folds_from_few_sheets_and_low_ink_takes_under_a_third(name, sheets):
    ink_used = {}
    for lang, ink, paper in (("it", "colour", "letter"), ("en", "low", "a4")):
        edition = edition_of(name, lang, ink=ink, paper=paper)
        output = pdf_of(edition)
        assert list(edition.painter.preflight) == []
        assert {"it": "Incidi e piega", "en": "Score, fold"}[lang] in words_in(output)
        with pikepdf.open(io.BytesIO(output.content)) as pdf:
            assert (len(pdf.pages), pdf.Root.ViewerPreferences.Duplex) == (sheets, "/Simplex")
        page = page_image(output.content, 0, 100).convert("L")
        ink_used[ink] = 255 * page.width * page.height - ImageStat.Stat(page).sum[0]
    assert ink_used["low"] < ink_used["colour"] / 3


@pytest.mark.parametrize(
    ("name", "overrides"),
    [
        ("night-bugs", {"piece_thickness": "0.2 mm"}),
        ("night-bugs", {"piece_thickness": "3 mm"}),
        ("night-bugs", {"tile_size": "25 mm", "pawn_size": "15 mm", "piece_thickness": "0.3"}),
        ("ladro-contro-ladro", {"cell_size": "14"}),
        ("ladro-contro-ladro", {"cell_size": "30"}),
    ],
)
def test_the_bundled_boxes_follow_other_sizes_without_a_finding(name, overrides):
    assert findings_of(edition_of(name, "it", overrides)) == []

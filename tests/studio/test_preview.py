"""The print page, in a browser."""

import io
import shutil
import zipfile

import openpyxl
import pikepdf
import pytest
from PIL import Image
from playwright.sync_api import expect

from pnp.bundle import STARTER
from tests.games_on_disk import svg, write_files, write_game
from tests.printed import page_size
from tests.studio.running import enter, skip_the_check, studio_in, take

CARDS = """
cards: {size: 60 x 80 mm, bleed: 3, front: card.svg, back: back.svg, table: cards.csv}
"""
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def plain(colour):
    return svg(f'<rect width="60" height="80" fill="{colour}"/>')


def show_deck(page, served_game, count):
    """Red cards with blue backs."""
    folder, address = served_game
    table = "id\n" + "".join(f"card-{n}\n" for n in range(count))
    files = {"card.svg": plain("#f00"), "back.svg": plain("#00f"), "cards.csv": table}
    write_game(folder.parent, CARDS, files)
    page.goto(address)
    expect(page.locator("#verdict")).to_have_text("All in order")
    return folder


@pytest.fixture
def game(served_game, page):
    return show_deck(page, served_game, 2)


@pytest.fixture
def long_game(served_game, page):
    """With far more cards than the screen shows."""
    return show_deck(page, served_game, 200)


def colour(page, number=0):
    """The pixel in the middle of a picture, as the browser draws it."""
    shot = Image.open(io.BytesIO(page.locator(".frame img").nth(number).screenshot()))
    pixel = shot.convert("RGB").getpixel((shot.width // 2, shot.height // 2))
    return tuple(255 * round(level / 255) for level in pixel)


def changes(page, action):
    """Do something, and wait for the first picture to be another."""
    first = page.locator(".frame img").first
    before = first.get_attribute("src")
    action()
    expect(first).not_to_have_attribute("src", before)


def test_the_preview_follows_a_save_and_draws_only_what_is_on_screen(page, long_game):
    assert colour(page) == RED
    changes(page, lambda: write_files(long_game, {"card.svg": plain("#0f0")}))
    assert colour(page) == GREEN
    assert page.locator(".frame").count() == 200
    assert page.locator(".frame img").count() < 30
    page.locator(".frame").last.scroll_into_view_if_needed()
    expect(page.locator(".frame").last.locator("img")).to_be_visible()


def test_an_error_shows_beside_the_last_good_preview(page, long_game):
    write_files(long_game, {"card.svg": plain("{{ item.colour }}")})
    expect(page.locator("#findings .error")).to_contain_text("card.svg:1")
    expect(page.locator("#stale")).to_be_visible()
    assert colour(page) == RED
    page.locator(".frame").last.scroll_into_view_if_needed()
    expect(page.locator(".frame").last.locator("img")).to_be_visible()

    write_files(long_game, {"game.yaml": "format: 1\ncomponents: ["})
    expect(page.locator("[data-code=yaml-syntax]")).to_contain_text("game.yaml:2")
    page.reload()
    assert colour(page) == RED

    changes(page, lambda: write_game(long_game.parent, CARDS, {"card.svg": plain("#0f0")}))
    expect(page.locator("#verdict")).to_have_text("All in order")
    assert colour(page) == GREEN


def test_pieces_turn_over_by_keyboard_and_show_their_bleed(page, game):
    page.locator(".frame").first.focus()
    changes(page, lambda: page.keyboard.press("Enter"))
    assert (colour(page), colour(page, 1)) == (BLUE, RED)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("button", name="Turn over card-1", exact=True)).to_be_focused()
    changes(page, page.get_by_label("Bleed and safe zone").check)
    frame = page.locator(".frame img").first.bounding_box()["width"]
    cut, safe = (
        page.locator(line).first.evaluate("one => one.getBBox().width * one.getScreenCTM().d")
        for line in (".guides .cut", ".guides .safe")
    )
    assert [66 * cut / frame, 66 * safe / frame] == pytest.approx([60, 56], abs=0.2)


def test_sheets_follow_the_choices_and_a_save(page, long_game):
    take(page, "Sheets")
    expect(page.get_by_role("img", name="Sheet 1, back").locator("img")).to_be_visible()
    before = page.locator(".frame").count()
    changes(page, lambda: page.get_by_label("Paper").select_option("A3"))
    assert page.locator(".frame").count() < before / 1.5
    changes(page, lambda: write_files(long_game, {"card.svg": plain("#0f0")}))
    shot = Image.open(io.BytesIO(page.locator(".frame img").first.screenshot())).convert("RGB")
    assert max(shot.getcolors(1 << 24))[1] == pytest.approx(GREEN, abs=3)


def test_a_game_without_a_rulebook_says_so_and_has_no_error(page, game):
    take(page, "Rulebook")
    expect(page.locator("#mat")).to_contain_text("no rulebook")
    expect(page.locator("#verdict")).to_have_text("All in order")


def test_the_rulebooks_pages_show_and_the_pdfs_are_those_of_pnp_build(page, tmp_path, pnp):
    game = shutil.copytree(STARTER, tmp_path / "orchard")
    files = sorted(game.rglob("*"))
    skip_the_check(page)
    with studio_in(game) as address:
        page.goto(address + "/?view=sheets&part=rulebook")
        expect(page.get_by_role("img", name="Page 1", exact=True).locator("img")).to_be_visible()
        take(page, "Italiano")
        take(page, "Low ink")
        page.get_by_label("Paper").select_option("Letter")
        page.get_by_label("Sides").select_option("fold")
        page.get_by_role("button", name="Make the PDFs").click()
        with page.expect_download() as one:
            page.get_by_role("link", name="orchard-components-it-letter-fold-low.pdf").click()
        with pikepdf.open(one.value.path()) as pdf:
            assert sorted(page_size(pdf.pages[0])) == pytest.approx([215.9, 279.4], abs=0.1)
        with page.expect_download() as every:
            page.get_by_role("link", name="Download all").click()
        assert every.value.suggested_filename == "orchard-it-letter-fold-low.zip"
        with zipfile.ZipFile(every.value.path()) as archive:
            downloaded = {name: archive.read(name) for name in archive.namelist()}
    assert sorted(game.rglob("*")) == files
    pnp("build", game, "--lang", "it", "--ink", "low", "--paper", "letter", "--sides", "fold")
    assert downloaded == {path.name: path.read_bytes() for path in tmp_path.glob("output/*/*.pdf")}


def test_choosing_a_variant_changes_the_pieces_and_the_files(page, game):
    head = "values: {tint: '#f00'}\nvariants: {leafy: {name: Leafy, values: {tint: '#0f0'}}}"
    files = {"card.svg": plain("{{ values.tint }}"), "cards.csv": "id\none\n"}
    write_game(game.parent, CARDS, files, head)
    changes(page, lambda: page.get_by_label("Variant").select_option("Leafy"))
    assert colour(page) == GREEN
    page.locator("#make").click()
    expect(page.locator("#files b")).to_have_text("game-leafy-components-en-a4.pdf")


def test_the_charts_show_counts_and_odds_and_a_failed_check_is_listed(served_game, page):
    folder, address = served_game
    files = {"card.svg": plain("#f00"), "back.svg": plain("#00f")}
    files["cards.csv"] = "id,cost,count\na,10,1\nb,2,3\n"
    write_game(folder.parent, CARDS, files, "checks: [{that: 1 == 2, say: Mend me}]")
    page.goto(f"{address}?view=stats")
    expect(page.locator(".chart tr")).to_have_text(["23", "101"])
    expect(page.locator("#findings")).to_contain_text("Mend me")
    enter(page.locator("#stats-draw"), "1")
    enter(page.locator("#stats-where"), "cost > 2")
    expect(page.locator(".odds tr")).to_have_text(["075.0%", "125.0%"])
    enter(page.locator("#stats-where"), "cots > 2")
    expect(page.locator(".fault")).to_contain_text("did you mean cost")


def test_the_choices_outlast_a_change_of_the_pages_language(page, game):
    page.get_by_label("Paper").select_option("Letter")
    page.get_by_label("Sides").select_option("fold")
    take(page, "Low ink")
    page.get_by_role("radio", name="IT", exact=True).click()
    page.get_by_role("button", name="Crea i PDF").click()
    expect(page.locator("#files b")).to_have_text("game-components-en-letter-fold-low.pdf")


def test_the_pdfs_on_offer_follow_a_save_and_go_after_an_error(page, game):
    write_files(game, {"cards.csv": "id\none\n"})
    expect(page.locator(".frame")).to_have_count(1)
    page.locator("#make").click()
    old = page.locator("#files a").get_attribute("href")
    write_files(game, {"cards.csv": "id,count\none,12\n"})
    expect(page.locator("#files a")).not_to_have_attribute("href", old)
    with page.expect_download() as download:
        page.locator("#files a").click()
    with pikepdf.open(download.value.path()) as pdf:
        assert len(pdf.pages) == 4
    write_files(game, {"cards.csv": "id,count\none,many\n"})
    expect(page.locator("#downloads")).to_be_hidden()


def test_what_is_removed_while_it_is_shown_leaves_no_false_error(page, game):
    files = {"cards.csv": "id\none\n"}
    variant = "values: {n: 1}\nvariants: {long: {values: {n: 2}}}"
    write_game(game.parent, CARDS, files, variant + "\nfolded: {die: {kind: die, size: 20 mm}}")
    page.get_by_label("Variant").select_option("long")
    take(page, "Sheets")
    page.get_by_label("Which sheets").select_option("folded")
    expect(page.locator("[data-part=folded] img").first).to_be_visible()
    write_game(game.parent, CARDS, files)
    expect(page.get_by_role("img", name="Sheet 1, back").locator("img")).to_be_visible()
    expect(page.get_by_label("Variant")).to_have_count(0)
    expect(page.locator("#verdict")).to_have_text("All in order")
    expect(page.locator("#stale")).to_be_hidden()


def test_a_lone_table_follows_its_pictures_and_the_language_given(page, tmp_path):
    write_files(tmp_path, {"deck.csv": "name,front\nMoon,art/a.svg\n", "art/a.svg": plain("#f00")})

    skip_the_check(page)
    with studio_in(tmp_path, "deck.csv", "--lang", "it") as address:
        page.goto(address)
        page.wait_for_selector("#masthead a")
        page.evaluate("""localStorage.setItem("pnp language", '"en"')""")
        page.reload()
        assert colour(page) == RED
        changes(page, lambda: write_files(tmp_path, {"art/a.svg": plain("#0f0")}))
        assert colour(page) == GREEN
        page.get_by_role("button", name="Crea i PDF").click()
        expect(page.locator("#files b")).to_have_text("deck-components-it-a4.pdf")


def test_cards_are_found_by_id_name_or_text_and_printed_alone(page, game):
    write_files(game, {"cards.csv": "id,name,text\na1,Moon,Pale\nb2,Sun,Caffè\nc3,Star,pale\n"})
    shown = page.locator(".pieces li:visible p")
    for typed, names in {
        "b2": ["Sun"],
        "star": ["Star"],
        "CAFFE": ["Sun"],
        "pale": ["Moon", "Star"],
    }.items():
        page.get_by_label("Search").fill(typed)
        expect(shown).to_have_text(names)
    page.get_by_role("button", name="Print only these").click()
    page.reload()
    expect(page.locator("#selected")).to_have_text("Moon and Star")
    expect(page.locator(".is-left-out p")).to_have_text(["Sun"])
    page.locator("#make").click()
    with page.expect_download() as download:
        page.locator("#zip").click()
    assert download.value.suggested_filename == "game-cards-a1-c3-en-a4.zip"
    expect(page.locator("#files small")).to_contain_text("2 ")


def test_a_finding_goes_to_its_card_which_stays_in_view(page, long_game):
    tiny = """<text x="9" y="20" font-size="{{ 1 if item.id == 'card-150' else 5 }}">A</text>"""
    write_files(long_game, {"card.svg": svg(tiny)})
    take(page, "Stats")
    page.locator("[data-code=text-too-small] button").click()
    card = page.get_by_role("button", name="Turn over card-150")
    expect(card).to_be_focused()
    for zoom in ("2", "0.5", "1.5"):
        page.get_by_label("Zoom").fill(zoom)
        expect(card).to_be_in_viewport(ratio=0.9)
    page.get_by_label("Bleed and safe zone").check()
    expect(card).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_text("bleed 3 mm · safe zone 2 mm")).to_be_visible()


def test_the_rulebook_is_text_with_contents_and_search(page, served_game):
    folder, address = served_game
    chapters = "".join(f"# Part {n}\n\n" + "Play on.\n\n" * 20 for n in range(3))
    text = f"{chapters}# End\n\nCount the **golden** moths. Golden moths win.\n"
    files = {"card.svg": plain("#f00"), "back.svg": plain("#00f"), "cards.csv": "id\na\n"}
    write_game(folder.parent, CARDS, files | {"rulebook/en.md": text})
    try:
        page.set_viewport_size({"width": 390, "height": 844})
        page.goto(f"{address}/?view=rulebook")
        book = page.frame_locator(".book")
        book.get_by_role("link", name="Part 2").click()
        expect(book.get_by_role("heading", name="Part 2")).to_be_in_viewport()
        page.get_by_label("Search").fill("golden moths")
        expect(page.locator("#found")).to_have_text("1/2")
        expect(book.locator("mark")).to_have_text(["golden", "moths", "Golden moths"])
        expect(book.locator("mark").first).to_be_in_viewport()
        write_files(folder, {"rulebook/en.md": text.replace("win", "lose")})
        expect(book.get_by_text("lose")).to_be_in_viewport()
        assert book.get_by_text("lose").bounding_box()["height"] > 20
    finally:
        shutil.rmtree(folder / "rulebook")


def test_a_workbooks_sheet_and_a_saved_printer_are_chosen(page, tmp_path, pnp, monkeypatch):
    workbook = openpyxl.Workbook()
    for name, card in {"Heroes": "Ada", "Spells": "Fog"}.items():
        sheet = workbook.create_sheet(name)
        sheet.append(["name"])
        sheet.append([card])
    workbook.save(tmp_path / "decks.xlsx")
    printers = "format: 1\nprinters: [{name: Attic, x: 1, y: 0}, {name: Office, x: 2, y: 0}]"
    write_files(tmp_path, {".settings/printers.yaml": printers})
    skip_the_check(page)
    with studio_in(tmp_path, "decks.xlsx") as address:
        page.goto(address)
        expect(page.locator(".pieces p")).to_have_text(["Ada"])
        page.get_by_label("Sheet", exact=True).select_option("Spells")
        expect(page.locator(".pieces p")).to_have_text(["Fog"])
        expect(page.locator("#choose-printer")).to_have_value("Office")
        page.locator("#choose-printer").select_option("Attic")
        page.locator("#make").click()
        expect(page.locator("#printer")).to_contain_text("“Attic”")
        expect(page.locator("#printer")).not_to_contain_text("--")
        with page.expect_download() as download:
            page.locator("#files a").click()
        downloaded = download.value.path().read_bytes()
    monkeypatch.setenv("PNP_CONFIG", str(tmp_path / ".settings"))
    pnp("build", "decks.xlsx", "--sheet", "Spells", "--printer", "Attic")
    assert [downloaded] == [path.read_bytes() for path in tmp_path.glob("output/*/*.pdf")]

"""The print page's controls for arranging sheets."""

import zipfile

from playwright.sync_api import expect

from tests.games_on_disk import svg, write_game
from tests.studio.running import enter

CARDS = "cards: {size: 60 x 80 mm, front: card.svg, back: card.svg, items: [{id: a, count: 4}]}"


def test_the_preview_and_the_files_follow_the_arrangement(served_game, page):
    game, address = served_game
    write_game(game.parent, CARDS, {"card.svg": svg()})
    page.goto(f"{address}?view=sheets")
    pages = page.locator(".pages li")
    expect(pages).to_have_count(2)
    page.get_by_text("Arrange the sheets").click()

    def fill(label, value):
        enter(page.get_by_label(label, exact=True), value)

    fill("Copies", "3")
    expect(pages).to_have_count(4)
    fill("Columns", "1")
    expect(pages).to_have_count(6)
    expect(page.locator("#unmet")).to_be_empty()
    fill("Rows", "9")
    expect(page.locator("#unmet")).to_contain_text("1 × 9 of “Cards” don't fit")
    fill("Gap, mm", "99")
    expect(page.get_by_label("Gap, mm")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Sides").select_option("backs-short")
    page.get_by_label("Files").select_option("png")
    page.reload()
    expect(pages).to_have_count(3)
    expect(page.get_by_label("Copies")).to_be_visible()
    page.locator("#make").click()
    expect(page.locator("#warnings")).to_contain_text("1 × 9 of “Cards” don't fit")
    with page.expect_download() as one:
        page.locator("#files a").first.click()
    assert one.value.path().read_bytes().startswith(b"\x89PNG")
    with page.expect_download() as download:
        page.locator("#zip").click()
    assert download.value.suggested_filename == "game-en-a4-backs-short-x3-png.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.namelist() == [f"components-en-a4-backs-short-x3-{n}.png" for n in (1, 2, 3)]

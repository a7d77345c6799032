"""On every page, in every view and dialog and at any size, each control can be reached.

Pages and their views are found, not listed, so a new one is covered as soon as it exists.
They are in Italian, whose words are the longer.
"""

import shutil
from pathlib import Path

import pytest

import pnp
from pnp.bundle import STARTER
from tests.games_on_disk import write_files
from tests.sources.sheets import Sheet, pdf_of, rules_page
from tests.studio.reach import assert_in_reach
from tests.studio.running import checked, click, skip_the_check, studio_in, take

PAGES = sorted(path.stem for path in Path(pnp.__file__).parent.rglob("static/*.html"))


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with studio_in(tmp_path_factory.mktemp("reach"), "--lang", "it") as address:
        yield address


def assert_views_in_reach(page):
    views = page.locator("#views input")
    assert_in_reach(page, page.url)
    for number in range(1, views.count()):
        views.nth(number).check()
        assert_in_reach(page, views.nth(number).get_attribute("value"))


@pytest.mark.parametrize("name", PAGES)
def test_every_page_and_view(page, studio, name):
    if name == "print":
        skip_the_check(page)
    page.goto(f"{studio}/{name}?game=night-bugs&first=1")
    page.wait_for_selector("main :is(.frame img, a, button, input)")
    if page.locator("#views").count():
        page.wait_for_selector("#views input")
    assert_views_in_reach(page)


def test_the_print_pages_dialogs(page, tmp_path):
    game = shutil.copytree(STARTER, tmp_path / "orchard")
    write_files(game, {".settings/printers.yaml": "format: 1\nprinters: [{name: A, x: 1, y: 0}]"})
    with studio_in(game, "--lang", "it") as address:
        skip_the_check(page)
        page.goto(address)
        page.wait_for_selector(".frame img")
        page.locator("#find").fill("e")
        assert_in_reach(page, "finding")
        page.locator("#select").click()
        page.locator("dialog summary").first.click()
        assert_in_reach(page, "selection")
        page.keyboard.press("Escape")
        page.locator("#make").click()
        page.wait_for_selector("#downloads[open]")
        assert_in_reach(page, "downloads")


def test_the_editors_fields_and_dialogs(page, studio):
    page.goto(f"{studio}/editor?first=1")
    checked(page)
    click(page, "E3", "C5")
    page.locator("#patrols button").first.click()
    page.get_by_role("button", name="Per correggere").first.wait_for()
    assert_in_reach(page, "mends and a patrol")
    take(page, "Accesso")
    assert_in_reach(page, "costs")
    for opener in ("#translate", "#save"):
        page.locator(opener).click()
        page.wait_for_selector("dialog[open]")
        assert_in_reach(page, opener)
        page.keyboard.press("Escape")


def test_the_import_page_with_a_pdf_and_its_dialogs(page, studio, tmp_path):
    write_files(tmp_path, {"deck.pdf": pdf_of(rules_page, (Sheet(), [1, 2, 3, 0]))})
    page.goto(f"{studio}/drop")
    page.locator("#pick-files").set_input_files(tmp_path / "deck.pdf")
    page.wait_for_selector("#cards img")
    assert_in_reach(page, "a PDF")
    for opener in ("#cards button >> nth=0", "#keep"):
        page.locator(opener).click()
        page.wait_for_selector("dialog[open]")
        assert_in_reach(page, opener)
        page.keyboard.press("Escape")

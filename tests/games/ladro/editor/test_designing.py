"""Generating, mending and comparing playtests in the house editor, in a browser."""

import re

from playwright.sync_api import expect

from pnp.games.ladro.generator.floor_plans import around, rooms_of
from tests.games.ladro.sketches import surveyed
from tests.studio.reach import assert_in_reach
from tests.studio.running import checked, click, rows, take


def test_a_finding_is_mended_in_one_click_that_can_be_undone(page, opened):
    whole = checked(page)
    take(page, "Floor")
    click(page, "H1")
    broken = checked(page)
    page.get_by_role("button", name=re.compile("To mend it, put .* at H1")).click()
    assert checked(page) == whole != broken
    expect(page.locator("#verdict")).to_have_attribute("data-state", "sound")
    page.get_by_role("button", name="Undo").click()
    assert checked(page) == broken


def test_a_house_is_generated_and_then_all_of_it_but_a_kept_room(page, studio):
    page.add_init_script("let n = 0; Math.random = () => (n += 1) / 500;")
    page.goto(studio + "/houses")
    page.get_by_role("link", name="Generate a house").click()
    expect(page.locator("#verdict")).to_have_attribute("data-state", "sound")
    first = surveyed(text := checked(page)).house
    room = rooms_of(first)[0]
    [name] = (name["en"] for cell, name in first.rooms.items() if cell in room)
    page.get_by_role("checkbox", name=name, exact=True).check()
    page.get_by_role("button", name="Generate the rest").click()
    expect(page.locator("#yaml")).not_to_have_text(text)
    second = surveyed(checked(page))
    assert second.findings == ()
    assert all(second.house.kind(cell) is first.kind(cell) for cell in around(room))
    assert (second.house.name, second.house.loot != first.loot) == (first.name, True)
    expect(page.get_by_role("checkbox", name=name, exact=True)).to_be_checked()
    page.get_by_role("button", name="Undo").click()
    assert surveyed(checked(page)).house == first
    before = rows(page)
    page.reload()
    assert rows(page) == before


def test_a_playtest_shows_its_figures_and_a_second_is_shown_beside_it(page, opened):
    take(page, "Results")
    take(page, "30 games")
    page.get_by_role("button", name="Playtest").click()
    alarms = page.get_by_role("row", name="Alarms for each thief")
    first = alarms.locator("b").text_content()
    expect(page.locator(".trial header")).to_contain_text("30 games for 2 players")
    expect(alarms).to_be_visible()
    assert page.locator(".heat img").evaluate("img => img.decode().then(() => img.naturalWidth)")
    expect(page.locator(".heat-key i")).to_have_count(5)
    take(page, "Draw")
    take(page, "Entry")
    take(page, "9")
    click(page, "D1")
    page.get_by_role("button", name="Playtest").click()
    expect(page.locator(".changes")).to_contain_text("Redrawn: D1.")
    expect(page.locator(".changes")).to_contain_text(re.compile("(more than|could be) chance"))
    expect(alarms.first.locator("td").first).to_have_text(first)
    widths = "imgs => Promise.all(imgs.map(img => img.decode().then(() => img.naturalWidth > 0)))"
    assert page.locator(".heat img").evaluate_all(widths) == [True, True]
    assert_in_reach(page, "two playtests")

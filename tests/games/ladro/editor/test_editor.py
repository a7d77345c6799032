"""The house editor, in a browser."""

import json
import re

from playwright.sync_api import expect

from pnp import load
from pnp.games.ladro.hexgrid import Direction, cell_named
from pnp.games.ladro.house.house import Pose
from pnp.games.ladro.house.senses import Senses
from tests.games.ladro.editor.drawn_house import DRAWN
from tests.games.ladro.sketches import load_house
from tests.printed import texts
from tests.studio.running import checked, click, drag, rows, skip_the_check, spot, take


def draw_the_plan(page):
    take(page, "Room")
    drag(page, "A1", "E5")
    take(page, "Wall")
    drag(page, "F5", "J5")
    drag(page, "E7", "G7")
    click(page, "H3")
    take(page, "Door")
    click(page, "E3", "C5", "I5")
    take(page, "Loot")
    click(page, "B2", "F2", "J2", "B4", "J4", "B8", "E8", "J8")
    take(page, "Entry")
    for cell, cost in {"D1": "2", "K3": "5", "D9": "3"}.items():
        take(page, cost)
        click(page, cell)
    take(page, "Exit")
    click(page, "A7", "K3")


def draw_the_patrols(page):
    take(page, "Patrol")
    click(page, "C3", "F3", "F4", "I4", "I6", "C6", "C3")
    page.get_by_role("button", name="New patrol").click()
    click(page, "J6", "J7", "I8", "F8")
    take(page, "Start")
    click(page, "F3", "H4", "H4", "J7", "J7")


def test_a_house_is_drawn_from_nothing_saved_checked_and_printed(page, studio, home, pnp):
    page.goto(studio + "/houses")
    page.get_by_role("link", name="Blank house").click()
    expect(page.locator("[data-code=no-exit]")).to_be_visible()
    page.get_by_label("Name of the house").fill("Casa Nostra")
    draw_the_plan(page)
    draw_the_patrols(page)
    take(page, "Name")
    click(page, "D7")
    page.get_by_role("dialog").get_by_label("English").fill("Salone")
    page.keyboard.press("Enter")
    expect(page.locator("#yaml")).to_contain_text("Salone")
    expect(page.locator("#verdict")).to_have_attribute("data-state", "sound")

    take(page, "Floor")
    click(page, "H1")
    expect(page.locator("[data-code=open-wall]")).to_contain_text("H1")
    expect(page.locator("[data-fault=H1]")).to_be_visible()
    take(page, "Wall")
    click(page, "H1")
    expect(page.locator("[data-code], [data-fault]")).to_have_count(0)

    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_have_text("casa-nostra.yaml · Saved")
    assert (home / "casa-nostra.yaml").read_text(encoding="utf-8") == DRAWN
    verdict = pnp("check", home / "casa-nostra.yaml", "--json")
    assert (verdict.exit_code, json.loads(verdict.stdout)["diagnostics"]) == (0, [])

    with page.expect_download() as download:
        page.get_by_role("button", name="PDF").click()
    assert download.value.suggested_filename == "ladro-contro-ladro-house-casa-nostra-en-a4.pdf"
    assert "Casa Nostra" in str(texts(download.value.path()))
    page.goto(studio + "/houses")
    expect(page.get_by_role("link", name="casa-nostra.yaml")).to_be_visible()


def test_the_keyboard_alone_draws_undoes_and_saves(page, opened):
    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)

    while not page.locator("#map:focus").count():
        press("Tab")
    expect(page.locator("#whereabouts")).to_have_text("B2 · loot")
    press("ArrowUp f Shift+ArrowRight")
    assert rows(page)[0] == "#..2#######"
    page.locator("[data-code=open-wall] button").focus()
    press("Enter")
    expect(page.locator("#map")).to_be_focused()
    expect(page.locator("#whereabouts")).to_have_text("B1 · floor")
    press("7 Enter ArrowRight w Space")
    assert rows(page)[0] == "#7#2#######"
    press("Control+z Control+z Control+z")
    assert rows(page)[0] == "###2#######"
    press("Control+y Control+s")
    expect(page.locator("#saved")).to_have_attribute("data-state", "all-saved")
    assert opened.read_text(encoding="utf-8") == "# Ours.\n" + DRAWN.replace("# # # 2", "# . . 2")


def test_hovering_shows_what_the_rules_say_is_seen_and_heard(page, opened):
    senses = Senses(load_house(load("ladro-contro-ladro"), str(opened)))
    page.mouse.move(*spot(page, "G6"))
    shown = [
        set(page.locator(f"[data-seen] >> nth={n}").get_attribute("data-seen").split())
        for n in (0, 1)
    ]
    poses = [Pose(cell_named("G6"), facing) for facing in (Direction.W, Direction.E)]
    assert shown == [set(map(str, senses.view(pose, senses.shut_doors))) for pose in poses]
    page.mouse.move(*spot(page, "C2"))
    heard = page.locator("[data-noise='3']").get_attribute("data-heard").split()
    assert set(heard) == set(map(str, senses.earshot(cell_named("C2"), 3)))


def test_waypoints_are_moved_added_removed_and_typed(page, opened):
    page.get_by_role("button", name="blue").click()
    drag(page, "F8", "G8")
    assert "line: [J6, J7, I8, G8]" in checked(page)
    click(page, "H8")
    assert "line: [J6, J7, I8, H8, G8]" in checked(page)
    click(page, "G8")
    assert "line: [J6, J7, I8, H8]" in checked(page)
    page.get_by_label("Waypoints").fill("j6, j7 i8 f8")
    page.keyboard.press("Enter")
    expect(page.locator("#saved")).to_have_attribute("data-state", "all-saved")
    page.get_by_role("button", name="Remove this patrol").click()
    assert "blue" not in checked(page)


def test_resizing_keeps_the_outer_wall_and_what_is_in_it(page, opened):
    page.get_by_role("button", name="Add a column").click()
    page.get_by_role("button", name="Add a row").click()
    assert rows(page)[2] == "#...+..#...5"
    assert rows(page)[-2:] == ["#..........#", "###3########"]
    assert "exits: [L3]" in checked(page)
    expect(page.locator("#findings .error")).to_have_count(0)
    page.get_by_role("button", name="Remove a row").click()
    page.get_by_role("button", name="Remove a column").click()
    assert checked(page) == opened.read_text(encoding="utf-8")


def test_resizing_opens_the_wall_of_no_bundled_house(page, studio):
    page.goto(studio + "/houses")
    shelf = page.evaluate("fetch('/api/houses').then((answer) => answer.json())")
    resizings = """async (sketch) => {
        const { resized } = await import("/static/js/sketch.js");
        const found = {};
        for (const [line, change] of [["row", 1], ["column", 1], ["row", -1], ["column", -1]]) {
            const once = resized(sketch, line, change);
            for (const [n, one] of [once, resized(once, line, change)].entries()) {
                const body = JSON.stringify({ sketch: one });
                const asked = { method: "POST", body, headers: { "Content-Type": "application/json" } };
                const { findings } = await (await fetch("/api/houses/check", asked)).json();
                found[`${line} ${change * (n + 1)}`] = findings.map(({ code }) => code);
            }
        }
        return found;
    }"""
    assert len(shelf["bundled"]) == 6
    for house in shelf["bundled"]:
        found = page.evaluate(resizings, house["sketch"])
        assert [step for step, codes in found.items() if "open-wall" in codes] == [], house["name"]


def test_no_gesture_makes_a_stray_patrol(page, opened):
    take(page, "Patrol")
    drag(page, "F8", "G8")
    assert "blue: {line: [J6, J7, I8, G8]" in checked(page)
    page.keyboard.press("Escape")
    click(page, "I8")
    expect(page.get_by_label("Waypoints")).to_have_value("J6 J7 I8 G8")
    page.get_by_label("Name of the patrol").fill("navy")
    assert "navy: {" in checked(page)
    page.get_by_role("button", name="Undo").click()
    click(page, "F8")
    assert "blue: {line: [J6, J7, I8, G8, F8]" in checked(page)
    expect(page.locator("#patrols b")).to_have_text(["red", "blue"])
    page.get_by_label("Name of the patrol").fill("re")
    page.keyboard.type("d")
    page.keyboard.press("Tab")
    expect(page.locator("#patrols b")).to_have_text(["red", "blue"])
    expect(page.get_by_label("Name of the patrol")).to_have_value("blue")


def test_a_new_name_leaves_the_old_one_in_no_language(page, studio):
    page.goto(studio + "/editor?bundled=rocca")
    checked(page)
    page.get_by_label("Name of the house").fill("Owl Keep")
    take(page, "Name")
    click(page, "D4")
    page.get_by_label("English").fill("Crypt")
    page.keyboard.press("Enter")
    expect(page.locator("#yaml")).to_contain_text("D4: Crypt")
    assert "name: Owl Keep\n" in checked(page)
    page.get_by_role("button", name="The name in each language").click()
    page.get_by_role("dialog").get_by_label("Italiano").fill("Rocca dei Gufi")
    page.keyboard.press("Enter")
    expect(page.locator("#yaml")).to_contain_text("it: Rocca dei Gufi")
    assert "en: Owl Keep" in checked(page)


def test_the_board_is_shown_as_it_will_print(page, opened):
    take(page, "Board")
    expect(page.locator("#board-facts")).to_contain_text("of A4")
    expect(page.locator("#board img")).to_be_visible()


def test_two_houses_are_said_to_be_enough_and_any_can_be_printed_alone(page, studio):
    skip_the_check(page)
    page.goto(studio + "/?game=ladro-contro-ladro")
    expect(page.locator("#enough")).to_contain_text("2 boards are enough")
    page.get_by_role("button", name="Leave out the others").click()
    expect(page.locator("#selected")).to_contain_text("Rulebook")
    page.get_by_role("button", name="Choose…").click()
    expect(
        page.locator("#branches li:has(> label:text-is('Boards')) li:has(:checked)")
    ).to_have_text(["The Painter’s House", "The Sapphire Shop"])
    page.get_by_label("Everything").check()
    page.get_by_label("Everything").uncheck()
    page.get_by_label("Raven Keep").check()
    page.get_by_role("button", name="OK", exact=True).click()
    page.locator("#make").click()
    expect(page.locator("#files b")).to_have_text("ladro-contro-ladro-house-rocca-en-a4.pdf")
    expect(page.locator("#zip")).to_have_attribute("href", re.compile("ladro-rocca-en-a4.zip$"))


def test_a_pinch_paints_nothing_and_a_dialog_outlasts_the_tap_that_opened_it(chromium, studio):
    screen = {"width": 390, "height": 844}
    with chromium.new_context(viewport=screen, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto(studio + "/editor?first=1")
        checked(page)
        page.get_by_role("radio", name="Garden").tap()
        page.touchscreen.tap(*spot(page, "A1"))
        assert rows(page)[0] == "-##2#######"
        take(page, "Name")
        page.touchscreen.tap(*spot(page, "C2"))
        cancel = page.get_by_role("button", name="Cancel").bounding_box()
        page.keyboard.press("Escape")
        page.touchscreen.tap(cancel["x"] + cancel["width"] / 2, cancel["y"] + cancel["height"] / 2)
        page.get_by_role("dialog").get_by_role("textbox").first.fill("Den", timeout=10_000)
        page.keyboard.press("Enter")
        expect(page.locator("#yaml")).to_contain_text("Den")
        page.get_by_role("button", name="Undo").tap()
        take(page, "Wall")
        before, (x, y) = checked(page), spot(page, "F6")
        touch = context.new_cdp_session(page).send
        for step in range(8):
            fingers = [{"x": x - 15 - 10 * step, "y": y}, {"x": x + 15 + 10 * step, "y": y}]
            kind = "touchMove" if step else "touchStart"
            touch("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert checked(page) == before
        expect(page.get_by_role("button", name="Redo")).to_be_enabled()
        assert page.evaluate("visualViewport.scale") > 1


def test_the_editor_speaks_italian(page, opened):
    click(page, "E3")
    take(page, "IT")
    expect(page.get_by_role("radio", name="Muro")).to_be_checked()
    expect(page.locator("[data-code=bad-patrol]")).to_contain_text("ronda")
    expect(page.locator("html")).to_have_attribute("lang", "it")

"""The page where a PDF or pictures are dropped in: in a browser, and by its routes."""

import base64
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import pnp
from tests import printed
from tests.games_on_disk import write_files
from tests.sources.sheets import Sheet, pdf_of, rules_page
from tests.studio.running import enter


def drop(page, name, content):
    transfer = page.evaluate_handle(
        """([name, data]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt())], name));
            return transfer;
        }""",
        [name, base64.b64encode(content).decode()],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})


def downloaded(page):
    with page.expect_download() as download:
        page.locator("#make").click()
    return download.value.path()


def png(size, colour):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_pdf_is_found_edited_printed_and_saved(page, studio, home):
    page.goto(studio + "/drop")
    # The padding makes it arrive in several stretches.
    content = pdf_of(rules_page, (Sheet(), [1, 2, 3, 0])) + b"\n" * 2_500_000
    drop(page, "My deck.pdf", content)
    expect(page.locator("#notes")).to_contain_text("4 pieces of 63.5 × 88.9 mm")
    expect(page.locator("#page-number")).to_have_text("Page 2 of 2")
    drop(page, "notes.docx", b"x")
    expect(page.locator(".news")).to_contain_text("There is no PDF or picture")
    page.locator("#overlay .grid rect").nth(1).click()
    expect(page.get_by_role("checkbox", name="2-2")).not_to_be_checked()
    enter(page.get_by_label("Copies of 2-3"), "3")
    page.get_by_label("Choose the back of 2-1").click()
    page.get_by_label("For every card").check()
    page.locator("#candidates").get_by_role("button", name="2-4").click()
    expect(page.locator("#cards h2")).to_contain_text("4 pieces")
    page.wait_for_function(
        "() => [...document.querySelectorAll('#cards img')].every((i) => i.naturalWidth)"
    )
    fronts, backs = printed.texts(downloaded(page))
    assert ([fronts.count(f"Card{n}") for n in (1, 2, 3)], backs.count("Back")) == ([1, 0, 3], 4)
    page.get_by_role("button", name="Save as a game folder").click()
    page.keyboard.press("Enter")
    expect(page.locator(".news")).to_contain_text("my-deck")
    assert pnp.load(home / "my-deck").components["cards"].counts == {"2-1": 1, "2-2": 0, "2-3": 3}
    page.get_by_role("button", name="Save as a game folder").click()
    page.keyboard.press("Enter")
    expect(page.locator("#save-trouble")).to_contain_text("exists")


def test_a_doubtful_grid_is_dragged_right_on_a_phone(page, studio):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(studio + "/drop")
    drop(page, "bare.pdf", pdf_of((Sheet("text"), range(1, 10))))
    expect(page.locator("#findings")).to_contain_text("no-cards")
    expect(page.locator("#make")).to_be_disabled()
    for way in ("across", "down"):
        enter(page.get_by_label(f"Grid, {way}"), "3")
        expect(page.locator("#work")).to_have_attribute("aria-busy", "false")
    for handle, (x, y) in {"near": (12.7, 6.35), "far": (203.2, 273.05)}.items():
        page.locator(f"[data-handle={handle}]").hover()
        paper = page.locator("#overlay image").bounding_box()
        scale = paper["width"] / 215.9
        page.mouse.down()
        page.mouse.move(paper["x"] + x * scale, paper["y"] + y * scale, steps=3)
        page.mouse.up()
        expect(page.locator("#work")).to_have_attribute("aria-busy", "false")
    assert float(page.get_by_label("Size, across").input_value()) == pytest.approx(63.5, abs=0.5)
    expect(page.locator("#cards h2")).to_contain_text("9 pieces")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert "".join(printed.texts(downloaded(page))).count("Card9") == 1


def test_a_folder_of_pictures_is_asked_for_its_size(browser, page, studio, tmp_path):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright can't pick a folder in a stock Firefox")
    files = {"front/a x2.png": png((500, 700), "red"), "back/a.png": png((500, 700), "blue")}
    page.goto(studio + "/drop")
    page.set_input_files("#pick-folder", write_files(tmp_path / "art", files | {"read.me": "Hi"}))
    expect(page.locator("#findings")).to_contain_text("unknown-size")
    expect(page.locator("#notes")).to_contain_text("read.me")
    page.get_by_label("Size", exact=True).fill("poker")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Copies of a")).to_have_value("2")
    assert [len(side) for side in printed.stamps(downloaded(page))] == [2, 2]


@pytest.mark.parametrize(
    ("how", "late"),
    [("pick", "**/drop/main.js"), ("pick", "**/api/studio"), ("drop", "**/api/studio")],
)
def test_files_given_while_the_page_is_loading_are_taken(page, studio, tmp_path, how, late):
    content = pdf_of((Sheet(), [1, 2]))
    held = []
    page.route(late, lambda route: held.append(route))
    with page.expect_request(late):
        page.goto(studio + "/drop", wait_until="commit")
    if how == "pick":
        page.set_input_files("#pick-files", write_files(tmp_path, {"a.pdf": content}) / "a.pdf")
    else:
        drop(page, "a.pdf", content)
    expect(page.locator("#masthead")).to_be_empty()
    held[0].continue_()
    expect(page.locator("#cards h2")).to_contain_text("2 pieces")


def test_dropped_files_stay_in_their_own_folder_and_go_with_the_studio(client):
    asker = client()
    workspace = asker.application.extensions["workspace"]
    key = asker.post("/api/drops", json={"name": "../x"}).json["key"]

    def send(name, offset=0):
        return asker.post(
            f"/api/drops/{key}/files", query_string={"name": name, "offset": offset}, data=b"x"
        )

    assert [send(name).status_code for name in ("../../a.pdf", "/b.pdf", "C:\\c.pdf")] == [200] * 3
    assert send("d.pdf", 5).status_code == 422
    root = workspace.drops.get(key).folder
    assert len(list(root.rglob("*.pdf"))) == 3
    assert asker.post(f"/api/drops/{key}/look", json={}).json["findings"][0]["code"] == "bad-pdf"
    assert asker.post("/api/drops/other/look", json={}).status_code == 404
    workspace.close()
    assert not root.parent.exists()

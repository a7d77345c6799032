"""What the studio refuses. Every request goes to a studio that the test started."""

import http.client
import json
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pnp.studio.guards import MOST_REQUEST_BYTES
from tests.games_on_disk import card_game, svg, write_files
from tests.studio.running import checked

SAVE = {"sketch": {"rows": ["###", "#.#", "###"]}, "file": "sneaked.yaml"}
MARKUP = "<img src=x onerror='window.ran=1'><script>window.ran=1</script>"


def send(studio, path, body=None, **headers):
    """The status and the content of the answer."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(http.client.HTTPConnection(urlsplit(studio).netloc)) as connection:
        method = "GET" if body is None else "POST"
        connection.request(method, path, body, {"Content-Type": "application/json"} | headers)
        answer = connection.getresponse()
        return answer.status, answer.read()


def test_it_listens_on_loopback_only(studio):
    assert urlsplit(studio).hostname == "127.0.0.1"


def test_other_host_names_are_refused(studio):
    port = urlsplit(studio).port
    for path in ("/", "/api/studio", "/static/js/api.js"):
        assert send(studio, path, Host=f"localhost:{port}")[0] == 200
        assert send(studio, path, Host=f"studio.example:{port}")[0] == 400
        assert send(studio, path, Host="127.0.0.1.example")[0] == 400


@pytest.mark.parametrize("origin", [None, "null", "http://site.example", "http://127.0.0.1:1"])
def test_a_write_must_come_from_the_studios_own_origin(studio, home, origin):
    headers = {"Origin": origin} if origin else {}
    assert send(studio, "/api/houses/save", json.dumps(SAVE), **headers)[0] == 403
    assert not (home / "sneaked.yaml").exists()


def test_a_page_at_another_origin_can_neither_write_nor_read(chromium, studio, home):
    # The studio under its other name is another origin, and needs no second server.
    with chromium.new_context(bypass_csp=True) as context:
        page = context.new_page()
        page.goto(studio.replace("127.0.0.1", "localhost") + "/houses")
        attempts = """async ([studio, body]) => {
            const headers = {"Content-Type": "application/json"};
            const save = `${studio}/api/houses/save`;
            const tries = await Promise.allSettled([
                fetch(save, {method: "POST", body, mode: "no-cors"}),
                fetch(save, {method: "POST", body, headers}),
                fetch(`${studio}/api/studio`),
                fetch("/api/studio"),
            ]);
            return tries.map((one) => one.status);
        }"""
        outcomes = page.evaluate(attempts, [studio, json.dumps(SAVE)])
    assert outcomes == ["rejected", "rejected", "rejected", "fulfilled"]
    assert not (home / "sneaked.yaml").exists()
    assert send(studio, "/api/studio", Sec_Fetch_Site="cross-site")[0] == 403
    assert send(studio, "/", Sec_Fetch_Site="cross-site")[0] == 200


def test_an_oversized_request_is_refused(studio, home):
    padded = json.dumps(SAVE) + " " * MOST_REQUEST_BYTES
    status, answer = send(studio, "/api/houses/save", padded, Origin=studio)
    assert (status, b"1 MB" in answer) == (413, True)
    unsent = {"Origin": studio, "Content_Length": str(10**9)}
    assert send(studio, "/api/houses/save", "", **unsent)[0] == 413
    assert not (home / "sneaked.yaml").exists()


@pytest.mark.parametrize(
    "path",
    [
        "/static/../app.py",
        "/static/%2e%2e/words.toml",
        "/made/../../game.yaml",
        "/api/games/starter",
        "/api/games/..%2fstarter/stamp",
        "/api/houses/open?bundled=../game",
        "/fonts/other.ttf",
    ],
)
def test_it_serves_nothing_but_its_own_files_and_games(studio, path):
    assert send(studio, path)[0] == 404


def test_the_save_dialog_refuses_a_name_outside_the_folder(page, studio, home):
    page.goto(studio + "/editor")
    checked(page)
    page.keyboard.press("Control+s")
    page.get_by_label("File name").fill("../outside")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("is no name for a house")
    assert not (home.parent / "outside.yaml").exists()


def test_a_games_text_and_svg_run_no_script(page, served_game):
    game, address = served_game
    drawing = """<rect width="60" height="80" fill="red" onload="top.ran=1"/>
        <script>top.ran = 1</script><text x="5" y="20" font-size="3">{{ item.id[:20] }}</text>"""
    name = json.dumps(MARKUP)
    card_game(game.parent, drawing, f"[{{id: {name}}}]", more=f"name: {name}")
    manifest = (game / "game.yaml").read_text(encoding="utf-8").replace("Test", name)
    write_files(game, {"game.yaml": manifest})
    page.goto(address)
    picture = page.locator(".frame img").get_attribute("src")
    for selector in ("h1", "nav", ".tray h2", ".pieces p"):
        expect(page.locator(selector)).to_contain_text(MARKUP)
    write_files(game, {"card.svg": svg("{{ nothing }}" + MARKUP)})
    expect(page.locator("#findings")).to_contain_text("<img src=x")
    assert page.evaluate("window.ran") is None
    is_refused = "() => { try { document.body.innerHTML = '<b>' } catch { return true } }"
    assert page.evaluate(is_refused)

    answer = page.goto(address + picture)
    assert "sandbox" in answer.headers["content-security-policy"]
    assert "ran" not in answer.text().replace("transform", "").replace("translate", "")


def test_a_houses_text_runs_no_script(page, studio, home):
    name = json.dumps(MARKUP)
    keys = f"name: {name}\nmap: |\n  ...\npatrols: {{{name}: {{line: [A1, {name}]}}}}\nrooms: {{A1: {name}}}"
    write_files(home, {"marked.yaml": f"format: 1\nkind: house\ngame: ladro-contro-ladro\n{keys}"})
    page.goto(studio + "/houses")
    page.get_by_role("link", name=MARKUP).click()
    for selector in ("#patrols", "#map", "#yaml"):
        expect(page.locator(selector)).to_contain_text(MARKUP)
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize(("lang", "words"), [("en", "is in use"), ("it", "è occupata")])
def test_a_busy_port_gets_a_clear_message(pnp, lang, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = pnp("studio", "--no-browser", "--port", port, "--lang", lang)
    assert result.exit_code == 1
    assert all(part in result.stderr for part in ("[port-busy]", f"{port} {words}", "--port"))

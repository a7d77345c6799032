"""Studios to test: in this process for what the routes answer, and for real under a browser."""

import os

import pytest

from pnp.studio.app import create_app
from pnp.studio.workspace import open_workspace
from tests.games_on_disk import card_game
from tests.studio.running import studio_in

PATIENCE = 90_000
"""Milliseconds. Nothing waits this long unless it has failed."""
FIREFOX_REMARKS = ("The page’s settings blocked", "download failed (font-family")
"""It reports these as errors: a guard at work, and a font that a closing studio cut short."""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The folder that a studio is started in, with room round it for what must stay outside."""
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture
def client(folder):
    """`client(target)` asks a studio as its own pages do."""
    workspaces = []

    def start(target=None):
        workspaces.append(open_workspace(target and str(target)))
        asker = create_app(workspaces[-1]).test_client()
        asker.environ_base["HTTP_ORIGIN"] = "http://localhost"
        return asker

    yield start
    for workspace in workspaces:
        workspace.close()


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """The folder and the address of a studio for the bundled games."""
    home = tmp_path_factory.mktemp("studio")
    with studio_in(home) as address:
        yield home, address


@pytest.fixture
def studio(served):
    return served[1]


@pytest.fixture
def home(served):
    """That studio's folder, with no houses in it."""
    for path in list(served[0].rglob("*.yaml")):
        path.unlink()
    return served[0]


@pytest.fixture(scope="session")
def served_game(tmp_path_factory):
    """The folder and the address of a studio for one game, which each test writes anew."""
    game = card_game(tmp_path_factory.mktemp("preview"), "")
    with studio_in(game) as address:
        yield game, address


@pytest.fixture(params=["chromium", "firefox"] if os.environ.get("PNP_FIREFOX") else ["chromium"])
def browser(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def page(browser):
    """A tab with nothing remembered. An uncaught error in a page's script fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    screen = {"width": 1280, "height": 800}
    with browser.new_context(viewport=screen, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        errors = []
        context.on("weberror", lambda fault: errors.append(fault.error))
        yield context.new_page()
    assert [error for error in errors if not error.message.startswith(FIREFOX_REMARKS)] == []

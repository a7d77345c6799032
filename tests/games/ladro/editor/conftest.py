import pytest

from tests.games.ladro.editor.drawn_house import DRAWN
from tests.studio.conftest import browser, client, folder, home, page, served, studio
from tests.studio.running import checked

__all__ = ["browser", "client", "folder", "home", "page", "served", "studio"]


@pytest.fixture
def opened(page, studio, home):
    """A file that is open in the editor."""
    path = home / "ours.yaml"
    path.write_text(f"# Ours.\n{DRAWN}", encoding="utf-8")
    page.goto(f"{studio}/editor?file={path.name}")
    checked(page)
    return path

"""Copies of the package, changed as a contributor would change it, still work."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.printed import texts

ROOT = Path(__file__).parents[1]
SERVE = """
from pnp.studio.app import create_app
from pnp.studio.workspace import open_workspace
workspace = open_workspace(None)
client = create_app(workspace).test_client()
print(*(client.get(page, follow_redirects=True).status_code for page in ("/", "/houses")))
print(client.get("/api/studio").text)
workspace.close()
"""


@pytest.fixture
def python(tmp_path):
    """Runs Python beside a copy of the package, which it then imports."""
    for name in ("pnp", "templates", "fonts"):
        shutil.copytree(ROOT / name, tmp_path / name)
    options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8"}
    return lambda *args: subprocess.run([sys.executable, "-X", "utf8", *args], **options)


def test_without_ladro_night_bugs_is_built_and_served(python, tmp_path):
    shutil.rmtree(tmp_path / "pnp/games/ladro")
    listed = python("-m", "pnp", "--help").stdout
    assert ("  build " in listed, "  house " in listed) == (True, False)
    built = python("-m", "pnp", "build", "night-bugs", "--lang", "en")
    assert built.returncode == 0, built.stderr
    served = python("-c", SERVE)
    assert served.stdout.startswith("200 404"), served.stderr


def test_a_third_language_with_gaps_falls_back_on_english(python, tmp_path):
    with (tmp_path / "pnp/core/languages.toml").open("a", encoding="utf-8") as file:
        file.write('\n[fr]\nname = "French"\n')
    catalogue = tmp_path / "pnp/cli/messages.toml"
    wordings = catalogue.read_text(encoding="utf-8")
    catalogue.write_text(
        wordings.replace("[all-well]", '[all-well]\nfr = "Tout va bien."'), encoding="utf-8"
    )

    assert python("-m", "pnp", "house", "new", "a.yaml", "--lang", "fr").returncode == 0
    passed = python("-m", "pnp", "check", "a.yaml", "--lang", "fr")
    assert "Tout va bien." in passed.stdout + passed.stderr
    assert (
        "must be exactly 15"
        in python("-m", "pnp", "check", "--loot", "5,3,3", "--lang", "fr").stderr
    )
    assert python("-m", "pnp", "calibrate", "--lang", "fr").returncode == 0
    assert "printer" in texts(next(tmp_path.glob("output/**/*.pdf")))[0].lower()

"""Fixtures that many tests share."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pnp.cli import main
from pnp.core.garbage_collector import collect_less_often


@pytest.fixture(scope="session", autouse=True)
def plain_machine(tmp_path_factory):
    """No test or fixture depends on its user's language, cache or saved printers."""
    collect_less_often()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LC_ALL", "C.UTF-8")
        patch.setenv("PNP_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
        patch.setenv("PNP_CONFIG", str(tmp_path_factory.getbasetemp() / "no-settings"))
        yield


@pytest.fixture(scope="session")
def samples():
    """Other people's real tables and SVG files, which are not part of the project."""
    if not os.environ.get("PNP_SAMPLES"):
        pytest.skip("set PNP_SAMPLES to the folder of sample files")
    return Path(os.environ["PNP_SAMPLES"]).resolve()


@pytest.fixture(scope="session")
def examples(samples):
    """The reference files of format 1, kept beside the samples."""
    if not (samples.parent / "examples").is_dir():
        pytest.skip("there is no examples folder beside PNP_SAMPLES")
    return samples.parent / "examples"


@pytest.fixture(scope="session")
def driver():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(driver):
    """The machine's own Chromium. With PNP_REQUIRE_BROWSER set, lacking one is a failure."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("PNP_BROWSER") or next(filter(None, found), None)
    if not path:
        stop = pytest.fail if os.environ.get("PNP_REQUIRE_BROWSER") else pytest.skip
        stop("no Chromium on PATH: install one, or name it in PNP_BROWSER")
    # Each new window would load two pages for its address bar, and start a spare process.
    unused = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,PaintHolding"
    flags = ["--disable-gpu", "--disable-quic", f"--disable-features={unused}"]
    with driver.chromium.launch(executable_path=path, args=flags) as browser:
        yield browser


@pytest.fixture(scope="session")
def firefox(driver):
    """The Firefox at PNP_FIREFOX, driven by WebDriver BiDi."""
    path = os.environ["PNP_FIREFOX"]
    with driver.firefox.launch(executable_path=path, channel="moz-firefox") as browser:
        yield browser


@pytest.fixture
def pnp(tmp_path, monkeypatch):
    """Runs the command line in an empty folder: `pnp("check", "night-bugs")`."""
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)

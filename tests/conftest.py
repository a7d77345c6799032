"""Fixtures that many tests share."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from pnp.cli import main


@pytest.fixture(autouse=True)
def plain_machine(monkeypatch, tmp_path_factory):
    """No test depends on its user's language or saved printers."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PNP_CONFIG", str(tmp_path_factory.getbasetemp() / "no-settings"))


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


@pytest.fixture
def pnp(tmp_path, monkeypatch):
    """Runs the command line in an empty folder: `pnp("check", "night-bugs")`."""
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)

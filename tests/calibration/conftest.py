import pytest


@pytest.fixture(autouse=True)
def printers(plain_machine, monkeypatch, tmp_path):
    """The file of saved printers, which each test starts without."""
    monkeypatch.setenv("PNP_CONFIG", str(tmp_path / "settings"))
    return tmp_path / "settings" / "printers.yaml"

"""Files saved in format 1 open whole in every release. Never edit those in `format_1`."""

from pathlib import Path

import pytest

import pnp
from tests import printed

FROZEN = Path(__file__).with_name("format_1")
RULED = ["house", "ladro-setup", "ladro-record", "night-bugs-setup", "night-bugs-record"]


@pytest.mark.parametrize("name", RULED)
def test_a_house_setup_or_record_still_passes(name):
    assert pnp.check(FROZEN / f"{name}.yaml").diagnostics == ()


def test_a_game_still_builds_whole(tmp_path):
    result = pnp.build(FROZEN / "game", lang="it", out=tmp_path)
    assert result.diagnostics == ()
    pieces, _, book = result.files
    assert [file.kind for file in result.files] == ["components", "folded", "rulebook"]
    assert len(printed.stamps(pieces.path)[0]) == 3 + 2 * 4
    assert all(words in printed.texts(pieces.path)[0] for words in ("Ciao ant 3", "faccia"))
    assert "Pesca 2 carte" in " ".join(printed.texts(book.path))


def test_a_saved_printer_still_applies(tmp_path, monkeypatch):
    def first_pieces(printer):
        result = pnp.build(FROZEN / "game", lang="en", only="cards", printer=printer, out=tmp_path)
        return [page[0] for page in printed.stamps(result.files[0].path)]

    monkeypatch.setenv("PNP_CONFIG", str(FROZEN))
    (front, _), (stretched, back) = first_pieces("none"), first_pieces("inkjet")
    assert stretched.y == pytest.approx(front.y)
    assert back.y - stretched.y == pytest.approx(-0.75)
    assert (stretched.x - 105) / (front.x - 105) == pytest.approx(120 / 119.5, abs=1e-4)

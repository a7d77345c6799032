import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

from pnp import build
from pnp.cli import main, watch
from pnp.cli.terminal import reporting
from pnp.core.changed_files import snapshot
from pnp.core.language import Text
from tests import printed
from tests.games_on_disk import svg, write_files, write_game
from tests.sources.sheets import Sheet, pdf_of

CARDS = "cards: {size: poker, table: cards.csv}\ncoins: {size: 20, items: [{id: gold, count: 2}]}"


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path, CARDS, {"cards.csv": "name,qty\nAnt,2\nBee,1\nCat,1\n"})


def built(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["files"]


def names_in(file):
    words = " ".join(printed.texts(Path(file["path"]))).split()
    return sorted(word for word in words if word in ("Ant", "Bee", "Cat", "Dog", "gold"))


def test_a_build_lists_its_files_and_how_to_print_them(pnp, game):
    assert pnp("build", game).stdout.splitlines() == [
        str(Path("output/game/game-components-en-a4.pdf")),
        "  6 pieces on 1 sheet. Print one-sided, at 100%.",
    ]


def test_json_is_one_object_on_standard_output(pnp, game):
    [file] = built(pnp("build", game, "--json", "--paper", "Letter"))
    path = str(Path("output/game/game-components-en-letter.pdf"))
    assert file == {"path": path, "kind": "components", "game": "game", "lang": "en", "pages": 1}


def test_an_error_exits_1_with_its_place_and_writes_nothing(pnp, game):
    broken = write_files(Path("broken"), {"game.yaml": "format: 1\ncomponents:\n  a: {sise: 4}\n"})
    result = pnp("build", game, broken)
    assert (result.exit_code, result.stdout, Path("output").exists()) == (1, "", False)
    assert result.stderr.splitlines()[:5] == [
        "error[unknown-key]: unknown key `sise`",
        f"  {Path('broken/game.yaml')}:3:7",
        "  3 |   a: {sise: 4}",
        "    |       ^^^^",
        "  hint: did you mean `size`?",
    ]
    result = pnp("check", broken, "--json", "--lang", "it")
    [found] = json.loads(result.stdout)["diagnostics"]
    assert list(found) == ["severity", "code", "message", "file", "line", "column", "hint"]
    assert (result.exit_code, found["code"], found["hint"]) == (
        1,
        "unknown-key",
        "intendevi `size`?",
    )


def test_messages_follow_the_users_locale(pnp, monkeypatch):
    monkeypatch.setenv("LC_ALL", "it_IT.UTF-8")
    assert "intendevi `night-bugs`?" in pnp("check", "nightbugs").stderr


@pytest.mark.parametrize(
    "flags",
    [
        "--paper a9",
        "--paper 20x20",
        "--sides both",
        "--back-offset 1",
        "--back-offset nan,0",
        "--bleed -1",
        "--set x",
    ],
)
def test_wrong_usage_exits_2(pnp, game, flags):
    assert pnp("build", game, *flags.split()).exit_code == 2


@pytest.mark.parametrize(
    ("flags", "code"), [("--lang it", "unknown-language"), ("--only Antt", "nothing-selected")]
)
def test_asking_for_what_the_game_lacks_is_an_error(pnp, game, flags, code):
    result = pnp("build", game, *flags.split())
    assert (result.exit_code, f"[{code}]" in result.stderr) == (1, True)


def test_with_no_target_the_game_in_this_folder_is_built(pnp, game, monkeypatch):
    monkeypatch.chdir(game)
    assert [file["game"] for file in built(pnp("build", "--json"))] == ["game"]


def test_strict_fails_on_a_warning(pnp, game):
    write_files(game, {"cards.csv": "name,\nAnt,a note\n"})
    assert [pnp("check", game, *flag).exit_code for flag in ([], ["--strict"])] == [0, 1]


def test_only_takes_items_and_components_and_spares_the_full_file(pnp, game):
    [whole] = built(pnp("build", game, "--json"))
    [part] = built(pnp("build", game, "--json", "--only", "bee,coins"))
    assert names_in(part) == ["Bee", "gold", "gold"]
    assert len(names_in(whole)) == 6


def test_changed_prints_what_differs_from_the_last_full_build(pnp, game):
    assert "[no-full-build]" in pnp("build", game, "--changed").stderr
    pnp("build", game)
    assert built(pnp("build", game, "--changed", "--json")) == []
    write_files(game, {"cards.csv": "name,qty\nCat,1\nAnt,3\nDog,1\n"})
    for _ in range(2):
        [file] = built(pnp("build", game, "--changed", "--json"))
        assert names_in(file) == ["Ant", "Dog"]


def test_changed_notices_a_folded_piece(pnp, tmp_path):
    def with_die(size):
        return write_game(
            tmp_path,
            "c: {size: 20, items: [{id: a}]}",
            head=f"folded: {{d: {{kind: die, size: {size}}}}}",
        )

    pnp("build", with_die(16))
    [file] = built(pnp("build", with_die(20), "--changed", "--json"))
    assert Path(file["path"]).name == "game-folded-changed-en-a4.pdf"


@pytest.mark.parametrize("typed", ["pt-br", "PT_BR", "pt-BR"])
def test_a_region_may_be_typed_in_any_case(pnp, tmp_path, typed):
    game = write_game(tmp_path, "c: {size: 20, items: [{id: a}]}", head="languages: [en, pt-BR]")
    [file] = built(pnp("build", game, "--json", "--lang", typed))
    assert file["lang"] == "pt-BR"


@pytest.mark.parametrize("typed", ["EN", " en "])
def test_a_language_is_read_whatever_its_case(pnp, game, typed):
    assert [file["lang"] for file in built(pnp("build", game, "--lang", typed, "--json"))] == ["en"]


@pytest.mark.parametrize(("lang", "word"), [("it", "Carte"), ("en", "Cards"), ("de", "Cards")])
def test_a_table_alone_is_named_in_the_language_of_its_sheets(pnp, lang, word):
    Path("deck.csv").write_text("name\nAnt\n", encoding="utf-8")
    result = pnp("build", "deck.csv", "--lang", lang, "--json")
    [file] = built(result)
    assert word in " ".join(printed.texts(Path(file["path"])))
    assert "missing-translation" not in result.stdout


@pytest.mark.parametrize("name", ["cards.tsv", "cards.tab", "cards.txt"])
def test_a_fault_in_any_kind_of_table_is_placed_by_row_and_column(pnp, name):
    Path(name).write_text("name\tqty\nAnt\t-1\n", encoding="utf-8")
    assert f"{name}, row 2, column B" in pnp("check", name).stderr


def test_a_build_with_other_values_says_so(pnp):
    result = pnp("build", "night-bugs", "--lang", "en", "--only", "moth", "--set", "min_age=8")
    assert "Made with min_age=8" in result.stdout


def test_a_fault_in_a_box_is_reported_beside_one_in_a_template(pnp, tmp_path):
    head = "folded: {box: {kind: tuckbox, holds: cards}}"
    game = write_game(tmp_path, "cards: {size: poker, front: lost.svg}", {}, head)
    found = json.loads(pnp("check", game, "--json").stdout)["diagnostics"]
    assert sorted(each["code"] for each in found) == ["missing-file", "unknown-value"]


def test_new_from_a_table_writes_a_manifest_and_copies_nothing_else(pnp):
    write_files(Path(), {"deck.csv": "Name,Qty\nAnt,3\n", "notes.txt": "private"})
    assert pnp("new", "mine", "--from", "deck.csv").exit_code == 0
    assert sorted(path.name for path in Path("mine").iterdir()) == ["deck.csv", "game.yaml"]
    assert "3 pieces" in pnp("build", "mine").stdout


@pytest.mark.parametrize("heading", ["Picture", "Card Art", "immagine"])
def test_a_table_alone_shows_the_pictures_that_it_names(pnp, heading):
    red = svg('<rect width="60" height="80" fill="red"/>')
    table = f"Name,{heading},Text\nAnt,art/a&b.svg,Strong\nBee,bee.png,Busy\n"
    write_files(Path(), {"deck.csv": table, "art/a&b.svg": red})
    pnp("new", "mine", "--from", "deck.csv")
    for target in ("deck.csv", "mine"):
        result = pnp("build", target, "--json")
        [text] = printed.texts(path := Path(built(result)[0]["path"]))
        assert ("Strong" in text, "a&b" in text, "bee.png" in text) == (True, False, True)
        assert "bee.png can't be found" in json.loads(result.stdout)["notes"][0]
        areas = {colour: mm2 for mm2, colour in printed.pixels(path, per_mm=1).getcolors(10_000)}
        assert areas[255, 0, 0] > 500


def test_a_table_alone_gives_a_prototype_deck(pnp):
    write_files(Path(), {"My Deck.csv": "Name,Text,Qty\nAnt,Carries <b> & more,10\n"})
    [file] = built(pnp("build", "My Deck.csv", "--json"))
    assert Path(file["path"]).name == "my-deck-components-en-a4.pdf"
    text = " ".join(printed.texts(Path(file["path"])))
    assert [text.count(words) for words in ("Ant", "Text:", "Carries <b> & more")] == [10] * 3


@pytest.mark.parametrize(
    ("method", "cause"), [("write_bytes", errno.ENOSPC), ("replace", errno.EACCES)]
)
def test_a_full_disk_or_a_locked_file_leaves_the_old_one_whole(
    pnp, game, monkeypatch, method, cause
):
    path = Path(built(pnp("build", game, "--json"))[0]["path"])
    before = path.read_bytes(), sorted(Path("output").rglob("*"))
    write_files(game, {"cards.csv": "name\nDog\n"})

    def refuse(*_):
        raise OSError(cause, "refused")

    monkeypatch.setattr(Path, method, refuse)
    result = pnp("build", game)
    assert (result.exit_code, "[cannot-write]" in result.stderr) == (1, True)
    assert (path.read_bytes(), sorted(Path("output").rglob("*"))) == before


def test_watch_builds_on_each_save_and_survives_an_error(pnp, game, monkeypatch):
    saves = iter(["name,qty\nDog,many\n", None, "name,qty\nDog,3\n", None])

    def save_instead_of_sleeping(_):
        if (content := next(saves, KeyboardInterrupt)) is KeyboardInterrupt:
            raise KeyboardInterrupt
        write_files(game, {"cards.csv": content} if content else {})

    monkeypatch.setattr(watch.time, "sleep", save_instead_of_sleeping)
    result = pnp("build", game, "--watch")
    assert (result.exit_code, result.stderr.count("[bad-count]")) == (0, 1)
    assert names_in({"path": "output/game/game-components-en-a4.pdf"}).count("Dog") == 3


def test_watch_notices_a_pdf_but_not_its_own(game):
    write_files(game, {"deck.pdf": "", "output/made.pdf": ""})
    assert "deck.pdf" in {path.name for path in snapshot([game], ignored=game / "output")}
    assert not [path for path in snapshot([game], ignored=game) if path.suffix == ".pdf"]


def test_a_copy_of_a_game_has_its_pdfs(pnp, tmp_path):
    entry = "c: {size: poker, pdf: deck.pdf}"
    game = write_game(tmp_path / "old", entry, {"deck.pdf": pdf_of((Sheet(), range(1, 10)))})
    pnp("new", "copy", "--from", game)
    assert "9 pieces" in pnp("build", "copy").stdout


def test_a_long_build_shows_progress_on_standard_error(pnp, game, monkeypatch):
    monkeypatch.setattr("pnp.cli.terminal._PATIENCE", -1)
    result = pnp("build", game, "--json")
    assert "Drawing Test: 6/6" in result.stderr
    assert built(result)


def test_a_terminal_gets_a_bar_that_is_then_cleared(monkeypatch, capsys):
    monkeypatch.setattr("pnp.cli.terminal._PATIENCE", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with reporting("en") as report:
        report.progress(Text.of("Drawing [b]"), 2, 6)
    shown = capsys.readouterr().err
    assert ("Drawing [b]" in shown, "2/6" in shown, shown.endswith("\x1b[2K")) == (True,) * 3


def test_new_makes_a_game_that_builds_and_never_writes_over_one(pnp):
    [manifest] = built(pnp("new", "mine", "--json"))
    assert (Path(manifest["path"]), manifest["kind"]) == (Path("mine", "game.yaml"), "game")
    result = pnp("build", "mine", "--json")
    kinds = [(file["kind"], file["lang"]) for file in built(result)]
    assert kinds == [(kind, lang) for lang in ("en", "it") for kind in ("components", "rulebook")]
    assert json.loads(result.stdout)["diagnostics"] == []
    assert "[already-exists]" in pnp("new", "mine").stderr


def test_a_copy_of_night_bugs_with_33_skies_is_told_so_at_that_line(pnp):
    pnp("new", "mine", "--from", "night-bugs")
    manifest = Path("mine/game.yaml")
    text = manifest.read_text(encoding="utf-8").replace("count: 34", "count: 33")
    manifest.write_text(text, encoding="utf-8")
    result = pnp("check", "mine")
    assert "59 tiles don't fill the 6 × 10 grid" in result.stderr
    assert "count: 33" in result.stderr


def test_the_reference_files_pass_as_they_are(pnp, examples):
    result = pnp("check", examples / "tiny-game", *examples.glob("*.yaml"))
    assert (result.exit_code, result.stderr) == (0, "")
    assert [file["pages"] for file in built(pnp("build", examples / "tiny-game", "--json"))] == [
        2,
        2,
    ]


@pytest.mark.parametrize("name", main.list_commands(None))
def test_every_command_has_help(pnp, name):
    assert f" {name} " in pnp(name, "--help").stdout


def test_help_imports_no_heavy_library():
    code = "import sys, pnp.cli; pnp.cli.main(['-h'], standalone_mode=False); print(*sys.modules)"
    output = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"reportlab", "pydantic", "jinja2", "pikepdf", "typst", "lxml", "rich", "flask"}
    assert not heavy & set(output.stdout.split())


def test_the_python_api_refuses_an_option_that_it_does_not_know(game):
    with pytest.raises(ValueError, match="ink must be one of colour, low"):
        build(game, ink="grey")


def test_a_table_alone_ignores_the_game_around_it(pnp):
    assert 'pnp build "my game"' in pnp("new", "my game").stdout
    files = built(
        pnp("build", Path("my game/cards.csv"), "--lang", "en", "--ink", "color", "--json")
    )
    assert [Path(file["path"]).name for file in files] == ["cards-components-en-a4.pdf"]


def test_a_misspelt_command_gets_a_suggestion(pnp):
    result = pnp("biuld")
    assert (result.exit_code, "Did you mean 'build'?" in result.stderr) == (2, True)


def test_a_console_that_lacks_a_character_shows_a_look_alike(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp437")
    command = [sys.executable, "-m", "pnp", "build", "night-bugs", "--set", "rows=7"]
    command += ["--only", "pawns", "--lang", "en"]
    result = subprocess.run(command, capture_output=True, encoding="cp437", check=False)
    assert (result.returncode, "7 x 10 grid" in result.stderr) == (1, True)

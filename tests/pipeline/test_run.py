"""What one run says, and what it leaves behind."""

import signal
import subprocess
import sys

import pytest

import pnp
from tests import printed
from tests.games_on_disk import CARD, card_game, codes, write_game


def test_parts_with_like_names_get_files_of_their_own(tmp_path):
    names = ["K+", "K-", "K", "A♠", "A♥", "però", "pero", "x" * 70 + "a", "x" * 70 + "b"]
    items = ", ".join(f'{{id: "{name}"}}' for name in names)
    game = card_game(tmp_path, CARD, f"[{items}]")
    files = {pnp.build(game, only=name, out=tmp_path).files[0].path.name for name in names}
    assert len(files) == len(names)
    assert "game-components-k-en-a4.pdf" in files


def test_a_rulebook_shows_pieces_whatever_they_are_called(tmp_path):
    components = 'a/b: {size: poker, items: [{id: "Why? x/y"}]}\na: {size: 30, items: [{id: c}]}'
    game = write_game(tmp_path, components, {"rulebook/en.md": "# Parts\n{{ contents() }}"})
    result = pnp.build(game, only="rulebook", out=tmp_path)
    assert "Why? x/y" in " ".join(printed.texts(result.files[0].path))


def test_english_footers_in_another_language_are_noted(tmp_path):
    result = pnp.build(
        card_game(tmp_path, CARD, head="languages: [es, it]"), out=tmp_path, strict=True
    )
    assert [("`es`" in str(note), "actual-size" in str(note)) for note in result.notes] == [
        (True, True)
    ]


def test_faults_in_a_template_and_in_the_rulebook_come_in_one_run(tmp_path):
    book = {"rulebook/en.md": "# Parts\n{{ contents() }}\n\n{{ nothing }}"}
    game = card_game(tmp_path, "<text>{{ item.cost }}</text>", files=book)
    assert sorted(codes(game)) == ["unknown-field", "unknown-name"]


def test_checking_a_game_draws_its_boards(pnp, tmp_path):
    pnp("new", "mine", "--from", "ladro-contro-ladro")
    (tmp_path / "mine/rulebook").rename(tmp_path / "away")
    house = next((tmp_path / "mine/houses").glob("museo*"))
    house.write_text(
        house.read_text(encoding="utf-8").replace("Museo", "Museo 龍"), encoding="utf-8"
    )
    assert "missing-glyph" in pnp("check", "mine").stderr


@pytest.mark.parametrize(
    ("options", "flag"),
    [
        ({"format": "svg", "dpi": 300}, "dpi"),
        ({"format": "png", "paper": "a3"}, "paper"),
        ({"base_url": "https://example.org"}, "base-url"),
        ({"sides": "fold", "flip": "short"}, "flip"),
        ({"booklet": True}, "booklet"),
        ({"game": "night-bugs"}, "game"),
        ({"sheet": "Base"}, "sheet"),
    ],
)
def test_no_flag_is_ignored_in_silence(tmp_path, options, flag):
    result = pnp.build(card_game(tmp_path, CARD), out=tmp_path, strict=True, **options)
    assert [f"--{flag} changes nothing" in str(note) for note in result.notes] == [True]


def stopped_while_writing(tmp_path, stop):
    game = card_game(tmp_path, '<text x="9" y="20">{{ copy }}</text>', "[{id: a, count: 3000}]")
    command = [
        sys.executable,
        "-m",
        "pnp",
        "build",
        game,
        "--format",
        "png",
        "--out",
        tmp_path / "out",
    ]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(tmp_path.glob("out/game/*/.*.part")):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        process.send_signal(stop)
        return process.communicate()[1].decode()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
class TestStopping:
    @pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
    def test_a_stopped_build_leaves_nothing(self, tmp_path, name):
        assert "Traceback" not in stopped_while_writing(tmp_path, getattr(signal, name))
        assert not (tmp_path / "out").exists()

    def test_the_next_build_clears_what_a_killed_one_left(self, tmp_path):
        stopped_while_writing(tmp_path, signal.SIGKILL)
        assert pnp.build(card_game(tmp_path, CARD), out=tmp_path / "out").ok
        assert not list(tmp_path.rglob("*.part"))


@pytest.mark.parametrize(
    "italian", ["Ciao", "Un testo che va ben oltre il taglio della carta", "龍"]
)
def test_languages_built_side_by_side_give_the_same_files_and_findings(tmp_path, italian):
    books = {f"rulebook/{lang}.md": "# A\n{{ contents() }}" for lang in ("en", "it", "de")}
    head = f"languages: [it, en, de]\ntexts: {{a: {{en: Hi, de: Hi, it: {italian}}}}}"
    game = card_game(
        tmp_path, '<text x="9" y="20" font-size="5">{{ texts.a }}</text>', files=books, head=head
    )

    def outcome(processes):
        result = pnp.build(game, out=tmp_path / "out", processes=processes)
        return result, [file.path.read_bytes() for file in result.files]

    assert outcome(2) == outcome(1)


def test_a_process_that_has_no_language_to_build_adds_nothing(tmp_path):
    books = {f"rulebook/{lang}.md": "# A" for lang in ("en", "it")}
    game = card_game(tmp_path, '<circle r="9"/>', files=books, head="languages: [it]")
    alone, shared = (pnp.build(game, out=tmp_path / "out", processes=n) for n in (1, 2))
    assert shared == alone
    assert [found.code for found in shared.diagnostics] == ["missing-rulebook"]


def test_a_build_in_two_processes_leaves_python_nothing_to_warn_of(tmp_path):
    books = {f"rulebook/{lang}.md": "# A" for lang in ("en", "it")}
    game = card_game(tmp_path, '<circle r="9"/>', files=books, head="languages: [it, en]")
    script = "import pnp, sys; assert pnp.build(sys.argv[1], out=sys.argv[2], processes=2).ok"
    command = [sys.executable, "-c", script, game, tmp_path / "out"]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""

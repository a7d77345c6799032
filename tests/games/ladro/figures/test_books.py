"""Ladro's two rulebooks, and the records of their worked examples."""

import re
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from pnp.bundle import bundled_games
from pnp.cli import main
from pnp.games.diagrams import example_file
from pnp.games.ladro.figures.examples import example_house, replay_example
from pnp.games.ladro.play.records import check_record
from pnp.games.ladro.rule_set import Ladro
from pnp.manifest.loader import read_game
from tests.printed import texts

FOLDER = bundled_games()["ladro-contro-ladro"]
RECORDS = ["chase", "fight", "last-round", "quiet-turn", "spotted"]


def facts(folder=FOLDER, **values):
    return Ladro().facts(read_game(folder, {key: str(value) for key, value in values.items()}))


@pytest.fixture(scope="module")
def variant(tmp_path_factory):
    """The pages of both books, with a later dawn and less loot."""
    changes = ["--set", "dawn_round=17", "--set", "loot_total=14"]
    return printed(tmp_path_factory.mktemp("books"), *changes)


@pytest.mark.parametrize(
    ("lang", "dawn", "total"),
    [("en", "after round 17", "exactly 14"), ("it", "dopo il round 17", "14 punti esatti")],
)
def test_a_changed_value_reaches_the_rules_and_the_aid(variant, lang, dawn, total):
    *rules, aid = variant[lang]
    assert dawn in " ".join(rules)
    assert total in " ".join(rules)
    assert dawn in aid
    assert "14" in aid


@pytest.mark.parametrize("lang", ["en", "it"])
def test_the_old_value_is_nowhere_in_the_book(variant, lang):
    """Except on the page that pictures the dawn track and the mats, with all their numbers."""
    pages = [page for page in variant[lang] if "14 15 16" not in page]
    assert len(pages) == len(variant[lang]) - 1
    assert not re.search(r"\b15\b", " ".join(pages))


@pytest.mark.parametrize("lang", ["en", "it"])
def test_the_loot_choices_are_those_of_the_changed_total(variant, lang):
    sums = re.findall(r"\d(?:\+\d)+", " ".join(variant[lang]))
    assert sums == ["5+3+3+3", "5+3+3+2+1", "5+3+3+1+1+1"]


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "This copy is a variant"), ("it", "Questa copia è una variante")]
)
def test_a_variant_does_not_pass_for_the_authors_game(variant, lang, words):
    assert words in " ".join(variant[lang])


def test_changing_only_our_own_numbers_makes_no_variant():
    assert not facts(dawn_round=17, walk_noise=2)["is_variant"]


@pytest.mark.parametrize("lang", ["en", "it"])
def test_no_cost_or_noise_is_typed_in_a_book(lang):
    source = (FOLDER / "rulebook" / f"{lang}.md").read_text("utf-8")
    typed = r"\d+\s(?:AP|PA|cells?|casell[ae]|loot|punt[oi])\b|(?:noise|rumore|round)\s\d"
    assert not re.findall(typed, source, re.IGNORECASE)


@pytest.mark.parametrize("lang", ["en", "it"])
def test_a_books_commands_name_no_game_so_that_they_suit_a_copy(lang):
    source = (FOLDER / "rulebook" / f"{lang}.md").read_text("utf-8")
    assert "`pnp playtest " in source
    assert FOLDER.name not in source


def test_every_example_passes_the_checker(pnp):
    files = sorted((FOLDER / "examples").glob("*.yaml"))
    assert [file.stem for file in files] == [*RECORDS, "villino-it", "villino"]
    result = pnp("check", "--strict", *files)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("lang", ["en", "it"])
def test_each_worked_example_in_a_book_is_one_of_the_records(lang):
    source = (FOLDER / "rulebook" / f"{lang}.md").read_text("utf-8")
    told = {name.replace("_", "-") for name in re.findall(r"rules\.examples\.(\w+)", source)}
    assert told == set(RECORDS)
    assert set(re.findall(r"record=([\w-]+)", source)) <= told


@pytest.mark.parametrize("name", RECORDS)
def test_the_book_and_the_checker_replay_an_example_alike(name):
    game = read_game(FOLDER)
    document = example_file(game, name)
    judged = check_record(game, document).burglaries
    for thief, burglary in replay_example(game, document).burglaries.items():
        assert burglary.history == judged[thief].history


def test_the_chase_is_told_with_the_ap_that_the_engine_counts():
    steps = facts()["examples"]["chase"]["steps"]
    assert [step["ap"] for step in steps] == [10, 9, 8, 6, 5, 5, 4, 4, 1]


def test_an_example_owns_up_when_the_game_has_other_numbers():
    def differing(**values):
        return {name for name, one in facts(**values)["examples"].items() if one["differs"]}

    assert differing(dawn_round=17, loot_total=14) == set()
    assert differing(dawn_round=5) == {"last_round"}
    assert len(differing(walk_noise=1)) == len(RECORDS)


def test_examples_outlive_a_change_to_the_tokens(tmp_path):
    manifest = shutil.copytree(FOLDER, tmp_path / "game") / "game.yaml"
    changed = manifest.read_text("utf-8").replace("sentinel, count: 3", "sentinel, count: 2")
    manifest.write_text(changed, "utf-8")
    assert facts(manifest.parent)["examples"]["chase"]["differs"]


def test_no_bid_in_the_fight_table_beats_the_others():
    table = facts()["fights"]
    assert table[0] == ["dropped", "caught", "escaped"]
    assert all(sorted(row) == sorted(table[0]) for row in table)


def test_the_house_in_the_italian_book_is_the_examples_house():
    houses = [example_house(read_game(FOLDER), name) for name in ("villino", "villino-it")]
    unnamed = [[replace(patrol, name="") for patrol in house.patrols] for house in houses]
    assert unnamed[0] == unnamed[1]
    assert replace(houses[0], patrols=()) == replace(houses[1], patrols=())


def printed(out, *flags):
    result = CliRunner().invoke(main, ["rulebook", str(FOLDER), *flags, "--out", str(out)])
    assert result.exit_code == 0, result.output
    return {lang: texts(next(out.rglob(f"*-{lang}-*.pdf"))) for lang in ("en", "it")}


OPENING = {"en": ("Play in five minutes", "Who wins"), "it": ("in cinque minuti", "Chi vince")}


def test_the_opening_page_holds_the_whole_game_and_the_aid_the_equalising_turn(variant):
    for lang, fewer in (("en", "a turn fewer"), ("it", "un turno in meno")):
        assert all(words in variant[lang][1] for words in OPENING[lang])
        assert fewer in variant[lang][-1]


def test_the_opening_page_and_the_aid_follow_every_ruling(tmp_path):
    """On the shortest paper, with the most to say."""
    flags = ["--variant", "high-stakes", "--set", "player_count=4", "--paper", "letter"]
    books = printed(tmp_path, *flags)
    for lang, distance, gone in (("en", "Within 5", "fist"), ("it", "Entro 5", "pugno")):
        _, opening, job, *_, aid = books[lang]
        assert all(words in opening for words in OPENING[lang])
        assert job.startswith({"en": "The job", "it": "Il colpo"}[lang])
        assert distance in opening
        assert distance in aid
        assert gone not in " ".join(books[lang]).lower()


def test_a_reference_to_a_chapter_leads_past_the_opening_page(variant):
    assert not any("(p. 2)" in " ".join(page.split()) for book in variant.values() for page in book)


def test_the_books_survive_the_smallest_values(tmp_path):
    least = {"fight_tokens": 1, "extra_turns": 0, "loot_to_win": 1, "sneak_noise": 0}
    books = printed(tmp_path, *(f"--set={key}={value}" for key, value in least.items()))
    nonsense = r"\b1 (?:to|a) 1\b|\b0\s(?:extra|turn|cell|casell)|\b1\s(?:punti|turns|turni)\b"
    assert not re.findall(nonsense, " ".join([*books["en"], *books["it"]]))

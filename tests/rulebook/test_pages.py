"""How a rulebook's PDF is set."""

import io
import random
import re
import subprocess
import sys

import pikepdf
import pytest
from fontTools.ttLib import TTFont

import pnp
from pnp.text.font_lookup import default_font
from pnp.text.hyphenation import hyphen_points
from tests.games_on_disk import codes, the_finding, write_files
from tests.printed import ink, page_size, pixels, texts
from tests.rulebook.books import PROSE, built, game_with, letters, text_of

AID = "\n{{ player_aid() }}\n# Glance\n"


def random_book(seed, sections=26):
    """Each section's heading is `TopicN`, its text opens with `firstN` and ends with `lastN`."""
    chance, parts = random.Random(seed), ["A tagline", "{{ sections() }}"]
    for n in range(sections):
        parts.append(f"{'##' if n % 7 else '#'} Topic{n}x")
        parts.append(f"First{n}x {PROSE * chance.randint(1, 4)}")
        parts.append(
            chance.choice(
                [
                    f"1. {PROSE}\n2. {PROSE}",
                    f"> [!TIP] Opens{n}x\n> {PROSE * 2} Closes{n}x",
                    f"Shown{n}x here:\n\n![Caption{n}x](piece:cards/ship)",
                    "| a | b |\n|-|-|\n" + f"| ![](piece:cards/gull) | {PROSE} |\n" * 3,
                    f'![](piece:cards/gull "left") {PROSE * 2}',
                ]
            )
        )
    return "\n\n".join(parts) + AID + PROSE


@pytest.fixture(scope="module", params=[(1, "a4"), (2, "letter"), (3, "a5"), (4, "a4")])
def long_book(request, tmp_path_factory):
    seed, paper = request.param
    game = game_with(tmp_path_factory.mktemp("long"), en=random_book(seed))
    return built(game, paper=paper)[0]


def page_of(word, pages):
    return next((n for n, page in enumerate(pages[1:], 2) if word in page), None)


def test_headings_figures_and_callouts_stay_with_their_text(long_book):
    pages = texts(long_book)
    for n in range(26):
        assert page_of(f"Topic{n}x", pages) == page_of(f"First{n}x", pages) is not None
        assert page_of(f"Shown{n}x", pages) == page_of(f"Caption{n}x", pages)
        assert page_of(f"Opens{n}x", pages) == page_of(f"Closes{n}x", pages)


def test_pages_are_full_and_text_keeps_inside_the_margins(long_book):
    with pikepdf.open(long_book) as pdf:
        width, height = page_size(pdf.pages[0])
    for page in letters(long_book)[1:-1]:
        assert min(letter.left for letter in page) > 11.5
        assert max(letter.right for letter in page) < width - 11.5
        above_footer = [letter.bottom for letter in page if letter.top < height - 16]
        assert 0.72 * height < max(above_footer) < height - 16


def test_the_table_of_sections_and_the_bookmarks_give_the_real_pages(long_book):
    pages = texts(long_book)
    listed = re.findall(r"(Topic\d+x|Glance) (\d+)", pages[0])
    assert len(listed) == 5
    assert all(page_of(title, pages) == int(number) for title, number in listed)
    with pikepdf.open(long_book) as pdf, pdf.open_outline() as outline:
        marks = [mark for chapter in outline.root for mark in (chapter, *chapter.children)]
        assert len(marks) == 27
        for mark in marks:
            assert pikepdf.Page(mark.destination[0]).index + 1 == page_of(mark.title, pages)


def test_every_font_is_embedded(long_book):
    with pikepdf.open(long_book) as pdf:
        fonts = [font for page in pdf.pages for _, font in page.Resources.Font.items()]
        assert fonts
        assert all("/FontFile2" in font.DescendantFonts[0].FontDescriptor for font in fonts)


def test_a_link_prints_its_headings_page(tmp_path):
    book = "# A\nSee [the **end**](#the-end).\n{{ new_page() }}\n# B\n{{ new_page() }}\n# The end"
    assert "See the end (p. 4)." in text_of(game_with(tmp_path, en=book))


def test_a_fitted_part_shrinks_onto_one_page_and_cites_later_ones(tmp_path):
    def pages(paragraphs, fit):
        opening = "# A\nSee [the end](#the-end).\n\n" + f"{PROSE}\n\n" * paragraphs
        book = f"{opening}{{{{ new_page(fit={fit}) }}}}\n# The end\n{PROSE}"
        return texts(*built(game_with(tmp_path, en=book)))

    assert len(pages(36, "false")) == 4
    _, opening, last = pages(36, "true")
    assert "See the end (p. 3)." in opening
    assert last.startswith("The end")


@pytest.mark.parametrize("pages", range(1, 14))
def test_a_folded_booklet_reads_in_order_with_the_aid_on_the_back(tmp_path, pages):
    has_aid = pages > 1
    body = "\n{{ new_page() }}\n".join(f"# Leaf{n}x" for n in range(2, pages + 1 - has_aid))
    (path,) = built(game_with(tmp_path, en=body + AID * has_aid), booklet=True)
    halves = [
        ["".join(c.text for c in side if (c.left > 148.5) == right) for right in (False, True)]
        for side in letters(path)
    ]
    # Leafing through a folded pile: down its right-hand leaves, then back up the left-hand ones.
    sheets = list(zip(halves[::2], halves[1::2], strict=True))
    read = [page for outside, inside in sheets for page in (outside[1], inside[0])]
    read += [page for outside, inside in reversed(sheets) for page in (inside[1], outside[0])]
    leaves = [f"Leaf{n}x" for n in range(2, pages + 1 - has_aid)]
    expected = ["Harbour", *leaves, *["Notes"] * (-pages % 4), *["Glance"] * has_aid]
    assert [page[: len(word)] for page, word in zip(read, expected, strict=True)] == expected
    numbers = [re.sub(r"Leaf\d+x|\D", "", page) for page in read[1:]]
    assert numbers == [str(number) for number in range(2, len(read) + 1)]


def test_a_booklet_is_set_for_its_size_rather_than_shrunk(tmp_path):
    game = game_with(tmp_path, en=f"# A\n{PROSE * 20}")
    (whole,), (folded,) = built(game), built(game, booklet=True)
    assert folded.name == "harbour-rulebook-en-a4-booklet.pdf"
    tall, small = (
        next(c.bottom - c.top for c in letters(path)[1] if c.text == "W")
        for path in (whole, folded)
    )
    assert small > 0.8 * tall


@pytest.mark.parametrize(("paper", "length"), [("a4", 1), ("a4", 50), ("a5", 28)])
def test_the_player_aid_is_exactly_the_last_page(tmp_path, paper, length):
    book = f"# A\n{PROSE}{AID}{PROSE * length}Finis"
    pages = texts(built(game_with(tmp_path, en=book), paper=paper)[0])
    assert len(pages) == 3
    assert pages[2].startswith("Glance")
    assert "Finis" in pages[2]


def test_an_aid_that_cannot_fit_runs_on_with_a_warning(tmp_path):
    game = game_with(tmp_path, en=f"# A{AID}{PROSE * 130}Finis")
    assert the_finding(game, "long-player-aid").severity == "warning"
    assert "Finis" in text_of(game)


def test_a_long_table_repeats_its_header(tmp_path):
    book = "# A\n| Cargo | Price |\n|-|-|\n{% for n in range(70) %}\n| {{ n }} | 2 |\n{% endfor %}"
    pages = texts(built(game_with(tmp_path, en=book), paper="a5")[0])
    assert len(pages) > 2
    assert all("Cargo Price" in page for page in pages[1:])


@pytest.mark.parametrize("paper", ["100x100", "297x210", "a3"])
def test_nothing_is_lost_or_runs_off_any_paper(tmp_path, paper):
    book = f"""{PROSE}\n\n{PROSE * 40}\n\n# {"W" * 90}\n{"Z" * 400}

| a | b |\n|-|-|\n| {"Q " * 1500} | ![](piece:cards/ship "900 mm") |\n\n```\n{"K" * 200}\n```"""
    (path,) = built(game_with(tmp_path, en=book), paper=paper)
    with pikepdf.open(path) as pdf:
        width, height = page_size(pdf.pages[0])
    everything = [letter for page in letters(path) for letter in page]
    assert all(5 < c.left < c.right < width - 5 and 5 < c.bottom < height - 5 for c in everything)
    text = "".join(letter.text for letter in everything)
    assert [text.count(letter) for letter in "WZQK"] == [90 + 41, 400, 1500, 200]


def test_long_words_are_hyphenated_by_language(tmp_path):
    book = "# A\n" + "precipitevolissimevolmente dell'allarme " * 30
    (path,) = built(game_with(tmp_path, it=book))
    # The reader gives a hyphen at a line's end as U+0002.
    assert any(letter.text in "-\x02" for letter in letters(path)[1])
    assert hyphen_points("dell’avversario,", "it") == [len("dell’avver"), len("dell’avversa")]
    assert hyphen_points("Luomoludico", "it") == hyphen_points("unknown", "xx") == []


def test_code_is_never_hyphenated(tmp_path):
    book = "# A\n" + "".join(f"{'a ' * n}`precipitevolissimevolmente` " for n in range(30))
    (path,) = built(game_with(tmp_path, it=book))
    assert not any(letter.text in "-\x02" for letter in letters(path)[1])


def test_no_line_ends_between_a_flags_dashes_and_its_name(tmp_path):
    book = "# A\n" + "".join(f"{'a ' * n}`pnp --language` " for n in range(30))
    (path,) = built(game_with(tmp_path, en=book))
    assert "".join(texts(path)).count("--language") == 30


def test_low_ink_takes_far_less(tmp_path):
    game = game_with(tmp_path, en=f"# A\n> {PROSE}\n\n# B\n{{{{ contents() }}}}")
    (colour,), (low,) = built(game), built(game, ink="low")
    assert all(ink(pixels(low, n, 2)) < ink(pixels(colour, n, 2)) / 3 for n in (0, 1))


@pytest.mark.parametrize("form", ["pdf", "html"])
def test_another_process_builds_the_same_bytes(tmp_path, form):
    game = game_with(tmp_path, en=random_book(5, 6))
    (path,) = built(game, format=form)
    command = [sys.executable, "-m", "pnp", "rulebook", game, "--format", form]
    subprocess.run([*command, "--out", tmp_path / "again"], check=True, capture_output=True)
    assert (tmp_path / "again" / "harbour" / path.name).read_bytes() == path.read_bytes()


def test_a_short_last_page_is_ruled_for_notes(tmp_path):
    assert "Notes" in texts(built(game_with(tmp_path, en="# A\n> [!TIP] The last line"))[0])[1]


def test_an_empty_book_is_a_cover(tmp_path):
    game = game_with(tmp_path, en="")
    assert codes(game) == []
    assert texts(built(game)[0]) == ["Harbour By nobody"]


def test_a_font_that_forbids_embedding_is_named(tmp_path):
    font, file = TTFont(default_font().path), io.BytesIO()
    font["OS/2"].fsType = 2
    for name in (1, 16):
        font["name"].setName("Locked", name, 3, 1, 0x409)
    font.save(file)
    game = game_with(tmp_path, en="# A\nAhoy")
    write_files(
        game,
        {
            "fonts/locked.ttf": file.getvalue(),
            "rulebook/theme.yaml": "format: 1\nbody_font: Locked",
        },
    )
    [found] = pnp.build(game, only="rulebook", lang="en", out=tmp_path / "out").diagnostics
    assert (found.code, found.place.file.name) == ("unusable-font", "locked.ttf")

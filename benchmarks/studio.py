"""How soon the studio answers, in a real browser: `python -m benchmarks.studio`.

Each time runs from a save or a click to the frame in which the page shows its outcome.
"""

from __future__ import annotations

import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.deck import write_deck
from pnp.bundle import bundled_games
from tests.studio.running import checked, spot, studio_in

SAVES = 7
CLICKS = 30

_WATCH_PICTURES = """() => {
  const mat = document.getElementById("mat");
  const frames = () => [...mat.querySelectorAll(".frame")].slice(0, 80).filter((frame) =>
    frame.getBoundingClientRect().top < mat.getBoundingClientRect().bottom);
  const old = new Set([...mat.querySelectorAll("img")].map((picture) => picture.src));
  const isNew = (picture) => picture && !old.has(picture.src);
  window.followed = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (frames().every((frame) => isNew(frame.querySelector("img")))) {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve([Date.now(), frames().length])));
      }
    }).observe(mat, { childList: true, subtree: true });
  });
}"""
_WATCH_BOOK = """() => {
  const book = document.querySelector("iframe.book");
  window.followed = new Promise((resolve) => {
    const shown = () => requestAnimationFrame(() => setTimeout(() => resolve([Date.now(), 1])));
    book.addEventListener("load", () => book.contentDocument.fonts.ready.then(shown));
  });
}"""
_WATCH_VERDICT = """() => {
  const verdict = document.getElementById("verdict");
  window.answered = new Promise((resolve) => {
    addEventListener("pointerdown", ({ timeStamp }) => {
      new MutationObserver((_, observer) => {
        if (verdict.ariaBusy === "false") {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        }
      }).observe(verdict, { attributes: true });
    }, { once: true, capture: true });
  });
}"""


def _settled(page: Page) -> None:
    page.wait_for_selector("#mat[aria-busy=false]")
    page.wait_for_selector("#verdict[aria-busy=false]")


def saves(page: Page, label: str, file: Path, view: str, word: str, numbered: str) -> None:
    """Replace `word` in a file by `numbered`, differently each time."""
    game = file.parent if (file.parent / "game.yaml").exists() else file.parent.parent
    text, shown, checks = file.read_text(encoding="utf-8"), [], []
    with studio_in(game) as address:
        page.goto(f"{address}/?view={view}")
        _settled(page)
        for number in range(SAVES):
            page.evaluate(_WATCH_BOOK if view == "rulebook" else _WATCH_PICTURES)
            saved = time.time()
            file.write_text(text.replace(word, numbered.format(number)), encoding="utf-8")
            moment, pictures = page.evaluate("followed")
            shown.append(moment - 1000 * saved)
            _settled(page)
            checks.append(1000 * (time.time() - saved))
    _report(f"{label}, {pictures} on screen", shown)
    _report("  and the full check", checks)


def clicks(page: Page, address: str, query: str, cell: str) -> Iterator[float]:
    """Wall a cell up and open it again, in turn."""
    page.goto(f"{address}/editor?{query}")
    checked(page)
    point = spot(page, cell)
    for number in range(CLICKS):
        page.keyboard.press("wf"[number % 2])
        page.evaluate(_WATCH_VERDICT)
        page.mouse.click(*point)
        yield page.evaluate("answered")


def _write_largest_house(path: Path) -> None:
    """One hall of 26 by 26 cells, where no wall cuts a line of sight short."""
    hall = [f"#{'.' * 24}#"] * 19
    rows = [f"#2#3#X{'#' * 20}", *hall, f"#.{'$.' * 11}.#", *hall[:1], f"###+###+###+{'#' * 14}"]
    drawn = "".join(f"  {row}\n" for row in [*rows, *hall[:2], "#" * 26])
    patrol = "red: {loop: [C3, X3, X18, C18], starts: {D3: both, K3: both, D18: both}}"
    heading = "format: 1\nkind: house\ngame: ladro-contro-ladro\n"
    path.write_text(f"{heading}map: |\n{drawn}patrols:\n  {patrol}\n", encoding="utf-8")


def _report(label: str, milliseconds: list[float]) -> None:
    middle, worst = statistics.median(milliseconds), max(milliseconds)
    print(f"{label:<48} median {middle:6.0f} ms   slowest {worst:6.0f} ms", flush=True)


def measure(page: Page, folder: Path) -> None:
    _write_largest_house(folder / "hall.yaml")
    with studio_in(folder) as address:
        _report("Checker, 17 x 13", [*clicks(page, address, "bundled=villa-dei-tigli", "H11")])
        _report("Checker, 26 x 26", [*clicks(page, address, "file=hall.yaml", "H11")])
    title = "{{ item.title }}", "{0} {{{{ item.title }}}}"
    for view in ("pieces", "sheets"):
        deck = write_deck(folder / view, 1000)
        saves(page, f"1,000 cards, {view}", deck / "card.svg", view, *title)
    deck = write_deck(folder / "framed", 1000, png_frame=True)
    saves(page, "1,000 cards on a 3 MB PNG, pieces", deck / "card.svg", "pieces", *title)
    bugs = Path(shutil.copytree(bundled_games()["night-bugs"], folder / "bugs"))
    book = bugs / "rulebook" / "en.md"
    saves(page, "Night Bugs, rulebook", book, "rulebook", " moth", " moth{}")
    saves(page, "Night Bugs, printed rulebook", book, "sheets&part=rulebook", " moth", " moth{}")


def main() -> None:
    browser = os.environ.get("PNP_BROWSER") or shutil.which("chromium")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        os.environ["PNP_CACHE"] = str(Path(folder, "cache"))
        chromium = playwright.chromium.launch(executable_path=browser, args=["--disable-gpu"])
        page = chromium.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(120_000)
        measure(page, Path(folder))


if __name__ == "__main__":
    main()

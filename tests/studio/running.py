"""`pnp studio` as a process of its own, and the gestures that tests make in its editor."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def studio_in(folder, *arguments):
    """Yields the address that the command prints."""
    command = [sys.executable, "-m", "pnp", "studio", *arguments, "--no-browser", "--port", "0"]
    if sys.platform == "linux" and os.geteuid() == 0:  # So that a read-only folder is one.
        command = ["setpriv", "--bounding-set=-dac_override", *command]
    plain = os.environ | {"PNP_CONFIG": str(folder / ".settings"), "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, cwd=folder, env=plain, stdout=subprocess.PIPE) as process:
        try:
            yield re.search(r"http://[\d.:]+", process.stdout.readline().decode())[0]
        finally:
            process.terminate()


def skip_the_check(page):
    """For tests of something else: in the background, it starts a process and draws the game."""
    page.route("**/api/games/*/check?*", lambda route: route.fulfill(json={"findings": []}))


def spot(page, cell):
    box = page.locator(f"#map [data-cell={cell}]").element_handle().bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def take(page, tool):
    page.get_by_role("radio", name=tool, exact=True).check()


def enter(field, text):
    """Key by key: in Firefox, `fill` changes no field for numbers as a person would."""
    field.select_text()
    field.press_sequentially(text)
    field.press("Enter")


def click(page, *cells):
    for cell in cells:
        page.mouse.click(*spot(page, cell))


def drag(page, first, last):
    """In one jump, as a quick hand does."""
    start, end = spot(page, first), spot(page, last)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def checked(page):
    """Wait for the checker to have seen the last edit. Returns the house's YAML."""
    page.wait_for_selector("#verdict[aria-busy=false]", state="attached")
    return page.locator("#yaml").text_content()


def rows(page):
    """The map, without its spaces."""
    block = re.search(r"^map: \|\n((?: .*\n)+)", checked(page), re.MULTILINE)[1]
    return block.replace(" ", "").split()

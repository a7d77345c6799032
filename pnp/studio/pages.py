"""How a rule set adds pages to the studio, for editing one kind of its files."""

from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from flask import Blueprint

from pnp.ruleset import AddsStudioPages, every_rule_set


@dataclass(frozen=True)
class Pages:
    name: str
    """That of its first page, and of the word on the link to it."""
    icon: str
    kind: str
    """The kind of file that it edits."""
    editor: str
    """The page that opens one, given `?file=`."""
    routes: Blueprint
    folder: Path
    """It holds `static/` and `words.toml`, which are served as one with the studio's own.

    A page is a Jinja template in `static/`, which extends the studio's `page.html`.
    """


def added_pages() -> dict[str, Pages]:
    """By the name of their rule set."""
    return {
        name: resolve_name(rules.studio_pages)
        for name, rules in every_rule_set().items()
        if isinstance(rules, AddsStudioPages)
    }

"""Findings: what is wrong, where, and how to mend it."""

from __future__ import annotations

import difflib
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pnp.core.language import LANGUAGES, Text

Severity = Literal["error", "warning", "note"]
"""A note tells of something that may well be meant. It reaches users as a line of text alone."""

_MOST_NAMES = 12


@dataclass(frozen=True)
class Place:
    """A spot in a file. Lines and columns count from 1; in a table they are rows and columns."""

    file: Path
    line: int | None = None
    column: int | None = None
    length: int = 1
    excerpt: str | None = None
    """The line itself, to show with the spot marked."""
    sheet: str | None = None


@dataclass(frozen=True)
class Diagnostic:
    """One finding. Its code is stable and never translated."""

    severity: Severity
    code: str
    message: Text
    hint: Text | None = None
    place: Place | None = None
    studio_hint: Text | None = field(default=None, compare=False)
    """For the studio to show, where `hint` speaks of a flag or of what to type."""
    items: tuple[str, ...] = field(default=(), compare=False)
    """Those whose faces it is about, as `component/item`."""
    picture: bytes | None = field(default=None, compare=False, repr=False)
    """A PNG that shows what words can't. A build writes it, even if it writes nothing else."""

    def at(self, place: Place | None) -> Diagnostic:
        """The finding placed at `place`, unless it already knows better."""
        return self if self.place else replace(self, place=place)

    def as_json(self, lang: str) -> dict[str, object]:
        """The finding as `--json` gives it."""
        place = self.place
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message[lang],
            "file": str(place.file) if place else None,
            "line": place.line if place else None,
            "column": place.column if place else None,
            "hint": self.hint[lang] if self.hint else None,
        } | ({"sheet": place.sheet} if place and place.sheet else {})


class InputError(Exception):
    """The input is at fault, for the reasons in `diagnostics`."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "; ".join(f"{found.code}: {found.message}" for found in self.diagnostics)


@contextmanager
def located(place: Place | None) -> Iterator[None]:
    """Give `place` to the errors raised inside: inner code states a cause, its caller the spot."""
    try:
        yield
    except InputError as error:
        raise InputError(*(found.at(place) for found in error.diagnostics)) from None


class Findings:
    """The findings of one run, in order and each only once. Notes are kept apart from them."""

    def __init__(self) -> None:
        self.notes: dict[Diagnostic, None] = {}
        self._found: dict[Diagnostic, None] = {}

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._found)

    def add(self, *diagnostics: Diagnostic) -> None:
        for found in diagnostics:
            (self.notes if found.severity == "note" else self._found)[found] = None

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self._found)

    @property
    def worded_notes(self) -> tuple[Text, ...]:
        """Each note as the line that users read."""
        return tuple(messages.text("note", fact=n.message, hint=n.hint) for n in self.notes)

    @contextmanager
    def collect(self, place: Place | None = None) -> Iterator[None]:
        """Keep the errors raised inside and carry on, so that one run reports them all."""
        try:
            yield
        except InputError as error:
            self.add(*(found.at(place) for found in error.diagnostics))

    def raise_errors(self) -> None:
        if self.failed:
            raise InputError(*self)


class Catalogue:
    """A TOML file of messages: a table for each, with a wording for each language that has one.

    A table with a `severity` is a finding, named by its code, and has a `hint` too.
    It may have a `studio_hint` as well. A table inside another (`[code.variant]`) is the same
    message with some wordings replaced.
    """

    def __init__(self, beside: str, name: str = "messages.toml") -> None:
        self.path = Path(beside).with_name(name)

    @cached_property
    def _tables(self) -> dict[str, Any]:
        return tomllib.loads(self.path.read_text(encoding="utf-8"))

    def _entry(self, key: str) -> dict[str, Any]:
        name, _, variant = key.partition(".")
        entry: dict[str, Any] = self._tables[name]
        own = entry[variant] if variant else {}
        return entry | ({"studio_hint": None} if "hint" in own else {}) | own

    def keys(self) -> list[str]:
        return list(self._tables)

    def pattern(self, key: str) -> Text:
        """The message with its placeholders still open."""
        return _wordings(self._entry(key))

    def text(self, key: str, /, **values: object) -> Text:
        return self.pattern(key).fill(**values)

    def finding(self, key: str, place: Place | None = None, /, **values: object) -> Diagnostic:
        entry = self._entry(key)
        hint = _wordings(entry["hint"]).fill(**values)
        code = key.partition(".")[0]
        other = _wordings(entry["studio_hint"]).fill(**values) if entry.get("studio_hint") else None
        return Diagnostic(entry["severity"], code, self.text(key, **values), hint, place, other)

    def error(self, key: str, place: Place | None = None, /, **values: object) -> InputError:
        """The finding, ready to raise."""
        return InputError(self.finding(key, place, **values))


def _wordings(table: dict[str, Any]) -> Text:
    return Text.of({lang: table[lang] for lang in LANGUAGES if lang in table})


messages = Catalogue(__file__)


def some(names: Iterable[object], most: int = _MOST_NAMES) -> list[object]:
    """A list to word in a message, cut short with "and 9 more" where it is long."""
    listed = list(names)
    if len(listed) <= most + 1:
        return listed
    return [*listed[:most], messages.text("more", count=len(listed) - most)]


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` is likeliest to be a slip for."""
    folded = {name.casefold(): name for name in known}
    typed = word.casefold()[:200]
    close = difflib.get_close_matches(typed, folded, n=1, cutoff=0.65) or [
        name
        for name in folded
        if min(len(name), len(typed)) > 2 and (name.startswith(typed) or typed.startswith(name))
    ]
    return folded[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> Text:
    """A hint for an unknown name: the nearest known one, else the choice."""
    names = list(known)
    if near := nearest(word, names):
        return messages.text("did-you-mean", name=near)
    return choices(names)


def choices(names: Sequence[object]) -> Text:
    """A hint that lists what may be written."""
    return messages.text("choices", names=some(names)) if names else messages.text("no-choices")

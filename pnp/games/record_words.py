"""What every game's records share: keywords, and turns made of moves."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from pnp.core.diagnostics import Findings, Place
from pnp.games import messages
from pnp.manifest import messages as manifest_messages
from pnp.manifest.document import Document, Route
from pnp.manifest.vocabulary import Vocabulary, keyword_suggestion

Meaning = TypeVar("Meaning")


def meaning(
    word: str, known: Mapping[str, Meaning], place: Place, vocabulary: Vocabulary | None = None
) -> Meaning:
    """With a `vocabulary`, the word may be one of the `known` in another language."""
    translations = vocabulary.translations if vocabulary else {}
    words = {own: known[english] for own, english in translations.items() if english in known}
    words |= known
    if (key := word.strip().lower()) in words:
        return words[key]
    hint = keyword_suggestion(word, known, [vocabulary] if vocabulary else [])
    raise messages.error("unknown-word", place, word=word, suggestion=hint)


def keys_by_meaning(
    document: Document,
    route: Route,
    keys: Iterable[str],
    read: Callable[[str, Place], Meaning],
    findings: Findings,
) -> dict[Meaning, str]:
    """The `keys` at `route` that can be read. Two that mean the same, as A1 and a1, are a fault."""
    typed: dict[Meaning, str] = {}
    for key in keys:
        with findings.collect():
            place = document.key_place(*route, key)
            if (first := typed.setdefault(read(key, place), key)) != key:
                line = document.key_place(*route, first).line
                raise manifest_messages.error("duplicate-key", place, key=key, line=line)
    return typed


def move_words(text: str) -> list[str]:
    """A move's verb and what follows it, parted by spaces, dashes or arrows."""
    return re.findall(r"[^\s>–→-]+", text.lower()) or [text]


def split_turn(text: str, line: Place) -> Iterator[tuple[str, Place]]:
    """The moves of a turn, which commas part, each with its own place where the line has it."""
    start = (line.column or 1) - 1
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        found = (line.excerpt or "").find(part, start)
        start = found + len(part) if found >= 0 else start
        yield part, replace(line, column=found + 1, length=len(part)) if found >= 0 else line

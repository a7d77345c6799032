"""A YAML file as plain data, with the place of every key and value."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, StreamMark
from ruamel.yaml.reader import ReaderError

from pnp.core.diagnostics import InputError, Place
from pnp.core.language import Text
from pnp.manifest import messages
from pnp.manifest.folder import MEGABYTE, read_text
from pnp.manifest.scalars import scalar
from pnp.manifest.vocabulary import HEADING, Vocabulary, keyword_suggestion
from pnp.manifest.yaml_repairs import (
    blaming_tabs,
    refuse_lost_drawing,
    refuse_lost_text,
    straighten,
)

FORMAT = 1
MOST_BYTES = 2 * MEGABYTE
MOST_LEVELS = 50
MOST_NODES = 200_000

_HEADING_KEYS = ("format", "kind", "game", "variant")
_BARE_COLOUR = re.compile(r"[:,\[]\s+(#[0-9a-fA-F]{3,8})\b")

Key = str | int
Route = tuple[Key, ...]


@dataclass(frozen=True)
class _Node:
    data: Any
    place: Place
    last_line: int
    children: Mapping[Key, _Node]
    keys: Mapping[Key, Place]
    nodes: int = 1
    levels: int = 0


@dataclass(frozen=True)
class Document:
    """A YAML file whose top level is a mapping. Keys are always strings."""

    path: Path
    lines: tuple[str, ...]
    _root: _Node = field(hash=False)
    lang: str | None = None
    """The language of its keys, if they weren't all English."""
    spellings: Mapping[str, str] = field(default_factory=dict, hash=False)
    """How it writes each English key and keyword."""
    vocabularies: tuple[Vocabulary, ...] = ()
    """Those whose words it may use throughout."""

    @property
    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = self._root.data
        return data

    @property
    def kind(self) -> str:
        """`game`, or what the file says it is: `setup`, `record`…"""
        return HEADING.english(str(self.data.get("kind", "game")))

    def spelt(self, english: str) -> str:
        return self.spellings.get(english, english)

    def suggestion(self, word: str, known: Iterable[str]) -> Text:
        """A hint for a word that is none of the `known` English keys or keywords."""
        return keyword_suggestion(word, known, self.vocabularies, self.spelt)

    def translated(
        self, vocabulary: Vocabulary, keys_at: Callable[[Route], Collection[str]]
    ) -> Document:
        """With English keys in the same places. `keys_at` gives those that belong at a route."""
        typed: list[str] = []

        def english(route: Route, key: Key) -> Key:
            meant = vocabulary.translations.get(str(key), key)
            if meant == key or meant not in keys_at(route):
                return key
            typed.append(str(key))
            return meant

        root = _renamed(self._root, (), english)
        if not (lang := vocabulary.language_of(typed) or self.lang):
            return self
        spellings = {**self.spellings, **vocabulary.spellings(lang, self.lines)}
        return replace(self, _root=root, lang=lang, spellings=spellings)

    def place(self, *route: Key) -> Place:
        """Where the value at `route` stands, or the nearest thing around it that exists."""
        node, key = self._follow(route)
        return key if key and key.line != node.place.line else node.place

    def key_place(self, *route: Key) -> Place:
        """Where the last key of `route` stands."""
        node, key = self._follow(route)
        return key or node.place

    def rows(self, *route: Key) -> list[Place]:
        """The non-blank lines of the block of text at `route`, each with its `excerpt`."""
        node, _ = self._follow(route)
        first = node.place.line or 1
        return [
            Place(self.path, number, len(line) - len(line.lstrip()) + 1, len(line.strip()), line)
            for number, line in enumerate(self.lines[first : node.last_line], first + 1)
            if line.strip()
        ]

    def _follow(self, route: Route) -> tuple[_Node, Place | None]:
        node, key = self._root, None
        for step in route:
            if step not in node.children:
                break
            node, key = node.children[step], node.keys.get(step)
        return node, key


def _renamed(node: _Node, route: Route, rename: Callable[[Route, Key], Key]) -> _Node:
    if not node.children:
        return node
    children: dict[Key, _Node] = {}
    keys: dict[Key, Place] = {}
    values: dict[Key, Any] = {}
    for old, child in node.children.items():
        if (new := rename(route, old)) in keys:
            raise messages.error("duplicate-key", node.keys[old], key=old, line=keys[new].line)
        children[new] = _renamed(child, (*route, new), rename)
        # The parent's data has a scalar as `parse_document` tidied it.
        values[new] = children[new].data if child.children else node.data[old]
        if old in node.keys:
            keys[new] = node.keys[old]
    data = values if isinstance(node.data, dict) else list(values.values())
    return replace(node, data=data, children=children, keys=keys)


def read_document(path: Path) -> Document:
    """Read a YAML file of format 1."""
    return parse_document(read_text(path, MOST_BYTES), path)


def made_document(data: dict[str, Any], path: Path) -> Document:
    """A document that is written nowhere. All its faults lie at `path`."""
    return Document(path, (), _Node(data, Place(path), 1, {}, {}))


@lru_cache(maxsize=32)  # A rulebook reads its examples for each diagram and language.
def parse_document(text: str, path: Path) -> Document:
    """Read YAML that is, or will be, saved at `path`."""
    lines = straighten(text.split("\n"))
    refuse_lost_drawing(lines, path)
    with blaming_tabs(text.split("\n"), path):
        document = Document(path, tuple(lines), _Reader(lines, path).read())
    if not document.data.keys().isdisjoint(HEADING.translations):
        document = document.translated(HEADING, lambda route: () if route else _HEADING_KEYS)
    if "format" not in document.data:
        raise messages.error("bad-format.missing", Place(path, 1, 1, excerpt=lines[0]))
    if str(found := document.data["format"]).removesuffix(".0") != str(FORMAT):
        raise messages.error("bad-format", document.place("format"), found=found, known=FORMAT)
    document.data["format"] = FORMAT  # However it was spelt.
    if isinstance(document.data.get("kind"), str):
        document.data["kind"] = document.kind
    return document


class _Reader:
    """Builds nodes from the parser's events, so that limits hold before anything is expanded."""

    def __init__(self, lines: list[str], path: Path) -> None:
        self.lines = lines
        self.path = path
        self.anchors: dict[str, _Node] = {}
        self.events: Iterator[Any] = YAML(typ="safe", pure=True).parse("\n".join(lines))
        self.count = 0

    def read(self) -> _Node:
        try:
            starts = (event for event in self.events if isinstance(event, events.NodeEvent))
            roots = [self._node(event, 0) for event in starts]
        except MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except ReaderError as error:
            line = "\n".join(self.lines).count("\n", 0, error.position) + 1
            raise messages.error("yaml-syntax.character", Place(self.path, line)) from None
        roots = [root for root in roots if root.data is not None]
        if len(roots) > 1:
            raise messages.error("yaml-syntax.documents", roots[1].place)
        if not roots or not isinstance(roots[0].data, dict):
            raise messages.error("bad-format.missing", Place(self.path, 1, 1))
        return roots[0]

    def _syntax_error(self, error: MarkedYAMLError) -> InputError:
        # An unclosed bracket or quote is noticed late; the fault is where it was opened.
        unclosed = re.search("flow|quoted|simple key", error.context or "")
        place = self._place(error.context_mark if unclosed else error.problem_mark)
        line = place.line or 1
        for number, text in list(enumerate(self.lines, 1))[max(line - 2, 0) : line]:
            if colour := _BARE_COLOUR.search(text):
                spot = Place(self.path, number, colour.start(1) + 1, len(colour[1]), text)
                return messages.error("lost-text", spot, text=colour[1])
        if "mapping values" in (error.problem or ""):
            return messages.error("yaml-syntax.colon", place)
        return messages.error("yaml-syntax.unclosed" if unclosed else "yaml-syntax", place)

    def _place(self, start: StreamMark, end: StreamMark | None = None) -> Place:
        line = self.lines[min(start.line, len(self.lines) - 1)]
        stop = end.column if end and end.line == start.line else len(line.rstrip())
        return Place(self.path, start.line + 1, start.column + 1, max(stop - start.column, 1), line)

    def _node(self, event: Any, level: int) -> _Node:
        place = self._place(event.start_mark, event.end_mark)
        is_alias = isinstance(event, events.AliasEvent)
        if is_alias and event.anchor not in self.anchors:
            raise messages.error("yaml-syntax.alias", place, name=event.anchor)
        self.count += self.anchors[event.anchor].nodes if is_alias else 1
        if self.count > MOST_NODES:
            raise messages.error("over-limit.nodes", place, limit=MOST_NODES)
        if level + (self.anchors[event.anchor].levels if is_alias else 0) > MOST_LEVELS:
            raise messages.error("over-limit.levels", place, limit=MOST_LEVELS)
        if is_alias:
            return self.anchors[event.anchor]
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            raise messages.error("yaml-syntax.tag", place)
        if isinstance(event, events.ScalarEvent):
            node = self._scalar(event, place)
        else:
            node = self._collection(event, level)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any, place: Place) -> _Node:
        end = event.end_mark
        if event.style or event.tag:
            return _Node(event.value, place, end.line + (end.column > 0), {}, {})
        if event.value:
            refuse_lost_text(self._place(end))
        return _Node(scalar(event.value), place, end.line + 1, {}, {})

    def _collection(self, start: Any, level: int) -> _Node:
        is_mapping = isinstance(start, events.MappingStartEvent)
        children: dict[Key, _Node] = {}
        keys: dict[Key, Place] = {}
        merged: list[_Node] = []
        before = self.count
        while not isinstance(event := next(self.events), events.CollectionEndEvent):
            if not is_mapping:
                children[len(children)] = self._node(event, level + 1)
                continue
            key, place, value = self._entry(event, level + 1)
            if key in keys:
                raise messages.error("duplicate-key", place, key=key, line=keys[key].line)
            if key == "<<" and isinstance(value.data, dict | list):
                merged += [value] if isinstance(value.data, dict) else value.children.values()
            else:
                children[key], keys[key] = value, place
        for other in merged:
            children, keys = {**other.children, **children}, {**other.keys, **keys}
        values = {key: child.data for key, child in children.items()}
        return _Node(
            data=values if is_mapping else list(values.values()),
            place=self._place(start.start_mark, event.end_mark),
            last_line=event.end_mark.line + 1,
            children=children,
            keys=keys,
            nodes=self.count - before + 1,
            levels=1 + max((child.levels for child in children.values()), default=0),
        )

    def _entry(self, key: Any, level: int) -> tuple[str, Place, _Node]:
        place = self._place(key.start_mark, key.end_mark)
        if not isinstance(key, events.ScalarEvent):
            raise messages.error("yaml-syntax.braces", place)
        value = self._node(next(self.events), level)
        if value.data is None:
            refuse_lost_text(self._place(key.end_mark))
            value = _Node(None, place, key.end_mark.line + 1, {}, {})
        return key.value, place, value

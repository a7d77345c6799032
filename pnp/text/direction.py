"""Which way text runs, by Unicode's bidirectional algorithm."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, TypeVar

from bidi import algorithm, get_base_level

Thing = TypeVar("Thing")

_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")
_MAY_TURN = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# The library's steps know no isolates or separators, so embeddings and spaces stand in for them.
_STAND_INS = {"LRI": "LRE", "RLI": "RLE", "FSI": "LRE", "PDI": "PDF", "B": "WS", "S": "WS", "": "L"}
_CLOSERS = dict(zip("([{", ")]}", strict=True))
_STRONG = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def is_rtl_language(lang: str) -> bool:
    return lang.partition("-")[0] in _LANGUAGES


def starts_rtl(text: str) -> bool:
    """By its first letter."""
    return bool(_MAY_TURN.search(text)) and get_base_level(text) == 1


def levels_of(text: str, is_rtl: bool) -> list[int] | None:
    """Each character's level, where odd runs from the right. None if all are 0."""
    if not is_rtl and (text.isascii() or not _MAY_TURN.search(text)):
        return None
    return [level for part in text.splitlines(True) for level in _levels(part, is_rtl)]


def _levels(text: str, is_rtl: bool) -> list[int]:
    """Those of one paragraph."""
    storage = algorithm.get_empty_storage() | {"base_level": +is_rtl, "base_dir": "LR"[is_rtl]}
    algorithm.get_embedding_levels(text, storage)
    characters = list(storage["chars"])
    for each in characters:
        each["type"] = each["orig"] = _STAND_INS.get(each["type"], each["type"])
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    _pair_brackets(storage["chars"])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    levels = [+is_rtl]
    for each in characters:  # A joiner has no level of its own, and stays with its letter.
        levels.append(levels[-1] if each["orig"] in algorithm.X9_REMOVED else each["level"])
    return levels[1:]


def _pair_brackets(characters: list[dict[str, Any]]) -> None:
    """Unicode's rule N0, which those steps lack: two brackets that pair go the same way."""
    pairs, opened = [], list[tuple[int, str]]()
    for index, each in enumerate(characters):
        if each["ch"] in _CLOSERS:
            opened.append((index, _CLOSERS[each["ch"]]))
        while any(closer == each["ch"] for _, closer in opened[-63:]):
            start, closer = opened.pop()
            if closer == each["ch"]:
                pairs.append((start, index))
                break
    for start, end in sorted(pairs):
        around = "LR"[characters[start]["level"] % 2]
        inside = {_STRONG.get(each["type"]) for each in characters[start:end]} - {None}
        earlier = (_STRONG.get(characters[n]["type"]) for n in reversed(range(start)))
        if inside:
            way = around if around in inside else next(filter(None, earlier), around)
            characters[start]["type"] = characters[end]["type"] = way


def left_to_right(things: Sequence[Thing], level_of: Callable[[Thing], int]) -> list[Thing]:
    """A line's things in the order in which they are seen."""
    order = list(things)
    for level in range(max(map(level_of, order), default=0), 0, -1):
        groups = groupby(order, lambda thing: level_of(thing) >= level)  # noqa: B023
        order = [thing for turns, group in groups for thing in list(group)[:: -1 if turns else 1]]
    return order

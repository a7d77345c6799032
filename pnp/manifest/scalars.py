"""What an unquoted value means: a number only where it would print back as it was typed."""

from __future__ import annotations

import re

Scalar = str | int | float | bool | None

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,14})[.,][0-9]{1,15}")
_WORDS: dict[str, bool | None] = {"true": True, "false": False, "null": None, "~": None, "": None}


class Typed(float):
    """A decimal that counts as a number and prints as it was typed, such as 2.50 or 2,5."""

    text: str

    def __new__(cls, text: str) -> Typed:
        typed = super().__new__(cls, text.replace(",", "."))
        typed.text = text
        return typed

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[type[Typed], tuple[str]]:
        return Typed, (self.text,)


def number_or_text(text: str) -> str | int | float:
    """`12` and `2.50` are numbers; `007`, `+1`, `1e3` and `no` stay text."""
    if _WHOLE.fullmatch(text):
        return int(text)
    return Typed(text) if _DECIMAL.fullmatch(text) else text


def scalar(text: str) -> Scalar:
    """An unquoted YAML value."""
    return _WORDS[text.lower()] if text.lower() in _WORDS else number_or_text(text)

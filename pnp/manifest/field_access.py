"""Jinja that reads a designer's fields, and computes with the numbers that cells hold."""

from collections.abc import Callable, MutableMapping
from functools import wraps
from typing import Any

from jinja2.runtime import Context

from pnp.manifest.metering import MeteredEnvironment
from pnp.manifest.records import Lazy, NamedFields, TemplateFields
from pnp.manifest.scalars import THOUSANDS_OR_NOT, Numeral, Whole
from pnp.manifest.template_errors import TextRead, Unknown

_NUMBER_FILTERS = ("abs", "float", "int", "round")


class _Context(Context):
    def resolve_or_missing(self, key: str) -> Any:
        value = super().resolve_or_missing(key)
        return value.make() if type(value) is Lazy else value


class FieldEnvironment(MeteredEnvironment):
    context_class = _Context
    intercepted_unops = frozenset(["-", "+"])

    def __init__(self, **settings: Any) -> None:
        super().__init__(undefined=Unknown, **settings)
        self.texts_read: list[TextRead] = []
        self.tests["number"] = lambda value: isinstance(_bare(value), int | float)
        self.filters |= {name: _on_numbers(self.filters[name]) for name in _NUMBER_FILTERS}

    def restart(self) -> None:
        super().restart()
        self.texts_read = []

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        return {**self.globals, **(d or {})}  # Jinja's own ChainMap is slow to copy at each render.

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A field called `items` or `copy` must win over the dictionary's method.
        if isinstance(obj, TemplateFields):
            try:
                return self._noted(obj, attribute, obj[attribute])
            except KeyError:
                if attribute not in ("get", "items"):
                    return self.undefined(obj=obj, name=attribute)
        return super().getattr(obj, attribute)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator != "+" or not any(map(_is_words, (left, right))):
            is_formatting = operator == "%" and _is_words(left)
            left, right = _bare(left), right if is_formatting else _bare(right)
        for text in (left, right) if operator in "*+" and not _are_words(left, right) else ():
            if isinstance(text, str) and THOUSANDS_OR_NOT.fullmatch(text):
                raise TypeError(f"str {text!r} is no number")
        return super().call_binop(context, operator, left, right)

    def call_unop(self, context: Context, operator: str, arg: Any) -> Any:
        return super().call_unop(context, operator, _bare(arg))

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, TemplateFields) and not isinstance(argument, str):
            argument = str(argument)
        # A cell of 2 finds the key '2', and the other way round.
        if isinstance(argument, Whole | Numeral) and isinstance(obj, dict) and argument not in obj:
            argument = str(argument) if isinstance(argument, Whole) else argument.number
        return self._noted(obj, argument, super().getitem(obj, argument))

    def _noted(self, owner: object, name: object, value: Any) -> Any:
        if isinstance(owner, TemplateFields):
            if owner.watcher:
                owner.watcher(owner.label, str(name), value)
            if _is_words(value):
                self.texts_read.append(TextRead(owner.label, str(name), value))
        return value


def _on_numbers(function: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(function)(lambda *args, **kwargs: function(*map(_bare, args), **kwargs))


def _bare(value: Any) -> Any:
    value = value.identity if isinstance(value, NamedFields) else value
    return value.number if isinstance(value, Numeral) else value


def _is_words(value: object) -> bool:
    return isinstance(value, str) and not isinstance(value, Numeral)


def _are_words(left: object, right: object) -> bool:
    """Whether either is a text that nobody could mean as a number."""
    return any(isinstance(x, str) and not THOUSANDS_OR_NOT.fullmatch(x) for x in (left, right))

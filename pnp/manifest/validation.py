"""Checking a document against a pydantic model, with a finding for each fault."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, WithJsonSchema
from pydantic_core import ErrorDetails, PydanticCustomError

from pnp.core.diagnostics import Diagnostic, InputError, nearest
from pnp.manifest import messages
from pnp.manifest.document import Document, Key, Route
from pnp.manifest.vocabulary import in_every_language

_EXPECTED = {
    "bool": "boolean",
    "dict": "mapping",
    "float": "number",
    "int": "whole",
    "list": "list",
    "model": "mapping",
    "string": "text",
    "tuple": "list",
}
_BOUNDS = {"greater_than_equal": "ge", "greater_than": "gt", "less_than_equal": "le"}


class Entry(BaseModel):
    """The base of every model of a file: a key that it doesn't know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    misplaced: ClassVar[Mapping[str, str]] = {}
    """Keys that get written here by mistake, and where each belongs."""


def _as_typed(value: object) -> object:
    return str(value) if isinstance(value, int | float) else value


def _wordings(value: object) -> object:
    wordings = value.values() if isinstance(value, dict) else [value]
    if not wordings or not all(isinstance(wording, str | int | float) for wording in wordings):
        raise PydanticCustomError("string_type", "not a text")
    if isinstance(value, dict):
        return {lang: str(wording) for lang, wording in value.items()}
    return str(value)


def lowered(value: object) -> object:
    """A validator for keywords, which may be typed in any case."""
    return value.strip().lower() if isinstance(value, str) else value


Word = Annotated[str, BeforeValidator(_as_typed), WithJsonSchema({"type": ["string", "number"]})]
"""A string, even where YAML saw a number."""

Wordings = Annotated[Word | dict[str, Word], BeforeValidator(_wordings)]
"""One string, or one for each language; `Text.of` takes either."""

Model = TypeVar("Model", bound=BaseModel)


def validate(document: Document, model: type[Model], *route: Key) -> Model:
    """The part of the document at `route` as a `model`, or an InputError with all its faults."""
    data: Any = document.data
    for step in route:
        data = data[step]
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors()
    found: dict[Route, Diagnostic] = {}
    meant: set[Route] = set()
    for fault in faults:
        if fault["type"] == "extra_forbidden":
            *parent, key = fault["loc"]
            known = _known_keys(model, parent)
            words = in_every_language(known, document.vocabularies)
            words |= {document.spelt(name): name for name in known}
            meant.add((*parent, words.get(nearest(str(key), words) or "", "")))
            place = document.key_place(*route, *fault["loc"])
            home = None if parent else getattr(model, "misplaced", {}).get(key)
            hint = (
                messages.text(f"belongs-in-{home}", key=key)
                if home
                else document.suggestion(str(key), known)
            )
            found[fault["loc"]] = messages.finding("unknown-key", place, key=key, suggestion=hint)
    for fault in faults:
        # A misspelt key is one mistake, not an unknown key and a missing one.
        if fault["loc"] not in found and not (fault["type"] == "missing" and fault["loc"] in meant):
            inner = _existing(data, fault)
            found.setdefault(inner, _finding(document, (*route, *inner), fault))
    raise InputError(*sorted(found.values(), key=_line))


def _line(found: Diagnostic) -> int:
    return (found.place and found.place.line) or 0


def _existing(data: Any, fault: ErrorDetails) -> Route:
    """A fault's route, without the names that pydantic adds for the members of a union."""
    route: list[Key] = []
    for step in fault["loc"]:
        steps = range(len(data)) if isinstance(data, list) else data
        if isinstance(data, dict | list) and step in steps:
            data = data[step]  # type: ignore[index]
            route.append(step)
    return (*route, fault["loc"][-1]) if fault["type"] == "missing" else tuple(route)


def _finding(document: Document, route: Route, fault: ErrorDetails) -> Diagnostic:
    kind, context = fault["type"], fault.get("ctx", {})
    place = document.place(*route)
    key = next((step for step in reversed(route) if isinstance(step, str)), "")
    if kind == "missing":
        return messages.finding("missing-key", place, key=key)
    if kind == "literal_error":
        known = re.findall(r"'([^']*)'", context["expected"]) or [context["expected"]]
        hint = document.suggestion(str(fault["input"]), known)
        value = fault["input"]
        return messages.finding("unknown-value", place, key=key, value=value, suggestion=hint)
    if bound := _BOUNDS.get(kind):
        return messages.finding(f"bad-value.{bound}", place, key=key, bound=context[bound])
    if fault["input"] is None or kind == "too_short":
        is_lost = re.search(rf"{re.escape(key)}:\s+#", place.excerpt or "")
        return messages.finding(f"bad-value.{'comment' if is_lost else 'empty'}", place, key=key)
    expected = _EXPECTED.get(kind.partition("_")[0])
    return messages.finding(f"bad-value.{expected}" if expected else "bad-value", place, key=key)


def _known_keys(model: type[BaseModel], route: list[Key]) -> list[str]:
    for step in route:
        if field := model.model_fields.get(str(step)):
            model = next(_models_in(field.annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)

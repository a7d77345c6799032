"""The keys of house and setup files, and reading what is sound in a faulty one."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, ValidationError

from pnp.diagnostics import Diagnostic, InputError, nearest
from pnp.manifest.document import Document
from pnp.manifest.validation import Entry, Word, Wordings, lowered, validate


def words(text: str) -> list[str]:
    """The items of a list typed without its brackets."""
    return re.findall(r"[^\s,;\[\]]+", text)


def _listed(value: object) -> object:
    return words(value) if isinstance(value, str) else [] if value is None else value


def _mapped(value: object) -> object:
    return {} if value is None else value


Cells = Annotated[list[Word], BeforeValidator(_listed)]
Facing = Annotated[Literal["forward", "backward"], BeforeValidator(lowered)]
Facings = Annotated[Literal["forward", "backward", "both"], BeforeValidator(lowered)]


class PatrolEntry(Entry):
    """A route for sentinels: either a `loop` or a `line`."""

    loop: Cells | None = Field(None, description="Waypoints; the last leads back to the first.")
    line: Cells | None = Field(None, description="Waypoints; sentinels turn round at each end.")
    starts: Annotated[dict[str, Facings], BeforeValidator(_mapped)] = Field(
        {}, description="The start slots, and the way that a sentinel may face on each."
    )


class HouseFile(Entry):
    """A house for Ladro contro Ladro."""

    format: int
    kind: Annotated[Literal["house"], BeforeValidator(lowered)]
    game: Word
    name: Wordings | None = Field(None, description="The title; by default the file's name.")
    map: str = Field(
        description="Rows of . floor, # wall, - outside, + door, $ loot, 1 to 9 entry, X exit."
    )
    exits: Cells = Field([], description="The entries that are exits too.")
    patrols: Annotated[dict[str, PatrolEntry], BeforeValidator(_mapped)] = Field(
        {}, description="The sentinels' routes, by name."
    )
    rooms: Annotated[dict[str, Wordings], BeforeValidator(_mapped)] = Field(
        {}, description="Names to print on the plan, each at a cell."
    )


class SetupFile(Entry):
    """One house of Ladro contro Ladro, ready to play. What is left out is not checked."""

    format: int
    kind: Annotated[Literal["setup"], BeforeValidator(lowered)]
    game: Word
    house: Word | None = Field(None, description="A file, or the name of one of the game's houses.")
    loot: dict[str, Word] | Cells | None = Field(
        None, description="The worth, or `trap`, on each loot cell; or just a list of them."
    )
    closed_locks: Cells | None = Field(None, description="The loot cells with a closed lock.")
    locked_doors: Cells | None = Field(None, description="The doors that are locked.")
    sentinels: dict[str, Facing] | None = Field(
        None, description="The start slots in use, and the way that each sentinel faces."
    )
    thief: Word | None = Field(None, description="The entry that the other player comes in by.")


File = TypeVar("File", HouseFile, SetupFile)


def salvage(document: Document, model: type[File]) -> tuple[File, list[Diagnostic], set[str]]:
    """The file without its faulty parts, their findings, and the keys that weren't read whole.

    This lets one run report a misspelt key together with a hole in the wall.
    """
    try:
        return validate(document, model), [], set()
    except InputError as error:
        findings = list(error.diagnostics)
    kind = "house" if model is HouseFile else "setup"
    bare = {"format": 1, "kind": kind, "game": ""} | ({"map": ""} if model is HouseFile else {})

    def is_sound(key: str, value: object) -> bool:
        try:
            model.model_validate(bare | {key: value})
        except ValidationError:
            return False
        return True

    sound: dict[str, Any] = {}
    unread = set()
    for key, value in document.data.items():
        if is_sound(key, value):
            sound[key] = value
            continue
        unread.add(nearest(key, model.model_fields) or key)
        if key == "patrols" and isinstance(value, dict) and model is HouseFile:
            sound[key] = {name: one for name, one in value.items() if is_sound(key, {name: one})}
    return model.model_validate(bare | sound), findings, unread

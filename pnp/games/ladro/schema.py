"""The keys of house and setup files, and reading what is sound in a faulty one."""

import re
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BeforeValidator, Discriminator, Field, Tag, ValidationError

from pnp.core.diagnostics import Diagnostic, InputError
from pnp.games.ladro import vocabulary
from pnp.manifest.document import Document, Key
from pnp.manifest.schema import VariantName
from pnp.manifest.validation import Entry, Word, Wordings, lowered, validate


def _listed(value: object) -> object:
    if isinstance(value, str | int | float):
        # A list may be typed without its brackets.
        return re.findall(r"[^\s,;\[\]]+", str(value))
    return [] if value is None else value


def _mapped(value: object) -> object:
    if not isinstance(value, dict):
        return {} if value is None else value
    # Without a space after its colon, YAML reads `{F6:both}` as one key that has no value.
    return dict(
        key.split(":", 1) if part is None and ":" in key else (key, part)
        for key, part in value.items()
    )


def _form(value: object) -> str:
    return "by cell" if isinstance(value, dict) else "as a list"


Cells = Annotated[list[Word], BeforeValidator(_listed)]
Facing = Annotated[Literal["forward", "backward"], BeforeValidator(vocabulary.keyword)]
_Ways = Literal["forward", "backward", "both"]
Facings = Annotated[_Ways, BeforeValidator(vocabulary.keyword)]
Tokens = Annotated[
    Annotated[dict[str, Word], BeforeValidator(_mapped), Tag("by cell")]
    | Annotated[Cells, Tag("as a list")],
    Discriminator(_form),
]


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


class SetupEntry(Entry):
    """One house, ready to play. A key that is left out is not checked."""

    house: Word = Field("", description="A file, or the name of one of the game's houses.")
    loot: Tokens = Field([], description="The worth, or `trap`, on each loot cell; or a list.")
    closed_locks: Cells = Field([], description="The loot cells with a closed lock.")
    locked_doors: Cells = Field([], description="The doors that are locked.")
    sentinels: Annotated[dict[str, Facing], BeforeValidator(_mapped)] = Field(
        {}, description="The start slots in use, and the way that each sentinel faces."
    )
    thief: Word = Field("", description="The entry that the other player comes in by.")


class LadroSetupFile(SetupEntry):
    """A setup for Ladro contro Ladro. A key that is left out is not checked."""

    format: int
    kind: Annotated[Literal["setup"], BeforeValidator(lowered)]
    game: Word
    variant: VariantName = None


Model = TypeVar("Model", bound=Entry)

_STAND_INS: dict[type[Entry], dict[str, object]] = {
    HouseFile: {"format": 1, "kind": "house", "game": "", "map": ""},
    LadroSetupFile: {"format": 1, "kind": "setup", "game": ""},
}


def salvage(
    document: Document, model: type[Model], *route: Key
) -> tuple[Model, list[Diagnostic], set[str]]:
    """What is at `route` without its faulty parts, their findings, and the keys not read whole.

    This lets one run report a misspelt key together with a hole in the wall.
    """
    try:
        return validate(document, model, *route), [], set()
    except InputError as error:
        findings = list(error.diagnostics)
    required = _STAND_INS.get(model, {})

    def is_sound(key: str, value: object) -> bool:
        try:
            model.model_validate(required | {key: value})
        except ValidationError:
            return False
        return True

    data: Any = document.data
    for step in route:
        data = data[step]
    sound: dict[str, object] = {}
    unread: set[str] = set()
    for key, value in data.items() if isinstance(data, dict) else ():
        if is_sound(key, value):
            sound[key] = value
        elif key in model.model_fields:
            unread.add(key)
            if key == "patrols" and isinstance(value, dict):
                patrols = {name: _sound_starts(one) for name, one in value.items()}
                sound[key] = {
                    name: one for name, one in patrols.items() if is_sound(key, {name: one})
                }
        else:
            # A misspelt or badly indented key may hold anything that seems to be missing.
            unread.update(name for name in model.model_fields if not data.get(name))
    return model.model_validate(required | sound), findings, unread


def written_starts(patrol: object) -> dict[str, object]:
    """The start slots of a patrol that hasn't been validated."""
    starts = _mapped(patrol.get("starts")) if isinstance(patrol, dict) else None
    return starts if isinstance(starts, dict) else {}


def _sound_starts(patrol: object) -> object:
    """A patrol less the slots whose way can't be read, since its route is still worth drawing."""
    if not isinstance(patrol, dict) or not (starts := written_starts(patrol)):
        return patrol
    sound = {at: way for at, way in starts.items() if vocabulary.keyword(way) in get_args(_Ways)}
    return patrol | {"starts": sound}

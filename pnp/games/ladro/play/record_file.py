"""The keys of a record file."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt

from pnp.games.ladro import vocabulary
from pnp.games.ladro.schema import SetupEntry
from pnp.manifest.schema import VariantName
from pnp.manifest.validation import Entry, Word

_Count = NonNegativeInt | None
Lowered = BeforeValidator(vocabulary.keyword)


class ThiefEntry(Entry):
    """How things stand for one thief, in the house that he burgles."""

    at: Word | None = Field(default=None, description="A cell, or `outside`.")
    ap: _Count = Field(None, description="The action points that he has left.")
    handed: _Count = Field(None, description="AP that the owner has yet to use.")
    carried: _Count = None
    safe: _Count = None
    lost: _Count = Field(None, description="The loot that has left the game.")
    dropped: dict[str, NonNegativeInt] | None = Field(
        default=None, description="Face-up loot, by cell."
    )
    alarm: Annotated[bool, Lowered] | None = None
    fight: Annotated[Literal["caught", "dropped", "escaped", "none"], Lowered] | None = Field(
        default=None, description="The result of his last fight."
    )
    sentinels: dict[str, Word] = Field(
        default={}, description="By letter: `a: F6`, or `a: F6 alarmed`."
    )


class LadroExpectEntry(Entry):
    winner: Word | None = Field(default=None, description="A player, `draw`, or `none` so far.")
    ending: Annotated[Literal["loot", "both", "dawn", "none"], Lowered] | None = None
    round: _Count = None
    thieves: dict[str, ThiefEntry] = Field(default={}, description="By player.")


class LadroRecordFile(Entry):
    """A game of Ladro contro Ladro, or the start of one."""

    format: int
    kind: Annotated[Literal["record"], Lowered]
    game: Word
    variant: VariantName = None
    values: dict[str, int | str] = Field(
        default={}, description="Numbers and rulings that differ from the manifest's."
    )
    setups: dict[str, SetupEntry] = Field(
        min_length=1, description="The house that each player guards. An example may have one."
    )
    turns: list[dict[str, Word | list[Word]]] = Field(
        description="The thief's player, and the moves of both: `cat: walk B2, stop, patrol a b c`."
    )
    expect: LadroExpectEntry = LadroExpectEntry()

"""The entries under `folded`: boxes, standees, dice and screens."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from pnp.core.diagnostics import Findings
from pnp.core.language import Text
from pnp.manifest import measures, messages
from pnp.manifest.entry_reader import EntryReader
from pnp.manifest.fields import FieldReader
from pnp.manifest.game import Game, Item, Player, Reference
from pnp.manifest.limits import MOST_BLEED
from pnp.manifest.schema import ItemEntry, Words
from pnp.manifest.validation import Entry, Word, Wordings, lowered, validate

Kind = Literal["tuck-box", "two-part-box", "standee", "die", "screen"]

_THICKEST = 50


class FoldedEntry(Entry):
    kind: Annotated[Kind, BeforeValidator(lowered)]
    name: Wordings | None = Field(None, description="What sheets call it")
    size: Word | None = Field(None, description="A box's contents, a standee's face, a die's edge")
    holds: Words = Field([], description="The components and folded pieces that a box takes")
    thickness: Word | None = Field(None, description="Of one piece that it holds, such as 0.3 mm")
    bleed: Word = Field("2 mm", description="How far the picture runs on past the cut")
    art: Word | None = Field(None, description="The template or image of every panel")
    panels: dict[str, Word] = Field({}, description="Templates or images for single panels")
    per_player: bool = Field(False, description="Print one set for each of the players")
    count: Word | None = Field(None, description="How many are printed; may refer to values")
    items: list[ItemEntry] | None = Field(None, min_length=1, description="Several designs")


@dataclass(frozen=True)
class Design:
    """One entry, with its lengths in millimetres. What they mean depends on its kind."""

    id: str
    kind: Kind
    name: Text
    sides: tuple[float, ...]
    """Empty where no size is given."""
    holds: tuple[str, ...]
    thickness: float | None
    bleed: float
    art: Reference | None
    panels: Mapping[str, Reference]
    players: tuple[Player, ...]
    items: tuple[Item, ...]

    @property
    def total(self) -> int:
        return sum(item.count for item in self.items) * max(len(self.players), 1)


def folded_names(game: Game) -> list[str]:
    """The names of `--only` that select folded pieces."""
    names = game.document.data.get("folded")
    return ["folded", *names] if names else []


def read_folded(game: Game, findings: Findings) -> dict[str, Design]:
    """The sound entries. The faults of the others go to `findings`."""
    fields = FieldReader(game.document, game.languages)
    designs: dict[str, Design] = {}
    for name in game.document.data.get("folded") or {}:
        with (own := Findings()).collect():
            designs[name] = _DesignReader(game, name, fields, own).read()
        findings.add(*own)
    findings.add(*fields.gaps())
    return designs


class _DesignReader(EntryReader):
    section = "folded"

    def read(self) -> Design:
        entry = validate(self.game.document, FoldedEntry, "folded", self.name)
        sides: tuple[float, ...] = ()
        with self.findings.collect(self.place("size")):
            sides = () if entry.size is None else measures.sides(entry.size, self.game.values)
        thickness = self.length("thickness", entry.thickness, _THICKEST)
        bleed = self.length("bleed", entry.bleed, MOST_BLEED)
        if entry.per_player and not self.game.players:
            place = self.place("per_player")
            self.findings.add(messages.finding("missing-key", place, key="players"))
        listed = entry.items or [ItemEntry.model_validate({"id": self.name})]
        items = tuple(self.listed(listed, entry.count))
        self.findings.raise_errors()
        return Design(
            id=self.name,
            kind=entry.kind,
            name=self.title(entry.name),
            sides=sides,
            holds=tuple(entry.holds),
            thickness=thickness,
            bleed=bleed or 0.0,
            art=self.reference(entry.art, "art"),
            panels={
                panel: Reference(file, self.place("panels", panel))
                for panel, file in entry.panels.items()
            },
            players=self.game.players if entry.per_player else (),
            items=items,
        )

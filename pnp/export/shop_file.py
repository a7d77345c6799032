"""What a print shop asks for, read from one of pnp's files or from the user's own."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from pnp.core.diagnostics import Findings, located, suggestion
from pnp.core.language import Text
from pnp.core.units import Size
from pnp.export import messages
from pnp.manifest.document import read_document
from pnp.manifest.limits import MOST_BLEED
from pnp.manifest.measures import length, sides
from pnp.manifest.validation import Entry, Word, Wordings, lowered, validate

GENERIC = "generic"

Order = Literal["front-back", "back-front", "separate"]
Standard = Literal["pdf/x-1a", "pdf/x-4"]

_BUNDLED = Path(__file__).with_name("shops")
_ANY_CASE = BeforeValidator(lowered)
_MOST_SAFE_ZONE = 50


class SizeEntry(Entry):
    name: Word
    size: Word
    shape: Annotated[Literal["rect", "circle", "hex", "flat-hex"], _ANY_CASE] = "rect"


class ShopEntry(Entry):
    format: Word
    name: Wordings
    source: Word = ""
    date: Word = ""
    bleed: Word
    safe_zone: Word = "0"
    files: Annotated[Literal["pdf", "png"], _ANY_CASE] = "pdf"
    order: Annotated[Order, _ANY_CASE] = "front-back"
    colour: Annotated[Literal["rgb", "cmyk", "either"], _ANY_CASE] = "rgb"
    standard: Annotated[Standard, _ANY_CASE] = "pdf/x-4"
    ink_limit: int = Field(300, ge=150, le=400)
    profile: Wordings | None = None
    die_line: bool = False
    sizes: list[SizeEntry] = Field([], max_length=500)


class SoldSize(NamedTuple):
    name: str
    shape: str
    size: Size
    """Which way up a hex lies follows from this."""


@dataclass(frozen=True)
class Shop:
    id: str
    name: Text
    bleed: float
    safe_zone: float
    files: Literal["pdf", "png"]
    order: Order
    colour: Literal["rgb", "cmyk", "either"]
    standard: Standard
    ink_limit: int
    """In per cent, of the four inks together."""
    profile: Text
    """Where to get its ICC profile."""
    has_die_line: bool
    sizes: tuple[SoldSize, ...]
    """With none, it prints any size."""


def read_shop(name: str) -> Shop:
    """A bundled shop by its name, or any by its YAML file."""
    bundled = {path.stem: path for path in sorted(_BUNDLED.glob("*.yaml"))}
    path = bundled.get(name.casefold(), Path(name))
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise messages.error("unknown-shop", name=name, suggestion=suggestion(name, bundled))
    document, findings = read_document(path), Findings()
    entry = validate(document, ShopEntry)
    if entry.files == "png" and entry.colour != "rgb":
        raise messages.error("cmyk-png", document.place("colour"))
    with located(document.place("bleed")):
        bleed = length(entry.bleed, {}, MOST_BLEED)
    with located(document.place("safe_zone")):
        safe_zone = length(entry.safe_zone, {}, _MOST_SAFE_ZONE)
    sizes = []
    for index, sold in enumerate(entry.sizes):
        with findings.collect(document.place("sizes", index, "size")):
            sizes.append(_sold_size(sold))
    findings.raise_errors()
    return Shop(
        path.stem,
        Text.of(entry.name),
        bleed,
        safe_zone,
        entry.files,
        entry.order,
        entry.colour,
        entry.standard,
        entry.ink_limit,
        Text.of(entry.profile) if entry.profile else messages.text("ask-for-profile"),
        entry.die_line,
        tuple(sizes),
    )


def _sold_size(entry: SizeEntry) -> SoldSize:
    lengths = sides(entry.size, {})
    if len(lengths) > 2 or (len(lengths) == 1 and "hex" in entry.shape):
        raise messages.error("bad-shop-size", text=entry.size)
    return SoldSize(entry.name, entry.shape.removeprefix("flat-"), Size(lengths[0], lengths[-1]))

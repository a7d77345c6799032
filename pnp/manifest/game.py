"""A game as the later stages see it: checked, frozen, and in millimetres."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from pnp.core.diagnostics import Place, Severity
from pnp.core.language import Text
from pnp.core.shapes import Outline
from pnp.manifest import messages
from pnp.manifest.document import Document, Key, Route
from pnp.manifest.field_names import field_key, is_illustration, is_name
from pnp.manifest.folder import Folder
from pnp.manifest.records import NamedFields
from pnp.manifest.scalars import Scalar, computable
from pnp.sources.pdf.cutting import Cutout
from pnp.sources.picture_names import is_picture

Value: TypeAlias = "Scalar | Text | tuple[Value, ...] | Mapping[str, Value]"
Fields: TypeAlias = Mapping[str, Value]


SAFE_ZONE = 2.0


class Choice(dict[str, Value]):
    """A value of `combine` that has fields of its own."""

    def __init__(self, id_: str, fields: Fields) -> None:
        super().__init__(fields)
        self.id = id_


@dataclass(frozen=True)
class Check:
    """A rule that the manifest states. Its expressions are still as they were typed."""

    route: Route
    that: str
    unique: str
    each: tuple[str, ...]
    where: str
    say: Text | None
    severity: Severity

    @property
    def is_for_setups(self) -> bool:
        return self.route[0] == "setup_checks"


@dataclass(frozen=True)
class Keyword:
    """Words that have a style of their own in card text."""

    words: tuple[Text, ...]
    is_bold: bool
    is_italic: bool
    is_uppercase: bool
    colour: str | None
    font: str | None


@dataclass(frozen=True)
class RichStyle:
    """How the `rich` filter sets card text. Lengths are in ems."""

    is_declared: bool = False
    """Only then does it look for paragraphs and bullets."""
    paragraph_spacing: float = 0
    bullet: str = "•"
    icon_size: float = 1
    icon_folder: str = "art"
    icons: Mapping[str, str] = field(default_factory=dict)
    keywords: tuple[Keyword, ...] = ()


@dataclass(frozen=True)
class Reference:
    """The name of a file in the game's folder, and where it was written."""

    name: str
    place: Place
    is_finished: bool = False
    """It is one of a component's `images`: even an SVG is then turned to suit the piece."""
    cutout: Cutout | None = None
    """What is shown of it, if it is a PDF."""


@dataclass(frozen=True)
class Player:
    id: str
    fields: Fields


@dataclass(frozen=True)
class Variant:
    """Another way to play: the values and texts that it changes."""

    id: str
    name: Text
    about: Text
    values: Fields
    texts: Fields


@dataclass(frozen=True)
class Item:
    """One entry of a component. In a `per_player` component, each player gets `count` of it."""

    id: str
    count: int
    fields: Fields
    front: Reference | None
    """None for the plain face."""
    back: Reference | None
    place: Place
    count_place: Place

    @property
    def illustration(self) -> str:
        """The picture that its plain face shows, from a field such as `image`; else blank."""
        named = (str(value) for key, value in self.fields.items() if is_illustration(key))
        return "" if self.front else next(filter(is_picture, named), "")


@dataclass(frozen=True)
class Component:
    """Pieces of one shape and size."""

    id: str
    name: Text
    outline: Outline
    bleed: float
    items: tuple[Item, ...]
    place: Place
    has_bleed: float | None = None
    """How much of its pictures and templates lies outside the cut, if the manifest says."""
    hidden: bool = False
    cut_line: bool = False
    players: tuple[Player, ...] = ()
    """Who gets a set of these; empty where the pieces are shared."""
    shared_cuts: bool = False
    safe_zone: float = SAFE_ZONE
    """How far text must keep from the cut."""

    @property
    def counts(self) -> dict[str, int]:
        """How many there are of each item, for one player."""
        return {item.id: item.count for item in self.items}

    @cached_property
    def positions(self) -> dict[str, tuple[int, int]]:
        """How many printed items and pieces come before each item; under "", how many in all."""
        positions, items, pieces = {}, 0, 0
        for item in self.items:
            positions[item.id] = items, pieces
            items, pieces = items + bool(item.count), pieces + item.count
        return positions | {"": (items, pieces)}

    @property
    def count(self) -> int:
        """How many pieces are in one set."""
        return sum(item.count for item in self.items)

    @property
    def sets(self) -> int:
        return max(len(self.players), 1)

    @property
    def total(self) -> int:
        """How many pieces are printed."""
        return self.count * self.sets


@dataclass(frozen=True, eq=False)
class Game:
    """One reading of a folder. It is equal only to itself, since the files may change."""

    name: str
    """The folder's name, fit for file names."""
    folder: Folder
    document: Document
    title: Text
    credits: Text
    languages: tuple[str, ...]
    components: Mapping[str, Component]
    rules: str | None = None
    values: Fields = field(default_factory=dict)
    texts: Fields = field(default_factory=dict)
    labels: Mapping[str, Text] = field(default_factory=dict)
    """The game's own wordings for the few words that pnp prints on a page."""
    players: tuple[Player, ...] = ()
    """Those who take part."""
    overridden: frozenset[str] = frozenset()
    """The values that `--set` changed."""
    variants: Mapping[str, Variant] = field(default_factory=dict)
    variant: Variant | None = None
    """The one that `values` and `texts` follow."""
    checks: tuple[Check, ...] = ()
    setup_checks: tuple[Check, ...] = ()
    rich_text: RichStyle = field(default_factory=RichStyle)

    @property
    def stem(self) -> str:
        """How the names of its files begin."""
        return f"{self.name}-{self.variant.id}" if self.variant else self.name

    @property
    def overrides(self) -> dict[str, str]:
        """What `--set` changed, as it could be typed again."""
        changed = {key: value for key, value in self.values.items() if key in self.overridden}
        return {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in changed.items()}

    @property
    def item_files(self) -> set[str]:
        """The names of the files that its items show."""
        items = [item for part in self.components.values() for item in part.items]
        faces = {face.name for item in items for face in (item.front, item.back) if face}
        return faces | {item.illustration for item in items if item.illustration}

    def changes(self, lang: str) -> list[str]:
        """What sets this printing apart from the plain game: its variant, and each `--set`."""
        named = [self.variant.name[lang]] if self.variant else []
        return named + [f"{key}={value}" for key, value in self.overrides.items()]

    def full_title(self, lang: str) -> str:
        """The title with its `changes`, so that a page says which game it belongs to."""
        return " · ".join([self.title[lang], *self.changes(lang)])

    def place(self, *route: Key) -> Place:
        """Where something stands in the manifest: `place("values", "rows")`."""
        return self.document.place(*route)

    def value_place(self, name: str) -> Place | None:
        """Where a value is written, unless it came from `--set`."""
        if name in self.overridden:
            return None
        if self.variant and name in self.variant.values:
            return self.place("variants", self.variant.id, "values", name)
        return self.place("values", name)

    def count_place(self, component: str, item_id: str) -> Place:
        """Where an item's count is written or, if the item is left out, its component."""
        part = self.components[component]
        return next((item.count_place for item in part.items if item.id == item_id), part.place)

    def whole_number(self, name: str, least: int = 0) -> int:
        """The value `name`, which the caller needs to be a whole number of at least `least`."""
        if name not in self.values:
            raise messages.error("missing-key", self.place("values"), key=name)
        value = self.values[name]
        place = self.value_place(name)
        if not isinstance(value, int) or isinstance(value, bool):
            raise messages.error("bad-value.whole", place, key=name)
        if value < least:
            raise messages.error("bad-value.ge", place, key=name, bound=least)
        return value

    def label(self, key: str, default: Text, lang: str) -> str:
        """The game's wording for one of pnp's printed words, else `default`'s."""
        own = self.labels.get(key)
        return own[lang] if own and own.has(lang) else default[lang]


def translated(value: Value, lang: str) -> object:
    """`value` with every text in it replaced by its wording in `lang`, and nothing by a blank."""
    if isinstance(value, Text):
        return computable(value[lang])
    if isinstance(value, tuple):
        return tuple(translated(part, lang) for part in value)
    if isinstance(value, dict):
        fields = {key: translated(part, lang) for key, part in value.items()}
        return NamedFields(value.id, value.id, fields) if isinstance(value, Choice) else fields
    return "" if value is None else computable(value)


def name_of(named: Item | Player, lang: str) -> str:
    """What the manifest calls an item or a player, else its id."""
    names = (value for key, value in named.fields.items() if is_name(key))
    return str(translated(next(names, ""), lang)) or named.id


def field_of(item: Item, name: str) -> Value:
    """A field as a template would find it, such as `hit_points` or `suit.colour`; else None."""
    value: Value = {"id": item.id, "count": item.count, **item.fields}
    for step in [name] if name in item.fields else name.removeprefix("item.").split("."):
        fields = value if isinstance(value, dict) else {}
        spelt = (part for key, part in fields.items() if field_key(key) == field_key(step))
        value = fields[step] if step in fields else next(spelt, None)
    return value

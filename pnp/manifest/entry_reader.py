"""What reading a component and reading a folded design have in common."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pnp.core.diagnostics import Findings, Place
from pnp.core.language import Text
from pnp.manifest import measures, messages
from pnp.manifest.document import Key
from pnp.manifest.fields import FieldReader
from pnp.manifest.game import Game, Item, Reference
from pnp.manifest.schema import ItemEntry
from pnp.manifest.table import COUNT_HEADINGS

_COUNT_SLIPS = (*COUNT_HEADINGS, "cont", "cout", "coun", "counts", "countt")


@dataclass(frozen=True)
class EntryReader:
    """Reads the entry `name` in one section of a game whose other parts are known."""

    section: ClassVar[str]

    game: Game
    name: str
    fields: FieldReader
    findings: Findings

    def place(self, *route: Key) -> Place:
        return self.game.place(self.section, self.name, *route)

    def reference(self, name: str | None, *route: Key) -> Reference | None:
        return Reference(name, self.place(*route)) if name else None

    def length(self, key: str, text: str | None, most: float) -> float | None:
        """None if it is not given, or once the findings say what is wrong with it."""
        with self.findings.collect(self.place(key)):
            return None if text is None else measures.length(text, self.game.values, most)
        return None

    def title(self, given: str | dict[str, str] | None) -> Text:
        """What sheets call the entry."""
        wording = given or self.name.replace("_", " ").capitalize()
        return self.fields.text(wording, self.section, self.name, "name")

    def listed(self, entries: Sequence[ItemEntry], count: str | None = None) -> Iterator[Item]:
        """The entry's `items`. Its own `count`, if given, stands for each item that has none."""
        first: dict[str, Place] = {}
        for index, entry in enumerate(entries):
            route = ("items", index)
            place = self.place(*route, "id")
            if entry.id in first:
                line = first[entry.id].line
                self.findings.add(messages.finding("duplicate-id", place, id=entry.id, line=line))
                continue
            first[entry.id] = place
            how_many, count_place = entry.count, self.place(*route, "count")
            if count is None:
                self._catch_misspelt_count(entry, index)
            elif "count" not in entry.model_fields_set:
                how_many, count_place = count, self.place("count")
            extra, whole_route = entry.model_extra or {}, (self.section, self.name, *route)
            with self.findings.collect(count_place):
                yield Item(
                    id=entry.id,
                    count=measures.count(how_many, self.game.values),
                    fields=self.fields.fields(extra, *whole_route, owner=entry.id),
                    front=self.reference(entry.front, *route, "front"),
                    back=self.reference(entry.back, *route, "back"),
                    place=place,
                    count_place=count_place,
                )

    def _catch_misspelt_count(self, entry: ItemEntry, index: int) -> None:
        """Any key is a valid field, so `cuont: 5` would quietly print one piece."""
        for key, value in (entry.model_extra or {}).items():
            is_slip = sorted(key.lower()) == sorted("count") or key.lower() in _COUNT_SLIPS
            if is_slip and isinstance(value, int) and "count" not in entry.model_fields_set:
                place = self.game.document.key_place(self.section, self.name, "items", index, key)
                self.findings.add(messages.finding("misspelt-count", place, key=key))

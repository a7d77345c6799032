"""One entry under `components`, as a Component."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pnp.diagnostics import Findings, Place, located
from pnp.language import Text
from pnp.manifest import measures, messages
from pnp.manifest.document import Key
from pnp.manifest.fields import FieldReader
from pnp.manifest.game import Component, Game, Item, Reference
from pnp.manifest.schema import ComponentEntry, ItemEntry, TableEntry
from pnp.manifest.table import read_table
from pnp.manifest.table_items import COUNT_HEADINGS, table_items
from pnp.manifest.validation import validate
from pnp.shapes import Outline

MOST_BLEED = 20

_COUNT_SLIPS = (*COUNT_HEADINGS, "cont", "cout", "coun", "counts", "countt")


@dataclass(frozen=True)
class ComponentReader:
    """Reads the component `name` of a game whose other parts are known."""

    game: Game
    name: str
    reader: FieldReader
    findings: Findings

    def read(self) -> Component | None:
        """The component, or None once the findings say why it can't be had."""
        entry = validate(self.game.document, ComponentEntry, "components", self.name)
        outline, bleed = None, 0.0
        items: tuple[Item, ...] = ()
        with self.findings.collect(self._place("size")):
            outline = self._outline(entry)
        with self.findings.collect(self._place("bleed")):
            bleed = measures.length(entry.bleed, self.game.values, MOST_BLEED)
        with self.findings.collect(self._place("table")):
            items = self._items(entry)
        if entry.per_player and not self.game.players:
            raise messages.error("missing-key", self._place("per_player"), key="players")
        if not outline or not items:
            return None
        name = entry.name or self.name.replace("_", " ").capitalize()
        return Component(
            id=self.name,
            name=self._text(name, "name"),
            outline=outline,
            bleed=bleed,
            items=items,
            place=self.game.document.key_place("components", self.name),
            hidden=entry.hidden,
            cut_line=entry.cut_line,
            players=self.game.players if entry.per_player else (),
        )

    def _place(self, *route: Key) -> Place:
        return self.game.place("components", self.name, *route)

    def _text(self, data: str | dict[str, str], *route: Key) -> Text:
        return self.reader.text(data, "components", self.name, *route)

    def _reference(self, name: str | None, *route: Key) -> Reference | None:
        return Reference(name, self._place(*route)) if name else None

    def _outline(self, entry: ComponentEntry) -> Outline:
        sides = measures.sides(entry.size, self.game.values)
        if len(sides) > 2 or (entry.shape != "rect" and len(set(sides)) > 1):
            fault = "bad-size.two" if entry.shape == "rect" else "bad-size.one"
            raise messages.error(fault, text=entry.size, shape=entry.shape)
        if entry.shape == "circle":
            return Outline.circle(sides[0])
        if entry.shape == "hex":
            return Outline.hex(sides[0])
        with located(self._place("corner")):
            corner = measures.length(entry.corner, self.game.values, min(sides) / 2)
        return Outline.rect(sides[0], sides[-1])._replace(corner=corner)

    def _items(self, entry: ComponentEntry) -> tuple[Item, ...]:
        place = self.game.document.key_place("components", self.name)
        sources = [source for source in (entry.items, entry.table, entry.count) if source]
        if len(sources) > 1 or not (sources or entry.front):
            raise messages.error("items-or-table", place, name=self.name)
        items: Iterable[Item]
        if entry.items:
            items = self._listed(entry.items)
        elif entry.table:
            items = self._tabled(entry.table)
        else:
            with located(count_place := self._place("count")):
                count = measures.count(entry.count or "1", self.game.values)
            items = [Item(self.name, count, {}, None, None, place, count_place)]
        front, back = self._reference(entry.front, "front"), self._reference(entry.back, "back")
        return tuple(
            replace(item, front=item.front or front, back=item.back or back) for item in items
        )

    def _tabled(self, entry: TableEntry) -> Iterator[Item]:
        table = read_table(self.game.folder.find(entry.file), entry, self.findings)
        route = ("components", self.name, "table")
        return table_items(table, entry, route, self.reader, self.findings)

    def _listed(self, entries: list[ItemEntry]) -> Iterator[Item]:
        first: dict[str, Place] = {}
        for index, entry in enumerate(entries):
            place = self._place("items", index, "id")
            if entry.id in first:
                line = first[entry.id].line
                self.findings.add(messages.finding("duplicate-id", place, id=entry.id, line=line))
                continue
            first[entry.id] = place
            count_place = self._place("items", index, "count")
            extra = entry.model_extra or {}
            route = ("components", self.name, "items", index)
            self._catch_misspelt_count(entry, index)
            with self.findings.collect(count_place):
                yield Item(
                    id=entry.id,
                    count=measures.count(entry.count, self.game.values),
                    fields=self.reader.fields(extra, *route, owner=entry.id),
                    front=self._reference(entry.front, "items", index, "front"),
                    back=self._reference(entry.back, "items", index, "back"),
                    place=place,
                    count_place=count_place,
                )

    def _catch_misspelt_count(self, entry: ItemEntry, index: int) -> None:
        """Any key is a valid field, so `cuont: 5` would quietly print one piece."""
        for key, value in (entry.model_extra or {}).items():
            is_slip = sorted(key.lower()) == sorted("count") or key.lower() in _COUNT_SLIPS
            if is_slip and isinstance(value, int) and "count" not in entry.model_fields_set:
                place = self.game.document.key_place("components", self.name, "items", index, key)
                self.findings.add(messages.finding("misspelt-count", place, key=key))

"""One entry under `components`, as a Component."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from pnp.core.diagnostics import located, some
from pnp.core.shapes import Outline
from pnp.manifest import measures, messages
from pnp.manifest.combinations import combined
from pnp.manifest.entry_reader import EntryReader
from pnp.manifest.game import SAFE_ZONE, Component, Item
from pnp.manifest.limits import MOST_BLEED
from pnp.manifest.outlines import drawn_outline
from pnp.manifest.pdf_items import pdf_items, with_pdf_faces
from pnp.manifest.schema import ComponentEntry, TableEntry
from pnp.manifest.source_items import amended, picture_items, with_pieces_as_backs
from pnp.manifest.table import read_table
from pnp.manifest.table_items import table_items
from pnp.manifest.validation import validate

_BY_ONE_LENGTH: dict[str, Callable[[float], Outline]] = {
    "circle": Outline.circle,
    "hex": Outline.hex,
    "flat-hex": lambda across: Outline.hex(across, is_flat=True),
    "triangle": Outline.triangle,
}


class ComponentReader(EntryReader):
    section = "components"

    def read(self) -> Component | None:
        """The component, or None once the findings say why it can't be had."""
        entry = validate(self.game.document, ComponentEntry, "components", self.name)
        outline = None
        items: tuple[Item, ...] = ()
        with self.findings.collect(self.place("size")):
            outline = self._outline(entry)
        bleed = self.length("bleed", entry.bleed, MOST_BLEED)
        has_bleed = self.length("has_bleed", entry.has_bleed or None, MOST_BLEED)
        widest = min(outline.size) / 2 if outline else measures.LARGEST_PIECE
        safe_zone = self.length("safe_zone", entry.safe_zone or None, widest)
        with self.findings.collect(self.place("table")):
            found = self._items(entry, outline, has_bleed)
            items = with_pdf_faces(self, found, outline, has_bleed) if outline else found
        if entry.per_player and not self.game.players:
            raise messages.error("missing-key", self.place("per_player"), key="players")
        if entry.shared_cuts and entry.shape not in ("hex", "flat-hex"):
            raise messages.error("shared-cuts-shape", self.place("shared_cuts"))
        if not outline or not items:
            return None
        named = dict.fromkeys(item.illustration for item in items)
        if missing := [name for name in named if name and not self.game.folder.has(name)]:
            self.findings.add(messages.finding("unseen-pictures", names=some(missing, 5)))
        return Component(
            id=self.name,
            name=self.title(entry.name),
            outline=outline,
            bleed=bleed or 0.0,
            has_bleed=has_bleed,
            items=items,
            place=self.game.document.key_place("components", self.name),
            hidden=entry.hidden,
            cut_line=entry.cut_line,
            shared_cuts=entry.shared_cuts,
            safe_zone=SAFE_ZONE if safe_zone is None else safe_zone,
            players=self.game.players if entry.per_player else (),
        )

    def _outline(self, entry: ComponentEntry) -> Outline:
        sides = measures.sides(entry.size, self.game.values)
        if entry.outline and "shape" in entry.model_fields_set:
            raise messages.error("bad-outline.shape", self.place("shape"))
        has_sharp_corners = entry.outline or entry.shape in ("flat-hex", "triangle")
        if has_sharp_corners and "corner" in entry.model_fields_set:
            raise messages.error("bad-outline.corner", self.place("corner"))
        if len(sides) > 2 or (entry.shape != "rect" and len(set(sides)) > 1):
            fault = "bad-size.two" if entry.shape == "rect" else "bad-size.one"
            raise messages.error(fault, text=entry.size, shape=entry.shape)
        if entry.outline:
            with located(self.place("outline")):
                return drawn_outline(entry.outline, sides, self.game.folder)
        if entry.shape in _BY_ONE_LENGTH:
            return _BY_ONE_LENGTH[entry.shape](sides[0])
        with located(self.place("corner")):
            corner = measures.length(entry.corner, self.game.values, min(sides) / 2)
        return Outline.rect(sides[0], sides[-1])._replace(corner=corner)

    def _items(
        self, entry: ComponentEntry, outline: Outline | None, has_bleed: float | None
    ) -> tuple[Item, ...]:
        place = self.game.document.key_place("components", self.name)
        sources: list[object] = [*filter(None, (entry.items, entry.table, entry.count))]
        if entry.combine:  # It takes a count, and items besides, such as a deck's jokers.
            sources = [entry.combine, *filter(None, [entry.table])]
        if source := entry.images or entry.pdf:
            fronts = filter(None, [entry.images, entry.pdf, entry.combine, entry.front])
            if len(list(fronts)) > 1 or (entry.items and entry.table):
                raise messages.error("items-or-table.source", place, name=self.name)
            sources = [source]
        if len(sources) > 1 or not (sources or entry.front):
            raise messages.error("items-or-table", place, name=self.name)
        items: Iterable[Item]
        if source:
            items = self._sourced(entry, outline, has_bleed) if outline else []
        elif entry.combine:
            items = self._combined(entry.combine, entry)
        elif entry.items:
            items = self.listed(entry.items)
        elif entry.table:
            items = self._tabled(entry.table)
        else:
            items = [
                Item(self.name, self._count(entry), {}, None, None, place, self.place("count"))
            ]
        front, back = self.reference(entry.front, "front"), self.reference(entry.back, "back")
        return tuple(
            replace(item, front=item.front or front, back=item.back or back) for item in items
        )

    def _sourced(
        self, entry: ComponentEntry, outline: Outline, has_bleed: float | None
    ) -> list[Item]:
        """Those of its pictures or PDF. A list or a table may add counts, fields and backs."""
        rows = list(self._tabled(entry.table) if entry.table else self.listed(entry.items or []))
        backs = {row.back.name for row in rows if row.back} | set(filter(None, [entry.back]))
        if entry.images:
            items = picture_items(self, entry.images, backs)
        else:
            assert entry.pdf
            items = pdf_items(self, entry.pdf, outline, has_bleed)
        uncounted = {row.id for row in rows if entry.table and not row.count_place.column}
        uncounted |= {each.id for each in entry.items or [] if "count" not in each.model_fields_set}
        items = with_pieces_as_backs(amended(items, rows, uncounted, self.findings), entry.back)
        copies = self._count(entry)
        return [replace(item, count=item.count * copies) for item in items]

    def _count(self, entry: ComponentEntry) -> int:
        with located(self.place("count")):
            return measures.count(entry.count or "1", self.game.values)

    def _combined(self, lists: dict[str, object], entry: ComponentEntry) -> list[Item]:
        items: dict[str, Item] = {}
        for item in [*combined(self, lists, self._count(entry)), *self.listed(entry.items or [])]:
            if (first := items.setdefault(item.id, item)) is not item:
                raise messages.error("duplicate-id", item.place, id=item.id, line=first.place.line)
        return list(items.values())

    def _tabled(self, entry: TableEntry) -> Iterator[Item]:
        if entry.url and not self.game.folder.has(entry.file):
            raise messages.error("missing-file.unfetched", name=entry.file)
        table = read_table(self.game.folder.find(entry.file), entry, self.findings)
        route = ("components", self.name, "table")
        return table_items(table, entry, route, self.fields, self.findings)

"""The manifest as templates, rulebooks and checks read it, in one language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pnp.manifest.game import Component, Game, Item, Variant, translated
from pnp.manifest.records import Lazy, NamedFields, TemplateFields

Watcher = Callable[[str, str, object], None]
"""Hears of each field that is read: its owner, its name and its value."""


@dataclass
class GameNames:
    """The items are only translated if something reads them."""

    game: Game
    lang: str
    watcher: Watcher | None = None
    more_facts: Callable[[Component], Mapping[str, object]] = lambda _: {}

    @cached_property
    def all(self) -> dict[str, object]:
        game, record = self.game, self.record
        return {
            "game": record("game", {"title": game.title, "credits": game.credits}),
            "values": record("values", game.values),
            "texts": record("texts", game.texts),
            "players": [record(f"players.{p.id}", {"id": p.id, **p.fields}) for p in game.players],
            "pieces": Lazy(lambda: self.pieces),
            "components": Lazy(lambda: self.components),
            "variants": [self._variant(each) for each in game.variants.values()],
            "variant": self._variant(game.variant) if game.variant else "",
            "lang": self.lang,
        }

    def record(self, label: str, fields: Mapping[str, Any]) -> TemplateFields:
        return TemplateFields(label, self._translated(fields), self.watcher)

    def item(self, component: Component, item: Item) -> NamedFields:
        return self._items[component.id][item.id]

    @cached_property
    def pieces(self) -> TemplateFields:
        kinds = {name: TemplateFields(f"pieces.{name}", each) for name, each in self._items.items()}
        return TemplateFields("pieces", kinds)

    @cached_property
    def components(self) -> TemplateFields:
        parts = self.game.components.values()
        return TemplateFields("components", {part.id: self._component(part) for part in parts})

    @cached_property
    def _items(self) -> dict[str, dict[str, NamedFields]]:
        return {
            name: {item.id: self._item(part, item) for item in part.items}
            for name, part in self.game.components.items()
        }

    def _translated(self, fields: Mapping[str, Any]) -> dict[str, object]:
        return {key: translated(part, self.lang) for key, part in fields.items()}

    def _item(self, part: Component, item: Item) -> NamedFields:
        total = item.count * part.sets
        fields = {"id": item.id, "count": item.count, "total": total, **item.fields}
        label = f"pieces.{part.id}.{item.id}"
        return NamedFields(label, item.id, self._translated(fields), self.watcher)

    def _component(self, part: Component) -> TemplateFields:
        width, height = (round(float(side), 1) for side in part.outline.size)
        facts = {
            "id": part.id,
            "name": part.name,
            "count": part.count,
            "total": part.total,
            "width": width,
            "height": height,
            "per_player": bool(part.players),
            **self.more_facts(part),
        }
        record, kinds = self.record(f"components.{part.id}", facts), self._items[part.id]
        record["pieces"] = list(kinds.values())
        record["copies"] = [kinds[item.id] for item in part.items for _ in range(item.count)]
        return record

    def _variant(self, each: Variant) -> TemplateFields:
        facts = {"id": each.id, "name": each.name, "about": each.about}
        record = self.record(f"variants.{each.id}", facts)
        record["changes"] = self.record(f"variants.{each.id}.values", each.values)
        return record

"""Where a finding about one of the manifest's numbers should point."""

from __future__ import annotations

from pnp.diagnostics import Place
from pnp.manifest.game import Game


def value_place(game: Game, name: str) -> Place | None:
    """Where a value is written, unless it came from `--set`."""
    return None if name in game.overridden else game.place("values", name)


def count_place(game: Game, component: str, item_id: str) -> Place:
    """Where an item's count is written or, if the item is left out, its component."""
    pieces = game.components[component]
    return next((item.count_place for item in pieces.items if item.id == item_id), pieces.place)

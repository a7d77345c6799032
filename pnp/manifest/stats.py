"""What a component holds: counts by any field, and the exact odds of a draw."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pnp.core.diagnostics import InputError, suggestion
from pnp.core.files import PICTURE_NAME
from pnp.manifest.expressions import messages
from pnp.manifest.field_names import is_name
from pnp.manifest.game import Component, field_of, name_of, translated
from pnp.manifest.matching import matcher
from pnp.manifest.names import GameNames
from pnp.manifest.records import TemplateFields
from pnp.manifest.scalars import number_in
from pnp.manifest.selection import field_names, has_field

MOST_DRAWN = 1000
MOST_QUOTED = 200

_MOST_BARS = 20
_LONGEST_LABEL = 24


@dataclass(frozen=True)
class Stats:
    component: Component
    by: Mapping[str, Mapping[str, int]]
    """For each field, how many pieces have each value. Numbers come in their order."""
    matching: int | None = None
    odds: Sequence[float] | None = None
    """The chance of drawing exactly 0, 1, 2… matching pieces, from one player's set."""

    @property
    def means(self) -> dict[str, float]:
        """Of the fields that hold only numbers and blanks."""
        means = {}
        for name, counts in self.by.items():
            terms = [(number_in(value), count) for value, count in counts.items() if value]
            if terms and all(number is not None for number, _ in terms):
                weighted = sum((number or 0) * count for number, count in terms)
                means[name] = weighted / sum(count for _, count in terms)
        return means

    @property
    def at_least(self) -> list[float] | None:
        odds = self.odds
        return [min(math.fsum(odds[k:]), 1) for k in range(len(odds))] if odds else None

    def as_json(self) -> dict[str, Any]:
        return {
            "component": self.component.id,
            "total": self.component.total,
            "by": self.by,
            "means": self.means,
            "matching": self.matching,
            "odds": self.odds,
            "at_least": self.at_least,
        }


def draw_odds(total: int, matching: int, drawn: int) -> list[float]:
    """The hypergeometric distribution, worked out in whole numbers."""
    hands = math.comb(total, drawn)
    return [
        math.comb(matching, k) * math.comb(total - matching, drawn - k) / hands
        for k in range(drawn + 1)
    ]


def stats_of(
    names: GameNames,
    components: Sequence[Component],
    by: Sequence[str] = (),
    where: str | None = None,
    draw: int | None = None,
) -> list[Stats]:
    """For those of the components that have the fields, and enough pieces for the draw."""
    if draw is not None and not where:
        raise messages.error("bad-stats")
    for name in by:
        if not any(has_field(part, name) for part in components):
            hint = suggestion(name, field_names(components))
            raise messages.error("bad-stats.field", name=name, suggestion=hint)
    found: list[Stats] = []
    faults: list[InputError] = []
    for part in components:
        if not by or any(has_field(part, name) for name in by):
            try:
                found.append(_stats(names, part, by, where, draw))
            except InputError as error:
                faults.append(error)
    for fault in faults:
        if not found or fault.diagnostics[0].code not in ("bad-stats", "unknown-field"):
            raise fault
    return found


def _stats(
    names: GameNames, part: Component, by: Sequence[str], where: str | None, draw: int | None
) -> Stats:
    chosen = [name for name in by if has_field(part, name)]
    counts = {name: _counts(part, name, names.lang) for name in chosen}
    stats = Stats(part, counts or _worth_charting(part, names.lang))
    if not where:
        return stats
    matches, most = matcher(names, part, where), min(part.count, MOST_DRAWN)
    matching = sum(item.count for item in part.items if matches(item))
    if draw is not None and not 0 <= draw <= most:
        raise messages.error("bad-stats.draw", draw=draw, name=part.id, most=most)
    odds = None if draw is None else draw_odds(part.count, matching, draw)
    return replace(stats, matching=matching * part.sets, odds=odds)


def _counts(part: Component, name: str, lang: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for item in part.items:
        value = translated(field_of(item, name), lang)
        for each in (value or [""]) if isinstance(value, tuple) else [value]:
            counts[str(each)] += item.count * part.sets
    numbers = {value: number for value in counts if (number := number_in(value)) is not None}
    is_a_curve = len(counts) - len(numbers) <= 2  # A blank and an X may follow the numbers.
    order = sorted(counts, key=lambda value: numbers.get(value, math.inf)) if is_a_curve else counts
    return {value: counts[value] for value in order if counts[value]}


def _worth_charting(part: Component, lang: str) -> dict[str, dict[str, int]]:
    """The fields that sort the pieces into a few kinds; failing those, the items themselves."""
    charts = {}
    for name in dict.fromkeys(key for item in part.items for key in item.fields):
        counts = _counts(part, name, lang)
        is_numeric = all(number_in(value) is not None for value in counts if value)
        are_labels = not any(
            len(value) > _LONGEST_LABEL or value[:1] == "#" or PICTURE_NAME.fullmatch(value)
            for value in counts
        )
        is_kind = are_labels and len(counts) < len(part.items) and not is_name(name)
        if 1 < len(counts) <= _MOST_BARS and (is_numeric or is_kind):
            charts[name] = counts
    if charts or not 1 < len(part.items) <= _MOST_BARS:
        return charts
    named: Counter[str] = Counter()
    for item in part.items:
        named[name_of(item, lang)] += item.count * part.sets
    return {"name": +named}


@dataclass
class QuotedStats:
    """`stats("cards", by="cost", where="item.cost > 2", draw=7)`, for a rulebook or a check."""

    _names: GameNames
    _known: dict[object, TemplateFields] = field(default_factory=dict)

    def __call__(
        self, component: str, by: str = "", where: str | None = None, draw: int | None = None
    ) -> TemplateFields:
        if (key := (component, by, where, draw)) not in self._known:
            parts = self._names.game.components
            if component not in parts:
                hint = suggestion(str(component), parts)
                raise messages.error("bad-stats.field", name=component, suggestion=hint)
            if len(self._known) >= MOST_QUOTED:
                raise messages.error("bad-stats.many", limit=MOST_QUOTED)
            (stats,) = stats_of(self._names, [parts[component]], [by] if by else [], where, draw)
            facts = {name: fact for name, fact in stats.as_json().items() if fact is not None}
            facts["by"] = TemplateFields(
                "stats.by", {name: dict(counts) for name, counts in stats.by.items()}
            )
            facts["means"] = TemplateFields("stats.means", stats.means)
            self._known[key] = TemplateFields("stats", facts)
        return self._known[key]

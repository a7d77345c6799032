"""Setting batches side by side, and saying what stands out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from pnp.core.language import Text
from pnp.playtest import figures, messages
from pnp.playtest.estimates import difference
from pnp.playtest.figures import Figure
from pnp.playtest.plan import UNCHANGED
from pnp.playtest.protocol import Arena, Terms
from pnp.playtest.sample import Sample
from pnp.playtest.study import Study

_FAR_FROM_THE_MEAN = 0.10
_ROW = 3
_FEWEST_GAMES = 20
"""In each bundled arena. With fewer, their range is so wide that anything is in line with it."""
_FEWEST_FOR_A_GAP = 5
"""With fewer still, a mean's interval can be narrow by luck."""
_STRICTER = 1.5
"""How much wider an interval must clear zero for any figure but the first, there being many."""


@dataclass(frozen=True)
class Comparison:
    """One figure in several batches: each entry is named after its batch."""

    name: Text
    entries: tuple[Figure, ...]

    @property
    def extremes(self) -> tuple[Figure, Figure]:
        ranked = sorted(self.entries, key=lambda entry: entry.estimate.value)
        return ranked[0], ranked[-1]

    @property
    def differs(self) -> bool:
        """Whether any has moved from the first, or else the extremes' intervals don't touch."""
        if self.entries[-1].change:
            return any(entry.has_moved for entry in self.entries)
        least, most = self.extremes
        return least.estimate.high < most.estimate.low


@dataclass(frozen=True)
class Contrast:
    """Batches that were played on the same seeds, each set against the first."""

    id: str
    title: Text
    games: int
    keys: Sequence[str]
    """What each batch is called in `--json`."""
    compared: Mapping[str, Comparison]

    @property
    def headline(self) -> Comparison:
        return next(iter(self.compared.values()))


@dataclass(frozen=True)
class ArenaMatch:
    """Two arenas against each other."""

    first: Arena
    second: Arena
    sample: Sample
    first_wins: Figure
    """Of the decided games."""

    @property
    def favoured(self) -> Arena | None:
        if self.first_wins.estimate.covers(0.5):
            return None
        return self.first if self.first_wins.estimate.value > 0.5 else self.second


@dataclass(frozen=True)
class Standing:
    """A custom arena's figure, and the same figure in each of the game's own."""

    own: Figure
    others: tuple[Figure, ...]

    @property
    def range(self) -> tuple[float, float]:
        values = [other.estimate.value for other in self.others]
        return min(values), max(values)

    @property
    def verdict(self) -> str:
        """`above` or `below` only where chance, on either side, can't explain the gap."""
        own, others = self.own.estimate, [other.estimate for other in self.others]
        if all(own.low > other.value and own.value > other.high for other in others):
            return "above"
        if all(own.high < other.value and own.value < other.low for other in others):
            return "below"
        return "within"


def compare(batches: Sequence[tuple[Text, Sample]], terms: Terms) -> dict[str, Comparison]:
    """Each figure that all the batches have, unless it is nothing in all of them."""
    tables = [(name, figures.overview(sample, terms)) for name, sample in batches]
    shared = [key for key in tables[0][1] if all(key in table for _, table in tables)]
    return {
        key: Comparison(
            tables[0][1][key].name, tuple(replace(table[key], name=name) for name, table in tables)
        )
        for key in shared
        if any(table[key].estimate.value for _, table in tables)
    }


def paired(batches: Sequence[tuple[Text, Sample]], terms: Terms) -> dict[str, Comparison]:
    """As `compare`, for batches on the same seeds, with each entry's change from the first."""
    is_enough = min(len(sample) for _, sample in batches) >= _FEWEST_GAMES

    def measured(first: Figure, entry: Figure, strictness: float) -> Figure:
        change = difference(first.series, entry.series)
        is_clear = abs(change.value) > strictness * (change.high - change.value) + 1e-9
        return replace(entry, change=change, has_moved=is_enough and is_clear)

    compared = compare(batches, terms)
    for place, (key, comparison) in enumerate(compared.items()):
        first, *others = comparison.entries
        entries = (measured(first, entry, _STRICTER if place else 1) for entry in others)
        compared[key] = replace(comparison, entries=(first, *entries))
    return compared


def across_arenas(study: Study) -> list[Comparison]:
    if study.rivals or len(shares := study.main.by_arena()) < 2:
        return []
    return list(compare([(arena.name, sample) for arena, sample in shares], study.terms).values())


def contrasts(study: Study) -> list[Contrast]:
    """Of the arenas that were chosen, and of each sweep."""
    found = []
    if study.rivals:
        batches = [(arena.name, sample) for arena, sample in study.rivals]
        keys, compared = [arena.id for arena, _ in study.rivals], paired(batches, study.terms)
        found.append(Contrast("arenas", messages.text("alone"), len(batches[0][1]), keys, compared))
    for key, samples in study.sweeps.items():
        now, *others = samples
        names = [
            messages.text("as-it-is" if now == UNCHANGED else "as-it-is.with", key=key, value=now),
            *(Text.of(f"{key}={value}") for value in others),
        ]
        compared = paired(list(zip(names, samples.values(), strict=True)), study.terms)
        title = messages.text("sweep", key=key)
        found.append(Contrast(key, title, len(study.main.sample), list(samples), compared))
    return found


def matches(study: Study) -> list[ArenaMatch]:
    side = study.terms.sides[0].id
    return [
        ArenaMatch(*pair, sample, figures.decided_for(sample, side, arena.name))
        for pair, (arena, sample) in zip(study.plan.pairs, study.main.by_arena(), strict=False)
    ]


def foremost(compared: Sequence[Comparison]) -> list[Comparison]:
    """Those that differ, and enough of the first others to fill the report's last row."""
    wanted = max(sum(comparison.differs for comparison in compared[1:]) + 1, _ROW)
    ranked = sorted(compared, key=lambda each: not (each.differs or each is compared[0]))
    chosen = ranked[: wanted + -wanted % _ROW]
    return [comparison for comparison in compared if comparison in chosen]


def standings(study: Study) -> list[Standing]:
    if study.baseline is None:
        return []
    shares = [*study.main.by_arena(), *study.baseline.by_arena()]
    compared = compare([(arena.name, sample) for arena, sample in shares], study.terms)
    return [
        Standing(replace(comparison.entries[0], name=comparison.name), comparison.entries[1:])
        for key, comparison in compared.items()
        if not key.startswith("wins-of")  # Both sides have the same arena.
    ]


def remarks(study: Study) -> list[Text]:
    """What stands out in the whole study, a sentence each."""
    found = [*_matched(study), *_outside_the_range(study), *_uneven_arenas(study)]
    for contrast in contrasts(study):
        found += changes(list(contrast.compared.values()), contrast.games)
    found += _fairness(study)
    if len(study.sections) == 1:
        found += [remark for section in study.sections[0][1] for remark in section.remarks]
    return found


def _facts(figure: Figure) -> dict[str, Text]:
    return {"name": figure.name, "value": figure.value, "interval": figure.interval}


def _fairness(study: Study) -> Iterator[Text]:
    sample = study.main.sample
    *sides, draws = figures.wins(sample, study.terms)
    if draws.count == len(sample):
        return
    best = max(sides, key=lambda side: side.estimate.value)
    best = figures.decided_for(sample, best.id, best.name)
    even = 1 / len(sides)
    if not study.plan.pairs:
        yield messages.text("sides.even" if best.estimate.covers(even) else "sides", **_facts(best))
    starter = figures.starts(sample)[0]
    key = "start" if starter.estimate.value > even else "start.worse"
    yield messages.text("start.even" if starter.estimate.covers(even) else key, **_facts(starter))


def _outside_the_range(study: Study) -> Iterator[Text]:
    if not study.baseline:
        return
    each = len(study.baseline.sample) / len(study.plan.baseline)
    for index, standing in enumerate(standings(study) if each >= _FEWEST_FOR_A_GAP else ()):
        if standing.verdict != "within" or (index == 0 and each >= _FEWEST_GAMES):
            span = standing.own.span(*standing.range)
            yield messages.text(f"standing.{standing.verdict}", range=span, **_facts(standing.own))
    if each < _FEWEST_GAMES:
        yield messages.text("standing.too-few", games=_FEWEST_GAMES * len(study.plan.baseline))


def _uneven_arenas(study: Study) -> Iterator[Text]:
    for headline in across_arenas(study)[:1]:
        mean = fmean(entry.estimate.value for entry in headline.entries)
        for entry in headline.entries:
            far = abs(entry.estimate.value - mean) > _FAR_FROM_THE_MEAN or not entry.is_share
            if far and not entry.estimate.covers(mean):
                facts = _facts(entry) | {"figure": headline.name, "mean": entry.number(mean)}
                yield messages.text("outlier", **facts)


def _matched(study: Study) -> Iterator[Text]:
    """Of several pairs, only those that show no edge: the table has the rest."""
    if len(study.plan.request.arenas) > 1 and not study.plan.pairs:
        yield messages.text("match.none")
    for match in (found := matches(study)):
        if len(found) > 1 and match.favoured:
            continue
        is_second = match.favoured is match.second
        one, other = (match.second, match.first) if is_second else (match.first, match.second)
        figure = figures.decided_for(match.sample, study.terms.sides[is_second].id, one.name)
        key = "match" if match.favoured else "match.even"
        yield messages.text(key, other=other.name, **_facts(figure))
    if len(found) > 1 and all(match.favoured for match in found):
        yield messages.text("match.all")


def changes(compared: Sequence[Comparison], games: int) -> Iterator[Text]:
    """The verdict on the first figure in each batch, and then the first few others that moved."""
    if games < _FEWEST_GAMES:
        yield messages.text("moved.too-few", games=_FEWEST_GAMES)
        return
    headline, *others = compared
    moved = [(one, entry) for one in others for entry in one.entries if entry.has_moved]
    for comparison, entry in [*((headline, entry) for entry in headline.entries[1:]), *moved[:3]]:
        first = comparison.entries[0]
        facts = {"name": comparison.name, "before": first.value, "first": first.name}
        key = "moved" if entry.has_moved else "moved.not"
        yield messages.text(key, after=entry.value, other=entry.name, shift=entry.shift, **facts)

"""A study as lines for the terminal, and as data for `--json`."""

import textwrap
from collections.abc import Iterator, Sequence

from pnp.core.language import Text
from pnp.playtest import comparisons, figures, messages
from pnp.playtest.estimates import CONFIDENCE
from pnp.playtest.figures import Figure
from pnp.playtest.protocol import Arena, Terms
from pnp.playtest.sample import Sample
from pnp.playtest.study import Study

_WIDTH = 100


def headline(study: Study) -> Text:
    """What was played, and that bots played it."""
    plan = study.plan
    return messages.text(
        "headline",
        games=len(study.main.sample),
        players=plan.players,
        seed=plan.request.seed,
        bots=[style.name for style in study.styles],
    )


def title(study: Study) -> Text:
    """The game's, with its arena where there is a choice and only one was played."""
    game, arenas = study.plan.game, study.main.arenas
    if study.terms.arena_kind and len(arenas) == 1:
        return messages.text("titled", first=game.title, second=arenas[0].name)
    return game.title


def as_text(study: Study, lang: str) -> str:
    lines = [
        " ".join([title(study)[lang], *(f"[{change}]" for change in study.plan.game.changes(lang))])
    ]
    lines += [*_wrapped(headline(study)[lang]), messages.text("intervals")[lang]]
    for heading, rows in _tables(study, lang):
        lines += ["", *_wrapped(heading[lang]), *_aligned(rows)] if rows else []
    lines += ["", messages.text("stands-out")[lang]]
    lines += [line for remark in _remarks(study) for line in _wrapped(remark[lang], "  - ")]
    return "\n".join([*lines, ""])


def _remarks(study: Study) -> list[Text]:
    """With several arenas, what is said of each comes last, under its name."""
    by_arena = [
        messages.text("titled", first=arena.name, second=remark)
        for arena, sections in study.sections
        for section in sections
        for remark in section.remarks
        if len(study.sections) > 1
    ]
    return comparisons.remarks(study) + by_arena


def _tables(study: Study, lang: str) -> Iterator[tuple[Text, list[list[str]]]]:
    sample, terms = study.main.sample, study.terms

    def rows(listed: Sequence[Figure]) -> list[list[str]]:
        counts = ("" if figure.count is None else str(figure.count) for figure in listed)
        return [
            [figure.name[lang], count, figure.value[lang], f"({figure.interval[lang]})"]
            for figure, count in zip(listed, counts, strict=True)
        ]

    def without_draws(key: str) -> Text:
        return messages.text("decided-only", heading=messages.text(key))

    yield messages.text("matches"), rows([one.first_wins for one in comparisons.matches(study)])
    yield messages.text("by-side"), rows(figures.wins(sample, terms))
    yield without_draws("by-starter"), rows(figures.starts(sample))
    yield without_draws("by-bot"), rows(figures.bots(sample, terms, study.styles))
    yield messages.text("endings"), rows(figures.endings(sample, terms))
    spread = figures.spread(sample, terms)
    heading = messages.text("titled", first=messages.text("length"), second=spread)
    yield heading, rows([figures.length(sample, terms)])
    yield messages.text("measures"), rows(figures.measures(sample, terms))
    for comparison in comparisons.across_arenas(study)[:1]:
        yield comparison.name, rows(comparison.entries)
    if beside := [_standing_row(standing, lang) for standing in comparisons.standings(study)]:
        columns = [study.main.arenas[0].name[lang], "", messages.text("bundled")[lang]]
        yield messages.text("baseline"), [["", *columns], *beside]
    for contrast in comparisons.contrasts(study):
        headline, *others = contrast.compared.values()
        heading = messages.text("titled", first=contrast.title, second=headline.name)
        yield heading, [_change_row(entry, lang) for entry in headline.entries]
        table = [[row.name[lang], *(_marked(e, lang) for e in row.entries)] for row in others]
        names = [entry.name[lang] for entry in headline.entries]
        yield messages.text("sweep.note", games=contrast.games), [["", *names], *table]


def _marked(entry: Figure, lang: str) -> str:
    return f"{entry.value[lang]} ({entry.interval[lang]}){'*' if entry.has_moved else ' '}"


def _change_row(entry: Figure, lang: str) -> list[str]:
    return [entry.name[lang], _marked(entry, lang), entry.shift[lang] if entry.change else ""]


def _standing_row(standing: comparisons.Standing, lang: str) -> list[str]:
    own, others = standing.own, standing.own.span(*standing.range)
    return [own.name[lang], own.value[lang], f"({own.interval[lang]})", others[lang]]


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    is_wide = sum(widths) + 2 * len(widths) > _WIDTH
    for name, *cells in rows:
        numbers = (
            cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True) if width
        )
        if is_wide and name:
            yield f"  {name}"
        yield "  ".join(["", "" if is_wide else name.ljust(widths[0]), *numbers]).rstrip()


def _wrapped(text: str, bullet: str = "") -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def as_json(study: Study, lang: str) -> dict[str, object]:
    plan, sample, terms = study.plan, study.main.sample, study.terms
    return {
        "game": plan.game.name,
        "variant": plan.game.variant.id if plan.game.variant else None,
        "seed": plan.request.seed,
        "players": plan.players,
        "confidence": CONFIDENCE,
        **_sample_json(sample, terms),
        "bots": [style.id for style in study.styles],
        "bot_wins": _estimates(figures.bots(sample, terms, study.styles)),
        "arenas": _arenas_json(study.rivals or study.by_arena, terms),
        "bundled_arenas": _arenas_json(study.baseline.by_arena() if study.baseline else (), terms),
        "matches": [_match_json(match) for match in comparisons.matches(study)],
        "differences": {one.id: _changes_json(one) for one in comparisons.contrasts(study)},
        "sweeps": {
            key: {value: _sample_json(games, terms) for value, games in values.items()}
            for key, values in study.sweeps.items()
        },
        "remarks": [remark[lang] for remark in _remarks(study)],
    }


def _arenas_json(shares: Sequence[tuple[Arena, Sample]], terms: Terms) -> dict[str, object]:
    return {arena.id: _sample_json(sample, terms) for arena, sample in shares if terms.arena_kind}


def _match_json(match: comparisons.ArenaMatch) -> dict[str, object]:
    return {
        "first": match.first.id,
        "second": match.second.id,
        "games": len(match.sample),
        "first_wins": match.first_wins.estimate.as_json(),
        "favoured": match.favoured.id if match.favoured else None,
    }


def _changes_json(contrast: comparisons.Contrast) -> dict[str, dict[str, object]]:
    changes: dict[str, dict[str, object]] = {key: {} for key in contrast.keys[1:]}
    for figure, comparison in contrast.compared.items():
        for key, entry in zip(contrast.keys, comparison.entries, strict=True):
            if entry.change:
                changes[key][figure] = {**entry.change.as_json(), "beyond_chance": entry.has_moved}
    return changes


def _sample_json(sample: Sample, terms: Terms) -> dict[str, object]:
    *sides, draws = figures.wins(sample, terms)
    starts, endings = figures.starts(sample), figures.endings(sample, terms)
    quantiles = {"p10": 0.1, "median": 0.5, "p90": 0.9}
    return {
        "games": len(sample),
        "wins": {side.id: side.count for side in sides},
        "draws": draws.count,
        "wins_by_start": {figure.id: figure.count for figure in starts},
        "endings": {ending.id: ending.count for ending in endings},
        "shares": {
            "wins": _estimates([*sides, draws]),
            "wins_by_start": _estimates(starts),
            "endings": _estimates(endings),
        },
        "length": sample.length.as_json()
        | {name: sample.length_at(quantile) for name, quantile in quantiles.items()},
        "measures": _estimates(figures.measures(sample, terms)),
    }


def _estimates(listed: Sequence[Figure]) -> dict[str, dict[str, float]]:
    return {figure.id: figure.estimate.as_json() for figure in listed}

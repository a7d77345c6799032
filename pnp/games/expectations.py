"""Holding what a record expects against what its moves gave."""

from collections.abc import Iterable, Iterator

from pnp.core.diagnostics import Findings
from pnp.games import messages
from pnp.games.matches import Outcome
from pnp.games.notation import DRAW
from pnp.games.record_words import meaning
from pnp.manifest.document import Document
from pnp.manifest.vocabulary import Vocabulary

NONE = "none"
"""How a record expects no winner, ending or fight so far."""

Claim = tuple[tuple[str, ...], object, object]
"""Its keys under `expect`, what is claimed, and what is so. None claims nothing."""


def outcome_claims(
    document: Document,
    winner: str | None,
    ending: str | None,
    outcome: Outcome | None,
    sides: Iterable[str],
    vocabulary: Vocabulary,
) -> Iterator[Claim]:
    """Of a game that is still going on, only one is reported, even if both are claimed."""
    if winner is not None:
        winners = {word.lower(): word for word in (*sides, DRAW, NONE)}
        claimed = meaning(winner, winners, document.place("expect", "winner"), vocabulary)
        yield ("winner",), claimed, (outcome.winner or DRAW) if outcome else NONE
    if outcome or winner is None:
        yield ("ending",), ending, outcome.ending if outcome else NONE


def check_claims(document: Document, *groups: Iterable[Claim]) -> None:
    """Raise every unmet claim. A word that one group can't read doesn't hide the others."""
    findings = Findings()
    for claims in groups:
        with findings.collect():
            for route, claimed, actual in claims:
                if claimed is not None and claimed != actual:
                    facts = {"key": ".".join(route), "claimed": str(claimed), "actual": str(actual)}
                    place = document.place("expect", *route)
                    findings.add(messages.finding("unmet-expectation", place, **facts))
    findings.raise_errors()

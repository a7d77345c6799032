"""Holding the end of a replayed game against what its record expects."""

from collections.abc import Iterator

from pnp.games.expectations import NONE, Claim, check_claims, outcome_claims
from pnp.games.ladro import vocabulary
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house_map import named_cell
from pnp.games.ladro.play.burglary import Burglary
from pnp.games.ladro.play.engine import Match
from pnp.games.ladro.play.notation import OUTSIDE
from pnp.games.ladro.play.record_file import LadroExpectEntry, ThiefEntry
from pnp.games.ladro.play.record_words import read_sentinel
from pnp.games.notation import braced
from pnp.games.record_words import meaning
from pnp.manifest.document import Document

_STATES = {"alarmed": True, "calm": False}


def check_expectations(document: Document, expected: LadroExpectEntry, match: Match) -> None:
    thieves = (_thief(document, word, entry, match) for word, entry in expected.thieves.items())
    check_claims(document, _result(document, expected, match), *thieves)


def _result(document: Document, expected: LadroExpectEntry, match: Match) -> Iterator[Claim]:
    yield ("round",), expected.round, match.position.round
    winner, ending = expected.winner, expected.ending
    yield from outcome_claims(document, winner, ending, match.outcome(), match.rival, vocabulary)


def _thief(document: Document, word: str, entry: ThiefEntry, match: Match) -> Iterator[Claim]:
    route = ("thieves", word)
    known = {thief.lower(): burglary for thief, burglary in match.burglaries.items()}
    burglary = meaning(word, known, document.key_place("expect", *route), vocabulary)
    position = burglary.position
    for key in ("ap", "handed", "carried", "safe", "lost"):
        yield (*route, key), getattr(entry, key), getattr(position, key)
    if entry.alarm is not None:
        yield (*route, "alarm"), str(entry.alarm).lower(), str(position.alarm).lower()
    fights = [event.fight for event in burglary.history if event.fight]
    yield (*route, "fight"), entry.fight, fights[-1] if fights else NONE
    if entry.at is not None:
        is_outside = vocabulary.english(entry.at) == OUTSIDE
        at = OUTSIDE if is_outside else named_cell(entry.at, document.place("expect", *route, "at"))
        yield (*route, "at"), at, position.thief or OUTSIDE
    if entry.dropped is not None:
        place = document.place("expect", *route, "dropped")
        heaps = {named_cell(name, place): loot for name, loot in entry.dropped.items()}
        claimed, actual = (braced(sorted(one.items())) for one in (heaps, position.dropped))
        yield (*route, "dropped"), claimed, actual
    for name, text in entry.sentinels.items():
        yield _sentinel(document, (*route, "sentinels", name), text, burglary)


def _sentinel(document: Document, route: tuple[str, ...], text: str, burglary: Burglary) -> Claim:
    sentinels, place = burglary.position.sentinels, document.place("expect", *route)
    n = read_sentinel(route[-1], len(sentinels), document.key_place("expect", *route))
    name, _, state = text.strip().partition(" ")
    claimed = named_cell(name, place), meaning(state or "calm", _STATES, place, vocabulary)
    return route, _described(*claimed), _described(sentinels[n].cell, sentinels[n].alarmed)


def _described(cell: Cell, alarmed: bool) -> str:
    return f"{cell} alarmed" if alarmed else str(cell)

"""Bots playing one seeded game, and what is counted in it."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from pnp.games.matches import Outcome
from pnp.games.night_bugs.play.bots import BOTS
from pnp.games.night_bugs.play.engine import Match
from pnp.games.night_bugs.play.moves import Attack, Enter, Peek
from pnp.games.night_bugs.play.notation import record_text
from pnp.games.night_bugs.rules import Rules
from pnp.games.night_bugs.tiles import Team, Tile
from pnp.playtest.protocol import Lineup, Result


@dataclass(frozen=True)
class NightTable:
    """With four players, partners share one bot: they may tell each other all that they know."""

    rules: Rules
    players: int

    def play(self, seed: int, lineup: Lineup) -> Result:
        match = Match.dealt(self.rules, seed, self.players)
        outcome = play_out(match, seed, lineup)
        return Result(
            winner=outcome.winner,
            starter=match.history[0].team,
            ending=outcome.ending,
            length=match.history[-1].turn + 1,
            tallies=_tallies(match, outcome),
        )

    def record(self, seed: int, lineup: Lineup) -> str:
        match = Match.dealt(self.rules, seed, self.players)
        opening = match.position.copy()
        play_out(match, seed, lineup)
        return record_text(opening, match)


def play_out(match: Match, seed: int, lineup: Lineup) -> Outcome:
    """Let bots finish a game. Their chance is their own, so it tells them nothing."""
    styles = zip(Team, lineup, strict=True)
    bots = {team: BOTS[style](Random(f"{team} {seed}")) for team, style in styles}
    while not (outcome := match.outcome()):
        team = match.position.team
        match.push(bots[team].choose(match.view(team), match.legal_moves()))
    return outcome


def removed_by(tile: Tile | None) -> str:
    """The tally of the pawns that a kind of tile removed, or with None, that fights did."""
    return f"removed by {tile or 'fights'}"


def stops_on(tile: Tile) -> str:
    return f"stops on {tile}"


def _tallies(match: Match, outcome: Outcome) -> dict[str, int]:
    tallies: Counter[str] = Counter()
    for event in match.history:
        if event.tile:
            tallies[stops_on(event.tile)] += 1
        tallies[removed_by(event.tile)] += len(event.removed)
        tallies["removed"] += len(event.removed)
        tallies["entered"] += isinstance(event.move, Enter)
        tallies["peeks"] += isinstance(event.move, Peek)
        if isinstance(event.move, Attack):
            tallies["fight rolls"] += 1
            tallies["removed by ties"] += 2 * (len(event.removed) == 2)
    tallies["suns"] = match.position.suns
    goals = match.position.goals
    tallies["goals"] = sum(goals.values())
    if outcome.winner:
        tallies["decided"] = 1
        tallies["winner behind"] = goals[Team(outcome.winner)] < max(goals.values())
    return dict(+tallies)

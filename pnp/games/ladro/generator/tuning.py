"""Letting bots choose among many designs, for a difficulty or for a fair pair."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import combinations

from pnp.core.diagnostics import Diagnostic
from pnp.core.language import Text
from pnp.core.results import Progress
from pnp.games.ladro.generator import messages
from pnp.games.ladro.generator.generate import Design, design_house, repriced
from pnp.games.ladro.play.bot_games import Home, HouseTable
from pnp.games.ladro.play.outliers import loot_taken
from pnp.games.ladro.play.simulator import LadroSimulator
from pnp.games.ladro.play.tallies import made_it
from pnp.manifest.game import Game
from pnp.playtest.estimates import Estimate
from pnp.playtest.figures import decided_for
from pnp.playtest.plan import lineups_of, require_two_sides
from pnp.playtest.sample import Sample
from pnp.playtest.trials import Effort, Trials

BANDS = {"easy": (0.40, 0.60), "medium": (0.18, 0.32), "hard": (0.04, 0.14)}
"""The share of thieves who get enough loot out before dawn."""
FAIR = (0.42, 0.58)
"""Either owner's share of the decided games."""

_NEGLECTED = 0.3
"""Of the share of thieves who open the average loot cell. A cell below it counts against."""
_WAVES = 2
"""How many times the search starts from new designs, while it has none in the band."""


FOR_ONE = Effort(((16, 18), (8, 45), (3, 108)), 270)
FOR_A_PAIR = Effort(((18, 18), (10, 45), (5, 90)), 216)


@dataclass(frozen=True)
class Tuned:
    """Its figures come from games that had no part in choosing."""

    difficulty: str
    goal: int
    designs: Sequence[Design]
    made_it: Sequence[Estimate]
    games: int
    first_wins: Estimate | None = None
    """In a pair, the share of the decided games that the first house's owner wins."""

    def notes(self) -> list[Text]:
        least, most = BANDS[self.difficulty]
        facts = {"difficulty": self.difficulty, "least": least, "most": most, "goal": self.goal}
        rated = [("rated", *pair) for pair in zip(self.designs, self.made_it, strict=True)]
        rated += [("matched", self.designs[0], self.first_wins)] if self.first_wins else []
        return [
            messages.text(key, name=design.house.name, games=self.games, **asdict(figure), **facts)
            for key, design, figure in rated
        ]

    def warnings(self) -> Iterator[Diagnostic]:
        low, high = BANDS[self.difficulty]
        facts = {"difficulty": self.difficulty, "low": low, "high": high}
        for design, figure in zip(self.designs, self.made_it, strict=True):
            if not low <= round(figure.value, 2) <= high:
                name = design.house.name
                yield messages.finding("difficulty-missed", name=name, value=figure.value, **facts)
        low, high = FAIR
        if self.first_wins and not low <= round(self.first_wins.value, 2) <= high:
            yield messages.finding("unfair-pair", value=self.first_wins.value, low=low, high=high)

    def as_json(self) -> dict[str, object]:
        return {
            "band": BANDS[self.difficulty],
            "games": self.games,
            "made_it": [figure.as_json() for figure in self.made_it],
            "first_wins": self.first_wins.as_json() if self.first_wins else None,
        }


@dataclass
class _Candidate:
    design: Design
    sample: Sample = field(default_factory=lambda: Sample(()))

    @property
    def made_it(self) -> float:
        return made_it(self.sample).value

    @property
    def safe_loot(self) -> float:
        return self.sample.total("safe") / self.sample.total("thieves")

    def misfit(self, band: tuple[float, float]) -> float:
        """How far it is from the band's middle, in widths of the band; more for neglected loot."""
        opened = [one.value for one in loot_taken(self.design.house, self.sample).values()]
        least = min(opened) * len(opened) / (sum(opened) or 1)
        low, high = band
        return abs(self.made_it - (low + high) / 2) / (high - low) + max(1 - least / _NEGLECTED, 0)


class Tuner:
    """The same seed gives the same houses, on any number of cores."""

    def __init__(
        self, game: Game, difficulty: str, workers: int | None, progress: Progress
    ) -> None:
        self._game, self._difficulty = game, difficulty
        self._band = BANDS[difficulty]
        self._simulator = LadroSimulator(game)
        self._goal = self._simulator.stock.numbers.loot_to_win
        lineups = lineups_of(self._simulator.terms)
        self._trials = Trials(lineups, messages.text("trying"), 0, workers, progress)

    def house(self, seed: int, sheets: int) -> Tuned:
        best = self._finalists(seed, sheets, 1, FOR_ONE)[0].design
        [sample] = self._trials.judge([self._table(best)], FOR_ONE.judging)
        return Tuned(self._difficulty, self._goal, [best], [made_it(sample)], len(sample))

    def pair(self, seed: int, sheets: int) -> Tuned:
        """Of the houses that suit the band, the two that thieves do most alike in."""
        require_two_sides(self._simulator.terms)

        def unfairness(pair: tuple[_Candidate, _Candidate]) -> tuple[bool, float]:
            one, other = pair
            gap = abs(one.safe_loot - other.safe_loot) / 2 + 4 * abs(one.made_it - other.made_it)
            misfit = max(one.misfit(self._band), other.misfit(self._band))
            return one.design.house.name == other.design.house.name, gap + misfit

        chosen = min(combinations(self._finalists(seed, sheets, 2, FOR_A_PAIR), 2), key=unfairness)
        designs = [candidate.design for candidate in chosen]
        tables = [*map(self._table, designs), self._table(*designs)]
        *alone, facing = self._trials.judge(tables, FOR_A_PAIR.judging)
        first = next(iter(self._simulator.players))
        wins = decided_for(facing, first, designs[0].house.name).estimate
        rates = [made_it(sample) for sample in alone]
        return Tuned(self._difficulty, self._goal, designs, rates, len(facing), wins)

    def _finalists(self, seed: int, sheets: int, wanted: int, effort: Effort) -> list[_Candidate]:
        """The best first."""
        finalists: list[_Candidate] = []
        self._trials.expected = effort.judging * (2 * wanted - 1)
        for wave in range(_WAVES):
            self._trials.expected += effort.searching
            finalists = self._ranked(finalists + self._wave(f"{seed} {wave}", sheets, effort))
            fitting = [one for one in finalists if one.misfit(self._band) < 0.4]
            if len({one.design.house.name for one in fitting}) >= wanted:
                break
        return finalists

    def _wave(self, seed: str, sheets: int, effort: Effort) -> list[_Candidate]:
        (count, games), *later = effort.rounds
        candidates = []
        for number in range(count):
            self._trials.progress(messages.text("designing"), number, count)
            design = design_house(self._game, f"{seed} {number}", sheets, self._difficulty)
            candidates.append(_Candidate(design))
        candidates = self._with_repriced(self._tried(candidates, games))
        for count, games in later:
            candidates = self._tried(candidates[:count], games)
        return candidates

    def _with_repriced(self, ranked: list[_Candidate]) -> list[_Candidate]:
        """Each of the leaders that misses the band is followed by a copy with other entry costs."""
        (low, high), candidates = self._band, []
        for place, candidate in enumerate(ranked):
            candidates.append(candidate)
            change = (candidate.made_it > high) - (candidate.made_it < low)
            if change and place < len(ranked) // 3:
                design = repriced(candidate.design, self._simulator.stock, change)
                candidates += [_Candidate(design)] if design else []
        return candidates

    def _tried(self, candidates: list[_Candidate], games: int) -> list[_Candidate]:
        samples = self._trials.search([self._table(one.design) for one in candidates], games)
        for candidate, sample in zip(candidates, samples, strict=True):
            candidate.sample += sample
        return self._ranked(candidates)

    def _ranked(self, candidates: list[_Candidate]) -> list[_Candidate]:
        return sorted(candidates, key=lambda one: one.misfit(self._band))

    def _table(self, *designs: Design) -> HouseTable:
        return self._simulator.table(*(Home(design.house) for design in designs))

"""Games for a search, in rounds, and then others on which to judge what it chose."""

from collections.abc import Sequence
from dataclasses import dataclass

from pnp.core.language import Text
from pnp.core.results import Progress, unwatched
from pnp.playtest.plan import MOST_GAMES, MOST_SEED, Request
from pnp.playtest.protocol import Arena, Lineup, Table
from pnp.playtest.runner import Setting, play_batches
from pnp.playtest.sample import Sample


@dataclass(frozen=True)
class Effort:
    rounds: tuple[tuple[int, int], ...]
    """In each round of a search, how many candidates are left and how many games each plays."""
    judging: int

    @property
    def searching(self) -> int:
        return sum(count * games for count, games in self.rounds)


@dataclass
class Trials:
    """In each round, all the tables play the same seeds."""

    lineups: Sequence[Lineup]
    label: Text
    expected: int
    """How many games there will be in all, for showing progress."""
    workers: int | None = None
    progress: Progress = unwatched
    done: int = 0

    def search(self, tables: Sequence[Table], games: int) -> list[Sample]:
        """On seeds that neither an earlier round nor any playtest uses."""
        return self._played(tables, games, (MOST_SEED + 1) * MOST_GAMES + self.done)

    def judge(self, tables: Sequence[Table], games: int) -> list[Sample]:
        """On the seeds of a plain playtest, which therefore gives the same figures."""
        return self._played(tables, games, Request.seed * MOST_GAMES)

    def _played(self, tables: Sequence[Table], games: int, first: int) -> list[Sample]:
        settings = (Setting((Arena("", self.label, table),), self.lineups) for table in tables)
        return play_batches([(one, games) for one in settings], first, self.workers, self._count)

    def _count(self, *_: int) -> None:
        self.done += 1
        self.progress(self.label, self.done, max(self.expected, self.done))

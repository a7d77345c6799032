"""Carrying out a plan: all of its games, played and sorted into batches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil

from pnp.core.results import Progress, unwatched
from pnp.playtest import messages
from pnp.playtest.plan import MOST_GAMES, Arenas, Plan
from pnp.playtest.protocol import Arena, Section, Style, Terms
from pnp.playtest.runner import Setting, play_batches
from pnp.playtest.sample import Sample


@dataclass(frozen=True)
class Batch:
    """Games shared evenly among some arenas."""

    arenas: Arenas
    sample: Sample

    def by_arena(self) -> list[tuple[Arena, Sample]]:
        """Those arenas that got a game."""
        shares = [(arena, self._sample_of(arena)) for arena in self.arenas]
        return [(arena, sample) for arena, sample in shares if sample]

    def _sample_of(self, arena: Arena) -> Sample:
        return self.sample.where(lambda game: game.arena == arena.id)


@dataclass(frozen=True)
class Study:
    plan: Plan
    main: Batch
    baseline: Batch | None
    rivals: Sequence[tuple[Arena, Sample]]
    sweeps: Mapping[str, Mapping[str, Sample]]

    @cached_property
    def terms(self) -> Terms:
        return self.plan.simulator.terms

    @property
    def styles(self) -> list[Style]:
        """Those that played."""
        seated = {style for game in self.main.sample.games for style in game.lineup}
        return [style for style in self.terms.styles if style.id in seated]

    @property
    def by_arena(self) -> Sequence[tuple[Arena, Sample]]:
        """The games that each arena had to itself."""
        return self.rivals if len(self.plan.request.arenas) > 1 else self.main.by_arena()

    @cached_property
    def sections(self) -> list[tuple[Arena, Sequence[Section]]]:
        write = self.plan.simulator.sections
        return [(arena, write(arena, sample)) for arena, sample in self.by_arena]


def run_plan(plan: Plan, workers: int | None = None, progress: Progress = unwatched) -> Study:
    """Play every batch. They all use the same seeds, so that they differ by their rules alone."""
    games = plan.request.games
    swept = [own for settings in plan.sweeps.values() for own in settings.values() if own]
    alone = [arena for arena in plan.rivals if arena not in plan.arenas]
    wanted = [
        (Setting(plan.arenas, plan.lineups), games),
        (Setting(plan.baseline, plan.lineups), games if plan.baseline else 0),
        *((Setting((arena,), plan.lineups), ceil(games / len(plan.arenas))) for arena in alone),
        *((setting, games) for setting in swept),
    ]
    playing = partial(progress, messages.text("playing"))
    samples = iter(play_batches(wanted, plan.request.seed * MOST_GAMES, workers, playing))
    main, baseline = Batch(plan.arenas, next(samples)), Batch(plan.baseline, next(samples))
    rivals = [(one, next(samples) if one in alone else main.sample) for one in plan.rivals]
    sweeps = {
        key: {value: next(samples) if own else main.sample for value, own in values.items()}
        for key, values in plan.sweeps.items()
    }
    return Study(plan, main, baseline if plan.baseline else None, rivals, sweeps)

"""Playing many games on every core, with the same results on any number of them."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import islice
from multiprocessing import get_context

from pnp.core.cpu_count import cores
from pnp.playtest.protocol import Arena, Lineup, Result, Table
from pnp.playtest.sample import Played, Sample

_CHUNK = 5
_GAMES_WORTH_A_WORKER = 20
_MOST_WORKERS = 61  # Windows can wait on no more.

_tables: Sequence[Table] = ()
"""A worker's own copies, sent once, so that whatever they work out lasts from game to game."""


@dataclass(frozen=True)
class Setting:
    """Where a batch is played, and by whom. The arenas take turns, each with every lineup."""

    arenas: tuple[Arena, ...]
    lineups: Sequence[Lineup]


@dataclass(frozen=True)
class _Fixture:
    """A game to play. It decides the result alone, whoever plays it and whenever."""

    table: int
    seed: int
    lineup: Lineup


def play_batches(
    wanted: Sequence[tuple[Setting, int]],
    first_seed: int,
    workers: int | None,
    progress: Callable[[int, int], None],
) -> list[Sample]:
    """So many games in each setting, all on the same seeds. `progress` takes done and total."""
    arenas: list[Arena] = []
    fixtures: list[_Fixture] = []
    for setting, games in wanted:
        for number in range(games):
            lap, table = divmod(number, len(setting.arenas))
            lineup = setting.lineups[lap % len(setting.lineups)]
            fixtures.append(_Fixture(len(arenas) + table, first_seed + number, lineup))
        arenas += setting.arenas
    played: list[Played] = []
    results = _results([arena.table for arena in arenas], fixtures, workers)
    for fixture, result in zip(fixtures, results, strict=True):
        played.append(Played(arenas[fixture.table].id, fixture.seed, fixture.lineup, result))
        progress(len(played), len(fixtures))
    left = iter(played)
    return [Sample(tuple(islice(left, games))) for _, games in wanted]


def _results(
    tables: Sequence[Table], fixtures: Sequence[_Fixture], workers: int | None
) -> Iterator[Result]:
    workers = workers or min(cores(), len(fixtures) // _GAMES_WORTH_A_WORKER)
    workers = min(workers, len(fixtures), _MOST_WORKERS)
    if workers < 2:
        yield from (tables[game.table].play(game.seed, game.lineup) for game in fixtures)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (tables,))
    try:
        yield from pool.map(_play, fixtures, chunksize=_CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(tables: Sequence[Table]) -> None:
    global _tables
    _tables = tables
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to answer.


def _play(game: _Fixture) -> Result:
    return _tables[game.table].play(game.seed, game.lineup)

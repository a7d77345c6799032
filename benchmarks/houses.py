"""Times the house generator, and fails if a house is a repeat: python benchmarks/houses.py

It fails too if a seed gives no house. With `--tuned N`, it also tunes N seeds to each difficulty.
"""

import argparse
import os
import statistics
import sys
import time

from pnp import load
from pnp.core.results import unwatched
from pnp.games.ladro import LADRO
from pnp.games.ladro.generator.generate import design_house
from pnp.games.ladro.generator.tuning import BANDS, Tuner
from pnp.manifest.game import Game


def in_a_row(game: Game, seeds: int, sheets: int) -> None:
    seconds, maps = [], set()
    for seed in range(seeds):
        start = time.process_time()
        maps.add(tuple(design_house(game, seed, sheets).sketch.rows))
        seconds.append(time.process_time() - start)
    median, most = statistics.median(seconds), max(seconds)
    print(f"--sheets {sheets}: {len(maps)} maps, median {median:.2f} s of CPU, most {most:.2f} s")
    if len(maps) < seeds:
        sys.exit("Two seeds gave the same map.")


def tuned(game: Game, seed: int, difficulty: str, workers: int | None) -> None:
    before, start = sum(os.times()[:4]), time.perf_counter()
    [made_it] = Tuner(game, difficulty, workers, unwatched).house(seed, 2).made_it
    wall, cpu = time.perf_counter() - start, sum(os.times()[:4]) - before
    print(f"{difficulty:7} seed {seed}: {made_it.value:4.0%} {wall:6.1f} s {cpu:6.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--tuned", type=int, default=0)
    parser.add_argument("--workers", type=int)
    asked, game = parser.parse_args(), load(LADRO)
    for sheets in (2, 1) if asked.seeds else ():
        in_a_row(game, asked.seeds, sheets)
    for seed in range(1, asked.tuned + 1):
        for difficulty in BANDS:
            tuned(game, seed, difficulty, asked.workers)


if __name__ == "__main__":
    main()

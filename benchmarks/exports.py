"""Times each export of the benchmark deck, as the whole `pnp build` command, and its peak memory.

python benchmarks/exports.py [--cards N] [--png-frame] [FORMAT...]
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from deck import write_deck

from pnp.export.formats import FORMATS

OF_PIECES = [name for name, format in FORMATS.items() if format.has("pieces") and name != "pdf"]
MOST_SECONDS, MOST_MEGABYTES = 40, 500
"""The targets, for 1,000 cards as PNG files at 300 dpi."""


def measure(deck: Path, format: str, out: Path) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and peak megabytes. An export is one process."""
    command = [
        sys.executable,
        "-m",
        "pnp",
        "build",
        str(deck),
        f"--format={format}",
        f"--out={out}",
    ]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as build:
        assert build.stderr
        told = build.stderr.read().decode(errors="replace")
        _, status, usage = os.wait4(build.pid, 0)
    if status:
        sys.exit(f"the {format} export failed:\n{told}")
    unit = 1 if sys.platform == "darwin" else 1024
    return (
        time.perf_counter() - start,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss * unit / 1e6,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=OF_PIECES, metavar="FORMAT")
    parser.add_argument("--cards", type=int, default=1000)
    parser.add_argument("--png-frame", action="store_true", help="put a 3 MB bitmap on every card")
    options = parser.parse_args()
    has_target = options.cards == 1000 and not options.png_frame
    print("| Format | Clock | CPU | Peak memory | Files | On disk |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        deck = write_deck(Path(folder, "deck"), options.cards, png_frame=options.png_frame)
        missed = False
        for format in options.formats:
            out = Path(folder, format)
            os.environ["PNP_CACHE"] = str(Path(folder, f"{format}-cache"))
            clock, cpu, memory = measure(deck, format, out)
            sizes = [file.stat().st_size for file in out.glob("deck/deck-*/*")]
            print(
                f"| {format} | {clock:.1f} s | {cpu:.1f} s | {memory:.0f} MB "
                f"| {len(sizes):,} | {sum(sizes) / 1e6:.1f} MB |"
            )
            if format == "png" and has_target:
                missed = clock > MOST_SECONDS or memory > MOST_MEGABYTES
    if missed:
        sys.exit(f"the PNG export missed its target of {MOST_SECONDS} s and {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()

"""Noticing that a file was saved."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path


def snapshot(paths: Iterable[Path], ignored: Path | None = None) -> dict[Path, tuple[int, int]]:
    """The time and size of the files at or under `paths`, but for hidden and editors' files."""
    skipped = ignored.resolve() if ignored else None
    states = {}
    for path in paths:
        for file in _files(path.resolve(), skipped):
            with suppress(OSError):
                status = file.stat()
                states[file] = status.st_mtime_ns, status.st_size
    return states


def _files(path: Path, skipped: Path | None) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, inner, names in os.walk(path):
        inner[:] = [name for name in inner if _counts(name) and Path(folder, name) != skipped]
        # Where builds write into the very folder that is watched, their PDFs are no change to it.
        own = (name for name in names if not (path == skipped and name.endswith(".pdf")))
        yield from (Path(folder, name) for name in own if _counts(name))


def _counts(name: str) -> bool:
    return not name.startswith((".", "~")) and not name.endswith("~")

"""The workers' jobs on a whole game. Each gives up as soon as the game is saved again."""

import time
from functools import lru_cache
from pathlib import Path

from pnp.core.diagnostics import Diagnostic
from pnp.core.language import Text
from pnp.core.options import Options
from pnp.core.worker_process import OutdatedError
from pnp.export.edition import Output
from pnp.pipeline.api import check
from pnp.pipeline.run import Pipeline
from pnp.studio.live_game import ReadOptions, stamp_of

_SECONDS_BETWEEN_LOOKS = 0.1


class _UntilSaved:
    """A Progress that raises once the game no longer has its stamp."""

    def __init__(self, source: Path, stamp: str) -> None:
        self.source, self.stamp = source, stamp
        self.look()

    def __call__(self, label: Text, done: int, total: int) -> None:
        if time.monotonic() > self.next_look:
            self.look()

    def look(self) -> None:
        if stamp_of(self.source) != self.stamp:
            raise OutdatedError
        self.next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS


@lru_cache(maxsize=8)
def findings_of(
    source: Path, stamp: str, reading: ReadOptions | None = None
) -> tuple[Diagnostic, ...]:
    """What `pnp check` finds."""
    options = (reading or ReadOptions())._asdict()
    return check(source, **options, progress=_UntilSaved(source, stamp)).diagnostics


def outputs_of(source: Path, stamp: str, options: Options) -> tuple[list[Output], list[Diagnostic]]:
    """What `pnp build` would write, and those of its warnings that `pnp check` doesn't give."""
    progress = _UntilSaved(source, stamp)
    checking = Pipeline(options, progress, compares_books=False)
    writing = Pipeline(options, progress)
    editions = checking.check([source])
    checking.findings.raise_errors()
    outputs = [output for drawn in editions for output in writing.outputs(drawn)]
    return outputs, list(writing.findings)

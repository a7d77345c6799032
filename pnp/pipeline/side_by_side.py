"""Building a game's languages at the same time, each share of them in a process of its own."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from pnp.core.diagnostics import Findings, InputError
from pnp.core.options import Options
from pnp.core.results import Progress, unwatched
from pnp.core.worker_process import WorkerProcess
from pnp.manifest.loader import manifest_in
from pnp.pipeline.idle_flags import idle_flags
from pnp.pipeline.run import Pipeline
from pnp.pipeline.targets import default_targets, path_of
from pnp.pipeline.write import Made
from pnp.rulebook import FOLDER


def made_side_by_side(
    run: Pipeline, given: Options, names: Sequence[str | Path], processes: int
) -> list[Made] | None:
    """The editions, with their findings in `run`; or None, if one process must build them all.

    It must after an error, and where the languages' findings differ: what is reported never
    depends on the number of cores.
    """
    if run.findings.failed or (count := min(processes, _most_rulebooks(names, given))) < 2:
        return None
    first, *shares = (
        partial(_share, run.options, given, names, slice(n, None, count)) for n in range(count)
    )
    with ExitStack() as stack:
        waits = [stack.enter_context(closing(WorkerProcess())).start(share) for share in shares]
        made, findings = first(run.progress)
        if not made:
            return None
        for wait in waits:
            more, also_found = wait()
            if more is None or (more and list(also_found) != list(findings)):
                return None
            made += more
            findings.add(*also_found.notes)
    run.findings.add(*findings, *findings.notes)
    games = [each.game for each in made]
    return sorted(made, key=lambda each: (games.index(each.game), each.lang_number))


def _most_rulebooks(names: Sequence[str | Path], options: Options) -> int:
    """That any target has. Only a build of whole game folders is long enough to share out."""
    is_whole = options.lang in (None, "all") and not (options.only or options.changed)
    if options.format != "pdf" or not is_whole:
        return 0
    try:
        paths = [path_of(name) for name in names or default_targets()]
    except InputError:
        return 0
    if not all(map(manifest_in, paths)):
        return 0
    return max((len(list(path.glob(f"{FOLDER}/??.md"))) for path in paths), default=0)


def _share(
    options: Options,
    given: Options,
    names: Sequence[str | Path],
    share: slice,
    progress: Progress = unwatched,
) -> tuple[list[Made] | None, Findings]:
    """The editions in a `share` of the languages, or None after an error."""
    run, made = Pipeline(options, progress), None
    drawn = run.check(names, share)
    if run.result().ok:
        run.findings.add(*idle_flags(given, drawn))
        with run.findings.collect():
            made = [each._replace(outputs=list(each.outputs)) for each in map(run.made, drawn)]
    return made, run.findings

"""The files that a study leaves: its reports, and some of its games as records."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pnp.core.files import Staging, digest, slug
from pnp.core.results import File, Progress, unwatched
from pnp.manifest.variants import variant_line
from pnp.playtest import messages
from pnp.playtest.report import pages
from pnp.playtest.study import Study


def save(
    study: Study,
    out: Path,
    languages: Sequence[str],
    records: int,
    flags: str,
    progress: Progress = unwatched,
) -> list[File]:
    """Write a report in each language and the first `records` games, all together or not at all.

    `flags` are the options that `pnp check` needs to replay those.
    """
    game = study.plan.game
    arena = [slug(one.id) for one, _ in study.by_arena if study.plan.request.arenas]
    arena = arena if len(arena) < 3 else [arena[0], digest(" ".join(arena))[:6]]
    files = []
    with Staging() as staging:
        for lang, page in pages(study, languages, progress).items():
            path = out / game.name / f"{'-'.join([game.stem, 'playtest', *arena, lang])}.html"
            staging.write(path, page)
            files.append(File(path, "playtest", game.name, lang, note=messages.text("report.note")))
        for seed, text in _records(study, records, flags):
            name = "-".join([game.stem, "record", *arena, str(seed)])
            path = out / game.name / "records" / f"{name}.yaml"
            staging.write(path, text)
            files.append(File(path, "record", game.name, "en"))
    return files


def _records(study: Study, count: int, flags: str) -> Iterator[tuple[int, str]]:
    tables = {arena.id: arena.table for arena in study.main.arenas}
    for game in study.main.sample.games[:count]:
        seats = zip(study.terms.sides, game.lineup, strict=True)
        bots = ", ".join(f"{style} as {side.id}" for side, style in seats)
        notes = [f"Played by bots: {bots}.", f"Replay it with: pnp check FILE {flags}"]
        heading = "".join(f"# {' '.join(note.split())}\n" for note in notes)
        heading += variant_line(study.plan.game)
        yield game.seed, heading + tables[game.arena].record(game.seed, game.lineup)

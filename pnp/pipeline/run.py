"""One run of checking, and of writing what passed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pnp import sources
from pnp.core.diagnostics import Diagnostic, Findings, Place
from pnp.core.files import Staging, distinct_slugs, write_whole
from pnp.core.language import Text
from pnp.core.options import USUAL_DPI, Options
from pnp.core.results import File, Progress, Result
from pnp.export.edition import Output
from pnp.export.formats import FORMATS
from pnp.manifest.checks import check_game, check_setup
from pnp.manifest.game import Component
from pnp.manifest.loader import game_of
from pnp.manifest.selection import Selection, selectable
from pnp.pipeline import messages
from pnp.pipeline.changed import changed_since_full_build, printed_list, printed_list_path
from pnp.pipeline.draw import Drawer, Drawn
from pnp.pipeline.loose_files import gathered
from pnp.pipeline.targets import Target, default_targets, open_target, origin
from pnp.pipeline.write import Made, OutputFolder
from pnp.render.picture_dpi import capped, finest_dpi
from pnp.rulebook.source.translation_check import check_translations
from pnp.ruleset import Board, DrawsBoards

_HEAVY = 5_000_000
"""The bytes of a PDF whose pictures are worth a look."""


@dataclass
class Pipeline:
    options: Options
    progress: Progress
    compares_books: bool = field(default=True, kw_only=True)
    """Whether a build reads every language's rulebook, to warn of where they differ."""
    findings: Findings = field(default_factory=Findings)
    notes: list[Text] = field(default_factory=list)
    files: list[File] = field(default_factory=list)

    def result(self) -> Result:
        """With `strict`, warnings count as errors."""
        found = [replace(f, severity="error") if self.options.strict else f for f in self.findings]
        notes = dict.fromkeys([*self.notes, *self.findings.worded_notes])
        return Result(tuple(found), tuple(self.files), tuple(notes))

    def inspect(self, names: Sequence[str | Path]) -> None:
        """Check the targets for any build: a game is drawn in every language and both inks."""
        for target, findings in self._judged(names, with_books=True):
            # All that drawing a board can add is a character that its fonts lack.
            if (file := target.document) and (
                findings.failed or target.setup or str(file.data).isascii()
            ):
                continue

            drawer, every = (
                Drawer(target, findings, self.progress, not findings.failed),
                Options(lang="all"),
            )
            if target.document:
                drawer.editions(every, boards_of(target))
            else:
                drawer.editions(every, [] if findings.failed else boards_of(target))
                drawer.editions(replace(every, ink="low", only=("components", "folded")))
                if not (findings.failed or target.game.variant):
                    findings.add(*_errors_of_variants(target))
            findings.add(*drawer.preflight)

    def check(self, names: Sequence[str | Path], share: slice = slice(None)) -> list[Drawn]:
        """Check the targets for this build, and draw what it prints in a `share` of languages."""
        editions: list[Drawn] = []
        known = ["rulebook"]
        components: list[Component] = []
        format, selection = FORMATS[self.options.format], Selection(self.options.only)
        converts_early = format.converts_early and not self.options.changed
        has_books = format.has("rulebook") and selection.takes("rulebook")
        for target, findings in self._judged(names, with_books=has_books and self.compares_books):
            drawer = Drawer(target, findings, self.progress, not findings.failed, converts_early)
            with findings.collect():
                boards = [] if findings.failed else boards_of(target)
                known += [name for board in boards for name in (board.kind, board.name)]
                known += selectable(target.game)
                components += target.components(target.game)
                editions += drawer.editions(self.options, boards, share)
            findings.add(*drawer.preflight)
        if not self.findings.failed:
            with self.findings.collect():
                selection.refuse_unknown(known, components)
        return editions

    def _judged(
        self, names: Sequence[str | Path], *, with_books: bool
    ) -> Iterator[tuple[Target, Findings]]:
        """Each target that opens, with what its rules found. The caller may add to that."""
        options = self.options
        for name, pictures in gathered(names or default_targets()).items():
            findings, target = Findings(), None
            with findings.collect():
                target = open_target(
                    name,
                    options.game,
                    options.overrides,
                    variant=options.variant,
                    findings=findings,
                    sheet=options.sheet,
                    lang=None if options.lang == "all" else options.lang,
                    options=options,
                    pictures=pictures,
                )
                if target.document:
                    file, game = target.document.path, origin(target.game)
                    self.notes.append(messages.text("judged-by", file=file, game=game))
                findings.add(*faults_of(target, with_books=with_books))
            # Templates would only stumble over a value that the rules have refused.
            if target and not (target.rules and any(f.code == "bad-value" for f in findings)):
                yield target, findings
            self.findings.add(*findings, *findings.notes)

    def write(self, editions: Iterable[Made]) -> None:
        """Write every file, or if one fails, none."""
        with self.findings.collect():
            with Staging() as staging:
                folder = OutputFolder(self.options.out, staging)
                for made in editions:
                    folder.add(made)
                folder.list_sets()
            folder.clear_stale()
            self.files += folder.files.values()
            if not self.files:
                self.notes.append(
                    messages.text("unchanged" if self.options.changed else "no-files")
                )

    def write_pictures(self) -> None:
        """Those that come with findings, such as a guess at where a PDF's cards are."""
        shown = [found for found in self.findings if found.picture and found.place]
        names = distinct_slugs(f"{found.place and found.place.file.stem}-guess" for found in shown)
        for name, found in zip(names, shown, strict=True):
            with self.findings.collect():
                write_whole(path := self.options.out / f"{name}.png", found.picture or b"")
                self.notes.append(sources.messages.text("guess-drawn", path=path))

    def made(self, drawn: Drawn) -> Made:
        edition, options = drawn.edition, self.options
        is_full = options.format == "pdf" and not (
            options.only or options.changed or edition.is_of_file or options.sides == "backs"
        )
        is_kept = is_full and not options.draft
        printed = {printed_list_path(edition): printed_list(edition)} if is_kept else {}
        game, lang = edition.game, edition.lang
        return Made(game.name, lang, game.languages.index(lang), self.outputs(drawn), printed)

    def outputs(self, drawn: Drawn) -> Iterator[Output]:
        """An edition's files, each as soon as it is made."""
        (target, edition, conversion), options = drawn, self.options
        if (document := target.document) and not (edition.boards or target.setup):
            raise messages.error("nothing-to-print", Place(document.path), kind=document.kind)
        if options.changed:
            edition = changed_since_full_build(edition)
        if options.only == ("rulebook",) and not edition.book:
            place = Place(edition.game.document.path)
            if FORMATS[options.format].has("rulebook"):
                raise messages.error("nothing-to-print.rulebook", place, lang=edition.lang)
            raise messages.error("nothing-to-print.format", format=options.format)
        for output in FORMATS[options.format].outputs(edition, self.progress, conversion):
            if isinstance(output, Diagnostic):
                self.findings.add(output)
            elif output.name.endswith(".pdf") and isinstance(output.content, bytes):
                yield output._replace(content=self._capped(output.name, output.content))
            else:
                yield output

    def _capped(self, name: str, pdf: bytes) -> bytes:
        if self.options.dpi:
            return capped(pdf, self.options.dpi)
        if len(pdf) > _HEAVY and (dpi := round(finest_dpi(pdf))) > 2 * USUAL_DPI:
            self.findings.add(
                messages.finding("heavy-pdf", name=name, size=len(pdf) / 1e6, dpi=dpi)
            )
        return pdf


def faults_of(target: Target, *, with_books: bool) -> Iterator[Diagnostic]:
    game, rules = target.game, target.rules
    if len(game.components) < len(game.document.data["components"]):
        return  # A component that couldn't be read would only be reported again, as missing.
    if target.setup:
        yield from check_setup(game, target.setup)
        return
    if rules and target.document:
        yield from rules.check_file(game, target.document)
        return
    if rules:
        yield from rules.check_game(game)
    yield from check_game(game)
    if with_books and not target.stands_alone:
        yield from check_translations(game)


def _errors_of_variants(target: Target) -> Iterator[Diagnostic]:
    """What the manifest and the rules refuse in each variant. Only `--variant` draws one."""
    game = target.game
    for id_ in game.variants:
        findings = Findings()
        with findings.collect():
            varied = game_of(game.document, game.overrides, variant=id_)
            findings.add(*(target.rules.check_game(varied) if target.rules else ()))
            findings.add(*check_game(varied))
        for found in findings:
            if found.severity == "error":
                message = messages.text("of-variant", id=id_, message=found.message)
                yield replace(found, message=message)


def boards_of(target: Target) -> Sequence[Board]:
    rules = target.rules
    return rules.boards(target.game, target.document) if isinstance(rules, DrawsBoards) else []

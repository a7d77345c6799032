"""One run of checking, and of writing what passed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pnp.delivery import Delivery
from pnp.diagnostics import Findings, Place, messages
from pnp.edition import Edition, Output, boards_of, check_rules, editions_of
from pnp.faces.preflight import Preflight
from pnp.files import Staging
from pnp.language import Text
from pnp.ledger import changed_since_ledger, ledger_of, ledger_path
from pnp.options import Options
from pnp.results import File, Progress, Result
from pnp.selection import Selection, selectable
from pnp.targets import Target, default_targets, open_target, origin


@dataclass
class Run:
    options: Options
    progress: Progress
    findings: Findings = field(default_factory=Findings)
    notes: list[Text] = field(default_factory=list)
    files: list[File] = field(default_factory=list)

    def result(self) -> Result:
        """With `strict`, warnings count as errors."""
        found = [replace(f, severity="error") if self.options.strict else f for f in self.findings]
        return Result(tuple(found), tuple(self.files), tuple(dict.fromkeys(self.notes)))

    def check(self, names: Sequence[str | Path], inks: Sequence[str] = ()) -> list[Edition]:
        """Check the targets and draw them, also in any further `inks`."""
        editions: list[Edition] = []
        known: list[str] = []
        for target, findings in self._opened(names):
            preflight = Preflight()
            with findings.collect():
                check_rules(target, findings)
                boards = [] if findings.failed else boards_of(target)
                known += selectable(target.game, boards)
                editions += editions_of(
                    target, boards, self.options, findings, preflight, self.progress
                )
                for ink in inks:
                    other = replace(self.options, ink=ink)  # type: ignore[arg-type]
                    list(editions_of(target, [], other, findings, preflight, self.progress))
            self.findings.add(*findings, *preflight)
        if not self.findings.failed:
            with self.findings.collect():
                Selection(self.options.only).refuse_unknown(known)
        return editions

    def _opened(self, names: Sequence[str | Path]) -> Iterator[tuple[Target, Findings]]:
        options = self.options
        for name in dict.fromkeys(names or default_targets()):
            findings, target = Findings(), None
            with findings.collect():
                target = open_target(
                    name,
                    options.game,
                    options.overrides,
                    findings=findings,
                    sheet=options.sheet,
                    lang=None if options.lang == "all" else options.lang,
                )
            if not target:
                self.findings.add(*findings)
                continue
            if target.document:
                file, game = target.document.path, origin(target.game)
                self.notes.append(messages.text("judged-by", file=file, game=game))
            yield target, findings

    def write(self, editions: Sequence[Edition]) -> None:
        """Write every file, or if one fails, none."""
        with self.findings.collect():
            with Staging() as staging:
                delivery = Delivery(staging)
                for edition in editions:
                    for output in self.outputs(edition):
                        delivery.add(edition, output)
                    if self._is_full(edition):
                        staging.write(ledger_path(edition), ledger_of(edition))
                delivery.list_sets()
            delivery.clear_stale()
            self.files += delivery.files.values()
            if not self.files:
                self.notes.append(
                    messages.text("unchanged" if self.options.changed else "no-files")
                )

    def _is_full(self, edition: Edition) -> bool:
        options = self.options
        is_part = options.only or options.changed or edition.target.document
        return options.format == "pdf" and not is_part

    def outputs(self, edition: Edition) -> Iterator[Output]:
        from pnp.export.kit import kit_outputs

        if (document := edition.target.document) and not edition.boards:
            raise messages.error("nothing-to-print", Place(document.path), kind=document.kind)
        if self.options.changed:
            edition = changed_since_ledger(edition)
        yield from kit_outputs(edition, self.progress)

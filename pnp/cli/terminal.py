"""What a command shows: results on standard output, findings and progress on standard error."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich import progress
from rich.console import Console
from rich.progress import Progress

from pnp.core.diagnostics import Catalogue, Diagnostic, Findings, InputError, Place
from pnp.core.files import TABLE_SUFFIXES
from pnp.core.language import LANGUAGES, Text, user_language
from pnp.core.results import File, Result
from pnp.core.units import column_letters

messages = Catalogue(__file__)

_COLOURS = {"error": "red", "warning": "yellow"}
_PATIENCE = 1.5
"""Seconds of work before progress is worth showing."""
_WIDEST_EXCERPT = 110
_UNPRINTABLE = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160)), "?")


class Report:
    """Gathers a command's outcome, to show it in words or as JSON."""

    def __init__(self, lang: str | None, as_json: bool) -> None:
        self.lang = lang if lang is not None and lang in LANGUAGES else user_language()
        self.as_json = as_json
        self.findings = Findings()
        self.files: list[File] = []
        self.extra: dict[str, object] = {}
        self._started = self._last_line = time.monotonic()
        self._bar: Progress | None = None

    def take(self, result: Result) -> None:
        self.findings.add(*result.diagnostics)
        self.files += result.files
        if result.notes:
            self.extra["notes"] = [note[self.lang] for note in result.notes]
        for note in result.notes:
            self.say(note)

    def say(self, text: Text | str) -> None:
        self.end_progress()
        if not self.as_json:
            click.echo(_printable(text if isinstance(text, str) else text[self.lang]))

    def progress(self, label: Text, done: int, total: int) -> None:
        now = time.monotonic()
        if now - self._started < _PATIENCE:
            return
        shown = _printable(label[self.lang])
        if sys.stderr.isatty():
            bar = self._bar or self._start_bar()
            bar.update(bar.task_ids[0], description=shown, completed=done, total=total)
        elif now - self._last_line > _PATIENCE:
            self._last_line = now
            click.echo(f"{shown}: {done}/{total}", err=True)

    def _start_bar(self) -> Progress:
        label = progress.TextColumn("{task.description}", markup=False)
        columns = label, progress.BarColumn(), progress.MofNCompleteColumn()
        self._bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
        self._bar.add_task("")
        self._bar.start()
        return self._bar

    def end_progress(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def show(self) -> None:
        self.end_progress()
        if self.as_json:
            files = [file.as_json() for file in self.files]
            diagnostics = [found.as_json(self.lang) for found in self.findings]
            outcome = {"files": files, "diagnostics": diagnostics} | self.extra
            click.echo(json.dumps(outcome, indent=2))
            return
        for found in self.findings:
            click.echo(worded(found, self.lang) + "\n", err=True)
        if severities := [found.severity for found in self.findings]:
            errors, warnings = severities.count("error"), severities.count("warning")
            click.echo(
                messages.text("tally", errors=errors, warnings=warnings)[self.lang], err=True
            )
        for path, file in {_entry(file): file for file in self.files}.items():
            click.secho(_printable(str(path)), bold=True)
            if file.note:
                click.echo(f"  {_printable(file.note[self.lang])}")


def _entry(file: File) -> Path:
    """The file itself, or the folder of the set that it belongs to."""
    sets = (up for up in file.path.parents[:2] if up.name.startswith(f"{file.game}-{file.kind}-"))
    return next(sets, file.path)


@contextmanager
def reporting(lang: str | None, as_json: bool = False) -> Iterator[Report]:
    """Run a command: bad input becomes findings, and any error among them exit status 1."""
    report = Report(lang, as_json)
    try:
        yield report
    except InputError as error:
        report.findings.add(*error.diagnostics)
    finally:
        report.end_progress()
    report.show()
    if report.findings.failed:
        raise click.exceptions.Exit(1)


def worded(found: Diagnostic, lang: str) -> str:
    """A finding with its place, the line with the spot marked, and its hint."""
    colour = _COLOURS[found.severity]
    heading = click.style(f"{messages.text(found.severity)[lang]}[{found.code}]", colour, bold=True)
    lines = [f"{heading}: {_printable(found.message[lang])}"]
    if found.place:
        lines += [_printable(_address(found.place, lang)), *_excerpt(found.place, colour)]
    if found.hint:
        hint = click.style(messages.text("hint")[lang], "cyan")
        lines.append(f"{hint}: {_printable(found.hint[lang])}")
    return "\n  ".join(lines)


def _printable(text: str) -> str:
    """A game's text must not steer the terminal."""
    return text.translate(_UNPRINTABLE)


def _address(place: Place, lang: str) -> str:
    here = Path.cwd()
    file = place.file.relative_to(here) if place.file.is_relative_to(here) else place.file
    if file.suffix.lower() not in TABLE_SUFFIXES:
        return ":".join(str(part) for part in (file, place.line, place.column) if part)
    parts = {"sheet": place.sheet, "row": place.line, "column": column_letters(place.column or 0)}
    named = [f"{messages.text(key)[lang]} {part}" for key, part in parts.items() if part]
    return ", ".join([str(file), *named])


def _excerpt(place: Place, colour: str) -> list[str]:
    if not place.excerpt or not place.line or place.file.suffix.lower() in TABLE_SUFFIXES:
        return []
    start = (place.column or 1) - 1
    skipped = start - 20 if start > _WIDEST_EXCERPT - 30 else 0
    shown = _printable(place.excerpt[skipped : skipped + _WIDEST_EXCERPT]).replace("\t", " ")
    lines = [f"{place.line} | {shown.rstrip()}"]
    if place.column:
        marks = "^" * max(min(place.length, len(shown) - start + skipped), 1)
        gutter = " " * len(str(place.line))
        lines.append(f"{gutter} | {' ' * (start - skipped)}{click.style(marks, colour)}")
    return lines

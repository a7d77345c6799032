"""A game that is being edited: read again after each save, and drawn a few faces at a time."""

import json
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from pnp.core.changed_files import snapshot
from pnp.core.diagnostics import Diagnostic, Findings, InputError, suggestion
from pnp.core.files import digest
from pnp.faces.face import Face
from pnp.faces.painter import Painter, Side
from pnp.faces.preflight import Preflight
from pnp.manifest import messages
from pnp.manifest.game import Component, Game
from pnp.manifest.variants import varied
from pnp.manifest.workbook import sheets_in
from pnp.pipeline.targets import Target, folders_of, open_target


def stamp_of(source: Path) -> str:
    """A digest that changes whenever one of a game's files does."""
    paths = [source] if source.is_dir() else _made_from(source, repr(snapshot([source])))
    output = (source if source.is_dir() else source.parent) / "output"
    return digest(repr(sorted(snapshot(paths, ignored=output).items())))


@lru_cache(maxsize=8)
def _made_from(file: Path, state: str) -> list[Path]:
    """Which other files count can change only with the `state` of this one."""
    return folders_of([file]) or [file]


def address_of(side: Side) -> str:
    """A name for one face, which lasts from save to save."""
    player = side.player.id if side.player else ""
    return json.dumps([side.component.id, side.item.id, player, side.copy, side.side])


def fronts_of(component: Component) -> Iterator[Side]:
    """Every piece of a component, in the order that they are printed."""
    for player in component.players or [None]:
        for item in component.items:
            for copy in range(1, item.count + 1):
                yield Side(component, item, "front", copy, player)


class ReadOptions(NamedTuple):
    """Which game to make of a source. Each is the field of `Options` of the same name."""

    variant: str | None = None
    sheet: str | None = None
    lang: str | None = None
    """That of a game with no manifest to name its languages."""


@dataclass(frozen=True, eq=False)
class Revision:
    """A game as it stood at one save, when it could be read."""

    target: Target
    _painters: dict[tuple[str, str], Painter] = field(default_factory=dict)

    @property
    def game(self) -> Game:
        return self.target.game

    def language(self, wanted: str) -> str:
        return wanted if wanted in self.game.languages else self.game.languages[0]

    def painter(self, lang: str, ink: str) -> Painter:
        lang = self.language(lang)
        if (lang, ink) not in self._painters:
            self._painters[lang, ink] = Painter(self.game, lang, ink)
        return self._painters[lang, ink]

    def side(self, address: str) -> Side | None:
        return self._sides.get(address)

    @cached_property
    def _sides(self) -> dict[str, Side]:
        fronts = [front for part in self.game.components.values() for front in fronts_of(part)]
        backs = [front._replace(side="back") for front in fronts if front.item.back]
        return {address_of(side): side for side in [*fronts, *backs]}


class LiveGame:
    """It remembers what last went well, so that an error never takes the preview away."""

    def __init__(self, source: Path, asked: ReadOptions | None = None) -> None:
        self.source = source
        """The game's folder, or its one file."""
        self._asked = asked or ReadOptions()
        self._reading = self._asked
        self.sheets: list[str] = []
        self._readings = {self._asked: self}
        self.lock = threading.RLock()
        """A painter serves one thread at a time: hold this while using one."""
        self._stamp = ""
        self._errors: tuple[Diagnostic, ...] = ()
        self._revision: Revision | None = None
        self._last_drawn: dict[tuple[str, str, str], Revision] = {}

    @property
    def folder(self) -> Path:
        return self.source if self.source.is_dir() else self.source.parent

    @property
    def rules(self) -> str | None:
        revision = self.read()[0]
        return revision.game.rules if revision else None

    @property
    def reading(self) -> ReadOptions:
        """With a workbook's first sheet, unless another was asked for."""
        self.read()
        return self._reading

    def read_as(self, asked: ReadOptions) -> "LiveGame":
        """The same source, read another way. InputError if it has no such variant or sheet."""
        with self.lock:
            revision, _ = self.read()
            if asked.variant:
                varied(self.revision().game, asked.variant, {})
            if asked.sheet and self.sheets and asked.sheet not in self.sheets:
                hint = suggestion(asked.sheet, self.sheets)
                raise messages.error(
                    "unknown-value", key="sheet", value=asked.sheet, suggestion=hint
                )
            if not (revision.target.stands_alone if revision else self.sheets):
                asked = ReadOptions(asked.variant)
            return self._readings.setdefault(asked, LiveGame(self.source, asked))

    def read(self) -> tuple[Revision | None, Sequence[Diagnostic]]:
        """The latest revision that could be read, and what keeps a later one from being."""
        with self.lock:
            if (stamp := stamp_of(self.source)) != self._stamp:
                self._read(stamp)
            return self._revision, self._errors

    def revision(self) -> Revision:
        """The latest that could be read, or an InputError if none ever could."""
        revision, errors = self.read()
        if not revision:
            raise InputError(*errors)
        return revision

    def _read(self, stamp: str) -> None:
        findings, self.sheets = Findings(), sheets_in(self.source)
        sheet = self._asked.sheet or next(iter(self.sheets), None)
        self._reading = self._asked._replace(sheet=sheet)
        with findings.collect():
            target = open_target(self.source, findings=findings, **self._reading._asdict())
            if target.rules and not findings.failed:
                findings.add(*target.rules.check_game(target.game))
            # With nothing better to show, a faulty game's sound components will do.
            if not findings.failed or not self._revision:
                self._revision = Revision(target)
        self._stamp = stamp
        self._errors = tuple(found for found in findings if found.severity == "error")

    def faces(
        self, revision: Revision, addresses: Iterable[str], lang: str, ink: str
    ) -> tuple[dict[str, Face], list[Diagnostic]]:
        """The faces at these addresses, and the errors met in drawing them.

        If one fails, its whole component comes from the last revision where none did.
        """
        by_component: dict[str, list[str]] = {}
        faces: dict[str, Face] = {}
        errors = Preflight()
        with self.lock:
            for address in dict.fromkeys(addresses):
                if side := revision.side(address):
                    by_component.setdefault(side.component.id, []).append(address)
            for component, wanted in by_component.items():
                faces |= (drawn := dict(_painted(revision, wanted, lang, ink, errors)))
                key = component, revision.language(lang), ink
                if len(drawn) == len(wanted):
                    self._last_drawn[key] = revision
                elif earlier := self._last_drawn.get(key):
                    faces |= dict(_painted(earlier, wanted, lang, ink, Preflight()))
        return faces, list(errors)


def _painted(
    revision: Revision, addresses: Iterable[str], lang: str, ink: str, errors: Preflight
) -> Iterator[tuple[str, Face]]:
    painter = revision.painter(lang, ink)
    for address in addresses:
        if side := revision.side(address):
            try:
                yield address, painter.face(side)
            except InputError as error:
                faults = (found for found in error.diagnostics if found.severity == "error")
                errors.note(faults, side.item_name, side.item.id)

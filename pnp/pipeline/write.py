"""Putting a build's files in the output folder, and clearing away those that it replaces."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pnp.core.files import Staging, clear_abandoned_drafts, digest
from pnp.core.results import File
from pnp.export.edition import Output
from pnp.pipeline import messages
from pnp.pipeline.changed import NOTES_FOLDER


class Made(NamedTuple):
    """What an edition has for the output folder."""

    game: str
    lang: str
    lang_number: int
    """Its place among the game's languages."""
    outputs: Iterable[Output]
    printed: Mapping[Path, str]
    """After a full build, the list that `--changed` compares with."""


@dataclass
class OutputFolder:
    """Files on their way to it. A subfolder holds one set of them, such as a deck's images."""

    root: Path
    staging: Staging
    files: dict[Path, File] = field(default_factory=dict)
    _sets: dict[Path, dict[str, str]] = field(default_factory=dict)
    _stale: dict[Path, str] = field(default_factory=dict)

    def add(self, made: Made) -> None:
        clear_abandoned_drafts(home := self.root / made.game)
        for path, listed in made.printed.items():
            self.staging.write(path, listed)
        for output in made.outputs:
            if (path := home / output.name) in self.files:
                raise messages.error("same-name", path=path)
            self.staging.write(path, output.content)
            self.files[path] = File(
                path, output.kind, made.game, made.lang, output.pages, output.note
            )
            folder, _, name = output.name.partition("/")
            if name:
                self._sets.setdefault(home / folder, {})[name] = digest(output.content)

    def list_sets(self) -> None:
        """Note what each set now holds, and what it held and no longer does."""
        for folder, digests in self._sets.items():
            listing = folder.parent / NOTES_FOLDER / f"{folder.name}.json"
            with suppress(OSError, ValueError, AttributeError):
                before = json.loads(listing.read_text(encoding="utf-8"))
                gone = {folder / name: old for name, old in before.items() if name not in digests}
                inside = folder.resolve()
                self._stale |= {
                    p: old for p, old in gone.items() if p.resolve().is_relative_to(inside)
                }
            self.staging.write(listing, json.dumps(digests))

    def clear_stale(self) -> None:
        """Delete only what pnp wrote, and only if nobody has changed it since."""
        for path, written in self._stale.items():
            with suppress(OSError):
                if digest(path.read_bytes()) == written:
                    path.unlink()

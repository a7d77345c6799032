"""Finding fonts: in the game's `fonts` folder, then among the defaults, then on the machine."""

import importlib.util
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from pnp import manifest
from pnp.bundle import FONTS
from pnp.core.diagnostics import Diagnostic, Place, nearest
from pnp.manifest.folder import Folder
from pnp.text import messages
from pnp.text.font import Font
from pnp.text.typeface import Typeface

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_MACHINE_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "${WINDIR}/Fonts",
    "${LOCALAPPDATA}/Microsoft/Windows/Fonts",
)


@dataclass(frozen=True)
class _FontFile:
    """One font in a file, as its own tables describe it."""

    path: Path
    index: int
    family: str
    names: frozenset[str]
    weights: tuple[float, float]
    is_italic: bool
    width: float
    is_on_machine: bool = False

    def nearest_weight(self, weight: int) -> float:
        return min(max(weight, self.weights[0]), self.weights[1])


@cache
def _font(path: Path, _changed: int, index: int, axes: tuple[tuple[str, float], ...]) -> Font:
    font = Font(path, index, axes)
    font.check_whole()
    return font


class FontLookup:
    """The fonts that a game may use."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.typeface = folder, cache(self._typeface)

    def _typeface(self, families: str, weight: int = 400, is_italic: bool = False) -> Typeface:
        """The fonts for a CSS `font-family`."""
        asked = [name for part in families.split(",") if (name := part.strip(" \t\n'\""))]
        found = {name: self._family(name) for name in asked}
        faults = []
        if asked and not found[asked[0]]:
            # A later choice in the list is the author's own fallback.
            faults = [self._missing(asked[0], next(filter(found.get, asked), None))]
        for name, files in found.items():
            if files and files[0].is_on_machine:
                faults.append(messages.finding("machine-font", name=name, path=files[0].path))
            if files and (font := _closest(files, weight, is_italic)).forbids_embedding:
                faults.append(messages.finding("unusable-font", Place(font.path)))
        own = {file.family: self._family(file.family) for file in self._own}
        defaults = [_default(name) for name in _catalogue()["fallback"]]
        choices = [*found.values(), *own.values(), *defaults]
        if not any(found.values()):
            choices = [*defaults, *choices]
        fonts = [_closest(files, weight, is_italic) for files in choices if files]
        return Typeface(list(dict.fromkeys(fonts)), faults)

    @cached_property
    def _own(self) -> list[_FontFile]:
        files = []
        for path in _font_files(self.folder.root / "fonts"):
            if not self.folder.holds(path):
                raise manifest.messages.error("outside-folder", Place(path), name=path.name)
            if not (inside := list(_fonts_in(path))):
                raise messages.error("bad-font", Place(path))
            files += inside
        return files

    def _family(self, name: str) -> list[_FontFile]:
        name = _catalogue()["generic"].get(name.lower(), name)
        return _named(self._own, name) or _default(name) or _named(_machine_fonts(), name)

    def _missing(self, name: str, instead: str | None) -> Diagnostic:
        known = [*(file.family for file in self._own), *_catalogue()["packages"]]
        if instead:
            return messages.finding("font-replaced", name=name, instead=instead)
        if near := nearest(name, known):
            return messages.finding("unknown-font.near", name=name, near=near)
        return messages.finding("unknown-font", name=name, known=list(dict.fromkeys(known)))


@cache
def default_font(family: str = "", weight: int = 400) -> Font:
    """One of those that come with pnp; without a `family`, that of text which names none."""
    return _closest(_default(family or _catalogue()["fallback"][0]), weight, False)


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())


def _named(files: Iterable[_FontFile], name: str) -> list[_FontFile]:
    """A family, or one of its members by the name that Illustrator saves: `FiraSans-Bold`."""
    family = [file for file in files if _key(file.family) == _key(name)]
    return family or [file for file in files if _key(name) in file.names]


def _closest(files: list[_FontFile], weight: int, is_italic: bool) -> Font:
    def distance(file: _FontFile) -> tuple[float, bool, float, bool]:
        gap = file.nearest_weight(weight) - weight
        return (
            abs(file.width - 100),
            file.is_italic != is_italic,
            abs(gap),
            (gap > 0) != (weight > 500),
        )

    file = min(files, key=distance)
    axes = (("wght", file.nearest_weight(weight)),) if file.weights[0] < file.weights[1] else ()
    return _font(file.path, file.path.stat().st_mtime_ns, file.index, axes)


@cache
def _catalogue() -> dict[str, Any]:
    return tomllib.loads((FONTS / "catalogue.toml").read_text(encoding="utf-8"))


@cache
def _default(name: str) -> list[_FontFile]:
    for family, package in _catalogue()["packages"].items():
        if _key(name).startswith(_key(family)) and (spec := importlib.util.find_spec(package)):
            files = _font_files(Path(str(spec.origin)).parent)
            return _named([file for path in files for file in _fonts_in(path)], name)
    return []


@cache
def _machine_fonts() -> list[_FontFile]:
    folders = [Path(os.path.expandvars(name)).expanduser() for name in _MACHINE_FOLDERS]
    files = (file for folder in folders for path in _font_files(folder) for file in _fonts_in(path))
    return [replace(file, is_on_machine=True) for file in files]


def _font_files(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES)
    return sorted(path for path in files if path.is_file() and not path.name.startswith("."))


def _fonts_in(path: Path) -> Iterator[_FontFile]:
    try:
        blob = hb.Blob.from_file_path(str(path))
    except hb.HarfBuzzError:
        return
    for index in range(hb.Face(blob).count):
        face = hb.Face(blob, index)
        names = [face.get_name(name_id) for name_id in (16, 1, 4, 6)]
        if not any(names) or not face.glyph_count:
            continue
        style = hb.Font(face).get_style_value
        axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
        yield _FontFile(
            path=path,
            index=index,
            family=next(filter(None, names)),
            names=frozenset(_key(name) for name in names if name),
            weights=axes.get("wght", (style(hb.StyleTag.WEIGHT),) * 2),
            is_italic=bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
            width=style(hb.StyleTag.WIDTH),
        )

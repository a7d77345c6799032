"""Reading files from a game's folder, which is untrusted: nothing outside it is ever opened."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

import chardet

from pnp import sources
from pnp.core.diagnostics import InputError, Place, nearest
from pnp.manifest import messages
from pnp.sources.picture_names import in_natural_order, is_litter

MEGABYTE = 1_000_000
MOST_FILES = 50_000

_MOST_SEARCHED = 50
"""Folders, when looking for where a missing file really is."""
_ABSOLUTE = re.compile(r"/|[A-Za-z][A-Za-z0-9+.-]*:")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_NOT_WESTERN = re.compile(
    rb"[a-z][\xc2-\xc5][\x80-\xbf]|\xc3[\xa0-\xbf][a-z]|\xe2[\x80-\x9f][\x80-\xbf]"
    rb"|(?<![A-Za-z\xc0-\xff])(?=[\xc0-\xff]*[\xe5\xeb\xee\xf0\xf1])[\xc0-\xff]{3,40}+(?![A-Za-z])"
)
"""What Windows-1252 would print as nonsense: UTF-8's letters, or a word in another alphabet."""


@dataclass(frozen=True)
class Folder:
    root: Path

    def find(self, name: str, beside: Path | None = None) -> Path:
        """The file called `name`: next to the file `beside` if it is there, else from the root."""
        paths = self.places(name, beside)
        for path in filter(self._is_own_file, paths):
            return path
        raise self._missing(name.strip().replace("\\", "/"), paths[0])

    def places(self, name: str, beside: Path | None = None) -> list[Path]:
        """Where `find` looks, in order."""
        relative = name.strip().replace("\\", "/")
        if _ABSOLUTE.match(relative) or "\0" in relative:
            raise messages.error("outside-folder", name=name)
        bases = [beside.parent, self.root] if beside else [self.root]
        # macOS and Windows save an accented file name in different forms.
        spellings = [unicodedata.normalize(form, relative) for form in ("NFC", "NFD")]
        paths = [base / spelling for base in bases for spelling in spellings]
        if not self.holds(paths[0]):
            raise messages.error("outside-folder", name=name)
        return paths

    def has(self, name: str) -> bool:
        try:
            return any(map(self._is_own_file, self.places(name)))
        except InputError:
            return False

    def _is_own_file(self, path: Path) -> bool:
        return self.holds(path) and os.path.isfile(path)  # noqa: PTH113 (never raises)

    def matching(self, pattern: str) -> list[str]:
        """The names of the files that `cards/*.png` or `cards/**` stands for, in any letter case.

        A folder stands for all that is under it. Litter and the output folder are passed over.
        """
        wanted = unicodedata.normalize("NFC", pattern.strip().replace("\\", "/"))
        if _ABSOLUTE.match(wanted) or "\0" in wanted or ".." in wanted.split("/"):
            raise messages.error("outside-folder", name=pattern)
        steps = [step for step in wanted.split("/") if step not in ("", ".")]
        if "*" not in wanted and not os.path.isdir(self.root / wanted):  # noqa: PTH112
            return [self.find(wanted).relative_to(self.root).as_posix()]
        steps += [] if "*" in wanted else ["**"]
        found = list(islice(self._under(self.root, steps), MOST_FILES + 1))
        if len(found) > MOST_FILES:
            raise sources.messages.error("over-limit", Place(self.root), limit=MOST_FILES)
        files = (path for path in found if path.is_file() and self.holds(path))
        return in_natural_order({path.relative_to(self.root).as_posix() for path in files})

    def _under(self, folder: Path, steps: list[str]) -> Iterator[Path]:
        """What matches, and each folder that was searched, so that the limit counts those too."""
        step, *rest = steps
        yield folder
        if step == "**" and rest:
            yield from self._under(folder, rest)
        try:
            inside = [path for path in folder.iterdir() if not is_litter(path.name)]
        except OSError as error:
            raise messages.error("unreadable-file", Place(folder), cause=error.strerror) from None
        literal = step.casefold().replace("[", "[[]")  # `[3]` is a count.
        for path in inside:
            if not fnmatchcase(unicodedata.normalize("NFC", path.name.casefold()), literal):
                continue
            if not path.is_dir():
                yield from [] if rest else [path]
            elif step == "**" and path.name != "output" and not path.is_symlink():
                yield from self._under(path, steps)
            elif step != "**" and rest and self.holds(path):
                yield from self._under(path, rest)

    def holds(self, path: Path) -> bool:
        """Whether `path` is inside, once symbolic links are resolved."""
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root))

    def _missing(self, name: str, path: Path) -> Exception:
        for folder, _, files in islice(os.walk(self.root), _MOST_SEARCHED):
            if path.name in files and self.holds(found := Path(folder, path.name)):
                elsewhere = found.relative_to(self.root).as_posix()
                return messages.error("missing-file.near", name=name, near=elsewhere)
        is_listable = self.holds(path.parent) and os.path.isdir(path.parent)  # noqa: PTH112
        neighbours = sorted(file.name for file in path.parent.iterdir()) if is_listable else []
        if near := nearest(path.name, (other for other in neighbours if other != path.name)):
            return messages.error("missing-file.near", name=name, near=near)
        return messages.error("missing-file", name=name)


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused at once if it is over `limit` bytes."""
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            content = b"" if too_large else file.read(limit)
    except FileNotFoundError:
        raise messages.error("missing-file", Place(path), name=path.name) from None
    except OSError as error:
        raise messages.error("unreadable-file", Place(path), cause=error.strerror) from None
    if too_large:
        raise messages.error("over-limit.file", Place(path), limit=limit // MEGABYTE)
    return content


def read_text(path: Path, limit: int, encoding: str | None = None) -> str:
    """A text file as any editor saves it, with its lines ending in a line feed."""
    content = read_bytes(path, limit)
    found = (
        encoding
        or chardet.detect(content, max_bytes=limit, include_encodings=_ENCODINGS)["encoding"]
    )
    try:
        text = content.decode(found or "utf-8").lstrip("\ufeff").rstrip("\x1a")
    except UnicodeError:
        raise _garbled(content, path) from None
    except (LookupError, ValueError):
        raise messages.error("unreadable-file.codec", name=encoding) from None
    if not encoding and found == "Windows-1252" and _NOT_WESTERN.search(content):
        raise _garbled(content, path)
    if "\0" in text:
        raise messages.error("unreadable-file.binary", Place(path))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _garbled(content: bytes, path: Path) -> Exception:
    if b"\0" in content:
        return messages.error("unreadable-file.binary", Place(path))
    before = content.decode("utf-8", "replace").partition("\ufffd")[0]
    return messages.error("unreadable-file.encoding", Place(path, before.count("\n") + 1))

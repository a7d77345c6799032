"""Downloading a game's published tables. Nothing else in pnp reaches the network."""

import http.client
import re
import tempfile
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib import request
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlencode, urlsplit

from pnp.core.diagnostics import Catalogue, Findings, InputError, Place, located
from pnp.core.files import TABLE_SUFFIXES
from pnp.manifest.document import Document
from pnp.manifest.field_names import distinct_id, is_name
from pnp.manifest.folder import MEGABYTE, Folder
from pnp.manifest.limits import MOST_TABLE_BYTES
from pnp.manifest.schema import GameEntry, TableEntry
from pnp.manifest.table import DataTable, read_table
from pnp.manifest.validation import validate

messages = Catalogue(__file__, "fetch.toml")

_GOOGLE = "docs.google.com"
_SHEET = re.compile(r"/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)(?:/.*)?")
_EXPORTS = {".tsv": "tsv", ".tab": "tsv", ".xlsx": "xlsx", ".xlsm": "xlsx", ".ods": "ods"}
_SILENCE, _PATIENCE = 20, 120
"""Seconds without an answer, and for a whole download."""


@dataclass
class Changes:
    """What a download changes in one component's table. Rows go by their ids."""

    component: str
    file: Path
    is_new: bool = False
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    changed: dict[str, dict[str, tuple[str, str]]] = field(default_factory=dict)
    """For each row, the cells before and after, by heading."""
    columns_added: list[str] = field(default_factory=list)
    columns_removed: list[str] = field(default_factory=list)


def fetch_tables(
    document: Document, allowed: Collection[str]
) -> tuple[dict[Path, bytes], list[Changes]]:
    """The new content of each table that has a `url`, and what it changes. Nothing is written."""
    folder, components = Folder(document.path.parent), validate(document, GameEntry).components
    tables = {name: c.table for name, c in components.items() if c.table and c.table.url}
    if not tables:
        raise messages.error("nothing-to-fetch", Place(document.path))
    contents: dict[Path, bytes] = {}
    sources: dict[Path, str] = {}
    changes, findings = [], Findings()
    for name, entry in tables.items():
        with findings.collect(document.place("components", name, "table", "url")):
            with located(document.place("components", name, "table", "file")):
                path = _destination(folder, entry.file)
            url = export_url(entry.url or "", path.suffix.lower())
            if sources.setdefault(path, url) != url:
                raise messages.error("fetch-failed.twice", file=entry.file)
            contents[path] = contents.get(path) or _download(url, allowed)
            changes.append(_changes(name, path, entry, _table(contents[path], path, entry)))
    findings.raise_errors()
    return contents, changes


def export_url(url: str, suffix: str) -> str:
    """For any link to a Google Sheet, the address of its download in the format of `suffix`."""
    try:
        parts = urlsplit(url := url.strip())
    except ValueError:
        raise messages.error("fetch-failed.address", url=url) from None
    if parts.netloc != _GOOGLE or not (sheet := _SHEET.fullmatch(parts.path)):
        return url
    given, kind = dict(parse_qsl(f"{parts.query}&{parts.fragment}")), _EXPORTS.get(suffix, "csv")
    tab = {"gid": given["gid"]} if "gid" in given and kind in ("csv", "tsv") else {}
    if sheet[1]:
        query = urlencode(tab | ({"single": "true"} if tab else {}) | {"output": kind})
        return f"https://{_GOOGLE}/spreadsheets/d/e/{sheet[2]}/pub?{query}"
    return f"https://{_GOOGLE}/spreadsheets/d/{sheet[2]}/export?{urlencode(tab | {'format': kind})}"


def _destination(folder: Folder, name: str) -> Path:
    path = folder.root / name.strip().replace("\\", "/")
    if "\0" in name or not folder.holds(path) or path.suffix.lower() not in TABLE_SUFFIXES:
        raise messages.error("fetch-failed.file", file=name)
    return path


def _refuse_stranger(url: str, allowed: Collection[str], *, is_redirect: bool = False) -> None:
    parts = urlsplit(url)
    server = parts.netloc.lower()
    if parts.scheme not in ("http", "https") or not server:
        raise messages.error("fetch-failed.address", url=url)
    is_googles = server == _GOOGLE or (is_redirect and server.endswith(".googleusercontent.com"))
    if is_redirect and server == "accounts.google.com":
        raise messages.error("fetch-failed.page")
    is_allowed = not {server, parts.hostname}.isdisjoint(name.lower() for name in allowed)
    if not (is_allowed or (is_googles and parts.scheme == "https")):
        raise messages.error("fetch-failed.server", server=server)


class _Redirects(request.HTTPRedirectHandler):
    def __init__(self, allowed: Collection[str]) -> None:
        self.allowed = allowed

    def redirect_request(self, *args: Any) -> request.Request | None:
        _, answer, *_, url = args
        answer.close()
        _refuse_stranger(url, self.allowed, is_redirect=True)
        return super().redirect_request(*args)


def _download(url: str, allowed: Collection[str]) -> bytes:
    _refuse_stranger(url, allowed)
    content, deadline = bytearray(), time.monotonic() + _PATIENCE
    try:
        with request.build_opener(_Redirects(allowed)).open(url, timeout=_SILENCE) as answer:
            while part := answer.read1(MEGABYTE):
                content += part
                if len(content) > MOST_TABLE_BYTES or time.monotonic() > deadline:
                    limit = MOST_TABLE_BYTES // MEGABYTE
                    raise messages.error("fetch-failed.large", limit=limit, seconds=_PATIENCE)
            if answer.length:
                raise http.client.IncompleteRead(bytes(content), answer.length)
    except HTTPError as error:
        error.close()
        raise messages.error("fetch-failed.status", status=str(error.code)) from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise messages.error("fetch-failed", cause=getattr(error, "reason", error)) from None
    if re.match(rb"\W*(!doctype html|html[ >])", content[:200], re.IGNORECASE):
        raise messages.error("fetch-failed.page")
    return bytes(content)


def _table(content: bytes, path: Path, entry: TableEntry) -> DataTable:
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, path.name)).write_bytes(content)
        try:
            return read_table(copy, entry, Findings())
        except InputError as error:
            raise messages.error("fetch-failed.table", cause=error.diagnostics[0].message) from None


def _changes(component: str, path: Path, entry: TableEntry, new: DataTable) -> Changes:
    old = None
    with suppress(InputError):
        old = read_table(path, entry, Findings())
    after = dict(_labelled(new, entry))
    if not old:
        return Changes(component, path, is_new=True, added=list(after))
    before = dict(_labelled(old, entry))
    shared = [heading for heading in new.columns if heading in old.columns]
    changed = {
        label: {h: (before[label][h], row[h]) for h in shared if before[label][h] != row[h]}
        for label, row in after.items()
        if label in before
    }
    return Changes(
        component,
        path,
        added=[label for label in after if label not in before],
        removed=[label for label in before if label not in after],
        changed={label: cells for label, cells in changed.items() if cells},
        columns_added=[heading for heading in new.columns if heading not in shared],
        columns_removed=[heading for heading in old.columns if heading not in shared],
    )


def _labelled(table: DataTable, entry: TableEntry) -> Iterator[tuple[str, dict[str, str]]]:
    headings = [*table.headings_like(entry.id or "id"), *filter(is_name, table.columns)]
    seen: Counter[str] = Counter()
    for row in table.rows.values():
        label = " ".join(next(filter(None, [*map(row.get, headings), *row.values()]), "").split())
        yield distinct_id(label, seen), row

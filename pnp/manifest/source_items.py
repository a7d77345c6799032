"""A component's items, from a folder of pictures; and what a list or a table adds to them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from pnp.core.diagnostics import Findings, located, some, suggestion
from pnp.manifest.entry_reader import EntryReader
from pnp.manifest.field_names import distinct_id
from pnp.manifest.game import Item, Reference
from pnp.manifest.schema import ImagesEntry
from pnp.sources import messages
from pnp.sources.picture_names import is_picture, paired


def picture_items(reader: EntryReader, entry: ImagesEntry, own_backs: set[str]) -> list[Item]:
    """One for each front. `own_backs` are pictures that are known to be backs."""
    folder, place = reader.game.folder, reader.place("images")

    def pictures(patterns: Sequence[str], key: str) -> Iterator[str]:
        for index, pattern in enumerate(patterns):
            with located(reader.place("images", key, index)):
                if not (names := list(filter(is_picture, folder.matching(pattern)))):
                    raise messages.error("no-pictures", name=pattern)
            yield from names

    shared = reader.reference(entry.back, "images", "back")
    taken = {name.casefold() for name in (*own_backs, entry.back or "")}
    files = [name for name in pictures(entry.files, "files") if name.casefold() not in taken]
    found = Findings()
    pairs = paired(files, list(pictures(entry.backs, "backs")), found)
    reader.findings.add(*(each.at(place) for each in (*found, *found.notes)))
    if not pairs:
        raise messages.error("no-pictures", place, name=entry.files[0])
    bare = [pair.front for pair in pairs if not pair.back]
    if not (shared or own_backs) and 0 < len(bare) < len(pairs):
        reader.findings.add(messages.finding("missing-back", names=some(bare, 3)))

    def picture(name: str) -> Reference:
        return Reference(name, place, is_finished=True)

    back = shared and replace(shared, is_finished=True)
    return [
        Item(id_, count, {}, picture(front), picture(own) if own else back, place, place)
        for id_, count, front, own in pairs
    ]


def amended(
    items: Sequence[Item], rows: Iterable[Item], uncounted: set[str], findings: Findings
) -> list[Item]:
    """The items, with the counts, fields and backs of the rows that name them.

    A row names one by its id or by its file, in any cell. Several rows may name the same one.
    Those whose ids are `uncounted` leave its count as it is.
    """
    known = {name.casefold(): item for item in reversed(items) for name in _names(item)}
    changed: dict[str, list[Item]] = {}
    seen = Counter(item.id for item in items)
    for row in rows:
        cells = [row.front and row.front.name, row.id, *row.fields.values()]
        names = (cell.replace("\\", "/").casefold() for cell in cells if isinstance(cell, str))
        if not (item := next((known[name] for name in names if name in known), None)):
            hint = suggestion(row.id, (each.id for each in items))
            findings.add(messages.finding("unknown-item", row.place, name=row.id, suggestion=hint))
            continue
        same = changed.setdefault(item.id, [])
        id_ = distinct_id(item.id, seen) if same else item.id
        count = item.count if row.id in uncounted else row.count
        same.append(replace(row, id=id_, count=count, front=item.front, back=row.back or item.back))
    return [each for item in items for each in changed.get(item.id, [item])]


def with_pieces_as_backs(items: Sequence[Item], shared: str | None) -> list[Item]:
    """Where a `back` names another item, that one's front is the back, and is no piece itself."""
    fronts = {item.id: item.front for item in items}
    names = [item.back.name if item.back else shared for item in items]
    taken = set(names)
    return [
        replace(item, back=fronts.get(name or "", item.back))
        for item, name in zip(items, names, strict=True)
        if item.id not in taken
    ]


def _names(item: Item) -> list[str]:
    if item.front and item.front.cutout:
        return [item.id]
    file = PurePosixPath(item.front.name if item.front else "")
    return [item.id, str(file), file.name, file.stem]

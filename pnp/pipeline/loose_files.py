"""A game from files that have no manifest: a table, a PDF, a picture, or a folder of them."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ruamel.yaml import YAML

from pnp.core.diagnostics import Diagnostic, Findings, InputError, Place, located
from pnp.core.files import Staging, distinct_slugs, slug
from pnp.core.options import Options
from pnp.core.shapes import Outline
from pnp.core.units import Size
from pnp.manifest import messages as manifest_messages
from pnp.manifest.document import made_document
from pnp.manifest.folder import Folder, read_bytes
from pnp.manifest.game import Game
from pnp.manifest.loader import MANIFEST_NAMES, game_of, manifest_in
from pnp.manifest.pdf_items import source_pdf, told_by
from pnp.manifest.schema import TableEntry
from pnp.manifest.table import read_table
from pnp.manifest.table_items import languages_in
from pnp.pipeline.loose_pictures import Entry, given_size, length_text, picture_components
from pnp.sources import messages
from pnp.sources.pdf.deck import deck_of
from pnp.sources.pdf.finding import Told
from pnp.sources.pdf.pages import MOST_PDF_BYTES
from pnp.sources.pdf.sizes import by_outline, suiting
from pnp.sources.picture_names import is_picture
from pnp.sources.usual_sizes import size_name

PDF_OPTIONS = ("pages", "grid", "origin", "gutter", "backs")


def is_loose(path: Path) -> bool:
    """Whether `path` is a PDF or a picture, or a folder of them that is not meant to be a game."""
    if not path.is_dir():
        return is_picture(path.name) or _is_pdf(path.name)
    if manifest_in(path) or any(path.glob("*.y*ml*")):
        return False
    return any(is_picture(name) or _is_pdf(name) for name in Folder(path).matching("**"))


def gathered(names: Iterable[str | Path]) -> dict[str | Path, list[str]]:
    """The targets, with one folder and some of its files in place of `cards/*.png`."""
    pictures: dict[Path, list[str]] = {}
    others: dict[str | Path, list[str]] = {}
    for name in dict.fromkeys(names):
        if is_picture((path := Path(name)).name) and os.path.isfile(path):  # noqa: PTH113 (never raises)
            pictures.setdefault(path.parent, []).append(path.name)
        else:
            others[name] = []
    for folder, files in pictures.items():
        if folder not in map(Path, others):
            others |= {folder: files} if files[1:] else {folder / files[0]: []}
        else:
            others |= {folder / file: [] for file in files}
    return others


def table_game(path: Path, sheet: str | None, lang: str, findings: Findings) -> Game:
    """A deck of plain cards from a table alone."""
    table = {"file": path.name} | ({"sheet": sheet} if sheet else {})
    rows = read_table(path, TableEntry.model_validate(table), findings)
    languages = languages_in(rows) or [lang]
    name = {code: manifest_messages.text("plain-cards")[code] for code in languages}
    cards = {"name": name, "size": "poker", "bleed": 0, "cut_line": True, "table": table}
    return _game(path, languages, {"cards": cards}, findings)


def loose_game(
    path: Path, options: Options, lang: str, findings: Findings, chosen: Sequence[str] = ()
) -> Game:
    """A game of these files, or of the `chosen` of them. `findings` is told what was found."""
    folder = Folder(path if path.is_dir() else path.parent)
    files = list(chosen) or (folder.matching("**") if path.is_dir() else [path.name])
    if any(map(is_picture, files)):
        named = list(picture_components(folder, files, options, findings, is_all=not chosen))
    else:
        named = _components_of_pdfs(folder, list(filter(_is_pdf, files)), options, findings)
    usual = manifest_messages.text("plain-cards")[lang]
    keys = distinct_slugs(name or "cards" for name, _ in named)
    entries = ({"name": name or usual, **entry} for name, entry in named)
    return _game(path, [lang], dict(zip(keys, entries, strict=True)), findings)


def _game(path: Path, languages: list[str], components: Entry, findings: Findings) -> Game:
    """From what a game.yaml would say. Its document is the file or the folder itself."""
    title = path.resolve().name if path.is_dir() else path.stem
    manifest = {"format": 1, "title": title, "languages": languages, "components": components}
    return replace(game_of(made_document(manifest, path), findings=findings), name=slug(title))


def save_as_game(game: Game, folder: Path) -> None:
    """Write the manifest that a game lacks in `folder`, with a copy of each file that it uses."""
    manifest, text = game.document.data, io.StringIO()
    yaml = YAML()
    yaml.indent(sequence=4, offset=2)
    yaml.dump(manifest, text)
    names = set(filter(game.folder.has, game.item_files))
    for entry in manifest["components"].values():
        images = entry.get("images", [])
        patterns = images["files"] if isinstance(images, dict) else [images] if images else []
        names.update(filter(is_picture, chain(*map(game.folder.matching, patterns))))
        if table := entry.get("table"):
            names.add(table["file"] if isinstance(table, dict) else table)
    with Staging() as staging:
        staging.write(folder / MANIFEST_NAMES[0], text.getvalue())
        for name in sorted(names):
            staging.write(folder / name, read_bytes(game.folder.find(name), MOST_PDF_BYTES))


def told_by_options(options: Options) -> Told:
    return told_by(options)._replace(size=given_size(options), has_bleed=options.has_bleed)


def _is_pdf(name: str) -> bool:
    return name.lower().endswith(".pdf")


def _components_of_pdfs(
    folder: Folder, names: list[str], options: Options, findings: Findings
) -> list[tuple[str, Entry]]:
    """Among several files, one with no cards, such as the rules, is left out with a warning."""
    found, empty = [], list[Diagnostic]()
    for name in names:
        try:
            with located(Place(folder.root / name)):
                entries = list(_pdf_components(folder, name, options, findings))
            found += [(Path(name).stem if names[1:] else "", entry) for entry in entries]
        except InputError as error:
            if error.diagnostics[0].code != "no-cards":
                raise
            empty += error.diagnostics
    if not found:
        raise InputError(*empty)
    findings.add(*(replace(fault, severity="warning") for fault in empty))
    return found


def _pdf_components(
    folder: Folder, name: str, options: Options, findings: Findings
) -> Iterator[Entry]:
    """One for each size of piece in the file, unless a size is given."""
    told = told_by_options(options)
    deck = deck_of(source_pdf(folder.find(name)), told)
    groups = by_outline(deck.pieces)
    if told.size:
        given = next((each for each in groups if each.size == told.size), Outline.rect(*told.size))
        groups = {given: suiting(deck.pieces, given)}
    keys = {key: getattr(options, key) for key in PDF_OPTIONS if getattr(options, key)}
    keys |= {"backs": deck.backs} if deck.backs not in ("none", "record") else {}
    for outline, pieces in groups.items():
        entry = _outline_keys(outline) | {"pdf": {"file": name, **keys}}
        if told.has_bleed is not None:
            entry["has_bleed"] = length_text(told.has_bleed)
        if pieces:
            bleed = round(min(piece.front.bleed for piece in pieces), 2)
            backs = deck.backs if any(piece.back for piece in pieces) else "none"
            found = messages.finding(
                "found-cards",
                name=name,
                count=len(pieces),
                size=Size(*(round(side, 1) for side in outline.size)),
                bleed=messages.text("own-bleed", bleed=bleed) if bleed else "",
                evidence=[messages.text(f"evidence.{each}") for each in deck.evidence],
                backs=messages.text(f"with-backs.{backs.partition('-')[0]}"),
            )
            findings.add(found)
        yield entry


def _outline_keys(outline: Outline) -> Entry:
    if outline.shape in ("rect", "path"):
        keys = {"size": size_name(outline.size)}
        keys |= {"corner": length_text(outline.corner)} if outline.corner else {}
        return keys | ({"outline": outline.path()} if outline.points else {})
    side = outline.size.height if outline.is_flat else outline.size.width
    return {"shape": outline.name, "size": length_text(side)}

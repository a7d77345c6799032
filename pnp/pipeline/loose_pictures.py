"""The components that a manifest would give to a folder of pictures."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from pnp.core.diagnostics import Findings, Place, located, some
from pnp.core.files import TABLE_SUFFIXES
from pnp.core.options import Options
from pnp.core.units import MM_PER, Size, decimal
from pnp.faces.art_files import MOST_IMAGE_BYTES, parse_svg, stated_size
from pnp.faces.geometry import view_box
from pnp.faces.raster import stated_pixels
from pnp.manifest import measures
from pnp.manifest.folder import Folder, read_bytes, read_text
from pnp.manifest.metering import MOST_BYTES
from pnp.manifest.schema import TableEntry
from pnp.manifest.table import COUNT_HEADINGS, read_table
from pnp.sources import messages
from pnp.sources.picture_names import home_of, is_picture, paired
from pnp.sources.usual_sizes import (
    SCREEN_DPI,
    Fit,
    at_dpi,
    bleed_in,
    size_name,
    usual_card,
    usual_fits,
)

Entry = dict[str, Any]


def picture_components(
    folder: Folder, files: list[str], options: Options, findings: Findings, *, is_all: bool
) -> Iterator[tuple[str, Entry]]:
    """One for each size of picture in each folder, with that folder's name."""
    pictures = list(filter(is_picture, files))
    homes: dict[str, list[str]] = defaultdict(list)
    for name in pictures:
        homes[home_of(name)].append(name)
    # A back that lies above several decks serves them all.
    above = [] if paired(homes.get("", []), [], Findings()) or len(homes) < 2 else homes.pop("", [])
    used, everything = set(pictures), set(pictures)
    for home, names in homes.items():
        found = Findings()
        pairs = paired(names, [], found)
        fits: dict[Fit, list[str]] = defaultdict(list)
        for pair in pairs:
            fits[_fit(folder, pair.front, options)].append(pair.front)
        if not pairs:
            raise messages.error("no-pictures", Place(folder.root), name=home or folder.root.name)
        table = _counts_table(folder, home, files) if len(fits) == 1 else None
        if table:
            used.add(table)
            findings.add(messages.finding("counts-from-table", name=table))
        if len(fits) > 1:
            findings.add(*found)
        for fit, fronts in fits.items():
            chosen = set(fronts)
            backs = {pair.back: None for pair in pairs if pair.front in chosen and pair.back}
            listed = names if len(fits) == 1 else [*fronts, *backs]
            listed = _patterns(listed, everything) if is_all else listed
            images = {"files": listed} | ({"back": above[0]} if above else {})
            entry: Entry = {"size": size_name(fit.size), "has_bleed": length_text(fit.bleed)}
            entry["images"] = images if above or len(listed) > 1 else listed[0]
            bleed = messages.text("own-bleed", bleed=fit.bleed) if fit.bleed else ""
            count = len(backs) or len(above[:1])
            said = messages.text("with-backs" if count else "with-backs.none", count=count)
            values = {"count": len(fronts), "size": fit.size, "bleed": bleed, "backs": said}
            findings.add(messages.finding("found-pictures", **values))
            yield home.replace("/", " "), entry | ({"table": table} if table else {})
    if others := [name for name in files if name not in used] + above[1:]:
        findings.add(messages.finding("files-left-out", names=some(others, 5)))


def given_size(options: Options) -> Size | None:
    sides = measures.sides(options.size, {}) if options.size else None
    return Size(sides[0], sides[-1]) if sides else None


def length_text(millimetres: float) -> str:
    return f"{decimal(millimetres)} mm"


def _patterns(names: list[str], everything: set[str]) -> list[str]:
    """The names, with a pattern in place of each folder that has no other pictures."""
    by_folder: dict[PurePosixPath, list[str]] = defaultdict(list)
    for name in names:
        by_folder[PurePosixPath(name).parent].append(name)
    mixed = {PurePosixPath(name).parent for name in everything.difference(names)}
    return [
        pattern
        for parent, inside in by_folder.items()
        for pattern in (inside if parent in mixed or len(inside) == 1 else [str(parent / "*")])
    ]


def _counts_table(folder: Folder, home: str, files: list[str]) -> str | None:
    """A table with a column of counts, among the pictures."""
    for name in files:
        if home_of(name) == home and Path(name).suffix.lower() in set(TABLE_SUFFIXES) - {".txt"}:
            entry = TableEntry.model_validate({"file": name})
            if read_table(folder.find(name), entry, Findings()).headings_like(*COUNT_HEADINGS):
                return name
    return None


def _fit(folder: Folder, name: str, options: Options) -> Fit:
    """The size and bleed that the flags give, or else that the picture's pixels tell."""
    path = folder.find(name)
    with located(Place(path)):
        pixels, dpi = _measured(path, name)
    if size := given_size(options):
        given = options.has_bleed
        return Fit(size, bleed_in(pixels, dpi, size) or 0 if given is None else given)
    fits = usual_fits(pixels, dpi)
    if options.has_bleed is not None:
        wholes = [at_dpi(pixels, each) for each in {300, 600, max(dpi, SCREEN_DPI)}]
        cards = [usual_card(whole.grown(-options.has_bleed)) for whole in wholes]
        fits = [Fit(card.size, options.has_bleed) for card in cards if card and not card.bleed]
    if not fits and dpi and path.suffix.lower() == ".svg":
        bleed = options.has_bleed or 0
        return Fit(at_dpi(pixels, dpi).grown(-bleed), bleed)
    if len(set(fits)) != 1:
        stated = Size(*(round(side, 1) for side in at_dpi(pixels, dpi or 1)))
        likely = fits[0].size if fits else stated if dpi > SCREEN_DPI else None
        example = "x".join(decimal(side) for side in likely) if likely else "poker"
        whole = Size(*map(round, pixels))
        raise messages.error("unknown-size", Place(path), name=name, pixels=whole, example=example)
    # Cards that lie either way are one deck.
    size, bleed = fits[0]
    return Fit(Size(*sorted(size)), bleed)


def _measured(path: Path, name: str) -> tuple[Size, float]:
    """A picture's pixels, and its dpi if it has one."""
    if path.suffix.lower() != ".svg":
        return stated_pixels(read_bytes(path, MOST_IMAGE_BYTES), name)
    root = parse_svg(read_text(path, MOST_BYTES), lambda line: Place(path, line))
    size, view = stated_size(root), view_box(root.get("viewBox"))
    if size and root.get("width", "").strip().endswith(("mm", "cm", "in", "pt", "pc")):
        return Size(*(side * 300 * MM_PER["px"] / MM_PER["in"] for side in size)), 300
    return size or (view.size if view else Size(300, 150)), 0

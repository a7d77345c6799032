"""Making a game's faces, in one language and one ink."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

from pnp.core.diagnostics import Diagnostic, InputError, Place, located, suggestion
from pnp.core.files import TABLE_SUFFIXES, digest
from pnp.core.language import Text
from pnp.core.shapes import Outline
from pnp.core.units import Box, Size, decimal, decimals
from pnp.faces import messages
from pnp.faces.art_files import ArtFiles, parse_svg, self_contained, stated_size
from pnp.faces.bleed import Trim
from pnp.faces.context import Context
from pnp.faces.engine_svg import Workload
from pnp.faces.face import Assets, Drawing, Face, Part
from pnp.faces.finished_picture import finished_picture, turn_to_suit
from pnp.faces.geometry import mapping, view_box
from pnp.faces.markup import Element
from pnp.faces.pdf_cutout import cutout_face
from pnp.faces.pictures import Picture, Vector
from pnp.faces.placeholders import as_warnings, marked, missing_face, missing_picture
from pnp.faces.plain_svg import make_plain
from pnp.faces.preflight import Preflight
from pnp.faces.raster import Raster
from pnp.faces.resolver import Resolver
from pnp.faces.templates import Templates
from pnp.faces.text_runs import RunMaker
from pnp.manifest.field_names import is_name
from pnp.manifest.folder import Folder
from pnp.manifest.game import SAFE_ZONE, Component, Game, Item, Player, Reference
from pnp.manifest.limits import MOST_BLEED
from pnp.manifest.metering import MOST_BYTES
from pnp.manifest.names import GameNames
from pnp.manifest.records import TemplateFields
from pnp.text.font_lookup import FontLookup

_PLAIN = Path(__file__).with_name("plain.svg")
_LINE_WIDTH = 0.2
_MOST_NESTED = 3
_SAME_SHAPE = 0.02
_QUERY = re.compile(r"\?(?=(?:\w+=[^?]*)?$)")
_CLOSING = Part("</svg>", False)


class Side(NamedTuple):
    """Which face of which piece."""

    component: Component
    item: Item
    side: str = "front"
    copy: int = 1
    player: Player | None = None

    @property
    def item_name(self) -> str:
        """As `--only` takes it."""
        return f"{self.component.id}/{self.item.id}"


class _Source(NamedTuple):
    """SVG on its way to being a face."""

    svg: str
    outline: Outline
    bleed: float
    template: Path | None = None
    as_lines: bool = False
    has_bleed: float = 0
    faults: tuple[Diagnostic, ...] = ()
    item: Item | None = None
    """The item that it depends on, if it does; likewise `copy`."""
    copy: int | None = None
    safe_zone: float = SAFE_ZONE
    finished_side: str = ""
    """Which side it is, if it is a finished picture that may be turned."""

    def serves(self, side: Side) -> bool:
        return (self.item is None or self.item is side.item) and self.copy in (None, side.copy)


class Painter:
    """Makes faces. Errors are raised; warnings, and the errors too, go to `preflight`."""

    def __init__(
        self,
        game: Game,
        lang: str,
        ink: str,
        preflight: Preflight | None = None,
        *,
        is_draft: bool = False,
    ) -> None:
        """In a draft, an error is a warning, and leaves a placeholder or a mark on its face."""
        self.game, self.lang, self.ink, self.is_draft = game, lang, ink, is_draft
        self.preflight = Preflight() if preflight is None else preflight
        self._assets = Assets(lang=lang)
        self._run_maker = RunMaker(FontLookup(game.folder), self._assets)
        self._art_files = ArtFiles(game.folder, self._run_maker, ink == "low")
        self._templates = Templates(game, lang)
        self._workload = Workload()
        self._path_of = cache(game.folder.find)
        self._latest: dict[object, _Source] = {}
        self._resolvers: dict[object, Resolver] = {}
        self._made: dict[object, tuple[Face | None, Sequence[Diagnostic]]] = {}
        self._cutout_face = cache(partial(cutout_face, assets=self._assets))
        self._parts: dict[Part, Part] = {}
        self._cut_out: dict[str, Vector] = {}
        self._open: list[str] = []
        """The pieces that are being drawn on one another."""
        names = GameNames(game, lang)
        self._record, self._shared = names.record, names.all | {"ink": ink}

    def face(self, side: Side) -> Face:
        """One side of a piece. Ask for a back only where the item has one."""
        reference = side.item.front if side.side == "front" else side.item.back
        outline, bleed = _outline_of(side), side.component.bleed
        try:
            if reference and reference.cutout:
                return self._cutout_face(reference.cutout, outline, bleed, self._is_line_art(side))
            return self._face(self._source(side, reference), side)
        except InputError as error:
            faults = [_at_item(fault, side.item) for fault in error.diagnostics]
            faults = as_warnings(faults) if self.is_draft else faults
            self.preflight.note(faults, side.item_name, _label(side.item))
            if not self.is_draft:
                raise InputError(*faults) from None
        # The backs of hidden pieces must stay alike.
        label = reference.name if reference and side.side == "back" else side.item.id
        return marked(self._resolved(_Source(missing_face(outline, label), outline, bleed))[0])

    def draw(self, drawing: Drawing, bleed: float = 0) -> Face:
        """A face from SVG made by code."""
        return self._face(_Source(drawing.svg, Outline.rect(*drawing.size), bleed), None)

    def find(self, address: str) -> Side:
        """The side that `tiles/moon` or `loot/trap?side=back&player=fox&copy=2` names."""
        path, query, *_ = *_QUERY.split(address), ""
        # A component's own name may hold a slash.
        owners = [name for name in self.game.components if f"{path}/".startswith(f"{name}/")]
        name = max(owners, key=len, default=path.partition("/")[0])
        item_id, options = path[len(name) + 1 :], dict(parse_qsl(query))
        component = self.game.components[_known(name, list(self.game.components))]
        items = {item.id: item for item in component.items}
        item = items[_known(item_id or component.items[0].id, list(items))]
        players = {player.id: player for player in component.players}
        first = next(iter(players), "")
        player = players[_known(options.get("player", first), [*players])] if players else None
        side = _known(options.get("side", "front"), ["front", "back"] if item.back else ["front"])
        copy = options.get("copy", "")
        return Side(component, item, side, int(copy) if copy.isdecimal() else 1, player)

    def _is_line_art(self, side: Side) -> bool:
        """The back of a hidden piece must stay dense, to hide what shows through."""
        return self.ink == "low" and not (side.component.hidden and side.side == "back")

    def _source(self, side: Side, reference: Reference | None) -> _Source:
        """A template is filled in again only for an item or a copy that can change it."""
        part = side.component
        name, player = reference and reference.name, side.player and side.player.id
        key = name, part.id, part.outline, part.bleed, side.side, player
        if key not in self._latest or not self._latest[key].serves(side):
            self._latest[key] = self._filled(side, reference)
        return self._latest[key]

    def _filled(self, side: Side, reference: Reference | None) -> _Source:
        component, item = side.component, side.item
        outline, bleed = _outline_of(side), component.bleed
        has_bleed = (component.has_bleed or 0) if reference else 0
        with located(reference.place if reference else item.place):
            path = self._path_of(reference.name) if reference else _PLAIN
        as_lines = self._is_line_art(side)
        if reference and path.suffix.lower() != ".svg":
            with located(reference.place):
                raster = self._art_files.picture(reference.name, None, None, 0)
            assert isinstance(raster, Raster)
            reach = max(a - b for a, b in zip(outline.reach(bleed), outline.size, strict=True)) / 2
            svg, said = finished_picture(
                raster, outline.size, component.has_bleed, side.side == "back", round(reach, 6)
            )
            faults = tuple(fault.at(reference.place) for fault in said)
            return _Source(svg, outline, bleed, path, as_lines, has_bleed, faults)
        record = self._record("item", {"id": item.id, "count": item.count, **item.fields})
        piece = {"shape": outline.name, **outline.size._asdict(), "bleed": bleed}
        piece |= {"safe_zone": component.safe_zone, **self._numbers(side)}
        piece["outline"] = partial(_inset, outline)
        context = {**self._shared, "item": record, "copy": side.copy, "side": side.side}
        context["piece"] = TemplateFields("piece", piece)
        if side.player:
            context["player"] = self._record("player", {"id": side.player.id, **side.player.fields})
        context |= {} if reference else _plain(record, item, self.game.folder)
        svg = self._templates.fill(path, context)
        as_lines = as_lines and not self._templates.designs_low_ink(svg)
        mentions = self._templates.mentions
        is_numbered = mentions("piece") and (mentions(".number") or mentions(".item_number"))
        return _Source(svg, outline, bleed, path, as_lines, has_bleed)._replace(
            item=item if not reference or is_numbered or mentions("item") else None,
            copy=side.copy if is_numbered or mentions("copy") else None,
            safe_zone=component.safe_zone,
            finished_side=side.side if reference and reference.is_finished else "",
        )

    def _numbers(self, side: Side) -> dict[str, int]:
        """Where a piece comes in its whole component, however little of that is being printed."""
        part = self.game.components.get(side.component.id, side.component)
        if side.item.id not in part.positions:  # A folded design may share a component's name.
            part = side.component
        item_number, before = part.positions[side.item.id]
        item_total, total = part.positions[""]
        numbers = {"number": before + side.copy, "item_number": item_number + 1}
        return numbers | {"total": total, "item_total": item_total}

    def _face(self, source: _Source, side: Side | None) -> Face:
        key = source._replace(svg=digest(source.svg), item=None, copy=None)
        if key not in self._made:
            try:
                self._made[key] = self._resolved(source)
            except InputError as error:  # Only now can its line be traced to the template.
                self._made[key] = None, error.diagnostics
            except RecursionError:
                place = Place(source.template) if source.template else None
                raise messages.error("bad-svg.deep", place) from None
        face, faults = self._made[key]
        errors = [fault for fault in faults if fault.severity == "error"]
        if errors and face and self.is_draft and all(e.code != "over-limit" for e in errors):
            face, faults = marked(face), as_warnings(faults)
            self.preflight.note([] if side else as_warnings(errors))
        elif errors or not face:
            raise InputError(*(faults if side else errors))
        if side and faults:
            placed = [_at_item(fault, side.item) for fault in faults]
            self.preflight.note(placed, side.item_name, _label(side.item))
        self.preflight.note(self._art_files.warnings)
        return face

    def _resolved(self, source: _Source) -> tuple[Face, list[Diagnostic]]:
        template, size, find_line = source.template, source.outline.size, self._line_finder(source)
        root = parse_svg(source.svg, find_line)
        faults = [*source.faults, *make_plain(root, self.ink == "low", find_line)]
        whole = Box(0, 0, *size).grown(source.has_bleed).size
        view = view_box(root.get("viewBox")) or Box(0, 0, *(stated_size(root) or whole))
        canvas = view.size
        if source.finished_side:
            view = turn_to_suit(root, view, whole, source.finished_side == "back")
            if template and view.size != canvas:
                faults.append(messages.finding("picture-turned", name=template.name))
        if abs(view.width / view.height / (whole.width / whole.height) - 1) > _SAME_SHAPE:
            place = Place(template) if template else None
            box = decimals((0, 0, *whole), 2)
            faults.append(messages.finding("template-shape", place, view=view, size=whole, box=box))
        view = view.grown(-source.has_bleed * view.width / whole.width)
        inner, found = self._resolver(source, view, canvas).resolve(root)
        parts = [_opening(size, view), *inner, _CLOSING]
        shared = tuple(map(self._parts.setdefault, parts, parts))
        face = Face(source.outline, source.bleed, shared, self._assets)
        return face, faults + found + self._workload.faults(face, partial(self._place_of, source))

    def _place_of(self, source: _Source, clue: str) -> Place | None:
        """Where some text of a face was written: in its template, or else in an art file."""
        if clue in source.svg:
            return self._line_finder(source)(source.svg.partition(clue)[0].count("\n") + 1)
        for path, text in reversed(self._art_files.texts.items()):
            if clue in text:
                return Place(path, text.partition(clue)[0].count("\n") + 1)
        return Place(source.template) if source.template else None

    def _resolver(self, source: _Source, view: Box, canvas: Size) -> Resolver:
        """A template keeps its resolver, which remembers what earlier faces were made of."""
        template, outline, bleed = source.template, source.outline, source.bleed
        kind = template, outline, bleed, source.as_lines, view, source.safe_zone, len(self._open)
        if known := self._resolvers.get(kind):
            return known
        whole = Place(template) if template else None
        matrix = mapping(view, Box(0, 0, *outline.size))
        resolver = Resolver(
            self._run_maker,
            Context(matrix, canvas),
            partial(self._picture, template),
            lambda element: self._templates.place_of(element) or whole,
            Trim(matrix.bounds(view), outline, bleed, source.as_lines, source.safe_zone),
            _LINE_WIDTH if source.as_lines else 0,
            is_checked=bool(template),  # Code knows where it puts its text.
        )
        if template:
            self._resolvers[kind] = resolver
        return resolver

    def _line_finder(self, source: _Source) -> Callable[[int], Place | None]:
        path = source.template
        return lambda line: self._templates.place_of_line(path, source.svg, line) if path else None

    def _placed(self, address: str) -> Vector:
        """A piece as a picture on another face."""
        if address not in self._cut_out:
            if len(self._open) >= _MOST_NESTED:
                raise messages.error("unknown-piece.nested", name=address, limit=_MOST_NESTED)
            self._open.append(address)
            try:
                face = self.face(self.find(address))
            finally:
                self._open.pop()
            if sum(len(part.markup) for part in face.parts) > MOST_BYTES:
                raise messages.error("unknown-piece.large", name=address)
            self._cut_out[address] = _cut_out(face)
        return self._cut_out[address]

    def _picture(
        self, template: Path | None, link: Element, colour: str | None, line_share: float
    ) -> Picture:
        href = link.get("href", "")
        if href.startswith("piece:"):
            return self._placed(href.removeprefix("piece:"))
        written = self._templates.place_of(link)
        beside = written.file if written and written.file != _PLAIN else None
        try:
            return self._art_files.picture(href, beside, colour, line_share)
        except InputError as error:
            if not self.is_draft:
                raise
            return missing_picture(error.diagnostics)


@lru_cache(maxsize=64)
def _opening(size: Size, view: Box) -> Part:
    sides = f'width="{decimal(size.width)}" height="{decimal(size.height)}"'
    return Part(f'<svg {sides} viewBox="{decimals(view)}" overflow="visible">', False)


def _outline_of(side: Side) -> Outline:
    outline = side.component.outline
    return outline.turned_over() if side.side == "back" else outline


def _inset(outline: Outline, inset: float = 0) -> str:
    """The cut as path data in millimetres, or a line that far inside it."""
    return outline.path(-max(min(float(inset), min(outline.size) / 2), -MOST_BLEED))


def _at_item(fault: Diagnostic, item: Item) -> Diagnostic:
    """The plain face is not the user's to mend: its faults lie with the item."""
    return replace(fault, place=item.place) if fault.place and fault.place.file == _PLAIN else fault


def _label(item: Item) -> Text | str:
    """How a finding names an item: with its row, if it is one."""
    if item.place.file.suffix.lower() not in TABLE_SUFFIXES or not item.place.line:
        return item.id
    return messages.text("item-in-row", id=item.id, row=item.place.line, file=item.place.file.name)


def _known(name: str, names: list[str]) -> str:
    if name in names:
        return name
    for known in names:
        if known.casefold() == name.casefold():
            return known
    raise messages.error("unknown-piece", name=name, suggestion=suggestion(name, names))


def _plain(record: TemplateFields, item: Item, folder: Folder) -> dict[str, object]:
    """What the plain face shows: a heading, any picture, and every other field that isn't blank."""
    fields = {key: record[key] for key in item.fields if record[key] != ""}
    named = [key for key in fields if is_name(key)]
    first = [key for key in list(fields)[:1] if str(fields[key]).split() == item.id.split()]
    picture = item.illustration if item.illustration and folder.has(item.illustration) else ""
    first = [key for key in first if fields[key] != picture]
    heading = fields.pop([*named, *first][0]) if named or first else item.id
    return {"heading": heading, "picture": picture, "details": list(fields.items())}


def _cut_out(face: Face) -> Vector:
    clip = f'<clipPath id="cut"><path d="{face.outline.path()}"/></clipPath>'
    markup = self_contained(f'{clip}<g clip-path="url(#cut)">{face.markup()}</g>')
    return Vector(face.outline.size, Box(0, 0, *face.outline.size), "", markup)

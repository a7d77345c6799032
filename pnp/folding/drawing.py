"""Drawing a net: each panel's art, turned so that it lands upright, under the guides."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pnp.core.diagnostics import Findings, InputError, located
from pnp.core.shapes import Outline
from pnp.core.units import Box, decimal, decimals
from pnp.faces.face import Face, Part
from pnp.faces.markup import scoped
from pnp.faces.painter import Painter, Side
from pnp.folding import guides
from pnp.folding.net import EDGES, Net, Panel, lies_on
from pnp.folding.plain import plain_panel
from pnp.folding.sizing import BOXES, Sizer, held
from pnp.manifest.folded import Design, read_folded
from pnp.manifest.game import Component, Fields, Game, Item, Player, translated
from pnp.manifest.selection import Selection
from pnp.text.words import LINE_BREAK

_OVERLAP = 0.05
"""Neighbours overlap by this much, so that no viewer shows a pale seam between them."""
_LEAST_MARGIN = 0.3
"""Even with no bleed, the cut line needs room for its own width."""


@dataclass(frozen=True)
class Folded:
    """One net to cut out. Its lines are in the face's own millimetres."""

    design: Design
    name: str
    net: Net
    face: Face
    unmarked: Face
    """The face without its cut and fold lines, for a machine to cut."""


def draw_folded(painter: Painter, selection: Selection, bleed: float | None) -> list[Folded]:
    """The chosen nets, with `bleed` or else their own. Warnings go to the painter's preflight."""
    game, findings = painter.game, Findings()
    designs = read_folded(game, findings)
    folded: list[Folded] = []
    for design in designs.values():
        if selection.takes("folded", design.id):
            with findings.collect():
                nets = Sizer(game, designs, design, findings).nets()
                margin = design.bleed if bleed is None else bleed
                fields = {"name": design.name, **_contents(game, designs, design)}
                folded += _NetPainter(painter, design, margin, fields).copies(nets)
    painter.preflight.note(found for found in findings if found.severity == "warning")
    if errors := [found for found in findings if found.severity == "error"]:
        raise InputError(*errors)
    return folded


def _contents(game: Game, designs: Mapping[str, Design], box: Design) -> Fields:
    """What a box's templates may list."""
    things: dict[str, Component | Design] = {**designs, **game.components}
    contents: list[Fields] = [
        {"id": name, "name": things[name].name, "count": held(game, designs, box, name)}
        for name in dict.fromkeys(box.holds)
        if name in things
    ]
    return {"contents": tuple(contents)} if box.kind in BOXES else {}


@dataclass(frozen=True)
class _NetPainter:
    painter: Painter
    design: Design
    bleed: float
    fields: Fields
    """What every item has, unless it has its own."""

    def copies(self, nets: Sequence[Net]) -> Iterator[Folded]:
        """Those that fail are left out, and their faults are in the preflight."""
        made: dict[tuple[Net, tuple[Face, ...]], Folded] = {}
        for player in self.design.players or [None]:
            for item in self.design.items:
                for copy in range(1, item.count + 1):
                    for net in nets:
                        faces = dict(self._faces(net, item, copy, player))
                        if len(faces) == len(net.pictured):
                            if (key := (net, tuple(faces.values()))) not in made:
                                made[key] = self._folded(net, faces)
                            yield made[key]

    def _faces(
        self, net: Net, item: Item, copy: int, player: Player | None
    ) -> Iterator[tuple[Panel, Face]]:
        design, own = self.design, {"front": item.front, "back": item.back}
        for panel in net.pictured:
            art = own.get(panel.name) or design.panels.get(panel.name) or design.art
            if not art:
                yield panel, self._plain(panel, item, player)
                continue
            # To its template, a panel is a piece whose side has the panel's name.
            shown = replace(item, fields={**self.fields, **item.fields}, front=art, back=art)
            outline = Outline.rect(*panel.art_size)
            piece = Component(design.id, design.name, outline, self.bleed, (shown,), item.place)
            with suppress(InputError):
                yield panel, self.painter.face(Side(piece, shown, panel.name, copy, player))

    def _plain(self, panel: Panel, item: Item, player: Player | None) -> Face:
        design, game = self.design, self.painter.game
        usual = game.title if design.kind in BOXES else design.name
        names = [item.fields.get("name", usual if item.id == design.id else item.id)]
        names += [player.fields.get("name", player.id)] if player else []
        name = LINE_BREAK.join(str(translated(name, self.painter.lang)) for name in names)
        with located(item.place):
            return self.painter.draw(plain_panel(panel.name, panel.art_size, name))

    def _folded(self, net: Net, faces: Mapping[Panel, Face]) -> Folded:
        with located(self.painter.game.place("labels")):
            tabs = self.painter.draw(guides.glue_tabs(net, self.painter, self.bleed))
        panels = [
            Part(scoped(_placed(face, panel, self._window(net, panel)), f"p{number}"))
            for number, (panel, face) in enumerate(faces.items())
        ]
        parts = (*panels, Part(tabs.markup()))
        unmarked = Face(tabs.outline, max(self.bleed, _LEAST_MARGIN), parts, tabs.assets)
        face = replace(unmarked, parts=(*parts, Part(guides.lines(net))))
        return Folded(self.design, self.design.name[self.painter.lang], net, face, unmarked)

    def _window(self, net: Net, panel: Panel) -> Box:
        """A panel with its bleed, on every side where it doesn't meet other art."""
        seams = [
            other.hinge for other in net.pictured[1:] if panel.name in (other.name, other.parent)
        ]
        top, right, bottom, left = (
            _OVERLAP if any(lies_on(seam, panel.edge(edge)) for seam in seams) else self.bleed
            for edge in EDGES
        )
        x, y, width, height = panel.box
        return Box(x - left, y - top, width + left + right, height + top + bottom)


def _placed(face: Face, panel: Panel, window: Box) -> str:
    x, y, width, height = map(decimal, window)
    centre = decimals(panel.box.centre)
    corner = " ".join(decimal(-side / 2) for side in panel.art_size)
    return (
        f'<clipPath id="window"><path d="M{x} {y}h{width}v{height}h-{width}z"/></clipPath>'
        '<g clip-path="url(#window)">'
        f'<g transform="translate({centre}) rotate({panel.turn}) translate({corner})">'
        f"{scoped(face.markup(), 'art')}</g></g>"
    )

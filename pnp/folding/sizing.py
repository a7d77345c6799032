"""From an entry of the manifest to its nets: what each kind needs, and how large a box must be."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from pnp import manifest
from pnp.core.diagnostics import Findings, Place, suggestion
from pnp.folding import messages
from pnp.folding.box_packing import Cuboid, pack, pack_in, room_for
from pnp.folding.die import die
from pnp.folding.net import Net
from pnp.folding.screen import screen
from pnp.folding.standee import BASE_SHARE, standee
from pnp.folding.tuck_box import tuck_box
from pnp.folding.two_part_box import two_part_box
from pnp.manifest.document import Key
from pnp.manifest.folded import Design
from pnp.manifest.game import Game
from pnp.manifest.limits import MOST_PIECES
from pnp.manifest.measures import LARGEST_PIECE

PLAY = 1.0
"""Added to each of a box's inner measures."""
THINNEST = 0.05
SHALLOWEST = 4.0
"""A wall lower than this can't be folded by hand."""
FOLDED_SCREEN = 1.5
"""How thick a screen is with both its wings folded flat."""

LOWEST_TRAY = 12.0
"""The walls of a two-part box that pnp sizes itself: lower ones have only slivers to glue."""
BOXES = {"tuck-box": tuck_box, "two-part-box": two_part_box}


@dataclass(frozen=True)
class Sizer:
    """Sizes one design, among the sound `designs` of its game."""

    game: Game
    designs: Mapping[str, Design]
    design: Design
    findings: Findings

    def nets(self) -> list[Net]:
        """The nets of one copy. There are none if what it holds has faults of its own."""
        design = self.design
        if design.total > MOST_PIECES:
            place = max(design.items, key=lambda item: item.count).count_place
            raise manifest.messages.error(
                "over-limit.pieces", place, total=design.total, limit=MOST_PIECES
            )
        nets = self._box() if design.kind in BOXES else self._solid()
        if any(max(net.size) > LARGEST_PIECE for net in nets):
            place = self._place("size" if design.sides else "holds")
            raise messages.error(
                "net-too-large", place, name=design.id, limit=LARGEST_PIECE // 1000
            )
        self._refuse_unknown_panels(nets)
        return nets

    def _place(self, *route: Key) -> Place:
        return self.game.place("folded", self.design.id, *route)

    def _solid(self) -> list[Net]:
        design = self.design
        if design.holds or design.thickness is not None:
            key = "holds" if design.holds else "thickness"
            self.findings.add(messages.finding("not-a-box", self._place(key), key=key))
        if not design.sides:
            raise manifest.messages.error("missing-key", self._place(), key="size")
        if not (cuboid := _cuboid_of(design)):
            raise messages.error(f"folded-size.{design.kind}", self._place("size"))
        if design.kind == "screen":
            return screen(*design.sides)
        return die(cuboid.width) if design.kind == "die" else standee(*cuboid)

    def _box(self) -> list[Net]:
        design = self.design
        pieces = self._contents()
        if design.sides and len(design.sides) != 3:
            raise messages.error("folded-size", self._place("size"))
        if not design.sides and not design.holds:
            raise messages.error("folded-size.missing", self._place(), name=design.id)
        if design.sides:
            room = Cuboid(*design.sides)
            if pieces and not pack_in(pieces, room):
                needed = self._room_for(pieces)._asdict()
                place = self._place("size")
                self.findings.add(
                    messages.finding("box-too-small", place, name=design.id, **needed)
                )
        elif pieces:
            room = self._room_for(pieces)
            if design.kind == "two-part-box":
                room = room._replace(depth=max(room.depth, LOWEST_TRAY - PLAY))
        elif pieces is None:
            return []
        else:
            raise messages.error("folded-size.empty", self._place("holds"), name=design.id)
        return BOXES[design.kind](*(max(side + PLAY, SHALLOWEST) for side in room))

    def _room_for(self, pieces: Counter[Cuboid]) -> Cuboid:
        return room_for(pack(pieces, keep_deck_whole=self.design.kind == "tuck-box"))

    def _contents(self) -> Counter[Cuboid] | None:
        """How many things of each size the box takes, or None if a fault hides that."""
        design, data = self.design, self.game.document.data
        pieces: Counter[Cuboid] = Counter()
        faults, is_known = Findings(), True
        for index, name in enumerate(design.holds):
            if name in design.holds[:index]:
                continue
            with faults.collect(self._place("holds", index)):
                cuboid = self._cuboid_named(name, [*data["components"], *data["folded"]])
                is_known = is_known and cuboid is not None
                if cuboid:
                    pieces[cuboid] += held(self.game, self.designs, design, name)
        self.findings.add(*faults)
        return +pieces if is_known and not faults.failed else None

    def _cuboid_named(self, name: str, known: list[str]) -> Cuboid | None:
        """None for something whose own fault is reported elsewhere."""
        if component := self.game.components.get(name):
            if self.design.thickness is None:
                raise messages.error("no-thickness", self._place("holds"), name=self.design.id)
            if self.design.thickness < THINNEST:
                raise messages.error("no-thickness.thin", self._place("thickness"), least=THINNEST)
            return Cuboid(*component.outline.size, self.design.thickness)
        if name not in known:
            hint = suggestion(name, [other for other in known if other != self.design.id])
            raise manifest.messages.error("unknown-value", key="holds", value=name, suggestion=hint)
        if name in self.designs and self.designs[name].kind in BOXES:
            raise messages.error("box-in-box", name=name)
        return _cuboid_of(self.designs[name]) if name in self.designs else None

    def _refuse_unknown_panels(self, nets: list[Net]) -> None:
        design, known = self.design, [panel.name for net in nets for panel in net.pictured]
        named: list[tuple[str, tuple[Key, ...]]] = [(name, ("panels",)) for name in design.panels]
        for index, item in enumerate(design.items):
            named += [(side, ("items", index)) for side in ("front", "back") if getattr(item, side)]
        for name, route in named:
            if known and name not in known:
                place = self.game.document.key_place("folded", design.id, *route, name)
                facts = {"kind": design.kind, "name": name, "suggestion": suggestion(name, known)}
                self.findings.add(messages.finding("unknown-panel", place, **facts))


def held(game: Game, designs: Mapping[str, Design], box: Design, name: str) -> int:
    """How many of `name` go in one box. A player's own box takes only that player's set."""
    thing = game.components.get(name) or designs[name]
    return thing.total // len(thing.players) if box.players and thing.players else thing.total


def _cuboid_of(design: Design) -> Cuboid | None:
    """The room that a die, a standee or a screen takes, if its size suits its kind."""
    match design.kind, design.sides:
        case "die", (side, *others) if all(other == side for other in others):
            return Cuboid(side, side, side)
        case "standee", (width, height):
            return Cuboid(width, height, height * BASE_SHARE)
        case "standee", (width, height, depth) if depth <= height:
            return Cuboid(width, height, depth)
        case "screen", (width, height, depth):
            return Cuboid(max(width, depth), height, FOLDED_SCREEN)
    return None

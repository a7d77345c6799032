"""A finished picture as a whole face: turned to suit the piece, and never cropped in silence."""

from collections.abc import Iterator

from pnp.core.diagnostics import Diagnostic
from pnp.core.units import MM_PER, Box, Size, decimal, decimals
from pnp.faces import messages
from pnp.faces.geometry import fitted
from pnp.faces.markup import Element, attributes
from pnp.faces.raster import Raster
from pnp.sources.usual_sizes import bleed_in

_SLIVER = 1.0
"""Millimetres that two opposite sides may lose between them."""


def finished_picture(
    raster: Raster, piece: Size, has_bleed: float | None, is_back: bool, bleed: float
) -> tuple[str, list[Diagnostic]]:
    """SVG as large as the piece with the picture's own bleed, and what is to be said of it.

    Its edges run on only if that is less than `bleed`.
    """
    room = Box(0, 0, *piece).grown(has_bleed or 0).size
    frame, turn, faults = room, "", []
    if _lies_across(raster.size, room):
        frame, turn = room.turned(), _quarter_turn(room, is_back)
        faults.append(messages.finding("picture-turned", name=raster.name))
    faults += _misfits(raster, frame, has_bleed)
    image = {"href": raster.name, "width": decimal(frame.width), "height": decimal(frame.height)}
    image["preserveAspectRatio"] = "xMidYMid slice"
    image["data-bleed"] = "none" if (has_bleed or 0) >= bleed else "extend"
    image |= {"transform": turn} if turn else {}
    view = decimals(room)
    return f'<svg viewBox="0 0 {view}"><image{attributes(image)}/></svg>', faults


def turn_to_suit(root: Element, view: Box, room: Size, is_back: bool) -> Box:
    """Turn an SVG picture that lies across its room. Returns its view as it then is."""
    if not _lies_across(view.size, room):
        return view
    size = view.size.turned()
    turn = f"{_quarter_turn(size, is_back)} translate({decimal(-view.x)} {decimal(-view.y)})"
    group = root.makeelement("g", transform=turn)
    group.extend(list(root))
    root.append(group)
    return Box(0, 0, *size)


def _lies_across(picture: Size, room: Size) -> bool:
    return _lost(picture, room.turned()) < _lost(picture, room) / 2 - _SLIVER


def _quarter_turn(room: Size, is_back: bool) -> str:
    """The back turns the other way, so that its top lies behind the top of the front."""
    if is_back:
        return f"translate(0 {room.height}) rotate(-90)"
    return f"translate({room.width}) rotate(90)"


def _lost(picture: Size, room: Size) -> float:
    """The millimetres that are cropped when the picture fills the room."""
    return sum(fitted(picture, Box(0, 0, *room), "slice").size) - sum(room)


def _misfits(raster: Raster, frame: Size, has_bleed: float | None) -> Iterator[Diagnostic]:
    lost = _lost(raster.size, frame)
    if has_bleed is None and (bleed := bleed_in(raster.size, raster.dpi, frame)):
        # Where it has the piece's very shape, its size in pixels may be chance.
        key = "picture-has-bleed" if lost > _SLIVER / 2 else "picture-may-have-bleed"
        yield messages.finding(key, name=raster.name, bleed=decimal(bleed))
    elif lost > _SLIVER:
        pixels = Size(*(round(side / MM_PER["in"] * 300) for side in frame))
        yield messages.finding(
            "picture-cropped", name=raster.name, lost=round(lost, 1), size=pixels
        )

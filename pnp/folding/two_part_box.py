"""The nets of a two-part box: a base, and a lid that slides over it."""

from pnp.folding.net import Net, Panel, first_panel

LID_PLAY = 1.5
"""How much wider and longer the lid is: room for the base's walls and its own tabs."""

_LID_SHARE = 0.7
"""The lid stops short of the table, which leaves some of the base to hold."""
_SHALLOW = 12.0
_TAB = 14.0


def two_part_box(width: float, height: float, depth: float) -> list[Net]:
    """A box of these inner measures, lying on the table: its lid is `width` by `height`."""
    top = first_panel("top", width + LID_PLAY, height + LID_PLAY)
    skirt = max(depth * _LID_SHARE, min(depth, _SHALLOW))
    lid = [
        top.wall("bottom", "lid-front", skirt),
        top.wall("top", "lid-back", skirt, turn=180),
        top.wall("left", "lid-left", skirt, turn=90),
        top.wall("right", "lid-right", skirt, turn=270),
    ]
    # The base is seen from beneath, so its walls stand on their hinges and the front is above.
    bottom = first_panel("bottom", width, height)
    base = [
        bottom.wall("bottom", "base-back", depth, turn=180),
        bottom.wall("top", "base-front", depth),
        bottom.wall("left", "base-left", depth, turn=270),
        bottom.wall("right", "base-right", depth, turn=90),
    ]
    return [_tray(top, lid), _tray(bottom, base)]


def _tray(middle: Panel, walls: list[Panel]) -> Net:
    below, above, *sides = walls
    reach = min(_TAB, middle.box.width * 0.45)
    upper = [side.tab("top", reach, above.name) for side in sides]
    lower = [side.tab("bottom", reach, below.name) for side in sides]
    return Net.of(middle, *walls, *upper, *lower)

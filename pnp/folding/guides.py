"""What tells the crafter what to do with a net: its lines, its glue tabs, and their key."""

import math
from collections.abc import Sequence

from pnp.core.paths import between, polyline
from pnp.core.units import Size, decimal
from pnp.faces.face import Drawing
from pnp.faces.markup import escaped
from pnp.faces.painter import Painter
from pnp.folding import messages
from pnp.folding.net import Net, Panel
from pnp.folding.plain import INK
from pnp.text.words import LINE_BREAK

_LETTER = 2.5
"""Just over 7 points."""
_GLUE = "#e9e9ee"
_DASHES = 'stroke-dasharray="1.6 1.6"'
_KEY_HEAD = 9.0
_LEADING = 1.3 * _LETTER
_FOLD_LABEL = 35.0
"""The room that the words for a fold take, which wrap in a narrower key."""
_KEY_AREA = 850.0
"""The square millimetres that the steps of one kind take."""


def word(painter: Painter, key: str) -> str:
    """One of the printed words, in the game's own wording if it has one."""
    return painter.game.label(key, messages.pattern(key), painter.lang)


def lines(net: Net) -> str:
    """Solid cuts and dashed folds, each on a pale line so that it shows on any picture."""
    cut = f'd="{polyline(net.cut)}Z"'
    folds = f'd="{"".join(map(polyline, net.folds))}" {_DASHES}'
    return (
        '<g fill="none" stroke-linejoin="round">'
        f'<g stroke="#fff"><path {cut} stroke-width="0.5"/>'
        f'<path {folds} stroke-width="0.35" stroke-opacity="0.8"/></g>'
        f'<g stroke="#000"><path {cut} stroke-width="0.15"/><path {folds} stroke-width="0.1"/></g>'
        "</g>"
    )


def glue_tabs(net: Net, painter: Painter, bleed: float) -> Drawing:
    """The tabs, to lie over the bleed. A little of that stays, in case the fold lands off."""
    label = escaped(word(painter, "glue-tab"))
    tabs = (
        _tab(panel, label, min(bleed, 1), painter.ink) for panel in net.panels if panel.glued_to
    )
    width, height = net.size
    return Drawing(f'<svg viewBox="0 0 {width} {height}">{"".join(tabs)}</svg>', net.size)


def _tab(tab: Panel, label: str, kept: float, ink: str) -> str:
    start, far_start, far_end, end = tab.outline
    length = math.dist(start, end)
    is_level = math.isclose(start[1], end[1], abs_tol=1e-6)
    depth = tab.box.height if is_level else tab.box.width
    share = min(kept / depth, 0.3)
    near = between(start, far_start, share), between(end, far_end, share)
    corners = [near[0], far_start, far_end, near[1]]
    shape = f'<path d="{polyline(corners)}Z" fill="{_GLUE if ink == "colour" else "#fff"}"/>'
    room = (length + math.dist(far_start, far_end)) / 2 - 1.5
    if depth * (1 - share) < _LETTER or room < 2 * _LETTER:
        return shape
    x, y = (sum(axis) / 4 for axis in zip(*corners, strict=True))
    spot = f"translate({decimal(x)} {decimal(y)}) rotate({0 if is_level else 90})"
    return (
        f'{shape}<text transform="{spot}" '
        f'y="{_LETTER * 0.3}" font-size="{_LETTER}" text-anchor="middle" fill="{INK}" '
        f'data-max-width="{decimal(room)}" data-min-size="0.5pt">{label}</text>'
    )


def key(kinds: Sequence[str], painter: Painter, width: float) -> Drawing:
    """A note for the sheet: what the lines mean, and how each kind is put together."""
    steps = LINE_BREAK.join(
        f'<tspan font-weight="bold">{escaped(title)}{colon}</tspan>{escaped(rest)}'
        for title, colon, rest in (word(painter, f"make-{kind}").partition(":") for kind in kinds)
    )
    fold_lines = math.ceil(_FOLD_LABEL / (width - 8))
    head = _KEY_HEAD + _LEADING * (fold_lines - 1)
    size = Size(width, head + _KEY_AREA * len(kinds) / width)
    samples = "".join(
        f'<path d="M1 {y}h4.8" stroke="{INK}" stroke-width="0.2" {dashes}/>'
        for y, dashes in ((2.5, ""), (6, _DASHES))
    )
    texts = "".join(
        f'<defs><rect id="{name}" x="{x}" y="{top}" width="{width - 1 - x}" '
        f'height="{bottom - top}"/></defs>'
        f'<text style="shape-inside:url(#{name});line-height:1.3" data-min-size="1pt">{text}</text>'
        for name, x, top, bottom, text in (
            ("cut", 7, 0.8, 4.3, escaped(word(painter, "cut-line"))),
            ("fold", 7, 4.3, head - 1, escaped(word(painter, "fold-line"))),
            ("steps", 1, head, size.height, steps),
        )
    )
    return Drawing(
        f'<svg viewBox="0 0 {width} {size.height}" font-size="{_LETTER}" fill="{INK}">'
        f"{samples}{texts}</svg>",
        size,
    )

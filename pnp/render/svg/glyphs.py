"""The shapes of letters, as SVG."""

from collections.abc import Iterator
from functools import lru_cache

from fontTools.pens.recordingPen import RecordingPen

from pnp.core.matrix import Matrix
from pnp.core.units import decimal, decimals
from pnp.faces.face import Assets
from pnp.faces.geometry import sides
from pnp.text.colour_glyphs import picture_of
from pnp.text.font import Font
from pnp.text.shaping import Cluster

_COMMANDS = {"moveTo": "m", "lineTo": "l", "qCurveTo": "q", "curveTo": "c", "closePath": "z"}


def path_of(font: Font, cluster: Cluster, matrix: Matrix, places: int) -> str:
    """The cluster as SVG path data. `matrix` takes ems, with y running down, to user units."""
    data = []
    for glyph, dx, dy in cluster.glyphs:
        if not picture_of(font, glyph) and (
            outline := _outline(font, glyph, matrix._replace(e=0, f=0), places)
        ):
            x, y = matrix.point(dx / font.em, -dy / font.em)
            data.append(f"M{decimal(x, places)} {decimal(y, places)}{outline}")
    return "".join(data)


def images_of(
    font: Font, cluster: Cluster, matrix: Matrix, assets: Assets
) -> Iterator[dict[str, str]]:
    """The attributes of an `<image>` for each of the cluster's glyphs that is a picture."""
    for glyph, dx, dy in cluster.glyphs:
        if picture := picture_of(font, glyph):
            placed = matrix @ Matrix(e=dx / font.em, f=-dy / font.em)
            yield sides(picture.box) | {
                "transform": f"matrix({decimals(placed)})",
                "preserveAspectRatio": "none",
                "href": assets.image_token(picture.media_type, picture.content),
            }


@lru_cache(maxsize=4096)
def _outline(font: Font, glyph: int, matrix: Matrix, places: int) -> str:
    """In steps from the glyph's origin, so that it serves wherever the glyph stands."""
    pen, em = RecordingPen(), font.em
    font.harfbuzz.draw_glyph_with_pen(glyph, pen)
    data = []
    here = start = (0.0, 0.0)
    for command, units in pen.value:
        # Points are rounded before the steps are taken, or the errors would add up.
        exact = (matrix.point(x / em, -y / em) for x, y in units)
        points = [(round(x, places), round(y, places)) for x, y in exact]
        steps = (
            decimal(end - at, places)
            for point in points
            for at, end in zip(here, point, strict=True)
        )
        data.append(_COMMANDS[command] + " ".join(steps).replace(" -", "-"))
        here = points[-1] if points else start
        start = here if command == "moveTo" else start
    return "".join(data)

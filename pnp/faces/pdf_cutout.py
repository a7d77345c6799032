"""A piece cut out of a PDF, as a face: at its true size, with any bleed that it lacks."""

from pnp.core.shapes import Outline
from pnp.core.units import Box
from pnp.faces import line_art
from pnp.faces.face import Assets, Face, Part
from pnp.faces.picture_bleed import extended_cutout
from pnp.faces.raster import stretched
from pnp.sources.pdf.cutting import Cutout


def cutout_face(
    cutout: Cutout, outline: Outline, bleed: float, is_faint: bool, assets: Assets
) -> Face:
    (width, height), reach = cutout.size, outline.reach(bleed)
    box = Box((outline.size.width - width) / 2, (outline.size.height - height) / 2, width, height)
    token = assets.cutout_token(cutout)
    lacking = max(reach.width - width, reach.height - height) / 2
    if lacking > 0.03 and outline.shape == "rect":
        parts = [Part(extended_cutout(cutout, token, box, lacking + 0.2, assets))]
    else:
        parts = [Part(stretched(token, box))]
    if is_faint:
        veil = f'fill="#fff" opacity="{1 - line_art.IMAGE_OPACITY:g}"'
        parts.append(Part(f'<path d="{outline.path(bleed + 1)}" {veil}/>'))
    return Face(outline, bleed, tuple(parts), assets)

"""One PNG or SVG file for each distinct face, and the list of counts."""

import io
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from PIL import ImageOps
from PIL.Image import Image

from pnp.core.diagnostics import Place
from pnp.core.pdf_pixels import page_image
from pnp.core.results import Progress
from pnp.core.shapes import Outline
from pnp.core.units import MM_PER, Size
from pnp.export import messages
from pnp.export.edition import Edition, Output
from pnp.export.inventory import counts_table, face_names
from pnp.faces.face import Face
from pnp.faces.raster import MOST_MEGAPIXELS
from pnp.render.batches import Conversion
from pnp.render.images import FaceView, pixels_of, png_of, rasterised
from pnp.render.pdf_faces import new_canvas, outline_path
from pnp.render.svg import standalone


def svg_outputs(edition: Edition, progress: Progress, _: Conversion) -> Iterator[Output]:
    names = face_names(edition)
    svgs = (standalone(face, bleed=True) for face in names)
    return image_outputs(edition, edition.folder_name(), "svg", names, svgs, progress)


def png_outputs(edition: Edition, progress: Progress, _: Conversion) -> Iterator[Output]:
    names, dpi = face_names(edition), edition.dpi
    largest = max(names, key=lambda face: math.prod(face.extent.size))
    refuse_oversize(names[largest], largest.extent.size, dpi, Place(edition.game.document.path))
    pngs = cut_out_pngs([(face, dpi) for face in names])
    return image_outputs(edition, edition.folder_name(), "png", names, pngs, progress)


def cut_out_pngs(faces: Sequence[tuple[Face, float]]) -> Iterator[bytes]:
    """Each face at its own dpi, and transparent outside its shape and its bleed."""
    views = [FaceView(f, f.extent.size, pixels_of(f.extent.size, dpi)) for f, dpi in faces]
    dpis = {view: dpi for view, (_, dpi) in zip(views, faces, strict=True)}
    kinds = {(view.face.outline, view.face.bleed): view for view in views}
    masks = {kind: _mask(view) for kind, view in kinds.items() if _has_clear_corners(*kind)}

    def cut_out(view: FaceView, image: Image) -> bytes:
        if mask := masks.get((view.face.outline, view.face.bleed)):
            image.putalpha(mask)
        return png_of(image, dpis[view])

    return rasterised(views, cut_out)


def image_outputs(
    edition: Edition,
    folder: str,
    suffix: str,
    names: Mapping[Face, str],
    contents: Iterable[bytes | str],
    progress: Progress,
) -> Iterator[Output]:
    kind = edition.options.format
    files = {face: f"{name}.{suffix}" for face, name in names.items()}
    label = messages.text("drawing-images")
    for done, (file, content) in enumerate(zip(files.values(), contents, strict=True), 1):
        yield Output(f"{folder}/{file}", kind, content)
        progress(label, done, len(files))
    bleed = max(face.bleed for face in names)
    edge = messages.text("with-bleed", bleed=bleed) if bleed else messages.text("trimmed")
    note = messages.text(f"images.{suffix}", count=len(files), dpi=edition.dpi, edge=edge)
    yield Output(f"{folder}/counts.csv", kind, counts_table(edition, files), note=note)


def refuse_oversize(name: str, size: Size, dpi: int, place: Place | None = None) -> None:
    square_inches = math.prod(size) / MM_PER["in"] ** 2
    most = math.floor(math.sqrt(MOST_MEGAPIXELS * 1e6 / square_inches))
    if dpi > most:
        limit = MOST_MEGAPIXELS
        raise messages.error("image-too-large", place, name=name, dpi=dpi, limit=limit, most=most)


def _has_clear_corners(outline: Outline, bleed: float) -> bool:
    return outline.shape != "rect" or (outline.corner > 0 and not bleed)


def _mask(view: FaceView) -> Image:
    """White where the piece and its bleed are."""
    face, window, (width, height), _ = view
    file = io.BytesIO()
    canvas = new_canvas(file)
    canvas.setPageSize((width, height))
    canvas.transform(width / window.width, 0, 0, height / window.height, width / 2, height / 2)
    canvas.drawPath(outline_path(canvas, face.outline, face.bleed), stroke=0, fill=1)
    canvas.save()
    return ImageOps.invert(page_image(file.getvalue(), 0, 72).convert("L"))

"""Pictures for the screen, which needs far fewer pixels of a photograph than paper does."""

import io
import threading
from dataclasses import replace
from functools import lru_cache

from PIL import Image

from pnp.faces.face import Face

_MOST_PIXELS = 900
"""Along the longer side."""
_LIGHT_ENOUGH = 100_000
"""Bytes."""
# Every card on screen asks for the same frame at once, and one thread's work serves them all.
_SHRINKING = threading.Lock()


def jpeg_of(image: Image.Image) -> bytes:
    """With colour at full resolution, which keeps small text clean."""
    image.save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def with_thumbnails(face: Face) -> Face:
    """The face with small copies of its heavy images."""
    markup = face.markup()
    with _SHRINKING:
        stored = face.assets.images
        images = {token: _shrunk(*stored[token]) for token in stored if token in markup}
    return replace(face, assets=replace(face.assets, images=images)) if images else face


@lru_cache(maxsize=64)
def _shrunk(media_type: str, content: bytes) -> tuple[str, bytes]:
    if len(content) <= _LIGHT_ENOUGH:
        return media_type, content
    file = io.BytesIO()
    with Image.open(io.BytesIO(content)) as image:
        image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
        profile = image.info.get("icc_profile")
        if image.mode not in ("RGB", "L") or image.has_transparency_data:
            image.convert("RGBA").save(file, "PNG", compress_level=1)
            return "image/png", file.getvalue()
        image.save(file, "JPEG", quality=88, icc_profile=profile)
    return "image/jpeg", file.getvalue()

"""The one reader of bitmaps: whatever Pillow reads comes out upright, and in its true colours."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import PIL
from PIL import Image, ImageCms, ImageOps

from pnp.core.diagnostics import Diagnostic
from pnp.core.disk_cache import disk_cached
from pnp.core.units import Box, Size
from pnp.faces import messages
from pnp.faces.face import Assets
from pnp.faces.geometry import sides
from pnp.faces.markup import attributes

MOST_MEGAPIXELS = 100

_RUN_A_PROGRAM = {"EPS", "WMF"}
_ORIENTATION = 0x0112
_PNG_TAGS = {"Raw profile type exif", "XML:com.adobe.xmp"}


@dataclass(frozen=True)
class Raster:
    name: str
    size: Size
    """In pixels."""
    token: str
    dpi: float = 0
    """What the file says of itself, if anything."""
    faults: tuple[Diagnostic, ...] = ()


def read_raster(content: bytes, name: str, assets: Assets) -> Raster:
    kind, changed, size, dpi, faults = _settled(content, name)
    token = assets.image_token(f"image/{kind.lower()}", changed or content)
    return Raster(name, size, token, dpi, tuple(messages.finding(key, name=name) for key in faults))


@disk_cached(PIL.__version__)
def _settled(content: bytes, name: str) -> tuple[str, bytes | None, Size, float, list[str]]:
    """Its format, its new bytes unless it is a plain PNG or JPEG, its size, dpi and faults."""
    image, faults = _opened(content, name), []
    kind = "JPEG" if image.format in ("JPEG", "MPO") else "PNG"
    has_profile, dpi = bool(image.info.get("icc_profile")), image.info.get("dpi", [0])[0]
    if image.mode == "CMYK" and not has_profile:
        faults.append("no-colour-profile")
    if image.format not in ("MPO", "PSD") and getattr(image, "is_animated", False):
        faults.append("first-frame")
    is_plain = image.mode in ("1", "L", "LA", "P", "RGB", "RGBA") and image.format == kind
    if (
        not is_plain
        or _orientation(image, content, name) != 1
        or not _is_srgb(image.info.get("icc_profile"), image.mode)
    ):
        image = pixels_of(content, name)
        return kind, encoded(image, kind), Size(*image.size), float(dpi), faults
    size = Size(*image.size)
    with _reading(name):  # Damage shows without decoding all of it.
        if kind == "PNG":
            _opened(content, name).verify()
        else:
            image.draft(None, (1, 1))
            image.load()
    return kind, None, size, float(dpi), faults


def _orientation(image: Image.Image, content: bytes, name: str) -> int:
    if image.format == "PNG" and not (b"eXIf" in content or {*image.info} & _PNG_TAGS):
        return 1  # Pillow would decode it to look.
    with _reading(name):
        return int(image.getexif().get(_ORIENTATION, 1) or 1)


def stated_pixels(content: bytes, name: str) -> tuple[Size, float]:
    """Its upright size and its dpi, or 0, from the file's heading alone."""
    image = _opened(content, name)
    size, dpi = Size(*image.size), float(image.info.get("dpi", [0])[0])
    is_on_its_side = image.format != "TIFF" and _orientation(image, content, name) > 4
    return size.turned() if is_on_its_side else size, dpi


def pixels_of(content: bytes, name: str) -> Image.Image:
    """Upright, in sRGB, with eight bits a channel: RGB, or RGBA if any of it is clear."""
    with _reading(name):
        image = ImageOps.exif_transpose(_opened(content, name))
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        white = 1 if image.mode == "F" else 0xFFFF
        image = image.convert("F").point(lambda level: level * (255 / white) + 0.5).convert("L")
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if image.mode not in ("CMYK", "L"):
        image = image.convert("L" if image.mode in ("1", "LA") else "RGB")
    image = _in_srgb(image, profile)
    image.info = {}
    if alpha:
        image.putalpha(alpha)
    return image


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    # Browsers too leave out a profile that doesn't suit its picture.
    with suppress(ImageCms.PyCMSError):
        if profile:
            own, srgb = ImageCms.getOpenProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, own, srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _is_srgb(profile: bytes | None, mode: str) -> bool:
    """Whether the profile, by whatever name, leaves some sample colours as they are."""
    samples = Image.frombytes("RGB", (4, 1), bytes.fromhex("c04040 40c040 4040c0 808080"))
    shown = _in_srgb(samples.convert("L") if mode.startswith("L") else samples, profile)
    plain = samples.convert("L").convert("RGB") if mode.startswith("L") else samples
    return all(abs(a - b) <= 2 for a, b in zip(shown.tobytes(), plain.tobytes(), strict=True))


def _opened(content: bytes, name: str) -> Image.Image:
    formats = set(Image.registered_extensions().values()) & Image.OPEN.keys() - _RUN_A_PROGRAM
    with _reading(name):
        image = Image.open(io.BytesIO(content), formats=sorted(formats))
        if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
    return image


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise messages.error("over-limit.image", name=name, limit=MOST_MEGAPIXELS) from None
    except (OSError, SyntaxError, ValueError, RuntimeError, TypeError):
        raise messages.error("bad-image", name=name) from None


def encoded(image: Image.Image, kind: str = "PNG") -> bytes:
    file = io.BytesIO()
    image.save(file, kind, quality=95, compress_level=3)
    return file.getvalue()


def stretched(token: str, box: Box) -> str:
    return f'<image{attributes(sides(box))} preserveAspectRatio="none" href="{token}"/>'

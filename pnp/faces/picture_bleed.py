"""Running a bitmap's own colours on into the bleed, past any hairline or rounded corners."""

import math
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import PIL
from PIL import ImageChops, ImageStat
from PIL.Image import Image, new

from pnp.core.disk_cache import disk_cached
from pnp.core.files import digest
from pnp.core.units import Box, Size, decimal
from pnp.faces.face import Assets
from pnp.faces.geometry import sides
from pnp.faces.markup import attributes
from pnp.faces.raster import Raster, encoded, pixels_of, stretched
from pnp.sources.pdf.cutting import Cutout

_CUTOUT_DPI = 127
_HAIRLINE = 0.35
"""Millimetres. Anything wider is the picture's own border."""
_PLAINLY_DIFFERENT = 30
_WIDEST_WHITE_CORNER = 0.1
"""As a share of the shorter side. A clear corner may be of any size."""
_RADIUS_PER_NOTCH = 1 / (1 - math.sqrt(0.5))


class _Edges(NamedTuple):
    strips: dict[tuple[int, int], bytes]
    """By column and row, where 0 is the first, 1 the last and 2 the middle. Corners come first."""
    inner: int
    """How many pixels into the picture the corners' strips reach."""
    has_white_corners: bool


def extended(raster: Raster, box: Box, margin: float, scale: float, assets: Assets) -> str:
    """The picture in `box`, over its edges drawn out by `margin`. A unit is `scale` millimetres."""
    content, pixel = assets.images[raster.token][1], box.width / raster.size.width
    edges = _edges_of_file(content, raster.name, math.ceil(_HAIRLINE / scale / pixel))
    return _over(edges, stretched(raster.token, box), raster.size, box, margin, assets)


def extended_cutout(cutout: Cutout, token: str, box: Box, margin: float, assets: Assets) -> str:
    """Likewise, in millimetres. Only the bleed is made of pixels."""
    image = cutout.pixels(_CUTOUT_DPI)
    edges = _edges(image, math.ceil(_HAIRLINE * image.width / box.width))
    # The strips reach in under it, and mustn't show through.
    white = assets.image_token("image/png", _one_pixel("RGB", (255, 255, 255)))
    paper = stretched(white, box.grown(-box.width / image.width)) * bool(edges.inner)
    return _over(edges, paper + stretched(token, box), Size(*image.size), box, margin, assets)


def _over(edges: _Edges, picture: str, size: Size, box: Box, margin: float, assets: Assets) -> str:
    pixel = box.width / size.width

    def bands(start: float, side: float, pixels: float) -> list[tuple[float, float]]:
        """The start and length of the first, the last and the middle one."""
        # They run on under the picture by a pixel, so that no seam shows.
        inner, length = edges.inner * side / pixels, margin + (edges.inner + 1) * side / pixels
        return [
            (start - margin, length),
            (start + side + margin - length, length),
            (start + inner, side - 2 * inner),
        ]

    columns, rows = bands(box.x, box.width, size.width), bands(box.y, box.height, size.height)
    beneath = ""
    for (column, row), strip in edges.strips.items():
        (x, width), (y, height) = columns[column], rows[row]
        beneath += stretched(assets.image_token("image/png", strip), Box(x, y, width, height))
    if not edges.has_white_corners:
        return beneath + picture
    name = f"corners-{digest(picture)[:6]}"
    rounded = attributes(sides(box) | {"rx": decimal((edges.inner + 2) * pixel * 1.1)})
    clip = f'<clipPath id="{name}"><rect{rounded}/></clipPath>'
    return f'{beneath}{clip}<g clip-path="url(#{name})">{picture}</g>'


@disk_cached(PIL.__version__)
def _edges_of_file(content: bytes, name: str, hairline: int) -> _Edges:
    return _edges(pixels_of(content, name), hairline)


def _edges(image: Image, hairline: int) -> _Edges:
    hairline = min(hairline, min(image.size) // 8)
    notch = _notch(image, hairline)
    depth = hairline if notch or _has_hairline(image, hairline) else 0
    inner = max(min(math.ceil(notch * _RADIUS_PER_NOTCH), (min(image.size) - 1) // 2), depth)

    def span(band: int, pixels: int, inset: int) -> tuple[int, int]:
        first, last = (inset, inset + 1), (pixels - inset - 1, pixels - inset)
        return [first, last, (inner, pixels - inner)][band]

    strips = {}
    for column, row in sorted(product(range(3), repeat=2), key=lambda pair: pair.count(2))[:-1]:
        inset = depth + notch * (2 not in (column, row))  # A corner's colour lies past its notch.
        left, right = span(column, image.width, inset)
        top, bottom = span(row, image.height, inset)
        strips[column, row] = _encoded_strip(image.crop((left, top, right, bottom)))
    return _Edges(strips, inner, notch > 0 and _is_white(image, 0, 0))


def _encoded_strip(strip: Image) -> bytes:
    """One pixel stands for a strip of one colour."""
    colours = strip.getcolors(1)
    return _one_pixel(strip.mode, colours[0][1]) if colours else encoded(strip)


@lru_cache(maxsize=256)
def _one_pixel(mode: str, colour: tuple[int, ...]) -> bytes:
    return encoded(new(mode, (1, 1), colour))


def _colour(image: Image, x: int, y: int) -> tuple[int, ...]:
    """With its alpha."""
    levels = image.getpixel((x % image.width, y % image.height))
    assert isinstance(levels, tuple)
    return (*levels, 255)[:4]


def _is_white(image: Image, x: int, y: int) -> bool:
    return min(_colour(image, x, y)) > 240


def _is_blank(image: Image, x: int, y: int) -> bool:
    return _is_white(image, x, y) or _colour(image, x, y)[3] < 128


def _notch(image: Image, depth: int) -> int:
    """How many pixels along its diagonal each corner is blank, if all four are rounded alike."""
    across, down = image.width // 2, image.height // 2
    middles = (across, depth), (across, ~depth), (depth, down), (~depth, down)
    if any(_is_blank(image, *spot) for spot in middles):
        return 0
    share = _WIDEST_WHITE_CORNER / _RADIUS_PER_NOTCH if _is_white(image, 0, 0) else 0.2
    steps = range(math.ceil(min(image.size) * share) + 1)
    notches = [
        next((n for n in steps if not _is_blank(image, n ^ right, n ^ bottom)), 0)
        for right, bottom in product((0, -1), repeat=2)
    ]
    return max(notches) + 1 if min(notches) and max(notches) <= 2 * min(notches) + 1 else 0


def _has_hairline(image: Image, depth: int) -> bool:
    """Whether a side's outermost pixels differ plainly from those just within."""

    def line(n: int, is_row: bool) -> Image:
        x, y = n % image.width, n % image.height
        return image.crop((0, y, image.width, y + 1) if is_row else (x, 0, x + 1, image.height))

    pairs = product(((0, depth), (-1, ~depth)), (True, False))
    changes = (ImageChops.difference(line(a, row), line(b, row)) for (a, b), row in pairs)
    return any(max(ImageStat.Stat(change).median) > _PLAINLY_DIFFERENT for change in changes)

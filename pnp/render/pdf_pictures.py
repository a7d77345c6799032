"""The pictures of one PDF, each stored once: JPEG and PNG data as it is, and cut-outs of PDFs."""

import io
import struct
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import pikepdf
import PIL
from pikepdf import Dictionary, Name
from PIL import Image

from pnp.core.cpu_count import cores
from pnp.core.disk_cache import disk_cached
from pnp.core.units import decimals
from pnp.faces.face import Assets
from pnp.faces.raster import encoded
from pnp.sources.pdf.cutting import Cutout

_WORTH_A_FORM = 3000
"""Fewer bytes of operators than this cost less to repeat on a page than a form costs to keep."""
_MOST_THREADS = 4
_BATCH = 16
_GREY, _RGB, _PALETTE = 0, 2, 3
"""PNG's colour types."""

Drawn = tuple[bytes, dict[str, dict[str, Any]]]
"""Operators, and the resources that they need: by category, and then by name."""


def embedded(pictures: Mapping[str, Assets], pdf: pikepdf.Pdf) -> Iterator[tuple[str, Drawn]]:
    """By token, what fills the square from (0, 0) to (1, 1) with each picture."""

    @cache
    def opened(file: bytes) -> tuple[pikepdf.Pdf, list[pikepdf.Page]]:
        source = pikepdf.open(io.BytesIO(file))
        return source, list(source.pages)

    bitmaps = []
    for number, (token, assets) in enumerate(pictures.items()):
        if cutout := assets.cutouts.get(token):
            source, pages = opened(cutout.pdf)
            yield token, _cutout(cutout, source, pages[cutout.page], pdf)
        else:
            bitmaps.append((f"/P{number}", token))
    with ThreadPoolExecutor(min(cores(), _MOST_THREADS)) as pool:
        for start in range(0, len(bitmaps), _BATCH):
            names, tokens = zip(*bitmaps[start : start + _BATCH], strict=True)
            plain = pool.map(lambda token: _plain(*pictures[token].images[token]), tokens)
            for name, token, files in zip(names, tokens, plain, strict=True):
                yield token, _bitmap(name, *files, pdf)


def _cutout(cutout: Cutout, source: pikepdf.Pdf, page: Any, pdf: pikepdf.Pdf) -> Drawn:
    _, _, width, height = map(float, page.MediaBox)
    copied = pdf.copy_foreign(source.make_indirect(page.Resources))
    code, resources = page.Contents.read_bytes(), {k: dict(v.items()) for k, v in copied.items()}
    # Names that don't begin so are those of the file itself, and could clash with another's.
    if len(code) > _WORTH_A_FORM or any(n[:2] != "/S" for each in resources.values() for n in each):
        form = pdf.make_stream(
            code, Subtype=Name.Form, BBox=[0, 0, width, height], Resources=copied
        )
        name = f"/S{cutout.identity}"
        code, resources = f"{name} Do".encode(), {"/XObject": {name: form}}
    return b"%.9f 0 0 %.9f 0 0 cm %s" % (1 / width, 1 / height, code), resources


def _plain(media_type: str, content: bytes) -> tuple[bytes, bytes | None]:
    """A bitmap's colours and its alpha, as files whose data a PDF can take."""
    if media_type == "image/jpeg":
        return content, None
    kind, is_interlaced = content[25], content[28]
    has_clear_colour = any(name == b"tRNS" for name, _ in _chunks(content))
    if kind not in (_GREY, _RGB, _PALETTE) or is_interlaced or has_clear_colour:
        return _colour_and_alpha(content)
    return content, None


def _bitmap(name: str, colour: bytes, alpha: bytes | None, pdf: pikepdf.Pdf) -> Drawn:
    is_png = colour.startswith(b"\x89PNG")
    if is_png and not alpha and colour[16:24] == struct.pack(">II", 1, 1):
        return _flat(colour), {}
    image = _png(colour, pdf) if is_png else _jpeg(colour, pdf)
    if alpha:
        image.SMask = _png(alpha, pdf)
    return f"{name} Do".encode(), {"/XObject": {name: image}}


def _chunks(png: bytes) -> Iterator[tuple[bytes, memoryview]]:
    start, view = 8, memoryview(png)
    while start + 8 <= len(png):
        size, kind = struct.unpack_from(">I4s", png, start)
        yield kind, view[start + 8 : start + 8 + size]
        start = len(png) if kind == b"IEND" else start + 12 + size


@disk_cached(PIL.__version__)
def _colour_and_alpha(png: bytes) -> tuple[bytes, bytes | None]:
    """Each as a plain PNG. There is no alpha if all of it is opaque."""
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    alpha, image.info = image.getchannel("A"), {}
    return encoded(image.convert("RGB")), None if alpha.getextrema()[0] == 255 else encoded(alpha)


def _flat(png: bytes) -> bytes:
    levels = Image.open(io.BytesIO(png)).convert("RGB").tobytes()
    return f"{decimals(level / 255 for level in levels)} rg 0 0 1 1 re f".encode()


def _jpeg(content: bytes, pdf: pikepdf.Pdf) -> pikepdf.Object:
    image = Image.open(io.BytesIO(content))
    space = Name.DeviceGray if image.mode == "L" else Name.DeviceRGB
    return image_of(pdf, content, image.size, 8, ColorSpace=space, Filter=Name.DCTDecode)


def _png(content: bytes, pdf: pikepdf.Pdf) -> pikepdf.Object:
    """A PDF reads a PNG's compressed rows just as they are."""
    width, height, bits, kind = struct.unpack_from(">IIBB", content, 16)
    chunks = list(_chunks(content))
    space: object = Name.DeviceGray if kind == _GREY else Name.DeviceRGB
    if kind == _PALETTE:
        palette = b"".join(data for name, data in chunks if name == b"PLTE")
        space = [Name.Indexed, space, len(palette) // 3 - 1, pikepdf.String(palette)]
    rows = Dictionary(Predictor=15, Colors=3 if kind == _RGB else 1, Columns=width)
    rows.BitsPerComponent = bits
    data = b"".join(data for name, data in chunks if name == b"IDAT")
    entries = {"ColorSpace": space, "Filter": Name.FlateDecode, "DecodeParms": rows}
    return image_of(pdf, data, (width, height), bits, **entries)


def image_of(
    pdf: pikepdf.Pdf, data: bytes, size: tuple[int, int], bits: int, **entries: Any
) -> pikepdf.Object:
    sizes = {"Width": size[0], "Height": size[1], "BitsPerComponent": bits}
    return pdf.make_stream(data, Type=Name.XObject, Subtype=Name.Image, **sizes, **entries)

"""SVG to vector PDF. This is the only module that knows that typst does it."""

import json
from collections import ChainMap
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, cast

import typst

from pnp import faces
from pnp.core.disk_cache import disk_cached
from pnp.core.units import Size
from pnp.faces.engine_svg import for_engine
from pnp.faces.face import Assets, with_images

# The pictures go in as data, so that nothing in them is ever read as typst source.
_SOURCE = b"""
#for (name, (w, h)) in json(bytes(sys.inputs.sizes)) {
  let art = bytes(sys.inputs.at(name))
  let filling = image(art, format: "svg", width: 100%, height: 100%, fit: "stretch")
  page(width: w * 1mm, height: h * 1mm, margin: 0pt, fill: none, filling)
}
"""
_NO_FONTS = typst.Fonts(False, False, [])


class Layer(NamedTuple):
    """An SVG document that draws a face, or some of it, and holds no text."""

    size: Size
    svg: str
    assets: Assets


def layers_pdf(layers: Sequence[Layer]) -> bytes:
    """A PDF with a page for each layer."""
    images = dict(ChainMap(*(layer.assets.images_in(layer.svg) for layer in layers)))
    kinds = {token: media_type for token, (media_type, _) in images.items()}
    pages = [(layer.size, for_engine(layer.svg)) for layer in layers]
    return _compiled(pages, kinds, *(content for _, content in images.values()))


@disk_cached(version("typst"))
def _compiled(pages: list[tuple[Size, str]], kinds: dict[str, str], *contents: bytes) -> bytes:
    """The images come apart, so that a PDF is found in the cache without encoding them."""
    images = {token: (kinds[token], each) for token, each in zip(kinds, contents, strict=True)}
    inputs = {str(number): with_images(svg, images) for number, (_, svg) in enumerate(pages)}
    inputs["sizes"] = json.dumps({number: size for number, (size, _) in enumerate(pages)})
    compiler = typst.Compiler(
        _SOURCE, root=Path(__file__).parent, font_paths=_NO_FONTS, sys_inputs=inputs
    )
    try:
        return cast(bytes, compiler.compile(pdf_tags=False))
    except BaseException as error:  # A panic in the engine is no Exception.
        raise faces.messages.error("bad-svg.engine", cause=str(error)) from None

"""What Chromium draws in a known font, to compare with."""

import base64
import importlib.util
import io
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image


@cache
def font_of(package):
    folder = Path(importlib.util.find_spec(f"fontpkg_{package}").origin).parent
    path = next(p for p in sorted(folder.rglob("*.ttf")) if "Regular" in p.name or "[" in p.name)
    return TTFont(path)["name"].getBestFamilyName(), path.read_bytes()


def in_chromium(page, body, package=None):
    style = "body{margin:0}svg{width:600px;height:800px;text-rendering:geometricPrecision}"
    if package:
        family, file = font_of(package)
        source = f"data:font/ttf;base64,{base64.b64encode(file).decode()}"
        style += f'@font-face{{font-family:"{family}";src:url({source})}}'
    page.set_content(f"<style>{style}</style>{body}")
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot()))

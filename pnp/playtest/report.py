"""A study as one HTML page that needs no other file."""

from __future__ import annotations

import base64
import io
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pnp.language import Text
from pnp.playtest import charts, comparisons, figures, messages, summary
from pnp.playtest.protocol import Picture
from pnp.playtest.study import Study
from pnp.results import Progress, unwatched

_PICTURE_PIXELS = 1400
_MM_AN_INCH = 25.4


def as_html(study: Study, lang: str, progress: Progress = unwatched) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value[lang] if isinstance(value, Text) else value,
    )
    return environment.get_template("report.html").render(
        lang=lang,
        say=messages.text,
        study=study,
        sample=study.main.sample,
        terms=study.terms,
        charts=charts,
        comparisons=comparisons,
        figures=figures,
        summary=summary,
        bars=partial(charts.bars, lang=lang),
        sources=_painted(study, lang, progress),
    )


def _painted(study: Study, lang: str, progress: Progress) -> dict[Picture, str]:
    """Each picture as a data URL. They are pixels, because a browser lacks the game's fonts."""
    from PIL import Image

    from pnp.export.raster import to_png
    from pnp.faces.painter import Painter

    sections = (section for _, sections in study.sections for section in sections)
    pictures = [picture for section in sections for picture in section.pictures]
    painter = Painter(study.plan.game, lang, "colour")
    sources: dict[Picture, str] = {}
    for picture in pictures:
        progress(messages.text("drawing"), len(sources), len(pictures))
        drawing = picture.draw(lang)
        png = to_png(
            painter.draw(drawing), round(_PICTURE_PIXELS / max(drawing.size) * _MM_AN_INCH)
        )
        packed = io.BytesIO()
        Image.open(io.BytesIO(png)).save(packed, "WEBP", quality=88, method=2)
        sources[picture] = f"data:image/webp;base64,{base64.b64encode(packed.getvalue()).decode()}"
    return sources

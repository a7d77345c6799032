"""A study as one HTML page that needs no other file."""

from __future__ import annotations

import base64
import io
from functools import partial
from pathlib import Path

import uharfbuzz as hb
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pnp.export.raster import to_image
from pnp.faces.font_shelf import FontShelf
from pnp.faces.painter import Painter
from pnp.language import Text
from pnp.playtest import charts, comparisons, figures, messages, summary
from pnp.playtest.protocol import Picture
from pnp.playtest.study import Study
from pnp.results import Progress, unwatched
from pnp.units import MM_PER

_PICTURE_PIXELS = 1400


def as_html(study: Study, lang: str, progress: Progress = unwatched) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value[lang] if isinstance(value, Text) else value,
    )
    page = partial(
        environment.get_template("report.html").render,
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
    characters = set(page(fonts={}))
    return page(fonts=_fonts(study, characters | set("".join(characters).upper())))


def _fonts(study: Study, characters: set[str]) -> dict[int, str]:
    """The page's letters in each weight, so that labels fit their charts on any machine."""
    shelf = FontShelf(study.plan.game.folder)
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(map(ord, characters)))
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    faces = {weight: shelf.choose("Fira Sans", weight)[0][0].shaper.face for weight in (400, 700)}
    return {
        weight: _data_url("font/ttf", hb.subset(face, wanted).blob.data)
        for weight, face in faces.items()
    }


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _painted(study: Study, lang: str, progress: Progress) -> dict[Picture, str]:
    """Each picture as a data URL. They are pixels, because a browser lacks the game's fonts."""
    sections = (section for _, sections in study.sections for section in sections)
    pictures = [picture for section in sections for picture in section.pictures]
    painter = Painter(study.plan.game, lang, "colour")
    sources: dict[Picture, str] = {}
    for picture in pictures:
        progress(messages.text("drawing"), len(sources), len(pictures))
        drawing = picture.draw(lang)
        dpi = _PICTURE_PIXELS / max(drawing.size) * MM_PER["in"]
        packed = io.BytesIO()
        to_image(painter.draw(drawing), dpi).save(packed, "WEBP", quality=88, method=2)
        sources[picture] = _data_url("image/webp", packed.getvalue())
    return sources

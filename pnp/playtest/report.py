"""A study as one HTML page that needs no other file."""

import base64
import io
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pnp.core.language import Text
from pnp.core.results import Progress, unwatched
from pnp.core.units import MM_PER
from pnp.faces.face import Face
from pnp.faces.painter import Painter
from pnp.playtest import charts, comparisons, figures, messages, summary
from pnp.playtest.protocol import Picture
from pnp.playtest.study import Study
from pnp.render.images import to_image
from pnp.text.font_lookup import FontLookup

_PIXELS = 1000
_PIXELS_ALONE = 1800


def pages(study: Study, languages: Sequence[str], progress: Progress = unwatched) -> dict[str, str]:
    """The report in each language."""
    if not languages:
        return {}
    sources = _painted(study, languages, progress)
    return {lang: _page(study, lang, sources[lang]) for lang in languages}


def _page(study: Study, lang: str, sources: Mapping[Picture, str]) -> str:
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
        sources=sources,
    )
    characters = set(page(fonts={}))
    return page(fonts=_fonts(study, characters | set("".join(characters).upper())))


def _fonts(study: Study, characters: set[str]) -> dict[int, str]:
    """The page's letters in each weight, so that labels fit their charts on any machine."""
    lookup = FontLookup(study.plan.game.folder)
    fonts = {weight: lookup.typeface("Fira Sans", weight).fonts[0] for weight in (400, 700)}
    return {weight: font.as_url(characters, "tnum") for weight, font in fonts.items()}


def _painted(
    study: Study, languages: Sequence[str], progress: Progress
) -> dict[str, dict[Picture, str]]:
    """Each picture in each language, as pixels: a browser lacks the game's fonts."""
    sections = (section for _, sections in study.sections for section in sections)
    pictures = [picture for section in sections for picture in section.pictures]
    painters = {lang: Painter(study.plan.game, lang, "colour") for lang in languages}
    sources: dict[str, dict[Picture, str]] = {lang: {} for lang in languages}
    for done, picture in enumerate(pictures):
        progress(messages.text("drawing"), done, len(pictures))
        longest_side = _PIXELS_ALONE if len(pictures) == 1 else _PIXELS
        source = ""
        for lang, painter in painters.items():
            if picture.has_words or not source:
                source = _pixels(painter.draw(picture.draw(lang)), longest_side)
            sources[lang][picture] = source
    return sources


def _pixels(face: Face, longest_side: int) -> str:
    packed = io.BytesIO()
    image = to_image(face, longest_side / max(face.extent.size) * MM_PER["in"])
    image.save(packed, "WEBP", quality=75, method=1)
    return f"data:image/webp;base64,{base64.b64encode(packed.getvalue()).decode()}"

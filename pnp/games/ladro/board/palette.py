"""The colours of a floor plan, in full colour and in low ink."""

from dataclasses import dataclass

INK = "#1e1b22"
WHITE = "#ffffff"
RED = "#d2401f"
BRASS = "#e2ac3a"
BRONZE = "#a8741f"
NAVY = "#27324f"
TEAL = "#146c78"


@dataclass(frozen=True)
class Palette:
    """The grounds. In low ink they are all white, and lines do their work."""

    is_low: bool
    paper: str = WHITE
    wall: str = WHITE
    coursing: str = WHITE
    inlay: str = WHITE
    skirting: str = WHITE
    hatching: str = "#85818a"
    grid: str = "#8d8992"
    threshold: str = WHITE
    stone: str = WHITE
    glass: str = WHITE
    badge: str = WHITE
    rug: str = WHITE
    lawn: str = WHITE
    mown: str = WHITE
    banner: str = WHITE
    on_banner: str = RED


COLOUR = Palette(
    is_low=False,
    paper="#f6ecd4",
    wall=NAVY,
    coursing="#35426a",
    inlay="#b8923f",
    skirting="#bdb7b0",
    hatching="#85869a",
    grid="#8f7a4e",
    threshold="#f7d77e",
    stone="#e4d2a8",
    glass="#bfdcdc",
    badge=BRASS,
    rug="#b8402a",
    lawn="#a9c7a4",
    mown="#9fc09d",
    banner=RED,
    on_banner="#f6ecd4",
)
LOW_INK = Palette(is_low=True)


def palette_for(ink: str) -> Palette:
    return LOW_INK if ink == "low" else COLOUR

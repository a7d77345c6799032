"""Telling a piece's size, and the bleed round it, from the sizes that are usual."""

from collections.abc import Iterable
from typing import NamedTuple

from pnp.core.units import MM_PER, PAPER_SIZES, PIECE_SIZES, Size, decimal

SCREEN_DPI = 100
"""Up to this, a file's dpi is only its program's default."""

_USUAL_BLEEDS = (3.175, 3, 2, 1.5, 5, 4, 6.35, 2.5, 1)
_COMMONEST_BLEEDS = (3.175, 3)
_USUAL_DPIS = (300, 600, 800, 1200)
_OFF = 0.21
"""Millimetres: two and a half pixels at 300 dpi."""
_CARDS = (
    *PIECE_SIZES.values(),
    *(Size(side, side) for side in (50.8, 63.5, 70, 88.9)),
    Size(59, 91),
    Size(59, 92),
    Size(88.9, 127),
)


class Fit(NamedTuple):
    """A piece, and the bleed that comes with it."""

    size: Size
    bleed: float


def usual_card(whole: Size) -> Fit | None:
    """The usual card that is this large by itself, or else with one of the commonest bleeds."""
    fits = _fits([whole], _CARDS, [0]) or _fits([whole], _CARDS, _COMMONEST_BLEEDS)
    return fits[0] if fits else None


def usual_fits(pixels: Size, dpi: float) -> list[Fit]:
    """The usual sizes that have just so many pixels: at the file's own `dpi`, if it has one."""
    if dpi > SCREEN_DPI:
        whole = at_dpi(pixels, dpi)
        card = usual_card(whole)
        return [card] if card else _fits([whole], PAPER_SIZES.values(), [0, *_COMMONEST_BLEEDS])
    for dpis in ([300], _USUAL_DPIS):
        if fits := {fit: None for each in dpis if (fit := usual_card(at_dpi(pixels, each)))}:
            return list(fits)
    return _fits([at_dpi(pixels, each) for each in (300, 600)], [PAPER_SIZES["a4"]], [0])


def bleed_in(pixels: Size, dpi: float, piece: Size) -> float | None:
    """The usual bleed with which the piece, either way up, has just so many pixels."""
    dpis = [*_USUAL_DPIS, dpi] if dpi > SCREEN_DPI else _USUAL_DPIS
    fits = _fits([at_dpi(pixels, each) for each in dpis], [piece], [0, *_USUAL_BLEEDS])
    return fits[0].bleed if fits else None


def at_dpi(pixels: Size, dpi: float) -> Size:
    return Size(*(side / dpi * MM_PER["in"] for side in pixels))


def is_same(one: Size, other: Size, off: float = _OFF) -> bool:
    """Whether two sizes are the same, either way up."""
    return _difference(one, other) <= off


def size_name(size: Size) -> str:
    """As a manifest writes it: `poker`, `poker landscape` or `40 x 40 mm`."""
    for name, preset in (PIECE_SIZES | PAPER_SIZES).items():
        if is_same(size, preset, 0.06):
            return name if size.width <= size.height else f"{name} landscape"
    return f"{decimal(size.width, 2)} x {decimal(size.height, 2)} mm"


def _fits(wholes: list[Size], pieces: Iterable[Size], bleeds: Iterable[float]) -> list[Fit]:
    """The nearest first. Each lies the same way as its whole."""
    offs = {
        Fit(piece if whole.width <= whole.height else piece.turned(), bleed): off
        for piece in pieces
        for bleed in bleeds
        for whole in wholes
        if (off := _difference(whole, piece.grown(bleed))) <= _OFF
    }
    return sorted(offs, key=offs.__getitem__)


def _difference(one: Size, other: Size) -> float:
    return max(abs(min(one) - min(other)), abs(max(one) - max(other)))

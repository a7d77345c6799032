"""CairoSVG, the tests' second renderer. It needs libcairo, which building PDFs doesn't."""

import pytest

try:
    import cairosvg
except OSError:
    cairosvg = None

_WHY = "libcairo is not installed"

needs_cairo = pytest.mark.skipif(cairosvg is None, reason=_WHY)


def svg2png(content, **options):
    if cairosvg is None:
        pytest.skip(_WHY)
    return cairosvg.svg2png(content, **options)

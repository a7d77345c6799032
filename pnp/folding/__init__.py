"""Boxes, standees and dice: pieces that are printed flat, then cut, folded and glued."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pnp.diagnostics import Catalogue

if TYPE_CHECKING:
    from pnp.edition import Edition, Output
    from pnp.folding.drawing import Folded
    from pnp.manifest.game import Game
    from pnp.results import Progress

messages = Catalogue(__file__)


def folded_names(game: Game) -> list[str]:
    """The names of `--only` that select folded pieces."""
    names = game.document.data.get("folded")
    return ["folded", *names] if names else []


def draw_folded(edition: Edition) -> Sequence[Folded]:
    """The chosen folded pieces, checked and drawn. Warnings go to the painter's preflight."""
    if edition.target.document or not folded_names(edition.game):
        return []
    from pnp.folding.drawing import draw_all

    return draw_all(edition)


def folded_outputs(
    folded: Sequence[Folded], edition: Edition, progress: Progress
) -> Iterator[Output]:
    """Their PDF, if there are any."""
    if folded:
        from pnp.folding.printing import folded_pdf

        yield folded_pdf(folded, edition, progress)

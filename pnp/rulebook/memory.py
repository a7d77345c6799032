"""Working something out once for each Game, for as long as that Game lives."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from pnp.manifest.game import Game

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def once_per_game(
    work: Callable[Concatenate[Game, Arguments], Answer],
) -> Callable[Concatenate[Game, Arguments], Answer]:
    """Like `functools.cache`, but by the Game's identity: a folder read again may have changed."""
    answers: dict[object, Answer] = {}

    @wraps(work)
    def remembered(game: Game, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        key = id(game), args, *kwargs.items()
        if key not in answers:
            answers[key] = work(game, *args, **kwargs)
            weakref.finalize(game, answers.pop, key, None)
        return answers[key]

    return remembered

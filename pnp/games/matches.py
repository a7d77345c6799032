"""What every game's engine shares: how a match ends, and refusing a move."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Outcome:
    ending: StrEnum
    winner: str | None


class IllegalMoveError(ValueError):
    def __init__(self, move: object, foul: StrEnum) -> None:
        super().__init__(move, foul)
        self.foul = foul

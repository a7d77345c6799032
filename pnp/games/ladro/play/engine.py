"""A game of Ladro contro Ladro in progress: legal moves, playing one, and the outcome."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from pnp.games.ladro.play import referee
from pnp.games.ladro.play.burglary import Burglary
from pnp.games.ladro.play.moves import Move
from pnp.games.ladro.play.position import THIEF_PHASES, Phase, Position
from pnp.games.ladro.play.referee import Foul
from pnp.games.ladro.play.view import View
from pnp.games.ladro.setup.setup import Setup
from pnp.games.ladro.stock import Numbers
from pnp.games.matches import IllegalMoveError, Outcome


class Ending(StrEnum):
    LOOT = "loot"
    """One thief got enough loot out."""
    BOTH = "both"
    """More than one did, in the same round."""
    DAWN = "dawn"


def victims(players: Sequence[str]) -> dict[str, str]:
    return dict(zip(players, [*players[1:], players[0]], strict=True))


class Match:
    """A burglary for each player, and a turn of each in every round. Nothing in it is chance.

    `setups` has the house that each player guards. An example may have only one: the player
    who guards it then takes no turns as a thief.
    """

    def __init__(
        self, numbers: Numbers, players: Sequence[str], setups: Mapping[str, Setup]
    ) -> None:
        """The first of `players` starts. Each burgles the next, and the last the first."""
        self.numbers = numbers
        self.rival = victims(players)
        """Whose house each thief is in."""
        self.burglaries = {
            thief: Burglary(numbers, setups[owner])
            for thief, owner in self.rival.items()
            if owner in setups
        }
        """By thief, in the order of play."""
        self.thief = next(iter(self.burglaries))
        """Whose turn it is."""
        self._outcome: Outcome | None = None
        self._next_turn()

    @property
    def burglary(self) -> Burglary:
        return self.burglaries[self.thief]

    @property
    def position(self) -> Position:
        return self.burglary.position

    @property
    def player(self) -> str:
        """Who chooses the next move: the thief, or the owner of the house."""
        return self.thief if self.position.phase in THIEF_PHASES else self.rival[self.thief]

    def legal_moves(self) -> list[Move]:
        """Empty only once the game is over."""
        return referee.legal_moves(self.position)

    def foul(self, move: Move) -> Foul | None:
        """The rule that `move` would break, if any."""
        return Foul.GAME_OVER if self._outcome else referee.foul(self.position, move)

    def outcome(self) -> Outcome | None:
        return self._outcome

    def view(self, player: str) -> View:
        """What `player` knows of the house in play, and nothing else."""
        return (View.of_thief if player == self.thief else View.of_owner)(self.burglary)

    def safe(self, player: str) -> int:
        return self.burglaries[player].position.safe if player in self.burglaries else 0

    def push(self, move: Move) -> None:
        """Play a move. An illegal one raises IllegalMoveError and changes nothing."""
        if self._outcome:
            raise IllegalMoveError(move, Foul.GAME_OVER)
        burglary = self.burglary
        burglary.push(move)
        if burglary.position.phase is Phase.TURN_OVER:
            self._next_turn()

    def _next_turn(self) -> None:
        while self.position.phase is Phase.TURN_OVER:
            if outcome := self._judge():
                self._outcome = outcome
                return
            playing = (thief for thief, one in self.burglaries.items() if not one.is_over)
            self.thief = min(playing, key=lambda thief: self.burglaries[thief].position.round)
            self.burglary.begin_turn()

    def _judge(self) -> Outcome | None:
        positions = [burglary.position for burglary in self.burglaries.values()]
        round_is_over = len({position.round for position in positions}) == 1
        rich = sum(position.has_enough for position in positions)
        if rich and round_is_over and not self.position.after_dawn:
            return Outcome(Ending.BOTH if rich > 1 else Ending.LOOT, self._leader())
        if all(burglary.is_over for burglary in self.burglaries.values()):
            return Outcome(Ending.DAWN, self._leader())
        return None

    def _leader(self) -> str | None:
        """Who has the most safe loot. Beyond what it takes to win, more counts for nothing."""
        score = {player: min(self.safe(player), self.numbers.loot_to_win) for player in self.rival}
        best = [player for player in score if score[player] == max(score.values())]
        return best[0] if len(best) == 1 else None

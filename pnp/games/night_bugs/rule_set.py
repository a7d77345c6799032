"""Night Bugs as pnp sees it: the class that its entry point names."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from pnp.core.diagnostics import Diagnostic, Findings, InputError
from pnp.games.night_bugs import messages, vocabulary
from pnp.games.night_bugs.figures.diagrams import figure
from pnp.games.night_bugs.figures.facts import facts
from pnp.games.night_bugs.game_checks import check_game
from pnp.games.night_bugs.play.record_file import NightRecordFile
from pnp.games.night_bugs.play.records import check_record
from pnp.games.night_bugs.play.simulator import NightSimulator, tile_counts, with_tile_count
from pnp.games.night_bugs.rules import PLAYER_COUNTS, Rules
from pnp.games.night_bugs.setup import deal
from pnp.games.night_bugs.setup_file import NightSetupFile, read_setup
from pnp.manifest.document import Document
from pnp.manifest.game import Game
from pnp.manifest.translation import as_written, in_english
from pnp.ruleset import Table


class NightBugs:
    kinds: Sequence[str] = ("setup", "record")
    vocabulary = vocabulary

    check_game = staticmethod(check_game)
    figure = staticmethod(figure)
    facts = staticmethod(facts)
    simulator = NightSimulator
    variables = staticmethod(tile_counts)
    vary = staticmethod(with_tile_count)

    def check_file(self, game: Game, document: Document) -> Sequence[Diagnostic]:
        read = check_record if document.kind == "record" else read_setup
        document = in_english(document, self.schemas()[document.kind], vocabulary)
        findings = Findings()
        with findings.collect():
            self._refuse_faulty(game)
            read(game, document)
        return [as_written(found, document) for found in findings]

    def schemas(self) -> Mapping[str, type[BaseModel]]:
        return {"setup": NightSetupFile, "record": NightRecordFile}

    def deal(self, game: Game, seed: int, house: str | None) -> str:
        if house is not None:
            raise messages.error("no-houses", name=house)
        self._refuse_faulty(game)
        return deal(Rules.of(game), seed)

    def tables(self, game: Game, boards: Sequence[str], lang: str) -> Sequence[Table]:
        rules, players = Rules.of(game), ",".join(map(str, PLAYER_COUNTS))
        return [
            Table(players=players, fields={"tiles": rules.grid.columns}, dice=[rules.die_sides])
        ]

    def _refuse_faulty(self, game: Game) -> None:
        """A manifest with errors can neither deal a setup nor judge one."""
        if errors := [found for found in self.check_game(game) if found.severity == "error"]:
            raise InputError(*errors)

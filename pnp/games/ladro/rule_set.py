"""Ladro contro Ladro as pnp sees it: the class that its entry point names."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from pnp.core.diagnostics import Diagnostic, Findings
from pnp.core.language import Text
from pnp.games.ladro import messages, vocabulary
from pnp.games.ladro.board import boards
from pnp.games.ladro.figures.diagrams import figure
from pnp.games.ladro.figures.facts import facts
from pnp.games.ladro.game_checks import check_game
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.house.mends import with_mends
from pnp.games.ladro.play.record_file import LadroRecordFile
from pnp.games.ladro.play.records import check_record
from pnp.games.ladro.play.simulator import LadroSimulator
from pnp.games.ladro.schema import HouseFile, LadroSetupFile
from pnp.games.ladro.setup.dealer import deal_file
from pnp.games.ladro.setup.loot import check_typed_loot
from pnp.games.ladro.setup.setup_file import check_setup
from pnp.games.ladro.stock import read_stock
from pnp.games.ladro.tables import tables
from pnp.manifest.document import Document
from pnp.manifest.game import Game
from pnp.manifest.translation import as_written, in_english
from pnp.ruleset import Question


def _check_loot(game: Game, text: str) -> tuple[Sequence[Diagnostic], Text]:
    return check_typed_loot(read_stock(game), text)


class Ladro:
    kinds: Sequence[str] = ("house", "setup", "record")
    vocabulary = vocabulary
    questions: Sequence[Question] = (
        Question(
            flag="loot",
            example="5,3,3,2,2",
            help="Check a choice of loot for Ladro contro Ladro.",
            answer=_check_loot,
            judged_by=messages.pattern("loot-judged-by"),
        ),
    )
    studio_pages = "pnp.games.ladro.editor.routes:pages"

    check_game = staticmethod(check_game)
    deal = staticmethod(deal_file)
    boards = staticmethod(boards)
    tables = staticmethod(tables)
    figure = staticmethod(figure)
    facts = staticmethod(facts)
    simulator = LadroSimulator

    def check_file(self, game: Game, document: Document) -> Sequence[Diagnostic]:
        if document.kind == "house":
            stock = read_stock(game)
            return with_mends(stock, document, check_house(stock, document))
        document = in_english(document, self.schemas()[document.kind], vocabulary)
        findings = Findings()
        with findings.collect():
            if document.kind == "setup":
                findings.add(*check_setup(game, document))
            else:
                check_record(game, document)
        return [as_written(found, document) for found in findings]

    def schemas(self) -> Mapping[str, type[BaseModel]]:
        return {"house": HouseFile, "setup": LadroSetupFile, "record": LadroRecordFile}

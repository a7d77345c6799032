"""Night Bugs' rule set. Each job's module is imported only when that job is asked for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pnp.diagnostics import Catalogue, Diagnostic, Findings

if TYPE_CHECKING:
    from pydantic import BaseModel

    from pnp.manifest.document import Document
    from pnp.manifest.game import Game

messages = Catalogue(__file__)


class NightBugs:
    kinds: Sequence[str] = ("setup",)

    def check_game(self, game: Game) -> Sequence[Diagnostic]:
        from pnp.games.night_bugs.checks import check_manifest

        return check_manifest(game)

    def check_file(self, game: Game, document: Document) -> Sequence[Diagnostic]:
        from pnp.games.night_bugs.setups import read_setup

        findings = Findings()
        with findings.collect():
            read_setup(game, document)
        return list(findings)

    def schemas(self) -> Mapping[str, type[BaseModel]]:
        from pnp.games.night_bugs.setups import SetupFile

        return {"setup": SetupFile}

    def deal(self, game: Game, seed: int, house: str | None) -> str:
        from pnp.games.night_bugs.setups import deal

        if house is not None:
            raise messages.error("no-houses", name=house)
        return deal(game, seed)

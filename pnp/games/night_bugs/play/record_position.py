"""The position that a record starts from, and whether it could arise in a game."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from pnp.core.diagnostics import Findings
from pnp.games.night_bugs.grid import Cell, Grid
from pnp.games.night_bugs.play import messages
from pnp.games.night_bugs.play.position import ROUND, Pawn, Position
from pnp.games.night_bugs.play.record_file import NightRecordFile
from pnp.games.night_bugs.play.record_words import (
    PEEK,
    WEBBED,
    WOUNDED,
    read_cell,
    read_pawn,
    read_team,
)
from pnp.games.night_bugs.rules import ENEMY, Rules
from pnp.games.night_bugs.setup_file import TileNames
from pnp.games.night_bugs.tiles import SKY, Effect, Team, Tile
from pnp.games.record_words import keys_by_meaning
from pnp.manifest.document import Document

_LASTING = {WEBBED: Effect.WEB, PEEK: Effect.PEEK}


def stated_tiles(
    rules: Rules, names: TileNames, document: Document, stated: dict[str, str]
) -> list[Tile]:
    """The tiles that an example names, on a field of Sky, so that it holds for any mix."""
    findings = Findings()
    tiles = [SKY for _ in rules.grid.cells]
    cells = keys_by_meaning(document, ("tiles",), stated, partial(read_cell, rules.grid), findings)
    for cell, name in cells.items():
        with findings.collect():
            tiles[cell] = names.tile(stated[name], document.place("tiles", name))
    for tile, count in Counter(tiles).items():
        if tile != SKY and count > rules.mix[tile]:
            facts = {"name": names.name(tile), "count": count, "most": rules.mix[tile]}
            findings.add(messages.finding("tile-mix", document.key_place("tiles"), **facts))
    findings.raise_errors()
    return tiles


def listed_cells(grid: Grid, document: Document, names: list[str], *route: str) -> set[Cell]:
    findings = Findings()
    cells = set()
    for index, name in enumerate(names):
        with findings.collect():
            cells.add(read_cell(grid, name, document.place(*route, index)))
    findings.raise_errors()
    return cells


class PositionReader:
    """Lays what stands under `position` onto an opening."""

    def __init__(self, document: Document, entry: NightRecordFile, opening: Position) -> None:
        self.document = document
        self.stated = entry.position
        self.position = opening.copy()
        self.rules = opening.rules
        self.findings = Findings()

    def read(self) -> Position:
        with self.findings.collect():
            self._dig_holes()
        with self.findings.collect():
            face_up = self._cells("face_up", self.stated.face_up)
            self.position.face_up = set(filter(self.position.is_face_down, face_up))
        for name, text in self.stated.pawns.items():
            with self.findings.collect():
                self._put_pawn(name, text)
        with self.findings.collect():
            self._fill_hands()
        self.findings.raise_errors()
        return self.position

    def _cells(self, key: str, names: list[str]) -> set[Cell]:
        return listed_cells(self.rules.grid, self.document, names, "position", key)

    def _teams(self, key: str, words: Iterable[str]) -> dict[Team, str]:
        return keys_by_meaning(self.document, ("position", key), words, read_team, self.findings)

    def _dig_holes(self) -> None:
        position = self.position
        holes = self._cells("holes", self.stated.holes)
        for team in Team:
            # Who took a goal that both teams can take is only known from `goals`.
            own = set(self.rules.goals(team)) - set(self.rules.goals(ENEMY[team]))
            position.goals[team] = sum(position.tiles[hole] in own for hole in holes)
        for hole in holes:
            position.tiles[hole] = None
        teams = self._teams("goals", self.stated.goals)
        for team, word in teams.items():
            goals = position.goals[team] = self.stated.goals[word]
            kinds = self.rules.goals(team)
            left = sum(tile in kinds for tile in position.tiles)
            most = sum(self.rules.mix[tile] for tile in kinds)
            if goals + left > most:
                place = self.document.place("position", "goals", word)
                raise messages.error("bad-position.goals", place, goals=goals, left=left, most=most)
        taken = sum(position.goals.values())
        if len(holes) > taken and len(teams) == len(self.stated.goals):
            place = self.document.place("position", "holes")
            raise messages.error("bad-position.holes", place, holes=len(holes), goals=taken)

    def _put_pawn(self, name: str, text: str) -> None:
        position, route = self.position, ("position", "pawns", name)
        cell = read_cell(self.rules.grid, name, self.document.key_place(*route))
        place = self.document.place(*route)
        words = read_pawn(text, place)
        effect = self.rules.effect(position.tiles[cell], words.team)
        pawn = Pawn(words.team, WOUNDED in words.states)
        if not position.is_free(cell) or effect in (Effect.REMOVE, Effect.GOAL):
            raise messages.error("bad-position", place, cell=name)
        if effect is Effect.WOUND and not pawn.wounded:
            raise messages.error("bad-position.unhurt", place, cell=name)
        for state, needed in _LASTING.items():
            if state in words.states and effect is not needed:
                kinds = [tile for tile, rule in self.rules.tiles.items() if rule.effect is needed]
                raise messages.error(
                    "bad-position.state", place, state=state, tile=next(iter(kinds), needed)
                )
            if state in words.states:
                its_last_turn = -ROUND if pawn.team is position.team else -1
                pawn = Pawn(pawn.team, pawn.wounded, its_last_turn)
        position.pawns[cell] = pawn
        position.face_up.add(cell)

    def _fill_hands(self) -> None:
        position = self.position
        partners = position.players // len(Team)
        words = self._teams("hand", self.stated.hand)
        for team in Team:
            out, most = len(position.pawns_of(team)), self.rules.pawns[team]
            held = self.stated.hand[words[team]] if team in words else max(most - out, 0)
            if isinstance(held, int):
                held = [(held + partners - 1 - seat) // partners for seat in range(partners)]
            route = ("hand", words[team]) if team in words else ("pawns",)
            place = self.document.place("position", *route)
            if out + sum(held) > most:
                raise messages.error("bad-position.pawns", place, count=out + sum(held), most=most)
            if len(held) != partners or max(held) > most // partners:
                raise messages.error("bad-position.hand", place, n=partners, most=most // partners)
            position.hands[team] = list(held)

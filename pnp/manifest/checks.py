"""Running a manifest's `checks` on the game, and its `setup_checks` on a setup."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from pnp.core.diagnostics import Diagnostic, InputError, Place, located, some, suggestion
from pnp.core.language import Text
from pnp.manifest.check_facts import facts_of, worded
from pnp.manifest.expressions import (
    Expression,
    ExpressionSandbox,
    Names,
    OverLimitError,
    comparable,
    messages,
)
from pnp.manifest.game import Check, Game
from pnp.manifest.names import GameNames
from pnp.manifest.records import TemplateFields
from pnp.manifest.setups import Setup, Spot
from pnp.manifest.stats import QuotedStats

MOST_TOLD = 20
"""The failures of one check that get a finding each."""

_OF_SETUPS = ("piles", "grid", "setup")
_PLACEHOLDER = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)


class _Subject(NamedTuple):
    """What a check is about: an item, or with no label, the whole."""

    label: str
    place: Place
    names: Callable[[GameNames], Names]


class _Grid(list[list[object]]):
    """Its rows. An empty cell is blank."""

    def __init__(self, rows: list[list[object]]) -> None:
        super().__init__(rows)
        self.rows, self.columns = len(rows), len(rows[0]) if rows else 0
        self.pieces = [cell for row in rows for cell in row if cell]


def check_game(game: Game) -> Iterator[Diagnostic]:
    """What fails, and which checks are themselves wrong. Setup checks are only read."""
    scope = _Scope(game, None)
    for check in (*game.checks, *game.setup_checks):
        try:
            runner = _Runner(scope, check)
            yield from () if check.is_for_setups else runner.run()
        except InputError as error:
            yield from error.diagnostics


def check_setup(game: Game, setup: Setup) -> Iterator[Diagnostic]:
    scope = _Scope(game, setup)
    for check in game.setup_checks:
        try:
            yield from _Runner(scope, check).run()
        except InputError as error:
            yield from error.diagnostics


class _Scope:
    """The names that checks read, in each language. They are judged in the game's first."""

    def __init__(self, game: Game, setup: Setup | None) -> None:
        self.game, self.setup = game, setup
        self.sandbox = ExpressionSandbox()
        self.in_language = cache(self._in_language)

    def _in_language(self, lang: str) -> tuple[GameNames, Names]:
        names, setup = GameNames(self.game, lang), self.setup
        shared = names.all | {"stats": QuotedStats(names)}
        if setup:
            piles = {name: [_piece(names, s) for s in pile] for name, pile in setup.piles.items()}
            shared["piles"] = TemplateFields("piles", piles)
            shared["grid"] = _Grid([[_piece(names, s) for s in row] for row in setup.grid])
            shared["setup"] = names.record("setup", setup.values)
        return names, shared

    def subjects(self, name: str) -> Iterator[_Subject]:
        """The items of a component; in a setup, the pieces of a pile or of the grid."""
        if setup := self.setup:
            if name in setup.piles:
                yield from map(_in_pile, {spot.place: spot for spot in setup.piles[name]}.values())
            elif name == "grid":
                yield from _cells(setup)
            elif name in self.game.components:
                spots = {s.place: s for _, s in setup.spots() if s.component.id == name}
                yield from map(_in_pile, spots.values())
            else:
                raise self.missing_pile(name)
        elif part := self.game.components.get(name):
            yield from (_in_pile(Spot(part, item, item.place)) for item in part.items)
        else:
            hint = suggestion(name, self.game.components)
            raise messages.error("bad-check.each", name=name, suggestion=hint)

    def missing_pile(self, name: str) -> InputError:
        assert self.setup
        place = self.setup.document.key_place("piles")
        return messages.error("bad-setup.pile", place, name=name)


def _piece(names: GameNames, spot: Spot | None) -> object:
    return names.item(spot.component, spot.item) if spot else ""


def _in_pile(spot: Spot) -> _Subject:
    return _Subject(spot.item.id, spot.place, lambda names: {"item": _piece(names, spot)})


def _cells(setup: Setup) -> Iterator[_Subject]:
    grid = {(x, y): s for y, row in enumerate(setup.grid, 1) for x, s in enumerate(row, 1) if s}

    def subject(x: int, y: int) -> _Subject:
        def named(names: GameNames) -> Names:
            beside = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
            neighbours = [_piece(names, grid[cell]) for cell in beside if cell in grid]
            cell = TemplateFields("cell", {"column": x, "row": y, "neighbours": neighbours})
            return {"item": _piece(names, grid[x, y]), "cell": cell}

        return _Subject(grid[x, y].item.id, grid[x, y].place, named)

    return (subject(x, y) for x, y in grid)


class _Runner:
    """One check, compiled. Making it raises InputError if it is written wrongly."""

    def __init__(self, scope: _Scope, check: Check) -> None:
        self.scope, self.check, self.lang = scope, check, scope.game.languages[0]
        scope.sandbox.restart()
        key = "that" if check.that else "unique"
        self.test, self.place = self._compiled(check.that or check.unique, key), self._place(key)
        self.where = self._compiled(check.where, "where") if check.where else None
        self.quoted = {
            (lang, source): self._compiled(source, "say")
            for lang, wording in (check.say.wordings if check.say else ())
            for source in _PLACEHOLDER.findall(wording)
        }
        self._first: dict[object, _Subject] = {}

    def _place(self, key: str) -> Place:
        return self.scope.game.place(*self.check.route, key)

    def _compiled(self, source: str, key: str) -> Expression:
        known = [*self.scope.in_language(self.lang)[1], *_OF_SETUPS * self.check.is_for_setups]
        varying = ["item", *["cell"] * ("grid" in self.check.each)] if self.check.each else []
        with located(self._place(key)):
            return Expression(self.scope.sandbox, source, known, varying)

    def run(self) -> Iterator[Diagnostic]:
        subjects = self._subjects()
        failed: list[Diagnostic] = []
        others: list[_Subject] = []
        unanswered: list[tuple[_Subject, Diagnostic]] = []
        judged = 0
        for subject in subjects:
            try:
                names = self._names(subject, self.lang)
                if self.where and not self.where.value(names):
                    continue
                if self._passes(subject, names):
                    judged += 1
                    continue
            except OverLimitError as error:
                raise InputError(error.diagnostics[0].at(self.place)) from None
            except InputError as error:
                if len(unanswered) < MOST_TOLD:
                    unanswered.append((subject, error.diagnostics[0]))
                else:
                    others.append(subject)
                continue
            judged += 1
            if len(failed) < MOST_TOLD:
                with located(self._place("say")):
                    failed.append(self._failure(subject, names))
            else:
                others.append(subject)
        yield from failed
        yield from self._faults(unanswered, is_everywhere=not judged)
        if others and judged:
            labels = some([subject.label for subject in others], 5)
            yield self._finding("check-failed.more", others[0].place, count=len(others), ids=labels)

    def _subjects(self) -> list[_Subject]:
        if self.check.each:
            is_optional = self.where and not self.where.names & {"item", "cell"}
            with located(self._place("where")):
                shared = self.scope.in_language(self.lang)[1]
                if self.where and is_optional and not self.where.value(shared):
                    return []
            with located(self._place("each")):
                return [each for name in self.check.each for each in self.scope.subjects(name)]
        if not (setup := self.scope.setup):
            return [_Subject("", self.place, lambda _: {})]
        pile = next((name for name in self._piles_named() if name in setup.piles), None)
        route = ("piles", pile) if pile else ("grid" if "grid" in self.test.names else "kind",)
        return [_Subject("", setup.document.key_place(*route), lambda _: {})]

    def _piles_named(self) -> list[str]:
        return re.findall(r"\bpiles(?:\.|\[['\"])([\w-]+)", self.test.source)

    def _names(self, subject: _Subject, lang: str) -> Names:
        names, shared = self.scope.in_language(lang)
        return {**shared, **subject.names(names)}

    def _passes(self, subject: _Subject, names: Names) -> bool:
        value = self.test.value(names)
        if self.check.that:
            return bool(value)
        return value == "" or self._first.setdefault(comparable(value), subject) is subject

    def _faults(
        self, unanswered: list[tuple[_Subject, Diagnostic]], *, is_everywhere: bool
    ) -> Iterator[Diagnostic]:
        """A check that no item can answer is wrong. If others can, the fault is the item's."""
        setup = self.scope.setup
        absent = [name for name in self._piles_named() if setup and name not in setup.piles]
        if unanswered and absent and unanswered[0][1].code == "unknown-field":
            yield from self.scope.missing_pile(absent[0]).diagnostics
        elif unanswered and is_everywhere:
            yield replace(unanswered[0][1], code="bad-check").at(self.place)
        else:
            for subject, found in unanswered:
                said = self._finding("check-failed", subject.place, say="", facts="")
                about = {"id": subject.label, "that": self.test.source, "cause": found.message}
                yield replace(said, message=messages.text("unanswered", **about))

    def _failure(self, subject: _Subject, names: Names) -> Diagnostic:
        if self.check.that:
            facts = list(facts_of(self.test.tree, partial(self.test.value, names)))
        else:
            value = self.test.value(names)
            first = self._first[comparable(value)]
            at = {"id": first.label, "file": first.place.file.name, "line": first.place.line}
            facts = [messages.text("taken", value=worded(value), **at)]
        say = self._say(subject)
        if subject.label:
            say = messages.text("of-item", id=subject.label, say=say)
        key = "check-failed" if facts else "check-failed.bare"
        return self._finding(key, subject.place, say=say, facts=facts)

    def _finding(self, key: str, place: Place, **values: object) -> Diagnostic:
        origin = {"that": self.test.source, "file": self.place.file.name, "line": self.place.line}
        return replace(
            messages.finding(key, place, **origin, **values), severity=self.check.severity
        )

    def _say(self, subject: _Subject) -> Text:
        if not self.check.say:
            return messages.text("untrue" if self.check.that else "repeated", that=self.test.source)

        def filled(lang: str, wording: str) -> str:
            def value(source: re.Match[str]) -> str:
                names = self._names(subject, lang or self.lang)
                return str(self.quoted[lang, source[1]].value(names))

            return _PLACEHOLDER.sub(value, wording).strip().removesuffix(".")

        return Text.of({lang: filled(lang, wording) for lang, wording in self.check.say.wordings})

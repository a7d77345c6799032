"""Checking a manifest, and the houses that come with it, against the rules."""

from collections.abc import Iterator

from pnp.core.diagnostics import Diagnostic, Findings, Place
from pnp.games.ladro import messages
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.house.find_house import game_houses, house_paths, read_game_house
from pnp.games.ladro.stock import PIECES, TRAP, Stock, Token, read_stock, token_of
from pnp.manifest.game import Game

CELL_SIZES = (8, 100)
"""In millimetres: from what fingers can pick up to what a table can hold."""

# The draft's own figures. They serve only to tell a variant from the author's game.
AUTHORS_VALUES = {
    "action_points": 10,
    "loot_total": 15,
    "loot_to_win": 10,
    "walk_cost": 1,
    "sneak_cost": 3,
    "sneak_noise": 1,
    "try_cost": 1,
    "try_noise": 1,
    "force_cost": 3,
    "force_noise": 3,
    "trap_noise": 5,
    "dash_cost": 1,
    "dash_cells": 3,
    "dash_noise": 5,
    "chase_cells": 4,
}
AUTHORS_COUNTS = {("thieves", "thief"): 1, ("sentinels", "sentinel"): 3, ("locks", "closed"): 4}
AUTHORS_LOOT: dict[Token, int] = {5: 1, 3: 3, 2: 2, 1: 4, TRAP: 1}
AUTHORS_COMPULSORY: dict[Token, int] = {5: 1, 3: 2, TRAP: 1}

_FACE_DOWN = ("loot", "locks", "doors")


def check_game(game: Game) -> list[Diagnostic]:
    """Everything that is wrong with a game's folder by these rules, or departs from them."""
    findings = Findings()
    findings.add(*_secrecy(game), *_shared(game), *_cell_size(game))
    with findings.collect():
        stock = read_stock(game)
        errors = [*_numbers(game, stock), *_pieces(game, stock)]
        findings.add(*errors, *_players(game, stock.numbers.player_count))
        if not errors:
            findings.add(*variants(game, stock), *_houses(game, stock))
    return list(findings)


def _secrecy(game: Game) -> Iterator[Diagnostic]:
    for name in _FACE_DOWN:
        if (component := game.components.get(name)) and not component.hidden:
            yield messages.finding("not-hidden", component.place, component=name)


def _players(game: Game, count: int) -> Iterator[Diagnostic]:
    if len(game.players) < count:
        yield messages.finding("too-few-pieces.players", game.place("players"), least=count)
        return
    listed = len(game.document.data["players"])
    own = game.document.data["values"].get("player_count")
    counts = [count, own, *(one.values.get("player_count") for one in game.variants.values())]
    seated = max(each for each in counts if isinstance(each, int))
    # Without the manifest's `player_count` everybody listed gets pieces, whatever the variant.
    seated = count if len(game.players) > count else seated
    if listed > seated:
        place = game.place("players", seated)
        yield messages.finding("idle-player", place, listed=listed, count=seated)


def _shared(game: Game) -> Iterator[Diagnostic]:
    for name, component in game.components.items():
        if name in PIECES and game.players and not component.players:
            yield messages.finding("too-few-pieces.shared", component.place, component=component.id)


def _cell_size(game: Game) -> Iterator[Diagnostic]:
    size, (least, most) = game.values.get("cell_size"), CELL_SIZES
    is_sound = isinstance(size, int | float) and least <= size <= most
    # Tokens that take their size from it have already failed, if it is no length at all.
    if not is_sound and game.components.keys() >= PIECES.keys():
        place = game.value_place("cell_size")
        yield messages.finding("absurd-value.cell", place, least=least, most=most)


def _numbers(game: Game, stock: Stock) -> Iterator[Diagnostic]:
    numbers = stock.numbers

    def place(*names: str) -> Place | None:
        return None if game.overridden.intersection(names) else game.value_place(names[0])

    if numbers.loot_to_win > numbers.loot_total:
        facts = {"to_win": numbers.loot_to_win, "total": numbers.loot_total}
        yield messages.finding("unwinnable", place("loot_to_win", "loot_total"), **facts)
    if numbers.force_cost < numbers.try_cost:
        facts = {"force": numbers.force_cost, "attempt": numbers.try_cost}
        yield messages.finding("absurd-value.force", place("force_cost", "try_cost"), **facts)
    costs = ("walk_cost", "sneak_cost", "try_cost", "force_cost", "dash_cost")
    needs = (*costs, "fight_tokens", "bail")
    if dear := [name for name in needs if getattr(numbers, name) > numbers.action_points]:
        yield messages.finding(
            "absurd-value.dear",
            place(*dear, "action_points"),
            keys=[f"`{name}`" for name in dear],
            points=numbers.action_points,
        )


def _pieces(game: Game, stock: Stock) -> Iterator[Diagnostic]:
    needs = {
        ("thieves", "thief"): 1,
        ("sentinels", "sentinel"): 1,
        ("action_points", "ap"): stock.numbers.action_points,
    }
    for (component, item), least in needs.items():
        if (count := game.components[component].counts[item]) < least:
            place = game.count_place(component, item)
            yield messages.finding("too-few-pieces", place, item=item, count=count, least=least)
    if not stock.loot_cells:
        shortest = stock.cells_for(stock.choices[0])
        locks = stock.closed_locks + stock.open_locks
        if locks < shortest.start:
            place = game.count_place("locks", "open")
            yield messages.finding("too-few-pieces.locks", place, count=locks, least=shortest.start)
        else:
            place = game.count_place("locks", "closed")
            facts = {"count": shortest.stop - 1, "least": stock.closed_locks}
            yield messages.finding("too-few-pieces.zeros", place, **facts)


def variants(game: Game, stock: Stock) -> Iterator[Diagnostic]:
    for name, authors in AUTHORS_VALUES.items():
        if (value := getattr(stock.numbers, name)) != authors:
            place = game.value_place(name)
            yield messages.finding("variant", place, name=name, value=value, authors=authors)
    for (component, item), authors in AUTHORS_COUNTS.items():
        if (count := game.components[component].counts[item]) != authors:
            place = game.count_place(component, item)
            yield messages.finding("variant.count", place, name=item, value=count, authors=authors)
    loot = game.components["loot"]
    items = {token_of(item): item for item in loot.items}
    for token in dict.fromkeys([*AUTHORS_LOOT, *items]):
        found = items.get(token)
        name = found.id if found else TRAP if token == TRAP else f"loot-{token}"
        # The draft doesn't count the zeros.
        if token != 0 and (count := stock.loot[token]) != (authors := AUTHORS_LOOT.get(token, 0)):
            place = found.count_place if found else loot.place
            yield messages.finding("variant.count", place, name=name, value=count, authors=authors)
        elif (count := stock.compulsory[token]) != (authors := AUTHORS_COMPULSORY.get(token, 0)):
            facts = {"name": name, "value": count, "authors": authors}
            yield messages.finding("variant.compulsory", found.place if found else None, **facts)


def _houses(game: Game, stock: Stock) -> Findings:
    findings = Findings()
    if not (houses := game_houses(game)):
        findings.add(messages.finding("houseless-game", Place(game.document.path)))
    for path in house_paths(game):
        if (used := houses[path.stem]) != path:
            findings.add(messages.finding("shadowed-house", Place(path), other=used.name))
            continue
        with findings.collect(Place(path)):
            findings.add(*check_house(stock, read_game_house(game, path)).findings)
    return findings

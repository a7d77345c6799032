"""From what was asked for to the batches of games that answer it, refusing what can't be played."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations, product

from pnp.core.diagnostics import Findings, InputError, suggestion
from pnp.core.language import Text
from pnp.manifest.game import Game
from pnp.manifest.loader import game_of
from pnp.playtest import messages
from pnp.playtest.protocol import Arena, Lineup, Matches, Simulates, Simulator, Terms, Varies
from pnp.playtest.runner import Setting
from pnp.ruleset import RuleSet

MOST_GAMES = 100_000
MOST_SEED = 10**12
UNCHANGED = "unchanged"
"""A sweep's first setting, where the game as it is has no value to call it by."""

Arenas = tuple[Arena, ...]


@dataclass(frozen=True)
class Request:
    games: int = 1000
    """In each batch."""
    seed: int = 1
    players: int | None = None
    bots: Sequence[str] = ()
    arenas: Sequence[str] = ()
    """Those to play in, each by its name or its file."""
    sweeps: Mapping[str, Sequence[str]] = field(default_factory=dict)
    file_kind: str | None = None
    """The kind of the first of `arenas`, where that file was named in place of a game."""


@dataclass(frozen=True)
class Plan:
    game: Game
    request: Request
    simulator: Simulator
    players: int
    lineups: tuple[Lineup, ...]
    arenas: Arenas
    """They share the games. Where several were chosen, these are the matches between them."""
    baseline: Arenas
    """The game's own arenas, where a custom one is to be set beside them."""
    rivals: Arenas
    """The arenas that are compared, each played alone on the same seeds."""
    sweeps: Mapping[str, Mapping[str, Setting | None]]
    """For each key and value. The first is the unchanged game, which needs no more games."""

    @property
    def pairs(self) -> list[tuple[Arena, Arena]]:
        """The two rivals in each of `arenas`, if those are matches."""
        return [] if self.arenas[0] in self.rivals else list(combinations(self.rivals, 2))


def make_plan(game: Game, rules: RuleSet | None, request: Request, findings: Findings) -> Plan:
    """Check the game and the request. Warnings go to `findings`; errors are raised together."""
    if rules is None or not isinstance(rules, Simulates):
        _refuse_file(request, ())
        raise messages.error("no-engine", title=game.title)
    findings.add(*rules.check_game(game))
    findings.raise_errors()
    simulator = rules.simulator(game)
    terms = simulator.terms
    _refuse_file(request, terms.arena_files)
    players = request.players or terms.player_counts[0]
    if players not in terms.player_counts:
        facts = {"title": game.title, "count": players, "allowed": list(terms.player_counts)}
        fitting = list(_variants_for(players, game, rules))
        key = "player-count.variant" if fitting else "player-count"
        findings.add(messages.finding(key, variants=fitting, **facts))
    if request.arenas and terms.arena_kind is None:
        findings.add(messages.finding("no-houses", title=game.title))
    with findings.collect():
        lineups = lineups_of(terms, request.bots)
    variants: dict[str, dict[str, Game]] = {key: {} for key in request.sweeps}
    for key, values in request.sweeps.items():
        for value in values:
            with findings.collect():
                variants[key][value] = _varied(game, rules, key, value)
    findings.raise_errors()
    arenas, rivals = _arenas(simulator, players, request.arenas)

    def setting(variant: Game) -> Setting | None:
        if (variant.values, variant.components) == (game.values, game.components):
            return None
        own = rules.simulator(variant)
        count = players if players in own.terms.player_counts else own.terms.player_counts[0]
        return Setting(_arenas(own, count, request.arenas)[0], lineups_of(own.terms, request.bots))

    sweeps = {}
    for key, games in variants.items():
        settings = {value: setting(variant) for value, variant in games.items()}
        as_it_is = (value for value, own in settings.items() if not own)
        sweeps[key] = {next(as_it_is, _value_now(game, key)): None, **settings}
    baseline = tuple(simulator.arenas(players, None)) if request.arenas and not rivals else ()
    return Plan(game, request, simulator, players, lineups, arenas, baseline, rivals, sweeps)


def _refuse_file(request: Request, playable: Sequence[str]) -> None:
    if request.file_kind and request.file_kind not in playable:
        raise messages.error("not-a-game", name=request.arenas[0], kind=request.file_kind)


def _arenas(simulator: Simulator, players: int, names: Sequence[str]) -> tuple[Arenas, Arenas]:
    """Those that share the games, and those that are compared with one another."""
    if not names:
        return tuple(simulator.arenas(players, None)), ()
    findings, chosen = Findings(), {}
    for name in names:
        with findings.collect():
            chosen[name] = simulator.arenas(players, name)
    findings.raise_errors()
    if len(chosen) == 1:
        [arenas] = chosen.values()
        return tuple(arenas), (arenas[0].usual, arenas[0]) if arenas[0].usual else ()
    rivals = _told_apart({name: arenas[0] for name, arenas in chosen.items()})
    if not isinstance(simulator, Matches) or len(simulator.terms.sides) != 2:
        return rivals[:1], rivals
    matches = (
        Arena(
            f"{one.id}-v-{other.id}",
            messages.text("against", first=one.name, second=other.name),
            simulator.match(one, other),
        )
        for one, other in combinations(rivals, 2)
    )
    return tuple(matches), rivals


def _told_apart(chosen: Mapping[str, Arena]) -> Arenas:
    """Two versions of one arena go by the names that they were asked for by."""
    ids, names = [one.id for one in chosen.values()], [one.name for one in chosen.values()]
    return tuple(
        replace(
            arena,
            id=arena.id if ids.count(arena.id) == 1 else typed,
            name=arena.name if names.count(arena.name) == 1 else Text.of(typed),
        )
        for typed, arena in chosen.items()
    )


def _value_now(game: Game, key: str) -> str:
    if key in game.values:
        return str(game.values[key])
    return game.variant.id if key == "variant" and game.variant else UNCHANGED


def _variants_for(players: int, game: Game, rules: Simulates) -> Iterator[str]:
    for id_ in game.variants:
        with suppress(InputError):
            variant = game_of(game.document, game.overrides, variant=id_)
            if players in rules.simulator(variant).terms.player_counts:
                yield id_


def require_two_sides(terms: Terms) -> None:
    if len(terms.sides) != 2:
        raise messages.error("not-two-sides", count=len(terms.sides))


def lineups_of(terms: Terms, bots: Sequence[str] = ()) -> tuple[Lineup, ...]:
    """Every style plays every side equally often, so that the sides can be compared."""
    known = [style.id for style in terms.styles]
    for name in bots:
        if name not in known:
            raise messages.error("unknown-bot", name=name, suggestion=suggestion(name, known))
    chosen, sides = list(dict.fromkeys(bots)), len(terms.sides)
    if len(chosen) >= sides:
        return tuple(permutations(chosen, sides))
    sensible = [style.id for style in terms.styles if style.sensible]
    return tuple(product(chosen or sensible, repeat=sides))


def _varied(game: Game, rules: RuleSet, key: str, value: str) -> Game:
    further = rules.variables(game) if isinstance(rules, Varies) else []
    if key in game.values:
        chosen = game.variant.id if game.variant else None
        variant = game_of(game.document, {**game.overrides, key: value}, variant=chosen)
    elif key == "variant":
        variant = game_of(game.document, game.overrides, variant=value)
    elif key in further and isinstance(rules, Varies):
        variant = rules.vary(game, key, value)
    else:
        hint = suggestion(key, [*game.values, *further, "variant"])
        raise messages.error("unknown-sweep", key=key, suggestion=hint)
    # That a variant is a variant needs no warning.
    errors = Findings()
    errors.add(*(found for found in rules.check_game(variant) if found.severity == "error"))
    errors.raise_errors()
    return variant

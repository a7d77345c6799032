"""A game's folder as a Game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from tinycss2.color4 import parse_color

from pnp.core.diagnostics import Findings, InputError, located
from pnp.core.files import slug
from pnp.core.language import Text
from pnp.manifest import measures, messages
from pnp.manifest.components import ComponentReader
from pnp.manifest.document import Document, read_document
from pnp.manifest.fields import LANGUAGE_CODE, FieldReader
from pnp.manifest.folder import Folder
from pnp.manifest.game import Check, Component, Game, Keyword, Player, RichStyle
from pnp.manifest.limits import MOST_CHECKS, MOST_PIECES
from pnp.manifest.schema import CheckEntry, FrontMatter, GameEntry, RichTextEntry
from pnp.manifest.validation import validate
from pnp.manifest.variants import read_variants, varied

MANIFEST_NAMES = ("game.yaml", "game.yml")


def manifest_in(folder: Path) -> Path | None:
    return next((folder / name for name in MANIFEST_NAMES if (folder / name).is_file()), None)


def read_game(
    folder: Path,
    overrides: Mapping[str, str] | None = None,
    findings: Findings | None = None,
    variant: str | None = None,
) -> Game:
    """The game in `folder`, or its `variant`, with `overrides` in place of some values.

    Given `findings`, faults go there and the sound components are still returned, so that one run
    can report everything. Without, any error is raised.
    """
    if not (manifest := manifest_in(folder)):
        raise messages.error("no-manifest", folder=folder)
    return game_of(read_document(Folder(folder).find(manifest.name)), overrides, findings, variant)


def game_of(
    document: Document,
    overrides: Mapping[str, str] | None = None,
    findings: Findings | None = None,
    variant: str | None = None,
) -> Game:
    """As `read_game`, from a manifest that is already read."""
    found = Findings() if findings is None else findings
    entry = _front_matter(document)
    reader = FieldReader(document, _languages(entry, document))
    folder = document.path if document.path.is_dir() else document.path.parent
    game = Game(
        name=slug(folder.resolve().name),
        folder=Folder(folder),
        document=document,
        title=reader.text(entry.title or folder.resolve().name, "title"),
        credits=reader.text(entry.credits, "credits"),
        languages=reader.languages,
        components={},
        rules=entry.rules,
        values=reader.fields(entry.values or {}, "values"),
        texts=reader.fields(entry.texts or {}, "texts"),
        labels={key: Text.of(wordings) for key, wordings in entry.labels.items()},
        players=_players(entry, reader),
        rich_text=_rich_style(entry.rich_text, reader) if entry.rich_text else RichStyle(),
        checks=tuple(_checks(entry.checks, "checks", reader)),
        setup_checks=tuple(_checks(entry.setup_checks, "setup_checks", reader)),
    )
    game = replace(game, variants=read_variants(game, entry.variants, reader))
    game = varied(game, variant, overrides or {})
    game = replace(game, players=_taking_part(game, entry.player_count))
    components: dict[str, Component] = {}
    for name in entry.components:
        with found.collect():
            if component := ComponentReader(game, name, reader, found).read():
                components[name] = component
    _refuse_too_many(components, found)
    found.add(*reader.gaps())
    if findings is None:
        found.raise_errors()
    return replace(game, components=components)


def _front_matter(document: Document) -> FrontMatter:
    try:
        return validate(document, FrontMatter)
    except InputError:
        validate(document, GameEntry)  # The same faults, and the components' too.
        raise


def _languages(entry: FrontMatter, document: Document) -> tuple[str, ...]:
    codes = entry.languages or (list(entry.title) if isinstance(entry.title, dict) else ["en"])
    for index, code in enumerate(codes):
        if not LANGUAGE_CODE.fullmatch(code):
            place = document.place("languages" if entry.languages else "title", index)
            raise messages.error("bad-language", place, code=code)
    return tuple(dict.fromkeys(codes))


def _players(entry: FrontMatter, reader: FieldReader) -> tuple[Player, ...]:
    ids = [player.id for player in entry.players]
    for index, id_ in enumerate(ids):
        if id_ in ids[:index]:
            first, again = (reader.document.place("players", i) for i in (ids.index(id_), index))
            raise messages.error("duplicate-id", again, id=id_, line=first.line)
    return tuple(
        Player(player.id, reader.fields(player.model_extra or {}, "players", i, owner=player.id))
        for i, player in enumerate(entry.players)
    )


def _rich_style(entry: RichTextEntry, reader: FieldReader) -> RichStyle:
    keywords = []
    for index, each in enumerate(entry.keywords):
        route = ("rich_text", "keywords", index)
        if each.colour is not None and not parse_color(each.colour):
            place = reader.document.place(*route, "colour")
            raise messages.error("bad-value.colour", place, text=each.colour)
        words = tuple(reader.text(word, *route, "words", n) for n, word in enumerate(each.words))
        keywords.append(
            Keyword(words, each.bold, each.italic, each.uppercase, each.colour, each.font)
        )
    plain = entry.model_dump(exclude={"keywords"})
    return RichStyle(is_declared=True, keywords=tuple(keywords), **plain)


def _checks(entries: list[CheckEntry], section: str, reader: FieldReader) -> Iterator[Check]:
    for index, entry in enumerate(entries):
        place = reader.document.place(section, index)
        if index == MOST_CHECKS:
            raise messages.error("over-limit.checks", place, limit=MOST_CHECKS)
        if bool(entry.that) == bool(entry.unique) or (entry.unique and not entry.each):
            raise messages.error("missing-key.check", place)
        say = reader.text(entry.say, section, index, "say") if entry.say else None
        each = tuple(entry.each)
        yield Check(
            (section, index), entry.that, entry.unique, each, entry.where, say, entry.severity
        )


def _taking_part(game: Game, count: str | None) -> tuple[Player, ...]:
    if count is None:
        return game.players
    with located(game.place("player_count")):
        wanted = measures.count(count, game.values)
        if not 1 <= wanted <= len(game.players):
            raise messages.error("bad-player-count", count=wanted, listed=len(game.players))
    return game.players[:wanted]


def _refuse_too_many(components: dict[str, Component], findings: Findings) -> None:
    if (total := sum(component.total for component in components.values())) > MOST_PIECES:
        items = (item for component in components.values() for item in component.items)
        place = max(items, key=lambda item: item.count).count_place
        refusal = messages.finding("over-limit.pieces", place, total=total, limit=MOST_PIECES)
        raise InputError(*findings, refusal)

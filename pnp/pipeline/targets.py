"""What a name on the command line stands for: a game, or a file and the game that judges it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pnp.bundle import bundled_games, starters
from pnp.core import diagnostics
from pnp.core.diagnostics import Findings, InputError, Place, nearest, suggestion
from pnp.core.files import PICTURE_NAME, TABLE_SUFFIXES, slug
from pnp.core.language import Text, user_language
from pnp.core.options import Options
from pnp.manifest.document import Document, read_document
from pnp.manifest.game import Component, Game
from pnp.manifest.loader import MANIFEST_NAMES, game_of, manifest_in, read_game
from pnp.manifest.setups import Setup, read_setup
from pnp.manifest.variants import varied
from pnp.manifest.vocabulary import HEADING, keyword_suggestion
from pnp.manifest.workbook import sheets_in
from pnp.pipeline import messages
from pnp.pipeline.loose_files import is_loose, loose_game, table_game
from pnp.ruleset import RuleSet, installed_rules, rules_of

Overrides = Mapping[str, str]


@dataclass(frozen=True)
class Target:
    game: Game
    rules: RuleSet | None
    document: Document | None = None
    """A file of one of the rule set's kinds; None where the target is the game itself."""
    setup: Setup | None = None
    """What the file lists, if it is a setup that needs no rule set."""

    def components(self, game: Game) -> list[Component]:
        """The pieces that it prints, from `game`: its own, with a build's changes."""
        if self.setup:
            return self.setup.components(game)
        return [] if self.document else list(game.components.values())

    @property
    def is_table(self) -> bool:
        return self.game.document.path.suffix.lower() in TABLE_SUFFIXES

    @property
    def is_loose(self) -> bool:
        """Whether it is pictures or a PDF, with no manifest."""
        return self.stands_alone and not self.is_table

    @property
    def stands_alone(self) -> bool:
        """Without a manifest, it has nothing to do with any rulebook in its folder."""
        return not self.game.document.lines


def default_targets() -> list[str]:
    """The game in the current folder, else the bundled ones, each named after its rule set."""
    return ["."] if manifest_in(Path()) else sorted(bundled_games().keys() & installed_rules())


def open_target(
    name: str | Path,
    game: str | Path | None = None,
    overrides: Overrides | None = None,
    *,
    variant: str | None = None,
    findings: Findings | None = None,
    sheet: str | None = None,
    lang: str | None = None,
    options: Options | None = None,
    pictures: Sequence[str] = (),
) -> Target:
    """A bundled game, a folder, a YAML file, a table, a PDF or pictures.

    `findings` is as for `read_game`. `options` say what can't be told of the last two.
    `pictures` are those to take from a folder, if not all.
    """
    path, lang = path_of(name), lang or user_language()
    is_table = path.is_file() and path.suffix.lower() in TABLE_SUFFIXES
    if is_table or pictures or is_loose(path):
        found = Findings() if findings is None else findings
        if is_table:
            opened = table_game(path, sheet, lang, found)
        else:
            opened = loose_game(path, options or Options(), lang, found, pictures)
        found.raise_errors()
        opened = varied(opened, variant, overrides or {})
    elif path.is_dir():
        opened = read_game(path, overrides, findings, variant)
    elif PICTURE_NAME.fullmatch(path.name):
        raise messages.error("unknown-target.picture", name=path.name)
    elif _is_manifest(document := read_document(path)):
        opened = game_of(document, overrides, findings, variant)
    else:
        return _judged(document, game, overrides, variant)
    return Target(opened, rules_of(opened))


def judging_game(
    rules_name: str,
    near: Path,
    game: str | Path | None = None,
    overrides: Overrides | None = None,
    variant: str | None = None,
) -> Game:
    """The game given, else one with these rules around `near` or here, else the bundled one."""
    if game is not None:
        given = open_target(game, overrides=overrides, variant=variant).game
        if given.rules != rules_name:
            raise messages.error("wrong-game", given.place("rules"), name=game, rules=rules_name)
        return given
    near, bundled = near.resolve(), bundled_games()
    for folder in (near, *near.parents, Path.cwd(), *bundled.values()):
        manifest = manifest_in(folder)
        if manifest and (document := read_document(manifest)).data.get("rules") == rules_name:
            return game_of(document, overrides, variant=variant)
    hint = suggestion(rules_name, bundled)
    raise diagnostics.messages.error("unknown-rules", name=rules_name, suggestion=hint)


def origin(game: Game) -> Text:
    """Which game this is, for saying what a file was judged by."""
    folder = game.folder.root.resolve()
    key = "bundled-game" if folder in bundled_games().values() else "game-in-folder"
    named = messages.text(key, name=game.name, folder=folder)
    return messages.text("in-variant", game=named, id=game.variant.id) if game.variant else named


def folders_of(names: Iterable[str | Path]) -> list[Path]:
    """The files and folders that these targets are made from."""
    paths = []
    for name in names:
        with suppress(InputError):
            paths.append(path := path_of(name))
            if path.name in MANIFEST_NAMES:
                paths.append(path.parent)
            elif path.suffix.lower() in TABLE_SUFFIXES:
                paths += _pictures_of(path)
            elif not is_loose(path):
                paths.append(open_target(name).game.folder.root)
    return paths


def _pictures_of(table: Path) -> list[Path]:
    """The files that a table's rows name, even those that aren't there yet."""
    paths = set()
    for sheet in sheets_in(table) or [""]:
        with suppress(InputError):
            game = table_game(table, sheet, user_language(), Findings())
            for name in game.item_files:
                with suppress(InputError):
                    paths.update(game.folder.places(name))
    return sorted(paths)


def path_of(name: str | Path) -> Path:
    """The file or folder that a target's name stands for."""
    path, bundled = Path(name), bundled_games()
    # output/night-bugs has a bundled game's name, and is no game.
    if str(name) in bundled and not manifest_in(path):
        return bundled[str(name)]
    if str(name) in starters() and not any(path.glob("*")):
        return starters()[str(name)]
    bundled |= starters()
    try:
        if path.exists():
            return path
        neighbours = [str(other) for other in path.parent.glob("*")]
    except (OSError, ValueError):
        neighbours = []
    near = nearest(str(name), [*bundled, *neighbours])
    hint = suggestion(near or "", [near] if near else bundled)
    raise messages.error("unknown-target", name=name, suggestion=hint)


def _is_manifest(document: Document) -> bool:
    if "game" in document.data and "kind" not in document.data:
        raise _lacks(document, "kind")
    return document.kind == "game"


def _lacks(document: Document, key: str) -> InputError:
    place = Place(document.path, 1, 1)
    return messages.error("unknown-kind.missing", place, key=document.spelt(key))


def _home_of_setup(document: Document, name: str, given: str | Path | None) -> str | Path | None:
    """The game of a setup that no rule set reads: the one given, or named, or around it."""
    if document.kind != "setup":
        return None
    has_piles = any(key in document.data for key in ("piles", *HEADING.others("piles")))
    rule_sets = installed_rules()
    if name in rule_sets and "setup" in rule_sets[name]().kinds and not has_piles:
        return None
    if given is not None:
        return given
    near = document.path.resolve().parent
    folders = [near, *near.parents, Path.cwd()]
    if name:
        folders += [near / slug(name), Path(slug(name)), *bundled_games().values()]
    for folder in folders:
        if manifest := manifest_in(folder):
            data = read_document(manifest).data
            titles = title.values() if isinstance(title := data.get("title"), dict) else [title]
            called = (slug(str(each)) for each in (folder.name, data.get("rules"), *titles) if each)
            if slug(name) in called if name else has_piles or not data.get("rules"):
                return folder
    if name and name not in rule_sets and has_piles:
        raise diagnostics.messages.error("unknown-rules.game", document.place("game"), name=name)
    return None


def _judged(
    document: Document, game: str | Path | None, overrides: Overrides | None, variant: str | None
) -> Target:
    rules_name = str(document.data.get("game") or "").strip().lower()
    home = _home_of_setup(document, rules_name, game)
    if not (rules_name or home):
        raise _lacks(document, "game")
    spots = {"unknown-rules": document.place("game")}
    if own := str(document.data.get("variant") or "").strip().lower():
        spots["unknown-variant"] = spot = document.place("variant")
        if variant is not None and variant.strip().lower() != own:
            raise messages.error("wrong-variant", spot, own=own, asked=variant)
    try:
        if home:
            judge = open_target(home, overrides=overrides, variant=own or variant).game
        else:
            judge = judging_game(rules_name, document.path.parent, game, overrides, own or variant)
    except InputError as error:
        raise InputError(*(f.at(spots.get(f.code)) for f in error.diagnostics)) from None
    if home:
        return Target(judge, None, document, read_setup(judge, document))
    rules = rules_of(judge)
    if not rules or document.kind not in rules.kinds:
        kinds = rules.kinds if rules else ()
        hint = keyword_suggestion(document.kind, kinds, [HEADING], document.spelt)
        place, kind = document.place("kind"), document.spelt(document.kind)
        raise messages.error("unknown-kind", place, kind=kind, suggestion=hint)
    return Target(judge, rules, document)

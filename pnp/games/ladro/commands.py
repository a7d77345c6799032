"""`pnp house`: design, start and draw houses for Ladro contro Ladro."""

import random
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path

import click

from pnp import pipeline
from pnp.cli import options
from pnp.cli.check_flags import check_flags
from pnp.cli.terminal import Report, reporting
from pnp.core.diagnostics import Catalogue, Place, located
from pnp.core.files import Staging, refuse_existing, slug, write_new, write_whole
from pnp.core.language import Text
from pnp.core.results import File
from pnp.core.units import MM_PER
from pnp.faces.face import Drawing
from pnp.faces.painter import Painter
from pnp.games.ladro import LADRO, generator, vocabulary
from pnp.games.ladro.board import first_house
from pnp.games.ladro.board.annotated import Coverage, annotated_plan, coverage_of
from pnp.games.ladro.board.drawing import board_size
from pnp.games.ladro.board.layout import sheets_for
from pnp.games.ladro.generator.generate import design_house
from pnp.games.ladro.generator.tuning import BANDS, Tuner
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.house.faults import cell_names
from pnp.games.ladro.house.find_house import find_house
from pnp.games.ladro.house.house import House
from pnp.games.ladro.house.mends import with_mends
from pnp.games.ladro.play.best_setup import find_best_setup
from pnp.games.ladro.play.simulator import LadroSimulator
from pnp.games.ladro.setup.dealer import setup_text
from pnp.games.ladro.stock import read_stock
from pnp.manifest.game import Game
from pnp.manifest.variants import variant_line
from pnp.manifest.vocabulary import HEADING, speller
from pnp.pipeline.targets import judging_game, origin
from pnp.playtest.plan import MOST_SEED
from pnp.render.images import png_of, to_image
from pnp.render.svg import standalone

messages = Catalogue(__file__, "commands.toml")

FORMATS = ("svg", "png")
_DPI = 150
_MOST_PIXELS = 5000
"""Along the longer side."""

_SEEDS = 1_000_000
"""A seed that nobody chose is short enough to read out."""

_NEW_FILE = click.Path(dir_okay=False, path_type=Path)
_lang = options.own_lang("The language of the file and of the messages.  [default: yours]")

_Command = Callable[..., None]
_GameFor = Callable[[Path], Game]
"""Gives the game that judges the houses in a folder."""


def _seed(meaning: str, default: int | None = None) -> Callable[[_Command], _Command]:
    seeds = click.IntRange(0, MOST_SEED)
    return click.option(
        "--seed", metavar="N", type=seeds, default=default, show_default=True, help=meaning
    )


def _judged(body: _Command) -> _Command:
    """Adds the options that choose a game and a report, and hands the command those two first."""

    @_lang
    @options.game
    @options.variant
    @options.overrides
    @options.as_json
    @wraps(body)
    def run(
        lang: str | None,
        game: str | None,
        variant: str | None,
        overrides: dict[str, str],
        as_json: bool,
        **own: object,
    ) -> None:
        with reporting(lang, as_json) as report:
            body(
                report, lambda folder: judging_game(LADRO, folder, game, overrides, variant), **own
            )

    return run


@click.group()
def command() -> None:
    """Design, start or draw a house for Ladro contro Ladro."""


@command.command()
@click.argument("file", type=_NEW_FILE)
@_seed("The same seed gives the same house.  [default: one at random]")
@click.option(
    "--sheets",
    metavar="1|2",
    type=click.IntRange(1, 2),
    default=2,
    show_default=True,
    help="How many sheets it is printed on.",
)
@click.option(
    "--difficulty",
    type=click.Choice(list(BANDS), case_sensitive=False),
    help="Let bots find a house that is this hard for thieves.",
)
@click.option(
    "--pair",
    metavar="FILE",
    type=_NEW_FILE,
    help="Write a second house too, matched with the first for a fair game.",
)
@options.workers
@_judged
def generate(
    report: Report,
    game_for: _GameFor,
    file: Path,
    seed: int | None,
    sheets: int,
    difficulty: str | None,
    pair: Path | None,
    workers: int | None,
) -> None:
    """Design a new house that has neither errors nor warnings."""
    paths = [_with_suffix(path) for path in (file, pair) if path]
    if len({path.resolve() for path in paths}) < len(paths):
        raise click.BadParameter("name another file than the first", param_hint="--pair")
    for path in paths:
        refuse_existing(path)
    game = game_for(file.parent)
    seed = random.randrange(_SEEDS) if seed is None else seed
    if difficulty := difficulty or ("medium" if pair else None):
        tuner = Tuner(game, difficulty, workers, report.progress)
        tuned = (tuner.pair if pair else tuner.house)(seed, sheets)
        designs, notes = tuned.designs, tuned.notes()
        report.findings.add(*tuned.warnings())
        report.extra |= tuned.as_json()
    else:
        designs, notes = [design_house(game, seed, sheets)], []
    report.extra["seed"] = seed
    for note in notes or [generator.messages.text("unrated", seed=seed)]:
        report.say(note)
    flags = {"seed": seed, "sheets": sheets, "difficulty": difficulty, "pair": pair and "OTHER"}
    heading = _heading("generate FILE", flags, game, notes, report.lang)
    with Staging() as staging:
        for path, design in zip(paths, designs, strict=True):
            staging.write(path, heading + design.text(report.lang))
            note = _printed_size(game, design.house, report.lang)
            report.files.append(File(path, "house", game.name, report.lang, note=note))


@command.command("best-setup")
@click.argument("house")
@click.argument("file", type=_NEW_FILE)
@_seed("The same seed gives the same setup.", default=1)
@options.workers
@_judged
def best_setup(
    report: Report, game_for: _GameFor, house: str, file: Path, seed: int, workers: int | None
) -> None:
    """Let bots search for the owner's best setup of HOUSE, and write it to FILE.

    HOUSE is a house file, or the name of one of the game's houses.
    """
    refuse_existing(path := _with_suffix(file))
    game = game_for(Path(house).parent)
    document, simulator = find_house(game, house), LadroSimulator(game)
    playable = check_house(simulator.stock, document).playable()
    best = find_best_setup(simulator, playable, seed, workers, report.progress)
    for note in best.notes():
        report.say(note)
    report.extra |= best.as_json()
    heading = _heading("best-setup HOUSE FILE", {"seed": seed}, game, best.notes(), report.lang)
    spelt = speller(report.lang, (HEADING, vocabulary))
    setup = setup_text(best.setup, document.path, spelt)
    write_new(path, heading + variant_line(game, spelt) + setup)
    report.files.append(File(path, "setup", game.name, report.lang))


def _heading(
    command: str, flags: Mapping[str, object], game: Game, notes: Sequence[Text], lang: str
) -> str:
    """Comments that say how to make a file again, and what the bots made of it."""
    flags = {**flags, "variant": game.variant and game.variant.id}
    given = (f"--{flag} {value}" for flag, value in flags.items() if value is not None)
    typed = " ".join(["pnp house", command, *given, check_flags(game)])
    lines = (
        " ".join(note[lang].split()) for note in (messages.text("made-by", command=typed), *notes)
    )
    return "".join(f"# {part}\n" for line in lines for part in textwrap.wrap(line, 98))


def _with_suffix(file: Path) -> Path:
    return file if file.suffix else file.with_name(f"{file.name}.yaml")


@command.command()
@click.argument("file", type=_NEW_FILE)
@_lang
@options.as_json
def new(file: Path, lang: str | None, as_json: bool) -> None:
    """Write a small house to start from, with comments that explain the format."""
    with reporting(lang, as_json) as report:
        path = _with_suffix(file)
        write_new(path, first_house(report.lang))
        report.files.append(File(path, "house", LADRO, report.lang, note=messages.text("started")))


@command.command()
@click.argument("file")
@click.option(
    "--out",
    metavar="FILE|DIR",
    type=click.Path(path_type=Path),
    help="The picture to write, or a folder for it.  [default: output]",
)
@click.option(
    "--format",
    "kind",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="[default: the suffix of --out, else svg]",
)
@click.option("--senses", is_flag=True, help="Show what the patrols see and hear.")
@options.ink
@_judged
def show(
    report: Report,
    game_for: _GameFor,
    file: str,
    out: Path | None,
    kind: str | None,
    senses: bool,
    ink: str,
) -> None:
    """Draw a house as SVG or PNG, with the cells of any findings marked.

    FILE is a house file, or the name of one of the game's houses.
    """
    out = out or Path("output")
    kind = _format(out, kind)
    game = game_for(Path(file).parent)
    document, stock = find_house(game, file), read_stock(game)
    found = check_house(stock, document)
    report.say(pipeline.messages.text("judged-by", file=file, game=origin(game)))
    report.findings.add(*with_mends(stock, document, found))
    if not found.house.cells:
        return
    coverage = coverage_of(found.house, stock.numbers) if senses else None
    if coverage:
        _report_coverage(report, coverage)
    drawing = annotated_plan(game, found, report.lang, ink, coverage).drawing()
    words = [game.stem, "house", slug(document.path.stem), report.lang]
    words += ["low"] * (ink == "low") + ["senses"] * senses
    path = out / game.name / f"{'-'.join(words)}.{kind}" if _is_folder(out) else out
    with located(Place(document.path)):
        picture = _picture(game, drawing, report.lang, ink, kind)
    write_whole(path, picture)
    note = _printed_size(game, found.house, report.lang)
    report.files.append(File(path, kind, game.name, report.lang, 1, note))


def _printed_size(game: Game, house: House, lang: str) -> Text:
    size = board_size(game, house, lang)
    (width, height), (a4, letter) = map(round, size), sheets_for(size)
    return messages.text(
        "drawn", title=house.name, width=width, height=height, a4=a4, letter=letter
    )


def _is_folder(out: Path) -> bool:
    return not out.suffix or out.is_dir()


def _format(out: Path, asked: str | None) -> str:
    if _is_folder(out):
        return asked or FORMATS[0]
    suffix = out.suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        message = "name an .svg or a .png file, or a folder (`pnp build` makes the PDF)"
        raise click.BadParameter(message, param_hint="--out")
    if asked not in (None, suffix):
        raise click.UsageError(f"--format is {asked}, but --out names a .{suffix} file")
    return suffix


def _report_coverage(report: Report, coverage: Coverage) -> None:
    unseen = sorted(coverage.unseen)
    report.extra["never_seen"] = [str(cell) for cell in unseen]
    report.extra["least_noise_heard"] = {str(cell): noise for cell, noise in coverage.heard.items()}
    key = "never-seen" if unseen else "never-seen.none"
    report.say(messages.text(key, cells=cell_names(unseen)))


def _picture(game: Game, drawing: Drawing, lang: str, ink: str, kind: str) -> bytes | str:
    face = Painter(game, lang, ink).draw(drawing)
    if kind == "svg":
        return standalone(face)
    dpi = min(_DPI, _MOST_PIXELS * MM_PER["in"] / max(drawing.size))
    return png_of(to_image(face, dpi), dpi)

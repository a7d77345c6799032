"""The keys of `game.yaml`. Their descriptions go into the JSON Schema that editors read."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from pnp.core.options import Backs
from pnp.manifest.validation import Entry, Word, Wordings, lowered


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _named_file(value: object) -> object:
    return {"file": value} if isinstance(value, str) else value


def _named_files(value: object) -> object:
    return value if isinstance(value, dict) else {"files": value}


def _joined(value: object) -> object:
    return ",".join(map(str, value)) if isinstance(value, list) else value


Words = Annotated[list[Word], BeforeValidator(_listed, json_schema_input_type=Word | list[Word])]
"""A list, or its one member alone."""


VariantName = Annotated[Word | None, Field(description="The variant that the file follows.")]


class OpenEntry(Entry):
    """An entry whose other keys are the designer's own fields."""

    model_config = ConfigDict(extra="allow")


class ItemEntry(OpenEntry):
    id: Word = Field(description="The item's name in --only, in rulebooks and in file names")
    count: Word = Field("1", description="How many are printed; may refer to values")
    front: Word | None = Field(None, description="Its own template or image for the front")
    back: Word | None = Field(None, description="Its own template or image for the back")


class PlayerEntry(OpenEntry):
    id: Word


class TableEntry(Entry):
    file: Word = Field(description="A CSV, TSV, XLSX or ODS file with one row an item")
    sheet: Word | None = Field(None, description="Which sheet of a workbook")
    count: Word = Field("", description="The column that says how many are printed, or 1")
    id: Word = Field("", description="The column that names each item")
    columns: list[Word] | None = Field(None, description="Names for a table with no header")
    header: int | None = Field(None, ge=1, description="The row that holds the headings")
    separator: Literal[",", ";", "|", "tab"] | None = Field(None, description="For a CSV file")
    encoding: Word | None = Field(None, description="For a CSV file, such as windows-1251")
    where: dict[str, Words] | Words = Field(
        {}, description="Keep the rows with these values, or that pass `cost >= 3`"
    )
    url: Word | None = Field(None, description="The published table that `pnp fetch` saves as file")


class ImagesEntry(Entry):
    files: Words = Field(min_length=1, description="Folders, or files such as spells/*.png")
    back: Word | None = Field(None, description="The back of all that have none of their own")
    backs: Words = Field([], description="Backs, paired with the fronts by name or else in order")


class PdfEntry(Entry):
    file: Word = Field(description="A PDF whose pages hold the pieces")
    pages: Annotated[
        Word | None, BeforeValidator(_joined, json_schema_input_type=Word | list[Word])
    ] = Field(None, description="Such as 2-7, or 1,3,9-")
    grid: Word | None = Field(None, description="Columns and rows, such as 3 x 3")
    origin: Word | None = Field(None, description="The grid's top left corner, such as 10 x 15 mm")
    gutter: Word | None = Field(None, description="The space between its pieces, across and down")
    backs: Annotated[Backs | None, BeforeValidator(lowered)] = Field(
        None, description="Where the backs are"
    )


class ComponentEntry(Entry):
    misplaced: ClassVar = {"kind": "folded", "holds": "folded", "sheet": "table", "where": "table"}

    name: Wordings | None = Field(None, description="What sheets and rulebooks call it")
    shape: Annotated[
        Literal["rect", "square", "circle", "hex", "flat-hex", "triangle"], BeforeValidator(lowered)
    ] = "rect"
    outline: Word | None = Field(None, description="Any other shape: an SVG path, or its file")
    size: Word = Field(description="Such as 40 mm, 63 x 88 mm, 2.5 x 3.5 in, or poker")
    corner: Word = Field("0", description="The radius of rounded corners")
    bleed: Word = Field("2 mm", description="How far the picture runs on past the cut")
    has_bleed: Word | None = Field(
        None, description="The bleed that front and back already include"
    )
    safe_zone: Word | None = Field(None, description="How far text must keep from the cut: 2 mm")
    front: Word | None = Field(None, description="An SVG template, or a finished picture")
    back: Word | None = Field(None, description="Likewise; leave it out for one-sided pieces")
    hidden: bool = Field(False, description="Played face down: all backs must be identical")
    cut_line: bool = Field(False, description="Draw an outline round rectangles too")
    shared_cuts: bool = Field(False, description="Lay hexes so that one cut serves two rows")
    per_player: bool = Field(False, description="Print one set for each of the players")
    count: Word | None = Field(None, description="How many, where there are no items or table")
    items: list[ItemEntry] | None = Field(None, min_length=1)
    combine: dict[str, Any] | None = Field(
        None, min_length=1, description="Lists of values: one item for every combination"
    )
    table: (
        Annotated[TableEntry, BeforeValidator(_named_file, json_schema_input_type=str | TableEntry)]
        | None
    ) = None
    images: (
        Annotated[
            ImagesEntry,
            BeforeValidator(_named_files, json_schema_input_type=str | list[str] | ImagesEntry),
        ]
        | None
    ) = Field(None, description="Finished pictures, one for each item")
    pdf: (
        Annotated[PdfEntry, BeforeValidator(_named_file, json_schema_input_type=str | PdfEntry)]
        | None
    ) = Field(None, description="A PDF to cut the items out of")


class VariantEntry(Entry):
    name: Wordings | None = Field(None, description="What pages and rulebooks call it")
    about: Wordings = Field("", description="A sentence on it, for rulebooks and the studio")
    values: dict[str, Any] = Field({}, description="The game's values that it changes")
    texts: dict[str, Any] = Field({}, description="The game's texts that it changes")


class KeywordEntry(Entry):
    words: Annotated[
        list[Wordings], BeforeValidator(_listed, json_schema_input_type=Wordings | list[Wordings])
    ] = Field(description="As they are typed, capitals and all")
    bold: bool = True
    italic: bool = False
    uppercase: bool = False
    colour: Word | None = None
    font: Word | None = None


class RichTextEntry(Entry):
    paragraph_spacing: float = Field(0.4, ge=0, le=10, description="As a share of the font's size")
    bullet: Word = Field("•", min_length=1, description="For lines that begin with a dash")
    icon_size: float = Field(1, gt=0, le=10, description="As a share of the font's size")
    icon_folder: Word = "art"
    icons: dict[str, Word] = Field({}, description="Words that print as an icon: {gold: coin}")
    keywords: list[KeywordEntry] = Field([], description="Words that have a style of their own")


class CheckEntry(Entry):
    that: Word = Field("", description="A Jinja expression that must be true")
    unique: Word = Field("", description="With `each`: an expression that no two items may share")
    each: Words = Field([], description="The component or pile whose every `item` is checked")
    where: Word = Field("", description="The check applies only where this expression is true")
    say: Wordings | None = Field(None, description="What a failure says. It may hold {{ … }}")
    severity: Annotated[Literal["error", "warning"], BeforeValidator(lowered)] = "error"


class SetupEntry(Entry):
    """A deck list or a scenario, for any game."""

    format: Literal[1]
    kind: Literal["setup"]
    game: Word | None = Field(None, description="By default, the game whose folder holds the file")
    variant: VariantName = None
    values: dict[str, Any] = Field({}, description="Its own numbers, which checks read as `setup`")
    piles: dict[str, Any] = Field({}, description="For each pile, its pieces, or their counts")
    grid: str | list[Any] = Field([], description="Rows of pieces, with a dot for an empty cell")


class GameEntry(Entry):
    format: Literal[1]
    kind: Annotated[Literal["game"], BeforeValidator(lowered)] = "game"
    title: Wordings | None = Field(None, description="One text, or one for each language")
    credits: Wordings = ""
    languages: Words | None = Field(None, min_length=1, description="Codes such as en and it")
    rules: Word | None = Field(None, description="The name of an installed rule set")
    values: dict[str, Any] | None = Field(None, description="Numbers that everything shares")
    texts: dict[str, Any] | None = Field(None, description="Words that templates share")
    labels: dict[str, Wordings] = Field({}, description="Wordings for pnp's own printed words")
    players: list[PlayerEntry] = Field([], description="Who gets a set of per_player pieces")
    player_count: Word | None = Field(
        None, description="How many of the players take part, from the first; may refer to values"
    )
    variants: dict[str, VariantEntry] = Field({}, description="Other ways to play, for --variant")
    components: dict[str, ComponentEntry] = Field(min_length=1)
    rich_text: RichTextEntry | None = Field(None, description="How `rich` sets card text")
    checks: list[CheckEntry] = Field([], description="What must be true of the game")
    setup_checks: list[CheckEntry] = Field([], description="What must be true of each setup")
    folded: dict[str, Any] = Field({}, description="Boxes, standees, dice and screens")


class FrontMatter(GameEntry):
    """The manifest with its components left unread, so that a faulty one spares the others."""

    components: dict[str, Any] = Field(min_length=1)

"""What a rulebook says, as blocks of text and pictures, with nothing yet drawn or measured."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from pnp.core.diagnostics import Place

Align: TypeAlias = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Words:
    """A stretch of text in one style."""

    text: str
    place: Place
    is_bold: bool = False
    is_italic: bool = False
    is_code: bool = False
    link: str = ""
    """A heading's `#anchor`, or an address on the web."""


@dataclass(frozen=True, eq=False)
class Picture:
    """One showing of a piece, a file or a diagram."""

    source: Literal["piece", "file", "diagram"]
    name: str
    place: Place
    options: Mapping[str, object] = field(default_factory=dict)
    caption: Content = ()
    width: float | None = None
    share: float | None = None
    """The width as a part of the room."""
    is_beside: bool = False
    fills_cell: bool = False
    """It has a table's cell to itself, and so is more than an icon."""


@dataclass(frozen=True)
class Sign:
    """The mark of a rule that the edition added."""


@dataclass(frozen=True)
class LineBreak:
    pass


Inline: TypeAlias = Words | Picture | Sign | LineBreak
Content: TypeAlias = tuple[Inline, ...]


@dataclass(frozen=True)
class Heading:
    level: int
    content: Content
    anchor: str
    place: Place


@dataclass(frozen=True)
class Paragraph:
    content: Content
    beside: Picture | None = None


@dataclass(frozen=True)
class Figures:
    """A row of pictures, with perhaps an arrow or another sign between them."""

    row: tuple[Picture | Words, ...]
    caption: Content = ()

    @property
    def pictures(self) -> list[Picture]:
        return [member for member in self.row if isinstance(member, Picture)]


@dataclass(frozen=True)
class Listing:
    code: Words


@dataclass(frozen=True)
class Steps:
    """A list. Without a first number, it has bullets."""

    first: int | None
    items: tuple[Blocks, ...]


@dataclass(frozen=True)
class TableBlock:
    header: tuple[Content, ...]
    rows: tuple[tuple[Content, ...], ...]
    aligns: tuple[Align, ...]


@dataclass(frozen=True)
class Callout:
    kind: str
    """Empty for a plain panel."""
    label: Content
    title: Content
    blocks: Blocks


@dataclass(frozen=True)
class Entry:
    """One kind of piece in the list of contents."""

    pictures: tuple[Picture, ...]
    caption: Content


@dataclass(frozen=True)
class Contents:
    groups: tuple[tuple[Content, tuple[Entry, ...]], ...]
    """Each component's title and entries."""


@dataclass(frozen=True)
class Sections:
    pass


@dataclass(frozen=True)
class Wide:
    blocks: Blocks


@dataclass(frozen=True)
class Divider:
    pass


@dataclass(frozen=True)
class NewPage:
    fits: bool = False
    """What precedes it gets a size of type of its own, to take as few pages as it can."""


Block: TypeAlias = (
    Heading
    | Paragraph
    | Figures
    | Listing
    | Steps
    | TableBlock
    | Callout
    | Contents
    | Sections
    | Wide
    | Divider
    | NewPage
)
Blocks: TypeAlias = tuple[Block, ...]


@dataclass(frozen=True)
class Reading:
    """A number taken from the manifest, and the anchor of the section that prints it."""

    name: str
    place: Place
    section: str | None
    """None where the number only steers the template, as in `{% if %}`."""


@dataclass(frozen=True)
class Manuscript:
    path: Path
    cover: Blocks
    body: Blocks
    aid: Blocks
    readings: tuple[Reading, ...]

    @property
    def blocks(self) -> Blocks:
        return (*self.cover, *self.body, *self.aid)

    @property
    def headings(self) -> list[Heading]:
        return [block for block in every_block(self.blocks) if isinstance(block, Heading)]

    @property
    def chapters(self) -> list[Heading]:
        """The headings of the highest level that the book uses."""
        headings = self.headings
        highest = min((heading.level for heading in headings), default=1)
        return [heading for heading in headings if heading.level == highest]


def blocks_in(block: Block) -> Blocks:
    if isinstance(block, Steps):
        return tuple(inner for item in block.items for inner in item)
    return block.blocks if isinstance(block, Callout | Wide) else ()


def every_block(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from every_block(blocks_in(block))


def inlines_in(block: Block) -> Iterator[Inline]:
    """A block's own text and pictures, with their captions, but not those of the blocks in it."""
    for content in _contents(block):
        for inline in content:
            yield inline
            if isinstance(inline, Picture):
                yield from inline.caption


def words_in(blocks: Iterable[Block]) -> list[Words]:
    """All their text, that of the blocks in them too."""
    inlines = (inline for block in every_block(blocks) for inline in inlines_in(block))
    return [inline for inline in inlines if isinstance(inline, Words)]


def _contents(block: Block) -> list[Content]:
    match block:
        case Paragraph(content, Picture() as beside):
            return [(beside,), content]
        case Heading(content=content) | Paragraph(content=content):
            return [content]
        case Figures(row, caption):
            return [row, caption]
        case Listing(code):
            return [(code,)]
        case TableBlock(header, rows):
            return [*header, *(cell for row in rows for cell in row)]
        case Callout(_, label, title):
            return [label, title]
        case Contents(groups):
            entries = [entry for _, group in groups for entry in group]
            return [*(title for title, _ in groups), *(e.pictures + e.caption for e in entries)]
    return []


def plain(content: Content) -> str:
    """The words alone, as for a bookmark."""
    return " ".join("".join(part.text for part in content if isinstance(part, Words)).split())

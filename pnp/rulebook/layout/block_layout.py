"""Setting a book's blocks as one long run of strips, not yet cut into pages."""

from collections.abc import Iterator
from dataclasses import replace

from pnp.core.units import Box
from pnp.rulebook.layout.figures import beside, figure_strips
from pnp.rulebook.layout.lists import contents_strips, sections_strips
from pnp.rulebook.layout.page_elements import (
    Bookmark,
    Group,
    Marks,
    Paint,
    Rectangle,
    Shown,
    rule,
)
from pnp.rulebook.layout.setter import BookSetter, TextFormat
from pnp.rulebook.layout.strips import (
    BETWEEN_LINES,
    BETWEEN_ROWS,
    FROM_ITS_TEXT,
    INSIDE_PANEL,
    NEVER,
    UNDER_HEADING,
    WITHIN_CHAPTER,
    Panel,
    Strip,
    indented,
    joined,
    spaced,
)
from pnp.rulebook.layout.tables import table_strips
from pnp.rulebook.page_grid import INDENT, PADDING
from pnp.rulebook.source.manuscript import (
    Block,
    Blocks,
    Callout,
    Contents,
    Divider,
    Figures,
    Heading,
    Listing,
    NewPage,
    Paragraph,
    Picture,
    Sections,
    Sign,
    Steps,
    TableBlock,
    Wide,
    Words,
    plain,
)
from pnp.rulebook.theme import WHITE, tint
from pnp.text.lines import natural_width

BODY = TextFormat()

_BEFORE_HEADING = {1: 1.7, 2: 1.2, 3: 0.85}
_AFTER_HEADING = {1: 0.95, 2: 0.45, 3: 0.1}
_LINES_AFTER_HEADING = 3.5
_SET_OFF = Figures | TableBlock | Callout | Contents | Sections | Listing | Wide


def page_strips(setter: BookSetter, blocks: Blocks) -> list[Strip]:
    """The strips of a page's own blocks. On a page of one column, all of them are wide."""
    strips: list[Strip] = []
    above, opens_page, grid = None, False, setter.book.grid
    for block in blocks:
        if isinstance(block, NewPage):
            opens_page = True
            continue
        is_chapter = isinstance(block, Heading) and block.level == 1
        is_wide = grid.columns == 1 or is_chapter or isinstance(block, Wide | Contents)
        own = _placed(setter, block, above, grid.frame.width if is_wide else grid.column, BODY)
        if own and is_wide and isinstance(above, Heading) and not strips[-1].is_wide:
            heading, last = _heading(setter, above, grid.frame.width), strips[-1]
            strips[-1] = replace(last, height=heading.height, marks=heading.marks, is_wide=True)
        if own and opens_page:
            own[0], opens_page = replace(own[0], opens_page=True, penalty=-WITHIN_CHAPTER), False
        strips += [replace(strip, is_wide=True) for strip in own] if is_wide else own
        above = block if own else above
    return list(_tied_to_headings(strips, _LINES_AFTER_HEADING * BODY.leading * setter.em))


def _tied_to_headings(strips: list[Strip], depth: float) -> Iterator[Strip]:
    """A heading with only a line or two under it still looks stranded."""
    owed = 0.0
    for strip in strips:
        is_close = owed > 0 and not strip.anchor and not strip.opens_page
        yield replace(strip, penalty=strip.penalty + UNDER_HEADING) if is_close else strip
        owed = depth if strip.anchor else owed - strip.height - strip.gap


def column(
    setter: BookSetter, blocks: Blocks, width: float, look: TextFormat = BODY
) -> list[Strip]:
    """The strips of blocks that all have one width."""
    return [
        strip
        for above, block in zip((None, *blocks), blocks, strict=False)
        for strip in _placed(setter, block, above, width, look)
    ]


def _placed(
    setter: BookSetter, block: Block, above: Block | None, width: float, look: TextFormat
) -> list[Strip]:
    """A block's strips, with the gap and the tie that it has to the block above."""
    inner = block.blocks[0] if isinstance(block, Wide) else block
    gap, penalty = 0.55, 0.0
    if isinstance(above, Heading):
        gap, penalty = _AFTER_HEADING[above.level], NEVER
        gap += 0.25 * (above.level > 1 and isinstance(block, _SET_OFF | Heading))
    elif isinstance(block, Heading):
        gap, penalty = _BEFORE_HEADING[block.level], -WITHIN_CHAPTER * (block.level == 1)
    elif isinstance(block, _SET_OFF) or isinstance(above, _SET_OFF):
        gap = 0.85
    is_announced = isinstance(above, Paragraph) and plain(above.content).endswith(":")
    if is_announced or (isinstance(inner, Figures) and isinstance(above, Paragraph | Steps)):
        penalty = FROM_ITS_TEXT
    return spaced(_strips(setter, inner, width, look), gap * setter.em, penalty)


def _strips(setter: BookSetter, block: Block, width: float, look: TextFormat) -> list[Strip]:
    match block:
        case Paragraph(content, Picture() as picture):
            return beside(setter, picture, content, width, look)
        case Paragraph(content):
            return setter.text(content, width, look)
        case Heading():
            return [_heading(setter, block, width)]
        case Figures():
            return figure_strips(setter, block, width)
        case Steps():
            return _steps(setter, block, width, replace(look, align="left", is_display=False))
        case TableBlock():
            return table_strips(setter, block, width)
        case Callout():
            return _callout(setter, block, width, look)
        case Listing(code):
            return _listing(setter, code, width)
        case Contents():
            return contents_strips(setter, block, width)
        case Sections():
            return sections_strips(setter, width)
        case Divider():
            return [Strip(setter.em, (rule(0, setter.em / 2, width, setter.hairline),))]
    return []


def _heading(setter: BookSetter, heading: Heading, width: float) -> Strip:
    main = setter.colours.main
    if heading.level == 1:
        strip = _banner(setter, heading, width)
    elif heading.level == 2:
        look = TextFormat(1.32, "heading", main, leading=1.15, is_display=True)
        line = Strip(0.5, (rule(0, 0.25, width, setter.colours.accent, 0.5),), 0.12 * setter.em)
        strip = joined([*setter.text(heading.content, width, look), line])
    else:
        look = TextFormat(1.03, colour=main, is_bold=True, leading=1.28)
        strip = joined(setter.text(heading.content, width, look))
    bookmark = Bookmark(heading.anchor, plain(heading.content), heading.level)
    return replace(strip, marks=(bookmark, *strip.marks), anchor=heading.anchor)


def _banner(setter: BookSetter, heading: Heading, width: float) -> Strip:
    em, colours, ornament = setter.em, setter.colours, setter.book.ornament
    look = TextFormat(
        1.65, "heading", setter.reversed_ink(colours.accent), leading=1.12, is_display=True
    )
    reserved = 2.2 * em * min(ornament.aspect, 4) if ornament else 0
    text = joined(setter.text(heading.content, width - 2 * em - reserved, look))
    height = text.height + 0.85 * em
    paint = Paint(None, colours.main, 0.4) if setter.book.is_low_ink else Paint(colours.main)
    marks: Marks = (
        Rectangle(Box(0, 0, width, height), paint, 2),
        Group(em, 0.425 * em, text.marks),
    )
    if ornament:
        tall = reserved / ornament.aspect
        box = Box(width - reserved - 0.6 * em, (height - tall) / 2, reserved, tall)
        marks += (Shown(ornament, box),)
    return Strip(height, marks)


def _steps(setter: BookSetter, steps: Steps, width: float, look: TextFormat) -> list[Strip]:
    is_numbered = steps.first is not None
    indent = min((1.85 if is_numbered else 1.15) * setter.em, INDENT)
    strips: list[Strip] = []
    for number, item in enumerate(steps.items, steps.first or 0):
        lines = column(setter, item, width - indent, look) or [Strip(setter.em * look.leading)]
        first, *rest = indented(lines, indent)
        has_text = item and isinstance(item[0], Paragraph) and not item[0].beside
        middle = first.height / 2 if has_text else setter.em * look.leading / 2
        marker = _number(setter, number, middle) if is_numbered else _bullet(setter, middle)
        gap = (0.4 if is_numbered else 0.25) * setter.em
        first = replace(first, marks=marker + first.marks, gap=gap, penalty=BETWEEN_LINES / 2)
        # A line or two of a short step would be lost in the next column.
        tied = (replace(line, penalty=max(line.penalty, BETWEEN_ROWS)) for line in rest)
        strips += [first, *tied]
    return strips


def _number(setter: BookSetter, number: int, y: float) -> Marks:
    radius, text = 0.66 * setter.em, str(number)
    widest = 1.75 * radius / setter.lettered(text, "heading", 1, None).width
    return setter.disc(text, radius, y, radius, min(setter.size(TextFormat(0.88)), widest))


def _bullet(setter: BookSetter, y: float) -> Marks:
    radius = 0.17 * setter.em
    dot = Box(0.2 * setter.em, y - radius * 0.6, 2 * radius, 2 * radius)
    return (Rectangle(dot, Paint(setter.colours.main), radius),)


def _callout(setter: BookSetter, callout: Callout, width: float, look: TextFormat) -> list[Strip]:
    colours, inner = setter.colours, width - 2 * PADDING
    is_stern = callout.kind in ("warning", "ruling")
    colour = colours.ruling if is_stern else colours.main
    fills = {"tip": tint(colours.accent, 0.25), "note": WHITE, "warning": tint(colour, 0.07)}
    paint = setter.solid(fills.get(callout.kind, colours.panel))
    if callout.kind in ("note", "warning"):
        paint = replace(paint, stroke=colour, line=0.3)
    body = column(setter, callout.blocks, inner, replace(look, scale=look.scale * 0.96))
    if callout.kind:
        title = _callout_title(setter, callout, inner, colour)
        is_text = callout.blocks and isinstance(callout.blocks[0], Paragraph)
        body = [title, *spaced(body, (0.3 if is_text else 0.6) * setter.em, NEVER)]
    return _on_panel(setter, body, width, paint)


def _callout_title(setter: BookSetter, callout: Callout, width: float, colour: str) -> Strip:
    em = setter.em
    ink = colour if setter.book.is_low_ink else WHITE
    look = TextFormat(0.85, "heading", ink, align="center", leading=1.5)
    wide = min(natural_width(setter.words(callout.label, look, width)) + em, width * 0.6)
    tag = joined(setter.text(callout.label, wide, look))
    content = callout.title
    if callout.kind == "ruling" and isinstance(label := callout.label[0], Words):
        content = (*content, replace(label, text=" "), Sign())
    x = wide + 0.5 * em
    look = TextFormat(colour=colour, is_bold=True, leading=1.275)
    title = joined(setter.text(content, width - x, look))
    pill = Rectangle(Box(0, 0, wide, tag.height), setter.solid(colour), 0.35 * em)
    return Strip(max(tag.height, title.height), (pill, *tag.marks, Group(x, 0, title.marks)))


def _on_panel(setter: BookSetter, body: list[Strip], width: float, paint: Paint) -> list[Strip]:
    panel = Panel(paint, width, 2)
    padding = Strip(0.75 * setter.em, panel=panel)
    inside = [
        replace(strip, panel=panel, penalty=max(strip.penalty, INSIDE_PANEL))
        for strip in indented(body, PADDING)
    ]
    return [padding, *spaced(inside, 0, NEVER), replace(padding, penalty=NEVER)]


def _listing(setter: BookSetter, code: Words, width: float) -> list[Strip]:
    rows, room = code.text.split("\n"), width - 2 * PADDING
    longest = max(setter.lettered(row, "code", 1, None).width for row in rows) or 1
    size = min(setter.size(TextFormat(0.85)), room / longest)
    lettered = (setter.lettered(row, "code", size, setter.colours.text) for row in rows)
    lines = [Strip(size * 1.3, (replace(row, y=size, width=room),)) for row in lettered]
    return _on_panel(setter, lines, width, setter.solid(setter.colours.panel))

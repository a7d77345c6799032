"""A rulebook's file, read into a Manuscript."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import cast

from markdown_it.tree import SyntaxTreeNode as Node

from pnp.core.diagnostics import Diagnostic, Findings, Place, suggestion
from pnp.core.files import slug
from pnp.manifest.game import Game
from pnp.rulebook import label, messages
from pnp.rulebook.source.contents import contents_of
from pnp.rulebook.source.dialect import markdown
from pnp.rulebook.source.inlines import InlineReader, marked
from pnp.rulebook.source.manuscript import (
    Align,
    Block,
    Blocks,
    Callout,
    Content,
    Divider,
    Figures,
    Heading,
    Listing,
    Manuscript,
    NewPage,
    Paragraph,
    Picture,
    Reading,
    Sections,
    Steps,
    TableBlock,
    Wide,
    Words,
    plain,
    words_in,
)
from pnp.rulebook.source.punctuation import tidied
from pnp.rulebook.source.template import CALL, BookTemplate, Call, Line, as_typed
from pnp.rulebook.source.template_names import equip, worded

CALLOUTS = ("example", "tip", "note", "warning", "ruling")

_CALLOUT = re.compile(r"\s*\[!(\w+)\]\s*")
_BETWEEN_FIGURES = re.compile(r"[→←↔⇒+=×/]")
_BLOCK_CALLS = ("contents", "sections", "wide", "new_page", "player_aid")
_MOST_DEPTH = 4


@lru_cache(maxsize=4)  # It is compared with its translations, then printed.
def manuscript_of(
    game: Game, lang: str, path: Path
) -> tuple[Manuscript | None, tuple[Diagnostic, ...]]:
    """As much of the book as could be read, and its faults."""
    findings, manuscript = Findings(), None
    with findings.collect():
        manuscript = _Parser(game, lang, path, findings).manuscript()
    return manuscript, tuple(findings)


class _Parser:
    def __init__(self, game: Game, lang: str, path: Path, findings: Findings) -> None:
        self.game, self.lang, self.path, self.findings = game, lang, path, findings
        self.template = BookTemplate(game.folder, lambda value: worded(value, game, lang))
        self.lines: list[Line] = []
        self.reader = InlineReader(self.lines, self.template.calls, findings)
        for line in self.template.lines(path, equip(self.template, game, lang), findings):
            self.lines += self._set_apart(line)
        self.anchors: set[str] = set()
        self.section_lines: dict[int, str] = {}

    def _set_apart(self, line: Line) -> list[Line]:
        """A call on a line of its own is a block, with or without blank lines round it."""
        call = self.reader.call_in(line.text)
        blank = Line("", line.place, ())
        return [blank, line, blank] if call and call.name in _BLOCK_CALLS else [line]

    def manuscript(self) -> Manuscript:
        tokens = markdown(self.lang).parse("\n".join(line.text for line in self.lines))
        nodes = Node(tokens).children
        main = list(takewhile(lambda node: not self._calls(node, "player_aid"), nodes))
        blocks = self._blocks(main, 0)
        cover = tuple(takewhile(lambda block: not isinstance(block, Heading), blocks))
        aid = self._blocks(nodes[len(main) + 1 :], 0)
        manuscript = Manuscript(self.path, cover, blocks[len(cover) :], aid, (*self._readings(),))
        self._check_links(manuscript.blocks)
        return manuscript

    def _call(self, node: Node) -> Call | None:
        return self.reader.call_in(node.children[0].content) if node.type == "paragraph" else None

    def _calls(self, node: Node, name: str) -> bool:
        return (call := self._call(node)) is not None and call.name == name

    def _place(self, node: Node) -> Place:
        return self.lines[_line(node)].place

    def _content(self, node: Node) -> Content:
        inline = node.children[0].token
        return self.reader.content(inline.children if inline else None, _line(node))

    def _blocks(self, nodes: Sequence[Node], depth: int) -> Blocks:
        blocks: list[Block] = []
        is_wide = False
        for node in nodes:
            if self._calls(node, "wide") and not depth:
                is_wide = True
                continue
            with self.findings.collect(self._place(node)):
                block = self._block(node, depth)
                blocks.append(Wide((block,)) if is_wide and node.type != "heading" else block)
            is_wide = False
        return tuple(blocks)

    def _block(self, node: Node, depth: int) -> Block:
        if depth > _MOST_DEPTH:
            raise messages.error("over-limit.depth", limit=_MOST_DEPTH)
        match node.type:
            case "heading":
                return self._heading(node)
            case "bullet_list" | "ordered_list":
                first = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return Steps(
                    first, tuple(self._blocks(n.children, depth + 1) for n in node.children)
                )
            case "blockquote":
                return self._callout(node, depth)
            case "table":
                return self._table(node)
            case "fence" | "code_block":
                code = tidied(as_typed(CALL.sub("", node.content))).expandtabs(4).rstrip("\n")
                return Listing(Words(code, self._place(node), is_code=True))
            case "hr":
                return Divider()
        if (call := self._call(node)) and call.name in _BLOCK_CALLS:
            return self._called(call, self._place(node), depth)
        return _paragraph(self._content(node))

    def _called(self, call: Call, place: Place, depth: int) -> Block:
        if call.name == "contents":
            return contents_of(call, self.game, self.lang, place)
        if call.name == "sections":
            return Sections()
        if call.name == "new_page" and not depth:
            return NewPage(bool(call.options.get("fit")))
        key = "misplaced-call.inside" if depth else "misplaced-call.again"
        raise messages.error(key, name=call.name)

    def _heading(self, node: Node) -> Heading:
        content, level = self._content(node), min(int(node.tag[1]), 3)
        anchor = stem = slug(plain(content))
        number = 1
        while anchor in self.anchors:
            anchor = f"{stem}-{(number := number + 1)}"
        self.anchors.add(anchor)
        if level < 3:
            self.section_lines[_line(node)] = anchor
        return Heading(level, content, anchor, self._place(node))

    def _callout(self, node: Node, depth: int) -> Callout:
        first = node.children[0] if node.children else node
        inline = first.children[0].token if first.type == "paragraph" else None
        tokens = inline.children if inline else None
        if not tokens or not (found := _CALLOUT.match(tokens[0].content)):
            return Callout("", (), (), self._blocks(node.children, depth + 1))
        kind, place = found[1].lower(), marked(self._place(node), found[1])
        if kind not in CALLOUTS:
            hint = suggestion(found[1], [known.upper() for known in CALLOUTS])
            self.findings.add(
                messages.finding("unknown-callout", place, kind=found[1], suggestion=hint)
            )
            kind = "note"
        tokens[0].content = tokens[0].content[found.end() :]
        heading = list(takewhile(lambda token: token.tag != "br", tokens))
        title = self.reader.content(heading, _line(node))
        rest = self.reader.content(tokens[len(heading) + 1 :], _line(node) + 1)
        opening = (_paragraph(rest),) if rest else ()
        name = (Words(label(self.game, kind, self.lang), place),)
        return Callout(kind, name, title, opening + self._blocks(node.children[1:], depth + 1))

    def _table(self, node: Node) -> TableBlock:
        rows = [row for part in node.children for row in part.children]
        header, *body = [tuple(_cell(self._content(cell)) for cell in row.children) for row in rows]
        styles = [str(cell.attrs.get("style", ":left")) for cell in rows[0].children]
        aligns = tuple(cast(Align, style.partition(":")[2]) for style in styles)
        for row in rows[1:]:  # Markdown would drop the cells past the last heading.
            text = self.lines[_line(row)].text.lstrip("> ").strip().strip("|")
            if (cells := len(re.split(r"(?<!\\)\|", text))) > len(aligns):
                place = self._place(row)
                self.findings.add(
                    messages.finding("long-row", place, cells=cells, most=len(aligns))
                )
        return TableBlock(header if any(header) else (), tuple(body), aligns)

    def _readings(self) -> Iterator[Reading]:
        section = ""
        for number, line in enumerate(self.lines):
            section = self.section_lines.get(number, section)
            yield from (Reading(name, line.place, section) for name in line.readings)
        yield from (Reading(name, Place(self.path), None) for name in self.template.steering)

    def _check_links(self, blocks: Blocks) -> None:
        for words in words_in(blocks):
            if words.link.startswith("#") and slug(words.link) not in self.anchors:
                hint = suggestion(words.link, sorted(f"#{anchor}" for anchor in self.anchors))
                place = marked(words.place, words.link)
                self.findings.add(
                    messages.finding("bad-link.heading", place, link=words.link, suggestion=hint)
                )


def _line(node: Node) -> int:
    while not node.map and node.parent:
        node = node.parent
    return node.map[0] if node.map else 0


def _cell(content: Content) -> Content:
    if plain(content):
        return content
    return tuple(replace(p, fills_cell=True) if isinstance(p, Picture) else p for p in content)


def _paragraph(content: Content) -> Paragraph | Figures:
    """Pictures with no prose round them are figures."""
    if content and isinstance(content[0], Picture) and content[0].is_beside:
        return Paragraph(content[1:], content[0])
    row: list[Picture | Words] = []
    for index, inline in enumerate(content):
        if isinstance(inline, Picture):
            row.append(inline)
        elif not isinstance(inline, Words):
            return Paragraph(content)
        elif row and _BETWEEN_FIGURES.fullmatch(inline.text.strip()):
            row.append(replace(inline, text=inline.text.strip()))
        elif inline.text.strip():
            caption = content[index:]
            words = [part for part in caption if isinstance(part, Words) and part.text.strip()]
            is_caption = row and all(part.is_italic for part in words)
            return Figures(tuple(row), caption) if is_caption else Paragraph(content)
    return Figures(tuple(row)) if row else Paragraph(content)

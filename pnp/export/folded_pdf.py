"""The one-sided PDF of a game's folded pieces."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.core.diagnostics import located
from pnp.core.language import Text
from pnp.core.results import Progress
from pnp.export.captions import Captions
from pnp.export.edition import Edition, Output
from pnp.export.prints import blank_of, layout_of
from pnp.export.sheet_pdf import Print, Subject, sheets_pdf
from pnp.faces.face import Face
from pnp.faces.painter import Painter
from pnp.folding import guides, messages
from pnp.sheets.imposition import Layout, impose
from pnp.sheets.page import Blank
from pnp.sheets.splitting import split

_KEY_WIDTHS = (48, 90, 43, 150, 21)


def folded_output(edition: Edition, progress: Progress) -> Output:
    options, folded = edition.options, edition.folded
    painter = Painter(edition.game, edition.lang, options.ink)
    # The heading says how to fold too, so it goes up the side only to save a sheet.
    usual = layout_of(options)
    frames = tuple(sorted(usual.frames, key=lambda frame: frame.has_bands_on_sides))
    layout = Layout(usual.paper, "single", frames=frames, is_cut_straight=False)
    nets = [Subject(one.name, one.face) for one in folded] * options.copies
    kinds = list(dict.fromkeys(one.design.kind for one in folded))
    with located(edition.game.place("labels")):
        keys = [painter.draw(guides.key(kinds, painter, width)) for width in _KEY_WIDTHS]
    label = guides.word(painter, "how-to-fold")
    # The key goes in where it costs no sheet.
    choices = [[Subject(label, key)] for key in keys if layout.holds(_upright(key))]
    job = min(
        (_print(edition.title, nets, key, layout) for key in (*choices, [])),
        key=lambda job: (job.sheets, -len(job.subjects), job.pages[0].frame.has_bands_on_sides),
    )
    names = list(dict.fromkeys(one.design.name for one in folded))
    wording = "sheets.joined" if job.method == "join" else "sheets"
    note = messages.text(wording, names=names, sheets=job.sheets)
    part = options.part("folded")
    file = f"{edition.file_name(f'folded-{part}', options.paper, options.copies_word)}.pdf"
    content = sheets_pdf(job, _captions(painter), progress, scale=options.scale)
    return Output(file, "folded", content, len(job.pages), note)


def _captions(painter: Painter) -> Captions:
    """A board's sheets say to cut along dashed lines, which here would ruin the folds."""
    headings = {"one-sided": "cut-and-fold", "join": "join-and-fold"}
    labels = {usual: Text.of(guides.word(painter, own)) for usual, own in headings.items()}
    game = replace(painter.game, labels={**painter.game.labels, **labels})
    return Captions(game, painter.lang)


def _upright(key: Face) -> Blank:
    return Blank(key.outline, key.bleed, is_upright=True)


def _print(title: str, nets: Sequence[Subject], keys: Sequence[Subject], layout: Layout) -> Print:
    small = [net for net in nets if layout.holds(blank_of(net))]
    large = [net for net in nets if not layout.holds(blank_of(net))]
    pages = impose([*map(blank_of, small), *(_upright(key.front) for key in keys)], layout)
    small += keys
    for index, subject in enumerate(large, len(small)):
        parts = split(blank_of(subject), layout, index, len(pages) + 1)
        # A net is cut along its own line, so marks in line with its box would only mislead.
        pages += [replace(page, margin_marks=()) for page in parts]
    return Print(title, [*small, *large], pages, layout)

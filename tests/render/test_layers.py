"""Faces are cut into layers to share what they can, and no pixel shows it."""

import io
import random

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageFilter

import pnp
from pnp.core.pdf_pixels import page_image
from pnp.render.pdf_faces import PdfFaces, new_canvas
from tests import printed
from tests.games_on_disk import card_game, face_of, inked, picture, svg

TWO = "[{id: Ågjy}, {id: Ôpq}]"
# It spills over its own view box on every side.
BLOT = svg(
    "".join(f'<circle cx="{n * 5}" cy="{n * 6}" r="50" fill="#{n:x}8f"/>' for n in range(15))
)


def build(folder, **options):
    result = pnp.build(folder, out=folder.parent / "out", **options)
    assert result.ok
    return result.files[0].path


def keep_faces_whole(monkeypatch):
    monkeypatch.setattr("pnp.render.layers._cut", lambda _, indexes, __: [indexes])


def art():
    Image.new("RGB", (400, 400), "tomato").save(file := io.BytesIO(), "PNG")
    return {"art.svg": BLOT, "art.png": file.getvalue()}


def test_shared_layers_are_stored_once_and_change_no_pixel(tmp_path, monkeypatch):
    dots = "".join(f'<circle cx="{n}" cy="{n}" r="9" fill-opacity=".1"/>' for n in range(50))
    art = svg(
        f'<linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient>{dots}'
    )
    content = (
        '<g transform="rotate(3)" fill="#08f"><rect width="40" height="40" fill="{{ item.c }}"/>'
        '<image href="art.svg" width="60" height="80"/><text x="9" y="30">{{ item.id }}</text></g>'
    )
    game = card_game(tmp_path, content, "[{id: a, c: red}, {id: b, c: tan}]", {"art.svg": art})
    [[first, second]] = printed.stamps(path := build(game, paper="200x200"))
    assert len(first.layers) == 3
    assert set(first.layers) & set(second.layers) == {first.layers[1]}
    layered = printed.pixels(path)
    keep_faces_whole(monkeypatch)
    path = build(game, paper="200x200")
    assert len(printed.stamps(path)[0][0].layers) == 2
    assert ImageChops.difference(layered, printed.pixels(path)).getbbox() is None


@pytest.mark.parametrize(
    "tangle",
    ['<rect width="9" height="9" style="mix-blend-mode:multiply"/>', '<use href="#dot" x="9"/>'],
)
def test_a_face_whose_parts_depend_on_each_other_stays_whole(tmp_path, tangle):
    face = face_of(card_game(tmp_path, f'<circle id="dot" r="5"/>{tangle}'))
    assert sum(part.is_drawn for part in face.parts) == 1


def test_cards_that_differ_only_in_their_words_share_all_their_art_and_one_font(tmp_path):
    content = (
        '<rect width="60" height="80" fill="tan"/><text x="9" y="10" font-size="5">Title {{ item.id }}</text>'
        '<image href="art.svg" y="20" width="40" height="40"/><text x="9" y="70" font-size="4">Rules</text>'
    )
    path = build(card_game(tmp_path, content, TWO, art()))
    with pikepdf.open(path) as pdf:
        assert [len(pdf.pages[0].Resources[kind]) for kind in ("/XObject", "/Font")] == [2, 1]
    assert "Title Ågjy Rules Title Ôpq Rules" in printed.texts(path)[0]


def test_a_copied_group_keeps_its_text(tmp_path):
    content = '<g id="a"><circle cx="9" cy="9" r="2"/><text x="9" y="20" font-size="5">H</text></g><use href="#a" y="40"/>'
    assert inked(picture(card_game(tmp_path, content)))[3] == pytest.approx(60, abs=0.1)


def scattered(chance):
    def element():
        x, y, size = chance.uniform(0, 20), chance.uniform(-5, 75), chance.uniform(3, 14)
        if chance.random() < 0.4:
            aspect = chance.choice(["none", "xMidYMid slice", "xMinYMax"])
            picture = chance.choice(["art.svg", "art.png"])
            return f'<image href="{picture}" x="{x}" y="{y}" width="40" height="{size}" preserveAspectRatio="{aspect}"/>'
        font = chance.choice(["Fira Sans", "PT Serif", "Alfa Slab One"])
        way = chance.choice(["", 'inline-size="50"', 'text-decoration="underline overline"'])
        rest = chance.choice(
            ["", ' <tspan dy="9">gÅ</tspan>', '<tspan baseline-shift="-1em">j</tspan>']
        )
        return f'<text x="{x}" y="{y}" font-size="{size}" font-family="{font}" {way}>{{{{ item.id }}}} {rest}</text>'

    turn = chance.choice(["", "rotate(20)", "scale(1 -1) translate(0 -80)", "scale(.5)"])
    return f'<g transform="{turn}">{"".join(element() for _ in range(6))}</g>{element()}'


@pytest.mark.parametrize("seed", range(3))
def test_layers_change_no_pixel_wherever_texts_and_pictures_stand(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    files = art() | {f"{n}.svg": svg(scattered(chance)) for n in range(12)}
    items = ", ".join(
        f"{{id: {word}{n}, front: {n}.svg}}" for n in range(12) for word in ("Åg", "Ôy")
    )
    game = card_game(tmp_path, "", f"[{items}]", files)

    def pictures():
        path = build(game, paper="400x360")
        assert len(printed.stamps(path)) == 1
        return [printed.pixels(path, 0, per_mm).tobytes() for per_mm in (1, 5)]

    # The engine rounds a picture's place in its own way. The next test compares the two.
    monkeypatch.setattr("pnp.render.batches.plain_pictures", lambda *_: None)
    layered = pictures()
    keep_faces_whole(monkeypatch)
    assert pictures() == layered


def test_text_and_pictures_that_are_drawn_apart_lie_where_the_engine_puts_them(
    tmp_path, monkeypatch
):
    chance = random.Random(5)
    for number in range(8):
        game = card_game(tmp_path / str(number), scattered(chance), "[{id: Ågy}]", art())
        apart = picture(game)
        with monkeypatch.context() as patch:
            patch.setattr("pnp.render.batches.layers_of", lambda face, _: [face.markup()])
            change = ImageChops.difference(apart, picture(game))
        assert change.filter(ImageFilter.MinFilter(3)).convert("L").getextrema()[1] < 40


def test_a_face_is_drawn_the_same_whatever_pen_the_page_holds(tmp_path):
    lines = '<path d="M10 10 30 70 50 10" fill="none" stroke="#000" stroke-miterlimit="10"/>'
    face = face_of(card_game(tmp_path, lines))

    def drawn(pen):
        file, faces = io.BytesIO(), PdfFaces()
        canvas = new_canvas(file)
        canvas.addLiteral(f"5 0 0 5 200 250 cm {pen}")
        faces.draw(canvas, face)
        canvas.save()
        return page_image(faces.finish(file.getvalue(), title="", lang=""), 0, 72).tobytes()

    assert drawn("0.2 w 1 J 1 j 1 M [3] 0 d 1 0 0 RG") == drawn("")

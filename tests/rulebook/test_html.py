"""A rulebook as a web page."""

import io
import json

from PIL import Image

from tests.rulebook.books import MANIFEST, PROSE, built, game_with

RED = (255, 255), (0, 0), (0, 0)
BOOK = f"""\
A tagline

# Box
{{{{ contents() }}}}

# Play
{{{{ texts.motto }}}} for {{{{ values.rounds }}}} rounds. {{{{ ruling }}}} See [the box](#box).

3. {PROSE} ![](piece:cards/ship)

> [!EXAMPLE] Three cards
> ![One](piece:cards/ship) → ![Two](piece:cards/gull "150 mm")

| a | b | c | d | e | f |
|-|-|-|-|-|-|
| ![](piece:cards/gull) | lighthouse | merchandise | neighbouring | immediately | afterwards |

```
{"#" * 120}
```
"""


def test_the_page_fits_a_phone_and_needs_no_other_file(tmp_path, chromium):
    motto = "<b>R&D</b> *a* {{ b }}"
    game = game_with(tmp_path, manifest=MANIFEST.replace("Ahoy", json.dumps(motto)), en=BOOK)
    (path,) = built(game, format="html", overrides={"rounds": 17})
    assert path.name == "harbour-rulebook-en.html"
    page, requests = chromium.new_page(viewport={"width": 320, "height": 640}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert f"{motto} for 17 rounds." in page.inner_text("main")
    assert "3 × Ship" in page.inner_text(".contents").replace("\xa0", " ")
    card = Image.open(io.BytesIO(page.get_by_role("img", name="Two").screenshot())).convert("RGB")
    assert card.width > 50
    assert card.crop((2, 2, card.width - 2, card.height - 2)).getextrema() == RED
    fonts = page.evaluate("document.fonts.ready.then(all => [...all].map(font => font.status))")
    assert "loaded" in fonts
    assert "error" not in fonts
    targets = page.evaluate("[...document.links].map(a => !!document.querySelector(a.hash))")
    assert targets == [True] * 4


def test_a_booklet_is_not_a_web_page(pnp):
    result = pnp("rulebook", "night-bugs", "--booklet", "--format", "html")
    assert result.exit_code == 2
    assert "--booklet" in result.output

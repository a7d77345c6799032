"""What the rulebooks get from the rules: diagrams, and facts that the manifest only implies.

![](diagram:houses)
![](diagram:choices?most=8)
![](diagram:house?house=villino)
![](diagram:prepared?record=quiet-turn)
![](diagram:sight?house=villino&sentinel=C6-E&others=G6-E&thieves=C8,H6&crop=A4-I9)
![](diagram:noise?house=villino&at=D2&action=force&sentinels=G2-E,G3-E)
![](diagram:play?record=chase&first=2&last=4)

The houses and records that they name are files in the game's `examples` folder.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pnp.diagnostics import Catalogue, suggestion

if TYPE_CHECKING:
    from pnp.manifest.game import Game
    from pnp.ruleset import Drawing

messages = Catalogue(__file__)


def figure(game: Game, name: str, options: Mapping[str, object], lang: str, ink: str) -> Drawing:
    """The diagram called `name`, as large as fits the `width` and `height` among its options."""
    from pnp.games.ladro.figures import gallery, perception, scenes
    from pnp.games.ladro.figures.request import Request

    diagrams = {
        "houses": (gallery.houses, ()),
        "choices": (gallery.choices, ("most",)),
        "house": (scenes.bare_house, ("house",)),
        "prepared": (scenes.prepared_house, ("record",)),
        "play": (scenes.play, ("record", "first", "last", "crop")),
        "sight": (perception.sight, ("house", "sentinel", "others", "thieves", "crop")),
        "noise": (perception.noise, ("house", "at", "action", "thief", "sentinels", "crop")),
    }
    if name not in diagrams:
        raise messages.error("bad-diagram.name", name=name, suggestion=suggestion(name, diagrams))
    draw, known = diagrams[name]
    for option in options:
        if option not in (*known, "width", "height"):
            raise messages.error("bad-diagram", option=option, suggestion=suggestion(option, known))
    return draw(Request(game, options, lang, ink))

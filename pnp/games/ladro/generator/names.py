"""Naming a house and its rooms, from `names.toml`."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from random import Random

from pnp.core.language import Text
from pnp.games.ladro.generator.fittings import Site, middle_of
from pnp.games.ladro.generator.floor_plans import Room
from pnp.games.ladro.hexgrid import Cell
from pnp.games.ladro.house.house import Kind

_WORDS = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))


def name_house(
    site: Site, routes: Room, taken: Collection[Text], chance: Random
) -> tuple[Text, dict[Cell, Text]]:
    """A name that suits the plan, and one for each new room, the grandest for the largest."""
    kinds = _WORDS["kinds"].values()
    kind = chance.choice([kind for kind in kinds if site.plan.style in kind["styles"]])
    italian, english = chance.choice(_WORDS["namesakes"]["names"])
    name = _text([kind["name"][0].format(italian), kind["name"][1].format(english)])
    rooms = sorted(site.plan.new_rooms, key=lambda room: (room != site.plan.hall, -len(room)))
    unused = [text for text in map(_text, kind["rooms"]) if text not in taken]
    hall = [_text(kind["hall"])] if site.plan.hall else []
    chosen = chance.sample(range(len(unused)), min(len(rooms) - len(hall), len(unused)))
    names = hall + [unused[number] for number in sorted(chosen)]
    floor = site.of(Kind.FLOOR)
    spots = [middle_of(room, room & floor - routes or room & floor) for room in rooms]
    return name, dict(zip(spots, names, strict=False))


def _text(pair: list[str]) -> Text:
    return Text.of({"it": pair[0], "en": pair[1]})

"""A game's variants, and its values as one of them and `--set` change them."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pnp.core.diagnostics import Findings, suggestion
from pnp.core.files import slug
from pnp.manifest import messages
from pnp.manifest.fields import FieldReader
from pnp.manifest.game import Fields, Game, Value, Variant
from pnp.manifest.scalars import scalar
from pnp.manifest.schema import VariantEntry


def read_variants(
    game: Game, entries: Mapping[str, VariantEntry], reader: FieldReader
) -> dict[str, Variant]:
    """Each may change only values and texts that the game has."""
    findings, variants = Findings(), {}
    for id_, entry in entries.items():
        route = ("variants", id_)
        if slug(id_) != id_:
            place = game.document.key_place(*route)
            findings.add(messages.finding("bad-variant-id", place, id=id_, fit=slug(id_)))
        variants[id_] = variant = Variant(
            id=id_,
            name=reader.text(entry.name or id_, *route, "name"),
            about=reader.text(entry.about, *route, "about"),
            values=reader.fields(entry.values, *route, "values"),
            texts=reader.fields(entry.texts, *route, "texts"),
        )
        for section, own, usual in (
            ("values", variant.values, game.values),
            ("texts", variant.texts, game.texts),
        ):
            for key, value in own.items():
                place = game.document.key_place(*route, section, key)
                if key not in usual:
                    facts = {"value": key, "section": section, "suggestion": suggestion(key, usual)}
                    findings.add(messages.finding("unknown-value.variant", place, **facts))
                elif fault := _wrong_kind(usual[key], value):
                    findings.add(messages.finding(fault, place, key=key))
    findings.raise_errors()
    return variants


def varied(game: Game, variant: str | None, overrides: Mapping[str, str]) -> Game:
    """The game with the variant's values and texts, and `overrides` on top of those."""
    if variant is not None:
        chosen = game.variants.get(variant.strip().lower())
        if not chosen:
            key = "unknown-variant" if game.variants else "unknown-variant.none"
            hint = suggestion(variant, game.variants)
            raise messages.error(key, title=game.title, name=variant, suggestion=hint)
        values, texts = {**game.values, **chosen.values}, {**game.texts, **chosen.texts}
        game = replace(game, variant=chosen, values=values, texts=texts)
    return replace(
        game, values=_overridden(game.values, overrides), overridden=frozenset(overrides)
    )


def variant_line(game: Game, spelt: Callable[[str], str] = str) -> str:
    """The YAML by which a setup or record says what it follows; nothing for the plain game."""
    return f'{spelt("variant")}: "{game.variant.id}"\n' if game.variant else ""


def _overridden(values: Fields, overrides: Mapping[str, str]) -> Fields:
    changed = dict(values)
    for name, text in overrides.items():
        if name not in values:
            hint = suggestion(name, values)
            key = "unknown-value.count" if "." in name else "unknown-value.named"
            raise messages.error(key, value=name, suggestion=hint)
        changed[name] = scalar(text.strip())
        if fault := _wrong_kind(values[name], changed[name]):
            raise messages.error(fault, key=f"--set {name}")
    return changed


def _wrong_kind(usual: Value, changed: Value) -> str | None:
    """The finding for a number, or a true or false, that has become something else."""
    if not isinstance(usual, int | float) or isinstance(changed, int | float):
        return None
    return "bad-value.boolean" if isinstance(usual, bool) else "bad-value.number"

"""Which parts of a game a build prints."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pnp.core.diagnostics import suggestion
from pnp.manifest import messages
from pnp.manifest.comparisons import Comparison, passes
from pnp.manifest.folded import folded_names
from pnp.manifest.game import Component, Game, Item, field_of


@dataclass(frozen=True)
class Selection:
    """The names of `--only`: components, items, `component/item`, boards or kinds of file;
    and comparisons, such as `cost=3`.
    """

    names: tuple[str, ...]

    @cached_property
    def _wanted(self) -> set[str]:
        return {name.casefold() for name in self.names}

    def takes(self, *names: str) -> bool:
        return not self.names or not self._wanted.isdisjoint(map(str.casefold, names))

    def of_components(self, components: Collection[Component]) -> list[Component]:
        """The components, each with only the chosen items. Comparisons narrow what names choose."""
        tests = self._tests(components)
        typed = {text for texts in tests.values() for text in texts}
        named = Selection(tuple(name for name in self.names if name not in typed))

        def is_chosen(part: Component, item: Item) -> bool:
            return named.takes(*_names(part, item)) and all(
                passes(field_of(item, name), list(each.values())) for name, each in tests.items()
            )

        return [
            replace(part, items=items)
            for part in components
            if all(has_field(part, name) for name in tests)
            and (items := tuple(item for item in part.items if is_chosen(part, item)))
        ]

    def refuse_unknown(self, known: Sequence[str], components: Collection[Component]) -> None:
        """Each name must be `known`, and some of the components' pieces must pass the tests."""
        tests = self._tests(components)
        typed = [text for texts in tests.values() for text in texts]
        folded = set(map(str.casefold, known))
        for name in self.names:
            if name not in typed and name.casefold() not in folded:
                hint = suggestion(name, dict.fromkeys(other for other in known if "/" not in other))
                raise messages.error("nothing-selected", name=name, suggestion=hint)
        for name in tests:
            if not any(has_field(part, name) for part in components):
                hint = suggestion(name, field_names(components))
                raise messages.error("nothing-selected.field", name=name, suggestion=hint)
        if tests and not self.of_components(components):
            raise messages.error("nothing-selected.match", tests=typed, field=next(iter(tests)))

    def _tests(self, components: Collection[Component]) -> dict[str, dict[str, Comparison]]:
        """By field, and then by how they were typed. An item may itself be called `E=mc2`."""
        tests: dict[str, dict[str, Comparison]] = {}
        for name in self.names:
            test, items = Comparison.read(name), map(str.casefold, _item_names(components))
            if test and test.field and name.casefold() not in items:
                tests.setdefault(test.field.casefold(), {})[name] = test
        return tests


def has_field(component: Component, name: str) -> bool:
    return any(field_of(item, name) is not None for item in component.items)


def field_names(components: Collection[Component]) -> list[str]:
    keys = (key for part in components for item in part.items for key in item.fields)
    return list(dict.fromkeys(["id", *keys]))


def selectable(game: Game) -> list[str]:
    """Every name that selects some of the game's pieces."""
    return [*folded_names(game), *game.components, *_item_names(game.components.values())]


def _item_names(components: Collection[Component]) -> Iterator[str]:
    return (name for part in components for item in part.items for name in _names(part, item))


def _names(component: Component, item: Item) -> tuple[str, ...]:
    return "components", component.id, item.id, f"{component.id}/{item.id}"

"""What a `<text>` element's attributes ask for, which is the same whatever its words are."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from pnp.core.units import MM_PER
from pnp.faces import messages
from pnp.faces.context import Context
from pnp.faces.css import Properties
from pnp.faces.geometry import length
from pnp.faces.markup import as_group
from pnp.faces.text_runs import paint_of

SMALLEST_POINTS = 6.0
"""Text shrinks no further unless its template says so, and is hard to read below it."""

ALIGNMENTS = {"center": 0.5, "middle": 0.5, "end": 1.0, "right": 1.0, "bottom": 1.0}
"""How much of the spare room goes before the text."""

_KNOWN_VALIGNS = ("top", "middle", "center", "bottom")


@dataclass(frozen=True)
class Setting:
    """Lengths are in user units. A bad attribute is an error only when it is needed."""

    own: Properties
    context: Context
    """That within the element."""

    @cached_property
    def group(self) -> dict[str, str]:
        """The attributes that its lines share. A stroke may be measured by the size of type."""
        reset = {"text-anchor": "start", "direction": "ltr"} if self.context.anchor() else {}
        size = {"font-size": str(self.context.font_size)}
        return paint_of(self.own) | as_group(self.own) | size | reset

    @cached_property
    def least_size(self) -> float:
        stated = self.own.get("data-min-size", f"{SMALLEST_POINTS}pt")
        if not (least := length(stated)) or least < 0:
            raise self._bad("data-min-size", "5pt")
        is_on_paper = not stated[-1].isdigit()
        return least * (MM_PER["px"] / self.context.matrix.scale) if is_on_paper else least

    @cached_property
    def max_width(self) -> float | None:
        room = self.context.across(self.own.get("data-max-width"))
        if (room or 0) <= 0 and "data-max-width" in self.own:
            raise self._bad("data-max-width", "50")
        return room

    @cached_property
    def valign(self) -> float:
        if (stated := self.own.get("data-valign", "top")) not in _KNOWN_VALIGNS:
            raise self._bad("data-valign", "middle")
        return ALIGNMENTS.get(stated, 0)

    def _bad(self, name: str, example: str) -> Exception:
        return messages.error("bad-attribute", name=name, value=self.own[name], example=example)


@lru_cache(maxsize=256)
def setting_of(own: Properties, outer: Context) -> Setting:
    """Cards whose text differs only in its words share one setting."""
    return Setting(own, outer.inside(own))

"""Jinja with no code in reach, and with bounded time and memory."""

import re
from collections.abc import Callable, Iterable, Iterator, Sized
from functools import wraps
from typing import Any

from jinja2 import nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from pnp.core.diagnostics import InputError
from pnp.manifest.folder import MEGABYTE
from pnp.manifest.records import NamedFields
from pnp.manifest.template_errors import messages

MOST_BYTES = 20 * MEGABYTE
MOST_STEPS = 1_000_000

_MOST_BITS = 4096
# These pad to any width, or give another result each time.
_UNSAFE_FILTERS = ("center", "indent", "pprint", "random", "slice", "tojson", "urlize", "wordwrap")
_UNSAFE_METHODS = ("center", "expandtabs", "ljust", "rjust", "to_bytes", "translate", "zfill")
_WIDE_FIELD = re.compile(r"%[-+ #0.]*\*|[%:][^%{}\s]*\d{4}|:[^{}]*\{")


class _Metering(NodeTransformer):
    """Routes every loop and every `~` through a filter that counts."""

    def visit_For(self, node: nodes.For) -> nodes.Node:  # noqa: N802
        self.generic_visit(node)
        node.iter = nodes.Filter(node.iter, "_steps", [], [], None, None, lineno=node.lineno)
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:  # noqa: N802
        self.generic_visit(node)
        return nodes.Filter(node, "_bounded", [], [], None, None, lineno=node.lineno)


def metered(tree: nodes.Template) -> nodes.Template:
    _Metering().visit(tree)
    return tree


class MeteredEnvironment(ImmutableSandboxedEnvironment):
    """Counts the steps and bytes of templates whose trees are `metered`."""

    intercepted_binops = frozenset(["*", "**", "+", "%", "-", "/", "//"])

    def __init__(self, **settings: Any) -> None:
        super().__init__(optimized=False, **settings)
        self._steps = self._bytes = 0
        self.concat = self._joined  # type: ignore[method-assign]
        del self.globals["lipsum"]
        self.globals["range"] = self._range
        self.filters = {
            name: self._guarded(name, function)
            for name, function in self.filters.items()
            if name not in _UNSAFE_FILTERS
        } | {"_steps": self._counted, "_bounded": self._bounded}

    def restart(self) -> None:
        self._steps = self._bytes = 0

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return attr not in _UNSAFE_METHODS and super().is_safe_attribute(obj, attr, value)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:  # noqa: N805
        __self._step()
        method = getattr(__obj, "__wrapped__", __obj)
        if isinstance(text := getattr(method, "__self__", None), str):
            args = __self._sized(args) if method.__name__ == "join" else args
            __self._foresee(method.__name__, (text, *args))
        return __self._bounded(super().call(__context, __obj, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and abs(right) > _MOST_BITS:
            raise _too_large()
        if operator == "%" and isinstance(left, str):
            self._foresee("format", (left,))
        for repeated, times in ((left, right), (right, left)) if operator == "*" else ():
            if isinstance(repeated, Sized) and isinstance(times, int):
                self._spend(_weight(repeated) * max(times, 0))
        return self._bounded(self.binop_table[operator](left, right))

    def _guarded(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            args = self._sized(args) if name == "join" else args
            self._foresee(name, (*args, *kwargs.values()))
            return self._bounded(function(*args, **kwargs))

        return guarded

    def _sized(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """With lists in place of what `map` and `select` give, which has no length to go by."""
        return tuple([*self._counted(arg)] if isinstance(arg, Iterator) else arg for arg in args)

    def _foresee(self, name: str, args: tuple[Any, ...]) -> None:
        """Refuse a call whose result would be too large, before it is made."""
        sizes = sorted(len(arg) for arg in args if isinstance(arg, str | list | tuple | range))
        self._step(sum(sizes) // 100)
        multiplies = name in ("join", "replace") and len(sizes) > 1
        numbers = [abs(arg) for arg in args[1:] if isinstance(arg, int)]
        if (
            (multiplies and sizes[-1] * sizes[-2] > MOST_BYTES)
            or (name.startswith("format") and _WIDE_FIELD.search(str(args[0])))
            or (name in ("batch", "round") and max(numbers, default=0) > _MOST_BITS)
        ):
            raise _too_large()

    def _range(self, *args: int) -> range:
        if len(numbers := range(*args)) > MOST_STEPS:
            self._step(len(numbers))
        return numbers

    def _step(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise messages.error("over-limit.steps", limit=MOST_STEPS)

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MOST_BYTES:
            raise _too_large()

    def weigh(self, value: object) -> None:
        """Count a value against the bytes that one run may make."""
        self._spend(_weight(value))

    def _counted(self, values: Iterable[object]) -> Iterator[object]:
        for value in values:
            self._step()
            yield value

    def _bounded(self, value: Any) -> Any:
        if isinstance(value, str | list | tuple):
            self.weigh(value)
        elif isinstance(value, int) and value.bit_length() > _MOST_BITS:
            raise _too_large()
        return value

    def _joined(self, pieces: Iterable[str]) -> str:
        kept, size = [], 0
        for piece in pieces:
            kept.append(piece)
            if (size := size + len(piece)) > MOST_BYTES:
                raise _too_large()
        return "".join(kept)


def _weight(value: object) -> int:
    """Roughly how long `value` is as text. Lists that hold one another add up fast."""
    if isinstance(value, str):
        return len(value)
    weight, waiting = 0, [value]
    while waiting and weight <= MOST_BYTES:
        part = waiting.pop()
        weight += len(part) if isinstance(part, str) else 20
        if isinstance(part, NamedFields):  # It prints as its id.
            weight += len(repr(part))
        elif isinstance(part, list | tuple | dict):
            waiting += part.items() if isinstance(part, dict) else part
    return weight


def _too_large() -> InputError:
    return messages.error("over-limit", limit=MOST_BYTES // MEGABYTE)

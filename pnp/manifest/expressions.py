"""Single Jinja expressions in the sandbox, worked out for one item after another."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import cached_property, reduce
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from pnp.core.diagnostics import Catalogue, InputError, suggestion
from pnp.manifest.field_access import FieldEnvironment
from pnp.manifest.field_names import field_key
from pnp.manifest.metering import metered
from pnp.manifest.scalars import number_in
from pnp.manifest.template_errors import cause_of

messages = Catalogue(__file__, "checks.toml")

Names = Mapping[str, object]

_STEPS_AN_ITEM = 100
_TOTALS = ("sum", "min", "max")
_ORDERS = ("lt", "le", "gt", "ge", "<", "<=", ">", ">=", "lessthan", "greaterthan")
_FUNCTIONS = {"len": "length", "sum": "sum", "min": "min", "max": "max", "count": "length"}
"""What people write as functions, and the filters that do it."""
_SPACED_FIELD = re.compile(r"item\.(\w+) (?!(?:and|or|in|not|is|if|else)\b)(\w+)")
_IN_BRACES = re.compile(r"\s*\{\{(.*)\}\}\s*", re.DOTALL)


class OverLimitError(InputError):
    """There is no use in trying the next item."""


class ExpressionSandbox(FieldEnvironment):
    """Its steps add up over all the items of one check, with an allowance for each."""

    def __init__(self) -> None:
        super().__init__()
        self.filters["duplicates"] = _duplicates
        self.filters["length"] = self.filters["count"] = _length
        # As in a spreadsheet, a blank cell is no part of a total, and neither less nor greater.
        self.filters |= {name: _without_blanks(self.filters[name]) for name in _TOTALS}
        self.tests |= {name: _false_for_blanks(self.tests[name]) for name in _ORDERS}

    def getitem(self, obj: Any, argument: Any) -> Any:
        self._step()  # This is how filters read the fields of a list's members.
        return super().getitem(obj, argument)

    def result(self, template: jinja2.Template, names: Names) -> Any:
        """The value that a compiled expression gives."""
        self._steps -= _STEPS_AN_ITEM
        self._bytes, self.texts_read = 0, []
        return self.inner_result(template, names)

    def inner_result(self, template: jinja2.Template, names: Names) -> Any:
        value = vars(template.make_module(dict(names), shared=True))["result"]
        if isinstance(value, jinja2.Undefined):
            bool(value)  # It raises the error that names it.
        return _Members(self._counted(value)) if isinstance(value, Iterator) else value


class Expression:
    """`known` are the names that it may use; those in `varying` change from item to item."""

    def __init__(
        self,
        sandbox: ExpressionSandbox,
        source: str,
        known: Iterable[str] | None,
        varying: Iterable[str] = (),
    ) -> None:
        braced = _IN_BRACES.fullmatch(source)
        self.source = " ".join((braced[1] if braced else source).split())
        self._sandbox, self._varying = sandbox, frozenset(varying)
        self._compiled: dict[nodes.Expr, jinja2.Template] = {}
        self._fixed: dict[int, _Held] = {}
        self._parts: list[nodes.Expr] = []
        self._names: Names = {}
        with self._explaining(()):
            self.tree = self._parsed(braced[1] if braced else source)
            self.names = _names_in(self.tree)
            self._refuse_unknown_filters()
            self._template(self.tree)
        allowed = [*self.names] if known is None else [*known, *self._varying, *sandbox.globals]
        for name in sorted(self.names.difference(allowed)):
            if name in _FUNCTIONS and f"{name}(" in self.source:
                raise messages.error("bad-check.filter", name=name, filter=_FUNCTIONS[name])
            key = "bad-check.field" if "item" in self._varying else "bad-check.name"
            raise messages.error(key, name=name, suggestion=suggestion(name, allowed))

    def value(self, names: Names, part: nodes.Expr | None = None) -> Any:
        """Its value, or that of a `part` of its tree."""
        self._names = {**self._sandbox.globals, **names, "_fixed": self._fixed_value}
        with self._explaining(names):
            value = self._sandbox.result(self._template(part or self.tree), self._names)
        if callable(value):
            raise messages.error("bad-check.function")
        return value

    def _parsed(self, source: str) -> nodes.Expr:
        match self._sandbox.parse(f"{{{{ {source} }}}}").body:
            case [nodes.Output(nodes=[nodes.Expr() as tree])]:
                return tree
        raise messages.error("bad-check.several")

    def _refuse_unknown_filters(self) -> None:
        known = [name for name in self._sandbox.filters if name[0] != "_"]
        for node in nodes.Output([self.tree]).find_all(nodes.Filter):
            if node.name not in known:
                hint = suggestion(node.name, known)
                raise messages.error("bad-check.no-filter", name=node.name, suggestion=hint)

    def _template(self, tree: nodes.Expr, *, is_fixed: bool = False) -> jinja2.Template:
        if tree not in self._compiled:
            copy = deepcopy(tree, {id(self._sandbox): self._sandbox})
            whole = nodes.Template([nodes.Assign(nodes.Name("result", "store"), copy)])
            if self._varying and not is_fixed:
                _Hoisting(self._varying, self._parts).visit(whole)
            metered(whole).set_lineno(1).set_environment(self._sandbox)
            self._compiled[tree] = self._sandbox.from_string(whole)
            if not is_fixed:  # Compiling them now finds their faults.
                for part in self._parts:
                    self._template(part, is_fixed=True)
        return self._compiled[tree]

    def _fixed_value(self, index: int) -> "_Held":
        if index not in self._fixed:
            template = self._template(self._parts[index], is_fixed=True)
            value = self._sandbox.inner_result(template, self._names)
            self._fixed[index] = _Held(_Members(value) if type(value) is list else value)
        return self._fixed[index]

    @contextmanager
    def _explaining(self, names: Iterable[str]) -> Iterator[None]:
        try:
            yield
        except jinja2.TemplateSyntaxError as error:
            key = "bad-check.equals" if "'='" in str(error.message) else "bad-check"
            cause = str(error.message).replace("end of print statement", "end of the line")
            spaced = _SPACED_FIELD.search(self.source)
            if spaced and f"got '{spaced[2]}'" in cause:
                key = "bad-check.space"
            field = spaced and field_key(" ".join(spaced.groups()))
            raise messages.error(key, cause=cause, field=field) from None
        except Exception as error:  # An expression can make Python raise anything.
            found = cause_of(error, self.source, names, self._sandbox.texts_read).diagnostics[0]
            if str(error)[:200] in str(found.message) and not isinstance(error, InputError):
                raise messages.error("bad-check.cause", cause=str(error)[:200]) from None
            if found.code == "over-limit":
                raise OverLimitError(messages.finding("bad-check.long")) from None
            raise InputError(found) from None


class _Held:
    """A value that the sandbox need not weigh again each time that it is handed over."""

    def __init__(self, value: object) -> None:
        self.value = value


class _Members(list[Any]):
    """A list that finds a member without a search."""

    @cached_property
    def _keys(self) -> set[object]:
        return {comparable(member) for member in self}

    def __contains__(self, value: object) -> bool:
        return comparable(value) in self._keys


class _Hoisting(NodeTransformer):
    """Takes out the filters and calls that are the same for every item, to work them out once."""

    def __init__(self, varying: frozenset[str], parts: list[nodes.Expr]) -> None:
        self.varying, self.parts = varying, parts

    def get_visitor(self, node: nodes.Node) -> Callable[..., Any] | None:
        is_work = isinstance(node, nodes.Filter | nodes.Call)
        return self._hoisted if is_work and self.varying.isdisjoint(_names_in(node)) else None

    def _hoisted(self, node: nodes.Expr) -> nodes.Expr:
        self.parts.append(node)
        index = nodes.Const(len(self.parts) - 1)
        call = nodes.Call(nodes.Name("_fixed", "load"), [index], [], None, None)
        return nodes.Getattr(call, "value", "load")


def comparable(value: object) -> object:
    """The same key for values that the sandbox holds equal, such as 2 and '2'."""
    plain = getattr(value, "identity", value)
    if (number := number_in(plain)) is not None:
        return number
    if isinstance(plain, list | tuple):
        return tuple(map(comparable, plain))
    return plain if isinstance(plain, Hashable) else repr(plain)


def _names_in(tree: nodes.Node) -> frozenset[str]:
    found = [tree, *tree.find_all(nodes.Name)]
    return frozenset(node.name for node in found if isinstance(node, nodes.Name))


def _length(values: Any) -> int:
    """Jinja's own can't count what `selectattr` and `map` give."""
    return len(list(values) if isinstance(values, Iterator) else values)


def _without_blanks(total: Callable[..., Any]) -> Callable[..., Any]:
    @jinja2.pass_environment
    def filled(sandbox: ExpressionSandbox, values: Any, *args: Any, **kwargs: Any) -> Any:
        name = kwargs.get("attribute", args[0] if args and isinstance(args[0], str) else None)
        route = name.split(".") if name else []
        kept = [each for each in values if reduce(sandbox.getitem, route, each) != ""]
        return total(sandbox, kept, *args, **kwargs)

    return filled


def _false_for_blanks(test: Any) -> Callable[[Any, Any], Any]:
    return lambda value, other: value != "" and test(value, other)


def _duplicates(values: Iterable[object]) -> list[object]:
    """The values that come more than once."""
    counts = Counter(map(comparable, values))
    return [value for value, count in counts.items() if count > 1]

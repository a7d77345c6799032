"""Sizes, lengths and counts as a manifest writes them, with sums over its `values`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping

from pnp.core.diagnostics import nearest, some, suggestion
from pnp.core.units import MM_PER, PAPER_SIZES, PIECE_SIZES, Size
from pnp.manifest import messages

SMALLEST_PIECE = 2
LARGEST_PIECE = 2000
TIMES = re.compile(r"(?<!p)x|×")

_LONGEST_SUM = 200
_REFERENCE = re.compile(r"values\.(\w+)|\b[^\W\d]\w*")
_UNIT = "|".join(MM_PER)
_LAST_UNIT = re.compile(rf"(?<![a-z])({_UNIT})\s*$")
_NUMBER = re.compile(rf"(\d+(?:[.,]\d+)?|\.\d+)(?:\s*({_UNIT}))?")
_PRESETS = PIECE_SIZES | PAPER_SIZES
_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def sides(text: str, values: Mapping[str, object]) -> tuple[float, ...]:
    """The lengths of a size such as `40 mm`, `2.5 x 3.5 in` or `poker landscape`."""
    written = _with_values(text, values)
    name, _, turn = written.strip("() ").partition(" ")
    if name in _PRESETS and turn in ("", "landscape"):
        return _PRESETS[name].turned() if turn else _PRESETS[name]
    parts = TIMES.split(written)
    try:
        lengths = tuple(_length(part, _unit(written, "mm")) for part in parts)
    except ValueError:
        if near := nearest(name, _PRESETS):
            raise messages.error("bad-size.preset", text=text, near=near) from None
        raise messages.error("bad-size", text=text, presets=some(PIECE_SIZES)) from None
    if max(lengths) > LARGEST_PIECE:
        raise messages.error("over-limit.size", limit=LARGEST_PIECE // 1000)
    if min(lengths) < SMALLEST_PIECE:
        raise messages.error("bad-size.small", text=text, least=SMALLEST_PIECE)
    return lengths


def paper_size(text: str) -> Size:
    """A paper's size, from its name or from `WxH`."""
    lengths = sides(text, {})
    if len(lengths) != 2:
        raise messages.error("bad-size.two", text=text)
    return Size(*lengths)


def length(text: str, values: Mapping[str, object], most: float) -> float:
    """A length from nothing up to `most`. Without a unit it is in millimetres."""
    try:
        amount = _length(_with_values(text, values), "mm")
    except ValueError:
        amount = -1
    if not 0 <= amount <= most:
        raise messages.error("bad-length", text=text, most=float(most))
    return amount


def count(text: str, values: Mapping[str, object]) -> int:
    """A number of pieces."""
    written = _with_values(text, values)
    try:
        amount = -1 if re.search(r"[a-z]|[.,]\d{3}", written) else _length(written, "mm")
    except ValueError:
        amount = -1
    if amount < 0 or amount != int(amount):
        raise messages.error("bad-count", text=text)
    return int(amount)


def _with_values(text: str, values: Mapping[str, object]) -> str:
    def value_of(reference: re.Match[str]) -> str:
        name = reference[1] or reference[0]
        if name in values and (reference[1] or name not in ("x", *MM_PER)):
            return str(values[name])
        if reference[1]:
            hint = suggestion(name, values)
            raise messages.error("unknown-value.named", value=name, suggestion=hint)
        return name

    written = _REFERENCE.sub(value_of, re.sub(r"\{\{|\}\}", " ", text)).lower()
    return re.sub(r'inch(es)?|["″]', "in", " ".join(written.split()))


def _unit(text: str, default: str) -> str:
    last = _LAST_UNIT.search(text)
    return last[1] if last else default


def _length(text: str, default_unit: str) -> float:
    """The unit at the end holds for the whole sum; a number inside may have its own."""
    unit = _unit(text, default_unit)

    def in_unit(number: re.Match[str]) -> str:
        return repr(float(number[1].replace(",", ".")) * MM_PER[number[2] or unit] / MM_PER[unit])

    if len(text) > _LONGEST_SUM:
        raise ValueError(text)
    arithmetic = _NUMBER.sub(in_unit, _LAST_UNIT.sub("", text)).strip()
    try:
        amount = _worked_out(ast.parse(arithmetic, mode="eval").body) * MM_PER[unit]
    except (SyntaxError, ZeroDivisionError) as error:
        raise ValueError(text) from error
    if not math.isfinite(amount):
        raise ValueError(text)
    return round(amount, 6)


def _worked_out(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=float(number)):
            return number
        case ast.UnaryOp(op=ast.USub()):
            return -_worked_out(node.operand)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](_worked_out(node.left), _worked_out(node.right))
    raise ValueError(node)

"""MPL's arithmetic on lists of Python numbers, one number for each active PE."""

import itertools
import math
import operator
from array import array
from collections.abc import Callable
from typing import Any

from .datatypes import BOOL, DOUBLE, FLOAT, INT, Scalar

Values = list[Any]

LANES = 64
BLOCK = 1024


class Undefined(Exception):
    """The program has no meaning. Only the reducer's candidates should get here."""


def fit(values: Values, type: Scalar) -> Values:
    """Wraps or rounds exact results to a type of their own kind."""
    if type.floating:
        return array("f", values).tolist() if type == FLOAT else values
    least, mask = type.least, (1 << type.bits) - 1
    return [((value - least) & mask) + least for value in values]


def _round_to_odd(value: int) -> float:
    """Gives a double from which rounding to float is as good as rounding the integer."""
    excess = max(value.bit_length() - 53, 0)
    sticky = value & (1 << excess) - 1 != 0
    return float((value >> excess | sticky) << excess)


def convert(values: Values, source: Scalar, target: Scalar, plural: bool) -> Values:
    if source == target:
        return values
    if target == BOOL:
        return [int(value != 0) for value in values]
    if target.floating:
        widen = _round_to_odd if target == FLOAT and not source.floating else float
        return fit([widen(value) for value in values], target)
    least, greatest = target.least, target.greatest
    if not source.floating:
        is_wider = least <= source.least and source.greatest <= greatest
        return values if is_wider else fit(values, target)
    if not plural and not least - 1 < values[0] < greatest + 1:
        raise Undefined("singular conversion out of range")
    return [0 if math.isnan(value) else int(min(max(value, least), greatest)) for value in values]


def _divide(a: int, b: int) -> int:
    if b == 0:
        raise Undefined("division by zero")
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _divide_floating(a: float, b: float) -> float:
    return a / b if b != 0 else a * math.copysign(math.inf, b)


COMPARISONS = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
SHIFTS = {"<<": operator.lshift, ">>": operator.rshift}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "/": _divide, "%": lambda a, b: a - _divide(a, b) * b,
    "&": operator.and_, "|": operator.or_, "^": operator.xor,
    **SHIFTS,
}  # fmt: skip


def _finish(exact: Values, type: Scalar, plural: bool) -> Values:
    result = fit(exact, type)
    if not plural and type.signed and not type.floating and result != exact:
        raise Undefined("singular overflow")
    return result


def binary(op: str, left: Values, right: Values, type: Scalar, plural: bool) -> Values:
    """Applies an operator to operands that already have `type`, a shift's count aside."""
    if op in COMPARISONS:
        return list(map(int, map(COMPARISONS[op], left, right)))
    if op in SHIFTS:
        if not plural and not 0 <= right[0] < type.bits:
            raise Undefined("singular shift out of range")
        right = [count % type.bits for count in right]
    function = _divide_floating if op == "/" and type.floating else OPERATORS[op]
    return _finish(list(map(function, left, right)), type, plural)


def unary(op: str, values: Values, type: Scalar, plural: bool) -> Values:
    function = {"-": operator.neg, "~": operator.invert, "!": operator.not_}[op]
    return _finish(list(map(function, values)), type, plural)


def _rounding(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(function(x), x) if math.isfinite(x) else x


def _sqrt(x: float) -> float:
    return math.sqrt(x) if x >= 0 else math.nan


def _tame(x: float) -> float:
    return x if 0 <= x < 127 else 1.0


# Functions of one argument with exact results: the type of both, and the meaning.
# The prelude defines the two that bring a number into the range of every integer type.
FUNCTIONS: dict[str, tuple[Scalar, Callable[[Any], Any]]] = {
    "p_abs": (INT, abs),
    "p_fabs": (DOUBLE, abs),
    "p_sqrt": (DOUBLE, _sqrt),
    "p_floor": (DOUBLE, _rounding(math.floor)),
    "fp_fabs": (FLOAT, abs),
    "fp_sqrt": (FLOAT, _sqrt),
    "fp_ceil": (FLOAT, _rounding(math.ceil)),
    "tame": (DOUBLE, _tame),
    "p_tame": (DOUBLE, _tame),
}

# How each reduction combines an earlier value with a later one, and its floating identity.
REDUCTIONS: dict[str, tuple[Callable[[Any, Any], Any], float | None]] = {
    "Add": (operator.add, -0.0),
    "Mul": (operator.mul, 1.0),
    "Min": (min, math.inf),
    "Max": (max, -math.inf),
    "And": (operator.and_, None),
    "Or": (operator.or_, None),
}


def scan(op: str, values: Values, type: Scalar) -> Values:
    function = REDUCTIONS[op][0]
    return list(itertools.accumulate(values, lambda a, b: fit([function(a, b)], type)[0]))


def reduce(op: str, pes: list[int], values: Values, type: Scalar) -> Any:
    """Combines the values of the given PEs, floating ones in the language's fixed order."""
    function, identity = REDUCTIONS[op]

    def fold(items: Values) -> Any:
        total = items[0]
        for item in items[1:]:
            total = fit([function(total, item)], type)[0]
        return total

    if not type.floating:
        return fold(values)
    blocks: dict[int, Values] = {}
    for pe, value in zip(pes, values):
        lanes = blocks.setdefault(pe // BLOCK, [identity] * LANES)
        lanes[pe % LANES] = fold([lanes[pe % LANES], value])
    totals = []
    for lanes in blocks.values():
        while len(lanes) > 1:
            lanes = fit(list(map(function, lanes, lanes[len(lanes) // 2 :])), type)
        totals += lanes
    return fold(totals)

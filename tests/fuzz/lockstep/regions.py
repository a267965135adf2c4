"""Statements under tests of the PEs' coordinates: lines, boxes, lattices and unions of them."""

from __future__ import annotations

from . import datatypes as dt
from . import tree as t
from .expressions import ExpressionGenerator

X, Y, NUMBER = (t.Machine(name) for name in ["ixproc", "iyproc", "iproc"])
EXTREMES = [2**31 - 1, -(2**31), 2**29 + 1, -(2**30)]


def bound(g: ExpressionGenerator) -> t.Expr:
    """A singular int, which is mostly within the array."""
    size = t.Machine(g.pick(["nxproc", "nyproc"]))
    return g.attempt(
        (4, lambda: t.Constant(g.pick([0, 0, 1, 2, 3, 4, -1]))),
        (2, lambda: t.Binary("-", size, t.Constant(g.pick([0, 1, 1, 2])))),
        (1, lambda: t.Binary("/", size, t.Constant(2))),
        (3, lambda: t.Cast(dt.INT, g.below(g.pick([2, 4, 8]), g.integer(False, 0)))),
        (0.4, lambda: t.Constant(g.pick(EXTREMES))),
    )


def position(g: ExpressionGenerator) -> t.Expr:
    slanted = [t.Binary(op, X, Y) for op in "+-"] + [t.Binary("-", X, t.Binary("*", Y, t.Constant(2)))]
    value = g.pick([X, X, X, Y, Y, Y, NUMBER, *slanted])
    return t.Binary(g.pick(list("+-")), value, bound(g)) if g.chance(0.2) else value


def comparison(g: ExpressionGenerator, relations: list[str]) -> t.Expr:
    sides = [position(g), Y if g.chance(0.1) else bound(g)]
    g.random.shuffle(sides)
    return t.Binary(g.pick(relations), *sides)


def region(g: ExpressionGenerator) -> t.Expr:
    def box() -> t.Expr:
        sides = (t.Binary("<", axis, t.Constant(g.pick([1, 2, 4, 9]))) for axis in (X, Y))
        return t.Logical("&&", *sides)

    def lattice() -> t.Expr:
        mask = t.Cast(dt.INT, g.pick([t.Constant(3), t.Constant(7), g.below(8, g.integer(False, 0))]))
        return t.Binary("==", t.Binary("&", t.Binary("|", X, Y), mask), t.Constant(0))

    test = g.attempt(
        (5, lambda: comparison(g, ["=="])),
        (2, lambda: t.Logical("||", comparison(g, ["=="]), comparison(g, ["=="]))),
        (3, lambda: comparison(g, ["<", "<=", ">", ">="])),
        (0.5, lambda: t.Unary("!", comparison(g, ["!=", "<"]))),
        (1, box),
        (1, lattice),
    )
    for _ in range(g.pick([0, 0, 1, 2])):
        other = comparison(g, ["<", ">", ">=", "!="]) if g.chance(0.8) else g.test(True, 0)
        test = t.Logical("&&", test, other)
    return test

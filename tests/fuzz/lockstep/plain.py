"""Loops over constant tables and over `proc`, and choices between fetches, as people write them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import datatypes as dt
from . import tree as t
from .expressions import DIRECTIONS

if TYPE_CHECKING:
    from .generator import Generator


def counted(g: Generator, first: t.Expr, last: t.Expr) -> tuple[t.Name, t.Declare, t.Loop]:
    """An empty loop over the integers from `first` to `last`, in either direction."""
    variable = t.Variable(g.name("i"), g.pick([dt.INT, dt.INT, dt.LONG]), False, g.depth, False)
    counter = t.Name(variable)
    start, op, test = g.pick(
        [
            (first, "+", t.Binary("<=", counter, last)),
            (first, "+", t.Binary("<", counter, t.Binary("+", last, t.Constant(1)))),
            (last, "-", t.Binary(">=", counter, first)),
        ]
    )
    return counter, t.Declare(variable, start), t.Loop(test, t.Step(counter, op), t.Block())


def table(g: Generator, type: dt.Scalar, values: list[t.Expr]) -> t.Declare:
    array = dt.Array(type, len(values))
    variable = t.Variable(g.name("table"), array, False, g.depth, False)
    storage = g.pick(["static const ", "static ", "const ", ""])
    return t.Declare(variable, t.Braces(array, values), storage)


def lattice(g: Generator, target: t.Place) -> list[t.Stmt]:
    length = g.pick([2, 3, 5, 14])
    type = g.pick(list(dt.SUFFIXES))
    steps = table(g, dt.INT, [t.Constant(g.random.randint(-2, 2)) for _ in range(length)])
    weights = table(g, type, [g.constant(type) for _ in range(length)])
    i, start, loop = counted(g, t.Constant(0), t.Constant(length - 1))
    source = g.pick([target, g.exactly(True, g.leaf(True))])
    term = t.Remote("xnet", g.pick(DIRECTIONS), [t.Index(t.Name(steps.variable), i)], source)
    term = g.operation("*", term, t.Index(t.Name(weights.variable), i))
    total = g.coerce(g.operation("+", target, term), target.type)
    loop.body.body.append(t.Evaluate(t.Assign(target, "", total)))
    return [steps, weights, start, loop]


def sweep(g: Generator, target: t.Place) -> list[t.Stmt]:
    size = g.pick(["nproc", "nxproc"])
    last = t.Binary("-", t.Machine(size), t.Constant(1))
    i, start, loop = counted(g, t.Constant(g.pick([0, 0, 1, 3])), last)

    def some_pe() -> t.Remote:
        row = [t.Binary("/", t.Machine("nyproc"), t.Constant(2))] * (size == "nxproc")
        return t.Remote("proc", "", [*row, g.pick([i, t.Binary("-", last, i)])], target)

    value = g.coerce(g.operation("+", some_pe(), t.Cast(dt.UINT, i)), target.type)
    loop.body.body.append(t.Evaluate(t.Assign(some_pe(), "", value)))
    return [start, loop]


def choice(g: Generator, target: t.Place) -> list[t.Stmt]:
    def arm() -> t.Block:
        source = g.pick([target, g.exactly(True, g.leaf(True))])
        fetch = t.Remote("xnet", g.pick(DIRECTIONS), g.route("xnet"), source)
        return t.Block([t.Evaluate(t.Assign(target, "", g.coerce(fetch, target.type)))])

    return [t.If(g.exactly(True, g.test(True, 0)), arm(), arm())]


def statement(g: Generator) -> list[t.Stmt] | None:
    target = g.target(dt.Scalar, True)
    if not isinstance(target, t.Name):
        return None
    return [t.Block(g.pick([lattice, sweep, sweep, sweep, choice])(g, target))]

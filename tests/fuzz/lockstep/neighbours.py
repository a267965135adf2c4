"""Statements that look at what other PEs have only just computed, and butterflies that test bits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import datatypes as dt
from . import tree as t
from .expressions import DIRECTIONS

if TYPE_CHECKING:
    from .generator import Generator


def plain_names(generator: Generator) -> list[t.Name]:
    """The plural scalars that may be written."""
    names = [t.Name(v) for v in generator.scope if v.plural and isinstance(v.type, dt.Scalar)]
    return [name for name in names if generator.may_write(name.variable, name)]


def pipeline(generator: Generator) -> list[t.Stmt]:
    """Short steps, some masked and some by xnet stores, among a few variables."""
    names = plain_names(generator)[-3:]
    if not names:
        return []
    pick = generator.pick
    way = (pick(DIRECTIONS), generator.route("xnet"))

    def beside(place: t.Expr) -> t.Expr:
        direction, distance = way if generator.chance(0.6) else (pick(DIRECTIONS), [t.Constant(1)])
        return t.Remote("xnet", direction, list(distance), place)

    def term() -> t.Expr:
        return generator.attempt(
            (3, lambda: pick(names)),
            (3, lambda: beside(pick(names))),
            (1, generator.coordinate),
            (1, lambda: generator.leaf(True, 0)),
        )

    def assignment(target: t.Expr) -> t.Stmt:
        value = term() if generator.chance(0.5) else generator.operation(pick("+-"), term(), term())
        return t.Evaluate(t.Assign(target, "", generator.coerce(value, target.type)))

    def masked() -> t.Stmt:
        test: t.Expr = t.Binary(pick("<>"), pick(names), term())
        if generator.chance(0.4):
            test = t.Logical("&&", t.Binary("&", generator.coordinate(), t.Constant(1)), test)
        body = [step() for _ in range(pick([1, 2]))]
        return t.If(test, t.Block(body), t.Block([step()]) if generator.chance(0.2) else None)

    def step() -> t.Stmt:
        return assignment(beside(pick(names)) if generator.chance(0.3) else pick(names))

    return [masked() if generator.chance(0.4) else step() for _ in range(pick([2, 3, 4]))]


def network(generator: Generator) -> list[t.Stmt]:
    """Stages of a sorting network, as far as the shape has partners for them."""
    names = plain_names(generator)
    if not names:
        return []
    key, iproc, nproc = generator.pick(names), t.Machine("iproc"), t.Machine("nproc")
    variable = t.Variable(generator.name("i"), dt.INT, False, generator.depth, writable=False)
    stage = t.Name(variable)
    low_bits = t.Binary("&", t.Unary("~", nproc), t.Binary("-", nproc, t.Constant(1)))
    gap = t.Binary("&", t.Binary("<<", t.Constant(generator.pick([1, 1, 3])), stage), low_bits)
    run = t.Binary("<<", t.Constant(generator.pick([2, 16, 64])), stage)
    partner = t.Binary("^", iproc, gap)
    is_lower = generator.pick(
        [t.Binary("<", iproc, partner), t.Binary("==", t.Binary("&", iproc, gap), t.Constant(0))]
    )
    keeps = t.Binary("==", is_lower, t.Binary("==", t.Binary("&", iproc, run), t.Constant(0)))
    takes = t.Binary("+", t.Remote("router", "", [partner], key), keeps)
    body = t.Block([t.Evaluate(t.Assign(key, "", generator.coerce(takes, key.type)))])
    loop = t.Loop(t.Binary("<", stage, t.Constant(7)), t.Step(stage, "+"), body, False)
    return [t.Declare(variable, t.Constant(0)), loop]


def row_tree(generator: Generator) -> list[t.Stmt]:
    """A tree along the rows, which leads to their first PEs or their last."""
    names = plain_names(generator)
    if not names:
        return []
    pick, total = generator.pick, generator.pick(names)
    variable = t.Variable(generator.name("i"), dt.INT, False, generator.depth, writable=False)
    step, x = t.Name(variable), t.Machine("ixproc")
    span = t.Binary("*", t.Constant(pick([1, 2, 2, 2, 2, 4])), step)
    direction, position = pick([("E", x), ("E", x), ("W", t.Binary("+", x, t.Constant(1)))])
    place = t.Binary("&", position, t.Binary("-", span, t.Constant(1)))
    place = pick([place, place, t.Binary("%", position, span)])
    other = t.Remote("xnet", direction, [step], pick([total, total, *names]))
    value = generator.coerce(generator.operation(pick("+-"), total, other), total.type)
    update = t.Block([t.Evaluate(t.Assign(total, "", value))])
    body = t.Block([t.If(t.Binary("==", place, t.Constant(0)), update)])
    test = t.Binary("<", step, pick([t.Machine("nxproc"), t.Constant(4), t.Constant(40)]))
    loop = t.Loop(test, t.Assign(step, "*", t.Constant(2)), body, False)
    return [t.Declare(variable, t.Constant(pick([1, 1, 2]))), loop]


def exchange(generator: Generator, may_loop: bool) -> list[t.Stmt] | None:
    makers = [pipeline, pipeline, *[row_tree] * may_loop] * generator.uses("xnet")
    makers += [network] * (may_loop and generator.uses("router"))
    return generator.pick(makers)(generator) or None if makers and not generator.pure else None

"""Statements under a set that leaves long stretches of the array empty."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import tree as t

if TYPE_CHECKING:
    from .generator import Generator


def clumps(generator: Generator) -> t.Expr:
    """Holds in one of every few runs of PEs, and there perhaps only on some."""
    length, one_in = generator.pick([7, 40, 64, 100, 300]), generator.pick([2, 3, 5, 11, 29])
    run = t.Binary("/", t.Machine("iproc"), t.Constant(length))
    chosen = t.Binary("==", t.Binary("%", run, t.Constant(one_in)), t.Constant(generator.pick([0, 1])))
    return t.Logical("&&", chosen, generator.test(True, 0)) if generator.chance(0.4) else chosen


def sparse_branch(generator: Generator) -> list[t.Stmt]:
    """Stencils split the body, so that its later kernels get the set from memory."""
    test = clumps(generator)
    with generator.having(scope=list(generator.scope), depth=generator.depth + 1):
        body: list[t.Stmt] = []
        for _ in range(generator.random.randint(2, 3)):
            body += generator.statements(1)
            body += [t.Evaluate(update) for update in [generator.stencil()] if update]
    return [t.If(test, t.Block(body))]

"""Broadcasts along rows and columns, and router indices that are affine in the coordinates."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import datatypes as dt
from . import tree as t

if TYPE_CHECKING:
    from .generator import Generator


def machine(*names: str) -> list[t.Expr]:
    return [t.Machine(name) for name in names]


def fresh(g: Generator, type: dt.Scalar, plural: bool, value: t.Expr | None) -> t.Declare:
    """A variable that other statements only read."""
    variable = t.Variable(g.name("line"), type, plural, g.depth, writable=False)
    return g.declare(variable, value)


def position(g: Generator, length: t.Expr) -> t.Expr:
    """A singular int, most often one below `length`."""
    number = t.Cast(dt.UINT, g.integer(False, 0))
    within = t.Cast(dt.INT, t.Binary("%", number, length))
    near = t.Binary("-", t.Cast(dt.INT, g.below(16, number)), t.Constant(2))
    return g.pick([within, within, near, t.Constant(g.pick([0, 0, 1, 2]))])


def broadcast(g: Generator) -> list[t.Stmt] | None:
    direction = g.pick(list("EWNS"))
    names = ("ixproc", "iyproc", "nxproc") if direction in "EW" else ("iyproc", "ixproc", "nyproc")
    place, number, length = machine(*names)
    before = [fresh(g, dt.INT, False, position(g, length))]
    k, last = t.Name(before[0].variable), t.Binary("-", length, t.Constant(1))
    slanted = [number, t.Binary("-", k, number), t.Binary("*", number, t.Constant(2))]
    sides = [place, g.pick([k, k, k, g.pick(slanted)])]
    test: t.Expr = t.Binary("==", *g.random.sample(sides, 2))
    if g.chance(0.35):
        more = g.pick([t.Binary(">", number, k), g.test(True, 0)])
        test = t.Logical("&&", *g.random.sample([test, more], 2))
    odd = t.Binary("-", t.Cast(dt.INT, g.below(32, g.integer(False, 0))), t.Constant(16))
    distances = [length, length, length, last, t.Binary("-", last, k), k, odd, t.Constant(0)]
    with g.elsewhere():
        target = g.target(dt.Scalar, True) if g.chance(0.5) else None
    if not target or not target.in_pe or dt.is_bit_field(target.type):
        before.append(fresh(g, g.pick(g.scalars), True, None))
        target = t.Name(before[-1].variable)

    def store() -> t.Stmt:
        remote = t.Remote("xnetc", direction, [g.pick(distances)], target)
        return t.Evaluate(t.Assign(remote, "", g.coerce(g.value(True, 1), target.type)))

    def around(statement: t.Stmt) -> t.Block:
        head, tail = ([t.Evaluate(g.expression())] * g.chance(0.3) for _ in range(2))
        return t.Block([*head, statement, *tail, *[store()] * g.chance(0.1)])

    body = around(store())
    if g.chance(0.15):
        body = around(t.If(g.test(g.chance(0.7), 0), body))
    otherwise = t.Block([t.Evaluate(g.expression())]) if g.chance(0.15) else None
    use: t.Stmt = t.Evaluate(g.observe(target))
    if g.chance(0.5):
        corner = t.Logical("&&", t.Binary(">", place, k), t.Binary(">", number, k))
        use = t.If(corner, t.Block([use]))
    return [*before, t.If(test, body, otherwise), use]


def affine_index(g: Generator) -> t.Expr:
    x, y, pe, width, height, count = machine(
        "ixproc", "iyproc", "iproc", "nxproc", "nyproc", "nproc"
    )
    steps = [width, width, height, *map(t.Constant, [0, 0, 1, 1, -1, 2]), t.Unary("-", width)]
    start = g.pick([position(g, width), t.Binary("-", count, t.Constant(1)), t.Constant(0)])
    across, down = (t.Binary("*", coordinate, g.pick(steps)) for coordinate in (x, y))
    return g.pick([
        t.Binary("+", t.Binary("+", across, down), start),
        t.Binary("+", t.Binary("*", x, height), y),
        t.Binary("+", t.Binary("-", pe, x), position(g, width)),
        t.Binary("+", t.Binary("*", position(g, height), width), x),
    ])  # fmt: skip


def mapped(g: Generator) -> list[t.Stmt] | None:
    """A fetch or a store, on those PEs whose partner exists."""
    with g.elsewhere():
        target = g.target(dt.Scalar, True)
    if not target or not target.in_pe or dt.is_bit_field(target.type):
        return None
    index = affine_index(g)
    if g.chance(0.25):
        x, y, width, height = machine("ixproc", "iyproc", "nxproc", "nyproc")
        x, y = (
            g.pick([own, t.Binary("-", t.Binary("-", size, t.Constant(1)), own)])
            for own, size in ((x, width), (y, height))
        )
        major, size, minor = g.pick([(y, width, x), (x, height, y)])
        remote = t.Remote("router", "", [t.Binary("+", t.Binary("*", major, size), minor)], target)
        return [t.Evaluate(t.Assign(remote, "", g.coerce(g.value(True, 0), target.type)))]
    remote = t.Remote("router", "", [index], target)
    exists = t.Binary("<", t.Cast(dt.UINT, index), t.Machine("nproc"))
    if g.chance(0.3):
        work = t.Assign(remote, "", g.coerce(g.value(True, 0), target.type))
    else:
        work = t.Assign(target, "", remote) if g.chance(0.5) else g.observe(remote)
    return [t.If(exists, t.Block([t.Evaluate(work)]))]


def statements(g: Generator) -> list[t.Stmt] | None:
    if g.uses("xnet", "sends") and g.chance(0.65):
        return broadcast(g)
    return mapped(g) if g.uses("router") else None

"""Shrinks a program in place, for as long as it keeps a meaning and still fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from . import datatypes as dt
from . import tree as t
from .arithmetic import Undefined
from .interpreter import Interpreter

# An attribute of a node, and a smaller value to try for it.
Edit = tuple[str, Any]

LISTS = ["body", "sections", "globals", "functions"]


def shorter_lists(items: list[t.Stmt]) -> Iterator[list[t.Stmt]]:
    """Drops runs of statements, long runs first, then replaces a statement by one of its blocks."""
    length = len(items)
    while length > 0:
        for start in reversed(range(0, len(items), length)):
            yield items[:start] + items[start + length :]
        length //= 2
    for index, item in enumerate(items):
        if not isinstance(item, (t.Section, t.Function)):
            for child in item.children():
                if isinstance(child, (t.Block, t.Section)):
                    block = child.body if isinstance(child, t.Section) else child
                    yield items[:index] + block.body + items[index + 1 :]


def simpler_values(expr: t.Expr, is_lvalue: bool) -> Iterator[t.Expr]:
    """Expressions that may stand wherever this one does."""
    if isinstance(expr, t.Braces):
        if len(expr.items) > 1:
            yield t.Braces(expr.type, expr.items[:-1])
        return
    if is_lvalue:
        if isinstance(expr, t.Remote) and expr.plural:
            yield expr.operand
        return
    is_number = isinstance(expr.type, dt.Scalar)
    if is_number and any(expr.children()):
        yield from [t.Machine("iproc")] if expr.plural else [t.Constant(0), t.Constant(1)]
    for child in expr.children():
        fits = dt.is_integer(child.type) if is_number else False
        if (fits or child.type == expr.type) and child.plural == expr.plural:
            yield child


def edits(node: t.Node, is_lvalue: bool) -> Iterator[Edit]:
    for name, value in list(vars(node).items()):
        if isinstance(value, t.Expr):
            if isinstance(node, t.Evaluate):
                yield from ((name, c) for c in value.children() if not isinstance(c, t.Place))
            else:
                yield from ((name, v) for v in simpler_values(value, wants_lvalue(name, is_lvalue)))
            if isinstance(node, t.Declare) and node.variable.plural:
                yield name, None
        elif name == "otherwise" and value:
            yield name, None
        elif name in LISTS and isinstance(value, list):
            yield from ((name, items) for items in shorter_lists(value))
        elif isinstance(value, list) and not isinstance(node, t.Program):
            for index, item in enumerate(value):
                for simpler in simpler_values(item, False):
                    yield name, [*value[:index], simpler, *value[index + 1 :]]


def wants_lvalue(attribute: str, in_lvalue: bool) -> bool:
    return attribute in ("target", "base") or (attribute == "operand" and in_lvalue)


def is_valid(program: t.Program, shape: tuple[int, int], max_statements: int) -> bool:
    nodes = list(program.walk())
    functions = [node.signature for node in nodes if isinstance(node, t.Function)]
    declared = {node.variable for node in nodes if isinstance(node, t.Declare)}
    declared.update(functions, *(function.parameters for function in functions))
    used = {node.variable for node in nodes if isinstance(node, t.Name)}
    used.update(node.callee for node in nodes if isinstance(node, t.Call))
    if not used <= declared:
        return False
    interpreter = Interpreter(program, *shape)
    interpreter.max_statements = max_statements
    try:
        interpreter.run()
    except Undefined:
        return False
    return True


def shrink(node: t.Node, is_lvalue: bool, is_good: Callable[[], bool]) -> None:
    """Makes each edit that is good, to a node and then to what is left below it."""
    tried = 0
    while untried := list(edits(node, is_lvalue))[tried:]:
        name, value = untried[0]
        saved = getattr(node, name)
        setattr(node, name, value)
        if not is_good():
            setattr(node, name, saved)
            tried += 1
    for name, value in reversed(vars(node).items()):
        for child in reversed(value) if isinstance(value, list) else [value]:
            if isinstance(child, t.Node):
                lvalue = isinstance(child, t.Remote) and wants_lvalue(name, is_lvalue)
                shrink(child, lvalue, is_good)


def reduce(program: t.Program, shape: tuple[int, int], still_fails: Callable[[], bool]) -> None:
    """`shape` is where the interpreter looks for undefined behaviour."""
    verdicts: dict[str, bool] = {}
    original = Interpreter(program, *shape)
    original.run()

    def is_good() -> bool:
        text = str(program)
        if text not in verdicts:
            verdicts[text] = is_valid(program, shape, 2 * original.statements) and still_fails()
        return verdicts[text]

    before = ""
    while before != str(program):
        before = str(program)
        shrink(program, False, is_good)

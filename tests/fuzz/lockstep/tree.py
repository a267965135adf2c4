"""The syntax tree of generated programs. `str` gives a node's source text.

An expression's type and plurality follow from its operands, so the reducer may exchange those.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import datatypes as dt
from .arithmetic import COMPARISONS, FUNCTIONS, SHIFTS
from .datatypes import Type


@dataclass(eq=False)
class Variable:
    name: str
    type: Type
    plural: bool
    depth: int  # of its block: a pointer may only refer to objects that are no deeper
    writable: bool = True
    addressable: bool = False
    partial: bool = False  # holds pointers that are null where the declaration was inactive
    counter: bool = False  # changes only by small steps, so it cannot overflow

    def __str__(self) -> str:
        return dt.declare(self.type, self.plural, self.name)


class Node:
    def children(self) -> Iterator[Node]:
        for value in vars(self).values():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, Node):
                    yield item

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children():
            yield from child.walk()


# ---- Expressions ----

POSTFIX, UNARY, BINARY, COMMA = range(4)


class Expr(Node):
    type: Type
    looseness = BINARY

    @property
    def plural(self) -> bool:
        return any(child.plural for child in self.children())

    def within(self, looseness: int) -> str:
        """The text, in parentheses if it binds more loosely than its context allows."""
        return f"({self})" if self.looseness > looseness else str(self)


@dataclass(eq=False)
class Constant(Expr):
    value: int | float
    type: dt.Scalar = dt.INT
    looseness = UNARY
    plural = False

    def __str__(self) -> str:
        if self.value == -(1 << self.type.bits - 1) and not self.type.floating:
            return f"({Constant(self.value + 1, self.type)} - 1)"
        suffix = {dt.UINT: "u", dt.LONG: "L", dt.ULONG: "UL", dt.FLOAT: "f"}.get(self.type, "")
        return f"{self.value!r}{suffix}"


@dataclass(eq=False)
class Machine(Expr):
    name: str
    type = dt.INT
    looseness = POSTFIX

    @property
    def plural(self) -> bool:
        return self.name.startswith("i")

    def __str__(self) -> str:
        return self.name


class Place(Expr):
    """An lvalue in PE memory (`in_pe`) or the ACU's, whose address may differ by PE (`varies`)."""

    in_pe: bool
    varies: bool
    in_union: bool
    looseness = POSTFIX

    @property
    def plural(self) -> bool:
        return self.in_pe or self.varies


@dataclass(eq=False)
class Name(Place):
    variable: Variable
    varies = in_union = False
    type = property(lambda self: self.variable.type)
    in_pe = property(lambda self: self.variable.plural)

    def __str__(self) -> str:
        return self.variable.name


@dataclass(eq=False)
class Index(Place):
    base: Expr  # an array or a pointer
    index: Expr | None  # None for `*base`
    through_pointer = property(lambda self: isinstance(self.base.type, dt.Pointer))
    in_union = property(lambda self: not self.through_pointer and self.base.in_union)
    looseness = property(lambda self: POSTFIX if self.index else UNARY)

    @property
    def type(self) -> Type:
        return self.base.type.target if self.through_pointer else self.base.type.element

    @property
    def in_pe(self) -> bool:
        return self.base.type.to_plural if self.through_pointer else self.base.in_pe

    @property
    def varies(self) -> bool:
        base_varies = self.base.plural if self.through_pointer else self.base.varies
        return base_varies or bool(self.index and self.index.plural)

    def __str__(self) -> str:
        if self.index:
            return f"{self.base.within(POSTFIX)}[{self.index}]"
        return f"*{self.base.within(UNARY)}"


@dataclass(eq=False)
class Member(Place):
    base: Place
    field: dt.Field
    type = property(lambda self: self.field.type)
    in_pe = property(lambda self: self.base.in_pe)
    varies = property(lambda self: self.base.varies)
    in_union = property(lambda self: self.base.type.is_union or self.base.in_union)

    def __str__(self) -> str:
        if isinstance(self.base, Index) and not self.base.index:
            return f"{self.base.base.within(POSTFIX)}->{self.field.name}"
        return f"{self.base}.{self.field.name}"


@dataclass(eq=False)
class Address(Expr):
    base: Place
    span: int
    type = property(lambda self: dt.Pointer(self.base.type, self.base.in_pe, self.span))
    plural = property(lambda self: self.base.varies)
    looseness = UNARY

    def __str__(self) -> str:
        return f"&{self.base}"


@dataclass(eq=False)
class Allocate(Expr):
    type: dt.Pointer
    looseness = UNARY

    def __str__(self) -> str:
        size = f"{self.type.span} * sizeof({self.type.target.name})"
        return f"({dt.declare(self.type, False)})p_malloc({size})"


@dataclass(eq=False)
class Cast(Expr):
    type: dt.Scalar | dt.Pointer
    operand: Expr
    broadcasts: bool = False
    plural = property(lambda self: self.broadcasts or self.operand.plural)
    looseness = UNARY

    def __str__(self) -> str:
        return f"({dt.declare(self.type, self.plural)}){self.operand.within(UNARY)}"


@dataclass(eq=False)
class Unary(Expr):
    op: str
    operand: Expr
    type = property(lambda self: dt.INT if self.op == "!" else dt.promote(self.operand.type))
    looseness = UNARY

    def __str__(self) -> str:
        return self.op + self.operand.within(POSTFIX)


def operand_type(op: str, left: Type, right: Type) -> dt.Scalar:
    """The type in which a binary operator works."""
    if isinstance(left, dt.Pointer):
        return dt.LONG
    return dt.promote(left) if op in SHIFTS else dt.common(left, right)


@dataclass(eq=False)
class Binary(Expr):
    op: str
    left: Expr
    right: Expr

    @property
    def type(self) -> Type:
        if self.op in COMPARISONS:
            return dt.INT
        return operand_type(self.op, self.left.type, self.right.type)

    def __str__(self) -> str:
        return f"{self.left.within(UNARY)} {self.op} {self.right.within(UNARY)}"


class Logical(Binary):
    type = dt.INT


class Comma(Binary):
    type = property(lambda self: self.right.type)
    plural = property(lambda self: self.right.plural)
    looseness = COMMA


@dataclass(eq=False)
class Conditional(Expr):
    test: Expr
    then: Expr
    otherwise: Expr

    @property
    def type(self) -> Type:
        type = self.then.type
        return dt.common(type, self.otherwise.type) if isinstance(type, dt.Scalar) else type

    def __str__(self) -> str:
        return "{} ? {} : {}".format(*(part.within(UNARY) for part in self.children()))


@dataclass(eq=False)
class Assign(Expr):
    target: Expr
    op: str  # empty for plain assignment
    value: Expr
    type = property(lambda self: self.target.type)
    plural = property(lambda self: self.target.plural)

    def __str__(self) -> str:
        return f"{self.target} {self.op}= {self.value.within(BINARY)}"


@dataclass(eq=False)
class Step(Expr):
    target: Expr
    op: str  # "+" or "-"
    postfix: bool = True
    type = property(lambda self: self.target.type)
    looseness = UNARY

    def __str__(self) -> str:
        if not self.postfix:
            return f"{self.op * 2}{self.target}"
        target = self.target if isinstance(self.target, Remote) else self.target.within(POSTFIX)
        return f"{target}{self.op * 2}"


@dataclass(eq=False)
class Remote(Expr):
    network: str  # "proc", "router", "xnet", "xnetp" or "xnetc"
    direction: str
    indices: list[Expr]
    operand: Expr
    type = property(lambda self: self.operand.type)
    plural = property(lambda self: self.network != "proc")
    looseness = UNARY

    def __str__(self) -> str:
        indices = "".join(f"[{index}]" for index in self.indices)
        operand = self.operand if isinstance(self.operand, Remote) else self.operand.within(POSTFIX)
        return f"{self.network}{self.direction}{indices}.{operand}"


@dataclass(eq=False)
class Reduce(Expr):
    op: str
    type: dt.Scalar
    operand: Expr
    plural = False
    looseness = POSTFIX

    def __str__(self) -> str:
        return f"reduce{self.op}{dt.SUFFIXES[self.type]}({self.operand.within(BINARY)})"


class Scan(Reduce):
    plural = True

    def __str__(self) -> str:
        return f"scan{self.op}{dt.SUFFIXES[self.type]}({self.operand.within(BINARY)}, 0)"


@dataclass(eq=False)
class GlobalOr(Expr):
    operand: Expr
    type = property(lambda self: dt.promote(self.operand.type))
    plural = False
    looseness = POSTFIX

    def __str__(self) -> str:
        return f"globalor({self.operand.within(BINARY)})"


@dataclass(eq=False)
class LibraryCall(Expr):
    name: str
    operand: Expr
    type = property(lambda self: FUNCTIONS[self.name][0])
    plural = property(lambda self: "p_" in self.name)
    looseness = POSTFIX

    def __str__(self) -> str:
        return f"{self.name}({self.operand.within(BINARY)})"


@dataclass(eq=False)
class Signature:
    name: str
    result: Type | None
    plural: bool
    parameters: list[Variable]
    pure: bool  # it changes only its own variables
    recursive: bool  # its first parameter bounds the depth


@dataclass(eq=False)
class Call(Expr):
    callee: Signature
    arguments: list[Expr]
    type = property(lambda self: self.callee.result)
    plural = property(lambda self: self.callee.plural)
    looseness = POSTFIX

    def __str__(self) -> str:
        return f"{self.callee.name}({', '.join(a.within(BINARY) for a in self.arguments)})"


@dataclass(eq=False)
class Braces(Expr):
    """The initialiser of an aggregate's first few parts."""

    type: dt.Array | dt.Record
    items: list[Expr]

    def __str__(self) -> str:
        return "{" + ", ".join(item.within(BINARY) for item in self.items) + "}"


# ---- Statements ----


class Stmt(Node):
    pass


@dataclass(eq=False)
class Block(Stmt):
    body: list[Stmt] = field(default_factory=list)

    def __str__(self) -> str:
        return "{\n" + textwrap.indent("".join(f"{s}\n" for s in self.body), "    ") + "}"


@dataclass(eq=False)
class Evaluate(Stmt):
    value: Expr

    def __str__(self) -> str:
        return f"{self.value};"


@dataclass(eq=False)
class Declare(Stmt):
    variable: Variable
    value: Expr | None
    storage: str = ""

    def __str__(self) -> str:
        value = f" = {self.value.within(BINARY)}" if self.value else ""
        return f"{self.storage}{self.variable}{value};"


@dataclass(eq=False)
class Free(Stmt):
    base: Expr

    def __str__(self) -> str:
        return f"p_free({self.base});"


@dataclass(eq=False)
class Show(Stmt):
    """Prints a line: a singular value, or a plural one on every PE."""

    value: Expr

    def __str__(self) -> str:
        return f"SHOW_{'PLURAL' if self.value.plural else 'SINGULAR'}({self.value.within(BINARY)});"


@dataclass(eq=False)
class Marathon(Stmt):
    """A loop long enough for its singular counter to wrap, on the last active PE. Prints the count."""

    type: dt.Scalar
    start: int
    step: int
    longest: int
    others: int

    def __str__(self) -> str:
        numbers = ", ".join(map(str, [Constant(self.start, self.type), self.step]))
        return f"MARATHON({dt.declare(self.type, False, '')}, {numbers}, {self.longest}, {self.others});"


@dataclass(eq=False)
class If(Stmt):
    test: Expr
    then: Block
    otherwise: Block | None = None

    def __str__(self) -> str:
        otherwise = f" else {self.otherwise}" if self.otherwise else ""
        return f"if ({self.test}) {self.then}{otherwise}"


@dataclass(eq=False)
class Loop(Stmt):
    test: Expr
    step: Expr | None
    body: Block
    tests_last: bool = False

    def __str__(self) -> str:
        if self.tests_last:
            return f"do {self.body} while ({self.test});"
        if self.step:
            return f"for (; {self.test}; {self.step}) {self.body}"
        return f"while ({self.test}) {self.body}"


@dataclass(eq=False)
class Section(Stmt):
    label: int | None  # None for `default`
    body: Block

    def __str__(self) -> str:
        return ("default" if self.label is None else f"case {self.label}") + f": {self.body}"


@dataclass(eq=False)
class Switch(Stmt):
    test: Expr
    sections: list[Section]

    def __str__(self) -> str:
        return f"switch ({self.test}) {{\n" + "".join(f"{s}\n" for s in self.sections) + "}"


@dataclass(eq=False)
class Goto(Stmt):
    """A singular jump over a block, or back to its start."""

    label: str
    test: Expr
    body: Block
    backward: bool

    def __str__(self) -> str:
        parts = [f"if ({self.test}) goto {self.label};", str(self.body), f"{self.label}:;"]
        return "\n".join(reversed(parts) if self.backward else parts)


@dataclass(eq=False)
class All(Stmt):
    body: Block

    def __str__(self) -> str:
        return f"all {self.body}"


@dataclass(eq=False)
class Jump(Stmt):
    keyword: str  # "break", "continue" or "return"
    value: Expr | None = None

    def __str__(self) -> str:
        return f"{self.keyword} {self.value};" if self.value else f"{self.keyword};"


@dataclass(eq=False)
class Function(Stmt):
    signature: Signature
    body: Block
    storage: str = "static "

    def __str__(self) -> str:
        s = self.signature
        result = dt.declare(s.result, s.plural) if s.result else "void"
        parameters = ", ".join(map(str, s.parameters)) or "void"
        return f"{self.storage}{result} {s.name}({parameters})\n{self.body}"


@dataclass(eq=False)
class Program(Node):
    seed: int
    pe_local: bool  # each PE computes what the same text does as plain C
    records: list[dt.Record]
    globals: list[Declare]
    functions: list[Function]
    main: Function

    def __str__(self) -> str:
        rest = "".join(f"{part}\n" for part in self.children())
        for record in reversed(self.records):
            if record.name in rest:
                rest = f"{record.definition()}\n{rest}"
        return rest

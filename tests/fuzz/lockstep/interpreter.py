"""Runs a generated program in lock-step, as lang-spec/ defines it.

It shares nothing with the compiler. A plural value is a list with an item for each active PE, and a
singular value a list of one. Whatever the language leaves undefined raises `Undefined`.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from . import arithmetic
from . import datatypes as dt
from . import tree as t
from .arithmetic import Undefined, Values

OFFSET_BITS = 16  # an address is an object's number, then an offset in it
MAX_REGIONS = 60


class Storage:
    """The bytes of one object: one copy on the ACU, or one for each PE."""

    def __init__(self, size: int, copies: int | None) -> None:
        self.size = size
        self.stride = dt.padded(size) if copies else 0
        self.data = memoryview(bytearray(dt.padded(size) * (copies or 1)))
        self.views = {code: self.data.cast(code) for code in "bBhHiIqQfd"}

    def load(self, type: dt.Type, pes: list[int], offset: int) -> Values:
        stride, size = self.stride, type.size
        if isinstance(type, dt.Record):
            return [bytes(self.data[pe * stride + offset :][:size]) for pe in pes]
        view = self.views[type.code]
        return [view[(pe * stride + offset) // size] for pe in pes]

    def store(self, type: dt.Type, pes: list[int], offset: int, values: Values) -> None:
        stride, size = self.stride, type.size
        if isinstance(type, dt.Record):
            for pe, value in zip(pes, values):
                self.data[pe * stride + offset :][:size] = value
        else:
            view = self.views[type.code]
            for pe, value in zip(pes, values):
                view[(pe * stride + offset) // size] = value


@dataclass
class Region:
    """A statement or call in progress. At its end `entry` is active again, less `gone`."""

    catches: str | None  # the jump that aims at it
    entry: frozenset[int]
    parked: set[int] = field(default_factory=set)
    gone: set[int] = field(default_factory=set)


@dataclass
class Frame:
    signature: t.Signature
    addresses: dict[t.Variable, int]
    results: dict[int, Any] = field(default_factory=dict)  # by PE; a singular one is at 0


class Interpreter:
    def __init__(self, program: t.Program, width: int, height: int) -> None:
        self.program, self.width, self.height = program, width, height
        self.nproc = width * height
        self.active = list(range(self.nproc))
        self.objects = [Storage(0, None)]
        self.regions: list[Region] = []
        self.frame = Frame(program.main.signature, {})
        self.globals = self.frame.addresses
        self.bodies = {f.signature: f.body for f in [*program.functions, program.main]}
        self.statements = 0
        self.max_statements = math.inf
        self.lines: list[str] = []

    def run(self) -> list[str]:
        for node in self.program.walk():
            if isinstance(node, t.Declare) and (node.storage or node in self.program.globals):
                self.declare(node.variable, node.value)
        self.evaluate(t.Call(self.program.main.signature, []))
        return self.lines

    @contextmanager
    def only(self, pes: Iterable[int]) -> Iterator[None]:
        saved, self.active = self.active, sorted(set(pes))
        yield
        self.active = saved

    # ---- Memory ----

    def allocate(self, size: int, plural: bool) -> int:
        self.objects.append(Storage(size, self.nproc if plural else None))
        return len(self.objects) - 1 << OFFSET_BITS

    def locate(self, address: int, type: dt.Type) -> tuple[Storage, int]:
        number, offset = divmod(address, 1 << OFFSET_BITS)
        if not 0 <= number < len(self.objects) or offset + type.size > self.objects[number].size:
            raise Undefined("access outside an object")
        return self.objects[number], offset

    def address(self, place: t.Expr) -> Values:
        match place:
            case t.Name(variable):
                return [self.frame.addresses[variable]]
            case t.Member(base, member):
                return [address + member.offset for address in self.address(base)]
            case t.Index(base, index):
                bases = self.evaluate(base) if place.through_pointer else self.address(base)
                steps = self.evaluate(index) if index else [0]
                if place.varies:
                    bases, steps = self.spread(bases), self.spread(steps)
                size = place.type.size
                return [address + step * size for address, step in zip(bases, steps)]
        raise Undefined("not an lvalue")

    def load(self, place: t.Expr) -> Values:
        addresses, type = self.address(place), place.type
        if len(addresses) == 1:
            storage, offset = self.locate(addresses[0], type)
            return storage.load(type, self.active if place.plural else [0], offset)
        values = []
        for pe, address in zip(self.active, addresses):
            storage, offset = self.locate(address, type)
            values += storage.load(type, [pe], offset)
        return values

    def store_at(self, addresses: Values, type: dt.Type, values: Values) -> None:
        """Stores in ascending order of PE, so that the highest wins a singular location."""
        if len(addresses) == 1:
            storage, offset = self.locate(addresses[0], type)
            storage.store(type, self.active, offset, values)
            return
        for pe, address, value in zip(self.active, addresses, values):
            storage, offset = self.locate(address, type)
            storage.store(type, [pe], offset, [value])

    def store(self, target: t.Expr, values: Values) -> None:
        if not isinstance(target, t.Remote):
            self.store_at(self.address(target), target.type, values)
            return
        messages = self.deliver(target, values)
        with self.only(messages):
            self.store(target.operand, [messages[pe] for pe in self.active])

    def initialise(self, address: int, type: dt.Type, plural: bool, value: t.Expr) -> None:
        if not isinstance(value, t.Braces):
            self.store_at([address], type, self.value_as(value, type, plural))
        elif isinstance(type, dt.Array):
            for index, item in enumerate(value.items):
                self.initialise(address + index * type.element.size, type.element, plural, item)
        else:
            for member, item in zip(type.fields, value.items):
                self.initialise(address + member.offset, member.type, plural, item)

    def declare(self, variable: t.Variable, value: t.Expr | None) -> None:
        address = self.allocate(variable.type.size, variable.plural)
        self.frame.addresses[variable] = address
        if value:
            self.initialise(address, variable.type, variable.plural, value)

    # ---- Communication ----

    def neighbour(self, pe: int, direction: str, distance: int) -> int:
        y, x = divmod(pe, self.width)
        x += distance * (("E" in direction) - ("W" in direction))
        y += distance * (("S" in direction) - ("N" in direction))
        return y % self.height * self.width + x % self.width

    def partners(self, remote: t.Remote) -> list[int]:
        """The PE that each active PE addresses, or the one that `proc` does."""
        *rows, pes = [self.evaluate(index) for index in remote.indices]
        if remote.direction:
            return [self.neighbour(pe, remote.direction, pes[0]) for pe in self.active]
        if rows:
            pes = [rows[0][0] * self.width + pes[0] if 0 <= pes[0] < self.width else -1]
        if min(pes) < 0 or max(pes) >= self.nproc:
            raise Undefined("no such PE")
        return self.spread(pes) if remote.plural else pes

    def deliver(self, remote: t.Remote, values: Values) -> dict[int, Any]:
        """What each PE receives from a store."""
        distance = self.evaluate(remote.indices[0])[0] if remote.network == "xnetc" else 0
        if distance == 0:
            return dict(zip(self.partners(remote), values))
        messages, senders = {}, set(self.active)
        for pe, value in zip(self.active, values):
            for _ in range(abs(distance)):
                pe = self.neighbour(pe, remote.direction, 1 if distance > 0 else -1)
                messages[pe] = value
                if pe in senders:
                    break
        return messages

    def fetch_target(self, target: t.Expr) -> Values:
        """The far side of a target is evaluated on all the PEs that its store will reach."""
        if not isinstance(target, t.Remote):
            return self.evaluate(target)
        partners = self.partners(target)
        with self.only(self.deliver(target, self.spread([0]))):
            values = dict(zip(self.active, self.spread(self.fetch_target(target.operand))))
        return [values[pe] for pe in partners]

    def fetch(self, remote: t.Remote) -> Values:
        partners = self.partners(remote)
        values = self.evaluate_on(partners, remote.operand, remote.type)
        return [values[pe] for pe in partners]

    # ---- Expressions ----

    def spread(self, values: Values) -> Values:
        return values * len(self.active) if len(values) == 1 else values

    def convert(self, values: Values, expr: t.Expr, type: dt.Type, plural: bool) -> Values:
        """Converts the values that `expr` gave, and broadcasts them if `plural`."""
        if isinstance(type, dt.Scalar):
            values = arithmetic.convert(values, expr.type, type, expr.plural)
        return self.spread(values) if plural else values

    def value_as(self, expr: t.Expr, type: dt.Type, plural: bool) -> Values:
        return self.convert(self.evaluate(expr), expr, type, plural)

    def evaluate_on(self, pes: list[int], expr: t.Expr, type: dt.Type) -> dict[int, Any]:
        with self.only(pes):
            return dict(zip(self.active, self.value_as(expr, type, True))) if pes else {}

    def split(self, test: t.Expr) -> tuple[list[int], list[int]]:
        """The active PEs on which a test holds, and the others."""
        sides: tuple[list[int], list[int]] = ([], [])
        for pe, value in zip(self.active, self.spread(self.evaluate(test))):
            sides[not value].append(pe)
        return sides

    def gather(self, values: dict[int, Any], plural: bool) -> Values:
        return [values[pe] for pe in (self.active if plural else self.active[:1])]

    def machine_value(self, name: str) -> Values:
        return {
            "nproc": lambda: [self.nproc],
            "nxproc": lambda: [self.width],
            "nyproc": lambda: [self.height],
            "iproc": lambda: self.active,
            "ixproc": lambda: [pe % self.width for pe in self.active],
            "iyproc": lambda: [pe // self.width for pe in self.active],
        }[name]()

    def operate(self, expr: t.Binary, left: Values) -> Values:
        """Applies a binary operator whose left operand has been evaluated."""
        type, plural = t.operand_type(expr.op, expr.left.type, expr.right.type), expr.plural
        if isinstance(expr.left.type, dt.Pointer):
            left, right = self.spread(left), self.spread(self.evaluate(expr.right))
            return arithmetic.binary(expr.op, left, right, type, True)[: None if plural else 1]
        right_type = expr.right.type if expr.op in arithmetic.SHIFTS else type
        left = self.convert(left, expr.left, type, plural)
        right = self.value_as(expr.right, right_type, plural)
        return arithmetic.binary(expr.op, left, right, type, plural)

    def update(self, target: t.Expr, op: str, value: t.Expr) -> tuple[Values, Values]:
        """Gives the old and the new value. A target has no effects, so it is evaluated twice."""
        old, operation = self.fetch_target(target), t.Binary(op, target, value)
        new = self.convert(self.operate(operation, old), operation, target.type, target.plural)
        self.store(target, new)
        return old, new

    def logical(self, expr: t.Logical) -> Values:
        true, false = self.split(expr.left)
        decided, undecided = (false, true) if expr.op == "&&" else (true, false)
        values = dict.fromkeys(decided, int(expr.op == "||"))
        return self.gather(values | self.evaluate_on(undecided, expr.right, dt.BOOL), expr.plural)

    def call(self, callee: t.Signature, arguments: list[t.Expr]) -> Values:
        frame = Frame(callee, dict(self.globals))
        for parameter, argument in zip(callee.parameters, arguments):
            address = self.allocate(parameter.type.size, parameter.plural)
            self.initialise(address, parameter.type, parameter.plural, argument)
            frame.addresses[parameter] = address
        caller, self.frame = self.frame, frame
        with self.region("return"):
            self.execute(self.bodies[callee])
            if callee.result and self.active:
                raise Undefined("no result")
        self.frame = caller
        return self.gather(frame.results, True) if callee.plural else [frame.results.get(0)]

    def evaluate(self, expr: t.Expr) -> Values:
        match expr:
            case t.Place():
                return self.load(expr)
            case t.Constant(value, type):
                return arithmetic.fit([value], type)
            case t.Machine(name):
                return self.machine_value(name)
            case t.Address(place):
                return self.address(place)
            case t.Allocate(type):
                return [self.allocate(type.span * type.target.size, True)]
            case t.Cast(type, operand):
                return self.value_as(operand, type, expr.plural)
            case t.Unary(op, operand):
                return arithmetic.unary(op, self.evaluate(operand), expr.type, expr.plural)
            case t.Logical():
                return self.logical(expr)
            case t.Comma(_, left, right):
                self.evaluate(left)
                return self.evaluate(right)
            case t.Binary(_, left):
                return self.operate(expr, self.evaluate(left))
            case t.Conditional(test, then, otherwise):
                true, false = self.split(test)
                values = self.evaluate_on(true, then, expr.type)
                values |= self.evaluate_on(false, otherwise, expr.type)
                return self.gather(values, expr.plural)
            case t.Remote():
                return self.fetch(expr)
        return self.perform(expr)

    def perform(self, expr: t.Expr) -> Values:
        """Evaluates the assignments and the calls."""
        match expr:
            case t.Assign(target, "", value):
                values = self.value_as(value, target.type, target.plural)
                self.store(target, values)
                return values
            case t.Assign(target, op, value):
                return self.update(target, op, value)[1]
            case t.Step(target, op, postfix):
                return self.update(target, op, t.Constant(1))[not postfix]
            case t.Scan(op, type, operand):
                return arithmetic.scan(op, self.value_as(operand, type, True), type)
            case t.Reduce(op, type, operand):
                values = self.value_as(operand, type, True)
                return [arithmetic.reduce(op, self.active, values, type)]
            case t.GlobalOr(operand):
                return self.perform(t.Reduce("Or", expr.type, operand))
            case t.LibraryCall(name, operand):
                type, function = arithmetic.FUNCTIONS[name]
                values = self.value_as(operand, type, expr.plural)
                return arithmetic.fit(list(map(function, values)), type)
            case t.Call(callee, arguments):
                return self.call(callee, arguments)
        raise TypeError(expr)

    # ---- Statements ----

    @contextmanager
    def region(self, catches: str | None = None) -> Iterator[Region]:
        if len(self.regions) == MAX_REGIONS:
            raise Undefined("endless recursion")
        region = Region(catches, frozenset(self.active))
        self.regions.append(region)
        yield region
        self.regions.pop()
        self.active = sorted(region.entry - region.gone)

    def park(self, keyword: str) -> set[int]:
        """Takes the active PEs outward to a jump's target. One that `all` woke goes only as far
        as the region where it was parked before. Gives the PEs that arrive."""
        pes, self.active = set(self.active), []
        for region in reversed(self.regions):
            pes -= region.parked
            if region.catches == keyword:
                pes &= region.entry
                region.parked |= pes
                return pes
            if region.catches == "return":
                break
            region.gone |= pes
        raise Undefined("a jump without a target")

    def jump(self, keyword: str, value: t.Expr | None) -> None:
        signature, results = self.frame.signature, self.frame.results
        values = self.evaluate_on(self.active, value, signature.result) if value else {}
        arrived = self.park(keyword)
        if value and signature.plural:
            results.update((pe, values[pe]) for pe in arrived)
        elif value:
            results[0] = values.popitem()[1]

    def branch(self, statement: t.If) -> None:
        true, false = self.split(statement.test)
        with self.region() as region:
            self.active = true
            self.execute(statement.then)
            if statement.otherwise:
                self.active = [pe for pe in false if pe not in region.gone]
                self.execute(statement.otherwise)

    def loop(self, loop: t.Loop) -> None:
        with self.region("break") as region:
            skips_test = loop.tests_last
            while self.active:
                if not skips_test:
                    self.active, done = self.split(loop.test)
                    region.parked.update(done)
                skips_test = False
                with self.region("continue"):
                    self.execute(loop.body)
                if loop.step and self.active:
                    self.evaluate(loop.step)

    def switch(self, switch: t.Switch) -> None:
        labels = {section.label for section in switch.sections}
        values = self.spread(self.evaluate(switch.test))
        chosen = {pe: v if v in labels else None for pe, v in zip(self.active, values)}
        with self.region("break") as region:
            self.active = []
            for section in switch.sections:
                joining = {pe for pe, label in chosen.items() if label == section.label}
                self.active = sorted(joining.union(self.active) - region.parked - region.gone)
                self.execute(section.body)

    def goto(self, goto: t.Goto) -> None:
        if goto.backward or not self.evaluate(goto.test)[0]:
            self.execute(goto.body)
        while goto.backward and self.active and self.evaluate(goto.test)[0]:
            self.execute(goto.body)

    def show(self, expr: t.Expr) -> None:
        if expr.plural:
            with self.only(range(self.nproc)):
                values = self.evaluate(expr)
        else:
            values = self.evaluate(expr)
        if not expr.type.floating:
            values = arithmetic.fit(values, dt.LONG)
        spelling = " {:.17g}" if expr.type.floating else " {}"
        self.lines.append(f"{expr}:" + "".join(map(spelling.format, values)))

    def execute(self, statement: t.Stmt) -> None:
        if not self.active:
            return
        self.statements += 1
        if self.statements > self.max_statements:
            raise Undefined("endless loop")
        match statement:
            case t.Block(body):
                for inner in body:
                    self.execute(inner)
            case t.Evaluate(value):
                self.evaluate(value)
            case t.Declare(variable, value, storage=""):
                self.declare(variable, value)
            case t.Free(pointer):
                self.objects[self.evaluate(pointer)[0] >> OFFSET_BITS].size = 0
            case t.All(body):
                with self.region():
                    self.active = list(range(self.nproc))
                    self.execute(body)
            case t.Jump(keyword, value):
                self.jump(keyword, value)
            case t.Show(value):
                self.show(value)
            case t.Marathon(type, start, step, longest):
                [count] = arithmetic.fit(arithmetic.fit([start + step * longest], type), dt.LONG)
                self.lines.append(f"count: {count}")
            case t.If():
                self.branch(statement)
            case t.Loop():
                self.loop(statement)
            case t.Switch():
                self.switch(statement)
            case t.Goto():
                self.goto(statement)


def interpret(program: t.Program, shape: tuple[int, int]) -> list[str]:
    """The lines that the program prints on an array of the given width and height."""
    return Interpreter(program, *shape).run()

"""Generates expressions that have one meaning on every shape.

`value` and its kin have no effects, so their order of evaluation does not matter. `effect` keeps a
sequence point between any two effects. Subscripts, divisors and PE numbers are in range by their
form, and singular arithmetic, which is C's, cannot overflow.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from . import datatypes as dt
from . import tree as t
from .arithmetic import COMPARISONS, FUNCTIONS, REDUCTIONS, SHIFTS

T = TypeVar("T")

TRIES = 12
DIRECTIONS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "E", "W", "N", "S"]
DISTANCES = [1] * 8 + [0, 2, 2, 3, -1, -2, 5, 15, 16, 17, 63, 64, 65]
EDGES = [127, 128, 255, 256, 32767, 32768, 65535, 65536, 2**31 - 1, -128, -129, 1 - 2**31, -(2**31)]
LONG_EDGES = [2**63 - 1, -(2**63), 1 - 2**63, 2**62, 2**32, 2**32 - 1, 2**31, -(2**31) - 1]
FRACTIONS = [0.0, -0.0, 0.1, 0.25, 0.5, 1.0, -1.5, 3.0, 100.75, -1e3, 3e9, 1e20]
NARROW_TYPES = [dt.UCHAR, dt.UCHAR, dt.CHAR, dt.SHORT, dt.USHORT]

# A program uses a random part of these, so that each meets the others both densely and not at all.
LOCAL_FEATURES = ["arrays", "records", "pointers", "calls", "loops", "switch", "jumps", "goto"]
ARRAY_FEATURES = ["xnet", "router", "proc", "reduce", "scan", "all", "singular", "sends"]


class ExpressionGenerator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pe_local = self.chance(0.15)
        odds = {"xnet": 0.65, "loops": 0.8, "jumps": 0.7, "goto": 0.1, "all": 0.35, "proc": 0.3}
        choices = LOCAL_FEATURES + ([] if self.pe_local else ARRAY_FEATURES)
        self.features = {name for name in choices if self.chance(odds.get(name, 0.45))}
        palette = NARROW_TYPES if self.chance(0.2) else [*dt.SUFFIXES, dt.INT, dt.INT, dt.BOOL]
        self.scalars = [self.pick(palette) for _ in range(3)]
        self.scope: list[t.Variable] = []
        self.callable: list[t.Signature] = []
        self.pure = False  # whether the function being written is
        self.focus: t.Expr | None = None  # the target of the assignment being written

    # ---- Choosing ----

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, items: list[T]) -> T:
        return self.random.choice(items)

    def uses(self, *features: str) -> bool:
        return not self.features.isdisjoint(features)

    def attempt(self, *options: tuple[float, Callable[[], T | None]]) -> T:
        """Calls options at random, by weight, until one gives a result."""
        weights, makers = zip(*options)
        while (result := self.random.choices(makers, weights)[0]()) is None:
            pass
        return result

    @contextmanager
    def having(self, **settings: Any) -> Iterator[None]:
        saved = {name: getattr(self, name) for name in settings}
        vars(self).update(settings)
        yield
        vars(self).update(saved)

    def elsewhere(self) -> Any:
        """The context for code that may run on PEs that are inactive now."""
        focus = self.focus
        if focus and any(isinstance(n, t.Name) and n.variable.partial for n in focus.walk()):
            focus = None
        return self.having(scope=[v for v in self.scope if not v.partial], focus=focus)

    # ---- Making operations safe ----

    def coerce(self, expr: t.Expr, type: dt.Type) -> t.Expr:
        """Prepares for a conversion: only plural floating values saturate."""
        saturates = expr.plural and not self.pe_local and not dt.is_bit_field(type)
        if dt.is_floating(expr.type) and dt.is_integer(type) and not saturates:
            tamed = t.LibraryCall("p_tame" if expr.plural else "tame", expr)
            return t.Cast(dt.INT, tamed) if dt.is_bit_field(type) else tamed
        return expr

    def cast(self, type: dt.Scalar, expr: t.Expr) -> t.Expr:
        return t.Cast(type, self.coerce(expr, type))

    def integral(self, expr: t.Expr) -> t.Expr:
        if expr.type.floating:
            type = self.pick([dt.INT, dt.INT, dt.LONG, dt.UINT, dt.UCHAR, dt.SHORT])
            return self.cast(type, expr)
        return expr

    def operation(self, op: str, left: t.Expr, right: t.Expr) -> t.Binary:
        """Changes the right operand, or a shift's direction, until `left op right` is defined."""
        type = t.operand_type(op, left.type, right.type)
        plural = left.plural or right.plural
        is_c = self.pe_local or not plural
        if op in SHIFTS:
            if is_c or self.chance(0.5):
                right = self.below(self.pick([4, 8, type.bits]), right)
            op = op if plural or not type.signed else ">>"
        elif op in "/%" and not type.floating:
            if not is_c and self.chance(0.5):
                right = t.Binary("|", right, t.Constant(1))
            elif self.chance(0.6):
                right = t.Constant(self.pick([2, 3, 4, 7, 10, 16, 255, 1000, -3]))
            else:
                right = t.Binary("+", self.below(16, right), t.Constant(1))
        elif op in "+-*" and not plural and type.signed and not type.floating:
            right = t.Cast(dt.unsigned(type), right)
        return t.Binary(op, left, right)

    def below(self, bound: int, expr: t.Expr) -> t.Expr:
        """Brings an integer into the range from 0 up to `bound`."""
        if isinstance(expr, t.Constant) or bound == 1:
            return t.Constant(self.random.randrange(bound))
        if bound & bound - 1 == 0:
            return t.Binary("&", expr, t.Constant(bound - 1))
        return t.Binary("%", t.Cast(dt.UINT, expr), t.Constant(bound))

    def exactly(self, plural: bool, expr: t.Expr) -> t.Expr:
        if plural and not expr.plural:
            return t.Binary("+", expr, self.coordinate())
        return expr

    # ---- Places ----

    def subscript(self, bound: int, plural: bool, depth: int) -> t.Expr:
        if depth < 0 or self.chance(0.35):
            return t.Constant(self.random.randrange(bound))
        plural = plural and self.chance(0.6)
        if self.chance(0.1):
            return self.below(bound, self.integer(plural, 0, depth - 1))
        names = [t.Name(v) for v in self.scope if v.plural == plural and dt.is_integer(v.type)]
        fallback = self.coordinate() if plural else t.Machine("nxproc")
        return self.below(bound, self.pick([*names[-3:], fallback]))

    def path(self, variable: t.Variable, plural: bool, depth: int) -> Iterator[t.Place]:
        """The places on a random way from a variable down to a scalar."""
        place: t.Place = t.Name(variable)
        while True:
            yield place
            match place.type:
                case dt.Array(_, length):
                    place = t.Index(place, self.subscript(length, plural, depth))
                case dt.Pointer(_, _, span):
                    bare = span == 1 or self.chance(0.3)
                    place = t.Index(place, None if bare else self.subscript(span, plural, depth))
                case dt.Record(_, fields):
                    place = t.Member(place, self.pick(list(fields)))
                case _:
                    return

    def place(
        self, suits: Callable[[t.Variable, t.Place], bool], plural: bool, depth: int = 1
    ) -> t.Place | None:
        """Looks for a suitable place, which is singular unless `plural`."""
        scope = [v for v in self.scope if plural or not v.plural]
        for _ in range(min(TRIES, 2 * len(scope))):
            variable = self.pick(scope[-4:] if self.chance(0.3) else scope)
            for place in self.path(variable, plural, depth):
                if (plural or not place.plural) and suits(variable, place):
                    return place
        return None

    def may_write(self, variable: t.Variable, place: t.Place) -> bool:
        indirect = isinstance(variable.type, dt.Pointer) and not isinstance(place, t.Name)
        indirect |= dt.holds_pointers(variable.type) and not dt.holds_pointers(place.type)
        if self.pure and (indirect or variable.depth == 0):
            return False
        on_pe = place.in_pe or self.uses("singular")
        return on_pe and (variable.writable or indirect)

    def target(self, kind: type, plural: bool | None = None) -> t.Place | None:
        def suits(variable: t.Variable, place: t.Place) -> bool:
            matches = isinstance(place.type, kind) and plural in (None, place.plural)
            return matches and self.may_write(variable, place)

        return self.place(suits, plural is not False)

    # ---- Pointers and records ----

    def address(
        self, want: dt.Pointer | None, plural: bool, max_depth: int, depth: int = 1
    ) -> t.Expr | None:
        """A pointer of the given type, or of any, to an object no deeper than `max_depth`."""
        for _ in range(2 * TRIES if self.scope else 0):
            variable = self.pick(self.scope)
            indirect = dt.holds_pointers(variable.type)
            if variable.depth > max_depth or not (variable.addressable or indirect):
                continue
            place = self.pick(list(self.path(variable, plural, depth)))
            result = self.address_in(place, want, plural, depth)
            if not result or (result.plural and not plural):
                continue
            found = result.type
            if not want or (found.target, found.to_plural) == (want.target, want.to_plural):
                return result
        return None

    def address_in(
        self, place: t.Place, want: dt.Pointer | None, plural: bool, depth: int
    ) -> t.Expr | None:
        type = place.type
        element = type.element if isinstance(type, dt.Array) else type
        if place.in_union or dt.is_bit_field(type):
            return None
        has_plain_bytes = element != dt.BOOL and dt.is_integer(element)
        if has_plain_bytes and (want.target == dt.UCHAR if want else self.chance(0.15)):
            view = dt.Pointer(dt.UCHAR, place.in_pe, type.size)
            first = t.Index(place, t.Constant(0)) if isinstance(type, dt.Array) else place
            place, type = t.Cast(view, t.Address(first, 1)), view
        if isinstance(type, (dt.Scalar, dt.Record)):
            return t.Address(place, 1) if not want or want.span == 1 else None
        if isinstance(type, dt.Array) and dt.holds_pointers(type):
            return None
        length = type.length if isinstance(type, dt.Array) else type.span
        span = want.span if want else self.pick([1, min(2, length), length])
        if span > length:
            return None
        if isinstance(type, dt.Pointer) and (span == length or self.chance(0.4)):
            return place
        return t.Address(t.Index(place, self.subscript(length - span + 1, plural, depth)), span)

    def whole(self, type: dt.Record, plural: bool, depth: int) -> t.Expr | None:
        """A struct or union as a value."""

        def either() -> t.Expr | None:
            arms = [self.whole(type, plural, depth - 1) for _ in "12"]
            return t.Conditional(self.test(plural, 0), *arms) if all(arms) else None

        if depth > 0 and self.chance(0.5):
            options = [
                either,
                lambda: self.remote(plural, lambda: self.whole(type, True, depth - 1)),
                lambda: self.call(plural, True, lambda result: result == type),
            ]
            if result := self.pick(options)():
                return result
        return self.place(lambda _, place: place.type == type, plural, depth)

    def of_type(self, type: dt.Type, plural: bool, depth: int, max_depth: int) -> t.Expr | None:
        """Something that can be assigned to an object of a type that is not an array."""
        if isinstance(type, dt.Record):
            return self.whole(type, plural, depth)
        if isinstance(type, dt.Scalar):
            return self.coerce(self.value(plural, depth), type)
        arms = [self.address(type, plural, max_depth) for _ in "12"]
        if all(arms) and self.chance(0.25):
            return t.Conditional(self.test(plural, 0), *arms)
        return arms[0]

    # ---- Communication ----

    def route(self, network: str) -> list[t.Expr]:
        nproc, iproc = t.Machine("nproc"), t.Machine("iproc")

        def modulo(plural: bool, bound: str) -> t.Expr:
            number = t.Cast(dt.UINT, self.exactly(plural, self.integer(plural, 0)))
            return t.Binary("%", number, t.Machine(bound))

        last = t.Binary("-", nproc, t.Constant(1))
        if network == "proc":
            return self.attempt(
                (1, lambda: [self.pick([t.Constant(0), last])]),
                (2, lambda: [modulo(False, "nproc")]),
                (1, lambda: [modulo(False, "nyproc"), modulo(False, "nxproc")]),
            )
        if network == "router":
            rotated = t.Binary("%", t.Binary("+", iproc, t.Constant(self.pick([1, 7, 70]))), nproc)
            low_bits = t.Binary("&", t.Unary("~", nproc), last)
            partner = t.Binary("&", t.Cast(dt.INT, self.integer(False, 0)), low_bits)
            regular = [t.Binary("-", last, iproc), t.Binary("/", iproc, t.Constant(3)), rotated]
            regular += [t.Binary("^", iproc, partner)] * 2
            regular += [t.Binary("-", t.Scan("Add", dt.INT, t.Constant(1)), t.Constant(1))] * 2
            return [self.pick(regular) if self.chance(0.6) else modulo(True, "nproc")]
        return self.attempt(
            (7, lambda: [t.Constant(self.pick(DISTANCES))]),
            (0.5, lambda: [self.extreme()]),
            (0.5, lambda: [t.Binary("^", self.extreme(), t.Cast(dt.INT, modulo(False, "nxproc")))]),
            (2, lambda: [t.Binary("-", t.Cast(dt.INT, modulo(False, "nxproc")), t.Constant(2))]),
            (1, lambda: [t.Binary("-", t.Machine("nxproc"), t.Constant(self.pick([0, 1])))]),
        )

    def remote(self, plural: bool, make: Callable[[], t.Expr | None]) -> t.Remote | None:
        """Wraps a plural operand in a communication form."""
        networks = ["proc"] * self.uses("proc")
        if plural:
            networks += ["router"] * 3 * self.uses("router")
            networks += (["xnet"] * 6 + ["xnetp", "xnetc"]) * self.uses("xnet")
        if not networks:
            return None
        network = self.pick(networks)
        with self.elsewhere():
            operand = make()
        if not operand or not operand.plural or dt.is_bit_field(operand.type):
            return None
        direction = self.pick(DIRECTIONS) if network.startswith("xnet") else ""
        return t.Remote(network, direction, self.route(network), operand)

    def guarded_fetch(self) -> t.Expr | None:
        """A butterfly or a shift by router, on those PEs whose partner exists."""
        step = self.pick([self.below(128, self.integer(False, 0)), t.Constant(self.pick(DISTANCES))])
        index = t.Binary(self.pick(list("^^+-")), t.Machine("iproc"), t.Cast(dt.INT, step))
        with self.elsewhere():
            operand = self.leaf(True)
        if not operand.plural or dt.is_bit_field(operand.type):
            return None
        exists = t.Binary("<", t.Cast(dt.UINT, index), t.Machine("nproc"))
        return t.Conditional(exists, t.Remote("router", "", [index], operand), self.leaf(True))

    def scan(self, depth: int) -> t.Expr:
        type = self.pick([type for type in dt.SUFFIXES if not type.floating])
        operand = self.coerce(self.value(True, depth - 1), type)
        return t.Scan(self.pick(["Add", *REDUCTIONS]), type, operand)

    def reduction(self, depth: int) -> t.Expr:
        operand = self.exactly(True, self.value(True, depth - 1))
        if self.chance(0.25):
            return t.GlobalOr(self.integral(operand))
        own = operand.type in dt.SUFFIXES and self.chance(0.7)
        type = operand.type if own else self.pick(list(dt.SUFFIXES))
        op = self.pick(["Add", *list(REDUCTIONS)[: 4 if type.floating else None]])
        return t.Reduce(op, type, self.coerce(operand, type))

    # ---- Values ----

    def extreme(self) -> t.Constant:
        return self.pick([t.Constant(self.pick(EDGES)), t.Constant(self.pick(LONG_EDGES), dt.LONG)])

    def constant(self, type: dt.Scalar | None = None) -> t.Constant:
        type = type or self.pick([dt.INT, dt.INT, self.pick(self.scalars)])
        if type.floating:
            return t.Constant(self.pick(FRACTIONS), type)
        type = dt.promote(type)
        if type == dt.LONG and self.chance(0.2):
            return t.Constant(self.pick(LONG_EDGES), type)
        if type != dt.INT and self.chance(0.4):
            return t.Constant(self.random.getrandbits(type.bits - type.signed), type)
        value = self.pick(EDGES) if self.chance(0.2) else self.random.randint(-2, 12)
        return t.Constant(value if type.signed else abs(value), type)

    def coordinate(self) -> t.Expr:
        return t.Machine(self.pick(["iproc", "iproc", "ixproc", "iyproc"]))

    def noise(self) -> t.Expr:
        """An integer that differs between PEs in all its bits, or in the low ones."""
        factor = self.pick([3, 37, 1001, 40503, 1103515245, -1640531535])
        product = t.Binary("*", t.Machine("iproc"), t.Constant(factor))
        return t.Binary(self.pick([">>", "+", "^"]), product, t.Constant(self.random.randint(1, 5)))

    def leaf(self, plural: bool, depth: int = 1) -> t.Expr:
        def stored() -> t.Expr | None:
            insists = plural and self.chance(0.7)
            return self.place(
                lambda _, p: isinstance(p.type, dt.Scalar) and (p.plural or not insists),
                plural,
                depth,
            )

        focus = self.focus if self.focus and (plural or not self.focus.plural) else None
        return self.attempt(
            (3, lambda: focus),
            (9, stored),
            (2, self.constant),
            (1.5 * plural, self.coordinate),
            (0.2, lambda: t.Machine(self.pick(["nproc", "nxproc", "nyproc"]))),
        )

    def integer(self, plural: bool, depth: int, place_depth: int = 0) -> t.Expr:
        expr = self.value(plural, depth) if depth > 0 else self.leaf(plural, place_depth)
        return self.integral(expr)

    def arithmetic(self, plural: bool, depth: int) -> t.Expr:
        left, right = self.value(plural, depth - 1), self.value(plural, depth - 1)
        if left.type.floating or right.type.floating:
            return t.Binary(self.pick(list("++--**/")), left, right)
        return self.operation(self.pick([*"+++--**/%&|^^", "<<", ">>", ">>"]), left, right)

    def negation(self, plural: bool, depth: int) -> t.Expr:
        operand = self.value(plural, depth - 1)
        if operand.type.floating or (operand.plural and self.chance(0.5)):
            return t.Unary("-", operand)
        return t.Unary("~", operand)

    def extremum(self, plural: bool, depth: int) -> t.Expr:
        a, b = self.value(plural, depth - 1), self.leaf(plural)
        return t.Conditional(t.Binary(self.pick(["<", ">", "<=", ">="]), a, b), a, b)

    def guarded_division(self, plural: bool, depth: int) -> t.Expr:
        """Divides by something that may be zero on the PEs that the guard leaves out."""
        dividend = self.integer(plural, depth - 1)
        divisor = t.Binary("&", self.integer(plural, 0), t.Constant(self.pick([1, 3, 255])))
        guard = t.Cast(dt.LONG, divisor, plural and self.chance(0.5))
        quotient = t.Binary(self.pick(["/", "%"]), dividend, divisor)
        return t.Conditional(guard, quotient, self.leaf(plural))

    def library_call(self, depth: int) -> t.Expr | None:
        name = self.pick([name for name in FUNCTIONS if "tame" not in name])
        type, operand = FUNCTIONS[name][0], self.value(True, depth - 1)
        if type.floating:
            return t.LibraryCall(name, operand) if type in self.scalars and operand.plural else None
        operand = self.exactly(True, self.integral(operand))
        return t.LibraryCall(name, t.Cast(dt.SHORT, operand))

    def call(
        self, plural: bool, pure: bool, suits: Callable[[dt.Type | None], bool]
    ) -> t.Call | None:
        callees = [
            callee
            for callee in self.callable
            if suits(callee.result) and (callee.pure or not pure) and (plural or not callee.plural)
        ]
        return self.call_to(self.pick(callees)) if callees else None

    def call_to(self, callee: t.Signature) -> t.Call | None:
        with self.having(callable=[]):
            arguments = [self.of_type(p.type, p.plural, 1, 99) for p in callee.parameters]
            if callee.recursive:
                arguments[0] = self.below(3, self.integer(callee.parameters[0].plural, 0))
        return t.Call(callee, arguments) if all(arguments) else None

    def value(self, plural: bool, depth: int) -> t.Expr:
        """A number, singular unless `plural`."""
        if depth <= 0:
            return self.leaf(plural)

        def inner() -> t.Expr:
            return self.value(plural, depth - 1)

        def fetched() -> t.Expr:
            return self.value(True, depth - 1 if self.chance(0.3) else 0)

        return self.attempt(
            (2, lambda: self.leaf(plural)),
            (9, lambda: self.arithmetic(plural, depth)),
            (0.7, lambda: self.negation(plural, depth)),
            (1.5, lambda: self.cast(self.pick(self.scalars), inner())),
            (0.8, lambda: self.test(plural, depth - 1)),
            (1.2, lambda: t.Conditional(self.test(plural, depth - 2), inner(), inner())),
            (0.5, lambda: self.extremum(plural, depth)),
            (0.3, lambda: self.guarded_division(plural, depth)),
            (0.8 * plural, lambda: self.library_call(depth)),
            (5, lambda: self.remote(plural, fetched)),
            ((0.6 if plural else 5) * self.uses("reduce"), lambda: self.reduction(depth)),
            (plural * self.uses("scan"), lambda: self.scan(depth)),
            (plural * self.uses("router"), self.guarded_fetch),
            (1, lambda: self.call(plural, True, lambda type: isinstance(type, dt.Scalar))),
        )

    def position(self) -> t.Expr:
        """A test that picks PEs by where they are, and often leaves whole tiles out."""
        axis = self.pick(["", "", "x", "y"])
        size = t.Machine(f"n{axis}proc")
        bounds = [t.Binary("-", size, t.Constant(1)), t.Binary("/", size, t.Constant(2))]
        bound = self.pick([*bounds, t.Constant(self.pick([0, 1, 2, 5, 16, 64, 70]))])
        return t.Binary(self.pick(list(COMPARISONS)), t.Machine(f"i{axis}proc"), bound)

    def same_address(self, plural: bool) -> t.Expr | None:
        left = self.address(None, plural, 99)
        right = left and self.address(left.type, plural, 99)
        return right and t.Binary(self.pick(["==", "!="]), left, right)

    def test(self, plural: bool, depth: int) -> t.Expr:
        """A number that is likely to be zero on some PEs and not on others."""

        def inner() -> t.Expr:
            return self.test(plural and self.chance(0.85), depth - 1)

        def comparison() -> t.Expr:
            op = self.pick(["<", ">", *COMPARISONS])
            return t.Binary(op, self.value(plural, depth), self.leaf(plural))

        def bits() -> t.Expr:
            return self.below(self.pick([2, 2, 3, 4]), self.integer(plural, depth))

        return self.attempt(
            (4, comparison),
            (4, bits),
            (2.5 * plural, self.position),
            (0.3 * self.uses("pointers"), lambda: self.same_address(plural)),
            (2 * (depth > 0), lambda: t.Logical(self.pick(["&&", "||"]), inner(), inner())),
            (0.7 * (depth > 0), lambda: t.Unary("!", inner())),
        )

    # ---- Effects ----

    def assignment(self, target: t.Expr, depth: int) -> t.Expr:
        """An assignment, compound assignment, increment or decrement of a number."""
        place = target
        while isinstance(place, t.Remote):
            place = place.operand
        type = target.type
        with self.having(focus=target if target is place else None):
            value = self.value(target.plural, depth)
        if place.in_union and type.floating:
            # Another member could show the bits of a NaN.
            return t.Assign(target, "", self.integral(value))
        if self.chance(0.55):
            return t.Assign(target, "", self.coerce(value, type))
        if self.chance(0.2) and (target.plural or type.bits < 32 or not type.signed):
            return t.Step(target, self.pick(["+", "-"]), self.chance(0.5))
        if type.floating:
            return t.Assign(target, self.pick(list("++-*/")), value)
        if value.type.floating and target.plural and not self.pe_local and not type.is_bit_field:
            return t.Assign(target, self.pick(list("+-*")), value)
        op = self.pick([*"++++--*/%&|^^", "<<", ">>"])
        operation = self.operation(op, target, self.integral(value))
        return t.Assign(target, operation.op, operation.right)

    def store(self, depth: int, plural: bool | None = None) -> t.Expr | None:
        target = self.target(dt.Scalar, plural)
        return target and self.assignment(target, depth)

    def send(self, depth: int) -> t.Expr | None:
        def target() -> t.Expr | None:
            nested = self.chance(0.1) and self.remote(True, lambda: self.target(dt.Scalar, True))
            return nested or self.target(dt.Scalar, True)

        remote = self.remote(True, target)
        if remote and remote.network == "xnetp":
            remote.network = "xnetc"
        return remote and self.assignment(remote, depth)

    def count(self) -> t.Expr | None:
        counters = [v for v in self.scope if v.counter and (v.depth > 0 or not self.pure)]
        if not counters:
            return None
        counter = t.Name(self.pick(counters))
        if self.chance(0.7):
            return t.Step(counter, self.pick(list("+++-")), self.chance(0.5))
        return t.Assign(counter, self.pick(["+", "+", ""]), t.Constant(self.random.randint(0, 5)))

    def effect(self, depth: int) -> t.Expr:
        """A number whose evaluation may change something."""

        def inner() -> t.Expr:
            return self.effect(depth - 1) if self.chance(0.6) else self.test(True, 0)

        def used(expr: t.Expr | None) -> t.Expr | None:
            # C compilers disagree about how the value of an assignment to a bit-field promotes.
            return t.Cast(dt.INT, expr) if expr and dt.is_bit_field(expr.type) else expr

        nests = depth > 0
        return self.attempt(
            (4, lambda: used(self.store(1))),
            (3, self.count),
            (self.uses("sends"), lambda: self.send(0)),
            (2, lambda: self.call(True, self.pure, lambda type: isinstance(type, dt.Scalar))),
            (4 * nests, lambda: t.Logical(self.pick(["&&", "||"]), self.test(True, 0), inner())),
            (nests, lambda: t.Logical(self.pick(["&&", "||"]), inner(), inner())),
            (3 * nests, lambda: t.Conditional(self.test(True, 0), inner(), inner())),
            (nests, lambda: t.Comma(",", inner(), inner())),
            (nests, lambda: self.remote(True, inner)),
            (0.1, self.constant),
        )

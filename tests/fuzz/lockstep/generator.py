"""Generates whole programs from a seed. Every recursion has a small bound, as has every loop but a marathon.

Only some variables are printed at the end. The others are dead there, or were folded into `sink`
on the PEs that were active at some point, which leaves the optimiser free to get them wrong.
"""

from __future__ import annotations

from . import datatypes as dt
from . import lines, neighbours, plain
from . import tree as t
from .expressions import DIRECTIONS, ExpressionGenerator
from .sparse import sparse_branch
from .regions import region

MAX_NESTING = 4
MAX_LOOPS = 2

Statements = list[t.Stmt]


class Generator(ExpressionGenerator):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.seed = seed
        self.names = 0
        self.depth = 0
        self.loops = 0
        self.budget = 0  # statements left for this function
        self.jumps: list[str] = []
        self.signature: t.Signature | None = None  # None in the main function
        self.records: list[dt.Record] = []
        self.sink = t.Variable(f"sink_{seed}", dt.UINT, True, 0)

    def name(self, stem: str) -> str:
        """A new name. Those at file scope hold the seed, as a batch of programs shares a file."""
        self.names += 1
        return f"{stem}{self.names}" + (f"_{self.seed}" if self.depth == 0 else "")

    # ---- Types and declarations ----

    def record(self) -> dt.Record:
        if self.chance(0.3):
            # Members of one size leave no byte unspecified after a store.
            views = self.random.sample(list(dt.SUFFIXES), 3)
            members = [v if v.size == 8 else dt.Array(v, 8 // v.size) for v in views]
            return dt.record(self.name("u"), members, True)
        members = [
            self.attempt(
                (5, lambda: self.pick([*self.scalars, self.pick(list(dt.SUFFIXES))])),
                (3, lambda: dt.bit_field(self.chance(0.5), self.pick([1, 2, 3, 7, 9, 17, 31]))),
                (1, lambda: dt.Array(self.pick(self.scalars), self.pick([2, 3]))),
                (len(self.records), lambda: self.pick(self.records)),
            )
            for _ in range(self.random.randint(2, 4))
        ]
        return dt.record(self.name("s"), members, False)

    def element_type(self) -> dt.Scalar | dt.Record:
        return self.pick(self.records if self.records and self.chance(0.3) else self.scalars)

    def variable(self, type: dt.Type, plural: bool) -> t.Variable:
        everywhere = self.depth == 0 or (self.depth == 1 and not self.signature)
        pointers = dt.holds_pointers(type)
        variable = t.Variable(self.name("v" if plural else "n"), type, plural, self.depth)
        variable.partial = plural and pointers and not everywhere
        variable.addressable = self.uses("pointers") and not pointers and self.chance(0.6)
        return variable

    def initialiser(self, type: dt.Type, plural: bool) -> t.Expr:
        if isinstance(type, dt.Scalar):
            if self.depth == 0:
                return self.constant(type if type.floating else dt.INT)
            if plural and self.chance(0.75 if self.depth == 1 else 0.2):
                return self.noise()
            return self.coerce(self.value(plural, 1), type)
        if isinstance(type, dt.Array):
            parts = [type.element] * type.length
        elif type.is_union:
            first = type.fields[0].type
            number = self.noise() if plural and self.depth else self.constant(dt.INT)
            is_array = isinstance(first, dt.Array)
            return t.Braces(type, [t.Braces(first, [number]) if is_array else number])
        else:
            parts = [field.type for field in type.fields]
        count = self.random.randint(1, min(len(parts), 4))
        return t.Braces(type, [self.initialiser(part, plural) for part in parts[:count]])

    def declare(self, variable: t.Variable, value: t.Expr | None, storage: str = "") -> t.Declare:
        self.scope.append(variable)
        if self.depth == 0:
            storage = self.pick(["static ", ""])
        return t.Declare(variable, value, storage)

    def object(self) -> t.Declare:
        type, plural = self.element_type(), self.chance(0.8)
        if self.uses("arrays") and self.chance(0.3):
            tables = [20, 64, 70] * (not plural and isinstance(type, dt.Scalar))
            type = dt.Array(type, self.pick([2, 3, 4, 4, 8, *tables]))
            type = dt.Array(type, 2) if self.chance(0.1) else type
        if self.depth > 0 and not self.pure and self.chance(0.08):
            with self.having(depth=0):
                value = self.initialiser(type, plural)
            return self.declare(self.variable(type, plural), value, "static ")
        unset = plural and not self.pe_local and self.chance(0.15)
        return self.declare(
            self.variable(type, plural), None if unset else self.initialiser(type, plural)
        )

    def pointer(self) -> t.Declare | None:
        plural, is_global = self.chance(0.4), self.depth == 0
        # The address that a static pointer starts with is a constant.
        scope = [v for v in self.scope if not (is_global and dt.holds_pointers(v.type))]
        with self.having(scope=scope):
            search = (plural, self.depth, -1 if is_global else 1)
            first = self.address(None, *search)
            second = first and self.chance(0.25) and self.address(first.type, *search)
        if second:
            table = dt.Array(first.type, 2)
            return self.declare(self.variable(table, plural), t.Braces(table, [first, second]))
        return first and self.declare(self.variable(first.type, plural), first)

    def counter(self) -> t.Declare:
        type = self.pick([dt.INT, dt.INT, dt.INT, dt.LONG, dt.UINT, dt.UCHAR])
        variable = t.Variable(self.name("count"), type, False, self.depth, False, counter=True)
        near_end = [] if type.signed else [t.Constant((1 << type.bits) - 2, dt.promote(type))]
        return self.declare(variable, self.pick([*map(t.Constant, [0, 0, 3]), *near_end]))

    def declaration(self) -> t.Declare:
        return self.attempt(
            (5, self.object),
            (3 * self.uses("pointers"), self.pointer),
            (1.2 * self.uses("singular"), self.counter),
        )

    def result_of_effect(self) -> Statements:
        value, type = self.effect(2), self.pick(self.scalars)
        plural = value.plural or self.pe_local or self.chance(0.5)
        return [self.declare(self.variable(type, plural), self.coerce(value, type))]

    # ---- Simple statements ----

    def copy(self, kind: type) -> t.Expr | None:
        """Assigns a whole record, or a pointer."""
        target = self.target(kind)
        if kind is dt.Record and self.uses("sends") and self.chance(0.3):
            target = self.remote(True, lambda: self.target(kind, True))
        if not target:
            return None
        depths = (node.variable.depth for node in target.walk() if isinstance(node, t.Name))
        value = self.of_type(target.type, target.plural, 1, next(depths))
        return value and t.Assign(target, "", value)

    def stencil(self) -> t.Expr | None:
        """Updates a place from its neighbours, which may or may not be in the same place."""
        target = self.target(dt.Scalar, True)
        if not target or target.in_union:
            return None
        with self.having(focus=target):
            value = self.leaf(True)
            for _ in range(self.random.randint(1, 3)):
                term = self.remote(True, lambda: self.pick([self.focus, self.leaf(True)]))
                value = self.operation(self.pick(list("++-")), value, term) if term else value
        return t.Assign(target, "", self.coerce(value, target.type))

    def shift(self) -> t.Stmt | None:
        """Passes a variable along the xnet, as a systolic loop does."""
        target = self.target(dt.Scalar, True)
        if not isinstance(target, t.Name):
            return None
        remote = t.Remote("xnet", self.pick(DIRECTIONS), self.route("xnet"), target)
        return t.Evaluate(t.Assign(target, "", remote))

    def observe(self, value: t.Expr) -> t.Expr:
        sink = t.Name(self.sink)
        if value.type.floating:
            value = self.cast(dt.LONG, t.Binary("*", value, t.Constant(4)))
        return t.Assign(sink, "", t.Binary("+", t.Binary("*", sink, t.Constant(31)), value))

    def expression(self) -> t.Expr:
        depth = self.pick([1, 2, 2, 3])
        return self.attempt(
            (10, lambda: self.store(depth, True)),
            (2.5 * self.uses("singular"), lambda: self.store(min(depth, 2), False)),
            (3, self.count),
            (3 * self.uses("xnet"), self.stencil),
            (4 * self.uses("sends"), lambda: self.send(depth - 1)),
            (2 * self.uses("records"), lambda: self.copy(dt.Record)),
            (1.5 * self.uses("pointers"), lambda: self.copy(dt.Pointer)),
            (4, lambda: self.call(True, self.pure, lambda _: True)),
            (1.5, lambda: self.effect(2)),
            (3 * (not self.pure), lambda: self.observe(self.leaf(True))),
        )

    def jump(self, keyword: str) -> t.Jump | None:
        if keyword != "return" or not self.signature.result:
            return t.Jump(keyword)
        value = self.of_type(self.signature.result, self.signature.plural, 2, 0)
        return value and t.Jump(keyword, value)

    def guarded_jump(self) -> Statements | None:
        test = self.test(self.chance(0.85), 1)
        jump = self.jump(self.pick(self.jumps))
        return jump and [t.If(test, t.Block([jump]))]

    # ---- Compound statements ----

    def block(self, may_jump: float = 0.15, **settings: object) -> t.Block:
        with self.having(scope=list(self.scope), depth=self.depth + 1, **settings):
            body = self.statements(self.pick([1, 1, 2, 2, 3, 4]))
            if self.jumps and self.uses("jumps") and self.chance(may_jump):
                body += filter(None, [self.jump(self.pick(self.jumps))])
        return t.Block(body)

    def branch(self) -> Statements:
        test = self.effect(1) if self.chance(0.1) else self.test(self.chance(0.85), 1)
        return [t.If(test, self.block(), self.block() if self.chance(0.45) else None)]

    def regional(self) -> Statements:
        """Work on a part of the array, after a reduction that ends any kernel before it."""
        kinds = [(2 * self.uses("xnet"), self.stencil), (1, lambda: self.store(1, True))]
        kinds.append((0.05, self.expression))  # there may be nothing plural to write
        work = [self.attempt(*kinds) for _ in range(self.pick([1, 1, 2]))]
        barrier = [t.Show(t.Reduce("Add", dt.INT, t.Machine("ixproc")))] * self.uses("reduce")
        return [*barrier * (not self.pure), t.If(region(self), t.Block([*map(t.Evaluate, work)]))]

    def loop(self) -> Statements:
        """A loop whose own counter ends it. Counter and bound are each singular or plural."""
        plural_counter = self.chance(0.4)
        plural_bound = (plural_counter or not self.pe_local) and self.chance(0.6)
        type = self.pick([dt.INT, dt.INT, dt.INT, dt.UCHAR, dt.LONG, dt.SHORT])
        variable = t.Variable(self.name("i"), type, plural_counter, self.depth, writable=False)
        counter, form = t.Name(variable), self.pick(["for", "for", "for", "while", "do"])
        bound: t.Expr = t.Constant(self.random.randint(1, 5))
        if plural_bound or self.chance(0.2):
            number = self.exactly(plural_bound, self.integer(plural_bound, 1))
            bound = t.Cast(dt.INT, self.below(self.pick([3, 4, 5, 8][self.loops :]), number))
        start, op, relation, limit = t.Constant(0), "+", "<", bound
        if type.signed and plural_counter >= bound.plural and self.chance(0.3):
            start, op, relation, limit = bound, "-", ">", t.Constant(0)
        declaration = self.declare(variable, start)
        step = t.Step(counter, op)
        test: t.Expr = t.Binary(relation, counter if form == "for" else step, limit)
        if self.chance(0.25):
            with self.having(scope=self.scope[:-1]):
                test = t.Logical("&&", test, self.pick([self.test(True, 0), self.effect(0)]))
        jumps = [*self.jumps, "break", "continue"]
        callable = self.callable if self.loops == 0 else []
        body = self.block(0.03, loops=self.loops + 1, jumps=jumps, callable=callable)
        if self.uses("xnet") and self.chance(0.4):
            body.body += filter(None, [self.shift() for _ in range(self.random.randint(1, 2))])
        if self.pe_local and not plural_counter:
            self.scope.remove(variable)  # it ends at the slowest PE's count
        return [declaration, t.Loop(test, step if form == "for" else None, body, form == "do")]

    def marathon(self) -> Statements:
        type = self.pick([dt.UINT, dt.UINT, dt.ULONG])
        step = self.pick([4096, 4095, 3001]) * self.pick([1, -1])
        longest = (1 << 32) // abs(step) + self.random.randint(1, 40)
        start = self.pick([0, 7, (1 << type.bits) - 1])
        return [t.Marathon(type, start, step, longest, self.pick([0, 50, 300]))]

    def switch(self) -> Statements:
        plural = self.chance(0.75)
        test = self.below(self.pick([3, 4, 5]), self.exactly(plural, self.integer(plural, 1)))
        sections = []
        for label in self.random.sample([0, 1, 2, 3, None], self.random.randint(2, 4)):
            body = self.block(jumps=[*self.jumps, "break"])
            if self.chance(0.6) and not isinstance(body.body[-1], t.Jump):
                body.body.append(t.Jump("break"))
            sections.append(t.Section(label, body))
        return [t.Switch(test, sections)]

    def goto(self) -> Statements:
        label = self.name("label")
        if self.chance(0.5):
            return [t.Goto(label, self.test(False, 0), self.block(), False)]
        turns = t.Variable(self.name("i"), dt.INT, False, self.depth)
        test = t.Binary("<", t.Step(t.Name(turns), "+"), t.Constant(2))
        body = self.block(loops=self.loops + 1)
        return [t.Declare(turns, t.Constant(0)), t.Goto(label, test, body, True)]

    def everywhere(self) -> Statements:
        with self.elsewhere():
            return [t.All(self.block(jumps=self.jumps if self.chance(0.5) else []))]

    def statements(self, count: int) -> Statements:
        body: Statements = []
        while count > 0 and (self.budget > 0 or not body):
            count -= 1
            self.budget -= 1
            nests = self.depth <= MAX_NESTING and self.budget > 0
            loops = nests and self.loops < MAX_LOOPS
            runs_once = self.loops == 0 and not self.signature
            masked = self.depth > 1 or self.signature is not None
            body += self.attempt(
                (10, lambda: [t.Evaluate(self.expression())]),
                (1.5, lambda: [self.declaration()]),
                (0.7, self.result_of_effect),
                (1.5 * (loops and self.uses("xnet", "proc")), lambda: plain.statement(self)),
                (2 * (bool(self.jumps) and self.uses("jumps")), self.guarded_jump),
                (4 * nests, self.branch),
                (2.5, lambda: neighbours.exchange(self, loops)),
                (1.2 * (nests and self.uses("xnet")), lambda: sparse_branch(self)),
                (2.5 * (self.depth <= 2 and not self.pe_local), self.regional),
                (2.5 * (nests and not self.pure), lambda: lines.statements(self)),
                (3.5 * (loops and self.uses("loops")), self.loop),
                (0.2 * (runs_once and self.uses("singular")), self.marathon),
                (1.2 * (nests and self.uses("switch")), self.switch),
                (1.5 * (loops and self.uses("goto")), self.goto),
                (2 * (nests and masked and self.uses("all")), self.everywhere),
            )
        return body

    # ---- Functions ----

    def parameter(self) -> t.Variable:
        pointer = self.uses("pointers") and self.chance(0.6) and self.address(None, False, 0)
        type = pointer.type if pointer else self.element_type()
        return self.variable(type, self.chance(0.3 if pointer else 0.8))

    def recursion(self) -> Statements:
        level = t.Name(self.signature.parameters[0])
        with self.having(scope=list(self.scope), depth=2):
            call = self.call_to(self.signature)
            if not call:
                return []
            call.arguments[0] = t.Binary("-", level, t.Constant(1))
            first: t.Stmt = t.Evaluate(call)
            if call.type:
                first = self.declare(self.variable(call.type, call.plural), call)
            body = t.Block([first, *self.statements(1)])
        return [t.If(t.Binary(">", level, t.Constant(0)), body)]

    def function(self) -> t.Function | None:
        result = self.element_type() if self.chance(0.75) else None
        plural = bool(result) and (self.pe_local or self.chance(0.85))
        pure = bool(result) and self.chance(0.4)
        signature = t.Signature(self.name("f"), result, plural, [], pure, self.chance(0.2))
        self.budget = self.random.randint(2, 6)
        with self.having(
            scope=list(self.scope), depth=1, loops=1, signature=signature, pure=pure,
            jumps=["return"], callable=[c for c in self.callable if not c.recursive],
        ):  # fmt: skip
            if signature.recursive:
                level = t.Variable(self.name("level"), dt.INT, self.chance(0.6), 1, writable=False)
                signature.parameters.append(level)
            signature.parameters += [self.parameter() for _ in range(self.random.randint(1, 3))]
            self.scope += signature.parameters
            body = self.statements(2)
            body += self.recursion() if signature.recursive else []
            body += self.statements(2)
            last = self.jump("return")
        if not last:
            return None
        self.callable.append(signature)
        storage = self.pick(["static ", "static ", "", "__attribute__((noinline)) "])
        return t.Function(signature, t.Block([*body, last] if result else body), storage)

    def heap_block(self) -> t.Declare:
        type = dt.Pointer(self.element_type(), True, self.pick([1, 2, 4]))
        variable = t.Variable(self.name("heap"), type, False, 1, writable=False)
        return self.declare(variable, t.Allocate(type))

    def report(self, variable: t.Variable) -> Statements:
        """Prints a scalar, or a few parts of something larger."""
        paths = (self.path(variable, False, -1) for _ in range(3))
        places = {str(place): place for *_, place in paths}
        return [t.Show(place) for place in places.values()]

    def main(self) -> t.Function:
        self.depth, self.budget = 1, self.random.randint(5, 14)
        heap = [self.heap_block()] if self.uses("pointers") and self.chance(0.4) else []
        body: Statements = [*heap, *(self.declaration() for _ in range(self.random.randint(2, 4)))]
        for variable in self.scope:
            if variable.depth == 0 and variable.plural and variable.type in self.scalars:
                body.append(t.Evaluate(t.Assign(t.Name(variable), "", self.noise())))
        body += self.statements(self.budget)
        share = self.pick([0.3, 0.6, 1])
        for variable in self.scope:
            if variable.counter or self.chance(share):
                body += self.report(variable)
            elif self.chance(0.4):
                *_, place = self.path(variable, True, 0)
                body.append(t.If(self.test(True, 0), t.Block([t.Evaluate(self.observe(place))])))
        body += [t.Show(t.Name(self.sink)), *(t.Free(t.Name(block.variable)) for block in heap)]
        signature = t.Signature(f"program_{self.seed}", None, False, [], False, False)
        return t.Function(signature, t.Block(body))

    def program(self) -> t.Program:
        for _ in range(self.uses("records") * self.random.randint(1, 2)):
            self.records.append(self.record())
        globals = [t.Declare(self.sink, None, "static ")]
        globals += [self.declaration() for _ in range(self.random.randint(1, 4))]
        count = self.uses("calls") * self.random.randint(1, 2)
        functions = list(filter(None, [self.function() for _ in range(count)]))
        return t.Program(self.seed, self.pe_local, self.records, globals, functions, self.main())


def generate(seed: int) -> t.Program:
    return Generator(seed).program()

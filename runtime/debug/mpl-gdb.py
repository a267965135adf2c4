"""Shows plural data and the active set in gdb. docs/debugging.md describes the commands.

mplc describes a plural type as a typedef with "plural" in its name, a pointer to plural data as an
offset in PE memory, and a plural variable as a struct of one such pointer. For a static, that holds
the number of its cell instead, which is negative.
"""
from __future__ import annotations

import re
import struct
from dataclasses import dataclass
from typing import Callable, Iterator, Optional, Union

import gdb

WORD = 4
CHUNK = 1024  # the PEs whose words are fetched together
PREVIEW = 8  # the PEs that `print` shows
TOKEN = re.compile(r"""'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|\.?\d(?:[eEpP][-+]|[\w.])*"""
                   r"|[\w$]+(?:::\w+)*|->|&&|\|\||<<|>>|[<>=!]=|\S")
TYPE_WORDS = set("void char short int long float double signed unsigned _Bool struct union enum "
                 "const volatile".split())


@dataclass
class Window:
    x: int
    y: int
    width: int
    height: int


@dataclass
class Choices:
    """What `mpl pe` and `mpl window` have set."""
    pe: Optional[int] = None
    window: Optional[Window] = None


choices = Choices()


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def frames() -> Iterator[gdb.Frame]:
    frame: Optional[gdb.Frame] = gdb.selected_frame()
    while frame:
        yield frame
        frame = frame.older()


def current_array() -> int:
    """Where gdb cannot find thread-local data, the program's own array has to do."""
    try:
        return int(gdb.parse_and_eval("*(long *)&mpl_current"))
    except gdb.error:
        return int(gdb.parse_and_eval("(long)&mpl_program_array"))


class Machine:
    """The selected thread's PE array, as it stands at one stop."""

    LAYOUT = struct.Struct("6iqQQ")  # the start of MplMachine, in runtime/abi/abi.h

    def __init__(self) -> None:
        try:
            fields = self.LAYOUT.unpack(read(current_array(), self.LAYOUT.size))
        except gdb.error as error:
            raise gdb.GdbError("This program has no PE array.") from error
        names = "nproc nxproc nyproc lnproc lxproc lyproc".split()
        self.shape: dict[str, int] = dict(zip(names, fields))
        self.count: int = fields[0]
        self.width: int = fields[1]
        self.height: int = fields[2]
        self.stride: int = fields[6]
        self.memory: int = fields[7]
        self.cells: int = fields[8]
        self.chunks: dict[int, bytes] = {}
        if not self.memory:
            raise gdb.GdbError("The PE array does not exist until the program runs.")

    def offset_for(self, bits: int) -> int:
        if bits < 2 ** 63:
            return bits
        return int.from_bytes(read(self.cells + 8 * (bits - 2 ** 64), 8), "little")

    def word(self, pe: int, offset: int) -> bytes:
        first = pe - pe % CHUNK
        address = self.memory + offset * self.stride + WORD * first
        if address not in self.chunks:
            self.chunks[address] = read(address, WORD * min(CHUNK, self.count - first))
        return self.chunks[address][WORD * (pe - first):][:WORD]

    def load(self, pe: int, offset: int, size: int) -> bytes:
        if not 0 < offset < 2 ** 31:
            raise gdb.GdbError(f"PE {pe} has no memory at {offset:#x}.")
        words = range(offset - offset % WORD, offset + size, WORD)
        return b"".join(self.word(pe, at) for at in words)[offset % WORD:][:size]

    def coordinates(self, pe: int) -> dict[str, int]:
        return {"iproc": pe, "ixproc": pe % self.width, "iyproc": pe // self.width}

    def checked(self, pe: int) -> int:
        if not 0 <= pe < self.count:
            raise gdb.GdbError(f"The {self.width}x{self.height} array has no PE {pe}.")
        return pe

    def name(self, pe: int) -> str:
        return f"PE {pe} (ixproc {pe % self.width}, iyproc {pe // self.width})"


class ActiveSet:
    def __init__(self, machine: Machine, offset: int) -> None:
        self.bits = read(machine.memory + offset * machine.stride, (machine.count + 7) // 8)
        self.total = machine.count

    @staticmethod
    def here(machine: Machine) -> Optional[ActiveSet]:
        """That of the nearest MPL frame, or None if its code does not keep track of it."""
        for frame in frames():
            try:
                return ActiveSet(machine, int(frame.read_var("__active")["mpl_bits"]))
            except (ValueError, gdb.error):
                table = frame.find_sal().symtab
                if table and table.producer == "mplc" and frame.older():
                    return None
        return None

    def __contains__(self, pe: int) -> bool:
        return bool(self.bits[pe // 8] >> pe % 8 & 1)

    def first(self) -> int:
        number = int.from_bytes(self.bits, "little")
        return max((number & -number).bit_length() - 1, 0)

    def __str__(self) -> str:
        return f"{bin(int.from_bytes(self.bits, 'little')).count('1')} of {self.total} PEs"


def known_active_set(machine: Machine) -> ActiveSet:
    active = ActiveSet.here(machine)
    if not active:
        raise gdb.GdbError("The active set is known only in code compiled with -g -O0.")
    return active


# ---- Expressions on one PE ----


@dataclass
class Place:
    """An object in PE memory that has not been read yet."""
    type: gdb.Type
    offset: int


Operand = Union[Place, gdb.Value]


def fields_of(kind: gdb.Type) -> list[gdb.Field]:
    kind = kind.strip_typedefs()
    return kind.fields() if kind.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION) else []


def is_wrapper(kind: gdb.Type, member: str) -> bool:
    return [field.name for field in fields_of(kind)] == [member]


def plural_target(kind: gdb.Type) -> Optional[gdb.Type]:
    """What a pointer to plural data points to on one PE; None for any other type."""
    kind = kind.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_PTR and re.search(r"\bplural\b", kind.target().name or ""):
        return kind.target().target()
    return None


def operand_of(value: gdb.Value) -> Operand:
    if not is_wrapper(value.type, "mpl_address"):
        return value
    if value.is_optimized_out:
        raise gdb.GdbError("That variable has been optimised out; compile with -g -O0.")
    pointer = value["mpl_address"]
    return Place(pointer.type.target().target(), Machine().offset_for(int(pointer)))


def member_place(record: Place, name: str) -> Optional[Place]:
    """None for a bit-field, and for a name that is no member."""
    for field in fields_of(record.type):
        place = Place(field.type, record.offset + field.bitpos // 8)
        if field.name == name and not field.bitsize:
            return place
        inner = None if field.name else member_place(place, name)
        if inner:
            return inner
    return None


def is_cast(word: str) -> bool:
    if word in TYPE_WORDS:
        return True
    symbol = gdb.lookup_symbol(word)[0] if word.isidentifier() else None
    return bool(symbol and symbol.addr_class == gdb.SYMBOL_LOC_TYPEDEF)


class Evaluation:
    """Follows names, members, subscripts and `*` itself, since they may lead into PE memory, and
    hands their values to gdb for the rest."""

    def __init__(self, machine: Machine, pe: int, text: str = "") -> None:
        self.machine = machine
        self.pe = machine.checked(pe)
        self.tokens: list[str] = TOKEN.findall(text)[::-1]
        self.held = 0

    def result(self) -> gdb.Value:
        return self.load(self.expression(""))

    def load(self, operand: Operand) -> gdb.Value:
        if isinstance(operand, Place):
            data = self.machine.load(self.pe, operand.offset, operand.type.sizeof)
            return gdb.Value(data, operand.type)  # type: ignore  # the stubs lack this form
        return operand

    def peek(self, depth: int = 1) -> str:
        return self.tokens[-depth] if len(self.tokens) >= depth else ""

    def take(self) -> str:
        if not self.tokens:
            raise gdb.GdbError("The expression is incomplete.")
        return self.tokens.pop()

    def expression(self, closer: str) -> Operand:
        parts: list[Union[str, Operand]] = [*self.prefixes(), self.operand()]
        while self.peek() != closer:
            if self.peek() == "=":
                raise gdb.GdbError("Plural data cannot be changed from gdb.")
            parts += [self.take(), *self.prefixes(), self.operand()]
        if closer:
            self.take()
        if len(parts) == 1 and not isinstance(parts[0], str):
            return parts[0]
        return gdb.parse_and_eval(" ".join(map(self.text_for, parts)))

    def text_for(self, part: Union[str, Operand]) -> str:
        if isinstance(part, str):
            return part
        self.held += 1
        gdb.set_convenience_variable(f"_mpl{self.held}", self.load(part))
        return f"$_mpl{self.held}"

    def prefixes(self) -> Iterator[str]:
        while True:
            if self.peek() in ("-", "+", "!", "~", "sizeof"):
                yield self.take()
            elif self.peek() == "(" and is_cast(self.peek(2)):
                while self.peek() != ")":
                    yield self.take()
                yield self.take()
            else:
                return

    def operand(self) -> Operand:
        token = self.take()
        if token == "*":
            return self.element(self.operand(), 0)
        operand = self.expression(")") if token == "(" else self.primary(token)
        while self.peek() in ("[", ".", "->"):
            step = self.take()
            if step == "[":
                operand = self.element(operand, int(self.load(self.expression("]"))))
            else:
                operand = self.member(self.element(operand, 0) if step == "->" else operand)
        return operand

    def primary(self, token: str) -> Operand:
        known = self.machine.shape | self.machine.coordinates(self.pe)
        return operand_of(gdb.parse_and_eval(str(known.get(token, token))))

    def element(self, base: Operand, index: int) -> Operand:
        kind = base.type.strip_typedefs()
        if isinstance(base, Place) and kind.code == gdb.TYPE_CODE_ARRAY:
            return Place(kind.target(), base.offset + index * kind.target().sizeof)
        target = plural_target(kind)
        if target is None:
            return self.load(base)[index]
        return Place(target, int(self.load(base)) + index * target.sizeof)

    def member(self, record: Operand) -> Operand:
        name = self.take()
        place = member_place(record, name) if isinstance(record, Place) else None
        return place or self.load(record)[name]


# ---- What `print`, `info locals` and `backtrace` show ----


@dataclass
class Printer:
    describe: Callable[[gdb.Value], str]
    value: gdb.Value

    def to_string(self) -> str:
        try:
            return self.describe(self.value)
        except (gdb.error, gdb.GdbError) as error:
            return f"<{error}>"


def describe_variable(variable: gdb.Value) -> str:
    machine, place = Machine(), operand_of(variable)
    is_array = place.type.strip_typedefs().code == gdb.TYPE_CODE_ARRAY
    if choices.pe is not None or is_array or fields_of(place.type):
        pe = choices.pe or 0
        return f"PE {pe}: {Evaluation(machine, pe).load(place)}"
    values = [str(Evaluation(machine, pe).load(place)) for pe in range(min(PREVIEW, machine.count))]
    return "{" + ", ".join(values + ["..."] * (machine.count > PREVIEW)) + "}"


def find_printer(value: gdb.Value) -> Optional[Printer]:
    if is_wrapper(value.type, "mpl_address") and not value.is_optimized_out:
        return Printer(describe_variable, value)
    if is_wrapper(value.type, "mpl_bits"):
        return Printer(lambda bits: str(ActiveSet(Machine(), int(bits["mpl_bits"]))), value)
    if plural_target(value.type) is not None and not value.is_optimized_out:
        return Printer(lambda pointer: f"({pointer.type}) {int(pointer):#x}", value)
    return None


# ---- Commands ----


def numbers(argument: str) -> list[int]:
    return [int(gdb.parse_and_eval(word)) for word in gdb.string_to_argv(argument)]


def visible(machine: Machine, side: int) -> tuple[range, range]:
    """The columns and rows to show, which are `side` of each if no window is set."""
    window = choices.window or Window(0, 0, side, side)
    columns = range(window.x, min(window.x + window.width, machine.width))
    rows = range(window.y, min(window.y + window.height, machine.height))
    if not columns or not rows:
        raise gdb.GdbError(f"The window is outside the {machine.width}x{machine.height} array.")
    if len(columns) * len(rows) < machine.count:
        print(f"Columns {columns[0]} to {columns[-1]} and rows {rows[0]} to {rows[-1]} of "
              f"{machine.width}x{machine.height}; `mpl window` shows others.")
    return columns, rows


def choose_pe(argument: str) -> None:
    """Choose the PE whose values are shown: mpl pe NUMBER, or mpl pe X Y.
Without an argument, go back to showing the first few."""
    given = numbers(argument)
    if not given:
        choices.pe = None
        return
    machine = Machine()
    if len(given) > 2 or (len(given) == 2 and not 0 <= given[0] < machine.width):
        raise gdb.GdbError(f"Give a PE's number, or its column (0 to {machine.width - 1}) and row.")
    choices.pe = machine.checked(given[0] + sum(given[1:]) * machine.width)
    print(machine.name(choices.pe))


def choose_window(argument: str) -> None:
    """Choose the PEs that grids show: mpl window X Y WIDTH HEIGHT.
Without an argument, go back to the north-west corner."""
    given = numbers(argument)
    if given and (len(given) != 4 or min(given) < 0):
        raise gdb.GdbError("Give the first column and row, the width and the height.")
    choices.window = Window(*given) if given else None


def print_on_pe(expression: str) -> None:
    """Print an expression on the chosen PE, or else the first active one: mpl print EXPRESSION."""
    machine = Machine()
    active = ActiveSet.here(machine)
    pe = choices.pe if choices.pe is not None else active.first() if active else 0
    value = Evaluation(machine, pe, expression).result()
    print(f"{machine.name(pe)}{', inactive' if active and pe not in active else ''}: {value}")


def cell_text(value: gdb.Value) -> str:
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_FLT:
        return f"{float(value):.6g}"
    if kind.code == gdb.TYPE_CODE_PTR:
        return f"{int(value):#x}"
    if kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_BOOL):
        return str(int(value))
    return value.format_string(pretty_structs=False, pretty_arrays=False)


def print_grid(expression: str) -> None:
    """Print an expression on a grid of PEs: mpl grid EXPRESSION.
Inactive PEs are in parentheses, and those where it has no value show a question mark."""
    machine = Machine()
    active = ActiveSet.here(machine)
    columns, rows = visible(machine, 16)
    errors: list[Exception] = []

    def cell(pe: int) -> str:
        try:
            text = cell_text(Evaluation(machine, pe, expression).result())
        except (gdb.error, gdb.GdbError) as error:
            errors.append(error)
            text = "?"
        return f"({text})" if active and pe not in active else f"{text} "

    table = [[f"{x} " for x in columns]]
    table += [[cell(y * machine.width + x) for x in columns] for y in rows]
    if len(errors) == len(columns) * len(rows):
        raise errors[0]
    width = max(len(text) for line in table for text in line)
    for label, line in zip(["y\\x", *map(str, rows)], table):
        print(f"{label:>4} | {' '.join(text.rjust(width) for text in line)}".rstrip())


def print_active(_: str) -> None:
    """Draw the active set, with # for an active PE: mpl active."""
    machine = Machine()
    active = known_active_set(machine)
    print(f"{active} are active.")
    columns, rows = visible(machine, 64)
    for y in rows:
        print(f"{y:>4} | " + "".join(".#"[y * machine.width + x in active] for x in columns))


class Command(gdb.Command):
    def __init__(self, name: str, action: Callable[[str], None]) -> None:
        self.__doc__ = action.__doc__
        self.action = action
        super().__init__(name, gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION, " " not in name)

    def invoke(self, argument: str, from_tty: bool) -> None:
        try:
            self.action(argument)
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from error


class Function(gdb.Function):
    def __init__(self, name: str, action: Callable[..., Union[gdb.Value, bool]]) -> None:
        self.__doc__ = action.__doc__
        self.action = action
        super().__init__(name)

    def invoke(self, *arguments: gdb.Value) -> Union[gdb.Value, bool]:
        return self.action(*arguments)


def list_commands(_: str) -> None:
    """Look at the plural data and the active set of an MPL program."""
    gdb.execute("help mpl")


def value_on_pe(pe: gdb.Value, expression: gdb.Value) -> gdb.Value:
    """$pe(NUMBER, "EXPRESSION") is the value of the expression on that PE."""
    return Evaluation(Machine(), int(pe), expression.string()).result()


def is_active(pe: gdb.Value) -> bool:
    """$active(NUMBER) is whether that PE is active."""
    machine = Machine()
    return machine.checked(int(pe)) in known_active_set(machine)


def install() -> None:
    gdb.pretty_printers.append(find_printer)
    Command("mpl", list_commands)
    Command("mpl pe", choose_pe)
    Command("mpl window", choose_window)
    Command("mpl print", print_on_pe)
    Command("mpl grid", print_grid)
    Command("mpl active", print_active)
    Function("pe", value_on_pe)
    Function("active", is_active)
    # `step` enters the program's functions, not the runtime's.
    for folder in ("host", "array", "schedule", "backends", "library", "check", "profile"):
        gdb.execute(f"skip -gfile runtime/{folder}/*", to_string=True)


install()

"""The types of generated programs.

Sizes and offsets are the interpreter's. They are C's wherever a program can tell, that is, in
arrays of scalars and in unions.
"""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Scalar:
    name: str
    code: str  # the element format of a memoryview
    size: int
    bits: int  # fewer than the size holds, in a bit-field
    signed: bool
    floating: bool = False

    @property
    def is_bit_field(self) -> bool:
        return self != BOOL and self.bits < 8 * self.size

    @property
    def least(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def greatest(self) -> int:
        return self.least + (1 << self.bits) - 1


@dataclass(frozen=True)
class Pointer:
    target: Type
    to_plural: bool
    span: int  # the generator keeps this many elements within reach
    code = "q"
    size = 8


@dataclass(frozen=True)
class Array:
    element: Type
    length: int

    @property
    def size(self) -> int:
        return self.element.size * self.length


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    offset: int


@dataclass(frozen=True)
class Record:
    name: str
    fields: tuple[Field, ...]
    size: int
    is_union: bool

    def definition(self) -> str:
        members = ""
        for field in self.fields:
            width = f" : {field.type.bits}" if is_bit_field(field.type) else ""
            members += f" {declare(field.type, False, field.name)}{width};"
        return f"{self.name} {{{members} }};"


Type = Scalar | Pointer | Array | Record

BOOL = Scalar("_Bool", "B", 1, 1, False)
CHAR = Scalar("signed char", "b", 1, 8, True)
UCHAR = Scalar("unsigned char", "B", 1, 8, False)
SHORT = Scalar("short", "h", 2, 16, True)
USHORT = Scalar("unsigned short", "H", 2, 16, False)
INT = Scalar("int", "i", 4, 32, True)
UINT = Scalar("unsigned", "I", 4, 32, False)
LONG = Scalar("long", "q", 8, 64, True)
ULONG = Scalar("unsigned long", "Q", 8, 64, False)
FLOAT = Scalar("float", "f", 4, 32, True, floating=True)
DOUBLE = Scalar("double", "d", 8, 64, True, floating=True)

# The types of the library's families, by suffix.
SUFFIXES = {
    CHAR: "8", SHORT: "16", INT: "32", LONG: "64",
    UCHAR: "8u", USHORT: "16u", UINT: "32u", ULONG: "64u",
    FLOAT: "f", DOUBLE: "d",
}  # fmt: skip


def is_floating(type: Type) -> bool:
    return isinstance(type, Scalar) and type.floating


def is_integer(type: Type) -> bool:
    return isinstance(type, Scalar) and not type.floating


def is_bit_field(type: Type) -> bool:
    return isinstance(type, Scalar) and type.is_bit_field


def holds_pointers(type: Type) -> bool:
    return isinstance(type.element if isinstance(type, Array) else type, Pointer)


def bit_field(signed: bool, bits: int) -> Scalar:
    return replace(INT if signed else UINT, bits=bits)


def promote(type: Scalar) -> Scalar:
    return INT if type.bits < INT.bits else type


def common(left: Scalar, right: Scalar) -> Scalar:
    """C's usual arithmetic conversions."""
    return max(promote(left), promote(right), key=lambda t: (t.floating, t.size, not t.signed))


def unsigned(type: Scalar) -> Scalar:
    return ULONG if type.size == 8 else UINT


def padded(size: int) -> int:
    return -(-size // 8) * 8


def record(tag: str, members: list[Type], is_union: bool) -> Record:
    fields, end = [], 0
    for index, member in enumerate(members):
        offset = 0 if is_union else end
        fields.append(Field(f"m{index}", member, offset))
        end = max(end, offset + padded(member.size))
    return Record(f"{'union' if is_union else 'struct'} {tag}", tuple(fields), end, is_union)


def declare(type: Type, plural: bool, name: str = "") -> str:
    """Spells a declaration, or a type name if there is no name."""
    qualifier = "plural " if plural else ""
    if isinstance(type, Array):
        return declare(type.element, plural, f"{name}[{type.length}]")
    if isinstance(type, Pointer):
        name = f"*{qualifier}{name}"
        name = f"({name})" if isinstance(type.target, Array) else name
        return declare(type.target, type.to_plural, name)
    return f"{qualifier}{type.name} {name}".rstrip()

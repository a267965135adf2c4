"""Turns a call's arguments into the slots that entries.py reads."""
from __future__ import annotations

from typing import Any

import numpy as np

from .array import Array, Field
from .entries import fits_slot
from .signatures import Type
from .values import Number, Values, address, convert, on_each_pe


class Call:
    """What the arguments of one call come to."""
    __slots__ = ("slots", "held", "shape", "array", "uniform", "fields", "written")

    def __init__(self, array: Array | None) -> None:
        self.slots: list[Any] = []
        self.held: list[Values] = []  # the arrays whose addresses are in the slots
        self.array, self.shape = array, array.shape if array else None
        # Two kinds of slot must wait for the array: a number for every PE, and a field.
        self.uniform: list[tuple[int, Values]] = []
        self.fields: list[tuple[int, Field]] = []
        self.written: list[tuple[Values, Values]] = []  # the caller's array, and what MPL gets for it

    def hold(self, data: Values) -> int:
        self.held.append(data)
        return address(data)

    def take_shape(self, shape: tuple[int, ...], what: str) -> None:
        if self.shape is None:
            if not (shape[0] and shape[1]):
                raise ValueError(f"{what} is empty, and an array has at least one PE")
            self.shape = (shape[0], shape[1])
        elif shape[:2] != self.shape:
            other = self.array or "an earlier argument"
            raise ValueError(f"{what} has the shape {shape}, but {other} has {self.shape}")

    def take_array(self, field: Field, what: str) -> None:
        if self.array and field.array is not self.array:
            raise ValueError(f"{what} is a field of another Array than the call's")
        self.take_shape(field.shape, what)
        self.array = field.array

    def complete(self, array: Array) -> None:
        for index, value in self.uniform:
            self.slots[index] = self.hold(np.full(array.shape, value))
        for index, field in self.fields:
            self.slots[index] = field._place()

    def write_back(self) -> None:
        for original, data in self.written:
            if data is not original:
                np.copyto(original, data, "same_kind")


class Parameter:
    """`format` is that of its slots, for the module struct."""
    format = "Q"

    def __init__(self, kind: Type, what: str) -> None:
        element = kind.target or kind
        assert element.dtype is not None
        self.dtype, self.is_const, self.what = element.dtype, element.is_const, what

    def add(self, call: Call, value: Any) -> None:
        raise NotImplementedError


class SingularValue(Parameter):
    def __init__(self, kind: Type, what: str) -> None:
        super().__init__(kind, what)
        self.number, self.is_direct = Number(self.dtype, what), fits_slot(self.dtype)
        if self.is_direct:
            self.format = {"f": "d", "i": "q"}.get(self.dtype.kind, "Q")

    def add(self, call: Call, value: Any) -> None:
        value = self.number.check(value)
        call.slots.append(value if self.is_direct else call.hold(np.array(value, self.dtype)))


class PluralValue(Parameter):
    def add(self, call: Call, value: Any) -> None:
        if type(value) is not np.ndarray:
            if isinstance(value, (int, float, np.number, np.bool_)):
                value = Number(self.dtype, self.what).check(value)
                call.uniform.append((len(call.slots), np.array(value, self.dtype)))
                call.slots.append(0)
                return
            if isinstance(value, Field):
                call.take_array(value, self.what)
        data = convert(value, self.dtype, self.what)
        if data.ndim != 2:
            raise ValueError(f"{self.what} takes the shape (height, width), not {data.shape}")
        call.take_shape(data.shape, self.what)
        call.slots.append(call.hold(data))


class Pointer(Parameter):
    def lend(self, call: Call, value: Any) -> Values:
        """The packed array that stands for the value during the call."""
        if self.is_const:
            return convert(value, self.dtype, self.what)
        what = f"{self.what} is not const, so it"
        if not isinstance(value, np.ndarray):
            raise TypeError(f"{what} takes a NumPy array, not {type(value).__name__}")
        if not value.flags.writeable:
            raise ValueError(f"{what} cannot take a read-only array")
        original = np.asarray(value)
        data = convert(original, self.dtype, self.what)
        if data is not original and not np.can_cast(self.dtype, value.dtype, "same_kind"):
            raise TypeError(f"{what} is written back, and {self.dtype} does not convert to {value.dtype}")
        for other, _ in call.written:
            if np.shares_memory(other, original):
                raise ValueError(f"{what} cannot overlap another argument that is written")
        call.written.append((original, data))
        return data


class PluralPointer(Pointer):
    format = "QQQ"

    def add(self, call: Call, value: Any) -> None:
        if isinstance(value, Field):
            if value.dtype != self.dtype:
                raise TypeError(f"{self.what} takes a field of {self.dtype}, not of {value.dtype}")
            call.take_array(value, self.what)
            call.fields.append((len(call.slots), value))
            call.slots += (0, 0, 0)
        else:
            data = self.lend(call, value)
            count = on_each_pe(data.shape, self.dtype, self.what)
            call.take_shape(data.shape, self.what)
            call.slots += (0, call.hold(data), count)


class SingularPointer(Pointer):
    def add(self, call: Call, value: Any) -> None:
        if isinstance(value, (bytes, bytearray)) and self.dtype.itemsize == 1:
            value = np.frombuffer(value, self.dtype)
        elif isinstance(value, (int, float, Field)):
            raise TypeError(f"{self.what} takes a NumPy array, not {type(value).__name__}")
        elif self.is_const and isinstance(value, (list, tuple)) and not value:
            value = np.empty(0, self.dtype)
        call.slots.append(call.hold(self.lend(call, value)))


class String(SingularPointer):
    def add(self, call: Call, value: Any) -> None:
        if isinstance(value, str):
            if "\0" in value:
                raise ValueError(f"{self.what} takes a string without a null character")
            value = value.encode(errors="surrogateescape")
        super().add(call, bytearray(value + b"\0") if isinstance(value, bytes) else value)


def parameter_for(kind: Type, what: str) -> Parameter:
    if not kind.target:
        return (PluralValue if kind.is_plural else SingularValue)(kind, what)
    if kind.target.is_plural:
        return PluralPointer(kind, what)
    return (String if kind.is_string else SingularPointer)(kind, what)

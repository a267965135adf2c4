"""Arrays of PEs, and the data that stays on them."""
from __future__ import annotations

import contextvars
import operator
import struct
import weakref
from typing import Any, NoReturn

import numpy as np
import numpy.typing as npt

from .locks import Guarded
from .native import Module, Report
from .values import Values, address, convert, on_each_pe

# The arrays of the `with` statements that are open, the innermost last.
entered: contextvars.ContextVar[tuple[Array, ...]] = contextvars.ContextVar("mplc", default=())


class Array(Guarded):
    """A grid of PEs with plural statics and fields of its own.

    A call runs on it inside `with array:`, or if an argument is one of its fields. Calls on one array take
    turns; those on different arrays run at once.
    """

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        width, height = operator.index(width), operator.index(height)
        if width < 1 or height < 1 or width * height >= 2**31:
            raise ValueError(f"an array of PEs cannot be {width}x{height}")
        self._shape = (height, width)
        # The first library to run here decides on the back end, so the PEs are made then.
        self._module: Module | None = None
        self._handle = 0
        self._report = Report()
        # The collector may drop a field at any moment, even inside a call, so the next call frees it.
        self._dropped: list[int] = []

    @property
    def width(self) -> int:
        return self._shape[1]

    @property
    def height(self) -> int:
        return self._shape[0]

    @property
    def shape(self) -> tuple[int, int]:
        """(height, width), as NumPy has it."""
        return self._shape

    def field(self, values: npt.ArrayLike, dtype: npt.DTypeLike = None) -> Field:
        """A copy of values of shape (height, width) or (height, width, k)."""
        data = np.asarray(values)
        field = Field(self, data.dtype if dtype is None else dtype,
                      data.shape[2] if data.ndim == 3 else None)
        field.set(values)
        return field

    def zeros(self, dtype: npt.DTypeLike, k: int | None = None) -> Field:
        """A field of one zero on each PE, or of k."""
        return Field(self, dtype, k)

    def interrupt(self) -> None:
        """Makes the call that another thread is running here raise Fault."""
        if self._module:
            self._module.runtime.interrupt(self._handle)

    def __enter__(self) -> Array:
        entered.set((*entered.get(), self))
        return self

    def __exit__(self, *exception: object) -> None:
        entered.set(entered.get()[:-1])

    def __repr__(self) -> str:
        return f"mplc.Array({self.width}, {self.height})"

    def __reduce__(self) -> NoReturn:
        raise TypeError("an Array and its fields cannot be copied or pickled; use Field.get()")

    def _prepare(self, module: Module) -> None:
        """Makes ready for a call by that library. This and `_run` need the lock."""
        if not self._module:
            self._handle = module.runtime.array_new(self.width, self.height)
            # At exit, a daemon thread may still be running on it.
            weakref.finalize(self, module.runtime.array_free, self._handle).atexit = False
            self._module = module
        elif module.runtime is not self._module.runtime:
            raise ValueError(f"{self} has been used by a library for another back end")
        while self._dropped:
            self._serve("free", self._dropped.pop())

    def _run(self, module: Module, entry: int, slots: bytes) -> None:
        module.call(self._handle, entry, slots, self._report)

    def _serve(self, operation: str, *slots: int) -> None:
        """Calls one of prelude.m's entries."""
        assert self._module
        self._run(self._module, self._module.entry(f"mplc_field_{operation}"),
                  struct.pack(f"{len(slots)}Q", *slots))


class Field:
    """Plural data that stays on an array's PEs, for a `plural T *` parameter. Array.field makes one."""

    def __init__(self, array: Array, dtype: npt.DTypeLike, k: int | None = None) -> None:
        self._array = array
        self._dtype: np.dtype[Any] = np.dtype(dtype).newbyteorder("=")
        if self._dtype.kind not in "biuf" or self._dtype == np.float16:
            raise TypeError(f"MPL has no type for {self._dtype}")
        self._shape: tuple[int, ...] = array.shape if k is None else (*array.shape, operator.index(k))
        self._bytes = on_each_pe(self._shape, self._dtype, "a field") * self._dtype.itemsize
        self._pointer = 0
        self._waiting: Values | None = None  # its values until a call needs it; None for zeros

    @property
    def array(self) -> Array:
        return self._array

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._dtype

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    def get(self) -> Values:
        """A copy of the values."""
        with self._array._lock:
            if not self._pointer:
                return np.zeros(self._shape, self._dtype) if self._waiting is None else self._waiting.copy()
            values = np.empty(self._shape, self._dtype)
            self._array._serve("get", self._pointer, address(values), self._bytes)
            return values

    def set(self, values: npt.ArrayLike) -> None:
        """Replaces the values by others of the same shape."""
        data = convert(values, self._dtype, "the field")
        if data.shape != self._shape:
            raise ValueError(f"the field has the shape {self._shape}, but the values have {data.shape}")
        with self._array._lock:
            if self._pointer:
                self._array._serve("put", self._pointer, address(data), self._bytes)
            else:
                self._waiting = data.copy()

    def __array__(self, dtype: npt.DTypeLike = None, copy: bool | None = None) -> Values:
        if copy is False:
            raise ValueError("a field's values can only be copied")
        return np.asarray(self.get(), dtype)

    def __repr__(self) -> str:
        return f"<mplc.Field {self._shape} of {self._dtype}>"

    def __reduce__(self) -> NoReturn:
        self._array.__reduce__()

    def _place(self) -> int:
        """Its pointer on the PEs. The array must be prepared, and locked."""
        if not self._pointer:
            pointer = np.zeros((), np.uintp)
            self._array._serve("new", address(pointer), self._bytes)
            if not pointer:
                raise MemoryError(f"no room in PE memory for {self}")
            weakref.finalize(self, self._array._dropped.append, int(pointer))
            if self._waiting is not None:
                self._array._serve("put", int(pointer), address(self._waiting), self._bytes)
            self._pointer, self._waiting = int(pointer), None
        return self._pointer

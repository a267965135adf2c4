"""Python's values as MPL's. `what` names the destination, for messages."""
from __future__ import annotations

import ctypes
import numbers
import operator
from typing import Any

import numpy as np
import numpy.typing as npt

Values = npt.NDArray[Any]


def address(data: Values) -> int:
    """Of a packed array. The first way is the quicker, but takes none that is read-only or empty."""
    try:
        return ctypes.addressof(ctypes.c_char.from_buffer(data.data))
    except (TypeError, ValueError):
        return data.ctypes.data


def convert(value: Any, dtype: np.dtype[Any], what: str) -> Values:
    """The value as a packed array of that type: itself if it is one."""
    data = np.asarray(value)
    if data.dtype == dtype:
        flags = data.flags
        return data if flags.c_contiguous and flags.aligned else data.copy()
    if not np.can_cast(data.dtype, dtype, "same_kind"):
        given = data.dtype if data.ndim else type(value).__name__
        raise TypeError(f"{what} takes {dtype}, to which {given} does not convert by the same_kind rule")
    return data.astype(dtype, order="C")


def on_each_pe(shape: tuple[int, ...], dtype: np.dtype[Any], what: str) -> int:
    """The k of (height, width, k), or 1 for (height, width)."""
    if len(shape) not in (2, 3):
        raise ValueError(f"{what} takes the shape (height, width) or (height, width, k), not {shape}")
    count = shape[2] if len(shape) == 3 else 1
    if not 0 < count * dtype.itemsize < 2**31:
        raise ValueError(f"{what} cannot have {count} values on each PE")
    return count


class Number:
    """Checks single values for one type."""

    def __init__(self, dtype: np.dtype[Any], what: str) -> None:
        self.dtype, self.what, self.is_real = dtype, what, dtype.kind == "f"
        self.least, self.most = (np.iinfo(dtype).min, np.iinfo(dtype).max) if dtype.kind in "iu" else (0, 1)

    def check(self, value: Any) -> Any:
        if type(value) is int and self.least <= value <= self.most:
            return value
        if isinstance(value, (np.bool_, np.ndarray)) and value.ndim == 0:
            value = value.item()
        if self.is_real:
            return self.real(value)
        try:
            whole = operator.index(value)
        except TypeError:
            raise TypeError(f"{self.what} takes an integer, not {type(value).__name__}") from None
        if not self.least <= whole <= self.most:
            raise ValueError(f"{self.what} takes {self.least} to {self.most}, not {whole}")
        return whole

    def real(self, value: Any) -> Any:
        if isinstance(value, (float, np.floating)):
            return value
        if not isinstance(value, (int, numbers.Real)):
            raise TypeError(f"{self.what} takes a real number, not {type(value).__name__}")
        try:
            nearest = float(value)
        except OverflowError:
            raise ValueError(f"{self.what} takes {self.dtype}, for which the value is too large") from None
        return value if isinstance(value, numbers.Integral) else nearest

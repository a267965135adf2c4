"""A visible function, as Python calls it."""
from __future__ import annotations

import ctypes
import inspect
import keyword
import struct
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .arguments import Call, Parameter, parameter_for
from .array import Array, entered
from .entries import entry_name
from .signatures import Signature
from .values import Values

if TYPE_CHECKING:
    from .library import Library


def python_name(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


class Function:
    """Takes its arguments by position or by name. A name that Python reserves gets a final `_`."""

    def __init__(self, library: Library, index: int, signature: Signature) -> None:
        self.__name__ = self.__qualname__ = python_name(signature.name)
        self.__doc__ = str(signature)
        self._library, self._index, self._signature = library, index, signature
        self._names = [python_name(name) for name in signature.parameters]
        self._module, self._result = library._module, signature.result

    @cached_property
    def _plan(self) -> tuple[list[Parameter], struct.Struct, int]:
        """The parameters, the layout of the slots, and the entry."""
        if obstacle := self._signature.obstacle():
            raise TypeError(f"Python cannot call {self.__name__}(): {obstacle}")
        parameters = [parameter_for(kind, f"'{name}' of {self.__name__}()")
                      for name, kind in zip(self._names, self._signature.parameters.values())]
        layout = struct.Struct("".join(parameter.format for parameter in parameters) + "Q")
        return parameters, layout, self._module.entry(entry_name(self._index))

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        parameters, layout, entry = self._plan
        if named or len(arguments) != len(parameters):
            arguments = self._bind(arguments, named)
        arrays = entered.get()
        call = Call(arrays[-1] if arrays else None)
        for parameter, value in zip(parameters, arguments):
            parameter.add(call, value)
        module, kind = self._module, self._result
        if module.fixed_shape and call.shape and call.shape != module.fixed_shape:
            raise ValueError(f"{self.__name__}() was compiled for the shape {module.fixed_shape}, "
                             f"not {call.shape}")

        def work(array: Array) -> None:
            with array._lock:
                array._prepare(module)
                call.complete(array)
                room = 0 if kind.is_void else call.hold(
                    np.empty(array.shape if kind.is_plural else (), np.uintp if kind.target else kind.dtype))
                array._run(module, entry, layout.pack(*call.slots, room))

        if call.array:
            work(call.array)
        else:
            self._library._arrays.run(module, call.shape, work)
        call.write_back()
        return None if kind.is_void else self._read(call.held[-1])

    def _bind(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        rest = [named[name] for name in self._names[len(arguments):] if name in named]
        if len(rest) == len(named) == len(self._names) - len(arguments):
            return (*arguments, *rest)
        try:
            return self.__signature__.bind(*arguments, **named).args
        except TypeError as error:
            raise TypeError(f"{self.__doc__}: {error}") from None

    def _read(self, result: Values) -> Any:
        if self._result.is_plural:
            return result
        if not self._result.target:
            return result.item()
        return ctypes.string_at(int(result)).decode(errors="surrogateescape") if result else None

    @property
    def __signature__(self) -> inspect.Signature:
        return inspect.Signature([inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD)
                                  for name in self._names])

    def __repr__(self) -> str:
        return f"<mplc.Function {self.__doc__}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._library, self.__name__)

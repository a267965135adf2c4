"""Finds an array for a call that names none."""
from __future__ import annotations

from collections.abc import Callable

from .array import Array
from .locks import Guarded
from .native import Module, Runtime

Shape = tuple[int, int]
Work = Callable[[Array], None]

# What is kept when a call needs a new array.
MOST_IDLE_ARRAYS = 16
MOST_IDLE_PES = 2**23


class Pool(Guarded):
    """For libraries without variables, to which one array is as good as another."""

    def __init__(self) -> None:
        super().__init__()
        self.idle: list[tuple[tuple[Runtime, Shape], Array]] = []  # the latest first

    def take(self, key: tuple[Runtime, Shape]) -> Array:
        with self._lock:
            for index, (known, _) in enumerate(self.idle):
                if known == key:
                    return self.idle.pop(index)[1]
            self.trim()
        height, width = key[1]
        return Array(width, height)

    def trim(self) -> None:
        del self.idle[MOST_IDLE_ARRAYS:]
        while sum(array.width * array.height for _, array in self.idle) > MOST_IDLE_PES:
            self.idle.pop()

    def run(self, module: Module, shape: Shape | None, work: Work) -> None:
        key = (module.runtime, shape or module.default_shape)
        array = self.take(key)
        work(array)  # after a fault the array is dropped, with whatever the call had allocated
        with self._lock:
            self.idle.insert(0, (key, array))


class Home(Guarded):
    """For a library with variables. Like a program it has one array, and its calls take turns."""

    def __init__(self) -> None:
        super().__init__()
        self.array: Array | None = None

    def run(self, module: Module, shape: Shape | None, work: Work) -> None:
        with self._lock:
            if not self.array or (shape and shape != self.array.shape):
                height, width = shape or module.default_shape
                self.array = Array(width, height)
            work(self.array)


pool = Pool()

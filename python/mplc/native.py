"""Loaded code, through ctypes. Each call releases the GIL."""
from __future__ import annotations

import ctypes
import errno
import os
import re
import subprocess
import sys
import threading
from ctypes import c_char_p, c_int, c_void_p
from typing import Any

from . import build
from .errors import Fault


class Report(ctypes.Structure):
    """<mpl/array.h>'s MplFailure."""
    _fields_ = [("message", ctypes.c_char * 512), ("file", c_char_p), ("line", c_int), ("pe", c_int)]


class Shared:
    """Back ends have runtimes with the same names, so everything is found through a library's own handle."""

    def __init__(self, path: str) -> None:
        self.handle = ctypes.CDLL(path, ctypes.RTLD_LOCAL)

    def entry(self, name: str) -> int:
        return ctypes.cast(getattr(self.handle, name), c_void_p).value or 0

    def bind(self, name: str, result: Any, *parameters: Any, use_errno: bool = False) -> Any:
        return ctypes.CFUNCTYPE(result, *parameters, use_errno=use_errno)(self.entry(name))


class Runtime(Shared):
    """One back end's, with bridge.c. It starts before any library, so that none has a say in the default shape."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.call = self.bind("mplc_call", c_int, c_void_p, c_void_p, c_char_p, ctypes.POINTER(Report), c_int)
        self.mpl_array_new = self.bind("mpl_array_new", c_void_p, c_int, c_int, use_errno=True)
        self.array_free = self.bind("mpl_array_free", None, c_void_p)
        self.interrupt = self.bind("mpl_interrupt", None, c_void_p)
        width, height = c_int(), c_int()
        self.handle.mpl_get_shape(ctypes.byref(width), ctypes.byref(height))
        self.default_shape = (height.value, width.value)

    def array_new(self, width: int, height: int) -> int:
        handle: int | None = self.mpl_array_new(width, height)
        if handle:
            return handle
        if ctypes.get_errno() == errno.EINVAL:
            raise ValueError(f"{width}x{height} is more PEs than an array can have")
        raise MemoryError(f"no room for an array of {width}x{height} PEs")


runtimes: dict[tuple[str, ...], Runtime] = {}


def rehearse(path: str) -> None:
    """A runtime that cannot start, as without a device, ends the process that loads it. So another goes first."""
    folder, name = os.path.split(path)
    trial = subprocess.run(["/bin/true"], cwd=folder, env={**os.environ, "LD_PRELOAD": f"./{name}"},
                           capture_output=True, encoding="utf-8", errors="replace")
    if trial.returncode:
        raise Fault(trial.stderr.strip().split("true: error: ")[-1] or "the runtime cannot start")


def runtime_for(backend: tuple[str, ...]) -> Runtime:
    if backend not in runtimes:
        path = build.obtain_bridge(backend).path
        if backend or any(name.startswith("MPL_") for name in os.environ):
            rehearse(path)
        runtimes.setdefault(backend, Runtime(path))
    return runtimes[backend]


def fixed_shape(flags: tuple[str, ...]) -> tuple[int, int] | None:
    sides = [match for flag in flags if (match := re.fullmatch(r"--shape=(\d+)[xX](\d+)", flag))]
    return (int(sides[-1][2]), int(sides[-1][1])) if sides else None


class Module(Shared):
    """A library with entries."""

    def __init__(self, path: str, recipe: build.Recipe) -> None:
        self.recipe, self.runtime = recipe, runtime_for(recipe.backend)
        super().__init__(path)
        if self.entry("mpl_try") != self.runtime.entry("mpl_try"):
            raise ValueError("the back end must be named in flags itself, and not in a file of options")
        self.fixed_shape = fixed_shape(recipe.flags)
        self.default_shape = self.fixed_shape or self.runtime.default_shape

    def call(self, array: int, entry: int, slots: bytes, report: Report) -> None:
        # What Python has printed comes before what MPL prints.
        if sys.__stdout__ and not sys.__stdout__.closed:
            sys.__stdout__.flush()
        if self.runtime.call(array, entry, slots, report, threading.get_ident() == threading.main_thread().ident):
            raise self.fault(report)

    def fault(self, report: Report) -> Fault:
        message = self.recipe.renamed(report.message.decode(errors="replace"))
        pe = report.pe if report.pe >= 0 else None
        if not report.file or os.fsdecode(report.file) == build.ENTRIES_NAME:
            return Fault(message, pe=pe)
        return Fault(message, self.recipe.renamed(os.fsdecode(report.file)), report.line, pe)

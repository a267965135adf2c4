"""Calls MPL, the data-parallel C of the MasPar, on NumPy arrays.

    lib = mplc.load("smooth.m")
    out = lib.smooth(image, steps=4)    # visible plural float smooth(plural float v, int steps)
"""
from typing import Any

from .array import Array, Field
from .errors import CompileError, CompileWarning, Fault
from .function import Function
from .library import Library, compile, load

__all__ = ["Array", "CompileError", "CompileWarning", "Fault", "Field", "Function", "Library",
           "compile", "load"]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext mplc` calls this."""
    from . import magic
    magic.register(shell)

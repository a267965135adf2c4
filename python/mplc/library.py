"""Compiled MPL, loaded into this process."""
from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator

from . import build, placement, signatures
from .cache import Product
from .errors import CompileWarning
from .function import Function
from .native import Module


class Library:
    """Its attributes are the visible functions, and iterating gives them all."""

    def __init__(self, recipe: build.Recipe, product: Product) -> None:
        interface = signatures.read(product.signatures)
        self._recipe = recipe
        self._module = Module(product.path, recipe)
        self._arrays: placement.Home | placement.Pool = placement.Home() if interface.has_variables else placement.pool
        self._functions = [Function(self, index, signature)
                           for index, signature in enumerate(interface.functions)]
        for function in self._functions:
            vars(self).setdefault(function.__name__, function)

    def __getattr__(self, name: str) -> Function:
        names = ", ".join(function.__name__ for function in vars(self).get("_functions", []))
        raise AttributeError(f"the library has no visible function '{name}'; it has {names or 'none'}")

    def __iter__(self) -> Iterator[Function]:
        return iter(self._functions)

    def __repr__(self) -> str:
        return f"<mplc.Library {' '.join(self._recipe.files) or self._recipe.text_name}>"

    def __reduce__(self) -> tuple[object, ...]:
        return open_library, (self._recipe,)


# A shared library is loaded once and stays, and so do its variables.
loaded: dict[str, Library] = {}


def open_library(recipe: build.Recipe) -> Library:
    if "--mpi" in recipe.flags:
        raise ValueError("Python cannot load a library for --mpi, which only a program can start")
    product = build.obtain(recipe)
    if product.diagnostics:
        warnings.warn(product.diagnostics, CompileWarning, stacklevel=3)
    return loaded.get(product.path) or loaded.setdefault(product.path, Library(recipe, product))


def checked(flags: Iterable[str | os.PathLike[str]]) -> tuple[str, ...]:
    if isinstance(flags, (str, bytes)):
        raise TypeError(f"flags takes a list of words, such as {flags.split()!r}")
    return tuple(map(os.fsdecode, flags))


def load(path: str | os.PathLike[str], *more: str | os.PathLike[str],
         flags: Iterable[str | os.PathLike[str]] = ()) -> Library:
    """Compiles one source file or several, unless the cache has them. `flags` are mplc's options."""
    files = tuple(os.path.join(os.getcwd(), os.fsdecode(each)) for each in (path, *more))
    for file in files:
        open(file, "rb").close()
    return open_library(build.Recipe(os.getcwd(), checked(flags), files))


def compile(text: str, flags: Iterable[str | os.PathLike[str]] = ()) -> Library:
    """The same for source text, whose `#include "..."` starts from the current folder."""
    if not isinstance(text, str):
        raise TypeError(f"compile takes MPL text, not {type(text).__name__}; load takes a path")
    return open_library(build.Recipe(os.getcwd(), checked(flags), text=text))

"""From sources to a shared library with entries for Python."""
from __future__ import annotations

import functools
import itertools
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from . import cache, entries, signatures, toolchain
from .errors import CompileError

# Those that change what a build makes.
VARIABLES = ["MPLC_MARCH", "MPLC_CC", "CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH"]
OWN_FILES = ["prelude.m", "entries.py", "build.py"]
BACKENDS = ["--gpu"]
ENTRIES_NAME = "<entries>"


class Recipe(NamedTuple):
    """All that another process needs to make the same library."""
    folder: str  # where relative paths start
    flags: tuple[str, ...]
    files: tuple[str, ...] = ()
    text: str | None = None
    text_name: str = "<text>"

    @property
    def backend(self) -> tuple[str, ...]:
        """The flag that chooses one, or none for threads."""
        return tuple(flag for flag in BACKENDS if flag in self.flags)

    def sources(self) -> list[str]:
        if self.text is None:
            return list(self.files)
        return ["-iquote", self.folder, cache.save_source(self.text.encode(errors="surrogateescape"))]

    def renamed(self, message: str) -> str:
        """The message, with the text's name in place of that of its file in the cache."""
        if self.text is None:
            return message
        return message.replace(self.sources()[-1], self.text_name)

    def run(self, *words: str) -> tuple[str, str]:
        try:
            output, diagnostics = toolchain.run([*self.sources(), *self.flags, *words], self.folder)
        except CompileError as error:
            raise CompileError(self.renamed(error.diagnostics)) from None
        return output, self.renamed(diagnostics)

    def describe(self) -> str:
        return self.run("--emit=signatures", "-shared", "-o", "-")[0]


@functools.lru_cache(maxsize=None)
def processor() -> str:
    """Code is for this processor, and several machines may share a home."""
    with open("/proc/cpuinfo", errors="replace") as file:
        lines = itertools.takewhile(str.strip, file)
        return "".join(line for line in lines if line.startswith(("model", "flags", "Features")))


def key_of(recipe: Recipe) -> str:
    compiler = toolchain.find()
    status = os.stat(compiler)
    variables = [os.environ.get(name) for name in VARIABLES]
    if not (recipe.flags or recipe.text or any(variables)):
        recipe = recipe._replace(folder="")
    facts = ascii([recipe, variables, compiler, status.st_size, status.st_mtime_ns, processor()])
    return cache.digest(facts.encode(), *((toolchain.PACKAGE / name).read_bytes() for name in OWN_FILES))


def prerequisites(rules: str) -> Iterator[str]:
    """The files that make rules name, less their targets."""
    for word in re.findall(r"(?:\\[ \t#]|[^ \t\n])+", rules.replace("\\\n", " ")):
        if not word.endswith(":"):
            yield re.sub(r"\\([ \t#])|\$(\$)", r"\1\2", word)


def option_values(flags: tuple[str, ...], option: str) -> list[str]:
    return [flag[len(option):] or following for flag, following in zip(flags, (*flags[1:], ""))
            if flag.startswith(option)]


def linked_files(recipe: Recipe) -> Iterator[str]:
    """What a build may read without the preprocessor: objects, archives and files of options."""
    yield from recipe.files
    yield from (flag.lstrip("@") for flag in recipe.flags if not flag.startswith("-"))
    for folder in option_values(recipe.flags, "-L"):
        yield from (os.path.join(folder, f"lib{name}.a") for name in option_values(recipe.flags, "-l"))


def with_entries(recipe: Recipe, scratch: Path) -> tuple[str, list[str]]:
    """Returns the signatures, and what to add to the command."""
    described, source = recipe.describe(), scratch / "entries.m"
    prelude = f'#line 1 "{ENTRIES_NAME}"\n' + (toolchain.PACKAGE / "prelude.m").read_text()
    source.write_text(entries.write(signatures.read(described), prelude, not recipe.backend), encoding="utf-8")
    # Without -Bsymbolic, a function named `step` or `index` would give way to the C library's.
    return described, ["-x", "none", str(source), "-Wl,-Bsymbolic,-z,defs"]


def build(recipe: Recipe, key: str, scratch: Path, has_entries: bool) -> cache.Product:
    recipe.sources()  # saves the text, which must be older than the build
    rules, library = scratch / "rules", scratch / "library.so"
    rules.touch()
    started = rules.stat().st_ctime_ns

    described, words = with_entries(recipe, scratch) if has_entries else ("", [])
    _, diagnostics = recipe.run(*words, "-shared", "-MD", "-MF", str(rules), "-o", str(library))
    inputs = {*prerequisites(os.fsdecode(rules.read_bytes())), *linked_files(recipe)}.difference(words)
    return cache.store(key, cache.Product(str(library), described, diagnostics),
                       [os.path.join(recipe.folder, path) for path in inputs], started)


def obtain(recipe: Recipe, has_entries: bool = True) -> cache.Product:
    key = key_of(recipe)
    if product := cache.find(key):
        return product
    with tempfile.TemporaryDirectory(prefix="mplc-") as scratch:
        return build(recipe, key, Path(scratch), has_entries)


def obtain_bridge(backend: tuple[str, ...]) -> cache.Product:
    return obtain(Recipe(str(toolchain.PACKAGE), backend, (str(toolchain.PACKAGE / "bridge.c"),)), has_entries=False)

"""Finds and runs the command mplc."""
from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from .errors import CompileError

PACKAGE = Path(__file__).resolve().parent


def prefixes() -> Iterator[Path]:
    """Where the compiler that came with this package may be."""
    yield PACKAGE / "prefix"  # from a wheel
    for folder in list(PACKAGE.parents)[:3]:
        if folder.name == "lib":
            yield folder.parent


def find() -> str:
    if named := os.environ.get("MPLC"):
        found = shutil.which(named)
        if not found:
            raise FileNotFoundError(f"MPLC names '{named}', which is not a program")
    else:
        folders = [str(prefix / "bin") for prefix in prefixes()] + os.get_exec_path()
        found = shutil.which("mplc", path=os.pathsep.join(folders))
        if not found:
            raise FileNotFoundError("cannot find the command mplc; put it on PATH, or name it in MPLC")
    return os.path.realpath(found)


def run(words: Sequence[str], folder: str) -> tuple[str, str]:
    """Returns the output and the diagnostics."""
    done = subprocess.run([find(), *words], cwd=folder, stdin=subprocess.DEVNULL,
                          capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise CompileError(done.stderr.rstrip() or f"mplc ended with status {done.returncode}")
    return done.stdout, done.stderr.rstrip()

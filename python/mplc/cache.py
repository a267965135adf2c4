"""Keeps built libraries, and finds one again while all that went into it is unchanged.

A request's key names a manifest, which lists the files that the build read, each with its digest. A library is
named by its own digest. Every file appears whole, by a rename, so processes may share the folder without locks.
"""
from __future__ import annotations

import atexit
import contextlib
import functools
import hashlib
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

KEPT_SECONDS = 30 * 24 * 3600
SUFFIXES = (".json", ".so", ".m")


class Product(NamedTuple):
    path: str
    signatures: str
    diagnostics: str


def digest(*parts: bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(b"%d:" % len(part))
        total.update(part)
    return total.hexdigest()[:32]


def file_digest(path: str) -> str | None:
    try:
        with open(path, "rb") as file:
            return digest(file.read())
    except OSError:
        return None


@functools.lru_cache(maxsize=None)
def temporary_folder() -> Path:
    path, owner = tempfile.mkdtemp(prefix="mplc-"), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(path, ignore_errors=True)

    return Path(path)


def folder() -> Path:
    """An account without a home that it can write to gets a cache that lasts as long as the process."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    path = os.path.abspath(os.environ.get("MPLC_CACHE") or os.path.join(home, "mplc"))
    with contextlib.suppress(OSError):
        os.makedirs(path, mode=0o700, exist_ok=True)
    return Path(path) if os.path.isdir(path) and os.access(path, os.W_OK) else temporary_folder()


def save(name: str, content: bytes) -> str:
    place = folder()
    descriptor, draft = tempfile.mkstemp(dir=place, suffix=".draft")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
        os.replace(draft, place / name)
    except BaseException:
        os.unlink(draft)
        raise
    return str(place / name)


def save_source(text: bytes) -> str:
    """Text gets a lasting file, since diagnostics, gdb and the profile show its lines."""
    path = folder() / f"{digest(text)}.m"
    return str(path) if file_digest(str(path)) == path.stem else save(path.name, text)


def library_name(image: bytes, signatures: str) -> str:
    return f"{digest(image, signatures.encode())}.so"


def find(key: str) -> Product | None:
    place = folder()
    try:
        manifest = json.loads((place / f"{key}.json").read_bytes())
        name, signatures = manifest["library"], manifest["signatures"]
        if (all(file_digest(path) == known for path, known in manifest["inputs"].items())
                and library_name((place / name).read_bytes(), signatures) == name):
            return Product(str(place / name), signatures, manifest["diagnostics"])
    except (OSError, ValueError, KeyError):
        pass
    return None


def is_older(path: str, moment: int) -> bool:
    return not os.path.exists(path) or os.stat(path).st_ctime_ns <= moment


def store(key: str, built: Product, inputs: Iterable[str], started: int) -> Product:
    """`started` is when the build began, in the nanoseconds of a file's times."""
    prune()
    image = Path(built.path).read_bytes()
    name = library_name(image, built.signatures)
    kept = built._replace(path=save(name, image))
    digests = {path: file_digest(path) for path in inputs}
    # Of a file that was saved during the build, nobody knows which version was read.
    if all(is_older(path, started) for path in digests):
        manifest = {"library": name, "signatures": built.signatures,
                    "diagnostics": built.diagnostics, "inputs": digests}
        save(f"{key}.json", json.dumps(manifest).encode())
    return kept


def prune() -> None:
    """Removes the cache's own files that have long been neither read nor written."""
    for path in folder().glob("[0-9a-f]" * 32 + ".*"):
        with contextlib.suppress(OSError):
            status = path.stat()
            if path.suffix in SUFFIXES and max(status.st_atime, status.st_mtime) < time.time() - KEPT_SECONDS:
                path.unlink()

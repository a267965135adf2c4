"""What pip calls to make a wheel (PEP 517). The wheel holds the package, with mplc and its runtime inside it.
`--config-settings built=FOLDER` takes those from a finished build, and runs no make."""
from __future__ import annotations

import base64
import csv
import hashlib
import io
import os
import re
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

Settings = dict[str, str] | None

ROOT = Path(__file__).resolve().parent.parent
TAG = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
SOURCES = ["Makefile", "README.md", "pyproject.toml", "compiler", "mk", "python", "runtime"]

# It does not import the package, which would wait for NumPy.
COMMAND = """#!python
import importlib.util, os, signal, sys
package = os.path.dirname(importlib.util.find_spec("mplc").origin)
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
os.execv(os.path.join(package, "prefix/bin/mplc"), sys.argv)
"""


def version() -> str:
    return str(re.findall(r'#define MPLC_VERSION "(.*)"', (ROOT / "compiler/driver/main.c").read_text())[0])


def metadata() -> str:
    return (f"Metadata-Version: 2.1\nName: mplc\nVersion: {version()}\n"
            "Summary: Compiles MPL, the data-parallel C of the MasPar, and calls it on NumPy arrays\n"
            "Requires-Python: >=3.10\nRequires-Dist: numpy>=1.22\nDescription-Content-Type: text/markdown\n\n"
            + (ROOT / "README.md").read_text(encoding="utf-8"))


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


def build_tree(settings: Settings) -> Path:
    if settings and "built" in settings:
        return ROOT / settings["built"]
    if subprocess.run(["make", f"-j{len(os.sched_getaffinity(0))}", "BUILD=build", "compiler", "runtime"],
                      cwd=ROOT).returncode:
        raise SystemExit("mplc did not build; docs/install.md lists what it needs")
    return ROOT / "build"


def without_debug_information(path: Path) -> bytes:
    content = path.read_bytes()
    if not content.startswith((b"\x7fELF", b"!<arch>")) or not shutil.which("strip"):
        return content
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["strip", "--strip-debug", path, "-o", Path(folder, "stripped")], check=True)
        return Path(folder, "stripped").read_bytes()


def contents(tree: Path, stem: str) -> Iterator[tuple[str, bytes]]:
    """A wheel has no links, so libmpl.so becomes a copy."""
    for path in files_under(ROOT / "python/mplc"):
        yield str(path.relative_to(ROOT / "python")), path.read_bytes()
    for path in [tree / "bin/mplc", *files_under(tree / "lib/mplc")]:
        yield f"mplc/prefix/{path.relative_to(tree)}", without_debug_information(path)
    yield f"{stem}.data/scripts/mplc", COMMAND.encode()
    yield f"{stem}.dist-info/METADATA", metadata().encode()
    yield (f"{stem}.dist-info/WHEEL",
           f"Wheel-Version: 1.0\nGenerator: mplc\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode())


def add(wheel: zipfile.ZipFile, name: str, content: bytes) -> None:
    member = zipfile.ZipInfo(name)
    member.external_attr = (0o100755 if name.endswith("/mplc") else 0o100644) << 16
    wheel.writestr(member, content, zipfile.ZIP_DEFLATED, compresslevel=1)


def build_wheel(wheel_directory: str, config_settings: Settings = None,
                metadata_directory: str | None = None) -> str:
    tree, stem = build_tree(config_settings), f"mplc-{version()}"
    name, record_name, record = f"{stem}-{TAG}.whl", f"{stem}.dist-info/RECORD", io.StringIO()
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for member, content in contents(tree, stem):
            add(wheel, member, content)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
            csv.writer(record).writerow([member, f"sha256={digest}", len(content)])
        csv.writer(record).writerow([record_name, "", ""])
        add(wheel, record_name, record.getvalue().encode())
    return name


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Settings = None) -> str:
    folder = Path(metadata_directory, f"mplc-{version()}.dist-info")
    folder.mkdir()
    (folder / "METADATA").write_text(metadata(), encoding="utf-8")
    return folder.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    stem, description = f"mplc-{version()}", metadata().encode()
    with tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            for path in files_under(ROOT / source) or [ROOT / source]:
                archive.add(path, f"{stem}/{path.relative_to(ROOT)}")
        member = tarfile.TarInfo(f"{stem}/PKG-INFO")
        member.size = len(description)
        archive.addfile(member, io.BytesIO(description))
    return f"{stem}.tar.gz"

"""The %%mpl cell of IPython and Jupyter."""
from __future__ import annotations

import codecs
import html
import os
import selectors
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from . import signatures, toolchain
from .build import Recipe
from .library import open_library


class Profile:
    """The report's page, in a frame that keeps its styles and script apart from the notebook's."""

    def __init__(self, page: str) -> None:
        self.page = page

    def _repr_html_(self) -> str:
        return (f'<iframe title="Profile" sandbox="allow-scripts" srcdoc="{html.escape(self.page)}" '
                'style="width: 100%; height: 48em; border: 0"></iframe>')

    def __repr__(self) -> str:
        return "<the profile's page; its text is the attribute 'page'>"


class CellError(Exception):
    def _render_traceback_(self) -> list[str]:
        return [f"%%mpl: {self}"]


def relay(process: subprocess.Popen[bytes], hidden: str) -> None:
    """Copies the output as it comes, since a notebook shows only what goes through sys.stdout."""
    assert process.stdout and process.stderr
    decoder, unfinished = codecs.getincrementaldecoder("utf-8")("replace"), b""
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ)
        selector.register(process.stderr, selectors.EVENT_READ)
        while selector.get_map():
            for key, _ in selector.select():
                chunk = os.read(key.fd, 65536)
                if not chunk:
                    selector.unregister(key.fileobj)
                if key.fileobj is process.stdout:
                    print(decoder.decode(chunk, not chunk), end="", flush=True)
                    continue
                lines = (unfinished + chunk).splitlines(keepends=True)
                unfinished = lines.pop() if chunk and not lines[-1].endswith((b"\n", b"\r")) else b""
                for line in map(os.fsdecode, lines):
                    if not line.startswith(f"Wrote {hidden}"):
                        print(line.replace(hidden, ""), end="", file=sys.stderr, flush=True)


def run_program(text: str, flags: list[str], arguments: list[str]) -> Profile | None:
    with tempfile.TemporaryDirectory(prefix="mplc-") as folder:
        source, page = Path(folder, "cell.m"), Path(folder, "profile.html")
        source.write_text(text, encoding="utf-8")
        command = [toolchain.find(), "run", "-iquote", ".", *flags, str(source), *arguments]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              env={**os.environ, "MPL_PROFILE": str(page.with_suffix(""))}) as process:
            try:
                relay(process, folder + os.sep)
            except BaseException:
                process.terminate()
                raise
        if process.returncode < 0:
            raise CellError(f"the program ended on a signal: {signal.strsignal(-process.returncode)}")
        if process.returncode:
            raise CellError(f"the program ended with status {process.returncode}")
        return Profile(page.read_text(encoding="utf-8", errors="replace")) if page.exists() else None


def register(shell: Any) -> None:
    def mpl(line: str, cell: str) -> Profile | None:
        """%%mpl [OPTION...] [-- ARGUMENT...]

        Runs the cell as an MPL program if it has `main`, and otherwise defines its visible functions in Python.
        The options are mplc's. With --profile, a program's report is the cell's result.
        """
        words = shlex.split(line)
        end = words.index("--") if "--" in words else len(words)
        flags, arguments = words[:end], words[end + 1:]
        text = "\n" + cell  # so that lines are numbered as in the cell
        recipe = Recipe(os.getcwd(), tuple(flags), text=text, text_name="cell.m")
        interface = signatures.read(recipe.describe())
        if interface.has_main:
            return run_program(text, flags, arguments)
        if arguments or "--profile" in flags:
            raise CellError("--profile and arguments are for a program, and the cell has no main")
        if not interface.functions:
            raise CellError("the cell has neither main nor a visible function")
        shell.push({function.__name__: function for function in open_library(recipe)})
        return None

    shell.register_magic_function(mpl, "cell")

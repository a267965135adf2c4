"""What the fuzzers share: running commands in a scratch folder, and keeping what failed."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

SECONDS_BEFORE_HUNG = 120
LAUNCHERS = Path(__file__).resolve().parents[1] / "tools" / "launchers"


class Failure(Exception):
    """Something went wrong. Failures with equal `kind` probably have one cause."""

    def __init__(self, kind: str, details: str) -> None:
        super().__init__(f"{kind}\n{details}")
        self.kind = kind
        self.seed: int | None = None  # the one of a batch that is to blame, if that is known


class Hang(Failure):
    pass


class Workshop:
    """A scratch folder that remembers its files and commands, to write them out after a failure."""

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="mplc-fuzz-")
        self.files: dict[str, str] = {}
        self.commands: list[str] = []

    def __enter__(self) -> Workshop:
        return self

    def __exit__(self, *_: object) -> None:
        self.folder.cleanup()

    def write(self, name: str, text: str) -> None:
        self.files[name] = text
        Path(self.folder.name, name).write_text(text)

    def run(self, *command: str, seconds: float = SECONDS_BEFORE_HUNG, **variables: str) -> str:
        """Gives the command's output, or raises `Failure`."""
        line = shlex.join([*(f"{name}={value}" for name, value in variables.items()), *command])
        self.commands.append(line)
        try:
            done = subprocess.run(
                command, cwd=self.folder.name, env=os.environ | variables, timeout=seconds,
                stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace",
            )  # fmt: skip
        except subprocess.TimeoutExpired:
            raise Hang("a command hangs", line) from None
        if done.returncode != 0:
            gist = re.sub(r"\S*\d\S*", "_", done.stderr.partition("\n")[0])[:100]
            raise Failure(f"status {done.returncode}: {gist}", f"{line}\n{done.stderr[:3000]}")
        return done.stdout


def compare(got: list[str], want: list[str], context: str) -> None:
    """Raises `Failure` at the first line that differs. Values follow a line's last colon."""
    for got_line, want_line in zip_longest(got, want, fillvalue="nothing:"):
        if got_line != want_line:
            label, _, got_values = got_line.rpartition(":")
            pairs = zip_longest(got_values.split(), want_line.rpartition(":")[2].split())
            wrong = [f"[{i}] is {a}, not {b}" for i, (a, b) in enumerate(pairs) if a != b]
            details = f"{label}: {len(wrong)} wrong; {'; '.join(wrong[:4])}"
            raise Failure("the output differs", f"{context}\n{details}")


@dataclass(frozen=True)
class Backend:
    """A back end other than the threads, and the way to start its programs."""

    name: str
    launcher: str
    is_slow: bool

    @property
    def flag(self) -> str:
        return f"--{self.name}"

    def arguments(self) -> list[str]:
        return [f"--backend={self.name}", f"--launcher={self.launcher}", *["--small"] * self.is_slow]

    def run(self, workshop: Workshop, program: str, **variables: str) -> str:
        launcher = shlex.split(self.launcher)
        if launcher and (LAUNCHERS / launcher[0]).exists():
            launcher[0] = str(LAUNCHERS / launcher[0])
        if self.name == "gpu":  # PoCL then compiles a kernel once, and not for each size of launch
            variables |= {"POCL_WORK_GROUP_SPECIALIZATION": "0", "POCL_WORK_GROUP_METHOD": "loops"}
            variables |= {"XDG_CACHE_HOME": workshop.folder.name}
        if self.is_slow:  # a small array then leaves fewer work-items idle, and has several groups
            variables |= {"OCLGRIND_MAX_WGSIZE": "64"}
        return workshop.run(*launcher, program, seconds=10 * SECONDS_BEFORE_HUNG, **variables)


@dataclass
class Campaign:
    """One run of one fuzzer."""

    fuzzer: str
    mplc: str
    failures_folder: Path
    max_failures: int
    reduces: bool
    backend: Backend | None = None
    passed: int = 0
    failed: int = 0
    skipped: int = 0

    def blame(
        self, seeds: range, check: Callable[[Campaign, range], None], failure: Failure,
        workshop: Workshop,
    ) -> None:  # fmt: skip
        """Checks the parts of a batch that failed. If none fails alone, the batch is the case."""
        failed = self.failed
        if len(seeds) > 1:
            cut = len(seeds) // 2 if failure.seed is None else seeds.index(failure.seed)
            for part in filter(None, [seeds[cut : cut + 1], seeds[:cut], seeds[cut + 1 :]]):
                if self.failed < self.max_failures:
                    check(self, part)
        if self.failed == failed:
            self.fail(seeds, failure, workshop)

    def fail(self, seeds: range, failure: Failure, workshop: Workshop) -> None:
        self.failed += 1
        folder = self.failures_folder / f"{self.fuzzer}-{seeds.start}"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        replay = [sys.executable, os.path.abspath(sys.argv[0]), self.fuzzer, f"--mplc={self.mplc}"]
        replay += [f"--seed={seeds.start}", f"--count={len(seeds)}"]
        replay += self.backend.arguments() if self.backend else []
        report = f"{failure}\nReplay: {shlex.join(replay)}\n"
        commands = "".join(f"{command}\n" for command in workshop.commands)
        for name, text in {**workshop.files, "report": report, "commands": commands}.items():
            (folder / name).write_text(text)
        print(f"FAIL {folder}: {report}", flush=True)

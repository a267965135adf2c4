"""Builds the versions of a job, and keeps each until its sources or its compiler change."""
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from jobs import WholeJob

HERE = Path(__file__).resolve().parent

# No flag here changes a floating result. Without the last two, loops with sqrt or ?: stay scalar.
C_FLAGS = ["-O3", "-fopenmp", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
CLANG = "clang-19"

# Unroll-and-jam keeps gcc from vectorising two of the jobs.
GCC_FLAGS = ["-fno-loop-unroll-and-jam"]
CLANG_FLAGS = ["-fopenmp=libomp", "-fveclib=libmvec"]

# ISPC's targets and their lanes.
AVX2_TARGETS = {"avx2-i32x8": 8, "avx2-i32x16": 16, "avx2-i16x16": 16, "avx2-i8x32": 32}
AVX512_TARGETS = {"avx512skx-i32x16": 16, "avx512skx-i16x32": 32, "avx512skx-i8x64": 64,
                  "avx2-i32x8": 8, "avx2-i32x16": 16}


def source_of(job, suffix):
    name = job.folder or job.name
    return HERE / "jobs" / name / f"{name}.{suffix}"


@dataclass(frozen=True)
class Program:
    family: str  # mpl, mpl-any, c, ispc or scalar: the table shows the best of each
    label: str
    path: Path
    commands: tuple
    inputs: tuple

    def build(self):
        stamp = self.path.with_name(self.path.name + ".stamp")
        state = [self.commands, [(path, os.stat(path).st_mtime_ns) for path in self.inputs]]
        digest = hashlib.sha256(repr(state).encode()).hexdigest()
        if stamp.exists() and stamp.read_text() == digest:
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        for command in self.commands:
            words = list(map(str, command))
            if subprocess.run(words).returncode != 0:
                sys.exit(f"failed: {shlex.join(words)}")
        stamp.write_text(digest)


def build_all(programs):
    unique = {program.path: program for program in programs}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda program: program.build(), unique.values()))


class Tools:
    """The mplc of one build, and the other compilers that this machine has."""

    def __init__(self, build, folder, mplc_flags, quick):
        self.folder = folder
        self.mplc = build / "bin" / "mplc"
        self.runtime = build / "lib" / "mplc" / "libmpl.a"
        self.mplc_flags = mplc_flags
        self.quick = quick
        self.clang = None if quick else shutil.which(CLANG)
        self.ispc = None if quick else shutil.which(os.environ.get("ISPC") or "ispc")
        self.features = set(Path("/proc/cpuinfo").read_text().split())

    def has_avx512(self, avx2):
        return not avx2 and "avx512bw" in self.features

    def _program(self, job, avx2, family, label, make_commands, *tools):
        name = "-".join([job.name, *label.split()])
        path = self.folder / ("avx2" if avx2 else "native") / name
        inputs = [*HERE.glob("*.[ch]"), *HERE.glob("*.isph"), *HERE.glob("whole/*"), *tools]
        inputs += [source for source in source_of(job, "c").parent.iterdir()
                   if source.suffix != ".m" or family.startswith("mpl")]
        commands = tuple(map(tuple, make_commands(path)))
        return Program(family, label, path, commands, tuple(sorted(map(str, inputs))))

    @staticmethod
    def _common(job, avx2, *frame):
        """`frame` is what a job that is not a whole program needs beside the harness."""
        flags = ["-march=x86-64-v3" if avx2 else "-march=native", *job.defines]
        if isinstance(job, WholeJob):
            return [*flags, f"-I{HERE / 'whole'}", f"-I{HERE}"]
        return [*flags, f"-I{HERE}", HERE / "harness.c", *frame]

    def _c_command(self, job, avx2, compiler, flags, path):
        return [compiler, *C_FLAGS, *self._common(job, avx2, HERE / "peer.c"),
                source_of(job, "c"), *flags, "-lm", "-o", path]

    def mpl(self, job, avx2, side=None):
        """Without a side, the version that learns its shape at run time."""
        shape = [f"--shape={side}x{side}"] if side else []
        return self._program(
            job, avx2, "mpl" if side else "mpl-any", f"mplc {side or 'any'}",
            lambda path: [[self.mplc, *shape, *self.mplc_flags, *self._common(job, avx2),
                           source_of(job, "m"), "-o", path]],
            self.mplc, self.runtime)

    def c(self, job, avx2):
        compilers = {"gcc": ["gcc", *GCC_FLAGS]}
        if self.clang:
            compilers["clang"] = [self.clang, *CLANG_FLAGS]
        widths = [512, 256] if self.has_avx512(avx2) and not self.quick else [256]
        return [self._program(
            job, avx2, "c", f"{name} {width}",
            lambda path: [self._c_command(job, avx2, compiler,
                                          [*flags, f"-mprefer-vector-width={width}"], path)])
            for name, (compiler, *flags) in compilers.items() for width in widths]

    def scalar(self, job, avx2):
        return self._program(job, avx2, "scalar", "gcc scalar",
                             lambda path: [self._c_command(job, avx2, "gcc", ["-DSCALAR"], path)])

    def ispc_versions(self, job, avx2):
        if not self.ispc or "avx2" not in self.features:
            return []
        targets = AVX512_TARGETS if self.has_avx512(avx2) else AVX2_TARGETS
        return [self._program(
            job, avx2, "ispc", f"ispc {target}",
            lambda path: [[self.ispc, "-O3", "--pic", "--opt=disable-fma", "--woff",
                           f"--target={target}", f"-I{HERE}", source_of(job, "ispc"),
                           "-o", f"{path}.o"],
                          self._c_command(job, avx2, "gcc", ["-DWITH_ISPC", f"{path}.o"], path)],
            self.ispc)
            for target, lanes in targets.items() if lanes <= job.max_lanes]

    def peers(self, job, avx2):
        if isinstance(job, WholeJob):
            return self.c(job, avx2)
        scalar = [self.scalar(job, avx2)] if job.has_scalar else []
        return self.c(job, avx2) + self.ispc_versions(job, avx2) + scalar

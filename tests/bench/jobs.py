"""The jobs in their groups, and what one run of each must do for every PE."""
from dataclasses import dataclass
from typing import Callable

STEPS = 16  # as in job.h


@dataclass(frozen=True)
class Job:
    """Three functions that harness.c calls, and times."""
    name: str
    sizes: tuple  # sides of the square arrays; the second is used for AVX2
    data: int = 0  # bytes of plural data
    # The next two are functions of the array's side and the mean result.
    traffic: Callable = None  # bytes that must be read and written, if each step sweeps the array
    operations: Callable = None  # in 32-bit lanes, so that one on bytes counts a quarter
    copy: int = 0  # bytes of a second copy, for an update from the neighbours
    tolerance: float = 0  # the most that a result may differ between maths libraries
    has_scalar: bool = False
    max_lanes: int = 64  # the widest ISPC target that the peer's layout allows
    group: str = "twelve"
    folder: str = ""  # of its sources, if that is not its name
    defines: tuple = ()


@dataclass(frozen=True)
class Case:
    """One command line of a whole program."""
    side: int  # of the array; 0 if the program chooses
    arguments: str
    array: str  # what the table calls it


@dataclass(frozen=True)
class WholeJob:
    """A program with a `main` of its own, which prints a checksum. It is timed from outside."""
    name: str
    group: str
    cases: tuple
    check: Case  # a short one, to test the results
    folder = ""
    defines = ()


def fixed(count):
    return lambda side, mean: count


def stages(side):
    bits = 2 * (side.bit_length() - 1)
    return bits * (bits + 1) // 2


def square(name, group, runs):
    """`runs` gives, for each side, a count that takes the twin some tens of milliseconds."""
    cases = (Case(side, str(count), f"{side}x{side}") for side, count in runs.items())
    return WholeJob(name, group, tuple(cases), Case(64, "3", "64x64"))


def draft(name, check, cases):
    return WholeJob(name, "draft", tuple(Case(0, *case) for case in cases.items()),
                    Case(0, check, "a small size"))


def probe(name, sizes, folder="", *defines):
    """A job that targets.py compares with another, or with itself."""
    return Job(name, sizes, group="targets", folder=folder, defines=defines)


JOBS = [
    Job("heat", (64, 128, 512, 2048, 4096), 4, fixed(8 * STEPS), fixed(7 * STEPS), copy=4),
    Job("life", (64, 512, 8192), 1, fixed(2 * STEPS), fixed(10 / 4 * STEPS), copy=1),
    Job("median", (64, 512, 8192), 2, fixed(2), fixed(30 / 4)),
    Job("mandelbrot", (64, 512, 1024), 4, fixed(4), lambda side, mean: 10 * mean, has_scalar=True),
    Job("black-scholes", (64, 512, 2048), 16, fixed(16), fixed(110), tolerance=1e-3),
    Job("smith-waterman", (64, 256), 24 + 2 * (2 * 128 + 20 + 4), fixed(26),
        fixed(24 * 128 * 10 / 2)),
    Job("cannon", (64, 256, 512), 24, fixed(12), lambda side, mean: 2 * side, copy=8),
    Job("bitonic", (64, 512, 2048), 8, fixed(8), lambda side, mean: stages(side), copy=4),
    Job("compact", (64, 512, 4096), 8, fixed(6), fixed(2)),
    Job("permute", (64, 512, 2048), 16, fixed(24), fixed(2)),
    Job("dslash", (64, 256, 576), 480 + 192, fixed(480), fixed(1320), max_lanes=16),
    Job("rules", (64, 256, 1024), 48, fixed(28 * 2 * 16), fixed(28 * 2 * 4)),

    square("floyd", "textbook", {64: 1200, 512: 2}),
    square("lu", "textbook", {64: 1600, 512: 4}),
    square("wavefront", "textbook", {64: 5000, 512: 20}),
    square("matvec", "textbook", {64: 60000, 512: 600}),
    square("jacobi", "textbook", {64: 24000, 1024: 100}),
    square("transpose", "textbook", {64: 40000, 1024: 50}),
    square("equalise", "textbook", {64: 10000, 1024: 40}),
    square("procs", "textbook", {64: 16000, 1024: 60}),
    square("oddeven", "textbook", {64: 800, 512: 2}),

    draft("lbm", "20 70 45", {"600 400 100": "400x100", "40 1000 500": "1000x500"}),
    draft("wave3d", "5 16", {"60 128": "128^3"}),
    draft("multigrid", "1 17", {"4 513": "513x513"}),
    draft("kmeans", "2", {"20": "64x64"}),

    square("closure", "variants", {64: 2000, 512: 8}),
    square("widest", "variants", {64: 1000, 512: 2}),
    square("outer", "variants", {64: 600, 512: 1}),
    square("jordan", "variants", {64: 1000, 512: 3}),
    square("seam", "variants", {64: 5000, 256: 200}),
    square("warp", "variants", {64: 2500, 256: 100}),
    square("layers", "variants", {64: 3000, 512: 30}),
    square("spmv", "variants", {64: 2000, 512: 10}),
    square("edges", "variants", {64: 10000, 1024: 60}),
    square("collatz", "variants", {64: 100, 512: 2}),

    probe("region-all", (1024,), "region", "-DWHERE=1"),
    probe("region-row", (1024,), "region", "-DWHERE=(iyproc == 40)"),
    probe("region-corner", (1024,), "region", "-DWHERE=(ixproc < 4 && iyproc < 4)"),
    probe("sparse-all", (1024,), "sparse", "-DONE_IN=1"),
    probe("sparse", (1024,), "sparse", "-DONE_IN=100"),
    probe("scan", (512, 2048)),
    probe("send", (512, 2048)),
]

GROUPS = {"twelve": "The twelve", "textbook": "Textbook MasPar algorithms",
          "draft": "First drafts of grid codes", "variants": "Variants of the idioms",
          "targets": "mplc against itself"}


def job_called(name):
    return next(job for job in JOBS if job.name == name)


# These measure the machine, and exist in C alone.
BANDWIDTH = Job("bandwidth", (), 4, fixed(8 * STEPS), fixed(0))
ARITHMETIC = Job("arithmetic", (), 0, fixed(0), fixed(1024))

"""The jobs, and what one run of each must do for every PE."""
from dataclasses import dataclass
from typing import Callable

STEPS = 16  # as in job.h


@dataclass(frozen=True)
class Job:
    name: str
    sizes: tuple  # sides of the square arrays; the second is used for AVX2
    data: int  # bytes of plural data
    # The next two are functions of the array's side and the mean result.
    traffic: Callable  # bytes that must be read and written, if each step sweeps the array
    operations: Callable  # in 32-bit lanes, so that one on bytes counts a quarter
    copy: int = 0  # bytes of a second copy, for an update from the neighbours
    tolerance: float = 0  # the most that a result may differ between maths libraries
    has_scalar: bool = False
    max_lanes: int = 64  # the widest ISPC target that the peer's layout allows


def fixed(count):
    return lambda side, mean: count


def stages(side):
    bits = 2 * (side.bit_length() - 1)
    return bits * (bits + 1) // 2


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
]

# These measure the machine, and exist in C alone.
BANDWIDTH = Job("bandwidth", (), 4, fixed(8 * STEPS), fixed(0))
ARITHMETIC = Job("arithmetic", (), 0, fixed(0), fixed(1024))

"""Times the Python package beside NumPy and Numba, from arrays in to arrays out. docs/python.md has the results."""
import argparse
import os
import statistics
import subprocess
import sys
import time
import timeit
from pathlib import Path

import mplc
import numpy as np

import with_numpy

SOURCE = Path(__file__).with_name("jobs.m")


def jobs():
    random = np.random.default_rng(1)
    cx, cy = np.meshgrid(np.linspace(-2, 1, 1024, dtype=np.float32), np.linspace(-1.5, 1.5, 1024, dtype=np.float32))
    return {"stencil": (random.random((1024, 1024), np.float32), 50),
            "mandelbrot": (cx, cy, 256),
            "pipeline": (random.integers(256, size=(1080, 1920), dtype=np.uint8),)}


def least_times(functions, arguments, rounds):
    """The rivals take turns. Each turn is a pause, for the last one's threads to sleep, and then 0.1 s of calls."""
    least = [float("inf")] * len(functions)
    for _ in range(rounds):
        for index, function in enumerate(functions):
            time.sleep(0.02)
            end = time.perf_counter() + 0.1
            while (start := time.perf_counter()) < end:
                function(*arguments)
                least[index] = min(least[index], time.perf_counter() - start)
    return least


def compare(rounds):
    import with_numba
    rivals, ratios = [mplc.load(SOURCE), with_numba, with_numpy], []
    print(f"{'ms':12}{'mplc':>9}{'Numba':>9}{'NumPy':>9}{'Numba/mplc':>12}{'NumPy/mplc':>12}")
    for name, arguments in jobs().items():
        functions = [getattr(rival, name) for rival in rivals]
        for function in functions[1:]:
            np.testing.assert_array_equal(function(*arguments), functions[0](*arguments))
        ours, numba, numpy = (1000 * each for each in least_times(functions, arguments, rounds))
        ratios.append((numba / ours, numpy / ours))
        print(f"{name:12}{ours:9.2f}{numba:9.2f}{numpy:9.2f}{numba / ours:12.2f}{numpy / ours:12.2f}")
    print(f"{'geometric mean':39}" + "".join(f"{statistics.geometric_mean(each):12.2f}" for each in zip(*ratios)))


def overheads():
    library, small = mplc.load(SOURCE), np.ones((32, 32), np.float32)
    calls = timeit.repeat(lambda: library.stencil(small, steps=1), number=20, repeat=501)
    print(f"A call on 32x32: {statistics.median(calls) / 20 * 1e6:.1f} microseconds")
    script = "import mplc, sys, timeit; print(timeit.timeit(lambda: mplc.load(sys.argv[1]), number=1))"
    loads = [float(subprocess.check_output([sys.executable, "-c", script, SOURCE])) for _ in range(11)]
    print(f"A new process's load from the cache: {statistics.median(loads) * 1000:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--alone", action="store_true", help="only compare, with the environment's threads")
    options = parser.parse_args()
    if options.alone:
        return compare(options.rounds)
    overheads()
    for threads in sorted({1, len(os.sched_getaffinity(0))}):
        print(f"\nThreads: {threads}", flush=True)
        subprocess.run([sys.executable, "-B", __file__, "--alone", f"--rounds={options.rounds}"], check=True,
                       env={**os.environ, "MPL_THREADS": str(threads), "NUMBA_NUM_THREADS": str(threads)})


main()

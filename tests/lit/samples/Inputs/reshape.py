"""One process smooths arrays of several shapes and layouts, and NumPy does the same."""
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import with_ctypes

library = with_ctypes.load("./libsmooth.so")
random = np.random.default_rng(1)

for values in [random.random((300, 500)), random.random((7, 40)).T, np.array([[3]]),
               random.integers(9, size=(64, 128))[:, ::2]]:
    want = values
    for _ in range(10):
        want = sum((np.roll(want, by, axis) for axis in (0, 1) for by in (1, -1)), want) / 5
    np.testing.assert_array_equal(with_ctypes.smooth(library, values, 10), want)

# ctypes lets other threads run during a call, and each of these wants another shape.
grids = [random.random((40 + i, 90 - i)) for i in range(40)]
wanted = [with_ctypes.smooth(library, grid, 30) for grid in grids]
with ThreadPoolExecutor(4) as pool:
    for got, want in zip(pool.map(lambda grid: with_ctypes.smooth(library, grid, 30), grids), wanted):
        np.testing.assert_array_equal(got, want)

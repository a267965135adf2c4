"""Calls MPL from Python through ctypes alone, without the package:

    mplc -shared smooth.m -o libsmooth.so
    python3 with_ctypes.py ./libsmooth.so
"""
import ctypes
import sys

import numpy as np
import numpy.typing as npt


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    library.smooth.argtypes = [np.ctypeslib.ndpointer(np.float64, ndim=2, flags="C"), ctypes.c_int]
    library.smooth.restype = None
    return library


def smooth(library: ctypes.CDLL, values: npt.ArrayLike, steps: int) -> npt.NDArray[np.float64]:
    """Returns a smoothed copy of a two-dimensional array of any size."""
    grid = np.array(values, dtype=np.float64, order="C")
    height, width = grid.shape
    library.mpl_lock()  # or another thread could change the shape between the two calls
    try:
        library.mpl_set_shape(width, height)
        library.smooth(grid, steps)
    finally:
        library.mpl_unlock()
    return grid


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: with_ctypes.py ./libsmooth.so")
    try:
        library = load(sys.argv[1])
    except OSError as error:
        sys.exit(f"with_ctypes.py: {error}")

    grid = np.zeros((6, 9))
    grid[2, 3] = 1000
    np.savetxt(sys.stdout, smooth(library, grid, 4), fmt="%7.1f", delimiter="")


if __name__ == "__main__":
    main()

"""Calls MPL from Python, on NumPy arrays:

    python3 from_python.py
"""
import sys

import mplc
import numpy as np

# mplc.load does the same for a file. The first run compiles, and later ones find the result in a cache.
library = mplc.compile("""
/* Replaces each value by the mean of itself and its four neighbours, `steps` times; the edges wrap round. */
visible plural double smooth(plural double v, int steps)
{
    for (int step = 0; step < steps; step++)
        v = (v + xnetN[1].v + xnetS[1].v + xnetW[1].v + xnetE[1].v) / 5;
    return v;
}
""")

grid = np.zeros((6, 9))
grid[2, 3] = 1000

# A plural parameter takes an array with a value for each PE, so this call runs on 9x6 PEs.
np.savetxt(sys.stdout, library.smooth(grid, steps=4), fmt="%7.1f", delimiter="")

"""jobs.m in Numba. Rows are shared among threads, and a row's ends are peeled so that its loop vectorises."""
import numpy as np
from numba import float32, int16, njit, prange


def sweep(point):
    """A function that sets each element to point(row above, row, row below, west, x, east)."""
    point = njit(inline="always")(point)

    @njit
    def row(above, here, below, out):
        width = len(here)
        out[0] = point(above, here, below, width - 1, 0, 1)
        for x in range(width - 2):
            out[x + 1] = point(above, here, below, x, x + 1, x + 2)
        out[width - 1] = point(above, here, below, width - 2, width - 1, 0)

    @njit(parallel=True)
    def whole(source, out):
        height = len(source)
        for y in prange(height):
            row(source[(y + height - 1) % height], source[y], source[(y + 1) % height], out[y])

    return whole


@sweep
def relax(n, c, s, w, x, e):
    return c[x] + float32(0.2) * (n[x] + s[x] + c[e] + c[w] - float32(4) * c[x])


@njit
def stencil(t, steps):
    out, spare = np.empty_like(t), np.empty_like(t)
    for _ in range(steps):
        relax(t, out)
        t, out, spare = out, spare, out
    return t


@njit(parallel=True)
def mandelbrot(cx, cy, limit):
    counts = np.empty(cx.shape, np.int32)
    for i in prange(cx.shape[0]):
        for j in range(cx.shape[1]):
            x, y, n = float32(0), float32(0), 0
            while n < limit and x * x + y * y <= float32(4):
                x, y = x * x - y * y + cx[i, j], float32(2) * x * y + cy[i, j]
                n += 1
            counts[i, j] = n
    return counts


@sweep
def blur(n, c, s, w, x, e):
    return int16(n[w] + 2 * n[x] + n[e] + 2 * (c[w] + 2 * c[x] + c[e]) + s[w] + 2 * s[x] + s[e] + 8) >> 4


@sweep
def threshold(n, c, s, w, x, e):
    dx = int16(int16(n[e] + 2 * c[e] + s[e]) - int16(n[w] + 2 * c[w] + s[w]))
    dy = int16(int16(s[w] + 2 * s[x] + s[e]) - int16(n[w] + 2 * n[x] + n[e]))
    return int16(abs(dx) + abs(dy)) > int16(250)


@sweep
def dilate(n, c, s, w, x, e):
    return c[x] | n[x] | s[x] | c[e] | c[w]


@njit
def pipeline(image):
    a, b = np.empty_like(image), np.empty_like(image)
    blur(image, a)
    threshold(a, b)
    dilate(b, a)
    return a

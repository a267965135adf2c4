"""jobs.m in NumPy."""
import numpy as np


def neighbours(a):
    """A function that gives the array as seen from dy rows down and dx columns right."""
    padded, (height, width) = np.pad(a, 1, "wrap"), a.shape
    return lambda dy, dx: padded[1 + dy:1 + dy + height, 1 + dx:1 + dx + width]


def stencil(t, steps):
    for _ in range(steps):
        at = neighbours(t)
        t = t + np.float32(0.2) * (at(-1, 0) + at(1, 0) + at(0, 1) + at(0, -1) - 4 * t)
    return t


def mandelbrot(cx, cy, limit):
    """Points drop out of the arrays as they escape."""
    counts = np.full(cx.shape, limit, np.int32)
    places, cx, cy = np.arange(cx.size), cx.ravel(), cy.ravel()
    x, y = np.zeros_like(cx), np.zeros_like(cy)
    for n in range(limit):
        xx, yy = x * x, y * y
        stays = xx + yy <= 4
        if not stays.all():
            counts.flat[places[~stays]] = n
            places, cx, cy, x, y, xx, yy = (a[stays] for a in (places, cx, cy, x, y, xx, yy))
        x, y = xx - yy + cx, 2 * x * y + cy
    return counts


def pipeline(image):
    at = neighbours(image.astype(np.int16))
    at = neighbours(at(0, -1) + 2 * at(0, 0) + at(0, 1))
    at = neighbours((at(-1, 0) + 2 * at(0, 0) + at(1, 0) + 8) >> 4)
    dx = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1)
    dy = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1)
    at = neighbours(np.abs(dx) + np.abs(dy) > 250)
    return (at(0, 0) | at(-1, 0) | at(1, 0) | at(0, 1) | at(0, -1)).view(np.uint8)

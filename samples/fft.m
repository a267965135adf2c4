/* The two-dimensional Fourier transform of a triangular hole, which is the pattern that light makes
   after passing through it: a star with six points. Each PE holds one sample. */
#include "sample.h"

typedef struct Complex {
    double re, im;
} Complex;

enum { ROWS, COLUMNS };
enum { FORWARD = -1, INVERSE = 1 };

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    expect_arguments(argc, argv, 0, 2, "fft [WIDTH [HEIGHT]]");
    *width = argc > 1 ? int_argument(argv[1], "WIDTH", 1, 16384) : 64;
    *height = argc > 2 ? int_argument(argv[2], "HEIGHT", 1, 16384) : *width;
    if (*width & (*width - 1) || *height & (*height - 1))
        errx(2, "the width and height must be powers of two, not %d and %d", *width, *height);
}

/* Transforms every row, or every column, and leaves each in bit-reversed order. */
static plural Complex butterflies(plural Complex z, int axis, int direction)
{
    plural int position = axis == ROWS ? ixproc : iyproc;

    for (int half = (axis == ROWS ? nxproc : nyproc) / 2; half > 0; half /= 2) {
        /* A struct crosses the xnet whole. The two branches run one after the other, so z must not
           change until both have fetched it. */
        plural Complex other;
        if (position & half)
            other = axis == ROWS ? xnetW[half].z : xnetN[half].z;
        else
            other = axis == ROWS ? xnetE[half].z : xnetS[half].z;

        if (position & half) {
            plural double angle = direction * M_PI / half * (position & (half - 1));
            plural double c = p_cos(angle), s = p_sin(angle);
            plural double re = other.re - z.re, im = other.im - z.im;
            z.re = re * c - im * s;
            z.im = re * s + im * c;
        } else {
            z.re += other.re;
            z.im += other.im;
        }
    }
    return z;
}

static plural int reverse_bits(plural int n, int bits)
{
    plural int reversed = 0;
    for (int bit = 0; bit < bits; bit++)
        reversed = reversed << 1 | (n >> bit & 1);
    return reversed;
}

/* Unscaled: a transform and its inverse together multiply by nproc. */
static plural Complex fft(plural Complex z, int direction)
{
    z = butterflies(butterflies(z, ROWS, direction), COLUMNS, direction);

    /* lxproc and lyproc are the logarithms of the width and height. */
    return router[reverse_bits(iyproc, lyproc) * nxproc + reverse_bits(ixproc, lxproc)].z;
}

int main(void)
{
    plural double x = (ixproc + 0.5) / nxproc - 0.5, y = (iyproc + 0.5) / nyproc - 0.5;
    plural Complex light = {y < 0.08 && sqrt(3) * p_fabs(x) < y + 0.16, 0};

    plural Complex spectrum = fft(light, FORWARD);

    /* The picture has frequency zero in its middle, and a logarithmic scale. */
    plural double brightness = p_log1p(p_hypot(spectrum.re, spectrum.im));
    brightness /= proc[0].brightness;
    draw(xnetE[nxproc / 2].xnetS[nyproc / 2].(brightness * brightness * 1.5));

    plural Complex back = fft(spectrum, INVERSE);
    printf("the inverse transform gives the hole back to within %.1e\n",
           reduceMaxd(p_hypot(back.re / nproc - light.re, back.im / nproc)));
    return 0;
}

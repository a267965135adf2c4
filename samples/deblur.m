/* Sharpens a blurred picture by Richardson-Lucy deconvolution, with one pixel on each PE.

   The method blurs its current guess, sees where that comes out too dark or too bright, and
   corrects the guess in proportion. */
#include "sample.h"

#include <mpl/image.h>

/* The array takes the shape of the picture. */
void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    expect_arguments(argc, argv, 2, 4, "deblur IN.png OUT.png [SIGMA [ITERATIONS]]");
    if (mpl_image_size(argv[1], width, height) != 0)
        errx(1, "%s", mpl_image_error());
}

/* A Gaussian blur with a standard deviation of `sigma` pixels, built up by letting light leak to
   the neighbours several times. None leaks over the edges, although the xnet wraps round there. */
static plural float blur(plural float v, float sigma)
{
    int passes = ceilf(2 * sigma * sigma);
    float leak = sigma * sigma / (2 * passes);

    for (int pass = 0; pass < passes; pass++) {
        plural float west = ixproc > 0 ? xnetW[1].v : v;
        plural float east = ixproc < nxproc - 1 ? xnetE[1].v : v;
        v += leak * (west + east - 2 * v);

        plural float north = iyproc > 0 ? xnetN[1].v : v;
        plural float south = iyproc < nyproc - 1 ? xnetS[1].v : v;
        v += leak * (north + south - 2 * v);
    }
    return v;
}

static plural float deblur(plural float seen, float sigma, int iterations, const char *colour)
{
    plural float guess = seen;

    for (int i = 0; i < iterations; i++) {
        plural float expected = blur(guess, sigma);
        guess *= blur(expected > 0 ? seen / expected : 1, sigma);
        progress("%s: iteration %d of %d", colour, i + 1, iterations);
    }
    progress_clear();
    return guess;
}

int main(int argc, char **argv)
{
    static const char *const colours[] = {"red", "green", "blue"};
    float sigma = argc > 3 ? real_argument(argv[3], "SIGMA", 0.1, 20) : 2;
    int iterations = argc > 4 ? int_argument(argv[4], "ITERATIONS", 1, 1000000) : 30;

    plural float pixel[MPL_IMAGE_RGB_ALPHA];
    if (mpl_image_load(argv[1], pixel, MPL_IMAGE_RGB_ALPHA) != 0)
        errx(1, "%s", mpl_image_error());
    for (int c = 0; c < 3; c++)
        pixel[c] = deblur(pixel[c], sigma, iterations, colours[c]);
    if (mpl_image_save(argv[2], pixel, MPL_IMAGE_RGB_ALPHA, 8) != 0)
        errx(1, "%s", mpl_image_error());

    printf("wrote %s, %d by %d pixels\n", argv[2], nxproc, nyproc);
    return 0;
}

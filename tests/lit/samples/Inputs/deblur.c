/* Usage: deblur WIDTH HEIGHT SIGMA BLURRED.png [ITERATIONS RESTORED.png]

   Writes a blurred scene. Given a restored picture too, compares it with its own restoration, which
   convolves directly and treats the edges as mirrors, and with the scene. */
#include "twin.h"

#include <png.h>

enum { REACH = 16 };

static double kernel[2 * REACH + 1];

/* The sample's approximation to a Gaussian: a power of a kernel with three taps. */
static void make_kernel(double sigma)
{
    int power = (int)ceil(2 * sigma * sigma);
    double side = sigma * sigma / power / 2;

    kernel[REACH] = 1;
    for (int n = 0; n < power; n++) {
        double before = 0;
        for (int i = 0; i < 2 * REACH; i++) {
            double here = kernel[i];
            kernel[i] = side * (before + kernel[i + 1]) + (1 - 2 * side) * here;
            before = here;
        }
    }
}

static int mirror(int i, int size)
{
    while (i < 0 || i >= size)
        i = i < 0 ? -1 - i : 2 * size - 1 - i;
    return i;
}

static void convolve(double *out, const double *in)
{
    for (int i = 0; i < cells; i++) {
        out[i] = 0;
        for (int dy = -REACH; dy <= REACH; dy++)
            for (int dx = -REACH; dx <= REACH && kernel[REACH + dy] > 0; dx++)
                out[i] +=
                    kernel[REACH + dy] * kernel[REACH + dx] *
                    in[mirror(i / width + dy, height) * width + mirror(i % width + dx, width)];
    }
}

static void restore(double *guess, const double *seen, int iterations)
{
    static double ratio[MOST_CELLS], correction[MOST_CELLS];

    memcpy(guess, seen, cells * sizeof *guess);
    for (int n = 0; n < iterations; n++) {
        convolve(ratio, guess);
        for (int i = 0; i < cells; i++)
            ratio[i] = ratio[i] > 0 ? seen[i] / ratio[i] : 1;
        convolve(correction, ratio);
        for (int i = 0; i < cells; i++)
            guess[i] *= correction[i];
    }
}

/* Red checks, green stripes, and blue stars on black. */
static double scene(int i, int channel)
{
    int x = i % width, y = i / width;
    if (channel == 0)
        return (x / 7 + y / 7) % 2 ? 200 : 40;
    if (channel == 1)
        return (x + y) % 9 < 4 ? 180 : 70;
    return x % 23 < 2 && y % 19 < 2 ? 255 : 0;
}

static void compare(png_byte blurred[][4], png_byte restored[][4], int iterations)
{
    static double seen[MOST_CELLS], guess[MOST_CELLS];
    double before = 0, after = 0;

    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < cells; i++)
            seen[i] = blurred[i][c];
        restore(guess, seen, iterations);
        for (int i = 0; i < cells; i++) {
            if (fabs(fmin(guess[i], 255) - restored[i][c]) > 0.51 ||
                restored[i][3] != blurred[i][3])
                errx(1, "pixel %d, channel %d: %d is not %g", i, c, restored[i][c], guess[i]);
            before += pow(blurred[i][c] - scene(i, c), 2);
            after += pow(restored[i][c] - scene(i, c), 2);
        }
    }
    if (after > before / 2)
        errx(1, "the squared error only went from %g to %g", before, after);
}

int main(int argc, char **argv)
{
    static png_byte blurred[MOST_CELLS][4], restored[MOST_CELLS][4];
    static double sharp[MOST_CELLS], soft[MOST_CELLS];

    width = argument(argc, argv, 1);
    height = argument(argc - 1, argv + 1, 1);
    cells = width * height;
    make_kernel(strtod(argv[3], NULL));
    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < cells; i++)
            sharp[i] = scene(i, c);
        convolve(soft, sharp);
        for (int i = 0; i < cells; i++) {
            blurred[i][c] = (png_byte)lround(soft[i]);
            blurred[i][3] = 255 - i % 3;
        }
    }

    png_image image = {.version = PNG_IMAGE_VERSION};
    if (argc == 5) {
        image.width = width;
        image.height = height;
        image.format = PNG_FORMAT_RGBA;
        return !png_image_write_to_file(&image, argv[4], 0, blurred, 0, NULL);
    }
    if (!png_image_begin_read_from_file(&image, argv[6]) || (int)image.width != width ||
        (int)image.height != height || image.format != PNG_FORMAT_RGBA ||
        !png_image_finish_read(&image, NULL, restored, 0, NULL))
        errx(1, "%s is not an RGBA picture of the same size", argv[6]);
    compare(blurred, restored, argument(argc - 4, argv + 4, 1));
    return 0;
}

/* Sharpens any number of PNG files, of any sizes. Each gets an array of its own shape.

   A pixel is pushed away from the mean of those around it. The xnet would fetch the neighbours of a
   pixel at the edge from the far side of the picture; mpl_clamped repeats the edge instead. */
#include "sample.h"

#include <limits.h>
#include <mpl/array.h>
#include <mpl/edge.h>
#include <mpl/generic.h>
#include <mpl/image.h>
#include <tgmath.h>

static plural float sharpen(plural float v)
{
    plural float sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += mpl_clamped(dy, dx, v);
    return fmin(fmax(2 * v - sum / 9, 0.0f), 1.0f);
}

/* Runs on the picture's array. Returns whether all went well. */
static int filter(const char *from, const char *to)
{
    plural float pixel[MPL_IMAGE_RGB_ALPHA];
    if (mpl_image_load(from, pixel, MPL_IMAGE_RGB_ALPHA) != 0)
        return 0;

    float change = 0;
    for (int c = 0; c < 3; c++) {
        plural float sharp = sharpen(pixel[c]);
        change = fmax(change, reduceMax(fabs(sharp - pixel[c])));
        pixel[c] = sharp;
    }
    if (mpl_image_save(to, pixel, MPL_IMAGE_RGB_ALPHA, 8) != 0)
        return 0;
    printf("wrote %s, %d by %d pixels, changed by up to %.0f%%\n", to, nxproc, nyproc,
           100 * change);
    return 1;
}

/* Returns what went wrong, or null. */
static const char *convert(const char *from, const char *to)
{
    int width, height;
    if (mpl_image_size(from, &width, &height) != 0)
        return mpl_image_error();
    MplArray *array = mpl_array_new(width, height);
    if (!array)
        err(1, "%s: cannot make an array of %dx%d PEs", from, width, height);
    int is_done = mpl_on(array, filter(from, to));
    mpl_array_free(array);
    return is_done ? NULL : mpl_image_error();
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 1, INT_MAX, "filter IN.png...    (writes IN.sharp.png)");
    int status = 0;

    for (int i = 1; i < argc; i++) {
        int stem = strlen(argv[i]);
        if (stem > 4 && strcasecmp(argv[i] + stem - 4, ".png") == 0)
            stem -= 4;
        char to[stem + sizeof ".sharp.png"];
        sprintf(to, "%.*s.sharp.png", stem, argv[i]);

        const char *problem = convert(argv[i], to);
        if (problem) {
            warnx("%s", problem);
            status = 1;
        }
    }
    return status;
}

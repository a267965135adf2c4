/* Usage: filter WIDTH HEIGHT IN.png [SHARP.png]
   Writes a picture; or checks that the second file is that picture, sharpened. */
#include "twin.h"

#include <png.h>

static png_byte pixels[MOST_CELLS][4], sharp[MOST_CELLS][4];

static int clamp(int at, int size)
{
    return at < 0 ? 0 : at >= size ? size - 1 : at;
}

static double expected(int i, int c)
{
    double sum = 0;
    for (int y = i / width - 1; y <= i / width + 1; y++)
        for (int x = i % width - 1; x <= i % width + 1; x++)
            sum += pixels[clamp(y, height) * width + clamp(x, width)][c];
    return c == 3 ? pixels[i][c] : fmin(fmax(2 * pixels[i][c] - sum / 9, 0), 255);
}

int main(int argc, char **argv)
{
    width = argument(argc, argv, 1);
    height = argument(argc - 1, argv + 1, 1);
    for (int i = 0; i < width * height; i++)
        for (int c = 0; c < 4; c++)
            pixels[i][c] = (png_byte)(i * i % 97 + i % width * (c + 1));

    png_image image = {NULL, PNG_IMAGE_VERSION, width, height, .format = PNG_FORMAT_RGBA};
    if (argc < 5)
        return !png_image_write_to_file(&image, argv[3], 0, pixels, 0, NULL);
    if (!png_image_begin_read_from_file(&image, argv[4]) || (int)image.width != width ||
        (int)image.height != height || !png_image_finish_read(&image, NULL, sharp, 0, NULL))
        errx(1, "%s is not a picture of that size", argv[4]);
    for (int i = 0; i < width * height; i++)
        for (int c = 0; c < 4; c++)
            if (fabs(sharp[i][c] - expected(i, c)) > 0.51)
                errx(1, "pixel %d is wrong in channel %d", i, c);
    return 0;
}

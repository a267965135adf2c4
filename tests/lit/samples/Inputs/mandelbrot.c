#include "twin.h"

static int escape(float re, float im, int limit)
{
    float a = 0, b = 0;
    for (int n = 0; n < limit; n++) {
        float aa = a * a, bb = b * b;
        if (aa + bb > 4)
            return n;
        b = 2 * a * b + im;
        a = aa - bb + re;
    }
    return limit;
}

int main(int argc, char **argv)
{
    static float shades[MOST_CELLS];
    int limit = argument(argc, argv, 1000), inside = 0;
    long total = 0;

    read_shape();
    float pixel = 2.6f / fminf(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int n = escape((x + 0.5f - width * 0.5f) * pixel - 0.75f,
                           (y + 0.5f - height * 0.5f) * pixel, limit);
            shades[y * width + x] = n < limit ? n / (n + 12.0f) : 0;
            inside += n == limit;
            total += n;
        }
    }
    picture(shades);
    printf("%d of %d points stay bounded: an area of %.4f, after %ld iterations in all\n", inside,
           cells, inside * pixel * pixel, total);
    return 0;
}

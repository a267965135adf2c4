/* The Mandelbrot set, one point on each processing element (PE).

   MPL is C with one more keyword. A `plural` variable has a copy on every PE of a rectangular
   array, and an operation on it happens on all of them at once. Everything else is singular: there
   is one copy, and it behaves as in C. */
#include "sample.h"

/* How often z = z * z + c can be repeated before z escapes, up to `limit`. */
static plural int escape_time(plural float cx, plural float cy, int limit)
{
    plural float x = 0, y = 0;
    plural int steps = 0;

    /* The test is plural, so each PE drops out in its own time. The loop ends when all have. */
    while (steps < limit && x * x + y * y <= 4) {
        plural float next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
        steps++;
    }
    return steps;
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 0, 1, "mandelbrot [ITERATIONS]");
    int limit = argc > 1 ? int_argument(argv[1], "ITERATIONS", 1, 1000000000) : 1000;

    /* The array is nxproc by nyproc, and a PE finds its column and row in ixproc and iyproc. */
    float pixel = 2.6f / (nxproc < nyproc ? nxproc : nyproc);
    plural float cx = (ixproc - (nxproc - 1) / 2.0f) * pixel - 0.75f;
    plural float cy = (iyproc - (nyproc - 1) / 2.0f) * pixel;
    plural int steps = escape_time(cx, cy, limit);

    /* The set is dark, and glows at its edge. */
    draw(steps == limit ? 0 : steps / (steps + 12.0f));

    /* A reduction combines all the copies of a plural value into one singular value. */
    int inside = reduceAdd32(steps == limit);
    printf("%d of %d points stay bounded: an area of %.4f, after %lld iterations in all\n", inside,
           nproc, inside * pixel * pixel, (long long)reduceAdd64(steps));
    return 0;
}

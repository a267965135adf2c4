/* A pass for each stage. A row has a spare pixel at each end, for a copy of the opposite one. */
#include "square.h"

typedef unsigned char Pixel;

typedef void Stage(int n, const Pixel *north, const Pixel *row, const Pixel *south,
                   Pixel *restrict out);

static void blur(int n, const Pixel *north, const Pixel *row, const Pixel *south,
                 Pixel *restrict out)
{
    for (int x = 0; x < n; x++) {
        unsigned short total = north[x - 1] + north[x + 1] + south[x - 1] + south[x + 1] +
                               2 * (north[x] + south[x] + row[x - 1] + row[x + 1]) + 4 * row[x] + 8;
        out[x] = total >> 4;
    }
}

static void find_edges(int n, const Pixel *north, const Pixel *row, const Pixel *south,
                       Pixel *restrict out)
{
    for (int x = 0; x < n; x++) {
        short dx = north[x + 1] + 2 * row[x + 1] + south[x + 1] - north[x - 1] - 2 * row[x - 1] -
                   south[x - 1];
        short dy =
            south[x - 1] + 2 * south[x] + south[x + 1] - north[x - 1] - 2 * north[x] - north[x + 1];
        out[x] = (short)(abs(dx) + abs(dy)) > 250;
    }
}

static void add_dilated(int n, const Pixel *north, const Pixel *row, const Pixel *south,
                        Pixel *restrict out)
{
    for (int x = 0; x < n; x++)
        out[x] = out[x] * 5 + 1 + (row[x] | north[x] | south[x] | row[x + 1] | row[x - 1]);
}

static Pixel *row_of(Pixel *image, int n, int y)
{
    return image + (y < 0 ? n - 1 : y == n ? 0 : y) * (n + 2) + 1;
}

static void wrap(int n, Pixel *row)
{
    row[-1] = row[n - 1];
    row[n] = row[0];
}

static inline void apply(Stage *stage, int n, Range rows, Pixel *from, Pixel *to)
{
    team_wait();
    for (int y = rows.begin; y < rows.end; y++) {
        stage(n, row_of(from, n, y - 1), row_of(from, n, y), row_of(from, n, y + 1),
              row_of(to, n, y));
        wrap(n, row_of(to, n, y));
    }
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    Pixel *image = team_zeroed(n, n + 2), *blurred = team_zeroed(n, n + 2),
          *edges = team_zeroed(n, n + 2);
    for (int y = rows.begin; y < rows.end; y++) {
        for (int x = 0; x < n; x++)
            row_of(image, n, y)[x] = HASH(y * n + x);
        wrap(n, row_of(image, n, y));
    }
    for (int run = runs; run > 0; run--) {
        apply(blur, n, rows, image, blurred);
        apply(find_edges, n, rows, blurred, edges);
        apply(add_dilated, n, rows, edges, image);
    }
    for (int y = rows.begin; y < rows.end; y++)
        for (int x = 0; x < n; x++)
            sum[y * n + x] = row_of(image, n, y)[x];
}

/* Solves Poisson's equation in a box by multigrid, with an array of PEs for each level.

   Relaxation soon smooths the error, but then makes little progress. A smooth error shows just as
   well on a grid of half the size, where it is cheaper to remove; and so on, down to 3x3.

   A PE holds 2x2 points. So half of its points have each colour of a chessboard, and it stands for
   one point of the next level. */
#include "sample.h"

#include <mpl/array.h>

/* Every array has plural variables of its own, so each level has its own copy of these. */
static plural double u[2][2], f[2][2]; /* the solution; the source times the spacing squared */
static plural double upper[2][2];      /* from and to the finer level */
static plural double lower;            /* to and from the coarser one */

typedef struct Level {
    MplArray *array;
    plural double *upper; /* a pointer to plural data is good only on its own array */
} Level;

/* AT reaches the points of the PEs around too, with subscripts from -1 to 2. */
#define EACH_POINT \
    for (int y = 0; y < 2; y++) \
        for (int x = 0; x < 2; x++)
#define AT(v, y, x) xnetS[(y) >> 1].xnetE[(x) >> 1].v[(y) & 1][(x) & 1]
#define SIDES(v, y, x) (AT(v, y, x - 1) + AT(v, y, x + 1) + AT(v, y - 1, x) + AT(v, y + 1, x))

/* The box's walls are the first points of the outermost PEs. */
static plural int is_inside(int y, int x)
{
    return ixproc >= 1 - x && ixproc < nxproc - 1 && iyproc >= 1 - y && iyproc < nyproc - 1;
}

static void relax_point(int y, int x)
{
    if (is_inside(y, x))
        u[y][x] = 0.25 * (f[y][x] + SIDES(u, y, x));
}

static void relax(void)
{
    for (int sweep = 0; sweep < 2; sweep++) {
        relax_point(0, 0);
        relax_point(1, 1);
        relax_point(0, 1);
        relax_point(1, 0);
    }
}

static plural double residual(int y, int x)
{
    return is_inside(y, x) ? f[y][x] + SIDES(u, y, x) - 4 * u[y][x] : 0;
}

/* Each of the coarser level's four points pairs with every second PE here, both ways. */
static void exchange(const Level *next, int is_down)
{
    EACH_POINT {
        MplPatch here = {mpl_array_current(), &lower, x, y, 2};
        MplPatch there = {next->array, next->upper + 2 * y + x, 0, 0, 1};
        mpl_array_copy(is_down ? there : here, is_down ? here : there, nxproc / 2, nyproc / 2,
                       sizeof lower);
    }
}

static void cycle(const Level *level);

/* Takes the finer level's residual, and leaves in its place what that level must add. */
static void correct(const Level *level)
{
    EACH_POINT {
        f[y][x] = upper[y][x];
        u[y][x] = 0;
    }
    cycle(level);
    EACH_POINT
        upper[y][x] = u[y][x];
}

static void cycle(const Level *level)
{
    relax();
    if (nxproc == 2)
        return;

    /* A point takes a quarter of the residual at its corners. Its sides have just relaxed, and have
       none. */
    plural double odd = residual(1, 1);
    lower = is_inside(0, 0)
                ? residual(0, 0) + 0.25 * (odd + xnetW[1].odd + xnetN[1].odd + xnetNW[1].odd)
                : 0;
    exchange(level + 1, 1);
    mpl_on(level[1].array, correct(level + 1));
    exchange(level + 1, 0);

    EACH_POINT
        if (is_inside(y, x))
            u[y][x] += 0.25 * (lower + xnetE[x].lower + xnetS[y].lower + xnetS[y].xnetE[x].lower);
    relax();
}

static double residual_norm(void)
{
    plural double squares = 0;
    EACH_POINT
        squares += residual(y, x) * residual(y, x);
    return sqrt(reduceAddd(squares));
}

static void solve(const Level *levels, int times)
{
    double h = 0.5 / (nxproc - 1), norm = 0;
    EACH_POINT
        if (is_inside(y, x))
            f[y][x] = h * h * (1 + ((2 * ixproc + x) * 7 + (2 * iyproc + y) * 13) % 10);
    double start = residual_norm();
    int cycles = 0;

    for (int i = 0; i < times; i++) {
        EACH_POINT
            u[y][x] = 0;
        do {
            cycle(levels);
            norm = residual_norm();
            cycles++;
        } while (norm > 1e-8 * start);
    }
    printf("checksum %.9e cycles %d residual %.3e\n",
           reduceAddd(u[0][0] + u[0][1] + u[1][0] + u[1][1]), cycles, norm / start);
}

static plural double *own_upper(void)
{
    return upper[0];
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 0, 2, "multigrid [SOLVES [SIDE]]");
    int times = argc > 1 ? int_argument(argv[1], "SOLVES", 1, 1000000) : 1;
    int side = argc > 2 ? int_argument(argv[2], "SIDE", 3, 8193) : 1025;
    if ((side - 1) & (side - 2))
        errx(2, "SIDE must be one more than a power of two, such as 1025, not %d", side);

    Level levels[13];
    int count = 0;
    for (int half = side / 2; half >= 1; half /= 2) {
        int n = half + 1;
        MplArray *array = mpl_array_new(n, n);
        if (!array)
            err(1, "cannot make an array of %dx%d PEs", n, n);
        levels[count++] = (Level){array, mpl_on(array, own_upper())};
    }
    mpl_on(levels[0].array, solve(levels, times));
    while (count > 0)
        mpl_array_free(levels[--count].array);
    return 0;
}

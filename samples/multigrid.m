/* Solves Poisson's equation in a box by multigrid, with an array of PEs for each level.

   Relaxation soon smooths the error, but then makes little progress. A smooth error shows just as
   well on a grid of half the size, where it is cheaper to remove; and so on, down to 3x3. */
#include "sample.h"

#include <mpl/array.h>

/* Every array has plural variables of its own, so each level has its own copy of these. */
static plural double u, f;   /* the solution, and the right-hand side times the spacing squared */
static plural double parcel; /* what goes to, or has come from, the next level */

typedef struct Level {
    MplArray *array;
    plural double *parcel; /* a pointer to plural data is good only on its own array */
} Level;

#define SIDES(v) (xnetW[1].v + xnetE[1].v + xnetN[1].v + xnetS[1].v)
#define CORNERS(v) (xnetNW[1].v + xnetNE[1].v + xnetSW[1].v + xnetSE[1].v)

static plural int is_inside(void)
{
    return ixproc > 0 && ixproc < nxproc - 1 && iyproc > 0 && iyproc < nyproc - 1;
}

/* The PEs take turns like the colours of a chessboard. */
static void relax(void)
{
    for (int sweep = 0; sweep < 4; sweep++)
        if (is_inside() && ((ixproc + iyproc + sweep) & 1) == 0)
            u = 0.25 * (f + SIDES(u));
}

static plural double residual(void)
{
    return is_inside() ? f + SIDES(u) - 4 * u : 0;
}

static void take_corners(void)
{
    f = 0.25 * (parcel + xnetW[1].parcel + xnetN[1].parcel + xnetNW[1].parcel);
}

static void cycle(const Level *level);

/* Takes the rest of the residual from the parcel, and leaves there what the finer level must add. */
static void correct(const Level *level)
{
    f += parcel;
    u = 0;
    cycle(level);
    parcel = u;
}

static void cycle(const Level *level)
{
    relax();
    if (nxproc == 3)
        return;

    /* Every second PE here, both ways, stands for one of the next level. That gets its residual,
       and a quarter of those at its corners. Its sides have just relaxed, and have none. */
    const Level *next = level + 1;
    MplPatch evens = {level->array, &parcel, 0, 0, 2}, odds = {level->array, &parcel, 1, 1, 2};
    MplPatch coarse = {next->array, next->parcel, 0, 0, 1};
    int n = nxproc / 2;

    parcel = residual();
    mpl_array_copy(coarse, odds, n, n, sizeof parcel);
    mpl_on(next->array, take_corners());
    mpl_array_copy(coarse, evens, n, n, sizeof parcel);
    mpl_on(next->array, correct(next));

    parcel = 0;
    mpl_array_copy(evens, coarse, n, n, sizeof parcel);
    if (is_inside())
        u += parcel + 0.5 * SIDES(parcel) + 0.25 * CORNERS(parcel);
    relax();
}

static plural double *own_parcel(void)
{
    return &parcel;
}

static void solve(const Level *levels, int times)
{
    double h = 1.0 / (nxproc - 1), norm = 0;
    f = is_inside() ? h * h * (1 + (ixproc * 7 + iyproc * 13) % 10) : 0;
    double start = sqrt(reduceAddd(f * f));
    int cycles = 0;

    for (int i = 0; i < times; i++) {
        u = 0;
        do {
            cycle(levels);
            plural double r = residual();
            norm = sqrt(reduceAddd(r * r));
            cycles++;
        } while (norm > 1e-8 * start);
    }
    printf("checksum %.9e cycles %d residual %.3e\n", reduceAddd(u), cycles, norm / start);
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
    for (int n = side; n >= 3; n = n / 2 + 1) {
        MplArray *array = mpl_array_new(n, n);
        if (!array)
            err(1, "cannot make an array of %dx%d PEs", n, n);
        levels[count++] = (Level){array, mpl_on(array, own_parcel())};
    }
    mpl_on(levels[0].array, solve(levels, times));
    while (count > 0)
        mpl_array_free(levels[--count].array);
    return 0;
}

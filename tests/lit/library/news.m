// NEWS grids: every site exists once, and each fetch comes from the neighbour by coordinates.
// RUN: %mplc %s -o %t
// RUN: export MPL_THREADS=3 MPL_SPLIT=always
// On the array that mpl_news_shape picks:
// RUN: for grid in 1 7 "6 6 6" "1 5 1 3" "3 4 5 2" "8 8 8 8" "2 3 2 3 2 5" "10 10"; do \
// RUN:   %t $grid || exit 1; \
// RUN: done
// On given arrays, where one axis must often lie across both directions:
// RUN: for grid in 4096 "64 64" "16 16 16" "2 2048" "4 4 4 4 4 4" "32 2 16 4"; do \
// RUN:   MPL_SHAPE=64x64 %t $grid || exit 1; \
// RUN: done
// RUN: MPL_SHAPE=10x6 %t 3 4 5 && MPL_SHAPE=1x60 %t 3 4 5 && MPL_SHAPE=60x1 %t 3 4 5
// RUN: MPL_SHAPE=4x25 not %t 10 10 2>&1 | FileCheck %s --check-prefix=MISFIT
// RUN: MPL_SHAPE=64x64 not %t 10 10 2>&1 | FileCheck %s --check-prefix=MISFIT
// RUN: not %t 4 0 2>&1 | grep 'axis 1 has the size 0'
// RUN: not %t 1 1 1 1 1 1 1 2>&1 | grep '1 to 6 axes, not 7'
// RUN: not %t 65536 65536 2>&1 | grep 'at most 1073741824 sites'
#include "Inputs/property.h"

#include <mpl/news.h>

static int axes, sizes[16];

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    for (axes = 0; axes + 1 < argc; axes++)
        sizes[axes] = atoi(argv[axes + 1]);
    if (!getenv("MPL_SHAPE"))
        mpl_news_shape(axes, sizes, width, height);
}

typedef struct Cargo {
    double weight;
    int pe;
    char tag;
} Cargo;

static MplNews grid;
static plural int coordinates[MPL_NEWS_MAX_AXES];

static int neighbour(int p, int axis, int step)
{
    int place[MPL_NEWS_MAX_AXES];

    for (int i = 0; i < axes; i++)
        place[i] = proc[p].coordinates[i] + (i == axis) * step;
    return mpl_news_pe(&grid, place);
}

static void check_axis(int axis)
{
    plural Cargo own = {iproc / 2.0, iproc, iproc % 100}, ahead = {0};
    plural int behind = -1, in_place = iproc;

    if (is_chosen) {
        ahead = mpl_news_forward(&grid, axis, own);
        behind = mpl_news_backward(&grid, axis, 2 * iproc + 1);
    }
    in_place = mpl_news_forward(&grid, axis, in_place);
    EACH_CHOSEN(ahead.pe, neighbour(p, axis, 1));
    EACH_CHOSEN(ahead.weight * 2 == ahead.pe && ahead.tag == ahead.pe % 100, 1);
    EACH(behind, chosen[p] ? 2 * neighbour(p, axis, -1) + 1 : -1);
    EACH(in_place, neighbour(p, axis, 1));
}

int main(void)
{
    // MISFIT: news.m:[[@LINE+1]]: error: {{.*}} 100 sites does not fit {{.*}} MPL_SHAPE=10x10
    mpl_news_init(&grid, axes, sizes);

    for (int axis = 0; axis < axes; axis++) {
        coordinates[axis] = mpl_news_coordinate(&grid, axis);
        CHECK(reduceMin32(coordinates[axis]) == 0);
        CHECK(reduceMax32(coordinates[axis]) == sizes[axis] - 1);
    }
    EACH(iproc, neighbour(p, 0, 0));
    if (axes == 2 && sizes[0] == nxproc)
        CHECK(!globalor(coordinates[0] != ixproc || coordinates[1] != iyproc));

    for (int kind = 0; kind < 2; kind++) {
        choose_set(kind);
        for (int axis = 0; axis < axes; axis++)
            check_axis(axis);
    }
    mpl_news_free(&grid);
}

/* Folds a NEWS grid into the array. Some axes share the array's width, as the digits of `ixproc`,
   and the others its height. One axis may lie across both, as the highest digit of each: the torus
   then does its wrapping, and it too needs only two different hops. */
#include "check/allocations.h"
#include "library/call.h"

#include <mpl/news.h>

static int64_t count_sites(const char *name, const MplSite *site, int axes, const int *sizes)
{
    if (axes < 1 || axes > MPL_NEWS_MAX_AXES)
        mpl_fail(site, "%s: a grid has 1 to %d axes, not %d", name, MPL_NEWS_MAX_AXES, axes);

    int64_t sites = 1;
    for (int axis = 0; axis < axes; axis++) {
        if (sizes[axis] < 1)
            mpl_fail(site, "%s: axis %d has the size %d", name, axis, sizes[axis]);
        sites *= sizes[axis];
        if (sites > MPL_MAX_PES)
            mpl_fail(site, "%s: a grid has at most %d sites", name, MPL_MAX_PES);
    }
    return sites;
}

/* Tries the axes in the set `across` for the width. What is left of the width goes to `split`. */
static bool try_fold(MplNews *grid, int width, unsigned across, int split)
{
    int x_stride = 1, y_stride = 1;

    for (int axis = 0; axis < grid->axes; axis++) {
        if (axis == split)
            continue;
        int size = grid->size[axis], x_size = across >> axis & 1 ? size : 1;
        grid->fold[axis] = (struct MplNewsFold){x_stride, x_size, y_stride, size / x_size};
        x_stride *= x_size;
        y_stride *= size / x_size;
    }
    if (split < 0)
        return x_stride == width;
    if (width % x_stride || grid->size[split] % (width / x_stride))
        return false;
    int x_size = width / x_stride;
    grid->fold[split] =
        (struct MplNewsFold){x_stride, x_size, y_stride, grid->size[split] / x_size};
    return true;
}

/* The first choices put the first axes across, so that a 2-D grid is the array itself. */
static bool fold(MplNews *grid, int width)
{
    for (int split = -1; split < grid->axes; split++)
        for (unsigned across = 0; across < 1u << grid->axes; across++)
            if (try_fold(grid, width, across, split))
                return true;
    return false;
}

static MplNews unfolded(int axes, const int *sizes)
{
    MplNews grid = {.axes = axes};
    for (int axis = 0; axis < axes; axis++)
        grid.size[axis] = sizes[axis];
    return grid;
}

void mpl_news_shape(int axes, const int *sizes, int *width, int *height)
{
    int64_t sites = count_sites(__func__, NULL, axes, sizes);
    MplNews grid = unfolded(axes, sizes);

    for (int rows = 1; (int64_t)rows * rows <= sites; rows++)
        if (sites % rows == 0 && fold(&grid, sites / rows)) {
            *width = sites / rows;
            *height = rows;
        }
}

/* `sign` is 1 for the forward link and -1 for the backward one. */
static void find_hops(struct MplNewsHop hops[2], struct MplNewsFold fold, int sign)
{
    int east = sign * fold.x_stride, south = sign * fold.y_stride;

    if (fold.x_size == 1) {
        hops[0] = (struct MplNewsHop){0, south};
        hops[1] = (struct MplNewsHop){0, south * (1 - fold.y_size)};
    } else {
        hops[0] = (struct MplNewsHop){east, 0};
        hops[1] = (struct MplNewsHop){east * (1 - fold.x_size), fold.y_size > 1 ? south : 0};
    }
}

/* The links on which a PE is at the end of the axis's lowest digit. */
static int edges_at(const MplNews *grid, int x, int y)
{
    int edges = 0;

    for (int axis = 0; axis < grid->axes; axis++) {
        struct MplNewsFold fold = grid->fold[axis];
        int size = fold.x_size > 1 ? fold.x_size : fold.y_size;
        int digit = (fold.x_size > 1 ? x / fold.x_stride : y / fold.y_stride) % size;
        edges |= ((digit == size - 1) | (digit == 0) << 1) << 2 * axis;
    }
    return edges;
}

typedef struct Marking {
    const MplNews *grid;
    MplStretch pes;
    int32_t *edges;
    int across; /* the links whose edges are columns */
} Marking;

/* A row's length of PEs, from the first on. */
static Marking mark_first_row(const MplNews *grid, MplStretch pes)
{
    Marking marking = {grid, pes, mpl_piece_edit(pes, (intptr_t)grid->edges, sizeof(int32_t)), 0};
    int width = mpl_machine()->nxproc;

    for (int axis = 0; axis < grid->axes; axis++)
        marking.across |= grid->fold[axis].x_size > 1 ? 3 << 2 * axis : 0;
    for (int64_t pe = pes.begin; pe < mpl_min(pes.begin + width, pes.end); pe++)
        marking.edges[pe] = edges_at(grid, pe % width, pe / width);
    return marking;
}

/* The other rows differ from the first only in the links whose edges are rows. */
static void mark_some_edges(const Marking *marking, int64_t begin, int64_t end)
{
    int64_t width = mpl_machine()->nxproc, first = marking->pes.begin;

    end = mpl_min(end, marking->pes.end);
    for (int64_t pe = mpl_max(begin, first + width); pe < end;) {
        int of_row = edges_at(marking->grid, 0, pe / width) & ~marking->across;
        int64_t model = first + (pe - first) % width;
        int64_t count = mpl_min(mpl_min(width - pe % width, first + width - model), end - pe);
        while (count--)
            marking->edges[pe++] = (marking->edges[model++] & marking->across) | of_row;
    }
}

MPL_KERNEL(mark_edges, Marking, mark_some_edges, 0)

void mpl_news_init(MplNews *grid, int axes, const int *sizes)
{
    int64_t sites = count_sites(__func__, mpl_call_site(), axes, sizes);

    *grid = unfolded(axes, sizes);
    if (sites != mpl_machine()->nproc || !fold(grid, mpl_machine()->nxproc)) {
        int width = 0, height = 0;
        mpl_news_shape(axes, sizes, &width, &height);
        mpl_fail(mpl_call_site(),
                 "mpl_news_init: this grid of %ld sites does not fit the %dx%d array; "
                 "MPL_SHAPE=%dx%d would hold it",
                 sites, mpl_machine()->nxproc, mpl_machine()->nyproc, width, height);
    }
    for (int link = 0; link < 2 * axes; link++)
        find_hops(grid->hop[link], grid->fold[link / 2], link % 2 ? -1 : 1);

    grid->edges = (int *)mpl_watched_allocate(sizeof *grid->edges);
    if (!grid->edges)
        mpl_arena_exhausted(mpl_current, mpl_call_site(), "a NEWS grid", sizeof *grid->edges);
    for (MplStretch pes = mpl_piece_at(0); pes.begin < pes.end; pes = mpl_piece_at(pes.end)) {
        Marking marking = mark_first_row(grid, pes);
        mark_edges(mpl_current, &marking);
    }
    MPL_ON_PES(commit);
}

void mpl_news_free(MplNews *grid)
{
    mpl_watched_free((intptr_t)grid->edges);
    *grid = (MplNews){0};
}

int mpl_news_pe(const MplNews *grid, const int *coordinates)
{
    int x = 0, y = 0;

    for (int axis = 0; axis < grid->axes; axis++) {
        struct MplNewsFold fold = grid->fold[axis];
        int coordinate = mpl_wrap(coordinates[axis], grid->size[axis]);
        x += coordinate % fold.x_size * fold.x_stride;
        y += coordinate / fold.x_size * fold.y_stride;
    }
    return y * mpl_machine()->nxproc + x;
}

/* The Connection Machine's NEWS grids: a periodic grid of 1 to 6 axes, one site a PE.

       MplNews grid;
       mpl_news_init(&grid, 3, (int[]){16, 16, 16});
       for (int axis = 0; axis < 3; axis++)
           sum += mpl_news_forward(&grid, axis, v) + mpl_news_backward(&grid, axis, v);

   The axes are folded into the array's two, so that a neighbour is always one of two fixed xnet
   hops away, and the fetch joins the kernel around it. */
#ifndef MPL_NEWS_H_INCLUDED
#define MPL_NEWS_H_INCLUDED

#ifdef _MPL
#define MPL_PLURAL plural
#pragma mpl library begin
#else
#define MPL_PLURAL
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { MPL_NEWS_MAX_AXES = 6 };

/* A program may read `axes` and `size`. The rest belongs to the library. */
typedef struct MplNews {
    int axes;
    int size[MPL_NEWS_MAX_AXES];

    /* A coordinate is ixproc / x_stride % x_size + x_size * (iyproc / y_stride % y_size). */
    struct MplNewsFold {
        int x_stride, x_size, y_stride, y_size;
    } fold[MPL_NEWS_MAX_AXES];

    /* Link 2 * axis leads forward and the next one backward. A PE takes hop[link][1] if the link's
       bit is set in its `edges`, and hop[link][0] if not. */
    struct MplNewsHop {
        int east, south;
    } hop[2 * MPL_NEWS_MAX_AXES][2];
    MPL_PLURAL int *edges;
} MplNews;

/* The squarest array that holds such a grid, for mpl_choose_shape. */
void mpl_news_shape(int axes, const int *sizes, int *width, int *height);

/* Lays a grid with `nproc` sites over all PEs, or ends the program with a shape that would do. */
void mpl_news_init(MplNews *grid, int axes, const int *sizes);
void mpl_news_free(MplNews *grid);

/* The number of the PE at these coordinates, which wrap. */
int mpl_news_pe(const MplNews *grid, const int *coordinates);

#ifdef __cplusplus
}
#endif

#ifdef _MPL
#pragma mpl library end

/* Each PE's coordinate along an axis. */
static inline plural int mpl_news_coordinate(const MplNews *grid, int axis)
{
    const struct MplNewsFold *fold = &grid->fold[axis];

    return ixproc / fold->x_stride % fold->x_size +
           fold->x_size * (iyproc / fold->y_stride % fold->y_size);
}

/* The value of E on the neighbour whose coordinate along `axis` is one more, or one less. E may
   have any type that xnet moves. E is evaluated once for the sites at the grid's edge and once for
   the rest. */
#define mpl_news_forward(grid, axis, E) MPL_NEWS_FETCH(grid, 2 * (axis), E)
#define mpl_news_backward(grid, axis, E) MPL_NEWS_FETCH(grid, 2 * (axis) + 1, E)

/* The distances are read before the PEs part ways, so that a kernel can prepare them once.
   --profile knows a NEWS fetch by their names. `edges` lies on a word, as its mask tells mplc. */
// clang-format off
#define MPL_NEWS_FETCH(grid, link, E) \
    ({ \
        const MplNews *mpl_grid = (grid); \
        int mpl_link = (link); \
        const struct MplNewsHop *mpl_hops = mpl_grid->hop[mpl_link]; \
        long mpl_hop_east0 = mpl_hops[0].east, mpl_hop_east1 = mpl_hops[1].east; \
        long mpl_hop_south0 = mpl_hops[0].south, mpl_hop_south1 = mpl_hops[1].south; \
        plural int *mpl_edges = (plural int *)((long)mpl_grid->edges & -4L); \
        *mpl_edges & 1 << mpl_link ? xnetS[mpl_hop_south1].(xnetE[mpl_hop_east1].(E)) \
                                         : xnetS[mpl_hop_south0].(xnetE[mpl_hop_east0].(E)); \
    })
// clang-format on
#endif
#undef MPL_PLURAL

#endif

/* Fetches from neighbours on a grid whose edges do not wrap.

       sum = mpl_clamped(0, -1, v) + v + mpl_clamped(0, 1, v);

   Each gives E on the PE `dy` to the north and `dx` to the east. The distances are singular, and of
   any size and sign. They differ in what lies beyond the edges of a row `a b c d`:

       mpl_clamped    a a | a b c d | d d
       mpl_mirrored   c b | a b c d | c b
       mpl_bordered   the value `outside`, which the asking PE evaluates

   As under xnet, the PE that is asked evaluates E. It may do so more than once. */
#ifndef MPL_EDGE_H_INCLUDED
#define MPL_EDGE_H_INCLUDED

/* Whether a step leaves the array. In this form mplc finds the interior, and tests nothing there.
 */
#define __MPL_LEAVES(at, step, size) \
    ((step) < 0 ? (at) < -(step) : (step) > 0 && (at) >= (size) - (step))

static inline plural int __mpl_clamp(plural int at, int step, int size)
{
    return __MPL_LEAVES(at, step, size) ? (step < 0 ? 0 : size - 1) : at + step;
}

static inline plural int __mpl_mirror(plural int at, int step, int size)
{
    int period = size > 1 ? 2 * size - 2 : 1, rest = step % period;
    plural int place = at + (rest < 0 ? rest + period : rest);
    place = place >= period ? place - period : place;
    return place < size ? place : period - place;
}

// clang-format off
#define __MPL_EDGE_STEPS(dy, dx) const int __mpl_north = (dy), __mpl_east = (dx)
#define __MPL_LEAVES_ROWS __MPL_LEAVES(iyproc, -__mpl_north, nyproc)
#define __MPL_LEAVES_COLUMNS __MPL_LEAVES(ixproc, __mpl_east, nxproc)
#define __MPL_AT(north, east, E) xnetN[north].(xnetE[east].(E))

/* At the edge, a step of one becomes a step of `back`, which keeps it on the xnet. Longer ones go
   by the router there. */
#define __MPL_FOLDED(dy, dx, E, back, fold) \
    ({ \
        __MPL_EDGE_STEPS(dy, dx); \
        __mpl_north < -1 || __mpl_north > 1 || __mpl_east < -1 || __mpl_east > 1 \
            ? __MPL_LEAVES_ROWS || __MPL_LEAVES_COLUMNS \
                ? router[fold(iyproc, -__mpl_north, nyproc) * nxproc + fold(ixproc, __mpl_east, nxproc)].(E) \
                : __MPL_AT(__mpl_north, __mpl_east, E) \
        : __MPL_LEAVES_ROWS \
            ? __MPL_LEAVES_COLUMNS ? __MPL_AT(back * __mpl_north, back * __mpl_east, E) \
                                   : __MPL_AT(back * __mpl_north, __mpl_east, E) \
            : __MPL_LEAVES_COLUMNS ? __MPL_AT(__mpl_north, back * __mpl_east, E) \
                                   : __MPL_AT(__mpl_north, __mpl_east, E); \
    })

#define mpl_clamped(dy, dx, E) __MPL_FOLDED(dy, dx, E, 0, __mpl_clamp)
#define mpl_mirrored(dy, dx, E) __MPL_FOLDED(dy, dx, E, -1, __mpl_mirror)
#define mpl_bordered(dy, dx, E, outside) \
    ({ \
        __MPL_EDGE_STEPS(dy, dx); \
        __MPL_LEAVES_ROWS || __MPL_LEAVES_COLUMNS ? (outside) : __MPL_AT(__mpl_north, __mpl_east, E); \
    })
// clang-format on

#endif

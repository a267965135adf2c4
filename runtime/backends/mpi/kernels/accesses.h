/* What one launch of a kernel reads and writes, from its record and its captures. */
#ifndef MPL_BACKENDS_MPI_KERNELS_ACCESSES_H
#define MPL_BACKENDS_MPI_KERNELS_ACCESSES_H

#include "backends/mpi/share.h"

/* So many PEs before a share and after it, round the ring. */
typedef struct MplMargins {
    int64_t before, after;
} MplMargins;

/* An MplAccess with its values: the planes of `size` from `offset` up to `end`. */
typedef struct MplTouch {
    int64_t offset, end, size;
    int32_t flags;
    MplMap map;
    int64_t by, south; /* for the xnet, `by` is not negative, and `south` is the shorter way */
} MplTouch;

/* There are no planes if it is on the ACU, is not placed, or lies outside the arena. */
MplTouch mpl_touch_of(const MplShare *share, const MplAccess *access, const void *captures);

#define MPL_EACH_PLANE(plane, touch) \
    for (int64_t plane = (touch).offset; plane < (touch).end; \
         plane += (touch).size ? (touch).size : 1)

/* What the PEs of a share and of its margins read. */
MplMargins mpl_touch_margins(const MplShare *share, const MplTouch *touch, MplMargins readers);

/* Whether it reads PEs that no margin holds. */
bool mpl_touch_is_far(const MplShare *share, const MplTouch *touch);

/* Ranges of whole grains, which may overlap. */
enum { MPL_MOST_SPANS = 64 };
typedef struct MplSpans {
    int count;
    MplStretch each[MPL_MOST_SPANS];
} MplSpans;

/* The PEs that those of a range read, or with `sign` -1, those that read them. */
void mpl_touch_image(const MplShare *share, const MplTouch *touch, int sign, MplStretch pes,
                     MplSpans *image);

#endif

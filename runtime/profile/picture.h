/* A picture of the array has a bounded size: on a large one, a cell stands for a block of PEs. */
#ifndef MPL_PROFILE_PICTURE_H
#define MPL_PROFILE_PICTURE_H

#include "machine/numbers.h"
#include "profile/cost.h"

enum { MPL_PICTURE_SIDE = 128 };

typedef struct MplPicture {
    MplShape whole, block, cells;
} MplPicture;

static inline MplPicture mpl_picture_of(MplShape whole)
{
    MplShape block = {mpl_pieces(whole.width, MPL_PICTURE_SIDE),
                      mpl_pieces(whole.height, MPL_PICTURE_SIDE)};
    MplShape cells = {mpl_pieces(whole.width, block.width), mpl_pieces(whole.height, block.height)};
    return (MplPicture){whole, block, cells};
}

/* The cell that holds a PE. */
static inline int64_t mpl_picture_cell(const MplPicture *picture, int32_t pe)
{
    return pe / picture->whole.width / picture->block.height * picture->cells.width +
           pe % picture->whole.width / picture->block.width;
}

/* A PE to stand for a cell. Its place in the block is scrambled, or else a pattern such as "every
   second column" could look like all PEs or none. */
static inline int64_t mpl_picture_pe(const MplPicture *picture, int32_t cell)
{
    uint64_t mixed = (uint64_t)cell * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15U;
    int64_t x = cell % picture->cells.width * picture->block.width +
                (uint32_t)(mixed >> 40) % picture->block.width;
    int64_t y = cell / picture->cells.width * picture->block.height +
                (uint32_t)(mixed >> 16) % picture->block.height;
    return mpl_min(y, picture->whole.height - 1) * picture->whole.width +
           mpl_min(x, picture->whole.width - 1);
}

#endif

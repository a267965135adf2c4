/* A picture of the array has a bounded size: on a large one, a cell stands for a area of PEs. */
#ifndef MPL_PROFILE_PICTURE_H
#define MPL_PROFILE_PICTURE_H

#include "profile/cost.h"

enum { MPL_PICTURE_SIDE = 128, MPL_PICTURE_CELLS = MPL_PICTURE_SIDE * MPL_PICTURE_SIDE };

typedef struct MplPicture {
    MplShape whole, area, cells;
    int32_t samples[MPL_PICTURE_CELLS]; /* for each cell, one PE to stand for it */
} MplPicture;

/* For the caller to free. */
MplPicture *mpl_picture_new(MplShape whole);

/* The cell that holds a PE. */
int64_t mpl_picture_cell(const MplPicture *picture, int32_t pe);

#endif

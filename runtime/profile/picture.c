#include "profile/picture.h"

#include "host/numbers.h"
#include "host/zeroed.h"

/* Its place in the area is scrambled, or else a pattern such as "every second column" could look
   like all PEs or none. */
static int32_t sample_of(const MplPicture *picture, int32_t cell)
{
    uint64_t mixed = (uint64_t)cell * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15U;
    int64_t x = cell % picture->cells.width * picture->area.width +
                (uint32_t)(mixed >> 40) % picture->area.width;
    int64_t y = cell / picture->cells.width * picture->area.height +
                (uint32_t)(mixed >> 16) % picture->area.height;
    return mpl_min(y, picture->whole.height - 1) * picture->whole.width +
           mpl_min(x, picture->whole.width - 1);
}

MplPicture *mpl_picture_new(MplShape whole)
{
    MplPicture *picture = MPL_ZEROED(MplPicture, 1);
    picture->whole = whole;
    picture->area = (MplShape){mpl_pieces(whole.width, MPL_PICTURE_SIDE),
                               mpl_pieces(whole.height, MPL_PICTURE_SIDE)};
    picture->cells = (MplShape){mpl_pieces(whole.width, picture->area.width),
                                mpl_pieces(whole.height, picture->area.height)};
    for (int32_t cell = 0; cell < mpl_shape_pes(picture->cells); cell++)
        picture->samples[cell] = sample_of(picture, cell);
    return picture;
}

int64_t mpl_picture_cell(const MplPicture *picture, int32_t pe)
{
    return pe / picture->whole.width / picture->area.height * picture->cells.width +
           pe % picture->whole.width / picture->area.width;
}

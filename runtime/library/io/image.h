/* What loading and saving PNG files share: an open file with libpng ready on it, and failures as
   text. Samples are taken as stored, with no gamma. */
#ifndef MPL_LIBRARY_IO_IMAGE_H
#define MPL_LIBRARY_IO_IMAGE_H

#include "library/call.h"

#include <mpl/image.h>
#include <png.h>

typedef struct MplImage {
    const char *path;
    FILE *file;
    png_structp png;
    png_infop info;
    int width, height;
    int64_t pixel;          /* its offset on the PEs */
    int channels;           /* on the PEs */
    int bits;               /* of a sample that is written */
    unsigned char *samples; /* freed with libpng's state */
} MplImage;

/* All of these return 0, or -1 with the reason in mpl_image_error. */

int mpl_image_complain(const MplImage *image, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

int mpl_image_check_pixel(const MplImage *image);

/* Runs `action` with libpng ready on the open file. An error in libpng ends the action. */
int mpl_image_with_libpng(MplImage *image, bool is_write, int (*action)(MplImage *));

/* The offset of a channel's plane. */
static inline int64_t mpl_image_plane(const MplImage *image, int channel)
{
    return image->pixel + channel * sizeof(float);
}

/* The piece of the array that starts with a row, in whole rows. */
static inline MplStretch mpl_image_band(int64_t pe)
{
    int64_t width = mpl_machine()->nxproc;
    return (MplStretch){pe, mpl_pieces(mpl_piece_at(pe).end, width) * width};
}

#endif

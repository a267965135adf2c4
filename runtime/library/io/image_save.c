/* The array, to a PNG file. */
#include "library/io/image.h"

#include "host/draft.h"

#include <math.h>
#include <string.h>

static void fill_row(const MplImage *image, const float *const *planes, int64_t first_pe)
{
    unsigned char *sample = image->samples;
    double scale = (1 << image->bits) - 1;

    for (int64_t pe = first_pe; pe < first_pe + mpl_machine()->nxproc; pe++)
        for (int i = 0; i < image->channels; i++) {
            float value = planes[i][pe];
            unsigned level = lrint((value > 0 ? value < 1 ? value : 1 : 0) * scale);
            if (image->bits == 16)
                *sample++ = level >> 8;
            *sample++ = level;
        }
}

static int write_pixels(MplImage *image)
{
    static const int color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                      PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};

    png_set_IHDR(image->png, image->info, mpl_machine()->nxproc, mpl_machine()->nyproc, image->bits,
                 color_types[image->channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(image->png, image->info);
    image->samples = mpl_resize(NULL, png_get_rowbytes(image->png, image->info));
    for (MplStretch pes = mpl_image_band(0); pes.begin < pes.end; pes = mpl_image_band(pes.end)) {
        const float *planes[MPL_IMAGE_RGB_ALPHA];
        for (int i = 0; i < image->channels; i++)
            planes[i] = mpl_piece_view(pes, mpl_image_plane(image, i), sizeof(float));
        for (int64_t pe = pes.begin; pe < pes.end; pe += mpl_machine()->nxproc) {
            fill_row(image, planes, pe);
            png_write_row(image->png, image->samples);
        }
    }
    png_write_end(image->png, NULL);
    return 0;
}

static int write_file(MplImage *image)
{
    MplDraft draft;
    int error = mpl_draft_open(&draft, image->path);
    if (error)
        return mpl_image_complain(image, "%s", strerror(error));
    image->file = draft.stream;
    if (mpl_image_with_libpng(image, true, write_pixels) != 0) {
        mpl_draft_discard(&draft);
        return -1;
    }
    error = mpl_draft_commit(&draft);
    return error ? mpl_image_complain(image, "%s", strerror(error)) : 0;
}

int mpl_image_save(const char *path, const float *pixel, int channels, int bits)
{
    MplImage image = {.path = path, .pixel = (intptr_t)pixel, .channels = channels, .bits = bits};

    if (bits != 8 && bits != 16)
        return mpl_image_complain(&image, "a channel is saved with 8 or 16 bits, not %d", bits);
    return mpl_image_check_pixel(&image) != 0 ? -1 : write_file(&image);
}

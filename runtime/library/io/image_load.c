/* A PNG file of any colour type and depth, to the array. */
#include "library/io/image.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, FULL_SCALE = 65535 };

static int read_header(MplImage *image)
{
    unsigned char signature[SIGNATURE_BYTES];
    size_t count = fread(signature, 1, sizeof signature, image->file);

    if (ferror(image->file))
        return mpl_image_complain(image, "%s", strerror(errno));
    if (count == 0)
        return mpl_image_complain(image, "the file is empty");
    if (png_sig_cmp(signature, 0, count) != 0)
        return mpl_image_complain(image, "not a PNG file");
    png_set_sig_bytes(image->png, count);
    png_read_info(image->png, image->info);

    image->width = png_get_image_width(image->png, image->info);
    image->height = png_get_image_height(image->png, image->info);
    if ((int64_t)image->width * image->height > MPL_MAX_PES)
        return mpl_image_complain(image, "the image is %dx%d, but an array has at most %d PEs",
                                  image->width, image->height, MPL_MAX_PES);
    return 0;
}

/* The samples are gray or RGB, perhaps with alpha, of 8 bits or of 16 with the high byte first. */
static void store_pixels(const MplImage *image, MplStretch pes, int channels, int bits)
{
    bool is_color = channels >= MPL_IMAGE_RGB;
    const unsigned char *sample = image->samples;
    float *out[MPL_IMAGE_RGB_ALPHA];

    for (int i = 0; i < MPL_IMAGE_RGB_ALPHA; i++)
        out[i] = i < image->channels ? mpl_piece_edit(pes, mpl_image_plane(image, i), sizeof(float))
                                     : NULL;
    for (int64_t pe = pes.begin; pe < pes.end; pe++) {
        double in[4] = {0};
        for (int i = 0; i < channels; i++, sample += bits / 8)
            in[i] = (sample[0] << 8 | sample[bits / 8 - 1]) / (double)FULL_SCALE;

        if (image->channels >= MPL_IMAGE_RGB)
            for (int i = 0; i < 3; i++)
                out[i][pe] = in[is_color ? i : 0];
        else /* the luma of Rec. 709 */
            out[0][pe] = is_color ? 0.2126 * in[0] + 0.7152 * in[1] + 0.0722 * in[2] : in[0];
        if (image->channels % 2 == 0)
            out[image->channels - 1][pe] = channels % 2 ? 1 : in[channels - 1];
    }
    MPL_ON_PES(commit);
}

/* The samples of a file that has several bands wait on their PEs, at `stage`. */
typedef struct Samples {
    int64_t stage, bytes; /* of a pixel */
    int passes;
} Samples;

static MplStrip staged(Samples samples, MplStretch pes)
{
    return (MplStrip){pes.begin, pes.end - pes.begin, samples.stage, samples.bytes};
}

static void read_band(const MplImage *image, Samples samples, MplStretch pes, int pass)
{
    if (samples.stage && pass)
        MPL_ON_PES(get, staged(samples, pes), image->samples, samples.bytes);
    for (int64_t pe = 0; pe < pes.end - pes.begin; pe += image->width)
        png_read_row(image->png, image->samples + pe * samples.bytes, NULL);
    if (samples.stage)
        MPL_ON_PES(put, staged(samples, pes), image->samples, samples.bytes);
}

/* The whole file is read first, so that a bad one leaves the PEs as they were. */
static int read_pixels(MplImage *image)
{
    if (read_header(image) != 0)
        return -1;
    if (image->width != mpl_machine()->nxproc || image->height != mpl_machine()->nyproc)
        return mpl_image_complain(image, "the image is %dx%d, but the array is %dx%d", image->width,
                                  image->height, mpl_machine()->nxproc, mpl_machine()->nyproc);

    png_set_expand(image->png);
    Samples samples = {.passes = png_set_interlace_handling(image->png)};
    png_read_update_info(image->png, image->info);
    samples.bytes = (int64_t)png_get_rowbytes(image->png, image->info) / image->width;
    MplStretch first = mpl_image_band(0);
    if (first.end < mpl_machine()->nproc)
        samples.stage =
            mpl_arena_scratch(mpl_current, &(int64_t){mpl_machine()->stack_top}, samples.bytes);
    image->samples = calloc(first.end, samples.bytes);
    if (!image->samples)
        return mpl_image_complain(image, "out of memory");

    for (int pass = 0; pass < samples.passes; pass++)
        for (MplStretch pes = first; pes.begin < pes.end; pes = mpl_image_band(pes.end))
            read_band(image, samples, pes, pass);
    png_read_end(image->png, NULL);
    for (MplStretch pes = first; pes.begin < pes.end; pes = mpl_image_band(pes.end)) {
        if (samples.stage)
            MPL_ON_PES(get, staged(samples, pes), image->samples, samples.bytes);
        store_pixels(image, pes, png_get_channels(image->png, image->info),
                     png_get_bit_depth(image->png, image->info));
    }
    return 0;
}

static int read_file(MplImage *image, int (*action)(MplImage *))
{
    image->file = fopen(image->path, "rbe");
    if (!image->file)
        return mpl_image_complain(image, "%s", strerror(errno));
    int status = mpl_image_with_libpng(image, false, action);
    fclose(image->file);
    return status;
}

int mpl_image_size(const char *path, int *width, int *height)
{
    MplImage image = {.path = path};

    if (read_file(&image, read_header) != 0)
        return -1;
    *width = image.width;
    *height = image.height;
    return 0;
}

int mpl_image_load(const char *path, float *pixel, int channels)
{
    MplImage image = {.path = path, .pixel = (intptr_t)pixel, .channels = channels};
    return mpl_image_check_pixel(&image) != 0 ? -1 : read_file(&image, read_pixels);
}

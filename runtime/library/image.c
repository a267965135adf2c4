/* PNG files to and from the array, through libpng. Samples are taken as stored, with no gamma. */
#include "library/call.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <mpl/image.h>
#include <png.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, FULL_SCALE = 65535 };

typedef struct Image {
    const char *path;
    FILE *file;
    png_structp png;
    png_infop info;
    int width, height;
    int64_t pixel; /* its offset on the PEs */
    int channels;  /* on the PEs */
    int bits;      /* of a sample that is written */
    unsigned char *samples;
} Image;

static char last_error[PATH_MAX + 256];

const char *mpl_image_error(void)
{
    return last_error;
}

static __attribute__((format(printf, 2, 3))) int complain(const Image *image, const char *format,
                                                          ...)
{
    int used = snprintf(last_error, sizeof last_error, "%.*s: ", PATH_MAX, image->path);
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(last_error + used, sizeof last_error - used, format, arguments);
    va_end(arguments);
    return -1;
}

static void on_error(png_structp png, const char *message)
{
    const Image *image = png_get_error_ptr(png);

    if (ferror(image->file))
        complain(image, "%s", strerror(errno));
    else if (feof(image->file))
        complain(image, "the PNG file is truncated");
    else
        complain(image, "the PNG file is damaged (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
    (void)png, (void)message;
}

/* Runs `action` with libpng ready on the open file, and turns libpng's errors into a result. */
static int guarded(Image *image, int (*action)(Image *))
{
    image->info = png_create_info_struct(image->png);
    if (!image->info)
        return complain(image, "out of memory");
    if (setjmp(png_jmpbuf(image->png)))
        return -1;
    png_init_io(image->png, image->file);
    png_set_user_limits(image->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    return action(image);
}

static int with_file(Image *image, bool is_write, int (*action)(Image *))
{
    image->file = fopen(image->path, is_write ? "wbe" : "rbe");
    if (!image->file)
        return complain(image, "%s", strerror(errno));
    image->png = (is_write ? png_create_write_struct : png_create_read_struct)(
        PNG_LIBPNG_VER_STRING, image, on_error, on_warning);

    int status = guarded(image, action);
    if (is_write)
        png_destroy_write_struct(&image->png, &image->info);
    else
        png_destroy_read_struct(&image->png, &image->info, NULL);
    free(image->samples);
    if (fclose(image->file) != 0 && status == 0)
        return complain(image, "%s", strerror(errno));
    return status;
}

static int check_pixel(const Image *image)
{
    if (image->channels < MPL_IMAGE_GRAY || image->channels > MPL_IMAGE_RGB_ALPHA)
        return complain(image, "a pixel has 1 to 4 channels, not %d", image->channels);
    if (image->pixel % sizeof(float) ||
        !mpl_is_in_arena(image->pixel, image->channels * sizeof(float)))
        return complain(image, "the pixel is not a plural float");
    return 0;
}

static float *channel_plane(const Image *image, int channel)
{
    return mpl_plane(image->pixel + channel * sizeof(float));
}

/* ---- Reading ---- */

static int read_header(Image *image)
{
    unsigned char signature[SIGNATURE_BYTES];
    size_t count = fread(signature, 1, sizeof signature, image->file);

    if (ferror(image->file))
        return complain(image, "%s", strerror(errno));
    if (count == 0)
        return complain(image, "the file is empty");
    if (png_sig_cmp(signature, 0, count) != 0)
        return complain(image, "not a PNG file");
    png_set_sig_bytes(image->png, count);
    png_read_info(image->png, image->info);

    image->width = png_get_image_width(image->png, image->info);
    image->height = png_get_image_height(image->png, image->info);
    if ((int64_t)image->width * image->height > MPL_MAX_PES)
        return complain(image, "the image is %dx%d, but an array has at most %d PEs", image->width,
                        image->height, MPL_MAX_PES);
    return 0;
}

/* The samples are gray or RGB, with alpha or without, and of 8 bits or 16 with the high byte first.
 */
static void store_pixels(const Image *image, int channels, int bits)
{
    bool is_color = channels >= MPL_IMAGE_RGB, wants_color = image->channels >= MPL_IMAGE_RGB;
    const unsigned char *sample = image->samples;

    for (int64_t pe = 0; pe < mpl_machine.nproc; pe++) {
        double in[4] = {0};
        for (int i = 0; i < channels; i++, sample += bits / 8)
            in[i] = (sample[0] << 8 | sample[bits / 8 - 1]) / (double)FULL_SCALE;

        if (wants_color)
            for (int i = 0; i < 3; i++)
                channel_plane(image, i)[pe] = in[is_color ? i : 0];
        else /* the luma of Rec. 709 */
            channel_plane(image, 0)[pe] =
                is_color ? 0.2126 * in[0] + 0.7152 * in[1] + 0.0722 * in[2] : in[0];
        if (image->channels % 2 == 0)
            channel_plane(image, image->channels - 1)[pe] = channels % 2 ? 1 : in[channels - 1];
    }
}

/* The whole file is read first, so that a bad one leaves the PEs as they were. */
static int read_pixels(Image *image)
{
    if (read_header(image) != 0)
        return -1;
    if (image->width != mpl_machine.nxproc || image->height != mpl_machine.nyproc)
        return complain(image, "the image is %dx%d, but the array is %dx%d", image->width,
                        image->height, mpl_machine.nxproc, mpl_machine.nyproc);

    png_set_expand(image->png);
    int passes = png_set_interlace_handling(image->png);
    png_read_update_info(image->png, image->info);
    size_t row_bytes = png_get_rowbytes(image->png, image->info);
    image->samples = calloc(image->height, row_bytes);
    if (!image->samples)
        return complain(image, "out of memory");

    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(image->png, image->samples + y * row_bytes, NULL);
    png_read_end(image->png, NULL);
    store_pixels(image, png_get_channels(image->png, image->info),
                 png_get_bit_depth(image->png, image->info));
    return 0;
}

int mpl_image_size(const char *path, int *width, int *height)
{
    Image image = {.path = path};

    if (with_file(&image, false, read_header) != 0)
        return -1;
    *width = image.width;
    *height = image.height;
    return 0;
}

int mpl_image_load(const char *path, float *pixel, int channels)
{
    Image image = {.path = path, .pixel = (intptr_t)pixel, .channels = channels};
    return check_pixel(&image) != 0 ? -1 : with_file(&image, false, read_pixels);
}

/* ---- Writing ---- */

static void fill_row(const Image *image, int64_t first_pe)
{
    unsigned char *sample = image->samples;
    double scale = (1 << image->bits) - 1;

    for (int64_t pe = first_pe; pe < first_pe + mpl_machine.nxproc; pe++)
        for (int i = 0; i < image->channels; i++) {
            float value = channel_plane(image, i)[pe];
            unsigned level = lrint((value > 0 ? value < 1 ? value : 1 : 0) * scale);
            if (image->bits == 16)
                *sample++ = level >> 8;
            *sample++ = level;
        }
}

static int write_pixels(Image *image)
{
    static const int color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                      PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};

    png_set_IHDR(image->png, image->info, mpl_machine.nxproc, mpl_machine.nyproc, image->bits,
                 color_types[image->channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(image->png, image->info);
    image->samples = mpl_resize(NULL, png_get_rowbytes(image->png, image->info));
    for (int64_t pe = 0; pe < mpl_machine.nproc; pe += mpl_machine.nxproc) {
        fill_row(image, pe);
        png_write_row(image->png, image->samples);
    }
    png_write_end(image->png, NULL);
    return 0;
}

int mpl_image_save(const char *path, const float *pixel, int channels, int bits)
{
    Image image = {.path = path, .pixel = (intptr_t)pixel, .channels = channels, .bits = bits};

    if (bits != 8 && bits != 16)
        return complain(&image, "a channel is saved with 8 or 16 bits, not %d", bits);
    return check_pixel(&image) != 0 ? -1 : with_file(&image, true, write_pixels);
}

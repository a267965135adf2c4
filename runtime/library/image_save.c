/* The array, to a PNG file. */
#include "library/image.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void fill_row(const MplImage *image, int64_t first_pe)
{
    unsigned char *sample = image->samples;
    double scale = (1 << image->bits) - 1;

    for (int64_t pe = first_pe; pe < first_pe + mpl_machine.nxproc; pe++)
        for (int i = 0; i < image->channels; i++) {
            float value = mpl_image_plane(image, i)[pe];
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

/* The old file may be the only copy of the picture, so it stays until the new one is whole. */
static int replace(MplImage *image, const char *target, mode_t mode)
{
    char draft[PATH_MAX + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", target);
    int fd = access(target, W_OK) == 0 ? mkstemp(draft) : -1;
    if (fd < 0)
        return mpl_image_complain(image, "%s", strerror(errno));
    close(fd);

    int status = mpl_image_with_file(image, draft, true, write_pixels);
    if (status == 0 && (chmod(draft, mode) != 0 || rename(draft, target) != 0))
        status = mpl_image_complain(image, "%s", strerror(errno));
    if (status != 0)
        unlink(draft);
    return status;
}

int mpl_image_save(const char *path, const float *pixel, int channels, int bits)
{
    MplImage image = {.path = path, .pixel = (intptr_t)pixel, .channels = channels, .bits = bits};
    char target[PATH_MAX];
    struct stat old;

    if (bits != 8 && bits != 16)
        return mpl_image_complain(&image, "a channel is saved with 8 or 16 bits, not %d", bits);
    if (mpl_image_check_pixel(&image) != 0)
        return -1;
    /* A device, or the empty file behind a redirected /dev/stdout, is written in place. */
    if (realpath(path, target) && stat(target, &old) == 0 && S_ISREG(old.st_mode) && old.st_size)
        return replace(&image, target, old.st_mode & ACCESSPERMS);
    return mpl_image_with_file(&image, path, true, write_pixels);
}

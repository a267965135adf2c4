#include "library/io/image.h"

#include "host/zeroed.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { ERROR_BYTES = PATH_MAX + 256 };

static pthread_key_t error_key;

static void create_key(void)
{
    pthread_key_create(&error_key, free);
}

/* Each thread has its own. As a thread-local, it would be too large for a libmpl that is dlopened.
 */
static char *last_error(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, create_key);
    if (!pthread_getspecific(error_key))
        pthread_setspecific(error_key, mpl_zeroed(ERROR_BYTES));
    return pthread_getspecific(error_key);
}

const char *mpl_image_error(void)
{
    return last_error();
}

int mpl_image_complain(const MplImage *image, const char *format, ...)
{
    int used = snprintf(last_error(), ERROR_BYTES, "%.*s: ", PATH_MAX, image->path);
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(last_error() + used, ERROR_BYTES - used, format, arguments);
    va_end(arguments);
    return -1;
}

static void on_error(png_structp png, const char *message)
{
    const MplImage *image = png_get_error_ptr(png);

    if (ferror(image->file))
        mpl_image_complain(image, "%s", strerror(errno));
    else if (feof(image->file))
        mpl_image_complain(image, "the PNG file is truncated");
    else
        mpl_image_complain(image, "the PNG file is damaged (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
    (void)png, (void)message;
}

/* Runs `action` with libpng ready on the open file, and turns libpng's errors into a result. */
static int guarded(MplImage *image, int (*action)(MplImage *))
{
    image->info = png_create_info_struct(image->png);
    if (!image->info)
        return mpl_image_complain(image, "out of memory");
    if (setjmp(png_jmpbuf(image->png)))
        return -1;
    png_init_io(image->png, image->file);
    png_set_user_limits(image->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    return action(image);
}

int mpl_image_with_libpng(MplImage *image, bool is_write, int (*action)(MplImage *))
{
    image->png = (is_write ? png_create_write_struct : png_create_read_struct)(
        PNG_LIBPNG_VER_STRING, image, on_error, on_warning);

    int status = guarded(image, action);
    if (is_write)
        png_destroy_write_struct(&image->png, &image->info);
    else
        png_destroy_read_struct(&image->png, &image->info, NULL);
    free(image->samples);
    return status;
}

int mpl_image_check_pixel(const MplImage *image)
{
    if (image->channels < MPL_IMAGE_GRAY || image->channels > MPL_IMAGE_RGB_ALPHA)
        return mpl_image_complain(image, "a pixel has 1 to 4 channels, not %d", image->channels);
    if (image->pixel % sizeof(float) ||
        !mpl_is_in_arena(image->pixel, image->channels * sizeof(float)))
        return mpl_image_complain(image, "the pixel is not a plural float");
    return 0;
}

/* PNG files to and from the PE array, one pixel a PE.

       plural float rgb[3];
       if (mpl_image_load("in.png", rgb, MPL_IMAGE_RGB) != 0)
           fprintf(stderr, "%s\n", mpl_image_error());

   A pixel is 1 to 4 floats from 0 to 1. All PEs take part, active or not, and the image has the
   array's shape: call mpl_image_size from mpl_choose_shape to make it so. Each function returns 0,
   or -1 with the reason in mpl_image_error. */
#ifndef MPL_IMAGE_H_INCLUDED
#define MPL_IMAGE_H_INCLUDED

#ifdef _MPL
#define MPL_PLURAL plural
#pragma mpl library begin
#else
#define MPL_PLURAL
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A pixel's channels. Each value is also their number. */
enum { MPL_IMAGE_GRAY = 1, MPL_IMAGE_GRAY_ALPHA, MPL_IMAGE_RGB, MPL_IMAGE_RGB_ALPHA };

int mpl_image_size(const char *path, int *width, int *height);

/* Converts from whatever colour type and depth the file has. */
int mpl_image_load(const char *path, MPL_PLURAL float *pixel, int channels);

/* `bits` for each channel is 8 or 16. Values outside 0 to 1 are clamped. */
int mpl_image_save(const char *path, const MPL_PLURAL float *pixel, int channels, int bits);

/* The last failure, as "path: cause". */
const char *mpl_image_error(void);

#ifdef __cplusplus
}
#endif

#ifdef _MPL
#pragma mpl library end
#endif
#undef MPL_PLURAL

#endif

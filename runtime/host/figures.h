/* Reads the figures that Linux publishes as text. */
#ifndef MPL_HOST_FIGURES_H
#define MPL_HOST_FIGURES_H

#include <stdint.h>

#define MPL_UNLIMITED INT64_MAX

/* The number in a column, counted from 0, after `key` on the first line that starts with it. What
   is absent, or is not a positive number, gives `otherwise`. */
int64_t mpl_read_figure(const char *path, const char *key, int column, int64_t otherwise);

#endif

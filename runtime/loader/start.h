/* Start-up: collects the object files, settles shapes and makes arrays. */
#ifndef MPL_LOADER_START_H
#define MPL_LOADER_START_H

#include "array/array.h"

/* An array beside the program's, with statics of its own. NULL if there is no room. */
MplArray *mpl_array_create(int width, int height);

#endif

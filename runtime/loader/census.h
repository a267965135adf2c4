/* The arrays that exist, so that a child of fork can put them in order. */
#ifndef MPL_LOADER_CENSUS_H
#define MPL_LOADER_CENSUS_H

#include "array/array.h"

/* The program's array is there from the start. */
void mpl_census_add(MplArray *array);
void mpl_census_remove(MplArray *array);

#endif

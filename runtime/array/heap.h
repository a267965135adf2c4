/* The upper end of the arena: plural statics and p_malloc's allocations. New ones are zero. The
   bookkeeping lives in ACU memory, out of reach of a stray plural store. */
#ifndef MPL_ARRAY_HEAP_H
#define MPL_ARRAY_HEAP_H

#include "array/array.h"

/* Memory that lasts as long as the arena. It is an error if there is none. */
int64_t mpl_heap_reserve(MplArray *array, int64_t bytes, int64_t align);

/* Returns 0 if there is no room. */
int64_t mpl_heap_allocate(MplArray *array, uint64_t bytes);

/* The size of the allocation that starts here, or 0 if there is none. */
int64_t mpl_heap_size(MplArray *array, int64_t offset);

/* Ignores an offset at which no allocation starts. */
void mpl_heap_free(MplArray *array, int64_t offset);

#endif

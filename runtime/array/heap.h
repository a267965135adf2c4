/* The upper end of the arena: plural statics and p_malloc's blocks. New blocks are zero. The
   bookkeeping lives in ACU memory, out of reach of a stray plural store. */
#ifndef MPL_ARRAY_HEAP_H
#define MPL_ARRAY_HEAP_H

#include <stdint.h>

/* Forgets all blocks, for a new arena. */
void mpl_heap_reset(void);

/* Memory that lasts as long as the arena. It is an error if there is none. */
int64_t mpl_heap_reserve(int64_t bytes, int64_t align);

/* Returns 0 if there is no room. */
int64_t mpl_heap_allocate(uint64_t bytes);

/* The size of the allocated block that starts here, or 0 if there is none. */
int64_t mpl_heap_size(int64_t offset);

/* Ignores an offset at which no allocated block starts. */
void mpl_heap_free(int64_t offset);

#endif

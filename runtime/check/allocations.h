/* The heap as p_malloc sees it. Under --check an allocation has a guard and an exact size, and is
   kept out of use for a while after it is freed; otherwise these are the heap's own functions. */
#ifndef MPL_CHECK_ALLOCATIONS_H
#define MPL_CHECK_ALLOCATIONS_H

#include <stdint.h>

/* Returns 0 if there is no room. */
int64_t mpl_watched_allocate(uint64_t bytes);

/* The bytes that may be used from `offset` on, or -1 if no allocation starts there. */
int64_t mpl_watched_bytes(int64_t offset);

void mpl_watched_free(int64_t offset);

#endif

/* A pointer to plural data is only an offset, which would do as well on any array. So under --check
   the heaps of recent arrays, and of an array's earlier shapes, keep to offsets of their own. */
#ifndef MPL_ARRAY_CLAIMS_H
#define MPL_ARRAY_CLAIMS_H

#include "array/array.h"

/* The floor from which the heap should grow by so many bytes: its own, or one below the others. */
int64_t mpl_claims_find_floor(MplArray *array, int64_t bytes);

/* Notes that the heap reaches from its floor up to `top`, at least. */
void mpl_claims_note(const MplArray *array, int64_t top);

bool mpl_claims_is_foreign(const MplArray *array, int64_t offset);

/* For fork. */
void mpl_claims_lock(void);
void mpl_claims_unlock(void);

#endif

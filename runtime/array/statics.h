/* The object files, and their plural statics' memory and first values on each array. */
#ifndef MPL_ARRAY_STATICS_H
#define MPL_ARRAY_STATICS_H

#include "array/array.h"

#include <stdatomic.h>

/* The object files, in the order of their loading. The started ones come first. */
const MplModule *mpl_modules(void);
void mpl_modules_append(MplModule *module);

/* Starts the rest, by numbering their statics' cells. */
void mpl_modules_start(void);

/* Keeps other threads from the list, for fork. */
void mpl_modules_lock(void);
void mpl_modules_unlock(void);

extern _Atomic int64_t mpl_started_modules;

static inline bool mpl_statics_are_placed(const MplArray *array)
{
    return array->arena.module_count ==
           atomic_load_explicit(&mpl_started_modules, memory_order_relaxed);
}

/* Gives the current array the statics that it lacks. One that a singular static points to is pinned
   if no function is running there, so that the pointer is right for all arrays. */
void mpl_statics_place(bool is_idle);

/* C's address of a plural static is that of its symbol. Returns the offset that an address in such
   a static stands for, or 0. */
int64_t mpl_statics_find(const MplArray *array, const void *address);

#endif

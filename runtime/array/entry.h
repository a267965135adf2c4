/* What the rest of the runtime needs of the entries that mpl_enter makes. */
#ifndef MPL_ARRAY_ENTRY_H
#define MPL_ARRAY_ENTRY_H

#include "abi/abi.h"

/* The innermost function on this thread that uses the PEs, or NULL. */
const MplSite *mpl_entry_site(void);

/* When a function is abandoned, `count` too is put back, and `release` learns where the PE stack
   now ends. */
void mpl_entry_follow(int64_t *count, void (*release)(int64_t top));

#endif

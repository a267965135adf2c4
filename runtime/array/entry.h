/* What the rest of the runtime needs of the entries that mpl_enter makes. */
#ifndef MPL_ARRAY_ENTRY_H
#define MPL_ARRAY_ENTRY_H

#include "abi/abi.h"

#include <stdbool.h>

/* The innermost function on this thread that uses the PEs, or NULL. */
const MplSite *mpl_entry_site(void);

/* Whether that function runs on this array. */
bool mpl_entry_is_on(const MplArray *array);

/* Gives the current array the statics of the object files that have started since it last looked.
 */
void mpl_entry_catch_up(void);

#endif

/* Explains why a check failed, and ends the program. */
#ifndef MPL_CHECK_FAILURE_H
#define MPL_CHECK_FAILURE_H

#include "check/state.h"

/* Faults unless the library's routine `name` may touch these bytes. Only for checked programs. */
void mpl_checker_library_access(const char *name, int64_t pe, uint64_t pointer, uint64_t bytes);

/* Says what is wrong with a pointer that a library routine cannot follow. */
_Noreturn void mpl_bad_pointer(const MplSite *site, const char *name, int64_t pe, uint64_t pointer,
                               uint64_t bytes);

#endif

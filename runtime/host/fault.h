/* Ends the program with a message, from any thread; or else the attempt that the thread works for.
 */
#ifndef MPL_HOST_FAULT_H
#define MPL_HOST_FAULT_H

#include "abi/abi.h"

#include <stddef.h>

/* Prints "file:line: error: ...", or the program's name if there is no site. */
_Noreturn void mpl_fail(const MplSite *site, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The same, for a fault that belongs to a PE. */
_Noreturn void mpl_fail_on(const MplSite *site, int64_t pe, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* realloc that does not fail. */
void *mpl_resize(void *memory, size_t bytes);

#endif

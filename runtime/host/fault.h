/* Ends the program with a message, from any thread. */
#ifndef MPL_HOST_FAULT_H
#define MPL_HOST_FAULT_H

#include "abi/abi.h"

#include <stddef.h>

/* Prints "file:line: error: ...", or the program's name if there is no site. */
_Noreturn void mpl_fail(const MplSite *site, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* realloc that does not fail. */
void *mpl_resize(void *memory, size_t bytes);

#endif

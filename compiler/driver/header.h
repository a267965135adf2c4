/* Declares a program's `visible` functions and variables for C and C++. */
#ifndef MPLC_DRIVER_HEADER_H
#define MPLC_DRIVER_HEADER_H

#include "sema/tree.h"
#include "support/diagnostics.h"

/* Takes one unit or more. What C cannot use is left out, with a warning. */
void header_write(FILE *out, Diagnostics *diagnostics, const Unit *const *units, size_t count);

/* Whether the text is that of a header which header_write made. */
bool header_is_ours(const char *text);

#endif

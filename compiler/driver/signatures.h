/* Describes a program's `visible` functions in JSON, for bindings to other languages. */
#ifndef MPLC_DRIVER_SIGNATURES_H
#define MPLC_DRIVER_SIGNATURES_H

#include "sema/tree.h"

#include <stdio.h>

void signatures_write(FILE *out, const Unit *const *units, size_t count);

#endif

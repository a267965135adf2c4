/* Chooses the calls of the library's routines in MPL to expand, and reads their sources. */
#ifndef MPLC_DRIVER_ROUTINES_H
#define MPLC_DRIVER_ROUTINES_H

#include "driver/compile.h"

/* For a module that has all its units. Returns false after reporting errors. */
bool routines_expand(Compilation *compilation, IrModule *module);

#endif

/* Carries out a command: which tool gets which file, and where the results go. */
#ifndef MPLC_DRIVER_BUILD_H
#define MPLC_DRIVER_BUILD_H

#include "driver/options.h"

/* Returns false after reporting errors. For `mplc run`, success does not return: the process
   becomes the program. */
bool build_run(Arena *arena, const Options *options);

#endif

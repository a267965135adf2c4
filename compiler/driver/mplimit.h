/* mplimit, which set a program's memory limits on the MasPar. Here memory grows as it is needed, so
   the command only checks its arguments, for the makefiles that still run it. */
#ifndef MPLC_DRIVER_MPLIMIT_H
#define MPLC_DRIVER_MPLIMIT_H

#include <stdbool.h>

/* Takes the words after the command's name, ending in NULL. Reports a failure. */
bool mplimit_run(char **words);

#endif

/* The commands that MasPar makefiles run beside the compiler. Each takes the words after its name,
   ending in NULL, and reports a failure. */
#ifndef MPLC_DRIVER_OLD_TOOLS_H
#define MPLC_DRIVER_OLD_TOOLS_H

#include <stdbool.h>

/* mplimit set a program's memory sizes. Memory now grows as needed, so it only checks its words. */
bool old_tools_limit(char **words);

/* mpar and mpranlib become the system's `tool`, as MPL's object files are the system's own. */
bool old_tools_become(const char *tool, char **words);

#endif

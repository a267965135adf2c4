/* The text of --help. The bash completion reads the options from it: they start a line, and two
   spaces or the line's end follow the last one. */
#ifndef MPLC_DRIVER_HELP_H
#define MPLC_DRIVER_HELP_H

#include <stdio.h>

void help_print(FILE *out);

#endif

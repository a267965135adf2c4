/* Finds the inputs of a link that were compiled for another version of runtime/abi/abi.h. */
#ifndef MPLC_DRIVER_STALE_H
#define MPLC_DRIVER_STALE_H

#include "driver/options.h"

/* Reports each among the files that are named, and those that -l finds through -L. The runtime
   catches any other when it is loaded. Returns whether there were none. */
bool stale_check_inputs(const Options *options);

#endif

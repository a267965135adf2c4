/* Start-up: collects the object files, settles the array's shape and makes the machine. */
#ifndef MPL_LOADER_START_H
#define MPL_LOADER_START_H

#include "abi/abi.h"

/* The object files, in the order of their loading. */
const MplModule *mpl_modules(void);

#endif

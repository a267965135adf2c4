/* Chooses how to run a kernel, from its history: on several threads where that pays. */
#ifndef MPL_SCHEDULE_LAUNCH_H
#define MPL_SCHEDULE_LAUNCH_H

#include "abi/abi.h"

void mpl_launch_now(MplArray *array, const MplKernel *kernel, const void *captures,
                    uint64_t *results);

/* For a kernel without results that has no lasting address: its history goes by `key`. */
void mpl_launch_as(MplArray *array, const MplKernel *kernel, const void *captures, const void *key);

#endif

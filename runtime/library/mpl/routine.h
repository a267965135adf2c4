/* What the routines in MPL share. Each source is built once for each variant in libmpl, and
   preprocessed once more, as the variant `expanded`, for the compiler to lower at a call. */
#pragma once

#include "abi/check.h"

/* The rest of the source is the library's too. */
#pragma mpl library begin

#ifndef VARIANT
#define VARIANT base
#endif

#define JOIN(variant, name) mpl_##variant##_##name
#define IN_VARIANT(variant, name) JOIN(variant, name)
#define ROUTINE(name) IN_VARIANT(VARIANT, name)

/* Each call that is expanded gets a copy of its own. */
#ifdef IS_EXPANDED
#define PUBLIC static
#else
#define PUBLIC
#endif

/* The current array's: see MPL_MACHINE_NAME. */
extern MplMachine mpl_this_machine;

/* An operation, not a call: the first active PE that fails ends the program. */
int mpl_fail_if(plural int fails, int failure, plural long value);

/* What a PE keeps between calls. It is zero at first and after a change of shape. */
extern plural unsigned mpl_random_seed, mpl_random_low, mpl_random_high;
extern plural char *plural mpl_strtok_rest;

/* Warnings about communication that is defined, but seldom meant. */
#ifndef MPL_CHECK_NETWORKS_H
#define MPL_CHECK_NETWORKS_H

#include "abi/check.h"

/* Warns if two active PEs have one destination. */
void mpl_checker_collisions(const int32_t *destinations);

#endif

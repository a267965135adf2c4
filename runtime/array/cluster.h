/* Each 4x4 cluster of PEs shares one port of the router. */
#ifndef MPL_ARRAY_CLUSTER_H
#define MPL_ARRAY_CLUSTER_H

#include "array/array.h"
#include "host/numbers.h"

enum { MPL_CLUSTER_SIDE = 4, MPL_CLUSTER_PES = MPL_CLUSTER_SIDE * MPL_CLUSTER_SIDE };

/* Clusters are numbered row by row, as PEs are. */
static inline int64_t mpl_cluster_of(int32_t pe)
{
    int32_t width = mpl_machine()->nxproc;
    return pe / width / MPL_CLUSTER_SIDE * mpl_pieces(width, MPL_CLUSTER_SIDE) +
           pe % width / MPL_CLUSTER_SIDE;
}

#endif

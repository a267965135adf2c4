/* Prices counted operations by a machine's figures. */
#ifndef MPL_PROFILE_COST_H
#define MPL_PROFILE_COST_H

#include "abi/profile.h"
#include "profile/models.h"

typedef enum MplPart {
    MPL_PART_ACU,
    MPL_PART_PE,
    MPL_PART_XNET,
    MPL_PART_ROUTER,
    MPL_PART_COUNT
} MplPart;

typedef struct MplShape {
    int32_t width, height;
} MplShape;

/* Sums over all the times that one kind of work ran. */
typedef struct MplCounts {
    int64_t runs, active;
    int64_t rounds; /* of the router, or elements of a table */
    int64_t jammed; /* the rounds beyond those that a cluster needs to send all its messages */
} MplCounts;

typedef struct MplClocks {
    double of[MPL_PART_COUNT];
} MplClocks;

static inline int64_t mpl_shape_pes(MplShape shape)
{
    return (int64_t)shape.width * shape.height;
}

/* How many of the array's PEs each processor of the machine stands for. */
int64_t mpl_cost_layers(MplModel model, MplShape shape);

void mpl_cost_add(MplClocks *sum, MplModel model, MplShape shape, MplWork work, MplCounts counts);
double mpl_cost_total(const MplClocks *clocks);
double mpl_cost_seconds(MplModel model, double clocks);

#endif

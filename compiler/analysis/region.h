/* Bounds a set of PEs by what the ACU can compute: half-planes and strides of the coordinates. */
#ifndef MPLC_ANALYSIS_REGION_H
#define MPLC_ANALYSIS_REGION_H

#include "analysis/affine.h"

enum { REGION_MOST_BOUNDS = 12, REGION_MOST_PARTS = 4 };

/* x * ixproc + (y + rows * nxproc) * iyproc + constant >= 0, where x is -1, 0 or 1. */
typedef struct Bound {
    int x, y, rows;
    IrValue *constant; /* a singular IR_I64 */
} Bound;

typedef struct RegionFact {
    IrValue *test;
    bool holds;
} RegionFact;

/* The PEs within all the bounds, whose coordinates are multiples of the steps. */
typedef struct Region {
    Bound bounds[REGION_MOST_BOUNDS];
    int bound_count;
    int line;                             /* the first of two bounds that make an equation, or -1 */
    IrValue *x_step, *y_step;             /* singular IR_I64 powers of two, or NULL */
    RegionFact facts[REGION_MOST_BOUNDS]; /* the tests that its bounds stand for exactly */
    int fact_count;
    IrValue *test; /* for one of several parts, a set that it holds; else NULL */
} Region;

/* The set lies within the parts' regions, and if they have tests, within those. */
typedef struct Cover {
    Region parts[REGION_MOST_PARTS];
    int count;
} Cover;

/* For a set that is an operand of `user`. Computes at the builder's place, as affine_of does. */
Cover region_cover(IrBuilder *builder, const Reaching *reaching, const IrInst *user, IrValue *set);

/* Whether it is a line or a small box, on any array. */
bool region_is_thin(const Region *region);

/* Whether all its bounds leave whole rows. */
bool region_is_rows(const Region *region);

/* Whether an xnet step along an axis is sure not to wrap, from any of its PEs. */
bool region_stays_inside(const Region *region, const IrValue *distance, IrMachine axis);

/* Whether a fetch from one of its PEs is sure to reach none of the others. */
bool region_is_apart(const Region *region, const IrRemote *step);

/* A singular value: whether an xnet step from a lattice's PEs reaches none of them. */
IrValue *region_misses_lattice(IrBuilder *builder, const Region *region, const IrRemote *step);

/* Whether its facts hold on all the PEs of these rows and columns. */
bool region_is_exact(const Region *region);

/* Singular IR_I64 values, within the array. It is empty unless first < end. */
typedef struct Interval {
    IrValue *first, *end;
} Interval;

Interval region_rows(IrBuilder *builder, const Region *region);

/* Of one of those rows. If that can only have one column, `end` is NULL. */
Interval region_columns(IrBuilder *builder, const Region *region, IrValue *row);

#endif

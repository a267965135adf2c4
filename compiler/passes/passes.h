/* The pipeline from freshly lowered IR to kernels. */
#ifndef MPLC_PASSES_PASSES_H
#define MPLC_PASSES_PASSES_H

#include "ir/ir.h"

#include <stdio.h>

/* What else the module will be linked with. */
typedef enum World {
    WORLD_OPEN,   /* anything */
    WORLD_WITH_C, /* C files alone: only `visible` plural variables can be reached from outside */
    WORLD_CLOSED, /* the C library and mplc's runtime alone */
} World;

/* X(constant, name after -fno-, what it does) */
#define OPTIMIZATIONS(X) \
    X(INLINE, "inline", "inline functions that do plural work") \
    X(PROMOTE, "promote", "keep unaliased variables and struct members in registers") \
    X(INDUCTION, "induction", "keep on the ACU the loop counters that all PEs step alike") \
    X(UNROLL, "unroll", "unroll short loops over the members of plural arrays") \
    X(CONSTANTS, "constants", "fold loads from tables that never change") \
    X(SELECTS, "selects", \
      "choose by selects among the members of a short array, or between two fetches") \
    X(PROC_LOOPS, "proc-loops", "test the subscripts of a loop over proc once, before it") \
    X(INVARIANTS, "invariants", "leave to the ACU the loads and distances that all tiles share") \
    X(ALIGNMENT, "alignment", "find the pointers to plural data that always lie on a word") \
    X(DROP_BLENDS, "drop-blends", "skip masking that no PE can observe") \
    X(NARROW, "narrow", "compute in the narrowest type that holds the values") \
    X(ROUTES, "routes", "turn regular router patterns and small tables into permutes") \
    X(MAPS, "maps", "fetch by a router index that is affine in the coordinates without a gather") \
    X(LINES, "lines", "keep what xnetc broadcasts along rows or columns as one line") \
    X(SYSTOLIC, "systolic", "leave in place what a loop only passes along the xnet") \
    X(COPIES, "copies", "let a plural variable and its copy share one plane") \
    X(REGIONS, "regions", "visit only the PEs that a test of their coordinates admits") \
    X(POSITIONS, "positions", \
      "test the coordinates again, and not a variable that holds the test") \
    X(INTERIORS, "interiors", \
      "run the tiles that are clear of all edges without testing for them") \
    X(RECOMPUTE, "recompute", "compute a neighbour's cheap value rather than wait for it") \
    X(TREES, "trees", "do the first turns of a tree along the rows in registers") \
    X(FUSE, "fuse", "join statements into kernels") \
    X(SWAP, "swap-planes", "update a variable from its neighbours by swapping two planes") \
    X(TILE_MEMORY, "tile-memory", \
      "keep an array that only one kernel uses on that kernel's stack") \
    X(COLLECTIVES, "collectives", "share the kernels that scan or send among threads") \
    X(BATCH, "batch", "take a band of rows through several kernels while it is cached") \
    X(SPARSE, "sparse", "pass over the stretches of the array in which no PE is active") \
    X(PREFETCH, "prefetch", "prefetch in kernels that walk many planes")

/* X(constant, another name that is accepted for it) */
#define OPTIMIZATION_ALIASES(X) X(INDUCTION, "shadows") X(SYSTOLIC, "shifts")

typedef enum Optimization {
#define X(constant, name, help) OPTIMIZE_##constant,
    OPTIMIZATIONS(X)
#undef X
        OPTIMIZATION_COUNT
} Optimization;

typedef struct PassOptions {
    int level;         /* -O */
    uint64_t disabled; /* 1 << Optimization, for each one turned off */
    World world;
    FILE *trace;   /* gets the IR after every pass, or NULL */
    FILE *remarks; /* gets performance remarks by source line, or NULL */
} PassOptions;

bool passes_include(const PassOptions *options, Optimization optimization);

void passes_run(IrModule *module, const PassOptions *options);

#endif

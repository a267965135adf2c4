/* A kernel's edges: its tests of the coordinates, each of which has one value nearly everywhere and
   changes at most at one place in a row. */
#ifndef MPLC_ANALYSIS_EDGES_H
#define MPLC_ANALYSIS_EDGES_H

#include "ir/kernel.h"

enum { MOST_EDGES = 24 };

typedef struct Edge {
    const IrInst *test;
    int slopes[2]; /* what its two sides gain from one column to the next */
    bool usual;
    bool bounds; /* the kernel does nothing where the test has the other value */
} Edge;

typedef struct Edges {
    Edge items[MOST_EDGES];
    int count;
} Edges;

/* The sides of each are sums and products of coordinates and of singular values from before the
   kernel. The function is numbered. */
void edges_find(const IrModule *module, IrInst *kernel, Edges *edges);

/* Whether a kernel's statement changes no PE that no other statement changes. */
bool edges_is_idle(const IrInst *kernel, const IrInst *statement);

/* The set beyond which a statement does nothing, or NULL. */
IrValue *edges_set_of(const IrInst *statement);

#endif

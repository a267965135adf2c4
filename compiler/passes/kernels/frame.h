/* Lays out a function's part of the PE stack. */
#ifndef MPLC_PASSES_KERNELS_FRAME_H
#define MPLC_PASSES_KERNELS_FRAME_H

#include "passes/steps.h"

/* A plane, and the instructions between which it holds something. */
typedef struct Lifetime {
    IrObject *plane;
    int first, last;
} Lifetime;

/* Gives offsets to the plural locals and to the planes, which share space where they can. */
void frame_lay_out(Pass *pass, IrFunction *function, Lifetime *lifetimes, size_t count);

#endif

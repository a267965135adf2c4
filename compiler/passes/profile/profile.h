/* The passes of --profile. Markers are placed before any optimisation, so that every level counts
   the same operations; lower/instrument/profile.c has placed those for arithmetic and
   communication. */
#ifndef MPLC_PASSES_PROFILE_PROFILE_H
#define MPLC_PASSES_PROFILE_PROFILE_H

#include "passes/steps.h"

/* Marks the loads, stores, branches and plural variables of freshly lowered code. */
void profile_mark(Pass *pass);

/* Leaves one marker at the start of each straight run of code. */
void profile_merge(Pass *pass, IrFunction *function);

/* Frees simple loops from their markers, so that they can be kernels. */
void profile_loops(Pass *pass, IrFunction *function);

/* Merges what inlining and unrolling have brought together, and makes the runtime's tables. */
void profile_finish(Pass *pass);

#endif

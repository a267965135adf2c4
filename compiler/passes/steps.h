/* The passes, in the order in which passes.c first runs them. */
#ifndef MPLC_PASSES_STEPS_H
#define MPLC_PASSES_STEPS_H

#include "ir/build.h"
#include "passes/passes.h"

typedef struct Pass {
    IrModule *module;
    const PassOptions *options;
    Arena scratch; /* emptied after each pass */
    IrObjectList static_spares;
    Map remarks_made;
    bool has_unrolled;
} Pass;

bool pass_enabled(const Pass *pass, Optimization optimization);
void pass_remark(Pass *pass, Location location, const char *text);

/* Makes internal what nothing outside the module can name. */
void linkage_internalize(Pass *pass);

/* Drops the internal functions that nothing refers to. */
void linkage_prune(Pass *pass);

/* Removes unreachable code, needless exits and the blocks that no exit names. */
void tidy_run(Pass *pass, IrFunction *function);

/* Turns the scalars of objects whose addresses go nowhere into variables. */
void promote_locals(Pass *pass);

/* Folds constants, reuses singular results, and reads plural variables in place. */
void forward_run(Pass *pass, IrFunction *function);

/* Removes computations that nothing uses. */
void dead_run(Pass *pass, IrFunction *function);

void inline_run(Pass *pass);

/* Gives singular twins to the plural counters that all PEs step alike. */
void induction_run(Pass *pass, IrFunction *function);

/* Unrolls short counted loops, so that their subscripts become constants. */
void unroll_run(Pass *pass, IrFunction *function);

/* As promote_locals, for static objects too; then chooses the layouts of those that remain. */
void promote_all(Pass *pass);

/* Records what each load and store lies in, and whether it is aligned. */
void addresses_run(Pass *pass, IrFunction *function);

/* Computes in narrow types where the values allow it. */
void narrow_run(Pass *pass);

/* Recognises regular router patterns. */
void routes_run(Pass *pass, IrFunction *function);

/* Recognises small tables. */
void tables_run(Pass *pass, IrFunction *function);

/* Brings xnet distances within the array. */
void distances_run(Pass *pass, IrFunction *function);

/* Finds the blocks that PEs leave at different times. */
void scopes_mark(Pass *pass, IrFunction *function);

/* Finds the functions that only ever run with all PEs active. */
void scopes_find_all_active(Pass *pass);

/* Frees the writes that no inactive PE can observe from their masks. */
void blends_run(Pass *pass, IrFunction *function);

/* Replaces plural control by explicit sets and singular control. */
void masks_run(Pass *pass, IrFunction *function);

/* Leaves in place the variables that a loop only passes along the xnet. */
void systolic_run(Pass *pass, IrFunction *function);

/* Removes the writes to variables that are never read. */
void sweep_run(Pass *pass, IrFunction *function);

/* Moves reductions at the start of a guarded block in front of it. */
void early_starts_run(Pass *pass, IrFunction *function);

void fuse_run(Pass *pass, IrFunction *function);

/* In kernels, drops the tests for an empty set that cost more than they save. */
void guards_run(Pass *pass, IrFunction *function);

/* Moves the arrays that one kernel has to itself out of PE memory. */
void tile_memory_run(Pass *pass);

/* Gives planes to the values that outlive a kernel, and lays out the frame. */
void storage_run(Pass *pass, IrFunction *function);

/* Marks the kernels that the runtime may put off, and where it must catch up. */
void batches_run(Pass *pass, IrFunction *function);

/* Marks the kernels that should prefetch. */
void streams_run(Pass *pass, IrFunction *function);
void sparse_run(Pass *pass, IrFunction *function);

/* Reports the slow kinds of memory access. */
void remarks_run(Pass *pass, IrFunction *function);

#endif

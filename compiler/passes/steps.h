/* The passes, in the order in which passes.c first runs them. */
#ifndef MPLC_PASSES_STEPS_H
#define MPLC_PASSES_STEPS_H

#include "ir/build.h"
#include "passes/passes.h"

/* `cost` is roughly in passes over a plane. */
typedef struct Remark {
    Location location;
    const char *text;
    int64_t cost;
} Remark;

typedef struct Pass {
    IrModule *module;
    const PassOptions *options;
    Arena scratch; /* emptied after each pass */
    IrObjectList static_spares;
    VEC(Remark) remarks;
    bool has_unrolled;
    bool has_maps;
} Pass;

bool pass_enabled(const Pass *pass, Optimization optimization);

/* For --remarks: that `what` happens at a statement, because of the instruction `culprit`. */
void remarks_note_break(Pass *pass, const IrInst *statement, const char *what, const char *why,
                        const IrInst *culprit);

/* Makes internal what nothing outside the module can name. */
void linkage_internalize(Pass *pass);

/* Drops the internal functions that nothing refers to. */
void linkage_prune(Pass *pass);

/* Removes unreachable code, needless exits and the blocks that no exit names. */
void tidy_run(Pass *pass, IrFunction *function);

/* Turns the scalars of objects whose addresses go nowhere into variables. */
void promote_locals(Pass *pass);

/* Marks as constant the singular tables that never change. */
void constants_run(Pass *pass);

/* Folds constants, reuses singular results, and reads plural variables in place. */
void forward_run(Pass *pass, IrFunction *function);

/* Removes computations that nothing uses. */
void dead_run(Pass *pass, IrFunction *function);

void inline_run(Pass *pass);

/* Gives singular twins to the plural counters that all PEs step alike. */
void induction_run(Pass *pass, IrFunction *function);

/* Unrolls short counted loops, so that their subscripts become constants. */
void unroll_run(Pass *pass, IrFunction *function);

/* Turns plural subscripts into short plural arrays into choices among their members. */
void selects_run(Pass *pass, IrFunction *function);

/* As promote_locals, for static objects too; then chooses the layouts of those that remain. */
void promote_all(Pass *pass);

/* Records what each load and store lies in, and whether it is aligned. */
void addresses_run(Pass *pass);

/* Makes conditions test the coordinates, and not variables that hold such tests. */
void positions_run(Pass *pass, IrFunction *function);

/* Computes in narrow types where the values allow it. */
void narrow_run(Pass *pass);

/* Recognises regular router patterns. */
void routes_run(Pass *pass, IrFunction *function);

/* Recognises small tables. */
void tables_run(Pass *pass, IrFunction *function);

/* Brings xnet distances within the array. */
void distances_run(Pass *pass, IrFunction *function);

/* Turns plural tests that only choose between two fetches into selects. */
void arms_run(Pass *pass, IrFunction *function);

/* Gives each singular loop over proc a version whose subscripts need no tests. */
void proc_loops_run(Pass *pass, IrFunction *function);

/* Finds the blocks that PEs leave at different times. */
void scopes_mark(Pass *pass, IrFunction *function);

/* Finds the functions that only ever run with all PEs active. */
void scopes_find_all_active(Pass *pass);

/* Whether the two passes above found all PEs to be active at an instruction. */
bool scopes_is_all_active(const IrFunction *function, const IrInst *inst);

/* Turns a store by a one-to-one map into a fetch by its inverse. */
void routes_invert(Pass *pass, IrFunction *function);

/* Keeps as lines the values that xnetc broadcasts along whole rows or columns. */
void lines_run(Pass *pass, IrFunction *function);

/* Moves the loops that fill lines up past the plural work that they do not depend on. */
void line_loops_run(Pass *pass, IrFunction *function);

/* Frees the writes that no inactive PE can observe from their masks. */
void blends_run(Pass *pass, IrFunction *function);

/* Replaces plural control by explicit sets and singular control. */
void masks_run(Pass *pass, IrFunction *function);

/* Leaves in place the variables that a loop only passes along the xnet. */
void systolic_run(Pass *pass, IrFunction *function);

/* Peels off the turns of a loop whose fetches stay within a vector. */
void trees_run(Pass *pass, IrFunction *function);

/* Removes the writes to variables that are never read. */
void sweep_run(Pass *pass, IrFunction *function);

/* Makes one variable of two that a copy joins. */
void copies_run(Pass *pass, IrFunction *function);

/* Turns the blocks whose sets are thin into loops over their own PEs. */
void regions_run(Pass *pass, IrFunction *function);

/* Has each PE compute the cheap values that it would fetch as soon as they are made. */
void recompute_run(Pass *pass, IrFunction *function);

/* For closed kernels: has ACU addresses captured, and the ACU wait for the PEs to read a clock. */
void apart_run(Pass *pass);

/* Turns into calls the stores to other PEs, and the plural accesses to ACU memory but for tables.
 */
void collectives_run(Pass *pass, IrFunction *function);

/* Moves singular loads out of the plural statements round them. */
void captures_run(Pass *pass, IrFunction *function);

/* Moves reductions at the start of a guarded block in front of it. */
void early_starts_run(Pass *pass, IrFunction *function);

void fuse_run(Pass *pass, IrFunction *function);

/* In kernels, drops the tests for an empty set that cost more than they save. */
void guards_run(Pass *pass, IrFunction *function);

/* Moves in front of each kernel the loads and distances that are the same for all its tiles. */
void invariants_run(Pass *pass, IrFunction *function);

/* In kernels, reads the temps that set variables were given, in place of the variables. */
void set_temps_run(Pass *pass, IrFunction *function);

/* Moves the arrays that one kernel has to itself out of PE memory. */
void tile_memory_run(Pass *pass);

/* Gives planes to the values that outlive a kernel, and lays out the frame. */
void storage_run(Pass *pass, IrFunction *function);

/* Gives a kernel the range of rows beyond which it does nothing. */
void rows_run(Pass *pass, IrFunction *function);

/* Marks the kernels that the runtime may put off, and where it must catch up. */
void batches_run(Pass *pass);

/* Marks the kernels that should prefetch. */
void streams_run(Pass *pass, IrFunction *function);
void sparse_run(Pass *pass, IrFunction *function);

/* Reports where kernels end and what is slow in them, the costliest first. */
void remarks_run(Pass *pass);

#endif

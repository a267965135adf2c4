/* Decides whether a statement can join a kernel: whether running both, tile after tile and in any
   order of tiles, gives what running each operation over the whole array would. */
#ifndef MPLC_PASSES_KERNELS_HAZARDS_H
#define MPLC_PASSES_KERNELS_HAZARDS_H

#include "analysis/effects.h"
#include "analysis/liveness.h"
#include "analysis/reaching.h"
#include "passes/steps.h"

typedef struct Access {
    IrAccess effect; /* of a load or a store */
    IrList *list;
    bool is_overwritten; /* a remote load, of what a later store may change */
    bool overwrites;     /* such a store */
} Access;

/* Each field holds the number of the last kernel in which that happened. */
typedef struct Marks {
    int read, written, fetched, sent, reduced;
    const IrInst *fetch_loop;
} Marks;

typedef VEC(Marks) MarksList;

/* A singular variable that a plural loop steps. The slowest tile has its final value. */
typedef struct Counter {
    IrValue *variable;
    bool goes_down;
} Counter;

/* What the kernel that is being built has done so far. */
typedef struct Hazards {
    Pass *pass;
    Liveness liveness;
    Reaching reaching;
    int kernel;
    MarksList temps, variables;
    VEC(Access) accesses;
    VEC(IrInst *) singular_writes;
    VEC(Counter) counters;
    int size, branches, reductions;
    bool has_check;
    bool has_uneven_check, has_check_in_loop; /* that some tiles may pass and others fail */
    unsigned traits;
    const IrInst *culprit; /* what kept the last statement out, or NULL */
} Hazards;

Hazards hazards_new(Pass *pass, IrFunction *function);
void hazards_reset(Hazards *hazards);

/* Adds a statement. Returns NULL, or why it cannot join; the record is then fit only for a reset,
   and for reading the accesses that were there before. */
const char *hazards_admit(Hazards *hazards, IrList *list, IrInst *statement);

/* Whether a singular instruction may run before the kernel. */
bool hazards_allow_hoisting(Hazards *hazards, IrInst *inst);

/* Adds, if it can, a write of a constant to a variable before all else. */
bool hazards_admit_first(Hazards *hazards, const IrValue *variable);

#endif

/* Rewrites a guarded block as a loop of the ACU over the few PEs that can be active in it. */
#ifndef MPLC_PASSES_MASKED_SCALARS_H
#define MPLC_PASSES_MASKED_SCALARS_H

#include "analysis/liveness.h"
#include "analysis/region.h"
#include "passes/steps.h"

/* A plural variable that the block names. */
typedef struct Held {
    IrValue *variable;
    bool is_written, is_fetched;
    bool is_shared;  /* a fetch may reach another PE of the region */
    IrValue *scalar; /* its value on the PE in hand */
    IrValue *line;   /* where new values wait while other PEs may still fetch the old */
} Held;

/* A store that waits while other PEs may still load the old value. */
typedef struct Postponed {
    IrAccess access;
    IrValue *value, *is_made; /* on the PE in hand */
    IrValue *values, *marks;  /* their lines */
} Postponed;

typedef struct Scalars {
    Pass *pass;
    IrFunction *function;
    const Reaching *reaching;
    const Liveness *liveness;
    IrInst *block;
    const Cover *cover;
    IrValueList *lines; /* the function's: each block is done with them at its end */
    bool is_comb;       /* of whole columns, whose fetches along the rows will be tested first */

    /* What the survey finds. */
    VEC(Held) held;
    VEC(IrAccess) accesses;
    VEC(Postponed) postponed; /* all the stores, or none */
    IrValueList fetched;      /* variables, and temps from outside */
    VEC(IrRemote) steps;      /* the xnet steps that must be found to miss the region */
    IrValueList recomputed;   /* temps from outside */
    int size;
    bool needs_lines, shares_memory;
} Scalars;

/* Whether the block means the same if its PEs go through it one after another. */
bool scalars_survey(Scalars *scalars);

bool scalars_is_inside(const Scalars *scalars, const IrInst *inst);
bool scalars_is_known_outside(const Scalars *scalars, const IrValue *value);
Held *scalars_held(Scalars *scalars, IrValue *variable);
bool scalars_puts_back(const Scalars *scalars, const Held *held);

/* Whether the definition of a temp from outside would give the same at the start of the block. */
bool scalars_can_recompute(const Scalars *scalars, IrInst *def);

/* Puts the loops at the builder's place, and leaves the block alone. */
void scalars_emit(Scalars *scalars, IrBuilder *builder);

/* Computes again, at the builder's place, the plural values that the block takes from outside. */
void scalars_bring_tests(Scalars *scalars, IrBuilder *builder);

#endif

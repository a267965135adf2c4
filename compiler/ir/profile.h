/* What --profile counts. Each operation of the source gets a marker, a call that the optimiser
   keeps in place as it would any other. runtime/abi/profile.h describes items and batches. */
#ifndef MPLC_IR_PROFILE_H
#define MPLC_IR_PROFILE_H

#include "ir/build.h"
#include "runtime/abi/profile.h"

typedef VEC(int32_t) IrBatch; /* of item numbers */

struct IrProfile {
    IrObject *unit; /* the MplUnit, which is filled in last */
    VEC(MplItem) items;
    VEC(const char *) paths;
    Map item_numbers, path_numbers;
    IrObjectList statics; /* copies of the plural ones, as the source has them */
    VEC(IrBatch) batches; /* markers name them, and copies of a marker share one */
    VEC(IrBatch) kept;    /* after optimisation: those that the runtime gets */
    bool is_paused;
};

IrProfile *ir_profile_new(IrModule *module);

/* These count at the builder's place in the code and in the source. */
void ir_profile_mark(IrBuilder *builder, MplWork work);
void ir_profile_mark_stack(IrBuilder *builder, int64_t bytes);
void ir_profile_mark_batch(IrBuilder *builder, IrBatch batch);

/* The same for work whose size is known at run time, in integers of any type. */
void ir_profile_sized(IrBuilder *builder, MplWork work, IrValue *bytes, IrValue *amount);
void ir_profile_routed(IrBuilder *builder, IrValue *bytes, IrValue *partners);

/* Nothing is counted during a pause. Lowering leaves a note of each change in the code, and a later
   walk that adds markers gives each instruction to ir_profile_follow_pause, which removes those. */
void ir_profile_pause(IrBuilder *builder, bool is_paused);
void ir_profile_follow_pause(IrModule *module, IrList *list, IrInst *inst);

/* Goes round `count` kept batches for so many steps, which may be plural. */
void ir_profile_replay(IrBuilder *builder, int64_t first, int64_t count, IrValue *steps);

bool ir_profile_is_plural(const IrProfile *profile, const IrBatch *batch);

/* The batch that a marker runs, or NULL for any other instruction. */
const IrBatch *ir_profile_batch(const IrModule *module, const IrInst *inst);

/* Over the active PEs; a singular value is its own least and greatest. */
IrValue *ir_profile_extreme(IrBuilder *builder, MplCombine combine, IrValue *value);

#endif

/* A write under a mask must keep the old value on inactive PEs only if one of them can still read
   it. Each inactive PE is waiting at a known place: the other arm of an if, its end, or the end of
   a block. If the variable is dead at all those places, the write may fall on every PE. */
#include "analysis/liveness.h"
#include "passes/steps.h"

typedef struct Blends {
    Pass *pass;
    IrFunction *function;
    Liveness liveness;
    const IrInst **region; /* by variable: the `all` that holds its uses */
    bool *is_seen;
    bool *is_exposed; /* by variable: PEs other than the active ones may read it */
    bool jumps_out_of_all;
} Blends;

static void note_use(Blends *blends, const IrValue *value, const IrInst *region, bool is_remote)
{
    if (value->kind != IR_VARIABLE)
        return;
    int id = value->id;
    blends->is_exposed[id] |= is_remote || (blends->is_seen[id] && blends->region[id] != region);
    blends->is_seen[id] = true;
    blends->region[id] = region;
}

static void find_exposed(Blends *blends, IrList *list, const IrInst *region)
{
    IR_EACH (inst, list) {
        IR_EACH_OPERAND (operand, inst)
            note_use(blends, *operand, region, inst->op == IR_FETCH && operand == &inst->a);
        if (inst->dst)
            note_use(blends, inst->dst, region, inst->op == IR_SEND);
        /* Such a jump moves waiting PEs to another place. */
        blends->jumps_out_of_all |= inst->op == IR_EXIT && region && inst->target->id < region->id;
        find_exposed(blends, &inst->body, inst->op == IR_ALL ? inst : region);
        find_exposed(blends, &inst->otherwise, region);
    }
}

static bool is_candidate(const Blends *blends, const IrValue *variable)
{
    return variable->kind == IR_VARIABLE && variable->is_plural &&
           !blends->is_exposed[variable->id] && !ir_is_static_variable(variable);
}

static const uint64_t *joined(Blends *blends, const uint64_t *a, const uint64_t *b)
{
    uint64_t *set = ARENA_ARRAY(&blends->pass->scratch, uint64_t, blends->liveness.words);
    for (size_t i = 0; i < blends->liveness.words; i++)
        set[i] = a[i] | b[i];
    return set;
}

/* A variable that every PE sets inside `inst`, each in its own arm, would look from outside as if
   its old value mattered. Clearing it first shows that it needs no plane to come from. */
static void clear_outputs(Blends *blends, IrList *list, IrInst *inst, const uint64_t *waiting)
{
    IrBuilder builder = ir_builder_before(blends->pass->module, blends->function, list, inst);
    const uint64_t *before = blends->liveness.before[inst->id],
                   *after = blends->liveness.after[inst->id];
    for (size_t i = 0; i < blends->liveness.words; i++) {
        for (uint64_t bits = after[i] & ~before[i] & ~waiting[i]; bits; bits &= bits - 1) {
            IrValue *variable =
                blends->function->variables.items[64 * i + (size_t)__builtin_ctzll(bits)];
            if (is_candidate(blends, variable))
                ir_write(&builder, variable, ir_zero(&builder, variable->type))->ignores_mask =
                    true;
        }
    }
}

static void drop_blends(Blends *blends, IrList *list, const uint64_t *waiting)
{
    const Liveness *liveness = &blends->liveness;
    IR_EACH (inst, list) {
        const uint64_t *in_body = waiting, *in_otherwise = waiting;
        if (inst->op == IR_MOVE && is_candidate(blends, inst->dst)) {
            inst->ignores_mask |= !liveness_has(waiting, inst->dst);
        } else if (inst->op == IR_IF && inst->a->is_plural) {
            clear_outputs(blends, list, inst, waiting);
            in_body = joined(blends, waiting, liveness->before_otherwise[inst->id]);
            in_otherwise = joined(blends, waiting, liveness->after[inst->id]);
        } else if (ir_is_masked_block(inst)) {
            clear_outputs(blends, list, inst, waiting);
            in_body = joined(blends, waiting, liveness->after[inst->id]);
        }
        drop_blends(blends, &inst->body, in_body);
        drop_blends(blends, &inst->otherwise, in_otherwise);
    }
}

void blends_run(Pass *pass, IrFunction *function)
{
    Arena *arena = &pass->scratch;
    size_t count = function->variables.count;
    Blends blends = {
        .pass = pass,
        .function = function,
        .liveness = liveness_compute(&pass->scratch, function, LIVENESS_OF_ONE_PE),
        .region = ARENA_ARRAY(arena, const IrInst *, count),
        .is_seen = ARENA_ARRAY(arena, bool, count),
        .is_exposed = ARENA_ARRAY(arena, bool, count),
    };
    find_exposed(&blends, &function->body, NULL);
    if (!blends.jumps_out_of_all)
        drop_blends(&blends, &function->body, ARENA_ARRAY(arena, uint64_t, blends.liveness.words));
}

#include "analysis/liveness.h"

#include <string.h>

typedef struct Flow {
    Liveness sets;
    LivenessView view;
    Arena *arena;
    uint64_t *live;
    uint64_t *statics; /* which any call may read */
    bool *is_temp_used;
    bool changed;
    LivenessVisitor *visit; /* or NULL */
    void *context;
} Flow;

static uint64_t *set_at(Flow *flow, uint64_t **sets, const IrInst *inst)
{
    if (!sets[inst->id])
        sets[inst->id] = ARENA_ARRAY(flow->arena, uint64_t, flow->sets.words);
    return sets[inst->id];
}

static void copy(const Flow *flow, uint64_t *to, const uint64_t *from)
{
    memcpy(to, from, flow->sets.words * sizeof *to);
}

static bool merge(const Flow *flow, uint64_t *to, const uint64_t *from)
{
    uint64_t added = 0;
    for (size_t i = 0; i < flow->sets.words; i++) {
        added |= from[i] & ~to[i];
        to[i] |= from[i];
    }
    return added;
}

static void add(uint64_t *set, const IrValue *variable)
{
    set[variable->id / 64] |= UINT64_C(1) << variable->id % 64;
}

static bool is_dead(const Flow *flow, const IrInst *inst)
{
    if (flow->view == LIVENESS_OF_ONE_PE || !(ir_is_removable(inst) || inst->op == IR_SEND))
        return false;
    return inst->dst->kind == IR_TEMP ? !flow->is_temp_used[inst->dst->id]
                                      : !liveness_has(flow->live, inst->dst);
}

static void flow_list(Flow *flow, IrList *list);

static void flow_body(Flow *flow, IrInst *inst)
{
    uint64_t *after = set_at(flow, flow->sets.after, inst);
    copy(flow, after, flow->live);
    if (inst->op == IR_IF) {
        uint64_t *otherwise = set_at(flow, flow->sets.before_otherwise, inst);
        flow_list(flow, &inst->otherwise);
        copy(flow, otherwise, flow->live);
        copy(flow, flow->live, after);
        flow_list(flow, &inst->body);
        merge(flow, flow->live, otherwise);
        return;
    }
    if (inst->op == IR_LOOP)
        copy(flow, flow->live, set_at(flow, flow->sets.before, inst));
    flow_list(flow, &inst->body);
}

static void flow_jump(Flow *flow, const IrInst *inst)
{
    bool is_to_end = inst->op == IR_EXIT || inst->op == IR_SKIP;
    const uint64_t *there =
        set_at(flow, is_to_end ? flow->sets.after : flow->sets.before, inst->target);
    if (inst->op == IR_SKIP)
        merge(flow, flow->live, there);
    else
        copy(flow, flow->live, there);
    if (inst->op == IR_SWITCH)
        VEC_EACH (entry, inst->cases)
            merge(flow, flow->live, set_at(flow, flow->sets.before, entry->label));
}

static void flow_list(Flow *flow, IrList *list)
{
    IR_EACH_REVERSE (inst, list) {
        flow->sets.is_dead[inst->id] = is_dead(flow, inst);
        if (flow->sets.is_dead[inst->id])
            continue;
        if (flow->visit)
            flow->visit(flow->context, inst, flow->live);
        bool nests = ir_op_flags(inst->op) & IR_NESTS;
        if (nests)
            flow_body(flow, inst);
        else if (inst->op == IR_CALL)
            merge(flow, flow->live, flow->statics);
        else if (inst->target && inst->op != IR_LABEL && inst->op != IR_LEAVERS)
            flow_jump(flow, inst);
        else if (inst->op == IR_MOVE && inst->dst->kind == IR_VARIABLE && !inst->mask)
            flow->live[inst->dst->id / 64] &= ~(UINT64_C(1) << inst->dst->id % 64);

        IR_EACH_OPERAND (operand, inst) {
            if ((*operand)->kind == IR_VARIABLE)
                add(flow->live, *operand);
            else if ((*operand)->kind == IR_TEMP)
                flow->is_temp_used[(*operand)->id] = true;
        }
        if (nests || inst->op == IR_LABEL) {
            bool grew = merge(flow, set_at(flow, flow->sets.before, inst), flow->live);
            flow->changed |= grew && (inst->op == IR_LOOP || inst->op == IR_LABEL);
        }
    }
}

static void flow_function(Flow *flow, IrFunction *function)
{
    copy(flow, flow->live, flow->statics);
    if (function->result.value && function->result.value->kind == IR_VARIABLE)
        add(flow->live, function->result.value);
    flow->changed = false;
    flow_list(flow, &function->body);
}

static Flow solve(Arena *arena, IrFunction *function, LivenessView view)
{
    ir_number(function);
    size_t words = function->variables.count / 64 + 1;
    Flow flow = {
        .sets = {words, ARENA_ARRAY(arena, uint64_t *, function->inst_count),
                 ARENA_ARRAY(arena, uint64_t *, function->inst_count),
                 ARENA_ARRAY(arena, uint64_t *, function->inst_count),
                 ARENA_ARRAY(arena, bool, function->inst_count)},
        .view = view,
        .arena = arena,
        .live = ARENA_ARRAY(arena, uint64_t, words),
        .statics = ARENA_ARRAY(arena, uint64_t, words),
        .is_temp_used = ARENA_ARRAY(arena, bool, function->temp_count),
    };
    VEC_EACH (variable, function->variables)
        if (ir_is_static_variable(*variable))
            add(flow.statics, *variable);
    do
        flow_function(&flow, function);
    while (flow.changed);
    return flow;
}

Liveness liveness_compute(Arena *arena, IrFunction *function, LivenessView view)
{
    return solve(arena, function, view).sets;
}

void liveness_walk(Arena *arena, IrFunction *function, LivenessVisitor *visit, void *context)
{
    Flow flow = solve(arena, function, LIVENESS_OF_ARRAY);
    flow.visit = visit;
    flow.context = context;
    flow_function(&flow, function);
}

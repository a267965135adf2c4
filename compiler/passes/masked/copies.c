/* Passing a plural value to an inlined function, or back, copies a plane. Two variables that a copy
   joins become one, if neither gets a new value while the other's is still wanted. */
#include "analysis/liveness.h"
#include "ir/kernel.h"
#include "passes/steps.h"

/* Each round may show that further variables are copies of one value. */
enum { ROUNDS = 4, MOST_COPIES = 2048 };

/* Sets of variables, a bit each. */
typedef struct Group {
    IrValue *joined; /* the variable that has taken this one's place, or NULL */
    uint64_t *members, *rivals;
} Group;

typedef struct Joiner {
    Arena *arena;
    size_t words;
    Group *groups; /* by variable */
    IrInstList copies;
} Joiner;

static bool is_local(const IrValue *value)
{
    return value->kind == IR_VARIABLE && value->is_plural && value->type != IR_I1 && !value->plane;
}

static bool is_copy(const IrInst *inst)
{
    return inst->op == IR_MOVE && !inst->mask && is_local(inst->dst) && is_local(inst->a);
}

static void start_group(Joiner *joiner, const IrValue *variable)
{
    Group *group = &joiner->groups[variable->id];
    if (group->members)
        return;
    group->members = ARENA_ARRAY(joiner->arena, uint64_t, joiner->words);
    group->rivals = ARENA_ARRAY(joiner->arena, uint64_t, joiner->words);
    group->members[variable->id / 64] = UINT64_C(1) << variable->id % 64;
}

static void note_copy(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Joiner *joiner = context;
    if (!is_copy(inst) || joiner->copies.count == MOST_COPIES)
        return;
    VEC_PUSH(joiner->arena, joiner->copies, inst);
    start_group(joiner, inst->dst);
    start_group(joiner, inst->a);
}

static void note_rivals(void *context, IrInst *inst, const uint64_t *live)
{
    const Joiner *joiner = context;
    uint64_t *rivals =
        inst->dst && is_local(inst->dst) ? joiner->groups[inst->dst->id].rivals : NULL;
    for (size_t i = 0; rivals && i < joiner->words; i++) {
        bool has_source = is_copy(inst) && (size_t)inst->a->id / 64 == i;
        rivals[i] |= live[i] & ~(has_source ? UINT64_C(1) << inst->a->id % 64 : 0);
    }
}

static IrValue *leader_of(const Joiner *joiner, IrValue *value)
{
    while (value->kind == IR_VARIABLE && joiner->groups[value->id].joined)
        value = joiner->groups[value->id].joined;
    return value;
}

static bool join(const Joiner *joiner, IrValue *a, IrValue *b)
{
    bool keeps_a = !a->name == !b->name ? a->id < b->id : !b->name;
    Group *kept = &joiner->groups[(keeps_a ? a : b)->id],
          *gone = &joiner->groups[(keeps_a ? b : a)->id];
    for (size_t i = 0; i < joiner->words; i++)
        if (kept->members[i] & gone->rivals[i] || kept->rivals[i] & gone->members[i])
            return false;
    for (size_t i = 0; i < joiner->words; i++) {
        kept->members[i] |= gone->members[i];
        kept->rivals[i] |= gone->rivals[i];
    }
    gone->joined = keeps_a ? a : b;
    return true;
}

static void rename_variables(void *context, IrList *list, IrInst *inst)
{
    const Joiner *joiner = context;
    IR_EACH_OPERAND (operand, inst)
        *operand = leader_of(joiner, *operand);
    if (inst->dst)
        inst->dst = leader_of(joiner, inst->dst);
    if (inst->op == IR_MOVE && inst->dst == inst->a)
        ir_remove(list, inst);
}

static bool join_copies(Arena *arena, IrFunction *function)
{
    size_t count = function->variables.count;
    Joiner joiner = {
        .arena = arena, .words = count / 64 + 1, .groups = ARENA_ARRAY(arena, Group, count)};
    ir_walk(&function->body, note_copy, &joiner);
    if (!joiner.copies.count)
        return false;
    liveness_walk(arena, function, note_rivals, &joiner);
    bool has_joined = false;
    VEC_EACH (copy, joiner.copies) {
        IrValue *a = leader_of(&joiner, (*copy)->dst), *b = leader_of(&joiner, (*copy)->a);
        has_joined |= a != b && join(&joiner, a, b);
    }
    ir_walk(&function->body, rename_variables, &joiner);
    return has_joined;
}

/* A dead write would have no rivals, so none may be left. */
void copies_run(Pass *pass, IrFunction *function)
{
    for (int round = 0; round < ROUNDS && !function->calls_setjmp; round++) {
        sweep_run(pass, function);
        if (!join_copies(&pass->scratch, function))
            break;
    }
}

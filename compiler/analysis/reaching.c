/* The code is structured, so one instruction dominates another if it comes earlier in an enclosing
   list and no label lets a jump in between. What can run between the two is then a stretch of the
   text, which a search of each variable's writes settles. */
#include "analysis/reaching.h"

typedef struct Collector {
    Arena *arena;
    Reaching *reaching;
} Collector;

static void collect(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    const Collector *collector = context;
    Reaching *reaching = collector->reaching;
    if (inst->dst && inst->dst->kind == IR_VARIABLE)
        VEC_PUSH(collector->arena, reaching->writes[inst->dst->id], inst);
    else if (inst->op == IR_CALL)
        VEC_PUSH(collector->arena, reaching->calls, inst);
    else if (inst->op == IR_LABEL)
        VEC_PUSH(collector->arena, reaching->labels, inst);
}

Reaching reaching_compute(Arena *arena, IrFunction *function)
{
    size_t count = function->variables.count;
    Reaching reaching = {.writes = ARENA_ARRAY(arena, IrInstList, count), .variable_count = count};
    ir_walk(&function->body, collect, &(Collector){arena, &reaching});
    return reaching;
}

/* How many of the instructions come before the one numbered `id`. */
static size_t count_before(const IrInstList *list, int id)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (list->items[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_any(const IrInstList *list, int first, int end)
{
    return count_before(list, first) < count_before(list, end);
}

/* Whether two instructions with one parent are in different arms of it. */
static bool are_in_two_arms(const IrInst *earlier, const IrInst *later)
{
    const IrInst *parent = earlier->parent;
    return parent && earlier->id < parent->otherwise_id && later->id >= parent->otherwise_id;
}

/* A case is reached only from its switch, and that is harmless if it lies in the stretch too. */
static bool can_be_entered(const Reaching *reaching, int first, int end)
{
    const IrInstList *labels = &reaching->labels;
    for (size_t i = count_before(labels, first); i < labels->count && labels->items[i]->id < end;
         i++)
        if (!labels->items[i]->target || labels->items[i]->target->id < first)
            return true;
    return false;
}

bool reaching_is_unchanged(const Reaching *reaching, const IrInst *from, const IrInst *user,
                           const IrValue *variable)
{
    if ((size_t)variable->id >= reaching->variable_count || from->id >= user->id)
        return false;
    int first = from->id + 1, end = user->id;
    while (user->parent != from->parent) {
        user = user->parent;
        if (!user || (user->op == IR_ALL && variable->is_plural))
            return false;
        if (user->op == IR_LOOP)
            end = user->last_id + 1;
    }
    return !are_in_two_arms(from, user) && !has_any(&reaching->writes[variable->id], first, end) &&
           !(ir_is_static_variable(variable) && has_any(&reaching->calls, first, end)) &&
           !can_be_entered(reaching, first, end);
}

const IrInst *reaching_write(const Reaching *reaching, const IrInst *user, const IrValue *variable)
{
    if ((size_t)variable->id >= reaching->variable_count)
        return NULL;
    const IrInstList *writes = &reaching->writes[variable->id];
    size_t count = count_before(writes, user->id);
    const IrInst *write = count ? writes->items[count - 1] : NULL;
    return write && write->op == IR_MOVE && !write->mask &&
                   reaching_is_unchanged(reaching, write, user, variable)
               ? write
               : NULL;
}

IrValue *reaching_origin(const Reaching *reaching, const IrInst *user, IrValue *value)
{
    for (;;) {
        user = value->kind == IR_VARIABLE ? reaching_write(reaching, user, value)
                                          : ir_defined_by(value, IR_MOVE);
        if (!user)
            return value;
        value = user->a;
    }
}

size_t reaching_count_writes(const Reaching *reaching, const IrInst *statement,
                             const IrValue *variable)
{
    if ((size_t)variable->id >= reaching->variable_count)
        return 0;
    const IrInstList *writes = &reaching->writes[variable->id];
    return count_before(writes, statement->last_id + 1) - count_before(writes, statement->id);
}

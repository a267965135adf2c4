#include "passes/masked/stretch.h"

#include "analysis/effects.h"
#include "analysis/safety.h"

enum { LONGEST_UNGUARDED = 48, DEEPEST_TEST = 6 };

bool stretch_can_unguard(const IrInst *block)
{
    if (block->last_id - block->id > LONGEST_UNGUARDED)
        return false;
    for (const IrInst *inst = block->body.first->next; inst; inst = inst->next)
        if (!safety_needs_no_guard(inst) && inst->op != IR_FETCH && !ir_guard_of(inst))
            return false;
    return true;
}

static bool is_linear(const IrValue *value, int depth)
{
    if (!value->is_plural || value->kind == IR_MACHINE)
        return true;
    const IrInst *def = value->kind == IR_TEMP && depth < DEEPEST_TEST ? value->def : NULL;
    return def && (def->op == IR_ADD || def->op == IR_SUB) && is_linear(def->a, depth + 1) &&
           is_linear(def->b, depth + 1);
}

/* Whether a set lies along lines of PEs. Work on so few is best left to itself. */
static bool is_thin(const IrValue *set, int depth)
{
    const IrInst *def =
        set->kind == IR_TEMP && set->is_plural && depth < DEEPEST_TEST ? set->def : NULL;
    if (!def)
        return false;
    if (def->op == IR_AND)
        return is_thin(def->a, depth + 1) || is_thin(def->b, depth + 1);
    if (def->op == IR_OR)
        return is_thin(def->a, depth + 1) && is_thin(def->b, depth + 1);
    return def->op == IR_EQ && is_linear(def->a, 0) && is_linear(def->b, 0);
}

static bool is_plain(const IrInst *inst, bool is_guarded)
{
    const IrInst *skip = ir_guard_of(inst);
    if (skip) {
        if (inst->block.reactivates || is_thin(skip->a, 0) ||
            (inst->block.widens && !stretch_can_unguard(inst)))
            return false;
        for (const IrInst *inner = skip->next; inner; inner = inner->next)
            if (!is_plain(inner, true))
                return false;
        return true;
    }
    if (ir_is_volatile(inst) || (inst->remote.network != IR_OWN && inst->remote.network != IR_XNET))
        return false;
    if (inst->op == IR_STORE)
        return inst->memory.on_pe && inst->remote.network == IR_OWN;
    if (ir_op_flags(inst->op) & IR_PURE)
        return !is_guarded || inst->dst->is_plural || inst->dst->kind == IR_TEMP;
    return inst->op == IR_FETCH || inst->op == IR_LOAD;
}

static const Node *setter_of(const Stretch *stretch, const IrValue *value)
{
    if (!value || (value->kind != IR_TEMP && value->kind != IR_VARIABLE))
        return NULL;
    for (int i = stretch->count - 1; i >= 0; i--)
        if (stretch->nodes[i].inst->dst == value)
            return &stretch->nodes[i];
    return NULL;
}

/* A load cannot pass a store that may change it. One that a later store is sure to change would
   need a copy, once it is from another PE. */
static void compare_accesses(Stretch *stretch, Node *later)
{
    IrAccess first, second;
    effects_access(later->inst, NULL, &second);
    for (Node *earlier = stretch->nodes; earlier < later; earlier++) {
        if (!ir_is_access(earlier->inst) || earlier->inst->op == later->inst->op)
            continue;
        effects_access(earlier->inst, NULL, &first);
        if (!effects_may_alias(&first, &second))
            continue;
        later->is_stale |= first.writes;
        earlier->is_stale |= first.address.object == second.address.object &&
                             (first.address.object || first.address.root == second.address.root);
    }
}

static void add(Stretch *stretch, Node node)
{
    IrInst *inst = node.inst;
    const IrValue *inputs[NODE_INPUTS] = {ir_is_access(inst) ? inst->memory.address : inst->a,
                                          inst->b, inst->c, inst->mask,
                                          inst->mask ? inst->dst : NULL};
    for (int i = 0; i < NODE_INPUTS; i++)
        node.inputs[i] = setter_of(stretch, inputs[i]);
    node.east = setter_of(stretch, inst->remote.east);
    node.south = setter_of(stretch, inst->remote.south);
    node.is_sure = !node.guard;
    Node *added = &stretch->nodes[stretch->count++];
    *added = node;
    if (ir_is_access(inst))
        compare_accesses(stretch, added);
    for (IrInst *inner = inst->op == IR_BLOCK ? inst->body.first->next : NULL; inner;
         inner = inner->next)
        add(stretch, (Node){inner, &inst->body, node.statement, .guard = added});
}

void stretch_read(Stretch *stretch, IrList *list, IrInst *first)
{
    stretch->count = 0;
    IrInst *inst = first;
    for (; inst && stretch->count + inst->last_id - inst->id < STRETCH_MOST_NODES &&
           is_plain(inst, false);
         inst = inst->next)
        add(stretch, (Node){inst, list, .statement = inst});
    stretch->end = inst;
}

/* A fetch of a value that has just been computed would end the kernel. If the value is cheap, each
   PE computes its neighbour's instead, from what was there before:

       t = a * 2; u = xnetE[1].t        u = xnetE[1].a * 2; t = a * 2

   That goes for sets, coordinates and masked writes too, and so for stores by xnet. The new code
   goes at the start of the stretch. Whatever of it is not used in the end is swept away. */
#include "analysis/safety.h"
#include "ir/neighbours.h"
#include "passes/masked/stretch.h"

/* Costs are in operations on a byte of each PE. A guard that no kernel can hold costs a reduction,
   and an xnet store under one costs a further kernel. */
enum { BARRIER_COST = 16, GUARD_COST = 32, WIDENING_COST = 112, SPILL_WEIGHT = 3 };
enum { MOST_COPIES = 512, DEEPEST_OLD_SET = 8, LONGEST_OPENED = 8 };

/* A value as another PE has it. */
typedef struct Copy {
    const void *original; /* a Node, or an IrValue from before the stretch */
    IrRemote at;
    IrValue *value;
    int uses;
} Copy;

typedef struct Recomputer {
    Pass *pass;
    IrFunction *function;
    Stretch stretch;
    IrBuilder builder;
    VEC(Copy) copies;
    IrValue *replacements[STRETCH_MOST_NODES]; /* by node */
    IrValue *coordinates[IR_IYPROC + 1];       /* one of each, to find their copies by */
    IrRemote here;
    int64_t credit;
    bool has_changed;
} Recomputer;

static bool is_same(const IrValue *a, const IrValue *b)
{
    return a == b || (a->kind == IR_CONSTANT && ir_is_constant(b, a->integer));
}

static bool is_here(IrRemote at)
{
    return ir_is_constant(at.east, 0) && ir_is_constant(at.south, 0);
}

static Copy *find_copy(const Recomputer *recomputer, const void *original, IrRemote at)
{
    VEC_EACH (copy, recomputer->copies)
        if (copy->original == original && is_same(copy->at.east, at.east) &&
            is_same(copy->at.south, at.south))
            return copy;
    return NULL;
}

static IrValue *keep_copy(Recomputer *recomputer, const void *original, IrRemote at, IrValue *value)
{
    if (value)
        VEC_PUSH(&recomputer->pass->scratch, recomputer->copies, (Copy){original, at, value, 1});
    return value;
}

/* ---- Costs ---- */

static int64_t fetch_cost(IrType type, IrRemote at)
{
    bool is_fixed = at.east->kind == IR_CONSTANT;
    return ir_type_size(type) * (!is_fixed ? 6 : at.east->integer ? 2 : 1);
}

static int64_t operation_cost(const IrInst *inst)
{
    int64_t size = ir_type_size(inst->dst->type == IR_I1 ? inst->a->type : inst->dst->type);
    if (inst->op == IR_MATH)
        return size * (inst->arithmetic.math->kind == IR_MATH_EXACT ? 6 : 100);
    if (inst->op == IR_FDIV || (inst->op >= IR_SDIV && inst->op <= IR_UREM))
        return size * (inst->op == IR_FDIV || inst->b->kind == IR_CONSTANT ? 8 : 30);
    return inst->op == IR_MOVE && !inst->mask ? 0 : size;
}

/* What a PE computes of its own, it has computed anyway. */
static void spend(Recomputer *recomputer, IrRemote at, int64_t cost)
{
    recomputer->credit -= is_here(at) ? 0 : cost;
}

/* ---- Values at other PEs. Each function returns NULL if it cannot be done, or is too dear. ----
 */

static IrValue *value_at(Recomputer *recomputer, IrValue *value, const Node *setter, IrRemote at);

static IrValue *emit_like(Recomputer *recomputer, IrInst model, const IrValue *result)
{
    IrBuilder *builder = &recomputer->builder;
    model.mask = NULL;
    return ir_temp(builder, ir_emit(builder, model), result->type, result->is_plural);
}

static IrValue *further(IrBuilder *builder, IrValue *gone, IrValue *step, IrMachine size)
{
    if (ir_is_constant(gone, 0) || ir_is_constant(step, 0))
        return ir_is_constant(gone, 0) ? step : gone;
    IrValue *sum = ir_binary(builder, IR_ADD, gone, step);
    IrValue *bound = ir_resize(builder, ir_machine(builder, size), IR_I64, false);
    return sum->kind == IR_CONSTANT ? sum : ir_binary(builder, IR_WRAP, sum, bound);
}

/* Adds the node's own xnet step, if it has one. */
static bool step_on(Recomputer *recomputer, const Node *node, IrRemote *at)
{
    const IrRemote *step = &node->inst->remote;
    if (step->network == IR_OWN)
        return true;
    IrValue *east = value_at(recomputer, step->east, node->east, recomputer->here);
    IrValue *south = value_at(recomputer, step->south, node->south, recomputer->here);
    if (!east || !south)
        return false;
    at->east = further(&recomputer->builder, at->east, east, IR_NXPROC);
    at->south = further(&recomputer->builder, at->south, south, IR_NYPROC);
    return true;
}

static IrValue *load_at(Recomputer *recomputer, const Node *node, IrRemote at)
{
    IrInst model = *node->inst;
    if (node->is_stale || model.memory.address->is_plural ||
        !(node->is_sure || safety_needs_no_guard(node->inst)) || !step_on(recomputer, node, &at))
        return NULL;
    model.memory.address = value_at(recomputer, model.memory.address, node->inputs[NODE_A], at);
    if (!model.memory.address)
        return NULL;
    model.remote = is_here(at) ? (IrRemote){0} : at;
    spend(recomputer, at, fetch_cost(model.dst->type, at) * (model.memory.is_aligned ? 1 : 4));
    return emit_like(recomputer, model, model.dst);
}

static IrValue *operation_at(Recomputer *recomputer, const Node *node, IrRemote at)
{
    IrInst model = *node->inst;
    IrValue *dst = model.dst, *old = model.mask ? dst : NULL;
    if (!dst->is_plural && !node->is_sure && !safety_is_total(&model))
        return NULL;
    spend(recomputer, at, operation_cost(&model));
    IrValue **slots[NODE_INPUTS] = {&model.a, &model.b, &model.c, &model.mask, &old};
    for (int i = 0; i < NODE_INPUTS; i++)
        if (*slots[i] && !(*slots[i] = value_at(recomputer, *slots[i], node->inputs[i], at)))
            return NULL;
    model.arithmetic.no_wrap = false;
    if (model.mask)
        model = (IrInst){.op = IR_SELECT, .a = model.mask, .b = model.a, .c = old};
    else if (model.op == IR_MOVE && model.a->is_plural == dst->is_plural)
        return model.a;
    return emit_like(recomputer, model, dst);
}

static IrValue *node_at(Recomputer *recomputer, const Node *node, IrRemote at)
{
    if (node->inst->op == IR_LOAD)
        return load_at(recomputer, node, at);
    if (node->inst->op != IR_FETCH)
        return operation_at(recomputer, node, at);
    return step_on(recomputer, node, &at)
               ? value_at(recomputer, node->inst->a, node->inputs[NODE_A], at)
               : NULL;
}

static IrValue *coordinate_at(Recomputer *recomputer, IrMachine which, IrRemote at)
{
    IrBuilder *builder = &recomputer->builder;
    int wraps = (which != IR_IYPROC && !ir_is_constant(at.east, 0)) +
                (which != IR_IXPROC && !ir_is_constant(at.south, 0));
    spend(recomputer, at, ir_type_size(IR_I32) * (3 * wraps + 3 * (which == IR_IPROC)));
    return which == IR_IPROC    ? ir_neighbour(builder, (IrRemote){0}, at)
           : which == IR_IXPROC ? ir_column_of(builder, at)
                                : ir_row_of(builder, at);
}

/* Whether a set from before the stretch is a function of values that have not changed since. */
static bool is_lasting(const IrValue *value, int depth)
{
    if (!value || value->kind != IR_TEMP || !value->is_plural || value->type != IR_I1)
        return !value || value->kind != IR_VARIABLE;
    const IrInst *def = value->def;
    return depth < DEEPEST_OLD_SET && ir_op_flags(def->op) & IR_PURE &&
           is_lasting(def->a, depth + 1) && is_lasting(def->b, depth + 1) &&
           is_lasting(def->c, depth + 1);
}

/* The xnet carries no sets. */
static IrValue *old_value_at(Recomputer *recomputer, IrValue *value, IrRemote at)
{
    if (is_here(at))
        return ir_read(&recomputer->builder, value);
    if (value->kind == IR_MACHINE)
        return value->type == IR_I32 ? coordinate_at(recomputer, value->machine, at) : NULL;
    if (value->type == IR_I1)
        return is_lasting(value, 0) ? operation_at(recomputer, &(Node){.inst = value->def}, at)
                                    : NULL;
    spend(recomputer, at, fetch_cost(value->type, at));
    return ir_fetch(&recomputer->builder, value, at);
}

static IrValue *value_at(Recomputer *recomputer, IrValue *value, const Node *setter, IrRemote at)
{
    if (!value->is_plural || (value->kind == IR_MACHINE && value->machine == IR_EVERYONE))
        at = recomputer->here;
    if (!setter && value->kind != IR_VARIABLE && is_here(at))
        return value;
    if (value->kind == IR_MACHINE && value->type == IR_I32) {
        IrValue **first = &recomputer->coordinates[value->machine];
        value = *first = *first ? *first : value;
    }
    const void *original = setter ? (const void *)setter : value;
    Copy *copy = find_copy(recomputer, original, at);
    if (copy) {
        copy->uses++;
        return copy->value;
    }
    if (recomputer->credit < 0 || recomputer->copies.count > MOST_COPIES)
        return NULL;
    return keep_copy(recomputer, original, at,
                     setter ? node_at(recomputer, setter, at)
                            : old_value_at(recomputer, value, at));
}

/* ---- Choosing ---- */

/* Whether it reads from other PEs what has been written since the node `since`. */
static bool is_fresh(const Node *node, const Node *since)
{
    const Node *source = node->inputs[NODE_A];
    if (node->inst->op == IR_LOAD)
        return node->inst->remote.network == IR_XNET && node->is_stale;
    return node->inst->op == IR_FETCH && source && source >= since;
}

/* A longer block keeps its guard, and may be skipped by most tiles. */
static bool is_better_unguarded(const IrInst *block)
{
    return block->block.widens ||
           (block->last_id - block->id <= LONGEST_OPENED && stretch_can_unguard(block));
}

static bool runs_anyway(const Node *node)
{
    return !node->guard || (is_better_unguarded(node->guard->inst) && runs_anyway(node->guard));
}

static bool is_old_fetch(const Node *node)
{
    const IrInst *inst = node->inst;
    return inst->op == IR_FETCH && !node->inputs[NODE_A] && runs_anyway(node) &&
           inst->remote.east->kind == IR_CONSTANT && inst->remote.south->kind == IR_CONSTANT;
}

/* What is saved if the fetches of fresh values among these nodes need no barrier. */
static int64_t saving(const Recomputer *recomputer, const Node *first, const Node *end)
{
    const Node *nodes = recomputer->stretch.nodes;
    bool is_counted[STRETCH_MOST_NODES] = {0};
    int64_t saved = BARRIER_COST;
    for (const Node *node = first; node < end; node++) {
        if (node->inst->op != IR_FETCH || !node->inputs[NODE_A])
            continue;
        IrType type = node->inst->dst->type;
        saved += runs_anyway(node) ? fetch_cost(type, node->inst->remote) : 0;
        saved += is_counted[node->inputs[NODE_A] - nodes] ? 0 : SPILL_WEIGHT * ir_type_size(type);
        is_counted[node->inputs[NODE_A] - nodes] = true;
        if (node->guard && !is_counted[node->guard - nodes]) {
            saved += node->guard->inst->block.widens ? WIDENING_COST : GUARD_COST;
            is_counted[node->guard - nodes] = true;
        }
    }
    return saved;
}

/* A barrier goes only if all the fetches that need it do. Returns the first node that still needs
   one, or the end. */
static const Node *lift_barriers(Recomputer *recomputer, const Node *first)
{
    const Node *nodes = recomputer->stretch.nodes, *last = nodes + recomputer->stretch.count;
    for (const Node *end; first < last; first = end) {
        for (end = first + 1; end < last && !is_fresh(end, first);)
            end++;
        recomputer->credit = saving(recomputer, first, end);
        for (const Node *node = first; node < end; node++) {
            if (!is_fresh(node, nodes))
                continue;
            IrValue *value = node_at(recomputer, node, recomputer->here);
            if (!value || recomputer->credit < 0)
                return first;
            recomputer->replacements[node - nodes] = value;
        }
    }
    return last;
}

static void unguard(const Node *block)
{
    IrInst *inst = block->inst;
    ir_remove(&inst->body, inst->body.first);
    ir_splice(block->list, inst, &inst->body);
    ir_remove(block->list, inst);
}

/* Rewrites the nodes before `end`. A fetch of an old value shares the one that is made anyway. */
static void replace_fetches(Recomputer *recomputer, const Node *end)
{
    const Node *nodes = recomputer->stretch.nodes;
    bool is_opened[STRETCH_MOST_NODES] = {0};
    for (const Node *node = end; node-- > nodes;) {
        IrInst *inst = node->inst;
        IrValue *value = recomputer->replacements[node - nodes];
        const Copy *copy = is_old_fetch(node) ? find_copy(recomputer, inst->a, inst->remote) : NULL;
        value = copy && copy->uses > 1 ? copy->value : value;
        if (value) {
            ir_become(inst, IR_MOVE, value);
            inst->remote = (IrRemote){0};
        }
        if (node->guard && (value || is_opened[node - nodes]))
            is_opened[node->guard - nodes] = true;
        if (is_opened[node - nodes] && is_better_unguarded(inst))
            unguard(node);
    }
}

/* Returns the statement with the first barrier that stays, or else the one after the stretch. */
static IrInst *recompute_stretch(Recomputer *recomputer, IrList *list)
{
    const Stretch *stretch = &recomputer->stretch;
    const Node *nodes = stretch->nodes, *last = nodes + stretch->count, *first = nodes;
    while (first < last && !is_fresh(first, nodes))
        first++;
    if (first == last)
        return stretch->end;

    recomputer->builder =
        ir_builder_before(recomputer->pass->module, recomputer->function, list, nodes->inst);
    recomputer->copies.count = 0;
    recomputer->credit = INT32_MAX;
    for (const Node *node = nodes; node < last; node++) {
        recomputer->replacements[node - nodes] = NULL;
        if (is_old_fetch(node))
            node_at(recomputer, node, recomputer->here);
    }
    const Node *stop = lift_barriers(recomputer, first);
    while (stop < last && stop->guard)
        stop = stop->guard;
    if (stop > first)
        replace_fetches(recomputer, stop);
    recomputer->has_changed = true;
    return stop < last ? stop->inst : stretch->end;
}

static void recompute_list(Recomputer *recomputer, IrList *list)
{
    for (IrInst *inst = list->first; inst;) {
        stretch_read(&recomputer->stretch, list, inst);
        IrInst *next = recompute_stretch(recomputer, list);
        if (next == inst) {
            recompute_list(recomputer, &inst->body);
            recompute_list(recomputer, &inst->otherwise);
            next = inst->next;
        }
        inst = next;
    }
}

void recompute_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    IrBuilder builder = ir_builder_before(pass->module, function, &function->body, NULL);
    IrValue *zero = ir_zero(&builder, IR_I64);
    Recomputer *recomputer = ARENA_NEW(&pass->scratch, Recomputer);
    recomputer->pass = pass;
    recomputer->function = function;
    recomputer->here = (IrRemote){.network = IR_XNET, .east = zero, .south = zero};
    recompute_list(recomputer, &function->body);
    if (recomputer->has_changed)
        sweep_run(pass, function);
}

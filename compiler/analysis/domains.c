/* A masked effect lies within its mask. A value that is made on all PEs matters only on those where
   it is wanted, which follows backward from the effects that it reaches. A new set is wanted
   everywhere, but is known to be empty beyond the one that it is a part of. */
#include "analysis/domains.h"

#include "analysis/safety.h"
#include "analysis/sets.h"
#include "ir/kernel.h"

/* Some PEs: none, or those of a set. */
typedef struct Extent {
    bool is_some;
    Set *set;
} Extent;

typedef struct Domains {
    IrModule *module;
    const Liveness *liveness;
    const bool *is_consumed;
    Sets sets;
    Extent *temps, *variables; /* where each is wanted */
    bool has_grown;

    /* The walks go backward. */
    const IrInst *next_call;
    const IrInst *kernel;
    Extent effects; /* of that kernel */
} Domains;

static const Extent everywhere = {.is_some = true};

static Extent extent_of(const Domains *domains, const IrValue *set)
{
    return (Extent){true, sets_lookup(&domains->sets, set)};
}

static Extent joined(Extent a, Extent b)
{
    return !a.is_some ? b : !b.is_some ? a : (Extent){true, set_around(a.set, b.set)};
}

static bool is_everywhere(Extent extent)
{
    return extent.is_some && !extent.set;
}

static Extent *wanted(const Domains *domains, const IrValue *value)
{
    return &(value->kind == IR_TEMP ? domains->temps : domains->variables)[value->id];
}

/* Whether the variable may keep a value from one making of the set to the next. */
static bool outlives(const Domains *domains, const IrValue *variable, const Set *set)
{
    for (const IrInst *outer = set->def; outer; outer = outer->parent)
        if (outer->op == IR_LOOP && liveness_has(domains->liveness->before[outer->id], variable))
            return true;
    return false;
}

static void want(Domains *domains, const IrValue *value, Extent extent)
{
    if (!value->is_plural || (value->kind != IR_TEMP && value->kind != IR_VARIABLE))
        return;
    Extent *known = wanted(domains, value);
    extent = joined(*known, extent);
    if (extent.is_some == known->is_some && extent.set == known->set)
        return;
    while (value->kind == IR_VARIABLE && extent.set && outlives(domains, value, extent.set))
        extent.set = extent.set->outer;
    *known = extent;
    domains->has_grown = true;
}

/* An argument is stored on all PEs, but means something only on those that make the call. */
static Extent stored_extent(const Domains *domains, const IrInst *store)
{
    const IrInst *call = domains->next_call;
    if (store->mask || !call)
        return extent_of(domains, store->mask);
    VEC_EACH (slot, call->call->slots)
        if (*slot == store->memory.object && call->mask)
            return extent_of(domains, call->mask);
    return everywhere;
}

/* The PEs on which the instruction reads one of its operands to some purpose. */
static Extent read_extent(const Domains *domains, IrInst *inst, IrValue **operand)
{
    if (!domains->kernel || operand == &inst->mask || (inst->op == IR_FETCH && operand == &inst->a))
        return everywhere;
    switch (inst->op) {
    case IR_STORE: return stored_extent(domains, inst);
    case IR_REDUCE: return inst->a->type == IR_I1 ? everywhere : extent_of(domains, inst->mask);
    case IR_LOAD:
    case IR_FETCH:
    case IR_SEND:
    case IR_SCAN:
    case IR_CHECK: return extent_of(domains, inst->mask);
    default: break;
    }
    if (!(ir_op_flags(inst->op) & IR_PURE))
        return everywhere;
    if (inst->mask)
        return extent_of(domains, inst->mask);
    Extent result = *wanted(domains, inst->dst);
    bool is_condition = inst->op == IR_AND && operand == &inst->b && is_everywhere(result);
    return is_condition ? extent_of(domains, inst->a) : result;
}

static void want_operands(Domains *domains, IrList *list)
{
    IR_EACH_REVERSE (inst, list) {
        if (inst->op == IR_FILL || inst->op == IR_SPILL)
            continue;
        domains->next_call = inst->op == IR_CALL ? inst : domains->next_call;
        domains->kernel = inst->op == IR_KERNEL ? inst : domains->kernel;
        want_operands(domains, &inst->otherwise);
        want_operands(domains, &inst->body);
        domains->kernel = inst->op == IR_KERNEL ? NULL : domains->kernel;
        IR_EACH_OPERAND (operand, inst)
            want(domains, *operand, read_extent(domains, inst, operand));
    }
}

static bool outlasts_kernel(const Domains *domains, const IrValue *value)
{
    return value->kind == IR_TEMP
               ? domains->is_consumed[value->id]
               : liveness_has(domains->liveness->after[domains->kernel->id], value);
}

static Extent result_extent(Domains *domains, const IrInst *inst)
{
    if (!inst->dst->is_plural || !outlasts_kernel(domains, inst->dst))
        return (Extent){0};
    if (inst->dst->kind == IR_VARIABLE && inst->mask)
        return extent_of(domains, inst->mask);
    Set *set = sets_lookup(&domains->sets, inst->dst);
    if (!set || !is_everywhere(*wanted(domains, inst->dst)))
        return *wanted(domains, inst->dst);
    if (set->def == inst)
        VEC_PUSH(domains->module->arena, domains->kernel->kernel->subsets, inst->dst);
    return (Extent){true, set};
}

/* The PEs whose tiles must run the instruction. */
static Extent effect_extent(Domains *domains, const IrInst *inst)
{
    switch (inst->op) {
    case IR_STORE:
        return inst->memory.object && inst->memory.object->is_in_tile
                   ? (Extent){0}
                   : stored_extent(domains, inst);
    case IR_REDUCE:
        return extent_of(domains, inst->a->type != IR_I1                      ? inst->mask
                                  : inst->combining.combine == MPL_COMBINE_OR ? inst->a
                                                                              : NULL);
    case IR_SEND:
    case IR_CHECK: return extent_of(domains, inst->mask);
    case IR_LOAD:
    case IR_SLIDE:
    case IR_FETCH: return result_extent(domains, inst);
    case IR_FILL:
    case IR_SPILL:
    case IR_BLOCK:
    case IR_LOOP:
    case IR_IF:
    case IR_EXIT:
    case IR_SKIP:
    case IR_SWITCH:
    case IR_LABEL: return (Extent){0};
    default:
        return ir_op_flags(inst->op) & IR_PURE && !safety_may_trap(inst)
                   ? result_extent(domains, inst)
                   : everywhere;
    }
}

/* Only the tiles that have a member of `guarded` come to the list. */
static void gather_effects(Domains *domains, IrList *list, Extent guarded)
{
    IR_EACH_REVERSE (inst, list) {
        Extent own = effect_extent(domains, inst);
        domains->effects = joined(domains->effects, is_everywhere(own) ? guarded : own);
        const IrInst *guard = ir_guard_of(inst);
        gather_effects(domains, &inst->otherwise, guarded);
        gather_effects(domains, &inst->body, guard ? extent_of(domains, guard->a) : guarded);
    }
}

static bool changes_what_it_fetches(const IrKernel *record)
{
    VEC_EACH (use, record->uses)
        if (use->is_remote && use->last_write)
            return true;
    return false;
}

/* Whether all the set's bits are in memory before the kernel, and after it if it swaps planes. */
static bool is_at_hand(const Domains *domains, const Set *set)
{
    const IrInst *kernel = domains->kernel;
    if (!set->def)
        return true;
    if (set->def->id > kernel->id || !is_everywhere(*wanted(domains, set->value)))
        return false;
    if (set->value->kind == IR_TEMP)
        return set->last_use > kernel->id;
    return liveness_has(domains->liveness->before[kernel->id], set->value) &&
           !(changes_what_it_fetches(kernel->kernel) &&
             set_shrinks_between(set, kernel->id, kernel->last_id + 1));
}

static void bound_kernels(Domains *domains, IrList *list)
{
    IR_EACH_REVERSE (inst, list) {
        domains->next_call = inst->op == IR_CALL ? inst : domains->next_call;
        if (inst->op != IR_KERNEL) {
            bound_kernels(domains, &inst->otherwise);
            bound_kernels(domains, &inst->body);
            continue;
        }
        domains->kernel = inst;
        domains->effects = (Extent){0};
        gather_effects(domains, &inst->body, everywhere);
        const Set *set = domains->effects.set;
        while (set && !is_at_hand(domains, set))
            set = set->outer;
        inst->kernel->domain = set ? set->value : NULL;
    }
}

void domains_find(Arena *scratch, IrModule *module, IrFunction *function, const Liveness *liveness,
                  const bool *is_consumed)
{
    Domains domains = {
        .module = module,
        .liveness = liveness,
        .is_consumed = is_consumed,
        .sets = sets_find(scratch, function, liveness),
        .temps = ARENA_ARRAY(scratch, Extent, function->temp_count),
        .variables = ARENA_ARRAY(scratch, Extent, function->variables.count),
    };
    VEC_EACH (variable, function->variables)
        if (domains.sets.has_wild_jumps || ir_is_static_variable(*variable))
            want(&domains, *variable, everywhere);
    do {
        domains.has_grown = false;
        want_operands(&domains, &function->body);
    } while (domains.has_grown);
    bound_kernels(&domains, &function->body);
}

/* Makes the active set explicit. Each arm of a plural if, each `all` and each masked block becomes
   a block with a set of its own:

       if (c) { A } else { B }          yes = set & c
                                        block { skip yes; A where yes }
                                        no = set & ~yes
                                        block { skip no; B where no }

   A jump out of such a block takes its PEs out of every set up to the jump's target, and goes only
   to the end of the innermost block. Whatever follows is skipped in turn if its set is now empty.
 */
#include "passes/steps.h"

#include <assert.h>
#include <limits.h>

typedef enum ScopeKind { SCOPE_FUNCTION, SCOPE_ARM, SCOPE_ALL, SCOPE_BLOCK } ScopeKind;

typedef struct Scope {
    ScopeKind kind;
    struct Scope *outer;
    IrInst *block;
    IrValue *set;  /* NULL for all PEs */
    bool owns_set; /* it is a variable of this scope's, which jumps may change */
} Scope;

typedef struct Masks {
    Pass *pass;
    IrFunction *function;
    bool *holds_label; /* by instruction, at any depth */
    int *reach;        /* by instruction: the least id of a block that an exit inside it names */
    bool *is_fetched;  /* by variable */
} Masks;

static int find_reach(Masks *masks, const IrList *list)
{
    int least = INT_MAX;
    IR_EACH (inst, list) {
        int body = find_reach(masks, &inst->body), otherwise = find_reach(masks, &inst->otherwise);
        int reach = inst->op == IR_EXIT ? inst->target->id : body < otherwise ? body : otherwise;
        masks->reach[inst->id] = reach;
        if (inst->op == IR_FETCH && inst->a->kind == IR_VARIABLE)
            masks->is_fetched[inst->a->id] = true;
        masks->holds_label[inst->id] |= inst->op == IR_LABEL;
        if (inst->parent)
            masks->holds_label[inst->parent->id] |= masks->holds_label[inst->id];
        least = reach < least ? reach : least;
    }
    return least;
}

static bool jumps_out(const Masks *masks, const IrInst *inst)
{
    return masks->reach[inst->id] < inst->id;
}

static IrValue *set_of(IrBuilder *builder, const Scope *scope)
{
    return scope->set ? scope->set : ir_machine(builder, IR_EVERYONE);
}

static IrValue *without(IrBuilder *builder, IrValue *set, IrValue *removed)
{
    return ir_binary(builder, IR_AND, set, ir_not(builder, removed));
}

static void skip_if_empty(IrBuilder *builder, const Scope *scope)
{
    ir_emit(builder, (IrInst){.op = IR_SKIP, .a = set_of(builder, scope), .target = scope->block});
}

/* Of the PEs that jump out of an `all`, those that are not parked already in a block between it
   and the target, or the next `all`. */
static IrValue *not_parked(IrBuilder *builder, IrValue *jumpers, const Scope *all,
                           const IrInst *target)
{
    for (const Scope *scope = all->outer; scope->kind != SCOPE_ALL; scope = scope->outer) {
        if (scope->kind == SCOPE_BLOCK)
            jumpers =
                without(builder, jumpers,
                        without(builder, set_of(builder, scope->outer), set_of(builder, scope)));
        if (scope->block == target)
            break;
    }
    return jumpers;
}

/* Follows PEs from `scope` out to `target`; if `parks`, takes them out of the sets on the way,
   that of `scope` itself aside. Returns those that arrive. */
static IrValue *follow_jump(IrBuilder *builder, const Scope *scope, const IrInst *target,
                            IrValue *jumpers, bool parks)
{
    while (scope->block != target) {
        if (scope->kind == SCOPE_ALL)
            jumpers = not_parked(builder, jumpers, scope, target);
        scope = scope->outer;
        assert(scope && (scope->owns_set || !parks));
        if (scope->block == target && !parks)
            return ir_binary(builder, IR_AND, jumpers, set_of(builder, scope));
        if (parks)
            ir_write(builder, scope->set, without(builder, scope->set, jumpers));
    }
    return jumpers;
}

static void mask_list(Masks *masks, IrList *list, Scope *scope);

/* Moves `body` into a new block before the builder's place. */
static void mask_scope(Masks *masks, IrBuilder *builder, IrList *body, Scope scope)
{
    scope.block = ir_emit(builder, (IrInst){.op = IR_BLOCK, .block.is_masked = true});
    ir_splice(&scope.block->body, NULL, body);
    IrValue *first_set = scope.set;
    mask_list(masks, &scope.block->body, &scope);
    if (scope.kind == SCOPE_ARM) {
        IrBuilder start = ir_builder_inside(builder, &scope.block->body);
        start.before = scope.block->body.first;
        ir_emit(&start, (IrInst){.op = IR_SKIP, .a = first_set, .target = scope.block});
    }
}

static void mask_if(Masks *masks, IrBuilder *builder, IrInst *inst, Scope *scope)
{
    IrValue *yes = ir_binary(builder, IR_AND, set_of(builder, scope), inst->a);
    const IrInst *only = inst->body.first == inst->body.last ? inst->body.first : NULL;
    if (only && only->op == IR_EXIT && !inst->otherwise.first) {
        follow_jump(builder, scope, only->target, yes, true);
        const IrInst *negation = ir_defined_by(inst->a, IR_XOR);
        bool stays_if = negation && ir_is_constant(negation->b, 1) && negation->a->kind == IR_TEMP;
        ir_write(builder, scope->set,
                 stays_if ? ir_binary(builder, IR_AND, scope->set, negation->a)
                          : without(builder, scope->set, inst->a));
        return;
    }
    if (inst->body.first)
        mask_scope(masks, builder, &inst->body, (Scope){SCOPE_ARM, scope, NULL, yes, false});
    if (inst->otherwise.first)
        mask_scope(
            masks, builder, &inst->otherwise,
            (Scope){SCOPE_ARM, scope, NULL, without(builder, set_of(builder, scope), yes), false});
}

/* The PEs that the active ones name through a network. */
static IrValue *addressed_set(IrBuilder *builder, IrRemote remote, IrValue *active)
{
    if (remote.network == IR_PROC)
        return ir_binary(builder, IR_EQ, ir_machine(builder, IR_IPROC), remote.pe);
    IrValue *flags;
    if (remote.network == IR_XNET) {
        if (!active)
            return NULL;
        remote.east = ir_binary_constant(builder, IR_MUL, remote.east, -1);
        remote.south = ir_binary_constant(builder, IR_MUL, remote.south, -1);
        flags = ir_fetch(builder, ir_resize(builder, active, IR_I8, false), remote);
    } else {
        flags = ir_variable(builder, IR_I8, true, "addressed");
        ir_write(builder, flags, ir_zero(builder, IR_I8));
        ir_emit(builder, (IrInst){.op = IR_SEND,
                                  .dst = flags,
                                  .a = ir_integer(builder, IR_I8, 1),
                                  .mask = active,
                                  .remote = remote});
    }
    return ir_binary(builder, IR_AND, ir_machine(builder, IR_EVERYONE),
                     ir_binary_constant(builder, IR_NE, flags, 0));
}

static void widen(const Scope *scope, bool reactivates)
{
    for (; scope->block; scope = scope->outer) {
        scope->block->block.widens = true;
        scope->block->block.reactivates |= reactivates;
    }
}

static void mask_all(Masks *masks, IrBuilder *builder, IrInst *inst, Scope *scope)
{
    IrValue *set = NULL;
    if (inst->a)
        set = ir_binary(builder, IR_AND, ir_machine(builder, IR_EVERYONE), inst->a);
    else if (inst->remote.network != IR_OWN)
        set = addressed_set(builder, inst->remote, scope->set);
    widen(scope, inst->a || inst->remote.network != IR_XNET || !set);
    mask_scope(masks, builder, &inst->body, (Scope){SCOPE_ALL, scope, NULL, set, false});
}

static bool needs_mask(const IrInst *inst)
{
    bool is_indexed = inst->remote.network == IR_ROUTER;
    switch (inst->op) {
    case IR_MOVE: return inst->dst->kind == IR_VARIABLE && inst->dst->is_plural;
    case IR_FETCH: return is_indexed;
    case IR_LOAD: return is_indexed || inst->memory.address->is_plural;
    case IR_STORE:
    case IR_SEND:
    case IR_CHECK:
    case IR_SCAN:
    case IR_REDUCE: return ir_is_plural(inst);
    default: return false;
    }
}

static IrValue *call_mask(const Masks *masks, IrBuilder *builder, const Scope *scope)
{
    if (!scope->set)
        return masks->function->starts_all_active ? NULL : ir_machine(builder, IR_EVERYONE);
    return scope->set->kind == IR_MACHINE && scope->set->machine == IR_CALLERS ? NULL : scope->set;
}

static void mask_simple(Masks *masks, IrBuilder *builder, IrInst *inst, Scope *scope)
{
    if (inst->op == IR_EXIT && inst->target->block.is_masked) {
        follow_jump(builder, scope, inst->target, set_of(builder, scope), true);
        inst->target = scope->block;
    } else if (inst->op == IR_LEAVERS) {
        inst->a = follow_jump(builder, scope, inst->target, set_of(builder, scope), false);
        inst->op = IR_MOVE;
        inst->target = NULL;
    } else if (inst->op == IR_CALL) {
        inst->mask = call_mask(masks, builder, scope);
    } else if (needs_mask(inst) && !inst->ignores_mask) {
        inst->mask = scope->set;
    } else if (inst->op == IR_MOVE && needs_mask(inst) && masks->is_fetched[inst->dst->id]) {
        widen(scope, true);
    }
    inst->ignores_mask = false;
    mask_list(masks, &inst->body, scope);
    mask_list(masks, &inst->otherwise, scope);
}

/* Whether PEs may leave from the list, and a jump may go past the place where they first do. */
static bool is_tangled(const Masks *masks, const IrList *list)
{
    bool has_label = false, leaves = false;
    IR_EACH (inst, list) {
        has_label |= masks->holds_label[inst->id];
        leaves |= jumps_out(masks, inst);
    }
    return has_label && leaves;
}

static void mask_list(Masks *masks, IrList *list, Scope *scope)
{
    bool owns_at_once = is_tangled(masks, list);
    IR_EACH (inst, list) {
        IrBuilder builder = ir_builder_before(masks->pass->module, masks->function, list, inst);
        bool leaves = jumps_out(masks, inst);
        /* Until some PE may leave, a scope shares the set that it began with. */
        if ((owns_at_once || (leaves && inst->op != IR_EXIT)) && scope->block &&
            list == &scope->block->body && !scope->owns_set) {
            IrValue *own = ir_variable(&builder, IR_I1, true, "set");
            ir_write(&builder, own, set_of(&builder, scope));
            scope->set = own;
            scope->owns_set = true;
        }
        if (ir_is_masked_block(inst)) {
            mask_list(masks, &inst->body, &(Scope){SCOPE_BLOCK, scope, inst, scope->set, false});
            builder = ir_builder_after(masks->pass->module, masks->function, list, inst);
        } else if (inst->op == IR_ALL || (inst->op == IR_IF && inst->a->is_plural)) {
            (inst->op == IR_ALL ? mask_all : mask_if)(masks, &builder, inst, scope);
            builder.before = inst->next;
            ir_remove(list, inst);
        } else {
            mask_simple(masks, &builder, inst, scope);
            continue;
        }
        if (leaves)
            skip_if_empty(&builder, scope);
    }
}

void masks_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    Masks masks = {pass, function, ARENA_ARRAY(&pass->scratch, bool, function->inst_count),
                   ARENA_ARRAY(&pass->scratch, int, function->inst_count),
                   ARENA_ARRAY(&pass->scratch, bool, function->variables.count)};
    find_reach(&masks, &function->body);
    IrBuilder builder = ir_builder_before(pass->module, function, &function->body, NULL);
    Scope scope = {.set = function->starts_all_active ? NULL : ir_machine(&builder, IR_CALLERS)};
    mask_list(&masks, &function->body, &scope);
}

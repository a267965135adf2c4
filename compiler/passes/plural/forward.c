/* One walk in text order that replaces temps by values already at hand. Singular results are
   reused, so that equal addresses become the same value. Plural ones are not: a longer life may
   cost a plane, and inside a kernel LLVM finds them anyway. A copy of a plural variable gives way
   to the variable, for the same reason. And a plural value that is the same on all active PEs gives
   way to a singular one. */
#include "analysis/address.h"
#include "passes/steps.h"

#include "ir/fold.h"

#include <limits.h>

/* When something became known. It holds while the list that it was found in is open. */
typedef struct Fact {
    IrValue *value;
    int position;
    size_t depth;
    int serial;
} Fact;

/* The positions at which something changes, in order, and the first that is still ahead. */
typedef struct Changes {
    VEC(int) positions;
    size_t next;
} Changes;

typedef struct Level {
    int serial;
    const IrInst *owner;
} Level;

typedef struct Forward {
    Pass *pass;
    IrFunction *function;
    IrValue **replacements; /* by temp */
    Fact *copies;           /* by temp: the plural variable that it copies */
    IrValue **twins;        /* by plural temp: a singular value that it equals on the active PEs */
    Fact *contents;         /* by variable: the same */
    Changes *writes;        /* by variable */
    Changes acu_stores, calls;
    Fact *results; /* a hash table of singular temps, by their definitions */
    size_t result_mask;
    VEC(Level) levels;
    int serial, position;
} Forward;

static bool changes_acu_memory(const IrInst *inst)
{
    return ir_op_flags(inst->op) & IR_ACU_ONLY || (inst->op == IR_STORE && !inst->memory.on_pe);
}

static void note_changes(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Forward *forward = context;
    Arena *arena = &forward->pass->scratch;
    if (inst->dst && inst->dst->kind == IR_VARIABLE)
        VEC_PUSH(arena, forward->writes[inst->dst->id].positions, inst->id);
    if (changes_acu_memory(inst))
        VEC_PUSH(arena, forward->acu_stores.positions, inst->id);
    if (inst->op == IR_CALL)
        VEC_PUSH(arena, forward->calls.positions, inst->id);
}

static Fact fact_now(const Forward *forward, IrValue *value)
{
    size_t depth = forward->levels.count - 1;
    return (Fact){value, forward->position, depth, forward->levels.items[depth].serial};
}

static bool is_in_scope(const Forward *forward, const Fact *fact)
{
    return fact->value && fact->depth < forward->levels.count &&
           forward->levels.items[fact->depth].serial == fact->serial;
}

/* No change lies between the fact and here, nor later in a loop that began after the fact. */
static bool is_unchanged(const Forward *forward, const Fact *fact, Changes *changes)
{
    const int *positions = changes->positions.items;
    while (changes->next < changes->positions.count && positions[changes->next] < forward->position)
        changes->next++;
    if (changes->next && positions[changes->next - 1] > fact->position)
        return false;
    int upcoming = changes->next < changes->positions.count ? positions[changes->next] : INT_MAX;
    for (size_t depth = fact->depth + 1; depth < forward->levels.count; depth++) {
        const IrInst *owner = forward->levels.items[depth].owner;
        if (owner->op == IR_LOOP)
            return upcoming > owner->last_id;
    }
    return true;
}

static bool variable_holds(Forward *forward, const Fact *fact, const IrValue *variable)
{
    return is_in_scope(forward, fact) &&
           is_unchanged(forward, fact, &forward->writes[variable->id]) &&
           (!ir_is_static_variable(variable) || is_unchanged(forward, fact, &forward->calls));
}

static void replace_operands(Forward *forward, IrInst *inst)
{
    IR_EACH_OPERAND (operand, inst) {
        if ((*operand)->kind == IR_TEMP && forward->replacements[(*operand)->id])
            *operand = forward->replacements[(*operand)->id];
    }
}

static void read_in_place(Forward *forward, IrInst *inst)
{
    IR_EACH_OPERAND (operand, inst) {
        const Fact *copy = (*operand)->kind == IR_TEMP ? &forward->copies[(*operand)->id] : NULL;
        /* A send must not read the plane that it is writing. */
        if (copy && copy->value && variable_holds(forward, copy, copy->value) &&
            !(inst->op == IR_SEND && inst->dst == copy->value))
            *operand = copy->value;
    }
}

static IrValue *twin_of(Forward *forward, const IrValue *value)
{
    if (value->kind == IR_TEMP)
        return forward->twins[value->id];
    if (value->kind != IR_VARIABLE || !value->is_plural)
        return NULL;
    const Fact *content = &forward->contents[value->id];
    if (!variable_holds(forward, content, value))
        return NULL;
    for (size_t depth = content->depth + 1; depth < forward->levels.count; depth++)
        if (forward->levels.items[depth].owner->op == IR_ALL)
            return NULL;
    return content->value;
}

/* Whether the instruction means the same if this operand is singular. */
static bool accepts_twin(const IrInst *inst, IrValue *const *operand)
{
    if (!ir_is_access(inst))
        return ir_op_flags(inst->op) & IR_PURE || inst->op == IR_IF;
    if (inst->remote.network != IR_OWN || inst->memory.is_volatile)
        return false;
    return inst->memory.on_pe || inst->op == IR_LOAD || operand == &inst->memory.value;
}

/* Returns whether any operand is still plural, or a variable. */
static bool use_twins(Forward *forward, IrInst *inst)
{
    bool is_plural = false;
    IR_EACH_OPERAND (operand, inst) {
        IrValue *twin = accepts_twin(inst, operand) ? twin_of(forward, *operand) : NULL;
        *operand = twin ? twin : *operand;
        is_plural |= (*operand)->is_plural || (*operand)->kind == IR_VARIABLE;
    }
    return is_plural;
}

/* Splits a plural operation on singular operands into a singular one and a broadcast. */
static void make_twin(Forward *forward, IrList *list, IrInst *inst)
{
    if (inst->op != IR_MOVE) {
        IrBuilder builder = ir_builder_before(forward->pass->module, forward->function, list, inst);
        IrInst model = *inst;
        model.dst = NULL;
        ir_become(inst, IR_MOVE,
                  inst->op == IR_LOAD
                      ? ir_temp(&builder, ir_emit(&builder, model), inst->dst->type, false)
                      : ir_compute(&builder, inst->dst->type, model));
    }
    forward->twins[inst->dst->id] = inst->a;
}

static bool is_plain_acu_load(const IrInst *inst)
{
    return inst->op == IR_LOAD && !inst->memory.on_pe && !inst->memory.is_volatile;
}

static void note_singular_value(Forward *forward, IrList *list, IrInst *inst)
{
    if (!inst->dst || !(ir_op_flags(inst->op) & IR_PURE || is_plain_acu_load(inst)))
        return;
    if (inst->dst->kind == IR_VARIABLE)
        forward->contents[inst->dst->id] = fact_now(forward, inst->a);
    else if (inst->dst->is_plural)
        make_twin(forward, list, inst);
}

static uint64_t identity_of(const IrValue *value)
{
    if (!value)
        return 0;
    switch (value->kind) {
    case IR_CONSTANT:
        return ir_type_is_floating(value->type) ? (uintptr_t)value : (uint64_t)value->integer;
    case IR_ADDRESS: return (uint64_t)value->object->id;
    case IR_MACHINE: return value->machine;
    default: return (uint64_t)value->id;
    }
}

static bool same_operand(const IrValue *a, const IrValue *b)
{
    return a == b ||
           (a && b && a->kind == b->kind && a->type == b->type && identity_of(a) == identity_of(b));
}

static bool same_computation(const IrInst *a, const IrInst *b)
{
    if (a->op != b->op || a->dst->type != b->dst->type)
        return false;
    if (a->op == IR_LOAD)
        return same_operand(a->memory.address, b->memory.address);
    const IrArithmetic *x = &a->arithmetic, *y = &b->arithmetic;
    return x->no_wrap == y->no_wrap && x->is_within == y->is_within &&
           x->saturates == y->saturates && x->math == y->math && same_operand(a->a, b->a) &&
           same_operand(a->b, b->b) && same_operand(a->c, b->c);
}

/* An earlier temp with this instruction's value; if there is none, this one is noted. */
static IrValue *reuse(Forward *forward, IrInst *inst)
{
    const IrValue *first = inst->op == IR_LOAD ? inst->memory.address : inst->a;
    uint64_t hash = ((inst->op * 31U + identity_of(first)) * 1000003U + identity_of(inst->b)) *
                    0x9e3779b97f4a7c15U;
    size_t i = hash >> 32 & forward->result_mask;
    while (forward->results[i].value && !same_computation(forward->results[i].value->def, inst))
        i = (i + 1) & forward->result_mask;
    Fact *fact = &forward->results[i];
    if (is_in_scope(forward, fact) &&
        (inst->op != IR_LOAD || is_unchanged(forward, fact, &forward->acu_stores)))
        return fact->value;
    *fact = fact_now(forward, inst->dst);
    return NULL;
}

static IrValue *read_variable(Forward *forward, IrInst *inst)
{
    IrValue *variable = inst->a;
    if (variable->is_plural) {
        forward->copies[inst->dst->id] = fact_now(forward, variable);
        return NULL;
    }
    Fact *content = &forward->contents[variable->id];
    if (variable_holds(forward, content, variable))
        return content->value;
    *content = fact_now(forward, inst->dst);
    return NULL;
}

static IrValue *table_entry(const Forward *forward, IrBuilder *builder, const IrInst *load)
{
    if (!is_plain_acu_load(load) || load->dst->is_plural ||
        !pass_enabled(forward->pass, OPTIMIZE_CONSTANTS))
        return NULL;
    IrAddress address = address_of(load->memory.address);
    return address.root->kind == IR_ADDRESS && ir_has_fixed_bytes(address.object)
               ? ir_fold_load(builder, address.object, address.from_object, load->dst->type)
               : NULL;
}

/* An xnet step of no distance leads to the PE itself. */
static void drop_empty_step(IrInst *inst)
{
    if (inst->remote.network != IR_XNET || !ir_is_constant(inst->remote.east, 0) ||
        !ir_is_constant(inst->remote.south, 0) || inst->op == IR_ALL)
        return;
    inst->remote = (IrRemote){0};
    if (inst->op == IR_FETCH || inst->op == IR_SEND)
        ir_become(inst, IR_MOVE, inst->a);
}

static IrValue *known_value(Forward *forward, IrList *list, IrInst *inst)
{
    if (inst->op == IR_MOVE && inst->a->kind == IR_VARIABLE &&
        inst->a->is_plural == inst->dst->is_plural)
        return read_variable(forward, inst);
    bool is_pure = ir_op_flags(inst->op) & IR_PURE;
    IrBuilder builder = ir_builder_before(forward->pass->module, forward->function, list, inst);
    IrValue *folded =
        is_pure ? ir_fold(&builder, inst, inst->dst->type) : table_entry(forward, &builder, inst);
    if (folded)
        return folded;
    return !inst->dst->is_plural && (is_pure || is_plain_acu_load(inst)) ? reuse(forward, inst)
                                                                         : NULL;
}

/* A jump brings none of the facts found since its switch, and a goto brings none at all. */
static void forget_at_label(Forward *forward, const IrInst *label)
{
    for (size_t depth = forward->levels.count; depth-- > 0;) {
        Level *level = &forward->levels.items[depth];
        level->serial = ++forward->serial;
        if (label->target && level->owner == label->target->parent)
            break;
    }
}

static void forward_list(Forward *forward, IrList *list, const IrInst *owner)
{
    VEC_PUSH(&forward->pass->scratch, forward->levels, (Level){++forward->serial, owner});
    IR_EACH (inst, list) {
        forward->position = inst->id;
        replace_operands(forward, inst);
        drop_empty_step(inst);
        IrValue *dst = inst->dst;
        IrValue *known = dst && dst->kind == IR_TEMP ? known_value(forward, list, inst) : NULL;
        if (known) {
            forward->replacements[dst->id] = known;
            ir_remove(list, inst);
            continue;
        }
        read_in_place(forward, inst);
        if (!use_twins(forward, inst))
            note_singular_value(forward, list, inst);
        if (inst->op == IR_LABEL)
            forget_at_label(forward, inst);
        if (ir_op_flags(inst->op) & IR_NESTS) {
            forward_list(forward, &inst->body, inst);
            forward_list(forward, &inst->otherwise, inst);
        }
    }
    forward->levels.count--;
}

void forward_run(Pass *pass, IrFunction *function)
{
    Arena *arena = &pass->scratch;
    ir_number(function);
    size_t table_size = 16;
    while (table_size < 2 * (size_t)function->inst_count)
        table_size *= 2;
    /* Each instruction may get a twin. */
    int temp_count = function->temp_count + function->inst_count;
    Forward forward = {
        .pass = pass,
        .function = function,
        .replacements = ARENA_ARRAY(arena, IrValue *, temp_count),
        .copies = ARENA_ARRAY(arena, Fact, temp_count),
        .twins = ARENA_ARRAY(arena, IrValue *, temp_count),
        .contents = ARENA_ARRAY(arena, Fact, function->variables.count),
        .writes = ARENA_ARRAY(arena, Changes, function->variables.count),
        .results = ARENA_ARRAY(arena, Fact, table_size),
        .result_mask = table_size - 1,
    };
    ir_walk(&function->body, note_changes, &forward);
    forward_list(&forward, &function->body, NULL);
}

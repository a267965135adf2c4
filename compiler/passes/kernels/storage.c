/* Inside a kernel, plural values live in registers. One that another kernel or another PE needs
   gets a plane: a temp is stored as it is made, and a variable is filled and spilled. */
#include "analysis/liveness.h"
#include "passes/kernels/frame.h"

#include <assert.h>
#include <limits.h>

/* What one kernel does with a variable. The two statements are in one list. */
typedef struct Use {
    const IrInst *kernel;
    IrInst *first, *last_write;
    bool is_fetched, is_held;
} Use;

typedef struct Storage {
    Pass *pass;
    IrFunction *function;
    Liveness liveness;
    Use *uses;          /* by variable */
    IrValueList used;   /* by the present kernel */
    IrInst **kernel_of; /* by temp: the kernel that sets it */
    bool *is_exported;  /* by temp */
    VEC(Lifetime) lifetimes;
    IrObjectList spares;
    bool has_goto;
} Storage;

static IrObject *plane_new(Storage *storage, IrStorage kind, const char *name, int64_t size)
{
    IrObject *plane = ir_object_new(storage->pass->module, kind, name);
    plane->size = plane->align = plane->unit = size;
    plane->is_plural = plane->is_defined = plane->is_typed = plane->is_private = true;
    if (kind == IR_LOCAL) {
        plane->offset = (int64_t)storage->lifetimes.count; /* until the frame is laid out */
        VEC_PUSH(&storage->pass->scratch, storage->lifetimes, (Lifetime){plane, INT_MAX, 0});
    }
    return plane;
}

/* The value's plane must hold it throughout `inst`. */
static void keep_during(Storage *storage, IrValue *value, const IrInst *inst)
{
    if (!value->plane) {
        value->plane = plane_new(storage, IR_LOCAL, value->name, ir_type_size(value->type));
        value->plane->unit = value->type == IR_I1 ? 0 : value->plane->unit;
    }
    if (ir_is_static_variable(value))
        return;
    assert(storage->lifetimes.items);
    Lifetime *lifetime = &storage->lifetimes.items[value->plane->offset];
    lifetime->first = inst->id < lifetime->first ? inst->id : lifetime->first;
    lifetime->last = inst->last_id > lifetime->last ? inst->last_id : lifetime->last;
}

/* A temp is used by `user`, a kernel or an ACU instruction, having been set somewhere else. */
static void use_foreign_temp(Storage *storage, IrValue *temp, const IrInst *user)
{
    IrInst *kernel = storage->kernel_of[temp->id];
    if (!kernel)
        return;
    if (temp->is_plural) {
        keep_during(storage, temp, kernel);
        for (const IrInst *outer = user; outer && outer->id > kernel->id; outer = outer->parent)
            if (outer == user || outer->op == IR_LOOP)
                keep_during(storage, temp, outer);
    } else if (temp->def->op != IR_REDUCE && !storage->is_exported[temp->id]) {
        storage->is_exported[temp->id] = true;
        VEC_PUSH(storage->pass->module->arena, kernel->exports, temp);
    }
}

/* A block that a tile either skips at once or runs through. Fills and spills may go inside it. */
static bool is_plain_guard(const IrInst *block, const IrList *list)
{
    IR_EACH (inst, list)
        if ((inst->target == block && inst != block->body.first) || inst->op == IR_LABEL ||
            !is_plain_guard(block, &inst->body) || !is_plain_guard(block, &inst->otherwise))
            return false;
    return true;
}

static void lift(Use *use)
{
    use->first = use->first->parent;
    use->last_write = use->last_write ? use->first : NULL;
}

static void note_variable(Storage *storage, IrInst *kernel, IrInst *statement, IrValue *variable,
                          bool is_write)
{
    Use *use = &storage->uses[variable->id];
    if (!use->is_held) {
        use->is_held = true;
        use->first = statement;
    }
    while (use->first->parent != kernel && use->first->parent->last_id < statement->id)
        lift(use);
    while (statement->parent != use->first->parent)
        statement = statement->parent;
    if (is_write)
        use->last_write = statement;
}

static void note_operand(Storage *storage, IrInst *kernel, IrInst *statement, const IrInst *inst,
                         IrValue **slot)
{
    IrValue *value = *slot;
    if (value->kind == IR_TEMP && slot == &inst->dst)
        storage->kernel_of[value->id] = kernel;
    else if (value->kind == IR_TEMP && storage->kernel_of[value->id] != kernel)
        use_foreign_temp(storage, value, kernel);
    if (value->kind != IR_VARIABLE)
        return;
    Use *use = &storage->uses[value->id];
    if (use->kernel != kernel) {
        *use = (Use){.kernel = kernel};
        VEC_PUSH(&storage->pass->scratch, storage->used, value);
    }
    if ((inst->op == IR_FETCH && slot == &inst->a) || (inst->op == IR_SEND && slot == &inst->dst)) {
        use->is_fetched = true;
        keep_during(storage, value, kernel);
    } else {
        note_variable(storage, kernel, statement, value, slot == &inst->dst);
    }
}

/* `statement` is the instruction next to which fills and spills for this list may go. */
static void note_list(Storage *storage, IrInst *kernel, IrList *list, IrInst *statement)
{
    IR_EACH (inst, list) {
        IrInst *anchor = statement ? statement : inst;
        IR_EACH_OPERAND (operand, inst)
            note_operand(storage, kernel, anchor, inst, operand);
        if (inst->dst)
            note_operand(storage, kernel, anchor, inst, &inst->dst);
        bool is_open = !statement && inst->op == IR_BLOCK && is_plain_guard(inst, &inst->body);
        note_list(storage, kernel, &inst->body, is_open ? NULL : anchor);
        note_list(storage, kernel, &inst->otherwise, anchor);
    }
}

/* The planes of one kind and size pass from variable to variable, so one spare serves them all. */
static IrObject *spare_for(Storage *storage, const IrObject *plane, IrObjectList *taken)
{
    IrObjectList *pool =
        plane->storage == IR_STATIC ? &storage->pass->static_spares : &storage->spares;
    IrObject *spare = NULL;
    VEC_EACH (candidate, *pool) {
        bool is_free = (*candidate)->size == plane->size;
        VEC_EACH (other, *taken)
            is_free &= *other != *candidate;
        spare = is_free && !spare ? *candidate : spare;
    }
    if (!spare) {
        spare = plane_new(storage, plane->storage, "spare", plane->size);
        spare->is_swapped = true;
        VEC_PUSH(storage->pass->module->arena, *pool, spare);
    }
    VEC_PUSH(&storage->pass->scratch, *taken, spare);
    return spare;
}

static void fill_and_spill(Storage *storage, IrInst *kernel, IrValue *variable,
                           IrObjectList *spares_taken)
{
    Use *use = &storage->uses[variable->id];
    bool fills = use->is_held && liveness_has(storage->liveness.before[kernel->id], variable);
    bool spills = use->last_write && liveness_has(storage->liveness.after[kernel->id], variable);
    if (!variable->is_plural && spills)
        VEC_PUSH(storage->pass->module->arena, kernel->exports, variable);
    if (!variable->is_plural || !(fills || spills))
        return;
    keep_during(storage, variable, kernel);

    IrObject *spare = NULL;
    if (spills && use->is_fetched) {
        /* Every tile must fill the new plane, even one that leaves the variable alone. */
        spare = spare_for(storage, variable->plane, spares_taken);
        variable->plane->is_swapped = true;
        while (use->first->parent != kernel)
            lift(use);
    }
    IrModule *module = storage->pass->module;
    IrList *list = &use->first->parent->body;
    if (fills) {
        IrBuilder builder = ir_builder_before(module, storage->function, list, use->first);
        ir_emit(&builder, (IrInst){.op = IR_FILL, .a = variable});
    }
    if (spills) {
        IrBuilder builder = ir_builder_after(module, storage->function, list, use->last_write);
        ir_emit(&builder, (IrInst){.op = IR_SPILL, .a = variable, .object = spare});
    }
}

static void store_kernel(Storage *storage, IrInst *kernel)
{
    storage->used.count = 0;
    note_list(storage, kernel, &kernel->body, NULL);
    IrObjectList spares_taken = {0};
    VEC_EACH (variable, storage->used)
        fill_and_spill(storage, kernel, *variable, &spares_taken);
}

static void use_on_acu(Storage *storage, IrValue *value, const IrInst *inst)
{
    if (value->kind == IR_TEMP)
        use_foreign_temp(storage, value, inst);
    else if (value->kind == IR_VARIABLE && value->is_plural)
        keep_during(storage, value, inst);
}

static void store_list(Storage *storage, IrList *list)
{
    IR_EACH (inst, list) {
        if (inst->op == IR_KERNEL) {
            store_kernel(storage, inst);
            continue;
        }
        IR_EACH_OPERAND (operand, inst)
            use_on_acu(storage, *operand, inst);
        if (inst->op == IR_SEND)
            use_on_acu(storage, inst->dst, inst);
        storage->has_goto |= inst->op == IR_GOTO;
        store_list(storage, &inst->body);
        store_list(storage, &inst->otherwise);
        if (inst->op != IR_LOOP)
            continue;
        const uint64_t *live = storage->liveness.before[inst->id];
        for (size_t i = 0; i < storage->liveness.words; i++) {
            for (uint64_t bits = live[i]; bits; bits &= bits - 1) {
                IrValue *variable =
                    storage->function->variables.items[64 * i + (size_t)__builtin_ctzll(bits)];
                if (variable->is_plural)
                    keep_during(storage, variable, inst);
            }
        }
    }
}

void storage_run(Pass *pass, IrFunction *function)
{
    Storage storage = {
        .pass = pass,
        .function = function,
        .liveness = liveness_compute(&pass->scratch, function, LIVENESS_OF_ARRAY),
        .uses = ARENA_ARRAY(&pass->scratch, Use, function->variables.count),
        .kernel_of = ARENA_ARRAY(&pass->scratch, IrInst *, function->temp_count),
        .is_exported = ARENA_ARRAY(&pass->scratch, bool, function->temp_count),
    };
    store_list(&storage, &function->body);
    VEC_EACH (lifetime, storage.lifetimes)
        if (lifetime->plane->is_swapped || storage.has_goto || function->calls_setjmp)
            *lifetime = (Lifetime){lifetime->plane, 0, INT_MAX};
    frame_lay_out(pass, function, storage.lifetimes.items, storage.lifetimes.count);
}

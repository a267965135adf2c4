/* Inside a kernel, plural values live in registers. One that another kernel or another PE needs
   gets a plane: a temp is stored as it is made, and a variable is filled and spilled. */
#include "analysis/effects.h"
#include "analysis/liveness.h"
#include "passes/kernels/frame.h"

#include <assert.h>
#include <limits.h>

typedef struct Storage {
    Pass *pass;
    IrFunction *function;
    Liveness liveness;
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

/* A plural value is used by `user`, a kernel or an ACU instruction. A temp comes from a kernel. */
static void keep_for(Storage *storage, IrValue *value, const IrInst *user)
{
    keep_during(storage, value, user);
    if (value->kind != IR_TEMP)
        return;
    const IrInst *maker = value->def;
    while (maker->op != IR_KERNEL)
        maker = maker->parent;
    keep_during(storage, value, maker);
    for (const IrInst *outer = user; outer && outer->id > maker->id; outer = outer->parent)
        if (outer->op == IR_LOOP)
            keep_during(storage, value, outer);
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

static void fill_and_spill(Storage *storage, IrInst *kernel, IrUse *use, IrObjectList *spares_taken)
{
    IrValue *variable = use->variable;
    bool fills = use->first && use->is_live_before;
    bool spills = use->first && use->last_write && use->is_live_after;
    if (!variable->is_plural || !(fills || spills))
        return;
    keep_during(storage, variable, kernel);

    IrObject *spare = NULL;
    if (spills && use->is_remote) {
        /* Every tile must fill the new plane, even one that leaves the variable alone. */
        spare = spare_for(storage, variable->plane, spares_taken);
        variable->plane->is_swapped = true;
        while (use->first->parent != kernel)
            ir_use_lift(use);
    }
    IrModule *module = storage->pass->module;
    IrList *list = &use->first->parent->body;
    if (fills) {
        IrBuilder builder = ir_builder_before(module, storage->function, list, use->first);
        ir_emit(&builder, (IrInst){.op = IR_FILL, .a = variable});
    }
    if (spills) {
        IrBuilder builder = ir_builder_after(module, storage->function, list, use->last_write);
        ir_emit(&builder, (IrInst){.op = IR_SPILL, .a = variable, .spill.spare = spare});
    }
}

static void store_kernel(Storage *storage, IrInst *kernel)
{
    VEC_EACH (access, kernel->kernel->accesses)
        if (access->holder)
            keep_for(storage, access->holder, kernel);
    IrObjectList spares_taken = {0};
    VEC_EACH (use, kernel->kernel->uses)
        fill_and_spill(storage, kernel, use, &spares_taken);
}

static void use_on_acu(Storage *storage, IrValue *value, const IrInst *inst)
{
    if (value->is_plural && value->kind != IR_MACHINE)
        keep_for(storage, value, inst);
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
    };
    store_list(&storage, &function->body);
    VEC_EACH (lifetime, storage.lifetimes)
        if (lifetime->plane->is_swapped || storage.has_goto || function->calls_setjmp)
            *lifetime = (Lifetime){lifetime->plane, 0, INT_MAX};
    frame_lay_out(pass, function, storage.lifetimes.items, storage.lifetimes.count);
    effects_describe(&pass->scratch, pass->module, function);
}

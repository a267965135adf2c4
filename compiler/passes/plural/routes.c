/* Finds the router accesses whose index follows a pattern, so that a vector moves as a whole. */
#include "analysis/affine.h"
#include "passes/steps.h"

typedef struct Router {
    Pass *pass;
    IrFunction *function;
    Reaching reaching;
} Router;

static bool keeps_set(const IrInst *inst)
{
    return !(ir_op_flags(inst->op) & IR_NESTS) && inst->op != IR_LABEL && inst->op != IR_CALL;
}

static bool is_iproc(const Router *router, const IrInst *user, IrValue *value)
{
    value = reaching_origin(&router->reaching, user, value);
    return value->kind == IR_MACHINE && value->machine == IR_IPROC;
}

/* Whether `index` is enumerate() over the very PEs that reach `user`. */
static bool is_rank(const Router *router, const IrInst *user, const IrInst *index)
{
    if (index->op != IR_SUB || !ir_is_constant(index->b, 1))
        return false;
    const IrInst *scan =
        ir_defined_by(reaching_origin(&router->reaching, index, index->a), IR_SCAN);
    if (!scan || scan->combining.combine != MPL_COMBINE_ADD || !ir_is_constant(scan->a, 1))
        return false;
    while (user && user != scan && keeps_set(user))
        user = user->prev;
    return user == scan;
}

static bool is_row_length(IrBuilder *builder, const IrValue *value)
{
    const IrValue *length = ir_machine(builder, IR_NXPROC);
    return length->kind == IR_CONSTANT ? ir_is_constant(value, length->integer)
                                       : value->kind == IR_MACHINE && value->machine == IR_NXPROC;
}

static IrRemote find_route(const Router *router, IrBuilder *builder, const IrInst *user,
                           IrValue *pe)
{
    IrRemote remote = {.network = IR_ROUTER, .pe = pe};
    const IrValue *source = reaching_origin(&router->reaching, user, pe);
    const IrInst *index = source->kind == IR_TEMP ? source->def : NULL;
    Affine form;
    if (index && is_rank(router, user, index)) {
        remote.route = IR_ROUTE_PACKED;
    } else if (index && index->op == IR_XOR) {
        if (is_iproc(router, index, index->a) && ir_is_steady(index->b))
            remote.by = index->b;
        else if (is_iproc(router, index, index->b) && ir_is_steady(index->a))
            remote.by = index->a;
        remote.route = remote.by ? IR_ROUTE_BUTTERFLY : IR_ROUTE_ANY;
    } else if (pass_enabled(router->pass, OPTIMIZE_MAPS) &&
               affine_of(builder, &router->reaching, user, pe, &form)) {
        bool is_offset = ir_is_constant(form.x, 1) && is_row_length(builder, form.y);
        remote.route = is_offset ? IR_ROUTE_OFFSET : IR_ROUTE_AFFINE;
        remote.east = is_offset ? NULL : form.x;
        remote.south = is_offset ? NULL : form.y;
        remote.by = form.constant;
    }
    return remote;
}

/* Whether the map leads some corner of the array outside it. If not, it leads no PE there. */
static IrValue *leaves_array(IrBuilder *builder, const IrRemote *map)
{
    IrValue *steps[] = {map->east, map->south};
    IrValue *low = ir_resize(builder, map->by, IR_I64, true), *high = low;
    IrValue *zero = ir_zero(builder, IR_I64);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        IrValue *size =
            ir_resize(builder, ir_machine(builder, i ? IR_NYPROC : IR_NXPROC), IR_I64, false);
        IrValue *span = ir_binary(builder, IR_MUL, ir_binary_constant(builder, IR_SUB, size, 1),
                                  ir_resize(builder, steps[i], IR_I64, true));
        IrValue *falls = ir_binary(builder, IR_SLT, span, zero);
        low = ir_binary(builder, IR_ADD, low, ir_select(builder, falls, span, zero));
        high = ir_binary(builder, IR_ADD, high, ir_select(builder, falls, zero, span));
    }
    IrValue *count = ir_resize(builder, ir_machine(builder, IR_NPROC), IR_I64, false);
    IrValue *is_below = ir_binary(builder, IR_SLT, low, zero);
    return ir_binary(builder, IR_OR, is_below, ir_binary(builder, IR_SLE, count, high));
}

/* A rank is always a PE's number. So is iproc ^ by, if `by` is below the lowest bit of nproc. */
static void relax_check(const Router *router, IrBuilder *builder, IrInst *check)
{
    const IrInst *test = ir_defined_by(check->check.fails, IR_ULE);
    if (!test || test->b->type != IR_I32 || check->check.pe)
        return;
    IrRemote remote = find_route(router, builder, test, test->b);
    IrValue *may_fail = NULL;
    if (remote.route == IR_ROUTE_PACKED) {
        ir_remove(builder->list, check);
    } else if (remote.route == IR_ROUTE_BUTTERFLY) {
        IrValue *lowest = ir_binary(builder, IR_AND, test->a,
                                    ir_binary(builder, IR_SUB, ir_zero(builder, IR_I32), test->a));
        may_fail = ir_binary(builder, IR_ULE, lowest, remote.by);
    } else if (remote.route == IR_ROUTE_AFFINE) {
        may_fail = leaves_array(builder, &remote);
    }
    if (!may_fail)
        return;
    IrInst *branch = ir_emit(builder, (IrInst){.op = IR_IF, .a = may_fail, .branch.is_rare = true});
    ir_remove(builder->list, check);
    ir_insert(&branch->body, NULL, check);
}

static void consider(void *context, IrList *list, IrInst *inst)
{
    const Router *router = context;
    IrBuilder builder = ir_builder_before(router->pass->module, router->function, list, inst);
    if (inst->op == IR_CHECK && inst->check.fault == MPL_FAULT_ROUTER)
        relax_check(router, &builder, inst);
    if (inst->remote.network != IR_ROUTER || inst->op == IR_ALL ||
        (ir_is_access(inst) && inst->memory.address->is_plural))
        return;
    IrRemote remote = find_route(router, &builder, inst, inst->remote.pe);
    bool is_store = inst->op == IR_SEND || inst->op == IR_STORE;
    router->pass->has_maps |= remote.route == IR_ROUTE_AFFINE;
    if (remote.route != IR_ROUTE_ANY && is_store == (remote.route == IR_ROUTE_PACKED)) {
        inst->remote = remote;
        inst->remote.pe = is_store ? remote.pe : NULL;
    }
}

void routes_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    ir_walk(&function->body, consider,
            &(Router){pass, function, reaching_compute(&pass->scratch, function)});
}

/* ---- Stores by a map that reflects or turns the array ---- */

static bool is_unit(const IrValue *step)
{
    return ir_is_constant(step, 1) || ir_is_constant(step, -1);
}

/* Sets the inverse, and returns what the ACU must find for it to be that. */
static IrValue *invert(IrBuilder *builder, const IrRemote *map, IrRemote *inverse)
{
    bool turns = !is_unit(map->east);
    IrValue *width = ir_machine(builder, IR_NXPROC), *leap = turns ? map->east : map->south;
    int sign =
        leap->kind == IR_MACHINE || (leap->kind == IR_CONSTANT && leap->integer > 0) ? 1 : -1;
    IrValue *holds =
        ir_binary(builder, IR_EQ, leap, ir_binary_constant(builder, IR_MUL, width, sign));
    holds = ir_binary(builder, IR_AND, holds, ir_not(builder, leaves_array(builder, map)));
    *inverse = *map;
    inverse->pe = NULL;
    if (!turns)
        return holds;
    IrValue *last = ir_binary_constant(builder, IR_SUB, width, 1);
    inverse->east = ir_binary(builder, IR_MUL, width, map->south);
    inverse->south = ir_integer(builder, IR_I32, sign);
    inverse->by = sign < 0 ? last : ir_zero(builder, IR_I32);
    if (map->south->integer < 0)
        inverse->by =
            ir_binary(builder, IR_ADD, inverse->by, ir_binary(builder, IR_MUL, last, width));
    return ir_binary(builder, IR_AND, holds,
                     ir_binary(builder, IR_EQ, width, ir_machine(builder, IR_NYPROC)));
}

static IrValue *index_of(IrBuilder *builder, const IrRemote *map)
{
    IrValue *across = ir_binary(builder, IR_MUL, ir_machine(builder, IR_IXPROC), map->east);
    IrValue *down = ir_binary(builder, IR_MUL, ir_machine(builder, IR_IYPROC), map->south);
    return ir_binary(builder, IR_ADD, ir_binary(builder, IR_ADD, across, down), map->by);
}

static void consider_inverse(void *context, IrList *list, IrInst *inst)
{
    const Router *router = context;
    bool is_store = inst->op == IR_STORE && !inst->memory.address->is_plural &&
                    inst->memory.on_pe && !inst->memory.is_volatile;
    if (!(is_store || inst->op == IR_SEND) || inst->remote.network != IR_ROUTER ||
        !scopes_is_all_active(router->function, inst))
        return;
    IrBuilder builder = ir_builder_before(router->pass->module, router->function, list, inst);
    IrRemote map = find_route(router, &builder, inst, inst->remote.pe), inverse;
    if (map.route != IR_ROUTE_AFFINE || is_unit(map.east) == is_unit(map.south) ||
        ir_is_constant(map.east, 0) || ir_is_constant(map.south, 0))
        return;
    IrInst *branch =
        ir_emit(&builder, (IrInst){.op = IR_IF, .a = invert(&builder, &map, &inverse)});
    builder = ir_builder_inside(&builder, &branch->body);
    IrValue *value = ir_fetch(&builder, is_store ? inst->memory.value : inst->a, inverse);
    if (is_store)
        ir_emit(&builder, (IrInst){.op = IR_STORE, .memory = inst->memory})->memory.value = value;
    else
        ir_write(&builder, inst->dst, value);
    builder.list = &branch->otherwise;
    inst->remote.pe = index_of(&builder, &map);
    ir_remove(list, inst);
    ir_insert(&branch->otherwise, NULL, inst);
}

void routes_invert(Pass *pass, IrFunction *function)
{
    ir_number(function);
    ir_walk(&function->body, consider_inverse,
            &(Router){pass, function, reaching_compute(&pass->scratch, function)});
}

/* Finds the router accesses whose index follows a pattern, so that a vector moves as a whole. */
#include "analysis/reaching.h"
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

static IrRemote find_route(const Router *router, IrBuilder *builder, const IrInst *user,
                           IrValue *pe)
{
    IrRemote remote = {.network = IR_ROUTER, .pe = pe};
    const IrValue *source = reaching_origin(&router->reaching, user, pe);
    const IrInst *index = source->kind == IR_TEMP ? source->def : NULL;
    if (!index || (index->op != IR_XOR && index->op != IR_ADD && index->op != IR_SUB))
        return remote;
    if (is_rank(router, user, index)) {
        remote.route = IR_ROUTE_PACKED;
        return remote;
    }
    if (is_iproc(router, index, index->a) && ir_is_steady(index->b))
        remote.by = index->b;
    else if (index->op != IR_SUB && is_iproc(router, index, index->b) && ir_is_steady(index->a))
        remote.by = index->a;
    else
        return remote;
    remote.route = index->op == IR_XOR ? IR_ROUTE_BUTTERFLY : IR_ROUTE_OFFSET;
    if (index->op == IR_SUB)
        remote.by = ir_binary(builder, IR_SUB, ir_zero(builder, IR_I32), remote.by);
    return remote;
}

/* A rank is always a PE's number. So is iproc ^ by, if `by` is below the lowest bit of nproc. */
static void relax_check(const Router *router, IrBuilder *builder, IrInst *check)
{
    const IrInst *test = ir_defined_by(check->check.fails, IR_ULE);
    if (!test || test->b->type != IR_I32 || check->check.pe)
        return;
    IrRemote remote = find_route(router, builder, test, test->b);
    if (remote.route == IR_ROUTE_PACKED) {
        ir_remove(builder->list, check);
    } else if (remote.route == IR_ROUTE_BUTTERFLY) {
        IrValue *lowest = ir_binary(builder, IR_AND, test->a,
                                    ir_binary(builder, IR_SUB, ir_zero(builder, IR_I32), test->a));
        IrInst *branch =
            ir_emit(builder, (IrInst){.op = IR_IF,
                                      .a = ir_binary(builder, IR_ULE, lowest, remote.by),
                                      .branch.is_rare = true});
        ir_remove(builder->list, check);
        ir_insert(&branch->body, NULL, check);
    }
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

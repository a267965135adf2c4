/* --check: the calls that warn of what is defined, but seldom meant. They change no result. */
#include "lower/lowering.h"

/* The offset of a new typed plane that holds the value. */
static IrValue *plane_of(Lowering *lowering, IrValue *value)
{
    Place plane = place_typed_plane(lowering, value->type);
    plane.is_new = true;
    place_store(lowering, plane, value);
    return plane.address;
}

static void call_checker(Lowering *lowering, const char *name, IrValue **arguments, size_t count)
{
    ir_runtime_call(&lowering->builder, name, arguments, count)->call->is_library = true;
}

/* A byte that is 1 on the PEs which the function was called with. */
static Place callers_mark(Lowering *lowering)
{
    if (!lowering->watch.callers) {
        IrList *outer = lower_into(lowering, &lowering->prologue);
        lowering->watch.callers = plane_of(lowering, ir_zero(&lowering->builder, IR_I8));
        place_store(lowering, place_of_object(lowering, lowering->watch.callers->object),
                    ir_integer(&lowering->builder, IR_I8, 1));
        lower_into(lowering, outer);
    }
    return place_of_object(lowering, lowering->watch.callers->object);
}

static void warn_of_fetch(Lowering *lowering, const Symbol *variable, IrRemote remote)
{
    IrBuilder *builder = &lowering->builder;
    Place mark = callers_mark(lowering);
    mark.remote = remote;
    IrValue *is_missing =
        ir_binary_constant(builder, IR_EQ, place_load(lowering, mark, type_basic(TYPE_CHAR)), 0);
    IrInst *branch =
        lower_emit(lowering, (IrInst){.op = IR_IF, .a = is_missing, .branch.is_rare = true});
    IrList *outer = lower_into(lowering, &branch->body);
    IrValue *arguments[] = {ir_address(builder, watch_subject(lowering, variable->name, 0, 0)),
                            plane_of(lowering, view_by_number(lowering, remote).pe)};
    call_checker(lowering, "mpl_checker_inactive_fetch", arguments, 2);
    lower_into(lowering, outer);
}

void check_network(Lowering *lowering, const Expr *construct, const Hop *hop, bool is_target)
{
    IrBuilder *builder = &lowering->builder;
    Network network = construct->remote.network;
    if (!builder->module->is_checked || lowering->view.network == IR_PROC)
        return;
    if (construct->remote.partial && !(network == NETWORK_XNET_COPY && is_target))
        warn_of_fetch(lowering, construct->remote.partial, hop->remote);
    if (network == NETWORK_ROUTER && is_target) {
        IrValue *plane = plane_of(lowering, hop->remote.pe);
        call_checker(lowering, "mpl_checker_router_store", &plane, 1);
    } else if (network == NETWORK_XNET_PIPELINED || (network == NETWORK_XNET_COPY && !is_target)) {
        IrValue *arguments[] = {ir_integer(builder, IR_I32, construct->remote.east),
                                ir_integer(builder, IR_I32, construct->remote.south),
                                hop->distance};
        call_checker(lowering, "mpl_checker_pipeline", arguments, 3);
    }
}

/* Whether the store ends an update that would have had another result if PEs took turns, even
   though they all store one value. `|=` and `&=` have not. */
static bool accumulates(const Update *update, Place place)
{
    if (!update || !update->old)
        return false;
    const Place *target = &update->place;
    while (target->hop)
        target = &target->hop->far;
    const Expr *operation = update->value;
    while (operation->kind == EXPR_CONVERT)
        operation = operation->operand;
    return target->address == place.address &&
           !(operation->kind == EXPR_BINARY &&
             (operation->binary.op == OP_OR || operation->binary.op == OP_AND));
}

enum { DEEPEST_MATCH = 10 };

/* Whether two values are computed in the same way. */
static bool is_alike(const IrValue *a, const IrValue *b, int depth)
{
    if (a == b || !a || !b || a->kind != b->kind || a->type != b->type || depth > DEEPEST_MATCH)
        return a == b;
    switch (a->kind) {
    case IR_CONSTANT: return ir_type_is_integer(a->type) && a->integer == b->integer;
    case IR_ADDRESS: return a->object == b->object;
    case IR_MACHINE: return a->machine == b->machine;
    case IR_TEMP:
        return a->def && b->def && a->def->op == b->def->op && a->def->op != IR_CALL &&
               a->def->remote.network == IR_OWN && b->def->remote.network == IR_OWN &&
               (a->def->op == IR_LOAD
                    ? is_alike(a->def->memory.address, b->def->memory.address, depth + 1)
                    : is_alike(a->def->a, b->def->a, depth + 1) &&
                          is_alike(a->def->b, b->def->b, depth + 1));
    default: return false;
    }
}

/* The same for an update that is spelt out, as counts[v] = counts[v] + 1. */
static bool adds_to(const IrValue *value, const IrValue *address, int depth)
{
    const IrInst *def = value && value->kind == IR_TEMP ? value->def : NULL;
    if (!def || def->op == IR_OR || def->op == IR_AND || def->op == IR_SELECT || depth > 4)
        return false;
    if (def->op == IR_LOAD)
        return !def->memory.on_pe && is_alike(def->memory.address, address, 0);
    return adds_to(def->a, address, depth + 1) || adds_to(def->b, address, depth + 1);
}

/* A value in a form whose bytes can be compared. */
static IrValue *comparable(IrBuilder *builder, IrValue *value)
{
    if (value->type == IR_LONG_DOUBLE)
        return ir_unary(builder, IR_FCAST, IR_F64, value);
    return value->type == IR_PTR ? ir_unary(builder, IR_PTOI, IR_I64, value) : value;
}

void check_shared_store(Lowering *lowering, Place place, IrValue *address, IrValue *value)
{
    IrBuilder *builder = &lowering->builder;
    bool adds = accumulates(lowering->update, place) || adds_to(value, address, 0);
    value = comparable(builder, value);
    IrValue *arguments[] = {
        plane_of(lowering, comparable(builder, address)), plane_of(lowering, value),
        ir_integer(builder, IR_I64, ir_type_size(value->type)), ir_integer(builder, IR_I32, adds)};
    call_checker(lowering, "mpl_checker_shared_store", arguments, 4);
}

/* proc, xnet and router. Where no view suffices, the operand runs inside an `all` that is narrowed
   to the addressed PEs, and its value crosses the network afterwards. */
#include "lower/lowering.h"

static IrValue *checked_index(Lowering *lowering, const Expr *expr, IrMachine bound, MplFault fault)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *index = lower_value(lowering, expr);
    /* A negative int is out of range as an unsigned one too, and takes half the lanes. */
    bool is_narrow = expr->kind == EXPR_CONVERT && type_size(expr->operand->type) <= 4 &&
                     type_is_integer(expr->operand->type);
    IrValue *tested = is_narrow ? ir_resize(builder, index, IR_I32, false) : index;
    IrValue *limit = ir_resize(builder, ir_machine(builder, bound), tested->type, false);
    IrValue *is_outside = ir_binary(builder, IR_ULE, limit, tested);
    IrValue *pe = ir_zero(builder, IR_I32);
    if (fault == MPL_FAULT_ROUTER)
        pe = lowering->view.network == IR_PROC ? lowering->view.pe : NULL;
    if (!ir_is_constant(is_outside, 0))
        lower_emit(lowering,
                   (IrInst){.op = IR_CHECK, .check = {is_outside, index, pe, fault, NULL}});
    return ir_resize(builder, tested, IR_I32, false);
}

static IrValue *proc_number(Lowering *lowering, const Expr *expr)
{
    IrBuilder *builder = &lowering->builder;
    if (!expr->remote.row)
        return checked_index(lowering, expr->remote.index, IR_NPROC, MPL_FAULT_PROC);
    IrValue *row = checked_index(lowering, expr->remote.row, IR_NYPROC, MPL_FAULT_PROC_ROW);
    IrValue *column = checked_index(lowering, expr->remote.index, IR_NXPROC, MPL_FAULT_PROC_COLUMN);
    return ir_binary(builder, IR_ADD,
                     ir_binary(builder, IR_MUL, row, ir_machine(builder, IR_NXPROC)), column);
}

/* `sign` times a distance, along an axis of `size` PEs. A long one is brought within the array
   first, so that distances can be negated and added up without overflow. */
static IrValue *along_axis(IrBuilder *builder, IrValue *distance, int sign, IrMachine size)
{
    const IrInst *def = distance->kind == IR_TEMP ? distance->def : NULL;
    bool is_short = distance->kind == IR_CONSTANT
                        ? distance->integer == (int32_t)distance->integer
                        : def && (def->op == IR_SEXT || def->op == IR_ZEXT);
    if (sign && !is_short)
        distance = ir_binary(builder, IR_WRAP, distance,
                             ir_resize(builder, ir_machine(builder, size), IR_I64, false));
    return ir_binary_constant(builder, IR_MUL, distance, sign);
}

/* Evaluates the construct's index. */
static Hop first_half(Lowering *lowering, const Expr *expr, bool is_target)
{
    IrBuilder *builder = &lowering->builder;
    Hop hop = {0};
    if (expr->remote.network == NETWORK_PROC) {
        hop.remote = (IrRemote){.network = IR_PROC, .pe = proc_number(lowering, expr)};
    } else if (expr->remote.network == NETWORK_ROUTER) {
        hop.remote = (IrRemote){
            .network = IR_ROUTER,
            .pe = checked_index(lowering, expr->remote.index, IR_NPROC, MPL_FAULT_ROUTER)};
    } else {
        hop.distance = lower_value(lowering, expr->remote.index);
        hop.remote = (IrRemote){.network = IR_XNET};
        hop.remote.east = along_axis(builder, hop.distance, expr->remote.east, IR_NXPROC);
        hop.remote.south = along_axis(builder, hop.distance, expr->remote.south, IR_NYPROC);
    }
    lower_profile_hop(lowering, expr, &hop);
    check_network(lowering, expr, &hop, is_target);
    return hop;
}

/* Starts code that runs on the PEs which `remote` names, or else on `set`. */
static IrList *enter_far_side(Lowering *lowering, IrRemote remote, IrValue *set)
{
    IrInst model = {.op = IR_ALL, .a = set, .remote = set ? (IrRemote){0} : remote};
    return lower_into(lowering, &lower_emit(lowering, model)->body);
}

/* Makes a value outlast the code of the far side. */
static IrValue *keep(Lowering *lowering, IrValue *value)
{
    if (!value || (value->kind != IR_TEMP && !(value->kind == IR_MACHINE && value->is_plural)))
        return value;
    IrValue *variable = ir_variable(&lowering->builder, value->type, value->is_plural, NULL);
    ir_write(&lowering->builder, variable, value)->ignores_mask = value->is_plural;
    return variable;
}

static void keep_remote(Lowering *lowering, IrRemote *remote)
{
    remote->east = keep(lowering, remote->east);
    remote->south = keep(lowering, remote->south);
    remote->pe = keep(lowering, remote->pe);
}

static Place keep_place(Lowering *lowering, Place place)
{
    if (place.hop) {
        Hop *hop = ARENA_NEW(lowering->arena, Hop);
        *hop = *place.hop;
        keep_remote(lowering, &hop->remote);
        hop->distance = keep(lowering, hop->distance);
        hop->receivers = keep(lowering, hop->receivers);
        hop->far = keep_place(lowering, hop->far);
        place.hop = hop;
    } else {
        place.address = keep(lowering, place.address);
        keep_remote(lowering, &place.remote);
    }
    return place;
}

/* What each PE gets when the active ones send `value` by xnetc. The runtime does the work. */
static IrValue *copy_along(Lowering *lowering, const Hop *hop, IrValue *value)
{
    IrBuilder *builder = &lowering->builder;
    Place to = place_typed_plane(lowering, value->type),
          from = place_typed_plane(lowering, value->type);
    from.is_new = true;
    place_store(lowering, from, value);
    IrValue *arguments[] = {to.address,
                            from.address,
                            ir_integer(builder, IR_I64, ir_type_size(value->type)),
                            ir_integer(builder, IR_I32, hop->copy->remote.east),
                            ir_integer(builder, IR_I32, hop->copy->remote.south),
                            ir_read(builder, hop->distance)};
    ir_runtime_call(builder, "mpl_xnet_copy", arguments, sizeof arguments / sizeof *arguments);
    Leaf leaf = {ir_zero(builder, IR_I64), value->type, NULL};
    place_read(lowering, to, &leaf, 1);
    return leaf.value;
}

/* The value, as the PEs at the far end of the hop receive it. */
static IrValue *deliver(Lowering *lowering, const Hop *hop, IrValue *value)
{
    IrBuilder *builder = &lowering->builder;
    if (!value->is_plural)
        return value;
    if (hop->copy)
        return copy_along(lowering, hop, value);
    if (hop->remote.network == IR_XNET) {
        IrRemote back = {.network = IR_XNET,
                         .east = ir_binary_constant(builder, IR_MUL, hop->remote.east, -1),
                         .south = ir_binary_constant(builder, IR_MUL, hop->remote.south, -1)};
        return ir_fetch(builder, value, back);
    }
    IrValue *inbox = ir_variable(builder, value->type, true, "inbox");
    ir_write(builder, inbox, ir_zero(builder, value->type))->ignores_mask = true;
    lower_emit(lowering, (IrInst){.op = IR_SEND, .dst = inbox, .a = value, .remote = hop->remote});
    return ir_read(builder, inbox);
}

void hop_read(Lowering *lowering, const Hop *hop, Leaf *leaves, size_t count)
{
    IrList *outer = enter_far_side(lowering, hop->remote, NULL);
    place_read(lowering, hop->far, leaves, count);
    for (size_t i = 0; i < count; i++)
        leaves[i].value = keep(lowering, leaves[i].value);
    lower_into(lowering, outer);
    for (size_t i = 0; i < count; i++)
        leaves[i].value = ir_fetch(&lowering->builder, leaves[i].value, hop->remote);
}

void hop_write(Lowering *lowering, const Hop *hop, const Leaf *leaves, size_t count)
{
    Leaf *delivered = ARENA_ARRAY(lowering->arena, Leaf, count);
    for (size_t i = 0; i < count; i++)
        delivered[i] =
            (Leaf){leaves[i].offset, leaves[i].type, deliver(lowering, hop, leaves[i].value)};
    IrList *outer = enter_far_side(lowering, hop->remote, hop->receivers);
    place_write(lowering, hop->far, delivered, count);
    lower_into(lowering, outer);
}

IrValue *lower_remote_value(Lowering *lowering, const Expr *expr)
{
    Hop hop = first_half(lowering, expr, false);
    if (view_suffices(lowering, expr)) {
        IrRemote outer = lowering->view;
        lowering->view = view_compose(lowering, hop.remote);
        IrValue *value = lower_value(lowering, expr->remote.operand);
        lowering->view = outer;
        return value;
    }
    IrList *outer = enter_far_side(lowering, hop.remote, NULL);
    IrValue *value = keep(lowering, lower_value(lowering, expr->remote.operand));
    lower_into(lowering, outer);
    return value ? ir_fetch(&lowering->builder, value, hop.remote) : NULL;
}

/* Of several stores to ACU memory the highest addressed PE's wins, not the highest sender's. */
static bool is_in_pe_memory(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_MEMBER: return is_in_pe_memory(expr->member.record);
    case EXPR_REMOTE: return is_in_pe_memory(expr->remote.operand);
    case EXPR_DEREF: return type_is_plural(expr->operand->type->base);
    default: return type_is_plural(expr->type);
    }
}

static Place lower_far_place(Lowering *lowering, const Expr *operand, bool is_target)
{
    return operand->kind == EXPR_REMOTE ? lower_remote_place(lowering, operand, is_target)
                                        : lower_place(lowering, operand);
}

Place lower_remote_place(Lowering *lowering, const Expr *expr, bool is_target)
{
    const Expr *operand = expr->remote.operand;
    Hop *hop = ARENA_NEW(lowering->arena, Hop);
    *hop = first_half(lowering, expr, is_target);
    bool is_lone = hop->remote.network == IR_PROC || lowering->view.network == IR_PROC;
    if (is_target && expr->remote.network == NETWORK_XNET_COPY) {
        hop->copy = expr;
        hop->receivers = lower_nonzero(
            lowering, copy_along(lowering, hop, ir_integer(&lowering->builder, IR_I8, 1)));
    } else if (view_suffices(lowering, expr) &&
               (!is_target || is_lone ||
                (is_in_pe_memory(operand) && operand->kind != EXPR_REMOTE))) {
        IrRemote outer = lowering->view;
        lowering->view = view_compose(lowering, hop->remote);
        Place place = lower_far_place(lowering, operand, is_target);
        lowering->view = outer;
        return place;
    }
    IrList *outer = enter_far_side(lowering, hop->remote, hop->receivers);
    hop->far = keep_place(lowering, lower_far_place(lowering, operand, is_target));
    lower_into(lowering, outer);
    return (Place){.hop = hop, .bit_field = hop->far.bit_field};
}

/* Views. The operand of xnet, router or proc is evaluated by the addressed PEs; but if it only
   reads, the asking PE gets the same value by reading their data itself. That needs no change of
   active set, and under `proc` it makes the whole operand one PE's scalar work. */
#include "lower/lowering.h"

#include "ir/neighbours.h"

static bool fits_view(const Lowering *lowering, const Expr *expr, IrNetwork view);

static IrNetwork network_of(const Expr *construct)
{
    switch (construct->remote.network) {
    case NETWORK_PROC: return IR_PROC;
    case NETWORK_ROUTER: return IR_ROUTER;
    default: return IR_XNET;
    }
}

/* The view inside a construct that is itself inside `outer`. */
static IrNetwork inner_view(IrNetwork outer, IrNetwork step)
{
    return outer > step ? outer : step;
}

static bool all_fit_view(const Lowering *lowering, const ExprList *list, IrNetwork view)
{
    VEC_EACH (expr, *list)
        if (!fits_view(lowering, *expr, view))
            return false;
    return true;
}

/* A fault must name the PE that evaluates E, which only `proc` knows. */
static bool may_fault(const Expr *expr)
{
    const Expr *divisor = expr->binary.right;
    while (divisor->kind == EXPR_CONVERT &&
           type_size(divisor->operand->type) <= type_size(divisor->type))
        divisor = divisor->operand;
    return (expr->binary.op == OP_DIV || expr->binary.op == OP_REM) &&
           type_is_integer(expr->type) && type_is_plural(expr->type) &&
           !(divisor->kind == EXPR_INTEGER && divisor->integer);
}

static bool remote_fits_view(const Lowering *lowering, const Expr *expr, IrNetwork view)
{
    if (expr->remote.network == NETWORK_XNET_COPY ||
        (view != IR_PROC &&
         (network_of(expr) == IR_ROUTER || check_needs_addressed_pes(lowering, expr))))
        return false;
    return fits_view(lowering, expr->remote.index, view) &&
           (!expr->remote.row || fits_view(lowering, expr->remote.row, view)) &&
           fits_view(lowering, expr->remote.operand, inner_view(view, network_of(expr)));
}

static bool fits_view(const Lowering *lowering, const Expr *expr, IrNetwork view)
{
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_SYMBOL:
    case EXPR_MACHINE:
    case EXPR_CURRENT: return true;
    case EXPR_DEREF:
        return (view == IR_PROC || !check_needs_addressed_pes(lowering, expr)) &&
               fits_view(lowering, expr->operand, view);
    case EXPR_ADDRESS:
        return lower_is_object(expr->operand) && fits_view(lowering, expr->operand, view);
    case EXPR_CONVERT: return fits_view(lowering, expr->operand, view);
    case EXPR_MEMBER: return fits_view(lowering, expr->member.record, view);
    case EXPR_UNARY: return fits_view(lowering, expr->unary.operand, view);
    case EXPR_BINARY:
    case EXPR_LOGICAL:
    case EXPR_COMMA:
        return (expr->kind != EXPR_BINARY || view == IR_PROC || !may_fault(expr)) &&
               fits_view(lowering, expr->binary.left, view) &&
               fits_view(lowering, expr->binary.right, view);
    case EXPR_POINTER_ADD:
    case EXPR_POINTER_DIFF:
        return fits_view(lowering, expr->pointer.left, view) &&
               fits_view(lowering, expr->pointer.right, view);
    case EXPR_CONDITIONAL:
        return !type_is_record(expr->type) && fits_view(lowering, expr->conditional.test, view) &&
               fits_view(lowering, expr->conditional.then, view) &&
               fits_view(lowering, expr->conditional.otherwise, view);
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
        return view == IR_PROC && !type_is_record(expr->type) &&
               fits_view(lowering, expr->assign.target, view) &&
               fits_view(lowering, expr->assign.value, view);
    case EXPR_CALL:
        return (lower_is_pure_intrinsic(expr) || (view == IR_PROC && lower_ignores_pes(expr))) &&
               all_fit_view(lowering, &expr->call.arguments, view);
    case EXPR_REMOTE: return remote_fits_view(lowering, expr, view);
    default: return false;
    }
}

bool view_suffices(const Lowering *lowering, const Expr *construct)
{
    return fits_view(lowering, construct->remote.operand,
                     inner_view(lowering->view.network, network_of(construct)));
}

IrRemote view_by_number(Lowering *lowering, IrRemote view)
{
    if (view.network != IR_XNET)
        return view;
    return (IrRemote){.network = IR_ROUTER,
                      .pe = ir_neighbour(&lowering->builder, (IrRemote){0}, view)};
}

IrRemote view_compose(Lowering *lowering, IrRemote step)
{
    IrBuilder *builder = &lowering->builder;
    IrRemote view = lowering->view;
    if (view.network == IR_OWN)
        return step;
    if (step.network != IR_XNET)
        return (IrRemote){.network = inner_view(view.network, step.network), .pe = step.pe};
    if (view.network != IR_XNET)
        return (IrRemote){.network = view.network, .pe = ir_neighbour(builder, view, step)};
    return (IrRemote){.network = IR_XNET,
                      .east = ir_binary(builder, IR_ADD, view.east, step.east),
                      .south = ir_binary(builder, IR_ADD, view.south, step.south)};
}

IrValue *view_machine_value(Lowering *lowering, MachineValue which)
{
    IrBuilder *builder = &lowering->builder;
    if (which == MACHINE_IXPROC)
        return ir_column_of(builder, lowering->view);
    if (which == MACHINE_IYPROC)
        return ir_row_of(builder, lowering->view);
    if (which == MACHINE_IPROC && lowering->view.network != IR_OWN)
        return view_by_number(lowering, lowering->view).pe;
    return ir_machine(builder, (IrMachine)(IR_NPROC + (which - MACHINE_NPROC)));
}

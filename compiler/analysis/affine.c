#include "analysis/affine.h"

enum { MOST_STEPS = 64 };

typedef struct Search {
    IrBuilder *builder;
    const Reaching *reaching;
    int steps;
} Search;

Affine affine_add(IrBuilder *builder, Affine a, Affine b, int sign)
{
    IrOp op = sign < 0 ? IR_SUB : IR_ADD;
    Affine sum;
    sum.x = ir_binary(builder, op, a.x, b.x);
    sum.y = ir_binary(builder, op, a.y, b.y);
    sum.constant = ir_binary(builder, op, a.constant, b.constant);
    return sum;
}

static Affine scaled(IrBuilder *builder, Affine a, IrValue *factor)
{
    a.x = ir_binary(builder, IR_MUL, factor, a.x);
    a.y = ir_binary(builder, IR_MUL, factor, a.y);
    a.constant = ir_binary(builder, IR_MUL, factor, a.constant);
    return a;
}

static bool is_uniform(const Affine *form)
{
    return ir_is_constant(form->x, 0) && ir_is_constant(form->y, 0);
}

static bool combine(IrBuilder *builder, IrOp op, Affine a, Affine b, Affine *form)
{
    if (op == IR_ADD || op == IR_SUB)
        *form = affine_add(builder, a, b, op == IR_ADD ? 1 : -1);
    else if (op == IR_MUL && is_uniform(&a))
        *form = scaled(builder, b, a.constant);
    else if (!is_uniform(&b))
        return false;
    else if (op == IR_MUL)
        *form = scaled(builder, a, b.constant);
    else
        *form = scaled(builder, a,
                       ir_binary(builder, IR_SHL, ir_integer(builder, IR_I32, 1), b.constant));
    return true;
}

static bool find(Search *search, const IrInst *user, IrValue *value, Affine *form)
{
    IrBuilder *builder = search->builder;
    IrValue *zero = ir_zero(builder, IR_I32), *one = ir_integer(builder, IR_I32, 1);
    if (value->is_plural)
        value = reaching_origin(search->reaching, user, value);
    if (value->type != IR_I32 || ++search->steps > MOST_STEPS)
        return false;
    if (ir_is_steady(value)) {
        *form = (Affine){zero, zero, value};
        return true;
    }
    if (value->kind == IR_MACHINE) {
        IrMachine which = value->machine;
        IrValue *row = which == IR_IPROC ? ir_machine(builder, IR_NXPROC) : one;
        *form = (Affine){which == IR_IYPROC ? zero : one, which == IR_IXPROC ? zero : row, zero};
        return true;
    }
    const IrInst *def = value->kind == IR_TEMP ? value->def : NULL;
    Affine a, b;
    return def &&
           (def->op == IR_ADD || def->op == IR_SUB || def->op == IR_MUL || def->op == IR_SHL) &&
           find(search, def, def->a, &a) && find(search, def, def->b, &b) &&
           combine(builder, def->op, a, b, form);
}

bool affine_of(IrBuilder *builder, const Reaching *reaching, const IrInst *user, IrValue *value,
               Affine *form)
{
    return find(&(Search){builder, reaching, 0}, user, value, form);
}

#include "ir/ops.h"

#include <string.h>

static const struct {
    const char *name;
    IrForm form;
    unsigned flags;
} ops[] = {
#define X(name, text, form, flags) {text, IR_FORM_##form, flags},
    IR_OPS(X)
#undef X
};

static const IrMath maths[] = {
#define X(name, operand_count, kind, accuracy) {#name, operand_count, IR_MATH_##kind, accuracy},
    IR_MATHS(X)
#undef X
};

const char *ir_op_name(IrOp op)
{
    return ops[op].name;
}

unsigned ir_op_flags(IrOp op)
{
    return ops[op].flags;
}

IrForm ir_op_form(IrOp op)
{
    return ops[op].form;
}

const IrMath *ir_math_find(const char *name)
{
    for (size_t i = 0; i < sizeof maths / sizeof *maths; i++)
        if (strcmp(maths[i].name, name) == 0)
            return &maths[i];
    return NULL;
}

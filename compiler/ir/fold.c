#include "ir/fold.h"

#include <math.h>
#include <string.h>

static bool is_integer_constant(const IrValue *value)
{
    return value && value->kind == IR_CONSTANT && ir_type_is_integer(value->type);
}

/* False where the operation is undefined or is not one on integers. */
static bool evaluate(IrOp op, const IrValue *left, const IrValue *right, uint64_t *result)
{
    int64_t a = left->integer, b = right->integer;
    uint64_t x = ir_unsigned(left), y = ir_unsigned(right);
    if (((op >= IR_SDIV && op <= IR_UREM) || op == IR_WRAP) && (b == 0 || b == -1))
        return false;
    if (op >= IR_SHL && op <= IR_ASHR && y >= (uint64_t)ir_type_bits(left->type))
        return false;
    switch (op) {
    case IR_OFFSET:
    case IR_ADD: *result = x + y; break;
    case IR_SUB: *result = x - y; break;
    case IR_MUL: *result = x * y; break;
    case IR_SDIV: *result = (uint64_t)(a / b); break;
    case IR_UDIV: *result = x / y; break;
    case IR_SREM: *result = (uint64_t)(a % b); break;
    case IR_UREM: *result = x % y; break;
    case IR_WRAP: *result = (uint64_t)((a % b + b) % b); break;
    case IR_AND: *result = x & y; break;
    case IR_OR: *result = x | y; break;
    case IR_XOR: *result = x ^ y; break;
    case IR_SHL: *result = x << y; break;
    case IR_LSHR: *result = x >> y; break;
    case IR_ASHR: *result = (uint64_t)(a >> y); break;
    case IR_EQ: *result = a == b; break;
    case IR_NE: *result = a != b; break;
    case IR_SLT: *result = a < b; break;
    case IR_SLE: *result = a <= b; break;
    case IR_ULT: *result = x < y; break;
    case IR_ULE: *result = x <= y; break;
    default: return false;
    }
    return true;
}

static bool is_identity(IrOp op, const IrValue *operand)
{
    switch (op) {
    case IR_ADD:
    case IR_SUB:
    case IR_OFFSET:
    case IR_OR:
    case IR_XOR:
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR: return ir_is_constant(operand, 0);
    case IR_MUL:
    case IR_SDIV:
    case IR_UDIV: return ir_is_constant(operand, 1);
    case IR_AND: return ir_is_constant(operand, operand->type == IR_I1 ? 1 : -1);
    default: return false;
    }
}

/* What `value` was extended from, if that has the given type. */
static IrValue *before_extension(const IrValue *value, IrType type)
{
    const IrInst *def = ir_defined_by(value, IR_ZEXT);
    def = def ? def : ir_defined_by(value, IR_SEXT);
    return def && def->a->type == type ? def->a : NULL;
}

static bool is_array_size(const IrValue *value)
{
    return value->kind == IR_MACHINE && value->machine <= IR_NYPROC;
}

static bool is_float_or_double(IrType type)
{
    return type == IR_F32 || type == IR_F64;
}

/* A NaN's sign and payload are the processor's business, so none is folded or made. */
static bool is_number(const IrValue *value)
{
    return value->kind == IR_CONSTANT && is_float_or_double(value->type) &&
           !isnan((double)value->floating);
}

static double number_of(const IrValue *value)
{
    return value->type == IR_F32 ? (float)value->floating : (double)value->floating;
}

/* A double is wide enough that rounding twice gives the right float for + - * and /. */
static IrValue *rounded(IrBuilder *builder, IrType type, double number)
{
    if (!is_float_or_double(type) || !isfinite(number) ||
        (type == IR_F32 && !isfinite((float)number)))
        return NULL;
    return ir_floating(builder, type, type == IR_F32 ? (float)number : number);
}

static IrValue *fold_floating(IrBuilder *builder, const IrInst *inst, IrType type)
{
    double a = number_of(inst->a), b = inst->b ? number_of(inst->b) : 0;
    switch (inst->op) {
    case IR_FADD: return rounded(builder, type, a + b);
    case IR_FSUB: return rounded(builder, type, a - b);
    case IR_FMUL: return rounded(builder, type, a * b);
    case IR_FDIV: return b != 0 ? rounded(builder, type, a / b) : NULL;
    case IR_FNEG: return rounded(builder, type, -a);
    case IR_FCAST: return rounded(builder, type, a);
    case IR_FEQ: return ir_integer(builder, type, a == b);
    case IR_FNE: return ir_integer(builder, type, a != b);
    case IR_FLT: return ir_integer(builder, type, a < b);
    case IR_FLE: return ir_integer(builder, type, a <= b);
    default: return NULL;
    }
}

static IrValue *fold_binary(IrBuilder *builder, const IrInst *inst, IrType type)
{
    IrValue *a = inst->a, *b = inst->b;
    uint64_t result;
    if (is_integer_constant(a) && is_integer_constant(b) && evaluate(inst->op, a, b, &result))
        return ir_integer(builder, type, (int64_t)result);
    if (is_identity(inst->op, b))
        return a;
    bool commutes = inst->op == IR_ADD || inst->op == IR_MUL || inst->op == IR_AND ||
                    inst->op == IR_OR || inst->op == IR_XOR;
    if (commutes && is_identity(inst->op, a))
        return b;
    if ((inst->op == IR_MUL || inst->op == IR_AND) && ir_is_constant(b, 0))
        return b;
    if (inst->op == IR_EQ && is_array_size(a) && is_integer_constant(b) && b->integer <= 0)
        return ir_zero(builder, IR_I1);
    if (inst->op == IR_NE && ir_is_constant(b, 0))
        return before_extension(a, IR_I1);
    return NULL;
}

static IrValue *fold(IrBuilder *builder, const IrInst *inst, IrType type)
{
    IrValue *a = inst->a;
    switch (inst->op) {
    case IR_MOVE: return a->kind == IR_MACHINE && a->is_plural ? NULL : a;
    case IR_TRUNC:
        return is_integer_constant(a) ? ir_integer(builder, type, a->integer)
                                      : before_extension(a, type);
    case IR_SEXT:
        if (!is_integer_constant(a))
            return NULL;
        return ir_integer(builder, type, a->type == IR_I1 ? -a->integer : a->integer);
    case IR_ZEXT:
    case IR_ITOP:
        return is_integer_constant(a) ? ir_integer(builder, type, (int64_t)ir_unsigned(a)) : NULL;
    case IR_SELECT:
        if (!is_integer_constant(a))
            return NULL;
        return a->integer ? inst->b : inst->c;
    case IR_STOF:
    case IR_UTOF:
        if (!is_integer_constant(a) || a->type == IR_I1 || a->integer != (int32_t)a->integer ||
            (inst->op == IR_UTOF && a->integer < 0))
            return NULL;
        return rounded(builder, type, (double)a->integer);
    default:
        if (is_number(a) && (!inst->b || is_number(inst->b)))
            return fold_floating(builder, inst, type);
        return inst->b ? fold_binary(builder, inst, type) : NULL;
    }
}

IrValue *ir_fold(IrBuilder *builder, const IrInst *inst, IrType type)
{
    IrValue *value = fold(builder, inst, type);
    if (!value || value->kind == IR_VARIABLE || (value->kind == IR_MACHINE && value->is_plural))
        return NULL;
    bool is_plural = inst->a->is_plural || (inst->b && inst->b->is_plural) ||
                     (inst->c && inst->c->is_plural) || (inst->dst && inst->dst->is_plural);
    return value->is_plural == is_plural ? value : NULL;
}

bool ir_has_fixed_bytes(const IrObject *object)
{
    return object && object->storage == IR_STATIC && object->is_constant && object->is_defined &&
           !object->is_plural && !object->relocations.count &&
           (object->linkage == IR_INTERNAL || object->linkage == IR_EXTERNAL);
}

unsigned char ir_image_byte(const IrObject *object, int64_t offset)
{
    return offset < object->image_size ? object->image[offset] : 0;
}

IrValue *ir_fold_load(IrBuilder *builder, const IrObject *object, int64_t offset, IrType type)
{
    int64_t size = ir_type_size(type);
    if (type < IR_I8 || type > IR_F64 || offset < 0 || offset > object->size - size)
        return NULL;
    uint64_t bits = 0;
    for (int64_t i = 0; i < size; i++)
        bits |= (uint64_t)ir_image_byte(object, offset + i) << 8 * i;
    if (ir_type_is_integer(type))
        return ir_integer(builder, type, (int64_t)bits);
    float narrow;
    double wide;
    memcpy(&narrow, &bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return rounded(builder, type, type == IR_F32 ? narrow : wide);
}

uint64_t ir_constant_bits(const IrValue *constant)
{
    if (!ir_type_is_floating(constant->type))
        return ir_unsigned(constant);
    uint64_t bits = 0;
    if (constant->type == IR_F32)
        memcpy(&bits, &(float){(float)constant->floating}, sizeof(float));
    else
        memcpy(&bits, &(double){(double)constant->floating}, sizeof(double));
    return bits;
}

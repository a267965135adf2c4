/* The PEs' own numbers and coordinates, and the sets that a kernel starts with. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/loops.h"
#include "llvm/operations.h"
#include "llvm/ranks.h"

#include <stddef.h>

enum { FEWEST_NARROW_LANES = 16 };

static LLVMValueRef narrow_splat(Code *code, LLVMValueRef value)
{
    return emit_splat(code, LLVMBuildTrunc(code->builder, value, code->emitter->i32, ""));
}

LLVMValueRef emit_counting_from(Code *code, LLVMValueRef first)
{
    return LLVMBuildAdd(code->builder, narrow_splat(code, first),
                        emit_iota(code->emitter->i32, code->kernel->lanes, 0), "");
}

LLVMValueRef emit_rows_down(Code *code, LLVMValueRef x)
{
    /* A lane is less than 64 past the first row's end, so a 16-bit reciprocal divides exactly. */
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef width = emit_machine(code, IR_NXPROC);
    LLVMValueRef reciprocal =
        LLVMBuildUDiv(code->prologue, emit_i32(code->emitter, 1 << 16), width, "");
    LLVMValueRef past =
        LLVMBuildSub(builder, emit_counting_from(code, x), emit_splat(code, width), "");
    LLVMValueRef scaled = LLVMBuildMul(
        builder, past, emit_splat(code, emit_binary_constant(code, LLVMAdd, reciprocal, 1)), "");
    LLVMValueRef rows =
        emit_binary_constant(code, LLVMAdd, emit_binary_constant(code, LLVMLShr, scaled, 16), 1);
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(rows));
    return LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntSLT, past, zero, ""), zero, rows,
                           "");
}

LLVMValueRef emit_columns(Code *code, LLVMValueRef x)
{
    if (code->kernel->is_in_row)
        return emit_counting_from(code, x);
    LLVMValueRef passed = LLVMBuildMul(code->builder, emit_rows_down(code, x),
                                       emit_splat(code, emit_machine(code, IR_NXPROC)), "");
    return LLVMBuildSub(code->builder, emit_counting_from(code, x), passed, "");
}

LLVMValueRef emit_plural_machine(Code *code, IrMachine which)
{
    const Kernel *kernel = code->kernel;
    const Position *position = &kernel->positions[kernel->part];
    const IrModule *ir = code->emitter->ir;
    switch (which) {
    case IR_IPROC:
        return position->numbers ? position->numbers : emit_counting_from(code, position->pe);
    case IR_IXPROC: return emit_columns(code, position->x);
    case IR_IYPROC:
        if (kernel->is_in_row)
            return narrow_splat(code, position->y);
        return LLVMBuildAdd(code->builder, narrow_splat(code, position->y),
                            emit_rows_down(code, position->x), "");
    default:
        if (which == IR_EVERYONE &&
            (kernel->is_in_row || (ir->width && ir->width * ir->height % MPL_GRAIN == 0)))
            return LLVMConstAllOnes(emit_type(code, IR_I1, true));
        Code prologue = emit_in_prologue(code);
        LLVMValueRef set =
            which == IR_EVERYONE
                ? emit_i64(code->emitter, MPL_EVERYONE)
                : emit_machine_load(code, offsetof(MplMachine, active), code->emitter->i64);
        return emit_bits_load(code, emit_in_region(code, emit_plane_start(&prologue, set), IR_I1),
                              emit_tag(code, "unchanging"));
    }
}

static bool is_column(const IrValue *value)
{
    return value->kind == IR_MACHINE && value->machine == IR_IXPROC;
}

LLVMValueRef emit_column_test(Code *code, const IrInst *test)
{
    static const LLVMIntPredicate predicates[] = {
        [IR_EQ] = LLVMIntEQ, [IR_NE] = LLVMIntNE, [IR_SLT] = LLVMIntSLT, [IR_SLE] = LLVMIntSLE};
    const Kernel *kernel = code->kernel;
    if (!kernel || !kernel->is_in_row || kernel->lanes < FEWEST_NARROW_LANES ||
        test->op >= COUNT_OF(predicates) || !predicates[test->op])
        return NULL;
    bool is_first = is_column(test->a);
    const IrValue *bound = is_first ? test->b : test->a;
    if (bound->is_plural || !(is_first || is_column(test->b)))
        return NULL;

    const Emitter *emitter = code->emitter;
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef type = emit_type(code, kernel->lanes > FEWEST_NARROW_LANES ? IR_I8 : IR_I16, false);
    LLVMValueRef lane =
        LLVMBuildSub(builder, LLVMBuildSExt(builder, emit_value(code, bound), emitter->i64, ""),
                     kernel->positions[kernel->part].x, "");
    lane = emit_lesser(code, emit_greater(code, lane, emit_i64(emitter, -1)),
                       emit_i64(emitter, kernel->lanes));
    LLVMValueRef sides[] = {emit_splat(code, LLVMBuildTrunc(builder, lane, type, "")),
                            emit_iota(type, kernel->lanes, 0)};
    return LLVMBuildICmp(builder, predicates[test->op], sides[is_first], sides[!is_first], "");
}

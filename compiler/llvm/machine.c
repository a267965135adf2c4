/* The runtime's state, the PEs' own coordinates, and faults. */
#include "llvm/emitter.h"

#include "ir/build.h"

#include <stddef.h>
#include <string.h>

LLVMValueRef emit_machine_field(const Code *code, size_t offset)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef machine = LLVMGetNamedGlobal(emitter->module, "mpl_machine");
    if (!machine) {
        machine = LLVMAddGlobal(emitter->module, LLVMArrayType2(emitter->i8, sizeof(MplMachine)),
                                "mpl_machine");
        LLVMSetAlignment(machine, _Alignof(MplMachine));
    }
    return emit_byte_offset(code, machine, emit_i64(emitter, (int64_t)offset));
}

/* Nothing there changes while a kernel runs. */
LLVMValueRef emit_machine_load(const Code *code, size_t offset, LLVMTypeRef type)
{
    return LLVMBuildLoad2(code->kernel ? code->prologue : code->builder, type,
                          emit_machine_field(code, offset), "");
}

static LLVMValueRef singular_value(const Code *code, IrMachine which)
{
    const Emitter *emitter = code->emitter;
    IrValue *fixed = ir_machine(&(IrBuilder){.module = emitter->ir}, which);
    LLVMTypeRef type = emit_scalar_type(emitter, fixed->type);
    if (fixed->kind == IR_CONSTANT)
        return emit_integer(type, fixed->integer);
    if (which == IR_STRIDE || which == IR_MEMORY)
        return emit_machine_load(
            code, which == IR_STRIDE ? offsetof(MplMachine, stride) : offsetof(MplMachine, memory),
            type);
    return emit_machine_load(
        code, offsetof(MplMachine, nproc) + sizeof(int32_t) * (which - IR_NPROC), type);
}

LLVMValueRef emit_machine_wide(Code *code, IrMachine which)
{
    return LLVMBuildZExt(code->builder, emit_machine(code, which), code->emitter->i64, "");
}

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

static LLVMValueRef plural_value(Code *code, IrMachine which)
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
        size_t field =
            which == IR_EVERYONE ? offsetof(MplMachine, everyone) : offsetof(MplMachine, active);
        return emit_bits_load(code, emit_machine_load(code, field, code->emitter->ptr),
                              emit_tag(code, "unchanging"));
    }
}

LLVMValueRef emit_machine(Code *code, IrMachine which)
{
    bool is_plural = (which >= IR_IPROC && which <= IR_IYPROC) || which >= IR_EVERYONE;
    return is_plural ? plural_value(code, which) : singular_value(code, which);
}

LLVMValueRef emit_site(const Code *code)
{
    Emitter *emitter = code->emitter;
    const char *path = code->location.file ? code->location.file->path : emitter->ir->name;
    const char *key = arena_printf(emitter->arena, "%d:%s", code->location.line, path);
    LLVMValueRef site = map_get(&emitter->sites, key);
    if (!site) {
        LLVMValueRef fields[] = {
            emit_private_constant(
                emitter, LLVMConstStringInContext2(emitter->context, path, strlen(path), false)),
            emit_i64(emitter, code->location.line)};
        site = emit_private_constant(
            emitter, LLVMConstStructInContext(emitter->context, fields, COUNT_OF(fields), false));
        map_put(emitter->arena, &emitter->sites, key, site);
    }
    return site;
}

static void emit_last_call(const Code *code, const char *name, LLVMValueRef *arguments,
                           size_t count)
{
    LLVMValueRef call = emit_external_call(code, name, code->emitter->void_type, arguments, count);
    LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                             emit_attribute(code->emitter, "noreturn", 0));
}

void emit_fault(const Code *code, MplFault fault, LLVMValueRef pe, LLVMValueRef value)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef zero = emit_i64(emitter, 0);
    LLVMValueRef arguments[] = {emit_site(code), emit_i32(emitter, fault), pe ? pe : zero,
                                value ? value : zero};
    emit_last_call(code, "mpl_fault", arguments, COUNT_OF(arguments));
}

void emit_check(Code *code, const IrInst *inst)
{
    const Emitter *emitter = code->emitter;
    const IrCheck *check = &inst->check;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef fails = check->pe ? emit_value(code, check->fails)
                                   : LLVMBuildAnd(builder, emit_vector(code, check->fails),
                                                  emit_active(code, inst), "");
    Detour detour = emit_detour(code, emit_any(code, fails));
    LLVMValueRef value = check->value ? emit_value(code, check->value) : NULL;
    LLVMValueRef pe;
    if (check->pe) {
        pe = LLVMBuildZExt(builder, emit_value(code, check->pe), emitter->i64, "");
    } else {
        LLVMTypeRef bits = LLVMIntTypeInContext(emitter->context, code->kernel->lanes);
        LLVMValueRef arguments[] = {LLVMBuildBitCast(builder, fails, bits, ""),
                                    LLVMConstNull(emitter->i1)};
        LLVMValueRef lane = LLVMBuildZExt(
            builder, emit_intrinsic(code, "llvm.cttz", &bits, 1, arguments, 2), emitter->i64, "");
        pe = LLVMBuildAdd(builder, code->kernel->positions[code->kernel->part].pe, lane, "");
        if (value && emit_is_vector(value))
            value = LLVMBuildExtractElement(builder, value, lane, "");
    }
    value = value ? LLVMBuildSExt(builder, value, emitter->i64, "") : emit_i64(emitter, 0);
    if (check->subject)
        emit_last_call(code, "mpl_checker_fail",
                       (LLVMValueRef[]){emit_global(code->emitter, check->subject), pe, value}, 3);
    else
        emit_fault(code, check->fault, pe, value);
    emit_detour_end(code, &detour);
}

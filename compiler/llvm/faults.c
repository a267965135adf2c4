/* Run-time errors: where they are, and the tests for them. */
#include "runtime/abi/ranks.h"
#include "llvm/acu/acu.h"
#include "llvm/operations.h"
#include "llvm/ranks.h"

#include <string.h>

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
    emit_last_call(code, emit_is_on_ranks(code) ? "mpl_kernel_fault" : "mpl_fault", arguments,
                   COUNT_OF(arguments));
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
    if (check->subject && emit_is_on_ranks(code))
        emit_last_call(code, "mpl_kernel_fault",
                       (LLVMValueRef[]){emit_global(code->emitter, check->subject),
                                        emit_i32(emitter, MPL_FAULT_OF_CHECKER), pe, value},
                       4);
    else if (check->subject)
        emit_last_call(code, "mpl_checker_fail",
                       (LLVMValueRef[]){emit_global(code->emitter, check->subject), pe, value}, 3);
    else
        emit_fault(code, check->fault, pe, value);
    emit_detour_end(code, &detour);
}

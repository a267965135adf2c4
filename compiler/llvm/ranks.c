#include "llvm/ranks.h"

#include "runtime/abi/ranks.h"
#include "llvm/acu/acu.h"
#include "llvm/kernel/sparse.h"
#include "llvm/operations.h"

#include <stddef.h>

bool emit_is_on_ranks(const Code *code)
{
    return code->kernel && code->emitter->ir->backend == MPL_ON_MPI;
}

LLVMValueRef emit_in_region(Code *code, LLVMValueRef start, IrType type)
{
    int64_t region = mpl_region_of(type == IR_I1 ? 0 : ir_type_size(type));
    if (!region || !emit_is_on_ranks(code))
        return start;
    Code prologue = emit_in_prologue(code);
    LLVMValueRef end =
        emit_machine_load(code, offsetof(MplMachine, memory_end), code->emitter->i64);
    LLVMValueRef bytes =
        LLVMBuildMul(prologue.builder, end, emit_machine(&prologue, IR_STRIDE), "");
    return emit_byte_offset(code, start, emit_binary_constant(&prologue, LLVMMul, bytes, region));
}

/* Every rank has the program's constants, but its own addresses in them. */
static bool is_sent(const IrObject *table)
{
    return !table->is_constant || !table->is_defined || table->relocations.count ||
           table->storage != IR_STATIC || table->is_thread_local;
}

/* The tables' slots end the mailbox, in reverse. */
static int64_t slot_of(const Kernel *kernel, const IrObject *table)
{
    int64_t offset = kernel->capture_bytes;
    VEC_EACH (other, kernel->record->tables) {
        offset -= is_sent(*other) ? (int64_t)sizeof(void *) : 0;
        if (*other == table)
            break;
    }
    return offset;
}

int64_t emit_post_tables(Code *acu, const IrKernel *record, int64_t offset)
{
    for (size_t i = record->tables.count; i--;)
        if (is_sent(record->tables.items[i]))
            offset = emit_post_domain(acu, offset, emit_object(acu, record->tables.items[i]));
    return offset;
}

/* Pointers are the ACU's everywhere, as they may be kept or compared. */
LLVMValueRef emit_acu_address(Code *code, const IrInst *load)
{
    LLVMValueRef address = emit_value(code, load->memory.address);
    if (!emit_is_on_ranks(code))
        return address;
    Emitter *emitter = code->emitter;
    const IrObject *table = load->memory.object;
    Code prologue = emit_in_prologue(code);
    LLVMValueRef slot = emit_byte_offset(&prologue, LLVMGetParam(code->function, KERNEL_CAPTURES),
                                         emit_i64(emitter, slot_of(code->kernel, table)));
    LLVMValueRef copy = is_sent(table) ? emit_load_aligned(&prologue, emitter->ptr, slot, 1)
                                       : emit_global(emitter, table);
    LLVMValueRef start =
        LLVMBuildPtrToInt(code->builder, emit_object(code, table), emitter->i64, "");
    address = LLVMBuildPtrToInt(code->builder, address, emit_type_like(address, emitter->i64), "");
    start = emit_is_vector(address) ? emit_splat(code, start) : start;
    return emit_byte_offset(code, copy, LLVMBuildSub(code->builder, address, start, ""));
}

void emit_table_list(const Emitter *emitter, const Kernel *kernel, LLVMValueRef *fields)
{
    VEC(MplTable) tables = {0};
    VEC_EACH (table, kernel->record->tables)
        if (is_sent(*table))
            VEC_PUSH(
                emitter->arena, tables,
                (MplTable){.capture = (int32_t)slot_of(kernel, *table), .bytes = (*table)->size});
    fields[0] = LLVMConstNull(emitter->ptr);
    fields[1] = emit_i64(emitter, (int64_t)tables.count);
    if (!tables.count)
        return;
    fields[0] = emit_private_constant(
        emitter, LLVMConstStringInContext2(emitter->context, (const char *)tables.items,
                                           tables.count * sizeof(MplTable), true));
    LLVMSetAlignment(fields[0], _Alignof(MplTable));
}

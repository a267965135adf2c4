/* Accesses by a plural subscript. Many are regular: the same along a row, or one after another
   with the PEs. Where the address may be so, each vector tests for it, and then needs no gather or
   scatter. */
#include "analysis/address.h"
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"
#include "llvm/ranks.h"

enum { BYTES_BELOW = 1000, DEEPEST = 8 };

/* How a value changes along a row. A variable might hold anything, and is worth the test. */
typedef enum Spread { SPREAD_NONE, SPREAD_BY_COLUMN, SPREAD_BY_DATA } Spread;

static Spread spread_of(const IrValue *value, int depth)
{
    if (!value || !value->is_plural || value->kind == IR_VARIABLE)
        return SPREAD_NONE;
    if (value->kind == IR_MACHINE)
        return value->machine == IR_IYPROC ? SPREAD_NONE : SPREAD_BY_COLUMN;
    const IrInst *def = value->def;
    if (ir_is_line(&def->remote))
        return ir_is_constant(def->remote.east, 0) ? SPREAD_NONE : SPREAD_BY_DATA;
    if (depth == DEEPEST || !(ir_op_flags(def->op) & IR_PURE) || def->remote.network != IR_OWN)
        return SPREAD_BY_DATA;
    Spread spread = SPREAD_NONE;
    for (int i = 0; i < 3; i++) {
        Spread part = spread_of((IrValue *[]){def->a, def->b, def->c}[i], depth + 1);
        spread = part > spread ? part : spread;
    }
    return spread;
}

static LLVMValueRef lane_of(const Code *code, LLVMValueRef vector, int lane)
{
    return LLVMBuildExtractElement(code->builder, vector, emit_i32(code->emitter, lane), "");
}

/* Whether some lane's address is not `step` bytes after the last one's. */
static LLVMValueRef strays(const Code *code, LLVMValueRef addresses, int64_t step)
{
    LLVMTypeRef i64 = code->emitter->i64;
    addresses = LLVMBuildPtrToInt(code->builder, addresses, emit_type_like(addresses, i64), "");
    LLVMValueRef steps =
        emit_binary_constant(code, LLVMMul, emit_iota(i64, code->kernel->lanes, 0), step);
    LLVMValueRef expected =
        LLVMBuildAdd(code->builder, emit_splat(code, lane_of(code, addresses, 0)), steps, "");
    return emit_any(code, LLVMBuildICmp(code->builder, LLVMIntNE, addresses, expected, ""));
}

/* The same for an access to ACU memory, but `table[iproc]` needs no test. */
static LLVMValueRef access_strays(Code *code, const IrInst *access, int64_t step)
{
    return address_is_by_pe(access->memory.address, step)
               ? LLVMConstNull(code->emitter->i1)
               : strays(code, emit_value(code, access->memory.address), step);
}

static bool tests(const Code *code, IrType type)
{
    return code->emitter->options->tests_subscripts && type != IR_LONG_DOUBLE;
}

/* The lanes' addresses are `step` apart if `is_irregular` fails. */
static LLVMValueRef load_or_gather(Code *code, IrType type, LLVMValueRef addresses, int64_t step,
                                   LLVMValueRef is_irregular, LLVMValueRef mask, LLVMValueRef tag)
{
    LLVMBasicBlockRef blocks[] = {emit_block(code), emit_block(code)}, done = emit_block(code);
    LLVMValueRef values[2];
    LLVMBuildCondBr(code->builder, is_irregular, blocks[0], blocks[1]);
    LLVMPositionBuilderAtEnd(code->builder, blocks[0]);
    values[0] = emit_gather(code, type, (Scattered){.indices = addresses}, mask, tag);
    blocks[0] = LLVMGetInsertBlock(code->builder);
    LLVMBuildBr(code->builder, done);

    LLVMPositionBuilderAtEnd(code->builder, blocks[1]);
    LLVMValueRef load =
        emit_load_aligned(code, emit_type(code, type, step), lane_of(code, addresses, 0), 1);
    values[1] = emit_splat(code, emit_tagged(code, load, tag));
    emit_enter(code, done);
    LLVMValueRef phi = LLVMBuildPhi(code->builder, LLVMTypeOf(values[0]), "");
    LLVMAddIncoming(phi, values, blocks, 2);
    return phi;
}

static LLVMValueRef or_unless(const Code *code, LLVMValueRef holds, LLVMValueRef unless)
{
    return LLVMBuildOr(code->builder, holds, LLVMBuildNot(code->builder, unless, ""), "");
}

/* Only what an active lane names is sure to be there. */
LLVMValueRef emit_acu_gather(Code *code, const IrInst *load)
{
    IrType type = load->dst->type;
    LLVMValueRef addresses = emit_acu_address(code, load), mask = emit_active(code, load);
    LLVMValueRef tag = emit_tag(code, "singular");
    Spread spread = spread_of(load->memory.address, 0);
    if (!tests(code, type) || spread == SPREAD_BY_DATA || load->memory.is_volatile)
        return emit_gather(code, type, (Scattered){.indices = addresses}, mask, tag);

    int64_t step = spread == SPREAD_NONE ? 0 : ir_type_size(type);
    LLVMValueRef is_there = emit_any(code, mask);
    if (step)
        is_there = LLVMBuildAnd(code->builder, lane_of(code, mask, 0),
                                lane_of(code, mask, code->kernel->lanes - 1), "");
    return load_or_gather(code, type, addresses, step,
                          or_unless(code, access_strays(code, load, step), is_there), mask, tag);
}

void emit_acu_scatter(Code *code, const IrInst *store, LLVMValueRef value)
{
    IrType type = store->memory.value->type;
    Scattered places = {.indices = emit_value(code, store->memory.address)};
    LLVMValueRef mask = emit_active(code, store), tag = emit_tag(code, "singular");
    if (!tests(code, type) || store->memory.is_volatile ||
        !address_is_by_pe(store->memory.address, ir_type_size(type))) {
        emit_scatter(code, type, value, places, mask, tag);
        return;
    }
    Detour detour = emit_detour(code, emit_any(code, LLVMBuildNot(code->builder, mask, "")));
    emit_scatter(code, type, value, places, mask, tag);
    emit_detour_otherwise(code, &detour);
    value = emit_to_stored(code, emit_splat(code, value), type);
    emit_tagged(code, emit_store_aligned(code, value, lane_of(code, places.indices, 0), 1), tag);
    emit_detour_rejoin(code, &detour);
}

/* A PE's subscript is often that of the PEs below it, and the lanes of a vector may walk more
   planes than the processor's prefetcher can follow. */
static void prefetch_below(Code *code, LLVMValueRef addresses, IrType type)
{
    Code prologue = emit_in_prologue(code);
    LLVMValueRef row = emit_binary_constant(
        &prologue, LLVMMul, emit_machine_wide(&prologue, IR_NXPROC), ir_type_size(type));
    LLVMValueRef rows =
        LLVMBuildUDiv(prologue.builder, emit_i64(code->emitter, BYTES_BELOW), row, "");
    LLVMValueRef ahead =
        LLVMBuildMul(prologue.builder, emit_binary_constant(&prologue, LLVMAdd, rows, 1), row, "");
    for (int lane = 0; lane < code->kernel->lanes; lane += code->kernel->lanes - 1)
        emit_prefetch(code, emit_byte_offset(code, lane_of(code, addresses, lane), ahead));
}

LLVMValueRef emit_own_gather(Code *code, const Plane *plane, IrType type, LLVMValueRef addresses,
                             LLVMValueRef mask)
{
    if (!plane->memory && code->emitter->options->prefetches)
        prefetch_below(code, addresses, type);
    if (!tests(code, type) || spread_of(plane->inst->memory.address, 0) != SPREAD_NONE)
        return emit_gather(code, type, (Scattered){.indices = addresses}, mask, plane->tag);
    LLVMValueRef is_irregular =
        or_unless(code, strays(code, addresses, ir_type_size(type)), emit_any(code, mask));
    return load_or_gather(code, type, addresses, ir_type_size(type), is_irregular, mask,
                          plane->tag);
}

/* Sends that only some lanes take part in. Those lanes are packed into an outbox on the stack,
   where whole vectors may overrun harmlessly, and which is delivered when it is full: by one copy
   for a store to enumerate(), and otherwise value by value. */
#include "llvm/kernel/collective.h"
#include "llvm/loops.h"
#include "llvm/operations.h"
#include "llvm/x86/x86.h"

enum { MOST_PACKED = 384 /* values */ };

struct Outbox {
    const IrInst *inst;
    LLVMTypeRef type; /* an integer as large as a value */
    LLVMValueRef tag, values;
    LLVMValueRef count, start; /* cells */
    LLVMValueRef total;        /* a cell, for a packed send: how many have been delivered */
    LLVMValueRef pes;          /* for another: an array of destinations */
};

bool emit_is_plain_send(const IrInst *inst)
{
    if (inst->remote.network != IR_ROUTER || (inst->op != IR_SEND && inst->op != IR_STORE))
        return false;
    IrType type = (inst->op == IR_SEND ? inst->a : inst->memory.value)->type;
    return type != IR_LONG_DOUBLE && (inst->op == IR_SEND || (emit_is_one_plane(inst, type) &&
                                                              !inst->memory.address->is_plural));
}

bool emit_is_packed_send(const IrInst *inst)
{
    return inst->remote.route == IR_ROUTE_PACKED && emit_is_plain_send(inst);
}

static LLVMValueRef load(const Code *code, LLVMValueRef cell)
{
    return LLVMBuildLoad2(code->builder, LLVMGetAllocatedType(cell), cell, "");
}

static LLVMValueRef zeroed_cell(const Code *code, LLVMTypeRef type)
{
    LLVMValueRef cell = emit_alloca(code, type, 0);
    LLVMBuildStore(code->prologue, LLVMConstNull(type), cell);
    return cell;
}

static LLVMValueRef room_for(const Code *code, LLVMTypeRef type)
{
    return emit_alloca(code, LLVMArrayType2(type, MOST_PACKED + MPL_GRAIN), MPL_GRAIN);
}

static const Outbox *outbox_for(Code *code, const Plane *plane, LLVMTypeRef type)
{
    const Emitter *emitter = code->emitter;
    VEC_EACH (known, code->kernel->outboxes)
        if ((*known)->inst == plane->inst)
            return *known;
    Outbox *outbox = ARENA_NEW(emitter->arena, Outbox);
    *outbox = (Outbox){.inst = plane->inst, .type = type, .tag = plane->tag};
    outbox->count = zeroed_cell(code, emitter->i64);
    outbox->start = zeroed_cell(code, emitter->ptr);
    if (emit_is_packed_send(plane->inst))
        outbox->total = emit_running_total(code, plane->inst, emit_i64(emitter, 0));
    else
        outbox->pes = room_for(code, emitter->i32);
    outbox->values = room_for(code, type);
    VEC_PUSH(emitter->arena, code->kernel->outboxes, outbox);
    return outbox;
}

static LLVMValueRef entry(const Code *code, LLVMTypeRef type, LLVMValueRef array,
                          LLVMValueRef index)
{
    return LLVMBuildGEP2(code->builder, type, array, &index, 1, "");
}

static void add_to(const Code *code, LLVMValueRef cell, LLVMValueRef more)
{
    LLVMBuildStore(code->builder, LLVMBuildAdd(code->builder, load(code, cell), more, ""), cell);
}

static void deliver_packed(const Code *code, const Outbox *outbox)
{
    LLVMValueRef count = load(code, outbox->count);
    LLVMBuildMemCpy(
        code->builder,
        entry(code, outbox->type, load(code, outbox->start), load(code, outbox->total)), 1,
        outbox->values, 1,
        emit_binary_constant(code, LLVMMul, count, LLVMGetIntTypeWidth(outbox->type) / 8));
    add_to(code, outbox->total, count);
}

static void deliver_members(const Code *code, const Outbox *outbox)
{
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef i32 = code->emitter->i32;
    LLVMValueRef count = load(code, outbox->count), start = load(code, outbox->start);
    Cycle cycle = cycle_begin(code);
    LLVMValueRef index = cycle_value(code, &cycle, emit_i64(code->emitter, 0));
    LLVMValueRef pe = LLVMBuildLoad2(builder, i32, entry(code, i32, outbox->pes, index), "");
    LLVMValueRef value =
        LLVMBuildLoad2(builder, outbox->type, entry(code, outbox->type, outbox->values, index), "");
    emit_tagged(code, emit_store_aligned(code, value, entry(code, outbox->type, start, pe), 1),
                outbox->tag);
    LLVMValueRef next = emit_plus(code, index, 1);
    cycle_step(code, index, next);
    cycle_end(code, &cycle, next, count, true);
}

static void deliver_if_over(Code *code, const Outbox *outbox, int limit)
{
    Detour detour =
        emit_detour(code, LLVMBuildICmp(code->builder, LLVMIntUGT, load(code, outbox->count),
                                        emit_i64(code->emitter, limit), ""));
    (outbox->total ? deliver_packed : deliver_members)(code, outbox);
    LLVMBuildStore(code->builder, emit_i64(code->emitter, 0), outbox->count);
    emit_detour_end(code, &detour);
}

void emit_outboxes_finish(Code *code)
{
    VEC_EACH (outbox, code->kernel->outboxes)
        deliver_if_over(code, *outbox, 0);
}

static LLVMValueRef bits_of(const Code *code, LLVMValueRef mask)
{
    LLVMTypeRef bits =
        LLVMIntTypeInContext(code->emitter->context, LLVMGetVectorSize(LLVMTypeOf(mask)));
    return LLVMBuildZExtOrBitCast(code->builder, LLVMBuildBitCast(code->builder, mask, bits, ""),
                                  code->emitter->i64, "");
}

/* Some neighbouring lanes, which are packed at once. */
typedef struct Group {
    int first, lanes;
    LLVMValueRef mask, set, count;
} Group;

static int group_lanes(const Code *code)
{
    const Target *target = code->emitter->target;
    int words = target->can_compress ? target->vector_bytes / 4 : 1;
    return words < code->kernel->lanes ? words : code->kernel->lanes;
}

static Group group_at(const Code *code, LLVMValueRef mask, int first)
{
    LLVMTypeRef i64 = code->emitter->i64;
    Group group = {.first = first, .lanes = group_lanes(code)};
    group.mask = emit_slice(code, mask, first, group.lanes);
    group.set = bits_of(code, group.mask);
    group.count = emit_intrinsic(code, "llvm.ctpop", &i64, 1, &group.set, 1);
    return group;
}

/* The group's part of a vector of integers, with its members first. */
static LLVMValueRef packed(Code *code, const Group *group, LLVMValueRef vector)
{
    LLVMBuilderRef builder = code->builder;
    vector = emit_slice(code, vector, group->first, group->lanes);
    if (group->lanes == 1)
        return vector;
    LLVMTypeRef type = LLVMTypeOf(vector), words = emit_type_like(vector, code->emitter->i32);
    int bits = (int)LLVMGetIntTypeWidth(LLVMGetElementType(type));
    if (bits == 64 && group->lanes * 8 == code->emitter->target->vector_bytes)
        return x86_compress(code, vector, group->mask, group->set);
    LLVMValueRef result = LLVMConstNull(type);
    for (int shift = 0; shift < bits; shift += 32) {
        LLVMValueRef word = LLVMBuildIntCast2(
            builder, emit_binary_constant(code, LLVMLShr, vector, shift), words, false, "");
        word = LLVMBuildIntCast2(builder, x86_compress(code, word, group->mask, group->set), type,
                                 false, "");
        result = LLVMBuildOr(builder, result, emit_binary_constant(code, LLVMShl, word, shift), "");
    }
    return result;
}

/* Where a vector goes in an array, whose count is in a cell. */
static LLVMValueRef end_of(const Code *code, LLVMValueRef array, LLVMValueRef vector,
                           LLVMValueRef count)
{
    return entry(code, LLVMGetElementType(LLVMTypeOf(vector)), array, load(code, count));
}

static void append(const Code *code, const Outbox *outbox, LLVMValueRef array, LLVMValueRef vector)
{
    emit_store_aligned(code, vector, end_of(code, array, vector, outbox->count), 1);
}

/* With mask registers, a store of some lanes is quick, and needs no outbox. */
static void pack_in_place(Code *code, const Plane *plane, LLVMValueRef start, LLVMValueRef values)
{
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef mask = emit_active(code, plane->inst),
                 total = emit_running_total(code, plane->inst, emit_i64(code->emitter, 0));
    for (int first = 0; first < code->kernel->lanes; first += group_lanes(code)) {
        Group group = group_at(code, mask, first);
        LLVMValueRef filled = emit_binary_constant(
            code, LLVMSub, LLVMBuildShl(builder, emit_i64(code->emitter, 1), group.count, ""), 1);
        filled = LLVMBuildTrunc(builder, filled,
                                LLVMIntTypeInContext(code->emitter->context, group.lanes), "");
        LLVMValueRef store = emit_masked_store(
            code, packed(code, &group, values), end_of(code, start, values, total), 1,
            LLVMBuildBitCast(builder, filled, LLVMTypeOf(group.mask), ""));
        emit_tagged(code, store, plane->tag);
        add_to(code, total, group.count);
    }
}

/* Which of the destinations lie in the range that the kernel was given. */
static LLVMValueRef are_in_range(const Code *code, LLVMValueRef pes)
{
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef first = emit_given(code, 0, LLVMTypeOf(pes)),
                 end = emit_given(code, 1, LLVMTypeOf(pes));
    return LLVMBuildAnd(builder, LLVMBuildICmp(builder, LLVMIntSGE, pes, first, ""),
                        LLVMBuildICmp(builder, LLVMIntSLT, pes, end, ""), "");
}

static void post(Code *code, const Outbox *outbox, LLVMValueRef values)
{
    LLVMValueRef mask = emit_active(code, outbox->inst),
                 pes = outbox->pes ? emit_vector(code, outbox->inst->remote.pe) : NULL;
    if (pes && code->kernel->role == KERNEL_SENDS)
        mask = LLVMBuildAnd(code->builder, mask, are_in_range(code, pes), "");
    for (int first = 0; first < code->kernel->lanes; first += group_lanes(code)) {
        Group group = group_at(code, mask, first);
        append(code, outbox, outbox->values, packed(code, &group, values));
        if (pes)
            append(code, outbox, outbox->pes, packed(code, &group, pes));
        add_to(code, outbox->count, group.count);
    }
    deliver_if_over(code, outbox, MOST_PACKED);
}

/* Without an instruction for it, a scatter takes as long over an inactive lane as an active one. */
static bool is_worth_sifting(const Code *code, const IrInst *inst)
{
    const Target *target = code->emitter->target;
    return code->emitter->options->shares_collectives && !target->has_gather && inst->mask &&
           inst->mask->kind != IR_MACHINE;
}

bool emit_post_send(Code *code, const Plane *plane, LLVMValueRef start, IrType type,
                    LLVMValueRef value)
{
    const IrInst *inst = plane->inst;
    if (!inst || !emit_is_plain_send(inst))
        return false;
    bool is_packed = emit_is_packed_send(inst);
    if (!is_packed && code->kernel->role != KERNEL_SENDS && !is_worth_sifting(code, inst))
        return false;
    value = emit_to_bits(code, emit_splat(code, value), type);
    if (is_packed && code->emitter->target->has_mask_registers) {
        pack_in_place(code, plane, start, value);
        return true;
    }
    const Outbox *outbox = outbox_for(code, plane, LLVMGetElementType(LLVMTypeOf(value)));
    LLVMBuildStore(code->builder, start, outbox->start);
    post(code, outbox, value);
    return true;
}

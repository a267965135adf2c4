/* A kernel's record as the runtime gets it, with values named by their places in the mailbox. */
#include "llvm/ranks.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef VEC(MplAccess) AccessList;

static const MplOperand nothing = {.capture = MPL_NO_CAPTURE};

static bool place_object(const IrKernel *record, const IrObject *object, MplOperand *operand)
{
    IrWhereabouts whereabouts = ir_whereabouts(object);
    if (whereabouts == IR_FIXED)
        return false;
    bool is_known = whereabouts == IR_IN_FRAME && record->uses_frame;
    VEC_EACH (captured, record->objects)
        is_known |= *captured == object;
    if (!is_known)
        return false;
    operand->constant += whereabouts == IR_IN_FRAME ? object->offset : 0;
    operand->capture = (int32_t)emit_capture_offset(record, NULL, object);
    operand->size = sizeof(int64_t);
    return true;
}

/* Whether the runtime can know the value before the launch. */
static bool place_value(const Kernel *kernel, IrValue *value, MplOperand *operand)
{
    if (value->kind == IR_CONSTANT) {
        operand->constant += value->integer;
        return true;
    }
    if (value->is_plural || value->kind == IR_MACHINE || !ir_precedes_kernel(value, kernel->inst))
        return false;
    value = ir_capture_root(value, &operand->constant);
    if (value->kind == IR_ADDRESS)
        return place_object(kernel->record, value->object, operand);
    VEC_EACH (captured, kernel->record->captures) {
        if (*captured != value)
            continue;
        operand->capture = (int32_t)emit_capture_offset(kernel->record, value, NULL);
        operand->size = (int32_t)ir_type_size(value->type);
        return true;
    }
    return false;
}

static MplMap map_of(const Kernel *kernel, const IrRemote *remote, MplAccess *access)
{
    if (remote->network == IR_OWN)
        return MPL_MAP_OWN;
    if (remote->network == IR_XNET && place_value(kernel, remote->south, &access->south))
        return place_value(kernel, remote->east, &access->by) ? MPL_MAP_XNET : MPL_MAP_ROW;
    if (remote->network == IR_PROC && place_value(kernel, remote->pe, &access->by))
        return MPL_MAP_ONE;
    if (remote->by && remote->route != IR_ROUTE_AFFINE &&
        place_value(kernel, remote->by, &access->by))
        return remote->route == IR_ROUTE_BUTTERFLY ? MPL_MAP_XOR : MPL_MAP_PLUS;
    return MPL_MAP_ANY;
}

/* An address that the kernel computes may be anywhere in its object. */
static bool find_base(const Kernel *kernel, const IrAccess *access, MplAccess *described)
{
    const IrAddress *address = &access->address;
    MplOperand base = {address->from_root, MPL_NO_CAPTURE, 0};
    if (address->root && place_value(kernel, address->root, &base)) {
        described->base = base;
        return true;
    }
    /* The root is a variable, but the sums that were made from it before the kernel are known. */
    if (address->root && address->root->kind == IR_VARIABLE) {
        base = nothing;
        IrValue *sum = ir_capture_root(access->inst->memory.address, &base.constant);
        if (place_value(kernel, sum, &base)) {
            described->base = base;
            return true;
        }
    }
    described->bytes = address->object ? address->object->size : access->bytes;
    return address->object && place_object(kernel->record, address->object, &described->base);
}

static int64_t scalar_size(const IrAccess *access)
{
    if (access->holder)
        return access->holder->type == IR_I1 ? 0 : access->bytes;
    const IrObject *object = access->inst->memory.object;
    return object && object->is_typed ? access->bytes : 4;
}

static bool covers(const Kernel *kernel, const IrAccess *access)
{
    const IrInst *inst = access->inst;
    bool is_whole =
        access->holder || (inst->op == IR_STORE && !inst->mask && !access->address.stride &&
                           inst->memory.is_aligned && access->bytes >= scalar_size(access));
    return access->writes && is_whole && inst->parent == kernel->inst &&
           (access->holder || access->address.object ||
            ir_precedes_kernel(access->address.root, kernel->inst));
}

/* Ranks find their halos by these. */
static void add_layout(const Kernel *kernel, const IrAccess *access, MplAccess *described)
{
    assert(described->map == MPL_MAP_OWN ||
           (!(described->flags & MPL_ACCESS_UNPLACED) &&
            (described->map == MPL_MAP_XNET || described->map == MPL_MAP_XOR ||
             described->map == MPL_MAP_PLUS)));
    described->size = (int16_t)scalar_size(access);
    described->flags |=
        covers(kernel, access) && described->bytes == access->bytes ? MPL_ACCESS_COVERS : 0;
}

static MplAccess describe_access(const Kernel *kernel, const IrAccess *access)
{
    MplAccess described = {
        .base = nothing, .by = nothing, .south = nothing, .bytes = access->bytes};
    described.map = map_of(kernel, &access->map, &described);
    described.flags = (access->writes ? MPL_ACCESS_WRITES : 0) |
                      (access->on_pe ? 0 : MPL_ACCESS_ON_ACU) |
                      (access->address.object ? 0 : MPL_ACCESS_POINTED) |
                      (find_base(kernel, access, &described) ? 0 : MPL_ACCESS_UNPLACED);
    if (kernel->acu->emitter->ir->backend == MPL_ON_MPI && access->on_pe)
        add_layout(kernel, access, &described);
    return described;
}

static bool differ_in_way(const MplAccess *a, const MplAccess *b)
{
    if (a->base.capture != b->base.capture || a->flags != b->flags || a->map != b->map ||
        a->size != b->size)
        return true;
    return memcmp(&a->by, &b->by, sizeof a->by) != 0 ||
           memcmp(&a->south, &b->south, sizeof a->south) != 0;
}

static int compare_bases(const void *left, const void *right)
{
    const MplAccess *a = left, *b = right;
    if (a->base.capture != b->base.capture)
        return a->base.capture - b->base.capture;
    if (a->base.constant != b->base.constant)
        return a->base.constant < b->base.constant ? -1 : 1;
    return memcmp(a, b, sizeof *a);
}

/* Neighbouring bytes that are reached in the same way become one access. */
static bool extend(AccessList *list, const MplAccess *access)
{
    enum { FURTHEST = 32 };
    for (size_t back = 1; back <= list->count && back <= FURTHEST; back++) {
        MplAccess *earlier = &list->items[list->count - back];
        int64_t start = access->base.constant - earlier->base.constant;
        if (differ_in_way(earlier, access) || start > earlier->bytes)
            continue;
        if (access->flags & MPL_ACCESS_UNPLACED)
            start = earlier->bytes;
        earlier->bytes =
            start + access->bytes > earlier->bytes ? start + access->bytes : earlier->bytes;
        return true;
    }
    return false;
}

static AccessList describe_accesses(Arena *arena, const Kernel *kernel)
{
    AccessList each = {0}, merged = {0};
    VEC_EACH (access, kernel->record->accesses)
        if (!access->address.object || !access->address.object->is_in_tile)
            VEC_PUSH(arena, each, describe_access(kernel, access));
    if (each.count)
        qsort(each.items, each.count, sizeof *each.items, compare_bases);
    VEC_EACH (access, each)
        if (!extend(&merged, access))
            VEC_PUSH(arena, merged, *access);
    return merged;
}

static LLVMValueRef bytes_of(const Emitter *emitter, const void *bytes, size_t size)
{
    return LLVMConstStringInContext2(emitter->context, bytes, size, true);
}

LLVMValueRef emit_description(const Emitter *emitter, const Kernel *kernel, LLVMValueRef function)
{
    const IrKernel *record = kernel->record;
    AccessList accesses = describe_accesses(emitter->arena, kernel);
    MplKernel model = {.access_count = (int32_t)accesses.count,
                       .capture_bytes = (int32_t)kernel->capture_bytes,
                       .cost = kernel->cost + 1,
                       .flags = kernel->flags,
                       .result_count = (uint16_t)record->reductions.count};
    for (size_t i = 0; i < record->reductions.count; i++)
        model.results[i] = emit_reduction_kind(record->reductions.items[i]);

    LLVMValueRef table = LLVMConstNull(emitter->ptr);
    if (accesses.count) {
        table = emit_private_constant(
            emitter, bytes_of(emitter, accesses.items, accesses.count * sizeof *accesses.items));
        LLVMSetAlignment(table, _Alignof(MplAccess));
    }
    size_t skipped = offsetof(MplKernel, access_count);
    LLVMValueRef fields[5] = {
        function, table, bytes_of(emitter, (const char *)&model + skipped, sizeof model - skipped)};
    bool is_on_ranks = emitter->ir->backend == MPL_ON_MPI;
    if (is_on_ranks)
        emit_table_list(emitter, kernel, fields + 3);
    return emit_private_constant(
        emitter, LLVMConstStructInContext(emitter->context, fields, is_on_ranks ? 5 : 3, false));
}

#include "analysis/usage.h"

#include "analysis/address.h"

#include <stdlib.h>

typedef struct Collector {
    Arena *arena;
    Usage *usages;
} Collector;

static void note_access(Collector *collector, const IrInst *inst, const IrAddress *address)
{
    Usage *usage = &collector->usages[address->object->id];
    usage->stride = address_gcd(usage->stride, address->stride);
    usage->is_pinned |= inst->memory.is_volatile || inst->memory.address->is_plural;
    VEC_PUSH(collector->arena, usage->pieces,
             (Piece){address->from_object, address_access_type(inst)});
}

static void note_uses(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Collector *collector = context;
    IR_EACH_OPERAND (operand, inst) {
        if (inst->op == IR_OFFSET && operand == &inst->a)
            continue;
        IrAddress address = address_of(*operand);
        if (!address.object)
            continue;
        Usage *usage = &collector->usages[address.object->id];
        if (ir_is_access(inst) && operand == &inst->memory.address)
            note_access(collector, inst, &address);
        else if (inst->op == IR_CALL && inst->call->borrows && address.object->is_plural)
            usage->is_lent = true;
        else
            usage->escapes = true;
        usage->is_pinned |= inst->op == IR_CALL && address.stride;
    }
}

static int compare_pieces(const void *left, const void *right)
{
    const Piece *a = left, *b = right;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset)
                                  : (int)a->type - (int)b->type;
}

/* Folds the offsets into one stride, sorts them, and sees whether they partition it. */
static void settle(Usage *usage)
{
    if (!usage->pieces.count)
        return;
    VEC_EACH (piece, usage->pieces)
        if (usage->stride)
            piece->offset = (piece->offset % usage->stride + usage->stride) % usage->stride;
    qsort(usage->pieces.items, usage->pieces.count, sizeof(Piece), compare_pieces);

    Piece *last = usage->pieces.items;
    VEC_EACH (piece, usage->pieces) {
        int64_t size = ir_type_size(piece->type);
        usage->has_overlaps |= usage->stride && piece->offset + size > usage->stride;
        if (piece->offset == last->offset && size == ir_type_size(last->type)) {
            usage->has_puns |= piece->type != last->type;
            continue;
        }
        usage->has_overlaps |= piece->offset < last->offset + ir_type_size(last->type);
        *++last = *piece;
    }
    usage->pieces.count = (size_t)(last - usage->pieces.items) + 1;
}

Usage *usage_collect(Arena *arena, const IrModule *module)
{
    Collector collector = {arena, ARENA_ARRAY(arena, Usage, module->object_count)};
    VEC_EACH (entry, module->globals) {
        const IrObject *object = *entry;
        collector.usages[object->id].escapes |=
            object->linkage != IR_INTERNAL || !object->is_defined;
        collector.usages[object->id].is_pinned |= object->relocations.count > 0;
        VEC_EACH (relocation, object->relocations)
            collector.usages[relocation->target->id].escapes = true;
    }
    VEC_EACH (function, module->functions)
        ir_walk(&(*function)->body, note_uses, &collector);
    for (int id = 0; id < module->object_count; id++)
        if (!collector.usages[id].escapes)
            settle(&collector.usages[id]);
    return collector.usages;
}

size_t usage_find_piece(const Usage *usage, int64_t offset)
{
    size_t low = 0, high = usage->pieces.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (usage->pieces.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

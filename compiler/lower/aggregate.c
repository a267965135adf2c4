/* Copying and zeroing whole objects. Plural ones go scalar by scalar, so that the passes can keep
   each member in a register, and so that masks and networks need nothing new. */
#include "lower/lowering.h"

/* Longer arrays are walked by a loop, so that code size does not follow data size. */
enum { LONGEST_UNROLLED = 64 };

typedef struct Transfer {
    Lowering *lowering;
    Place to;
    const Place *from; /* NULL to zero */
    VEC(Leaf) batch;
} Transfer;

/* All the reads come before the writes, which lets one kernel do both. */
static void flush(Transfer *transfer)
{
    if (!transfer->batch.count)
        return;
    if (transfer->from)
        place_read(transfer->lowering, *transfer->from, transfer->batch.items,
                   transfer->batch.count);
    place_write(transfer->lowering, transfer->to, transfer->batch.items, transfer->batch.count);
    transfer->batch.count = 0;
}

static void add_leaf(Transfer *transfer, IrType type, IrValue *offset)
{
    Lowering *lowering = transfer->lowering;
    VEC_PUSH(lowering->arena, transfer->batch,
             (Leaf){offset, type, ir_zero(&lowering->builder, type)});
}

/* Unions and bit-fields have no one division into scalars, so they move as plain words. */
static bool is_opaque(const Type *type)
{
    if (type->kind != TYPE_STRUCT)
        return type->kind == TYPE_UNION || type->kind == TYPE_OPAQUE;
    VEC_EACH (member, type->record->members)
        if ((*member)->is_bit_field)
            return true;
    return type->record->weight > 4 * LONGEST_UNROLLED; /* too many to list */
}

static int64_t word_size(const Type *type)
{
    return type_align(type) < 4 ? type_align(type) : 4;
}

static int64_t leaf_count(const Type *type)
{
    if (is_opaque(type))
        return type_size(type) / word_size(type);
    if (type->kind == TYPE_ARRAY)
        return type->length > 0 ? type->length * leaf_count(type->base) : 0;
    if (type->kind != TYPE_STRUCT)
        return 1;
    int64_t count = 0;
    VEC_EACH (member, type->record->members)
        count += leaf_count((*member)->type);
    return count;
}

static void add_leaves(Transfer *transfer, const Type *type, IrValue *offset);

/* One element of an array, or one word of an opaque type. */
static void add_element(Transfer *transfer, const Type *type, IrValue *offset)
{
    if (type->kind == TYPE_ARRAY)
        add_leaves(transfer, type->base, offset);
    else
        add_leaf(transfer, ir_integer_type(word_size(type)), offset);
}

static void loop_over_elements(Transfer *transfer, const Type *type, IrValue *offset, int64_t step)
{
    Lowering *lowering = transfer->lowering;
    IrBuilder *builder = &lowering->builder;
    flush(transfer);
    IrValue *counter = ir_variable(builder, IR_I64, false, "element");
    ir_write(builder, counter, ir_zero(builder, IR_I64));
    IrInst *done = lower_emit(lowering, (IrInst){.op = IR_BLOCK});
    IrList *outer = lower_into(lowering, &done->body);
    lower_into(lowering, &lower_emit(lowering, (IrInst){.op = IR_LOOP})->body);
    IrValue *index = ir_read(builder, counter);
    ir_exit_if(builder, ir_binary_constant(builder, IR_EQ, index, type_size(type) / step), done);
    add_element(
        transfer, type,
        ir_binary(builder, IR_ADD, offset, ir_binary_constant(builder, IR_MUL, index, step)));
    flush(transfer);
    ir_write(builder, counter, ir_binary_constant(builder, IR_ADD, index, 1));
    lower_into(lowering, outer);
}

static void add_leaves(Transfer *transfer, const Type *type, IrValue *offset)
{
    IrBuilder *builder = &transfer->lowering->builder;
    if (type->kind == TYPE_ARRAY || is_opaque(type)) {
        int64_t step = type->kind == TYPE_ARRAY ? type_size(type->base) : word_size(type);
        int64_t count = leaf_count(type);
        if (count > LONGEST_UNROLLED)
            loop_over_elements(transfer, type, offset, step);
        else
            for (int64_t at = 0; count && at < type_size(type); at += step)
                add_element(transfer, type, ir_binary_constant(builder, IR_ADD, offset, at));
    } else if (type->kind == TYPE_STRUCT) {
        VEC_EACH (member, type->record->members)
            add_leaves(transfer, (*member)->type,
                       ir_binary_constant(builder, IR_ADD, offset, (*member)->offset));
    } else {
        add_leaf(transfer, lower_type(type), offset);
    }
}

static void transfer_leaves(Lowering *lowering, Place to, const Place *from, const Type *type)
{
    Transfer transfer = {.lowering = lowering, .to = to, .from = from};
    add_leaves(&transfer, type, ir_zero(&lowering->builder, IR_I64));
    flush(&transfer);
}

bool place_is_singular(Place place)
{
    return !place.hop && !place.on_pe && !place.address->is_plural;
}

void place_copy(Lowering *lowering, Place to, Place from, const Type *type)
{
    if (!place_is_singular(to) || !place_is_singular(from)) {
        transfer_leaves(lowering, to, &from, type);
        return;
    }
    IrBulk bulk = {.is_volatile = to.is_volatile || from.is_volatile};
    bulk.to = place_address(lowering, to);
    bulk.from = place_address(lowering, from);
    bulk.bytes = ir_integer(&lowering->builder, IR_I64, type_size(type));
    lower_emit(lowering, (IrInst){.op = IR_COPY, .bulk = bulk});
}

void place_zero(Lowering *lowering, Place place, const Type *type)
{
    place.is_new = place.on_pe;
    if (place.on_pe)
        transfer_leaves(lowering, place, NULL, type);
    else
        lower_emit(lowering,
                   (IrInst){.op = IR_ZERO,
                            .bulk.to = place_address(lowering, place),
                            .bulk.bytes = ir_integer(&lowering->builder, IR_I64, type_size(type))});
}

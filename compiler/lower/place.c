/* Reading and writing the scalars of a place, bit-fields included. */
#include "lower/lowering.h"

Place place_at(Lowering *lowering, IrValue *address, const Type *type)
{
    Place place = {.address = address,
                   .on_pe = address->type == IR_I64,
                   .is_volatile = type_is_volatile(type)};
    if (place.on_pe)
        place.remote =
            address->is_plural ? view_by_number(lowering, lowering->view) : lowering->view;
    return place;
}

Place place_of_object(Lowering *lowering, IrObject *object)
{
    return (Place){.address = ir_address(&lowering->builder, object), .on_pe = object->is_plural};
}

Place place_temporary(Lowering *lowering, const Type *type)
{
    return place_of_object(lowering, ir_local(&lowering->builder, NULL, type_size(type),
                                              type_align(type), lower_is_plural(lowering, type)));
}

Place place_typed_plane(Lowering *lowering, IrType type)
{
    IrObject *object =
        ir_local(&lowering->builder, "plane", ir_type_size(type), ir_type_size(type), true);
    object->is_typed = true;
    return place_of_object(lowering, object);
}

Place place_member(Lowering *lowering, Place place, int64_t offset, const Member *bit_field)
{
    if (place.hop) {
        Hop *hop = ARENA_NEW(lowering->arena, Hop);
        *hop = *place.hop;
        hop->far = place_member(lowering, hop->far, offset, bit_field);
        place.hop = hop;
    } else {
        place.offset += offset;
    }
    place.bit_field = bit_field;
    return place;
}

Place place_in_record(Lowering *lowering, Place record, const Expr *member)
{
    const Member *which = member->member.member;
    Place place = place_member(lowering, record, which->offset, which->is_bit_field ? which : NULL);
    place.is_volatile |= type_is_volatile(member->type);
    return place;
}

IrValue *place_address(Lowering *lowering, Place place)
{
    IrBuilder *builder = &lowering->builder;
    return ir_binary_constant(builder, IR_OFFSET, ir_read(builder, place.address), place.offset);
}

/* A struct value may lie on other PEs, or on the ACU if it is broadcast. An array inside it must be
   brought to where its type says it is, before it can have an address. */
IrValue *place_decay(Lowering *lowering, Place place, const Expr *object)
{
    bool is_at_hand = !place.hop && place.remote.network == IR_OWN && !place.address->is_plural &&
                      place.on_pe == type_is_plural(object->type);
    if (is_at_hand || lower_is_object(object))
        return place_address(lowering, place);
    Place copy = place_temporary(lowering, object->type);
    place_copy(lowering, copy, place, object->type);
    return copy.address;
}

static IrInst *access_memory(Lowering *lowering, IrOp op, Place place, IrValue *offset,
                             IrValue *value)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *address = ir_binary(builder, IR_OFFSET, place_address(lowering, place), offset);
    if (value)
        check_store(lowering, place, address, value);
    /* PEs that store their own values to one singular location are still a scatter. */
    if (value && value->is_plural && !place.on_pe && !address->is_plural)
        address =
            ir_temp(builder, ir_emit(builder, (IrInst){.op = IR_MOVE, .a = address}), IR_PTR, true);
    IrMemory memory = {
        .address = address, .value = value, .on_pe = place.on_pe, .is_volatile = place.is_volatile};
    return lower_emit(lowering, (IrInst){.op = op,
                                         .memory = memory,
                                         .remote = place.remote,
                                         .ignores_mask = value && place.is_new});
}

static IrValue *load(Lowering *lowering, Place place, IrValue *offset, IrType type)
{
    IrInst *inst = access_memory(lowering, IR_LOAD, place, offset, NULL);
    bool is_plural =
        place.on_pe ? place.remote.network != IR_PROC : inst->memory.address->is_plural;
    return ir_temp(&lowering->builder, inst, type, is_plural);
}

/* A bit-field is reached in aligned pieces that touch none but its own bytes. This gives the size
   of the piece that starts `at` bytes in, or 0 at the end. */
static int piece_size(const Member *field, int at)
{
    int left = (field->bit_offset + field->bit_width + 7) / 8 - at;
    int size = 8;
    while (size && (size > left || (field->offset + at) % size))
        size /= 2;
    return size;
}

/* Shifts left, or right if `count` is negative. */
static IrValue *shifted(IrBuilder *builder, IrValue *value, int count)
{
    return ir_binary_constant(builder, count < 0 ? IR_LSHR : IR_SHL, value,
                              count < 0 ? -count : count);
}

/* The low bits of `bits`, as the field's type. */
static IrValue *field_value(IrBuilder *builder, const Member *field, IrValue *bits, IrType type)
{
    int spare = ir_type_bits(bits->type) - field->bit_width;
    bool is_signed = type_is_signed(field->type);
    bits = ir_binary_constant(builder, is_signed ? IR_ASHR : IR_LSHR, shifted(builder, bits, spare),
                              spare);
    return ir_resize(builder, bits, type, is_signed);
}

static IrType field_work_type(const Member *field)
{
    return field->bit_offset + field->bit_width <= 32 ? IR_I32 : IR_I64;
}

static IrValue *load_bit_field(Lowering *lowering, Place place, IrType type)
{
    IrBuilder *builder = &lowering->builder;
    const Member *field = place.bit_field;
    IrValue *bits = ir_zero(builder, field_work_type(field));
    for (int at = 0, size; (size = piece_size(field, at)); at += size) {
        IrValue *piece =
            load(lowering, place, ir_integer(builder, IR_I64, at), ir_integer_type(size));
        piece = shifted(builder, ir_resize(builder, piece, bits->type, false),
                        8 * at - field->bit_offset);
        bits = ir_binary(builder, IR_OR, bits, piece);
    }
    return field_value(builder, field, bits, type);
}

static void store_bit_field(Lowering *lowering, Place place, IrValue *value)
{
    IrBuilder *builder = &lowering->builder;
    const Member *field = place.bit_field;
    value = ir_resize(builder, value, field_work_type(field), false);
    IrValue *ones =
        ir_integer(builder, value->type, (int64_t)(UINT64_MAX >> (64 - field->bit_width)));
    for (int at = 0, size; (size = piece_size(field, at)); at += size) {
        IrType type = ir_integer_type(size);
        IrValue *offset = ir_integer(builder, IR_I64, at);
        int count = field->bit_offset - 8 * at;
        IrValue *own = ir_resize(builder, shifted(builder, ones, count), type, false);
        IrValue *bits = ir_resize(builder, shifted(builder, value, count), type, false);
        IrValue *rest =
            ir_binary(builder, IR_AND, load(lowering, place, offset, type), ir_not(builder, own));
        bits = ir_binary(builder, IR_OR, rest, ir_binary(builder, IR_AND, bits, own));
        access_memory(lowering, IR_STORE, place, offset, bits);
    }
}

void place_read(Lowering *lowering, Place place, Leaf *leaves, size_t count)
{
    if (place.hop) {
        hop_read(lowering, place.hop, leaves, count);
        return;
    }
    for (Leaf *leaf = leaves; leaf < leaves + count; leaf++)
        leaf->value = place.bit_field ? load_bit_field(lowering, place, leaf->type)
                                      : load(lowering, place, leaf->offset, leaf->type);
}

void place_write(Lowering *lowering, Place place, const Leaf *leaves, size_t count)
{
    if (place.hop) {
        hop_write(lowering, place.hop, leaves, count);
    } else if (place.remote.network == IR_XNET) {
        /* The neighbour does the storing. The address is singular, so it is good there too. */
        Hop hop = {.remote = place.remote, .far = place};
        hop.far.remote = (IrRemote){0};
        hop_write(lowering, &hop, leaves, count);
    } else if (place.bit_field) {
        store_bit_field(lowering, place, leaves->value);
    } else {
        for (const Leaf *leaf = leaves; leaf < leaves + count; leaf++)
            access_memory(lowering, IR_STORE, place, leaf->offset, leaf->value);
    }
}

IrValue *place_load(Lowering *lowering, Place place, const Type *type)
{
    Leaf leaf = {ir_zero(&lowering->builder, IR_I64), lower_type(type), NULL};
    place_read(lowering, place, &leaf, 1);
    return leaf.value;
}

IrValue *place_store(Lowering *lowering, Place place, IrValue *value)
{
    IrBuilder *builder = &lowering->builder;
    place_write(lowering, place, &(Leaf){ir_zero(builder, IR_I64), value->type, value}, 1);
    const Member *field = place.bit_field;
    if (!field)
        return value;
    return field_value(builder, field, ir_resize(builder, value, field_work_type(field), false),
                       value->type);
}

/* C types as the IR sees them. */
#include "lower/lowering.h"
#include "sema/types/target.h"

/* No calling convention looks inside a larger struct. */
enum { LARGEST_IN_REGISTERS = 64 };

IrType lower_type(const Type *type)
{
    switch (type->kind) {
    case TYPE_FLOAT: return IR_F32;
    case TYPE_DOUBLE: return IR_F64;
    case TYPE_LDOUBLE: return IR_LONG_DOUBLE;
    case TYPE_POINTER: return type_is_plural(type->base) ? IR_I64 : IR_PTR;
    default: return type_is_integer(type) ? ir_integer_type(type_size(type)) : IR_VOID;
    }
}

static void add_fields(Arena *arena, IrAggregate *aggregate, const Type *type, int64_t offset)
{
    if (type->kind == TYPE_ARRAY) {
        int64_t step = type_size(type->base);
        for (int64_t i = 0; step && i < type->length; i++)
            add_fields(arena, aggregate, type->base, offset + i * step);
    } else if (type_is_record(type)) {
        VEC_EACH (entry, type->record->members) {
            const Member *member = *entry;
            if (!member->is_bit_field)
                add_fields(arena, aggregate, member->type, offset + member->offset);
            else
                for (int bit = 0; bit < member->bit_offset + member->bit_width; bit += 8)
                    VEC_PUSH(arena, aggregate->fields,
                             (IrField){offset + member->offset + bit / 8, IR_I8});
        }
    } else {
        VEC_PUSH(arena, aggregate->fields, (IrField){offset, lower_type(type)});
    }
}

const IrAggregate *lower_aggregate_type(Lowering *lowering, const Type *type)
{
    if (!type_is_record(type))
        return NULL;
    IrAggregate *aggregate = ARENA_NEW(lowering->arena, IrAggregate);
    aggregate->size = type_size(type);
    aggregate->align = type_align(type);
    aggregate->member_align = target_member_align(type);
    aggregate->is_homogeneous = target_is_homogeneous(type);
    if (aggregate->size <= LARGEST_IN_REGISTERS)
        add_fields(lowering->arena, aggregate, type, 0);
    return aggregate;
}

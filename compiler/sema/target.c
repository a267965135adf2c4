#include "sema/target.h"

#include <float.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG == 64, "constants are folded in the target's own long double");

enum { LDOUBLE_VALUE_BYTES = 10 };

const Type *target_va_list(Arena *arena)
{
    const Type *offset = type_basic(TYPE_UINT);
    const Type *area = type_pointer(arena, type_basic(TYPE_VOID));
    const Member fields[] = {
        {.name = "gp_offset", .type = offset, .offset = 0},
        {.name = "fp_offset", .type = offset, .offset = 4},
        {.name = "overflow_arg_area", .type = area, .offset = 8},
        {.name = "reg_save_area", .type = area, .offset = 16},
    };

    Record *record = ARENA_NEW(arena, Record);
    *record = (Record){.tag = "__va_list_tag", .is_complete = true, .size = 24, .align = 8};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        Member *member = ARENA_NEW(arena, Member);
        *member = fields[i];
        member->align = type_align(member->type);
        member->index = i;
        VEC_PUSH(arena, record->members, member);
        map_put(arena, &record->by_name, member->name, member);
    }
    return type_array(arena, type_copy(arena, &(Type){.kind = TYPE_STRUCT, .record = record}), 1);
}

void target_store_floating(unsigned char *bytes, TypeKind kind, long double value)
{
    if (kind == TYPE_FLOAT)
        memcpy(bytes, &(float){(float)value}, sizeof(float));
    else if (kind == TYPE_DOUBLE)
        memcpy(bytes, &(double){(double)value}, sizeof(double));
    else
        memcpy(bytes, &value, LDOUBLE_VALUE_BYTES);
}

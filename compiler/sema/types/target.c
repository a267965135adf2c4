#include "sema/types/target.h"

#include <string.h>

/* TYPE_POINTER stands for `void *`. */
typedef struct Field {
    const char *name;
    TypeKind kind;
} Field;

static const Type *struct_of(Arena *arena, const char *tag, const Field *fields)
{
    Record *record = ARENA_NEW(arena, Record);
    *record = (Record){.tag = tag, .is_complete = true, .align = TARGET_POINTER_SIZE};
    for (const Field *field = fields; field->name; field++) {
        const Type *type = field->kind == TYPE_POINTER ? type_pointer(arena, type_basic(TYPE_VOID))
                                                       : type_basic(field->kind);
        Member *member = ARENA_NEW(arena, Member);
        *member = (Member){.name = field->name,
                           .type = type,
                           .offset = record->size,
                           .align = type_align(type),
                           .index = record->members.count};
        record->size += type_size(type);
        VEC_PUSH(arena, record->members, member);
        map_put(arena, &record->by_name, member->name, member);
    }
    return type_copy(arena, &(Type){.kind = TYPE_STRUCT, .record = record});
}

const Type *target_va_list(Arena *arena)
{
    static const Field sysv[] = {{"gp_offset", TYPE_UINT},
                                 {"fp_offset", TYPE_UINT},
                                 {"overflow_arg_area", TYPE_POINTER},
                                 {"reg_save_area", TYPE_POINTER},
                                 {0}};
    static const Field aapcs[] = {{"__stack", TYPE_POINTER},  {"__gr_top", TYPE_POINTER},
                                  {"__vr_top", TYPE_POINTER}, {"__gr_offs", TYPE_INT},
                                  {"__vr_offs", TYPE_INT},    {0}};
    return TARGET_IS_AARCH64 ? struct_of(arena, "__va_list", aapcs)
                             : type_array(arena, struct_of(arena, "__va_list_tag", sysv), 1);
}

void target_store_floating(unsigned char *bytes, TypeKind kind, Real value)
{
    if (kind == TYPE_FLOAT)
        memcpy(bytes, &(float){(float)value}, sizeof(float));
    else if (kind == TYPE_DOUBLE)
        memcpy(bytes, &(double){(double)value}, sizeof(double));
    else
        memcpy(bytes, &value, REAL_BITS / 8);
}

/* Whether scalars of one floating type leave no gap in the type. The first one met sets `scalar`.
 */
static bool is_filled_with(const Type *type, const Type **scalar)
{
    if (type->kind == TYPE_ARRAY)
        return type->length > 0 && is_filled_with(type->base, scalar);
    if (!type_is_record(type)) {
        *scalar = *scalar ? *scalar : type;
        return type_is_floating(type) && type->kind == (*scalar)->kind;
    }
    int64_t filled = 0;
    VEC_EACH (entry, type->record->members) {
        const Member *member = *entry;
        if (member->is_bit_field && member->bit_width == 0 && type->kind == TYPE_STRUCT)
            continue;
        if (!is_filled_with(member->type, scalar))
            return false;
        int64_t size = type_size(member->type);
        filled = type->kind == TYPE_STRUCT ? filled + size : size > filled ? size : filled;
    }
    return filled == type_size(type);
}

bool target_is_homogeneous(const Type *type)
{
    const Type *scalar = NULL;
    return is_filled_with(type, &scalar) && scalar;
}

int64_t target_member_align(const Type *type)
{
    int64_t align = 1;
    VEC_EACH (member, type->record->members)
        align = (*member)->align > align ? (*member)->align : align;
    return align;
}

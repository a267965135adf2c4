/* Types in DWARF. A plural type is a typedef of the singular one, named as MPL spells it, so a
   pointer to it has C's arithmetic and holds the offset in PE memory. A plural variable is such a
   pointer, wrapped in a struct. runtime/debug/mpl-gdb.py knows them by these marks. */
#include "llvm/debug/debug.h"

#include "sema/types/compatible.h"

#include <string.h>

/* DWARF's numbers, which LLVM's C API leaves out. */
enum { ATE_BOOLEAN = 2, ATE_FLOAT = 4, ATE_SIGNED = 5, ATE_UNSIGNED = 7 };
enum { ATE_SIGNED_CHAR = 6, ATE_UNSIGNED_CHAR = 8 };
enum { TAG_STRUCT = 0x13, TAG_UNION = 0x17, TAG_CONST = 0x26, TAG_VOLATILE = 0x35 };

enum { POINTER_BITS = 64 };

typedef VEC(LLVMMetadataRef) NodeList;

static LLVMMetadataRef target_type(DebugUnit *unit, const Type *type);
static LLVMMetadataRef singular_type(DebugUnit *unit, const Type *type);

static LLVMMetadataRef named(const DebugUnit *unit, const char *name, LLVMMetadataRef type)
{
    return LLVMDIBuilderCreateTypedef(unit->builder, type, name, strlen(name), NULL, 0, NULL, 0);
}

static LLVMMetadataRef pointer_to(const DebugUnit *unit, LLVMMetadataRef target)
{
    return LLVMDIBuilderCreatePointerType(unit->builder, target, POINTER_BITS, 0, 0, "", 0);
}

static LLVMDWARFTypeEncoding encoding_of(const Type *type)
{
    if (type->kind == TYPE_BOOL)
        return ATE_BOOLEAN;
    if (type_is_floating(type))
        return ATE_FLOAT;
    if (type_size(type) == 1)
        return type_is_signed(type) ? ATE_SIGNED_CHAR : ATE_UNSIGNED_CHAR;
    return type_is_signed(type) ? ATE_SIGNED : ATE_UNSIGNED;
}

static LLVMMetadataRef basic_type(const DebugUnit *unit, const Type *type)
{
    const char *name =
        type->kind == TYPE_OPAQUE ? type->name : type_spelling(unit->arena, type_basic(type->kind));
    return LLVMDIBuilderCreateBasicType(unit->builder, name, strlen(name), 8 * type_size(type),
                                        encoding_of(type), LLVMDIFlagZero);
}

static LLVMMetadataRef array_type(DebugUnit *unit, const Type *type)
{
    if (type->size_variable)
        return singular_type(unit, type_element(type));
    LLVMMetadataRef range = LLVMDIBuilderGetOrCreateSubrange(unit->builder, 0, type->length);
    return LLVMDIBuilderCreateArrayType(unit->builder, type->length < 0 ? 0 : 8 * type_size(type),
                                        0, singular_type(unit, type->base), &range, 1);
}

static LLVMMetadataRef enum_type(DebugUnit *unit, const Type *type, const char *tag)
{
    const Record *record = type->record;
    NodeList values = {0};
    VEC_EACH (constant, record->enumerators)
        VEC_PUSH(unit->arena, values,
                 LLVMDIBuilderCreateEnumerator(unit->builder, constant->name,
                                               strlen(constant->name), constant->value,
                                               !type_is_signed(type)));
    return LLVMDIBuilderCreateEnumerationType(
        unit->builder, NULL, tag, strlen(tag), debug_file(unit, record->location),
        record->location.line, 8 * type_size(type), 0, values.items, values.count,
        basic_type(unit, type->base));
}

static NodeList members_of(DebugUnit *unit, const Record *record, LLVMMetadataRef owner)
{
    NodeList nodes = {0};
    VEC_EACH (entry, record->members) {
        const Member *member = *entry;
        const char *name = member->name ? member->name : "";
        LLVMMetadataRef type = singular_type(unit, member->type);
        LLVMMetadataRef file = debug_file(unit, member->location);
        int64_t bit = 8 * member->offset + member->bit_offset;
        if (!member->is_bit_field)
            VEC_PUSH(unit->arena, nodes,
                     LLVMDIBuilderCreateMemberType(
                         unit->builder, owner, name, strlen(name), file, member->location.line,
                         type_is_complete(member->type) ? 8 * type_size(member->type) : 0, 0, bit,
                         LLVMDIFlagZero, type));
        else if (member->name)
            VEC_PUSH(unit->arena, nodes,
                     LLVMDIBuilderCreateBitFieldMemberType(
                         unit->builder, owner, name, strlen(name), file, member->location.line,
                         member->bit_width, bit, 8 * member->offset, LLVMDIFlagZero, type));
    }
    return nodes;
}

/* A stand-in serves the members that point back. An identifier of its own keeps LLVM
   from merging, and so freeing, a node that the table holds. */
static LLVMMetadataRef struct_type(DebugUnit *unit, const Type *type, const char *tag,
                                   const char *key)
{
    const Record *record = type->record;
    unsigned kind = type->kind == TYPE_UNION ? TAG_UNION : TAG_STRUCT;
    LLVMMetadataRef file = debug_file(unit, record->location);
    int line = record->location.line;
    if (!record->is_complete)
        return LLVMDIBuilderCreateForwardDecl(unit->builder, kind, tag, strlen(tag), NULL, file,
                                              line, 0, 0, 0, "", 0);

    LLVMMetadataRef stand_in = LLVMDIBuilderCreateReplaceableCompositeType(
        unit->builder, kind, tag, strlen(tag), NULL, file, line, 0, 8 * record->size, 0,
        LLVMDIFlagZero, "", 0);
    map_put(unit->arena, &unit->records, key, stand_in);
    NodeList members = members_of(unit, record, stand_in);
    const char *id = arena_printf(unit->arena, "%d", ++*unit->record_count);
    LLVMMetadataRef node =
        kind == TAG_UNION
            ? LLVMDIBuilderCreateUnionType(unit->builder, NULL, tag, strlen(tag), file, line,
                                           8 * record->size, 0, LLVMDIFlagZero, members.items,
                                           members.count, 0, id, strlen(id))
            : LLVMDIBuilderCreateStructType(unit->builder, NULL, tag, strlen(tag), file, line,
                                            8 * record->size, 0, LLVMDIFlagZero, NULL,
                                            members.items, members.count, 0, NULL, id, strlen(id));
    LLVMMetadataReplaceAllUsesWith(stand_in, node);
    return node;
}

static LLVMMetadataRef record_type(DebugUnit *unit, const Type *type)
{
    const char *tag = type->record->tag ? type->record->tag : "";
    const char *key = arena_printf(unit->arena, "%p", (void *)type->record);
    LLVMMetadataRef node = map_get(&unit->records, key);
    if (!node) {
        node = type->kind == TYPE_ENUM ? enum_type(unit, type, tag)
                                       : struct_type(unit, type, tag, key);
        map_put(unit->arena, &unit->records, key, node);
    }
    return type->name ? named(unit, type->name, node) : node;
}

static LLVMMetadataRef unqualified_type(DebugUnit *unit, const Type *type)
{
    switch (type->kind) {
    case TYPE_VOID: return NULL;
    case TYPE_POINTER: return pointer_to(unit, target_type(unit, type->base));
    case TYPE_ARRAY: return array_type(unit, type);
    case TYPE_FUNCTION: return debug_function_type(unit, type);
    default: return type->record ? record_type(unit, type) : basic_type(unit, type);
    }
}

/* The type on one PE. */
static LLVMMetadataRef singular_type(DebugUnit *unit, const Type *type)
{
    LLVMMetadataRef node = unqualified_type(unit, type);
    if (type->qualifiers & QUALIFIER_VOLATILE)
        node = LLVMDIBuilderCreateQualifiedType(unit->builder, TAG_VOLATILE, node);
    if (type->qualifiers & QUALIFIER_CONST)
        node = LLVMDIBuilderCreateQualifiedType(unit->builder, TAG_CONST, node);
    return node;
}

static LLVMMetadataRef target_type(DebugUnit *unit, const Type *type)
{
    type = type->size_variable ? type_element(type) : type;
    LLVMMetadataRef node = singular_type(unit, type);
    return type_is_plural(type) ? named(unit, type_spelling(unit->arena, type), node) : node;
}

/* A struct of one pointer. */
static LLVMMetadataRef wrapper(const DebugUnit *unit, const char *name, const char *member,
                               LLVMMetadataRef target)
{
    LLVMMetadataRef field =
        LLVMDIBuilderCreateMemberType(unit->builder, NULL, member, strlen(member), NULL, 0,
                                      POINTER_BITS, 0, 0, LLVMDIFlagZero, pointer_to(unit, target));
    return named(unit, name,
                 LLVMDIBuilderCreateStructType(unit->builder, NULL, "", 0, NULL, 0, POINTER_BITS, 0,
                                               LLVMDIFlagZero, NULL, &field, 1, 0, NULL, "", 0));
}

/* LLVM's C API has no arrays of run-time size, so one appears as a pointer to its first scalar. */
LLVMMetadataRef debug_variable_type(DebugUnit *unit, const Type *type)
{
    LLVMMetadataRef node = target_type(unit, type);
    if (type->size_variable)
        return pointer_to(unit, node);
    return type_is_plural(type)
               ? wrapper(unit, type_spelling(unit->arena, type), "mpl_address", node)
               : node;
}

LLVMMetadataRef debug_active_set_type(DebugUnit *unit)
{
    return wrapper(unit, "mpl_active_set", "mpl_bits", NULL);
}

/* A plural result is in no register, and `finish` must not look for it there. */
LLVMMetadataRef debug_function_type(DebugUnit *unit, const Type *type)
{
    NodeList parts = {0};
    VEC_PUSH(unit->arena, parts,
             type_is_plural(type->base) ? named(unit, type_spelling(unit->arena, type->base), NULL)
                                        : singular_type(unit, type->base));
    VEC_EACH (parameter, type->parameters)
        VEC_PUSH(unit->arena, parts, target_type(unit, *parameter));
    if (type->is_variadic)
        VEC_PUSH(unit->arena, parts, NULL);
    return LLVMDIBuilderCreateSubroutineType(unit->builder, NULL, parts.items, parts.count,
                                             LLVMDIFlagZero);
}

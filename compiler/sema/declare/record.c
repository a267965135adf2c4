/* Structs, unions and enums (C11 6.7.2.1 to 6.7.2.3). */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"

#include <inttypes.h>

/* Thirty short lines can give a type a billion members, and a copy or a call visits them all. */
enum { MAX_RECORD_WEIGHT = 1 << 20 };

/* A struct or union whose members are being checked. */
typedef struct Builder {
    Checker *c;
    Record *record;
    Layout layout;
    bool is_packed;
    const Member *flexible;
} Builder;

static void add_name(Builder *builder, const char *name, Location location, Member *holder)
{
    Checker *c = builder->c;
    const Member *earlier = map_get(&builder->record->by_name, name);
    if (earlier) {
        sema_error(c, location, "duplicate member '%s'", name);
        sema_note(c, earlier->location, "the earlier one is here");
    } else {
        map_put(c->arena, &builder->record->by_name, name, holder);
    }
}

static void add_names(Builder *builder, Member *member)
{
    if (member->name) {
        add_name(builder, member->name, member->location, member);
    } else if (type_is_record(member->type)) {
        const Map *inner = &member->type->record->by_name;
        for (size_t i = 0; i < inner->capacity; i++)
            if (inner->entries[i].key)
                add_name(builder, inner->entries[i].key, member->location, member);
    }
}

static void inherit_properties(Record *record, const Type *member)
{
    const Type *element = type_element(member);
    const Record *inner = type_is_record(element) ? element->record : NULL;
    record->has_const_member |=
        element->qualifiers & QUALIFIER_CONST || (inner && inner->has_const_member);
    record->has_opaque_member |=
        element->kind == TYPE_OPAQUE || (inner && inner->has_opaque_member);
    record->weight += 1 + (inner ? inner->weight : 0);
    int depth = 1 + (member->kind == TYPE_ARRAY ? member->weight : 0) + (inner ? inner->depth : 0);
    record->depth = depth > record->depth ? depth : record->depth;
}

/* Why no member can have this type, or NULL. */
static const char *member_type_problem(Builder *builder, const Type *type)
{
    const Type *element = type_element(type);
    if (type->kind == TYPE_FUNCTION)
        return "cannot be a function, though it can point to one";
    if (type_is_plural(type))
        return "cannot be plural; declare the whole struct or union plural, or point to plural "
               "data";
    if (type_is_variably_modified(type))
        return "cannot have a size that is known only at run time";
    if (type->kind == TYPE_ARRAY && type->length < 0)
        return builder->layout.is_union || !builder->record->by_name.count
                   ? "can be a flexible array only after other members of a struct"
                   : NULL;
    if (!type_is_complete(type))
        return arena_printf(builder->c->arena, "has the incomplete type '%s'",
                            sema_spell(builder->c, type));
    if (type_is_record(element) && element->record->depth >= AST_MAX_DEPTH)
        return arena_printf(builder->c->arena, "is nested more than %d levels deep", AST_MAX_DEPTH);
    if (type_is_record(element) &&
        element->record->weight > MAX_RECORD_WEIGHT - builder->record->weight)
        return arena_printf(builder->c->arena,
                            "brings the members, nested ones too, to more than %d",
                            MAX_RECORD_WEIGHT);
    if (type_size(type) > MAX_OBJECT_SIZE - builder->layout.next_bit / 8)
        return "makes the type too large";
    return NULL;
}

static void check_bit_field(Checker *c, Member *member, const AstExpr *ast)
{
    const Expr *width = check_integer_constant(c, ast, "a bit-field's width");
    if (expr_is_poison(width) || member->type->kind == TYPE_ERROR)
        return;
    int64_t most = member->type->kind == TYPE_BOOL ? 1 : 8 * type_size(member->type);
    if (!type_is_integer(member->type)) {
        sema_error(c, member->location, "a bit-field must have an integer type, not '%s'",
                   sema_spell(c, member->type));
    } else if (width->integer > (uint64_t)most || (width->integer == 0 && member->name)) {
        sema_error(c, ast_expr_start(ast), "the width of this bit-field must be %d to %" PRId64,
                   member->name != NULL, most);
    } else {
        member->is_bit_field = true;
        member->bit_width = (int)width->integer;
    }
}

static void add_member(Builder *builder, const Specifiers *specifiers, const Declared *declared,
                       const AstExpr *bit_width)
{
    Checker *c = builder->c;
    Member *member = ARENA_NEW(c->arena, Member);
    *member = (Member){declared->name.text, declared->type, declared->name.location,
                       .index = builder->record->members.count};
    if (builder->flexible)
        sema_error(c, builder->flexible->location,
                   "the flexible array '%s' must be the last member", builder->flexible->name);
    const char *problem = member_type_problem(builder, member->type);
    if (problem) {
        sema_error(c, member->location, "the member '%s' %s",
                   member->name ? member->name : "<unnamed>", problem);
        member->type = type_basic(TYPE_ERROR);
    }
    builder->flexible = type_is_complete(member->type) ? NULL : member;
    if (bit_width)
        check_bit_field(c, member, bit_width);
    if (bit_width && specifiers->align)
        sema_error(c, member->location, "'_Alignas' is not allowed on a bit-field");

    layout_place(&builder->layout, member,
                 builder->is_packed || declared->attributes.flags & ATTRIBUTE_PACKED,
                 declared_alignment(c, specifiers, declared));
    inherit_properties(builder->record, member->type);
    add_names(builder, member);
    VEC_PUSH(c->arena, builder->record->members, member);
}

static bool is_anonymous_record(const AstDeclaration *ast)
{
    VEC_EACH (it, ast->specifiers)
        if ((*it)->kind == AST_STRUCT || (*it)->kind == AST_UNION)
            return !(*it)->tagged->tag.text;
    return false;
}

static void check_members(Builder *builder, const AstDeclaration *ast)
{
    Checker *c = builder->c;
    if (ast->kind == AST_STATIC_ASSERT) {
        check_static_assert(c, ast);
        return;
    }
    Specifiers specifiers = check_specifiers(c, ast, PLACE_MEMBER);
    if (!ast->declarators.count && is_anonymous_record(ast)) {
        Declared declared = {{NULL, ast->location}, specifiers.type, specifiers.attributes, NULL};
        add_member(builder, &specifiers, &declared, NULL);
    } else if (!ast->declarators.count) {
        sema_warning(c, ast->location, "this declares no member");
    }
    VEC_EACH (declarator, ast->declarators) {
        Declared declared = check_declarator(c, &specifiers, *declarator);
        add_member(builder, &specifiers, &declared, (*declarator)->bit_width);
    }
}

static void define_record(Checker *c, const Type *type, const AstTagged *ast,
                          const Attributes *attributes)
{
    Builder builder = {c,
                       type->record,
                       {.is_union = type->kind == TYPE_UNION, .pack = ast->pack},
                       .is_packed = attributes->flags & ATTRIBUTE_PACKED};
    VEC_EACH (member, ast->members)
        check_members(&builder, *member);
    layout_finish(&builder.layout, type->record, attributes->align);
    type->record->is_transparent = attributes->flags & ATTRIBUTE_TRANSPARENT;
}

/* The least and greatest value of an enum. Zero counts among them. */
typedef struct Range {
    int64_t least;
    uint64_t greatest;
} Range;

static const Type *type_for_range(Range range, int64_t size)
{
    bool is_signed = range.least < 0;
    for (; size < 8; size *= 2) {
        uint64_t max = UINT64_MAX >> (64 - 8 * size + is_signed);
        if (range.greatest <= max && range.least >= -(int64_t)max - 1)
            break;
    }
    return type_integer(size, is_signed);
}

static Range widened(Range range, const Expr *value)
{
    if (type_is_signed(value->type) && (int64_t)value->integer < 0)
        range.least = (int64_t)value->integer < range.least ? (int64_t)value->integer : range.least;
    else
        range.greatest = value->integer > range.greatest ? value->integer : range.greatest;
    return range;
}

static Expr *enumerator_value(Checker *c, const AstEnumerator *ast, Expr *previous)
{
    Location at = ast->name.location;
    Expr *value = NULL;
    if (ast->value) {
        value = check_integer_constant(c, ast->value, "an enumerator's value");
    } else if (previous) {
        value = expr_binary(c, at, OP_ADD, previous, expr_int(c, at, 1));
        if (expr_binary(c, at, OP_LT, value, previous)->integer)
            sema_error(c, at, "the value of '%s' overflows", ast->name.text);
    }
    if (!value || expr_is_poison(value))
        return expr_int(c, at, 0);
    /* As in GNU C, one that an int cannot hold keeps its type. */
    Range range = widened((Range){0}, value);
    bool fits_int = range.least >= INT32_MIN && range.greatest <= INT32_MAX;
    return fits_int ? expr_convert(c, value, type_basic(TYPE_INT)) : expr_promote(c, value);
}

static void define_enum(Checker *c, Type *type, const AstTagged *ast, const Attributes *attributes)
{
    Range range = {0};
    Expr *value = NULL;
    VEC(Binding *) wide = {0};
    VEC_EACH (enumerator, ast->enumerators) {
        value = enumerator_value(c, enumerator, value);
        range = widened(range, value);
        VEC_PUSH(c->arena, type->record->enumerators,
                 (Enumerator){enumerator->name.text, (int64_t)value->integer});
        Binding *binding = scope_bind_new(
            c, (Binding){BINDING_CONSTANT, enumerator->name, value->type, .value = value->integer});
        if (value->type->kind != TYPE_INT)
            VEC_PUSH(c->arena, wide, binding);
    }
    const Type *base = type_for_range(range, attributes->flags & ATTRIBUTE_PACKED ? 1 : 4);
    const Type *adjusted = attributes_adjust_type(c, attributes, base);
    /* Qualified copies made before the definition share this node. */
    *(Type *)type->base = type_is_integer(adjusted) ? *adjusted : *base;
    VEC_EACH (binding, wide)
        (*binding)->type = base;
}

static Type *new_tagged(Checker *c, TypeKind kind, AstName tag)
{
    Record *record = ARENA_NEW(c->arena, Record);
    record->tag = tag.text;
    record->location = tag.location;
    Type *type = type_copy(c->arena, &(Type){.kind = kind, .record = record});
    if (kind == TYPE_ENUM)
        type->base = type_copy(c->arena, type_basic(TYPE_UINT));
    if (!tag.text)
        return type;
    scope_bind(c, (Binding){BINDING_TAG, tag, .tagged = type});
    if (c->scope->is_prototype)
        sema_warning(c, tag.location, "'%s' will not be visible outside this parameter list",
                     sema_spell(c, type));
    return type;
}

/* Returns NULL after an error. */
static Type *find_tagged(Checker *c, TypeKind kind, const AstTagged *ast, bool is_alone)
{
    AstName tag = ast->tag;
    const Binding *binding = NULL;
    if (tag.text)
        binding = ast->has_body || is_alone ? scope_find_here(c, SPACE_TAG, tag.text)
                                            : scope_find(c, SPACE_TAG, tag.text);
    if (!binding)
        return new_tagged(c, kind, tag);

    Type *type = binding->tagged;
    if (type->kind != kind)
        sema_error(c, tag.location, "'%s' is already the tag of '%s'", tag.text,
                   sema_spell(c, type));
    else if (ast->has_body && (type->record->is_complete || type->record->is_being_defined))
        sema_error(c, tag.location, "redefinition of '%s'", sema_spell(c, type));
    else
        return type;
    sema_note(c, type->record->location, "the earlier declaration is here");
    return NULL;
}

const Type *check_tagged(Checker *c, const AstSpecifier *ast, bool is_alone)
{
    TypeKind kind = ast->kind == AST_STRUCT  ? TYPE_STRUCT
                    : ast->kind == AST_UNION ? TYPE_UNION
                                             : TYPE_ENUM;
    Type *type = find_tagged(c, kind, ast->tagged, is_alone);
    if (!type)
        return type_basic(TYPE_ERROR);
    if (!ast->tagged->has_body)
        return type;

    Attributes attributes = {0};
    attributes_read(c, &attributes, ast->tagged->attributes);
    attributes_refuse_unsupported(c, &attributes);
    Record *record = type->record;
    record->location = ast->tagged->tag.location;
    record->is_being_defined = true;
    if (kind == TYPE_ENUM)
        define_enum(c, type, ast->tagged, &attributes);
    else
        define_record(c, type, ast->tagged, &attributes);
    record->is_being_defined = false;
    record->is_complete = true;
    return type;
}

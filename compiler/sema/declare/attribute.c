/* GNU attributes. Most only advise a compiler, and are ignored. */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"
#include "sema/types/target.h"

#include <inttypes.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const struct {
    const char *name;
    AttributeFlag flag;
} flags[] = {
    {"packed", ATTRIBUTE_PACKED},
    {"transparent_union", ATTRIBUTE_TRANSPARENT},
    {"weak", ATTRIBUTE_WEAK},
    {"noreturn", ATTRIBUTE_NORETURN},
    {"noinline", ATTRIBUTE_NOINLINE},
    {"constructor", ATTRIBUTE_CONSTRUCTOR},
    {"destructor", ATTRIBUTE_DESTRUCTOR},
    {"gnu_inline", ATTRIBUTE_GNU_INLINE},
    {"mpl_mixed", ATTRIBUTE_MIXED},
    {"used", ATTRIBUTE_USED},
    {"unused", ATTRIBUTE_UNUSED},
};

/* Ignoring one of these would make a program do something else. */
static const char *const unsupported[] = {
    "alias", "cleanup",      "ext_vector_type",      "ifunc",   "interrupt", "ms_abi",  "ms_struct",
    "naked", "overloadable", "scalar_storage_order", "section", "symver",    "weakref",
};

/* `__packed__` is `packed`. */
static const char *plain_name(Checker *c, const char *name)
{
    size_t length = strlen(name);
    if (length > 4 && strncmp(name, "__", 2) == 0 && strcmp(name + length - 2, "__") == 0)
        return arena_strndup(c->arena, name + 2, length - 4);
    return name;
}

int64_t check_alignment(Checker *c, const AstExpr *ast)
{
    const Expr *value = check_integer_constant(c, ast, "an alignment");
    if (expr_is_poison(value))
        return 0;
    if (value->integer <= MAX_ALIGNMENT && (value->integer & (value->integer - 1)) == 0)
        return (int64_t)value->integer;
    sema_error(c, ast_expr_start(ast), "an alignment must be a power of two, up to %" PRId64,
               MAX_ALIGNMENT);
    return 0;
}

static Visibility read_visibility(Checker *c, Location location, const AstExpr *argument)
{
    Visibility visibility = VISIBILITY_UNSET;
    if (argument && argument->kind == AST_STRING)
        visibility =
            visibility_named((const char *)string_decode(c, location, argument->strings).bytes);
    if (!visibility)
        sema_warning(c, location, "ignoring a visibility that is not " VISIBILITY_NAMES);
    return visibility;
}

static void read_one(Checker *c, Attributes *attributes, const AstAttribute *ast)
{
    AstName name = {plain_name(c, ast->name.text), ast->name.location};
    const AstExpr *argument = ast->arguments.count ? ast->arguments.items[0] : NULL;
    if (strcmp(name.text, "aligned") == 0) {
        int64_t align = argument ? check_alignment(c, argument) : TARGET_MAX_ALIGN;
        attributes->align = align > attributes->align ? align : attributes->align;
    } else if (strcmp(name.text, "vector_size") == 0 && argument) {
        attributes->vector_size = check_alignment(c, argument);
    } else if (strcmp(name.text, "mode") == 0 && argument && argument->kind == AST_NAME) {
        attributes->mode = (AstName){plain_name(c, argument->text), argument->location};
    } else if (strcmp(name.text, "visibility") == 0) {
        attributes->visibility = read_visibility(c, name.location, argument);
    }

    for (size_t i = 0; i < COUNT(flags); i++) {
        if (strcmp(name.text, flags[i].name) != 0)
            continue;
        attributes->flags |= flags[i].flag;
        if (argument && flags[i].flag & (ATTRIBUTE_CONSTRUCTOR | ATTRIBUTE_DESTRUCTOR))
            attributes->unsupported =
                (AstName){arena_printf(c->arena, "%s(priority)", name.text), name.location};
    }
    for (size_t i = 0; i < COUNT(unsupported); i++)
        if (strcmp(name.text, unsupported[i]) == 0)
            attributes->unsupported = name;
}

void attributes_read(Checker *c, Attributes *attributes, AstAttributes list)
{
    VEC_EACH (attribute, list)
        read_one(c, attributes, attribute);
}

static const Type *type_in_mode(Checker *c, AstName mode, const Type *type)
{
    static const struct {
        const char *name;
        int64_t size;
        TypeKind floating;
    } modes[] = {
        {"QI", 1, 0},
        {"HI", 2, 0},
        {"SI", 4, 0},
        {"DI", 8, 0},
        {"byte", 1, 0},
        {"word", 8, 0},
        {"pointer", 8, 0},
        {"unwind_word", 8, 0},
        {"SF", 4, TYPE_FLOAT},
        {"DF", 8, TYPE_DOUBLE},
        {"XF", 16, TYPE_LDOUBLE},
    };
    for (size_t i = 0; i < COUNT(modes); i++) {
        if (strcmp(mode.text, modes[i].name) != 0)
            continue;
        if (modes[i].floating && type_is_floating(type))
            return type_basic(modes[i].floating);
        if (!modes[i].floating && type_is_integer(type))
            return type_integer(modes[i].size, type_is_signed(type));
        if (type->kind == TYPE_POINTER && modes[i].size == TARGET_POINTER_SIZE)
            return type;
    }
    const char *name =
        arena_printf(c->arena, "%s __attribute__((mode(%s)))", sema_spell(c, type), mode.text);
    return type_opaque(c->arena, name, strcmp(mode.text, "TC") == 0 ? 32 : 16, 16);
}

const Type *attributes_adjust_type(Checker *c, const Attributes *attributes, const Type *type)
{
    unsigned qualifiers = type_qualifiers(type);
    if (attributes->mode.text)
        type = type_in_mode(c, attributes->mode, type);
    if (attributes->vector_size) {
        const char *name = arena_printf(c->arena, "%s __attribute__((vector_size(%" PRId64 ")))",
                                        sema_spell(c, type), attributes->vector_size);
        type = type_opaque(c->arena, name, attributes->vector_size, attributes->vector_size);
    }
    return type_with_qualifiers(c->arena, type, qualifiers);
}

void attributes_refuse_unsupported(Checker *c, const Attributes *attributes)
{
    if (attributes->unsupported.text)
        sema_unsupported(
            c, attributes->unsupported.location,
            arena_printf(c->arena, "the attribute '%s'", attributes->unsupported.text));
}

void attributes_apply(Checker *c, const Attributes *attributes, Symbol *symbol)
{
    unsigned set = attributes->flags;
    Entity *entity = symbol_entity(symbol);
    entity->may_be_unused |= (set & ATTRIBUTE_UNUSED) != 0;
    symbol->is_used |= (set & ATTRIBUTE_USED) != 0;
    symbol->is_weak |= set & ATTRIBUTE_WEAK && symbol->linkage == LINKAGE_EXTERNAL;
    if (attributes->visibility)
        symbol->visibility = attributes->visibility;
    if (symbol->type->kind == TYPE_FUNCTION) {
        symbol->is_noreturn |= (set & ATTRIBUTE_NORETURN) != 0;
        symbol->is_noinline |= (set & ATTRIBUTE_NOINLINE) != 0;
        symbol->is_constructor |= (set & ATTRIBUTE_CONSTRUCTOR) != 0;
        symbol->is_destructor |= (set & ATTRIBUTE_DESTRUCTOR) != 0;
        symbol->takes_mixed_arguments |= (set & ATTRIBUTE_MIXED) != 0;
        symbol->is_used |= symbol->is_constructor || symbol->is_destructor;
    }

    /* What a system header declares matters only if the program uses it. */
    if (attributes->unsupported.text && attributes->unsupported.location.file->is_system &&
        symbol->linkage != LINKAGE_NONE)
        entity->unsupported = attributes->unsupported;
    else
        attributes_refuse_unsupported(c, attributes);
}

/* The header stands alone. It names structs by their tags and leaves their members to the header
   that the program already has for them, so the two can be included together, in either order. */
#include "driver/header.h"

#include "driver/files/path.h"
#include "support/map.h"

#include <ctype.h>
#include <string.h>

#define OPENING "/* Written by mplc --header."

typedef VEC(const char *) Lines;

typedef struct Header {
    Arena *arena;
    Map seen; /* the symbols' names, and the lines of `tags` */
    Lines tags, declarations;
    const char *obstacle; /* why C cannot use the symbol in hand, or NULL */
} Header;

static const char *const basic_names[] = {
    [TYPE_VOID] = "void",
    [TYPE_BOOL] = "bool",
    [TYPE_CHAR] = "char",
    [TYPE_SCHAR] = "signed char",
    [TYPE_UCHAR] = "unsigned char",
    [TYPE_SHORT] = "short",
    [TYPE_USHORT] = "unsigned short",
    [TYPE_INT] = "int",
    [TYPE_UINT] = "unsigned",
    [TYPE_LONG] = "long",
    [TYPE_ULONG] = "unsigned long",
    [TYPE_LLONG] = "long long",
    [TYPE_ULLONG] = "unsigned long long",
    [TYPE_FLOAT] = "float",
    [TYPE_DOUBLE] = "double",
    [TYPE_LDOUBLE] = "long double",
};

/* Names in MPL, but not in C++. */
static const char cxx_keywords[] =
    " alignas alignof and and_eq bitand bitor bool catch char8_t char16_t char32_t class co_await"
    " co_return co_yield compl concept const_cast consteval constexpr constinit decltype delete"
    " dynamic_cast explicit export false friend mutable namespace new noexcept not not_eq nullptr"
    " operator or or_eq private protected public reinterpret_cast requires static_assert"
    " static_cast template this thread_local throw true try typeid typename using virtual wchar_t"
    " xor xor_eq ";

static const char *portable_name(const Header *header, const char *name)
{
    bool is_keyword = strstr(cxx_keywords, arena_printf(header->arena, " %s ", name));
    return is_keyword ? arena_printf(header->arena, "%s_", name) : name;
}

static bool is_new(Header *header, const char *key)
{
    if (map_get(&header->seen, key))
        return false;
    map_put(header->arena, &header->seen, key, header);
    return true;
}

static const char *qualifiers_of(const Header *header, const Type *type)
{
    return arena_printf(header->arena, "%s%s%s",
                        type->qualifiers & QUALIFIER_PLURAL ? "/* plural */ " : "",
                        type->qualifiers & QUALIFIER_CONST ? "const " : "",
                        type->qualifiers & QUALIFIER_VOLATILE ? "volatile " : "");
}

/* Whether the type can be written without a definition of its own. */
static bool has_name(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return !type->size_variable && has_name(type->base);
    if (type_is_record(type))
        return type->record->tag && strncmp(type->record->tag, "__va_list", 9) != 0;
    return type->kind != TYPE_OPAQUE;
}

static const char *specifier_of(Header *header, const Type *type)
{
    if (!has_name(type)) {
        header->obstacle = "its type has no name in C; give the struct or union a tag";
        return "";
    }
    if (!type_is_record(type))
        return basic_names[type->kind == TYPE_ENUM ? type->base->kind : type->kind];
    const char *specifier =
        arena_printf(header->arena, "%s %s", type->kind == TYPE_STRUCT ? "struct" : "union",
                     portable_name(header, type->record->tag));
    if (is_new(header, specifier))
        VEC_PUSH(header->arena, header->tags, specifier);
    return specifier;
}

static const char *declare(Header *header, const Type *type, const char *declarator);

/* What a caller without a prototype passes (C11 6.5.2.2p6). */
static const Type *promoted(const Type *type)
{
    static const Type int_type = {.kind = TYPE_INT}, double_type = {.kind = TYPE_DOUBLE};
    if (type->kind == TYPE_FLOAT)
        return &double_type;
    return type->kind >= TYPE_BOOL && type->kind < TYPE_INT ? &int_type : type;
}

/* `definition` gives the parameters' names, and a K&R function's types. It may be NULL. */
static const char *declare_function(Header *header, const Type *type, const char *declarator,
                                    const Symbol *definition)
{
    Arena *arena = header->arena;
    bool is_plural = type_is_plural(type->base);
    const char *list = "";
    size_t count = definition ? definition->parameters.count : type->parameters.count;
    for (size_t i = 0; i < count; i++) {
        const Symbol *named = definition ? definition->parameters.items[i] : NULL;
        const Type *parameter = named ? named->type : type->parameters.items[i];
        is_plural |= type_is_plural(parameter);
        const char *text = declare(header, type->has_prototype ? parameter : promoted(parameter),
                                   named && named->name ? portable_name(header, named->name) : "");
        list = arena_printf(arena, "%s%s%s", list, i ? ", " : "", text);
    }
    if (is_plural && definition)
        header->obstacle = "C cannot pass or receive plural values; use a pointer to plural data";
    if (count == 0 && (type->has_prototype || definition))
        list = "void";
    return declare(
        header, type->base,
        arena_printf(arena, "%s(%s%s)", declarator, list, type->is_variadic ? ", ..." : ""));
}

static const char *declare_pointer(Header *header, const Type *type, const char *declarator)
{
    const Type *target = type->base;
    const Type anything = {.kind = TYPE_VOID, .qualifiers = target->qualifiers};
    if (!has_name(target) || (target->kind == TYPE_ARRAY && type_is_record(target->base)))
        target = &anything;
    bool needs_parentheses = target->kind == TYPE_ARRAY || target->kind == TYPE_FUNCTION;
    return declare(header, target,
                   arena_printf(header->arena, needs_parentheses ? "(*%s%s)" : "*%s%s",
                                qualifiers_of(header, type), declarator));
}

/* Wraps the declarator from the inside out, as C reads it. */
static const char *declare(Header *header, const Type *type, const char *declarator)
{
    Arena *arena = header->arena;
    switch (type->kind) {
    case TYPE_POINTER: return declare_pointer(header, type, declarator);
    case TYPE_FUNCTION: return declare_function(header, type, declarator, NULL);
    case TYPE_ARRAY:
        if (type_is_record(type->base))
            header->obstacle = "an array of structs needs their definition; declare it by hand";
        return declare(
            header, type->base,
            arena_printf(arena, "%s[%s]", declarator,
                         type->length < 0 ? "" : arena_printf(arena, "%ld", type->length)));
    default:
        return arena_printf(arena, "%s%s%s%s", qualifiers_of(header, type),
                            specifier_of(header, type), *declarator ? " " : "", declarator);
    }
}

static void add_symbol(Header *header, Diagnostics *diagnostics, const Symbol *symbol)
{
    Arena *arena = header->arena;
    const char *name = portable_name(header, symbol->name);
    header->obstacle = NULL;
    const char *text =
        symbol->type->kind == TYPE_FUNCTION
            ? declare_function(header, symbol->type, name, symbol)
            : arena_printf(arena, "extern %s%s", symbol->is_thread_local ? "__thread " : "",
                           declare(header, symbol->type, name));
    if (symbol->link_name || name != symbol->name)
        text = arena_printf(arena, "%s __asm__(\"%s\")", text,
                            symbol->link_name ? symbol->link_name : symbol->name);
    if (header->obstacle)
        diag_report(diagnostics, SEVERITY_WARNING, symbol->location,
                    "'%s' is left out of the header: %s", symbol->name, header->obstacle);
    else
        VEC_PUSH(arena, header->declarations, text);
}

static const char *guard_for(Arena *arena, const char *path)
{
    char *guard =
        arena_printf(arena, "MPL_VISIBLE_%s_H", path_with_suffix(arena, path_name(path), ""));
    for (char *c = guard; *c; c++)
        *c = isalnum((unsigned char)*c) ? (char)toupper((unsigned char)*c) : '_';
    return guard;
}

static void print_lines(FILE *out, Lines lines)
{
    VEC_EACH (line, lines)
        fprintf(out, "%s;\n", *line);
    if (lines.count)
        fputc('\n', out);
}

void header_write(FILE *out, Diagnostics *diagnostics, const Unit *const *units, size_t count)
{
    Arena arena = {0};
    Header header = {.arena = &arena};
    for (size_t i = 0; i < count; i++) {
        VEC_EACH (it, units[i]->globals) {
            const Symbol *symbol = *it;
            if (symbol->is_visible && symbol->is_defined && symbol->linkage == LINKAGE_EXTERNAL &&
                strcmp(symbol->name, "main") != 0 && is_new(&header, symbol->name))
                add_symbol(&header, diagnostics, symbol);
        }
    }

    const char *guard = guard_for(&arena, units[0]->path);
    fprintf(out,
            OPENING
            " What is marked plural lives on the PEs: C may pass its\n"
            "   address on, to MPL or to blockIn and blockOut, but must not read or write it. */\n"
            "#ifndef %s\n#define %s\n\n"
            "#ifdef __cplusplus\nextern \"C\" {\n#else\n#include <stdbool.h>\n#endif\n\n",
            guard, guard);
    print_lines(out, header.tags);
    print_lines(out, header.declarations);
    fputs("#ifdef __cplusplus\n}\n#endif\n\n#endif\n", out);
    arena_free(&arena);
}

bool header_is_ours(const char *text)
{
    return strncmp(text, OPENING, strlen(OPENING)) == 0;
}

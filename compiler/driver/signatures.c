/* docs/commands.md has the format. */
#include "driver/signatures.h"

#include "sema/types/compatible.h"
#include "support/map.h"

#include <inttypes.h>
#include <string.h>

typedef struct Writer {
    Arena arena;
    FILE *out;
} Writer;

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void write_string(FILE *out, const char *text)
{
    if (!text) {
        fputs("null", out);
        return;
    }
    fputc('"', out);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(out, *c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    fputc('"', out);
}

static const char *kind_of(const Type *type)
{
    switch (type->kind) {
    case TYPE_VOID: return "void";
    case TYPE_BOOL: return "bool";
    case TYPE_POINTER: return "pointer";
    default: break;
    }
    if (type_is_integer(type))
        return type_is_signed(type) ? "signed" : "unsigned";
    return type_is_floating(type) ? "float" : "other";
}

static void write_type(Writer *writer, const Type *type)
{
    FILE *out = writer->out;
    fputs("{\"spelling\": ", out);
    write_string(out, type_spelling(&writer->arena, type));
    fprintf(out, ", \"kind\": \"%s\", \"plural\": %s, \"const\": %s", kind_of(type),
            truth(type_is_plural(type)), truth(type_qualifiers(type) & QUALIFIER_CONST));
    if (type_is_arithmetic(type))
        fprintf(out, ", \"bytes\": %" PRId64, type_size(type));
    if (type->kind == TYPE_CHAR)
        fputs(", \"text\": true", out);
    if (type->kind == TYPE_POINTER) {
        fputs(", \"target\": ", out);
        write_type(writer, type->base);
    }
    fputc('}', out);
}

static void write_function(Writer *writer, const Symbol *symbol)
{
    FILE *out = writer->out;
    fputs("\n  {\"name\": ", out);
    write_string(out, symbol->name);
    fputs(", \"symbol\": ", out);
    write_string(out, symbol->link_name ? symbol->link_name : symbol->name);
    fprintf(out, ", \"variadic\": %s,\n   \"result\": ", truth(symbol->type->is_variadic));
    write_type(writer, symbol->type->base);
    fputs(",\n   \"parameters\": [", out);
    for (size_t i = 0; i < symbol->parameters.count; i++) {
        fputs(i ? ",\n    {\"name\": " : "\n    {\"name\": ", out);
        write_string(out, symbol->parameters.items[i]->name);
        fputs(", \"type\": ", out);
        write_type(writer, symbol->type->parameters.items[i]);
        fputc('}', out);
    }
    fputs("]}", out);
}

/* Whether it is an object that one call may leave changed for the next. */
static bool is_variable(const Symbol *symbol)
{
    return symbol->type->kind != TYPE_FUNCTION && symbol->name && !symbol->is_literal &&
           !(type_qualifiers(symbol->type) & QUALIFIER_CONST);
}

void signatures_write(FILE *out, const Unit *const *units, size_t count)
{
    Writer writer = {.out = out};
    Map seen = {0};
    bool has_main = false, has_variables = false;
    const char *separator = "";

    fputs("{\"functions\": [", out);
    for (size_t i = 0; i < count; i++) {
        VEC_EACH (it, units[i]->globals) {
            const Symbol *symbol = *it;
            if (!symbol->is_defined)
                continue;
            has_variables |= is_variable(symbol);
            if (symbol->type->kind != TYPE_FUNCTION || symbol->linkage != LINKAGE_EXTERNAL)
                continue;
            if (strcmp(symbol->name, "main") == 0) {
                has_main = true;
            } else if (symbol->is_visible && !map_get(&seen, symbol->name)) {
                map_put(&writer.arena, &seen, symbol->name, &writer);
                fputs(separator, out);
                write_function(&writer, symbol);
                separator = ",";
            }
        }
    }
    fprintf(out, "],\n \"main\": %s, \"variables\": %s}\n", truth(has_main), truth(has_variables));
    arena_free(&writer.arena);
}

/* Compares the arguments of printf, scanf and their kin with a literal format. A port from 32 bits
   goes wrong here more often than anywhere else. */
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"

#include <string.h>

typedef struct Formatter {
    const char *name;
    size_t format; /* which argument */
    bool scans;
} Formatter;

static const Formatter formatters[] = {
    {"printf", 0, false},    {"fprintf", 1, false},    {"sprintf", 1, false},
    {"snprintf", 2, false},  {"p_printf", 0, false},   {"p_fprintf", 1, false},
    {"p_sprintf", 1, false}, {"p_snprintf", 2, false}, {"scanf", 0, true},
    {"fscanf", 1, true},     {"sscanf", 1, true},
};

typedef struct Reader {
    Checker *c;
    const Symbol *callee;
    bool scans;
    ExprList arguments;
    size_t next;
    const char *start, *at; /* of the conversion, and within it */
} Reader;

static void complain(Reader *reader, Severity severity, const Expr *argument, const char *problem)
{
    diag_report(reader->c->diagnostics, severity, argument->location, "'%.*s' %s",
                (int)(reader->at - reader->start), reader->start, problem);
}

/* A number travels as its promoted type, and signs do not matter. `void` is any target. */
static bool fits(const Type *given, const Type *wanted)
{
    if (given->kind == TYPE_POINTER && wanted->kind == TYPE_POINTER)
        return given->base->kind == TYPE_VOID || wanted->base->kind == TYPE_VOID ||
               fits(type_element(given->base), wanted->base);
    return type_is_arithmetic(given) && type_is_arithmetic(wanted) &&
           type_is_floating(given) == type_is_floating(wanted) &&
           type_size(given) == type_size(wanted);
}

/* Returns false if the arguments have run out. */
static bool take(Reader *reader, const Type *wanted)
{
    Checker *c = reader->c;
    if (reader->next == reader->arguments.count) {
        complain(reader, SEVERITY_WARNING, reader->arguments.items[reader->next - 1],
                 "has no argument");
        return false;
    }
    const Expr *argument = reader->arguments.items[reader->next++];
    const Type *given = argument->type;
    bool is_followed = wanted->kind == TYPE_POINTER && wanted->base->kind != TYPE_VOID;
    if (!fits(given, wanted)) {
        /* The low half of a long is what an old program would have printed. */
        bool is_mild =
            wanted->kind == TYPE_INT && type_is_scalar(given) && !type_is_floating(given);
        complain(reader, is_mild ? SEVERITY_ADVICE : SEVERITY_WARNING, argument,
                 arena_printf(c->arena, "takes '%s', not '%s'", sema_spell(c, wanted),
                              sema_spell(c, type_of_value(c->arena, given))));
    } else if (is_followed && type_is_plural(given->base) &&
               !reader->callee->takes_mixed_arguments) {
        complain(reader, SEVERITY_WARNING, argument,
                 reader->scans
                     ? "cannot store on the PEs; read into a singular variable, and assign that"
                     : "cannot reach a string on the PEs; call 'p_printf'");
    }
    return true;
}

/* Reads the length and the letter. Returns NULL for what takes no argument, or is unknown. */
static const Type *read_type(Reader *reader)
{
    const char *length = reader->at;
    reader->at += strspn(length, "hlLqjzt");
    char size = reader->at > length ? length[0] : ' ';
    char letter = *reader->at;
    reader->at += letter != 0;
    if (!letter || !strchr("diouxXnaAeEfFgGcsp[", letter))
        return NULL;

    Arena *arena = reader->c->arena;
    bool is_stored = reader->scans || letter == 'n';
    const Type *type = NULL;
    if (strchr("aAeEfFgG", letter))
        type = type_basic(size == 'L'                 ? TYPE_LDOUBLE
                          : size == 'l' || !is_stored ? TYPE_DOUBLE
                                                      : TYPE_FLOAT);
    else if (letter == 'p')
        type = type_pointer(arena, type_basic(TYPE_VOID));
    else if (letter == 'c' && !is_stored)
        type = type_basic(TYPE_INT);
    else if (strchr("cs[", letter))
        return type_pointer(arena, type_basic(size == 'l' ? TYPE_INT : TYPE_CHAR));
    else if (size == 'h' && is_stored)
        type = type_basic(length[1] == 'h' ? TYPE_CHAR : TYPE_SHORT);
    else
        type = type_basic(size == ' ' || size == 'h' ? TYPE_INT : TYPE_LONG);
    return is_stored ? type_pointer(arena, type) : type;
}

/* Returns false where checking must stop, as at numbered arguments or glibc's own conversions. */
static bool read_conversion(Reader *reader)
{
    bool is_skipped = false;
    for (reader->at = reader->start + 1; *reader->at && strchr("-+ #'0123456789.*", *reader->at);) {
        bool is_star = *reader->at++ == '*';
        is_skipped |= is_star && reader->scans;
        if (is_star && !reader->scans && !take(reader, type_basic(TYPE_INT)))
            return false;
    }
    const Type *type = read_type(reader);
    if (!type)
        return reader->at[-1] == '%';
    if (reader->at[-1] == '[') {
        reader->at += *reader->at == '^';
        reader->at += *reader->at == ']';
        reader->at += strcspn(reader->at, "]");
    }
    return is_skipped || take(reader, type);
}

static void check_arguments(Reader *reader, const char *format)
{
    for (reader->at = format; (reader->start = strchr(reader->at, '%'));)
        if (!read_conversion(reader))
            return;
    if (reader->next < reader->arguments.count)
        sema_advice(reader->c, reader->arguments.items[reader->next]->location,
                    "the format has no use for this argument");
}

void format_check(Checker *c, const Symbol *callee, ExprList arguments)
{
    for (size_t i = 0; i < sizeof formatters / sizeof *formatters; i++) {
        const Formatter *it = &formatters[i];
        if (strcmp(it->name, callee->name) != 0 || it->format >= arguments.count)
            continue;
        const char *format = expr_string_text(arguments.items[it->format]);
        if (format)
            check_arguments(&(Reader){c, callee, it->scans, arguments, .next = it->format + 1},
                            format);
    }
}

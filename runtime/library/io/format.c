#include "library/io/format.h"

#include "host/escape.h"
#include "library/call.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct Printer {
    FILE *stream;
    const MplFormatCall *call;
    int64_t pe;
    const char *cursor; /* in the format */
    const char *start;  /* of the conversion in hand */
    int64_t used;       /* arguments */
    int written;
} Printer;

typedef struct Conversion {
    char flags[8];
    int width, precision; /* a negative precision is none */
    int bytes;            /* of the integer that the length modifier names */
    char letter;
} Conversion;

typedef struct Value {
    MplArgumentKind kind;
    const void *at;
} Value;

static _Noreturn void refuse(const Printer *printer, const char *why)
{
    mpl_fail(mpl_call_site(), "%s: '%.*s' %s", printer->call->name,
             (int)(printer->cursor - printer->start), printer->start, why);
}

static Value next_value(Printer *printer)
{
    if (printer->used == printer->call->count)
        refuse(printer, "has no argument");
    const MplArgument *argument = &printer->call->arguments[printer->used++];
    size_t size = argument->kind == MPL_ARGUMENT_INT32         ? sizeof(int32_t)
                  : argument->kind == MPL_ARGUMENT_LONG_DOUBLE ? sizeof(long double)
                                                               : sizeof(int64_t);

    if (!argument->is_plural)
        return (Value){argument->kind, argument->value};
    const char *values = mpl_piece_view(printer->call->pes, argument->plane, size);
    return (Value){argument->kind, values + printer->pe * size};
}

#define AS(T, value) (*(const T *)(value).at)

static bool is_real(Value value)
{
    return value.kind == MPL_ARGUMENT_DOUBLE || value.kind == MPL_ARGUMENT_LONG_DOUBLE;
}

/* An int will do for %ld and a long for %d, as they did when the two were the same size. */
static int64_t next_integer(Printer *printer, int bytes, bool is_signed)
{
    Value value = next_value(printer);
    if (is_real(value))
        refuse(printer, "was given a floating value");

    bool is_narrow = value.kind == MPL_ARGUMENT_INT32;
    int spare = 64 - 8 * (is_narrow ? mpl_min(bytes, sizeof(int32_t)) : bytes);
    uint64_t bits = (uint64_t)(is_narrow ? AS(int32_t, value) : AS(int64_t, value)) << spare;
    return is_signed ? (int64_t)bits >> spare : (int64_t)(bits >> spare);
}

static uint64_t next_pointer(Printer *printer)
{
    Value value = next_value(printer);
    if (value.kind != MPL_ARGUMENT_ACU_POINTER && value.kind != MPL_ARGUMENT_PE_POINTER)
        refuse(printer, "was not given a pointer");
    bool is_acu = value.kind == MPL_ARGUMENT_ACU_POINTER && AS(int64_t, value);
    return AS(int64_t, value) | (is_acu ? MPL_ACU_POINTER : 0);
}

static bool accept(Printer *printer, char c)
{
    bool is_there = *printer->cursor == c;
    printer->cursor += is_there;
    return is_there;
}

static int parse_amount(Printer *printer)
{
    if (accept(printer, '*'))
        return next_integer(printer, sizeof(int), true);
    int64_t amount = 0;
    while (isdigit((unsigned char)*printer->cursor))
        amount = mpl_min(10 * amount + *printer->cursor++ - '0', INT_MAX);
    return amount;
}

static Conversion parse_conversion(Printer *printer)
{
    Conversion conversion = {.precision = -1, .bytes = sizeof(int)};

    for (; *printer->cursor && strchr("-+ #0'", *printer->cursor); printer->cursor++)
        if (!strchr(conversion.flags, *printer->cursor))
            conversion.flags[strlen(conversion.flags)] = *printer->cursor;
    conversion.width = parse_amount(printer);
    if (accept(printer, '.'))
        conversion.precision = parse_amount(printer);

    if (accept(printer, 'h'))
        conversion.bytes = accept(printer, 'h') ? sizeof(char) : sizeof(short);
    for (; *printer->cursor && strchr("lLqjzt", *printer->cursor); printer->cursor++)
        conversion.bytes = sizeof(long);
    conversion.letter = *printer->cursor;
    printer->cursor += conversion.letter != '\0';
    return conversion;
}

/* Has the C library print one value, whose length modifier is `length`. */
#define PRINT(printer, conversion, length, value) \
    fprintf((printer)->stream, spell((char[16]){0}, conversion, length), (conversion)->width, \
            (conversion)->precision, value)

static const char *spell(char *text, const Conversion *conversion, const char *length)
{
    *stpcpy(stpcpy(stpcpy(stpcpy(text, "%"), conversion->flags), "*.*"), length) =
        conversion->letter;
    return text;
}

static int print_real(Printer *printer, const Conversion *conversion)
{
    Value value = next_value(printer);
    if (!is_real(value))
        refuse(printer, "was not given a floating value");
    return value.kind == MPL_ARGUMENT_DOUBLE
               ? PRINT(printer, conversion, "", AS(double, value))
               : PRINT(printer, conversion, "L", AS(long double, value));
}

static int print_text(Printer *printer, const Conversion *conversion)
{
    if (conversion->bytes > (int)sizeof(int))
        refuse(printer, "is not a conversion that it knows");
    uint64_t pointer = next_pointer(printer);
    if (!pointer)
        return PRINT(printer, conversion, "", "(null)");

    char *text = mpl_text_copy(printer->call->name, printer->pe, pointer,
                               conversion->precision < 0 ? INT_MAX : conversion->precision);
    int written = PRINT(printer, conversion, "", text);
    free(text);
    return written;
}

static int store_count(Printer *printer, int bytes)
{
    uint64_t pointer = next_pointer(printer);
    int64_t count = printer->written;

    mpl_check_target(printer->call->name, printer->pe, pointer, bytes);
    MPL_ON_PES(put, (MplStrip){printer->pe, 1, pointer, bytes}, &count, 0);
    return 0;
}

static int print_conversion(Printer *printer)
{
    printer->start = printer->cursor++;
    Conversion conversion = parse_conversion(printer);
    int bytes = conversion.bytes;
    char letter = conversion.letter;

    if (letter && strchr("diouxX", letter))
        return PRINT(printer, &conversion, "l", next_integer(printer, bytes, strchr("di", letter)));
    if (letter && strchr("aAeEfFgG", letter))
        return print_real(printer, &conversion);
    switch (letter) {
    case 'c':
        return PRINT(printer, &conversion, bytes > (int)sizeof(int) ? "l" : "",
                     (int)next_integer(printer, sizeof(int), true));
    case 'p': return PRINT(printer, &conversion, "", (void *)next_integer(printer, 8, false));
    case 's': return print_text(printer, &conversion);
    case 'n': return store_count(printer, bytes);
    case '%': return putc('%', printer->stream) == EOF ? -1 : 1;
    default: refuse(printer, "is not a conversion that it knows");
    }
}

static int print_plain(Printer *printer)
{
    size_t length = strcspn(printer->cursor, "%");
    size_t written = fwrite(printer->cursor, 1, length, printer->stream);

    printer->cursor += length;
    return written == length ? (int)length : -1;
}

int mpl_format(FILE *stream, const MplFormatCall *call, int64_t pe)
{
    uint64_t format = call->formats[pe];
    mpl_check_source(call->name, pe, format, 1);
    char *copy = mpl_is_acu(format) ? NULL : mpl_text_copy(call->name, pe, format, INT_MAX);
    Printer printer = {stream, call, pe, .cursor = copy ? copy : mpl_acu(format)};
    MplEscape escape;

    mpl_escape_watch(&escape, free, copy);
    while (*printer.cursor && printer.written >= 0) {
        int written = *printer.cursor == '%' ? print_conversion(&printer) : print_plain(&printer);
        printer.written = written < 0 ? -1 : printer.written + written;
    }
    mpl_escape_end(&escape, true);
    return printer.written;
}

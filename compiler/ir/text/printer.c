#include "ir/text/printer.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MOST_DIGITS = 36 };

void printer_string(const Printer *printer, const char *prefix, const void *bytes, size_t size)
{
    fprintf(printer->out, "%s\"", prefix);
    for (const unsigned char *byte = bytes; size--; byte++)
        fprintf(printer->out, isprint(*byte) && *byte != '"' && *byte != '\\' ? "%c" : "\\%02x",
                *byte);
    fputc('"', printer->out);
}

static void print_name(const Printer *printer, const char *prefix, const char *name)
{
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    if (*end)
        printer_string(printer, prefix, name, strlen(name));
    else
        fprintf(printer->out, "%s%s", prefix, name);
}

void printer_object(const Printer *printer, const char *prefix, const IrObject *object)
{
    print_name(printer, prefix, object->name ? object->name : "");
    if (!printer->listing.is_name_own[object->id])
        fprintf(printer->out, ".%d", object->id);
}

/* With no more digits than it takes to get the same value back. */
static void print_floating(FILE *out, IrType type, Real value)
{
    char text[MOST_DIGITS + sizeof "-0.000e+4932"];
    for (int digits = 6; digits <= MOST_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*Lg", digits, (long double)ir_round(type, value));
        if (ir_round(type, real_parse(text, NULL)) == ir_round(type, value))
            break;
    }
    fputs(text, out);
}

void printer_value(const Printer *printer, const char *prefix, const IrValue *value, IrType usual)
{
    FILE *out = printer->out;
    const char *sigil = value->is_plural ? "%" : "$";
    fputs(prefix, out);
    switch (value->kind) {
    case IR_CONSTANT:
        if (ir_type_is_floating(value->type))
            print_floating(out, value->type, value->floating);
        else
            fprintf(out, "%" PRId64, value->integer);
        if (value->type != usual)
            fprintf(out, ":%s", ir_type_name(value->type));
        break;
    case IR_ADDRESS: printer_object(printer, "@", value->object); break;
    case IR_MACHINE: fputs(ir_machine_name(value->machine), out); break;
    case IR_TEMP: fprintf(out, "%s%d", sigil, value->id); break;
    case IR_VARIABLE:
        print_name(printer, sigil, value->name ? value->name : "v");
        fprintf(out, ".%d", value->id);
        break;
    }
}

static void print_aggregate(const Printer *printer, const IrAggregate *aggregate)
{
    fputs(" [", printer->out);
    printer_attributes(printer, " ", ir_aggregate_attributes, aggregate, &(IrAggregate){0});
    VEC_EACH (field, aggregate->fields)
        fprintf(printer->out, ", %" PRId64 ": %s", field->offset, ir_type_name(field->type));
    fputs(" ]", printer->out);
}

static void print_attribute(const Printer *printer, const IrAttribute *attribute, const void *at)
{
    FILE *out = printer->out;
    uint64_t bits = 0;
    memcpy(&bits, at, attribute->size);
    size_t length = strlen(attribute->words);
    const char *words = attribute->kind == IR_ATTRIBUTE_CHOICE
                            ? ir_choice(attribute->words, bits, &length)
                            : attribute->words;
    bool is_denied =
        !bits && (attribute->kind == IR_ATTRIBUTE_FLAG || attribute->kind == IR_ATTRIBUTE_OBJECT);
    fprintf(out, "%s%.*s", is_denied ? "not-" : "", (int)length, words);
    if (is_denied)
        return;
    switch (attribute->kind) {
    case IR_ATTRIBUTE_NUMBER: fprintf(out, " %" PRIu64, bits); break;
    case IR_ATTRIBUTE_BITS: fprintf(out, " 0x%" PRIx64, bits); break;
    case IR_ATTRIBUTE_VALUE: printer_value(printer, " ", *(IrValue *const *)at, IR_PTR); break;
    case IR_ATTRIBUTE_OBJECT: printer_object(printer, " @", *(IrObject *const *)at); break;
    case IR_ATTRIBUTE_AGGREGATE: print_aggregate(printer, *(const IrAggregate *const *)at); break;
    default: break;
    }
}

/* A choice that is part of an operation's name is always written. */
static bool is_written(const IrAttribute *attribute, const char *record, const char *usual)
{
    return (attribute->kind == IR_ATTRIBUTE_CHOICE && *attribute->words == '.') ||
           memcmp(record + attribute->offset, usual + attribute->offset, attribute->size) != 0;
}

void printer_attributes(const Printer *printer, const char *separator,
                        const IrAttribute *attributes, const void *record, const void *usual)
{
    for (const IrAttribute *it = attributes; record && it->words; it++) {
        if ((*it->words == '.') != !*separator || !is_written(it, record, usual))
            continue;
        fputs(separator, printer->out);
        print_attribute(printer, it, (const char *)record + it->offset);
    }
}

bool printer_has_attributes(const IrAttribute *attributes, const void *record, const void *usual)
{
    while (attributes->words && !is_written(attributes, record, usual))
        attributes++;
    return attributes->words;
}

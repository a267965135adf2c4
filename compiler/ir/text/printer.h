/* The printer's state, and how it writes names, values and attributes. */
#ifndef MPLC_IR_TEXT_PRINTER_H
#define MPLC_IR_TEXT_PRINTER_H

#include "ir/text/listing.h"
#include "ir/text/schema.h"

#include <stdio.h>

typedef struct Printer {
    FILE *out;
    const IrModule *module;
    const IrFunction *function;
    Arena arena;
    IrListing listing;
} Printer;

/* Each of these writes `prefix` first. */
void printer_string(const Printer *printer, const char *prefix, const void *bytes, size_t size);
void printer_object(const Printer *printer, const char *prefix, const IrObject *object);
void printer_value(const Printer *printer, const char *prefix, const IrValue *value, IrType usual);

/* Writes the attributes in which `record` differs from `usual`, each after `separator`. If that is
   empty it writes those that begin with a dot, and otherwise the rest. */
void printer_attributes(const Printer *printer, const char *separator,
                        const IrAttribute *attributes, const void *record, const void *usual);

bool printer_has_attributes(const IrAttribute *attributes, const void *record, const void *usual);

#endif

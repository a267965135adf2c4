/* Reads the text that ir/print.h writes. */
#ifndef MPLC_IR_PARSE_H
#define MPLC_IR_PARSE_H

#include "ir/ir.h"
#include "support/diagnostics.h"

/* Returns a verified module, or NULL after reporting the first error. Everything is located in the
   text itself, which a zero must follow. The kernels' records, if the stage has them, are empty but
   for what passes have chosen: see effects_describe. */
IrModule *ir_parse(Arena *arena, Diagnostics *diagnostics, const char *path, const char *text,
                   size_t size);

#endif

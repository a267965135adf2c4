/* The array IR as text, for --emit=ir and for tests. ir/parse.h reads it back. */
#ifndef MPLC_IR_PRINT_H
#define MPLC_IR_PRINT_H

#include "ir/ir.h"

#include <stdio.h>

void ir_print(FILE *out, const IrModule *module);
void ir_print_function(FILE *out, const IrModule *module, IrFunction *function);

#endif

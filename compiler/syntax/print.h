/* Prints the syntax tree as an outline, for --emit=ast. */
#ifndef MPLC_SYNTAX_PRINT_H
#define MPLC_SYNTAX_PRINT_H

#include "syntax/parse.h"

/* Leaves out what system headers and mplc's library declare. */
void ast_print(FILE *stream, const AstUnit *unit);

#endif

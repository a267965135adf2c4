/* Checks a syntax tree against the rules of C and MPL. */
#ifndef MPLC_SEMA_SEMA_H
#define MPLC_SEMA_SEMA_H

#include "sema/tree.h"
#include "syntax/parse.h"

/* The result is fit for lowering only while diagnostics->error_count is 0. */
Unit *sema_check(Arena *arena, Diagnostics *diagnostics, const AstUnit *ast);

#endif

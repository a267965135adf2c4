/* What only a whole file shows: how its variables are used, and the calls that leave a fetch
   without its data. These need a tree without errors. */
#ifndef MPLC_SEMA_LINT_USAGE_H
#define MPLC_SEMA_LINT_USAGE_H

#include "sema/checker.h"

/* The variable that an lvalue is, or is a member or element of, on any PE; or NULL. */
Symbol *usage_variable(const Expr *lvalue);

/* Sets each Symbol.is_addressed, and then the `partial` of each communication construct. */
void usage_survey(Checker *c);

/* Warns of calls under a plural test that a fetch in the callee is sure to look beyond. */
void inactive_warn_of_calls(Checker *c);

#endif

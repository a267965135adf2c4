/* Checks a text, and finds what it declares. */
#ifndef MPLC_TESTS_SEMA_FIXTURE_H
#define MPLC_TESTS_SEMA_FIXTURE_H

#include "front_end.h"
#include "sema/sema.h"
#include "sema/types/compatible.h"
#include "syntax/parse.h"

/* The text must be free of errors and warnings. */
static inline const Unit *check_text(const char *text)
{
    provide(text);
    ParseInput input = {"t.m", text, .size = strlen(text)};
    const Unit *unit = sema_check(&arena, &diagnostics, parse_unit(&arena, &diagnostics, &input));
    ck_assert_str_eq(reported(), "");
    return unit;
}

static inline const Symbol *find(const Unit *unit, const char *name)
{
    VEC_EACH (symbol, unit->globals)
        if ((*symbol)->name && strcmp((*symbol)->name, name) == 0)
            return *symbol;
    ck_abort_msg("'%s' is not declared", name);
}

#endif

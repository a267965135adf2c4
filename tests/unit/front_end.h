/* What the tests of the front end share: an arena, and diagnostics that go into a string. */
#ifndef MPLC_TESTS_FRONT_END_H
#define MPLC_TESTS_FRONT_END_H

#include "support/diagnostics.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static Arena arena;
static Diagnostics diagnostics;
static char *written;
static size_t written_size;

static void front_set_up(void)
{
    diagnostics = (Diagnostics){&arena, .stream = open_memstream(&written, &written_size)};
}

static void front_tear_down(void)
{
    fclose(diagnostics.stream);
    free(written);
    arena_free(&arena);
}

static inline const char *reported(void)
{
    fflush(diagnostics.stream);
    return written;
}

/* Makes `text` the contents of the file t.m. */
static inline const SourceText *provide(const char *text)
{
    return source_provide(&arena, &diagnostics.sources, "t.m", text, strlen(text));
}

static inline TCase *front_open(const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, front_set_up, front_tear_down);
    tcase_set_timeout(tests, 0);
    return tests;
}

static inline Suite *front_suite(TCase *tests)
{
    Suite *suite = suite_create("front end");
    suite_add_tcase(suite, tests);
    return suite;
}

#endif
